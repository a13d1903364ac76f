//! Decides what probability is too small to follow, and keeps account of it.

use std::cell::Cell;

/// The threshold is a tiny share of the allowance that is still unspent, so however much is pruned, the
/// total stays within the allowance.
#[derive(Clone)]
pub struct Pruner {
    allowance: f64,
    share: f64,
    dropped: Cell<f64>,
}

impl Pruner {
    /// Drops at most 1e-12, with room left for the tails that are cut from tables of hits.
    pub fn fine() -> Self {
        Self { allowance: 8e-13, share: 2e-7, dropped: Cell::new(0.0) }
    }

    /// Drops at most 1e-9.
    pub fn coarse() -> Self {
        Self { allowance: 9e-10, share: 2e-6, dropped: Cell::new(0.0) }
    }

    pub fn threshold(&self) -> f64 {
        // The floor keeps denormal numbers, which are slow, out of the tables.
        ((self.allowance - self.dropped.get()) * self.share).max(1e-40)
    }

    pub fn drop(&self, mass: f64) {
        self.dropped.set(self.dropped.get() + mass);
    }

    /// Drops `mass` if it is negligible, and says whether it did.
    pub fn prunes(&self, mass: f64) -> bool {
        let negligible = mass < self.threshold();
        if negligible {
            self.drop(mass);
        }
        negligible
    }

    pub fn dropped(&self) -> f64 {
        self.dropped.get()
    }
}
