//! Picks the candidates of a reply: the compositions that are nearest to those that play reaches.

use std::collections::BinaryHeap;

use super::Armies;
use super::compositions::{cards, counts, is_within, levels};
use super::working_set::{Standing, WorkingSet};
use crate::dice::slot;
use crate::error::budget::cost;
use crate::plan::{Roster, Stack};

/// How much less promising a composition is for each hit, unit or card by which it differs from one that play reaches.
const PROMISE_OF_A_HIT: f64 = 0.4;
const PROMISE_OF_A_CARD: f64 = 0.85;

pub struct Nomination {
    /// Compositions by their promise. The bits of positive numbers are in the order of the numbers.
    frontier: BinaryHeap<(u64, usize)>,
    /// By composition: whether its neighbours have joined the frontier.
    is_expanded: Vec<bool>,
    /// In the order of their promise, each with the standing that it had.
    nominees: Vec<(usize, Standing)>,
    levels: Vec<Vec<u16>>,
    /// The hit points that one hit can take.
    damages: Vec<u16>,
}

impl Nomination {
    /// The candidates of the last one are candidates no more.
    pub fn new(set: &mut WorkingSet, side: &Armies) -> Self {
        set.dismiss_candidates();
        // By the root of its visits, a line that play seldom takes is still looked at. Play may avoid it for want of good moves.
        let frontier = set.visited().map(|(index, visits)| (visits.sqrt().to_bits(), index)).collect();
        let damages = side.plan.damages(side.role.enemy());
        Self { frontier, is_expanded: Vec::new(), nominees: Vec::new(), levels: levels(side), damages }
    }

    /// Makes candidates of so many, and says whether there are so many. Once it has shrunk, it must not grow again.
    pub fn resize(&mut self, set: &mut WorkingSet, side: &Armies, count: usize) -> bool {
        for (index, standing) in self.nominees.drain(count.min(self.nominees.len())..) {
            set.replace_standing(index, standing);
        }
        while self.nominees.len() < count {
            let Some((promise, index)) = self.frontier.pop() else { return false };
            if std::mem::replace(slot(&mut self.is_expanded, index), true) {
                continue;
            }
            if set.standing_of(index) < Standing::Candidate {
                self.nominees.push((index, set.replace_standing(index, Standing::Candidate)));
            }
            for (neighbour, share) in self.neighbours(set, side, index) {
                side.budget.spend(4 * cost::LOOKUP);
                self.frontier.push(((f64::from_bits(promise) * share).to_bits(), set.intern(neighbour)));
            }
        }
        true
    }

    /// Those that differ by one hit, one unit or one card, each with its share of the promise.
    fn neighbours(&self, set: &WorkingSet, side: &Armies, index: usize) -> Vec<(Roster, f64)> {
        let (own, force, mut all) = (set.composition(index), side.force, Vec::new());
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
                hurt.chain(healed.filter(|level| self.levels[usize::from(stack.group)].contains(level)))
            {
                add(PROMISE_OF_A_HIT, &|roster| {
                    let unit = roster.take(place);
                    roster.insert_damaged(Stack { hit_points, ..unit }, group);
                });
            }
        }
        let (heaviest, counts) = (self.damages.iter().copied().max().unwrap_or(1), counts(own, side));
        for place in (0..force.groups.len()).filter(|&place| force.groups[place].fights) {
            let has_room = |most: &Vec<u16>| counts[place] < most[place] && is_within(&counts, most);
            if set.largest().iter().any(has_room) {
                for &level in
                    self.levels[place].iter().filter(|&&level| level <= heaviest || !side.plan.in_turn)
                {
                    add(PROMISE_OF_A_HIT, &|roster| roster.add(place, level.into(), 1));
                }
            }
        }
        for (card, _) in cards(side) {
            if card.is_ready(own) {
                add(PROMISE_OF_A_CARD, &|roster| card.spend(roster));
            }
            if let Some(place) = own.spent.iter().position(|&spent| spent == card.place) {
                add(PROMISE_OF_A_CARD, &|roster| _ = roster.spent.remove(place));
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::cache::ways_to_be_left;
    use crate::error::budget::Budget;
    use crate::input::Role::Attacker;
    use crate::testing::{battle, plan};

    #[test]
    fn it_widens_from_what_play_reaches_to_all_that_there_is_and_narrows_again() {
        let (plan, budget) =
            (plan(&battle(json!({}), json!(["coin", "ace", "ox"]), json!(["ace"]))), Budget::full());
        let (side, mut set) = (Armies::new(&plan, Attacker, false, &budget), WorkingSet::default());
        set.index(&side, 0);
        set.visit(&[1.0]);
        let mut nomination = Nomination::new(&mut set, &side);
        let mut standings = |count| {
            let has_all = nomination.resize(&mut set, &side, count);
            (has_all, nomination.nominees.len(), [0, 1, 3].map(|army| set.standing(&side, army)))
        };
        // The full army, and the four that one hit or one lost unit can leave.
        assert_eq!(standings(5), (true, 5, [Standing::Candidate, Standing::Candidate, Standing::Outside]));
        assert_eq!(standings(100), (false, 12, [Standing::Candidate; 3]));
        assert_eq!(standings(0), (true, 0, [Standing::Passable, Standing::Outside, Standing::Outside]));
        assert_eq!(ways_to_be_left(&side), 12.0);
    }
}
