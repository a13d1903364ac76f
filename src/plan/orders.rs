//! What a side has said that it will do. No step reads this: it is for the engine's policy.

use super::Types;

#[derive(Clone, Copy, Default)]
pub struct Orders {
    /// It makes each choice as well as it can, and not by the usual script.
    pub plays_best: bool,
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

impl RetreatOrders {
    pub fn is_given(&self) -> bool {
        self.after_round.is_some()
            || self.at_units_left > 0
            || self.when_only != 0
            || self.below_chance.is_some()
    }
}
