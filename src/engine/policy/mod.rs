//! How the players choose where the engine does not search, and what it knows of armies that narrows a search.

mod dominance;
mod merit;
mod replay;
mod retreat;
mod script;
mod tactics;

pub use dominance::Dominance;
pub use merit::Merit;
pub use replay::Replay;
pub use retreat::{RetreatPolicy, RetreatSearch};
pub use script::Script;
pub use tactics::{Tactics, lone_unit};
