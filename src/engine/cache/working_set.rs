//! The armies that one side may be left with, where there are too many to look at them all.
//!
//! A member of a set is a composition: so many units of each group with so many hit points, and the cards that are spent.
//! The script's option is always allowed too, so every choice has one, and any set gives a legal way to play.

use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId};
use crate::dice::{slot, sort_by_number};
use crate::error::budget::cost;
use crate::plan::effect::Moment;
use crate::plan::{InPlay, Mark, Roster, Stack};

/// How much less promising a composition is for each hit, unit or card by which it differs from one that play reaches.
const PROMISE_OF_A_HIT: f64 = 0.4;
const PROMISE_OF_A_CARD: f64 = 0.85;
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
    /// Whether the hits of a roll may lead through any composition, and not only through those that have a standing.
    is_whole: bool,
    /// It rises whenever those change.
    edition: usize,
    /// The hit points that one hit can take.
    damages: Vec<u16>,
    /// The units by group of the armies that are no part of another. There are several where effects add or lend units.
    largest: Vec<Vec<u16>>,
}

/// By group.
fn counts(roster: &Roster, side: &Armies) -> Vec<u16> {
    let mut counts = vec![0; side.force.groups.len()];
    roster.stacks.iter().for_each(|stack| counts[usize::from(stack.group)] += stack.count);
    counts
}

fn is_within(counts: &[u16], most: &[u16]) -> bool {
    counts.iter().zip(most).all(|(count, most)| count <= most)
}

/// Those whose moment a player at its best may choose during the rounds.
fn cards<'a>(side: &Armies<'a>) -> impl Iterator<Item = (&'a InPlay, usize)> {
    let (plan, role) = (side.plan, side.role);
    let open = plan.effects.iter().filter(move |card| {
        card.subject == role
            && plan.orders[card.owner].plays_best
            && !card.first_round
            && !card.when.is_before_rounds()
            && card.when != Moment::Rolled
    });
    open.filter_map(|card| Some((card, card.uses?)))
}

