//! Purchases, and which of two is better.

use serde::Serialize;

use crate::ask::outlook::{TIE, reaches};

const RUNNERS_UP: usize = 4;

/// Units that could be bought, and what they would do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Purchase {
    /// In the order of `from`.
    pub counts: Vec<u64>,
    /// What they cost.
    pub cost: f64,
    /// The side's chance of success with them.
    pub chance: f64,
    /// If that is the goal: the enemy's mean cost lost, less the side's own, plus the prize on success.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_profit: Option<f64>,
}

/// The best purchase, and how others compare.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BestArmy {
    /// Of equally good ones, that with the fewest units, and then with the fewest of those listed first.
    #[serde(flatten)]
    pub best: Purchase,
    /// Whether every purchase that could be better was solved. If not, this is the best that was found.
    pub proven: bool,
    /// The next best few, in order.
    pub runners_up: Vec<Purchase>,
    /// The purchases that beat every cheaper one that was solved, from the cheapest up.
    pub frontier: Vec<Purchase>,
}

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
