//! What the players can make of an army. Each event turns a tree of choices into another, so what a side can lose to so
//! many hits is worked out once, whoever fired them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, EventId, Salvo, Shot};
use crate::dice::{IdList, slot};
use crate::engine::policy::{Dominance, Merit};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Role;

/// A narrow search keeps so many armies from one hit of a roll to the next.
const BEAM: usize = 10;

/// An army, or a [`Fork`] that leads to armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Choice(u32);

/// A player picks one of several options. One may be a fork of the other player's, who can answer with a card.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fork {
    pub chooser: Role,
    /// Where every option is looked at, and cards can interrupt a choice: the army as it stands when the player is asked.
    pub from: ArmyId,
    /// Of equally good ones, the first is taken.
    pub options: Rc<[Choice]>,
}

/// Which options are looked at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Breadth {
    /// The script's.
    Script,
    /// Up to so many that look best.
    Few(usize),
    /// Those that no other [dominates](Dominance).
    Undominated,
    Every,
}

/// The chance of each choice that some dice can leave.
pub struct Roll {
    pub outcomes: Vec<(f64, Choice)>,
    /// The chance that is too small to list.
    pub cut: f64,
}

impl Choice {
    pub fn of(army: ArmyId) -> Self {
        Self(2 * army as u32)
    }

    pub fn is_fork(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its place among the armies, or among the forks.
    pub fn place(self) -> usize {
        self.0 as usize / 2
    }

    /// Its place among both.
    pub fn id(self) -> usize {
        self.0 as usize
    }

    pub fn with_id(id: usize) -> Self {
        Self(id as u32)
    }
}

impl Roll {
    pub fn certain(choice: Choice) -> Rc<Self> {
        Rc::new(Self { outcomes: vec![(1.0, choice)], cut: 0.0 })
    }
}

/// One side's.
#[derive(Default)]
pub struct Choices<'a> {
    forks: Vec<Fork>,
    ids: FxHashMap<Fork, Choice>,
    after: FxHashMap<(Choice, EventId, Breadth), Choice>,
    rolls: FxHashMap<(ArmyId, usize, Breadth), Rc<Roll>>,
    judge: Option<(Dominance, Merit<'a>)>,
    /// By army.
    merits: Vec<Option<f64>>,
    /// Empty, and kept for their memory.
    listed: IdList,
    pub(super) reached: IdList,
}

impl<'a> Choices<'a> {
    pub fn fork(&self, choice: Choice) -> &Fork {
        &self.forks[choice.place()]
    }

    /// The army as it stands before the choice is made.
    pub fn army(&self, choice: Choice) -> ArmyId {
        if choice.is_fork() { self.fork(choice).from } else { choice.place() }
    }

    /// What one more event makes of each army that a choice leads to.
    pub fn after(
        &mut self,
        side: &mut Armies<'a>,
        choice: Choice,
        event: EventId,
        breadth: Breadth,
    ) -> Result<Choice> {
        if breadth == Breadth::Script {
            return Ok(Choice::of(side.after(choice.place(), event)));
        }
        side.budget.spend(cost::STATE);
        if let Some(&known) = self.after.get(&(choice, event, breadth)) {
            return Ok(known);
        }
        let after = if choice.is_fork() {
            let Fork { chooser, from, options } = self.fork(choice).clone();
            let options: Result<Vec<_>> =
                options.iter().map(|&option| self.after(side, option, event, breadth)).collect();
            self.among(side, chooser, from, &options?, breadth)
        } else {
            self.explore(side, choice.place(), event, &mut Vec::new(), breadth)?
        };
        side.budget.keep(30);
        side.budget.check()?;
        self.after.insert((choice, event, breadth), after);
        Ok(after)
    }

    /// The ways through an event that begin with these answers.
    fn explore(
        &mut self,
        side: &mut Armies<'a>,
        army: ArmyId,
        event: EventId,
        answers: &mut Vec<usize>,
        breadth: Breadth,
    ) -> Result<Choice> {
        let (chooser, count) = match side.replay(army, event, answers) {
            Ok(left) => return Ok(Choice::of(left)),
            Err(question) => question,
        };
        side.budget.check()?;
        let mut options = Vec::with_capacity(count);
        for answer in 0..count {
            answers.push(answer);
            options.push(self.explore(side, army, event, answers, breadth)?);
            answers.pop();
        }
        // Part of the way through, the army stands as it would if the card in question were not played.
        let from = if answers.is_empty() { army } else { self.army(options[count - 1]) };
        Ok(self.among(side, chooser, from, &options, breadth))
    }

    /// A player's choice among these, less those that the breadth leaves out.
    pub fn among(
        &mut self,
        side: &Armies<'a>,
        chooser: Role,
        from: ArmyId,
        options: &[Choice],
        breadth: Breadth,
    ) -> Choice {
        for &option in options {
            let fork =
                self.forks.get(option.place()).filter(|fork| option.is_fork() && fork.chooser == chooser);
            for option in fork.map_or(&[option][..], |fork| &fork.options) {
                self.listed.place(option.id());
            }
        }
        let mut options: Vec<Choice> = self.listed.ids().iter().map(|&id| Choice::with_id(id)).collect();
        self.listed.clear();
        side.budget.spend(cost::LOOKUP + 4 * cost::SCATTER * options.len());
        if options.len() > 1 && breadth != Breadth::Every {
            options = self.undominated(side, chooser, &options, breadth);
        }
        if let Breadth::Few(_) = breadth {
            options = most_varied(side, &options, BEAM);
        }
        // Without it, more forks are one.
        let from = if breadth == Breadth::Every && !side.plan.effects.is_empty() { from } else { 0 };
        self.intern(side, Fork { chooser, from, options: options.into() })
    }

