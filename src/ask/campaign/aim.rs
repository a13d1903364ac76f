//! What a campaign is played for.

use crate::engine::Goal;
use crate::input::Role::{self, Attacker, Defender};
use crate::mechanics::retreat::Retreats;
use crate::scenario::{Party, Stage, US};

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The territory at the end.
    Hold,
    /// The cost swing, and a prize for the party that asks if it holds the territory at the end. Retreats are at their best.
    Profit { prize: f64, party: Party },
}

impl Aim {
    /// What it is worth to us that the campaign ends so, apart from the losses on the way.
    pub fn at_end(self, is_held: bool) -> f64 {
        match self {
            Self::Profit { prize, party: US } => prize * f64::from(is_held),
            Self::Profit { prize, .. } => -prize * f64::from(!is_held),
            Self::Hold => is_held.into(),
        }
    }

    /// How much the cost swing counts.
    pub fn swing(self) -> f64 {
        matches!(self, Self::Profit { .. }).into()
    }

    /// The side whose best retreat is sought in a stage. For the first attacker that is every attacker, and for the
    /// first defender, itself whenever it defends.
    pub fn retreater(self, index: usize, stage: &Stage) -> Option<Role> {
        let role = match self {
            Self::Profit { party: US, .. } => Attacker,
            Self::Profit { party, .. } if stage.party(Defender) == party => Defender,
            _ => return None,
        };
        (index == 0 || Retreats(stage.battle.theatre.retreat.as_ref()).is_in_rules(role)).then_some(role)
    }

    /// Whether a later step's attacker may leave it unfought.
    pub fn may_skip(self) -> bool {
        matches!(self, Self::Profit { party: US, .. })
    }

    /// Turns our value into a party's, and back.
    pub fn seen_from(self, party: Party, value: f64) -> f64 {
        match self {
            _ if party == US => value,
            Self::Profit { .. } => -value,
            Self::Hold => 1.0 - value,
        }
    }

    /// The kind of payoff that a stage has, and its scale where the units cost so much.
    pub fn goal(self, is_last: bool, cost: f64) -> (Goal, f64) {
        match self {
            Self::Profit { prize, .. } => {
                (if is_last && prize >= 0.0 { Goal::Profit } else { Goal::Other }, cost + prize.abs())
            }
            Self::Hold => (if is_last { Goal::Success } else { Goal::Other }, 1.0),
        }
    }
}
