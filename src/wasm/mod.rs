//! The JavaScript bindings: the only module that knows wasm-bindgen. Nothing here does any maths.

mod api;
mod page;
mod paint;
mod read;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod write;

/// Quicker and smaller than the default.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
