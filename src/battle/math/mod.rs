//! The containers of probability that the solvers share. They know nothing of armies.

mod band;
mod grid;
mod hits;
mod pruner;
pub mod simd;

pub use band::Band;
pub use grid::Grid;
pub use hits::Hits;
pub use pruner::Pruner;
