//! The backward pass. No step raises an army's rank, so the tables are filled from the lowest pair of ranks up.
//!
//! The cells of one pair of ranks, a layer, can lead to each other: by a round without hits, or by repairs. So each
//! gives an equation, and the layer's are solved together. Until then its cells hold 0, which lets a mean run over whole rows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::landing::{Bounds, Landing};
use super::table::{ByStep, Table, best};
use crate::dice::simd;
use crate::engine::cache::{Choice, Roll, settled, undecided};
use crate::engine::context::Engine;
use crate::engine::cycles::{Equations, Term, Terms};
use crate::engine::moves::Dice;
use crate::engine::payoff::Payoff;
use crate::engine::state::StateId;
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Ending;

/// The part of one table that is in the layer.
#[derive(Clone, Default)]
struct Block {
    /// Its rows and its columns, with the forks.
    all: Pair<Range<usize>>,
    armies: Pair<Range<usize>>,
    /// The unknown of its first pair of armies. The others follow, row by row.
    first: usize,
}

struct Pass<'p> {
    bounds: Bounds<'p>,
    round: u32,
    ranks: Pair<usize>,
    /// By step.
    blocks: Vec<Block>,
    equations: Equations,
    /// By step: the forks that have been given a term.
    forks: FxHashMap<(usize, Pair<Choice>), Term>,
    rolls: Pair<Roll>,
    /// The same outcomes, by their row or their column.
    indexed: Pair<Vec<(usize, f64)>>,
    /// By column: the mean over the attacker's outcomes.
    means: Vec<f64>,
}

pub fn fill(
    engine: &mut Engine,
    tables: &mut ByStep<Table>,
    bounds: Bounds,
    payoff: &mut dyn Payoff,
) -> Result<()> {
    let mut pass = Pass {
        bounds,
        round: 0,
        ranks: Pair([0; 2]),
        blocks: Vec::new(),
        equations: Equations::default(),
        forks: FxHashMap::default(),
        rolls: Pair::default(),
        indexed: Pair::default(),
        means: Vec::new(),
    };
    for round in (0..tables.rounds()).rev() {
        let present = Pair::from_fn(|role| {
            let axes = || tables.all[tables.of_round(round)].iter().map(|table| &table.axes[role]);
            let end = axes().map(|axis| axis.ranks()).max().unwrap_or(0);
            (0..end).filter(|&rank| axes().any(|axis| !axis.of_rank(rank).is_empty())).collect::<Vec<_>>()
        });
        for &attacker in &present[Attacker] {
            for &defender in &present[Defender] {
                (pass.round, pass.ranks) = (round, Pair([attacker, defender]));
                pass.solve_layer(engine, tables, payoff)?;
            }
        }
    }
    engine.budget.check()
}

impl Block {
    fn len(&self) -> usize {
        self.armies[Attacker].len() * self.armies[Defender].len()
    }

    fn unknown(&self, row: usize, column: usize) -> usize {
        let Pair([rows, columns]) = &self.armies;
        self.first + (row - rows.start) * columns.len() + column - columns.start
    }
}

