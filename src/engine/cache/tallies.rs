//! What an army's dice can show, where they are left on the table. A tally is part of its army.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Distribution, Position, target_key};
use crate::dice::Band;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::throw::{Throw, pooled};
use crate::plan::{Batch, Exchange, Marks, Redo, Roster, Tally};

/// By what a batch shows at first: what it can show in the end, with the chance of both.
type Rolls = FxHashMap<Marks, Vec<(Marks, f64)>>;

/// Which of an army's dice are rolled: in an exchange, and if an effect is the cause, those that it bears on.
#[derive(Clone, Copy)]
pub struct Cast<'p> {
    pub exchange: &'p Exchange,
    pub redo: Redo,
    pub effect: Option<u8>,
    /// The players tell apart so many numbers of hits on each side of the mean, of which the last stands for all beyond it.
    /// At 0 they see nothing that is worth rolling again. Without a limit they see the exact number.
    pub resolution: Option<u8>,
}

/// The side, its army and its target, and the cast.
type CastKey = (Role, ArmyId, usize, usize, Redo, Option<u8>, Option<u8>);

#[derive(Default)]
pub struct Tallies {
    known: FxHashMap<CastKey, Rc<Distribution>>,
    by_dice: FxHashMap<Vec<u64>, Rolls>,
}

impl Tallies {
    pub fn get(
        &mut self,
        armies: &mut Pair<Armies>,
        position: Position,
        role: Role,
        cast: Cast,
    ) -> Result<Rc<Distribution>> {
        let (Cast { exchange, redo, effect, resolution }, army) = (cast, position[role]);
        let key =
            (role, army, target_key(armies, exchange, position, role), exchange.id, redo, effect, resolution);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (batches, _) = armies[role]
            .shooter(exchange, armies[role.enemy()].get(position[role.enemy()]), army)
            .fire(&exchange.volleys[role]);
        let side = &mut armies[role];
        let (roster, budget) = (side.roster(army).clone(), side.budget);
        let (before, mut rolls) = (roster.tally.clone().unwrap_or_default(), vec![(Vec::new(), 1.0)]);
        for (place, batch) in batches.iter().enumerate() {
            let is_borne_on = effect.is_none_or(|effect| batch.effects & 1 << effect != 0);
            let (shown, mut next) = (before.marks.get(place).copied().unwrap_or_default(), Vec::new());
            let redo = if is_borne_on { redo } else { Redo::Nothing };
            for (hits, share) in if redo == Redo::All { vec![(0, 1.0)] } else { before.hits(place) } {
                let results = self.next(batch, Marks { hits, ..shown }, redo, side.lifts(), budget)?;
                next.extend(results.into_iter().map(|(marks, chance)| (marks, share * chance)));
            }
            budget.spend(rolls.len().saturating_mul(next.len()).min(1 << 20) * 2 * cost::LOOKUP);
            budget.check_holding(rolls.len().saturating_mul(next.len()).saturating_mul(50))?;
            let extend = |(all, chance): &(Vec<Marks>, f64), &(marks, share): &(Marks, f64)| {
                ([&all[..], &[marks]].concat(), chance * share)
            };
            rolls = rolls.iter().flat_map(|roll| next.iter().map(move |marks| extend(roll, marks))).collect();
        }
        let army_with = |(tally, chance)| {
            (side.intern(Roster { tally: Some(Box::new(tally)), ..roster.clone() }), chance)
        };
        let results = tallies(&batches, rolls, resolution).into_iter().map(army_with).collect();
        let distribution = Rc::new(Distribution::new(side, army, results, 0.0));
        budget.keep(100 + 16 * distribution.armies.len());
        self.known.insert(key, distribution.clone());
        budget.check().map(|()| distribution)
    }

    /// What a batch shows once these of its dice are rolled. Which dice missed is weighed by what it shows now.
    fn next(
        &mut self,
        batch: &Batch,
        shown: Marks,
        redo: Redo,
        lifts: u16,
        budget: &Budget,
    ) -> Result<Vec<(Marks, f64)>> {
        if redo == Redo::Nothing {
            return Ok(vec![(shown, 1.0)]);
        }
        if batch.low_luck {
            let [hits, kills] = pooled(&batch.throws);
            return Ok(hits
                .iter()
                .flat_map(|one| kills.iter().map(|other| (one.0.and(other.0, 0), one.1 * other.1)))
                .collect());
        }
        let dice = batch.throws.iter().flat_map(|throw| {
            throw.key().into_iter().chain([
                throw.killing.to_bits(),
                throw.faces.to_bits(),
                throw.is_liftable.into(),
            ])
        });
        let key: Vec<u64> = dice.chain([redo as u64, lifts.into()]).collect();
        if !self.by_dice.contains_key(&key) {
            self.by_dice.insert(key.clone(), roll(&batch.throws, redo, lifts, budget)?);
        }
        let results = self.by_dice[&key]
            .get(&if redo == Redo::All { Marks::default() } else { shown })
            .map_or(&[][..], Vec::as_slice);
        let total: f64 = results.iter().map(|result| result.1).sum();
        Ok(results.iter().map(|&(marks, chance)| (marks, chance / total)).collect())
    }
}

