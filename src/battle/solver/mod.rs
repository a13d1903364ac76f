//! The solvers, and the one place that chooses between them. `docs/maths.md` derives each.

mod block;
mod columns;
mod compared;
pub mod exchange;
pub mod fire;
mod general;
mod horner;
mod id_list;
mod ladder;
mod mixture;
mod nested;
mod nested_backward;
mod order;
mod salvo;
mod survivors;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod windows;

use super::field::{Ending, Field, State};
use crate::dice::{Grid, Hits};
use crate::error::Result;

/// Is shown a state and its mass, and says whether that mass leaves the battle there.
pub type Referee<'r> = dyn FnMut(&mut Field, State, f64) -> bool + 'r;

/// Is shown a state and what lies ahead of it, and says what the state is worth.
pub type Appraiser<'r> = dyn FnMut(&mut Field, State, Prospect) -> f64 + 'r;

pub enum Prospect {
    Over(Ending),
    /// The mean worth of the state that comes next, if the attacker fights until something changes.
    FightOn(f64),
}

/// Holds the probability of the battles that are still going, and moves it on.
pub trait Solver {
    /// Where the probability is held.
    fn tables(&mut self) -> Vec<&mut Grid>;

    /// Shows every state to the referee, without playing a round.
    fn sift(&mut self, field: &mut Field, referee: &mut Referee) -> Result<()>;

    /// Plays exactly one round, in which the attacker may have extra hits.
    fn play_round(&mut self, field: &mut Field, bombardment: Option<&Hits>) -> Result<()>;

    /// Plays until the referee has taken everything, and returns the mean number of rounds played.
    /// Rounds in which nothing changes are summed in closed form.
    fn play_out(&mut self, field: &mut Field, referee: &mut Referee) -> Result<f64>;

    /// Works backwards from the end, so that each state is appraised after all that can follow it. Covers
    /// what can be reached from here, and every pair of armies straight down the orders of loss.
    fn appraise(&mut self, field: &mut Field, appraiser: &mut Appraiser) -> Result<()>;
}

pub type Choice = fn(&mut Field, Grid) -> Result<Box<dyn Solver>>;

/// The fastest solver that can play this battle from `starts`.
pub fn choose(field: &mut Field, starts: Grid) -> Result<Box<dyn Solver>> {
    let setup = field.setup;
    if let Some(comparison) = setup.comparison {
        Ok(Box::new(compared::Compared::new(field, comparison, starts)))
    } else if setup.low_luck || setup.has_first_strikes() || setup.has_restricted_hits() {
        general::General::boxed(field, starts)
    } else {
        Ok(Box::new(nested::Nested::new(field, &starts)?))
    }
}
