//! Several rows side by side, one in each lane, that are all zero outside one stretch.

use std::ops::Range;

use super::Band;
use crate::dice::simd::Lanes;

#[derive(Default)]
pub struct LaneBand {
    /// From column 0, so that the stretch can move without moving its numbers.
    columns: Vec<Lanes>,
    stretch: Range<usize>,
}

impl LaneBand {
    pub fn len(&self) -> usize {
        self.stretch.end - self.stretch.start
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns in `range`, after widening the stretch to hold them.
    pub fn cover(&mut self, range: Range<usize>) -> &mut [Lanes] {
        if range.end > self.columns.len() {
            self.columns.resize(range.end, Lanes::ZERO);
        }
        let held = if self.is_empty() { &range } else { &self.stretch };
        self.stretch = held.start.min(range.start)..held.end.max(range.end);
        &mut self.columns[range]
    }

    /// Cuts the columns at either end whose sum is under `threshold`, and returns the sum that went.
    pub fn trim(&mut self, threshold: f64) -> f64 {
        let (mut core, mut outside) = (&mut self.columns[self.stretch.clone()], 0.0);
        while let [first, rest @ ..] = core
            && first.sum() < threshold
        {
            (core, outside) = (rest, outside + first.take().sum());
            self.stretch.start += 1;
        }
        let mut core = &mut self.columns[self.stretch.clone()];
        while let [rest @ .., last] = core
            && last.sum() < threshold
        {
            (core, outside) = (rest, outside + last.take().sum());
            self.stretch.end -= 1;
        }
        outside
    }

    /// Multiplies each row by the polynomial (1 − chance) + chance·z. Nothing moves past the column `last`.
    #[inline(never)]
    pub fn roll_die(&mut self, chance: f64, last: usize) {
        let (miss, mut before) = (1.0 - chance, Lanes::ZERO);
        for column in &mut self.columns[self.stretch.clone()] {
            (*column, before) = (*column * miss + before * chance, *column);
        }
        let next = self.stretch.end.min(last);
        self.cover(next..next + 1)[0] += before * chance;
    }

    /// Returns the row in one lane, and leaves 0.
    pub fn take(&mut self, lane: usize) -> Band {
        let columns = &mut self.columns[self.stretch.clone()];
        Band::new(
            self.stretch.start,
            columns.iter_mut().map(|column| std::mem::take(&mut column.0[lane])).collect(),
        )
    }
}
