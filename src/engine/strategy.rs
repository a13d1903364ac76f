//! What a search has found: the value of every state, and of the choices that many states share.

use super::value::Value;
use crate::dice::slot;
use crate::engine::cache::{Choice, Fork};
use crate::engine::transition::StateId;
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Plan;

/// Where a value is: among those that are known, or among the entries of the layer that is being solved.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(u32);

pub struct Strategy {
    pub values: Vec<Value>,
    /// By round, by step, and then by which side has a choice still to make.
    tables: Vec<Table>,
    steps: usize,
    /// Payoffs that differ by no more are equally good.
    pub tie: f64,
}

/// By the attacker's army or fork, and then the defender's.
#[derive(Default)]
struct Table {
    rows: Vec<Vec<Slot>>,
    /// A step sees few of the defender's, so they are numbered anew, from 1.
    columns: Vec<u32>,
    width: u32,
}

impl Table {
    fn get(&self, choices: Pair<Choice>) -> Option<Slot> {
        let column = *self.columns.get(choices[Defender].place())?;
        self.rows.get(choices[Attacker].place())?.get(column as usize).copied()
    }
}

impl Slot {
    pub const UNKNOWN: Self = Self(u32::MAX);
    const OPEN: u32 = 1 << 31;

    pub fn known(place: usize) -> Self {
        Self(place as u32)
    }

    pub fn open(entry: usize) -> Self {
        Self(entry as u32 | Self::OPEN)
    }

    pub fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }

    pub fn place(self) -> usize {
        (self.0 & !Self::OPEN) as usize
    }
}

impl Strategy {
    pub fn new(plan: &Plan, tie: f64) -> Self {
        let steps = (0..3).map(|round| plan.phase(round).steps.len() + 1).fold(0, usize::max);
        Self { values: Vec::new(), tables: Vec::new(), steps, tie }
    }

    fn table(&self, at: StateId, choices: Pair<Choice>) -> usize {
        let forks = usize::from(choices[Attacker].is_fork()) + 2 * usize::from(choices[Defender].is_fork());
        4 * (at.round as usize * self.steps + at.step) + forks
    }

    /// Of these choices, at the round and step of a state.
    pub fn get(&self, at: StateId, choices: Pair<Choice>) -> Option<Slot> {
        self.tables.get(self.table(at, choices))?.get(choices).filter(|&slot| slot != Slot::UNKNOWN)
    }

    /// The best option of the fork that `role`'s army is at, if each is an army whose value is known. Most of a search is
    /// spent here, so it makes no call.
    pub fn best_known(
        &self,
        at: StateId,
        choices: Pair<Choice>,
        role: Role,
        fork: &Fork,
    ) -> Option<(Slot, Choice)> {
        let table = self.tables.get(self.table(at, choices.with(role, Choice::of(0))))?;
        let (mut best, mut best_value) = (None, self.values.first()?);
        for &option in &*fork.options {
            let slot =
                table.get(choices.with(role, option)).filter(|slot| !slot.is_open() && !option.is_fork())?;
            let value = self.values.get(slot.place())?;
            if best.is_none() || value.beats(best_value, fork.chooser, self.tie) {
                (best, best_value) = (Some((slot, option)), value);
            }
        }
        best
    }

    pub fn set(&mut self, at: StateId, choices: Pair<Choice>, value: Slot, budget: &Budget) {
        let place = self.table(at, choices);
        let mut bytes = size_of::<Table>() * (place + 1).saturating_sub(self.tables.len());
        let Table { rows, columns, width } = slot(&mut self.tables, place);
        bytes += size_of::<Vec<Slot>>() * (choices[Attacker].place() + 1).saturating_sub(rows.len());
        bytes += 4 * (choices[Defender].place() + 1).saturating_sub(columns.len());
        let (row, column) = (slot(rows, choices[Attacker].place()), slot(columns, choices[Defender].place()));
        if *column == 0 {
            *width += 1;
            *column = *width;
        }
        if *column as usize >= row.len() {
            let before = row.capacity();
            row.resize(*column as usize + 1, Slot::UNKNOWN);
            bytes += 4 * (row.capacity() - before);
        }
        row[*column as usize] = value;
        budget.keep(bytes);
    }

    pub fn keep(&mut self, value: Value, budget: &Budget) -> Slot {
        budget.keep(size_of::<Value>());
        self.values.push(value);
        Slot(self.values.len() as u32 - 1)
    }
}
