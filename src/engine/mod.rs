//! Solves a plan. An [`Engine`] holds all that the rules do not: the caches, the pruner, the budget and the policy.
//!
//! [`moves`] says what follows a state. [`backward`] gives every state its value, from which [`best`] finds the best play.
//! [`forward`] then moves the probability to the endings. Both take a second [`look`] where the players may change the dice.
//! The kernels [`ladder`], [`fleet`] and [`compared`] stand in for both passes where the sides follow scripts: each takes the
//! repeating round if it knows all its dice, and declines otherwise. `docs/maths.md` derives them all.

mod backward;
mod best;
mod cache;
mod compared;
mod context;
mod cycles;
mod endings;
mod fight;
mod fleet;
mod forward;
mod induction;
mod ladder;
mod look;
mod moves;
mod outcomes;
mod payoff;
mod policy;
mod proof;
mod rare_hits;
mod select;
mod solver;
mod state;
pub mod walk;

pub use best::{Coverage, has_choices};
pub use cache::{ArmyId, Position};
pub use context::Engine;
pub use endings::Endings;
pub use fight::Fight;
pub use induction::{
    Advice, Observer, fight, map_cells, measure_map, measure_starts, prepare, searched_value,
    values_of_starts,
};
pub use payoff::{Goal, Measure, Payoff};
pub use proof::Proof;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use select::SOLVERS;
pub use select::fastest;
pub use solver::Select;
pub use state::{Start, grid};
