//! The solver for sorted dice that are compared in pairs. Every round costs someone a hit point and has
//! only a few results, so each state simply hands its mass on.

use std::cell::OnceCell;

use super::{Appraiser, Prospect, Referee, Solver};
use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::field::{Field, State};
use crate::battle::setup::{Comparison, Pair};
use crate::dice::{Band, Grid, Hits};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::error::limits;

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
    /// By the two numbers of dice, worked out when first needed.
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
    /// The army with nothing left.
    fn last(&self, role: Role) -> usize {
        self.dice[role].len() - 1
    }

    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others.
    #[inline(always)]
    fn losses(&self, state: State, budget: &Budget) -> &[f64] {
        let (attack, defence) = (self.dice[Attacker][state[Attacker]], self.dice[Defender][state[Defender]]);
        self.losses[attack][defence]
            .get_or_init(|| compare(&self.comparison, Pair([attack, defence]), budget))
    }

    /// Adds to `after` what one round makes of a row, in the cases where the attacker loses `fewest` pairs or more.
    fn spread(&self, attacker: usize, row: &Band, fewest: usize, after: &mut Grid, budget: &Budget) {
        let mut defender = row.range().start;
        // Defenders that roll the same dice share their chances, so they move as one stretch.
        for alike in self.dice[Defender][row.range()].chunk_by(|one, other| one == other) {
            let masses = row.slice(defender..defender + alike.len());
            let losses = self.losses(Pair([attacker, defender]), budget);
            for (lost, &chance) in losses.iter().enumerate().skip(fewest) {
                after.edit((attacker + lost).min(self.last(Attacker)), |row| {
                    row.add_scaled(defender + losses.len() - 1 - lost, masses, chance);
                    row.fold_onto(self.last(Defender));
                });
                budget.spend(cost::LOOKUP + cost::SCATTER * masses.len());
            }
            defender += alike.len();
        }
    }
}

impl Solver for Compared {
    fn tables(&mut self) -> Vec<&mut Grid> {
        vec![&mut self.ongoing]
    }

    fn sift(&mut self, field: &mut Field, referee: &mut Referee) -> Result<()> {
        self.ongoing.sift(|attacker, defender, mass| referee(field, Pair([attacker, defender]), mass));
        Ok(())
    }

    fn play_round(&mut self, field: &mut Field, _: Option<&Hits>) -> Result<()> {
        let before = std::mem::take(&mut self.ongoing);
        for attacker in before.rows().filter(|&row| !before.row(row).is_empty()) {
            self.rolls.spread(attacker, before.row(attacker), 0, &mut self.ongoing, field.budget);
        }
        Ok(())
    }

    fn play_out(&mut self, field: &mut Field, referee: &mut Referee) -> Result<f64> {
        let mut rounds = 0.0;
        for attacker in 0..=self.rolls.last(Attacker) {
            let mut row = self.ongoing.take_row(attacker);
            let mut defender = row.range().start;
            while defender < row.range().end {
                let (state, mass) = (Pair([attacker, defender]), row.get(defender));
                if mass == 0.0 || referee(field, state, mass) || field.pruner.prunes(mass) {
                    row.take(defender);
                } else {
                    // Winning every pair stays within the row, so that cannot wait for the spread.
                    let losses = self.rolls.losses(state, field.budget);
                    row.add((defender + losses.len() - 1).min(self.rolls.last(Defender)), mass * losses[0]);
                    rounds += mass;
                }
                defender += 1;
            }
            field.budget.spend(cost::STATE * row.len());
            row.trim(f64::MIN_POSITIVE);
            if !row.is_empty() {
                self.rolls.spread(attacker, &row, 1, &mut self.ongoing, field.budget);
            }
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
                    let losses = self.rolls.losses(state, field.budget);
                    let worth_after = |lost: usize| {
                        let row = (attacker + lost).min(rows - 1);
                        worths[row % DICE_COUNTS][(defender + losses.len() - 1 - lost).min(columns - 1)]
                    };
                    Prospect::FightOn(
                        losses.iter().enumerate().map(|(lost, chance)| chance * worth_after(lost)).sum(),
                    )
                });
                worths[attacker % DICE_COUNTS][defender] = appraiser(field, state, prospect);
            }
            field.budget.spend(2 * cost::STATE * columns);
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
