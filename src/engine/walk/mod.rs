//! Follows one battle as it is fought: each roll and each choice in turn, with what every option is worth.

mod reports;

use std::rc::Rc;

pub use reports::{Count, Report, Reports};

use super::cache::{ArmyId, Breadth, Choice, EventId, Position, Roll, Tallies, assigned};
use super::context::Engine;
use super::payoff::{Payoff, success};
use super::search::{Dice, Moves, Search, breadth_in, moves, shown};
use super::transition::StateId;
use super::value::Value;
use crate::error::{At, Error, limits};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Fire, Node, Offer, Turn};

/// How the battle stands, and what is asked.
pub struct Prompt<'p> {
    /// 0 in the opening.
    pub round: u32,
    pub armies: Position,
    /// The attacker's chance of success.
    pub chance: f64,
    pub question: Question<'p>,
}

pub enum Question<'p> {
    /// With the chance after each report.
    Roll(&'p Reports, Vec<f64>),
    /// What the chooser can make of one side's army, from the best down. `card` is played unless that army holds it.
    Choice {
        chooser: Role,
        side: Role,
        card: Option<u8>,
        options: Vec<(ArmyId, Value)>,
    },
    End(Ending),
}

/// Why a walk is over.
pub enum Stop<T> {
    At(T),
    Refused(Error),
}

impl<T> From<Error> for Stop<T> {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Answers a prompt with the place of an option, or stops.
pub type Player<'p, T> = dyn FnMut(&Engine, Prompt) -> Result<usize, Stop<T>> + 'p;

/// Walks until the player stops, as it must at the end. The engine must have been prepared for this start.
pub fn walk<T>(engine: &mut Engine, start: Position, player: &mut Player<T>) -> Stop<T> {
    if !engine.tallies.is_exact {
        engine.tallies = Tallies::exact();
    }
    Search::run(engine, &mut Payoff::chance(&mut success), |search| {
        let mut walk = Walk { search, player, round: 0, armies: start, chance: 0.0, unasked: Vec::new() };
        let Err(stop) = walk.play(StateId::opening(start));
        stop
    })
}

struct Walk<'w, 's, 'a, 'g, T> {
    search: &'w mut Search<'s, 'a, 'g>,
    player: &'w mut Player<'w, T>,
    round: u32,
    armies: Position,
    chance: f64,
    /// The states in which a round has begun since anything was left to chance or choice.
    unasked: Vec<StateId>,
}

/// What is to befall each side before the next step.
type Fates = Pair<Rc<Roll>>;

impl<T> Walk<'_, '_, '_, '_, T> {
    fn play(&mut self, mut state: StateId) -> Result<std::convert::Infallible, Stop<T>> {
        self.chance = self.search.value_of(state)?.payoff;
        loop {
            let engine = &mut *self.search.engine;
            engine.budget.check()?;
            self.armies = state.armies;
            let node = match engine.node(state) {
                Some(node) => node,
                None if self.unasked.contains(&state) => Node::Terminal(Ending::Stalemate),
                None => {
                    if state.round == engine.repeating_round() {
                        self.unasked.push(state);
                    }
                    (state, self.round) = (engine.next_round(state), self.round + 1);
                    continue;
                }
            };
            let card = match node {
                Node::Decision(Pair([Some(Offer::Hold(card)), _] | [_, Some(Offer::Hold(card))])) => {
                    Some(card)
                }
                Node::Chance(changes, fire, then) => {
                    let next = state.then(engine.plan, then, engine.changed(state.armies, changes));
                    state = self.fire(fire, next)?;
                    continue;
                }
                _ => None,
            };
            state = match moves(engine, state, node, Breadth::Every)? {
                Moves::Go(next) => next,
                Moves::Open(next, Dice::None(choices)) => self.choose_both(next, choices, card)?,
                Moves::Open(..) => unreachable!("only a chance node rolls dice"),
                Moves::End(ending, left) => {
                    self.armies = left;
                    self.ask(Question::End(ending))?;
                    unreachable!("an end has no options")
                }
            };
        }
    }