impl Pass<'_> {
    fn solve_layer(
        &mut self,
        engine: &mut Engine,
        tables: &mut ByStep<Table>,
        payoff: &mut dyn Payoff,
    ) -> Result<()> {
        let (steps, mut count) = (tables.of_round(self.round), 0);
        self.blocks.clear();
        for Table { axes, .. } in &tables.all[steps.clone()] {
            let all = Pair::from_fn(|role| axes[role].of_rank(self.ranks[role]));
            let block = Block {
                all,
                armies: Pair::from_fn(|role| axes[role].armies_of_rank(self.ranks[role])),
                first: count,
            };
            count += block.len();
            self.blocks.push(block);
        }
        self.equations.reset(count);
        self.forks.clear();
        for (step, table) in tables.all[steps.clone()].iter().enumerate() {
            let Block { armies: Pair([rows, columns]), mut first, .. } = self.blocks[step].clone();
            for attacker in &table.axes[Attacker].choices[rows] {
                for defender in &table.axes[Defender].choices[columns.clone()] {
                    let state = StateId {
                        round: self.round,
                        step,
                        armies: Pair([attacker.index(), defender.index()]),
                    };
                    let terms = self.terms_of(engine, tables, state, payoff)?;
                    self.equations.define(first, terms);
                    first += 1;
                }
            }
        }

        let (blocks, tables, budget) = (&self.blocks, &mut tables.all[steps], engine.budget);
        self.equations.solve(payoff.tie() / 8.0, budget, &mut |unknown| {
            let step = blocks.partition_point(|block| block.first + block.len() <= unknown);
            let (Block { armies: Pair([rows, columns]), first, .. }, axes) =
                (&blocks[step], &tables[step].axes);
            let at = Pair([
                rows.start + (unknown - first) / columns.len(),
                columns.start + (unknown - first) % columns.len(),
            ]);
            let left = engine.aftermath(Pair::from_fn(|role| axes[role].choices[at[role]].index()));
            payoff.value(engine, Ending::Stalemate, left)
        })?;
        for (table, Block { armies: Pair([rows, columns]), first, .. }) in tables.iter_mut().zip(blocks) {
            for (index, row) in rows.clone().enumerate() {
                let (values, width) =
                    (&self.equations.values[first + index * columns.len()..], table.width());
                table.cells[row * width..][columns.clone()].copy_from_slice(&values[..columns.len()]);
            }
            table.fill_forks(self.ranks);
        }
        Ok(())
    }

    /// The right-hand side of a state's equation.
    fn terms_of(
        &mut self,
        engine: &mut Engine,
        tables: &ByStep<Table>,
        state: StateId,
        payoff: &mut dyn Payoff,
    ) -> Result<Terms> {
        let mut terms = self.equations.begin(None);
        let (next, dice) = match self.bounds.land(engine, state)? {
            Landing::Known(value) => {
                terms.add_known(value, 1.0);
                return Ok(terms);
            }
            Landing::End(ending, left) => {
                terms.add_known(payoff.value(engine, ending, left), 1.0);
                return Ok(terms);
            }
            Landing::At(next) => (next, Dice::None(settled(next.armies))),
            Landing::Branch(next, dice) => (next, dice),
        };
        let table = &tables.all[tables.index(next)];
        match &dice {
            Dice::None(choices) => {
                let term = self.term(engine, table, next, *choices);
                self.equations.add(&mut terms, 1.0, term);
            }
            Dice::Joint(joint) => {
                for (choices, chance) in joint.outcomes() {
                    let term = self.term(engine, table, next, choices);
                    self.equations.add(&mut terms, chance, term);
                }
            }
            Dice::Salvos(_) | Dice::Table(_) => {
                for role in Role::BOTH {
                    dice.roll(engine, next, role, self.bounds.play, &mut self.rolls[role])?;
                }
                self.index_roll(table, Attacker);
                if engine.plan.attacker_rolls_first && self.rolls[Defender].iter().any(|it| it.0.is_fork()) {
                    self.add_picking_first(engine, table, next, &mut terms);
                } else {
                    self.add_at_once(engine, table, next, &mut terms);
                }
            }
        }
        Ok(terms)
    }

    /// The first row or column of a table that is not solved yet, if the other side's is not either.
    #[inline]
    fn first_open(&self, at: StateId, role: Role) -> usize {
        if at.round == self.round { self.blocks[at.step].all[role].start } else { usize::MAX }
    }

    /// What these choices are worth at the step of `at`, whose table this is.
    fn term(&mut self, engine: &Engine, table: &Table, at: StateId, choices: Pair<Choice>) -> Term {
        let indices = Pair::from_fn(|role| table.axes[role].index(choices[role]));
        let is_open = |role: Role, index: usize| index >= self.first_open(at, role);
        let role = match (indices, undecided(choices)) {
            (Pair([Some(row), Some(column)]), _) if !is_open(Attacker, row) || !is_open(Defender, column) => {
                return Term::Known(table.row(row)[column]);
            }
            (Pair([Some(row), Some(column)]), None) => {
                return Term::Unknown(self.blocks[at.step].unknown(row, column));
            }
            (_, role) => role.expect("each army that a step can see has its row or column"),
        };
        let fork = engine.choices[role].fork(choices[role]);
        // This is the usual case where the shooter assigns hits, so it has a loop of its own.
        if let Some(other) = indices[role.enemy()]
            .filter(|_| !choices[role.enemy()].is_fork() && engine.choices[role].is_flat(choices[role]))
            && (!is_open(role.enemy(), other)
                || ranks(engine, role, at.round, choices[role])[1] < self.ranks[role])
        {
            let (first, stride) =
                if role == Attacker { (other, table.width()) } else { (other * table.width(), 1) };
            let value = |&option: &Choice| table.cells[first + stride * table.axes[role].index_of(option)];
            return Term::Known(best(fork.chooser, fork.options.iter().map(value)));
        }
        let key = (at.step, choices);
        if let Some(&known) = self.forks.get(&key) {
            return known;
        }
        let mut terms = self.equations.begin(Some(fork.chooser));
        for &option in &*fork.options {
            let term = self.term(engine, table, at, choices.with(role, option));
            self.equations.add(&mut terms, 1.0, term);
        }
        let term = self.equations.finish(terms);
        self.forks.insert(key, term);
        term
    }

    fn index_roll(&mut self, table: &Table, role: Role) {
        self.indexed[role].clear();
        self.indexed[role].extend(
            self.rolls[role].iter().map(|&(choice, chance)| (table.axes[role].index_of(choice), chance)),
        );
    }

    /// Both sides roll, and then the attacker's army is chosen, and then the defender's.
    fn add_at_once(&mut self, engine: &Engine, table: &Table, next: StateId, terms: &mut Terms) {
        self.index_roll(table, Defender);
        let Pair([rows, columns]) = &self.indexed;
        let sum = rows.iter().map(|&(row, chance)| chance * simd::sparse_dot(table.row(row), columns)).sum();
        let open = Pair::from_fn(|role| self.first_open(next, role));
        let Pair([[lower, same], [others, _]]) = Pair::from_fn(|role| split(&self.indexed[role], open[role]));
        terms.add_known(sum, lower + same * others);
        for row in 0..self.rolls[Attacker].len() {
            if self.indexed[Attacker][row].0 < open[Attacker] {
                continue;
            }
            for column in 0..self.rolls[Defender].len() {
                if self.indexed[Defender][column].0 >= open[Defender] {
                    let ((attacker, chance), (defender, other)) =
                        (self.rolls[Attacker][row], self.rolls[Defender][column]);
                    let term = self.term(engine, table, next, Pair([attacker, defender]));
                    self.equations.add(terms, chance * other, term);
                }
            }
        }
    }

    /// The defender's army is chosen before it rolls back, so by its mean over the attacker's outcomes.
    fn add_picking_first(&mut self, engine: &Engine, table: &Table, next: StateId, terms: &mut Terms) {
        let each = self.rolls[Defender].iter().map(|it| ranks(engine, Defender, next.round, it.0));
        let [lowest, highest] =
            each.fold([usize::MAX, 0], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        let columns = table.axes[Defender].of_rank(lowest).start..table.axes[Defender].of_rank(highest).end;
        self.means.resize(self.means.len().max(columns.end), 0.0);
        let rows =
            self.indexed[Attacker].iter().map(|&(row, chance)| (&table.row(row)[columns.clone()], chance));
        simd::mix(&mut self.means[columns.clone()], rows);
        for index in 0..self.rolls[Defender].len() {
            let (defender, chance) = self.rolls[Defender][index];
            let term = self.term_before_roll(engine, table, next, defender);
            self.equations.add(terms, chance, term);
        }
    }

    fn term_before_roll(&mut self, engine: &Engine, table: &Table, next: StateId, defender: Choice) -> Term {
        let (choices, columns) = (&engine.choices[Defender], &table.axes[Defender]);
        let is_solved = next.round != self.round
            || ranks(engine, Defender, next.round, defender)[1] < self.ranks[Defender];
        if defender.is_fork() {
            let fork = choices.fork(defender);
            if is_solved && choices.is_flat(defender) {
                return Term::Known(best(
                    fork.chooser,
                    fork.options.iter().map(|&it| self.means[columns.index_of(it)]),
                ));
            }
            let mut terms = self.equations.begin(Some(fork.chooser));
            for &option in &*fork.options {
                let term = self.term_before_roll(engine, table, next, option);
                self.equations.add(&mut terms, 1.0, term);
            }
            return self.equations.finish(terms);
        }
        let (mean, open) = (self.means[columns.index_of(defender)], self.first_open(next, Attacker));
        if is_solved {
            return Term::Known(mean);
        }
        let mut terms = self.equations.begin(None);
        terms.add_known(mean, split(&self.indexed[Attacker], open)[0]);
        for row in 0..self.rolls[Attacker].len() {
            if self.indexed[Attacker][row].0 >= open {
                let (attacker, chance) = self.rolls[Attacker][row];
                let term = self.term(engine, table, next, Pair([attacker, defender]));
                self.equations.add(&mut terms, chance, term);
            }
        }
        self.equations.finish(terms)
    }
}

/// The chance of the outcomes before an index, and that of the rest. Neither is worked out from the other.
fn split(outcomes: &[(usize, f64)], first: usize) -> [f64; 2] {
    outcomes.iter().fold([0.0; 2], |[before, rest], &(index, chance)| {
        if index < first { [before + chance, rest] } else { [before, rest + chance] }
    })
}

#[inline]
fn ranks(engine: &Engine, role: Role, round: u32, choice: Choice) -> [usize; 2] {
    engine.choices[role].ranks_in(&engine.armies[role], round, choice)
}
