//! What states are worth to the attacker when both sides choose their best. They are worked out on demand, and kept.

use super::flow::Flow;
use super::gains::{Gains, advantage, is_known, matters};
use super::layer::Layer;
use super::tables::Tables;
use crate::engine::{Appraisal, Decision};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{ArmyId, Branch, Choice, Ending, Field, Node, Position, State, Step};

/// Of chances, a difference that is only rounding.
const TIE_OF_CHANCES: f64 = 1e-13;

/// What the attacker wants, and the defender does not.
pub struct Goal<'g> {
    pub worth: &'g mut dyn FnMut(&mut Field, Ending, Position) -> f64,
    /// Worths that differ by no more are equally good.
    pub tie: f64,
}

impl<'g> Goal<'g> {
    pub fn chance(worth: &'g mut dyn FnMut(&mut Field, Ending, Position) -> f64) -> Self {
        Self { worth, tie: TIE_OF_CHANCES }
    }

    #[inline(always)]
    pub fn worth(&mut self, field: &mut Field, ending: Ending, armies: Position) -> f64 {
        (self.worth)(field, ending, armies)
    }
}

#[derive(Default)]
pub struct Worths {
    /// A cell that is all zero bits is not known yet, so a worth of 0 is kept as -0.
    known: Tables,
    /// If present, only the states marked here matter, and the rest count as 0.
    marks: Option<Tables>,
    tie: f64,
    /// Layers that wait for the states beyond them, each with its first state and the place in `missing` of those.
    open: Vec<(Layer, State, usize)>,
    missing: Vec<State>,
    spare: Vec<Layer>,
}