    fn ask(&mut self, question: Question) -> Result<usize, Stop<T>> {
        let Self { round, armies, chance, .. } = *self;
        (self.player)(self.search.engine, Prompt { round, armies, chance, question })
    }

    fn fire(&mut self, fire: Fire, mut next: StateId) -> Result<StateId, Stop<T>> {
        let engine = &mut *self.search.engine;
        let (breadth, before) = (breadth_in(engine, next.round), next.armies);
        let mut shooters = Pair::<Vec<Vec<usize>>>::default();
        let salvos = match fire {
            Fire::Comparison(comparison) => {
                let reports = Reports::of_comparison(engine, comparison, before)?;
                return self.roll_together(next, &reports, None);
            }
            Fire::Turn(turn) => {
                let reports = Reports::of_turn(engine, turn, before)?;
                return self.roll_together(next, &reports, Some(turn));
            }
            Fire::Table(exchange, redo, effect) => {
                let mut fates = shown(engine, exchange, redo, effect, before)?;
                for side in Role::BOTH {
                    let shooters = reports::shooters(self.search.engine, exchange, before, side, false);
                    let reports = Reports::of_table(self.search.engine, side, &fates[side], shooters)?;
                    next.armies[side] = self.roll(next, &reports, &mut fates, side)?.place();
                }
                return Ok(next);
            }
            Fire::Strike(strike) => engine.strike(strike, before),
            Fire::Exchange(exchange) => {
                shooters = Pair::from_fn(|side| reports::shooters(engine, exchange, before, side, true));
                let (armies, salvos) = engine.exchange(exchange, before);
                next.armies = armies;
                salvos
            }
        };
        let mut fate = |role: Role| {
            engine.choices[role].roll(
                &mut engine.armies[role],
                next.armies[role],
                &salvos[role.enemy()],
                breadth,
            )
        };
        let (mut fates, mut choices) =
            (Pair([fate(Attacker)?, fate(Defender)?]), Pair::from_fn(|role| Choice::of(next.armies[role])));
        self.armies = next.armies;
        for side in Role::BOTH {
            let (victim, reports) =
                (side.enemy(), Reports::of_salvo(self.search.engine, side, &salvos[side], &shooters[side])?);
            choices[victim] = self.roll(next, &reports, &mut fates, victim)?;
            if self.search.engine.plan.attacker_rolls_first {
                choices[victim] = Choice::of(self.choose(next, &mut fates, victim, choices[victim], None)?);
            }
        }
        for side in Role::BOTH {
            next.armies[side] = self.choose(next, &mut fates, side, choices[side], None)?;
        }
        Ok(next)
    }

    /// What these events leave to choose of an army.
    fn after(
        &mut self,
        side: Role,
        events: &[(EventId, usize)],
        breadth: Breadth,
        turn: Option<&Turn>,
    ) -> Result<Choice, Error> {
        let Engine { armies, choices, plan, .. } = &mut *self.search.engine;
        let is_neutral = turn.is_some_and(|turn| plan.forces[turn.role].groups[turn.group].blueprint.neutral);
        let (armies, choices, breadth) =
            (&mut armies[side], &mut choices[side], if is_neutral { Breadth::Undominated } else { breadth });
        let mut each = events.iter().flat_map(|&(event, times)| std::iter::repeat_n(event, times));
        let choice = each.try_fold(Choice::of(self.armies[side]), |choice, event| {
            choices.after(armies, choice, event, breadth)
        })?;
        let choice = choices.narrowed(armies, choice, breadth);
        Ok(turn.map_or(choice, |turn| assigned(turn, armies, choices, choice)))
    }

