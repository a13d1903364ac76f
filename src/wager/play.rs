//! Best play in the bluffing game, by backward induction over its rounds.

use serde::Serialize;

use super::PenaltyStage;
use super::money::Money;
use super::saddle::{Linear, maximin};
use super::terms::{Terms, with_terms};
use crate::error::{At, Error, Result};
use crate::input::Chance;

with_terms! {
    /// A wager in which the guesser bets the minimum or everything, and may bluff.
    Wager {
        /// For each round, the chance that the guesser now knows the answer, having not known it before.
        /// The last repeats.
        solve_chance: Vec<Chance>
    }
}

/// Best play for both sides.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct WagerResult {
    /// The setter's expected net, declaration included.
    pub setter_value: f64,
    /// From round 1 to the round in which minimum bets use up the guesser's funds.
    pub rounds: Vec<WagerRound>,
}

/// Best play in one round, should the game get that far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct WagerRound {
    /// The round, from 1.
    pub round: u64,
    /// How often a guesser who knows the answer goes all-in.
    pub all_in_knowing: f64,
    /// How often a guesser who does not know it goes all-in.
    pub all_in_bluffing: f64,
    /// How often the setter follows a minimum bet.
    pub follow_minimum: f64,
    /// How often the setter follows an all-in bet.
    pub follow_all_in: f64,
    /// The setter's expected net over the whole game, once it has reached this round.
    pub setter_value: f64,
}

/// Solves the bluffing game: neither side gains by playing otherwise.
///
/// ```
/// use oddsmith::{Wager, wager};
///
/// let solve_chance = vec!["5%".parse()?];
/// let play = wager(&Wager { guesser_funds: 1e5, setter_funds: 1e5, solve_chance, ..Default::default() })?;
/// assert_eq!(play.setter_value.round(), -10_588.0);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If a term is out of range, or `solve_chance` is empty.
pub fn wager(wager: &Wager) -> Result<WagerResult> {
    let terms = wager.terms()?;
    let last_chance = wager.solve_chance.last();
    let last_chance = last_chance.ok_or_else(|| {
        Error::new(("no-chances", "an empty list is not a list of one chance or more"), &[]).at("solveChance")
    })?;
    let count =
        (1..).take_while(|&round| terms.minimum_bet().repeated(round - 1) < terms.guesser_funds).count();
    // After the last round the guesser has nothing.
    let mut value = terms.guesser_funds.to_f64();
    let mut rounds = Vec::new();
    for index in (0..count).rev() {
        let knows = wager.solve_chance.get(index).unwrap_or(last_chance).get();
        let round = solve_round(&terms, index as u64 + 1, knows, value);
        value = round.setter_value;
        rounds
            .push(WagerRound { setter_value: without_residue(value, terms.guesser_funds.to_f64()), ..round });
    }
    rounds.reverse();
    Ok(WagerResult { setter_value: rounds[0].setter_value, rounds })
}

/// The setter's net after each answer to one bet.
struct Payoffs {
    surrender: f64,
    follow_right_guess: f64,
    follow_wrong_guess: f64,
}

fn solve_round(terms: &Terms, round: u64, knows: f64, next_round: f64) -> WagerRound {
    let collected = terms.minimum_bet().repeated(round - 1);
    let held = terms.guesser_funds - collected;
    let payoffs = |bet: Money, follow_wrong_guess| Payoffs {
        surrender: terms.surrender(round, collected, bet).net.to_f64(),
        follow_right_guess: terms.settle(round, collected, bet).net.to_f64(),
        follow_wrong_guess,
    };
    let bets =
        [payoffs(terms.minimum_bet().min(held), next_round), payoffs(held, terms.guesser_funds.to_f64())];
    let tolerance = 1e-13 * terms.guesser_funds.to_f64();
    let guesses = 1.0 - knows;

    // The setter sets a follow rate for each bet. Each kind of guesser then picks the bet that hurts most.
    let against = |weight: f64, followed: fn(&Payoffs) -> f64| {
        [0, 1].map(|bet| Linear::along(bet, weight * bets[bet].surrender, weight * followed(&bets[bet])))
    };
    let kinds =
        [against(knows, |bet| bet.follow_right_guess), against(guesses, |bet| bet.follow_wrong_guess)];
    let ([follow_minimum, follow_all_in], setter_value) = maximin(kinds, [1.0, 1.0], tolerance);

    // The guesser sets an all-in rate for each kind. The setter then picks the best answer to each bet.
    let answers = [(0, 1.0, 0.0), (1, 0.0, 1.0)].map(|(bet, at_0, at_1)| {
        let Payoffs { surrender, follow_right_guess, follow_wrong_guess } = bets[bet];
        [(surrender, surrender), (follow_right_guess, follow_wrong_guess)].map(|(right, wrong)| {
            let knowing = Linear::along(0, -knows * right * at_0, -knows * right * at_1);
            knowing.plus(Linear::along(1, at_0, at_1), -guesses * wrong)
        })
    });
    let ([all_in_knowing, all_in_bluffing], _) = maximin(answers, [1.0, 0.0], tolerance);

    WagerRound { round, all_in_knowing, all_in_bluffing, follow_minimum, follow_all_in, setter_value }
}

/// Rounds to 13 digits of `scale`, which removes what the mixing of exact amounts leaves behind.
fn without_residue(value: f64, scale: f64) -> f64 {
    let factor = 10f64.powi(12 - scale.max(value.abs()).log10().floor() as i32);
    (value * factor).round() / factor + 0.0
}
