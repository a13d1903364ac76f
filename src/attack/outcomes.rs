//! Pools of symbols, and distributions over them.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::error::budget::{Budget, cost};
use crate::error::{Result, limits};

pub const SYMBOLS: usize = limits::SYMBOLS.most as usize;

/// A distribution with more pools than this drops those that are less likely than `NEGLIGIBLE`.
const LARGE: usize = 2_000;
pub const NEGLIGIBLE: f64 = 1e-22;

/// How many there are of each symbol.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Pool(pub [u16; SYMBOLS]);

// Looking pools up is most of the work, and the derived methods would go byte by byte.
impl PartialEq for Pool {
    fn eq(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |bits, (one, other)| bits | (one ^ other)) == 0
    }
}

impl Hash for Pool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().into_iter().for_each(|word| state.write_u64(word));
    }
}

impl Pool {
    pub fn of(symbol: usize, count: u16) -> Self {
        Self::default().with(symbol, count)
    }

    fn words(&self) -> [u64; SYMBOLS / 4] {
        wide::bytemuck::cast(self.0)
    }

    pub fn with(mut self, symbol: usize, count: u16) -> Self {
        self.0[symbol] = count;
        self
    }

    /// Adds `other` so many times. A count that does not fit stays past the limit, for [`check`](Self::check) to find.
    pub fn plus(mut self, other: &Self, times: u16) -> Self {
        for (count, more) in self.0.iter_mut().zip(&other.0) {
            *count = count.saturating_add(more.saturating_mul(times));
        }
        self
    }

    pub fn check(self) -> Result<Self> {
        match self.0.iter().all(|&count| u64::from(count) <= limits::SYMBOL_COUNT.most) {
            true => Ok(self),
            false => Err(limits::SYMBOL_COUNT.passed_by("what the stages put in the pool")),
        }
    }
}

/// The chance of each pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes(FxHashMap<Pool, f64>);

impl FromIterator<(Pool, f64)> for Outcomes {
    fn from_iter<All: IntoIterator<Item = (Pool, f64)>>(all: All) -> Self {
        let mut outcomes = Self::default();
        all.into_iter().for_each(|(pool, chance)| outcomes.add(pool, chance));
        outcomes
    }
}

impl Outcomes {
    pub fn certain(pool: Pool) -> Self {
        Self::from_iter([(pool, 1.0)])
    }

    pub fn nothing() -> Self {
        Self::certain(Pool::default())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pool, f64)> {
        self.0.iter().map(|(&pool, &chance)| (pool, chance))
    }

    /// The pool, if there is only one.
    pub fn only(&self) -> Option<Pool> {
        self.0.keys().next().copied().filter(|_| self.len() == 1)
    }

    /// The most of each symbol.
    pub fn most(&self) -> Pool {
        self.0
            .keys()
            .fold(Pool::default(), |most, pool| Pool(std::array::from_fn(|at| most.0[at].max(pool.0[at]))))
    }

    pub fn add(&mut self, pool: Pool, chance: f64) {
        if chance > 0.0 {
            *self.0.entry(pool).or_default() += chance;
        }
    }

    /// Adds what `other` makes of `base`, weighted.
    pub fn add_all(&mut self, base: Pool, other: &Self, weight: f64, budget: &Budget) -> Result<()> {
        other.iter().for_each(|(pool, chance)| self.add(base.plus(&pool, 1), weight * chance));
        budget.spend(cost::LOOKUP * other.len());
        limits::POOLS.check(self.len() as u64).map_err(|_| limits::POOLS.exhausted())?;
        budget.check()
    }

    /// The sum of this and so many independent copies of `die`.
    pub fn and(mut self, die: &Self, count: u16, budget: &Budget) -> Result<Self> {
        self.most().plus(&die.most(), count).check()?;
        if let Some(face) = die.only() {
            return Ok(self.iter().map(|(pool, chance)| (pool.plus(&face, count), chance)).collect());
        }
        for _ in 0..count {
            let mut next =
                Self(FxHashMap::with_capacity_and_hasher(self.len() + die.len(), Default::default()));
            die.iter().try_for_each(|(face, chance)| next.add_all(face, &self, chance, budget))?;
            self = next.pruned();
        }
        Ok(self)
    }

    /// With each symbol replaced, independently, by what it `becomes`.
    pub fn replaced(&self, becomes: &[Self], budget: &Budget) -> Result<Self> {
        let mut replaced = Self::default();
        for (pool, chance) in self.iter() {
            let mut present = becomes.iter().zip(pool.0).filter(|(_, count)| *count > 0);
            let sum = present.try_fold(Self::nothing(), |sum, (die, count)| sum.and(die, count, budget))?;
            replaced.add_all(Pool::default(), &sum, chance, budget)?;
        }
        Ok(replaced)
    }

    pub fn pruned(mut self) -> Self {
        if self.len() > LARGE {
            self.0.retain(|_, chance| *chance >= NEGLIGIBLE);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn coins_add_up() {
        let coin = Outcomes::from_iter([(Pool::default(), 0.5), (Pool::of(0, 1), 0.5)]);
        let two = Outcomes::certain(Pool::of(0, 2)).replaced(&[coin], &Budget::full()).unwrap();
        assert_eq!(
            two,
            Outcomes::from_iter([0.25, 0.5, 0.25].into_iter().zip(0..).map(|(p, n)| (Pool::of(0, n), p)))
        );
    }
}
