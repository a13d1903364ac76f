//! Moves the mass of one attacking army's states through an exchange of fire.
//!
//! The defender's fire goes first, and sorts the mass by the attacking army that it leaves. The attacker's
//! fire is that of the army before those losses, so it is the same for all of them, and they take it in blocks.
//! Other rows may fire the same salvo, so mass that is not needed yet waits for theirs, and takes it once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Fire;
use super::block::Block;
use super::order::Order;
use super::survivors::Survivors;
use crate::dice::Grid;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::ArmyId;
use crate::plan::Mixture;
use crate::plan::Salvo;
use crate::plan::{Field, Position};

/// Past this much memory, mass stops waiting.
const WAITING_BYTES: usize = 40_000_000;

#[derive(Default)]
pub struct Spreader {
    batches: Vec<Batch>,
    by_fire: FxHashMap<[*const Salvo; 2], usize>,
    /// By batch. There may be more, which are kept for their memory.
    defenders: Vec<Vec<(ArmyId, f64)>>,
    left: Pair<Mixture>,
    urgent: Survivors,
    /// The attacker's salvos that wait to be fired, and who waits for each. There may be more of the latter.
    attacks: Vec<Rc<Salvo>>,
    waiting: Vec<Survivors>,
    block: Block,
}

/// States with the same fire. Fleets that differ only in submarines fire alike once those have struck.
struct Batch {
    fire: Fire,
    mass: f64,
}

impl Spreader {
    /// Holds a state's mass until [`spread`](Self::spread).
    pub fn add(&mut self, field: &Field, fire: &Fire, defender: ArmyId, mass: f64) {
        field.budget.spend(cost::LOOKUP);
        let key = [Rc::as_ptr(&fire[Attacker]), Rc::as_ptr(&fire[Defender])];
        let batch = *self.by_fire.entry(key).or_insert(self.batches.len());
        if batch == self.batches.len() {
            self.batches.push(Batch { fire: fire.clone(), mass: 0.0 });
            match self.defenders.get_mut(batch) {
                Some(defenders) => defenders.clear(),
                None => self.defenders.push(Vec::new()),
            }
        }
        self.batches[batch].mass += mass;
        self.defenders[batch].push((defender, mass));
    }

    /// Adds to `after` where the held mass goes in the attacker's tier: without `unhurt`, but for its own row.
    /// What goes to lower tiers waits for [`flush`](Self::flush).
    pub fn spread(
        &mut self,
        field: &mut Field,
        order: &mut Order,
        attacker: ArmyId,
        unhurt: bool,
        after: &mut Grid,
    ) -> Result<()> {
        let Self { batches, defenders, left, urgent, attacks, waiting, block, .. } = self;
        let tier = order.tier(&field.armies[Attacker], attacker);
        // The attacker's salvos differ only in what the defenders offer as targets, so there are few.
        let mut salvos: Vec<Rc<Salvo>> = Vec::new();
        for batch in &*batches {
            place_of(&batch.fire[Attacker], &mut salvos);
        }
        for attack in &salvos {
            let place = place_of(attack, attacks);
            if place == waiting.len() {
                waiting.push(Survivors::default());
            }
            let waiting = &mut waiting[place];
            field.budget.spend(2 * cost::SCATTER * (batches.len() + attacks.len()));
            for (Batch { fire, mass }, defenders) in batches.iter().zip(&*defenders) {
                if !Rc::ptr_eq(attack, &fire[Attacker]) {
                    continue;
                }
                let (side, least) = (&mut field.armies[Attacker], field.pruner.threshold() / mass);
                let dropped = left[Attacker].take(side, attacker, &fire[Defender], least)?;
                field.pruner.drop(mass * dropped);
                for &(army, chance) in &left[Attacker].armies {
                    if unhurt || army != attacker {
                        let survivors =
                            if order.tier(side, army) == tier { &mut *urgent } else { &mut *waiting };
                        survivors.add_chance(army, chance);
                    }
                }
                urgent.multiply(field, defenders)?;
                waiting.multiply(field, defenders)?;
            }
            urgent.take(field, attack, block, after)?;
        }
        self.batches.clear();
        self.by_fire.clear();
        let bytes = self.waiting.iter().map(|survivors| survivors.bytes).sum();
        if bytes > WAITING_BYTES {
            self.flush(field, after)?;
            self.waiting.clear();
            field.budget.release(bytes);
        }
        Ok(())
    }

    /// Moves all the mass that waits to `after`.
    pub fn flush(&mut self, field: &mut Field, after: &mut Grid) -> Result<()> {
        let mut waiting = self.attacks.drain(..).zip(&mut self.waiting);
        waiting.try_for_each(|(attack, survivors)| survivors.take(field, &attack, &mut self.block, after))
    }

    /// Adds to `after` at once what stays in the state's row, which cannot wait, and holds the rest.
    pub fn pass_on(
        &mut self,
        field: &mut Field,
        fire: &Fire,
        state: Position,
        mass: f64,
        after: &mut Grid,
    ) -> Result<()> {
        if mass > 0.0 && !fire[Defender].shots.is_empty() {
            self.add(field, fire, state[Defender], mass);
        }
        let mass = mass * fire[Defender].miss;
        if !fire[Attacker].shots.is_empty() && !field.pruner.prunes(mass) {
            let (left, least) = (&mut self.left[Defender], field.pruner.threshold() / mass);
            let dropped = left.take(&mut field.armies[Defender], state[Defender], &fire[Attacker], least)?;
            after.edit(state[Attacker], |row| {
                left.armies.iter().for_each(|&(army, chance)| row.add(army, mass * chance))
            });
            field.pruner.drop(mass * dropped);
            field.budget.spend(cost::STATE);
        }
        Ok(())
    }

    /// The sum of chance times worth over the states that follow `state`, but for chances under `least`.
    pub fn mean_worth(
        &mut self,
        field: &mut Field,
        fire: &Fire,
        state: Position,
        least: f64,
        worths: &Grid,
    ) -> Result<f64> {
        for role in Role::BOTH {
            self.left[role].take(&mut field.armies[role], state[role], &fire[role.enemy()], least)?;
        }
        let (attackers, defenders) = (&self.left[Attacker].armies, &self.left[Defender].armies);
        field.budget.spend(2 * cost::LOOKUP + attackers.len() * (6 * defenders.len() + cost::STATE));
        let along_row = |row: ArmyId| {
            let row = worths.row(row);
            defenders.iter().map(|&(defender, chance)| chance * row.get(defender)).sum::<f64>()
        };
        Ok(attackers.iter().map(|&(attacker, chance)| chance * along_row(attacker)).sum())
    }
}

/// A salvo that is not in the list yet joins its end.
fn place_of(salvo: &Rc<Salvo>, salvos: &mut Vec<Rc<Salvo>>) -> usize {
    salvos.iter().position(|known| Rc::ptr_eq(known, salvo)).unwrap_or_else(|| {
        salvos.push(salvo.clone());
        salvos.len() - 1
    })
}
