//! Mass in the middle of an exchange: the attacker has taken its losses, and the defender has yet to.

use super::army_list::ArmyList;
use super::block::{Block, Workspace};
use super::fire::Salvo;
use crate::battle::armies::ArmyId;
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::math::Grid;
use crate::error::Result;
use crate::simd::Lanes;

#[derive(Default)]
pub struct Survivors {
    attackers: ArmyList,
    /// Each has a lane for eight of the attackers.
    blocks: Vec<Block>,
    /// By block: the chance of each attacker, until it is [multiplied](Self::multiply).
    chances: Vec<Lanes>,
    /// The memory of the blocks, in numbers.
    pub cells: usize,
}

impl Survivors {
    #[inline(always)]
    pub fn add_chance(&mut self, attacker: ArmyId, chance: f64) {
        let place = self.attackers.place(attacker);
        if place == self.chances.len() * Lanes::COUNT {
            self.chances.push(Lanes::ZERO);
            self.blocks.push(Block::default());
        }
        self.chances[place / Lanes::COUNT].0[place % Lanes::COUNT] += chance;
    }

    /// Adds the outer product of the chances so far and these defenders' masses.
    pub fn multiply(&mut self, field: &Field, defenders: &[(ArmyId, f64)]) {
        let blocks = self.attackers.armies().len().div_ceil(Lanes::COUNT);
        let (least, mut dropped, mut steps) = (field.pruner.threshold(), 0.0, 2 * cost::SCATTER * blocks);
        for (chances, block) in self.chances[..blocks].iter_mut().zip(&mut self.blocks) {
            let total = chances.sum();
            if total > 0.0 {
                let (chances, cells) = (chances.take(), block.cells());
                for &(defender, mass) in defenders {
                    if total * mass < least {
                        dropped += total * mass;
                    } else {
                        block.add(defender, chances * mass);
                    }
                }
                self.cells += block.cells() - cells;
                steps += cost::LOOKUP
                    + cost::STATE / 2 * defenders.len()
                    + cost::SCATTER * (block.cells() - cells);
            }
        }
        field.pruner.drop(dropped);
        field.budget.spend(steps);
    }

    /// Has the defenders take the attacker's salvo, and moves the mass to `after`.
    pub fn take(
        &mut self,
        field: &mut Field,
        attack: &Salvo,
        workspace: &mut Workspace,
        after: &mut Grid,
    ) -> Result<()> {
        for (rows, block) in self.attackers.armies().chunks(Lanes::COUNT).zip(&mut self.blocks) {
            let cells = block.cells();
            attack.shots.iter().try_for_each(|shot| block.take(field, shot, workspace))?;
            block.deliver(field, rows, after)?;
            self.cells = self.cells + block.cells() - cells;
        }
        self.attackers.clear();
        Ok(())
    }
}
