//! Decimal money, so that 0.1 + 0.2 is 0.3.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use crate::error::limits;
use crate::error::{Error, NOT_FINITE, Result, shown};

const PLACES: i32 = 9;
const ONE: i128 = 10i128.pow(PLACES as u32);

/// An amount or a rate, in billionths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money(i128);

impl Money {
    pub const ZERO: Self = Self(0);
    pub const HUNDREDTH: Self = Self(ONE / 100);

    /// Takes `value` as the decimal that its first 15 digits spell, which is all that a float is sure of.
    pub fn new(value: f64) -> Result<Self> {
        if !value.is_finite() {
            return Err(Error::about(shown(value), NOT_FINITE));
        }
        if value.abs() > limits::MONEY.most as f64 {
            return Err(limits::MONEY.passed_by(shown(value)));
        }
        let whole_digits = (value.abs() as u64).checked_ilog10().map_or(0, |log| log as i32 + 1);
        let places = (15 - whole_digits).min(PLACES);
        let digits = (value * 10f64.powi(places)).round() as i128;
        Ok(Self(digits * 10i128.pow((PLACES - places) as u32)))
    }

    pub fn times(self, rate: Self) -> Self {
        Self((self.0 * rate.0 + ONE / 2).div_euclid(ONE))
    }

    pub fn repeated(self, count: u64) -> Self {
        Self(self.0 * i128::from(count))
    }

    /// The nearest float, which prints as this very decimal.
    pub fn to_f64(self) -> f64 {
        match i64::try_from(self.0) {
            // Both are exact as floats, so the division rounds just once.
            Ok(billionths) if billionths.unsigned_abs() < 1 << 53 => billionths as f64 / ONE as f64,
            _ => format!("{}e-{PLACES}", self.0).parse().unwrap_or(f64::NAN),
        }
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&shown(self.to_f64()))
    }
}
