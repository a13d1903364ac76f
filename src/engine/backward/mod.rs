//! Backward induction: what every state is worth, with each open choice made as well as it can be.
//!
//! [`reach`] finds the armies that each step can see, and [`pass`] fills a dense [`table`] of payoffs for each such step.
//! The result is a [`Strategy`], which makes the choices when the battle is played forwards.

mod landing;
mod pass;
mod reach;
mod routes;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod tie_break;
mod ties;

pub use landing::{Bounds, route};
pub use reach::{Layout, lay_out, solve};
pub use strategy::Strategy;
pub use tie_break::TieBreak;
pub use ties::Referee;
