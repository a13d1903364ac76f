//! A few rows of the table side by side, one in each lane, which all take the same shots.
//!
//! Defending armies that follow one another by single hits form a chain. Along a chain a shot is a
//! convolution, which runs over contiguous numbers.

use super::army_list::ArmyList;
use super::fire::Shot;
use crate::battle::Role::Defender;
use crate::battle::armies::{Armies, ArmyId, Targets};
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::math::Grid;
use crate::error::Result;
use crate::simd::{Lanes, convolve_lanes};

#[derive(Default)]
pub struct Block {
    list: ArmyList,
    masses: Vec<Lanes>,
}

/// Memory that the blocks reuse.
#[derive(Default)]
pub struct Workspace {
    before: Block,
    /// By place in `before`.
    links: Vec<Link>,
    chain: Vec<Lanes>,
    convolved: Vec<Lanes>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    next: Option<usize>,
    follows_another: bool,
}

impl Block {
    #[inline(always)]
    pub fn add(&mut self, army: ArmyId, mass: Lanes) {
        match self.masses.get_mut(self.list.place(army)) {
            Some(sum) => *sum += mass,
            None => self.masses.push(mass),
        }
    }

    fn clear(&mut self) {
        self.list.clear();
        self.masses.clear();
    }

    /// Its memory, in numbers.
    #[inline(always)]
    pub fn cells(&self) -> usize {
        Lanes::COUNT * self.masses.capacity() + self.list.bytes() / size_of::<f64>()
    }

    /// Has every column take the hits of a shot.
    pub fn take(
        &mut self,
        field: &mut Field,
        Shot { hits, targets }: &Shot,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let Workspace { before, links, chain, convolved } = workspace;
        std::mem::swap(self, before);
        let (side, least) = (&mut field.armies[Defender], field.pruner.threshold());
        before.link(side, *targets, links);

        let mut dropped = 0.0;
        for head in (0..links.len()).filter(|&place| !links[place].follows_another) {
            let (mut link, mut total, mut peak) = (Some(head), 0.0, 0.0);
            chain.clear();
            while let Some(place) = link {
                let mass = before.masses[place];
                (link, total) = (links[place].next, total + mass.sum());
                peak = if mass.sum() > peak { mass.sum() } else { peak };
                chain.push(mass);
            }
            let (likely, unlikely) = hits.chances.core(least / peak);
            dropped += total * (unlikely + hits.cut);
            field.budget.spend(2 * cost::STATE + 2 * hits.chances.len());
            if likely.is_empty() {
                continue;
            }
            let weights = hits.chances.slice(likely.clone());
            convolve_lanes(chain, weights, convolved);
            field
                .budget
                .spend(cost::SCATTER * (likely.start + chain.len() * likely.len() + 5 * convolved.len()));
            field.budget.check()?;
            side.follow(before.list.armies()[head], *targets, likely.start, convolved, |army, &mass| {
                if mass.sum() < least {
                    dropped += mass.sum();
                } else {
                    self.add(army, mass);
                }
            });
        }
        field.pruner.drop(dropped);
        before.clear();
        Ok(())
    }

    /// Where chains merge, the first keeps the rest, and the others end.
    fn link(&self, side: &mut Armies, targets: Targets, links: &mut Vec<Link>) {
        links.clear();
        links.resize(self.masses.len(), Link::default());
        for (place, &army) in self.list.armies().iter().enumerate() {
            let next = self.list.find(side.after_hit(army, targets));
            if let Some(next) = next.filter(|&next| next != place && !links[next].follows_another) {
                (links[place].next, links[next].follows_another) = (Some(next), true);
            }
        }
        side.budget.spend(cost::STATE * links.len());
    }

    /// Moves each lane to its row of `after`.
    pub fn deliver(&mut self, field: &Field, rows: &[ArmyId], after: &mut Grid) -> Result<()> {
        let (armies, masses) = (self.list.armies(), &self.masses);
        let (Some(&first), Some(&last)) = (armies.iter().min(), armies.iter().max()) else { return Ok(()) };
        let cells = after.cells();
        for (lane, &row) in rows.iter().enumerate() {
            after.edit(row, |row| {
                let sums = row.cover(first..last + 1);
                for (column, masses) in armies.iter().zip(masses) {
                    sums[column - first] += masses.0[lane];
                }
            });
        }
        field.budget.spend(rows.len() * (cost::STATE + cost::SCATTER * armies.len()));
        field.budget.spend(cost::SCATTER * (after.cells() - cells));
        self.clear();
        field.budget.check_holding(after.cells())
    }
}
