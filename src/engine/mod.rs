//! Solves a plan. An [`Engine`] holds all that the rules do not: the caches, the pruner, the budget and the policy.
//!
//! The solver `graph` always applies. The fast solvers stand in front of it: each takes the repeating round if it knows
//! all its dice, and declines otherwise. `docs/maths.md` derives them all.

mod cache;
mod compared;
mod context;
mod cycles;
mod endings;
mod fight;
mod fleet;
mod graph;
mod induction;
mod ladder;
mod payoff;
mod play;
mod policy;
mod rare_hits;
mod search;
mod select;
mod solver;
mod strategy;
mod transition;
mod value;
pub mod walk;

pub use cache::{ArmyId, Position};
pub use context::Engine;
pub use endings::Endings;
pub use fight::Fight;
pub use graph::{Advice, Observer};
pub use induction::{cover_map, evaluate, fight, fight_for, prepare, values_of_starts};
pub use payoff::{Goal, Payoff, TIE_OF_CHANCES, success};
pub use play::has_choices;
pub use policy::{RetreatPolicy, RetreatSearch};
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use select::SOLVERS;
pub use select::fastest;
pub use solver::Select;
pub use transition::{Start, grid};
pub use value::Value;
