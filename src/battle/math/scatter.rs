//! A sparse row, prepared to be added to many others with different weights.

use std::ops::Range;

use super::Band;
use crate::battle::budget::cost;

#[derive(Default)]
pub struct Scatter {
    span: Range<usize>,
    /// The whole span, where so much of it is in use that SIMD beats skipping the gaps.
    dense: Vec<f64>,
    /// Otherwise the entries, largest first, so that a small weight can stop early.
    entries: Vec<Entry>,
    order: Vec<i64>,
}

struct Entry {
    offset: usize,
    value: f64,
    /// The sum of this value and those after it.
    onward: f64,
}

impl Scatter {
    /// Takes distinct indices with positive values. Returns the steps that it took.
    pub fn load(&mut self, row: &[(usize, f64)]) -> usize {
        let start = row.iter().map(|entry| entry.0).min().unwrap_or(0);
        self.span = start..row.iter().map(|entry| entry.0 + 1).max().unwrap_or(0);
        self.dense.clear();
        self.entries.clear();
        if self.span.len() <= cost::SCATTER * row.len() {
            self.dense.resize(self.span.len(), 0.0);
            row.iter().for_each(|&(index, value)| self.dense[index - start] = value);
            return 3 * cost::SCATTER * row.len();
        }
        // A positive float's high bits sort as it does, which leaves the low ones for its place.
        self.order.clear();
        self.order
            .extend(row.iter().zip(0..).map(|(entry, place)| (entry.1.to_bits() as i64) >> 32 << 32 | place));
        self.order.sort_unstable();
        let mut onward = 0.0;
        self.entries.extend(self.order.iter().map(|&key| {
            let (index, value) = row[key as u32 as usize];
            onward += value;
            Entry { offset: index - start, value, onward }
        }));
        self.entries.reverse();
        cost::STATE * row.len()
    }

    /// Adds the row times `weight`, and may leave out less than `least`. Returns the steps that it
    /// took, and the sum left out.
    #[inline(always)]
    pub fn add_to(&self, band: &mut Band, weight: f64, least: f64) -> (usize, f64) {
        if self.entries.is_empty() {
            band.add_scaled(self.span.start, &self.dense, weight);
            return (cost::STATE + self.dense.len(), 0.0);
        }
        let sums = band.cover(self.span.clone());
        for (done, entry) in self.entries.iter().enumerate() {
            if weight * entry.onward < least {
                return (cost::STATE + cost::SCATTER * done, weight * entry.onward);
            }
            sums[entry.offset] += weight * entry.value;
        }
        (cost::STATE + cost::SCATTER * self.entries.len(), 0.0)
    }
}
