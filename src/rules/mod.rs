//! Games as data: the rule sets, their format, and how one is loaded.

mod built_in;
mod check;
mod format;
mod game;
mod load;
mod migrate;
#[cfg(test)]
mod schema;

#[cfg(feature = "wasm")]
pub use built_in::TEXTS;
pub use built_in::{games, plain};
pub use format::Rules;
pub use game::Game;
pub use load::RuleSet;
