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

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let code = match error.code() {
            ErrorCode::InvalidInput => "invalid-input",
            ErrorCode::TooLarge => "too-large",
        };
        let thrown = js_sys::Error::new(&error.to_string());
        for (key, value) in [("code", code), ("field", error.field())] {
            // A new error takes any property.
            let _ = Reflect::set(&thrown, &key.into(), &value.into());
        }
        thrown.into()
    }
}
