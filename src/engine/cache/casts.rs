//! What a side's dice can show where they are left on the table, and what each effect can make of that.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Armies;
use crate::dice::{Band, Hits, summed};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::effect::{Operation, among};
use crate::plan::throw::{Throw, pooled};
use crate::plan::{Batch, Hit, Marks, Redo, Tally, offers};

/// Tallies by their numbers in a cast, with their chances.
pub type Chances = Rc<[(usize, f64)]>;

/// By what a batch shows at first: what it can show in the end, with the chance of both.
type Rolls = FxHashMap<Marks, Vec<(Marks, f64)>>;

/// One side's dice in one exchange.
#[derive(Default)]
pub struct Cast {
    pub tallies: Vec<Tally>,
    /// Of the first roll.
    pub chances: Chances,
    /// The effects for which the dice are on the table.
    pub watchers: u64,
    /// The most dice that can be lifted.
    pub lifts: u16,
    /// Each kind of hit that it can score, and then by kind and by tally how many.
    pub hits: Vec<(Hit, Rc<Hits>)>,
    counts: Vec<Vec<usize>>,
    changes: Vec<Rc<Recast>>,
}

/// What an effect makes of each tally.
pub struct Recast {
    effect: u8,
    pub redo: Redo,
    /// By tally: a place among the `results`. Tallies share one if they differ only in dice that are all rolled again.
    pub places: Vec<usize>,
    pub results: Vec<Chances>,
    /// By tally: whether the effect's player could gain by it, and whether its script would keep it from playing the effect.
    pub is_open: Vec<bool>,
    pub is_spared: Vec<bool>,
}

#[derive(Default)]
pub struct Casts {
    known: FxHashMap<Vec<u64>, Rc<Cast>>,
    by_dice: FxHashMap<Vec<u64>, Rolls>,
}

/// The tallies of one cast, numbered as they are found.
struct Finder<'f> {
    batches: &'f [Batch],
    lifts: u16,
    budget: &'f Budget,
    by_dice: &'f mut FxHashMap<Vec<u64>, Rolls>,
    tallies: Vec<Tally>,
    numbers: FxHashMap<Tally, usize>,
}

impl Cast {
    /// What a shot of its salvo scores with a tally. That which only settles the others is certain.
    #[inline]
    pub fn count(&self, shot: usize, tally: usize) -> usize {
        self.counts.get(shot).map_or(1, |counts| counts[tally])
    }

    fn count_hits(&mut self, batches: &[Batch]) {
        let all: Vec<_> = self.tallies.iter().map(|tally| tally.hits(batches)).collect();
        for kind in (0..all[0].len()).filter(|&kind| all.iter().any(|hits| hits[kind].1 > 0)) {
            let counts: Vec<usize> = all.iter().map(|hits| hits[kind].1.into()).collect();
            // Every count has a place in the band, though only an effect may lead to it.
            let (mut band, mut hits) = (Band::EMPTY, Hits::none(usize::MAX / 2));
            counts.iter().for_each(|&count| band.add(count, 0.0));
            self.chances.iter().for_each(|&(tally, chance)| band.add(counts[tally], chance));
            hits.add(&band);
            self.hits.push((all[0][kind].0.clone(), Rc::new(hits)));
            self.counts.push(counts);
        }
    }

    pub fn recast(&self, effect: u8, redo: Redo) -> &Rc<Recast> {
        let found = self.changes.iter().find(|it| (it.effect, it.redo) == (effect, redo));
        found.expect("a cast has all that its watchers offer")
    }
}

impl Recast {
    /// What it makes of these tallies together.
    pub fn of(&self, tallies: &[(usize, f64)]) -> Chances {
        let (mut shares, mut sums) = (vec![0.0; self.results.len()], vec![0.0; self.places.len()]);
        tallies.iter().for_each(|&(tally, chance)| shares[self.places[tally]] += chance);
        for (results, share) in self.results.iter().zip(shares).filter(|it| it.1 > 0.0) {
            results.iter().for_each(|&(tally, chance)| sums[tally] += share * chance);
        }
        sums.into_iter().enumerate().filter(|it| it.1 > 0.0).collect()
    }
}

