//! The order in which a side's armies are taken. A hit always leads to a later one, and armies that are found on
//! the way are included.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::engine::cache::{Armies, ArmyId};
use crate::error::budget::cost;
use crate::plan::Types;

/// From the highest tier down, and by size within each. Armies that differ only in first strikers are of one tier,
/// and fire alike in the rest of the round.
pub struct Order {
    first_strikers: Types,
    /// How many of the side's armies it has seen.
    seen: usize,
    /// Each army's tier, size and id, ascending. An army that is still taking hits is left out.
    sorted: Vec<(u64, usize, ArmyId)>,
    /// How many have been taken, from the end.
    taken: usize,
}

impl Order {
    pub fn new(first_strikers: Types) -> Self {
        Self { first_strikers, seen: 0, sorted: Vec::new(), taken: 0 }
    }

    pub fn restart(&mut self, armies: &Armies) {
        armies.budget.spend(3 * cost::SCATTER * armies.count());
        self.taken = 0;
    }

    pub fn next(&mut self, armies: &Armies) -> Option<ArmyId> {
        self.catch_up(armies);
        self.taken += 1;
        Some(self.sorted[self.sorted.len().checked_sub(self.taken)?].2)
    }

    /// Whether the army that came last is the last of its tier.
    pub fn ends_tier(&mut self, armies: &Armies) -> bool {
        self.catch_up(armies);
        let place = self.sorted.len() - self.taken;
        place == 0 || self.sorted[place - 1].0 != self.sorted[place].0
    }

    pub fn ascending(&mut self, armies: &Armies) -> Vec<ArmyId> {
        self.catch_up(armies);
        self.sorted.iter().map(|entry| entry.2).collect()
    }

    fn catch_up(&mut self, armies: &Armies) {
        while self.seen < armies.count() {
            self.admit(armies, self.seen);
        }
    }

    fn admit(&mut self, armies: &Armies, army: ArmyId) {
        let roster = armies.roster(army);
        let slow = roster
            .units(armies.force)
            .filter(|(_, group)| roster.engages(group) && group.r#type & self.first_strikers == 0);
        // The hit points put the tiers in order, and the hash tells apart those that have as many.
        let (mut hit_points, mut hasher) = (0, FxHasher::default());
        for (stack, _) in slow {
            hit_points += u64::from(stack.count) * u64::from(stack.hit_points);
            stack.hash(&mut hasher);
        }
        let tier = hit_points << 32 | u64::from(hasher.finish() as u32);
        self.seen += 1;
        if roster.under_fire.is_none() {
            let entry = (tier, armies.get(army).hit_points, army);
            let place = self.sorted.partition_point(|other| *other < entry);
            // One that a referee makes may belong among those that are past.
            self.taken += usize::from(place + self.taken > self.sorted.len());
            self.sorted.insert(place, entry);
            armies.budget.spend(cost::LOOKUP + self.sorted.len() - place);
        }
    }
}
