//! One battle at the table: what to do now. The last battle is kept, so that its next move needs no new solve.

mod narrator;
mod node;

use std::cell::Cell;
use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use narrator::Narrator;
pub use node::{Counted, GroupLeft, MoveOption, Next, PlayOut, RollOption};

use super::odds::as_listed;
use crate::engine::walk::{Player, Prompt, walk};
use crate::engine::{self, Coverage, Engine, Measure, fastest};
use crate::error::budget::{Budget, share};
use crate::error::{At, Error, Result, limits};
use crate::input::Pair;
use crate::plan::Plan;
use crate::scenario::{Battle, Engagement, Scenario};

thread_local! {
    static KEPT: Cell<Option<Session>> = const { Cell::new(None) };
}

/// How a battle stands after `moves`, each of which is the index of the option that was taken at one point.
///
/// ```
/// let battle = oddsmith::from_json(
///     r#"{"game": "axis-allies-1942",
///         "attacker": {"units": [{"type": "infantry", "count": 1}, {"type": "bomber", "count": 1}]},
///         "defender": {"units": [{"type": "infantry", "count": 1}]}}"#,
/// )?;
/// // The attacker misses and the defender hits. Only the infantry can capture, so the bomber goes.
/// let oddsmith::Next::Choice { options, .. } = oddsmith::play_out(&battle, &[0, 1])?.next else { panic!() };
/// assert_eq!(options[0].lost, [0, 1]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`battle`](crate::battle), or if a move is not among the options.
pub fn play_out(battle: &Battle, moves: &[u64]) -> Result<PlayOut> {
    // A session only ever goes on, by the very steps that a new one would take. So no result depends on earlier calls.
    let key = format!("{battle:?}");
    let is_on_the_way =
        |kept: &Session| kept.key == key && kept.moves.iter().zip(moves).all(|(old, new)| old == new);
    let mut session = match KEPT.take().filter(is_on_the_way) {
        Some(kept) => kept,
        None => Session::start(battle, key)?,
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
    /// Tells its battle from any other.
    key: String,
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
    fn start(battle: &Battle, key: String) -> Result<Self> {
        let exchange = Rc::<Exchange>::default();
        let walk = Box::pin(play(battle.clone(), exchange.clone()));
        let mut session = Self { key, moves: Vec::new(), nodes: Vec::new(), exchange, walk };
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

async fn play(battle: Battle, exchange: Rc<Exchange>) -> Result<Infallible> {
    let scenario = Scenario::new(&battle)?;
    let (plan, budget) =
        (Plan { counts_spare_hits: true, ..scenario.only_plan()? }, Budget::part(share::PLAY_OUT));
    // Every state gets a value, whichever solver could play the battle.
    Pair::try_from_fn(|role| limits::PLAYED_HIT_POINTS.check(plan.forces[role].hit_points()).at("units"))?;
    let (mut engine, mut starts) = (Engine::new(&plan, &budget), as_listed());
    engine::prepare(&mut engine, &mut starts, Coverage::default(), fastest, &mut Measure::success())?;
    walk(&mut engine, starts[0].0, Caller { battle: scenario.first(), exchange }).await
}

struct Caller<'c> {
    battle: &'c Engagement<'c>,
    exchange: Rc<Exchange>,
}

impl Player for Caller<'_> {
    async fn answer(&mut self, engine: &Engine<'_>, prompt: Prompt<'_>) -> usize {
        let (node, indices) = Narrator { battle: self.battle, engine }.node(prompt);
        if let [only] = indices[..] {
            return only;
        }
        self.exchange.node.set(Some(node));
        indices[poll_fn(|_| self.exchange.taken.take().map_or(Poll::Pending, Poll::Ready)).await]
    }
}
