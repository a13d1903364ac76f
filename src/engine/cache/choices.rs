//! What the players can make of an army. Each event turns a tree of choices into another, so what a side can lose to so
//! many hits is worked out once, whoever fired them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dominance::Dominance;
use super::ranking::Outlook;
use super::working_set::{Standing, WorkingSet};
use super::{Armies, ArmyId, EventId, Position};
use crate::dice::{IdList, slot, sort_by_number};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::{Pair, Role};

/// The outlooks that a scope can have, and none.
const OUTLOOKS: usize = Outlook::COUNT + 1;

/// An army, or a [`Fork`] that leads to armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice(u32);

/// A player picks one of several options. One may be a fork of the other player's, who can answer with a card.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fork {
    pub chooser: Role,
    /// The army as it stands when the player is asked. It is 0 unless a player at the table is to be shown it, because
    /// forks that differ in nothing else are then solved once.
    pub from: ArmyId,
    /// The first is the script's, which is taken where all are equally good.
    pub options: Rc<[Choice]>,
    /// The choice is whether to retreat, and a side does that only for a better payoff.
    pub is_retreat: bool,
}

/// Which of the legal options are looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Breadth {
    /// Only the script's.
    #[default]
    Script,
    /// Those too that the [`WorkingSet`] has kept.
    Kept,
    /// Those too that are its candidates.
    Candidates,
    /// All that the working set has a way to.
    Whole,
    /// Every legal one, as a player at the table is shown them.
    Every,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope {
    pub breadth: Breadth,
    /// If there is one, an option is left out where another dominates it.
    pub dominance: Option<Outlook>,
}

pub fn settled(armies: Position) -> Pair<Choice> {
    Pair(armies.0.map(Choice::of))
}

/// The armies, once neither side has anything left to choose.
pub fn position_of(choices: Pair<Choice>) -> Position {
    Pair(choices.0.map(Choice::index))
}

/// Whose army is chosen next. The attacker's is first.
pub fn undecided(choices: Pair<Choice>) -> Option<Role> {
    Role::BOTH.into_iter().find(|&role| choices[role].is_fork())
}

impl Choice {
    const UNKNOWN: Self = Self(u32::MAX);

    pub fn of(army: ArmyId) -> Self {
        Self(2 * army as u32)
    }

    pub fn is_fork(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its index among the armies, or among the forks.
    pub fn index(self) -> usize {
        self.0 as usize / 2
    }

    /// Its index among both. A fork comes after the forks among its options.
    pub fn id(self) -> usize {
        self.0 as usize
    }

    pub fn with_id(id: usize) -> Self {
        Self(id as u32)
    }
}

impl Default for Choice {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl Scope {
    pub const SCRIPT: Self = Self { breadth: Breadth::Script, dominance: None };
    pub const EVERY: Self = Self { breadth: Breadth::Every, dominance: None };

    /// Those that depend on the working set come first. Only the last hit of a roll must leave an army of the right
    /// standing, so until then those breadths are alike.
    fn memo(self) -> usize {
        OUTLOOKS * usize::from(self.breadth == Breadth::Every) + self.dominance.map_or(0, |it| 1 + it.index())
    }

    /// The standing that an army needs once all the hits of a roll are in.
    fn least_standing(self) -> Option<Standing> {
        match self.breadth {
            Breadth::Kept => Some(Standing::Kept),
            Breadth::Candidates => Some(Standing::Candidate),
            _ => None,
        }
    }
}

/// What is below a fork.
struct Shape {
    /// The lowest and the highest rank of its armies.
    ranks: [usize; 2],
    /// Whether its options are all armies.
    is_flat: bool,
    /// The ways down to an army. Forks share their options, so these can be far more than all the forks.
    paths: u32,
    /// Those of all its armies.
    threats: u64,
    /// The hit, if it is the side's own choice of how one army takes so many of that.
    hit: Option<EventId>,
}

/// One side's.
#[derive(Default)]
pub struct Choices {
    forks: Vec<Fork>,
    shapes: Vec<Shape>,
    /// By its two options: the fork of an offer.
    offers: FxHashMap<[Choice; 2], Choice>,
    ids: FxHashMap<Fork, Choice>,
    /// By [`Scope::memo`], then by event, then by choice.
    after: [Vec<Vec<Choice>>; 2 * OUTLOOKS],
    /// By fork: what is left of it with the candidates, and with only the armies that are kept.
    narrowed: [Vec<Choice>; 2],
    /// By fork.
    standings: Vec<Option<Standing>>,
    working_set: WorkingSet,
    dominance: Dominance,
    /// Empty, and kept for their memory.
    listed: IdList,
    pub(super) reached: IdList,
}

impl Choices {
    pub fn fork(&self, choice: Choice) -> &Fork {
        &self.forks[choice.index()]
    }

