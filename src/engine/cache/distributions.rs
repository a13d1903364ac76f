//! What a salvo leaves of an army. Many states have both in common, so it is remembered.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Mixture, Salvo};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role;

/// Past so many armies in all lists, they are forgotten. A battle never comes back to most of them.
const MOST_REMEMBERED: usize = 500_000;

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
    /// Those that have a rank which the army had, and the rest.
    #[inline(always)]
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
        if self.armies > MOST_REMEMBERED {
            *self = Self::default();
        }
        // Rare hits are waited for through many rounds, so what is negligible is a share of the chance of any.
        let cut = self.mixture.take(side, army, salvo, threshold / 100.0 * salvo.any)?;
        let rank = side.get(army).rank;
        let (mut armies, fallen): (Vec<_>, Vec<_>) =
            self.mixture.armies.iter().partition(|&&(army, _)| side.get(army).rank == rank);
        let keeping = armies.len();
        armies.extend(fallen);
        side.budget.spend(2 * cost::LOOKUP);
        self.armies += 8 + armies.len();
        let distribution = Rc::new(Distribution { armies, cut, rank, keeping });
        self.known.insert((role, army, salvo.id), distribution.clone());
        Ok(distribution)
    }
}
