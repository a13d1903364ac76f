//! One battle at the table: what to do now. The last battle is kept, so that its next move needs no new solve.

mod narrator;
mod node;
mod position;

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use narrator::Narrator;
pub use node::{ArmyChange, Counted, Event, GroupLeft, MoveOption, Next, PlayOut, RollOption, Targeted};
use position::Setting;

use super::campaign::{Aim, Foresight};
use super::odds::as_listed;
use super::retreat::{Profit, RetreatQuestion};
use crate::engine::walk::{Happening, Player, Prompt, Question, walk};
use crate::engine::{self, Coverage, Engine, Payoff, Proof, fastest};
use crate::error::budget::{Budget, share};
use crate::error::{At, Error, Result, limits};
use crate::input::Pair;
use crate::plan::Plan;
use crate::scenario::{self, Battle, Scenario};

thread_local! {
    static KEPT: Cell<Option<Session>> = const { Cell::new(None) };
}

/// How a battle, or a campaign's first, stands after `moves`, each of which is the index of the option that was taken at
/// one point.
///
/// ```
/// let battle = oddsmith::from_json(
///     r#"{"game": "axis-allies-1942",
///         "attacker": {"units": [{"type": "infantry", "count": 1}, {"type": "bomber", "count": 1}]},
///         "defender": {"units": [{"type": "infantry", "count": 1}]}}"#,
/// )?;
/// // The attacker misses and the defender hits. Only the infantry can capture, so the bomber goes.
/// let oddsmith::Next::Choice { options, .. } = oddsmith::play_out(&battle, &[0, 1])?.next else { panic!() };
/// assert_eq!(options[0].change.lost, [0, 1]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`battle`](crate::battle), or if a move is not among the options.
pub fn play_out(battle: &Battle, moves: &[u64]) -> Result<PlayOut> {
    follow(battle, moves, None)
}

/// Likewise with both sides playing for profit, and with the retreat of the side that asks as one more move.
///
/// # Errors
/// As for [`play_out`] and for [`best_retreat`](crate::best_retreat).
pub fn play_out_for_profit(battle: &Battle, moves: &[u64], question: &RetreatQuestion) -> Result<PlayOut> {
    follow(battle, moves, Some(*question))
}

fn follow(battle: &Battle, moves: &[u64], question: Option<RetreatQuestion>) -> Result<PlayOut> {
    // A session only ever goes on, by the very steps that a new one would take. So no result depends on earlier calls.
    let is_on_the_way = |kept: &Session| {
        (&kept.battle, kept.question) == (battle, question)
            && kept.moves.iter().zip(moves).all(|(old, new)| old == new)
    };
    let mut session = match KEPT.take().filter(is_on_the_way) {
        Some(kept) => kept,
        None => Session::start(battle, question)?,
    };
    for (index, &taken) in moves.iter().enumerate().skip(session.moves.len()) {
        let options = session.nodes[index].next.options();
        if taken >= options as u64 {
            return Err(not_offered(taken, options).at_index(index).at("moves"));
        }
        session.make(taken)?;
    }
    let node = session.nodes[moves.len()].clone();
    KEPT.set(Some(session));
    Ok(node)
}

fn not_offered(taken: u64, options: usize) -> Error {
    match options {
        0 => Error::new(("battle-is-over", "the battle is over before this move"), &[]),
        _ => Error::new(
            ("not-an-option", "{value} is not an index into the {count} options here"),
            &[&taken, &options],
        ),
    }
}

/// A battle that waits for its next move.
struct Session {
    battle: Battle,
    question: Option<RetreatQuestion>,
    moves: Vec<u64>,
    /// Before each move, and after the last.
    nodes: Vec<PlayOut>,
    exchange: Rc<Exchange>,
    walk: Pin<Box<dyn Future<Output = Result<Infallible>>>>,
}

/// What a session and its walk hand to each other.
#[derive(Default)]
struct Exchange {
    node: Cell<Option<PlayOut>>,
    taken: Cell<Option<usize>>,
}

impl Session {
    fn start(battle: &Battle, question: Option<RetreatQuestion>) -> Result<Self> {
        let exchange = Rc::<Exchange>::default();
        let walk = Box::pin(play(battle.clone(), question, exchange.clone()));
        let mut session =
            Self { battle: battle.clone(), question, moves: Vec::new(), nodes: Vec::new(), exchange, walk };
        session.resume().map(|()| session)
    }

    fn make(&mut self, taken: u64) -> Result<()> {
        self.moves.push(taken);
        self.exchange.taken.set(Some(taken as usize));
        self.resume()
    }

    fn resume(&mut self) -> Result<()> {
        if let Poll::Ready(Err(error)) = self.walk.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Err(error);
        }
        self.nodes.extend(self.exchange.node.take());
        Ok(())
    }
}

async fn play(
    input: Battle,
    question: Option<RetreatQuestion>,
    exchange: Rc<Exchange>,
) -> Result<Infallible> {
    let scenario = question.map_or_else(|| Scenario::new(&input), |question| question.scenario(&input))?;
    let budget = Budget::part(share::PLAY_OUT);
    let checked = scenario.check()?;
    // Every state gets a value, whichever solver could play the battle.
    Pair::try_from_fn(|role| limits::PLAYED_HIT_POINTS.check(checked.forces[role].hit_points()).at("units"))?;
    let aim = question.map_or(Ok(Aim::Hold), |question| question.aim(&checked))?;
    let mut foresight = Foresight::new(&scenario, aim, &budget, &|_| {});
    let ((battle, aftermath), cargo) = (foresight.first_battle(), foresight.muster.sailing());
    let plan = Plan { counts_spare_hits: true, ..scenario::plan(&battle)? };
    let (mut engine, mut starts) = (Engine::new(&plan, &budget), as_listed());
    question.iter().for_each(|question| engine.search_retreat(question.side));
    let payoff: &mut dyn Payoff = match question.filter(|_| !scenario.is_campaign()) {
        Some(question) => &mut Profit::new(question, &plan),
        None => &mut foresight.payoff(&aftermath, &engine),
    };
    let coverage = Coverage { every_move: true, ..Coverage::default() };
    engine::prepare(&mut engine, &mut starts, coverage, fastest, payoff)?;
    if !payoff.is_exact() && engine::has_choices(&plan) {
        engine.proof = Proof::None;
    }
    let setting =
        Setting { input: &input, battle: &battle, cargo, asker: question.map(|question| question.side) };
    walk(&mut engine, starts[0].0, payoff, Caller { setting, exchange, events: Vec::new() }).await
}

struct Caller<'c> {
    setting: Setting<'c>,
    exchange: Rc<Exchange>,
    /// Since the caller's last move.
    events: Vec<Event>,
}

impl Player for Caller<'_> {
    async fn answer(&mut self, engine: &Engine<'_>, prompt: Prompt<'_>) -> usize {
        let narrator = Narrator { setting: &self.setting, engine };
        self.events.extend(prompt.happened.iter().filter_map(|happening| narrator.event(happening)));
        let (next, indices) = narrator.next(&prompt);
        if let ([only], Question::Choice { side, cause, options, .. }) = (&indices[..], &prompt.question) {
            let armies = [prompt.armies[*side], options[*only].army];
            self.events.extend(narrator.event(&Happening {
                round: prompt.round,
                side: *side,
                armies,
                cause: *cause,
                rerolls: options[*only].rerolls,
            }));
            return *only;
        }
        self.exchange.node.set(Some(narrator.node(&prompt, next, std::mem::take(&mut self.events))));
        indices[poll_fn(|_| self.exchange.taken.take().map_or(Poll::Pending, Poll::Ready)).await]
    }
}
