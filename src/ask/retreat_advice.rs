//! Retreat advice that a player can follow: rules that count only hit points, and exactly what they earn.
//! The best policy may tell apart armies of equal strength, so it can earn more.

use serde::Serialize;

use super::maps::with_profit;
use super::odds::as_listed;
use super::{BattleResult, RetreatQuestion, best_retreat};
use crate::engine::{self, Engine, Fight, RetreatPolicy, fastest, grid};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Role::Attacker;
use crate::scenario::{Battle, Scenario};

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
    let (best, plan) = (best_retreat(battle, question)?, Scenario::new(battle)?.only_plan()?);
    let earned = |policy| {
        let budget = Budget::full();
        let mut engine = Engine::new(&plan, &budget);
        engine.set_retreats(engine.retreats().clone().with(Attacker, policy));
        let mut starts = as_listed();
        with_profit(&plan, question.prize, |profit| {
            engine::prepare(&mut engine, &mut starts, fastest, profit)
        })?;
        let endings = Fight::open(&mut engine, grid(&starts), fastest, Default::default())?.finish()?;
        BattleResult::new(&engine, &endings).map(|result| result.profit(question.prize))
    };
    let mut rules = RetreatPolicy::default();
    for (cell, _) in best.retreats.iter().enumerate().filter(|(_, retreats)| **retreats == 1) {
        rules.strengths.add(cell / best.columns, cell % best.columns, 1.0);
    }
    Ok(RetreatAdvice {
        profit: earned(rules)?,
        profit_to_the_end: earned(RetreatPolicy::default())?,
        best_profit: best.expected_profit,
        rows: best.rows,
        columns: best.columns,
        retreats: best.retreats,
    })
}
