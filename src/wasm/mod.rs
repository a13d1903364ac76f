//! The JavaScript bindings: the only module that knows wasm-bindgen. Nothing here does any maths.

#[cfg(feature = "attacks")]
mod attacks;
#[cfg(feature = "battles")]
mod battles;
#[cfg(feature = "duels")]
mod duels;
#[cfg(target_arch = "wasm32")]
mod heap;
#[cfg(feature = "battles")]
mod page;
#[cfg(feature = "battles")]
mod paint;
mod panic;
mod read;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;
mod text;
mod write;
