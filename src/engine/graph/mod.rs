//! The solver that always applies. It knows the rules only through [`next`](super::search::next).
//!
//! No step raises an army's rank, so states are taken rank by rank. Those of one pair of ranks form a small [`layer`],
//! which holds every cycle: rounds without hits, and repairs. Its strongly connected components are solved in order,
//! by elimination, and by policy iteration where a cycle has a retreat to decide on.

mod flow;
mod gains;
mod layer;

mod queue;
mod tables;
mod values;

pub use flow::{Flow, values_near};

pub use values::{Advice, Observer, Values};