impl Casts {
    pub fn get(
        &mut self,
        armies: &mut Pair<Armies>,
        role: Role,
        batches: &[Batch],
        watchers: u64,
    ) -> Result<Rc<Cast>> {
        let mut key = vec![watchers];
        for Batch { hit, throws, low_luck, effects, kills, targets, .. } in batches {
            let hit = (armies[role.enemy()].hit_id(hit.clone()).index() as u64) << 32 | u64::from(*low_luck);
            let targets = targets.map_or(u64::MAX, u64::from);
            key.extend([hit, *effects, *kills, targets, throws.len() as u64]);
            key.extend(throws.iter().flat_map(key_of));
        }
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let cast = Rc::new(self.work_out(&armies[role], batches, watchers)?);
        self.known.insert(key, cast.clone());
        Ok(cast)
    }

    fn work_out(&mut self, side: &Armies, batches: &[Batch], watchers: u64) -> Result<Cast> {
        let effects = || among(&side.plan.effects, watchers);
        let lifters =
            effects().filter(|it| it.subject == side.role && matches!(it.operation, Operation::Lift));
        let lifts =
            lifters.fold(0, |sum: u16, it| sum.saturating_add(it.uses.map_or(u16::MAX, |n| n as u16)));
        let (by_dice, tallies, numbers) = (&mut self.by_dice, Vec::new(), FxHashMap::default());
        let mut finder = Finder { batches, lifts, budget: side.budget, by_dice, tallies, numbers };
        let chances = finder.results(&Tally(vec![Marks::default(); batches.len()]), &|_| Redo::All)?;
        let closest = finder.tallies.iter().map(|tally| tally.total(|marks| marks.close)).max();
        let lifts = lifts.min(closest.unwrap_or(0));
        let mut asked = Vec::new();
        for effect in effects() {
            let is_own = effect.subject == side.role;
            let answers = offers(effect, lifts).concat().into_iter().map(|it| it[usize::from(!is_own)]);
            asked.extend(answers.chain([Redo::Nothing]).map(|redo| (effect.place, redo, is_own)));
        }
        asked.dedup();
        // A lift can lead to a tally that no roll shows.
        let changes = loop {
            let count = finder.tallies.len();
            let each =
                asked.iter().map(|&(effect, redo, is_own)| finder.recast(effect, redo, is_own).map(Rc::new));
            let changes = each.collect::<Result<_>>()?;
            if finder.tallies.len() == count {
                break changes;
            }
        };
        let mut cast = Cast { tallies: finder.tallies, chances, watchers, lifts, changes, ..Cast::default() };
        cast.count_hits(batches);
        side.budget.keep(200 + (60 + 20 * batches.len() + 10 * cast.changes.len()) * cast.tallies.len());
        Ok(cast)
    }
}

