//! Attacks: one side rolls once, with symbol dice, rerolls and saves.
//!
//! ```text
//! rule set + profiles ─► Figures ─► Volley ─► Outcomes ─► Standings ─► answer
//! ```
//!
//! A rule set is a pipeline of stages that work on a pool of symbols. `figures` reads the weapons and the target, and
//! `lower` puts their figures into the stages, which gives one `volley` for each weapon. `solver` follows every
//! pool that can come up, `rerolls` makes the players' choices, and `allocation` turns symbols into damage.

mod allocation;
mod best_dice;
mod expression;
mod figures;
mod format;
mod goal;
mod lower;
mod odds;
mod outcomes;
mod printed;
mod quantity;
mod rerolls;
mod rule_set;
mod scope;
mod setting;
mod solver;
mod volley;

pub use best_dice::{BestDice, DiceQuestion, best_dice};
pub use figures::Profile;
#[cfg(test)]
pub(crate) use format::AttackRules;
pub use goal::Bounds;
#[cfg(feature = "attacks")]
pub(crate) use odds::attack_within;
pub use odds::{Attack, AttackResult, attack};
#[cfg(feature = "attacks")]
pub(crate) use rule_set::TEXTS;
pub use rule_set::{AttackGame, AttackRuleSet, attack_games};
