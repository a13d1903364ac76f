//! What a surrender would cost in each round.

use serde::Serialize;

use super::PenaltyStage;
use super::money::Money;
use super::terms::{Terms, with_terms};
use crate::error::{At, Error, Result};

with_terms! {
    /// A wager in which the guesser's bets are known.
    WagerBets {
        /// The bet in each round. The last repeats, cut to what the guesser has left.
        bets: Vec<f64>
    }
}

/// The setter's position on surrendering in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LedgerRow {
    /// The round, from 1.
    pub round: u64,
    /// The guesser's bet in it.
    pub bet: f64,
    /// The bets that the setter has won before it.
    pub collected: f64,
    /// The penalty that the setter pays.
    pub penalty: f64,
    /// The setter's gain over the whole game, declaration included.
    pub net: f64,
}

/// One row for each round up to `rounds`, or until the guesser has nothing.
///
/// ```
/// use oddsmith::{WagerBets, wager_ledger};
///
/// let bets = WagerBets { guesser_funds: 1e5, setter_funds: 1e5, bets: vec![1e3], ..Default::default() };
/// assert_eq!(wager_ledger(&bets, None)?[18].net, 100.0);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If a term is out of range, or a bet is under the minimum or above what the guesser holds.
pub fn wager_ledger(wager: &WagerBets, rounds: Option<u64>) -> Result<Vec<LedgerRow>> {
    let terms = wager.terms()?;
    let mut collected = Money::ZERO;
    let row = |(round, bet): (u64, Money)| {
        let settlement = terms.surrender(round, collected, bet);
        let before = collected;
        collected = collected + bet;
        LedgerRow {
            round,
            bet: bet.to_f64(),
            collected: before.to_f64(),
            penalty: settlement.paid.to_f64(),
            net: settlement.net.to_f64(),
        }
    };
    Ok((1..=rounds.unwrap_or(u64::MAX)).zip(every_bet(&terms, &wager.bets)?).map(row).collect())
}

pub(super) fn every_bet(terms: &Terms, listed: &[f64]) -> Result<Vec<Money>> {
    let mut held = terms.guesser_funds;
    let mut bets = Vec::new();
    for (index, &bet) in listed.iter().enumerate() {
        let bet = allowed_bet(bet, terms.minimum_bet(), held).at_entry("bets", index)?;
        held = held - bet;
        bets.push(bet);
    }
    let &last = bets.last().ok_or_else(|| {
        Error::new(("no-bets", "an empty list is not a list of one bet or more"), &[]).at("bets")
    })?;
    while held > Money::ZERO {
        bets.push(last.min(held));
        held = held - last.min(held);
    }
    Ok(bets)
}

fn allowed_bet(bet: f64, minimum: Money, held: Money) -> Result<Money> {
    let bet = Money::new(bet)?;
    if bet > held {
        Err(Error::new(
            ("bet-too-high", "{value} is more than the {most} that the guesser holds by then"),
            &[&bet, &held],
        ))
    } else if bet < minimum.min(held) || bet <= Money::ZERO {
        Err(Error::new(
            ("bet-too-low", "{value} is under the minimum bet of {least}, 1% of the guesser's funds"),
            &[&bet, &minimum],
        ))
    } else {
        Ok(bet)
    }
}
