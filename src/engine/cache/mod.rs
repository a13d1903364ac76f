//! Remembers what the rules say. Armies become numbers, and dice become distributions over those numbers.

mod armies;
mod assignments;
mod comparisons;
mod decision;
mod distributions;
mod mixture;
mod salvos;
mod tallies;

pub use armies::{Armies, ArmyId, EventId, Path, Paths, Position};
pub use assignments::Assignments;
pub use comparisons::{Comparisons, DICE_COUNTS};
pub use decision::{Branch, Decision};
pub use distributions::{Distribution, Distributions};
pub use mixture::Mixture;
pub use salvos::{Salvo, Salvos, Shot, no_hits, target_key};
pub use tallies::{Cast, Tallies};
