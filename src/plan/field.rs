//! A plan being played: the armies found so far, and the one function that says what follows a state.

use super::fates::KnownFates;
use super::mechanics::targeting::Reach;
use super::mechanics::{capacity, defenceless, effects, initiative, retreat, submerge};
use super::salvo::Salvos;
use super::{Armies, Army, Ending, Node, Plan, Position, State, Step, Types, armies::Change};
use crate::dice::{Hits, Pruner};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

/// With this many units in all and hits of several kinds, a battle may drop 1e-9 rather than 1e-12.
const LARGE_FLEETS: usize = 50;
/// Likewise with effects or assigned hits, which multiply the armies.
const LARGE_WITH_EFFECTS: usize = 24;

pub struct Field<'a> {
    pub plan: &'a Plan,
    pub armies: Pair<Armies<'a>>,
    pub budget: &'a Budget,
    pub pruner: Pruner,
    pub deliberation: Deliberation,
    pub aiming: initiative::Aiming,
    /// The plan's at first. Advice sets them aside, or gives its own.
    pub(super) orders: Pair<retreat::Orders>,
    pub(super) salvos: Pair<Salvos>,
    pub(super) fates: KnownFates,
    /// Whose dice are sure to be rolled in every round, and at whom.
    sure_fire: Pair<Vec<Reach>>,
    last_distinct_round: u32,
}

/// What becomes of the attacker's decision to retreat.
#[derive(Clone, Copy, PartialEq)]
pub enum Deliberation {
    /// It follows its orders.
    None,
    /// It fights on, but as a choice, so that what that is worth gets recorded.
    FightOn,
    /// It is a choice.
    Free,
}

pub enum Verdict {
    Over(Ending, Position),
    FightOn(Position),
}

impl<'a> Field<'a> {
    pub fn new(plan: &'a Plan, budget: &'a Budget) -> Self {
        let armies = Pair::from_fn(|role| Armies::new(plan, role, budget));
        let units: usize = armies.0.iter().map(|armies| armies.full().survivors).sum();
        let is_large = (units >= LARGE_FLEETS && plan.has_restricted_hits())
            || (units >= LARGE_WITH_EFFECTS && (plan.in_turn || !plan.effects.is_empty()));
        // Effects multiply the armies.
        let variety = if plan.effects.is_empty() || !is_large { 1 } else { 6 };
        let states = variety * armies.0.iter().map(|armies| armies.count()).product::<usize>();
        let mut field = Self {
            plan,
            armies,
            budget,
            pruner: if is_large { Pruner::coarse(states) } else { Pruner::fine(states) },
            deliberation: Deliberation::None,
            aiming: initiative::Aiming::default(),
            orders: Pair::default(),
            salvos: Pair::default(),
            fates: KnownFates::default(),
            sure_fire: Pair::from_fn(|role| sure_fire(plan, role)),
            last_distinct_round: 0,
        };
        field.give_orders(plan.orders.clone());
        field
    }

    /// Plays one step. This is the only definition of the rules: every engine must agree with it.
    #[inline(always)]
    pub fn next(&mut self, state: State) -> Result<Node> {
        Ok(match self.plan.step(state) {
            Step::Fire(exchange) => exchange.play(self, state)?,
            Step::Compare(comparison) => comparison.play(self, state),
            Step::Aim(turn) => turn.play(self, state)?,
            Step::Act(effect) => effects::act(self, state, *effect)?,
            Step::React => effects::react(self, state)?,
            Step::Rest(role) => {
                let rested = self.armies[*role].change(state.armies[*role], Change::Rest);
                Node::Go(state.then(state.armies.with(*role, rested)))
            }
            Step::Join(effect) => effects::join(self, state, *effect),
            Step::Defenceless(rule) => defenceless::play(self, state, rule),
            Step::Submerge { units, detectors } => submerge::play(self, state, *units, *detectors),
            Step::Over => {
                self.over(state.armies).map_or(state.pass(), |ending| self.end(ending, state.armies))
            }
            Step::Stalemate if !self.can_hit(state, Attacker) && !self.can_hit(state, Defender) => {
                self.end(Ending::Stalemate, state.armies)
            }
            Step::TimeUp(round) if state.round == *round => self.end(Ending::Stalemate, state.armies),
            Step::Stalemate | Step::TimeUp(_) => state.pass(),
            Step::Decide => retreat::decide(self, state),
            Step::Leave => retreat::leave(self, state),
            Step::NextRound => Node::Go(State { round: self.round_after(state.round), step: 0, ..state }),
        })
    }

    /// Plays the steps between the dice of `round` and the next round, while nobody deliberates.
    pub fn judge(&mut self, round: u32, armies: Position) -> Verdict {
        let mut state = self.plan.judging(round, armies);
        while !matches!(self.plan.step(state), Step::NextRound) {
            match self.next(state) {
                Ok(Node::Go(next)) => state = next,
                Ok(Node::End(ending, armies)) => return Verdict::Over(ending, armies),
                _ => unreachable!("a judgement rolls no dice"),
            }
        }
        Verdict::FightOn(state.armies)
    }

    /// Has the players aim by a fixed rule, and forgets the armies that were found since there were so many.
    pub fn aim_by_rule(&mut self, armies: Pair<usize>) {
        Role::BOTH.into_iter().for_each(|role| self.armies[role].forget_from(armies[role]));
        self.aiming = initiative::Aiming::by_rule();
        (self.salvos, self.fates) = Default::default();
    }

