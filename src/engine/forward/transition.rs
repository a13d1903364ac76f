//! One step with every choice made: by the engine's strategy if it has one, and otherwise by its scripts.

use std::rc::Rc;

use crate::engine::backward::Referee;
use crate::engine::cache::{Distribution, Position, position_of};
use crate::engine::context::Engine;
use crate::engine::moves::next_move;
use crate::engine::outcomes::{Dice, Move};
use crate::engine::state::{Play, StateId};
use crate::error::Result;
use crate::input::Pair;
use crate::plan::{Ending, Node};

/// The armies that are drawn replace the ones in its state.
pub enum Transition {
    End(Ending, Position),
    Go(StateId),
    /// Each side's army is drawn from its own distribution.
    Chance(StateId, Pair<Rc<Distribution>>),
    /// Likewise in one of several ways, whose chance is the sum of the attacker's distribution.
    Mixed(StateId, Vec<Pair<Rc<Distribution>>>),
    /// Both are drawn together: each pair of armies with its chance, and the chance that is too small to list.
    Joint(StateId, Vec<(Position, f64)>, f64),
}

impl Transition {
    /// Each pair of distributions that the armies can be drawn from.
    pub fn products(&self) -> &[Pair<Rc<Distribution>>] {
        match self {
            Self::Chance(_, only) => std::slice::from_ref(only),
            Self::Mixed(_, all) => all,
            _ => &[],
        }
    }

    /// A state at the round and step that it leads to.
    pub fn next(&self) -> Option<StateId> {
        match *self {
            Self::End(..) => None,
            Self::Go(next) | Self::Chance(next, _) | Self::Mixed(next, _) | Self::Joint(next, ..) => {
                Some(next)
            }
        }
    }
}

pub fn transition(engine: &mut Engine, state: StateId) -> Result<Transition> {
    match engine.node(state) {
        Some(node) => follow(engine, state, node),
        None => Ok(Transition::Go(engine.next_round(state))),
    }
}

pub fn follow(engine: &mut Engine, state: StateId, node: Node) -> Result<Transition> {
    let play = engine.strategy.as_ref().map_or(Play::SCRIPTS, |strategy| strategy.play);
    // A side that can hit only with a card may keep it for ever, which must show as a cycle.
    let may_stall =
        matches!(node, Node::Chance(..)) && !play.is_scripted() && !engine.plan.effects.is_empty();
    let (next, dice) = match next_move(engine, state, node, play)? {
        Move::End(ending, left) => return Ok(Transition::End(ending, left)),
        Move::Go(next) if may_stall => return Ok(Transition::Joint(next, vec![(next.armies, 1.0)], 0.0)),
        Move::Go(next) => return Ok(Transition::Go(next)),
        Move::Branch(next, dice) => (next, dice),
    };
    Ok(match dice {
        Dice::Salvos(taken) if play.is_scripted() => match engine.look(&taken, next, play)? {
            Some(look) => Transition::Mixed(next, engine.take_look(&look)?),
            None => Transition::Chance(next, engine.take_fire(next.armies, &taken)?),
        },
        Dice::Joint(joint) if play.is_scripted() => {
            let outcomes = joint.outcomes().map(|(left, chance)| (position_of(left), chance));
            Transition::Joint(next, outcomes.collect(), 0.0)
        }
        _ => {
            let outcomes = engine.outcomes(&dice, next, play)?;
            let mut strategy = engine.strategy.take().expect("only a strategy leaves a choice open");
            let chosen = Referee::new(engine, &mut strategy).choose(next, &outcomes);
            engine.strategy = Some(strategy);
            match dice {
                Dice::None(_) => Transition::Go(StateId { armies: chosen?[0].0, ..next }),
                _ => Transition::Joint(next, chosen?, dice.cut()),
            }
        }
    })
}
