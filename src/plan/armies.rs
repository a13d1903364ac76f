//! The armies that one side can become, numbered as they are found.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::casualties::Aim;
use super::mechanics::effects::{self, InPlay};
use super::mechanics::initiative;
use super::{COMBAT, Force, Plan, Roster, Stance, Types, salvo};
use crate::error::budget::{Budget, cost};
use crate::input::Role;

/// Up to the force's hit points, id k is the army that has taken k hits straight down its order of loss.
pub type ArmyId = usize;

/// What the rules and the engines ask about a [`Roster`].
#[derive(Clone, Copy, Default)]
pub struct Army {
    /// Of the units in the battle.
    pub hit_points: usize,
    pub engaged_units: usize,
    pub engaged: Types,
    /// The types in the battle that have a die of their own that can hit.
    pub armed: Types,
    /// Those in the battle, and those that have left it.
    pub survivors: usize,
    pub cost_lost: f64,
    pub stance: Stance,
    /// No step raises it, so a battle can come back to a state only through others of the same rank.
    pub rank: usize,
    pub look: salvo::Look,
    /// The same for armies that look the same.
    pub look_id: usize,
    /// The effects on this side that have a use left.
    pub ready: u64,
}

/// A change that many armies go through many times, so that it pays to remember what it makes of each.
#[derive(Clone, PartialEq)]
pub enum Change {
    Hit(Aim),
    /// The hits of a step are over.
    Settle,
    Spend(u64),
    Repair(usize),
    /// The first reaction that is due is played.
    React,
    Rest,
    Announce,
    Backlash(u16),
}

/// A [`Change`], as its place in a side's list of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(usize);

impl Move {
    pub fn index(self) -> usize {
        self.0
    }
}

/// What is known of one change, by army.
struct Moves {
    change: Change,
    next: Vec<u32>,
    /// For how many changes in a row `next` is known.
    depths: Vec<u16>,
}

const UNKNOWN: u32 = u32::MAX;

/// What is known of one change, for loops that must make no call: browsers keep nothing in a register across one.
#[derive(Clone, Copy)]
pub struct Trails<'a> {
    next: &'a [u32],
    depths: &'a [u16],
}

impl<'a> Trails<'a> {
    /// Every id on them is less. A list cut to this length shares their bounds checks.
    #[inline(always)]
    pub fn bound(self) -> usize {
        self.next.len()
    }

    /// For how many changes in a row an army's trail is known.
    #[inline(always)]
    pub fn depth(self, id: ArmyId) -> usize {
        self.depths.get(id).map_or(0, |&depth| depth.into())
    }

    /// An army's trail, after so many changes.
    #[inline(always)]
    pub fn from(self, mut id: ArmyId, skipped: usize) -> Trail<'a> {
        for _ in 0..skipped {
            id = self.next[id] as ArmyId;
        }
        Trail { known: self.next, id }
    }
}

pub struct Trail<'a> {
    known: &'a [u32],
    id: ArmyId,
}

impl Trail<'_> {
    /// Every id on it is less. A list cut to this length shares the trail's bounds check.
    #[inline(always)]
    pub fn bound(&self) -> usize {
        self.known.len()
    }

    #[inline(always)]
    pub fn id(&self) -> ArmyId {
        self.id
    }

    #[inline(always)]
    pub fn step(&mut self) -> ArmyId {
        let next = self.known[self.id] as ArmyId;
        std::mem::replace(&mut self.id, next)
    }
}

pub struct Armies<'a> {
    pub force: &'a Force,
    pub budget: &'a Budget,
    role: Role,
    effects: &'a [InPlay],
    /// Sets of types that the enemy's fire cannot tell apart.
    lookalikes: Vec<Types>,
    summaries: Vec<Army>,
    rosters: Vec<Rc<Roster>>,
    ids: FxHashMap<Rc<Roster>, ArmyId>,
    looks: Vec<salvo::Look>,
    moves: Vec<Moves>,
}

impl<'a> Armies<'a> {
    pub fn new(plan: &'a Plan, role: Role, budget: &'a Budget) -> Self {
        let force = &plan.forces[role];
        let mut armies = Self {
            force,
            budget,
            role,
            effects: &plan.effects,
            lookalikes: salvo::lookalikes(plan),
            summaries: Vec::new(),
            rosters: Vec::new(),
            ids: FxHashMap::default(),
            looks: Vec::new(),
            moves: Vec::new(),
        };
        let (mut army, hit) = (armies.intern(Roster::full(force)), armies.any_hit());
        for _ in 0..force.hit_points() {
            army = armies.after(army, hit);
        }
        armies
    }

    #[inline(always)]
    pub fn get(&self, id: ArmyId) -> &Army {
        &self.summaries[id]
    }

    pub fn roster(&self, id: ArmyId) -> &Roster {
        &self.rosters[id]
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.summaries.len()
    }

    #[inline(always)]
    pub fn full(&self) -> &Army {
        self.get(0)
    }

    pub fn prepare(&mut self, change: Change) -> Move {
        Move(self.moves.iter().position(|known| known.change == change).unwrap_or_else(|| {
            self.moves.push(Moves { change, next: Vec::new(), depths: Vec::new() });
            self.moves.len() - 1
        }))
    }

    /// A hit that anyone can take, and no effect bears on.
    pub fn any_hit(&mut self) -> Move {
        self.prepare(Change::Hit(Aim::at(Types::MAX)))
    }

    pub fn change(&mut self, id: ArmyId, change: Change) -> ArmyId {
        let prepared = self.prepare(change);
        self.after(id, prepared)
    }

