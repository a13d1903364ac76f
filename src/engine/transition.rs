//! The game tree as the engine sees it: numbered states, and what follows each.

use std::rc::Rc;

use super::cache::{Distribution, Position};
use crate::dice::Grid;
use crate::input::{Pair, Role};
use crate::plan::{Ending, Plan, Then};

/// A state and the step that it is at. One step past the last of its phase, the next round is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId {
    /// 0 in the opening. It stops counting once all rounds are alike.
    pub round: u32,
    pub step: usize,
    pub armies: Position,
}

/// A [node](crate::plan::Node), with the armies that it leads to worked out. Those that are drawn replace the ones in
/// its state.
pub enum Transition {
    End(Ending, Position),
    Go(StateId),
    /// Each side's army is drawn from its own distribution.
    Chance(StateId, Pair<Rc<Distribution>>),
    /// Both are drawn together: each pair of armies with its chance, and the chance that is too small to list.
    Joint(StateId, Vec<(Position, f64)>, f64),
    /// A side whose retreat is being searched stays, or leaves for these armies if it is free to.
    Decision(StateId, Option<Position>),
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

impl Transition {
    /// A state at the round and step that it leads to.
    pub fn next(&self) -> Option<StateId> {
        match *self {
            Self::End(..) => None,
            Self::Go(next) | Self::Chance(next, _) | Self::Joint(next, ..) | Self::Decision(next, _) => {
                Some(next)
            }
        }
    }
}
