//! What a side has said that it will do. The rules never read this: it is for the engine's policy.

use super::Types;

#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// A unit spends its spare hit points only when it is next in the order of loss.
    pub holds_sustain: bool,
    pub retreat: RetreatOrders,
}

/// The side retreats once any of these holds.
#[derive(Clone, Copy, Default)]
pub struct RetreatOrders {
    pub after_round: Option<u32>,
    pub at_units_left: usize,
    pub when_only: Types,
    pub below_chance: Option<f64>,
}
