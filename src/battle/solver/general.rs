//! The general solver: every reachable state spreads its mass over every state that can follow it.
//!
//! A round has two halves, the first strikes and the rest. Mass between them has a table of its own, which
//! makes a round cost the sum of the two spreads and not their product.

use std::rc::Rc;

use super::exchange::Exchange;
use super::fire::{Fire, Shot};
use super::salvo::{Half, Salvos};
use super::{Appraiser, Prospect, Referee, Solver};
use crate::battle::Role::{self, Attacker, Defender};
use crate::battle::armies::ArmyId;
use crate::battle::budget::cost;
use crate::battle::field::{Field, State};
use crate::battle::math::{Grid, Hits};
use crate::battle::setup::{Pair, Types};
use crate::error::Result;
use crate::limits;

/// What it costs to load both halves of a round.
const LOADING: usize = 6 * cost::STATE;

#[derive(Default)]
pub struct General {
    ongoing: Tables,
    salvos: Salvos,
    first: Stage,
    main: Stage,
}

/// One half of a round.
#[derive(Default)]
struct Stage {
    /// That of the state in hand.
    fire: Fire,
    exchange: Exchange,
}

impl Stage {
    /// Passes on at once what stays in the state's row, and holds the rest until the row is done.
    fn pass_on(&mut self, field: &mut Field, state: State, mass: f64, after: &mut Grid) -> Result<()> {
        if mass > 0.0 && !self.fire.0[Defender].is_empty() {
            self.exchange.add(field, &self.fire, state[Defender], mass);
        }
        if mass > 0.0 && !self.fire.0[Attacker].is_empty() {
            self.exchange.spread_unhurt(field, &self.fire, state, mass, after)?;
        }
        Ok(())
    }

    fn expect(&mut self, field: &mut Field, state: State, least: f64, worths: &Grid) -> Result<f64> {
        self.exchange.expect(field, &self.fire, state, least, worths)
    }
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

    fn get(&self, Pair([row, column]): State) -> (f64, f64) {
        (self.start.row(row).get(column), self.middle.row(row).get(column))
    }

    fn set(&mut self, Pair([row, column]): State, (start, middle): (f64, f64)) {
        for (grid, value) in [(&mut self.start, start), (&mut self.middle, middle)] {
            if value != grid.row(row).get(column) {
                grid.edit(row, |row| row.cover(column..column + 1)[0] = value);
            }
        }
    }

    fn has_row(&self, row: ArmyId) -> bool {
        !self.start.row(row).is_empty() || !self.middle.row(row).is_empty()
    }
}

impl General {
    pub fn boxed(field: &mut Field, starts: Grid) -> Result<Box<dyn Solver>> {
        // Under low luck a state has only a few successors, so size is no trouble.
        if !field.setup.low_luck {
            field.setup.check_hit_points(limits::GENERAL_HIT_POINTS)?;
        }
        Ok(Box::new(Self { ongoing: Tables { start: starts, middle: Grid::default() }, ..Self::default() }))
    }

    /// Loads both halves of a round, and returns the chance that it changes the state.
    fn load(&mut self, field: &mut Field, state: State) -> f64 {
        field.budget.spend(LOADING);
        self.salvos.load(field, state, Half::FirstStrike, &mut self.first.fire);
        self.salvos.load(field, state, Half::Main, &mut self.main.fire);
        self.first.fire.any() + self.first.fire.miss() * self.main.fire.any()
    }

