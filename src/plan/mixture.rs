//! The armies that a salvo can leave of one army, and their chances. An army may be listed more than once.

use super::{Armies, ArmyId, Salvo, Shot};
use crate::dice::IdList;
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
        let (Self { armies, before, list }, mut dropped) = (self, 0.0);
        armies.clear();
        armies.push((army, 1.0));
        let merged = salvo.merged.as_ref().filter(|merged| falls_alike(side, army, &salvo.shots[0], merged));
        for Shot { hits, each } in merged.map_or(&salvo.shots[..], std::slice::from_ref) {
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
                let chances = hits.chances.slice(likely.clone());
                // From a single army the results hardly repeat, so adding them up would not pay.
                if before.len() == 1 {
                    side.follow(army, *each, likely.start, chances, |army, chance| match armies.last_mut() {
                        Some((last, sum)) if *last == army => *sum += share * chance,
                        _ if *chance > 0.0 => armies.push((army, share * chance)),
                        _ => {}
                    });
                    continue;
                }
                side.follow(army, *each, likely.start, chances, |army, chance| {
                    match armies.get_mut(list.place(army)) {
                        Some((_, sum)) => *sum += share * chance,
                        None => armies.push((army, share * chance)),
                    }
                });
            }
            list.clear();
        }
        Ok(dropped)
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
