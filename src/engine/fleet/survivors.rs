//! Mass in the middle of an exchange: the attacker has taken its losses, and the defender has yet to.

use super::row::Row;
use super::row_block::RowBlock;
use super::salvo_block::{SalvoBlock, Targets};
use crate::dice::simd::Lanes;
use crate::dice::{Grid, IdList};
use crate::engine::cache::{ArmyId, Salvo};
use crate::engine::context::Engine;
use crate::error::Result;
use crate::error::budget::cost;

#[derive(Default)]
pub struct Survivors {
    /// For each block of eight defenders: their masses in the row in hand, before any losses.
    held: Vec<Lanes>,
    attackers: IdList,
    /// And their masses after the attacker's, by its place in its list.
    blocks: Vec<Vec<Lanes>>,
    /// The blocks that have any.
    live: IdList,
    /// The memory that has been counted in the budget.
    pub bytes: usize,
}

impl Survivors {
    pub fn hold(&mut self, engine: &Engine, defender: ArmyId, mass: f64) {
        let block = defender / Lanes::COUNT;
        if block >= self.held.len() {
            let grown = 2 * Lanes::extend(&mut self.held, block + 1);
            self.bytes += grown;
            engine.budget.keep(grown);
        }
        self.held[block].0[defender % Lanes::COUNT] = mass;
    }

    /// Moves the held mass to the armies that the defenders' fire leaves of `attacker`, other than itself.
    #[inline(never)]
    pub fn take_losses(
        &mut self,
        engine: &mut Engine,
        attacker: ArmyId,
        salvo_blocks: &[SalvoBlock],
        targets: &mut [Targets; 2],
    ) -> Result<()> {
        let Self { held, attackers, blocks, live, bytes } = self;
        blocks.resize_with(held.len(), Vec::new);
        engine.budget.spend(3 * cost::SCATTER * held.len());
        for (block, ((held, masses), salvo_block)) in
            held.iter_mut().zip(blocks).zip(salvo_blocks).enumerate()
        {
            let mass = held.take();
            if engine.pruner.prunes(mass.sum()) {
                continue;
            }
            live.place(block);
            let capacity = masses.capacity();
            salvo_block.fire(engine, (attacker, mass), targets, (attackers, masses))?;
            let grown = size_of::<Lanes>() * (masses.capacity() - capacity);
            *bytes += grown;
            engine.budget.keep(grown);
        }
        Ok(())
    }

    pub fn has(&self, attacker: ArmyId) -> bool {
        self.attackers.find(attacker).is_some()
    }

    /// Has the defenders take the attacker's salvo in one row alone.
    #[inline(never)]
    pub fn fire_in(
        &mut self,
        engine: &mut Engine,
        attack: &Salvo,
        attacker: ArmyId,
        row: &mut Row,
    ) -> Result<()> {
        let Some(place) = self.attackers.vacate(attacker) else { return Ok(()) };
        engine.budget.spend(cost::STATE * self.live.ids().len());
        for &block in self.live.ids() {
            let Some(masses) = self.blocks[block].get_mut(place).map(Lanes::take) else { continue };
            if !engine.pruner.prunes(masses.sum()) {
                for (lane, &mass) in masses.0.iter().enumerate() {
                    row.scatter(engine, block * Lanes::COUNT + lane, mass, attack)?;
                }
            }
        }
        engine.budget.check()
    }

    /// Has them take it in all rows, and moves their mass to `after`.
    pub fn fire(
        &mut self,
        engine: &mut Engine,
        attack: &Salvo,
        [row_block, spare]: &mut [RowBlock; 2],
        after: &mut Grid,
    ) -> Result<()> {
        let (mut places, mut rows, mut count) = ([0; Lanes::COUNT], [0; Lanes::COUNT], 0);
        let attackers = self.attackers.ids();
        engine.budget.spend(3 * cost::SCATTER * attackers.len());
        for (place, &row) in attackers.iter().enumerate() {
            if self.attackers.find(row) == Some(place) {
                (places[count], rows[count], count) = (place, row, count + 1);
            }
            if count == Lanes::COUNT || (count > 0 && place + 1 == attackers.len()) {
                row_block.lay_out(engine, &mut self.blocks, self.live.ids(), &places[..count]);
                for shot in &attack.shots {
                    row_block.take(engine, shot, spare)?;
                    std::mem::swap(row_block, spare);
                }
                row_block.deliver(engine, &rows[..std::mem::take(&mut count)], after)?;
            }
        }
        self.attackers.clear();
        self.live.clear();
        Ok(())
    }
}
