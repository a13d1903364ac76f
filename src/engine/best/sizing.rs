//! Shares out the work of a search, and foresees from its last solves what the next can afford.

use super::attempt::Solved;
use crate::engine::cache::{Breadth, Ranking, hands, ways_to_be_left};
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
    pair_cells: f64,
    /// No reply may touch it. Without the last solve all is lost, and that can take far more than was foreseen.
    slack: u64,
}

#[derive(Default)]
struct Side {
    /// About how many compositions are worth looking at.
    size: f64,
    /// How many it had when it was last held.
    held: f64,
    replies: usize,
    /// Whether a reply with all its compositions could be afforded, once one has been tried.
    affords_all: Option<bool>,
}

/// About how many of a side's compositions are worth looking at.
pub fn size(engine: &Engine, role: Role, play: Play) -> f64 {
    let (plan, side) = (engine.plan, &engine.armies[role]);
    let units = match (plan.in_turn, play.scope(role, 1).dominance) {
        (false, _) if !plan.orders[role].plays_best => 1.0,
        (false, Some(outlook)) => Ranking::new(plan, role, outlook, side.full().ready).armies(side.force),
        _ => ways_to_be_left(side),
    };
    units * hands(side)
}

impl<'a> Sizing<'a> {
    pub fn new(engine: &Engine<'a>, play: Play) -> Self {
        let sides = Pair::from_fn(|role| Side { size: size(engine, role, play), ..Side::default() });
        let slack = (search::SLACK * engine.budget.left() as f64) as u64;
        Self { budget: engine.budget, sides, pair_work: 0.0, pair_cells: 0.0, slack }
    }

    pub fn larger(&self) -> Role {
        if self.sides[Attacker].size > self.sides[Defender].size { Attacker } else { Defender }
    }

    /// The one whose enemy is held to fewer compositions, since its reply can be the wider.
    pub fn first_to_reply(&self) -> Role {
        if self.sides[Attacker].held > self.sides[Defender].held { Attacker } else { Defender }
    }

    pub fn replies(&self, role: Role) -> usize {
        self.sides[role].replies
    }

    /// Takes note of a solve in which the sides had so many compositions. `free` is the side that has replied, if any.
    pub fn measure(&mut self, Solved { strategy, .. }: &Solved, free: Option<Role>, counts: Pair<usize>) {
        let pairs = (counts[Attacker] * counts[Defender]) as f64;
        (self.pair_work, self.pair_cells) = (strategy.work as f64 / pairs, strategy.cells() as f64 / pairs);
        for role in Role::BOTH {
            let (side, count) = (&mut self.sides[role], counts[role] as f64);
            side.replies += usize::from(free == Some(role));
            match strategy.play.breadths[role] {
                Breadth::Whole => (side.size, side.affords_all) = (count, Some(true)),
                Breadth::Candidates => side.size = side.size.max(count),
                _ => side.held = count,
            }
        }
    }

    /// Whether too little work is left for a reply to this solve, and for another like it.
    pub fn is_last(&self, held: &Solved) -> bool {
        (self.for_replies() as f64) < (search::LEAST_REPLY + 1.0) * held.work as f64
    }

    /// Whether the solve after this one may be the last.
    pub fn is_late(&self, solved: &Solved) -> bool {
        self.budget.left() < search::FEW_SOLVES * solved.work
    }

    /// For all that are to come.
    pub fn for_replies(&self) -> u64 {
        self.budget.left().saturating_sub(self.slack)
    }

    pub fn for_rehearsal(&self) -> u64 {
        (search::REHEARSAL * self.for_replies() as f64) as u64
    }

    /// Half of the slack is still kept back, for its overrun.
    pub fn for_last_solve(&self) -> u64 {
        self.budget.left().saturating_sub(self.slack / 2)
    }

    /// The most that the next reply may take: as a rule a part of what is left, so that the enemy can answer it.
    pub fn for_reply(&self) -> u64 {
        let usual = (search::REPLY * self.spare() as f64).max(search::LEAST_REPLY * self.held_work());
        self.for_proof().min(usual as u64)
    }

    /// That of a proof may take all, but for the work of its playouts.
    pub fn for_proof(&self) -> u64 {
        self.budget.share(share::WHOLE_REPLY).min(self.spare() - self.spare() / search::PARTS_FOR_PLAYOUTS)
    }

    /// Whether a reply with all of a side's compositions is worth a try. Finding them is paid for only once.
    pub fn may_afford_all(&self, role: Role) -> bool {
        let side = &self.sides[role];
        let finding = search::UNDERCOUNTS[side.replies.min(1)] * side.size * cost::COMPOSITION as f64;
        side.affords_all.unwrap_or(finding <= self.budget.share(share::FINDING) as f64)
            && side.size <= self.room(role, self.for_reply())
    }

    /// Whether a reply by the rules of a proof is worth a try.
    pub fn may_prove(&self, engine: &Engine, role: Role, sure: Play) -> bool {
        size(engine, role, sure).max(self.sides[role].size) <= self.room(role, self.for_proof())
    }

    /// Dominance may leave out less than was hoped, so the size is then reckoned without it.
    pub fn cannot_afford_all(&mut self, engine: &Engine, role: Role) {
        let side = &mut self.sides[role];
        (side.size, side.affords_all) = (size(engine, role, Play::SCRIPTS), Some(false));
    }

    /// The work that is left once the last solve has its own.
    fn spare(&self) -> u64 {
        let last = ((search::LAST_SOLVE * self.held_work()) as u64).min(self.budget.share(share::RESERVE));
        self.budget.left().saturating_sub(last)
    }

    fn held_work(&self) -> f64 {
        self.sides[Attacker].held * self.sides[Defender].held * self.pair_work
    }

    /// How many compositions a reply can have with so much work, and with the memory that there is.
    fn room(&self, role: Role, work: u64) -> f64 {
        let enemies = self.sides[role.enemy()].held;
        let by_memory = self.budget.most_cells as f64 / (enemies * self.pair_cells);
        by_memory.min(work as f64 / (enemies * self.pair_work + cost::COMPOSITION as f64))
    }
}
