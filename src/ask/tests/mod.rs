//! Holds each fast solver against the graph, and the graph against values that are worked out without it.

mod by_hand;
mod random;
mod solvers;

use serde_json::Value;

use super::Battle;
use crate::engine::Select;

const GRAPH: Select = |_, _| None;

fn read(battle: &Value) -> Battle {
    crate::testing::read(battle).unwrap_or_else(|error| panic!("{error} in {battle}"))
}
