//! The defender's chances of each number of hits, laid out for the ladder solver's inner loop.
//!
//! Window k of a rung has, in its lanes, the chances of k − 7 up to k hits, which lead from one row to eight in
//! a run. A miss leads to no other row, so it is left out.

use std::ops::Range;

use crate::dice::simd::Lanes;
use crate::dice::{BLOCK, Band, overlap};
use crate::error::budget::Budget;

const LANES: usize = Lanes::COUNT;

#[derive(Default)]
pub struct Windows {
    stripes: Vec<Stripe>,
    /// By window: its sum over each block of rungs.
    pub outlines: Vec<Band>,
}

/// Eight windows in a run. They overlap, so twice the numbers of one hold them all.
struct Stripe {
    rungs: Range<usize>,
    chances: Vec<[f64; 2 * LANES]>,
}

impl Windows {
    /// From each rung's distribution of hits.
    #[inline(never)]
    pub fn new(rungs: &[&Band], reach: usize, budget: &Budget) -> Self {
        let mut windows = Self::default();
        for first in (0..reach + LANES).step_by(LANES) {
            let stripe = Stripe::new(rungs, first);
            let mut outlines = [Band::EMPTY; LANES];
            for block in stripe.rungs.start / BLOCK..stripe.rungs.end.div_ceil(BLOCK) {
                let chances = stripe.slice(overlap(block * BLOCK..(block + 1) * BLOCK, stripe.rungs.clone()));
                for (offset, outline) in outlines.iter_mut().enumerate() {
                    outline.add(
                        block,
                        chances.iter().fold(Lanes::ZERO, |sum, all| sum + window(all, offset)).sum(),
                    );
                }
            }
            budget.spend(4 * rungs.len());
            budget.keep(500 + 144 * stripe.rungs.len());
            windows.stripes.push(stripe);
            windows.outlines.extend(outlines);
        }
        windows
    }

    /// The rungs outside which window `index` is 0.
    pub fn rungs(&self, index: usize) -> Range<usize> {
        self.stripes[index / LANES].rungs.clone()
    }

    /// Adds to each of `sums` a mass times window `index` of a rung.
    #[inline(never)]
    pub fn add_scaled(&self, index: usize, rungs: Range<usize>, masses: &[f64], sums: &mut [Lanes]) {
        for ((sum, all), &mass) in sums.iter_mut().zip(self.stripes[index / LANES].slice(rungs)).zip(masses) {
            *sum += window(all, index % LANES) * mass;
        }
    }
}

impl Stripe {
    fn new(all: &[&Band], first: usize) -> Self {
        let hits = first.saturating_sub(LANES - 1).max(1)..first + LANES;
        let can_score = |rung: &&Band| !overlap(rung.range(), hits.clone()).is_empty();
        let rungs = all.iter().position(can_score).unwrap_or(0)
            ..all.iter().rposition(can_score).map_or(0, |last| last + 1);
        let mut chances = vec![[0.0; 2 * LANES]; rungs.len()];
        for (chances, rung) in chances.iter_mut().zip(&all[rungs.clone()]) {
            for hits in overlap(rung.range(), hits.clone()) {
                chances[hits + LANES - 1 - first] = rung.get(hits);
            }
        }
        Self { rungs, chances }
    }

    fn slice(&self, rungs: Range<usize>) -> &[[f64; 2 * LANES]] {
        &self.chances[rungs.start - self.rungs.start..rungs.end - self.rungs.start]
    }
}

fn window(all: &[f64; 2 * LANES], offset: usize) -> Lanes {
    Lanes::load(&all[offset..])
}
