//! Retreat advice that a player can follow: rules that count only hit points, and exactly what they earn.
//! The best policy may tell apart armies of equal strength, so it can earn more.

use serde::Serialize;

use super::RetreatQuestion;
use super::retreat::RetreatSolver;
use crate::engine::{RetreatPolicy, fastest};
use crate::error::Result;
use crate::error::budget::Budget;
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
    /// By the rules: the chance that the attacker leaves, and the mean rounds.
    leaves: f64,
    rounds: f64,
    /// In a campaign, if it never retreats: the chance to hold the territory at the end.
    held_to_the_end: Option<f64>,
}

pub fn retreat_advice(battle: &Battle, question: &RetreatQuestion) -> Result<RetreatAdvice> {
    let (scenario, budget) = (Scenario::new(battle)?, Budget::full());
    let mut solver = RetreatSolver::new(&scenario, question, fastest, &budget)?;
    let (best, mut rules) = (solver.best()?, RetreatPolicy::default());
    for (cell, _) in best.retreats.iter().enumerate().filter(|(_, retreats)| **retreats == 1) {
        rules.strengths.add(cell / best.columns, cell % best.columns, 1.0);
    }
    let mut follow = |policy| {
        budget.renew();
        solver.follow(Some(policy), &mut |_, _, _| {})
    };
    let (by_rules, to_the_end) = (follow(rules)?, follow(RetreatPolicy::default())?);
    Ok(RetreatAdvice {
        profit: by_rules.profit,
        profit_to_the_end: to_the_end.profit,
        best_profit: best.expected_profit,
        leaves: by_rules.first.outcomes.attacker_retreats,
        rounds: by_rules.first.expected_rounds,
        held_to_the_end: to_the_end.campaign.map(|campaign| campaign.held),
        rows: best.rows,
        columns: best.columns,
        retreats: best.retreats,
    })
}
