//! What callers hand in, and the readers that check it.

mod chance;
mod json;
pub mod names;
mod reader;
pub mod typed;
mod value;

pub use chance::Chance;
pub use value::{Meter, Value, from_json};
