//! Mass in the middle of an exchange: the attacker has taken its losses, and the defender has yet to.

use super::battery::{Battery, Targets};
use super::sheet::Sheet;
use crate::dice::simd::Lanes;
use crate::dice::{Grid, IdList};
use crate::error::Result;
use crate::error::budget::cost;
use crate::plan::{ArmyId, Field, Salvo};

/// Says whether an attacking army's row is needed.
pub type Due<'d> = dyn FnMut(&Field, ArmyId) -> bool + 'd;

#[derive(Default)]
pub struct Survivors {
    /// For each block of eight defenders: their masses in the row in hand, before any losses.
    held: Vec<Lanes>,
    attackers: IdList,
    /// And their masses after the attacker's, by its place in its list.
    blocks: Vec<Vec<Lanes>>,
    /// The memory that has been counted in the budget.
    pub bytes: usize,
}

impl Survivors {
    #[inline(always)]
    pub fn hold(&mut self, field: &Field, defender: ArmyId, mass: f64) {
        let block = defender / Lanes::COUNT;
        if block >= self.held.len() {
            let grown = 2 * Lanes::extend(&mut self.held, block + 1);
            self.bytes += grown;
            field.budget.keep(grown);
        }
        self.held[block].0[defender % Lanes::COUNT] = mass;
    }

    /// Moves the held mass to the armies that the defenders' fire leaves of `attacker`, other than itself.
    pub fn take_losses(
        &mut self,
        field: &mut Field,
        attacker: ArmyId,
        batteries: &[Battery],
        targets: &mut [Targets; 2],
    ) -> Result<()> {
        let Self { held, attackers, blocks, bytes } = self;
        blocks.resize_with(held.len(), Vec::new);
        field.budget.spend(3 * cost::SCATTER * held.len());
        for ((held, masses), battery) in held.iter_mut().zip(blocks).zip(batteries) {
            let mass = held.take();
            if field.pruner.prunes(mass.sum()) {
                continue;
            }
            let capacity = masses.capacity();
            battery.fire(field, (attacker, mass), targets, (attackers, masses))?;
            let grown = size_of::<Lanes>() * (masses.capacity() - capacity);
            *bytes += grown;
            field.budget.keep(grown);
        }
        Ok(())
    }

    /// Has the defenders take the attacker's salvo in the rows that are `due`, or in all, and moves their mass to `after`.
    pub fn fire(
        &mut self,
        field: &mut Field,
        attack: &Salvo,
        mut due: Option<&mut Due>,
        [sheet, spare]: &mut [Sheet; 2],
        after: &mut Grid,
    ) -> Result<()> {
        let (mut places, mut rows, mut count, mut all) = ([0; Lanes::COUNT], [0; Lanes::COUNT], 0, true);
        let attackers = self.attackers.ids();
        field.budget.spend(3 * cost::SCATTER * attackers.len());
        for (place, &row) in attackers.iter().enumerate() {
            if due.as_mut().is_none_or(|due| due(field, row)) {
                (places[count], rows[count], count) = (place, row, count + 1);
            } else {
                all = false;
            }
            if count == Lanes::COUNT || (count > 0 && place + 1 == attackers.len()) {
                lay_out(field, &mut self.blocks, &places[..count], sheet);
                for shot in &attack.shots {
                    sheet.take(field, shot, spare)?;
                    std::mem::swap(sheet, spare);
                }
                sheet.deliver(field, &rows[..std::mem::take(&mut count)], after)?;
            }
        }
        if all {
            self.attackers.clear();
        }
        Ok(())
    }
}

/// Moves the rows at these places to `sheet`.
#[inline(never)]
fn lay_out(field: &Field, blocks: &mut [Vec<Lanes>], places: &[usize], sheet: &mut Sheet) {
    let mut rows = [Lanes::ZERO; Lanes::COUNT];
    field.budget.spend(cost::SCATTER * blocks.len());
    for (block, masses) in blocks.iter_mut().enumerate() {
        if places[0] >= masses.len() {
            continue;
        }
        let mut total = Lanes::ZERO;
        for (row, &place) in rows.iter_mut().zip(places) {
            *row = masses.get_mut(place).map_or(total * 0.0, Lanes::take);
            total += *row;
        }
        field.budget.spend(3 * cost::STATE);
        if !field.pruner.prunes(total.sum()) {
            sheet.set(block, &rows, total);
        }
    }
}