    pub fn orders(&self) -> &Pair<retreat::Orders> {
        &self.orders
    }

    /// Returns those that they replace.
    pub fn give_orders(&mut self, orders: Pair<retreat::Orders>) -> Pair<retreat::Orders> {
        let replaced = std::mem::replace(&mut self.orders, orders);
        self.last_distinct_round = self.last_rounds().fold(self.plan.first_round.is_some().into(), u32::max);
        replaced
    }

    /// The rounds after which a side retreats, or time is up.
    pub fn last_rounds(&self) -> impl Iterator<Item = u32> {
        let time_up = self.plan.round.steps.iter().find_map(|step| match step {
            Step::TimeUp(round) => Some(*round),
            _ => None,
        });
        [self.orders[Attacker].after_round, self.orders[Defender].after_round, time_up].into_iter().flatten()
    }

    /// The round that stands for all those from which on the number makes no difference.
    #[inline(always)]
    pub fn repeating_round(&self) -> u32 {
        self.last_distinct_round + 1
    }

    #[inline(always)]
    pub fn round_after(&self, round: u32) -> u32 {
        round.min(self.last_distinct_round) + 1
    }

    #[inline(always)]
    pub fn army(&self, armies: Position, role: Role) -> &Army {
        self.armies[role].get(armies[role])
    }

    #[inline(always)]
    pub fn ranks(&self, armies: Position) -> Pair<usize> {
        Pair::from_fn(|role| self.army(armies, role).rank)
    }

    /// A quick test that implies [`can_hit`](Self::can_hit), and that nearly every position passes.
    #[inline(always)]
    pub fn surely_hits(&self, armies: Position, role: Role) -> bool {
        let (armed, enemies) = (self.army(armies, role).armed, self.army(armies, role.enemy()).engaged);
        self.sure_fire[role].iter().any(|reach| reach.shooters & armed != 0 && reach.targets & enemies != 0)
    }

    pub(super) fn can_hit(&mut self, state: State, role: Role) -> bool {
        self.surely_hits(state.armies, role) || self.reach(state, role) != 0
    }

    /// The enemy types that `role` could hit in the next round, or 0 if none that is there.
    pub(super) fn reach(&mut self, state: State, role: Role) -> Types {
        let mut reach = 0;
        for step in &self.plan.phase(state.round + 1).steps {
            reach |= match step {
                Step::Fire(exchange) => self.salvo(exchange, state.armies, role).reach,
                Step::Compare(_) => Types::MAX,
                Step::Aim(turn) if turn.role == role && turn.units(self, state.armies) > 0 => Types::MAX,
                _ => 0,
            };
            if reach == Types::MAX {
                break;
            }
        }
        reach
    }

    #[inline(always)]
    fn over(&self, armies: Position) -> Option<Ending> {
        let has_fled = |role: Role| submerge::has_hidden(&self.armies[role], armies[role]);
        match Pair::from_fn(|role| self.army(armies, role).engaged_units).0 {
            [0, 0] if has_fled(Attacker) || has_fled(Defender) => Some(Ending::Stalemate),
            [0, 0] => Some(Ending::BothDestroyed),
            [_, 0] => Some(Ending::AttackerWins),
            [0, _] => Some(Ending::DefenderWins),
            _ => None,
        }
    }

    pub(super) fn end(&mut self, ending: Ending, armies: Position) -> Node {
        Node::End(ending, self.aftermath(armies))
    }

    /// What is left of these armies once the battle is over.
    pub fn aftermath(&mut self, armies: Position) -> Position {
        Pair::from_fn(|role| capacity::strand(&mut self.armies[role], armies[role], self.plan.stranded[role]))
    }

    /// Whether a side has what the battle is for: the capture or its failure where there is one, or else the win.
    pub fn succeeds(&self, role: Role, ending: Ending, armies: Position) -> bool {
        match (self.plan.capturers, role) {
            (0, Attacker) => ending == Ending::AttackerWins,
            (0, Defender) => ending == Ending::DefenderWins,
            (capturers, _) => {
                let captures =
                    ending == Ending::AttackerWins && self.army(armies, Attacker).engaged & capturers != 0;
                captures == (role == Attacker)
            }
        }
    }

    /// The defender's cost lost, less the attacker's.
    pub fn swing(&self, armies: Position) -> f64 {
        self.army(armies, Defender).cost_lost - self.army(armies, Attacker).cost_lost
    }

    /// No hits yet, by `role`. Without effects, hits beyond the enemy's hit points change nothing.
    pub fn no_hits(&self, role: Role) -> Hits {
        let hit_points = self.armies[role.enemy()].full().hit_points;
        Hits::none(if self.plan.effects.is_empty() { hit_points } else { usize::MAX / 2 })
    }
}

fn sure_fire(plan: &Plan, role: Role) -> Vec<Reach> {
    let last = plan.round.steps.iter().rev().find_map(|step| match step {
        Step::Fire(exchange) => {
            Some(exchange.volleys[role].first().filter(|volley| volley.effects == 0).and_then(|volley| {
                // A cap on dice may leave only those that have no target.
                (volley.rations.is_empty() || volley.reaches.len() == 1).then(|| volley.reaches.clone())
            }))
        }
        Step::Compare(_) => Some(Some(vec![Reach::fixed(Types::MAX, Types::MAX)])),
        _ => None,
    });
    last.flatten().unwrap_or_default()
}
