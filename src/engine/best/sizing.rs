//! Foresees how many of a side's compositions its next reply can afford, from what the last one took.

use crate::engine::cache::{Dominance, WorkingSet};
use crate::engine::context::Engine;
use crate::error::budget::{MOST_CELLS, search};
use crate::input::Role;

#[derive(Clone, Copy, Default)]
pub struct Sizing {
    /// About how many compositions are worth looking at.
    pub size: f64,
    /// Of its last reply, or else of the first solve.
    pub candidates: f64,
    pub work: f64,
    pub cells: f64,
    /// A reply with all its compositions has been found too large.
    is_too_large: bool,
}

impl Sizing {
    pub fn new(engine: &Engine, role: Role, drops_dominated: bool) -> Self {
        let (plan, side) = (engine.plan, &engine.armies[role]);
        let units = match plan.in_turn {
            false if !plan.orders[role].plays_best => 1.0,
            false if drops_dominated => Dominance::new(plan, role).armies(side.force),
            _ => engine.choices[role].working_set().size_of_whole(side),
        };
        Self { size: units * WorkingSet::hands(side), ..Self::default() }
    }

    /// Such a side always has all its compositions.
    pub fn has_few(&self) -> bool {
        self.size <= search::FEW
    }

    fn affordable(&self, most: u64) -> f64 {
        self.candidates * search::AIM * (most as f64 / self.work).min(MOST_CELLS as f64 / self.cells)
    }

    pub fn may_afford_all(&self, most: u64) -> bool {
        !self.is_too_large && (self.has_few() || self.size < search::CLOSURE * self.affordable(most))
    }

    /// Dominance may leave out less than was hoped, so the size is then reckoned without it.
    pub fn cannot_afford_all(&mut self, engine: &Engine, role: Role) {
        self.is_too_large = true;
        if !self.has_few() {
            self.size = Self::new(engine, role, false).size;
        }
    }

    /// The numbers of candidates to try, until one can be afforded.
    pub fn counts(&self, most: u64) -> impl Iterator<Item = f64> + use<> {
        let first =
            self.affordable(most).min(search::GROWTH * self.candidates).min(self.size).max(search::FEW);
        let counts =
            std::iter::successors((!self.has_few()).then_some(first), |count| Some(count / search::GROWTH));
        counts.take_while(|&count| count >= search::FEW)
    }
}
