//! Cycles of states, such as rounds without hits and repairs: how they are found, and how each is solved.

mod components;
mod elimination;
mod equations;

pub use components::Components;
pub use elimination::Elimination;
pub use equations::{Equations, Term, Terms, is_better};