impl WorkingSet {
    pub fn new(side: &Armies) -> Self {
        Self { is_whole: true, damages: side.plan.damages(side.role.enemy()), ..Self::default() }
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn edition(&self) -> usize {
        self.edition
    }

    pub fn set_whole(&mut self, is_whole: bool) {
        self.edition += usize::from(std::mem::replace(&mut self.is_whole, is_whole) != is_whole);
    }

    /// Becomes another set, whose armies may have other numbers.
    pub fn take_over(&mut self, other: &Self) {
        let edition = self.edition + usize::from(!other.is_whole);
        *self = Self { of_armies: Vec::new(), edition, ..other.clone() };
    }

    /// The index of an army's composition, which stays the same for as long as the set lives.
    pub fn index(&mut self, side: &Armies, army: ArmyId) -> usize {
        if let Some(&Some(index)) = self.of_armies.get(army) {
            return index as usize;
        }
        side.budget.spend(2 * cost::LOOKUP);
        let roster = side.roster(army);
        let mut plain = Roster { spent: roster.spent.clone(), ..Roster::default() };
        // No set limits a second look at the dice.
        plain.spent.retain(|&card| side.plan.effects[usize::from(card)].when != Moment::Rolled);
        roster
            .stacks
            .iter()
            .for_each(|&stack| plain.insert(Stack { rested: true, mark: Mark::NONE, ..stack }));
        let counts = counts(&plain, side);
        if !self.largest.iter().any(|most| is_within(&counts, most)) {
            self.largest.retain(|other| !is_within(other, &counts));
            self.largest.push(counts);
        }
        let index = self.intern(plain);
        *slot(&mut self.of_armies, army) = Some(index as u32);
        index
    }

    fn intern(&mut self, composition: Roster) -> usize {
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
        self.members[index].standing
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
        let standing = &mut self.members[index].standing;
        self.edition += usize::from(*standing == Standing::Outside && !self.is_whole);
        *standing = least.max(*standing);
    }

    /// Keeps so many more of these compositions.
    pub fn keep_most_visited(&mut self, mut indices: Vec<usize>, count: usize) {
        indices.retain(|&index| self.members[index].standing != Standing::Kept);
        sort_by_number(&mut indices, |&index| -self.members[index].visits);
        indices.iter().take(count).for_each(|&index| self.keep(index, 0.0));
    }

    pub fn has_kept_any(&self) -> bool {
        self.members.iter().any(|member| member.standing == Standing::Kept)
    }

    /// Gives up the half of the kept compositions that have gained least, and of equals those that play reaches least.
    pub fn thin(&mut self) {
        let mut kept: Vec<usize> =
            (0..self.members.len()).filter(|&index| self.members[index].standing == Standing::Kept).collect();
        sort_by_number(&mut kept, |&index| -self.members[index].visits);
        sort_by_number(&mut kept, |&index| -self.members[index].gain);
        kept[kept.len() / 2..].iter().for_each(|&index| self.members[index].standing = Standing::Passable);
    }

    /// Makes candidates of so many compositions, and of no others: those that are nearest to the ones that play reaches.
    /// Says whether there were so many.
    pub fn nominate(&mut self, side: &Armies, mut count: usize) -> bool {
        self.edition += usize::from(!self.is_whole);
        for member in self.members.iter_mut().filter(|member| member.standing == Standing::Candidate) {
            member.standing = Standing::Passable;
        }
        // The bits of positive numbers are in the order of the numbers.
        let visited = self.members.iter().enumerate().filter(|(_, member)| member.visits > 0.0);
        let mut queue: BinaryHeap<(u64, usize)> =
            visited.map(|(index, member)| (member.visits.to_bits(), index)).collect();
        let (mut is_done, levels) = (Vec::new(), self.levels(side));
        while let Some((promise, index)) = queue.pop().filter(|_| count > 0) {
            if std::mem::replace(slot(&mut is_done, index), true) {
                continue;
            }
            if self.members[index].standing < Standing::Candidate {
                (self.members[index].standing, count) = (Standing::Candidate, count - 1);
            }
            for (neighbour, share) in self.neighbours(index, side, &levels) {
                side.budget.spend(4 * cost::LOOKUP);
                queue.push(((f64::from_bits(promise) * share).to_bits(), self.intern(neighbour)));
            }
        }
        count == 0
    }

    /// Those that differ by one hit, one unit or one card, each with its share of the promise.
    fn neighbours(&self, index: usize, side: &Armies, levels: &[Vec<u16>]) -> Vec<(Roster, f64)> {
        let (own, force, mut all) = (&*self.members[index].composition, side.force, Vec::new());
        let mut add = |share, change: &dyn Fn(&mut Roster)| {
            let mut changed = own.clone();
            change(&mut changed);
            all.push((changed, share));
        };
        for (place, (stack, group)) in own.units(force).enumerate().filter(|(_, (_, group))| group.fights) {
            let hurt = self.damages.iter().map(|&damage| stack.hit_points.saturating_sub(damage));
            // An effect can destroy a unit whatever its hit points.
            let hurt = hurt.chain((stack.hit_points > 1 && !side.plan.in_turn).then_some(0));
            let healed = self.damages.iter().map(|&damage| stack.hit_points + damage);
            for hit_points in
                hurt.chain(healed.filter(|level| levels[usize::from(stack.group)].contains(level)))
            {
                add(PROMISE_OF_A_HIT, &|roster| {
                    let unit = roster.take(place);
                    roster.insert_damaged(Stack { hit_points, ..unit }, group);
                });
            }
        }
        let heaviest = self.damages.iter().copied().max().unwrap_or(1);
        let counts = counts(own, side);
        for place in (0..force.groups.len()).filter(|&place| force.groups[place].fights) {
            let has_room = |most: &Vec<u16>| counts[place] < most[place] && is_within(&counts, most);
            if self.largest.iter().any(has_room) {
                for &level in levels[place].iter().filter(|&&level| level <= heaviest || !side.plan.in_turn) {
                    add(PROMISE_OF_A_HIT, &|roster| roster.add(place, level.into(), 1));
                }
            }
        }
        for (card, _) in cards(side) {
            add(PROMISE_OF_A_CARD, &|roster| card.spend(roster));
            if let Some(place) = own.spent.iter().position(|&spent| spent == card.place) {
                add(PROMISE_OF_A_CARD, &|roster| _ = roster.spent.remove(place));
            }
        }
        all
    }

    /// By group: the hit points that a unit can have. Heavy hits skip some.
    fn levels(&self, Armies { force, .. }: &Armies) -> Vec<Vec<u16>> {
        let of_group = |hit_points: u32| {
            let mut levels = vec![hit_points as u16];
            for level in (1..hit_points as u16).rev() {
                if force.repairs() || self.damages.iter().any(|damage| levels.contains(&(level + damage))) {
                    levels.push(level);
                }
            }
            levels
        };
        force.groups.iter().map(|group| of_group(group.hit_points - group.damage)).collect()
    }

    /// In how many ways a side's units can be left.
    pub fn size_of_whole(&self, side: &Armies) -> f64 {
        let groups = side.force.groups.iter().zip(self.levels(side)).filter(|(group, _)| group.fights);
        groups.map(|(group, levels)| group.possible_stacks(levels.len() as u32)).product()
    }

    /// And its cards.
    pub fn hands(side: &Armies) -> f64 {
        cards(side).map(|(_, uses)| uses as f64 + 1.0).product()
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
    fn it_widens_from_what_play_reaches_to_all_that_there_is() {
        let (plan, budget) =
            (plan(&battle(json!({}), json!(["coin", "ace", "ox"]), json!(["ace"]))), Budget::full());
        let side = Armies::new(&plan, Attacker, false, &budget);
        let mut set = WorkingSet::new(&side);
        let full = set.index(&side, 0);
        set.visit(&[1.0]);
        // The full army, and the four that one hit or one lost unit can leave.
        set.nominate(&side, 5);
        let standings = [full, 1, 3].map(|army| set.standing(&side, army));
        assert_eq!(standings, [Standing::Candidate, Standing::Candidate, Standing::Outside]);
        set.nominate(&side, 100);
        let candidates = set.members.iter().filter(|member| member.standing == Standing::Candidate);
        assert_eq!((candidates.count(), set.size_of_whole(&side)), (12, 12.0));
    }

    #[test]
    fn thinning_gives_up_what_has_gained_least_and_then_what_play_reaches_least() {
        let (plan, budget) =
            (plan(&battle(json!({}), json!(["coin", "ox"]), json!(["ace"]))), Budget::full());
        let side = Armies::new(&plan, Attacker, false, &budget);
        let mut set = WorkingSet::new(&side);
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
        set.thin();
        assert!(set.has_kept_any());
        set.thin();
        assert!(!set.has_kept_any());
    }
}
