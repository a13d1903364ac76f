//! A table with a banded row for each of the attacker's armies, and a column for each of the defender's.

use std::ops::Range;

use super::Band;

#[derive(Clone, Default)]
pub struct Grid {
    rows: Vec<Band>,
    /// The number of the first of `rows`.
    first: usize,
    cells: usize,
}

static EMPTY: Band = Band::EMPTY;

impl Grid {
    /// The rows that may be in use.
    pub fn rows(&self) -> Range<usize> {
        self.first..self.first + self.rows.len()
    }

    /// The number of cells that take up memory.
    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn row(&self, row: usize) -> &Band {
        self.rows.get(row.wrapping_sub(self.first)).unwrap_or(&EMPTY)
    }

    fn get_mut(&mut self, row: usize, column: usize) -> Option<&mut f64> {
        self.rows.get_mut(row.wrapping_sub(self.first))?.get_mut(column)
    }

    /// A cell, which is made room for if need be.
    pub fn cell(&mut self, row: usize, column: usize) -> &mut f64 {
        if self.get_mut(row, column).is_none() {
            self.make_room(row, column);
        }
        self.get_mut(row, column).expect("there is room now")
    }

    #[cold]
    fn make_room(&mut self, row: usize, column: usize) {
        self.edit(row, |band| {
            // Growing to the left moves the whole row, so it grows that way by more than it must.
            let first = if column < band.range().start { column.saturating_sub(16) } else { column };
            band.cover(first..column + 1);
        });
    }

    /// Changes a row, and keeps count of the cells.
    pub fn edit<T>(&mut self, row: usize, change: impl FnOnce(&mut Band) -> T) -> T {
        if !self.rows().contains(&row) {
            self.reach(row);
        }
        let band = &mut self.rows[row - self.first];
        let before = band.capacity();
        let result = change(band);
        self.cells = self.cells + band.capacity() - before;
        result
    }

    fn reach(&mut self, row: usize) {
        if self.rows.is_empty() {
            self.first = row;
        }
        let before = self.first.saturating_sub(row);
        self.first -= before;
        self.rows.resize((self.rows.len() + before).max(row + 1 - self.first), Band::EMPTY);
        self.rows.rotate_right(before);
    }

    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        self.edit(row, |band| band.add(column, value));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(Band::is_empty)
    }

    pub fn sum(&self) -> f64 {
        self.rows.iter().flat_map(Band::values).sum()
    }

    pub fn add_grid(&mut self, other: &Grid) {
        for row in other.rows().filter(|&row| !other.row(row).is_empty()) {
            self.edit(row, |band| band.add_band(other.row(row)));
        }
    }

    pub fn set_row(&mut self, row: usize, band: Band) {
        if !band.is_empty() || self.rows().contains(&row) {
            self.edit(row, |old| *old = band);
        }
    }

    pub fn take_row(&mut self, row: usize) -> Band {
        if self.rows().contains(&row) { self.edit(row, std::mem::take) } else { Band::EMPTY }
    }

    /// Every cell that is not 0, as row, column and value.
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        let cells =
            self.rows().flat_map(|row| self.row(row).iter().map(move |(column, value)| (row, column, value)));
        cells.filter(|cell| cell.2 != 0.0)
    }

    /// Multiplies each cell's difference from `before` by `factor`.
    pub fn magnify_change(&mut self, before: &Grid, factor: f64) {
        for row in before.rows() {
            self.edit(row, |band| {
                band.add_scaled(before.row(row).range().start, before.row(row).values(), -1.0)
            });
        }
        for row in self.rows() {
            self.edit(row, |band| {
                let change = std::mem::replace(band, before.row(row).clone());
                band.add_scaled(change.range().start, change.values(), factor);
            });
        }
    }

    /// Shows each cell that is not 0 to `clears`, and clears it if that says so.
    pub fn sift(&mut self, mut clears: impl FnMut(usize, usize, f64) -> bool) {
        for row in self.rows() {
            self.edit(row, |band| {
                for column in band.range() {
                    let value = band.get(column);
                    if value != 0.0 && clears(row, column, value) {
                        band.take(column);
                    }
                }
                band.trim(f64::MIN_POSITIVE);
            });
        }
    }
}
