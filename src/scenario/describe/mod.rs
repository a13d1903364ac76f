//! What the page must know of a battle to draw its controls, so that it repeats no rule.

mod game;
mod remarks;
mod side;
mod steps;

pub use game::describe;
pub use remarks::survey;
pub use steps::describe_steps;
