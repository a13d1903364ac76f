//! The armies that one side can become, numbered as they are found, and what each change makes of each.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::policy::{Replay, Script};
use crate::error::budget::{Budget, cost};
use crate::input::{Pair, Role};
use crate::plan::turn::Wound;
use crate::plan::{Army, Change, Exchange, Force, Hit, Plan, Policy, Roster, Shooter, Types, View, docked};

/// Up to the force's hit points, id k is the army that has taken k hits straight down its order of loss.
pub type ArmyId = usize;

/// Both sides' armies.
pub type Position = Pair<ArmyId>;

/// A hit, a wound or a change, as its place in a side's list of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EventId(usize);

impl EventId {
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(PartialEq)]
enum Event {
    Hit(Hit),
    Change(Change),
    Wound(Wound),
}

/// What is known of one event, by army.
struct Successors {
    event: Event,
    next: Vec<u32>,
    /// For how many events in a row `next` is known.
    depths: Vec<u16>,
}

const UNKNOWN: u32 = u32::MAX;

/// What is known of one event, for loops that must make no call: browsers keep nothing in a register across one.
#[derive(Clone, Copy)]
pub struct Paths<'a> {
    next: &'a [u32],
    depths: &'a [u16],
}

impl<'a> Paths<'a> {
    /// Every id on them is less. A list cut to this length shares their bounds checks.
    pub fn bound(self) -> usize {
        self.next.len()
    }

    /// For how many events in a row an army's path is known.
    pub fn depth(self, id: ArmyId) -> usize {
        self.depths.get(id).map_or(0, |&depth| depth.into())
    }

    /// An army's path, after so many events.
    pub fn from(self, mut id: ArmyId, skipped: usize) -> Path<'a> {
        for _ in 0..skipped {
            id = self.next[id] as ArmyId;
        }
        Path { known: self.next, id }
    }
}

pub struct Path<'a> {
    known: &'a [u32],
    id: ArmyId,
}

impl Path<'_> {
    /// Every id on it is less. A list cut to this length shares the path's bounds check.
    pub fn bound(&self) -> usize {
        self.known.len()
    }

    pub fn id(&self) -> ArmyId {
        self.id
    }

    pub fn step(&mut self) -> ArmyId {
        let next = self.known[self.id] as ArmyId;
        std::mem::replace(&mut self.id, next)
    }
}

pub struct Armies<'a> {
    pub force: &'a Force,
    pub budget: &'a Budget,
    /// Makes the choices that come up in a hit or a change.
    pub script: Script<'a>,
    pub plan: &'a Plan,
    pub role: Role,
    all: Vec<Army>,
    ids: FxHashMap<Rc<Roster>, ArmyId>,
    /// By army: a number that is the same for those with the same view.
    view_ids: Vec<usize>,
    views: Vec<View>,
    successors: Vec<Successors>,
    /// The events that are changes, which are looked up far more often than the rest.
    changes: Vec<(Change, EventId)>,
}

impl<'a> Armies<'a> {
    pub fn new(plan: &'a Plan, role: Role, is_thrifty: bool, budget: &'a Budget) -> Self {
        let force = &plan.forces[role];
        let mut armies = Self {
            force,
            budget,
            script: Script::new(plan, role, is_thrifty),
            plan,
            role,
            all: Vec::new(),
            ids: FxHashMap::default(),
            view_ids: Vec::new(),
            views: Vec::new(),
            successors: Vec::new(),
            changes: Vec::new(),
        };
        let (mut army, hit) = (armies.muster(Roster::full(force)), armies.any_hit());
        for _ in 0..force.hit_points() {
            army = armies.after(army, hit);
        }
        armies
    }

    /// An army as it enters the battle.
    pub fn muster(&mut self, roster: Roster) -> ArmyId {
        self.intern(docked(roster.resumed(self.force), self.force))
    }

    /// An army about to roll.
    pub fn shooter<'s>(&'s self, exchange: &Exchange, enemy: &'s Army, id: ArmyId) -> Shooter<'s> {
        self.plan.shooter(exchange, Pair([enemy; 2]).with(self.role, self.get(id)), self.role)
    }

    /// Who picks the units that its enemy's dice hit.
    pub fn picker(&self) -> Role {
        if self.plan.in_turn { self.role.enemy() } else { self.role }
    }

    pub fn view_id(&self, id: ArmyId) -> usize {
        self.view_ids[id]
    }

    pub fn get(&self, id: ArmyId) -> &Army {
        &self.all[id]
    }

