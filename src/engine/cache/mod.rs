//! Remembers what the rules say. Armies become numbers, and dice become distributions over those numbers.

mod armies;
mod assignments;
mod casts;
mod choices;
mod comparisons;
mod compositions;
mod distributions;
mod dominance;
mod joint;
mod mixture;
mod nomination;
mod ranking;
mod rolls;
mod salvos;
mod soundness;
mod working_set;

pub use armies::{Armies, ArmyId, EventId, Path, Paths, Position};
pub use assignments::{Assignments, assigned, scope_in};
pub use casts::{Cast, Chances, Recast};
pub use choices::{Breadth, Choice, Choices, Fork, Scope, position_of, settled, undecided};
pub use comparisons::{Comparisons, DICE_COUNTS};
pub use compositions::{hands, ways_to_be_left};
pub use distributions::{Distribution, Distributions};
pub use joint::{Branch, Joint};
pub use mixture::Mixture;
pub use nomination::Nomination;
pub use ranking::{Outlook, Ranking};
pub use rolls::{Roll, Rolls};
pub use salvos::{Salvo, Salvos, Shot, no_hits, target_key};
pub use soundness::Soundness;
pub use working_set::{Standing, WorkingSet};
