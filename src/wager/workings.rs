//! How each row of the ledger comes about, for the page to show.

use serde::Serialize;

use super::WagerBets;
use super::ledger::every_bet;
use super::money::Money;
use crate::error::Result;

/// The penalty that is due is `share × fundsRate × funds + betRate × bet + basicRate × funds`.
#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Working {
    share: f64,
    funds_rate: f64,
    bet_rate: f64,
    basic_rate: f64,
    due: f64,
    /// What the declaration brings the setter.
    stake: f64,
}

pub fn workings(wager: &WagerBets) -> Result<Vec<Working>> {
    let terms = wager.terms()?;
    let working = |(round, bet)| {
        let [share, funds_rate, bet_rate, basic_rate] = terms.schedule.rates(round).map(Money::to_f64);
        let due = terms.schedule.penalty(round, terms.guesser_funds, bet).to_f64();
        Working { share, funds_rate, bet_rate, basic_rate, due, stake: terms.declaration(round).to_f64() }
    };
    Ok((1..).zip(every_bet(&terms, &wager.bets)?).map(working).collect())
}

/// The least that a player with these funds may bet or stake.
pub fn minimum(funds: f64) -> Option<f64> {
    Money::new(funds).ok().map(|funds| funds.times(Money::HUNDREDTH).to_f64())
}
