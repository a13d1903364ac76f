//! The backward pass. No step raises an army's rank, so the tables are filled from the lowest pair of ranks up.
//!
//! The cells of one pair of ranks, a layer, can lead to each other: by a round without hits, or by repairs. So those that do
//! give equations, which are solved together. Until then the layer's cells hold 0, which lets a mean run over whole rows.

use std::ops::Range;

use super::landing::Bounds;
use super::routes::Located;
use super::table::{ByStep, Table, best};
use crate::dice::simd;
use crate::engine::cache::{ArmyId, Choice, Position, Roll, Salvo, undecided};
use crate::engine::context::Engine;
use crate::engine::cycles::{Equations, Term, Terms};
use crate::engine::look::Look;
use crate::engine::outcomes::{Dice, Move};
use crate::engine::payoff::Payoff;
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::search;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Ending;
use rustc_hash::FxHashMap;

/// The part of one table that is in the layer.
#[derive(Clone, Default)]
struct Block {
    /// Its rows and its columns, with the forks.
    all: Pair<Range<usize>>,
    armies: Pair<Range<usize>>,
    /// The place of its first cell in the layer. The others follow, row by row.
    first: usize,
}

struct Pass<'p> {
    bounds: Bounds<'p>,
    round: u32,
    ranks: Pair<usize>,
    /// By step.
    blocks: Vec<Block>,
    /// By a cell's place in the layer, once it has been needed.
    terms: Vec<Option<Term>>,
    equations: Equations,
    /// By unknown: the armies of the cell for which it was made. They are what is left if its cycle never ends.
    stalled: Vec<Position>,
    /// The columns of the block in hand.
    located: Vec<Located>,
    rolls: Rolls,
    /// By column: the mean over the attacker's outcomes.
    means: Vec<f64>,
}

/// The outcomes of the rolls in the block in hand. Armies that fire alike are many, so most rolls come up again.
#[derive(Default)]
struct Rolls {
    /// By the side that is hit, and then by the step that follows, its army and the salvo.
    known: Pair<FxHashMap<(usize, ArmyId, usize), Outcomes>>,
    /// Rows or columns, with their chances.
    listed: Vec<(usize, f64)>,
    roll: Roll,
}

/// A range of those that are listed: first those that are solved, then from `open` on those of the layer.
#[derive(Clone, Copy)]
struct Outcomes {
    start: usize,
    open: usize,
    end: usize,
    /// Of both parts. Neither is worked out from the other.
    chances: [f64; 2],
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
        equations: Equations::with_precision(if bounds.play.is_rough { search::PRECISION } else { 0.0 }),
        terms: Vec::new(),
        stalled: Vec::new(),
        located: Vec::new(),
        rolls: Rolls::default(),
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
    #[inline]
    fn place(&self, row: usize, column: usize) -> usize {
        let Pair([rows, columns]) = &self.all;
        self.first + (row - rows.start) * (columns.end - columns.start) + column - columns.start
    }
}

