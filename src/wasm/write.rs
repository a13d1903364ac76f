//! Hands results and errors out to JavaScript.

use js_sys::Reflect;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Error, ErrorCode};

pub type Reply = Result<JsValue, JsValue>;

/// Plain objects and arrays, and `null` where there is no answer.
pub fn reply(result: &impl Serialize) -> Reply {
    Ok(result.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// For the page, to which whatever is absent is `undefined`.
pub fn reply_inside(result: &impl Serialize) -> Reply {
    Ok(result.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))?)
}

/// `undefined` where the work that was allowed ran out.
pub fn if_in_time(result: crate::Result<impl Serialize>) -> Reply {
    match result {
        Err(error) if error.is_out_of_work() => Ok(JsValue::UNDEFINED),
        result => reply(&result?),
    }
}

/// A list of fresh objects.
pub fn parsed(texts: &[&str]) -> Reply {
    texts.iter().map(|text| js_sys::JSON::parse(text)).collect::<Result<js_sys::Array, _>>().map(Into::into)
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let code = match error.code() {
            ErrorCode::InvalidInput => "invalid-input",
            ErrorCode::TooLarge => "too-large",
        };
        let thrown = js_sys::Error::new(&error.to_string());
        // A new object takes any property.
        let set = |object: &JsValue, key: &str, value: JsValue| _ = Reflect::set(object, &key.into(), &value);
        let values = js_sys::Object::new();
        error.values().for_each(|(name, value)| set(&values, name, value.into()));
        for (key, value) in [("code", code), ("field", error.field()), ("messageId", error.message_id())] {
            set(&thrown, key, value.into());
        }
        set(&thrown, "values", values.into());
        thrown.into()
    }
}
