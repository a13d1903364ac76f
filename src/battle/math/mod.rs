//! The containers of probability that the solvers share. They know nothing of armies.

mod band;
mod grid;
mod hits;
mod pruner;
mod scatter;

pub use band::{Band, overlap, product_core};
pub use grid::Grid;
pub use hits::Hits;
pub use pruner::Pruner;
pub use scatter::Scatter;
