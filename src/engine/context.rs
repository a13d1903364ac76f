//! What every solver works with: a plan, and the caches, the pruner, the budget and the policy that go with it.

use std::rc::Rc;

use super::backward::Strategy;
use super::cache::{
    Armies, Assignments, Choice, Choices, Comparisons, Distribution, Distributions, Joint, Position, Roll,
    Rolls, Salvo, Salvos, WorkingSet,
};
use super::look::{Draw, Look, Stage};
use super::outcomes::{Dice, Outcomes};
use super::policy::RetreatPolicy;
use super::proof::Proof;
use super::state::{Play, Start, StateId};
use crate::dice::{Pruner, summed};
use crate::error::Result;
use crate::error::budget::{Budget, size};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Army, Change, Changes, Ending, Exchange, Fire, Node, Offer, Plan, State, Strike};

pub struct Engine<'a> {
    pub plan: &'a Plan,
    pub budget: &'a Budget,
    pub pruner: Pruner,
    pub armies: Pair<Armies<'a>>,
    pub(super) comparisons: Rc<Comparisons>,
    pub(super) choices: Pair<Choices>,
    salvos: Pair<Salvos<'a>>,
    rolls: Pair<Rolls>,
    distributions: Distributions,
    assignments: Assignments,
    /// What the choices are made by, unless that is the scripts.
    pub(super) strategy: Option<Box<Strategy>>,
    pub proof: Proof,
    /// The side whose best retreat is sought.
    pub(super) retreater: Option<Role>,
    /// The sides' own orders at first. Advice sets them aside, or gives its own.
    retreats: Pair<RetreatPolicy>,
    last_distinct_round: u32,
}

impl<'a> Engine<'a> {
    pub fn new(plan: &'a Plan, budget: &'a Budget) -> Self {
        Self::with_scripts(plan, false, budget)
    }

    pub(super) fn with_scripts(plan: &'a Plan, is_thrifty: bool, budget: &'a Budget) -> Self {
        budget.start_battle();
        let armies = Pair::from_fn(|role| Armies::new(plan, role, is_thrifty, budget));
        let mut engine = Self {
            plan,
            budget,
            pruner: pruner(plan, &armies),
            choices: Pair::default(),
            armies,
            comparisons: Rc::default(),
            salvos: Pair::from_fn(|role| Salvos::new(plan, role, budget)),
            rolls: Pair::default(),
            distributions: Distributions::default(),
            assignments: Assignments::default(),
            strategy: None,
            proof: Proof::Exact,
            retreater: None,
            retreats: Pair::default(),
            last_distinct_round: 0,
        };
        engine.set_retreats(ordered_retreats(plan));
        engine
    }

    /// Takes over another engine's orders, and gives the armies of its `starts` their numbers here.
    pub(super) fn adopt(&mut self, other: &Self, starts: &mut [Start]) {
        for (armies, _) in starts {
            *armies = Pair::from_fn(|role| {
                self.armies[role].intern(other.armies[role].roster(armies[role]).clone())
            });
        }
        self.retreater = other.retreater;
        self.set_retreats(other.retreats.clone());
    }

    /// Sets a side's orders to retreat aside, to find its best.
    pub fn search_retreat(&mut self, role: Role) {
        self.set_retreats(self.retreats.clone().with(role, RetreatPolicy::default()));
        self.retreater = Some(role);
    }

    pub(super) fn next_round(&self, state: StateId) -> StateId {
        StateId { round: self.round_after(state.round), step: 0, ..state }
    }

