//! The stake or the skill that a target chance takes.

use serde::Deserialize;

use super::Duel;
use super::odds::odds;
use crate::dice::search;
use crate::error::limits;
use crate::error::{Result, shown};
use crate::input::Chance;

/// A duel in which your stake `n` is the unknown.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct DuelWithoutStake {
    /// Your opponent's candies.
    pub m: u64,
    /// Your chance to succeed in a round.
    pub p: Chance,
    /// Your opponent's chance to succeed in a round.
    pub q: Chance,
}

/// A duel in which your chance `p` is the unknown.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct DuelWithoutChance {
    /// Your candies.
    pub n: u64,
    /// Your opponent's candies.
    pub m: u64,
    /// Your opponent's chance to succeed in a round.
    pub q: Chance,
}

/// The smallest `n` that wins with at least the chance `target`, or `None` where no stake is enough.
///
/// # Errors
/// If `m`, or the stake that would be enough, is past the limit.
pub fn stake_needed(duel: &DuelWithoutStake, target: Chance) -> Result<Option<u64>> {
    let with = |n| Duel { n, m: duel.m, p: duel.p, q: duel.q };
    let richest = with(limits::STAKE.most);
    richest.check()?;
    // Against a stronger opponent, even an endless purse wins only with this chance.
    let ceiling = if duel.p < duel.q { (richest.up() / richest.down()).powf(duel.m as f64) } else { 1.0 };
    if reaches(&with(0), target) {
        Ok(Some(0))
    } else if duel.m > 0
        && (odds(&richest).endless > 0.0 || (richest.down() > 0.0 && target.get() >= ceiling))
    {
        Ok(None)
    } else if reaches(&richest, target) {
        search::smallest(1, richest.n, |n| Ok(reaches(&with(n), target))).map(Some)
    } else {
        Err(limits::STAKE.passed_by(format_args!("the stake for {}", shown(target.get()))).at("target"))
    }
}

/// The smallest `p` that wins with at least the chance `target`, or `None` where not even 1 is enough.
///
/// # Errors
/// If a stake is past its limit.
pub fn chance_needed(duel: &DuelWithoutChance, target: Chance) -> Result<Option<f64>> {
    // Chances sort as their bits do, so the search ends on the very smallest.
    let enough = |bits| {
        let duel = Duel { n: duel.n, m: duel.m, p: Chance::new(f64::from_bits(bits))?, q: duel.q };
        duel.check().map(|()| reaches(&duel, target))
    };
    let certain = 1f64.to_bits();
    if enough(certain)? { Ok(Some(f64::from_bits(search::smallest(0, certain, enough)?))) } else { Ok(None) }
}

fn reaches(duel: &Duel, target: Chance) -> bool {
    // A chance that merely rounds to 1 is no certainty.
    let can_lose = duel.m > 0 && duel.down() > 0.0;
    odds(duel).win >= target.get() && !(target.get() == 1.0 && can_lose)
}
