//! A duel as the caller describes it.

use serde::Deserialize;

use crate::error::limits;
use crate::error::{At, Result};
use crate::input::Chance;

/// Each round, whoever alone succeeds takes one candy from the other. Holding none loses.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Duel {
    /// Your candies.
    pub n: u64,
    /// Your opponent's candies.
    pub m: u64,
    /// Your chance to succeed in a round.
    pub p: Chance,
    /// Your opponent's chance to succeed in a round.
    pub q: Chance,
}

impl Duel {
    pub(super) fn check(&self) -> Result<()> {
        limits::STAKE.check(self.n).at("n")?;
        limits::STAKE.check(self.m).at("m").map(drop)
    }

    /// The chance that a round wins you a candy.
    pub(super) fn up(&self) -> f64 {
        self.p.get() * (1.0 - self.q.get())
    }

    /// The chance that a round loses you one.
    pub(super) fn down(&self) -> f64 {
        self.q.get() * (1.0 - self.p.get())
    }
}
