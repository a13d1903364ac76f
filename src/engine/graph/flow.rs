//! Moves probability forwards through the graph.

use super::layer::{Entry, Layer, can_stay, own_ranks};
use super::tables::Tables;
use super::worths::Worths;
use crate::dice::Grid;
use crate::engine::Endings;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::{ArmyId, Ending, Field, Node, State, Step};

/// Each time that the tables have grown by so many cells, the rows that are done with are released.
const ROOMY_CELLS: usize = 1_000_000;

pub struct Flow<'w> {
    purpose: Purpose<'w>,
    masses: Tables,
    /// In the repeating round: the states that have mass, by the sum of their ranks.
    waiting: Vec<Vec<State>>,
}

enum Purpose<'w> {
    /// To find how the battle ends, with the choices made by these worths.
    Play(&'w Worths, &'w mut Endings),
    /// To mark the states that have any mass to speak of, whatever is chosen.
    Scout(&'w mut Tables),
}

fn rank(field: &Field, state: State) -> usize {
    field.ranks(state.armies).0.iter().sum()
}

impl<'w> Flow<'w> {
    pub fn following(worths: &'w Worths, endings: &'w mut Endings) -> Self {
        Self { purpose: Purpose::Play(worths, endings), masses: Tables::default(), waiting: Vec::new() }
    }

    /// Marks the states that matter from any of `roots`.
    pub(super) fn scout(field: &mut Field, roots: &[State]) -> Result<Tables> {
        let mut marks = Tables::default();
        let mut flow =
            Flow { purpose: Purpose::Scout(&mut marks), masses: Tables::default(), waiting: Vec::new() };
        roots.iter().for_each(|&root| flow.add(field, root, 1.0));
        for round in 0..field.repeating_round() {
            if round < flow.masses.rounds() {
                flow.play_steps(field, round, field.plan.phase(round).steps.len())?;
            }
        }
        flow.play_ranks(field)?;
        Ok(marks)
    }

    /// Plays the opening or one round, and returns the battles that go on.
    pub fn play_round(mut self, field: &mut Field, round: u32, before: Grid) -> Result<Grid> {
        let (first, last) =
            (State { round, step: 0, armies: Pair([0; 2]) }, field.plan.phase(round).steps.len() - 1);
        self.masses.first_round = round;
        self.masses.edit(first, |grid| *grid = before);
        self.play_steps(field, round, last)?;
        Ok(self.masses.edit(State { step: last, ..first }, std::mem::take))
    }

    /// Plays the repeating round until every battle has ended.
    pub fn play_out(mut self, field: &mut Field, starts: Grid) -> Result<()> {
        let (round, step) =
            (field.repeating_round(), field.plan.phase(field.repeating_round()).steps.len() - 1);
        self.masses.first_round = round;
        for (attacker, defender, mass) in starts.iter() {
            self.add(field, State { round, step, armies: Pair([attacker, defender]) }, mass);
        }
        self.play_ranks(field)
    }

    /// Plays the steps of a round that come before `end`. One may lead back to an earlier one, but never in a circle.
    fn play_steps(&mut self, field: &mut Field, round: u32, end: usize) -> Result<()> {
        let mut at = State { round, step: 0, armies: Pair([0; 2]) };
        while at.step < end {
            let (grid, mut earliest) = (self.masses.edit(at, std::mem::take), at.step + 1);
            field.budget.spend(cost::LOOKUP + cost::SCATTER * grid.cells());
            for (attacker, defender, mass) in grid.iter() {
                let mut state = State { armies: Pair([attacker, defender]), ..at };
                if field.pruner.prunes(mass) {
                    continue;
                }
                self.mark(state);
                let node = loop {
                    field.budget.spend(cost::STATE);
                    match field.next(state)? {
                        // Between rounds no two states become one, so they need not wait for each other.
                        Node::Go(next)
                            if next.round == round
                                && (field.plan.phase(round).judgement..end).contains(&next.step) =>
                        {
                            state = next
                        }
                        node => break node,
                    }
                };
                self.mark(state);
                self.deliver(field, state, &node, mass, Pair([usize::MAX; 2]));
                field.budget.check_holding(self.masses.cells())?;
                if matches!(field.plan.step(state), Step::React) {
                    earliest = at.step;
                }
            }
            at.step = earliest;
        }
        Ok(())
    }

