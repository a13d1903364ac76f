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
    pair_cells: f64,
    /// What is set aside for the last solve, however small that seems.
    reserve: u64,
}

#[derive(Default)]
struct Side {
    /// About how many compositions are worth looking at.
    size: f64,
    /// How many it had when it was last held.
    held: f64,
    /// Of its last reply: the candidates, the compositions that each brought, and the work of finding one of those.
    candidates: Option<f64>,
    closure: f64,
    finding: f64,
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
        let side =
            |role| Side { size: size(engine, role, play), closure: search::CLOSURE, ..Side::default() };
        Self {
            budget: engine.budget,
            sides: Pair::from_fn(side),
            pair_work: 0.0,
            pair_cells: 0.0,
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

    pub fn for_rehearsal(&self) -> u64 {
        (search::REHEARSAL * self.budget.left() as f64) as u64
    }

    /// Whether too little work is left for a reply to this solve, and for another like it.
    pub fn is_last(&self, held: &Solved) -> bool {
        (self.budget.left() as f64) < (search::LEAST_REPLY + 1.0) * held.work as f64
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
        let pairs = (counts[Attacker] * counts[Defender]) as f64;
        (self.pair_work, self.pair_cells) = (strategy.work as f64 / pairs, strategy.cells() as f64 / pairs);
        for role in Role::BOTH {
            let (side, count) = (&mut self.sides[role], counts[role] as f64);
            if free != Some(role) {
                side.held = count;
                continue;
            }
            (side.size, side.finding) = (side.size.max(count), (work - strategy.work) as f64 / count);
            if strategy.play.breadths[role] == Breadth::Whole {
                (side.size, side.candidates, side.affords_all) =
                    (count, Some(count / search::CLOSURE), Some(true));
            } else if let Some(candidates) = side.candidates {
                side.closure = ((count - side.held) / candidates).clamp(1.0, 2.0 * search::CLOSURE);
            }
        }
    }

    /// Takes note of a reply that asked for so many candidates. If there were fewer, the side has no more.
    pub fn note_candidates(&mut self, role: Role, count: f64, were_fewer: bool) {
        let side = &mut self.sides[role];
        (side.candidates, side.size) = (Some(count), if were_fewer { count } else { side.size });
    }

    /// The most that the next reply may take: as a rule half of what is left, so that the enemy can answer it.
    pub fn for_reply(&self) -> u64 {
        self.for_proof().min((self.spare() / 2).max((search::LEAST_REPLY * self.held_work()) as u64))
    }

    /// That of a proof may take all, but for the work of its playouts.
    pub fn for_proof(&self) -> u64 {
        self.budget.share(share::WHOLE_REPLY).min(self.spare() - self.spare() / search::PARTS_FOR_PLAYOUTS)
    }

    /// Whether a reply with all of a side's compositions is worth a try. Finding them is paid for only once.
    pub fn may_afford_all(&self, role: Role) -> bool {
        let side = &self.sides[role];
        let undercount = search::UNDERCOUNTS[usize::from(side.candidates.is_some())];
        let can_be_found =
            undercount * side.size * cost::COMPOSITION as f64 <= self.budget.share(share::FINDING) as f64;
        side.affords_all.unwrap_or(can_be_found || self.has_few(role))
            && (self.has_few(role) || side.size <= self.room(role, self.for_reply()))
    }

    /// Whether a reply by the rules of a proof is worth a try.
    pub fn may_prove(&self, engine: &Engine, role: Role, sure: Play) -> bool {
        size(engine, role, sure).max(self.sides[role].size) <= self.room(role, self.for_proof())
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
        let (side, room) = (&self.sides[role], self.room(role, self.for_reply()));
        let grown = search::GROWTH * side.candidates.unwrap_or(side.held);
        let most = grown.min(side.size).min((search::AIM * room - side.held) / side.closure);
        let first = (!self.has_few(role) && side.held < room).then_some(most.max(search::FEW));
        let counts = std::iter::successors(first, |count| Some(count / search::SHRINKAGE));
        counts.take_while(|&count| count >= search::FEW)
    }

    /// The work that is left for replies, since the last solve may need more than its reserve.
    fn spare(&self) -> u64 {
        let last = ((search::LAST_SOLVE * self.held_work()) as u64).min(self.budget.share(share::LAST_SOLVE));
        self.budget.left().saturating_sub(last.saturating_sub(self.reserve))
    }

    fn held_work(&self) -> f64 {
        self.sides[Attacker].held * self.sides[Defender].held * self.pair_work
    }

    /// How many compositions a reply can have with so much work, and with the memory that there is.
    fn room(&self, role: Role, work: u64) -> f64 {
        let (enemies, finding) =
            (self.sides[role.enemy()].held, self.sides[role].finding.max(cost::COMPOSITION as f64));
        let by_memory = self.budget.most_cells as f64 / (enemies * self.pair_cells);
        by_memory.min(work as f64 / (enemies * self.pair_work + finding))
    }
}
