//! What a salvo leaves of an army. Many states have both in common, so it is remembered.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Mixture, Salvo};
use crate::error::Result;
use crate::error::budget::{cost, memory};
use crate::input::Role;

pub struct Distribution {
    /// With their chances. Those that keep the rank are first.
    pub armies: Vec<(ArmyId, f64)>,
    /// The chance that is too small to list.
    pub cut: f64,
    rank: usize,
    keeping: usize,
}

#[derive(Default)]
pub struct Distributions {
    /// By the victim, its army, and the salvo.
    known: FxHashMap<(Role, ArmyId, usize), Rc<Distribution>>,
    armies: usize,
    mixture: Mixture,
}

impl Distribution {
    /// Of what becomes of `army`.
    pub fn new(side: &Armies, army: ArmyId, mut armies: Vec<(ArmyId, f64)>, cut: f64) -> Self {
        let rank = side.get(army).rank;
        let kept: Vec<_> = armies.extract_if(.., |&mut (army, _)| side.get(army).rank == rank).collect();
        let keeping = kept.len();
        armies.splice(..0, kept);
        Self { armies, cut, rank, keeping }
    }

    /// Those that have a rank which the army had, and the rest.
    pub fn split(&self, rank: usize) -> [&[(ArmyId, f64)]; 2] {
        self.armies.split_at(if rank == self.rank { self.keeping } else { 0 }).into()
    }
}

impl Distributions {
    /// `threshold` is the pruner's.
    pub fn get(
        &mut self,
        role: Role,
        side: &mut Armies,
        army: ArmyId,
        salvo: &Salvo,
        threshold: f64,
    ) -> Result<Rc<Distribution>> {
        if let Some(known) = self.known.get(&(role, army, salvo.id)) {
            return Ok(known.clone());
        }
        if self.armies > memory::DISTRIBUTED_ARMIES {
            *self = Self::default();
        }
        // Rare hits are waited for through many rounds, so what is negligible is a share of the chance of any.
        let mut take = |least| {
            let cut = self.mixture.take(side, army, salvo, least)?;
            Ok(Distribution::new(side, army, self.mixture.armies.clone(), cut))
        };
        let mut distribution = take(threshold / 100.0 * salvo.any)?;
        // Where most hits are cancelled or repaired, it is a share of the chance of one that lasts.
        let lasting: f64 = distribution.armies[distribution.keeping..].iter().map(|army| army.1).sum();
        if distribution.cut > 0.0 && lasting < salvo.any / 1000.0 {
            distribution = take(threshold / 100.0 * lasting)?;
        }
        side.budget.spend(2 * cost::LOOKUP);
        self.armies += 8 + distribution.armies.len();
        let distribution = Rc::new(distribution);
        self.known.insert((role, army, salvo.id), distribution.clone());
        Ok(distribution)
    }
}
