//! The package's functions. Their doc comments become those of the TypeScript types.

use wasm_bindgen::prelude::*;

use super::read::{self, named, object, optional};
use super::write::{Reply, parsed, reply};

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

/// The exact odds of a dice battle.
#[wasm_bindgen(unchecked_return_type = "BattleResult")]
pub fn battle(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply(&crate::battle(&object(&battle, "battle")?)?)
}

/// What has happened in a battle by each of `rounds`; without them, until 99.9% of battles have ended.
#[wasm_bindgen(js_name = battleTimeline, unchecked_return_type = "BattleRound[]")]
pub fn battle_timeline(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "readonly number[]")] rounds: JsValue,
) -> Reply {
    reply(&crate::battle_timeline(
        &object(&battle, "battle")?,
        optional::<Vec<u64>>(&rounds, "rounds")?.as_deref(),
    )?)
}

/// How a battle at the table stands, and what to do now. `moves` has the index of the option taken at each point so far.
#[wasm_bindgen(js_name = playOut, unchecked_return_type = "PlayOut")]
pub fn play_out(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "readonly number[]")] moves: JsValue,
) -> Reply {
    reply(&crate::play_out(
        &object(&battle, "battle")?,
        &optional::<Vec<u64>>(&moves, "moves")?.unwrap_or_default(),
    )?)
}

/// The attacker's chance to win with any hit points left, fighting on to the end.
#[wasm_bindgen(js_name = winMap, unchecked_return_type = "WinMap")]
pub fn win_map(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply(&crate::win_map(&object(&battle, "battle")?)?)
}

/// The policy of retreat with the highest expected profit, and the battle's result under it.
#[wasm_bindgen(js_name = bestRetreat, unchecked_return_type = "BestRetreat")]
pub fn best_retreat(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "RetreatQuestion")] question: JsValue,
) -> Reply {
    let question = if question.is_undefined() { Default::default() } else { object(&question, "question")? };
    reply(&crate::best_retreat(&object(&battle, "battle")?, &question)?)
}

/// The smallest count of a unit that gives a side the target chance, or `null` if none within the limit does.
#[wasm_bindgen(js_name = unitsNeeded, unchecked_return_type = "number | null")]
pub fn units_needed(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_param_type = "UnitsQuestion")] question: JsValue,
) -> Reply {
    reply(&crate::units_needed(&object(&battle, "battle")?, &object(&question, "question")?)?)
}

/// The odds of a battle and the steps that follow it: waves, counter-attacks and advances.
#[wasm_bindgen(unchecked_return_type = "CampaignResult")]
pub fn campaign(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply(&crate::campaign(&object(&battle, "battle")?)?)
}

/// The best purchase for a budget, or the cheapest for a target, or `null` if none reaches that.
#[wasm_bindgen(js_name = bestArmy, unchecked_return_type = "BestArmy | null")]
pub fn best_army(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ArmyQuestion")] question: JsValue,
) -> Reply {
    reply(&crate::best_army(&object(&battle, "battle")?, &object(&question, "question")?)?)
}

/// The order of loss with the highest chance, as indices into a side's units.
#[wasm_bindgen(js_name = bestOrder, unchecked_return_type = "BestOrder")]
pub fn best_order(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "OrderQuestion")] question: JsValue,
) -> Reply {
    let question = if question.is_undefined() { Default::default() } else { object(&question, "question")? };
    reply(&crate::best_order(&object(&battle, "battle")?, &question)?)
}

/// The best share of a pool of units among several attacks.
#[wasm_bindgen(js_name = bestSplit, unchecked_return_type = "BestSplit")]
pub fn best_split(#[wasm_bindgen(unchecked_param_type = "Split")] split: JsValue) -> Reply {
    reply(&crate::best_split(&object(&split, "split")?)?)
}

/// The damage that a bombing raid does, and what it costs.
#[wasm_bindgen(unchecked_return_type = "RaidResult")]
pub fn raid(#[wasm_bindgen(unchecked_param_type = "Raid")] raid: JsValue) -> Reply {
    reply(&crate::raid(&object(&raid, "raid")?)?)
}

/// The built-in rule sets: fresh copies, which may be changed and passed as a battle's `game`.
#[wasm_bindgen(unchecked_return_type = "RuleSet[]")]
pub fn games() -> Reply {
    parsed(&crate::rules::TEXTS.map(|(_, text)| text))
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
