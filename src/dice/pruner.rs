//! Decides what probability is too small to follow, and keeps account of it.

use std::cell::Cell;

/// The threshold is a tiny share of the allowance, and falls with the square of the part that is unspent.
/// So however much is pruned, the total stays within the allowance, and the threshold falls only slowly.
#[derive(Clone)]
pub struct Pruner {
    allowance: f64,
    scale: f64,
    /// The threshold is that of an edge. This many times it is that of a whole state, which is as much more work.
    edges_in_state: f64,
    dropped: Cell<f64>,
}

impl Pruner {
    /// Drops at most 1e-12, with room left for the tails that are cut from tables of hits.
    /// Fewer states have fewer edges to prune, so each edge can be cut closer.
    pub fn fine(states: usize) -> Self {
        Self::new(9e-13, (5e-13 / states as f64).clamp(2e-19, 1e-17))
    }

    /// Drops at most 1e-9. `states` are those straight down the orders of loss, of which the others are about the cube.
    pub fn coarse(states: usize) -> Self {
        Self {
            edges_in_state: 200.0,
            ..Self::new(9.9e-10, (7e-4 / (states as f64).powi(3)).clamp(4e-17, 4e-15))
        }
    }

    /// Drops only what is too small for the tables to hold well.
    pub fn none() -> Self {
        Self::new(1e-100, 1e-100)
    }

    fn new(allowance: f64, first_threshold: f64) -> Self {
        Self {
            allowance,
            scale: first_threshold / (allowance * allowance),
            edges_in_state: 1.0,
            dropped: Cell::new(0.0),
        }
    }

    pub fn threshold(&self) -> f64 {
        let unspent = self.allowance - self.dropped.get();
        // The floor keeps denormal numbers, which are slow, out of the tables.
        if unspent > 1e-22 { unspent * unspent * self.scale } else { 1e-40 }
    }

    /// Measures mass in another unit, in which each is `factor` times the number.
    pub fn scale_by(&mut self, factor: f64) {
        (self.allowance, self.scale) = (self.allowance * factor, self.scale / factor);
        self.dropped.set(self.dropped.get() * factor);
    }

    pub fn drop(&self, mass: f64) {
        self.dropped.set(self.dropped.get() + mass);
    }

    /// Drops a state's `mass` if it is negligible, and says whether it did.
    pub fn prunes(&self, mass: f64) -> bool {
        let negligible = mass < self.threshold() * self.edges_in_state;
        if negligible {
            self.drop(mass);
        }
        negligible
    }

    /// Whether what was dropped is within the bound that the manual states: the allowance, rounded up to a power of ten.
    pub fn is_within_bound(&self) -> bool {
        [1e-12, 1e-9, 1e-3]
            .into_iter()
            .find(|&bound| bound >= self.allowance)
            .is_none_or(|bound| self.dropped.get() <= bound)
    }

    pub fn dropped(&self) -> f64 {
        self.dropped.get()
    }
}

#[cfg(test)]
mod tests {
    use super::Pruner;

    #[test]
    fn it_stays_within_its_allowance_however_much_it_is_offered() {
        let pruner = Pruner::fine(1);
        (0..1_000_000).for_each(|_| assert!(pruner.prunes(0.99 * pruner.threshold())));
        assert!((5e-13..1e-12).contains(&pruner.dropped()));
    }
}
