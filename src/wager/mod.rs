//! The wager: a guesser bets every round, and the setter follows or surrenders for a penalty.

mod ledger;
mod money;
mod penalty;
mod play;
mod saddle;
mod terms;
#[cfg(feature = "wasm")]
pub mod workings;

pub use ledger::{LedgerRow, WagerBets, wager_ledger};
pub use penalty::PenaltyStage;
pub use play::{Wager, WagerResult, WagerRound, wager};
