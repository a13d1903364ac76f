//! Holds each kernel against the general passes, and those against values that are worked out without it.

mod by_hand;
pub mod random;
mod ranges;
mod solvers;

use serde_json::Value;

use super::Battle;
use crate::engine::Select;

const NO_KERNEL: Select = |_, _| None;

fn read(battle: &Value) -> Battle {
    crate::testing::read(battle).unwrap_or_else(|error| panic!("{error} in {battle}"))
}
