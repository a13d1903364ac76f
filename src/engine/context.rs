//! What every solver works with: a plan, and the caches, the pruner, the budget and the policy that go with it.

use std::rc::Rc;

use super::cache::{
    Armies, Assignments, Breadth, Cast, Choices, Comparisons, Distribution, Distributions, Joint, Position,
    Salvo, Salvos, Tallies,
};
use super::policy::{RetreatPolicy, RetreatSearch, Tactics};
use super::strategy::Strategy;
use super::transition::{Start, StateId, Transition};
use crate::dice::Pruner;
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{
    Army, Change, Changes, Ending, Exchange, Fire, Node, Offer, Plan, Policy, Redo, State, Strike, Then,
};

/// With this many units in all and hits of several kinds, a battle may drop 1e-9 rather than 1e-12.
const LARGE_FLEETS: usize = 50;
/// Likewise with effects or assigned hits, which multiply the armies.
const LARGE_WITH_EFFECTS: usize = 24;

pub struct Engine<'a> {
    pub plan: &'a Plan,
    pub budget: &'a Budget,
    pub pruner: Pruner,
    pub armies: Pair<Armies<'a>>,
    pub(super) comparisons: Rc<Comparisons>,
    pub(super) choices: Pair<Choices<'a>>,
    salvos: Pair<Salvos<'a>>,
    distributions: Distributions,
    assignments: Assignments,
    pub(super) tallies: Tallies,
    pub(super) tactics: Pair<Tactics>,
    /// The options that the players choose among.
    pub(super) breadth: Breadth,
    /// What they choose by, if it has been searched for.
    pub(super) strategy: Option<Box<Strategy>>,
    /// Whether those who play their best truly do. If not, they follow a rule.
    pub is_exact: bool,
    /// The side whose retreat is searched.
    pub(super) retreater: Role,
    pub(super) retreat_search: RetreatSearch,
    /// The sides' own orders at first. Advice sets them aside, or gives its own.
    retreats: Pair<RetreatPolicy>,
    last_distinct_round: u32,
}

pub enum Verdict {
    Over(Ending, Position),
    FightOn(Position),
}

impl<'a> Engine<'a> {
    pub fn new(plan: &'a Plan, budget: &'a Budget) -> Self {
        Self::with_tactics(plan, Pair::from_fn(|role| Tactics::new(plan, role)), budget)
    }

    fn with_tactics(plan: &'a Plan, tactics: Pair<Tactics>, budget: &'a Budget) -> Self {
        budget.start_battle();
        let armies = Pair::from_fn(|role| Armies::new(plan, role, tactics, budget));
        let mut engine = Self {
            plan,
            budget,
            pruner: pruner(plan, &armies),
            armies,
            comparisons: Rc::default(),
            salvos: Pair::from_fn(|role| Salvos::new(plan, role, budget)),
            distributions: Distributions::default(),
            assignments: Assignments::default(),
            tallies: Tallies::default(),
            retreat_search: RetreatSearch::None,
            retreats: Pair::default(),
            choices: Pair::default(),
            tactics,
            breadth: Breadth::Script,
            strategy: None,
            is_exact: true,
            retreater: Attacker,
            last_distinct_round: 0,
        };
        engine.set_retreats(ordered_retreats(plan));
        engine
    }

    /// Forgets all that it has worked out, to play another way. The armies of `starts` get their new numbers.
    pub(super) fn restart(&mut self, tactics: Pair<Tactics>, breadth: Breadth, starts: &mut [Start]) {
        let old = std::mem::replace(self, Self::with_tactics(self.plan, tactics, self.budget));
        for (armies, _) in starts {
            *armies =
                Pair::from_fn(|role| self.armies[role].intern(old.armies[role].roster(armies[role]).clone()));
        }
        (self.breadth, self.is_exact) = (breadth, old.is_exact);
        (self.retreat_search, self.retreater) = (old.retreat_search, old.retreater);
        self.set_retreats(old.retreats);
    }

