//! The armies that one side may be left with, where there are too many to look at them all.
//!
//! A member of a set is a [composition](super::compositions). The script's option is always allowed too, so every choice has
//! one, and any set gives a legal way to play.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compositions::{composition, counts, is_within};
use super::{Armies, ArmyId};
use crate::dice::{slot, sort_by_number};
use crate::error::budget::cost;
use crate::plan::Roster;

/// Play changes as the sets grow, so each time earlier visits count only this much.
const FADING: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    #[default]
    Outside,
    /// It was a candidate once, or play has reached it, so the hits of a roll may lead through it to one that is kept.
    Passable,
    /// A best reply may use it.
    Candidate,
    /// A best reply has gained by it, so the side may use it in its turn.
    Kept,
}

#[derive(Clone)]
struct Member {
    composition: Rc<Roster>,
    standing: Standing,
    /// How often play has reached it.
    visits: f64,
    /// What the replies have gained by it.
    gain: f64,
}

#[derive(Clone, Default)]
pub struct WorkingSet {
    members: Vec<Member>,
    indices: FxHashMap<Rc<Roster>, usize>,
    /// By army: its composition's index.
    of_armies: Vec<Option<u32>>,
    /// Whether the hits of a roll may lead only through the compositions that have a standing.
    is_limited: bool,
    /// It rises whenever those change.
    edition: usize,
    /// The units by group of the armies that are no part of another. There are several where effects add or lend units.
    largest: Vec<Vec<u16>>,
}

impl WorkingSet {
    pub fn is_limited(&self) -> bool {
        self.is_limited
    }

    pub fn edition(&self) -> usize {
        self.edition
    }

    pub fn set_limited(&mut self, is_limited: bool) {
        self.edition += usize::from(std::mem::replace(&mut self.is_limited, is_limited) != is_limited);
    }

    /// Becomes another set, whose armies may have other numbers.
    pub fn take_over(&mut self, other: &Self) {
        let edition = self.edition + usize::from(other.is_limited);
        *self = Self { of_armies: Vec::new(), edition, ..other.clone() };
    }

    /// The index of an army's composition, which stays the same for as long as the set lives.
    pub fn index(&mut self, side: &Armies, army: ArmyId) -> usize {
        if let Some(&Some(index)) = self.of_armies.get(army) {
            return index as usize;
        }
        side.budget.spend(2 * cost::LOOKUP);
        let plain = composition(side.roster(army), side);
        let counts = counts(&plain, side);
        if !self.largest.iter().any(|most| is_within(&counts, most)) {
            self.largest.retain(|other| !is_within(other, &counts));
            self.largest.push(counts);
        }
        let index = self.intern(plain);
        *slot(&mut self.of_armies, army) = Some(index as u32);
        index
    }

    pub(super) fn intern(&mut self, composition: Roster) -> usize {
        *self.indices.entry(Rc::new(composition)).or_insert_with_key(|composition| {
            self.members.push(Member {
                composition: composition.clone(),
                standing: Standing::Outside,
                visits: 0.0,
                gain: 0.0,
            });
            self.members.len() - 1
        })
    }

    pub fn standing(&mut self, side: &Armies, army: ArmyId) -> Standing {
        let index = self.index(side, army);
        self.standing_of(index)
    }

    pub(super) fn standing_of(&self, index: usize) -> Standing {
        self.members[index].standing
    }

    pub(super) fn composition(&self, index: usize) -> &Roster {
        &self.members[index].composition
    }

    pub(super) fn largest(&self) -> &[Vec<u16>] {
        &self.largest
    }

    /// The index of each composition that play has reached, and how often it has.
    pub(super) fn visited(&self) -> impl Iterator<Item = (usize, f64)> {
        self.members.iter().map(|member| member.visits).enumerate().filter(|visit| visit.1 > 0.0)
    }

    /// How often play has reached an army's composition.
    pub fn visits(&self, army: ArmyId) -> f64 {
        self.of_armies.get(army).copied().flatten().map_or(0.0, |index| self.members[index as usize].visits)
    }

    /// By index. What play has reached stays passable: it may have stood in for a script's option that it dominates, and
    /// then it shows no gain, however much better it is.
    pub fn visit(&mut self, visits: &[f64]) {
        self.members.iter_mut().for_each(|member| member.visits *= FADING);
        for (index, &visits) in visits.iter().enumerate().filter(|visit| *visit.1 > 0.0) {
            self.members[index].visits += visits;
            self.raise(index, Standing::Passable);
        }
    }

    pub fn keep(&mut self, index: usize, gain: f64) {
        self.members[index].gain += gain;
        self.raise(index, Standing::Kept);
    }

    fn raise(&mut self, index: usize, least: Standing) {
        self.replace_standing(index, least.max(self.standing_of(index)));
    }

    pub(super) fn replace_standing(&mut self, index: usize, standing: Standing) -> Standing {
        let before = std::mem::replace(&mut self.members[index].standing, standing);
        let [was_outside, is_outside] = [before, standing].map(|it| it == Standing::Outside);
        self.edition += usize::from(was_outside != is_outside && self.is_limited);
        before
    }

    pub(super) fn dismiss_candidates(&mut self) {
        for member in self.members.iter_mut().filter(|member| member.standing == Standing::Candidate) {
            member.standing = Standing::Passable;
        }
    }

    /// Keeps so many more of these compositions.
    pub fn keep_most_visited(&mut self, indices: &[usize], count: usize) {
        let others = indices.iter().filter(|&&index| self.standing_of(index) != Standing::Kept);
        let mut indices: Vec<usize> = others.copied().collect();
        sort_by_number(&mut indices, |&index| -self.members[index].visits);
        indices.iter().take(count).for_each(|&index| self.keep(index, 0.0));
    }

    /// Gives up the half of the kept compositions that have gained least, and of equals those that play reaches least. Says
    /// whether there were any.
    pub fn thin(&mut self) -> bool {
        let mut kept: Vec<usize> =
            (0..self.members.len()).filter(|&index| self.members[index].standing == Standing::Kept).collect();
        sort_by_number(&mut kept, |&index| -self.members[index].visits);
        sort_by_number(&mut kept, |&index| -self.members[index].gain);
        kept[kept.len() / 2..].iter().for_each(|&index| self.members[index].standing = Standing::Passable);
        !kept.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::error::budget::Budget;
    use crate::input::Role::Attacker;
    use crate::testing::{battle, plan};

    #[test]
    fn thinning_gives_up_what_has_gained_least_and_then_what_play_reaches_least() {
        let (plan, budget) =
            (plan(&battle(json!({}), json!(["coin", "ox"]), json!(["ace"]))), Budget::full());
        let side = Armies::new(&plan, Attacker, false, &budget);
        let mut set = WorkingSet::default();
        for (army, gain) in [0.1, 0.0, 0.0, 0.0].into_iter().enumerate() {
            let index = set.index(&side, army);
            set.keep(index, gain);
        }
        set.visit(&[0.1, 0.2, 0.9, 0.3]);
        set.thin();
        assert_eq!(
            [0, 1, 2, 3].map(|army| set.standing(&side, army) == Standing::Kept),
            [true, false, true, false]
        );
        assert_eq!([set.thin(), set.thin(), set.thin()], [true, true, false]);
    }
}
