//! Foresees what each next solve of a search can afford, from what the last ones took.

use super::attempt::Solved;
use crate::engine::cache::{Breadth, Ranking, WorkingSet};
use crate::engine::context::Engine;
use crate::engine::state::Play;
use crate::error::budget::{Budget, cost, search, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

pub struct Sizing<'a> {
    budget: &'a Budget,
    sides: Pair<Side>,
    /// What the last solve took for each pair of compositions.
    pair_work: f64,
    /// What is set aside for the last solve, however small that seems.
    reserve: u64,
}

#[derive(Default)]
struct Side {
    /// About how many compositions are worth looking at.
    size: f64,
    /// How many it had when it was last held.
    held: f64,
    /// Of its last reply, or else of the first solve.
    candidates: f64,
    work: f64,
    cells: f64,
    pair_work: f64,
    /// Whether a reply with all its compositions could be afforded, once one has been tried.
    affords_all: Option<bool>,
}

/// About how many of a side's compositions are worth looking at.
fn size(engine: &Engine, role: Role, play: Play) -> f64 {
    let (plan, side) = (engine.plan, &engine.armies[role]);
    let units = match (plan.in_turn, play.scope(role, 1).dominance) {
        (false, _) if !plan.orders[role].plays_best => 1.0,
        (false, Some(outlook)) => Ranking::new(plan, role, outlook, side.full().ready).armies(side.force),
        _ => engine.choices[role].working_set().size_of_whole(side),
    };
    units * WorkingSet::hands(side)
}

impl<'a> Sizing<'a> {
    pub fn new(engine: &Engine<'a>, play: Play) -> Self {
        Self {
            budget: engine.budget,
            sides: Pair::from_fn(|role| Side { size: size(engine, role, play), ..Side::default() }),
            pair_work: 0.0,
            reserve: 0,
        }
    }

    /// Such a side always has all its compositions.
    pub fn has_few(&self, role: Role) -> bool {
        self.sides[role].size <= search::FEW
    }

    pub fn larger(&self) -> Role {
        if self.sides[Attacker].size > self.sides[Defender].size { Attacker } else { Defender }
    }

    /// The least that exact play takes.
    pub fn least_for_exact(&self) -> u64 {
        (self.sides[Attacker].size * self.sides[Defender].size * cost::PAIR as f64) as u64
    }

    /// Sets work aside for the last solve, and returns what is left for the replies.
    pub fn set_aside(&mut self, least: u64) -> u64 {
        self.reserve = least.max(self.budget.left() / search::PARTS_TO_RESERVE);
        self.budget.left().saturating_sub(self.reserve)
    }

    /// Takes note of a solve in which the sides had so many compositions. `free` is the side that has replied, if any.
    pub fn measure(
        &mut self,
        Solved { strategy, work, .. }: &Solved,
        free: Option<Role>,
        counts: Pair<usize>,
    ) {
        let counts = Pair(counts.0.map(|count| count as f64));
        self.pair_work = strategy.work as f64 / (counts[Attacker] * counts[Defender]);
        let (work, cells) = (*work as f64, strategy.cells() as f64);
        for role in Role::BOTH {
            let (side, count, breadth) = (&mut self.sides[role], counts[role], strategy.play.breadths[role]);
            if free == Some(role) {
                (side.work, side.cells, side.pair_work) = (work, cells, self.pair_work);
            } else {
                side.held = count;
            }
            if free == Some(role) && breadth == Breadth::Whole {
                (side.size, side.candidates, side.affords_all) = (count, count / search::CLOSURE, Some(true));
            } else if side.work == 0.0 {
                let dearer = if breadth == Breadth::Kept { search::CHOICES } else { 1.0 };
                (side.candidates, side.work, side.cells) = (count, dearer * work, dearer * cells);
                side.pair_work = self.pair_work;
            }
        }
    }

    /// The most that the next reply may take.
    pub fn for_reply(&self) -> u64 {
        self.budget.share(share::WHOLE_REPLY).min(self.spare())
    }

    /// Whether so much is left that a reply can fail only because the sets are too large.
    pub fn has_room(&self) -> bool {
        self.spare() > self.budget.share(share::REPLY)
    }

    /// Whether a reply with all of a side's compositions is worth a try. Finding them is paid for only once.
    pub fn may_afford_all(&self, role: Role) -> bool {
        let side = &self.sides[role];
        let finding = search::UNDERCOUNT * side.size * cost::COMPOSITION as f64;
        let can_be_found = self.has_few(role) || finding <= self.budget.share(share::FINDING) as f64;
        side.affords_all.unwrap_or(can_be_found) && (self.has_few(role) || self.affords(role, side.size))
    }

    /// Whether a reply by the rules of a proof is worth a try.
    pub fn may_prove(&self, engine: &Engine, role: Role, sure: Play) -> bool {
        self.affords(role, size(engine, role, sure).max(self.sides[role].size))
    }

    /// Dominance may leave out less than was hoped, so the size is then reckoned without it.
    pub fn cannot_afford_all(&mut self, engine: &Engine, role: Role) {
        self.sides[role].affords_all = Some(false);
        if !self.has_few(role) {
            self.sides[role].size = size(engine, role, Play::SCRIPTS);
        }
    }

    /// The numbers of candidates to try, until one can be afforded.
    pub fn counts(&self, role: Role) -> impl Iterator<Item = f64> + use<> {
        let (side, work) = (&self.sides[role], self.budget.share(share::REPLY).min(self.spare() / 2));
        let room = (work as f64 / side.work).min(self.budget.most_cells as f64 / side.cells);
        let growth = (search::AIM * room).min(search::GROWTH);
        let first =
            (!self.has_few(role)).then_some((side.candidates * growth).min(side.size).max(search::FEW));
        let counts = std::iter::successors(first, |count| Some(count / search::GROWTH));
        counts.take_while(|&count| count >= search::FEW)
    }

    /// Takes note of a reply that asked for so many candidates. If there were fewer, the side has no more.
    pub fn has_nominated(&mut self, role: Role, count: f64, were_fewer: bool) {
        let side = &mut self.sides[role];
        (side.candidates, side.size) = (count, if were_fewer { count } else { side.size });
    }

    /// Whether either side's next reply would have far more candidates than its last.
    pub fn can_widen(&self) -> bool {
        Role::BOTH.into_iter().any(|role| {
            let (side, next) = (&self.sides[role], self.counts(role).next());
            side.affords_all != Some(true)
                && next.is_some_and(|count| count > search::WIDER * side.candidates)
        })
    }

    /// The work that is left for replies, since the last solve may need more than its reserve.
    fn spare(&self) -> u64 {
        let last = search::CLOSURE * self.sides[Attacker].held * self.sides[Defender].held * self.pair_work;
        let last = (last as u64).min(self.budget.share(share::LAST_SOLVE));
        self.budget.left().saturating_sub(last.saturating_sub(self.reserve))
    }

    fn affords(&self, role: Role, size: f64) -> bool {
        let each = self.sides[role.enemy()].held * self.sides[role].pair_work + cost::COMPOSITION as f64;
        size * each <= self.for_reply() as f64
    }
}
