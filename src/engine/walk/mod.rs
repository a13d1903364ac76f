//! Follows one battle as it is fought: each roll and each choice in turn, with what every option is worth.
//! It is asynchronous, so that it can wait between two calls for the player's next move.

mod events;
mod options;
mod reports;

use std::convert::Infallible;
use std::rc::Rc;

pub use events::{Cause, Firing, Happening};
use options::Valuer;
pub use options::{Appraisal, Worth};
pub use reports::{Count, Report, Reports};

use super::backward::Strategy;
use super::cache::{
    ArmyId, Chances, Choice, EventId, Position, Roll, Salvo, Scope, assigned, scope_in, settled,
};
use super::context::Engine;
use super::induction::tabulate;
use super::look::{Draw, Look};
use super::moves::next_move;
use super::outcomes::{Dice, Move, Outcomes};
use super::payoff::Payoff;
use super::state::{Play, StateId};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{CANNONS, COMBAT, EFFECT, Ending, Fire, MISSILES, Node, Offer, Turn};

/// How the battle stands, and what is asked.
pub struct Prompt<'p> {
    /// 0 in the opening.
    pub round: u32,
    pub armies: Position,
    /// As they were when the round began.
    pub at_start: Position,
    pub worth: Worth,
    /// Since the last prompt.
    pub happened: Vec<Happening>,
    pub question: Question<'p>,
}

pub enum Question<'p> {
    /// With the worth after each report.
    Roll(&'p Reports, &'p [Worth], Firing),
    /// What the chooser can make of one side's army, from the best down. `card` is played unless that army holds it.
    Choice {
        chooser: Role,
        side: Role,
        card: Option<u8>,
        cause: Cause,
        options: Vec<Alternative>,
    },
    End(Ending),
}

pub struct Alternative {
    pub army: ArmyId,
    /// The sides that it has roll again.
    pub rerolls: Pair<bool>,
    pub appraisal: Appraisal,
}

pub trait Player {
    /// The index of an option. At the end there is none, so there it waits for ever.
    async fn answer(&mut self, engine: &Engine<'_>, prompt: Prompt<'_>) -> usize;
}

/// The engine must have been prepared for this start and this payoff.
pub async fn walk(
    engine: &mut Engine<'_>,
    start: Position,
    payoff: &mut dyn Payoff,
    player: impl Player,
) -> Result<Infallible> {
    tabulate(engine, &[(start, 1.0)], &[], payoff)?;
    let (strategy, state) =
        (*engine.strategy.take().expect("it has been tabulated"), StateId::opening(start));
    let (worth, firing, happened, unasked) = Default::default();
    let mut walk = Walk {
        engine,
        strategy,
        payoff,
        player,
        round: 0,
        armies: start,
        at_start: start,
        worth,
        firing,
        happened,
        unasked,
    };
    walk.worth = walk.valuer(state).worth(&Outcomes::Together(vec![(settled(start), 1.0)]))?;
    walk.play(state).await
}

struct Walk<'w, 'a, P> {
    engine: &'w mut Engine<'a>,
    strategy: Strategy,
    payoff: &'w mut dyn Payoff,
    player: P,
    round: u32,
    armies: Position,
    at_start: Position,
    worth: Worth,
    firing: Firing,
    happened: Vec<Happening>,
    /// The states in which a round has begun since anything was left to chance or choice.
    unasked: Vec<StateId>,
}

fn certain(choice: Choice) -> Roll {
    vec![(choice, 1.0)]
}

