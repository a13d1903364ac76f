//! What the page and the command need of battles beyond the package's API, so that they read input as it does.
//! The package does not export these.

use wasm_bindgen::prelude::*;

use super::read::object;
use super::write::{Reply, if_in_time, reply_inside};
use crate::ask;
use crate::error::budget::Budget;
use crate::scenario::{Scenario, describe};

/// The battle's result if it takes no more than `work` steps.
#[wasm_bindgen(js_name = battleWithin, unchecked_return_type = "BattleResult | undefined")]
pub fn battle_within(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue, work: f64) -> Reply {
    if_in_time(ask::battle_within(&object(&battle, "battle")?, &Budget::new(work as u64)))
}

#[wasm_bindgen(js_name = campaignWithin, unchecked_return_type = "CampaignResult | undefined")]
pub fn campaign_within(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue, work: f64) -> Reply {
    if_in_time(ask::campaign_within(&object(&battle, "battle")?, &Budget::new(work as u64)))
}

/// Checks a battle's shape, its rule set and its names, without solving it.
#[wasm_bindgen(js_name = describeGame, unchecked_return_type = "Description")]
pub fn describe_game(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply_inside(&describe::describe(object(&battle, "battle")?)?)
}

#[wasm_bindgen(js_name = describeSteps, unchecked_return_type = "StepDescription[]")]
pub fn describe_steps(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply_inside(&describe::describe_steps(&Scenario::new(&object(&battle, "battle")?)?))
}

#[wasm_bindgen(unchecked_return_type = "Survey")]
pub fn survey(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue) -> Reply {
    reply_inside(&describe::survey(&Scenario::new(&object(&battle, "battle")?)?)?)
}

#[wasm_bindgen(js_name = bestPurchase, unchecked_return_type = "BestArmy | undefined")]
pub fn best_purchase(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ArmyQuestion")] question: JsValue,
    joining: &[usize],
) -> Reply {
    reply_inside(&ask::best_purchase(
        &object(&battle, "battle")?,
        &object(&question, "question")?,
        Some(joining),
    )?)
}

#[wasm_bindgen(js_name = retreatAdvice, unchecked_return_type = "RetreatAdvice")]
pub fn retreat_advice(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
    #[wasm_bindgen(unchecked_param_type = "RetreatQuestion")] question: JsValue,
) -> Reply {
    reply_inside(&ask::retreat_advice::retreat_advice(
        &object(&battle, "battle")?,
        &object(&question, "question")?,
    )?)
}

#[wasm_bindgen(js_name = usualPlay, unchecked_return_type = "UsualPlay | undefined")]
pub fn usual_play(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue, best: f64) -> Reply {
    reply_inside(&ask::usual_play::usual_play(&object(&battle, "battle")?, best)?)
}
