//! What the entries of a layer get from the states beyond it.

use std::rc::Rc;

use super::Payoff;
use super::layer::{Entry, Linked};
use super::tables::Tables;
use crate::dice::simd::Most;
use crate::engine::cache::{Decision, Distribution};
use crate::engine::context::Engine;
use crate::engine::transition::{StateId, Transition};
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

pub struct Gains<'w> {
    pub known: &'w Tables,
    pub marks: Option<&'w Tables>,
    /// Gets the states that matter but are not known yet. They count as 0.
    pub missing: &'w mut Vec<StateId>,
}

#[inline(always)]
pub fn is_known(cell: f64) -> bool {
    cell.to_bits() != 0
}

#[inline(always)]
pub fn matters(marks: Option<&Tables>, state: StateId) -> bool {
    marks.is_none_or(|marks| marks.get(state) != 0.0)
}

/// How much better `one` is than `other` for the chooser.
#[inline(always)]
pub fn advantage(chooser: Role, one: f64, other: f64) -> f64 {
    if chooser == Attacker { one - other } else { other - one }
}

impl Gains<'_> {
    /// The sum of chance times value over the outcomes of an entry that are no links.
    pub fn of(&mut self, engine: &mut Engine, payoff: &mut Payoff, entry: &Entry) -> f64 {
        match &entry.transition {
            Transition::End(ending, left) => payoff.value(engine, *ending, *left),
            Transition::Go(state) => self.need(*state),
            Transition::Chance(next, distributions) => {
                self.of_chance(engine, distributions, *next, entry.linked)
            }
            Transition::Decision(next, decision) => self.of_decision(engine, decision, *next, entry.linked),
        }
    }

    #[inline(never)]
    fn need(&mut self, state: StateId) -> f64 {
        let cell = self.known.get(state);
        if !is_known(cell) && matters(self.marks, state) {
            self.missing.push(state);
        }
        cell
    }

    #[inline(never)]
    fn of_chance(
        &mut self,
        engine: &Engine,
        distributions: &Pair<Rc<Distribution>>,
        next: StateId,
        linked: Linked,
    ) -> f64 {
        let (Pair([attackers, defenders]), grid, mut gain) = (distributions, self.known.grid(next), 0.0);
        let staying = attackers.split(linked.ranks[Attacker])[0].len();
        let falling = defenders.split(linked.ranks[Defender])[1];
        for (place, &(attacker, chance)) in attackers.armies.iter().enumerate() {
            let (row, mut sum) = (grid.row(attacker), 0.0);
            for &(defender, other) in if place < staying { falling } else { &defenders.armies } {
                let cell = row.get(defender);
                if !is_known(cell) {
                    self.need(StateId { armies: Pair([attacker, defender]), ..next });
                }
                sum += other * cell;
            }
            gain += chance * sum;
        }
        engine.budget.spend(attackers.armies.len() * (cost::STATE + cost::SCATTER * defenders.armies.len()));
        gain
    }

    #[inline(never)]
    fn of_decision(&mut self, engine: &Engine, decision: &Decision, next: StateId, linked: Linked) -> f64 {
        let (grid, sign) = (self.known.grid(next), advantage(decision.chooser, 1.0, 0.0));
        let (mut gain, mut options, mut all_known) = (0.0, 0, true);
        // This loop makes no call, so that its numbers stay in registers.
        for branch in &*decision.branches {
            if linked.holds(engine, decision, branch) {
                continue;
            }
            let (other, mut best) = (decision.others[branch.other], Most::of(f64::NEG_INFINITY));
            let row = grid.row(other);
            for &option in &*branch.options {
                let cell =
                    if decision.side == Defender { row.get(option) } else { grid.row(option).get(other) };
                all_known &= is_known(cell);
                best.include(sign * cell);
            }
            gain += branch.chance * best.get();
            options += branch.options.len();
        }
        engine.budget.spend(cost::STATE / 2 * decision.branches.len() + 3 * cost::SCATTER * options);
        if !all_known {
            for branch in decision.branches.iter().filter(|branch| !linked.holds(engine, decision, branch)) {
                for &option in &*branch.options {
                    self.need(StateId { armies: decision.position(branch, option), ..next });
                }
            }
        }
        sign * gain
    }
}
