//! Eight rows of the table side by side, one in each lane, which all take the same shots.
//!
//! Defending armies that follow one another by single hits form a chain. Along a chain a shot is a
//! convolution, which runs over contiguous numbers.

use super::columns::Columns;
use crate::dice::Grid;
use crate::dice::simd::{Lanes, convolve_lanes};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role::Defender;
use crate::plan::Field;
use crate::plan::Shot;
use crate::plan::{Armies, ArmyId, Move};

/// It is reused, so that the inner loops do not allocate.
#[derive(Default)]
pub struct Block {
    pub columns: Columns,
    /// Those before the shot in hand, and their links.
    before: Columns,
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
    /// Has every column take the hits of a shot.
    pub fn take(&mut self, field: &mut Field, Shot { hits, each }: &Shot) -> Result<()> {
        let (side, least, mut dropped) = (&mut field.armies[Defender], field.pruner.threshold(), 0.0);
        std::mem::swap(&mut self.columns, &mut self.before);
        self.link(side, *each);
        let Self { columns, before, links, chain, convolved } = self;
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
            convolve_lanes(chain, hits.chances.slice(likely.clone()), convolved);
            let steps = likely.start + chain.len() * likely.len() + 8 * convolved.len();
            field.budget.spend(cost::SCATTER * steps);
            field.budget.check()?;
            side.follow(before.list.ids()[head], *each, likely.start, convolved, |army, &mass| {
                if mass.sum() < least {
                    dropped += mass.sum();
                } else {
                    columns.add(army, mass);
                }
            });
        }
        field.pruner.drop(dropped);
        before.clear();
        Ok(())
    }

    /// Where chains merge, the first keeps the rest, and the others end.
    fn link(&mut self, side: &mut Armies, each: Move) {
        let (list, links) = (&self.before.list, &mut self.links);
        links.clear();
        links.resize(list.ids().len(), Link::default());
        for (place, &army) in list.ids().iter().enumerate() {
            let next = list.find(side.after(army, each));
            if let Some(next) = next.filter(|&next| next != place && !links[next].follows_another) {
                (links[place].next, links[next].follows_another) = (Some(next), true);
            }
        }
        side.budget.spend(cost::STATE * links.len());
    }

    /// Moves each lane to its row of `after`.
    pub fn deliver(&mut self, field: &Field, rows: &[ArmyId], after: &mut Grid) -> Result<()> {
        let (armies, masses) = (self.columns.list.ids(), &self.columns.masses);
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
        // Columns that lie far apart each miss the cache.
        let spread = (last - first).min(4 * cost::SCATTER * armies.len());
        field.budget.spend(rows.len() * (cost::STATE + cost::SCATTER * armies.len() + spread));
        field.budget.spend(cost::SCATTER * (after.cells() - cells));
        self.columns.clear();
        field.budget.check_holding(after.cells())
    }
}
