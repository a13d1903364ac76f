//! What the entries of a layer get from the states beyond it.

use std::rc::Rc;

use super::layer::{Entry, Linked};
use super::tables::Tables;
use crate::engine::payoff::Payoff;

use crate::engine::cache::Distribution;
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

pub fn is_known(cell: f64) -> bool {
    cell.to_bits() != 0
}

pub fn matters(marks: Option<&Tables>, state: StateId) -> bool {
    marks.is_none_or(|marks| marks.get(state) != 0.0)
}

/// How much better `one` is than `other` for the chooser.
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
            Transition::Joint(next, outcomes, _) => {
                engine.budget.spend(cost::STATE / 2 * outcomes.len());
                let beyond =
                    outcomes.iter().filter(|&&(armies, chance)| !entry.linked.holds(engine, armies, chance));
                beyond.map(|&(armies, chance)| chance * self.need(StateId { armies, ..*next })).sum()
            }
            &Transition::Decision(next, leave) if entry.linked.holds_any(engine, next.armies, leave) => 0.0,
            &Transition::Decision(next, leave) => {
                let (stay, leave) =
                    (self.need(next), leave.map(|armies| self.need(StateId { armies, ..next })));
                leave.filter(|&leave| advantage(engine.retreater, leave, stay) > 0.0).unwrap_or(stay)
            }
        }
    }

    fn need(&mut self, state: StateId) -> f64 {
        let cell = self.known.get(state);
        if !is_known(cell) && matters(self.marks, state) {
            self.missing.push(state);
        }
        cell
    }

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
        engine
            .budget
            .spend(attackers.armies.len() * (cost::STATE + 4 * cost::SCATTER * defenders.armies.len()));
        gain
    }
}
