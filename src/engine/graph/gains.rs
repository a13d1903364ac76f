//! What the entries of a layer get from the states beyond it.

use std::rc::Rc;

use super::Goal;
use super::layer::{Entry, Linked};
use super::tables::Tables;
use crate::dice::simd::Most;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Choice, Fates, Field, Node, State};

pub struct Gains<'w> {
    pub known: &'w Tables,
    pub marks: Option<&'w Tables>,
    /// Gets the states that matter but are not known yet. They count as 0.
    pub missing: &'w mut Vec<State>,
}

#[inline(always)]
pub fn is_known(cell: f64) -> bool {
    cell.to_bits() != 0
}

#[inline(always)]
pub fn matters(marks: Option<&Tables>, state: State) -> bool {
    marks.is_none_or(|marks| marks.get(state) != 0.0)
}

/// How much better `one` is than `other` for the chooser.
#[inline(always)]
pub fn advantage(chooser: Role, one: f64, other: f64) -> f64 {
    if chooser == Attacker { one - other } else { other - one }
}

impl Gains<'_> {
    /// The sum of chance times worth over the outcomes of an entry that are no links.
    pub fn of(&mut self, field: &mut Field, goal: &mut Goal, entry: &Entry) -> f64 {
        let next = field.plan.after(entry.state, entry.state.armies);
        match &entry.node {
            Node::End(ending, left) => goal.worth(field, *ending, *left),
            Node::Go(state) => self.need(*state),
            Node::Chance(fates) => self.of_chance(field, fates, next, entry.linked),
            Node::Choice(choice) => self.of_choice(field, choice, next, entry.linked),
        }
    }

    #[inline(never)]
    fn need(&mut self, state: State) -> f64 {
        let cell = self.known.get(state);
        if !is_known(cell) && matters(self.marks, state) {
            self.missing.push(state);
        }
        cell
    }

    #[inline(never)]
    fn of_chance(&mut self, field: &Field, fates: &Pair<Rc<Fates>>, next: State, linked: Linked) -> f64 {
        let (Pair([attackers, defenders]), grid, mut gain) = (fates, self.known.grid(next), 0.0);
        let staying = attackers.split(linked.ranks[Attacker])[0].len();
        let falling = defenders.split(linked.ranks[Defender])[1];
        for (place, &(attacker, chance)) in attackers.armies.iter().enumerate() {
            let (row, mut sum) = (grid.row(attacker), 0.0);
            for &(defender, other) in if place < staying { falling } else { &defenders.armies } {
                let cell = row.get(defender);
                if !is_known(cell) {
                    self.need(State { armies: Pair([attacker, defender]), ..next });
                }
                sum += other * cell;
            }
            gain += chance * sum;
        }
        field.budget.spend(attackers.armies.len() * (cost::STATE + cost::SCATTER * defenders.armies.len()));
        gain
    }

    #[inline(never)]
    fn of_choice(&mut self, field: &Field, choice: &Choice, next: State, linked: Linked) -> f64 {
        let (grid, sign) = (self.known.grid(next), advantage(choice.chooser, 1.0, 0.0));
        let (mut gain, mut options, mut all_known) = (0.0, 0, true);
        // This loop makes no call, so that its numbers stay in registers.
        for branch in &*choice.branches {
            if linked.holds(field, choice, branch) {
                continue;
            }
            let (other, mut best) = (choice.others[branch.other], Most::of(f64::NEG_INFINITY));
            let row = grid.row(other);
            for &option in &*branch.options {
                let cell =
                    if choice.side == Defender { row.get(option) } else { grid.row(option).get(other) };
                all_known &= is_known(cell);
                best.include(sign * cell);
            }
            gain += branch.chance * best.get();
            options += branch.options.len();
        }
        field.budget.spend(cost::STATE / 2 * choice.branches.len() + 3 * cost::SCATTER * options);
        if !all_known {
            for branch in choice.branches.iter().filter(|branch| !linked.holds(field, choice, branch)) {
                for &option in &*branch.options {
                    self.need(State { armies: choice.position(branch, option), ..next });
                }
            }
        }
        sign * gain
    }
}
