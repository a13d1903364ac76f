//! Plays the steps that leave nothing open, so that only dice and choices need tables.

use crate::engine::cache::{Position, position_of, settled, undecided};
use crate::engine::context::Engine;
use crate::engine::moves::{Dice, Move, next_move};
use crate::engine::state::{Play, StateId};
use crate::error::Result;
use crate::input::Role;
use crate::plan::{Ending, Node};

/// Gives the value of a state, if a kernel has worked it out already.
pub type Shortcut<'s> = dyn Fn(StateId) -> Option<f64> + 's;

/// What is to be solved, beside the states that it starts from.
#[derive(Clone, Copy)]
pub struct Bounds<'s> {
    pub play: Play,
    pub shortcut: Option<&'s Shortcut<'s>>,
}

/// Where the steps that leave nothing open lead from a state.
pub enum Landing {
    Known(f64),
    End(Ending, Position),
    /// Another state, which has a cell of its own.
    At(StateId),
    /// The state itself branches.
    Branch(StateId, Dice),
}

impl Bounds<'_> {
    pub fn of(play: Play) -> Self {
        Self { play, shortcut: None }
    }

    pub fn land(&self, engine: &mut Engine, mut state: StateId) -> Result<Landing> {
        let mut is_first = true;
        engine.apart.keep_only(self.play);
        loop {
            if let Some(value) = self.shortcut.and_then(|shortcut| shortcut(state)) {
                return Ok(Landing::Known(value));
            }
            state = match engine.apart.get(state) {
                Some(choices) if undecided(choices).is_none() => {
                    StateId { step: state.step + 1, armies: position_of(choices), ..state }
                }
                Some(choices) if is_first => {
                    return Ok(Landing::Branch(
                        StateId { step: state.step + 1, ..state },
                        Dice::None(choices),
                    ));
                }
                Some(_) => return Ok(Landing::At(state)),
                None if state.ends_round(engine.plan) => engine.next_round(state),
                None if !is_first && engine.plan.phase(state.round).steps[state.step].fire().is_some() => {
                    return Ok(Landing::At(state));
                }
                None => match self.play_step(engine, state, is_first)? {
                    None => return Ok(Landing::At(state)),
                    Some(Move::End(ending, left)) => return Ok(Landing::End(ending, left)),
                    Some(Move::Go(next)) => next,
                    Some(Move::Branch(next, dice)) if is_first => return Ok(Landing::Branch(next, dice)),
                    Some(Move::Branch(..)) => return Ok(Landing::At(state)),
                },
            };
            is_first = false;
        }
    }

    /// A step that has a table of its own is played only from there.
    fn play_step(&self, engine: &mut Engine, state: StateId, is_first: bool) -> Result<Option<Move>> {
        let (plan, StateId { round, step, armies }) = (engine.plan, state);
        let rule = &plan.phase(round).steps[step];
        let node = rule.play(plan, engine.state(round, armies));
        let may_retreat = node.offers_retreat()
            && (self.play.tables_retreats || self.play.retreater.is_some() || engine.has_orders_to_retreat());
        // Every round rolls dice somewhere, so stopping at those keeps a landing from going round in a circle.
        if !is_first && (matches!(node, Node::Chance(..)) || (may_retreat && self.play.tables_retreats)) {
            return Ok(None);
        }
        let found = next_move(engine, state, node, self.play)?;
        if !may_retreat
            && Role::BOTH.into_iter().all(|role| rule.is_apart(plan, role, engine.army(armies, role)))
        {
            match found {
                Move::Go(next) => engine.apart.insert(state, settled(next.armies)),
                Move::Branch(_, Dice::None(choices)) => engine.apart.insert(state, choices),
                _ => unreachable!("a step that is apart rolls no dice, and ends no battle"),
            }
        }
        Ok(Some(found))
    }
}
