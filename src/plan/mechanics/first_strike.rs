//! First strikes: some units fire before the rest, so that their victims do not fire back.

use super::Draft;
use crate::input::Pair;
use crate::plan::{Step, Types, Volley};

/// One of the two exchanges of a round that has first strikes.
#[derive(Clone, Copy)]
pub struct Half {
    strikers: Types,
    is_first: bool,
}

impl Half {
    /// A detector denies every first strike against its side, so none is lost to one. The armies after the first
    /// half therefore still tell who has fired.
    pub fn shooters(self, is_detected: bool) -> Types {
        let early = if is_detected { 0 } else { self.strikers };
        if self.is_first { early } else { !early }
    }
}

/// Adds the first strikes to `steps`, and returns what is left of `combat` for the rest of the round.
pub fn lower(
    draft: &mut Draft,
    strikers: Types,
    combat: Pair<Volley>,
    steps: &mut Vec<Step>,
) -> Pair<Volley> {
    if draft.plan.forces.0.iter().all(|force| force.types() & strikers == 0) {
        return combat;
    }
    let half =
        |role, is_first| Volley { half: Some(Half { strikers, is_first }), ..Volley::clone(&combat[role]) };
    draft.fire(Pair::from_fn(|role| vec![half(role, true)]), steps);
    Pair::from_fn(|role| half(role, false))
}
