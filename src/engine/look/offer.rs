//! One question to a player who looks at the dice, for every pair of tallies at once.

use std::rc::Rc;

use super::matrix::Matrix;
use crate::dice::slot;
use crate::engine::cache::{Chances, Recast};
use crate::engine::cycles::{Equations, Term};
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

/// What each stage is worth.
pub struct Values {
    pub(super) stages: Vec<Worths>,
    /// Answers that differ by no more are equally good.
    pub(super) tie: f64,
}

impl Values {
    pub fn mean(&self, Draw { stage, chances, .. }: &Draw, equations: &mut Equations) -> Term {
        let rows =
            self.stages[*stage].own.means(Attacker, std::slice::from_ref(&chances[Attacker]), equations);
        rows.means(Defender, std::slice::from_ref(&chances[Defender]), equations).get(0)
    }
}

/// What a stage is worth by both tallies, and each call that changes the dice by its results.
pub(super) struct Worths {
    pub own: Matrix,
    pub calls: Vec<Matrix>,
}

/// Picks one of a player's answers that are worth the same.
pub type BreakTie<'b> = dyn FnMut(Role, &[Draw]) -> usize + 'b;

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

    /// Where the best answers lead from these tallies, with their chances. It is the offer of `stage`.
    pub(super) fn spread(
        &self,
        reached: &[(Pair<usize>, f64)],
        (values, stage): (&Values, usize),
        break_tie: &mut BreakTie,
    ) -> Vec<(Draw, f64)> {
        let (Worths { own, calls }, mut tied) = (&values.stages[stage], Vec::new());
        let mut masses: Vec<_> = self.calls.iter().map(|call| vec![0.0; call.size()]).collect();
        for &(tallies, mass) in reached {
            let best = own.values[tallies[Attacker] * own.width + tallies[Defender]];
            tied.clear();
            for (index, call) in self.calls_at(tallies) {
                let (worths, place) =
                    (calls.get(index).unwrap_or(&values.stages[call.next].own), call.place(tallies));
                tied.extend(((worths.values[place] - best).abs() <= values.tie).then_some((index, place)));
            }
            let draw = |&(index, place): &(usize, usize)| self.calls[index].draw(place);
            let picked = if tied.len() > 1 {
                break_tie(self.chooser, &Vec::from_iter(tied.iter().map(draw)))
            } else {
                0
            };
            masses[tied[picked].0][tied[picked].1] += mass;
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
    fn calls_at(&self, tallies: Pair<usize>) -> impl Iterator<Item = (usize, &Call)> {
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
