//! Effects: what factions, technologies and cards do, in a closed vocabulary of moments and actions.

mod acts;
mod check;
mod format;
mod lower;

pub use acts::Effects;
pub use check::{Vocabulary, check_among};
pub use format::{Action, Effect, Faction, Moment, Rule, Whose, select};
pub use lower::{Held, put_in_play};
