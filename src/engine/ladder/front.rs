//! The battle between two ladders, played forwards.

use std::rc::Rc;

use super::horner::Sources;
use super::rungs::{Ladder, Rung};
use crate::dice::{Band, Grid};
use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::engine::solver::Referee;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};

/// Its grids go by the attacker's rung, then the defender's.
pub struct Front {
    pub ladders: Pair<Rc<Ladder>>,
}

impl Front {
    pub fn position(&self, row: usize, column: usize) -> Position {
        Pair([self.ladders[Attacker].rungs[row].army, self.ladders[Defender].rungs[column].army])
    }

    /// `held` is the number of cells that are in use elsewhere.
    pub fn play_round(&self, engine: &Engine, before: Grid, held: usize) -> Result<Grid> {
        let (mut before, mut after) = (Sources::new(&self.ladders, before), Grid::default());
        let cut = before.grid().iter().map(|(row, column, mass)| mass * self.cut(row, column));
        engine.pruner.drop(cut.sum());
        let (rows, last) = (before.grid().rows(), self.ladders[Attacker].last());
        for target in rows.start..(rows.end + self.ladders[Defender].reach).min(last + 1) {
            let mut inflow = before.gather(engine, target);
            inflow.add_band(&self.unanswered(engine, target, before.grid().row(target)));
            after.set_row(target, inflow);
            engine.budget.check_holding(held + after.cells())?;
        }
        Ok(after)
    }

    /// Where one round leaves the part of a row's mass that the defender misses.
    fn unanswered(&self, engine: &Engine, target: usize, row: &Band) -> Band {
        let (attack, defender) =
            (&self.ladders[Attacker].rungs[target].hits.chances, &self.ladders[Defender]);
        let missed = row.iter().map(|(column, mass)| mass * defender.rungs[column].hits.miss());
        let mut missed = Band::new(row.range().start, missed.collect());
        engine.pruner.drop(missed.trim(engine.pruner.threshold()));
        engine
            .budget
            .spend(4 * cost::LOOKUP + 4 * cost::SCATTER * row.len() + missed.len() * attack.len() / 2);
        missed.convolve(attack, defender.last())
    }

    /// Turns each row's inflow into the mean number of rounds fought from each of its states. From the row `shared` on,
    /// the inflow goes to `left` instead.
    pub fn play_out(
        &self,
        engine: &mut Engine,
        mut starts: Grid,
        (shared, left): (usize, &mut Grid),
        referee: &mut Referee,
        held: usize,
    ) -> Result<f64> {
        let (mut visits, mut rounds) = (Sources::new(&self.ladders, Grid::default()), 0.0);
        for target in starts.rows().start..=self.ladders[Attacker].last() {
            let mut row = visits.gather(engine, target);
            row.add_band(&starts.take_row(target));
            if target >= shared {
                left.set_row(target, std::mem::take(&mut row));
            }
            rounds += self.play_along_row(engine, referee, target, &mut row);
            row.trim(f64::MIN_POSITIVE);
            visits.set_row(target, row);
            if let Some(out_of_reach) = target.checked_sub(self.ladders[Defender].reach) {
                visits.set_row(out_of_reach, Band::EMPTY);
            }
            engine.budget.check_holding(held + visits.grid().cells() + left.cells())?;
            if starts.cells() + visits.grid().cells() == 0 {
                break;
            }
        }
        Ok(rounds)
    }

    /// Follows the rounds in which the defender misses, which stay within the row.
    fn play_along_row(
        &self,
        engine: &mut Engine,
        referee: &mut Referee,
        target: usize,
        row: &mut Band,
    ) -> f64 {
        if row.is_empty() {
            return 0.0;
        }
        let (attacker, defenders) =
            (&self.ladders[Attacker].rungs[target], &self.ladders[Defender].rungs[..]);
        let attack = &attacker.hits;
        let scoring = attack.chances.range().start.max(1)..attack.chances.range().end;
        let (least, mut dropped, mut rounds) = (engine.pruner.threshold(), 0.0, 0.0);
        let at_least = attack.chances.sums_from_each();
        // The row grows at its end as it is played.
        let mut column = row.range().start;
        while column < row.range().end {
            let (mass, Rung { army: defender, hits: defence, .. }) = (row.take(column), &defenders[column]);
            if mass < least {
                dropped += mass;
            } else if !referee(engine, Pair([attacker.army, *defender]), mass) {
                let visits = mass / (defence.any + defence.miss() * attack.any);
                let unanswered = visits * defence.miss();
                row.add(column, visits);
                rounds += visits;
                dropped += visits * (attack.cut + defence.cut);
                if unanswered * attack.any < least {
                    dropped += unanswered * attack.any;
                } else {
                    // Hits beyond the last hit point count as that many.
                    let within = (defenders.len() - 1 - column).clamp(scoring.start, scoring.end);
                    row.add_scaled(
                        column + scoring.start,
                        attack.chances.slice(scoring.start..within),
                        unanswered,
                    );
                    if within < scoring.end {
                        row.add(defenders.len() - 1, unanswered * at_least.get(within));
                    }
                    engine.budget.spend(cost::STATE + 2 * scoring.len());
                }
            }
            column += 1;
        }
        engine.pruner.drop(dropped);
        engine.budget.spend(cost::STATE * row.len());
        rounds
    }

    /// The chance that a round from this state is lost in the tails cut from the tables of hits.
    fn cut(&self, row: usize, column: usize) -> f64 {
        self.ladders[Attacker].rungs[row].hits.cut + self.ladders[Defender].rungs[column].hits.cut
    }
}
