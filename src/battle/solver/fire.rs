//! What both sides fire in one exchange, and the armies that it can leave.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::battle::Role;
use crate::battle::armies::{ArmyId, Targets};
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::math::Hits;
use crate::battle::setup::Pair;
use crate::error::Result;

/// Hits that can all fall on the same targets. Two shots are equal if they share their table of hits.
#[derive(Clone)]
pub struct Shot {
    pub hits: Rc<Hits>,
    pub targets: Targets,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.hits, &other.hits) && self.targets == other.targets
    }
}

impl Hash for Shot {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (Rc::as_ptr(&self.hits), self.targets).hash(hasher);
    }
}

/// Each side's shots, in the order in which their hits are assigned.
#[derive(Default)]
pub struct Fire(pub Pair<Vec<Shot>>);

impl Fire {
    /// The chance that one side hits nobody.
    pub fn miss_by(&self, role: Role) -> f64 {
        self.0[role].iter().fold(1.0, |miss, shot| miss * shot.hits.miss())
    }

    pub fn miss(&self) -> f64 {
        self.miss_by(Role::Attacker) * self.miss_by(Role::Defender)
    }

    /// The chance that somebody is hit, without cancelling.
    pub fn any(&self) -> f64 {
        let or = |any: f64, shot: &Shot| any + (1.0 - any) * shot.hits.any;
        self.0[Role::Defender].iter().fold(self.0[Role::Attacker].iter().fold(0.0, or), or)
    }
}

/// Some of one side's armies, each with a mass. It is reused, so that the inner loops do not allocate.
#[derive(Default)]
pub struct Mixture {
    pub armies: Vec<(ArmyId, f64)>,
    /// By army, while one shot is assigned. All 0 in between.
    sums: Vec<f64>,
    summed: Vec<ArmyId>,
    path: Vec<ArmyId>,
}

impl Mixture {
    /// Becomes what the enemy's `fire` leaves of `armies`, but for masses under `least`, whose sum it returns.
    pub fn under_fire(
        &mut self,
        field: &mut Field,
        role: Role,
        fire: &Fire,
        armies: &[(ArmyId, f64)],
        least: f64,
    ) -> Result<f64> {
        self.armies.clear();
        self.armies.extend_from_slice(armies);
        let (side, mut dropped) = (&mut field.armies[role], 0.0);
        for Shot { hits, targets } in &fire.0[role.enemy()] {
            self.path.resize(hits.chances.range().end, 0);
            for &(army, mass) in &self.armies {
                let (likely, unlikely) = hits.chances.core(least / mass);
                dropped += mass * (unlikely + hits.cut);
                if likely.is_empty() {
                    field.budget.spend(cost::STATE + cost::SCATTER * hits.chances.len());
                    continue;
                }
                field
                    .budget
                    .spend(cost::STATE + cost::SCATTER * (likely.end + hits.chances.len() + likely.len()));
                field.budget.check()?;
                side.follow(army, *targets, &mut self.path[..likely.end]);
                if self.sums.len() < side.count() {
                    self.sums.resize(side.count(), 0.0);
                }
                for (&army, &chance) in self.path[likely.clone()].iter().zip(hits.chances.slice(likely)) {
                    let sum = &mut self.sums[army];
                    if *sum == 0.0 && chance > 0.0 {
                        self.summed.push(army);
                    }
                    *sum += mass * chance;
                }
            }
            self.armies.clear();
            self.armies.extend(self.summed.iter().map(|&army| (army, std::mem::take(&mut self.sums[army]))));
            self.summed.clear();
        }
        Ok(dropped)
    }
}
