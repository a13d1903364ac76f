//! The armies that a salvo can leave of one army, and their chances. An army may be listed more than once.

use super::{Armies, ArmyId, Salvo, Shot};
use crate::dice::{IdList, slot};
use crate::error::Result;
use crate::error::budget::cost;

/// It is reused, so that the inner loops do not allocate.
#[derive(Default)]
pub struct Mixture {
    pub armies: Vec<(ArmyId, f64)>,
    before: Vec<(ArmyId, f64)>,
    list: IdList,
}

impl Mixture {
    /// Becomes what `salvo` leaves of `army`, but for chances under `least`, whose sum it returns.
    pub fn take(&mut self, side: &mut Armies, army: ArmyId, salvo: &Salvo, least: f64) -> Result<f64> {
        let shots = shots_at(side, army, salvo);
        self.take_shots(side, (army, 1.0), shots, least)
    }

    /// Adds to `masses`, by army, where `salvo` moves an army's mass. Returns the sum of the parts under `least`.
    #[inline(always)]
    pub fn pour(
        &mut self,
        side: &mut Armies,
        (army, mass): (ArmyId, f64),
        salvo: &Salvo,
        least: f64,
        masses: &mut Vec<f64>,
    ) -> Result<f64> {
        match shots_at(side, army, salvo) {
            [] => {
                *slot(masses, army) += mass;
                Ok(0.0)
            }
            [only] => Ok(pour_shot(side, &[(army, mass)], only, least, masses)),
            [earlier @ .., last] => Ok(self.take_shots(side, (army, mass), earlier, least)?
                + pour_shot(side, &self.armies, last, least, masses)),
        }
    }

    fn take_shots(
        &mut self,
        side: &mut Armies,
        start: (ArmyId, f64),
        shots: &[Shot],
        least: f64,
    ) -> Result<f64> {
        let (Self { armies, before, list }, mut dropped) = (self, 0.0);
        armies.clear();
        armies.push(start);
        for Shot { hits, each } in shots {
            std::mem::swap(armies, before);
            armies.clear();
            for &(army, share) in &*before {
                let (likely, unlikely) = hits.chances.core(least / share);
                dropped += share * (unlikely + hits.cut);
                side.budget.spend(cost::STATE + 2 * hits.chances.len());
                if likely.is_empty() {
                    continue;
                }
                side.budget.spend(cost::SCATTER * (likely.end + 2 * likely.len()));
                side.budget.check()?;
                let (chances, mut trail) =
                    (hits.chances.slice(likely.clone()), side.trail(army, *each, likely));
                for chance in chances {
                    let (army, chance) = (trail.step(), share * chance);
                    // From a single army the results hardly repeat, so looking them up would not pay.
                    let known = match before.len() {
                        1 => armies.last_mut().filter(|last| last.0 == army),
                        _ => armies.get_mut(list.place(army)),
                    };
                    match known {
                        Some((_, sum)) => *sum += chance,
                        None if chance > 0.0 || before.len() > 1 => armies.push((army, chance)),
                        None => {}
                    }
                }
            }
            list.clear();
        }
        Ok(dropped)
    }
}

#[inline(never)]
fn pour_shot(
    side: &mut Armies,
    armies: &[(ArmyId, f64)],
    shot: &Shot,
    least: f64,
    masses: &mut Vec<f64>,
) -> f64 {
    let (Shot { hits, each }, mut dropped) = (shot, 0.0);
    for &(army, mass) in armies {
        let (likely, unlikely) = hits.likely(mass, least);
        dropped += unlikely;
        side.budget.spend(cost::STATE + cost::SCATTER * hits.chances.range().end);
        if likely.is_empty() {
            continue;
        }
        let (chances, mut trail) = (hits.chances.slice(likely.clone()), side.trail(army, *each, likely));
        if masses.len() < trail.bound() {
            masses.resize(trail.bound(), 0.0);
        }
        let masses = &mut masses[..trail.bound()];
        for chance in chances {
            masses[trail.step()] += mass * chance;
        }
    }
    dropped
}

/// The fewest shots that do to this army what the salvo does.
#[inline(always)]
fn shots_at<'s>(side: &mut Armies, army: ArmyId, salvo: &'s Salvo) -> &'s [Shot] {
    match &salvo.merged {
        Some(merged) if falls_alike(side, army, &salvo.shots[0], merged) => std::slice::from_ref(merged),
        _ => &salvo.shots,
    }
}

/// Whether all the hits that `one` can score fall on the units that those of `other` would.
fn falls_alike(side: &mut Armies, mut army: ArmyId, one: &Shot, other: &Shot) -> bool {
    (1..one.hits.chances.range().end).all(|_| {
        let before = army;
        army = side.after(before, one.each);
        army == side.after(before, other.each)
    })
}
