//! Copies a JavaScript value in. Every look at it can run the caller's getters and proxies, so each one
//! catches: an exception must not unwind through Rust.

use js_sys::{Array, JsString};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::error::limits;
use crate::error::{At, Error, Result, excerpt};
use crate::input::{Meter, Value};

// It catches for itself, since wasm-bindgen's `catch` leaks the slot of a result that never comes.
#[wasm_bindgen(inline_js = "export function guarded(look, object, key) {
    try {
        return [look === 0 ? object[key] : look === 1 ? Object.keys(object) : Object.prototype.toString.call(object)];
    } catch {}
}")]
extern "C" {
    fn guarded(look: u8, object: &JsValue, key: &JsValue) -> Option<Array>;
}

enum Look {
    Entry,
    Keys,
    Tag,
}

/// Reads an object argument. Its keys begin the paths, and `name` stands for the whole.
pub fn object<T: DeserializeOwned>(value: &JsValue, name: &str) -> Result<T> {
    copy(value)
        .and_then(|value| T::deserialize(&value))
        .map_err(|error| if error.field().is_empty() { error.at(name) } else { error })
}

/// Reads an argument whose name begins every path.
pub fn named<T: DeserializeOwned>(value: &JsValue, name: &str) -> Result<T> {
    copy(value).and_then(|value| T::deserialize(&value)).at(name)
}

pub fn optional<T: DeserializeOwned>(value: &JsValue, name: &str) -> Result<Option<T>> {
    if value.is_undefined() { Ok(None) } else { named(value, name).map(Some) }
}

/// Reads a text argument that may be long.
pub fn text(value: &JsValue) -> Result<String> {
    match value.dyn_ref::<JsString>() {
        Some(text) => limits::TEXT.check(text.length().into()).map(|_| text.into()).at("text"),
        None => named(value, "text"),
    }
}

/// Measures the text before it is copied.
fn string(text: &JsString, meter: &mut Meter) -> Result<String> {
    meter.admit_text(text.length() as usize).map(|()| text.into())
}

fn copy(value: &JsValue) -> Result<Value> {
    copy_level(value, &mut Meter::default(), 0)
}

fn copy_level(value: &JsValue, meter: &mut Meter, depth: u64) -> Result<Value> {
    meter.admit(depth)?;
    if let Some(number) = value.as_f64() {
        return Ok(Value::Number(number));
    }
    if let Some(text) = value.dyn_ref() {
        return string(text, meter).map(Value::Text);
    }
    if !value.is_object() {
        return Ok(value.as_bool().map_or_else(|| Value::Other(describe(value)), Value::Bool));
    }
    match look(Look::Tag, value, &JsValue::UNDEFINED)?.as_string().unwrap_or_default().as_str() {
        "[object Object]" | "[object Module]" => copy_object(value, meter, depth),
        tag if tag.ends_with("Array]") => copy_list(value, meter, depth),
        // A Map, say, has no keys of its own, and would pass for an empty object.
        _ => Ok(Value::Other("this kind of object")),
    }
}

fn copy_list(list: &JsValue, meter: &mut Meter, depth: u64) -> Result<Value> {
    let length = look(Look::Entry, list, &"length".into())?.as_f64().unwrap_or(0.0);
    let length = limits::VALUES.check(length as u64)? as u32;
    let item = |index: u32| copy_level(&look(Look::Entry, list, &index.into())?, meter, depth + 1);
    let items =
        (0..length).map(item).enumerate().map(|(index, item)| item.map_err(|error| error.at_index(index)));
    items.collect::<Result<_>>().map(Value::List)
}

fn copy_object(object: &JsValue, meter: &mut Meter, depth: u64) -> Result<Value> {
    let mut entries = Vec::new();
    for key in look(Look::Keys, object, &JsValue::UNDEFINED)?.unchecked_into::<Array>() {
        let name = string(key.unchecked_ref(), meter)?;
        let mut copy_entry = || {
            let value = look(Look::Entry, object, &key)?;
            // A key set to `undefined` counts as absent.
            copy_level(&value, meter, depth + 1).map(|copy| (!value.is_undefined()).then_some(copy))
        };
        if let Some(value) = copy_entry().map_err(|error| error.at(&excerpt(&name)))? {
            entries.push((name, value));
        }
    }
    Ok(Value::Object(entries))
}

fn describe(value: &JsValue) -> &'static str {
    match value {
        _ if value.is_undefined() => "undefined",
        _ if value.is_null() => "null",
        _ if value.is_bigint() => "a BigInt",
        _ if value.is_symbol() => "a symbol",
        _ => "a function",
    }
}

fn look(look: Look, object: &JsValue, key: &JsValue) -> Result<JsValue> {
    let threw = || Error::new(("getter-threw", "reading this value threw an exception"), &[]);
    guarded(look as u8, object, key).map(|result| result.get(0)).ok_or_else(threw)
}
