//! The one interpreter of the rules: what follows a state, with whatever is left to chance or choice.

use super::cache::{Choice, Position, Scope, position_of, undecided};
use super::context::Engine;
use super::outcomes::{Dice, Move};
use super::state::{Play, StateId};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Change, Changes, Ending, Fire, Node, Offer, Then};

/// What the rules make of the armies between two rounds.
pub enum Judgement {
    Over(Ending, Position),
    FightOn(Position),
}

pub fn next_move(engine: &mut Engine, state: StateId, node: Node, play: Play) -> Result<Move> {
    let (then, choices) = match node {
        Node::Terminal(ending) => return Ok(Move::End(ending, engine.aftermath(state.armies))),
        Node::Chance(changes, fire, then) => {
            let next = state.then(engine.plan, then, engine.changed(state.armies, changes));
            return roll_dice(engine, fire, next, play);
        }
        Node::Forced(changes, then) => (then, change_both(engine, state, changes, play)?),
        Node::Decision(offers) => {
            let mut answer = |role: Role| answer(engine, state, role, offers[role], play);
            (Then::NextStep, Pair([answer(Attacker)?, answer(Defender)?]))
        }
    };
    Ok(match undecided(choices) {
        Some(_) => Move::Branch(state.then(engine.plan, then, state.armies), Dice::None(choices)),
        None => Move::Go(state.then(engine.plan, then, position_of(choices))),
    })
}

/// Plays the steps between the dice of `round` and the next round, by the scripts.
pub fn judge(engine: &mut Engine, round: u32, armies: Position) -> Judgement {
    let mut state = StateId::judging(engine.plan, round, armies);
    while let Some(node) = engine.node(state) {
        match next_move(engine, state, node, Play::SCRIPTS) {
            Ok(Move::Go(next)) => state = next,
            Ok(Move::End(ending, armies)) => return Judgement::Over(ending, armies),
            _ => unreachable!("a judgement rolls no dice"),
        }
    }
    Judgement::FightOn(state.armies)
}

fn change_both(engine: &mut Engine, state: StateId, changes: Changes, play: Play) -> Result<Pair<Choice>> {
    let mut change = |role: Role| change(engine, state, role, changes[role], play);
    Ok(Pair([change(Attacker)?, change(Defender)?]))
}

#[inline]
fn change(
    engine: &mut Engine,
    state: StateId,
    role: Role,
    change: Option<Change>,
    play: Play,
) -> Result<Choice> {
    let army = Choice::of(state.armies[role]);
    let Some(change) = change else { return Ok(army) };
    let scope = if change.may_ask() { play.scope(role, state.round) } else { Scope::SCRIPT };
    let (side, choices) = (&mut engine.armies[role], &mut engine.choices[role]);
    let event = side.change_id(change);
    let after = choices.after(side, army, event, scope)?;
    Ok(choices.narrowed(side, after, scope))
}

/// To take an offer or to leave it.
fn answer(
    engine: &mut Engine,
    state: StateId,
    role: Role,
    offer: Option<Offer>,
    play: Play,
) -> Result<Choice> {
    let left = Choice::of(state.armies[role]);
    let Some(offer) = offer else { return Ok(left) };
    let (chooser, is_open) = match offer.effect() {
        None => (
            role,
            play.retreater == Some(role)
                && (engine.plan.may_retreat[role] || matches!(offer, Offer::Leave(_))),
        ),
        Some(card) => {
            let card = &engine.plan.effects[usize::from(card)];
            (card.owner, engine.plan.orders[card.owner].plays_best && !play.is_scripted())
        }
    };
    if !is_open && !engine.accepts(role, offer, state.armies) {
        return Ok(left);
    }
    let taken = change(engine, state, role, Some(offer.change()), play)?;
    if !is_open {
        return Ok(taken);
    }
    // Playing a card is first, since a side that is as well off if it waits must not wait for ever.
    let is_retreat = offer.effect().is_none();
    let options = if is_retreat || matches!(offer, Offer::Hold(_)) { [left, taken] } else { [taken, left] };
    let (side, choices) = (&engine.armies[role], &mut engine.choices[role]);
    let open = choices.offer(side, chooser, left.index(), options, is_retreat);
    // No working set says whether to retreat.
    Ok(if is_retreat { open } else { choices.narrowed(side, open, play.scope(role, state.round)) })
}

/// The dice are those of the armies in `next`, and so are the losses.
fn roll_dice(engine: &mut Engine, fire: Fire, mut next: StateId, play: Play) -> Result<Move> {
    let salvos = match fire {
        Fire::Exchange(exchange) => {
            let (armies, salvos) = engine.exchange(exchange, next.armies)?;
            next.armies = armies;
            salvos
        }
        Fire::Strike(strike) => engine.strike(strike, next.armies),
        Fire::Comparison(_) | Fire::Turn(_) => {
            let joint = engine.joint(fire, next, play)?;
            return Ok(joint.map_or(Move::Go(next), |joint| Move::Branch(next, Dice::Joint(joint))));
        }
    };
    let Pair([attack, defence]) = salvos;
    Ok(match attack.shots.is_empty() && defence.shots.is_empty() {
        true => Move::Go(next),
        false => Move::Branch(next, Dice::Salvos(Pair([defence, attack]))),
    })
}
