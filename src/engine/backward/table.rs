//! A number for each pair of choices that one step can see: a row for each of the attacker's, and a column for each of the
//! defender's.

use std::ops::Range;

use super::routes::Routes;
use crate::dice::{simd, slot, sort_by_number};
use crate::engine::cache::{Armies, Choice, Choices};
use crate::engine::look::Matrix;
use crate::engine::state::StateId;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Plan;

/// One side's choices, by rank. Within a rank the armies are first, so that a fork comes after all its options.
#[derive(Default)]
pub struct Axis {
    pub choices: Vec<Choice>,
    /// By index: its own [threats](crate::plan::Army::threats), and those of the enemy's that it can face.
    threats: Vec<[u64; 2]>,
    /// By the id of a choice.
    indices: Vec<u32>,
    /// By rank: where it starts, and where its forks do. One more entry has the end.
    starts: Vec<[usize; 2]>,
    /// By index: for a fork, its chooser and where the indices of its options are.
    forks: Vec<(Role, Range<usize>)>,
    options: Vec<u32>,
}

#[derive(Default)]
pub struct Table {
    pub axes: Pair<Axis>,
    pub cells: Vec<f64>,
    pub routes: Routes,
}

/// Something for each step of each round.
pub struct ByStep<T> {
    pub all: Vec<T>,
    /// The most steps that a round has, with its end.
    pub steps: usize,
}

const ABSENT: u32 = u32::MAX;

impl Axis {
    /// With each fork, `choices` must have its options.
    pub fn new(
        mut choices: Vec<Choice>,
        exposures: &[u64],
        side: &Armies,
        known: &Choices,
        round: u32,
    ) -> Self {
        let (rank, role) = (|choice: Choice| known.ranks_in(side, round, choice)[1], side.role);
        // Armies stay in the order in which they were found, which does not depend on what was solved before.
        sort_by_number(&mut choices, |&choice| {
            rank(choice) as f64 * f64::from(u32::MAX)
                + if choice.is_fork() { choice.id() as f64 } else { 0.0 }
        });
        let mut axis = Self::default();
        axis.indices.resize(choices.iter().map(|choice| choice.id() + 1).max().unwrap_or(0), ABSENT);
        for (index, &choice) in choices.iter().enumerate() {
            axis.indices[choice.id()] = index as u32;
            axis.threats.push([known.threats(side, choice), exposures[choice.id()]]);
            axis.starts.resize(rank(choice) + 1, [index; 2]);
            let (first, mut chooser) = (axis.options.len(), role);
            if choice.is_fork() {
                chooser = known.fork(choice).chooser;
                axis.options
                    .extend(known.fork(choice).options.iter().map(|option| axis.indices[option.id()]));
            } else {
                axis.starts[rank(choice)][1] = index + 1;
            }
            axis.forks.push((chooser, first..axis.options.len()));
        }
        axis.starts.push([choices.len(); 2]);
        Self { choices, ..axis }
    }

    pub fn len(&self) -> usize {
        self.choices.len()
    }

    #[inline]
    pub fn index(&self, choice: Choice) -> Option<usize> {
        self.indices.get(choice.id()).filter(|&&index| index != ABSENT).map(|&index| index as usize)
    }

    /// For a choice that is known to be here.
    #[inline]
    pub fn index_of(&self, choice: Choice) -> usize {
        self.indices[choice.id()] as usize
    }

    /// Whether the choice at an index can meet an enemy with these threats.
    #[inline]
    pub fn can_face(&self, index: usize, threats: u64) -> bool {
        threats & !self.threats[index][1] == 0
    }

    /// One more than the highest.
    pub fn ranks(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The indices of all the choices of a rank.
    pub fn of_rank(&self, rank: usize) -> Range<usize> {
        if rank < self.ranks() {
            self.starts[rank][0]..self.starts[rank + 1][0]
        } else {
            self.len()..self.len()
        }
    }

    pub fn armies_of_rank(&self, rank: usize) -> Range<usize> {
        if rank < self.ranks() { self.starts[rank][0]..self.starts[rank][1] } else { self.len()..self.len() }
    }

    #[inline]
    pub fn fork(&self, index: usize) -> (Role, &[u32]) {
        let (chooser, options) = &self.forks[index];
        (*chooser, &self.options[options.clone()])
    }
}

impl Table {
    pub fn width(&self) -> usize {
        self.axes[Defender].len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.width()..][..self.width()]
    }

