//! Holds each fast solver against the graph, and the graph against values that are worked out without it.

mod by_hand;
mod random;
mod solvers;

use serde_json::Value;

use super::Battle;
use crate::engine::Choice;

const GRAPH: Choice = |_, _| None;

fn read(battle: &Value) -> Battle {
    crate::from_json(&battle.to_string()).unwrap_or_else(|error| panic!("{error} in {battle}"))
}