/// Rolls that the players do not tell apart, and that differ only in their last batch, are one tally. That keeps the states
/// few, and the chance of each number of hits stays exact.
fn tallies(batches: &[Batch], rolls: Vec<(Vec<Marks>, f64)>, resolution: Option<u8>) -> Vec<(Tally, f64)> {
    let throws = batches.iter().flat_map(|batch| &batch.throws);
    let mean = (throws.map(|throw| f64::from(throw.count()) * throw.mean()).sum::<f64>() + 1e-9) as u16;
    let resolution =
        resolution.filter(|_| matches!(batches, [.., Batch { overflows: None, .. }])).map(u16::from);
    let mut lumps = FxHashMap::<Tally, Band>::default();
    for (mut marks, chance) in rolls.into_iter().filter(|roll| roll.1 > 0.0) {
        let hits: u16 = marks.iter().map(|marks| marks.hits).sum();
        let seen = match resolution {
            Some(resolution) if resolution == 0 || hits + resolution <= mean + 1 => 0,
            Some(resolution) => hits.min(mean + resolution),
            None => hits,
        };
        let hidden = marks.last_mut().map_or(0, |last| {
            let hidden = last.hits.min(hits - seen);
            (last.hits, last.has_miss) = (last.hits - hidden, last.has_miss && resolution != Some(0));
            hidden
        });
        let tally = Tally { marks, is_lucky: seen > mean, ..Tally::default() };
        lumps.entry(tally).or_default().add(hidden.into(), chance);
    }
    let is_lumped = resolution.is_some();
    let with_spread = |(tally, hidden): (Tally, Band)| {
        let total: f64 = hidden.values().iter().sum();
        let spread =
            (0..hidden.range().end).filter(|_| is_lumped).map(|more| (hidden.get(more) / total).to_bits());
        (Tally { spread: spread.collect(), ..tally }, total)
    };
    lumps.into_iter().map(with_spread).collect()
}

/// Where all the dice are rolled, they show nothing at first.
fn roll(throws: &[Throw], redo: Redo, lifts: u16, budget: &Budget) -> Result<Rolls> {
    let mut sums = FxHashMap::from_iter([([Marks::default(); 2], 1.0)]);
    for throw in throws {
        let (again, mut die) = (Throw { rerolls: false, ..*throw }.marks(), Vec::new());
        for (first, chance) in throw.marks() {
            match redo {
                Redo::Misses if first.has_miss => {
                    die.extend(again.iter().map(|&(last, share)| ([first, last], chance * share)))
                }
                Redo::Misses => die.push(([first; 2], chance)),
                _ => die.push(([Marks::default(), first], chance)),
            }
        }
        for left in (0..u64::from(throw.count())).rev() {
            let work = cost::LOOKUP * sums.len() * die.len();
            budget.spend(work);
            budget.foresee(left * work as u64)?;
            budget.check_holding(10 * sums.len() * die.len())?;
            for ([first, last], sum) in std::mem::take(&mut sums) {
                for &(marks, chance) in &die {
                    *sums.entry([first.and(marks[0], lifts), last.and(marks[1], lifts)]).or_default() +=
                        sum * chance;
                }
            }
        }
    }
    budget.keep(100 + 32 * sums.len());
    let mut rolls = Rolls::default();
    sums.into_iter().for_each(|([first, last], chance)| rolls.entry(first).or_default().push((last, chance)));
    Ok(rolls)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::engine::backward::{Bounds, solve};
    use crate::engine::context::Engine;
    use crate::engine::payoff::Measure;
    use crate::engine::state::{Play, StateId};
    use crate::error::budget::Budget;
    use crate::input::Pair;
    use crate::testing::{assert_near, plan, with_rule};

    #[test]
    fn the_closer_a_player_looks_the_more_it_gains_by_rolling_again() {
        let rule = json!({"when": "rolled", "do": "rollAgain", "uses": 1, "own": "all"});
        let (coins, budget) = (json!(vec!["coin"; 6]), Budget::full());
        let (with_card, root) = (with_rule(rule, coins.clone(), coins), StateId::opening(Pair([0; 2])));
        let mut without = with_card.clone();
        without["attacker"]["effects"] = json!([]);
        let value = |battle, resolution| {
            let (plan, bounds) = (plan(battle), Bounds::of(Play { resolution, ..Play::EVERY }));
            let strategy = solve(&mut Engine::new(&plan, &budget), &[root], bounds, &mut Measure::success());
            strategy.unwrap().value(root)
        };
        let values = [Some(0), Some(1), Some(2), Some(4), None].map(|it| value(&with_card, it));
        assert_near(values[0], value(&without, None));
        assert!(values[..4].is_sorted_by(|coarse, fine| coarse + 1e-4 < *fine), "{values:?}");
        assert_near(values[3], values[4]);
    }
}
