//! A panic prints its message and then traps. `js/guard.ts` turns the trap into an error, and replaces the instance.

use wasm_bindgen::prelude::*;

/// Runs in every new instance.
#[wasm_bindgen(start, private)]
fn print_panics() {
    console_error_panic_hook::set_once();
}
