//! How the players choose where the engine does not search.

mod replay;
mod retreat;
mod script;

pub use replay::Replay;
pub use retreat::RetreatPolicy;
pub use script::{Script, lone_unit};
