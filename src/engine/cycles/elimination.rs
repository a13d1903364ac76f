//! Solves one cycle of chance, by the elimination of Grassmann, Taksar and Heyman. Each pivot is a sum of the
//! chances to leave a state, never 1 less the chance to stay, so rare hits keep their precision.

use crate::dice::simd::add_scaled;
use crate::error::Result;
use crate::error::budget::{Budget, cost};

#[derive(Default)]
pub struct Elimination {
    size: usize,
    /// The chances from each state to each, and in a last column out of the cycle. Then the two factors, in place.
    matrix: Vec<f64>,
    /// The last state of each cycle that has no way out.
    endless: Vec<usize>,
    /// What is solved for, by state.
    pub amounts: Vec<f64>,
}

impl Elimination {
    pub fn begin(&mut self, size: usize, budget: &Budget) -> Result<()> {
        budget.check_holding(size.saturating_mul(size))?;
        budget.spend(cost::STATE + size * size);
        self.size = size;
        self.matrix.clear();
        self.matrix.resize(size * (size + 1), 0.0);
        self.amounts.clear();
        self.endless.clear();
        Ok(())
    }

    /// Without `to`, the chance leads out of the cycle.
    pub fn add(&mut self, from: usize, to: Option<usize>, chance: f64) {
        self.matrix[from * (self.size + 1) + to.unwrap_or(self.size)] += chance;
    }

    fn at(&self, row: usize, column: usize) -> f64 {
        self.matrix[row * (self.size + 1) + column]
    }

    /// Says whether there is a way out from every state. Where there is none, it acts as if there were.
    pub fn factor(&mut self, budget: &Budget) -> Result<bool> {
        let width = self.size + 1;
        for state in 0..self.size {
            let (done, rest) = self.matrix.split_at_mut((state + 1) * width);
            let Some((pivot, onward)) = done[state * width + state..].split_first_mut() else { break };
            *pivot = onward.iter().sum();
            if *pivot == 0.0 {
                self.endless.push(state);
                (*pivot, onward[onward.len() - 1]) = (1.0, 1.0);
            }
            for row in rest.chunks_exact_mut(width).filter(|row| row[state] > 0.0) {
                row[state] /= *pivot;
                let share = row[state];
                add_scaled(&mut row[state + 1..], onward, share);
                budget.spend(cost::SCATTER + onward.len());
            }
            budget.check()?;
        }
        Ok(self.endless.is_empty())
    }

    /// Turns the mass that flows into each state into its visits.
    pub fn solve_forwards(&mut self) {
        for state in 0..self.size {
            let inflow: f64 = (0..state).map(|other| self.amounts[other] * self.at(other, state)).sum();
            self.amounts[state] = (self.amounts[state] + inflow) / self.at(state, state);
        }
        for state in (0..self.size).rev() {
            self.amounts[state] +=
                (state + 1..self.size).map(|other| self.amounts[other] * self.at(other, state)).sum::<f64>();
        }
    }

    /// Turns what each state gets by leaving the cycle into its value. `endless` values a state with no way out.
    pub fn solve_backwards(&mut self, endless: &mut dyn FnMut(usize) -> f64) {
        for state in 0..self.size {
            self.amounts[state] +=
                (0..state).map(|other| self.at(state, other) * self.amounts[other]).sum::<f64>();
            if self.endless.contains(&state) {
                self.amounts[state] = endless(state);
            }
        }
        for state in (0..self.size).rev() {
            let onward: f64 =
                (state + 1..self.size).map(|other| self.at(state, other) * self.amounts[other]).sum();
            self.amounts[state] = (self.amounts[state] + onward) / self.at(state, state);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_way_out_keeps_its_digits() {
        let (mut cycle, budget) = (Elimination::default(), Budget::full());
        cycle.begin(2, &budget).unwrap();
        cycle.add(0, Some(1), 1.0);
        cycle.add(1, Some(0), 1.0);
        cycle.add(1, None, 1e-30);
        cycle.amounts.extend([1.0, 0.0]);
        assert_eq!(cycle.factor(&budget), Ok(true));
        cycle.solve_forwards();
        assert!((cycle.amounts[1] / 1e30 - 1.0).abs() < 1e-15);
    }
}
