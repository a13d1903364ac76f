//! The solver for fleets, which lose units out of order: every reachable state spreads its mass over every state
//! that can follow it.
//!
//! A round has two halves, the first strikes and the rest. Mass between them has a table of its own, which
//! makes a round cost the sum of the two spreads and not their product.

mod battery;
mod half;
mod odds;
mod order;
mod row;
mod sheet;
mod survivors;

use half::Half;
use order::Order;

use super::solver::{Appraiser, Referee, Solver, dice_steps};
use crate::dice::Grid;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::{ArmyId, Field, Position, Step, Verdict};

pub struct Fleet<'a> {
    /// Its table has the states in the middle of a round.
    first: Half<'a>,
    /// Its table has those between rounds.
    main: Half<'a>,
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
    pub fn try_new<'f>(field: &Field<'f>, _: &Grid) -> Option<Box<dyn Solver + 'f>> {
        let (first, main) = match dice_steps(field.plan)? {
            [Step::Fire(main)] => (None, main),
            [Step::Fire(first), Step::Fire(main)] => (Some(first), main),
            _ => return None,
        };
        // It counts on every hit taking a hit point, and on nothing else changing.
        if first
            .into_iter()
            .chain([main])
            .flat_map(|exchange| &exchange.volleys.0)
            .flatten()
            .any(|volley| volley.effects != 0)
        {
            return None;
        }
        let strikers = first
            .and_then(|first| first.volleys[Attacker].first()?.half)
            .map_or(0, |half| half.shooters(false));
        Some(Box::new(Fleet {
            first: Half::new(first),
            main: Half::new(Some(main)),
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
    fn sweep(&mut self, field: &mut Field, referee: &mut Referee, purpose: Purpose) -> Result<f64> {
        let (keep, spent_before, mut rounds) = (purpose != Purpose::Endings, field.budget.spent(), 0.0);
        self.order[Attacker].restart(&field.armies[Attacker]);
        while let Some(attacker) = self.order[Attacker].next(&field.armies[Attacker]) {
            if self.has_row(attacker) {
                self.first.open_row(field, attacker)?;
                self.main.open_row(field, attacker)?;
                rounds += self.visit_row(field, referee, attacker, keep)?;
                if keep {
                    self.first.keep_row(field, attacker);
                    self.main.keep_row(field, attacker);
                }
            }
            let tier_goes_on = !self.order[Attacker].ends_tier(&field.armies[Attacker]);
            self.first.close_row(field, attacker, false)?;
            self.main.close_row(field, attacker, tier_goes_on)?;
            // A battle that needs half the limit here would run out of work long afterwards.
            field.budget.check_holding(2 * self.cells())?;
            if purpose == Purpose::Map {
                // The way back takes from 1.1 to 11 times the work, so a map that cannot afford it is refused now.
                field.budget.foresee(field.budget.spent() - spent_before)?;
            }
        }
        Ok(rounds)
    }

    /// Passes on the mass of each state in the row in hand, and returns the mean number of rounds that start there.
    #[inline(never)]
    fn visit_row(
        &mut self,
        field: &mut Field,
        referee: &mut Referee,
        attacker: ArmyId,
        keep: bool,
    ) -> Result<f64> {
        let (Self { first, main, order }, mut all_rounds) = (self, 0.0);
        order[Defender].restart(&field.armies[Defender]);
        while let Some(defender) = order[Defender].next(&field.armies[Defender]) {
            let (state, start, middle) =
                (Pair([attacker, defender]), main.row.mass(defender), first.row.mass(defender));
            let (is_pruned, mut rounds) = (field.pruner.prunes(start + middle), 0.0);
            if !is_pruned {
                field.budget.spend(2 * cost::LOOKUP);
                field.budget.check()?;
                let (strikes, rest) = (first.fire(field, state), main.fire(field, state));
                let (arriving, change) = (start + middle * rest.odds.miss, strikes.odds.and(rest.odds).any);
                if arriving != 0.0 && !referee(field, state, arriving) {
                    rounds = arriving * change.recip();
                }
                // Each half also returns mass to this state, but the division above has counted that already.
                first.pass_on(field, strikes, state, rounds)?;
                main.pass_on(field, rest, state, middle + rounds * strikes.odds.miss)?;
                all_rounds += rounds;
            }
            first.row.leave(field, defender);
            main.row.leave(field, defender);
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

    /// Replaces a state's mass in the tables by its worth, given that of every state after it.
    fn appraise_state(
        &mut self,
        field: &mut Field,
        appraiser: &mut Appraiser,
        state: Position,
    ) -> Result<()> {
        let mass = |half: &Half| half.after.row(state[Attacker]).get(state[Defender]);
        let (start, middle) = (mass(&self.main), mass(&self.first));
        // Zeroing the state's own worth leaves out the rounds that change nothing.
        self.set(state, (0.0, 0.0));
        if start + middle < field.pruner.threshold() {
            return Ok(());
        }
        let least = field.pruner.threshold() / (start + middle);
        let (after_rest, rest) = self.main.mean_worth(field, state, least)?;
        let (after_strikes, strikes) = self.first.mean_worth(field, state, least)?;
        let worth =
            appraiser(field, state, (after_strikes + strikes.miss * after_rest) / strikes.and(rest).any);
        let worth_in_middle = if middle > 0.0 { after_rest + rest.miss * worth } else { 0.0 };
        self.set(state, (worth, worth_in_middle));
        field.budget.check_holding(self.cells())
    }
}

impl Solver for Fleet<'_> {
    fn play_round(&mut self, field: &mut Field, before: Grid) -> Result<Grid> {
        let middle = self.first.play(field, before)?;
        self.main.play(field, middle)
    }

    fn play_out(&mut self, field: &mut Field, start: Grid, referee: &mut Referee) -> Result<f64> {
        self.main.after = start;
        self.sweep(field, referee, Purpose::Endings)
    }

    /// Sweeps forwards to find the states that matter, then appraises those in reverse.
    fn appraise(
        &mut self,
        field: &mut Field,
        start: Grid,
        with_map: bool,
        appraiser: &mut Appraiser,
    ) -> Result<()> {
        self.main.after = start;
        let full = Pair::from_fn(|role| field.armies[role].full().hit_points);
        for attacker in (0..=full[Attacker]).filter(|_| with_map) {
            self.main.after.edit(attacker, |row| {
                row.cover(0..full[Defender] + 1).iter_mut().for_each(|mass| *mass += 1.0)
            });
        }
        let round = field.repeating_round();
        self.sweep(
            field,
            &mut |field, state, _| matches!(field.judge(round, state), Verdict::Over(..)),
            if with_map { Purpose::Map } else { Purpose::Advice },
        )?;
        let ascending = Pair::from_fn(|role| self.order[role].ascending(&field.armies[role]));
        for &attacker in &ascending[Attacker] {
            if self.has_row(attacker) {
                field.budget.spend(3 * cost::SCATTER * ascending[Defender].len());
                for &defender in &ascending[Defender] {
                    self.appraise_state(field, appraiser, Pair([attacker, defender]))?;
                }
            }
        }
        (self.first.after, self.main.after) = Default::default();
        Ok(())
    }
}