    /// The army as it stands before the choice is made.
    pub fn army(&self, choice: Choice) -> ArmyId {
        if choice.is_fork() { self.fork(choice).from } else { choice.index() }
    }

    /// The lowest and the highest rank of the armies that a choice leads to.
    fn ranks(&self, side: &Armies, choice: Choice) -> [usize; 2] {
        if choice.is_fork() { self.shapes[choice.index()].ranks } else { [side.get(choice.index()).rank; 2] }
    }

    /// Likewise in a round. Units may still join in the opening, so all of that counts as one rank.
    #[inline]
    pub fn ranks_in(&self, side: &Armies, round: u32, choice: Choice) -> [usize; 2] {
        if round == 0 { [0; 2] } else { self.ranks(side, choice) }
    }

    /// Whether a fork's options are all armies.
    pub fn is_flat(&self, fork: Choice) -> bool {
        self.shapes[fork.index()].is_flat
    }

    /// The work of going through a choice without a table is in proportion to this.
    pub fn paths(&self, choice: Choice) -> u32 {
        if choice.is_fork() { self.shapes[choice.index()].paths } else { 1 }
    }

    pub fn threats(&self, side: &Armies, choice: Choice) -> u64 {
        if choice.is_fork() { self.shapes[choice.index()].threats } else { side.get(choice.index()).threats }
    }

    /// How often play has reached the likeliest of the armies that a choice leads to.
    pub fn visits(&self, choice: Choice) -> f64 {
        match choice.is_fork() {
            true => self.fork(choice).options.iter().map(|&option| self.visits(option)).fold(0.0, f64::max),
            false => self.working_set.visits(choice.index()),
        }
    }

    /// The index of an army's composition in the working set.
    pub fn composition(&mut self, side: &Armies, army: ArmyId) -> usize {
        self.working_set.index(side, army)
    }

    pub fn working_set(&self) -> &WorkingSet {
        &self.working_set
    }

    /// Changes the working set, and forgets what followed from the old one.
    pub fn revise<T>(&mut self, change: impl FnOnce(&mut WorkingSet) -> T) -> T {
        let (edition, result) = (self.working_set.edition(), change(&mut self.working_set));
        if self.working_set.edition() != edition {
            self.after[..OUTLOOKS].iter_mut().flatten().for_each(|known| known.fill(Choice::UNKNOWN));
            self.shapes.iter_mut().for_each(|shape| shape.hit = None);
        }
        self.narrowed.iter_mut().for_each(Vec::clear);
        self.standings.clear();
        result
    }

    /// What one more event makes of each army that a choice leads to.
    #[inline]
    pub fn after(
        &mut self,
        side: &mut Armies,
        choice: Choice,
        event: EventId,
        scope: Scope,
    ) -> Result<Choice> {
        if scope.breadth == Breadth::Script {
            return Ok(Choice::of(side.after(choice.index(), event)));
        }
        match self.after[scope.memo()].get(event.index()).and_then(|known| known.get(choice.id())) {
            Some(&known) if known != Choice::UNKNOWN => Ok(known),
            _ => self.work_out(side, choice, event, scope),
        }
    }

