//! Retreat advice that a player can follow: rules that count only hit points, and exactly what they earn.
//! The best policy may tell apart armies of equal strength, so it can earn more.

use serde::Serialize;

use super::odds::solve;
use super::{RetreatQuestion, best_retreat};
use crate::engine::fastest;
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Role::Attacker;
use crate::plan::mechanics::retreat::Orders;
use crate::rules::Battle;

#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RetreatAdvice {
    rows: usize,
    columns: usize,
    /// Laid out as a win map: 1 where the rules say to retreat.
    #[serde(serialize_with = "super::typed_arrays::uint8_array")]
    #[tsify(type = "Uint8Array")]
    retreats: Vec<u8>,
    profit: f64,
    profit_to_the_end: f64,
    best_profit: f64,
}

pub fn retreat_advice(battle: &Battle, question: &RetreatQuestion) -> Result<RetreatAdvice> {
    let (best, mut plan) = (best_retreat(battle, question)?, battle.plan()?);
    let mut earned = |orders| {
        plan.orders[Attacker] = orders;
        solve(&plan, &Budget::full(), fastest).map(|result| result.profit(question.prize))
    };
    let mut rules = Orders::default();
    for (cell, _) in best.retreats.iter().enumerate().filter(|(_, retreats)| **retreats == 1) {
        rules.strengths.add(cell / best.columns, cell % best.columns, 1.0);
    }
    Ok(RetreatAdvice {
        profit: earned(rules)?,
        profit_to_the_end: earned(Orders::default())?,
        best_profit: best.expected_profit,
        rows: best.rows,
        columns: best.columns,
        retreats: best.retreats,
    })
}
