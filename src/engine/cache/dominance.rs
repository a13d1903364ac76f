//! When one army is at least as good as another, so that a search need look at only the better.
//!
//! An army dominates another if it has a unit that [outranks](super::ranking) each of the other's, and can make up for any
//! damage that the other lacks. It can then copy whatever the other would do, with more hits. That is no worse only if a
//! further hit never helps its victim, so a proof relies on dominance only where that [is sure](super::Soundness).

use super::ranking::{Outlook, Ranking, Spare};
use super::{Armies, ArmyId};
use crate::dice::sort_by_number;
use crate::error::budget::cost;
use crate::input::Role;
use crate::plan::{COMBAT, Roster, Stack};

/// One side's.
#[derive(Default)]
pub struct Dominance {
    /// By outlook, and by the effects on the side that are not used up.
    rankings: Vec<((Outlook, u64), Ranking)>,
    /// Of the armies in hand, one after the other.
    counts: Vec<u32>,
}

/// One of the armies in hand.
#[derive(Clone, Copy)]
struct Entry<'r> {
    id: ArmyId,
    roster: &'r Roster,
    ranking: &'r Ranking,
    counts: &'r [u32],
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
        let rankings: Vec<usize> = armies.iter().map(|&id| self.ranking(side, outlook, id)).collect();
        let width = 2 * side.force.groups.len();
        self.counts.clear();
        self.counts.resize(width * armies.len(), 0);
        let mut entries = Vec::with_capacity(armies.len());
        for ((&id, ranking), counts) in armies.iter().zip(rankings).zip(self.counts.chunks_exact_mut(width)) {
            let (roster, ranking) = (side.roster(id), &self.rankings[ranking].1);
            ranking.count(roster, counts);
            entries.push(Entry { id, roster, ranking, counts });
        }
        let (first, is_own) = (entries[0], chooser == side.role);
        let mut ranked: Vec<_> = entries.iter().map(|entry| (entry.strength(side), entry)).collect();
        sort_by_number(&mut ranked, |entry| if is_own { -entry.0 } else { entry.0 });
        let beats = |one: &Entry, other: &Entry| match is_own {
            true => one.dominates(other, side),
            false => other.dominates(one, side),
        };
        let mut kept: Vec<&Entry> = Vec::new();
        for (_, entry) in ranked {
            side.budget.spend(2 * cost::STATE + 2 * cost::SCATTER * kept.len());
            if !kept.iter().any(|other| beats(other, entry)) {
                kept.push(entry);
            }
        }
        let heir = kept.iter().position(|entry| beats(entry, &first)).unwrap_or(0);
        kept.swap(0, heir);
        kept.iter().map(|entry| entry.id).collect()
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

impl Entry<'_> {
    /// A number that is higher for an army that dominates, unless each does the other.
    fn strength(&self, side: &Armies) -> f64 {
        let counts: f64 = self.counts.iter().map(|&count| f64::from(count)).sum();
        let health = |stack: &Stack| {
            f64::from(stack.count) * f64::from(2 * stack.hit_points + u16::from(stack.rested))
        };
        1e6 * counts
            + self.roster.stacks.iter().map(health).sum::<f64>()
            + self.causes(side).sum::<f64>() / 1e3
    }

    /// The faces of the units whose dice its effects are about to roll.
    fn causes(&self, side: &Armies) -> impl Iterator<Item = f64> {
        let causes = self.roster.due.iter().map(|due| &side.force.groups[usize::from(due.1)]);
        causes.map(|group| group.roll(COMBAT).map_or(0.0, |roll| group.hitting(roll.faces) / group.sides))
    }

    #[inline]
    fn dominates(&self, other: &Self, side: &Armies) -> bool {
        self.counts.iter().zip(other.counts).all(|(own, other)| own >= other)
            && self.roster.differs_only_in_units(other.roster)
            // A repair that is yet to come is for one unit in particular.
            && other.roster.under_fire.as_ref().is_none_or(|fire| fire.repairs.is_empty())
            && self.causes(side).zip(other.causes(side)).all(|(own, other)| own >= other)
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
            (self.counts[place] - other.counts[place]) as i32
        };
        owed.iter().all(|&(kind, _)| total(kind) <= further(kind))
    }
}
