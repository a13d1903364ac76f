//! Moves probability forwards through the graph.

use std::rc::Rc;

use super::layer::{Entry, Layer, Linked, sum};
use super::queue::Queue;
use super::tables::Tables;
use super::worths::Worths;
use crate::dice::Grid;
use crate::dice::simd::Most;
use crate::engine::Endings;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::{Choice, Ending, Fates, Field, Node, State, Step};

/// Each time that the tables have grown by so many cells, the rows that are done with are released.
const ROOMY_CELLS: usize = 1_000_000;

pub struct Flow<'w> {
    purpose: Purpose<'w>,
    masses: Tables,
    waiting: Queue,
}

enum Purpose<'w> {
    /// To find how the battle ends, with the choices made by these worths.
    Play(&'w Worths, &'w mut Endings),
    /// To mark the states that have any mass to speak of, whatever is chosen.
    Scout(&'w mut Tables),
}

impl<'w> Flow<'w> {
    pub fn following(worths: &'w Worths, endings: &'w mut Endings) -> Self {
        Self { purpose: Purpose::Play(worths, endings), masses: Tables::default(), waiting: Queue::default() }
    }

    /// Marks the states that matter from any of `roots`.
    pub(super) fn scout(field: &mut Field, roots: &[State]) -> Result<Tables> {
        let mut marks = Tables::default();
        let mut flow = Flow {
            purpose: Purpose::Scout(&mut marks),
            masses: Tables::default(),
            waiting: Queue::default(),
        };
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
                self.deliver(field, state, &node, mass, Linked::NONE);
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
        while let Some(states) = self.waiting.pop(field) {
            if self.masses.cells() > roomy {
                field.budget.spend(self.masses.cells());
                self.masses.release_empty_rows();
                roomy = self.masses.cells() + ROOMY_CELLS;
            }
            self.play_layer(field, &mut layer, &states)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn play_layer(&mut self, field: &mut Field, layer: &mut Layer, states: &[State]) -> Result<()> {
        let (ranks, mut rounds) = (field.ranks(states[0].armies), 0.0);
        let is_beyond = |field: &Field, state: State| field.ranks(state.armies) != ranks;
        layer.clear();
        for &state in states {
            let mass = self.masses.replace(state, 0.0);
            if !field.pruner.prunes(mass) {
                self.mark(state);
                let target = layer.place(field, state, &is_beyond)?;
                layer.entries[target.entry].amount += mass;
                rounds += mass * target.rounds;
            }
        }
        self.link(field, layer, &is_beyond)?;
        rounds += layer.solve_forwards(field.budget)?;
        for entry in layer.entries.iter().filter(|entry| entry.amount > 0.0) {
            if entry.is_endless {
                let end = Node::End(Ending::Stalemate, field.aftermath(entry.state.armies));
                self.deliver(field, entry.state, &end, entry.amount, Linked::NONE);
                continue;
            }
            self.deliver(field, entry.state, &entry.node, entry.amount, entry.linked);
            if let Purpose::Scout(_) = self.purpose {
                for link in &layer.links[entry.links.clone()] {
                    for other in &layer.targets[link.targets.start + 1..link.targets.end] {
                        self.add(field, other.state, entry.amount * link.chance);
                    }
                }
            }
            field.budget.check_holding(self.masses.cells())?;
        }
        if let Purpose::Play(_, endings) = &mut self.purpose {
            endings.rounds += rounds;
        }
        Ok(())
    }

    /// Follows the links of a layer that carry any mass to speak of, and makes the choices among their targets.
    fn link(
        &mut self,
        field: &mut Field,
        layer: &mut Layer,
        is_beyond: &dyn Fn(&Field, State) -> bool,
    ) -> Result<()> {
        // About the mass that each entry will get.
        let mut weights: Vec<f64> = layer.entries.iter().map(|entry| entry.amount).collect();
        let mut place = 0;
        while place < layer.entries.len() {
            layer.expand(field, place, field.pruner.threshold() / weights[place], &|_| true, is_beyond)?;
            weights.resize(layer.entries.len(), 0.0);
            let Entry { state, node, links, leak, .. } = &layer.entries[place];
            for link in &mut layer.links[links.clone()] {
                let targets = &layer.targets[link.targets.clone()];
                let weight = weights[place] * link.chance / (link.chance + leak);
                for target in targets {
                    weights[target.entry] += if target.entry > place { weight } else { 0.0 };
                    self.mark(target.state);
                }
                if let (Purpose::Play(worths, _), Node::Choice(choice)) = (&self.purpose, node) {
                    link.chosen += worths.best(choice.chooser, targets.len(), |option| targets[option].state);
                }
            }
            self.mark(*state);
            place += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn mark(&mut self, state: State) {
        if let Purpose::Scout(marks) = &mut self.purpose {
            marks.replace(state, 1.0);
        }
    }

    fn add(&mut self, field: &Field, state: State, mass: f64) {
        field.budget.spend(cost::STATE);
        if mass > 0.0 {
            self.masses.edit(state, |grid| self.waiting.add(field, grid, state, mass));
        }
    }

    /// Passes on the mass of a state, but for the `linked` outcomes, which its layer has dealt with.
    fn deliver(&mut self, field: &Field, state: State, node: &Node, mass: f64, linked: Linked) {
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
            Node::Chance(fates) => {
                self.spread(field, field.plan.after(state, state.armies), fates, mass, linked)
            }
            Node::Choice(choice) => {
                self.choose(field, field.plan.after(state, state.armies), choice, mass, linked)
            }
        }
    }

    /// Adds what is chosen in each branch to the table of `next`.
    #[inline(never)]
    fn choose(&mut self, field: &Field, next: State, choice: &Choice, mass: f64, linked: Linked) {
        let (Self { purpose, masses, waiting }, least, mut options) = (self, field.pruner.threshold(), 0);
        masses.edit(next, |grid| {
            for branch in &*choice.branches {
                let share = mass * branch.chance;
                if share < least && !branch.keeps_rank {
                    return field.pruner.drop(mass * branch.rest);
                } else if share == 0.0 || linked.holds(field, choice, branch) {
                    continue;
                }
                options += branch.options.len();
                if branch.options.len() == 1 {
                    let armies = choice.position(branch, branch.first);
                    waiting.add(field, grid, State { armies, ..next }, share);
                    continue;
                }
                let best = match purpose {
                    Purpose::Play(worths, _) => &[worths.best_of(choice, branch, next)],
                    _ => &*branch.options,
                };
                for &option in best {
                    waiting.add(
                        field,
                        grid,
                        State { armies: choice.position(branch, option), ..next },
                        share,
                    );
                }
            }
        });
        field.budget.spend(cost::STATE + cost::STATE * options / 2);
    }

    /// Adds the outer product of both sides' fates to the table of `next`.
    #[inline(never)]
    fn spread(&mut self, field: &Field, next: State, fates: &Pair<Rc<Fates>>, mass: f64, linked: Linked) {
        let (Self { masses, waiting, .. }, least) = (self, field.pruner.threshold());
        let mut dropped = mass * (fates[Attacker].cut + fates[Defender].cut);
        let (staying, defenders) =
            (fates[Attacker].split(linked.ranks[Attacker])[0].len(), &fates[Defender].armies);
        let (mut first, mut end, mut peak, total) = (usize::MAX, 0, Most::of(0.0), sum(defenders));
        for &(army, chance) in defenders {
            peak.include(chance);
            if mass * chance >= least {
                (first, end) = (first.min(army), end.max(army + 1));
            }
        }
        masses.edit(next, |grid| {
            for (place, &(attacker, chance)) in fates[Attacker].armies.iter().enumerate() {
                let weight = mass * chance;
                let may_link =
                    if place < staying { fates[Defender].split(linked.ranks[Defender])[0].len() } else { 0 };
                if may_link == 0 && weight * peak.get() < least {
                    dropped += weight * total;
                    continue;
                }
                field.budget.spend(cost::STATE + 3 * cost::SCATTER / 2 * defenders.len());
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
                                    waiting.push(field, State { armies: Pair([attacker, defender]), ..next });
                                }
                                *cell += weight * other;
                            }
                            None => dropped += weight * other,
                        }
                    }
                });
            }
        });
        field.pruner.drop(dropped);
    }
}
