//! The JavaScript bindings: the only module that knows wasm-bindgen. Nothing here does any maths.

mod api;
#[cfg(target_arch = "wasm32")]
mod heap;
mod page;
mod paint;
mod panic;
mod read;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod write;
