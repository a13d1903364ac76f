//! The engine that always applies. It knows the rules only through [`Field::next`](crate::plan::Field::next).
//!
//! No step raises an army's rank, so states are taken rank by rank. Those of one pair of ranks form a small [`layer`],
//! which holds every cycle: rounds without hits, and repairs. Its strongly connected components are solved in order,
//! by elimination, and by policy iteration where a cycle has choices.

mod components;
mod elimination;
mod flow;
mod gains;
mod layer;
mod queue;
mod tables;
mod worths;

pub use flow::Flow;
pub use worths::{Goal, Worths};
