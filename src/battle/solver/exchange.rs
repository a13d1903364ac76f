//! One exchange of fire from one state: both sides' shots, and the armies that they leave.

use std::rc::Rc;

use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::armies::{ArmyId, Targets};
use crate::battle::budget::cost;
use crate::battle::field::{Field, State};
use crate::battle::math::{Grid, Hits};
use crate::battle::setup::Pair;
use crate::error::Result;

/// Hits that can all fall on the same targets.
pub struct Shot {
    pub hits: Rc<Hits>,
    pub targets: Targets,
}

/// Reused from state to state, so that the inner loops do not allocate.
#[derive(Default)]
pub struct Exchange {
    /// What each side fires, in the order in which the hits are assigned.
    pub shots: Pair<Vec<Shot>>,
    /// The armies that each side may be left with, and their chances.
    left: Pair<Vec<(ArmyId, f64)>>,
    /// By army, while one shot is assigned. All 0 in between.
    sums: Vec<f64>,
    summed: Vec<ArmyId>,
}

impl Exchange {
    /// The chance that nobody is hit.
    pub fn miss(&self) -> f64 {
        self.shots.0.iter().flatten().map(|shot| shot.hits.miss()).product()
    }

    /// The chance that somebody is, without cancelling.
    pub fn any(&self) -> f64 {
        self.shots.0.iter().flatten().fold(0.0, |any, shot| any + (1.0 - any) * shot.hits.any)
    }

    /// Adds to `after` where `mass` goes from `state`.
    pub fn spread(&mut self, field: &mut Field, state: State, mass: f64, after: &mut Grid) -> Result<()> {
        let dropped = self.resolve(field, state, field.pruner.threshold() / mass)?;
        field.pruner.drop(mass * dropped);
        let Pair([attackers, defenders]) = &self.left;
        let ids = || defenders.iter().map(|left| left.0);
        let (Some(first), Some(last)) = (ids().min(), ids().max()) else { return Ok(()) };
        let cells = after.cells();
        for &(attacker, chance) in attackers {
            let weight = mass * chance;
            after.edit(attacker, |row| {
                let row = row.cover(first..last + 1);
                for &(defender, chance) in defenders {
                    row[defender - first] += weight * chance;
                }
            });
            field.budget.check_holding(after.cells())?;
        }
        field
            .budget
            .spend(attackers.len() * (cost::SCATTER * defenders.len() + 20) + 4 * (after.cells() - cells));
        Ok(())
    }

    /// The sum of chance times worth over the states that follow `state`, but for those with a chance under `least`.
    pub fn expect(&mut self, field: &mut Field, state: State, least: f64, worths: &Grid) -> Result<f64> {
        self.resolve(field, state, least)?;
        let Pair([attackers, defenders]) = &self.left;
        field.budget.spend(attackers.len() * (cost::SCATTER * defenders.len() + 20));
        let along_row = |row: ArmyId| {
            let row = worths.row(row);
            defenders.iter().map(|&(defender, chance)| chance * row.get(defender)).sum::<f64>()
        };
        Ok(attackers.iter().map(|&(attacker, chance)| chance * along_row(attacker)).sum())
    }

    /// Fills `left`, leaving out chances under `least`, and returns the chance left out.
    fn resolve(&mut self, field: &mut Field, state: State, least: f64) -> Result<f64> {
        Ok(self.assign(field, Attacker, state[Attacker], least)?
            + self.assign(field, Defender, state[Defender], least)?)
    }

    fn assign(&mut self, field: &mut Field, role: Role, army: ArmyId, least: f64) -> Result<f64> {
        let (left, armies) = (&mut self.left[role], &mut field.armies[role]);
        left.clear();
        left.push((army, 1.0));
        let mut dropped = 0.0;
        for Shot { hits, targets } in &self.shots[role.enemy()] {
            for &(mut army, chance) in left.iter() {
                let (likely, unlikely) = hits.chances.core(least / chance);
                dropped += chance * (unlikely + hits.cut);
                field
                    .budget
                    .spend(cost::STATE + cost::SCATTER * (likely.end + hits.chances.len() + likely.len()));
                field.budget.check()?;
                if likely.is_empty() {
                    continue;
                }
                army = (0..likely.start).fold(army, |army, _| armies.hit(army, *targets));
                for &hits in hits.chances.slice(likely) {
                    if army >= self.sums.len() {
                        self.sums.resize(armies.count(), 0.0);
                    }
                    if self.sums[army] == 0.0 && hits > 0.0 {
                        self.summed.push(army);
                    }
                    self.sums[army] += chance * hits;
                    army = armies.hit(army, *targets);
                }
            }
            left.clear();
            left.extend(self.summed.drain(..).map(|army| (army, std::mem::take(&mut self.sums[army]))));
        }
        Ok(dropped)
    }
}
