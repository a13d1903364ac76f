//! The solver for sorted dice that are compared in pairs. Every round costs someone a hit point and has
//! only a few results, so each state simply hands its mass on.

use std::cell::OnceCell;

use super::{Appraiser, Prospect, Referee, Solver};
use crate::battle::Role::{Attacker, Defender};
use crate::battle::budget::{Budget, cost};
use crate::battle::field::{Field, State};
use crate::battle::math::{Grid, Hits};
use crate::battle::setup::{Comparison, Pair};
use crate::error::Result;
use crate::limits;

const DICE_COUNTS: usize = limits::COMPARED_DICE.most as usize + 1;

/// Hits only ever follow the order of loss here, so an army's id is the number of hits that it has taken.
pub struct Compared {
    rolls: Rolls,
    ongoing: Grid,
}

struct Rolls {
    comparison: Comparison,
    /// By army, the dice that it rolls.
    dice: Pair<Vec<usize>>,
    /// By the two numbers of dice: entry k is the chance that the attacker loses k of the pairs.
    losses: [[OnceCell<Vec<f64>>; DICE_COUNTS]; DICE_COUNTS],
}

impl Compared {
    pub fn new(field: &Field, comparison: Comparison, starts: Grid) -> Self {
        let dice = Pair::from_fn(|role| {
            let armies = &field.armies[role];
            let rolled = |army| {
                armies.dice(army).map(|(_, dice)| dice.count).sum::<u32>().min(comparison.most_dice[role])
            };
            (0..armies.count()).map(|army| rolled(army) as usize).collect()
        });
        Self { rolls: Rolls { comparison, dice, losses: Default::default() }, ongoing: starts }
    }
}

impl Rolls {
    /// The states that follow a round from `state`, with their chances.
    fn after(&self, state: State, budget: &Budget) -> impl Iterator<Item = (usize, usize, f64)> {
        let dice = Pair::from_fn(|role| self.dice[role][state[role]]);
        let losses = self.losses[dice[Attacker]][dice[Defender]]
            .get_or_init(|| compare(&self.comparison, dice, budget));
        budget.spend(cost::STATE * losses.len());
        let last = Pair::from_fn(|role| self.dice[role].len() - 1);
        losses.iter().enumerate().map(move |(lost, &chance)| {
            let won = losses.len() - 1 - lost;
            (
                (state[Attacker] + lost).min(last[Attacker]),
                (state[Defender] + won).min(last[Defender]),
                chance,
            )
        })
    }
}

impl Solver for Compared {
    fn sift(&mut self, field: &mut Field, referee: &mut Referee) {
        self.ongoing.sift(|attacker, defender, mass| referee(field, Pair([attacker, defender]), mass));
    }

    fn play_round(&mut self, field: &mut Field, _: Option<&Hits>) -> Result<()> {
        let before = std::mem::take(&mut self.ongoing);
        field.budget.spend(2 * cost::LOOKUP * before.rows().len());
        for (attacker, defender, mass) in before.iter() {
            for (row, column, chance) in self.rolls.after(Pair([attacker, defender]), field.budget) {
                self.ongoing.add(row, column, mass * chance);
            }
        }
        Ok(())
    }

    fn play_out(&mut self, field: &mut Field, referee: &mut Referee) -> Result<f64> {
        let mut rounds = 0.0;
        for attacker in 0..self.rolls.dice[Attacker].len() {
            let mut defender = self.ongoing.row(attacker).range().start;
            while defender < self.ongoing.row(attacker).range().end {
                let (state, mass) = (Pair([attacker, defender]), self.ongoing.row(attacker).get(defender));
                if mass > 0.0 && !referee(field, state, mass) && !field.pruner.prunes(mass) {
                    rounds += mass;
                    for (row, column, chance) in self.rolls.after(state, field.budget) {
                        self.ongoing.add(row, column, mass * chance);
                    }
                }
                defender += 1;
            }
            self.ongoing.take_row(attacker);
            field.budget.check()?;
        }
        Ok(rounds)
    }

    fn appraise(&mut self, field: &mut Field, appraiser: &mut Appraiser) -> Result<()> {
        let Pair([rows, columns]) = Pair::from_fn(|role| self.rolls.dice[role].len());
        // A round reaches only a few rows down, so those are all that is kept.
        let mut worths = vec![vec![0.0; columns]; DICE_COUNTS];
        for attacker in (0..rows).rev() {
            for defender in (0..columns).rev() {
                let state = Pair([attacker, defender]);
                let prospect = field.ending(state).map(Prospect::Over).unwrap_or_else(|| {
                    let after = self.rolls.after(state, field.budget);
                    Prospect::FightOn(
                        after.map(|(row, column, chance)| chance * worths[row % DICE_COUNTS][column]).sum(),
                    )
                });
                worths[attacker % DICE_COUNTS][defender] = appraiser(field, state, prospect);
            }
            field.budget.check()?;
        }
        Ok(())
    }
}

/// Entry k is the chance that the attacker loses k of the pairs. The defender wins ties.
fn compare(comparison: &Comparison, dice: Pair<usize>, budget: &Budget) -> Vec<f64> {
    let Pair([attacks, defences]) = Pair::from_fn(|role| {
        let mut throws = sorted_throws(dice[role], comparison.sides.into());
        throws.iter_mut().for_each(|(faces, _)| faces[0] += comparison.bonus[role]);
        throws
    });
    let mut ways = vec![0.0; dice[Attacker].min(dice[Defender]) + 1];
    budget.spend(attacks.len() * defences.len() * cost::SCATTER * ways.len());
    for (attack, attack_ways) in &attacks {
        for (defence, defence_ways) in &defences {
            ways[attack.iter().zip(defence).filter(|(attack, defence)| attack <= defence).count()] +=
                attack_ways * defence_ways;
        }
    }
    let total: f64 = ways.iter().sum();
    ways.into_iter().map(|ways| ways / total).collect()
}

/// Every throw of `dice` dice from the highest face down, and the number of ways to roll it.
fn sorted_throws(dice: usize, sides: i64) -> Vec<(Vec<i64>, f64)> {
    (1..=dice).fold(vec![(Vec::new(), 1.0)], |throws, rolled| {
        let extend = |(faces, ways): &(Vec<i64>, f64), face: i64| {
            let equal = faces.iter().filter(|&&other| other == face).count() + 1;
            ([&faces[..], &[face]].concat(), ways * rolled as f64 / equal as f64)
        };
        let lower_faces = |throw: &(Vec<i64>, f64)| 1..=throw.0.last().copied().unwrap_or(sides);
        throws.iter().flat_map(|throw| lower_faces(throw).map(move |face| extend(throw, face))).collect()
    })
}
