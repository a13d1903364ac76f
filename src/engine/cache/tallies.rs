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
    /// Whether the players may look at the exact number of hits, as the script does not.
    pub is_exact: bool,
}

/// The side, its army and its target, and the cast.
type CastKey = (Role, ArmyId, usize, usize, Redo, Option<u8>, bool);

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
        let (Cast { exchange, redo, effect, is_exact }, army) = (cast, position[role]);
        let key =
            (role, army, target_key(armies, exchange, position, role), exchange.id, redo, effect, is_exact);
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
        let results = tallies(&batches, rolls, is_exact).into_iter().map(army_with).collect();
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

/// The script asks only whether there are hits, and whether they are above the mean. Rolls that differ only in
/// other ways, and only in their last batch, are one tally, which keeps the states few.
fn tallies(batches: &[Batch], rolls: Vec<(Vec<Marks>, f64)>, is_exact: bool) -> Vec<(Tally, f64)> {
    let throws = batches.iter().flat_map(|batch| &batch.throws);
    let mean: f64 = throws.map(|throw| f64::from(throw.count()) * throw.mean()).sum();
    let is_lumped = !is_exact && matches!(batches, [.., Batch { overflows: None, .. }]);
    let mut lumps = FxHashMap::<Tally, Band>::default();
    for (mut marks, chance) in rolls.into_iter().filter(|roll| roll.1 > 0.0) {
        let is_lucky = marks.iter().map(|marks| f64::from(marks.hits)).sum::<f64>() > mean + 1e-9;
        let hidden = marks.last_mut().filter(|_| is_lumped).map_or(0, |last| {
            let hidden = last.hits.saturating_sub(1);
            last.hits -= hidden;
            hidden
        });
        lumps.entry(Tally { marks, is_lucky, ..Tally::default() }).or_default().add(hidden.into(), chance);
    }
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
