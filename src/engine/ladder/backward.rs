//! The ladder solver run backwards, which evaluates every state of two ladders at once.

use std::collections::VecDeque;

use super::front::Front;
use super::rungs::{Ladder, Rung};
use crate::dice::Band;
use crate::dice::simd::{add_products, blend, dot};
use crate::engine::context::Engine;
use crate::engine::solver::Evaluator;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;

/// No more than [`evaluate`] will spend.
pub fn least_work(Front { ladders: Pair([attacker, defender]) }: &Front) -> u64 {
    let last = defender.last() as u64;
    let products: usize = defender.rungs.iter().map(|rung| rung.hits.chances.len() - 1).sum();
    let row = |(below, rung): (usize, &Rung)| {
        let dice: u64 = rung.extra_dice.iter().flatten().map(|dice| u64::from(dice.count)).sum();
        let climb =
            if rung.extra_dice.is_some() { 2 * last * dice } else { last * rung.hits.chances.len() as u64 };
        let along = (2 * cost::STATE + rung.hits.chances.len() - 1) as u64;
        below.min(defender.reach) as u64 * climb + 2 * (below.min(1) * products) as u64 + last * along
    };
    attacker.rungs.iter().rev().enumerate().map(row).sum()
}

pub fn evaluate(front: &Front, engine: &mut Engine, evaluator: &mut Evaluator) -> Result<()> {
    let Pair([attacker, defender]) = &front.ladders;
    let (last, reach) = (defender.last(), defender.reach);
    let by_hits = transpose(engine, defender);
    // The rows that the defender can reach, nearest first.
    let mut below: VecDeque<Row> = VecDeque::new();
    let mut spare = vec![0.0; last + 1];
    for (row, rung) in attacker.rungs.iter().enumerate().rev() {
        for lower in &mut below {
            engine.budget.spend(lower.climb_to(rung, &mut spare));
            engine.budget.check()?;
        }
        let if_hit = value_if_hit(engine, &by_hits, last, &below);

        let attack = &rung.hits;
        let scoring = attack.chances.range().start.max(1)..attack.chances.range().end;
        // Runs on past the last column with its value, as hits beyond the last hit point change nothing.
        let mut values = vec![0.0; last + scoring.end + 1];
        let mut averaged = vec![0.0; last + 1];
        for column in (0..=last).rev() {
            let (state, defence) = (front.position(row, column), &defender.rungs[column].hits);
            let if_scoring = dot(attack.chances.slice(scoring.clone()), &values[column + scoring.start..]);
            let change = defence.any + defence.miss() * attack.any;
            let value = evaluator(engine, state, (if_hit[column] + defence.miss() * if_scoring) / change);
            if column == last {
                values[last..].fill(value);
                averaged[last] = value;
            } else {
                values[column] = value;
                averaged[column] = if_scoring + attack.miss() * value;
            }
        }
        values.truncate(last + 1);
        below.push_front(Row { values, averaged });
        below.truncate(reach);
        engine.budget.spend((last + 1) * (2 * cost::STATE + scoring.len()));
        engine.budget.check()?;
    }
    Ok(())
}

struct Row {
    values: Vec<f64>,
    /// Each column's value after the hits of the attacker in hand.
    averaged: Vec<f64>,
}

impl Row {
    /// Updates the averages for the attacker one rung up. Returns the steps that it took.
    fn climb_to(&mut self, rung: &Rung, spare: &mut Vec<f64>) -> usize {
        let last = self.values.len() - 1;
        let Some(extra_dice) = &rung.extra_dice else {
            let hits = &rung.hits.chances;
            self.values.resize(last + hits.range().end, self.values[last]);
            for (column, average) in self.averaged.iter_mut().enumerate() {
                *average = dot(hits.values(), &self.values[column + hits.range().start..]);
            }
            self.values.truncate(last + 1);
            return last * (hits.len() + cost::STATE);
        };
        let mut steps = 0;
        for chance in extra_dice.iter().flat_map(|dice| std::iter::repeat_n(dice.chance, dice.count as usize))
        {
            blend(&mut spare[..last], &self.averaged, 1.0 - chance, chance);
            spare[last] = self.averaged[last];
            std::mem::swap(&mut self.averaged, spare);
            // Together the rows outgrow the cache, so each number costs double.
            steps += 2 * last + cost::STATE;
        }
        steps
    }
}

/// Entry k holds, by rung, the chance of k hits, so that the inner loop runs over contiguous numbers.
fn transpose(engine: &Engine, ladder: &Ladder) -> Vec<Band> {
    let mut by_hits = vec![Band::EMPTY; ladder.reach + 1];
    for (index, rung) in ladder.rungs.iter().enumerate() {
        rung.hits.chances.iter().for_each(|(hits, chance)| by_hits[hits].add(index, chance));
        engine.budget.spend(2 * cost::SCATTER * rung.hits.chances.len());
    }
    by_hits
}

/// By column, the sum of chance times value over the rounds in which the defender hits.
fn value_if_hit(engine: &Engine, by_hits: &[Band], last: usize, below: &VecDeque<Row>) -> Vec<f64> {
    let mut sums = vec![0.0; last + 1];
    // Hits beyond the attacker's last hit point all lead to the last row.
    let rows = below.iter().chain(below.back().into_iter().cycle());
    for (chances, row) in by_hits[1..].iter().zip(rows) {
        add_products(&mut sums[chances.range()], chances.values(), &row.averaged[chances.range()]);
        engine.budget.spend(cost::STATE + 2 * chances.len());
    }
    sums
}
