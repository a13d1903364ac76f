//! How the players choose, wherever the engine does not search for the best.

mod retreat;
mod script;

pub use retreat::{RetreatPolicy, RetreatSearch};
pub use script::{Script, target_priority};
