//! The forward pass, which moves probability from a battle's start to its endings. It knows the rules only through
//! [`transition`].
//!
//! No step raises an army's rank, so states are taken rank by rank. Those of one pair of ranks form a small [`layer`],
//! which holds every cycle: rounds without hits, and repairs. Its strongly connected components are solved in order,
//! by elimination.

mod flow;
mod layer;
mod queue;
mod tables;
mod transition;

pub use flow::Flow;
pub use transition::{Transition, transition};
