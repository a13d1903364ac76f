//! The questions that players ask beyond the odds.

mod maps;
mod timeline;
mod units_needed;

pub use maps::{BestRetreat, RetreatQuestion, WinMap, best_retreat, win_map};
pub use timeline::{BattleRound, SideRound, battle_timeline};
pub use units_needed::{Reinforcement, UnitsQuestion, units_needed};