impl<'a, P: Player> Walk<'_, 'a, P> {
    async fn play(&mut self, mut state: StateId) -> Result<Infallible> {
        let (every, mut is_announced) = (Play { retreater: self.engine.retreater, ..Play::EVERY }, false);
        loop {
            self.engine.budget.check()?;
            self.armies = state.armies;
            let node = match self.engine.node(state) {
                Some(node) => node,
                None if self.unasked.contains(&state) => Node::Terminal(Ending::Stalemate),
                None => {
                    if state.round == self.engine.repeating_round() {
                        self.unasked.push(state);
                    }
                    if !std::mem::take(&mut is_announced) {
                        self.begin_round();
                    }
                    state = self.engine.next_round(state);
                    continue;
                }
            };
            // To the players, a round begins with the announcing of retreats.
            if self.engine.plan.announces_retreats && node.offers_retreat() {
                is_announced = true;
                self.begin_round();
            }
            let (card, changes) = match node {
                Node::Decision(offers) => {
                    let held = offers.0.iter().find_map(|offer| {
                        if let Some(Offer::Hold(card)) = *offer { Some(card) } else { None }
                    });
                    (held, offers.0.map(|offer| offer.map(Offer::change)))
                }
                Node::Chance(changes, fire, then) => {
                    let next = state.then(self.engine.plan, then, self.engine.changed(state.armies, changes));
                    state = self.fire(fire, next).await?;
                    continue;
                }
                Node::Forced(changes, _) => (None, changes.0),
                Node::Terminal(_) => (None, self.engine.plan.aftermath.0),
            };
            let causes = Pair(changes.map(|change| change.map_or(Cause::Effect, Cause::of)));
            state = match next_move(self.engine, state, node, every)? {
                Move::Go(next) => self.choose_both(next, settled(next.armies), causes, card).await?,
                Move::Branch(next, Dice::None(choices)) => {
                    self.choose_both(next, choices, causes, card).await?
                }
                Move::Branch(..) => unreachable!("only a chance node rolls dice"),
                Move::End(ending, left) => {
                    Role::BOTH.into_iter().for_each(|side| self.befall(side, left[side], causes[side]));
                    self.ask(Question::End(ending)).await;
                    unreachable!("an end has no options")
                }
            };
        }
    }

    fn begin_round(&mut self) {
        (self.round, self.at_start) = (self.round + 1, self.armies);
    }

    /// A side becomes an army without being asked.
    fn befall(&mut self, side: Role, army: ArmyId, cause: Cause) {
        let armies = [std::mem::replace(&mut self.armies[side], army), army];
        let happening = Happening { round: self.round, side, armies, cause, rerolls: Pair::default() };
        self.happened.extend((armies[0] != army).then_some(happening));
    }

    async fn ask(&mut self, question: Question<'_>) -> usize {
        let Self { round, armies, at_start, worth, .. } = *self;
        let prompt =
            Prompt { round, armies, at_start, worth, happened: std::mem::take(&mut self.happened), question };
        self.unasked.clear();
        self.player.answer(self.engine, prompt).await
    }

    async fn fire(&mut self, fire: Fire<'_>, mut next: StateId) -> Result<StateId> {
        let (play, before, mut rolls) = (self.strategy.play, next.armies, Pair::<Roll>::default());
        let mut shooters = Pair::<Vec<Vec<usize>>>::default();
        self.armies = before;
        let salvos = match fire {
            Fire::Comparison(comparison) => {
                let groups = |side: Role| {
                    self.engine
                        .army(before, side)
                        .roster
                        .stacks
                        .iter()
                        .map(|stack| stack.group.into())
                        .collect()
                };
                self.firing = Firing { roll: COMBAT, groups: Pair::from_fn(groups), ..Firing::default() };
                let reports = Reports::of_comparison(self.engine, comparison, before)?;
                return self.roll_together(next, &reports, None).await;
            }
            Fire::Turn(turn) => {
                let (roll, groups) = (
                    if next.round == 0 { MISSILES } else { CANNONS },
                    Pair::default().with(turn.role, turn.groups.clone()),
                );
                self.firing = Firing { roll, groups, ..Firing::default() };
                let reports = Reports::of_turn(self.engine, turn, before)?;
                return self.roll_together(next, &reports, Some(turn)).await;
            }
            Fire::Strike(strike) => {
                self.firing = Firing { roll: EFFECT, effect: Some(strike.source), ..Firing::default() };
                self.engine.strike(strike, before)
            }
            Fire::Exchange(exchange) => {
                let (armies, salvos) = self.engine.exchange(exchange, before)?;
                let of_side = |side| {
                    reports::shooters(self.engine, exchange, before, side, salvos[side].cast.is_some())
                };
                (shooters, next.armies) = (Pair::from_fn(of_side), armies);
                self.firing = Firing::of(exchange, &shooters);
                salvos
            }
        };
        Role::BOTH.into_iter().for_each(|side| self.befall(side, next.armies[side], Cause::Effect));
        let mut chances =
            Pair::from_fn(|side| salvos[side].cast.as_ref().map(|it| it.chances.clone()).unwrap_or_default());
        let (taken, mut picks_first) =
            (Pair::from_fn(|side| salvos[side.enemy()].clone()), self.engine.plan.attacker_rolls_first);
        match self.engine.outcomes(&Dice::Salvos(taken), next, play)? {
            Outcomes::Look(draw, look) => {
                chances = self.look(next, &look, draw, &salvos, &shooters).await?;
                (next.armies, picks_first) = (self.armies, false);
            }
            Outcomes::Apart(apart) => rolls = apart,
            Outcomes::Together(_) => unreachable!("each side takes its own salvo"),
        }
        let mut choices = settled(next.armies);
        for side in Role::BOTH {
            let (victim, reports) =
                (side.enemy(), self.reports(side, &salvos[side], &chances[side], &shooters[side])?);
            choices[victim] = self.roll(next, &reports, &mut rolls, victim).await?;
            if picks_first {
                choices[victim] = Choice::of(
                    self.choose(next, &mut rolls, victim, choices[victim], Cause::Hits, None).await?,
                );
            }
        }
        for side in Role::BOTH {
            next.armies[side] = self.choose(next, &mut rolls, side, choices[side], Cause::Hits, None).await?;
        }
        Ok(next)
    }

    /// `chances` are those of its tallies, if its dice are left on the table.
    fn reports(
        &self,
        side: Role,
        salvo: &Salvo,
        chances: &Chances,
        shooters: &[Vec<usize>],
    ) -> Result<Reports> {
        match &salvo.cast {
            Some(cast) => Reports::of_cast(side, (salvo, cast), chances, shooters),
            None => Reports::of_salvo(self.engine, side, salvo, shooters),
        }
    }

    /// Asks what the dice show and what the players do about that, until they stand. Returns their tallies.
    async fn look(
        &mut self,
        next: StateId,
        look: &Rc<Look>,
        mut draw: Draw,
        salvos: &Pair<Rc<Salvo>>,
        shooters: &Pair<Vec<Vec<usize>>>,
    ) -> Result<Pair<Chances>> {
        let left = |side| look.left().flat_map(|left| &left[side]).map(|&it| (it, 1.0)).collect();
        self.valuer(next).cover(&Pair::from_fn(left))?;
        loop {
            for side in Role::BOTH {
                let reports = self.reports(side, &salvos[side], &draw.chances[side], &shooters[side])?;
                let showing = |report: &Report| Draw {
                    chances: draw.chances.clone().with(side, Rc::new([(report.tally, 1.0)])),
                    ..draw
                };
                let after = |_: &mut Self, report: &Report| Ok(Outcomes::Look(showing(report), look.clone()));
                draw = showing(self.report(next, &reports, after).await?);
            }
            let Some(offer) = &look.stages[draw.stage].offer else { return Ok(draw.chances) };
            let (side, chooser, mut picked) = (offer.side, offer.chooser, 0);
            let answers = offer.answers(Pair::from_fn(|side| draw.chances[side][0].0));
            let army = |place: usize| look.stages[answers[place].stage].armies[side];
            if answers.len() > 1 {
                let moves: Vec<_> =
                    answers.iter().map(|it| Outcomes::Look(it.clone(), look.clone())).collect();
                let ranked = self.valuer(next).appraise(chooser, true, &moves)?;
                let options = ranked.iter().map(|&(place, appraisal)| Alternative {
                    army: army(place),
                    rerolls: answers[place].rerolls,
                    appraisal,
                });
                let question = Question::Choice {
                    chooser,
                    side,
                    card: None,
                    cause: Cause::Effect,
                    options: options.collect(),
                };
                let (place, appraisal) = ranked[self.ask(question).await];
                (picked, self.worth) = (place, appraisal.worth);
            } else {
                let (armies, rerolls) = ([self.armies[side], army(0)], answers[0].rerolls);
                self.happened.push(Happening {
                    round: self.round,
                    side,
                    armies,
                    cause: Cause::Effect,
                    rerolls,
                });
            }
            (self.armies[side], draw) = (army(picked), answers[picked].clone());
        }
    }

    /// What these events leave to choose of an army.
    fn after(
        &mut self,
        side: Role,
        events: &[(EventId, usize)],
        scope: Scope,
        turn: Option<&Turn>,
    ) -> Result<Choice> {
        let (armies, choices) = (&mut self.engine.armies[side], &mut self.engine.choices[side]);
        let turn = turn.filter(|turn| turn.role != side);
        let scope = turn.map_or(scope, |turn| scope_in(turn, armies, scope));
        let mut choice = Choice::of(self.armies[side]);
        for event in events.iter().flat_map(|&(event, times)| std::iter::repeat_n(event, times)) {
            choice = choices.after(armies, choice, event, scope)?;
            choice = options::within_limit(armies, choices, choice);
        }
        let choice = choices.narrowed(armies, choice, scope);
        Ok(turn.map_or(choice, |turn| assigned(turn, armies, choices, choice)))
    }

    /// Asks which report is true, unless there is only one. `outcomes` gives what follows from each.
    async fn report<'r>(
        &mut self,
        next: StateId,
        reports: &'r Reports,
        mut outcomes: impl FnMut(&mut Self, &Report) -> Result<Outcomes>,
    ) -> Result<&'r Report> {
        if let [only] = &reports.all[..] {
            return Ok(only);
        }
        let mut worths = Vec::new();
        for report in &reports.all {
            let outcomes = outcomes(self, report)?;
            if let Outcomes::Apart(rolls) = &outcomes {
                self.valuer(next).cover(rolls)?;
            }
            worths.push(self.valuer(next).worth(&outcomes)?);
        }
        let index = self.ask(Question::Roll(reports, &worths, self.firing.clone())).await;
        self.worth = worths[index];
        Ok(&reports.all[index])
    }

    /// Dice that hit one side. Returns every option that they leave.
    async fn roll(
        &mut self,
        next: StateId,
        reports: &Reports,
        rolls: &mut Pair<Roll>,
        side: Role,
    ) -> Result<Choice> {
        let scope = self.strategy.play.scope(side, next.round);
        let left =
            |walk: &mut Self, report: &Report, scope| walk.after(side, &report.events[side], scope, None);
        let after = |walk: &mut Self, report: &Report| {
            Ok(Outcomes::Apart(rolls.clone().with(side, certain(left(walk, report, scope)?))))
        };
        let report = self.report(next, reports, after).await?;
        rolls[side] = certain(left(self, report, scope)?);
        left(self, report, Scope::EVERY)
    }

    /// Dice that can hit both sides.
    async fn roll_together(
        &mut self,
        next: StateId,
        reports: &Reports,
        turn: Option<&Turn>,
    ) -> Result<StateId> {
        let left = |walk: &mut Self, report: &Report, play: Play| {
            let mut after =
                |side: Role| walk.after(side, &report.events[side], play.scope(side, next.round), turn);
            Ok::<_, crate::Error>(Pair([after(Attacker)?, after(Defender)?]))
        };
        let play = self.strategy.play;
        let report = self
            .report(next, reports, |walk, report| {
                Ok(Outcomes::Apart(Pair(left(walk, report, play)?.0.map(certain))))
            })
            .await?;
        let choices = left(self, report, Play::EVERY)?;
        self.choose_both(next, choices, Pair([Cause::Hits; 2]), None).await
    }

    async fn choose_both(
        &mut self,
        mut next: StateId,
        choices: Pair<Choice>,
        causes: Pair<Cause>,
        card: Option<u8>,
    ) -> Result<StateId> {
        let mut rolls = Pair(choices.0.map(certain));
        for side in Role::BOTH {
            next.armies[side] =
                self.choose(next, &mut rolls, side, choices[side], causes[side], card).await?;
        }
        Ok(next)
    }

    /// Asks for each choice on the way to one side's army. `rolls` has what is in store for the other's.
    async fn choose(
        &mut self,
        next: StateId,
        rolls: &mut Pair<Roll>,
        side: Role,
        mut choice: Choice,
        cause: Cause,
        card: Option<u8>,
    ) -> Result<ArmyId> {
        while choice.is_fork() {
            let (ranked, choices) =
                (self.valuer(next).rank(rolls, side, choice)?, &self.engine.choices[side]);
            let alternative = |&(option, appraisal): &(Choice, Appraisal)| Alternative {
                army: choices.army(option),
                rerolls: Pair::default(),
                appraisal,
            };
            let options = ranked.iter().map(alternative).collect();
            let index = self
                .ask(Question::Choice { chooser: choices.fork(choice).chooser, side, card, cause, options })
                .await;
            (choice, self.worth) = (ranked[index].0, ranked[index].1.worth);
            self.armies[side] = self.engine.choices[side].army(choice);
        }
        self.befall(side, choice.index(), cause);
        rolls[side] = certain(choice);
        Ok(choice.index())
    }

    fn valuer(&mut self, next: StateId) -> Valuer<'_, 'a> {
        Valuer { engine: self.engine, strategy: &mut self.strategy, payoff: self.payoff, next }
    }
}
