//! The heart of the ladder solver. What flows into a row from those above is a sum of polynomial products.
//! Each attacking army's polynomial divides that of the army above, so Horner's rule gathers the sum with
//! one small factor for each row. The factors are the same whichever row is gathered, so eight share a pass.

use std::rc::Rc;

use super::rungs::Ladder;
use crate::dice::simd::Lanes;
use crate::dice::{Band, Grid, LaneBand, overlap, product_core};
use crate::engine::context::Engine;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};

/// The mass that fights a round from each state, and what that moves into each row.
pub struct Sources {
    grid: Grid,
    outlines: Grid,
    sums: Sums,
}

impl Sources {
    pub fn new(ladders: &Pair<Rc<Ladder>>, grid: Grid) -> Self {
        let mut outlines = Grid::default();
        grid.rows().for_each(|row| outlines.set_row(row, grid.row(row).outline()));
        let sums = Sums {
            ladders: ladders.clone(),
            end: 0,
            next_source: 0,
            closed: [Band::EMPTY; Lanes::COUNT],
            open: LaneBand::default(),
            rung: 0,
        };
        Self { grid, outlines, sums }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn set_row(&mut self, row: usize, band: Band) {
        self.outlines.set_row(row, band.outline());
        self.grid.set_row(row, band);
    }

    /// What one round moves into the row `target` from those above it. Rows must be asked for in turn.
    pub fn gather(&mut self, engine: &Engine, target: usize) -> Band {
        let mut inflow = self.gather_exactly(engine, target);
        if target == self.sums.ladders[Attacker].last() {
            // Hits beyond the last hit point lead here too.
            for beyond in target + 1..self.grid.rows().end + self.sums.ladders[Defender].reach {
                inflow.add_band(&self.gather_exactly(engine, beyond));
            }
        }
        inflow
    }

    fn gather_exactly(&mut self, engine: &Engine, target: usize) -> Band {
        let Self { grid, outlines, sums } = self;
        if target >= sums.end {
            sums.begin(target);
        }
        let sources = overlap(sums.next_source..target, grid.rows());
        engine.budget.spend(2 * cost::SCATTER * sources.len());
        for source in sources.filter(|&source| !grid.row(source).is_empty()) {
            sums.add(engine, target, source, grid.row(source), outlines.row(source));
        }
        sums.next_source = target;
        sums.close(engine, target);
        std::mem::take(&mut sums.closed[sums.lane(target)])
    }
}

/// The inflows of the rows just before `end`, one in each lane. Each is `closed + open × hits[rung]`.
struct Sums {
    ladders: Pair<Rc<Ladder>>,
    end: usize,
    next_source: usize,
    closed: [Band; Lanes::COUNT],
    open: LaneBand,
    rung: usize,
}

impl Sums {
    fn begin(&mut self, first: usize) {
        self.end = first + Lanes::COUNT;
        self.next_source = first.saturating_sub(self.ladders[Defender].reach);
        self.open.trim(f64::MIN_POSITIVE);
    }

    fn lane(&self, row: usize) -> usize {
        row + Lanes::COUNT - self.end
    }

    /// Adds the row `source` times the chances that it takes the hits that lead to each row from `target` on.
    fn add(&mut self, engine: &Engine, target: usize, source: usize, row: &Band, outline: &Band) {
        let (windows, window) = (&self.ladders[Defender].windows, self.end - 1 - source);
        // A block has 64 cells, and the bound on its sum is loose.
        let (core, outside) =
            product_core(outline, &windows.outlines[window], 32.0 * engine.pruner.threshold());
        let columns = overlap(core, overlap(row.range(), windows.rungs(window)));
        engine.pruner.drop(outside);
        engine.budget.spend(cost::STATE + cost::SCATTER * outline.len() + 3 * cost::SCATTER * columns.len());
        if !columns.is_empty() {
            self.descend_to(engine, target, source);
            let (masses, sums) = (row.slice(columns.clone()), self.open.cover(columns.clone()));
            self.ladders[Defender].windows.add_scaled(window, columns, masses, sums);
        }
    }

    /// Multiplies in the dice that the rungs on the way have lost.
    fn descend_to(&mut self, engine: &Engine, target: usize, rung: usize) {
        while self.rung < rung && !self.open.is_empty() {
            let Some(extra_dice) = &self.ladders[Attacker].rungs[self.rung].extra_dice else {
                (target..self.end).for_each(|row| self.close(engine, row));
                self.open.trim(f64::MIN_POSITIVE);
                break;
            };
            for dice in extra_dice {
                for _ in 0..dice.count {
                    self.open.roll_die(dice.chance, self.ladders[Defender].last());
                    engine.budget.spend(cost::STATE + 2 * cost::SCATTER * self.open.len());
                    engine.pruner.drop(self.open.trim(engine.pruner.threshold()));
                }
            }
            self.rung += 1;
        }
        self.rung = rung;
    }

    /// Moves a row's part of the open sum to the closed one.
    fn close(&mut self, engine: &Engine, row: usize) {
        let mut open = self.open.take(self.lane(row));
        engine.budget.spend(2 * cost::LOOKUP + cost::SCATTER * open.len());
        engine.pruner.drop(open.trim(engine.pruner.threshold()));
        if !open.is_empty() {
            let attack = &self.ladders[Attacker].rungs[self.rung].hits.chances;
            engine.budget.spend(6 * cost::LOOKUP + open.len() * attack.len() / 2);
            self.closed[self.lane(row)].add_band(&open.convolve(attack, self.ladders[Defender].last()));
        }
    }
}