    fn intern(&mut self, side: &Armies, fork: Fork) -> Choice {
        if let [only] = *fork.options {
            return only;
        }
        *self.ids.entry(fork).or_insert_with_key(|fork| {
            side.budget.keep(80 + 4 * fork.options.len());
            self.forks.push(fork.clone());
            Choice(2 * self.forks.len() as u32 - 1)
        })
    }

    /// The armies are first, from the one that looks best to the chooser.
    fn undominated(
        &mut self,
        side: &Armies<'a>,
        chooser: Role,
        options: &[Choice],
        breadth: Breadth,
    ) -> Vec<Choice> {
        let (dominance, merit) = self.judge.get_or_insert_with(|| {
            (
                Dominance::new(side.plan, side.role),
                Merit::new(side.plan, side.role, side.tactics[side.role.enemy()]),
            )
        });
        let (is_own, mut ranked) = (chooser == side.role, Vec::<((f64, f64), Choice)>::new());
        for &option in options.iter().filter(|option| !option.is_fork()) {
            let army = side.get(option.place());
            let merit = *slot(&mut self.merits, option.place()).get_or_insert_with(|| {
                side.budget.spend(4 * cost::LOOKUP);
                (merit.of(&army.roster) * 1e9).round()
            });
            let key = if is_own { (merit, -army.cost_lost) } else { (-merit, army.cost_lost) };
            ranked.insert(ranked.partition_point(|other| other.0 >= key), (key, option));
        }
        let mut kept: Vec<Choice> = Vec::new();
        for (_, option) in ranked {
            let beats = |other: &Choice| {
                let [other, own] = [*other, option].map(|choice| side.roster(choice.place()));
                if is_own { dominance.holds(other, own) } else { dominance.holds(own, other) }
            };
            side.budget.spend(cost::STATE * if side.plan.in_turn { kept.len() / 4 } else { 2 * kept.len() });
            if !((dominance.is_sound || breadth != Breadth::Undominated) && kept.iter().any(beats)) {
                kept.push(option);
            }
        }
        kept.extend(options.iter().filter(|option| option.is_fork()));
        kept
    }

    /// A choice once all the hits of a roll are in, with no more armies at each fork than the breadth allows.
    pub fn narrowed(&mut self, side: &Armies, choice: Choice, breadth: Breadth) -> Choice {
        let (Breadth::Few(most), true) = (breadth, choice.is_fork()) else { return choice };
        let fork = self.fork(choice).clone();
        side.budget.spend(cost::LOOKUP * fork.options.len());
        let options = most_varied(side, &fork.options, most)
            .into_iter()
            .map(|option| self.narrowed(side, option, breadth));
        let options = options.collect();
        self.intern(side, Fork { options, ..fork })
    }

    /// What a salvo leaves to choose.
    pub fn roll(
        &mut self,
        side: &mut Armies<'a>,
        army: ArmyId,
        salvo: &Salvo,
        breadth: Breadth,
    ) -> Result<Rc<Roll>> {
        if let Some(known) = self.rolls.get(&(army, salvo.id, breadth)) {
            return Ok(known.clone());
        }
        let mut roll = Roll { outcomes: vec![(1.0, Choice::of(army))], cut: 0.0 };
        let mut reached = std::mem::take(&mut self.reached);
        for Shot { hits, each } in &salvo.shots {
            for (share, mut choice) in std::mem::take(&mut roll.outcomes) {
                for count in 0..hits.chances.range().end {
                    choice = if count == 0 { choice } else { self.after(side, choice, *each, breadth)? };
                    match (share * hits.chances.get(count), reached.find(choice.id())) {
                        (0.0, _) => {}
                        (chance, Some(place)) => roll.outcomes[place].0 += chance,
                        (chance, None) => {
                            reached.place(choice.id());
                            roll.outcomes.push((chance, choice));
                        }
                    }
                }
            }
            reached.clear();
            roll.cut += hits.cut;
        }
        self.reached = reached;
        roll.outcomes.iter_mut().for_each(|outcome| outcome.1 = self.narrowed(side, outcome.1, breadth));
        side.budget.keep(100 + 16 * roll.outcomes.len());
        let roll = Rc::new(roll);
        self.rolls.insert((army, salvo.id, breadth), roll.clone());
        Ok(roll)
    }
}

/// All the forks, and up to `most` of the armies, which are in order of merit. Merit knows only dice, so the best army
/// with each set of types and cards comes before any second best.
fn most_varied(side: &Armies, options: &[Choice], most: usize) -> Vec<Choice> {
    let (armies, forks) = options.split_at(options.iter().take_while(|option| !option.is_fork()).count());
    let traits = |choice: &Choice| {
        let army = side.get(choice.place());
        (side.view_id(choice.place()), army.rank, army.engaged & side.plan.capturers != 0)
    };
    let is_first = |place: &usize| {
        side.plan.in_turn || armies[..*place].iter().all(|other| traits(other) != traits(&armies[*place]))
    };
    let (firsts, others): (Vec<usize>, Vec<usize>) = (0..armies.len()).partition(is_first);
    firsts
        .into_iter()
        .chain(others)
        .take(most)
        .map(|place| armies[place])
        .chain(forks.iter().copied())
        .collect()
}
