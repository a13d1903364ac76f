//! The armies that a salvo can leave of one army, and their chances. An army may be listed more than once.

use super::{Armies, ArmyId, Salvo, Shot};
use crate::dice::{IdList, summed};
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
        if let Some(cast) = &salvo.cast {
            side.budget.spend(cost::STATE * cast.chances.len());
            let mut take = |army, (event, count)| side.path(army, event, count..count + 1).id();
            let likely = cast.chances.iter().filter(|it| it.1 >= least);
            self.armies = summed(
                likely.map(|&(tally, chance)| (salvo.events(cast, tally).fold(army, &mut take), chance)),
            );
            return side
                .budget
                .check()
                .map(|()| cast.chances.iter().map(|it| it.1).filter(|&it| it < least).sum());
        }
        let (Self { armies, before, list }, mut dropped) = (self, 0.0);
        armies.clear();
        armies.push((army, 1.0));
        for Shot { hits, each } in salvo.shots_at(side, army) {
            std::mem::swap(armies, before);
            armies.clear();
            for &(army, share) in &*before {
                let (likely, unlikely) = hits.chances.core(least / share);
                dropped += share * (unlikely + hits.cut);
                side.budget.spend(cost::STATE + 2 * hits.chances.len());
                if likely.is_empty() {
                    continue;
                }
                side.budget.spend(cost::SCATTER * (likely.end + 4 * likely.len()));
                side.budget.check()?;
                let (chances, mut path) =
                    (hits.chances.slice(likely.clone()), side.path(army, *each, likely));
                for chance in chances {
                    let (army, chance) = (path.step(), share * chance);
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
