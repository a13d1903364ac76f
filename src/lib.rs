//! Exact odds for board games. Nothing is sampled.
//!
//! | Model | Odds | Advice |
//! |---|---|---|
//! | Duel: gambler's ruin with ties | [`duel`], [`duel_text`] | [`duel_timeline`], [`stake_needed`], [`chance_needed`] |
//! | Dice battle | [`battle`], [`games`] | [`battle_timeline`], [`win_map`], [`best_retreat`], [`units_needed`] |
//! | Guessing wager | [`wager_ledger`] | [`wager`] |
//!
//! Inputs are plain structs, which [`from_json`] also reads. Bad input is an [`Error`] that names the field.

mod ask;
mod battle;
mod dice;
mod duel;
mod error;
mod games;
mod input;
mod wager;
#[cfg(feature = "wasm")]
mod wasm;

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct ExamplesInTheManual;

pub use ask::rounds_left;
pub use battle::{
    Battle, BattleResult, BattleRound, BestRetreat, CostSwing, LossOrder, Options, Outcomes, Reinforcement,
    Retreat, RetreatQuestion, Role, Side, SideResult, SideRound, Unit, UnitsQuestion, WinMap, battle,
    battle_timeline, best_retreat, units_needed, win_map,
};
pub use duel::{
    Duel, DuelResult, DuelRound, DuelWithoutChance, DuelWithoutStake, chance_needed, duel, duel_text,
    duel_timeline, stake_needed,
};
pub use error::{Error, ErrorCode, Result};
pub use games::{Game, RuleSet, games};
pub use input::{Chance, from_json};
pub use wager::{LedgerRow, PenaltyStage, Wager, WagerBets, WagerResult, WagerRound, wager, wager_ledger};
