//! What a campaign is played for.

use crate::engine::{Goal, TIE_OF_CHANCES};
use crate::input::Role::{self, Attacker, Defender};
use crate::mechanics::retreat::Retreats;
use crate::scenario::{Party, Stage, US};

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Each battle is played for its own success.
    EachBattle,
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
            Self::EachBattle | Self::Hold => is_held.into(),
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

    /// The kind of payoff that a stage has, and the difference that is only rounding in one whose units cost so much.
    pub fn goal(self, is_last: bool, cost: f64) -> (Goal, f64) {
        match self {
            Self::Profit { prize, .. } => (
                if is_last && prize >= 0.0 { Goal::Profit } else { Goal::Other },
                TIE_OF_CHANCES * (cost + prize.abs()),
            ),
            _ => (
                if is_last || self == Self::EachBattle { Goal::Success } else { Goal::Other },
                TIE_OF_CHANCES,
            ),
        }
    }
}
