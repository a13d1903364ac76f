//! The package's functions for duels and wagers. Their doc comments become those of the TypeScript types.

use wasm_bindgen::prelude::*;

use super::read::{self, named, object, optional};
use super::write::{Reply, reply};
use crate::wager::workings;

/// The odds of a duel: gambler's ruin with ties.
#[wasm_bindgen(unchecked_return_type = "DuelResult")]
pub fn duel(#[wasm_bindgen(unchecked_param_type = "Duel")] duel: JsValue) -> Reply {
    reply(&crate::duel(&object(&duel, "duel")?)?)
}

/// Reads groups of `n m p q`, and writes each one's chance to win on a line, to two decimals.
#[wasm_bindgen(js_name = duelText, unchecked_return_type = "string")]
pub fn duel_text(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Reply {
    reply(&crate::duel_text(&read::text(&text)?)?)
}

/// What has happened in a duel by each of `rounds`; without them, by about 100 rounds that span the likely lengths.
#[wasm_bindgen(js_name = duelTimeline, unchecked_return_type = "DuelRound[]")]
pub fn duel_timeline(
    #[wasm_bindgen(unchecked_param_type = "Duel")] duel: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "readonly number[]")] rounds: JsValue,
) -> Reply {
    reply(&crate::duel_timeline(
        &object(&duel, "duel")?,
        optional::<Vec<u64>>(&rounds, "rounds")?.as_deref(),
    )?)
}

/// The smallest `n` that wins with at least the chance `target`, or `null` where no stake is enough.
#[wasm_bindgen(js_name = stakeNeeded, unchecked_return_type = "number | null")]
pub fn stake_needed(
    #[wasm_bindgen(unchecked_param_type = "DuelWithoutStake")] duel: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Chance")] target: JsValue,
) -> Reply {
    reply(&crate::stake_needed(&object(&duel, "duel")?, named(&target, "target")?)?)
}

/// The smallest `p` that wins with at least the chance `target`, or `null` where not even 1 is enough.
#[wasm_bindgen(js_name = chanceNeeded, unchecked_return_type = "number | null")]
pub fn chance_needed(
    #[wasm_bindgen(unchecked_param_type = "DuelWithoutChance")] duel: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Chance")] target: JsValue,
) -> Reply {
    reply(&crate::chance_needed(&object(&duel, "duel")?, named(&target, "target")?)?)
}

/// (r + x) / (1 − x): the expected rounds from a state that repeats with chance `x`. `r` is the sum, over the
/// outcomes that leave it, of chance × (1 + rounds left after it), and is *not* normalised by 1 − x.
#[wasm_bindgen(js_name = roundsLeft, unchecked_return_type = "number")]
pub fn rounds_left(
    #[wasm_bindgen(unchecked_param_type = "number")] r: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Chance")] x: JsValue,
) -> Reply {
    reply(&crate::rounds_left(named(&r, "r")?, named(&x, "x")?)?)
}

/// The setter's penalty and net for a surrender in each round, up to `rounds` or until the guesser has nothing.
#[wasm_bindgen(js_name = wagerLedger, unchecked_return_type = "LedgerRow[]")]
pub fn wager_ledger(
    #[wasm_bindgen(unchecked_param_type = "WagerBets")] wager: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "number")] rounds: JsValue,
) -> Reply {
    reply(&crate::wager_ledger(&object(&wager, "wager")?, optional(&rounds, "rounds")?)?)
}

/// Best play for both sides of the guessing wager.
#[wasm_bindgen(unchecked_return_type = "WagerResult")]
pub fn wager(#[wasm_bindgen(unchecked_param_type = "Wager")] wager: JsValue) -> Reply {
    reply(&crate::wager(&object(&wager, "wager")?)?)
}

/// For the page.
#[wasm_bindgen(js_name = wagerWorkings, unchecked_return_type = "Working[]")]
pub fn wager_workings(#[wasm_bindgen(unchecked_param_type = "WagerBets")] wager: JsValue) -> Reply {
    reply(&workings::workings(&object(&wager, "wager")?)?)
}

/// For the page.
#[wasm_bindgen(js_name = wagerMinimum)]
pub fn wager_minimum(funds: f64) -> Option<f64> {
    workings::minimum(funds)
}
