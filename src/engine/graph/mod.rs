//! The solver that always applies. It knows the rules only through [`Engine::next`](super::Engine::next).
//!
//! No step raises an army's rank, so states are taken rank by rank. Those of one pair of ranks form a small [`layer`],
//! which holds every cycle: rounds without hits, and repairs. Its strongly connected components are solved in order,
//! by elimination, and by policy iteration where a cycle has choices.

mod components;
mod elimination;
mod flow;
mod gains;
mod layer;
mod payoff;
mod queue;
mod tables;
mod values;

pub use flow::{Flow, values_near};
pub use payoff::Payoff;
pub use values::{Advice, Observer, Values};
