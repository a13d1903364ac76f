//! The orders in which the general solver takes a side's armies. A hit always leads to a later one, and armies
//! that are found on the way are included.

use std::collections::BinaryHeap;

use crate::battle::armies::{Armies, ArmyId};
use crate::error::budget::cost;

/// From the largest down.
pub struct BySize {
    hit_points: usize,
    index: usize,
    pub seen: usize,
}

impl BySize {
    pub fn new(armies: &Armies) -> Self {
        Self { hit_points: armies.full().hit_points, index: 0, seen: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, armies: &Armies) -> Option<ArmyId> {
        loop {
            if let Some(&army) = armies.with_hit_points(self.hit_points).get(self.index) {
                (self.index, self.seen) = (self.index + 1, self.seen + 1);
                return Some(army);
            }
            (self.hit_points, self.index) = (self.hit_points.checked_sub(1)?, 0);
        }
    }
}

/// From the highest tier down, and by size within each.
#[derive(Default)]
pub struct ByTier {
    queue: BinaryHeap<(usize, usize, ArmyId)>,
    known: usize,
}

impl ByTier {
    pub fn next(&mut self, armies: &Armies) -> Option<ArmyId> {
        self.catch_up(armies);
        self.queue.pop().map(|(_, _, army)| army)
    }

    /// Whether `army`, which came last, is the last of its tier.
    pub fn ends_tier(&mut self, armies: &Armies, army: ArmyId) -> bool {
        self.catch_up(armies);
        self.queue.peek().is_none_or(|&(tier, ..)| tier != armies.get(army).tier)
    }

    fn catch_up(&mut self, armies: &Armies) {
        for id in self.known..armies.count() {
            self.queue.push((armies.get(id).tier, armies.get(id).hit_points, id));
            armies.budget.spend(cost::LOOKUP);
        }
        self.known = armies.count();
    }
}