    /// Passes on all the mass in `tables`, largest armies first, and returns the mean number of rounds.
    /// With `keep`, each state that was played is left holding its visits.
    fn sweep(
        &mut self,
        field: &mut Field,
        tables: &mut Tables,
        referee: &mut Referee,
        keep: bool,
    ) -> Result<f64> {
        let mut rounds = 0.0;
        let mut attackers = Descent::new(field, Attacker);
        while let Some(attacker) = attackers.next(field) {
            let mut defenders = Descent::new(field, Defender);
            while tables.has_row(attacker)
                && let Some(defender) = defenders.next(field)
            {
                let state = Pair([attacker, defender]);
                if tables.get(state) != (0.0, 0.0) {
                    rounds += self.visit(field, tables, referee, state)?;
                    field.budget.check_holding(tables.cells())?;
                }
            }
            field.budget.spend(3 * cost::SCATTER * defenders.seen);
            self.first.exchange.spread(field, attacker, false, &mut tables.middle)?;
            self.main.exchange.spread(field, attacker, false, &mut tables.start)?;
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
        state: State,
    ) -> Result<f64> {
        let (start, middle) = tables.get(state);
        field.budget.spend(cost::STATE);
        if field.pruner.prunes(start + middle) {
            return Ok(0.0);
        }
        let change = self.load(field, state);
        let arriving = start + middle * self.main.fire.miss();
        let rounds = if arriving == 0.0 || referee(field, state, arriving) { 0.0 } else { arriving / change };
        let firing = middle + rounds * self.first.fire.miss();
        // Each spread also returns mass to this state, but the division above has counted that already.
        self.first.pass_on(field, state, rounds, &mut tables.middle)?;
        self.main.pass_on(field, state, firing, &mut tables.start)?;
        tables.set(state, (start + rounds, middle));
        Ok(rounds)
    }

    fn play_half(
        &mut self,
        field: &mut Field,
        before: &Grid,
        half: Half,
        extra: Option<Rc<Hits>>,
    ) -> Result<Grid> {
        let mut after = Grid::default();
        field.budget.spend(cost::SCATTER * (before.cells() + before.rows().len()));
        let Stage { fire, exchange } = &mut self.main;
        for attacker in before.rows() {
            for (defender, mass) in before.row(attacker).iter().filter(|cell| cell.1 > 0.0) {
                let state = Pair([attacker, defender]);
                field.budget.spend(LOADING);
                self.salvos.load(field, state, half, fire);
                if let Some(hits) = extra.clone() {
                    fire.0[Attacker].push(Shot { hits, targets: field.aim(state, Attacker, Types::MAX) });
                }
                exchange.add(field, fire, defender, mass);
            }
            exchange.spread(field, attacker, true, &mut after)?;
        }
        Ok(after)
    }

    /// Replaces a state's mass in `tables` by its worth, given that of every state after it.
    fn appraise_state(
        &mut self,
        field: &mut Field,
        tables: &mut Tables,
        appraiser: &mut Appraiser,
        state: State,
    ) -> Result<()> {
        let (start, middle) = tables.get(state);
        // Zeroing the state's own worth leaves out the rounds that change nothing.
        tables.set(state, (0.0, 0.0));
        if start + middle < field.pruner.threshold() {
            return Ok(());
        }
        let (least, change) = (field.pruner.threshold() / (start + middle), self.load(field, state));
        let after_main = self.main.expect(field, state, least, &tables.start)?;
        let prospect = match field.ending(state) {
            Some(ending) => Prospect::Over(ending),
            None => {
                let after_first = self.first.expect(field, state, least, &tables.middle)?;
                Prospect::FightOn((after_first + self.first.fire.miss() * after_main) / change)
            }
        };
        let worth = appraiser(field, state, prospect);
        let worth_in_middle = if middle > 0.0 { after_main + self.main.fire.miss() * worth } else { 0.0 };
        tables.set(state, (worth, worth_in_middle));
        field.budget.check_holding(tables.cells())
    }
}

impl Solver for General {
    fn sift(&mut self, field: &mut Field, referee: &mut Referee) -> Result<()> {
        self.ongoing.start.sift(|attacker, defender, mass| referee(field, Pair([attacker, defender]), mass));
        Ok(())
    }

    fn play_round(&mut self, field: &mut Field, bombardment: Option<&Hits>) -> Result<()> {
        let mut states = std::mem::take(&mut self.ongoing.start);
        if field.setup.has_first_strikes() {
            states = self.play_half(field, &states, Half::FirstStrike, None)?;
        }
        self.ongoing.start = self.play_half(field, &states, Half::Main, bombardment.cloned().map(Rc::new))?;
        Ok(())
    }

    fn play_out(&mut self, field: &mut Field, referee: &mut Referee) -> Result<f64> {
        let mut tables = std::mem::take(&mut self.ongoing);
        self.sweep(field, &mut tables, referee, false)
    }

    /// Sweeps forwards to find the states that matter, then appraises those in reverse.
    fn appraise(&mut self, field: &mut Field, appraiser: &mut Appraiser) -> Result<()> {
        let mut tables = Tables { start: self.ongoing.start.clone(), middle: Grid::default() };
        let full = Pair::from_fn(|role| field.armies[role].full().hit_points);
        for attacker in 0..=full[Attacker] {
            tables.start.edit(attacker, |row| {
                row.cover(0..full[Defender] + 1).iter_mut().for_each(|mass| *mass += 1.0)
            });
        }
        // What this sweep prunes is no part of the battle's error bound.
        let pruner = field.pruner.clone();
        self.sweep(field, &mut tables, &mut |field, state, _| field.ending(state).is_some(), true)?;
        let ascending = Pair::from_fn(|role| {
            (0..=full[role])
                .flat_map(|left| field.armies[role].with_hit_points(left))
                .copied()
                .collect::<Vec<_>>()
        });
        for &attacker in &ascending[Attacker] {
            if tables.has_row(attacker) {
                field.budget.spend(3 * cost::SCATTER * ascending[Defender].len());
                for &defender in &ascending[Defender] {
                    self.appraise_state(field, &mut tables, appraiser, Pair([attacker, defender]))?;
                }
            }
        }
        field.pruner = pruner;
        Ok(())
    }
}

/// Goes through a side's armies from the largest down, including those that are found on the way.
struct Descent {
    role: Role,
    hit_points: usize,
    index: usize,
    seen: usize,
}

impl Descent {
    fn new(field: &Field, role: Role) -> Self {
        Self { role, hit_points: field.armies[role].full().hit_points, index: 0, seen: 0 }
    }

    fn next(&mut self, field: &Field) -> Option<ArmyId> {
        loop {
            if let Some(&army) = field.armies[self.role].with_hit_points(self.hit_points).get(self.index) {
                (self.index, self.seen) = (self.index + 1, self.seen + 1);
                return Some(army);
            }
            (self.hit_points, self.index) = (self.hit_points.checked_sub(1)?, 0);
        }
    }
}
