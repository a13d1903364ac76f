//! What a salvo leaves of an army. Many states have both in common, so it is remembered.

use std::rc::Rc;

use super::{ArmyId, Field, Mixture, Node, Position, Salvo, State};
use crate::dice::Places;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::{Pair, Role};

/// Past so many armies in all lists, they are forgotten. A battle never comes back to most of them.
const MOST_REMEMBERED: usize = 500_000;

pub struct Fates {
    /// With their chances. Those that keep the rank are first.
    pub armies: Vec<(ArmyId, f64)>,
    /// The chance that is too small to list.
    pub cut: f64,
    rank: usize,
    keeping: usize,
}

#[derive(Default)]
pub struct KnownFates {
    all: Vec<Rc<Fates>>,
    places: Places,
    armies: usize,
    mixture: Mixture,
}

impl Fates {
    /// Those that have a rank which the army had, and the rest.
    #[inline(always)]
    pub fn split(&self, rank: usize) -> [&[(ArmyId, f64)]; 2] {
        self.armies.split_at(if rank == self.rank { self.keeping } else { 0 }).into()
    }
}

impl Field<'_> {
    /// Each of `armies` takes the other's fire.
    pub fn take_fire(&mut self, state: State, armies: Position, fire: Pair<&Salvo>) -> Result<Node> {
        if fire.0.iter().all(|salvo| salvo.shots.is_empty()) {
            return Ok(Node::Go(self.plan.after(state, armies)));
        }
        let mut fates = |role: Role| self.fates(role, armies[role], fire[role.enemy()]);
        Ok(Node::Chance(Pair([fates(Role::Attacker)?, fates(Role::Defender)?])))
    }

    #[inline(never)]
    fn fates(&mut self, role: Role, army: ArmyId, salvo: &Salvo) -> Result<Rc<Fates>> {
        let (side, known, key) =
            (&mut self.armies[role], &mut self.fates, [role as usize, army, salvo.id, 0]);
        if let Some(place) = known.places.get(key) {
            return Ok(known.all[place].clone());
        }
        if known.armies > MOST_REMEMBERED {
            *known = KnownFates::default();
        }
        // Rare hits are waited for through many rounds, so what is negligible is a share of the chance of any.
        let cut = known.mixture.take(side, army, salvo, self.pruner.threshold() / 100.0 * salvo.any)?;
        let (rank, left) = (side.get(army).rank, &known.mixture.armies);
        let mut fates = Fates { armies: Vec::with_capacity(left.len()), cut, rank, keeping: 0 };
        for &(army, chance) in left {
            let keeps = side.get(army).rank == rank;
            fates.armies.insert(if keeps { fates.keeping } else { fates.armies.len() }, (army, chance));
            fates.keeping += usize::from(keeps);
        }
        side.budget.spend(2 * cost::LOOKUP);
        known.armies += 8 + left.len();
        known.places.get_or(key, known.all.len());
        let fates = Rc::new(fates);
        known.all.push(fates.clone());
        Ok(fates)
    }
}
