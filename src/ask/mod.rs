//! The questions that players ask of a battle.

mod rounds_left;

pub use rounds_left::rounds_left;
