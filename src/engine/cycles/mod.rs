//! Cycles of states, such as rounds without hits and repairs: how they are found, and how each is solved.

mod components;
mod elimination;

pub use components::Components;
pub use elimination::Elimination;
