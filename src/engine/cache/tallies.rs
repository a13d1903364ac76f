//! What an army's dice can show, where they are left on the table. A tally is part of its army.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Distribution, Position, target_key};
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
}

/// The side, its army and its target, and the cast.
type CastKey = (Role, ArmyId, usize, usize, Redo, Option<u8>);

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
        let (Cast { exchange, redo, effect }, army) = (cast, position[role]);
        let key = (role, army, target_key(armies, exchange, position, role), exchange.id, redo, effect);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (batches, _) = armies[role]
            .shooter(exchange, armies[role.enemy()].get(position[role.enemy()]), army)
            .fire(&exchange.volleys[role]);
        let (side, mut rolls) = (&mut armies[role], vec![(Vec::new(), 1.0)]);
        let (roster, budget) = (side.roster(army).clone(), side.budget);
        for (place, batch) in batches.iter().enumerate() {
            let shown = roster.tally.as_ref().map_or(Marks::default(), |tally| tally.marks[place]);
            let is_borne_on = effect.is_none_or(|effect| batch.effects & 1 << effect != 0);
            let next = self.next(batch, shown, if is_borne_on { redo } else { Redo::Nothing }, budget)?;
            budget.foresee((rolls.len() * next.len() * 4 * cost::LOOKUP) as u64)?;
            budget.check_holding(50 * rolls.len() * next.len())?;
            let extend = |(all, chance): &(Vec<Marks>, f64), &(marks, share): &(Marks, f64)| {
                ([&all[..], &[marks]].concat(), chance * share)
            };
            rolls = rolls.iter().flat_map(|roll| next.iter().map(move |marks| extend(roll, marks))).collect();
        }
        let throws = batches.iter().flat_map(|batch| &batch.throws);
        let mean: f64 = throws.map(|throw| f64::from(throw.count()) * throw.mean()).sum();
        let army_with = |(marks, chance): (Vec<Marks>, f64)| {
            let is_lucky = marks.iter().map(|marks| f64::from(marks.hits)).sum::<f64>() > mean + 1e-9;
            let tally = Some(Box::new(Tally { marks, is_lucky, again: None }));
            (side.intern(Roster { tally, ..roster.clone() }), chance)
        };
        let results = rolls.into_iter().filter(|roll| roll.1 > 0.0).map(army_with).collect();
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
        budget: &Budget,
    ) -> Result<Vec<(Marks, f64)>> {
        if redo == Redo::Nothing {
            return Ok(vec![(shown, 1.0)]);
        }
        if batch.low_luck {
            let [hits, kills] = pooled(&batch.throws);
            return Ok(hits
                .iter()
                .flat_map(|one| kills.iter().map(|other| (one.0 + other.0, one.1 * other.1)))
                .collect());
        }
        let dice = batch.throws.iter().flat_map(|throw| {
            throw.key().into_iter().chain([
                throw.killing.to_bits(),
                throw.faces.to_bits(),
                throw.is_liftable.into(),
            ])
        });
        let key: Vec<u64> = dice.chain([redo as u64]).collect();
        if !self.by_dice.contains_key(&key) {
            self.by_dice.insert(key.clone(), roll(&batch.throws, redo, budget)?);
        }
        let results = &self.by_dice[&key][&if redo == Redo::All { Marks::default() } else { shown }];
        let total: f64 = results.iter().map(|result| result.1).sum();
        Ok(results.iter().map(|&(marks, chance)| (marks, chance / total)).collect())
    }
}

/// Where all the dice are rolled, they show nothing at first.
fn roll(throws: &[Throw], redo: Redo, budget: &Budget) -> Result<Rolls> {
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
        for _ in 0..throw.count() {
            budget.spend(cost::STATE * sums.len() * die.len());
            budget.check_holding(10 * sums.len() * die.len())?;
            for ([first, last], sum) in std::mem::take(&mut sums) {
                for &(marks, chance) in &die {
                    *sums.entry([first + marks[0], last + marks[1]]).or_default() += sum * chance;
                }
            }
        }
    }
    budget.keep(100 + 32 * sums.len());
    let mut rolls = Rolls::default();
    sums.into_iter().for_each(|([first, last], chance)| rolls.entry(first).or_default().push((last, chance)));
    Ok(rolls)
}
