//! The crossing between JavaScript and Rust, in both directions.

use js_sys::{Float64Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{battles, duels};

fn js(expression: &str) -> JsValue {
    Function::new_no_args(&format!("return {expression}")).call0(&JsValue::UNDEFINED).unwrap()
}

fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap()
}

#[wasm_bindgen_test]
fn a_result_is_a_plain_object_and_keeps_infinity() {
    let result = duels::duel(js("{n: 1, m: 1, p: 0, q: '0%', other: undefined}")).unwrap();
    assert_eq!(get(&result, "endless"), 1.0);
    assert_eq!(get(&result, "expectedRounds"), f64::INFINITY);
}

#[wasm_bindgen_test]
fn a_refusal_is_an_error_with_a_code_and_a_field() {
    let error = duels::duel(js("{n: 1, m: 1, p: NaN, q: 0}")).unwrap_err();
    assert!(error.is_instance_of::<js_sys::Error>());
    assert_eq!(get(&error, "message"), "p: NaN is not a chance from 0 to 1");
    assert_eq!((get(&error, "code"), get(&error, "field")), ("invalid-input".into(), "p".into()));
}

#[wasm_bindgen_test]
fn a_getter_that_throws_is_caught() {
    let error = duels::duel(js("{get n() { throw 1 }}")).unwrap_err();
    assert_eq!(get(&error, "field"), "n");
}

#[wasm_bindgen_test]
fn a_map_is_a_copy_that_outlives_growing_memory() {
    let map =
        battles::win_map(js("{attacker: {units: [{count: 1, hit: 1}]}, defender: {units: []}}")).unwrap();
    std::hint::black_box(vec![1u8; 32 << 20]);
    assert_eq!(get(&map, "attackerWins").unchecked_into::<Float64Array>().to_vec(), [0.0, 1.0]);
}
