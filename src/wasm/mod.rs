//! The JavaScript bindings: the only module that knows wasm-bindgen. Nothing here does any maths.

mod api;
mod page;
mod paint;
mod read;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod write;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
