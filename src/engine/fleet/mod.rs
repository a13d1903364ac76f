//! The solver for fleets, which lose units out of order: every reachable state spreads its mass over every state
//! that can follow it.
//!
//! A round has two halves, the first strikes and the rest. Mass between them has a table of its own, which
//! makes a round cost the sum of the two spreads and not their product.

mod block;
mod columns;
mod exchange;
mod fire;
mod order;
mod survivors;

use exchange::Spreader;
use fire::{Fire, Halves};
use order::Order;

use super::solver::{Appraiser, Referee, Solver, dice_steps};
use crate::dice::Grid;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::{ArmyId, Exchange, Field, Position, Step, Verdict};

pub struct Fleet<'a> {
    /// Without first strikes, the first is absent.
    steps: Halves<Option<&'a Exchange>>,
    silence: Fire,
    order: Pair<Order>,
    exchanges: Halves<Spreader>,
}

/// A number for each state at the start of a round, and for each after the first strikes.
#[derive(Default)]
struct Tables {
    start: Grid,
    middle: Grid,
}

impl Tables {
    fn cells(&self) -> usize {
        self.start.cells() + self.middle.cells()
    }

    #[inline(always)]
    fn get(&self, Pair([row, column]): Position) -> (f64, f64) {
        (self.start.row(row).get(column), self.middle.row(row).get(column))
    }

    fn set(&mut self, Pair([row, column]): Position, (start, middle): (f64, f64)) {
        for (grid, value) in [(&mut self.start, start), (&mut self.middle, middle)] {
            if value != grid.row(row).get(column) {
                grid.edit(row, |row| row.cover(column..column + 1)[0] = value);
            }
        }
    }

    #[inline(always)]
    fn has_row(&self, row: ArmyId) -> bool {
        !self.start.row(row).is_empty() || !self.middle.row(row).is_empty()
    }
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
            steps: Halves { first, main: Some(main) },
            silence: fire::silence(),
            order: Pair([Order::new(strikers), Order::new(0)]),
            exchanges: Halves::default(),
        }))
    }

    #[inline(always)]
    fn fire(&self, field: &mut Field, state: Position) -> Halves<Fire> {
        let mut fire = |step: Option<&Exchange>| match step {
            Some(exchange) => Pair::from_fn(|role| field.salvo(exchange, state, role).clone()),
            None => self.silence.clone(),
        };
        Halves { first: fire(self.steps.first), main: fire(self.steps.main) }
    }

    /// Passes on all the mass in `tables`, from the attacker's highest tier down, and returns the mean number of rounds.
    /// With `keep`, each state that was played is left holding its visits.
    fn sweep(
        &mut self,
        field: &mut Field,
        tables: &mut Tables,
        referee: &mut Referee,
        keep: bool,
    ) -> Result<f64> {
        let mut rounds = 0.0;
        self.order[Attacker].restart();
        while let Some(attacker) = self.order[Attacker].next(&field.armies[Attacker]) {
            self.order[Defender].restart();
            while tables.has_row(attacker)
                && let Some(defender) = self.order[Defender].next(&field.armies[Defender])
            {
                let state = Pair([attacker, defender]);
                if tables.get(state) != (0.0, 0.0) {
                    rounds += self.visit(field, tables, referee, state)?;
                    // A battle that needs half the limit here would run out of work long afterwards.
                    field.budget.check_holding(2 * tables.cells())?;
                }
            }
            let order = &mut self.order[Attacker];
            self.exchanges.first.spread(field, order, attacker, false, &mut tables.middle)?;
            self.exchanges.main.spread(field, order, attacker, false, &mut tables.start)?;
            if order.ends_tier(&field.armies[Attacker]) {
                self.exchanges.first.flush(field, &mut tables.middle)?;
                self.exchanges.main.flush(field, &mut tables.start)?;
            }
            if !keep {
                tables.start.take_row(attacker);
                tables.middle.take_row(attacker);
            }
        }
        Ok(rounds)
    }

    /// Passes on one state's mass, and returns the mean number of rounds that start there.
    fn visit(
        &mut self,
        field: &mut Field,
        tables: &mut Tables,
        referee: &mut Referee,
        state: Position,
    ) -> Result<f64> {
        let (start, middle) = tables.get(state);
        field.budget.spend(cost::STATE);
        if field.pruner.prunes(start + middle) {
            return Ok(0.0);
        }
        field.budget.spend(cost::LOOKUP);
        let fire = self.fire(field, state);
        let arriving = start + middle * fire.main.miss();
        let rounds =
            if arriving == 0.0 || referee(field, state, arriving) { 0.0 } else { arriving / fire.change() };
        let firing = middle + rounds * fire.first.miss();
        // Each spread also returns mass to this state, but the division above has counted that already.
        self.exchanges.first.pass_on(field, &fire.first, state, rounds, &mut tables.middle)?;
        self.exchanges.main.pass_on(field, &fire.main, state, firing, &mut tables.start)?;
        tables.set(state, (start + rounds, middle));
        Ok(rounds)
    }

    fn play_half(&mut self, field: &mut Field, before: Grid, step: Option<&Exchange>) -> Result<Grid> {
        let Some(step) = step else { return Ok(before) };
        let mut after = Grid::default();
        field.budget.spend(cost::SCATTER * (before.cells() + before.rows().len()));
        let exchange = &mut self.exchanges.main;
        for attacker in before.rows() {
            for (defender, mass) in before.row(attacker).iter().filter(|cell| cell.1 > 0.0) {
                let fire = Pair::from_fn(|role| field.salvo(step, Pair([attacker, defender]), role).clone());
                exchange.add(field, &fire, defender, mass);
            }
            exchange.spread(field, &mut self.order[Attacker], attacker, true, &mut after)?;
        }
        exchange.flush(field, &mut after)?;
        Ok(after)
    }

    /// Replaces a state's mass in `tables` by its worth, given that of every state after it.
    fn appraise_state(
        &mut self,
        field: &mut Field,
        tables: &mut Tables,
        appraiser: &mut Appraiser,
        state: Position,
    ) -> Result<()> {
        let (start, middle) = tables.get(state);
        // Zeroing the state's own worth leaves out the rounds that change nothing.
        tables.set(state, (0.0, 0.0));
        if start + middle < field.pruner.threshold() {
            return Ok(());
        }
        let (least, fire) = (field.pruner.threshold() / (start + middle), self.fire(field, state));
        let after_main = self.exchanges.main.mean_worth(field, &fire.main, state, least, &tables.start)?;
        let after_first =
            self.exchanges.first.mean_worth(field, &fire.first, state, least, &tables.middle)?;
        let worth = appraiser(field, state, (after_first + fire.first.miss() * after_main) / fire.change());
        let worth_in_middle = if middle > 0.0 { after_main + fire.main.miss() * worth } else { 0.0 };
        tables.set(state, (worth, worth_in_middle));
        field.budget.check_holding(tables.cells())
    }
}

