//! What each pair of tallies is worth. Nearly all are numbers, which are summed by the row. The few that depend on a cycle are
//! NaN, which spreads to every sum that they are in, and so shows which of those need an equation.

use crate::dice::{simd, slot};
use crate::engine::cache::Chances;
use crate::engine::cycles::{Equations, Term};
use crate::input::Role::{self, Attacker, Defender};

/// It has a row for each of the attacker's tallies, and a column for each of the defender's.
#[derive(Clone, Default)]
pub struct Matrix {
    pub width: usize,
    pub values: Vec<f64>,
    /// By cell, for those that are NaN.
    unknowns: Vec<usize>,
}

impl Matrix {
    pub fn new(width: usize, values: Vec<f64>) -> Self {
        Self { width, values, unknowns: Vec::new() }
    }

    #[inline]
    pub fn get(&self, cell: usize) -> Term {
        match self.values[cell] {
            value if value.is_nan() => Term::Unknown(self.unknowns[cell]),
            value => Term::Known(value),
        }
    }

    #[inline]
    pub fn set(&mut self, cell: usize, term: Term) {
        match term {
            Term::Known(value) => self.values[cell] = value,
            Term::Unknown(unknown) => {
                (self.values[cell], *slot(&mut self.unknowns, cell)) = (f64::NAN, unknown)
            }
        }
    }

    /// In place of one side's tallies, it has the mean over each of these.
    #[inline(never)]
    pub fn means(&self, role: Role, all: &[Chances], equations: &mut Equations) -> Self {
        let (width, rows) = (self.width, self.values.chunks_exact(self.width));
        let mut means = match role {
            Attacker => Self::new(width, vec![0.0; all.len() * width]),
            Defender => Self::new(all.len(), Vec::with_capacity(rows.len() * all.len())),
        };
        if role == Attacker {
            for (sums, chances) in means.values.chunks_exact_mut(width).zip(all) {
                simd::mix(
                    sums,
                    chances.iter().map(|&(row, chance)| (&self.values[row * width..][..width], chance)),
                );
            }
        } else {
            let mean =
                |row: &[f64], chances: &Chances| chances.iter().map(|it| it.1 * row[it.0]).sum::<f64>();
            rows.for_each(|row| means.values.extend(all.iter().map(|chances| mean(row, chances))));
        }
        for cell in 0..if self.unknowns.is_empty() { 0 } else { means.values.len() } {
            if means.values[cell].is_nan() {
                let (row, column, mut terms) =
                    (cell / means.width, cell % means.width, equations.begin(None));
                let (own, first, stride) =
                    if role == Attacker { (row, column, width) } else { (column, row * width, 1) };
                all[own]
                    .iter()
                    .for_each(|it| equations.add(&mut terms, it.1, self.get(first + it.0 * stride)));
                means.set(cell, equations.finish(terms));
            }
        }
        means
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::budget::Budget;

    #[test]
    fn only_a_mean_over_an_unknown_takes_an_equation() {
        let (mut matrix, mut equations) = (Matrix::new(2, vec![0.0, 2.0, 4.0, 8.0]), Equations::default());
        matrix.set(0, equations.unknown());
        equations.equate(0, Term::Known(1.0));
        let halves = [Chances::from([(0, 0.5), (1, 0.5)])];
        let means = Role::BOTH.map(|role| matrix.means(role, &halves, &mut equations));
        assert_eq!(equations.len(), 3);
        equations.solve(0.0, &Budget::full(), &mut |_| 0.0).unwrap();
        let values = means.map(|means| [0, 1].map(|cell| equations.value(means.get(cell))));
        assert_eq!(values, [[2.5, 5.0], [1.5, 6.0]]);
    }
}
