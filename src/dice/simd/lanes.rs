//! Eight numbers that go through the same steps, and so share the cost of finding out what those are.

use std::ops::{Add, AddAssign, Mul};

use wide::{bytemuck, f64x2, f64x4};

use super::splat;

#[derive(Clone, Copy)]
// One line of the cache.
#[repr(align(64))]
pub struct Lanes(pub [f64; Self::COUNT]);

impl Lanes {
    pub const COUNT: usize = 8;
    pub const ZERO: Self = Self([0.0; Self::COUNT]);

    #[inline(always)]
    pub fn load(values: &[f64]) -> Self {
        let [low, high] = [&values[..4], &values[4..Self::COUNT]];
        let half = |half: &[f64]| f64x4::from_array([half[0], half[1], half[2], half[3]]);
        Self(bytemuck::cast([half(low), half(high)]))
    }

    /// Lengthens a list to at least `len` with zeros, and returns the bytes that it has grown by.
    #[inline(never)]
    pub fn extend(list: &mut Vec<Self>, len: usize) -> usize {
        let before = list.capacity();
        list.resize(list.len().max(len), Self::ZERO);
        size_of::<Self>() * (list.capacity() - before)
    }

    /// One lane of each of eight.
    #[inline(always)]
    pub fn across([a, b, c, d, e, f, g, h]: &[Self; Self::COUNT], lane: usize) -> Self {
        Self([a.0[lane], b.0[lane], c.0[lane], d.0[lane], e.0[lane], f.0[lane], g.0[lane], h.0[lane]])
    }

    /// Deals two out among eight, as their lanes `2 * pair` and the next.
    #[inline(always)]
    pub fn deal([one, other]: [Self; 2], pair: usize, out: &mut [Self; Self::COUNT]) {
        let [one, other]: [[f64x2; 4]; 2] = [bytemuck::cast(one.0), bytemuck::cast(other.0)];
        let mut deal = |at: usize| {
            out[2 * at].0.as_chunks_mut().0[pair] = one[at].interleave_low(other[at]).to_array();
            out[2 * at + 1].0.as_chunks_mut().0[pair] = one[at].interleave_high(other[at]).to_array();
        };
        // When optimising for size, a loop would stay a loop.
        deal(0);
        deal(1);
        deal(2);
        deal(3);
    }

    /// Returns the numbers and leaves 0.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        let taken = *self;
        // Assigning `ZERO` would compile to a call.
        *self = taken * 0.0;
        taken
    }

    #[inline(always)]
    fn halves(self) -> [f64x4; 2] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn sum(self) -> f64 {
        let [low, high] = self.halves();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.halves(), other.halves());
        Self(bytemuck::cast([low + other_low, high + other_high]))
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, weight: f64) -> Self {
        let [low, high] = self.halves();
        Self(bytemuck::cast([low * splat(weight), high * splat(weight)]))
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.halves(), other.halves());
        Self(bytemuck::cast([low * other_low, high * other_high]))
    }
}