    /// Other cells are never reached, and hold no value.
    #[inline]
    pub fn can_meet(&self, row: usize, column: usize) -> bool {
        let Pair([rows, columns]) = &self.axes;
        rows.can_face(row, columns.threats[column][0]) && columns.can_face(column, rows.threats[row][0])
    }

    /// The index of the cell of these choices, if it has one.
    #[inline]
    pub fn cell(&self, choices: Pair<Choice>) -> Option<usize> {
        Some(
            self.axes[Attacker].index(choices[Attacker])? * self.width()
                + self.axes[Defender].index(choices[Defender])?,
        )
    }

    /// The rows and the columns of what a second look leaves, and their cells.
    pub fn gather(&self, left: &Pair<Vec<Choice>>) -> (Pair<Vec<usize>>, Matrix) {
        let indices =
            Pair::from_fn(|role| Vec::from_iter(left[role].iter().map(|&it| self.axes[role].index_of(it))));
        let (Pair([rows, columns]), width) = (&indices, self.width());
        let mut matrix = Matrix::new(rows.len(), Vec::with_capacity(rows.len() * columns.len()));
        // The attacker's tally decides the defender's column.
        for &column in columns {
            matrix.values.extend(rows.iter().map(|&row| self.cells[row * width + column]));
        }
        (indices, matrix)
    }

    pub fn choices(&self, cell: usize) -> Pair<Choice> {
        Pair([
            self.axes[Attacker].choices[cell / self.width()],
            self.axes[Defender].choices[cell % self.width()],
        ])
    }

    /// Values the forks of a pair of ranks, from the armies of those and all lower ranks. The attacker's army is chosen
    /// first, so the defender's forks are worked out for each of its armies, and then its own a row at a time.
    pub fn fill_forks(&mut self, ranks: Pair<usize>) {
        let (width, Self { axes: Pair([rows, columns]), cells, .. }) = (self.width(), self);
        let (armies, block) = (rows.armies_of_rank(ranks[Attacker]), columns.of_rank(ranks[Defender]));
        if block.is_empty() {
            return;
        }
        for row in armies.clone() {
            let cells = &mut cells[row * width..][..width];
            for column in columns.armies_of_rank(ranks[Defender]).end..block.end {
                let (chooser, options) = columns.fork(column);
                cells[column] = best(chooser, options.iter().map(|&option| cells[option as usize]));
            }
        }
        for row in armies.end..rows.of_rank(ranks[Attacker]).end {
            let ((chooser, options), (done, own)) = (rows.fork(row), cells.split_at_mut(row * width));
            let (own, option) = (&mut own[block.clone()], |index: usize| {
                &done[options[index] as usize * width..][block.clone()]
            });
            own.copy_from_slice(option(0));
            for index in 1..options.len() {
                match chooser {
                    Attacker => simd::keep_most(own, option(index)),
                    Defender => simd::keep_least(own, option(index)),
                }
            }
        }
    }
}

/// The value that a player picks.
#[inline]
pub fn best(chooser: Role, values: impl Iterator<Item = f64>) -> f64 {
    match chooser {
        Attacker => simd::most(values),
        Defender => simd::least(values),
    }
}

impl<T: Default> ByStep<T> {
    pub fn new(plan: &Plan) -> Self {
        Self {
            all: Vec::new(),
            steps: (0..3).map(|round| plan.phase(round).steps.len() + 1).fold(0, usize::max),
        }
    }

    #[inline]
    pub fn index(&self, state: StateId) -> usize {
        state.round as usize * self.steps + state.step
    }

    /// With no armies.
    pub fn state(&self, index: usize) -> StateId {
        StateId { round: (index / self.steps) as u32, step: index % self.steps, armies: Pair([0; 2]) }
    }

    pub fn get(&self, state: StateId) -> Option<&T> {
        self.all.get(self.index(state))
    }

    #[inline]
    pub fn get_mut(&mut self, state: StateId) -> &mut T {
        let index = self.index(state);
        slot(&mut self.all, index)
    }

    /// The indices of the steps of a round.
    pub fn of_round(&self, round: u32) -> Range<usize> {
        let first = round as usize * self.steps;
        first.min(self.all.len())..(first + self.steps).min(self.all.len())
    }

    pub fn rounds(&self) -> u32 {
        self.all.len().div_ceil(self.steps) as u32
    }
}
