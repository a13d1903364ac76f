//! The engines that solve a plan. `graph` always applies. The fast solvers stand in front of it: each takes the
//! repeating round if it knows every step of it, and declines otherwise. `docs/maths.md` derives them all.

mod appraisal;
mod compared;
mod endings;
mod fight;
mod fleet;
mod graph;
mod ladder;
mod rare_hits;
mod solver;

pub use appraisal::{Appraisal, Decision, appraise, spell_out_orders, worths_of_starts};
pub use endings::Endings;
pub use fight::Fight;
pub use graph::Goal;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use solver::SOLVERS;
pub use solver::{Choice, fastest};
