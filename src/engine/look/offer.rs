//! One question to a player who looks at the dice, for every pair of tallies at once.

use std::rc::Rc;

use super::matrix::Matrix;
use crate::dice::slot;
use crate::engine::cache::{Chances, Recast};
use crate::engine::cycles::{Equations, is_better};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Redo;

pub struct Offer {
    pub side: Role,
    pub chooser: Role,
    /// Whether the chooser answers at its best, and not by its script.
    pub(super) is_open: bool,
    /// The last declines.
    pub(super) calls: Vec<Call>,
}

/// One answer: what it does to each side's dice, and the stage that follows.
pub(super) struct Call {
    pub recasts: Pair<Rc<Recast>>,
    pub next: usize,
}

/// Both sides' dice on their way to a stage.
#[derive(Clone)]
pub struct Draw {
    pub stage: usize,
    pub chances: Pair<Chances>,
    /// The sides that roll again for it.
    pub rerolls: Pair<bool>,
}

/// What a stage is worth by both tallies, and each call that changes the dice by its results.
pub(super) struct Worths {
    pub own: Matrix,
    pub calls: Vec<Matrix>,
}

/// Picks one of a player's answers, given with their worths.
pub type Decide<'d> = dyn FnMut(Role, &[(Draw, f64)]) -> usize + 'd;

/// The first of the answers that are worth most.
pub fn best_answer(chooser: Role, answers: &[(Draw, f64)]) -> usize {
    let better = |best: usize, own: usize| {
        if is_better(chooser, answers[own].1, answers[best].1) { own } else { best }
    };
    (1..answers.len()).fold(0, better)
}

impl Call {
    #[inline]
    fn is_allowed(&self, is_open: bool, Pair([row, column]): Pair<usize>) -> bool {
        let Pair([rows, columns]) = &self.recasts;
        (rows.is_open[row] || columns.is_open[column])
            && (is_open || !(rows.is_spared[row] || columns.is_spared[column]))
    }

    /// That of its results from these tallies, in a matrix.
    #[inline]
    fn place(&self, Pair([row, column]): Pair<usize>) -> usize {
        let Pair([rows, columns]) = &self.recasts;
        rows.places[row] * columns.results.len() + columns.places[column]
    }

    fn draw(&self, place: usize) -> Draw {
        let Pair([rows, columns]) = &self.recasts;
        let (row, column) = (place / columns.results.len(), place % columns.results.len());
        Draw {
            stage: self.next,
            chances: Pair([rows.results[row].clone(), columns.results[column].clone()]),
            rerolls: Pair::from_fn(|role| self.recasts[role].redo.rolls()),
        }
    }

    /// The multiply-adds of its [values](Self::values), at the most.
    pub fn work(&self) -> usize {
        let sums = |role: Role| self.recasts[role].results.iter().map(|it| it.len()).sum::<usize>();
        Role::BOTH.map(|role| sums(role) * self.recasts[role.enemy()].results.len()).iter().sum()
    }

    fn size(&self) -> usize {
        self.recasts.0.iter().map(|it| it.results.len()).product()
    }

    /// The worth of its results, given that of the next stage. The side with fewer results is rolled first.
    fn values(&self, next: &Matrix, equations: &mut Equations) -> Matrix {
        let Pair([rows, columns]) = &self.recasts;
        let first = if rows.results.len() <= columns.results.len() { Attacker } else { Defender };
        let rolling =
            [first, first.enemy()].into_iter().filter(|&role| self.recasts[role].redo != Redo::Nothing);
        let roll = |so_far: Option<Matrix>, role: Role| {
            Some(so_far.as_ref().unwrap_or(next).means(role, &self.recasts[role].results, equations))
        };
        rolling.fold(None, roll).expect("a call changes some dice")
    }
}

