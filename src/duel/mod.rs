//! The duel: gambler's ruin with ties.

mod input;
mod needed;
mod odds;
mod rows;
mod table;
mod text;
mod timeline;

pub use input::Duel;
pub use needed::{DuelWithoutChance, DuelWithoutStake, chance_needed, stake_needed};
pub use odds::{DuelResult, duel};
pub use text::duel_text;
pub use timeline::{DuelRound, duel_timeline};