    /// Goes back to how it was when it was new. The armies of `starts` get their new numbers.
    pub fn reset(&mut self, starts: &mut [Start]) {
        self.restart(Pair::from_fn(|role| Tactics::new(self.plan, role)), Breadth::Script, starts);
        (self.is_exact, self.retreat_search) = (true, RetreatSearch::None);
        self.set_retreats(ordered_retreats(self.plan));
    }

    /// Sets a side's orders to retreat aside, to find its best.
    pub fn search_retreat(&mut self, role: Role) {
        self.set_retreats(self.retreats.clone().with(role, RetreatPolicy::default()));
        (self.retreat_search, self.retreater) = (RetreatSearch::Optimise, role);
    }

    pub(super) fn next_round(&self, state: StateId) -> StateId {
        StateId { round: self.round_after(state.round), step: 0, ..state }
    }

    /// What the rules say of a state, unless its round is over.
    pub(super) fn node(&self, StateId { round, step, armies }: StateId) -> Option<Node<'a>> {
        Some(self.plan.phase(round).steps.get(step)?.play(self.plan, self.state(round, armies)))
    }

    /// Whether following a node may lead to more than one state.
    pub(super) fn branches(&self, node: &Node) -> bool {
        match node {
            Node::Chance(..) => true,
            Node::Decision(offers) => {
                self.retreat_search != RetreatSearch::None
                    && matches!(offers[self.retreater], Some(Offer::Retreat { .. }))
            }
            Node::Terminal(_) | Node::Forced(..) => false,
        }
    }

    /// Plays one step by the scripts. Every solver must agree with this.
    pub(super) fn follow(&mut self, state: StateId, node: Node) -> Result<Transition> {
        Ok(match node {
            Node::Terminal(ending) => Transition::End(ending, self.aftermath(state.armies)),
            Node::Forced(changes, then) => {
                Transition::Go(state.then(self.plan, then, self.changed(state.armies, changes)))
            }
            Node::Chance(changes, fire, then) => {
                let next = state.then(self.plan, then, self.changed(state.armies, changes));
                self.roll(fire, next)?
            }
            Node::Decision(offers) => self.decide(state, offers, self.branches(&node)),
        })
    }

    pub(super) fn changed(&mut self, armies: Position, changes: Changes) -> Position {
        Pair::from_fn(|role| {
            changes[role].map_or(armies[role], |change| self.armies[role].change(armies[role], change))
        })
    }

    /// The dice are those of the armies in `next`, and so are the losses.
    fn roll(&mut self, fire: Fire, next: StateId) -> Result<Transition> {
        match fire {
            Fire::Exchange(exchange) => {
                let (armies, salvos) = self.exchange(exchange, next.armies);
                self.take_fire(StateId { armies, ..next }, Pair::from_fn(|role| &*salvos[role]))
            }
            Fire::Table(exchange, redo, effect) => {
                Ok(Transition::Chance(next, self.cast(exchange, redo, effect, next.armies)?))
            }
            Fire::Strike(strike) => {
                let salvos = self.strike(strike, next.armies);
                self.take_fire(next, Pair::from_fn(|role| &*salvos[role]))
            }
            Fire::Comparison(_) | Fire::Turn(_) => {
                // Without a strategy, no choice is left open.
                let Some(joint) = self.joint(fire, next.armies)? else { return Ok(Transition::Go(next)) };
                let outcomes =
                    joint.outcomes().map(|(chance, left)| (Pair::from_fn(|role| left[role].place()), chance));
                Ok(Transition::Joint(next, outcomes.collect(), 0.0))
            }
        }
    }

    /// What each side fires, and both armies once they have.
    pub(super) fn exchange(&mut self, exchange: &Exchange, armies: Position) -> (Position, Pair<Rc<Salvo>>) {
        let salvos = Pair::from_fn(|role| self.salvo(exchange, armies, role).clone());
        let spent = Pair::from_fn(|role| {
            (salvos[role].spends | exchange.watchers | exchange.offered != 0)
                .then_some(Change::Fired(salvos[role].spends))
        });
        (self.changed(armies, spent), salvos)
    }

    /// What each side fires, where only one does.
    pub(super) fn strike(&mut self, strike: Strike, armies: Position) -> Pair<Rc<Salvo>> {
        let salvo = self.salvos[strike.by].in_strike(&mut self.armies, strike, armies[strike.by]);
        Pair::<Rc<Salvo>>::default().with(strike.by, salvo)
    }

    /// What both sides' dice can show on the table.
    pub(super) fn cast(
        &mut self,
        exchange: &Exchange,
        redo: Pair<Redo>,
        effect: Option<u8>,
        armies: Position,
    ) -> Result<Pair<Rc<Distribution>>> {
        let mut cast = |role| {
            self.tallies.get(&mut self.armies, armies, role, Cast { exchange, redo: redo[role], effect })
        };
        let (rows, columns) = (cast(Attacker)?, cast(Defender)?);
        // Every pair is a state of the same rank, and their numbers may lie far apart.
        let width = 40 * columns.armies.len() + self.armies[Defender].count();
        self.budget.check_holding(width.saturating_mul(rows.armies.len()))?;
        Ok(Pair([rows, columns]))
    }

    /// For compared dice and for a turn, if any dice are rolled.
    pub(super) fn joint(&mut self, fire: Fire, armies: Position) -> Result<Option<Joint>> {
        let sides = (&mut self.armies, &mut self.choices);
        match fire {
            Fire::Comparison(comparison) => {
                self.comparisons.branches(comparison, sides, armies, self.breadth)
            }
            Fire::Turn(turn) => self.assignments.branches(turn, sides, armies, self.breadth),
            _ => Ok(None),
        }
    }

    fn take_fire(&mut self, next: StateId, salvos: Pair<&Salvo>) -> Result<Transition> {
        if salvos.0.iter().all(|salvo| salvo.shots.is_empty()) {
            return Ok(Transition::Go(next));
        }
        let threshold = self.pruner.threshold();
        let mut left = |role: Role| {
            self.distributions.get(
                role,
                &mut self.armies[role],
                next.armies[role],
                salvos[role.enemy()],
                threshold,
            )
        };
        Ok(Transition::Chance(next, Pair([left(Attacker)?, left(Defender)?])))
    }

    /// The policy answers each offer. If a retreat `is_open`, that answer is the first option of a decision.
    fn decide(&mut self, state: StateId, offers: Pair<Option<Offer>>, is_open: bool) -> Transition {
        let taken =
            Pair::from_fn(|role| offers[role].filter(|&offer| self.accepts(role, offer, state.armies)));
        let armies = self.changed(state.armies, Pair(taken.0.map(|offer| offer.map(Offer::change))));
        let (next, role) = (state.then(self.plan, Then::NextStep, armies), self.retreater);
        let Some(offer) = offers[role].filter(|_| is_open) else { return Transition::Go(next) };
        let is_free = self.retreat_search == RetreatSearch::Optimise;
        Transition::Decision(
            next,
            is_free.then(|| armies.with(role, self.armies[role].change(state.armies[role], offer.change()))),
        )
    }

    pub(super) fn accepts(&self, role: Role, offer: Offer, armies: Position) -> bool {
        match offer {
            Offer::Hold(_) => false,
            Offer::Retreat { after_round } => {
                self.retreats[role].orders.after_round == Some(after_round)
                    || self.retreats_from(armies, role)
            }
            Offer::RollAgain(again) => {
                self.armies[role].script.rolls_again(again, &self.army(armies, role.enemy()).roster)
            }
            Offer::Effect { place, .. } => {
                self.armies[role].script.plays(&self.plan.effects[usize::from(place)])
            }
        }
    }

    /// Plays the steps between the dice of `round` and the next round, while no decision is open.
    pub(super) fn judge(&mut self, round: u32, armies: Position) -> Verdict {
        let mut state = StateId::judging(self.plan, round, armies);
        while let Some(node) = self.node(state) {
            match self.follow(state, node) {
                Ok(Transition::Go(next)) => state = next,
                Ok(Transition::End(ending, armies)) => return Verdict::Over(ending, armies),
                _ => unreachable!("a judgement rolls no dice"),
            }
        }
        Verdict::FightOn(state.armies)
    }

    /// What `role` fires.
    pub(super) fn salvo(&mut self, exchange: &Exchange, armies: Position, role: Role) -> &Rc<Salvo> {
        self.salvos[role].in_exchange(&mut self.armies, exchange, armies)
    }

    pub fn retreats(&self) -> &Pair<RetreatPolicy> {
        &self.retreats
    }

    /// Returns those that they replace.
    pub fn set_retreats(&mut self, retreats: Pair<RetreatPolicy>) -> Pair<RetreatPolicy> {
        let replaced = std::mem::replace(&mut self.retreats, retreats);
        self.last_distinct_round = self.last_rounds().fold(self.plan.first_round.is_some().into(), u32::max);
        replaced
    }

    pub(super) fn retreats_from(&self, armies: Position, role: Role) -> bool {
        self.retreats[role].retreats(role, armies, self.state(0, armies).armies)
    }

    /// The rounds after which a side retreats, or time is up.
    pub(super) fn last_rounds(&self) -> impl Iterator<Item = u32> {
        let ordered = self.retreats.0.iter().filter_map(|policy| policy.orders.after_round);
        ordered.chain(self.plan.round.steps.iter().filter_map(|step| step.last_round()))
    }

    /// The round that stands for all those from which on the number makes no difference.
    pub(super) fn repeating_round(&self) -> u32 {
        self.last_distinct_round + 1
    }

    pub(super) fn round_after(&self, round: u32) -> u32 {
        round.min(self.last_distinct_round) + 1
    }

    pub(super) fn state(&self, round: u32, armies: Position) -> State<'_> {
        State { round, armies: Pair::from_fn(|role| self.army(armies, role)) }
    }

    pub fn army(&self, armies: Position, role: Role) -> &Army {
        self.armies[role].get(armies[role])
    }

    pub(super) fn ranks(&self, armies: Position) -> Pair<usize> {
        Pair::from_fn(|role| self.army(armies, role).rank)
    }

    /// What is left of these armies once the battle is over.
    pub(super) fn aftermath(&mut self, armies: Position) -> Position {
        self.changed(armies, self.plan.aftermath)
    }

    pub fn succeeds(&self, role: Role, ending: Ending, armies: Position) -> bool {
        self.plan.is_success(ending, self.army(armies, Attacker)) == (role == Attacker)
    }

    /// The defender's cost lost, less the attacker's.
    pub fn swing(&self, armies: Position) -> f64 {
        self.army(armies, Defender).cost_lost - self.army(armies, Attacker).cost_lost
    }
}

fn ordered_retreats(plan: &Plan) -> Pair<RetreatPolicy> {
    Pair(plan.orders.0.map(|orders| RetreatPolicy { orders: orders.retreat, ..RetreatPolicy::default() }))
}

fn pruner(plan: &Plan, armies: &Pair<Armies>) -> Pruner {
    let units: usize = armies.0.iter().map(|armies| armies.full().survivors).sum();
    let is_large = (units >= LARGE_FLEETS && plan.has_restricted_hits())
        || (units >= LARGE_WITH_EFFECTS && (plan.in_turn || !plan.effects.is_empty()));
    // Effects multiply the armies.
    let variety = if plan.effects.is_empty() || !is_large { 1 } else { 6 };
    let states = variety * armies.0.iter().map(|armies| armies.count()).product::<usize>();
    if is_large { Pruner::coarse(states) } else { Pruner::fine(states) }
}
