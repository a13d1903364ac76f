//! A row of numbers that is zero outside one stretch.

use std::ops::Range;

use crate::dice::simd::{add_scaled, add_window_of_four, blend};

/// The indices that one entry of an outline stands for.
pub const BLOCK: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Band {
    start: usize,
    values: Vec<f64>,
}

impl Band {
    pub const EMPTY: Self = Self { start: 0, values: Vec::new() };

    pub fn new(start: usize, values: Vec<f64>) -> Self {
        Self { start, values }
    }

    pub fn point(index: usize, value: f64) -> Self {
        Self::new(index, vec![value])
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

    pub fn get_mut(&mut self, index: usize) -> Option<&mut f64> {
        self.values.get_mut(index.wrapping_sub(self.start))
    }

    /// Returns an entry and leaves 0.
    pub fn take(&mut self, index: usize) -> f64 {
        self.get_mut(index).map_or(0.0, std::mem::take)
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        self.range().zip(self.values.iter().copied())
    }

    /// The entries in `range`, which must lie within the band.
    pub fn slice(&self, range: Range<usize>) -> &[f64] {
        &self.values[range.start - self.start..range.end - self.start]
    }

    /// The entries in `range`, after widening the band to hold them.
    pub fn cover(&mut self, range: Range<usize>) -> &mut [f64] {
        if range.start < self.start || range.end > self.start + self.values.len() {
            self.widen(range.clone());
        }
        &mut self.values[range.start - self.start..range.end - self.start]
    }

    fn widen(&mut self, range: Range<usize>) {
        if self.is_empty() {
            // Far quicker than `resize`, which writes its zeros one by one.
            *self = Self::new(range.start, vec![0.0; range.len()]);
            return;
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

    /// Adds `values` times `weight`, from the index `start` on.
    pub fn add_scaled(&mut self, start: usize, values: &[f64], weight: f64) {
        if !values.is_empty() {
            add_scaled(self.cover(start..start + values.len()), values, weight);
        }
    }

    pub fn add_band(&mut self, other: &Band) {
        self.add_scaled(other.start, &other.values, 1.0);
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
        if core.is_empty() {
            *self = Self::EMPTY;
            return outside;
        }
        self.values.truncate(core.end - self.start);
        self.values.drain(..core.start - self.start);
        self.start = core.start;
        outside
    }

    /// For each entry, its sum with all that follow it.
    pub fn sums_from_each(&self) -> Band {
        let (mut sums, mut sum) = (self.clone(), 0.0);
        for value in sums.values.iter_mut().rev() {
            sum += *value;
            *value = sum;
        }
        sums
    }

    /// The largest entry of each block of [`BLOCK`] indices.
    pub fn outline(&self) -> Band {
        let mut outline = Band::EMPTY;
        let blocks = self.start / BLOCK..self.range().end.div_ceil(BLOCK);
        for (block, peak) in blocks.clone().zip(outline.cover(blocks)) {
            let values = self.slice(overlap(block * BLOCK..(block + 1) * BLOCK, self.range()));
            *peak = values.iter().fold(0.0, |peak, &value| if value > peak { value } else { peak });
        }
        outline
    }

    /// Moves everything past `last` onto it: hits beyond the last hit point change nothing.
    pub fn fold_onto(&mut self, last: usize) {
        if !self.is_empty() && self.range().end > last + 1 {
            let kept = (last + 1).saturating_sub(self.start);
            let beyond = self.values[kept..].iter().sum();
            self.values.truncate(kept);
            self.add(last, beyond);
        }
    }

    /// Writes to `out` the `range` of this band times the polynomial (1 − chance) + chance·z.
    pub fn roll_die_into(&self, range: Range<usize>, chance: f64, out: &mut Band) {
        let miss = 1.0 - chance;
        out.start = range.start;
        let values = self.slice(range);
        let (Some(first), Some(last)) = (values.first(), values.last()) else { return out.values.clear() };
        out.values.resize(values.len() + 1, 0.0);
        (out.values[0], out.values[values.len()]) = (first * miss, last * chance);
        blend(&mut out.values[1..values.len()], values, chance, miss);
    }

    /// The product of two bands as polynomials, folded onto `last`.
    pub fn convolve(&self, other: &Band, last: usize) -> Band {
        let (short, long) = if self.len() < other.len() { (self, other) } else { (other, self) };
        if short.is_empty() {
            return Band::EMPTY;
        }
        let width = (long.len() + 3).next_multiple_of(4);
        let mut padded = vec![0.0; width + 3];
        padded[3..3 + long.len()].copy_from_slice(&long.values);
        let mut product = Band { start: short.start + long.start, values: vec![0.0; short.len() + width] };
        for shift in (0..short.len()).step_by(4) {
            let weight = |offset| short.get(short.start + shift + offset);
            let sums = &mut product.values[shift..shift + width];
            add_window_of_four(sums, &padded, [weight(3), weight(2), weight(1), weight(0)]);
        }
        product.values.truncate(short.len() + long.len() - 1);
        product.fold_onto(last);
        product
    }
}

pub fn overlap(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}

/// From one band's [`outline`](Band::outline) and another's sum over each block: the range outside which no
/// block of their product sums to `threshold`, and a bound on the sum outside it.
pub fn product_core(one: &Band, other: &Band, threshold: f64) -> (Range<usize>, f64) {
    let mut blocks = overlap(one.range(), other.range());
    let (mut outside, peak) = (0.0, |block| one.get(block) * other.get(block));
    while !blocks.is_empty() && peak(blocks.start) < threshold {
        outside += peak(blocks.start);
        blocks.start += 1;
    }
    while !blocks.is_empty() && peak(blocks.end - 1) < threshold {
        outside += peak(blocks.end - 1);
        blocks.end -= 1;
    }
    (blocks.start * BLOCK..blocks.end * BLOCK, outside)
}

#[cfg(test)]
mod tests {
    use super::Band;

    #[test]
    fn a_convolution_folds_onto_its_last_index() {
        // (z + 2z²)(3 + 4z) = 3z + 10z² + 8z³
        let product = Band::new(1, vec![1.0, 2.0]).convolve(&Band::new(0, vec![3.0, 4.0]), 2);
        assert_eq!(product.iter().collect::<Vec<_>>(), [(1, 3.0), (2, 18.0)]);
    }
}
