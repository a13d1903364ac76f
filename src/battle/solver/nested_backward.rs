//! The cubic solver run backwards, which appraises every state of two ladders at once.

use std::collections::VecDeque;
use std::rc::Rc;

use super::ladder::Ladder;
use super::nested::state;
use super::{Appraiser, Prospect};
use crate::battle::budget::cost;
use crate::battle::field::Field;
use crate::battle::setup::Pair;
use crate::error::Result;
use crate::simd::{add_products, blend, dot};

pub fn appraise(ladders: &Pair<Rc<Ladder>>, field: &mut Field, appraiser: &mut Appraiser) -> Result<()> {
    let Pair([attacker, defender]) = ladders;
    let (last, reach) = (defender.last(), defender.by_hits.len() - 1);
    // For the rows below, nearest first: each state's worth, averaged over the hits of the current attacker.
    let mut below: VecDeque<Vec<f64>> = VecDeque::new();
    let mut spare = vec![0.0; last + 1];
    for (row, rung) in attacker.rungs.iter().enumerate().rev() {
        for dice in &rung.extra_dice {
            for worths in &mut below {
                (0..dice.count).for_each(|_| average_over_die(worths, &mut spare, dice.chance));
            }
            field.budget.spend(dice.count as usize * below.len() * (last + cost::STATE));
            field.budget.check()?;
        }
        let if_hit = worth_if_hit(field, defender, &below);

        let attack = &rung.hits;
        let scoring = attack.chances.range().start.max(1)..attack.chances.range().end;
        // Runs on past the last column with its worth, as hits beyond the last hit point change nothing.
        let mut worths = vec![0.0; last + scoring.end + 1];
        let mut averaged = vec![0.0; last + 1];
        for column in (0..=last).rev() {
            let (state, defence) = (state(ladders, row, column), &defender.rungs[column].hits);
            let if_scoring = dot(attack.chances.slice(scoring.clone()), &worths[column + scoring.start..]);
            let prospect = field.ending(state).map(Prospect::Over).unwrap_or_else(|| {
                let change = defence.any + defence.miss() * attack.any;
                Prospect::FightOn((if_hit[column] + defence.miss() * if_scoring) / change)
            });
            let worth = appraiser(field, state, prospect);
            if column == last {
                worths[last..].fill(worth);
                averaged[last] = worth;
            } else {
                worths[column] = worth;
                averaged[column] = if_scoring + attack.miss() * worth;
            }
        }
        below.push_front(averaged);
        below.truncate(reach);
        field.budget.spend((last + 1) * (2 * cost::STATE + scoring.len()));
        field.budget.check()?;
    }
    Ok(())
}

fn average_over_die(worths: &mut Vec<f64>, spare: &mut Vec<f64>, chance: f64) {
    let last = worths.len() - 1;
    blend(&mut spare[..last], worths, 1.0 - chance, chance);
    spare[last] = worths[last];
    std::mem::swap(worths, spare);
}

/// By column, the sum of chance times worth over the rounds in which the defender hits.
fn worth_if_hit(field: &Field, defender: &Ladder, below: &VecDeque<Vec<f64>>) -> Vec<f64> {
    let mut sums = vec![0.0; defender.rungs.len()];
    // Hits beyond the attacker's last hit point all lead to the last row.
    let rows = below.iter().chain(below.back().into_iter().cycle());
    for (chances, worths) in defender.by_hits[1..].iter().zip(rows) {
        add_products(&mut sums[chances.range()], chances.values(), &worths[chances.range()]);
        field.budget.spend(cost::STATE + chances.len());
    }
    sums
}