    #[inline(always)]
    pub fn after(&mut self, id: ArmyId, change: Move) -> ArmyId {
        match self.moves[change.0].next.get(id) {
            Some(&next) if next != UNKNOWN => next as ArmyId,
            _ => self.work_out(id, change),
        }
    }

    /// The armies after each of these numbers of changes in a row. Following it makes no call, as inner loops need.
    #[inline(always)]
    pub fn trail(&mut self, id: ArmyId, change: Move, times: Range<usize>) -> Trail<'_> {
        if self.trails(change).depth(id) < times.end {
            self.blaze(id, change, times.end);
        }
        self.trails(change).from(id, times.start)
    }

    #[inline(always)]
    pub fn trails(&self, change: Move) -> Trails<'_> {
        let Moves { next, depths, .. } = &self.moves[change.0];
        Trails { next, depths }
    }

    /// Makes an army's trail known for so many changes.
    #[cold]
    pub fn blaze(&mut self, mut id: ArmyId, change: Move, times: usize) {
        self.budget.spend(3 * cost::SCATTER * times);
        for left in (1..=times).rev() {
            let next = self.after(id, change);
            let Moves { next: known, depths, .. } = &mut self.moves[change.0];
            if id >= depths.len() {
                self.budget.keep(2 * (known.len() - depths.len()));
                depths.resize(known.len(), 0);
            }
            (depths[id], id) = (depths[id].max(left.try_into().unwrap_or(u16::MAX)), next);
        }
    }

    /// Goes back to knowing only the first `count` armies, so that the next ones get numbers close to theirs.
    pub fn forget_from(&mut self, count: usize) {
        self.summaries.truncate(count);
        for roster in self.rosters.drain(count..) {
            self.ids.remove(&roster);
        }
        for Moves { next, depths, .. } in &mut self.moves {
            next.clear();
            depths.clear();
        }
    }

    /// The army after any other change.
    pub fn edited(&mut self, id: ArmyId, edit: impl FnOnce(&mut Roster, &Force)) -> ArmyId {
        let mut roster = Roster::clone(&self.rosters[id]);
        edit(&mut roster, self.force);
        self.intern(roster)
    }

    #[cold]
    fn work_out(&mut self, id: ArmyId, change: Move) -> ArmyId {
        let mut roster = Roster::clone(&self.rosters[id]);
        match &self.moves[change.0].change {
            Change::Hit(aim) => aim.strike(&mut roster, self.force, self.effects),
            Change::Settle => roster.under_fire = None,
            Change::Spend(used) => {
                effects::among(self.effects, *used).for_each(|effect| effect.spend(&mut roster))
            }
            Change::Repair(effect) => self.effects[*effect].repair(&mut roster, self.force),
            Change::React => _ = roster.due.remove(0),
            Change::Announce => roster.stance = Stance::Leaving,
            Change::Backlash(points) => initiative::take_backlash(&mut roster, self.force, *points),
            Change::Rest => effects::rest(&mut roster),
        }
        roster.under_fire.take_if(|fire| **fire == Default::default());
        let next = self.intern(roster);
        let known = &mut self.moves[change.0].next;
        if id >= known.len() {
            self.budget.keep(4 * (self.summaries.len() - known.len()));
            known.resize(self.summaries.len(), UNKNOWN);
        }
        known[id] = next as u32;
        next
    }

    pub fn intern(&mut self, roster: Roster) -> ArmyId {
        self.budget.spend(2 * cost::LOOKUP + 2 * cost::SCATTER * roster.stacks.len());
        if let Some(&id) = self.ids.get(&roster) {
            return id;
        }
        let slack = roster.under_fire.as_ref().map_or(0, |fire| fire.slack.len());
        self.budget.keep(180 + 8 * roster.stacks.len() + 2 * slack);
        self.budget.spend(cost::STATE * roster.stacks.len());
        let (id, roster) = (self.count(), Rc::new(roster));
        let mut army = self.summarise(&roster);
        army.look_id = self.looks.iter().position(|&look| look == army.look).unwrap_or_else(|| {
            self.looks.push(army.look);
            self.looks.len() - 1
        });
        self.summaries.push(army);
        self.ids.insert(roster.clone(), id);
        self.rosters.push(roster);
        id
    }

    fn summarise(&self, roster: &Roster) -> Army {
        let (mut army, mut present) = (Army { stance: roster.stance, ..Army::default() }, 0);
        let mut stacks = roster.stacks.iter().peekable();
        for (place, group) in self.force.groups.iter().enumerate() {
            let (mut units, mut hit_points) = (0, 0);
            while let Some(stack) = stacks.next_if(|stack| usize::from(stack.group) == place) {
                units += usize::from(stack.count);
                hit_points += usize::from(stack.count) * usize::from(stack.hit_points);
            }
            if group.fights {
                army.survivors += units;
                army.cost_lost += (group.count as usize - units) as f64 * group.cost;
            }
            present |= if units > 0 { group.r#type } else { 0 };
            if units > 0 && roster.engages(group) {
                army.hit_points += hit_points;
                army.engaged_units += units;
                army.engaged |= group.r#type;
                if group.roll(COMBAT).is_some_and(|roll| roll.faces > 0.0) {
                    army.armed |= group.r#type;
                }
            }
        }
        let blurred = |types: Types| self.lookalikes.iter().filter(|&&alike| alike & types != 0).sum();
        let standing = effects::Standing::of(self.effects, self.role, roster, self.force);
        army.look = salvo::Look {
            engaged: blurred(army.engaged),
            present: blurred(present),
            grants: standing.grants,
        };
        army.ready = standing.ready;
        let strength = if standing.repairs { army.engaged_units } else { army.hit_points };
        army.rank = strength + standing.uses_left + Stance::Withdrawn as usize - roster.stance as usize;
        army
    }
}
