//! Reads text for the page and the command as the maths would. Every module has these.

use wasm_bindgen::prelude::*;

use super::read;
use crate::input::{Chance, parse_json, typed};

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
    Ok(parse_json(&read::text(&text)?).map(drop)?)
}
