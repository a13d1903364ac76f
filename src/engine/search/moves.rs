//! The game tree with its choices left open.

use std::rc::Rc;

use crate::engine::cache::{Breadth, Choice, Joint, Position, Roll, Salvo};
use crate::engine::context::Engine;
use crate::engine::policy::RetreatSearch;
use crate::engine::transition::StateId;
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::{Change, Ending, Exchange, Fire, Node, Offer, Redo, Then};

pub enum Moves {
    End(Ending, Position),
    Go(StateId),
    /// What comes of the dice and the choices replaces the armies of this state.
    Open(StateId, Dice),
}

/// What is left to chance before the players choose.
#[derive(Clone)]
pub enum Dice {
    None(Pair<Choice>),
    /// What the enemy's roll leaves each side.
    Apart(Pair<Rc<Roll>>),
    Joint(Joint),
}

/// Dominance knows only the rules of the rounds.
pub fn breadth_in(engine: &Engine, round: u32) -> Breadth {
    if round == 0 { Breadth::Every } else { engine.breadth }
}

pub fn moves(engine: &mut Engine, state: StateId, node: Node, breadth: Breadth) -> Result<Moves> {
    let (then, choices) = match node {
        Node::Terminal(ending) => return Ok(Moves::End(ending, engine.aftermath(state.armies))),
        Node::Chance(changes, fire, then) => {
            let next = state.then(engine.plan, then, engine.changed(state.armies, changes));
            return dice(engine, fire, next, breadth);
        }
        Node::Forced(Pair([None, None]), then) => {
            return Ok(Moves::Go(state.then(engine.plan, then, state.armies)));
        }
        Node::Forced(changes, then) => {
            let mut change = |role: Role| choice_in(engine, role, state.armies, changes[role], breadth);
            (then, Pair([change(Role::Attacker)?, change(Role::Defender)?]))
        }
        Node::Decision(offers) => {
            let mut answer = |role: Role| choice_on(engine, role, state.armies, offers[role], breadth);
            (Then::NextStep, Pair([answer(Role::Attacker)?, answer(Role::Defender)?]))
        }
    };
    Ok(match choices[Role::Attacker].is_fork() || choices[Role::Defender].is_fork() {
        true => Moves::Open(state.then(engine.plan, then, state.armies), Dice::None(choices)),
        false => Moves::Go(state.then(engine.plan, then, Pair::from_fn(|role| choices[role].place()))),
    })
}

fn choice_in(
    engine: &mut Engine,
    role: Role,
    armies: Position,
    change: Option<Change>,
    breadth: Breadth,
) -> Result<Choice> {
    let (side, choices, army) =
        (&mut engine.armies[role], &mut engine.choices[role], Choice::of(armies[role]));
    let Some(change) = change else { return Ok(army) };
    let (event, breadth) = (side.change_id(change), if change.may_ask() { breadth } else { Breadth::Script });
    let after = choices.after(side, army, event, breadth)?;
    Ok(choices.narrowed(side, after, breadth))
}

/// To take an offer or to leave it, if that is up to a player at their best. Playing a card comes before keeping it,
/// and staying before retreating.
fn choice_on(
    engine: &mut Engine,
    role: Role,
    armies: Position,
    offer: Option<Offer>,
    breadth: Breadth,
) -> Result<Choice> {
    let Some(offer) = offer else { return Ok(Choice::of(armies[role])) };
    let chooser = offer.effect().map_or(role, |place| engine.plan.effects[usize::from(place)].owner);
    let is_open = match offer {
        Offer::Retreat { .. } => engine.retreat_search == RetreatSearch::Optimise && role == engine.retreater,
        _ => engine.plan.orders[chooser].plays_best && breadth != Breadth::Script,
    };
    if !is_open {
        return choice_in(
            engine,
            role,
            armies,
            engine.accepts(role, offer, armies).then(|| offer.change()),
            breadth,
        );
    }
    let (taken, left) =
        (choice_in(engine, role, armies, Some(offer.change()), breadth)?, Choice::of(armies[role]));
    let options =
        if matches!(offer, Offer::Retreat { .. } | Offer::Hold(_)) { [left, taken] } else { [taken, left] };
    Ok(engine.choices[role].among(&engine.armies[role], chooser, armies[role], &options, Breadth::Every))
}

/// What each side's dice can show on the table.
pub fn shown(
    engine: &mut Engine,
    exchange: &Exchange,
    redo: Pair<Redo>,
    effect: Option<u8>,
    armies: Position,
) -> Result<Pair<Rc<Roll>>> {
    Ok(Pair(engine.cast(exchange, redo, effect, armies)?.0.map(|shown| {
        let outcomes = shown.armies.iter().map(|&(army, chance)| (chance, Choice::of(army))).collect();
        Rc::new(Roll { outcomes, cut: 0.0 })
    })))
}

/// The dice are those of the armies in `next`, and so are the losses.
fn dice(engine: &mut Engine, fire: Fire, mut next: StateId, breadth: Breadth) -> Result<Moves> {
    let salvos = match fire {
        Fire::Exchange(exchange) => {
            let (armies, salvos) = engine.exchange(exchange, next.armies);
            next.armies = armies;
            salvos
        }
        Fire::Strike(strike) => engine.strike(strike, next.armies),
        Fire::Table(exchange, redo, effect) => {
            return Ok(Moves::Open(next, Dice::Apart(shown(engine, exchange, redo, effect, next.armies)?)));
        }
        Fire::Comparison(_) | Fire::Turn(_) => {
            return Ok(engine
                .joint(fire, next.armies)?
                .map_or(Moves::Go(next), |joint| Moves::Open(next, Dice::Joint(joint))));
        }
    };
    if salvos.0.iter().all(|salvo| salvo.shots.is_empty()) {
        return Ok(Moves::Go(next));
    }
    let mut left = |role: Role, salvo: &Salvo| {
        engine.choices[role].roll(&mut engine.armies[role], next.armies[role], salvo, breadth)
    };
    let rolls =
        [left(Role::Attacker, &salvos[Role::Defender])?, left(Role::Defender, &salvos[Role::Attacker])?];
    Ok(Moves::Open(next, Dice::Apart(Pair(rolls))))
}