impl Offer {
    /// `earlier` has the stages that it leads to.
    #[inline(never)]
    pub(super) fn solve(&self, earlier: &[Worths], equations: &mut Equations) -> Worths {
        let (declining, others) = self.calls.split_last().expect("an offer can be declined");
        let calls: Vec<_> =
            others.iter().map(|call| call.values(&earlier[call.next].own, equations)).collect();
        let mut own = earlier[declining.next].own.clone();
        for (call, called) in others.iter().zip(&calls).rev() {
            for row in 0..own.values.len() / own.width {
                for column in
                    (0..own.width).filter(|&column| call.is_allowed(self.is_open, Pair([row, column])))
                {
                    let (cell, mut term) =
                        (row * own.width + column, called.get(call.place(Pair([row, column]))));
                    if self.is_open {
                        term = equations.best(self.chooser, [term, own.get(cell)]);
                    }
                    own.set(cell, term);
                }
            }
        }
        Worths { own, calls }
    }

    /// Where the answers lead from these tallies, with their chances. It is the offer of `stage`, among `all`.
    pub(super) fn spread(
        &self,
        reached: &[(Pair<usize>, f64)],
        (stage, all): (usize, &[Worths]),
        decide: &mut Decide,
    ) -> Vec<(Draw, f64)> {
        let (mut masses, mut answers) =
            (Vec::from_iter(self.calls.iter().map(|call| vec![0.0; call.size()])), Vec::new());
        for &(tallies, mass) in reached {
            let (mut calls, mut picked) = (self.calls_at(tallies), 0);
            if calls.clone().count() > 1 {
                answers.clear();
                for (index, call) in calls.clone() {
                    let (place, worths) =
                        (call.place(tallies), all[stage].calls.get(index).unwrap_or(&all[call.next].own));
                    answers.push((call.draw(place), worths.values[place]));
                }
                picked = decide(self.chooser, &answers);
            }
            let (index, call) = calls.nth(picked).expect("an offer can be declined");
            masses[index][call.place(tallies)] += mass;
        }
        let mut draws = Vec::new();
        for (call, masses) in self.calls.iter().zip(masses) {
            let made = masses.into_iter().enumerate().filter(|place| place.1 > 0.0);
            draws.extend(made.map(|(place, mass)| (call.draw(place), mass)));
        }
        draws
    }

    /// Where a script takes a draw. It looks at little of the dice, so the draw falls into a few parts that it answers alike.
    pub(super) fn follow_script(&self, draw: &Draw) -> Vec<Draw> {
        let parts = Pair::from_fn(|role| {
            let seen = |tally: usize| {
                self.calls
                    .iter()
                    .map(move |call| (call.recasts[role].is_open[tally], call.recasts[role].is_spared[tally]))
            };
            let mut parts = Vec::<Vec<(usize, f64)>>::new();
            for &shown in &*draw.chances[role] {
                let alike =
                    parts.iter().position(|part| seen(part[0].0).eq(seen(shown.0))).unwrap_or(parts.len());
                slot(&mut parts, alike).push(shown);
            }
            parts
        });
        let mut draws = Vec::new();
        for (rows, columns) in
            parts[Attacker].iter().flat_map(|rows| parts[Defender].iter().map(move |it| (rows, it)))
        {
            let (_, call) =
                self.calls_at(Pair([rows[0].0, columns[0].0])).next().expect("an offer can be declined");
            let chances = Pair([call.recasts[Attacker].of(rows), call.recasts[Defender].of(columns)]);
            draws.push(Draw { chances, ..call.draw(0) });
        }
        draws
    }

    /// Those that its chooser considers with these dice on the table, and their places. A script has only one.
    fn calls_at(&self, tallies: Pair<usize>) -> impl Iterator<Item = (usize, &Call)> + Clone {
        let is_allowed = move |&(index, call): &(usize, &Call)| {
            index + 1 == self.calls.len() || call.is_allowed(self.is_open, tallies)
        };
        self.calls.iter().enumerate().filter(is_allowed).take(if self.is_open { usize::MAX } else { 1 })
    }

    /// Where each of those leads.
    pub fn answers(&self, tallies: Pair<usize>) -> Vec<Draw> {
        self.calls_at(tallies).map(|(_, call)| call.draw(call.place(tallies))).collect()
    }
}
