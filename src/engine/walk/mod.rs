//! Follows one battle as it is fought: each roll and each choice in turn, with what every option is worth.
//! It is asynchronous, so that it can wait between two calls for the player's next move.

mod dice;
mod events;
mod options;
mod progress;
mod prompt;
mod reports;

use std::convert::Infallible;

use dice::fire;
pub use events::{Cause, Firing, Happening};
pub use options::Worth;
use progress::Walk;
pub use prompt::{Alternative, Player, Prompt, Question};
pub use reports::{Count, Reports};

use super::cache::{Position, settled};
use super::context::Engine;
use super::induction::tabulate;
use super::moves::next_move;
use super::outcomes::{Dice, Move, Outcomes};
use super::payoff::Payoff;
use super::state::{Play, StateId};
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::{Ending, Node, Offer};

/// The engine must have been prepared for this start and this payoff.
pub async fn walk(
    engine: &mut Engine<'_>,
    start: Position,
    payoff: &mut dyn Payoff,
    player: impl Player,
) -> Result<Infallible> {
    tabulate(engine, &[(start, 1.0)], &[], payoff)?;
    let (strategy, state) =
        (*engine.strategy.take().expect("it has been tabulated"), StateId::opening(start));
    let (worth, firing, happened, unasked) = Default::default();
    let mut walk = Walk {
        engine,
        strategy,
        payoff,
        player,
        round: 0,
        armies: start,
        at_start: start,
        worth,
        firing,
        happened,
        unasked,
    };
    walk.worth = walk.valuer(state).worth(&Outcomes::Together(vec![(settled(start), 1.0)]))?;
    play(&mut walk, state).await
}

async fn play<P: Player>(walk: &mut Walk<'_, '_, P>, mut state: StateId) -> Result<Infallible> {
    let (every, mut is_announced) = (Play { retreater: walk.engine.retreater, ..Play::EVERY }, false);
    loop {
        walk.engine.budget.check()?;
        walk.armies = state.armies;
        let node = match walk.engine.node(state) {
            Some(node) => node,
            None if walk.unasked.contains(&state) => Node::Terminal(Ending::Stalemate),
            None => {
                if state.round == walk.engine.repeating_round() {
                    walk.unasked.push(state);
                }
                if !std::mem::take(&mut is_announced) {
                    walk.begin_round();
                }
                state = walk.engine.next_round(state);
                continue;
            }
        };
        // To the players, a round begins with the announcing of retreats.
        if walk.engine.plan.announces_retreats && node.offers_retreat() {
            is_announced = true;
            walk.begin_round();
        }
        let (card, changes) = match node {
            Node::Decision(offers) => {
                let held = offers
                    .0
                    .iter()
                    .find_map(|offer| if let Some(Offer::Hold(card)) = *offer { Some(card) } else { None });
                (held, offers.0.map(|offer| offer.map(Offer::change)))
            }
            Node::Chance(changes, dice, then) => {
                let next = state.then(walk.engine.plan, then, walk.engine.changed(state.armies, changes));
                state = fire(walk, dice, next).await?;
                continue;
            }
            Node::Forced(changes, _) => (None, changes.0),
            Node::Terminal(_) => (None, walk.engine.plan.aftermath.0),
        };
        let causes = Pair(changes.map(|change| change.map_or(Cause::Effect, Cause::of)));
        state = match next_move(walk.engine, state, node, every)? {
            Move::Go(next) => walk.choose_both(next, settled(next.armies), causes, card).await?,
            Move::Branch(next, Dice::None(choices)) => walk.choose_both(next, choices, causes, card).await?,
            Move::Branch(..) => unreachable!("only a chance node rolls dice"),
            Move::End(ending, left) => {
                Role::BOTH.into_iter().for_each(|side| walk.befall(side, left[side], causes[side]));
                walk.ask(Question::End(ending)).await;
                unreachable!("an end has no options")
            }
        };
    }
}
