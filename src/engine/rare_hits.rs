//! Plays a great many rounds in which hits are rare, at the cost of a few. This is uniformisation.
//!
//! Say that each round is eventful with one small chance, whatever the state, and that only eventful rounds
//! have hits: so many more that the chance of each result stays the same. Then the number of eventful rounds
//! is binomial, and only they need to be played. `docs/maths.md` has the sums.

use super::fight::Fight;
use crate::dice::Band;
use crate::dice::binomial::Binomial;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::{Pair, Role};
use crate::plan::{COMBAT, Field, Step, Verdict};

/// With fewer rounds or likelier hits, there is little to gain.
const FEWEST_ROUNDS: u32 = 1000;
const LIKELIEST: f64 = 0.25;

pub struct RareHits {
    /// The round after which every battle is over.
    last: u32,
    /// The chance that a round is eventful.
    chance: f64,
    /// By the number of eventful rounds, the chance of exactly so many and the chance of more.
    counts: Vec<(f64, f64)>,
}

impl RareHits {
    /// For the rounds after the first.
    pub fn new(field: &Field) -> Option<Self> {
        let last = field.last_rounds().min().filter(|&last| last >= FEWEST_ROUNDS)?;
        let announces =
            field.plan.announces_retreats() && field.orders().0.iter().any(|orders| orders.are_conditional());
        // After either, the battle goes on.
        if announces || field.plan.has_seaborne_units() {
            return None;
        }
        let Step::Fire(exchange) = &field.plan.round.steps[0] else { return None };
        let mut most_hits = 0.0;
        for role in Role::BOTH {
            for (place, group) in field.plan.forces[role].fighting().enumerate() {
                let (roll, supports) = (group.roll(COMBAT)?, &exchange.volleys[role][0].supports);
                let faces = supports
                    .iter()
                    .fold(roll.faces.max(0.0), |faces, rule| faces.max(rule.best_faces(place)));
                most_hits += f64::from(group.count * roll.dice) * faces / group.sides;
            }
        }
        // A state loses less than its mass, with a margin that rounding cannot cross.
        let rounds = f64::from(last - 1);
        let chance = Some(1.01 * most_hits + 1.0 / rounds).filter(|&chance| chance <= LIKELIEST)?;
        let mut weights = Band::point(0, 0.0);
        let binomial = Binomial { trials: rounds, success: chance, failure: 1.0 - chance };
        binomial.weigh(|count, weight| weights.add(count as usize, weight));
        let at_least = weights.sums_from_each();
        let total = at_least.get(0);
        let counts =
            weights.iter().map(|(count, weight)| (weight / total, at_least.get(count + 1) / total)).collect();
        Some(Self { last, chance, counts })
    }

    /// Plays to the end of the battle.
    pub fn play(&self, fight: &mut Fight) -> Result<()> {
        let mut ongoing = std::mem::take(&mut fight.ongoing);
        for &(no_more, more) in &self.counts {
            let Fight { field, endings, solver: Some(solver), .. } = fight else { break };
            for (attacker, defender, mass) in ongoing.iter().filter(|_| no_more > 0.0) {
                if let Verdict::Over(ending, left) = field.judge(self.last, Pair([attacker, defender])) {
                    endings.record(field, ending, left, mass * no_more);
                }
            }
            if more == 0.0 || ongoing.is_empty() {
                break;
            }
            endings.rounds += ongoing.sum() * more / self.chance;
            // An ordinary round, with what it changed magnified. What it prunes is magnified too.
            field.pruner.scale_by(self.chance);
            let mut after = solver.play_round(field, ongoing.clone())?;
            field.pruner.scale_by(1.0 / self.chance);
            after.magnify_change(&ongoing, 1.0 / self.chance);
            field
                .budget
                .spend(3 * cost::LOOKUP * (1 + after.rows().len()) + 4 * cost::SCATTER * after.cells());
            ongoing = fight.settle(1, after, more)?;
        }
        Ok(())
    }
}
