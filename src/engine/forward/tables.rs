//! A number for each state.

use crate::dice::Grid;
use crate::engine::state::StateId;
use crate::input::Role::{Attacker, Defender};

/// By round, then by step.
#[derive(Default)]
pub struct Tables {
    /// No state is from an earlier one.
    pub first_round: u32,
    grids: Vec<Vec<Grid>>,
    cells: usize,
}

impl Tables {
    /// The number of cells that take up memory, and a few more for each table.
    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn edit<T>(&mut self, state: StateId, change: impl FnOnce(&mut Grid) -> T) -> T {
        let round = (state.round - self.first_round) as usize;
        if self.grids.get(round).is_none_or(|steps| state.step >= steps.len()) {
            self.reach(round, state.step);
        }
        let grid = &mut self.grids[round][state.step];
        let before = grid.cells() + 4 * grid.rows().len();
        let result = change(grid);
        self.cells = self.cells + grid.cells() + 4 * grid.rows().len() - before;
        result
    }

    /// Gives back the memory of the rows that hold nothing.
    pub fn release_empty_rows(&mut self) {
        for grid in self.grids.iter_mut().flatten() {
            for row in grid.rows() {
                if grid.row(row).values().iter().all(|&cell| cell == 0.0) {
                    self.cells -= grid.take_row(row).capacity();
                }
            }
        }
    }

    fn reach(&mut self, round: usize, step: usize) {
        self.grids.resize_with(self.grids.len().max(round + 1), Vec::new);
        let steps = &mut self.grids[round];
        self.cells += 4 * (step + 1 - steps.len());
        steps.resize_with(step + 1, Grid::default);
    }

    /// Returns the number that was there.
    pub fn replace(&mut self, state: StateId, number: f64) -> f64 {
        self.edit(state, |grid| {
            std::mem::replace(grid.cell(state.armies[Attacker], state.armies[Defender]), number)
        })
    }
}
