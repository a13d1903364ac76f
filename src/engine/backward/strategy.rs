//! The filled tables, and what can be read from them.

use super::table::{ByStep, Table, best};
use super::tie_break::TieBreak;
use crate::engine::cache::{ArmyId, Choice, Choices, Position, Roll, position_of, settled, undecided};
use crate::engine::cycles::Equations;
use crate::engine::look::{Look, Values};
use crate::engine::outcomes::Outcomes;
use crate::engine::state::{Play, StateId};
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::input::Role::{self, Defender};

pub struct Strategy {
    pub play: Play,
    /// Payoffs that differ by no more are equally good.
    pub tie: f64,
    /// The steps that filling the tables took.
    pub work: u64,
    /// Whether the defender picks its casualties before it rolls back.
    defender_picks_first: bool,
    pub(super) tables: ByStep<Table>,
    pub(super) ties: Ties,
}

/// The tie-breaks that have been needed so far.
#[derive(Default)]
pub(super) struct Ties {
    /// By step and cell, from 1. For armies it is the index of their tie-break, and for forks the cell that is chosen.
    pub slots: Vec<Vec<u32>>,
    pub known: Vec<TieBreak>,
    /// The steps that have gone into them.
    pub work: u64,
}

impl Strategy {
    pub(super) fn new(
        tables: ByStep<Table>,
        play: Play,
        tie: f64,
        work: u64,
        defender_picks_first: bool,
    ) -> Self {
        Self { play, tie, work, defender_picks_first, tables, ties: Ties::default() }
    }

    /// The payoff of a state that the solve started from, or that dice or a choice can lead to.
    pub fn value(&self, state: StateId) -> f64 {
        let table = &self.tables.all[self.tables.index(state)];
        table.cells[table.cell(settled(state.armies)).expect("the state has been solved")]
    }

    /// That of the whole battle from one of its starts.
    pub fn value_from(&self, start: Position) -> f64 {
        self.value(StateId::opening(start))
    }

    /// Whether the step of `at` has a row or a column for this choice, against an enemy with these threats.
    pub fn has(&self, at: StateId, role: Role, choice: Choice, threats: u64) -> bool {
        let axis = self.tables.get(at).map(|table| &table.axes[role]);
        axis.is_some_and(|axis| axis.index(choice).is_some_and(|index| axis.can_face(index, threats)))
    }

    /// The payoff of these choices at the step of `at`, once both have been made as well as they can be.
    pub fn worth(&self, known: &Pair<Choices>, at: StateId, choices: Pair<Choice>) -> f64 {
        let table = &self.tables.all[self.tables.index(at)];
        if let Some(cell) = table.cell(choices) {
            return table.cells[cell];
        }
        let role = undecided(choices).expect("the armies have been solved");
        let fork = known[role].fork(choices[role]);
        best(
            fork.chooser,
            fork.options.iter().map(|&option| self.worth(known, at, choices.with(role, option))),
        )
    }

    /// Likewise, where the defender's army is chosen before the dice that hit the attacker's.
    pub fn worth_before_roll(
        &self,
        known: &Pair<Choices>,
        at: StateId,
        on_attacker: &Roll,
        defender: Choice,
    ) -> f64 {
        if !defender.is_fork() {
            let each = on_attacker
                .iter()
                .map(|&(attacker, chance)| chance * self.worth(known, at, Pair([attacker, defender])));
            return each.sum();
        }
        let fork = known[Defender].fork(defender);
        best(
            fork.chooser,
            fork.options.iter().map(|&option| self.worth_before_roll(known, at, on_attacker, option)),
        )
    }

    /// Those of a second look that leads to the step of `at`.
    pub fn values<'l>(&self, at: StateId, look: &'l Look) -> &'l Values {
        let table = &self.tables.all[self.tables.index(at)];
        look.values.get_or_init(|| {
            look.solve(
                look.left().map(|left| table.gather(left).1).collect(),
                &mut Equations::default(),
                self.tie,
            )
        })
    }

    /// The mean payoff of dice that lead to the step of `at`.
    pub fn mean(&self, known: &Pair<Choices>, at: StateId, outcomes: &Outcomes) -> f64 {
        match outcomes {
            Outcomes::Together(all) => all.iter().map(|it| it.1 * self.worth(known, at, it.0)).sum(),
            Outcomes::Look(draw, look) => {
                let mut equations = Equations::default();
                let mean = self.values(at, look).mean(draw, &mut equations);
                equations.value(mean)
            }
            Outcomes::Apart(Pair([rows, columns])) => {
                let with = |defender: Choice| match self.defender_picks_first {
                    true => self.worth_before_roll(known, at, rows, defender),
                    false => rows.iter().map(|it| it.1 * self.worth(known, at, Pair([it.0, defender]))).sum(),
                };
                columns.iter().map(|&(defender, chance)| chance * with(defender)).sum()
            }
        }
    }

    pub fn cells(&self) -> u64 {
        self.tables.all.iter().map(|table| table.cells.len() as u64 + table.routes.cells()).sum()
    }

    /// Gives up its memory to the strategy that will replace it.
    pub fn release(&mut self, budget: &Budget) {
        budget.release(size_of_val(&*std::mem::take(&mut self.ties).known));
        self.tables.all.clear();
    }

    /// One side's, once for each step that can see them.
    pub fn armies(&self, role: Role) -> impl Iterator<Item = ArmyId> {
        let choices = self.tables.all.iter().flat_map(move |table| &table.axes[role].choices);
        choices.filter(|choice| !choice.is_fork()).map(|choice| choice.index())
    }

    /// Every pair of armies that has a cell, and its payoff.
    pub fn states(&self) -> impl Iterator<Item = (StateId, f64)> {
        self.tables.all.iter().enumerate().flat_map(move |(index, table)| {
            let cells = table
                .cells
                .iter()
                .enumerate()
                .filter(|(cell, _)| table.can_meet(cell / table.width(), cell % table.width()))
                .map(|(cell, &value)| (table.choices(cell), value));
            cells.filter(|cell| undecided(cell.0).is_none()).map(move |(choices, value)| {
                (StateId { armies: position_of(choices), ..self.tables.state(index) }, value)
            })
        })
    }
}
