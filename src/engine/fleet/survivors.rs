//! Mass in the middle of an exchange: the attacker has taken its losses, and the defender has yet to.

use super::block::Block;
use super::columns::Columns;
use crate::dice::Grid;
use crate::dice::IdList;
use crate::dice::simd::Lanes;
use crate::error::Result;
use crate::error::budget::cost;
use crate::plan::ArmyId;
use crate::plan::Field;
use crate::plan::Salvo;

#[derive(Default)]
pub struct Survivors {
    attackers: IdList,
    defenders: IdList,
    /// For every eight attackers: their masses, by the defender's place in its list.
    groups: Vec<Columns>,
    /// And their chances, until those are [multiplied](Self::multiply).
    chances: Vec<Lanes>,
    /// The memory that has been counted in the budget.
    pub bytes: usize,
    list_bytes: usize,
}

impl Survivors {
    #[inline(always)]
    pub fn add_chance(&mut self, attacker: ArmyId, chance: f64) {
        let place = self.attackers.place(attacker);
        if place == self.chances.len() * Lanes::COUNT {
            self.chances.push(Lanes::ZERO);
            self.groups.push(Columns::default());
        }
        self.chances[place / Lanes::COUNT].0[place % Lanes::COUNT] += chance;
    }

    /// Adds the outer product of the chances so far and these defenders' masses.
    pub fn multiply(&mut self, field: &Field, defenders: &[(ArmyId, f64)]) -> Result<()> {
        let groups = self.attackers.ids().len().div_ceil(Lanes::COUNT);
        let (least, mut dropped) = (field.pruner.threshold(), 0.0);
        field.budget.spend(2 * cost::SCATTER * groups);
        for (chances, columns) in self.chances[..groups].iter_mut().zip(&mut self.groups) {
            let total = chances.sum();
            if total == 0.0 {
                continue;
            }
            let (chances, bytes) = (chances.take(), columns.bytes());
            for &(defender, mass) in defenders {
                if total * mass < least {
                    dropped += total * mass;
                } else {
                    columns.add(self.defenders.place(defender), chances * mass);
                }
            }
            self.bytes += columns.bytes() - bytes;
            field.budget.keep(columns.bytes() - bytes);
            field.budget.spend(cost::LOOKUP + cost::STATE / 2 * defenders.len());
            field.budget.check()?;
        }
        let grown =
            self.attackers.bytes() + self.defenders.bytes() + 100 * self.groups.len() - self.list_bytes;
        (self.bytes, self.list_bytes) = (self.bytes + grown, self.list_bytes + grown);
        field.budget.keep(grown);
        field.pruner.drop(dropped);
        Ok(())
    }

    /// Has the defenders take the attacker's salvo, and moves the mass to `after`.
    pub fn take(
        &mut self,
        field: &mut Field,
        attack: &Salvo,
        block: &mut Block,
        after: &mut Grid,
    ) -> Result<()> {
        for (rows, columns) in self.attackers.ids().chunks(Lanes::COUNT).zip(&mut self.groups) {
            for (&place, &mass) in columns.list.ids().iter().zip(&columns.masses) {
                block.columns.add(self.defenders.ids()[place], mass);
            }
            field.budget.spend(cost::STATE + 4 * cost::SCATTER * columns.masses.len());
            columns.clear();
            attack.shots.iter().try_for_each(|shot| block.take(field, shot))?;
            block.deliver(field, rows, after)?;
        }
        self.attackers.clear();
        self.defenders.clear();
        Ok(())
    }
}
