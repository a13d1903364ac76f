//! What the kernels have in common.

use crate::dice::Grid;
use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::error::Result;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Fire, Idle, Plan, Stance};

/// Is shown a position after a round's dice and its mass, and says whether it takes that mass away.
pub type Referee<'r> = dyn FnMut(&mut Engine, Position, f64) -> bool + 'r;

/// Says what a position after a round's dice is worth. It is shown the mean value of the next different position,
/// which means nothing where the battle is over.
pub type Evaluator<'r> = dyn FnMut(&mut Engine, Position, f64) -> f64 + 'r;

/// Plays the dice of the repeating round. What happens between rounds is left to the plan.
pub trait Solver {
    fn play_round(&mut self, engine: &mut Engine, before: Grid) -> Result<Grid>;

    /// Plays until the referee has taken everything, and returns the mean number of rounds played.
    /// Rounds in which nothing changes are summed in closed form.
    fn play_out(&mut self, engine: &mut Engine, starts: Grid, referee: &mut Referee) -> Result<f64>;

    /// Works backwards from the end, so that each position is evaluated after all that can follow it. Covers
    /// what can be reached from `starts`, and `with_map`, every pair of armies straight down the orders of loss.
    fn evaluate(
        &mut self,
        engine: &mut Engine,
        starts: Grid,
        with_map: bool,
        evaluator: &mut Evaluator,
    ) -> Result<()>;
}

/// Picks the solver for a battle that starts so, or none, which leaves it to the general passes.
pub type Select = for<'a> fn(&Engine<'a>, &Grid) -> Option<Box<dyn Solver + 'a>>;

/// The dice of the repeating round, if nothing else happens before its judgement.
pub fn round_fire(plan: &Plan) -> Option<Vec<Fire<'_>>> {
    let fire: Option<_> = plan.round.action().iter().map(|step| step.fire()).collect();
    fire.filter(|_| plan.round.idle() != Idle::ActsEveryRound)
}

/// A quick test that nothing happens between rounds, which nearly every position that a solver asks about passes.
#[derive(Clone, Copy)]
pub struct IdleTest {
    idle: Idle,
    has_orders: bool,
}

impl IdleTest {
    pub fn new(engine: &Engine) -> Self {
        Self {
            idle: engine.plan.round.idle(),
            has_orders: engine.retreats().0.iter().any(|policy| policy.is_conditional()),
        }
    }

    pub fn holds(self, engine: &Engine, armies: Position) -> bool {
        let state = engine.state(0, armies);
        let is_idle = match self.idle {
            Idle::ActsEveryRound | Idle::Never => false,
            Idle::WhileDefenderHits => state.surely_hits(Defender),
            Idle::WhileAnyoneHits => state.surely_hits(Defender) || state.surely_hits(Attacker),
        };
        let stays = |role: Role| {
            state.armies[role].stance != Stance::Leaving
                && !(self.has_orders && engine.retreats_from(armies, role))
        };
        is_idle && stays(Attacker) && stays(Defender)
    }
}
