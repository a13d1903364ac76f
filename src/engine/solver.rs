//! What the fast solvers have in common, and the one place that chooses between them.

use super::compared::Compared;
use super::fleet::Fleet;
use super::ladder::Ladders;
use crate::dice::Grid;
use crate::error::Result;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Field, Plan, Position, Stance, Step};

/// Is shown a position after a round's dice and its mass, and says whether it takes that mass away.
pub type Referee<'r> = dyn FnMut(&mut Field, Position, f64) -> bool + 'r;

/// Says what a position after a round's dice is worth. It is shown the mean worth of the next different position,
/// which means nothing where the battle is over.
pub type Appraiser<'r> = dyn FnMut(&mut Field, Position, f64) -> f64 + 'r;

/// Plays the dice of the repeating round. What happens between rounds is left to the plan.
pub trait Solver {
    fn play_round(&mut self, field: &mut Field, before: Grid) -> Result<Grid>;

    /// Plays until the referee has taken everything, and returns the mean number of rounds played.
    /// Rounds in which nothing changes are summed in closed form.
    fn play_out(&mut self, field: &mut Field, starts: Grid, referee: &mut Referee) -> Result<f64>;

    /// Works backwards from the end, so that each position is appraised after all that can follow it. Covers
    /// what can be reached from `starts`, and `with_map`, every pair of armies straight down the orders of loss.
    fn appraise(
        &mut self,
        field: &mut Field,
        starts: Grid,
        with_map: bool,
        appraiser: &mut Appraiser,
    ) -> Result<()>;
}

/// Picks the solver for a battle that starts so, or none, which leaves it to the graph.
pub type Choice = for<'a> fn(&Field<'a>, &Grid) -> Option<Box<dyn Solver + 'a>>;

/// From the fastest down.
pub const SOLVERS: [Choice; 3] = [Compared::try_new, Ladders::try_new, Fleet::try_new];

pub fn fastest<'a>(field: &Field<'a>, starts: &Grid) -> Option<Box<dyn Solver + 'a>> {
    SOLVERS.iter().find_map(|try_new| try_new(field, starts))
}

/// The dice steps of the repeating round, if all the rest are known to leave a round without hits as it was.
pub fn dice_steps(plan: &Plan) -> Option<&[Step]> {
    let Plan {
        round,
        forces: _,
        opening: _,
        first_round: _,
        effects: _,
        orders: _,
        capturers: _,
        stranded: _,
        in_turn: _,
    } = plan;
    let (dice, judgement) = round.steps.split_at(round.judgement);
    let is_known = |step: &Step| match step {
        Step::Defenceless(_) | Step::Submerge { .. } | Step::Over | Step::Stalemate | Step::TimeUp(_) => true,
        Step::Decide | Step::Leave | Step::NextRound => true,
        Step::Fire(_)
        | Step::Compare(_)
        | Step::Aim(_)
        | Step::Act(_)
        | Step::React
        | Step::Rest(_)
        | Step::Join(_) => false,
    };
    judgement.iter().all(is_known).then_some(dice)
}

/// A quick test that nothing happens between rounds, which nearly every position that a solver asks about passes.
#[derive(Clone, Copy)]
pub struct Calm {
    submerges: bool,
    has_defenceless: bool,
    has_orders: bool,
}

impl Calm {
    pub fn new(field: &Field) -> Self {
        let steps = &field.plan.round.steps;
        Self {
            submerges: field.plan.has_submerging(),
            has_defenceless: steps.iter().any(|step| matches!(step, Step::Defenceless(_))),
            has_orders: field.orders().0.iter().any(|orders| orders.are_conditional()),
        }
    }

    #[inline(always)]
    pub fn holds(self, field: &Field, armies: Position) -> bool {
        let goes_on = field.surely_hits(armies, Defender)
            || (!self.has_defenceless && field.surely_hits(armies, Attacker));
        goes_on
            && !self.submerges
            && self.stays(field, armies, Attacker)
            && self.stays(field, armies, Defender)
    }

    #[inline(always)]
    fn stays(self, field: &Field, armies: Position, role: Role) -> bool {
        field.army(armies, role).stance != Stance::Leaving
            && !(self.has_orders && field.orders()[role].call_for_retreat(field, armies, role))
    }
}
