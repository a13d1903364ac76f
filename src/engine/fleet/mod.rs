//! The solver for fleets, which lose units out of order: every reachable state spreads its mass over every state
//! that can follow it.
//!
//! A round has two passes, the first strikes and the rest. Mass between them has a table of its own, which
//! makes a round cost the sum of the two spreads and not their product.

mod odds;
mod order;
mod pass;
mod row;
mod row_block;
mod salvo_block;
mod survivors;

use order::Order;
use pass::Pass;

use super::solver::{Evaluator, Referee, Solver, round_fire};
use crate::dice::Grid;
use crate::engine::cache::{ArmyId, Position};
use crate::engine::context::Engine;
use crate::engine::moves::{Judgement, judge};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Fire;

pub struct Fleet<'a> {
    /// Its table has the states in the middle of a round.
    first: Pass<'a>,
    /// Its table has those between rounds.
    main: Pass<'a>,
    order: Pair<Order>,
}

/// What a sweep is for. For all but the first, each state that was played is left holding its visits.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Endings,
    Advice,
    Map,
}

impl Fleet<'_> {
    pub fn try_new<'f>(engine: &Engine<'f>, _: &Grid) -> Option<Box<dyn Solver + 'f>> {
        let (first, main) = match round_fire(engine.plan)?[..] {
            [Fire::Exchange(main)] => (None, main),
            [Fire::Exchange(first), Fire::Exchange(main)] => (Some(first), main),
            _ => return None,
        };
        // It counts on every hit taking a hit point, and on nothing else changing.
        if first
            .into_iter()
            .chain([main])
            .flat_map(|exchange| &exchange.volleys.0)
            .flatten()
            .any(|volley| !engine.plan.is_steady(volley))
        {
            return None;
        }
        let strikers = first
            .and_then(|first| first.volleys[Attacker].first()?.timing)
            .map_or(0, |timing| timing.strikers);
        Some(Box::new(Fleet {
            first: Pass::new(first),
            main: Pass::new(Some(main)),
            order: Pair([Order::new(strikers), Order::new(strikers)]),
        }))
    }

    fn has_row(&self, attacker: ArmyId) -> bool {
        self.main.has_row(attacker) || self.first.has_row(attacker)
    }

    fn cells(&self) -> usize {
        self.main.after.cells() + self.first.after.cells()
    }

    /// Passes on all the mass in the tables, from the attacker's highest tier down, and returns the mean number of rounds.
    fn sweep(&mut self, engine: &mut Engine, referee: &mut Referee, purpose: Purpose) -> Result<f64> {
        let (keep, spent_before, mut rounds) = (purpose != Purpose::Endings, engine.budget.spent(), 0.0);
        self.order[Attacker].restart(&engine.armies[Attacker]);
        while let Some(attacker) = self.order[Attacker].next(&engine.armies[Attacker]) {
            if self.has_row(attacker) {
                self.first.open_row(engine, attacker)?;
                self.main.open_row(engine, attacker)?;
                rounds += self.visit_row(engine, referee, attacker, keep)?;
                if keep {
                    self.first.keep_row(engine, attacker);
                    self.main.keep_row(engine, attacker);
                }
            }
            let tier_goes_on = !self.order[Attacker].ends_tier(&engine.armies[Attacker]);
            self.first.close_row(engine, attacker, false)?;
            self.main.close_row(engine, attacker, tier_goes_on)?;
            // A battle that needs half the limit here would run out of work long afterwards.
            engine.budget.check_holding(2 * self.cells())?;
            if purpose == Purpose::Map {
                // The way back takes from 1.1 to 11 times the work, so a map that cannot afford it is refused now.
                engine.budget.foresee(engine.budget.spent() - spent_before)?;
            }
        }
        Ok(rounds)
    }

    /// Passes on the mass of each state in the row in hand, and returns the mean number of rounds that start there.
    #[inline(never)]
    fn visit_row(
        &mut self,
        engine: &mut Engine,
        referee: &mut Referee,
        attacker: ArmyId,
        keep: bool,
    ) -> Result<f64> {
        let (Self { first, main, order }, mut all_rounds) = (self, 0.0);
        order[Defender].restart(&engine.armies[Defender]);
        while let Some(defender) = order[Defender].next(&engine.armies[Defender]) {
            let (state, start, middle) =
                (Pair([attacker, defender]), main.row.mass(defender), first.row.mass(defender));
            let (is_pruned, mut rounds) = (engine.pruner.prunes(start + middle), 0.0);
            if !is_pruned {
                engine.budget.spend(2 * cost::LOOKUP);
                engine.budget.check()?;
                let (strikes, rest) = (first.fire(engine, state), main.fire(engine, state));
                let (arriving, change) = (start + middle * rest.odds.miss, strikes.odds.and(rest.odds).any);
                if arriving != 0.0 && !referee(engine, state, arriving) {
                    rounds = arriving * change.recip();
                }
                // Each pass also returns mass to this state, but the division above has counted that already.
                first.pass_on(engine, strikes, state, rounds)?;
                main.pass_on(engine, rest, state, middle + rounds * strikes.odds.miss)?;
                all_rounds += rounds;
            }
            first.row.leave(engine, defender);
            main.row.leave(engine, defender);
            if keep && !is_pruned {
                main.row.set(defender, start + rounds);
                first.row.set(defender, middle);
            }
        }
        Ok(all_rounds)
    }

    fn set(&mut self, Pair([row, column]): Position, (start, middle): (f64, f64)) {
        for (grid, value) in [(&mut self.main.after, start), (&mut self.first.after, middle)] {
            if value != grid.row(row).get(column) {
                grid.edit(row, |row| row.cover(column..column + 1)[0] = value);
            }
        }
    }

    /// Replaces a state's mass in the tables by its value, given that of every state after it.
    fn evaluate_state(
        &mut self,
        engine: &mut Engine,
        evaluator: &mut Evaluator,
        state: Position,
    ) -> Result<()> {
        let mass = |pass: &Pass| pass.after.row(state[Attacker]).get(state[Defender]);
        let (start, middle) = (mass(&self.main), mass(&self.first));
        // Zeroing the state's own value leaves out the rounds that change nothing.
        self.set(state, (0.0, 0.0));
        if start + middle < engine.pruner.threshold() {
            return Ok(());
        }
        let least = engine.pruner.threshold() / (start + middle);
        let (after_rest, rest) = self.main.mean_value(engine, state, least)?;
        let (after_strikes, strikes) = self.first.mean_value(engine, state, least)?;
        let value =
            evaluator(engine, state, (after_strikes + strikes.miss * after_rest) / strikes.and(rest).any);
        let value_in_middle = if middle > 0.0 { after_rest + rest.miss * value } else { 0.0 };
        self.set(state, (value, value_in_middle));
        engine.budget.check_holding(self.cells())
    }
}

