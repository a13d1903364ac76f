//! The inner loops. Each takes four numbers at a time, then the few that are left over. The first slice
//! sets the length.

mod lanes;

pub use lanes::Lanes;
use wide::{f64x2, f64x4};

fn quads(values: &[f64], len: usize) -> impl Iterator<Item = f64x4> {
    values[..len].as_chunks::<4>().0.iter().map(|&quad| f64x4::from_array(quad))
}

fn quads_mut(values: &mut [f64]) -> impl Iterator<Item = &mut [f64; 4]> {
    values.as_chunks_mut::<4>().0.iter_mut()
}

fn left_over(len: usize) -> std::ops::Range<usize> {
    len - len % 4..len
}

pub fn add_scaled(sums: &mut [f64], values: &[f64], weight: f64) {
    let (len, weights) = (sums.len(), f64x4::splat(weight));
    for (sum, value) in quads_mut(sums).zip(quads(values, len)) {
        *sum = (f64x4::from_array(*sum) + value * weights).to_array();
    }
    left_over(len).for_each(|i| sums[i] += values[i] * weight);
}

pub fn add_products(sums: &mut [f64], one: &[f64], other: &[f64]) {
    let len = sums.len();
    for ((sum, one), other) in quads_mut(sums).zip(quads(one, len)).zip(quads(other, len)) {
        *sum = (f64x4::from_array(*sum) + one * other).to_array();
    }
    left_over(len).for_each(|i| sums[i] += one[i] * other[i]);
}

/// Sets `out[i]` to `values[i] * here + values[i + 1] * next`.
pub fn blend(out: &mut [f64], values: &[f64], here: f64, next: f64) {
    let (len, heres, nexts) = (out.len(), f64x4::splat(here), f64x4::splat(next));
    for ((out, first), second) in quads_mut(out).zip(quads(values, len)).zip(quads(&values[1..], len)) {
        *out = (first * heres + second * nexts).to_array();
    }
    left_over(len).for_each(|i| out[i] = values[i] * here + values[i + 1] * next);
}

/// Adds to `sums[i]` the dot product of `weights` and `values[i..i + 4]`. That is four passes of
/// [`add_scaled`] with a quarter of the stores. The length must be a multiple of four.
pub fn add_window_of_four(sums: &mut [f64], values: &[f64], weights: [f64; 4]) {
    let (len, [w0, w1, w2, w3]) = (sums.len(), weights);
    let (w0, w1, w2, w3) = (f64x4::splat(w0), f64x4::splat(w1), f64x4::splat(w2), f64x4::splat(w3));
    let windows = quads(values, len)
        .zip(quads(&values[1..], len))
        .zip(quads(&values[2..], len))
        .zip(quads(&values[3..], len));
    for (sum, (((v0, v1), v2), v3)) in quads_mut(sums).zip(windows) {
        *sum = (f64x4::from_array(*sum) + (v0 * w0 + v1 * w1) + (v2 * w2 + v3 * w3)).to_array();
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    let (len, mut sums) = (one.len(), f64x4::splat(0.0));
    for (one, other) in quads(one, len).zip(quads(other, len)) {
        sums += one * other;
    }
    let [a, b, c, d] = sums.to_array();
    left_over(len).fold(a + b + c + d, |sum, i| sum + one[i] * other[i])
}

/// The sum over some rows and columns of a table, each cell times both their weights. Two rows share a pass.
#[inline(never)]
pub fn sparse_product(cells: &[f64], width: usize, rows: &[(usize, f64)], columns: &[(usize, f64)]) -> f64 {
    let (row, mut sums) = (|index: usize| &cells[index * width..][..width], f64x2::splat(0.0));
    for pair in rows.chunks(2) {
        let ((one, weight), (other, other_weight)) =
            (pair[0], pair.get(1).copied().unwrap_or((pair[0].0, 0.0)));
        let (one, other, mut own) = (row(one), row(other), f64x2::splat(0.0));
        for &(column, weight) in columns {
            own += f64x2::from_array([one[column], other[column]]) * f64x2::splat(weight);
        }
        sums += own * f64x2::from_array([weight, other_weight]);
    }
    sums.reduce_add()
}

/// Sets `out` to the sum of the rows, each times its weight. Four rows share a pass.
#[inline(never)]
pub fn mix<'r>(out: &mut [f64], mut rows: impl Iterator<Item = (&'r [f64], f64)>) {
    out.fill(0.0);
    let len = out.len();
    while let Some(first) = rows.next() {
        let four: [_; 4] =
            std::array::from_fn(
                |place| if place == 0 { first } else { rows.next().unwrap_or((first.0, 0.0)) },
            );
        let ([a, b, c, d], [wa, wb, wc, wd]) =
            (four.map(|row| quads(row.0, len)), four.map(|row| f64x4::splat(row.1)));
        for (sum, (((a, b), c), d)) in quads_mut(out).zip(a.zip(b).zip(c).zip(d)) {
            *sum = (f64x4::from_array(*sum) + (a * wa + b * wb) + (c * wc + d * wd)).to_array();
        }
        left_over(len).for_each(|i| out[i] += four.iter().map(|row| row.0[i] * row.1).sum::<f64>());
    }
}

/// Raises each of `out` to the value beside it.
pub fn keep_most(out: &mut [f64], values: &[f64]) {
    combine(out, values, f64x2::fast_max);
}

pub fn keep_least(out: &mut [f64], values: &[f64]) {
    combine(out, values, f64x2::fast_min);
}

#[inline]
fn combine(out: &mut [f64], values: &[f64], pick: impl Fn(f64x2, f64x2) -> f64x2) {
    let values = &values[..out.len()];
    let (pairs, last) = out.as_chunks_mut::<2>();
    for (own, &other) in pairs.iter_mut().zip(values.as_chunks::<2>().0) {
        *own = pick(f64x2::from_array(*own), f64x2::from_array(other)).to_array();
    }
    if let ([own], [.., other]) = (last, values) {
        *own = pick(f64x2::splat(*own), f64x2::splat(*other)).to_array()[0];
    }
}

#[inline]
pub fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.map(f64x2::splat).fold(f64x2::splat(f64::MIN), f64x2::fast_max).to_array()[0]
}

#[inline]
pub fn least(values: impl Iterator<Item = f64>) -> f64 {
    values.map(f64x2::splat).fold(f64x2::splat(f64::MAX), f64x2::fast_min).to_array()[0]
}

/// A running maximum. Browsers compile a comparison of floats to a branch, which is often guessed wrong.
#[derive(Clone, Copy)]
pub struct Most(f64x2);

impl Most {
    pub fn of(number: f64) -> Self {
        Self(f64x2::splat(number))
    }

    pub fn include(&mut self, number: f64) {
        self.0 = self.0.fast_max(f64x2::splat(number));
    }

    pub fn get(self) -> f64 {
        self.0.to_array()[0]
    }
}