    /// What the rules say of a state, unless its round is over.
    pub(super) fn node(&self, StateId { round, step, armies }: StateId) -> Option<Node<'a>> {
        Some(self.plan.phase(round).steps.get(step)?.play(self.plan, self.state(round, armies)))
    }

    pub(super) fn changed(&mut self, armies: Position, changes: Changes) -> Position {
        Pair::from_fn(|role| {
            changes[role].map_or(armies[role], |change| self.armies[role].change(armies[role], change))
        })
    }

    /// What each side fires, and both armies once they have.
    pub(super) fn exchange(
        &mut self,
        exchange: &Exchange,
        armies: Position,
    ) -> Result<(Position, Pair<Rc<Salvo>>)> {
        let is_watched = exchange.watchers & self.state(0, armies).playable() != 0;
        let mut salvo = |role: Role| match is_watched {
            true => self.salvos[role].on_table(&mut self.armies, exchange, armies),
            false => Ok(self.salvo(exchange, armies, role).clone()),
        };
        let salvos = Pair([salvo(Attacker)?, salvo(Defender)?]);
        let spent = Pair::from_fn(|role| {
            (salvos[role].spends | exchange.offered != 0).then_some(Change::Spend(salvos[role].spends))
        });
        Ok((self.changed(armies, spent), salvos))
    }

    /// What each side fires, where only one does.
    pub(super) fn strike(&mut self, strike: Strike, armies: Position) -> Pair<Rc<Salvo>> {
        let salvo = self.salvos[strike.by].in_strike(&mut self.armies, strike, armies[strike.by]);
        Pair::<Rc<Salvo>>::default().with(strike.by, salvo)
    }

    /// For compared dice and for a turn, if any dice are rolled.
    pub(super) fn joint(&mut self, fire: Fire, next: StateId, play: Play) -> Result<Option<Joint>> {
        let (sides, scopes) =
            ((&mut self.armies, &mut self.choices), Pair::from_fn(|role| play.scope(role, next.round)));
        match fire {
            Fire::Comparison(comparison) => self.comparisons.branches(comparison, sides, next.armies, scopes),
            Fire::Turn(turn) => {
                self.assignments.branches(turn, sides, next.armies, scopes[turn.role.enemy()])
            }
            _ => Ok(None),
        }
    }

    /// Changes a side's working set, and forgets what followed from the old one.
    pub(super) fn revise<T>(&mut self, role: Role, change: impl FnOnce(&mut WorkingSet, &Armies) -> T) -> T {
        self.rolls[role].forget();
        self.assignments.forget(&self.armies[role]);
        self.choices[role].revise(|set| change(set, &self.armies[role]))
    }

    /// `next` is where the dice lead.
    pub(super) fn outcomes(&mut self, dice: &Dice, next: StateId, play: Play) -> Result<Outcomes> {
        Ok(match dice {
            Dice::None(choices) => Outcomes::Together(vec![(*choices, 1.0)]),
            Dice::Joint(joint) => Outcomes::Together(joint.outcomes().collect()),
            Dice::Salvos(taken) => match self.look(taken, next, play)? {
                Some(look) => {
                    self.budget.check_holding(look.numbers())?;
                    Outcomes::Look(look.draw(), Rc::new(look))
                }
                None => {
                    let mut rolls = Pair::<Roll>::default();
                    for role in Role::BOTH {
                        self.roll(&taken[role], next, role, play, &mut rolls[role])?;
                    }
                    Outcomes::Apart(rolls)
                }
            },
        })
    }

    /// What the players may do to the dice before each side takes its salvo, if anything.
    #[inline]
    pub(super) fn look(
        &mut self,
        taken: &Pair<Rc<Salvo>>,
        next: StateId,
        play: Play,
    ) -> Result<Option<Look>> {
        let Some(mut look) = Look::new(&mut self.armies, taken, next.armies, play)? else { return Ok(None) };
        look.assign(|armies, role| {
            let start = self.find_roll(&taken[role], StateId { armies, ..next }, role, play)?;
            Ok(self.rolls[role].by_tally(start, &taken[role]))
        })?;
        Ok(Some(look))
    }

    /// Sets `roll` to what a salvo leaves one side to choose.
    pub(super) fn roll(
        &mut self,
        salvo: &Salvo,
        next: StateId,
        role: Role,
        play: Play,
        roll: &mut Roll,
    ) -> Result<()> {
        let start = self.find_roll(salvo, next, role, play)?;
        self.rolls[role].weigh(start, salvo, roll);
        Ok(())
    }

    /// What a salvo can leave to choose, without the chances.
    pub(super) fn support(
        &mut self,
        salvo: &Salvo,
        next: StateId,
        role: Role,
        play: Play,
    ) -> Result<Vec<Choice>> {
        let start = self.find_roll(salvo, next, role, play)?;
        Ok(self.rolls[role].support(start).collect())
    }

    #[inline]
    fn find_roll(&mut self, salvo: &Salvo, next: StateId, role: Role, play: Play) -> Result<usize> {
        let side = (&mut self.armies[role], &mut self.choices[role]);
        self.rolls[role].find(side, next.armies[role], salvo, play.scope(role, next.round))
    }

    /// What its script leaves of each side that takes these salvos.
    pub(super) fn take_fire(
        &mut self,
        armies: Position,
        salvos: &Pair<Rc<Salvo>>,
    ) -> Result<Pair<Rc<Distribution>>> {
        let threshold = self.pruner.threshold();
        let mut left = |role: Role| {
            self.distributions.get(role, &mut self.armies[role], armies[role], &salvos[role], threshold)
        };
        Ok(Pair([left(Attacker)?, left(Defender)?]))
    }

    /// Likewise after a second look, for each way in which the dice come to stand. The attacker's has the chance of that way.
    pub(super) fn take_look(&self, look: &Look) -> Result<Vec<Pair<Rc<Distribution>>>> {
        let left = |Draw { stage, chances, .. }| {
            let (Stage { armies, left, .. }, total) =
                (&look.stages[stage], chances[Attacker].iter().map(|it| it.1).sum::<f64>());
            Pair::from_fn(|role| {
                let scaled = |chance: f64| if role == Attacker { chance * total } else { chance / total };
                let each = chances[role.enemy()].iter().map(|it| (left[role][it.0].index(), scaled(it.1)));
                Rc::new(Distribution::new(&self.armies[role], armies[role], summed(each), 0.0))
            })
        };
        Ok(look.follow_scripts(self.budget)?.into_iter().map(left).collect())
    }

    pub(super) fn accepts(&self, role: Role, offer: Offer, armies: Position) -> bool {
        match offer {
            Offer::Hold(_) | Offer::Leave(_) => false,
            Offer::Retreat { after_round } => {
                self.retreats[role].orders.after_round == Some(after_round)
                    || self.retreats_from(armies, role)
            }
            Offer::Effect { .. } => true,
        }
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
    let is_large = (units >= size::LARGE_FLEETS && plan.has_restricted_hits())
        || (units >= size::LARGE_WITH_EFFECTS && (plan.in_turn || !plan.effects.is_empty()));
    // Effects multiply the armies.
    let variety = if plan.effects.is_empty() || !is_large { 1 } else { 6 };
    let states = variety * armies.0.iter().map(|armies| armies.count()).product::<usize>();
    if is_large { Pruner::coarse(states) } else { Pruner::fine(states) }
}