    #[cold]
    fn work_out(
        &mut self,
        side: &mut Armies,
        choice: Choice,
        event: EventId,
        scope: Scope,
    ) -> Result<Choice> {
        let is_further = choice.is_fork() && self.shapes[choice.index()].hit == Some(event);
        let after = if choice.is_fork() {
            let (fork, mut options) = (self.fork(choice).clone(), Vec::new());
            for (index, &option) in fork.options.iter().enumerate() {
                let after = self.after(side, option, event, scope)?;
                match is_further && scope.dominance.is_some() && index > 0 && !option.is_fork() {
                    true => options.extend(self.unanswered(side.role, after)),
                    false => options.push(after),
                }
            }
            self.among(side, fork.chooser, fork.from, &options, scope)
        } else if scope == Scope::EVERY {
            self.explore(side, choice.index(), event, &mut Vec::new())?
        } else {
            let every = self.after(side, choice, event, Scope::EVERY)?;
            self.restricted(side, every, side.is_hit(event) && scope.breadth != Breadth::Every, scope)
        };
        if (is_further || !choice.is_fork())
            && after.is_fork()
            && self.fork(after).chooser == side.role
            && side.is_hit(event)
        {
            self.shapes[after.index()].hit = Some(event);
        }
        let known = slot(&mut self.after[scope.memo()], event.index());
        side.budget.keep(4 * (choice.id() + 1).saturating_sub(known.len()));
        *slot(known, choice.id()) = after;
        side.budget.check().map(|()| after)
    }

    /// The armies that a side can come to without asking the enemy. It does best to take first the hits that the enemy can
    /// answer with a card, since it then knows the answers when it takes the others.
    fn unanswered(&self, role: Role, choice: Choice) -> Vec<Choice> {
        match choice.is_fork().then(|| self.fork(choice)) {
            Some(fork) => {
                fork.options.iter().copied().filter(|it| fork.chooser == role && !it.is_fork()).collect()
            }
            None => vec![choice],
        }
    }

    /// Every way through an event that begins with these answers.
    fn explore(
        &mut self,
        side: &mut Armies,
        army: ArmyId,
        event: EventId,
        answers: &mut Vec<usize>,
    ) -> Result<Choice> {
        let (chooser, count) = match side.replay(army, event, answers) {
            Ok(left) => return Ok(Choice::of(left)),
            Err(question) => question,
        };
        side.budget.check()?;
        let mut options = Vec::with_capacity(count);
        for answer in 0..count {
            answers.push(answer);
            options.push(self.explore(side, army, event, answers)?);
            answers.pop();
        }
        // Part of the way through, the army stands as it would if the card in question were not played.
        let from = if answers.is_empty() { army } else { self.army(options[count - 1]) };
        Ok(self.among(side, chooser, from, &options, Scope::EVERY))
    }

    /// What a scope leaves of every way through an event. The working set bears only on who takes hits.
    fn restricted(&mut self, side: &Armies, choice: Choice, is_casualty: bool, scope: Scope) -> Choice {
        if !choice.is_fork() {
            return choice;
        }
        let Fork { chooser, options, .. } = self.fork(choice).clone();
        let (is_limited, mut left) =
            (is_casualty && chooser == side.picker() && self.working_set.is_limited(), Vec::new());
        // A card can be held through the script's losses, though play never stops at the armies on the way.
        let units = |option: Choice| (!option.is_fork()).then(|| &side.roster(option.index()).stacks);
        for (index, &option) in options.iter().enumerate() {
            let is_usual = index == 0 || (!option.is_fork() && units(option) == units(options[0]));
            if is_usual || !is_limited || self.standing(side, option) > Standing::Outside {
                left.push(self.restricted(side, option, is_casualty, scope));
            }
        }
        self.among(side, chooser, 0, &left, scope)
    }

    /// That of the best army that a choice leads to.
    pub fn standing(&mut self, side: &Armies, choice: Choice) -> Standing {
        if !choice.is_fork() {
            return self.working_set.standing(side, choice.index());
        }
        if let Some(&Some(known)) = self.standings.get(choice.index()) {
            return known;
        }
        let options = self.fork(choice).options.clone();
        let best = options.iter().map(|&option| self.standing(side, option)).max().unwrap_or_default();
        *slot(&mut self.standings, choice.index()).insert(best)
    }

