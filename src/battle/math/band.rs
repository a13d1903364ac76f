//! A row of numbers that is zero outside one stretch, and the inner loops over such rows.
//! The loops run over plain slices so that they compile to SIMD.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Band {
    start: usize,
    values: Vec<f64>,
}

impl Band {
    pub const EMPTY: Self = Self { start: 0, values: Vec::new() };

    pub fn point(index: usize, value: f64) -> Self {
        Self { start: index, values: vec![value] }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.values.len()
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn capacity(&self) -> usize {
        self.values.capacity()
    }

    pub fn get(&self, index: usize) -> f64 {
        self.values.get(index.wrapping_sub(self.start)).copied().unwrap_or(0.0)
    }

    /// Returns an entry and leaves 0.
    pub fn take(&mut self, index: usize) -> f64 {
        self.values.get_mut(index.wrapping_sub(self.start)).map_or(0.0, std::mem::take)
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        self.range().zip(self.values.iter().copied())
    }

    /// The entries in `range`, which must lie within the band.
    pub fn slice(&self, range: Range<usize>) -> &[f64] {
        &self.values[range.start - self.start..range.end - self.start]
    }

    /// The entries in `range`, after widening the band to hold them.
    #[inline]
    pub fn cover(&mut self, range: Range<usize>) -> &mut [f64] {
        if range.start < self.start || range.end > self.start + self.values.len() {
            self.widen(range.clone());
        }
        &mut self.values[range.start - self.start..range.end - self.start]
    }

    fn widen(&mut self, range: Range<usize>) {
        if self.is_empty() {
            self.start = range.start;
        }
        let (old_len, shift) = (self.len(), self.start.saturating_sub(range.start));
        self.start -= shift;
        self.values.resize((old_len + shift).max(range.end - self.start), 0.0);
        if shift > 0 {
            self.values.copy_within(..old_len, shift);
            self.values[..shift].fill(0.0);
        }
    }

    pub fn add(&mut self, index: usize, value: f64) {
        self.cover(index..index + 1)[0] += value;
    }

    /// Adds the entry-by-entry product of two bands, over a range that both cover.
    pub fn add_product(&mut self, one: &Band, other: &Band, range: Range<usize>) {
        let products = one.slice(range.clone()).iter().zip(other.slice(range.clone()));
        for (sum, (one, other)) in self.cover(range).iter_mut().zip(products) {
            *sum += one * other;
        }
    }

    /// The range that is left without the entries at either end that are under `threshold`, and their sum.
    pub fn core(&self, threshold: f64) -> (Range<usize>, f64) {
        let (mut core, mut outside, mut start) = (&self.values[..], 0.0, self.start);
        while let [first, rest @ ..] = core
            && *first < threshold
        {
            (core, outside, start) = (rest, outside + first, start + 1);
        }
        while let [rest @ .., last] = core
            && *last < threshold
        {
            (core, outside) = (rest, outside + last);
        }
        (start..start + core.len(), outside)
    }

    /// Cuts the band to its [`core`](Self::core), and returns the sum that went.
    pub fn trim(&mut self, threshold: f64) -> f64 {
        let (core, outside) = self.core(threshold);
        self.values.truncate(core.end - self.start);
        self.values.drain(..core.start - self.start);
        self.start = core.start;
        outside
    }

    /// Moves everything past `last` onto it: hits beyond the last hit point change nothing.
    pub fn fold_onto(&mut self, last: usize) {
        if !self.is_empty() && self.range().end > last + 1 {
            let beyond = self.values.drain((last + 1).saturating_sub(self.start)..).sum();
            self.add(last, beyond);
        }
    }

    /// Writes to `out` the `range` of this band times the polynomial (1 − chance) + chance·z.
    pub fn roll_die_into(&self, range: Range<usize>, chance: f64, out: &mut Band) {
        let miss = 1.0 - chance;
        out.start = range.start;
        out.values.clear();
        let values = self.slice(range);
        if let (Some(first), Some(last)) = (values.first(), values.last()) {
            out.values.push(first * miss);
            out.values
                .extend(values.iter().zip(&values[1..]).map(|(below, here)| below * chance + here * miss));
            out.values.push(last * chance);
        }
    }

    /// The product of two bands as polynomials, folded onto `last`.
    pub fn convolve(&self, other: &Band, last: usize) -> Band {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        if short.is_empty() {
            return Band::EMPTY;
        }
        let mut product =
            Band { start: short.start + long.start, values: vec![0.0; short.len() + long.len() - 1] };
        for (shift, &weight) in short.values.iter().enumerate() {
            add_scaled(&mut product.values[shift..], &long.values, weight);
        }
        product.fold_onto(last);
        product
    }
}

pub fn add_scaled(sums: &mut [f64], values: &[f64], weight: f64) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += weight * value;
    }
}

/// Keeps four running sums, since the compiler may not reorder one into SIMD lanes.
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((ones, one_rest), (others, other_rest)) =
        (one.as_chunks::<4>(), other[..one.len()].as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (one, other) in ones.iter().zip(others) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    sums.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f64>()
}
