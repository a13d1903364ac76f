//! Plays the steps that leave nothing open, so that only dice and choices need tables.

use super::routes::Routes;
use super::strategy::Strategy;
use crate::engine::context::Engine;
use crate::engine::moves::next_move;
use crate::engine::outcomes::{Dice, Move};
use crate::engine::state::{Play, StateId};
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::{Cues, Node, note_fire};

/// Gives the value of a state of the repeating round, if a kernel has worked it out already.
pub type Shortcut<'s> = dyn Fn(StateId) -> Option<f64> + 's;

/// What is to be solved, beside the states that it starts from.
#[derive(Clone, Copy)]
pub struct Bounds<'s> {
    pub play: Play,
    pub shortcut: Option<&'s Shortcut<'s>>,
}

/// Where the rules lead from a state that has been solved.
pub fn route(engine: &mut Engine, Strategy { tables, play, .. }: &Strategy, state: StateId) -> Result<Move> {
    Bounds::of(*play).route(engine, &tables.all[tables.index(state)].routes, state)
}

impl Bounds<'_> {
    pub fn of(play: Play) -> Self {
        Self { play, shortcut: None }
    }

    #[inline]
    pub fn known(&self, state: StateId) -> Option<f64> {
        self.shortcut.and_then(|shortcut| shortcut(state))
    }

    /// The move from a state, by the routes of its step if they have kept it.
    pub fn route(&self, engine: &mut Engine, routes: &Routes, state: StateId) -> Result<Move> {
        match routes.join(Pair::from_fn(|role| routes.locate(role, state.armies[role]))) {
            Some(found) => Ok(found),
            None => self.land(engine, state, Role::Attacker, &mut Cues::default()),
        }
    }

    /// Plays on from a state to an ending, to a choice, through the dice of its own step, or up to those of a later one. It
    /// notes the cues that `role`'s army gives on the way.
    pub fn land(&self, engine: &mut Engine, mut state: StateId, role: Role, cues: &mut Cues) -> Result<Move> {
        let (plan, play, mut is_first) = (engine.plan, self.play, true);
        loop {
            if self.shortcut.is_some() && state.round == engine.repeating_round() {
                cues.note_all(engine.army(state.armies, role));
            }
            if self.known(state).is_some() {
                return Ok(Move::Go(state));
            }
            let Some(step) = plan.phase(state.round).steps.get(state.step) else {
                (state, is_first) = (engine.next_round(state), false);
                continue;
            };
            let armies = engine.state(state.round, state.armies);
            step.cues(plan, armies, role, cues);
            let node = step.play(plan, armies);
            // Every round rolls dice somewhere, so stopping at those keeps a landing from going round in a circle.
            if !is_first
                && (matches!(node, Node::Chance(..)) || (play.tables_retreats && node.offers_retreat()))
            {
                return Ok(Move::Go(state));
            }
            if engine.retreats().0.iter().any(|policy| policy.positions.cells() > 0) && node.offers_retreat()
            {
                cues.note_all(armies.armies[role]);
            }
            if let Node::Chance(changes, fire, _) = node {
                let rolling = engine.changed(state.armies, changes);
                note_fire(plan, fire, role, engine.army(rolling, role), cues);
            }
            let found = next_move(engine, state, node, play)?;
            let own = match &found {
                Move::Branch(_, Dice::None(choices)) => choices[role].is_fork().into(),
                Move::Branch(_, Dice::Salvos(taken)) => taken[role.enemy()].support,
                _ => 0,
            };
            cues.note((state.step as u64 + 1) << 32 | own as u64);
            let Move::Go(next) = found else { return Ok(found) };
            (state, is_first) = (next, false);
        }
    }
}
