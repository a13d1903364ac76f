//! Eight rows of the table side by side, one in each lane, whose defenders all take the same shots.

use crate::dice::Grid;
use crate::dice::simd::Lanes;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role::Defender;
use crate::plan::{ArmyId, Field, Shot, Trail};

const BLOCK: usize = Lanes::COUNT;

/// It is reused, so that the inner loops do not allocate.
#[derive(Default)]
pub struct Sheet {
    /// By defender.
    masses: Vec<Lanes>,
    /// Likewise: 1 if it may have mass. They are bytes so that a block's can be read at once.
    live: Vec<u8>,
    /// Those that are being delivered.
    blocks: Vec<usize>,
}

impl Sheet {
    #[inline(always)]
    fn fit(&mut self, defenders: usize) {
        if defenders > self.masses.len() {
            self.live.resize(defenders.next_multiple_of(BLOCK), 0);
            Lanes::extend(&mut self.masses, self.live.len());
        }
    }

    #[inline(always)]
    fn live_in(&self, block: usize) -> u64 {
        u64::from_le_bytes(self.live.as_chunks().0[block])
    }

    /// Sets a block of defenders, from its masses in each row.
    #[inline(always)]
    pub fn set(&mut self, block: usize, rows: &[Lanes; BLOCK], totals: Lanes) {
        self.fit((block + 1) * BLOCK);
        let masses = &mut self.masses.as_chunks_mut::<BLOCK>().0[block];
        let mut live = 0;
        for (lane, mass) in masses.iter_mut().enumerate() {
            *mass = Lanes::across(rows, lane);
            live |= u64::from(totals.0[lane] > 0.0) << (8 * lane);
        }
        self.live.as_chunks_mut().0[block] = live.to_le_bytes();
    }

    /// Has every defender take the hits of a shot, which moves all the mass to `after`.
    #[inline(never)]
    pub fn take(&mut self, field: &mut Field, Shot { hits, each }: &Shot, after: &mut Self) -> Result<()> {
        let (side, least, mut dropped) = (&mut field.armies[Defender], field.pruner.threshold(), 0.0);
        side.budget.spend(self.live.len() / 2);
        for block in 0..self.live.len() / BLOCK {
            let mut live = self.live_in(block);
            while live != 0 {
                // The army that one hit leaves of this one goes the same way, a step ahead, so it goes along.
                let army = block * BLOCK + live.trailing_zeros() as usize / 8;
                let next = side.after(army, *each);
                self.fit(next + 1);
                let (mass, ahead) = (self.masses[army].take(), self.masses[next].take());
                (self.live[army], self.live[next]) = (0, 0);
                live &= (live - 1) & !(u64::from(next / BLOCK == block) << (next % BLOCK * 8));
                let (likely, unlikely) = hits.likely((mass + ahead).sum(), 2.0 * least);
                dropped += unlikely;
                side.budget
                    .spend(cost::STATE + 2 * (hits.chances.range().end + cost::SCATTER * likely.len()));
                if !likely.is_empty() {
                    let trail = side.trail(army, *each, likely.start..likely.end + 1);
                    after.fit(trail.bound());
                    after.add_along(trail, hits.chances.slice(likely), mass, ahead);
                }
            }
        }
        field.pruner.drop(dropped);
        field.budget.check()
    }

    #[inline(always)]
    fn add_along(&mut self, mut trail: Trail, chances: &[f64], mass: Lanes, ahead: Lanes) {
        let (masses, live, mut fewer) =
            (&mut self.masses[..trail.bound()], &mut self.live[..trail.bound()], 0.0);
        for &chance in chances {
            let army = trail.step();
            masses[army] += mass * chance + ahead * fewer;
            (live[army], fewer) = (1, chance);
        }
        let army = trail.step();
        masses[army] += ahead * fewer;
        live[army] = 1;
    }

    /// Moves each lane to its row of `after`.
    #[inline(never)]
    pub fn deliver(&mut self, field: &Field, rows: &[ArmyId], after: &mut Grid) -> Result<()> {
        self.blocks.clear();
        for block in 0..self.live.len() / BLOCK {
            if self.live_in(block) != 0 {
                self.live.as_chunks_mut().0[block] = [0; BLOCK];
                self.blocks.push(block);
            }
        }
        let (Some(&first), Some(&last)) = (self.blocks.first(), self.blocks.last()) else { return Ok(()) };
        // Rows that are widened in large steps are seldom moved.
        let (first, end) = (first / 16 * 16, (last + 1).next_multiple_of(16).min(self.live.len() / BLOCK));
        let (cells, masses) = (after.cells(), self.masses.as_chunks_mut::<BLOCK>().0);
        for (lane, &row) in (0..BLOCK).zip(rows) {
            after.edit(row, |row| {
                let sums = row.cover(first * BLOCK..end * BLOCK).as_chunks_mut().0;
                for &block in &self.blocks {
                    sums[block - first] =
                        (Lanes(sums[block - first]) + Lanes::across(&masses[block], lane)).0;
                }
            });
        }
        for &block in &self.blocks {
            for mass in &mut masses[block] {
                mass.take();
            }
        }
        field.budget.spend(self.live.len() / 2 + (rows.len() + 2) * cost::STATE * (1 + self.blocks.len()));
        field.budget.spend(cost::SCATTER * (after.cells() - cells));
        field.budget.check_holding(after.cells())
    }
}