    /// A player's choice among these. Where one is a choice of the same player's, its options take its place.
    pub fn among(
        &mut self,
        side: &Armies,
        chooser: Role,
        from: ArmyId,
        given: &[Choice],
        scope: Scope,
    ) -> Choice {
        let mut count = 0;
        for &option in given {
            let own =
                self.forks.get(option.index()).filter(|fork| option.is_fork() && fork.chooser == chooser);
            for option in own.map_or(&[option][..], |fork| &fork.options) {
                self.listed.place(option.id());
                count += 1;
            }
        }
        let mut options: Vec<Choice> = self.listed.ids().iter().map(|&id| Choice::with_id(id)).collect();
        self.listed.clear();
        side.budget.spend(2 * cost::LOOKUP + 2 * cost::SCATTER * count + 8 * cost::SCATTER * options.len());
        if let Some(outlook) =
            scope.dominance.filter(|_| options.iter().filter(|it| !it.is_fork()).count() > 1)
        {
            let forks: Vec<_> = options.extract_if(1.., |option| option.is_fork()).collect();
            let first = usize::from(options[0].is_fork());
            let armies: Vec<_> = options.drain(first..).map(Choice::index).collect();
            options.extend(
                self.dominance.undominated(side, outlook, chooser, &armies).into_iter().map(Choice::of),
            );
            options.extend(forks);
        }
        if scope != Scope::EVERY {
            // In one order, forks with the same options are found to be one.
            sort_by_number(&mut options[1..], |option| option.id() as f64);
        }
        let from = if scope == Scope::EVERY && !side.plan.effects.is_empty() { from } else { 0 };
        self.intern(side, Fork { chooser, from, options: options.into(), is_retreat: false })
    }

    /// A choice between taking an offer and leaving it, in either order. `from` is the army that leaves it.
    pub fn offer(
        &mut self,
        side: &Armies,
        chooser: Role,
        from: ArmyId,
        options: [Choice; 2],
        is_retreat: bool,
    ) -> Choice {
        if let Some(&known) = self.offers.get(&options) {
            return known;
        }
        let choice = match is_retreat {
            true => self.intern(side, Fork { chooser, from, options: options.into(), is_retreat }),
            false => self.among(side, chooser, from, &options, Scope::EVERY),
        };
        self.offers.insert(options, choice);
        choice
    }

    fn intern(&mut self, side: &Armies, fork: Fork) -> Choice {
        if let [only] = *fork.options {
            return only;
        }
        if let Some(&known) = self.ids.get(&fork) {
            return known;
        }
        side.budget.keep(100 + 4 * fork.options.len());
        let each = fork.options.iter().map(|&option| self.ranks(side, option));
        let ranks = each.fold([usize::MAX, 0], |all, own| [all[0].min(own[0]), all[1].max(own[1])]);
        let choice = Choice(2 * self.forks.len() as u32 + 1);
        let paths = fork.options.iter().fold(0, |sum: u32, &option| sum.saturating_add(self.paths(option)));
        self.shapes.push(Shape {
            ranks,
            is_flat: fork.options.iter().all(|option| !option.is_fork()),
            paths,
            hit: None,
            threats: fork.options.iter().fold(0, |all, &option| all | self.threats(side, option)),
        });
        self.forks.push(fork.clone());
        self.ids.insert(fork, choice);
        choice
    }

    /// A choice once all the hits of a roll are in. The working set binds only the side's picker: the other player's choices
    /// are few, and a reply that lacked them would be no best reply.
    #[inline]
    pub fn narrowed(&mut self, side: &Armies, choice: Choice, scope: Scope) -> Choice {
        let Some(least) = scope.least_standing().filter(|_| choice.is_fork()) else { return choice };
        match self.narrowed[usize::from(least == Standing::Kept)].get(choice.index()) {
            Some(&known) if known != Choice::UNKNOWN => known,
            _ => self.narrow(side, choice, scope, least),
        }
    }

    #[cold]
    fn narrow(&mut self, side: &Armies, choice: Choice, scope: Scope, least: Standing) -> Choice {
        let (Fork { chooser, options, .. }, mut left) = (self.fork(choice).clone(), Vec::new());
        side.budget.spend(3 * cost::SCATTER * options.len());
        for (index, &option) in options.iter().enumerate() {
            if index == 0 || chooser != side.picker() || self.standing(side, option) >= least {
                left.push(self.narrowed(side, option, scope));
            }
        }
        let narrowed = self.among(side, chooser, 0, &left, Scope { dominance: None, ..scope });
        *slot(&mut self.narrowed[usize::from(least == Standing::Kept)], choice.index()) = narrowed;
        narrowed
    }
}
