//! Exact odds for board games. Nothing is sampled.
//!
//! | Model | Odds | Advice |
//! |---|---|---|
//! | Duel: gambler's ruin with ties | [`duel`], [`duel_text`] | [`duel_timeline`], [`stake_needed`], [`chance_needed`] |
//! | Dice battle | [`battle`], [`games`] | [`battle_timeline`], [`win_map`], [`best_retreat`], [`units_needed`] |
//! | Guessing wager | [`wager_ledger`] | [`wager`] |
//!
//! Inputs are plain structs, which [`from_json`] also reads. Bad input is an [`Error`] that names the field.
//! The battle inputs here are the basic ones. Those of [`ask`] have every key: factions, seaborne units and the rest.

pub mod ask;
mod dice;
mod duel;
mod engine;
mod error;
mod input;
mod plan;
mod rules;
mod wager;
#[cfg(feature = "wasm")]
mod wasm;

#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct ExamplesInTheManual;

pub use ask::released::{
    Battle, Options, Reinforcement, Retreat, Side, Unit, UnitsQuestion, battle, battle_timeline,
    best_retreat, units_needed, win_map,
};
pub use ask::{
    BattleResult, BattleRound, BestRetreat, CostSwing, Outcomes, RetreatQuestion, SideResult, SideRound,
    WinMap, rounds_left,
};
pub use duel::{
    Duel, DuelResult, DuelRound, DuelWithoutChance, DuelWithoutStake, chance_needed, duel, duel_text,
    duel_timeline, stake_needed,
};
pub use error::{Error, ErrorCode, Result};
pub use input::{Chance, LossOrder, Role, from_json};
pub use rules::{Game, RuleSet, games};
pub use wager::{LedgerRow, PenaltyStage, Wager, WagerBets, WagerResult, WagerRound, wager, wager_ledger};
