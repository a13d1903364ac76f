//! Eight numbers that go through the same steps, and so share the cost of finding out what those are.

use std::ops::{Add, AddAssign, Mul};

use wide::{bytemuck, f64x2, f64x4};

#[derive(Clone, Copy)]
// One line of the cache.
#[repr(align(64))]
pub struct Lanes(pub [f64; Self::COUNT]);

impl Lanes {
    pub const COUNT: usize = 8;
    pub const ZERO: Self = Self([0.0; Self::COUNT]);

    pub fn load(values: &[f64]) -> Self {
        let values = &values[..Self::COUNT];
        Self(std::array::from_fn(|lane| values[lane]))
    }

    /// Lengthens a list to at least `len` with zeros, and returns the bytes that it has grown by.
    pub fn extend(list: &mut Vec<Self>, len: usize) -> usize {
        let before = list.capacity();
        list.resize(list.len().max(len), Self::ZERO);
        size_of::<Self>() * (list.capacity() - before)
    }

    /// One lane of each of eight.
    pub fn across(eight: &[Self; Self::COUNT], lane: usize) -> Self {
        Self(std::array::from_fn(|index| eight[index].0[lane]))
    }

    /// Deals two out among eight, as their lanes `2 * pair` and the next.
    pub fn deal([one, other]: [Self; 2], pair: usize, out: &mut [Self; Self::COUNT]) {
        let [one, other]: [[f64x2; 4]; 2] = [bytemuck::cast(one.0), bytemuck::cast(other.0)];
        for at in 0..4 {
            out[2 * at].0.as_chunks_mut().0[pair] = one[at].interleave_low(other[at]).to_array();
            out[2 * at + 1].0.as_chunks_mut().0[pair] = one[at].interleave_high(other[at]).to_array();
        }
    }

    /// Returns the numbers and leaves 0.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::ZERO)
    }

    fn halves(self) -> [f64x4; 2] {
        bytemuck::cast(self.0)
    }

    pub fn sum(self) -> f64 {
        let [low, high] = self.halves();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

impl Add for Lanes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.halves(), other.halves());
        Self(bytemuck::cast([low + other_low, high + other_high]))
    }
}

impl AddAssign for Lanes {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Lanes {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        let [low, high] = self.halves();
        Self(bytemuck::cast([low * weight, high * weight]))
    }
}

impl Mul for Lanes {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ([low, high], [other_low, other_high]) = (self.halves(), other.halves());
        Self(bytemuck::cast([low * other_low, high * other_high]))
    }
}
