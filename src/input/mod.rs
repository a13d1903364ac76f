//! What callers hand in, and the readers that check it.

mod battle;
mod campaign;
mod chance;
mod counts;
mod json;
pub mod names;
mod pair;
mod reader;
pub mod typed;
mod value;

pub(crate) use battle::Stats;
pub use battle::{LossOrder, Options, Retreat, Role, Side, Unit};
pub use campaign::{CampaignStep, StepKind};
pub use chance::Chance;
pub use counts::Counts;
pub use pair::Pair;
pub use value::{Meter, Value, from_json};
