//! Moves the mass of one attacking army's states through an exchange of fire.
//!
//! Given the fire, the two sides' losses are independent, so the result is an outer product. States with
//! the same fire share one: fleets that differ only in submarines fire alike once those have struck.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fire::{Fire, Mixture};
use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::armies::ArmyId;
use crate::battle::budget::cost;
use crate::battle::field::{Field, State};
use crate::battle::math::{Grid, Scatter};
use crate::battle::setup::Pair;
use crate::error::Result;

#[derive(Default)]
pub struct Exchange {
    /// Only the first `waiting` are in use. The others are kept for their memory.
    batches: Vec<Batch>,
    waiting: usize,
    by_hash: FxHashMap<u64, usize>,
    left: Pair<Mixture>,
    scatter: Scatter,
}

#[derive(Default)]
struct Batch {
    fire: Fire,
    defenders: Vec<(ArmyId, f64)>,
}

impl Exchange {
    /// Holds a state's mass until [`spread`](Self::spread).
    pub fn add(&mut self, field: &Field, fire: &Fire, defender: ArmyId, mass: f64) {
        field.budget.spend(2 * cost::STATE);
        let index = self.by_hash.entry(FxBuildHasher.hash_one(&fire.0.0)).or_insert(self.waiting);
        if *index == self.waiting || self.batches[*index].fire.0 != fire.0 {
            *index = self.waiting;
            self.waiting += 1;
            self.batches.resize_with(self.batches.len().max(self.waiting), Batch::default);
            let batch = &mut self.batches[*index];
            Role::BOTH.into_iter().for_each(|role| batch.fire.0[role].clone_from(&fire.0[role]));
            batch.defenders.clear();
        }
        self.batches[*index].defenders.push((defender, mass));
    }

    /// Adds to `after` where the held mass goes. Without `unhurt`, that is but for the attacker's own row.
    pub fn spread(
        &mut self,
        field: &mut Field,
        attacker: ArmyId,
        unhurt: bool,
        after: &mut Grid,
    ) -> Result<()> {
        self.by_hash.clear();
        for Batch { fire, defenders } in &self.batches[..std::mem::take(&mut self.waiting)] {
            let (mass, least) = (defenders.iter().map(|held| held.1).sum::<f64>(), field.pruner.threshold());
            let Pair([attackers_left, defenders_left]) = &mut self.left;
            let dropped = mass
                * attackers_left.under_fire(field, Attacker, fire, &[(attacker, 1.0)], least / mass)?
                + defenders_left.under_fire(field, Defender, fire, defenders, least)?;
            field.pruner.drop(dropped);
            let mut steps = 4 * cost::LOOKUP + self.scatter.load(&defenders_left.armies);
            let cells = after.cells();
            for &(row, chance) in attackers_left.armies.iter().filter(|left| unhurt || left.0 != attacker) {
                let (work, dropped) = after.edit(row, |row| self.scatter.add_to(row, chance, least));
                steps += work;
                field.pruner.drop(dropped);
                field.budget.check_holding(after.cells())?;
            }
            field.budget.spend(steps + cost::SCATTER * (after.cells() - cells));
        }
        Ok(())
    }

    /// Adds to `after` the part of a state's mass that stays in its row, which cannot wait for the spread.
    pub fn spread_unhurt(
        &mut self,
        field: &mut Field,
        fire: &Fire,
        state: State,
        mass: f64,
        after: &mut Grid,
    ) -> Result<()> {
        let mass = mass * fire.miss_by(Defender);
        if !field.pruner.prunes(mass) {
            let left = &mut self.left[Defender];
            let dropped =
                left.under_fire(field, Defender, fire, &[(state[Defender], mass)], field.pruner.threshold())?;
            field.pruner.drop(dropped);
            field.budget.spend(cost::LOOKUP + 2 * cost::SCATTER * left.armies.len());
            after.edit(state[Attacker], |row| {
                left.armies.iter().for_each(|&(defender, mass)| row.add(defender, mass))
            });
        }
        Ok(())
    }

    /// The sum of chance times worth over the states that follow `state`, but for chances under `least`.
    pub fn expect(
        &mut self,
        field: &mut Field,
        fire: &Fire,
        state: State,
        least: f64,
        worths: &Grid,
    ) -> Result<f64> {
        for role in Role::BOTH {
            self.left[role].under_fire(field, role, fire, &[(state[role], 1.0)], least)?;
        }
        let Pair([attackers, defenders]) = Pair::from_fn(|role| &self.left[role].armies);
        field.budget.spend(2 * cost::LOOKUP + attackers.len() * (6 * defenders.len() + cost::STATE));
        let along_row = |row: ArmyId| {
            let row = worths.row(row);
            defenders.iter().map(|&(defender, chance)| chance * row.get(defender)).sum::<f64>()
        };
        Ok(attackers.iter().map(|&(attacker, chance)| chance * along_row(attacker)).sum())
    }
}
