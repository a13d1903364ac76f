//! Foresees how many of a side's compositions its next reply can afford, from what the last one took.

use crate::engine::cache::{Breadth, Ranking, WorkingSet};
use crate::engine::context::Engine;
use crate::engine::state::Play;
use crate::error::budget::{MOST_CELLS, cost, search};
use crate::input::Role;

#[derive(Clone, Copy, Default)]
pub struct Sizing {
    /// About how many compositions are worth looking at.
    pub size: f64,
    /// How many it had when it was last held.
    pub held: f64,
    /// Of its last reply, or else of the first solve.
    pub candidates: f64,
    work: f64,
    cells: f64,
    /// Whether a reply with all its compositions could be afforded, once one has been tried.
    affords_all: Option<bool>,
}

impl Sizing {
    pub fn new(engine: &Engine, role: Role, play: Play) -> Self {
        let (plan, side) = (engine.plan, &engine.armies[role]);
        let units = match (plan.in_turn, play.scope(role, 1).dominance) {
            (false, _) if !plan.orders[role].plays_best => 1.0,
            (false, Some(outlook)) => Ranking::new(plan, role, outlook, side.full().ready).armies(side.force),
            _ => engine.choices[role].working_set().size_of_whole(side),
        };
        Self { size: units * WorkingSet::hands(side), ..Self::default() }
    }

    /// Such a side always has all its compositions.
    pub fn has_few(&self) -> bool {
        self.size <= search::FEW
    }

    /// Takes note of a solve in which it had so many compositions.
    pub fn measure(&mut self, breadth: Breadth, is_free: bool, [count, work, cells]: [f64; 3]) {
        if is_free {
            (self.work, self.cells) = (work, cells);
        } else {
            self.held = count;
        }
        if is_free && breadth == Breadth::Whole {
            (self.size, self.candidates, self.affords_all) = (count, count / search::CLOSURE, Some(true));
        } else if self.work == 0.0 {
            let dearer = if breadth == Breadth::Kept { search::CHOICES } else { 1.0 };
            (self.candidates, self.work, self.cells) = (count, dearer * work, dearer * cells);
        }
    }

    /// Of a reply with so many compositions, against so many.
    pub fn least_work(size: f64, held: f64) -> u64 {
        (size * (held * cost::USUAL_PAIR as f64 + cost::COMPOSITION as f64)) as u64
    }

    /// Whether a reply with all its compositions is worth a try, against so many. Finding them is paid for only once.
    pub fn may_afford_all(&self, held: f64, finding: u64, most: u64) -> bool {
        let can_be_found = self.affords_all.unwrap_or(
            self.has_few() || search::UNDERCOUNT * self.size * cost::COMPOSITION as f64 <= finding as f64,
        );
        can_be_found && (self.has_few() || Self::least_work(self.size, held) <= most)
    }

    /// Dominance may leave out less than was hoped, so the size is then reckoned without it.
    pub fn cannot_afford_all(&mut self, engine: &Engine, role: Role) {
        self.affords_all = Some(false);
        if !self.has_few() {
            self.size = Self::new(engine, role, Play::SCRIPTS).size;
        }
    }

    /// The numbers of candidates to try, until one can be afforded.
    pub fn counts(&self, most: u64) -> impl Iterator<Item = f64> + use<> {
        let growth = search::AIM * (most as f64 / self.work).min(MOST_CELLS as f64 / self.cells);
        let first = (self.candidates * growth.min(search::GROWTH)).min(self.size).max(search::FEW);
        let counts =
            std::iter::successors((!self.has_few()).then_some(first), |count| Some(count / search::GROWTH));
        counts.take_while(|&count| count >= search::FEW)
    }
}