impl Pass<'_> {
    fn solve_layer(
        &mut self,
        engine: &mut Engine,
        tables: &mut ByStep<Table>,
        payoff: &mut dyn Payoff,
    ) -> Result<()> {
        let (steps, mut first) = (tables.of_round(self.round), 0);
        self.blocks.clear();
        for Table { axes, .. } in &tables.all[steps.clone()] {
            let all = Pair::from_fn(|role| axes[role].of_rank(self.ranks[role]));
            let armies = Pair::from_fn(|role| axes[role].armies_of_rank(self.ranks[role]));
            let cells = all[Attacker].len() * all[Defender].len();
            self.blocks.push(Block { all, armies, first });
            first += cells;
        }
        self.terms.clear();
        self.terms.resize(first, None);
        self.stalled.clear();
        self.equations.reset(0);
        // From the last step back, most cells are known at once, or are the same as a later one.
        for step in (0..steps.len()).rev() {
            self.gather(engine, tables, step, payoff)?;
        }
        self.equations.solve(payoff.tie() / 8.0, engine.budget, &mut |unknown| {
            let left = engine.aftermath(self.stalled[unknown]);
            payoff.value(engine, Ending::Stalemate, left)
        })?;
        for (table, block) in tables.all[steps].iter_mut().zip(&self.blocks) {
            let (Pair([rows, columns]), width) = (&block.armies, table.width());
            for row in rows.clone() {
                let terms = self.terms[block.place(row, columns.start)..].iter();
                for (cell, &term) in table.cells[row * width..][columns.clone()].iter_mut().zip(terms) {
                    *cell = term.map_or(0.0, |term| self.equations.value(term));
                }
            }
            table.fill_forks(self.ranks);
        }
        Ok(())
    }

    /// Gives a term to each pair of armies in a step's block.
    #[inline(never)]
    fn gather(
        &mut self,
        engine: &mut Engine,
        tables: &ByStep<Table>,
        step: usize,
        payoff: &mut dyn Payoff,
    ) -> Result<()> {
        let (block, mut state) =
            (self.blocks[step].clone(), StateId { round: self.round, step, armies: Pair([0; 2]) });
        let own @ Table { axes: Pair([rows, columns]), routes, .. } = &tables.all[tables.index(state)];
        self.rolls.known.0.iter_mut().for_each(FxHashMap::clear);
        self.rolls.listed.clear();
        self.located.clear();
        let defenders = &columns.choices[block.armies[Defender].clone()];
        self.located.extend(defenders.iter().map(|army| routes.locate(Defender, army.index())));
        for row in block.armies[Attacker].clone() {
            let attacker = routes.locate(Attacker, rows.choices[row].index());
            for column in block.armies[Defender].clone().filter(|&column| own.can_meet(row, column)) {
                state.armies = Pair([rows.choices[row].index(), columns.choices[column].index()]);
                let term = match routes
                    .join(Pair([attacker, self.located[column - block.armies[Defender].start]]))
                {
                    Some(Move::Go(next)) => self.arrive(tables, next),
                    Some(Move::Branch(next, dice)) => {
                        self.branch(engine, &tables.all[tables.index(next)], next, &dice)?
                    }
                    _ => self.land(engine, tables, state, payoff)?,
                };
                match &mut self.terms[block.place(row, column)] {
                    Some(Term::Unknown(unknown)) => self.equations.equate(*unknown, term),
                    own => *own = Some(term),
                }
                self.stalled.resize(self.equations.len(), state.armies);
            }
        }
        Ok(())
    }

    /// What a state is worth that ends the battle, or whose legs have not been kept.
    #[inline(never)]
    fn land(
        &mut self,
        engine: &mut Engine,
        tables: &ByStep<Table>,
        state: StateId,
        payoff: &mut dyn Payoff,
    ) -> Result<Term> {
        match self.bounds.route(engine, &tables.all[tables.index(state)].routes, state)? {
            Move::End(ending, left) => Ok(Term::Known(payoff.value(engine, ending, left))),
            Move::Go(next) => Ok(self.arrive(tables, next)),
            Move::Branch(next, dice) => self.branch(engine, &tables.all[tables.index(next)], next, &dice),
        }
    }

    #[inline(always)]
    fn arrive(&mut self, tables: &ByStep<Table>, state: StateId) -> Term {
        if let Some(value) = self.bounds.known(state) {
            return Term::Known(value);
        }
        let table = &tables.all[tables.index(state)];
        let index = |role: Role| table.axes[role].index_of(Choice::of(state.armies[role]));
        self.cell(table, state, Pair([index(Attacker), index(Defender)]))
    }

    /// What dice and choices are worth that lead to the step of `next`, whose table this is.
    #[inline(never)]
    fn branch(&mut self, engine: &mut Engine, table: &Table, next: StateId, dice: &Dice) -> Result<Term> {
        let mut terms = self.equations.begin(None);
        match dice {
            Dice::None(choices) => return Ok(self.term(engine, table, next, *choices)),
            Dice::Joint(joint) => {
                for (choices, chance) in joint.outcomes() {
                    let term = self.term(engine, table, next, choices);
                    self.equations.add(&mut terms, chance, term);
                }
            }
            Dice::Salvos(taken) => {
                if taken[Attacker].cast.is_some()
                    && let Some(look) = engine.look(taken, next, self.bounds.play)?
                {
                    engine.budget.check_holding(look.numbers())?;
                    return Ok(self.look(table, next, &look));
                }
                let rows = self.outcomes(engine, table, next, &taken[Attacker], Attacker)?;
                let picks_first = engine.plan.attacker_rolls_first && !self.bounds.play.is_scripted();
                if picks_first {
                    engine.roll(&taken[Defender], next, Defender, self.bounds.play, &mut self.rolls.roll)?;
                }
                if picks_first && self.rolls.roll.iter().any(|it| it.0.is_fork()) {
                    self.add_picking_first(engine, table, next, rows, &mut terms);
                } else {
                    let columns = self.outcomes(engine, table, next, &taken[Defender], Defender)?;
                    self.add_at_once(table, next, Pair([rows, columns]), &mut terms);
                }
            }
        }
        Ok(self.equations.finish(terms))
    }

    #[inline(never)]
    fn look(&mut self, table: &Table, next: StateId, look: &Look) -> Term {
        let open = self.first_open(next);
        let matrix = |left| {
            let (Pair([rows, columns]), mut matrix) = table.gather(left);
            for (own, &column) in columns.iter().enumerate().filter(|it| *it.1 >= open[Defender]) {
                for (other, &row) in rows.iter().enumerate().filter(|it| *it.1 >= open[Attacker]) {
                    matrix.set(own * rows.len() + other, self.cell(table, next, Pair([row, column])));
                }
            }
            matrix
        };
        let left = look.left().map(matrix).collect();
        look.solve(left, &mut self.equations, 0.0).mean(&look.draw(), &mut self.equations)
    }

    /// The first row and column of a table that are not solved yet. A cell is open if both of its are.
    #[inline]
    fn first_open(&self, at: StateId) -> Pair<usize> {
        match at.round == self.round {
            true => {
                Pair([self.blocks[at.step].all[Attacker].start, self.blocks[at.step].all[Defender].start])
            }
            false => Pair([usize::MAX; 2]),
        }
    }

    #[inline(always)]
    fn cell(&mut self, table: &Table, at: StateId, indices @ Pair([row, column]): Pair<usize>) -> Term {
        let open = self.first_open(at);
        if row < open[Attacker] || column < open[Defender] {
            return Term::Known(table.row(row)[column]);
        }
        let place = self.blocks[at.step].place(row, column);
        self.terms[place].unwrap_or_else(|| {
            let term = self.open_cell(table, at, indices);
            *self.terms[place].insert(term)
        })
    }

    /// A fork is the best of its options. Armies that have no term yet are an unknown until their turn.
    #[inline(never)]
    fn open_cell(&mut self, table: &Table, at: StateId, indices: Pair<usize>) -> Term {
        let is_fork = |&role: &Role| indices[role] >= self.blocks[at.step].armies[role].end;
        let Some(role) = Role::BOTH.into_iter().find(is_fork) else { return self.equations.unknown() };
        let (chooser, options) = table.axes[role].fork(indices[role]);
        let mut terms = self.equations.begin(Some(chooser));
        for &option in options {
            let term = self.cell(table, at, indices.with(role, option as usize));
            self.equations.add(&mut terms, 1.0, term);
        }
        self.equations.finish(terms)
    }

    /// What these choices are worth, though they may have no row or column.
    fn term(&mut self, engine: &Engine, table: &Table, at: StateId, choices: Pair<Choice>) -> Term {
        let indices = Pair([
            table.axes[Attacker].index(choices[Attacker]),
            table.axes[Defender].index(choices[Defender]),
        ]);
        if let Pair([Some(row), Some(column)]) = indices {
            return self.cell(table, at, Pair([row, column]));
        }
        let role = undecided(choices).expect("each army that a step can see has its row or column");
        let fork = engine.choices[role].fork(choices[role]);
        // This is the usual case where the shooter assigns hits, so it has a loop of its own.
        if let Some(other) = indices[role.enemy()]
            .filter(|_| !choices[role.enemy()].is_fork() && engine.choices[role].is_flat(choices[role]))
            && (other < self.first_open(at)[role.enemy()]
                || ranks(engine, role, at.round, choices[role])[1] < self.ranks[role])
        {
            let (first, stride) =
                if role == Attacker { (other, table.width()) } else { (other * table.width(), 1) };
            let value = |&option: &Choice| table.cells[first + stride * table.axes[role].index_of(option)];
            return Term::Known(best(fork.chooser, fork.options.iter().map(value)));
        }
        let mut terms = self.equations.begin(Some(fork.chooser));
        for &option in &*fork.options {
            let term = self.term(engine, table, at, choices.with(role, option));
            self.equations.add(&mut terms, 1.0, term);
        }
        self.equations.finish(terms)
    }

    /// Those of the salvo that one side takes.
    #[inline]
    fn outcomes(
        &mut self,
        engine: &mut Engine,
        table: &Table,
        next: StateId,
        salvo: &Salvo,
        role: Role,
    ) -> Result<Outcomes> {
        let key = (next.step, next.armies[role], salvo.id);
        if let Some(&known) = self.rolls.known[role].get(&key) {
            return Ok(known);
        }
        let (first_open, Rolls { known, listed, roll }) = (self.first_open(next)[role], &mut self.rolls);
        engine.roll(salvo, next, role, self.bounds.play, roll)?;
        let (start, mut open, mut chances) = (listed.len(), listed.len(), [0.0; 2]);
        for &(choice, chance) in &*roll {
            let (index, last) = (table.axes[role].index_of(choice), listed.len());
            listed.push((index, chance));
            chances[usize::from(index >= first_open)] += chance;
            if index < first_open {
                listed.swap(open, last);
                open += 1;
            }
        }
        let outcomes = Outcomes { start, open, end: listed.len(), chances };
        known[role].insert(key, outcomes);
        Ok(outcomes)
    }

    /// Both sides roll, and then the attacker's army is chosen, and then the defender's.
    fn add_at_once(
        &mut self,
        table: &Table,
        next: StateId,
        Pair([rows, columns]): Pair<Outcomes>,
        terms: &mut Terms,
    ) {
        let listed = &self.rolls.listed;
        let sum = simd::sparse_product(
            &table.cells,
            table.width(),
            &listed[rows.start..rows.end],
            &listed[columns.start..columns.end],
        );
        terms.add_known(sum, rows.chances[0] + rows.chances[1] * columns.chances[0]);
        for row in rows.open..rows.end {
            for column in columns.open..columns.end {
                let [(row, chance), (column, other)] = [row, column].map(|place| self.rolls.listed[place]);
                let term = self.cell(table, next, Pair([row, column]));
                self.equations.add(terms, chance * other, term);
            }
        }
    }

    /// The defender's army is chosen before it rolls back, so by its mean over the attacker's outcomes.
    fn add_picking_first(
        &mut self,
        engine: &Engine,
        table: &Table,
        next: StateId,
        rows: Outcomes,
        terms: &mut Terms,
    ) {
        let each = self.rolls.roll.iter().map(|it| ranks(engine, Defender, next.round, it.0));
        let [lowest, highest] =
            each.fold([usize::MAX, 0], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        let columns = table.axes[Defender].of_rank(lowest).start..table.axes[Defender].of_rank(highest).end;
        self.means.resize(self.means.len().max(columns.end), 0.0);
        let each = self.rolls.listed[rows.start..rows.end].iter();
        simd::mix(
            &mut self.means[columns.clone()],
            each.map(|&(row, chance)| (&table.row(row)[columns.clone()], chance)),
        );
        for index in 0..self.rolls.roll.len() {
            let (defender, chance) = self.rolls.roll[index];
            let term = self.term_before_roll(engine, table, next, rows, defender);
            self.equations.add(terms, chance, term);
        }
    }

    fn term_before_roll(
        &mut self,
        engine: &Engine,
        table: &Table,
        next: StateId,
        rows: Outcomes,
        defender: Choice,
    ) -> Term {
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
                let term = self.term_before_roll(engine, table, next, rows, option);
                self.equations.add(&mut terms, 1.0, term);
            }
            return self.equations.finish(terms);
        }
        let column = columns.index_of(defender);
        if is_solved {
            return Term::Known(self.means[column]);
        }
        let mut terms = self.equations.begin(None);
        terms.add_known(self.means[column], rows.chances[0]);
        for place in rows.open..rows.end {
            let (row, chance) = self.rolls.listed[place];
            let term = self.cell(table, next, Pair([row, column]));
            self.equations.add(&mut terms, chance, term);
        }
        self.equations.finish(terms)
    }
}

#[inline]
fn ranks(engine: &Engine, role: Role, round: u32, choice: Choice) -> [usize; 2] {
    engine.choices[role].ranks_in(&engine.armies[role], round, choice)
}