    /// Asks which report is true, unless there is only one.
    fn report<'r>(&mut self, reports: &'r Reports, chances: Vec<f64>) -> Result<&'r Report, Stop<T>> {
        if reports.all.len() == 1 {
            return Ok(&reports.all[0]);
        }
        let place = self.ask(Question::Roll(reports, chances.clone()))?;
        (self.chance, self.unasked) = (chances[place], Vec::new());
        Ok(&reports.all[place])
    }

    /// Dice that decide one side's fate. Returns every option that they leave.
    fn roll(
        &mut self,
        next: StateId,
        reports: &Reports,
        fates: &mut Fates,
        side: Role,
    ) -> Result<Choice, Stop<T>> {
        let breadth = breadth_in(self.search.engine, next.round);
        let left = |walk: &mut Self, report: &Report, breadth| match report.showing {
            Some(army) => Ok(Choice::of(army)),
            None => walk.after(side, &report.events[side], breadth, None),
        };
        let mut chances = Vec::new();
        for report in &reports.all {
            fates[side] = Roll::certain(left(self, report, breadth)?);
            chances.push(self.search.mean(next, &Dice::Apart(fates.clone()))?.payoff);
        }
        let report = self.report(reports, chances)?;
        fates[side] = Roll::certain(left(self, report, breadth)?);
        Ok(left(self, report, Breadth::Every)?)
    }

    /// Dice that decide both sides' fates.
    fn roll_together(
        &mut self,
        next: StateId,
        reports: &Reports,
        turn: Option<&Turn>,
    ) -> Result<StateId, Stop<T>> {
        let left = |walk: &mut Self, report: &Report, breadth| -> Result<_, Error> {
            let mut after = |side: Role| walk.after(side, &report.events[side], breadth, turn);
            Ok(Pair([after(Attacker)?, after(Defender)?]))
        };
        let mut chances = Vec::new();
        for report in &reports.all {
            let choices = left(self, report, self.search.engine.breadth)?;
            chances.push(self.search.mean(next, &Dice::None(choices))?.payoff);
        }
        let report = self.report(reports, chances)?;
        let choices = left(self, report, Breadth::Every)?;
        self.choose_both(next, choices, None)
    }

    fn choose_both(
        &mut self,
        mut next: StateId,
        choices: Pair<Choice>,
        card: Option<u8>,
    ) -> Result<StateId, Stop<T>> {
        let mut fates = Pair(choices.0.map(Roll::certain));
        for side in Role::BOTH {
            next.armies[side] = self.choose(next, &mut fates, side, choices[side], card)?;
        }
        Ok(next)
    }

    /// Asks for each choice on the way to one side's army.
    fn choose(
        &mut self,
        next: StateId,
        fates: &mut Fates,
        side: Role,
        mut choice: Choice,
        card: Option<u8>,
    ) -> Result<ArmyId, Stop<T>> {
        while choice.is_fork() {
            let (fork, mut ranked) =
                (self.search.engine.choices[side].fork(choice).clone(), Vec::<(Choice, Value)>::new());
            limits::OPTIONS.check_length(&fork.options).at("battle")?;
            for &option in &*fork.options {
                fates[side] = Roll::certain(option);
                let (value, tie) = (self.search.mean(next, &Dice::Apart(fates.clone()))?, self.search.tie());
                ranked.insert(
                    ranked.partition_point(|other| !value.beats(&other.1, fork.chooser, tie)),
                    (option, value),
                );
            }
            let options: Vec<_> = ranked
                .iter()
                .map(|&(option, value)| (self.search.engine.choices[side].army(option), value))
                .collect();
            let place =
                self.ask(Question::Choice { chooser: fork.chooser, side, card, options: options.clone() })?;
            (choice, self.armies[side], self.chance) =
                (ranked[place].0, options[place].0, options[place].1.payoff);
            self.unasked.clear();
        }
        (fates[side], self.armies[side]) = (Roll::certain(choice), choice.place());
        Ok(choice.place())
    }
}
