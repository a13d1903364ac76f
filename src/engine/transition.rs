//! The game tree as the engine sees it: numbered states, and what follows each.

use std::rc::Rc;

use super::cache::{Decision, Distribution, Position};
use crate::input::Pair;
use crate::plan::{Ending, Plan, Then};

/// A state and the step that it is at. One step past the last of its phase, the next round is about to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId {
    /// 0 in the opening. It stops counting once all rounds are alike.
    pub round: u32,
    pub step: usize,
    pub armies: Position,
}

/// A [node](crate::plan::Node), with the armies that it leads to worked out. Those of a chance or a decision replace
/// the ones in its state.
pub enum Transition {
    End(Ending, Position),
    Go(StateId),
    /// Each side's army is drawn from its own distribution.
    Chance(StateId, Pair<Rc<Distribution>>),
    Decision(StateId, Decision),
}

impl StateId {
    pub fn opening(armies: Position) -> Self {
        Self { round: 0, step: 0, armies }
    }

    /// The state right after the dice of a round.
    pub fn judging(plan: &Plan, round: u32, armies: Position) -> Self {
        Self { round, step: plan.phase(round).judgement, armies }
    }

    #[inline(always)]
    pub fn ends_round(self, plan: &Plan) -> bool {
        self.step == plan.phase(self.round).steps.len()
    }

    #[inline(always)]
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
    #[inline(always)]
    pub fn next(&self) -> Option<StateId> {
        match *self {
            Self::End(..) => None,
            Self::Go(next) | Self::Chance(next, _) | Self::Decision(next, _) => Some(next),
        }
    }
}
