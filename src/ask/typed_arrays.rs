//! Hands maps to JavaScript as typed arrays.

use js_sys::{Float64Array, Uint8Array};
use serde::Serializer;

pub fn float64_array<S: Serializer>(values: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
    serde_wasm_bindgen::preserve::serialize(&Float64Array::from(values), serializer)
}

pub fn some_float64_array<S: Serializer>(
    values: &Option<Vec<f64>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    float64_array(values.as_deref().unwrap_or_default(), serializer)
}

pub fn uint8_array<S: Serializer>(values: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serde_wasm_bindgen::preserve::serialize(&Uint8Array::from(values), serializer)
}
