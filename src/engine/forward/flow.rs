//! Moves probability forwards.

use std::rc::Rc;

use super::layer::{Layer, Linked, sum};
use super::queue::Queue;
use super::tables::Tables;
use super::transition::{Transition, transition};
use crate::dice::Grid;
use crate::dice::simd::Most;
use crate::engine::Endings;
use crate::engine::cache::{Distribution, Position};
use crate::engine::context::Engine;
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::{cost, memory};
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Ending;

pub struct Flow<'w> {
    endings: &'w mut Endings,
    masses: Tables,
    waiting: Queue,
}

impl<'w> Flow<'w> {
    pub fn new(endings: &'w mut Endings) -> Self {
        Self { endings, masses: Tables::default(), waiting: Queue::default() }
    }

    /// Plays the opening or one round, and returns the battles that go on.
    pub fn play_round(mut self, engine: &mut Engine, round: u32, before: Grid) -> Result<Grid> {
        let (first, last) =
            (StateId { round, step: 0, armies: Pair([0; 2]) }, engine.plan.phase(round).steps.len());
        self.masses.first_round = round;
        self.masses.edit(first, |grid| *grid = before);
        self.play_steps(engine, round, last)?;
        Ok(self.masses.edit(StateId { step: last, ..first }, std::mem::take))
    }

    /// Plays the repeating round until every battle has ended.
    pub fn play_out(mut self, engine: &mut Engine, starts: Grid) -> Result<()> {
        let (round, step) =
            (engine.repeating_round(), engine.plan.phase(engine.repeating_round()).steps.len());
        self.masses.first_round = round;
        for (attacker, defender, mass) in starts.iter() {
            self.add(engine, StateId { round, step, armies: Pair([attacker, defender]) }, mass);
        }
        self.play_ranks(engine)
    }

    /// Whether nothing leads from a position between rounds to an ending, or to another rank.
    pub fn finds_no_end(engine: &mut Engine, armies: Position) -> Result<bool> {
        let (mut layer, ranks) = (Layer::default(), engine.ranks(armies));
        let is_beyond = |engine: &Engine, state: StateId| engine.ranks(state.armies) != ranks;
        let first =
            layer.place(engine, StateId { round: engine.repeating_round(), step: 0, armies }, &is_beyond)?;
        layer.entries[first.entry].amount = 1.0;
        layer.expand(engine, &is_beyond)?;
        layer.solve_forwards(engine.budget)?;
        let mut reached = layer.entries.iter().filter(|entry| entry.amount > 0.0);
        Ok(reached.all(|entry| entry.leak == 0.0 && !entry.links.is_empty()))
    }

    /// Plays the steps of a round that come before `end`. One may lead back to an earlier one, but never in a circle.
    fn play_steps(&mut self, engine: &mut Engine, round: u32, end: usize) -> Result<()> {
        let mut at = StateId { round, step: 0, armies: Pair([0; 2]) };
        while at.step < end {
            let (grid, mut earliest) = (self.masses.edit(at, std::mem::take), at.step + 1);
            engine.budget.spend(cost::LOOKUP + cost::SCATTER * grid.cells());
            for (attacker, defender, mass) in grid.iter() {
                let mut state = StateId { armies: Pair([attacker, defender]), ..at };
                if engine.pruner.prunes(mass) {
                    continue;
                }
                let transition = loop {
                    engine.budget.spend(cost::STATE);
                    match transition(engine, state)? {
                        // Between rounds no two states become one, so they need not wait for each other.
                        Transition::Go(next)
                            if next.round == round
                                && (engine.plan.phase(round).judgement..end).contains(&next.step) =>
                        {
                            state = next
                        }
                        transition => break transition,
                    }
                };
                self.deliver(engine, &transition, mass, Linked::NONE);
                engine.budget.check_holding(self.masses.cells())?;
                if let Some(next) = transition.next().filter(|next| next.round == round) {
                    earliest = earliest.min(next.step);
                }
            }
            at.step = earliest;
        }
        Ok(())
    }

    fn play_ranks(&mut self, engine: &mut Engine) -> Result<()> {
        let (mut layer, mut roomy) = (Layer::default(), memory::ROOMY_CELLS);
        while let Some(states) = self.waiting.pop(engine) {
            if self.masses.cells() > roomy {
                engine.budget.spend(self.masses.cells());
                self.masses.release_empty_rows();
                roomy = self.masses.cells() + memory::ROOMY_CELLS;
            }
            self.play_layer(engine, &mut layer, &states)?;
        }
        Ok(())
    }

