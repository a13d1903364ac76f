//! When one army is at least as good as another, so that a search need look at only the better.
//!
//! An army dominates another if it has a unit that [outranks](super::ranking) each of the other's, and can make up for any
//! damage that the other lacks. It can then copy whatever the other would do, with more hits. That is no worse only if a
//! further hit never helps its victim, so a proof relies on dominance only where that [is sure](super::Soundness).

use super::ranking::{Outlook, Ranking, Spare};
use super::{Armies, ArmyId};
use crate::dice::{slot, sort_by_number};
use crate::error::budget::cost;
use crate::input::Role;
use crate::plan::{COMBAT, Roster, Stack};

/// One side's.
#[derive(Default)]
pub struct Dominance {
    /// By outlook, and by the effects on the side that are not used up.
    rankings: Vec<((Outlook, u64), Ranking)>,
    /// By outlook, and then by army.
    profiles: [Vec<Option<Box<Profile>>>; Outlook::COUNT],
}

/// What an army is compared by.
struct Profile {
    ranking: usize,
    /// It is higher for an army that dominates, unless each does the other.
    strength: f64,
    counts: Box<[u32]>,
    /// An army has every bit of one that it dominates, which rules out nearly all other pairs at a glance.
    bits: u128,
}

/// One of the armies in hand.
#[derive(Clone, Copy)]
struct Entry<'r> {
    id: ArmyId,
    roster: &'r Roster,
    ranking: &'r Ranking,
    profile: &'r Profile,
}

impl Dominance {
    /// Those of `armies` that no other beats for the chooser. The first stays first, or gives its place to one that beats it.
    pub fn undominated(
        &mut self,
        side: &Armies,
        outlook: Outlook,
        chooser: Role,
        armies: &[ArmyId],
    ) -> Vec<ArmyId> {
        armies.iter().for_each(|&id| self.add_profile(side, outlook, id));
        let entry = |&id: &ArmyId| {
            let profile = self.profiles[outlook.index()][id].as_deref().expect("it has just been added");
            Entry { id, roster: side.roster(id), ranking: &self.rankings[profile.ranking].1, profile }
        };
        let mut ranked: Vec<Entry> = armies.iter().map(entry).collect();
        let (first, is_own) = (ranked[0], chooser == side.role);
        sort_by_number(&mut ranked, |entry| entry.profile.strength * if is_own { -1.0 } else { 1.0 });
        let beats = |one: &Entry, other: &Entry| match is_own {
            true => one.dominates(other, side),
            false => other.dominates(one, side),
        };
        let (mut kept, mut kept_bits) = (Vec::new(), Vec::<u128>::new());
        for entry in ranked {
            side.budget.spend(cost::STATE + kept.len());
            let bits = if is_own { entry.profile.bits } else { !entry.profile.bits };
            let mut may_beat = kept_bits.iter().zip(&kept).filter(|(other, _)| bits & !**other == 0);
            if !may_beat.any(|(_, other)| beats(other, &entry)) {
                kept.push(entry);
                kept_bits.push(bits);
            }
        }
        let heir = kept.iter().position(|entry| beats(entry, &first)).unwrap_or(0);
        kept.swap(0, heir);
        kept.iter().map(|entry| entry.id).collect()
    }

    fn add_profile(&mut self, side: &Armies, outlook: Outlook, id: ArmyId) {
        if slot(&mut self.profiles[outlook.index()], id).is_some() {
            return;
        }
        let (index, roster) = (self.ranking(side, outlook, id), side.roster(id));
        let ranking = &self.rankings[index].1;
        let counts = ranking.count(roster);
        let units: f64 = counts.iter().map(|&count| f64::from(count)).sum();
        let health = |stack: &Stack| {
            f64::from(stack.count) * f64::from(2 * stack.hit_points + u16::from(stack.rested))
        };
        let strength = 1e6 * units
            + roster.stacks.iter().map(health).sum::<f64>()
            + causes(roster, side).sum::<f64>() / 1e3;
        side.budget.keep(64 + size_of_val(&*counts));
        let bits = ranking.bits(roster, &counts, side.force);
        self.profiles[outlook.index()][id] =
            Some(Box::new(Profile { ranking: index, strength, counts, bits }));
    }

    /// The index of the one that holds for an army.
    fn ranking(&mut self, side: &Armies, outlook: Outlook, id: ArmyId) -> usize {
        let army = side.get(id);
        let live = army.roster.due.iter().fold(army.ready | army.roster.held, |live, due| live | 1 << due.0);
        self.rankings.iter().position(|known| known.0 == (outlook, live)).unwrap_or_else(|| {
            side.budget.keep(cost::STATE * side.force.groups.len().pow(2));
            self.rankings.push(((outlook, live), Ranking::new(side.plan, side.role, outlook, live)));
            self.rankings.len() - 1
        })
    }
}

/// The faces of the units whose dice an army's effects are about to roll.
fn causes(roster: &Roster, side: &Armies) -> impl Iterator<Item = f64> {
    let causes = roster.due.iter().map(|due| &side.force.groups[usize::from(due.1)]);
    causes.map(|group| group.roll(COMBAT).map_or(0.0, |roll| group.hitting(roll.faces) / group.sides))
}

impl Entry<'_> {
    fn dominates(&self, other: &Self, side: &Armies) -> bool {
        side.budget.spend(cost::STATE / 2);
        self.profile.counts.iter().zip(&other.profile.counts).all(|(own, other)| own >= other)
            && self.roster.differs_only_in_units(other.roster)
            // A repair that is yet to come is for one unit in particular.
            && other.roster.under_fire.as_ref().is_none_or(|fire| fire.repairs.is_empty())
            && causes(self.roster, side).zip(causes(other.roster, side)).all(|(own, other)| own >= other)
            && self.makes_up_for_damage(other)
    }

    /// Whether it has a like unit in as good a state for each of the other's, or else further units to take those hits.
    fn makes_up_for_damage(&self, other: &Self) -> bool {
        let state = |stack: &Stack| (stack.group, stack.hit_points, stack.rested);
        let (mut own, mut group, mut unmatched) = (self.roster.stacks.iter().rev().peekable(), u16::MAX, 0);
        let mut owed: Vec<(usize, i32)> = Vec::new();
        for stack in other.roster.stacks.iter().rev() {
            if std::mem::replace(&mut group, stack.group) != stack.group {
                unmatched = 0;
            }
            while let Some(fitter) = own.next_if(|own| state(own) >= state(stack)) {
                unmatched -= if fitter.group == group { i32::from(fitter.count) } else { 0 };
            }
            unmatched += i32::from(stack.count);
            let rank = &self.ranking.groups[usize::from(group)];
            if unmatched > 0 && (stack.hit_points > 1 || (stack.rested && rank.mends)) {
                match rank.spare {
                    Spare::Pooled => {}
                    Spare::Units(each) => owed.push((rank.kind, unmatched * each)),
                    Spare::Own => return false,
                }
                unmatched = 0;
            }
        }
        let total = |kind: usize| owed.iter().filter(|it| it.0 == kind).map(|it| it.1).sum::<i32>();
        let further = |kind: usize| {
            let place = self.ranking.groups.len() + kind;
            (self.profile.counts[place] - other.profile.counts[place]) as i32
        };
        owed.iter().all(|&(kind, _)| total(kind) <= further(kind))
    }
}
