//! The containers of probability that the solvers share. They know nothing of armies.

mod band;
pub mod binomial;
mod grid;
mod hits;
mod id_list;
mod lane_band;
mod order;
mod pruner;
pub mod search;
pub mod simd;
mod sums;

pub use band::{BLOCK, Band, overlap, product_core};
pub use grid::Grid;
pub use hits::{Dice, Hits};
pub use id_list::{IdList, slot};
pub use lane_band::LaneBand;
pub use order::sort_by_number;
pub use pruner::Pruner;
pub use sums::summed;