impl Solver for Fleet<'_> {
    fn play_round(&mut self, field: &mut Field, before: Grid) -> Result<Grid> {
        let middle = self.play_half(field, before, self.steps.first)?;
        self.play_half(field, middle, self.steps.main)
    }

    fn play_out(&mut self, field: &mut Field, start: Grid, referee: &mut Referee) -> Result<f64> {
        self.sweep(field, &mut Tables { start, middle: Grid::default() }, referee, false)
    }

    /// Sweeps forwards to find the states that matter, then appraises those in reverse.
    fn appraise(
        &mut self,
        field: &mut Field,
        start: Grid,
        with_map: bool,
        appraiser: &mut Appraiser,
    ) -> Result<()> {
        let mut tables = Tables { start, middle: Grid::default() };
        let full = Pair::from_fn(|role| field.armies[role].full().hit_points);
        for attacker in (0..=full[Attacker]).filter(|_| with_map) {
            tables.start.edit(attacker, |row| {
                row.cover(0..full[Defender] + 1).iter_mut().for_each(|mass| *mass += 1.0)
            });
        }
        let round = field.repeating_round();
        self.sweep(
            field,
            &mut tables,
            &mut |field, state, _| matches!(field.judge(round, state), Verdict::Over(..)),
            true,
        )?;
        let ascending = Pair::from_fn(|role| self.order[role].ascending(&field.armies[role]));
        for &attacker in &ascending[Attacker] {
            if tables.has_row(attacker) {
                field.budget.spend(3 * cost::SCATTER * ascending[Defender].len());
                for &defender in &ascending[Defender] {
                    self.appraise_state(field, &mut tables, appraiser, Pair([attacker, defender]))?;
                }
            }
        }
        Ok(())
    }
}
