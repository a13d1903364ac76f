//! Plays steps with the choices made by the engine's strategy if it has one, and otherwise by its scripts.

use super::minimax::Search;
use super::moves::{Dice, Moves, breadth_in, moves};
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::transition::{StateId, Transition};
use crate::error::Result;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Node;

pub fn next(engine: &mut Engine, state: StateId) -> Result<Transition> {
    match engine.node(state) {
        Some(node) => follow(engine, state, node),
        None => Ok(Transition::Go(engine.next_round(state))),
    }
}

/// A retreat that is being searched stays open.
pub fn follow(engine: &mut Engine, state: StateId, node: Node) -> Result<Transition> {
    match engine.strategy.is_none() || (matches!(node, Node::Decision(_)) && engine.branches(&node)) {
        true => engine.follow(state, node),
        false => follow_strategy(engine, state, node),
    }
}

/// Plays one step by the strategy, which must have been searched for from an earlier state.
fn follow_strategy(engine: &mut Engine, state: StateId, node: Node) -> Result<Transition> {
    let is_chance = matches!(node, Node::Chance(..));
    let (next, dice) = match moves(engine, state, node, breadth_in(engine, state.round))? {
        Moves::End(ending, left) => return Ok(Transition::End(ending, left)),
        // A side that can hit only with a card may keep it for ever, which must show as a cycle.
        Moves::Go(next) if is_chance && !engine.plan.effects.is_empty() => {
            return Ok(Transition::Joint(next, vec![(next.armies, 1.0)], 0.0));
        }
        Moves::Go(next) => return Ok(Transition::Go(next)),
        Moves::Open(next, dice) => (next, dice),
    };
    let mut searched =
        |_: &mut Engine, _, _| unreachable!("every state that play can reach has been searched");
    let outcomes =
        Search::run(engine, &mut Payoff::chance(&mut searched), |search| search.resolve(next, &dice))?;
    Ok(match dice {
        Dice::None(_) if !is_chance => Transition::Go(StateId { armies: outcomes[0].0, ..next }),
        Dice::Apart(rolls) => Transition::Joint(next, outcomes, rolls[Attacker].cut + rolls[Defender].cut),
        _ => Transition::Joint(next, outcomes, 0.0),
    })
}
