//! Plays a great many rounds in which hits are rare, at the cost of a few.
//!
//! Say that each round is eventful with one small chance, whatever the state, and that only eventful rounds
//! have hits: so many more that the chance of each result stays the same. Then the number of eventful rounds
//! is binomial, and only they need to be played. `docs/maths.md` has the sums.

use super::field::Field;
use super::setup::Setup;
use super::solver::Solver;
use crate::dice::binomial::Binomial;
use crate::dice::{Band, Grid};
use crate::error::Result;
use crate::error::budget::cost;

/// With fewer rounds or likelier hits, there is little to gain.
const FEWEST_ROUNDS: u64 = 1000;
const LIKELIEST: f64 = 0.25;

pub struct Lull {
    /// The chance that a round is eventful.
    pub chance: f64,
    /// By the number of eventful rounds, the chance of exactly so many and the chance of more.
    pub counts: Vec<(f64, f64)>,
}

impl Lull {
    pub fn new(setup: &Setup, rounds: u64) -> Option<Self> {
        let groups = setup.forces.0.iter().flat_map(|force| &force.groups);
        let most_hits: f64 = groups
            .map(|group| {
                f64::from(group.count * group.dice) * group.chance.max(group.supported_chance.unwrap_or(0.0))
            })
            .sum();
        // A state loses less than its mass, with a margin that rounding cannot cross.
        let chance = 1.01 * most_hits + 1.0 / rounds as f64;
        if rounds < FEWEST_ROUNDS || chance > LIKELIEST || setup.comparison.is_some() {
            return None;
        }
        let mut weights = Band::point(0, 0.0);
        let binomial = Binomial { trials: rounds as f64, success: chance, failure: 1.0 - chance };
        binomial.weigh(|count, weight| weights.add(count as usize, weight));
        let at_least = weights.sums_from_each();
        let total = at_least.get(0);
        let counts =
            weights.iter().map(|(count, weight)| (weight / total, at_least.get(count + 1) / total)).collect();
        Some(Self { chance, counts })
    }

    /// Plays an ordinary round, and magnifies what it changed.
    pub fn play_eventful_round(&self, field: &mut Field, solver: &mut dyn Solver) -> Result<()> {
        let before: Vec<Grid> = solver.tables().into_iter().map(|table| table.clone()).collect();
        // What the round prunes is magnified too.
        field.pruner.scale_by(self.chance);
        solver.play_round(field, None)?;
        field.pruner.scale_by(1.0 / self.chance);
        for (table, before) in solver.tables().into_iter().zip(before) {
            table.magnify_change(&before, 1.0 / self.chance);
            field
                .budget
                .spend(3 * cost::LOOKUP * (1 + table.rows().len()) + 4 * cost::SCATTER * table.cells());
        }
        field.budget.check()
    }
}
