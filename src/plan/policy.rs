//! The choices that come up while an army changes. The rules list what is legal, and a policy picks.

use super::{Group, InPlay, Roster, Stack};

/// A stack of units that may take a hit.
#[derive(Clone, Copy)]
pub struct Casualty<'a> {
    /// Its place in the roster.
    pub place: usize,
    pub stack: Stack,
    pub group: &'a Group,
    /// Whether a spare hit point can take the hit.
    pub sustains: bool,
}

pub trait Policy {
    /// Who takes a hit, as a place in the roster. `legal` is in the order of loss, and never empty.
    fn casualty(&self, roster: &Roster, legal: &[Casualty], enemy_chooses: bool) -> usize;

    /// Whom the shooter gives a wound to, likewise.
    fn target(&self, legal: &[Casualty]) -> usize;

    /// Whether a unit spends a spare hit point, where its loss would set something off.
    fn sustains(&self) -> bool;

    /// Who is repaired, of these places in the roster. They are likewise in order, and at least one.
    fn repairs(&self, legal: &[usize]) -> usize;

    /// Who borrows an effect's figures, as a place in `legal`. Each is a group as it is, and as it would be.
    fn borrower(&self, legal: &[[&Group; 2]]) -> usize;

    /// Whether to play an [optional](InPlay::is_optional) effect now. `lost` is the unit whose loss it
    /// would cause, or whose dice it would roll.
    fn plays(&self, effect: &InPlay, roster: &Roster, lost: Option<&Group>) -> bool;
}