    fn play_ranks(&mut self, field: &mut Field) -> Result<()> {
        let (mut layer, mut roomy) = (Layer::default(), ROOMY_CELLS);
        while let Some(states) = self.waiting.pop() {
            if self.masses.cells() > roomy {
                field.budget.spend(self.masses.cells());
                self.masses.release_empty_rows();
                roomy = self.masses.cells() + ROOMY_CELLS;
            }
            let (level, mut rounds) = (self.waiting.len(), 0.0);
            let is_beyond = |field: &Field, state| rank(field, state) < level;
            layer.clear();
            for state in states {
                let mass = self.masses.replace(state, |_| 0.0);
                if !field.pruner.prunes(mass) {
                    self.mark(state);
                    let target = layer.place(field, state, &is_beyond)?;
                    layer.entries[target.entry].amount += mass;
                    rounds += mass * target.rounds;
                }
            }
            // About the mass that each entry will get, by which to tell the links that are worth following.
            let mut weights: Vec<f64> = layer.entries.iter().map(|entry| entry.amount).collect();
            let mut place = 0;
            while place < layer.entries.len() {
                let least = field.pruner.threshold() / weights[place];
                layer.expand(field, place, &|_, share| share >= least, &is_beyond)?;
                weights.resize(layer.entries.len(), 0.0);
                let Entry { state, node, links, leak, .. } = &layer.entries[place];
                for link in &mut layer.links[links.clone()] {
                    let (targets, weight) = (
                        &layer.targets[link.targets.clone()],
                        weights[place] * link.chance / (link.chance + leak),
                    );
                    targets
                        .iter()
                        .filter(|target| target.entry > place)
                        .for_each(|target| weights[target.entry] += weight);
                    if let (Purpose::Play(worths, _), Node::Choice { chooser, .. }) = (&self.purpose, node) {
                        link.chosen += worths.best(*chooser, targets.len(), |option| targets[option].state);
                    }
                    targets.iter().for_each(|target| self.mark(target.state));
                }
                self.mark(*state);
                place += 1;
            }
            rounds += layer.solve_forwards(field.budget)?;
            for entry in layer.entries.iter().filter(|entry| entry.amount > 0.0) {
                if entry.is_endless {
                    let left = field.aftermath(entry.state.armies);
                    self.deliver(
                        field,
                        entry.state,
                        &Node::End(Ending::Stalemate, left),
                        entry.amount,
                        Pair::default(),
                    );
                    continue;
                }
                self.deliver(field, entry.state, &entry.node, entry.amount, own_ranks(field, entry.state));
                for link in layer.links[entry.links.clone()]
                    .iter()
                    .filter(|_| matches!(self.purpose, Purpose::Scout(_)))
                    .collect::<Vec<_>>()
                {
                    let others = &layer.targets[link.targets.start + 1..link.targets.end];
                    others.iter().for_each(|other| self.add(field, other.state, entry.amount * link.chance));
                }
                field.budget.check_holding(self.masses.cells())?;
            }
            if let Purpose::Play(_, endings) = &mut self.purpose {
                endings.rounds += rounds;
            }
        }
        Ok(())
    }

    fn mark(&mut self, state: State) {
        if let Purpose::Scout(marks) = &mut self.purpose {
            marks.replace(state, |_| 1.0);
        }
    }

    fn add(&mut self, field: &Field, state: State, mass: f64) {
        field.budget.spend(cost::STATE);
        if mass > 0.0 && self.masses.replace(state, |before| before + mass) == 0.0 {
            wait(&mut self.waiting, field, state);
        }
    }

