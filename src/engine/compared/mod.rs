//! The solver for sorted dice that are compared in pairs. Every round costs someone a hit point and has
//! only a few results, so each state simply hands its mass on.

use super::solver::{Evaluator, Referee, Solver, round_fire};
use crate::dice::{Band, Grid};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use std::rc::Rc;

use crate::engine::cache::Position;
use crate::engine::cache::{Comparisons, DICE_COUNTS};
use crate::engine::context::Engine;
use crate::plan::{Comparison, Fire, Idle};

pub struct Compared<'a> {
    comparison: &'a Comparison,
    known: Rc<Comparisons>,
    /// By army, the dice that it rolls.
    dice: Pair<Vec<usize>>,
}

impl Compared<'_> {
    /// It takes an army's id for the number of hits that it has taken, so it declines any other army.
    pub fn try_new<'f>(engine: &Engine<'f>, starts: &Grid) -> Option<Box<dyn Solver + 'f>> {
        let [Fire::Comparison(comparison)] = round_fire(engine.plan)?[..] else { return None };
        let last = Pair::from_fn(|role| engine.armies[role].full().hit_points);
        let strays = starts
            .iter()
            .any(|(attacker, defender, _)| attacker > last[Attacker] || defender > last[Defender]);
        if strays
            || engine.plan.round.idle() == Idle::Never
            || engine.plan.announces_retreats
            || engine.plan.has_seaborne_units()
        {
            return None;
        }
        let dice = Pair::from_fn(|role| {
            (0..=last[role])
                .map(|army| {
                    comparison.dice(role, engine.armies[role].roster(army), &engine.plan.forces[role])
                })
                .collect()
        });
        Some(Box::new(Compared { comparison, known: engine.comparisons.clone(), dice }))
    }

    /// The army with nothing left.
    fn last(&self, role: Role) -> usize {
        self.dice[role].len() - 1
    }

    /// Entry k is the chance that the attacker loses k of the pairs, and the defender the others.
    fn losses(&self, state: Position, budget: &Budget) -> &[f64] {
        self.known.losses(self.comparison, Pair::from_fn(|role| self.dice[role][state[role]]), budget)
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

impl Solver for Compared<'_> {
    fn play_round(&mut self, engine: &mut Engine, before: Grid) -> Result<Grid> {
        let mut after = Grid::default();
        for attacker in before.rows().filter(|&row| !before.row(row).is_empty()) {
            self.spread(attacker, before.row(attacker), 0, &mut after, engine.budget);
        }
        Ok(after)
    }

    fn play_out(&mut self, engine: &mut Engine, mut ongoing: Grid, referee: &mut Referee) -> Result<f64> {
        let mut rounds = 0.0;
        for attacker in 0..=self.last(Attacker) {
            let mut row = ongoing.take_row(attacker);
            let mut defender = row.range().start;
            while defender < row.range().end {
                let (state, mass) = (Pair([attacker, defender]), row.get(defender));
                if mass == 0.0 || referee(engine, state, mass) || engine.pruner.prunes(mass) {
                    row.take(defender);
                } else {
                    // Winning every pair stays within the row, so that cannot wait for the spread.
                    let losses = self.losses(state, engine.budget);
                    row.add((defender + losses.len() - 1).min(self.last(Defender)), mass * losses[0]);
                    rounds += mass;
                }
                defender += 1;
            }
            engine.budget.spend(cost::STATE * row.len());
            row.trim(f64::MIN_POSITIVE);
            if !row.is_empty() {
                self.spread(attacker, &row, 1, &mut ongoing, engine.budget);
            }
            engine.budget.check()?;
        }
        Ok(rounds)
    }

    fn evaluate(&mut self, engine: &mut Engine, _: Grid, _: bool, evaluator: &mut Evaluator) -> Result<()> {
        let Pair([rows, columns]) = Pair::from_fn(|role| self.dice[role].len());
        // A round reaches only a few rows down, so those are all that is kept.
        let mut values = vec![vec![0.0; columns]; DICE_COUNTS];
        for attacker in (0..rows).rev() {
            for defender in (0..columns).rev() {
                let state = Pair([attacker, defender]);
                let is_over = attacker == rows - 1 || defender == columns - 1;
                let losses = if is_over { &[] } else { self.losses(state, engine.budget) };
                let value_after = |lost: usize| {
                    let row = (attacker + lost).min(rows - 1);
                    values[row % DICE_COUNTS][(defender + losses.len() - 1 - lost).min(columns - 1)]
                };
                let fighting_on =
                    losses.iter().enumerate().map(|(lost, chance)| chance * value_after(lost)).sum();
                values[attacker % DICE_COUNTS][defender] = evaluator(engine, state, fighting_on);
            }
            engine.budget.spend(2 * cost::STATE * columns);
            engine.budget.check()?;
        }
        Ok(())
    }
}
