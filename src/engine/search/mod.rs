//! Best play, by expectiminimax: what every state is worth when each choice is made as well as it can be.
//!
//! A state is valued on demand, from those that follow it. Those of one pair of ranks can lead to each other, so they
//! wait in a [`layer`] and are solved together. The result is a [`Strategy`](super::strategy::Strategy), by which the engine then makes the choices
//! for any other solver.

mod follow;
mod layer;
mod minimax;
mod moves;

pub use follow::{follow, next};
pub use minimax::{Search, value_of_ending};
pub use moves::{Dice, Moves, breadth_in, moves, shown};
