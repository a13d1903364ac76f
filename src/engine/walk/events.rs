//! What happens to an army without a question, and which dice are being rolled.

use crate::engine::cache::ArmyId;
use crate::input::{Pair, Role, result_types};
use crate::plan::{Change, Exchange, Rolls, Types};

result_types! {
    /// Why an army has changed.
    #[derive(Copy)]
    pub enum Cause {
        /// It has taken hits.
        Hits,
        /// A card or an ability has been played.
        Effect,
        /// It has paid for another round, as in a siege.
        Toll,
        /// There was no room for some of it.
        Stranded,
        /// Some of it has submerged.
        Submerged,
        /// It has made up its mind to retreat.
        Retreat,
        /// Its units have repaired themselves.
        Repair,
        /// Units that cannot stand alone are lost, such as transports and leaders.
        Defenceless,
    }
}

#[derive(Clone, Copy)]
pub struct Happening {
    pub round: u32,
    pub side: Role,
    /// Before and after.
    pub armies: [ArmyId; 2],
    pub cause: Cause,
    /// The sides that it has roll again.
    pub rerolls: Pair<bool>,
}

/// The dice of the step in hand.
#[derive(Clone, Default)]
pub struct Firing {
    pub roll: Rolls,
    pub is_first_strike: bool,
    /// The place of the effect whose dice they are, unless they are a volley's.
    pub effect: Option<u8>,
    /// The groups that roll them.
    pub groups: Pair<Vec<usize>>,
}

impl Cause {
    pub(super) fn of(change: Change) -> Self {
        match change {
            Change::Pay(_) => Self::Toll,
            Change::Strand(_) => Self::Stranded,
            Change::Withdraw(_) => Self::Submerged,
            Change::Take(_) | Change::Announce(_) | Change::Depart(_) => Self::Retreat,
            Change::Repair => Self::Repair,
            // Only an effect destroys every type at once.
            Change::Destroy(types) if types != Types::MAX => Self::Defenceless,
            Change::Fall => Self::Defenceless,
            _ => Self::Effect,
        }
    }
}

impl Firing {
    /// `shooters` has the groups of each batch of dice.
    pub(super) fn of(exchange: &Exchange, shooters: &Pair<Vec<Vec<usize>>>) -> Self {
        let volley = exchange.volleys.0.iter().flatten().next();
        Self {
            roll: volley.map_or(0, |volley| volley.roll),
            is_first_strike: volley.and_then(|volley| volley.timing).is_some_and(|timing| timing.is_first),
            effect: None,
            groups: Pair::from_fn(|side| shooters[side].concat()),
        }
    }
}
