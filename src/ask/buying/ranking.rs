//! Which of two purchases is better.

use super::{BestArmy, Purchase};
use crate::ask::outlook::{TIE, reaches};

const RUNNERS_UP: usize = 4;

#[derive(Clone, Copy)]
pub enum Wish {
    /// With a prize, it is for the highest profit.
    Budget {
        most: f64,
        prize: Option<f64>,
    },
    Target(f64),
}

/// Rounding must not decide whether 0.1 + 0.2 can be had for 0.3.
pub fn affords(ceiling: f64, cost: f64) -> bool {
    cost <= ceiling * (1.0 + 1e-12)
}

impl Purchase {
    pub(super) fn outdoes(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|purchase| purchase.expected_profit.unwrap_or(purchase.chance));
        own > other + TIE * own.abs().max(1.0)
    }
}

impl Wish {
    pub fn allows(self, purchase: &Purchase) -> bool {
        match self {
            Self::Budget { most, .. } => affords(most, purchase.cost),
            Self::Target(target) => reaches(purchase.chance, target),
        }
    }

    fn prefers(self, one: &Purchase, other: &Purchase) -> bool {
        let (is_cheaper, is_dearer) = (!affords(one.cost, other.cost), !affords(other.cost, one.cost));
        let size = |purchase: &Purchase| purchase.counts.iter().sum::<u64>();
        match self {
            Self::Target(_) if is_cheaper || is_dearer => is_cheaper,
            _ if one.outdoes(other) || other.outdoes(one) => one.outdoes(other),
            _ => (size(one), &one.counts) < (size(other), &other.counts),
        }
    }

    /// The place of the best purchase that it allows.
    pub fn best(self, purchases: &[Purchase]) -> Option<usize> {
        let allowed = (0..purchases.len()).filter(|&place| self.allows(&purchases[place]));
        allowed
            .reduce(|best, next| if self.prefers(&purchases[next], &purchases[best]) { next } else { best })
    }

    pub fn answer(self, mut solved: Vec<Purchase>, proven: bool) -> Option<BestArmy> {
        let (frontier, mut runners_up) = (frontier(&solved), Vec::new());
        let best = solved.remove(self.best(&solved)?);
        while runners_up.len() < RUNNERS_UP
            && let Some(next) = self.best(&solved)
        {
            runners_up.push(solved.remove(next));
        }
        Some(BestArmy { best, proven, runners_up, frontier })
    }
}

fn frontier(purchases: &[Purchase]) -> Vec<Purchase> {
    let mut frontier: Vec<&Purchase> = Vec::new();
    for purchase in purchases {
        let no_dearer = frontier.partition_point(|other| affords(purchase.cost, other.cost));
        if frontier[..no_dearer].last().is_none_or(|other| purchase.outdoes(other)) {
            frontier.insert(no_dearer, purchase);
            let is_beaten = |other: &Purchase| affords(other.cost, purchase.cost) && !other.outdoes(purchase);
            frontier.retain(|&other| std::ptr::eq(other, purchase) || !is_beaten(other));
        }
    }
    frontier.into_iter().cloned().collect()
}
