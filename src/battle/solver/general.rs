//! The general solver: every reachable state spreads its mass over every state that can follow it.
//!
//! A round has two halves, the first strikes and the rest. Mass between them has a table of its own, which
//! makes a round cost the sum of the two spreads and not their product.

use std::rc::Rc;

use super::exchange::Exchange;
use super::fire::{Fire, Salvo, Shot};
use super::order::{BySize, ByTier};
use super::salvo::{Halves, Salvos};
use super::{Appraiser, Prospect, Referee, Solver};
use crate::battle::Role::{Attacker, Defender};
use crate::battle::armies::ArmyId;
use crate::battle::field::{Field, State};
use crate::battle::setup::{Pair, Types};
use crate::dice::{Grid, Hits};
use crate::error::Result;
use crate::error::budget::cost;
use crate::error::limits;

pub struct General {
    ongoing: Tables,
    salvos: Salvos,
    exchanges: Halves<Exchange>,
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

    #[inline(always)]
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
        let ongoing = Tables { start: starts, middle: Grid::default() };
        Ok(Box::new(Self { ongoing, salvos: Salvos::new(field.setup), exchanges: Halves::default() }))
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
        let mut attackers = ByTier::default();
        while let Some(attacker) = attackers.next(&field.armies[Attacker]) {
            let mut defenders = BySize::new(&field.armies[Defender]);
            while tables.has_row(attacker)
                && let Some(defender) = defenders.next(&field.armies[Defender])
            {
                let state = Pair([attacker, defender]);
                if tables.get(state) != (0.0, 0.0) {
                    rounds += self.visit(field, tables, referee, state)?;
                    field.budget.check_holding(tables.cells())?;
                }
            }
            field.budget.spend(3 * cost::SCATTER * defenders.seen);
            self.exchanges.first.spread(field, attacker, false, &mut tables.middle)?;
            self.exchanges.main.spread(field, attacker, false, &mut tables.start)?;
            if attackers.ends_tier(&field.armies[Attacker], attacker) {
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
        state: State,
    ) -> Result<f64> {
        let (start, middle) = tables.get(state);
        field.budget.spend(cost::STATE);
        if field.pruner.prunes(start + middle) {
            return Ok(0.0);
        }
        field.budget.spend(cost::LOOKUP);
        let fire = self.salvos.fire(field, state);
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

    fn play_half(
        &mut self,
        field: &mut Field,
        before: &Grid,
        half: fn(Halves<Fire>) -> Fire,
        extra: Option<Rc<Hits>>,
    ) -> Result<Grid> {
        let mut after = Grid::default();
        field.budget.spend(cost::SCATTER * (before.cells() + before.rows().len()));
        let exchange = &mut self.exchanges.main;
        for attacker in before.rows() {
            for (defender, mass) in before.row(attacker).iter().filter(|cell| cell.1 > 0.0) {
                let state = Pair([attacker, defender]);
                let mut fire = half(self.salvos.fire(field, state));
                if let Some(hits) = extra.clone() {
                    let shot = Shot { hits, targets: field.aim(state, Attacker, Types::MAX) };
                    fire[Attacker] = Salvo::new([&fire[Attacker].shots[..], &[shot]].concat());
                }
                exchange.add(field, &fire, defender, mass);
            }
            exchange.spread(field, attacker, true, &mut after)?;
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
        state: State,
    ) -> Result<()> {
        let (start, middle) = tables.get(state);
        // Zeroing the state's own worth leaves out the rounds that change nothing.
        tables.set(state, (0.0, 0.0));
        if start + middle < field.pruner.threshold() {
            return Ok(());
        }
        let (least, fire) = (field.pruner.threshold() / (start + middle), self.salvos.fire(field, state));
        let after_main = self.exchanges.main.mean_worth(field, &fire.main, state, least, &tables.start)?;
        let prospect = match field.ending(state) {
            Some(ending) => Prospect::Over(ending),
            None => {
                let after_first =
                    self.exchanges.first.mean_worth(field, &fire.first, state, least, &tables.middle)?;
                Prospect::FightOn((after_first + fire.first.miss() * after_main) / fire.change())
            }
        };
        let worth = appraiser(field, state, prospect);
        let worth_in_middle = if middle > 0.0 { after_main + fire.main.miss() * worth } else { 0.0 };
        tables.set(state, (worth, worth_in_middle));
        field.budget.check_holding(tables.cells())
    }
}

impl Solver for General {
    fn tables(&mut self) -> Vec<&mut Grid> {
        vec![&mut self.ongoing.start]
    }

    fn sift(&mut self, field: &mut Field, referee: &mut Referee) -> Result<()> {
        self.ongoing.start.sift(|attacker, defender, mass| referee(field, Pair([attacker, defender]), mass));
        Ok(())
    }

    fn play_round(&mut self, field: &mut Field, bombardment: Option<&Hits>) -> Result<()> {
        let mut states = std::mem::take(&mut self.ongoing.start);
        if field.setup.has_first_strikes() {
            states = self.play_half(field, &states, |fire| fire.first, None)?;
        }
        self.ongoing.start =
            self.play_half(field, &states, |fire| fire.main, bombardment.cloned().map(Rc::new))?;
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
