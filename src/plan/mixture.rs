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
        for Shot { hits, each } in &salvo.shots {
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
