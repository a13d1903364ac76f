//! What states are worth to the attacker, where the only open choice is a retreat. They are worked out on demand, and kept.

use super::gains::{Gains, advantage, is_known, matters};
use super::layer::Layer;
use super::tables::Tables;
use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::search;
use crate::engine::transition::{StateId, Transition};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role;
use crate::plan::{Ending, Node};

#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    /// There is nothing to decide.
    Over,
    FightOn,
    Retreat,
}

/// Is shown a position between rounds, its value, and what to do there.
pub type Observer<'r> = dyn FnMut(&Engine, Position, f64, Advice) + 'r;

#[derive(Default)]
pub struct Values {
    /// A cell that is all zero bits is not known yet, so a value of 0 is kept as -0.
    known: Tables,
    /// If present, only the states marked here matter, and the rest count as 0.
    marks: Option<Tables>,
    tie: f64,
    /// Layers that wait for the states beyond them, each with its first state and the place in `missing` of those.
    open: Vec<(Layer, StateId, usize)>,
    missing: Vec<StateId>,
    spare: Vec<Layer>,
}

impl Values {
    pub(super) fn new(marks: Option<Tables>, tie: f64) -> Self {
        Self { marks, tie, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.known.cells() == 0
    }

    /// Takes a value as known.
    pub fn learn(&mut self, state: StateId, value: f64) {
        self.known.replace(state, if value == 0.0 { -0.0 } else { value });
    }

    /// The value of a state. The payoff must be the same in every call.
    pub fn of(&mut self, engine: &mut Engine, payoff: &mut Payoff, root: StateId) -> Result<f64> {
        self.tie = payoff.tie;
        self.open.clear();
        self.missing.clear();
        self.missing.push(root);
        loop {
            if self.missing.len() > self.open.last().map_or(0, |open| open.2) {
                let state = self.missing.pop().unwrap_or(root);
                if !is_known(self.known.get(state)) {
                    let layer = self.build(engine, state)?;
                    self.close(engine, payoff, layer, state)?;
                }
            } else if let Some((layer, state, _)) = self.open.pop() {
                self.close(engine, payoff, layer, state)?;
            } else {
                return Ok(self.known.get(root) + 0.0);
            }
        }
    }

    /// Whether leaving for one state is better than staying for the other.
    pub(super) fn leaves(&self, chooser: Role, stay: StateId, leave: StateId) -> bool {
        let [stay, leave] = [stay, leave].map(|state| self.known.get(state));
        is_known(stay) && is_known(leave) && advantage(chooser, leave, stay) > self.tie
    }

    /// The next decision from a state between rounds, whose value is known.
    pub fn advice(&self, engine: &mut Engine, mut state: StateId) -> Result<Advice> {
        while !state.ends_round(engine.plan) {
            match search::next(engine, state)? {
                Transition::Go(next) => state = next,
                Transition::Decision(next, Some(armies))
                    if self.leaves(engine.retreater, next, StateId { armies, ..next }) =>
                {
                    return Ok(Advice::Retreat);
                }
                // The other side may be about to leave.
                Transition::Decision(next, _) => state = next,
                _ => return Ok(Advice::Over),
            }
        }
        Ok(Advice::FightOn)
    }

    /// Shows `each` the decisions that have been worked out.
    pub fn each_advice(&self, engine: &mut Engine, each: &mut Observer) -> Result<()> {
        for round in 0..self.known.rounds() {
            let phase = engine.plan.phase(round);
            for step in phase.judgement..phase.steps.len() {
                let grid = self.known.grid(StateId { round, step, armies: Pair([0; 2]) });
                for attacker in grid.rows() {
                    for (defender, value) in grid.row(attacker).iter().filter(|cell| is_known(cell.1)) {
                        let state = StateId { round, step, armies: Pair([attacker, defender]) };
                        if let Some(Node::Decision(_)) = engine.node(state) {
                            let advice = self.advice(engine, state)?;
                            each(engine, state.armies, value + 0.0, advice);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn build(&mut self, engine: &mut Engine, first: StateId) -> Result<Layer> {
        let mut layer = self.spare.pop().unwrap_or_default();
        layer.clear();
        layer.place(engine, first, &|_, state| is_known(self.known.get(state)))?;
        let ranks = engine.ranks(layer.entries[0].state.armies);
        let is_beyond = |engine: &Engine, state: StateId| {
            engine.ranks(state.armies) != ranks || is_known(self.known.get(state))
        };
        let mut place = 0;
        while place < layer.entries.len() {
            layer.expand(engine, place, 0.0, &|state| matters(self.marks.as_ref(), state), &is_beyond)?;
            place += 1;
        }
        Ok(layer)
    }

    /// Solves a layer, or leaves it open if it leads to states that are not known yet.
    fn close(
        &mut self,
        engine: &mut Engine,
        payoff: &mut Payoff,
        mut layer: Layer,
        first: StateId,
    ) -> Result<()> {
        let before = self.missing.len();
        let mut gains = Gains { known: &self.known, marks: self.marks.as_ref(), missing: &mut self.missing };
        for entry in &mut layer.entries {
            entry.amount = gains.of(engine, payoff, entry);
        }
        if self.missing.len() > before {
            self.open.push((layer, first, before));
            return engine
                .budget
                .check_holding(self.known.cells() + 2 * self.missing.len() + 200 * self.open.len());
        }
        let (budget, side) = (engine.budget, engine.retreater);
        let mut endless = |armies| {
            let left = engine.aftermath(armies);
            payoff.value(engine, Ending::Stalemate, left)
        };
        let has_choices = layer.targets.len() > layer.links.len();
        let gains: Vec<f64> =
            layer.entries.iter().filter(|_| has_choices).map(|entry| entry.amount).collect();
        layer.solve_backwards(budget, &mut endless)?;
        while has_choices && self.improve(&mut layer, side) {
            layer
                .entries
                .iter_mut()
                .zip(&gains)
                .for_each(|(entry, &gain)| (entry.amount, entry.is_endless) = (gain, false));
            layer.solve_backwards(budget, &mut endless)?;
            budget.check()?;
        }
        for entry in layer
            .entries
            .iter()
            .filter(|entry| !matches!(entry.transition, Transition::Go(_) | Transition::End(..)))
        {
            self.learn(entry.state, entry.amount);
        }
        for target in &layer.targets {
            self.learn(target.state, layer.entries[target.entry].amount);
        }
        self.learn(first, layer.entries[0].amount);
        self.spare.push(layer);
        budget.check_holding(self.known.cells())
    }

    /// Switches a side's choices to better ones, and says whether there were any.
    fn improve(&self, layer: &mut Layer, side: Role) -> bool {
        let (Layer { entries, links, targets, .. }, mut has_changed) = (layer, false);
        for link in links {
            for option in link.targets.clone() {
                let [value, chosen] =
                    [option, link.chosen].map(|target| entries[targets[target].entry].amount);
                if advantage(side, value, chosen) > self.tie {
                    (link.chosen, has_changed) = (option, true);
                }
            }
        }
        has_changed
    }
}