    fn play_layer(&mut self, engine: &mut Engine, layer: &mut Layer, states: &[StateId]) -> Result<()> {
        let (ranks, mut rounds) = (engine.ranks(states[0].armies), 0.0);
        let is_beyond = |engine: &Engine, state: StateId| engine.ranks(state.armies) != ranks;
        layer.clear();
        for &state in states {
            let mass = self.masses.replace(state, 0.0);
            if !engine.pruner.prunes(mass) {
                let target = layer.place(engine, state, &is_beyond)?;
                layer.entries[target.entry].amount += mass;
                rounds += mass * target.rounds;
            }
        }
        layer.expand(engine, &is_beyond)?;
        rounds += layer.solve_forwards(engine.budget)?;
        for entry in layer.entries.iter().filter(|entry| entry.amount > 0.0) {
            if entry.is_endless {
                let end = Transition::End(Ending::Stalemate, engine.aftermath(entry.state.armies));
                self.deliver(engine, &end, entry.amount, Linked::NONE);
                continue;
            }
            self.deliver(engine, &entry.transition, entry.amount, entry.linked);
            engine.budget.check_holding(self.masses.cells())?;
        }
        self.endings.rounds += rounds;
        Ok(())
    }

    fn add(&mut self, engine: &Engine, state: StateId, mass: f64) {
        engine.budget.spend(cost::STATE);
        if mass > 0.0 {
            self.masses.edit(state, |grid| self.waiting.add(engine, grid, state, mass));
        }
    }

    /// Passes on the mass of a state, but for the `linked` outcomes, which its layer has dealt with.
    fn deliver(&mut self, engine: &Engine, transition: &Transition, mass: f64, linked: Linked) {
        match transition {
            Transition::End(ending, left) => self.endings.record(engine, *ending, *left, mass),
            Transition::Go(next) => {
                if !engine.pruner.prunes(mass) {
                    self.add(engine, *next, mass);
                }
            }
            Transition::Chance(next, _) | Transition::Mixed(next, _) => {
                transition.products().iter().for_each(|it| self.spread(engine, *next, it, mass, linked))
            }
            Transition::Joint(next, outcomes, cut) => {
                engine.pruner.drop(mass * cut);
                self.scatter(engine, *next, outcomes, mass, linked);
            }
        }
    }

    /// Adds each outcome to the table of `next`.
    fn scatter(
        &mut self,
        engine: &Engine,
        next: StateId,
        outcomes: &[(Position, f64)],
        mass: f64,
        linked: Linked,
    ) {
        let (Self { masses, waiting, .. }, least, mut dropped) = (self, engine.pruner.threshold(), 0.0);
        masses.edit(next, |grid| {
            for &(armies, chance) in
                outcomes.iter().filter(|&&(armies, chance)| !linked.holds(engine, armies, chance))
            {
                match mass * chance {
                    share if share < least => dropped += share,
                    share => waiting.add(engine, grid, StateId { armies, ..next }, share),
                }
            }
        });
        engine.pruner.drop(dropped);
        engine.budget.spend(cost::STATE + cost::STATE * outcomes.len() / 2);
    }

    /// Adds the outer product of both sides' distributions to the table of `next`.
    fn spread(
        &mut self,
        engine: &Engine,
        next: StateId,
        distributions: &Pair<Rc<Distribution>>,
        mass: f64,
        linked: Linked,
    ) {
        let (Self { masses, waiting, .. }, least) = (self, engine.pruner.threshold());
        let mut dropped = mass * (distributions[Attacker].cut + distributions[Defender].cut);
        let (staying, defenders) =
            (distributions[Attacker].split(linked.ranks[Attacker])[0].len(), &distributions[Defender].armies);
        let (mut first, mut end, mut peak, total) = (usize::MAX, 0, Most::of(0.0), sum(defenders));
        for &(army, chance) in defenders {
            peak.include(chance);
            if mass * chance >= least {
                (first, end) = (first.min(army), end.max(army + 1));
            }
        }
        masses.edit(next, |grid| {
            for (place, &(attacker, chance)) in distributions[Attacker].armies.iter().enumerate() {
                let weight = mass * chance;
                let may_link = if place < staying {
                    distributions[Defender].split(linked.ranks[Defender])[0].len()
                } else {
                    0
                };
                if may_link == 0 && weight * peak.get() < least {
                    dropped += weight * total;
                    continue;
                }
                engine.budget.spend(cost::STATE + 2 * cost::SCATTER * defenders.len());
                grid.edit(attacker, |row| {
                    let cells = if first < end { row.cover(first..end) } else { &mut [] };
                    for (place, &(defender, other)) in defenders.iter().enumerate() {
                        if place < may_link && chance * other >= linked.least {
                            continue;
                        }
                        match cells.get_mut(defender.wrapping_sub(first)).filter(|_| weight * other >= least)
                        {
                            Some(cell) => {
                                if *cell == 0.0 {
                                    waiting
                                        .push(engine, StateId { armies: Pair([attacker, defender]), ..next });
                                }
                                *cell += weight * other;
                            }
                            None => dropped += weight * other,
                        }
                    }
                });
            }
        });
        engine.pruner.drop(dropped);
    }
}
