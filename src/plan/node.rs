//! What the rules make of a state: an ending, a forced change, a roll of dice or a decision.

use super::{Army, Change, Comparison, Exchange, Stance, Strike, Turn, Types};
use crate::input::{Pair, Role};

/// Both sides as they stand at some step.
#[derive(Clone, Copy)]
pub struct State<'a> {
    /// 0 in the opening. It may stop counting once all rounds are alike.
    pub round: u32,
    pub armies: Pair<&'a Army>,
}

/// A node of the game tree. It only describes what happens: an engine works out the armies that this leads to.
pub enum Node<'p> {
    Terminal(Ending),
    /// Nothing is left to chance or choice.
    Forced(Changes, Then),
    /// The changes are made, and then dice are rolled.
    Chance(Changes, Fire<'p>, Then),
    /// Each side that has an offer takes it or leaves it, and play goes on with the next step.
    Decision(Pair<Option<Offer>>),
}

pub type Changes = Pair<Option<Change>>;

/// Where play goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    NextStep,
    SameStep,
    /// The first step after this round's dice.
    Judgement,
}

/// The ways in which dice cause losses.
#[derive(Clone, Copy)]
pub enum Fire<'p> {
    /// Both sides roll to hit, at once.
    Exchange(&'p Exchange),
    /// Both sides roll, and compare their sorted dice.
    Comparison(&'p Comparison),
    /// One group rolls, and its owner assigns the hits.
    Turn(&'p Turn),
    Strike(Strike),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    /// To leave the battle once this round has been fought.
    Retreat { after_round: u32 },
    /// For these types to give up their shot, and leave at their next turn.
    Leave(Types),
    /// To play an effect that is optional.
    Effect { place: u8, change: Change },
    /// To keep back an effect that would be played on the next roll.
    Hold(u8),
}

/// How a battle ends.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum Ending {
    /// The defender is gone, and the attacker is not.
    AttackerWins,
    /// The attacker is gone, and the defender is not.
    DefenderWins,
    /// Both are gone.
    BothDestroyed,
    /// The attacker has left.
    AttackerRetreats,
    /// The defender has left.
    DefenderRetreats,
    /// Nobody can win.
    Stalemate,
}

impl State<'_> {
    /// A quick test that a side can hit in the next round, which nearly every state passes.
    pub fn surely_hits(&self, role: Role) -> bool {
        self.armies[role].sure_targets & self.armies[role.enemy()].engaged != 0
    }

    /// The effects whose conditions hold.
    pub fn granted(&self) -> u64 {
        self.armies[Role::Attacker].view.grants | self.armies[Role::Defender].view.grants
    }

    /// Those of them that are not used up.
    pub fn playable(&self) -> u64 {
        self.granted() & (self.armies[Role::Attacker].ready | self.armies[Role::Defender].ready)
    }
}

impl Node<'_> {
    /// On to the next step, with nothing changed.
    pub const PASS: Self = Self::Forced(Pair([None; 2]), Then::NextStep);

    pub fn offers_retreat(&self) -> bool {
        matches!(self, Self::Decision(offers) if offers.0.iter().any(|offer| matches!(offer, Some(Offer::Retreat { .. }))))
    }

    /// One side changes, and play goes on with the next step.
    pub fn change(role: Role, change: Change) -> Self {
        Self::Forced(Pair::only(role, change), Then::NextStep)
    }
}

impl Offer {
    /// The place of the effect that it is about.
    pub fn effect(self) -> Option<u8> {
        match self {
            Self::Retreat { .. } | Self::Leave(_) => None,
            Self::Effect { place, .. } | Self::Hold(place) => Some(place),
        }
    }

    /// What taking it does.
    pub fn change(self) -> Change {
        match self {
            Self::Retreat { .. } => Change::Take(Stance::Leaving),
            Self::Leave(types) => Change::Announce(types),
            Self::Effect { change, .. } => change,
            Self::Hold(place) => Change::Hold(place),
        }
    }
}

impl Ending {
    pub(crate) const ALL: [Self; 6] = [
        Self::AttackerWins,
        Self::DefenderWins,
        Self::BothDestroyed,
        Self::AttackerRetreats,
        Self::DefenderRetreats,
        Self::Stalemate,
    ];
}