impl Worths {
    /// For the states that are at all likely from any of `roots`.
    pub fn near(field: &mut Field, roots: &[State], tie: f64) -> Result<Self> {
        // Where every hit is a choice, every state is likely by some choice.
        let marks = if field.plan.has_aiming() { None } else { Some(Flow::scout(field, roots)?) };
        Ok(Self { marks, tie, ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.known.cells() == 0
    }

    /// Takes a worth as known.
    #[inline(always)]
    pub fn learn(&mut self, state: State, worth: f64) {
        self.known.replace(state, if worth == 0.0 { -0.0 } else { worth });
    }

    /// The worth of a state. The goal must be the same in every call.
    pub fn of(&mut self, field: &mut Field, goal: &mut Goal, root: State) -> Result<f64> {
        self.tie = goal.tie;
        self.open.clear();
        self.missing.clear();
        self.missing.push(root);
        loop {
            if self.missing.len() > self.open.last().map_or(0, |open| open.2) {
                let state = self.missing.pop().unwrap_or(root);
                if !is_known(self.known.get(state)) {
                    let layer = self.build(field, state)?;
                    self.close(field, goal, layer, state)?;
                }
            } else if let Some((layer, state, _)) = self.open.pop() {
                self.close(field, goal, layer, state)?;
            } else {
                return Ok(self.known.get(root) + 0.0);
            }
        }
    }

    /// The first of the best among so many options.
    #[inline(always)]
    pub(super) fn best(&self, chooser: Role, count: usize, option: impl Fn(usize) -> State) -> usize {
        let mut best = (0, if count > 1 { self.known.get(option(0)) } else { 0.0 });
        for place in 1..count {
            let worth = self.known.get(option(place));
            if is_known(worth) && is_known(best.1) && advantage(chooser, worth, best.1) > self.tie {
                best = (place, worth);
            }
        }
        best.0
    }

    /// The best option of a branch that leads to the step of `next`.
    #[inline(always)]
    pub(super) fn best_of(&self, choice: &Choice, branch: &Branch, next: State) -> ArmyId {
        let option = |place| State { armies: choice.position(branch, branch.options[place]), ..next };
        branch.options[self.best(choice.chooser, branch.options.len(), option)]
    }

    /// The attacker's next decision from a state between rounds, whose worth is known.
    pub fn decision(&self, field: &mut Field, mut state: State) -> Result<Decision> {
        while !matches!(field.plan.step(state), Step::NextRound) {
            match field.next(state)? {
                Node::Go(next) => state = next,
                Node::Choice(choice) => {
                    let branch = &choice.branches[0];
                    let leaves = self.best_of(&choice, branch, state.then(state.armies)) != branch.options[0];
                    return Ok(if leaves { Decision::Retreat } else { Decision::FightOn });
                }
                _ => return Ok(Decision::Over),
            }
        }
        Ok(Decision::FightOn)
    }

    /// Shows `each` the decisions that have been worked out.
    pub fn each_decision(&self, field: &mut Field, each: &mut Appraisal) -> Result<()> {
        for round in 0..self.known.rounds() {
            let steps = &field.plan.phase(round).steps;
            let Some(step) = steps.iter().position(|step| matches!(step, Step::Decide)) else { continue };
            let grid = self.known.grid(State { round, step, armies: Pair([0; 2]) });
            for attacker in grid.rows() {
                for (defender, worth) in grid.row(attacker).iter().filter(|cell| is_known(cell.1)) {
                    let state = State { round, step, armies: Pair([attacker, defender]) };
                    let decision = self.decision(field, state)?;
                    each(field, state.armies, worth + 0.0, decision);
                }
            }
        }
        Ok(())
    }

    fn build(&mut self, field: &mut Field, first: State) -> Result<Layer> {
        let mut layer = self.spare.pop().unwrap_or_default();
        layer.clear();
        layer.place(field, first, &|_, state| is_known(self.known.get(state)))?;
        let ranks = field.ranks(layer.entries[0].state.armies);
        let is_beyond = |field: &Field, state: State| {
            field.ranks(state.armies) != ranks || is_known(self.known.get(state))
        };
        let mut place = 0;
        while place < layer.entries.len() {
            layer.expand(field, place, 0.0, &|state| matters(self.marks.as_ref(), state), &is_beyond)?;
            place += 1;
        }
        Ok(layer)
    }

    /// Solves a layer, or leaves it open if it leads to states that are not known yet.
    fn close(&mut self, field: &mut Field, goal: &mut Goal, mut layer: Layer, first: State) -> Result<()> {
        let before = self.missing.len();
        let mut gains = Gains { known: &self.known, marks: self.marks.as_ref(), missing: &mut self.missing };
        for entry in &mut layer.entries {
            entry.amount = gains.of(field, goal, entry);
        }
        if self.missing.len() > before {
            self.open.push((layer, first, before));
            return field
                .budget
                .check_holding(self.known.cells() + 2 * self.missing.len() + 200 * self.open.len());
        }
        let budget = field.budget;
        let mut endless = |armies| {
            let left = field.aftermath(armies);
            goal.worth(field, Ending::Stalemate, left)
        };
        let has_choices = layer.targets.len() > layer.links.len();
        let gains: Vec<f64> =
            layer.entries.iter().filter(|_| has_choices).map(|entry| entry.amount).collect();
        layer.solve_backwards(budget, &mut endless)?;
        // The defender first finds its best reply to the attacker's policy, and only then does that change.
        while has_choices && (self.improve(&mut layer, Defender) || self.improve(&mut layer, Attacker)) {
            layer
                .entries
                .iter_mut()
                .zip(&gains)
                .for_each(|(entry, &gain)| (entry.amount, entry.is_endless) = (gain, false));
            layer.solve_backwards(budget, &mut endless)?;
            budget.check()?;
        }
        for entry in layer.entries.iter().filter(|entry| !matches!(entry.node, Node::Go(_) | Node::End(..))) {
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
        for entry in entries
            .iter()
            .filter(|entry| matches!(&entry.node, Node::Choice(choice) if choice.chooser == side))
        {
            for link in &mut links[entry.links.clone()] {
                for option in link.targets.clone() {
                    let [worth, chosen] =
                        [option, link.chosen].map(|target| entries[targets[target].entry].amount);
                    if advantage(side, worth, chosen) > self.tie {
                        (link.chosen, has_changed) = (option, true);
                    }
                }
            }
        }
        has_changed
    }
}
