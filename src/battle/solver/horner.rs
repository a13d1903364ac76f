//! The heart of the cubic solver. What flows into a row from those above is a sum of polynomial products.
//! Each attacking army's polynomial divides that of the army above, so Horner's rule gathers the sum with
//! one small factor for each row.

use std::rc::Rc;

use super::ladder::Ladder;
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::math::{Band, Grid, overlap, product_core};
use crate::battle::setup::{Dice, Pair};

/// The mass that fights a round from each state, with each row's outline.
#[derive(Default)]
pub struct Sources {
    grid: Grid,
    outlines: Grid,
}

impl Sources {
    pub fn new(grid: Grid) -> Self {
        let mut outlines = Grid::default();
        grid.rows().for_each(|row| outlines.set_row(row, grid.row(row).outline()));
        Self { grid, outlines }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn set_row(&mut self, row: usize, band: Band) {
        self.outlines.set_row(row, band.outline());
        self.grid.set_row(row, band);
    }

    /// What one round moves into the row `target`.
    pub fn gather(&self, field: &Field, ladders: &Pair<Rc<Ladder>>, target: usize) -> Band {
        let Pair([attacker, defender]) = ladders;
        let sources =
            overlap(self.grid.rows(), (target + 1).saturating_sub(defender.by_hits.len())..target + 1);
        field.budget.spend(2 * cost::LOOKUP + cost::STATE * sources.len());
        let mut sum = Sum { band: Band::EMPTY, spare: Band::EMPTY, last: defender.last() };
        // The attacker's dice on this rung and below are still to be applied to the sum.
        let mut rung = sources.start;
        // The last row takes every number of hits from the fatal one up.
        let (mut overkill, mut summed_from) = (Band::EMPTY, defender.by_hits.len());
        for source in sources {
            let (row, hits) = (self.grid.row(source), target - source);
            let (chances, columns) = if target == attacker.last() {
                defender.by_hits[hits..summed_from].iter().for_each(|chances| overkill.add_band(chances));
                field.budget.spend((summed_from - hits) * overkill.len());
                summed_from = hits;
                (&overkill, row.range())
            } else {
                let outline = self.outlines.row(source);
                let (core, outside) =
                    product_core(outline, &defender.outlines[hits], field.pruner.threshold());
                field.pruner.drop(outside);
                field.budget.spend(cost::SCATTER * outline.len());
                (&defender.by_hits[hits], overlap(row.range(), core))
            };
            let columns = overlap(columns, chances.range());
            if columns.is_empty() {
                continue;
            }
            if !sum.band.is_empty() {
                attacker.rungs[rung..source]
                    .iter()
                    .flat_map(|rung| &rung.extra_dice)
                    .for_each(|&dice| sum.roll(field, dice));
            }
            rung = source;
            field.budget.spend(cost::LOOKUP + columns.len());
            sum.band.add_product(row, chances, columns);
        }
        field.pruner.drop(sum.band.trim(field.pruner.threshold()));
        if sum.band.is_empty() {
            return sum.band;
        }
        let attack = &attacker.rungs[rung].hits.chances;
        field.budget.spend(3 * cost::LOOKUP + sum.band.len() * attack.len() / 2);
        sum.band.convolve(attack, sum.last)
    }
}

struct Sum {
    band: Band,
    spare: Band,
    /// The column in which the defender has nothing left.
    last: usize,
}

impl Sum {
    fn roll(&mut self, field: &Field, dice: Dice) {
        for _ in 0..dice.count {
            let (core, outside) = self.band.core(field.pruner.threshold() / 1024.0);
            field.pruner.drop(outside);
            field.budget.spend(cost::LOOKUP + core.len() / 2);
            self.band.roll_die_into(core, dice.chance, &mut self.spare);
            self.spare.fold_onto(self.last);
            std::mem::swap(&mut self.band, &mut self.spare);
        }
    }
}