impl Solver for Fleet<'_> {
    fn play_round(&mut self, engine: &mut Engine, before: Grid) -> Result<Grid> {
        let middle = self.first.play(engine, before)?;
        self.main.play(engine, middle)
    }

    fn play_out(&mut self, engine: &mut Engine, start: Grid, referee: &mut Referee) -> Result<f64> {
        self.main.after = start;
        self.sweep(engine, referee, Purpose::Endings)
    }

    /// Sweeps forwards to find the states that matter, then evaluates those in reverse.
    fn evaluate(
        &mut self,
        engine: &mut Engine,
        start: Grid,
        with_map: bool,
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        self.main.after = start;
        let full = Pair::from_fn(|role| engine.armies[role].full().hit_points);
        for attacker in (0..=full[Attacker]).filter(|_| with_map) {
            self.main.after.edit(attacker, |row| {
                row.cover(0..full[Defender] + 1).iter_mut().for_each(|mass| *mass += 1.0)
            });
        }
        let round = engine.repeating_round();
        self.sweep(
            engine,
            &mut |engine, state, _| matches!(judge(engine, round, state), Judgement::Over(..)),
            if with_map { Purpose::Map } else { Purpose::Advice },
        )?;
        let ascending = Pair::from_fn(|role| self.order[role].ascending(&engine.armies[role]));
        for &attacker in &ascending[Attacker] {
            if self.has_row(attacker) {
                engine.budget.spend(3 * cost::SCATTER * ascending[Defender].len());
                for &defender in &ascending[Defender] {
                    self.evaluate_state(engine, evaluator, Pair([attacker, defender]))?;
                }
            }
        }
        (self.first.after, self.main.after) = Default::default();
        Ok(())
    }
}
