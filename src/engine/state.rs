//! Numbered states, and the ways in which they can be played.

use super::cache::{Breadth, Outlook, Position, Scope};
use crate::dice::Grid;
use crate::input::{Pair, Role};
use crate::plan::{Plan, Then};

/// A state and the step that it is at. One step past the last of its phase, the next round is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId {
    /// 0 in the opening. It stops counting once all rounds are alike.
    pub round: u32,
    pub step: usize,
    pub armies: Position,
}

/// Which choices are left open. The scripts and the sides' orders make the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    /// By the side whose army it is, whoever chooses.
    pub breadths: Pair<Breadth>,
    /// In the opening, and in the rounds.
    pub dominance: [Option<Outlook>; 2],
    /// The side whose best retreat is sought.
    pub retreater: Option<Role>,
    /// Whether each offer to retreat has a table, even where no choice is open there.
    pub tables_retreats: bool,
    /// Whether a side with candidates has every option in the opening. One choice there can decide the battle.
    pub opens_freely: bool,
    /// Whether its values only show which armies to keep, and so need few digits.
    pub is_rough: bool,
    /// Whether the players leave the dice as they fall, though they could have a [second look](super::look).
    pub skips_looks: bool,
}

/// A position that a battle may start from, and its chance.
pub type Start = (Position, f64);

pub fn grid(starts: &[Start]) -> Grid {
    let mut grid = Grid::default();
    starts
        .iter()
        .for_each(|&(armies, chance)| grid.add(armies[Role::Attacker], armies[Role::Defender], chance));
    grid
}

/// The states that a solve begins from: the opening of each start, then `states`.
pub fn roots(starts: &[Start], states: &[StateId]) -> Vec<StateId> {
    starts.iter().map(|start| StateId::opening(start.0)).chain(states.iter().copied()).collect()
}

impl StateId {
    pub fn opening(armies: Position) -> Self {
        Self { round: 0, step: 0, armies }
    }

    /// The state right after the dice of a round.
    pub fn judging(plan: &Plan, round: u32, armies: Position) -> Self {
        Self { round, step: plan.phase(round).judgement, armies }
    }

    pub fn ends_round(self, plan: &Plan) -> bool {
        self.step == plan.phase(self.round).steps.len()
    }

    pub fn then(self, plan: &Plan, then: Then, armies: Position) -> Self {
        match then {
            Then::NextStep => Self { step: self.step + 1, armies, ..self },
            Then::SameStep => Self { armies, ..self },
            Then::Judgement => Self::judging(plan, self.round, armies),
        }
    }
}

impl Play {
    /// A player at the table may make any move, whatever a solve has looked at.
    pub const EVERY: Self = Self { breadths: Pair([Breadth::Every; 2]), ..Self::SCRIPTS };
    pub const SCRIPTS: Self = Self {
        breadths: Pair([Breadth::Script; 2]),
        dominance: [None; 2],
        retreater: None,
        tables_retreats: false,
        opens_freely: false,
        is_rough: false,
        skips_looks: false,
    };

    pub fn is_scripted(self) -> bool {
        self.breadths == Self::SCRIPTS.breadths
    }

    pub fn scope(self, role: Role, round: u32) -> Scope {
        let breadth = match self.breadths[role] {
            Breadth::Candidates if self.opens_freely && round == 0 => Breadth::Every,
            breadth => breadth,
        };
        Scope { breadth, dominance: self.dominance[usize::from(round > 0)] }
    }
}