    pub fn roster(&self, id: ArmyId) -> &Roster {
        &self.all[id].roster
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn full(&self) -> &Army {
        self.get(0)
    }

    fn event(&mut self, event: Event) -> EventId {
        EventId(self.successors.iter().position(|known| known.event == event).unwrap_or_else(|| {
            self.successors.push(Successors { event, next: Vec::new(), depths: Vec::new() });
            self.successors.len() - 1
        }))
    }

    pub fn hit_id(&mut self, hit: Hit) -> EventId {
        self.event(Event::Hit(hit))
    }

    #[inline]
    pub fn change_id(&mut self, change: Change) -> EventId {
        if let Some(known) = self.changes.iter().find(|known| known.0 == change) {
            return known.1;
        }
        let event = self.event(Event::Change(change));
        self.changes.push((change, event));
        event
    }

    pub fn is_hit(&self, event: EventId) -> bool {
        matches!(self.successors[event.0].event, Event::Hit(_) | Event::Wound(_))
    }

    pub fn wound_id(&mut self, wound: Wound) -> EventId {
        self.event(Event::Wound(wound))
    }

    /// A hit that anyone can take, and no effect bears on.
    pub fn any_hit(&mut self) -> EventId {
        self.hit_id(Hit::on(Types::MAX))
    }

    pub fn change(&mut self, id: ArmyId, change: Change) -> ArmyId {
        let event = self.change_id(change);
        self.after(id, event)
    }

    pub fn after(&mut self, id: ArmyId, event: EventId) -> ArmyId {
        match self.successors[event.0].next.get(id) {
            Some(&next) if next != UNKNOWN => next as ArmyId,
            _ => self.work_out(id, event),
        }
    }

    /// The armies after each of these numbers of events in a row. Following it makes no call, as inner loops need.
    pub fn path(&mut self, id: ArmyId, event: EventId, times: Range<usize>) -> Path<'_> {
        if self.paths(event).depth(id) < times.end {
            self.extend_path(id, event, times.end);
        }
        self.paths(event).from(id, times.start)
    }

    pub fn paths(&self, event: EventId) -> Paths<'_> {
        let Successors { next, depths, .. } = &self.successors[event.0];
        Paths { next, depths }
    }

    /// Makes an army's path known for so many events.
    #[cold]
    pub fn extend_path(&mut self, mut id: ArmyId, event: EventId, times: usize) {
        self.budget.spend(3 * cost::SCATTER * times);
        for left in (1..=times).rev() {
            let next = self.after(id, event);
            let Successors { next: known, depths, .. } = &mut self.successors[event.0];
            if id >= depths.len() {
                self.budget.keep(2 * (known.len() - depths.len()));
                depths.resize(known.len(), 0);
            }
            (depths[id], id) = (depths[id].max(left.try_into().unwrap_or(u16::MAX)), next);
        }
    }

    /// What an event makes of an army if its first questions get these answers. If there are further questions, it is
    /// who is asked the next, and how many answers that has.
    pub fn replay(&mut self, id: ArmyId, event: EventId, answers: &[usize]) -> Result<ArmyId, (Role, usize)> {
        let policy = Replay::new(
            &self.script,
            Pair(self.plan.orders.0.map(|orders| orders.plays_best)),
            self.role,
            answers,
        );
        let roster = self.apply(id, event, &policy);
        self.budget.spend(3 * cost::LOOKUP);
        policy.open.get().map_or_else(|| Ok(self.intern(roster)), Err)
    }

    fn apply(&self, id: ArmyId, event: EventId, policy: &dyn Policy) -> Roster {
        let (mut roster, effects) = (self.roster(id).clone(), &self.plan.effects);
        match &self.successors[event.0].event {
            Event::Hit(hit) => hit.apply(&mut roster, self.force, effects, policy),
            Event::Change(change) => change.apply(&mut roster, self.force, effects, policy),
            Event::Wound(wound) => wound.apply(&mut roster, self.force, policy),
        }
        roster.under_fire.take_if(|fire| **fire == Default::default());
        roster
    }

    #[cold]
    fn work_out(&mut self, id: ArmyId, event: EventId) -> ArmyId {
        let next = self.intern(self.apply(id, event, &self.script));
        let known = &mut self.successors[event.0].next;
        if id >= known.len() {
            self.budget.keep(4 * (self.all.len() - known.len()));
            known.resize(self.all.len(), UNKNOWN);
        }
        known[id] = next as u32;
        next
    }

    pub fn intern(&mut self, roster: Roster) -> ArmyId {
        self.budget.spend(
            2 * cost::LOOKUP
                + 2 * cost::SCATTER * (roster.stacks.len() + roster.spent.len() + roster.due.len()),
        );
        if let Some(&id) = self.ids.get(&roster) {
            return id;
        }
        let slack = roster.under_fire.as_ref().map_or(0, |fire| fire.slack.len());
        self.budget
            .keep(200 + 8 * roster.stacks.len() + 2 * slack + roster.spent.len() + 4 * roster.due.len());
        self.budget.spend(cost::STATE * roster.stacks.len());
        let (id, army) = (self.count(), self.plan.army(self.role, roster));
        let view = self.views.iter().position(|&view| view == army.view).unwrap_or_else(|| {
            self.views.push(army.view);
            self.views.len() - 1
        });
        self.view_ids.push(view);
        self.ids.insert(army.roster.clone(), id);
        self.all.push(army);
        id
    }
}
