//! What the page and the command need beyond the package's API, so that they read input as it does.
//! The package does not export these.

use wasm_bindgen::prelude::*;

use super::read::{self, object};
use super::write::{Reply, reply};
use crate::input::Chance;
use crate::input::Value;
use crate::input::typed;
use crate::rules::Battle;

#[wasm_bindgen(js_name = readChance)]
pub fn read_chance(text: &str) -> Result<f64, JsValue> {
    Ok(text.parse::<Chance>()?.get())
}

#[wasm_bindgen(js_name = readNumber)]
pub fn read_number(text: &str) -> Result<f64, JsValue> {
    Ok(typed::number(text)?)
}

/// Unlike `JSON.parse`, this names the line of a mistake and refuses a key that is given twice.
#[wasm_bindgen(js_name = checkJson)]
pub fn check_json(#[wasm_bindgen(unchecked_param_type = "string")] text: JsValue) -> Result<(), JsValue> {
    Ok(Value::from_json(&read::text(&text)?).map(drop)?)
}

/// The battle's result if it takes no more than `work` steps, or else `null`.
#[wasm_bindgen(js_name = battleWithin, unchecked_return_type = "BattleResult | null")]
pub fn battle_within(#[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue, work: u32) -> Reply {
    match crate::ask::battle_within(&object(&battle, "battle")?, work.into()) {
        Err(error) if error.is_out_of_work() => Ok(JsValue::NULL),
        result => reply(&result?),
    }
}

/// Checks a battle's shape and its rule set without solving it, and returns the id of its theatre, if it has a game.
#[wasm_bindgen(js_name = theatreOf)]
pub fn theatre_of(
    #[wasm_bindgen(unchecked_param_type = "Battle")] battle: JsValue,
) -> Result<Option<String>, JsValue> {
    Ok(object::<Battle>(&battle, "battle")?.theatre_id()?)
}

#[wasm_bindgen(js_name = sameName)]
pub fn same_name(one: &str, other: &str) -> bool {
    crate::input::names::same(one, other)
}
