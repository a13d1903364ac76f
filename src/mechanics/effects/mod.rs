//! Effects: what factions, technologies and cards do, in a closed vocabulary of moments and actions.

mod actions;
mod acts;
mod check;
mod format;
mod loans;
mod lower;

pub use actions::Action;
pub use acts::Effects;
pub use check::{Vocabulary, check_among};
pub use format::{Effect, Faction, Moment, Rule, Whose, select};
pub use lower::{Held, NOT_HERE, put_in_play};