    /// Passes on the mass of a state, but for the outcomes that keep `ranks`, which its layer has dealt with.
    fn deliver(&mut self, field: &Field, state: State, node: &Node, mass: f64, ranks: Pair<usize>) {
        match node {
            Node::End(ending, left) => {
                if let Purpose::Play(_, endings) = &mut self.purpose {
                    endings.record(field, *ending, *left, mass);
                }
            }
            Node::Go(next) => {
                if !field.pruner.prunes(mass) {
                    self.add(field, *next, mass);
                }
            }
            Node::Chance { armies, cut } => {
                let dropped = self.spread(field, field.plan.after(state, state.armies), armies, mass, ranks);
                field.pruner.drop(dropped + mass * cut);
            }
            Node::Choice { chooser, side, branches } => {
                for branch in branches.iter().filter(|branch| !can_stay(field, ranks, state, *side, branch)) {
                    let after = |option: usize| {
                        field.plan.after(state, branch.position(state.armies, *side, branch.options[option]))
                    };
                    let options = match &self.purpose {
                        Purpose::Play(worths, _) => Some(worths.best(*chooser, branch.options.len(), after))
                            .map_or(0..0, |best| best..best + 1),
                        Purpose::Scout(_) => 0..branch.options.len(),
                    };
                    field.budget.spend(2 * cost::SCATTER * branch.options.len());
                    options.for_each(|option| self.add(field, after(option), mass * branch.chance));
                }
            }
        }
    }

    /// Adds the outer product of both sides' outcomes to the table of `next`, and returns what was too small to.
    fn spread(
        &mut self,
        field: &Field,
        next: State,
        armies: &Pair<Vec<(ArmyId, f64)>>,
        mass: f64,
        ranks: Pair<usize>,
    ) -> f64 {
        let (Self { masses, waiting, .. }, least, mut dropped) = (self, field.pruner.threshold(), 0.0);
        let (side, defenders) = (&field.armies[Defender], &armies[Defender][..]);
        let (mut first, mut end, mut total, mut peak) = (usize::MAX, 0, 0.0, 0.0);
        for &(army, chance) in defenders {
            total += chance;
            peak = if chance > peak { chance } else { peak };
            if mass * chance >= least {
                (first, end) = (first.min(army), end.max(army + 1));
            }
        }
        let columns = first..end;
        masses.edit(next, |grid| {
            for &(attacker, chance) in &armies[Attacker] {
                let (weight, stays) =
                    (mass * chance, field.armies[Attacker].get(attacker).rank == ranks[Attacker]);
                if !stays && weight * peak < least {
                    dropped += weight * total;
                    continue;
                }
                field.budget.spend(cost::STATE + 3 * cost::SCATTER / 2 * defenders.len());
                grid.edit(attacker, |row| {
                    let cells = if columns.is_empty() { &mut [] } else { row.cover(columns.clone()) };
                    for &(defender, other) in defenders {
                        if stays && side.get(defender).rank == ranks[Defender] {
                            continue;
                        }
                        match cells
                            .get_mut(defender.wrapping_sub(columns.start))
                            .filter(|_| weight * other >= least)
                        {
                            Some(cell) => {
                                if *cell == 0.0 {
                                    wait(
                                        waiting,
                                        field,
                                        State { armies: Pair([attacker, defender]), ..next },
                                    );
                                }
                                *cell += weight * other;
                            }
                            None => dropped += weight * other,
                        }
                    }
                });
            }
        });
        dropped
    }
}

fn wait(waiting: &mut Vec<Vec<State>>, field: &Field, state: State) {
    if state.round == field.repeating_round() {
        let rank = rank(field, state);
        if rank >= waiting.len() {
            waiting.resize_with(rank + 1, Vec::new);
        }
        waiting[rank].push(state);
    }
}
