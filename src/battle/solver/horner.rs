//! The heart of the cubic solver. What flows into a row from those above is a sum of polynomial products.
//! Each attacking army's polynomial divides that of the army above, so Horner's rule gathers the sum with
//! one small factor for each row.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::ladder::Ladder;
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::math::{Band, Grid, overlap, product_core};
use crate::battle::setup::{Dice, Pair};

/// Rows gathered side by side. Large tables outgrow the cache, and this reads them once for all of these.
const ROWS_AT_ONCE: usize = 8;

/// The mass that fights a round from each state, with each row's outline.
#[derive(Default)]
pub struct Sources {
    grid: Grid,
    outlines: Grid,
    /// The sums of the next few rows, over the sources before `begun_until`.
    begun: VecDeque<Sum>,
    begun_until: usize,
}

impl Sources {
    pub fn new(grid: Grid) -> Self {
        let mut outlines = Grid::default();
        grid.rows().for_each(|row| outlines.set_row(row, grid.row(row).outline()));
        Self { grid, outlines, ..Self::default() }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn set_row(&mut self, row: usize, band: Band) {
        self.outlines.set_row(row, band.outline());
        self.grid.set_row(row, band);
    }

    /// What one round moves into the row `target`. Targets must be asked for in turn.
    pub fn gather(&mut self, field: &Field, ladders: &Pair<Rc<Ladder>>, target: usize) -> Band {
        let Pair([attacker, defender]) = ladders;
        let new_sum = |target| Sum {
            target,
            last: defender.last(),
            threshold: field.pruner.threshold(),
            ..Sum::default()
        };
        let mut sum = self.begun.pop_front().unwrap_or_else(|| {
            let mut sums: VecDeque<Sum> =
                (target..=attacker.last()).take(ROWS_AT_ONCE).map(new_sum).collect();
            self.add(ladders, target.saturating_sub(defender.by_hits.len())..target, sums.make_contiguous());
            (self.begun, self.begun_until) = (sums, target);
            self.begun.pop_front().unwrap_or_default()
        });
        self.add(ladders, self.begun_until..target + 1, std::slice::from_mut(&mut sum));
        sum.close(attacker);
        field.budget.spend(5 * cost::LOOKUP + sum.steps);
        field.pruner.drop(sum.dropped);
        sum.closed
    }

    fn add(&self, Pair([attacker, defender]): &Pair<Rc<Ladder>>, sources: Range<usize>, sums: &mut [Sum]) {
        for source in overlap(sources, self.grid.rows()) {
            let (row, outline) = (self.grid.row(source), self.outlines.row(source));
            if row.is_empty() {
                sums[0].steps += 2 * cost::SCATTER;
                continue;
            }
            for sum in &mut *sums {
                let hits = sum.target - source;
                sum.steps += cost::STATE + cost::SCATTER * outline.len();
                if hits >= defender.by_hits.len() {
                    break;
                } else if sum.target == attacker.last() {
                    sum.add_fatal(attacker, source, row, &defender.by_hits[hits..]);
                } else {
                    let (core, outside) = product_core(outline, &defender.outlines[hits], sum.threshold);
                    sum.dropped += outside;
                    sum.add(attacker, source, row, &defender.by_hits[hits], core);
                }
            }
        }
    }
}

/// A sum of rows, each times the polynomial of its attacking army: `closed + open × hits[rung]`.
#[derive(Default)]
struct Sum {
    target: usize,
    closed: Band,
    open: Band,
    rung: usize,
    spare: Band,
    /// For the last row: the chance of enough hits, and how many numbers of hits are summed in it.
    fatal: (Band, usize),
    /// The column in which the defender has nothing left.
    last: usize,
    threshold: f64,
    dropped: f64,
    steps: usize,
}

impl Sum {
    /// Adds the row `source` times the chances that it takes the hits that lead here.
    #[inline(always)]
    fn add(&mut self, attacker: &Ladder, source: usize, row: &Band, chances: &Band, columns: Range<usize>) {
        let columns = overlap(columns, overlap(row.range(), chances.range()));
        if !columns.is_empty() {
            self.descend_to(attacker, source);
            self.steps += cost::LOOKUP + 2 * columns.len();
            self.open.add_product(row, chances, columns);
        }
    }

    /// The last row takes every number of hits from the fatal one up, and each source has one more of those.
    fn add_fatal(&mut self, attacker: &Ladder, source: usize, row: &Band, by_hits: &[Band]) {
        let (mut chances, summed) = std::mem::take(&mut self.fatal);
        for more in &by_hits[..by_hits.len() - summed] {
            chances.add_band(more);
            self.steps += cost::STATE + more.len();
        }
        self.add(attacker, source, row, &chances, row.range());
        self.fatal = (chances, by_hits.len());
    }

    /// Multiplies in the dice that the rungs on the way have lost.
    #[inline(always)]
    fn descend_to(&mut self, attacker: &Ladder, rung: usize) {
        while self.rung < rung && !self.open.is_empty() {
            match &attacker.rungs[self.rung].extra_dice {
                Some(extra_dice) => {
                    for &dice in extra_dice {
                        self.roll(dice);
                    }
                }
                None => self.close(attacker),
            }
            self.rung += 1;
        }
        self.rung = rung;
    }

    #[inline(always)]
    fn roll(&mut self, dice: Dice) {
        for _ in 0..dice.count {
            // Trimming as closely as the products would make the band shrink and grow by turns.
            let (core, outside) = self.open.core(self.threshold / 32.0);
            self.dropped += outside;
            self.steps += cost::LOOKUP + core.len();
            self.open.roll_die_into(core, dice.chance, &mut self.spare);
            std::mem::swap(&mut self.open, &mut self.spare);
            self.open.fold_onto(self.last);
        }
    }

    fn close(&mut self, attacker: &Ladder) {
        self.dropped += self.open.trim(self.threshold);
        if !self.open.is_empty() {
            let attack = &attacker.rungs[self.rung].hits.chances;
            self.steps += 6 * cost::LOOKUP + self.open.len() * attack.len() / 2;
            self.closed.add_band(&std::mem::take(&mut self.open).convolve(attack, self.last));
        }
    }
}