impl Finder<'_> {
    fn number(&mut self, tally: Tally) -> usize {
        *self.numbers.entry(tally).or_insert_with_key(|tally| {
            self.tallies.push(tally.clone());
            self.tallies.len() - 1
        })
    }

    fn recast(&mut self, effect: u8, redo: Redo, is_own: bool) -> Result<Recast> {
        let (batches, tallies) = (self.batches, self.tallies.clone());
        let redo_of = |batch: &Batch| if batch.effects & 1 << effect != 0 { redo } else { Redo::Nothing };
        let (mut places, mut results, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
        for tally in &tallies {
            let mut left = if let Redo::Lift(dice) = redo { tally.lifted(dice) } else { tally.clone() };
            for (marks, _) in left.0.iter_mut().zip(batches).filter(|it| redo_of(it.1) == Redo::All) {
                *marks = Marks::default();
            }
            let place = *known.entry(left.clone()).or_insert(results.len());
            if place == results.len() {
                results.push(self.results(&left, &redo_of)?);
            }
            places.push(place);
        }
        // A script has the enemy roll again once that has scored above its mean.
        let throws = batches.iter().flat_map(|batch| &batch.throws);
        let mean = throws.map(|throw| f64::from(throw.count()) * throw.mean()).sum::<f64>() + 1e-9;
        let is_spared =
            |tally: &Tally| redo.rolls() && !is_own && f64::from(tally.total(|it| it.hits)) <= mean;
        Ok(Recast {
            effect,
            redo,
            places,
            results,
            is_open: tallies.iter().map(|tally| tally.is_open_to(redo, is_own)).collect(),
            is_spared: tallies.iter().map(is_spared).collect(),
        })
    }

    /// What a tally can become once these dice of each batch are rolled.
    fn results(&mut self, tally: &Tally, redo: &dyn Fn(&Batch) -> Redo) -> Result<Chances> {
        let mut rolls = vec![(Vec::new(), 1.0)];
        for (batch, &shown) in self.batches.iter().zip(&tally.0) {
            let next = self.next(batch, shown, redo(batch))?;
            let count = rolls.len().saturating_mul(next.len());
            self.budget.spend(count.min(1 << 20) * 2 * cost::LOOKUP);
            self.budget.check_holding(count.saturating_mul(50))?;
            let extend = |(all, chance): &(Vec<Marks>, f64), &(marks, share): &(Marks, f64)| {
                ([&all[..], &[marks]].concat(), chance * share)
            };
            rolls = rolls.iter().flat_map(|roll| next.iter().map(move |marks| extend(roll, marks))).collect();
        }
        self.budget.keep(32 + 16 * rolls.len());
        Ok(rolls.into_iter().map(|(marks, chance)| (self.number(Tally(marks)), chance)).collect())
    }

    /// What a batch shows once these of its dice are rolled. Which dice missed is weighed by what it shows now.
    fn next(&mut self, batch: &Batch, shown: Marks, redo: Redo) -> Result<Vec<(Marks, f64)>> {
        if !redo.rolls() {
            return Ok(vec![(shown, 1.0)]);
        }
        if batch.low_luck {
            let [hits, kills] = pooled(&batch.throws);
            return Ok(hits
                .iter()
                .flat_map(|one| kills.iter().map(|other| (one.0.and(other.0, 0), one.1 * other.1)))
                .collect());
        }
        let dice = batch.throws.iter().flat_map(key_of);
        let key: Vec<u64> = dice.chain([(redo == Redo::All).into(), self.lifts.into()]).collect();
        if !self.by_dice.contains_key(&key) {
            self.by_dice.insert(key.clone(), roll(&batch.throws, redo, self.lifts, self.budget)?);
        }
        let results = self.by_dice[&key].get(&shown).map_or(&[][..], Vec::as_slice);
        let total: f64 = results.iter().map(|result| result.1).sum();
        Ok(results.iter().filter(|it| it.1 > 0.0).map(|&(marks, chance)| (marks, chance / total)).collect())
    }
}

/// All that its marks depend on.
fn key_of(throw: &Throw) -> impl Iterator<Item = u64> {
    throw.key().into_iter().chain([throw.killing.to_bits(), throw.faces.to_bits(), throw.is_liftable.into()])
}

/// Where all the dice are rolled, they show nothing at first.
fn roll(throws: &[Throw], redo: Redo, lifts: u16, budget: &Budget) -> Result<Rolls> {
    let mut sums = vec![([Marks::default(); 2], 1.0)];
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
            sums = summed(sums.iter().flat_map(|&([first, last], sum)| {
                let add = move |&(marks, chance): &([Marks; 2], f64)| {
                    ([first.and(marks[0], lifts), last.and(marks[1], lifts)], sum * chance)
                };
                die.iter().map(add)
            }));
        }
    }
    budget.keep(100 + 32 * sums.len());
    let mut rolls = Rolls::default();
    sums.into_iter().for_each(|([first, last], chance)| rolls.entry(first).or_default().push((last, chance)));
    Ok(rolls)
}
