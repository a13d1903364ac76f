//! Turns symbols into damage, one at a time, since what a wound does depends on how hurt the model in front is.

use rustc_hash::FxHashMap;

use super::outcomes::{NEGLIGIBLE, Outcomes, Pool};
use super::volley::{Allocation, Volley, Wound};
use crate::dice::{Band, slot};
use crate::error::budget::{Budget, cost};
use crate::error::{At, Result, limits};

/// What one weapon hands on to the next, apart from the damage so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Carried {
    /// The symbols that the result counts.
    pub totals: Pool,
    /// By their place in the queue: the wounds that wait for all the others.
    waiting: Pool,
}

/// With each: the chances of the damage so far.
pub type Standings = FxHashMap<Carried, Band>;

pub struct Target<'a> {
    pub models: usize,
    pub wounds: usize,
    /// The symbols that the result counts.
    counted: &'a [usize],
    /// The kinds of wound that wait, in order.
    queue: Vec<Wound>,
    /// By volley and allocation: its place in the queue, if it waits.
    places: Vec<Vec<Option<usize>>>,
    budget: &'a Budget,
}

impl<'a> Target<'a> {
    pub fn new(
        (models, wounds): (usize, usize),
        counted: &'a [usize],
        volleys: &[Volley],
        budget: &'a Budget,
    ) -> Result<Self> {
        let (mut queue, mut places) = (Vec::<Wound>::new(), Vec::new());
        // It does where one model can be left half hurt before another, or where a player who rerolls would see too much.
        let order_matters = (models > 1 && wounds > 1) || volleys.iter().any(Volley::has_choices);
        for volley in volleys {
            let mut place = |Allocation { symbol, wound, is_last }: &Allocation| {
                let may_wait = *is_last && order_matters && volley.can_yield(*symbol);
                let is_alike =
                    |last: &Wound| last.spills == wound.spills && last.damage.iter().eq(wound.damage.iter());
                if may_wait && !queue.last().is_some_and(is_alike) {
                    queue.push(wound.clone());
                }
                may_wait.then(|| queue.len() - 1)
            };
            places.push(volley.allocations.iter().map(&mut place).collect());
        }
        limits::WAITING_WOUNDS.check_length(&queue).at("weapons")?;
        Ok(Self { models, wounds, counted, queue, places, budget })
    }

    pub fn health(&self) -> usize {
        self.models * self.wounds
    }

    /// Adds to `after` what a volley's outcomes make of one standing.
    pub fn land(
        &self,
        (index, volley): (usize, &Volley),
        outcomes: &Outcomes,
        (carried, damage): (Carried, &Band),
        after: &mut Standings,
    ) -> Result<()> {
        let allocations = || volley.allocations.iter().zip(&self.places[index]);
        let at_once =
            allocations().filter(|(_, place)| place.is_none()).map(|(it, _)| (it.symbol, &it.wound));
        let weighted = outcomes.iter().map(|(pool, chance)| (pool, chance, damage)).collect();
        self.allocate(weighted, &at_once.collect::<Vec<_>>(), &mut |pool, chance, damage| {
            let Carried { mut totals, mut waiting } = carried;
            for &symbol in self.counted {
                totals = totals.plus(&Pool::of(symbol, pool.0[symbol]), 1).check()?;
            }
            for (allocation, place) in allocations().filter_map(|(it, place)| Some((it, (*place)?))) {
                waiting = waiting.plus(&Pool::of(place, pool.0[allocation.symbol]), 1).check()?;
            }
            self.add(after, Carried { totals, waiting }, chance, damage)
        })
    }

    /// Allocates the wounds that have waited.
    pub fn finish(&self, standings: Standings) -> Result<Standings> {
        if self.queue.is_empty() {
            return Ok(standings);
        }
        let (mut by_totals, mut after) = (FxHashMap::<Pool, Vec<_>>::default(), Standings::default());
        for (carried, damage) in &standings {
            by_totals.entry(carried.totals).or_default().push((carried.waiting, 1.0, damage));
        }
        for (totals, weighted) in by_totals {
            let done = Carried { totals, waiting: Pool::default() };
            let queue: Vec<_> = self.queue.iter().enumerate().collect();
            self.allocate(weighted, &queue, &mut |_, chance, damage| {
                self.add(&mut after, done, chance, damage)
            })?;
        }
        Ok(after)
    }

    fn add(&self, standings: &mut Standings, carried: Carried, chance: f64, damage: &Band) -> Result<()> {
        let is_negligible =
            standings.len() > 2_000 && chance * damage.values().iter().sum::<f64>() < NEGLIGIBLE;
        if !is_negligible {
            let sum = standings.entry(carried).or_default();
            let bytes = if sum.is_empty() { 200 } else { 0 } + 8 * damage.len().saturating_sub(sum.len());
            sum.add_scaled(damage.range().start, damage.values(), chance);
            self.budget.keep(bytes);
        }
        self.budget.spend(2 * cost::LOOKUP + damage.len());
        self.budget.check()
    }

    /// Allocates each of these symbols in turn, and shows `each` what is left of every pool, with its damage.
    fn allocate(
        &self,
        weighted: Vec<(Pool, f64, &Band)>,
        wounds: &[(usize, &Wound)],
        each: &mut dyn FnMut(Pool, f64, &Band) -> Result<()>,
    ) -> Result<()> {
        let Some((&(symbol, wound), later)) = wounds.split_first() else {
            return weighted.into_iter().try_for_each(|(pool, chance, damage)| each(pool, chance, damage));
        };
        let (mut groups, mut sums) = (FxHashMap::<Pool, Vec<_>>::default(), Vec::new());
        for (pool, chance, damage) in weighted {
            groups.entry(pool.with(symbol, 0)).or_default().push((pool.0[symbol], chance, damage));
            self.budget.spend(2 * cost::LOOKUP);
        }
        for (rest, group) in groups {
            let (mut by_count, mut sum) = (Vec::new(), Band::EMPTY);
            group.into_iter().for_each(|(count, chance, damage)| {
                *slot(&mut by_count, count.into()) = Some((chance, damage))
            });
            // Horner's rule: all the counts share one run of wounds.
            for term in by_count.into_iter().rev() {
                sum = self.wounded(&sum, wound)?;
                term.into_iter().for_each(|(chance, damage)| {
                    sum.add_scaled(damage.range().start, damage.values(), chance)
                });
            }
            self.budget.keep(8 * sum.len());
            sums.push((rest, sum));
        }
        self.allocate(sums.iter().map(|(pool, damage)| (*pool, 1.0, damage)).collect(), later, each)?;
        self.budget.release(sums.iter().map(|sum| 8 * sum.1.len()).sum());
        Ok(())
    }

    fn wounded(&self, before: &Band, Wound { damage, spills }: &Wound) -> Result<Band> {
        self.budget.spend(cost::LOOKUP + 3 * cost::SCATTER * before.len() * damage.len());
        self.budget.check()?;
        let mut after = Band::EMPTY;
        if *spills {
            after = before.convolve(damage, self.health());
        } else if !before.is_empty() {
            let start = before.range().start;
            let sums = after.cover(start..before.range().end + damage.range().end);
            for (lost, chance) in before.iter() {
                let most = self.health().min((lost / self.wounds + 1) * self.wounds);
                damage
                    .iter()
                    .for_each(|(points, weight)| sums[most.min(lost + points) - start] += chance * weight);
            }
        }
        // Chances that a float barely holds are slow to work with.
        after.trim(1e-290);
        Ok(after)
    }
}
