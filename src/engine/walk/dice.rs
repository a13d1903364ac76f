//! Asks what the dice of one step show, and then what the players make of that.

use std::rc::Rc;

use super::events::{Cause, Firing, Happening};
use super::options::within_limit;
use super::progress::{Walk, certain};
use super::prompt::{Alternative, Player, Question};
use super::reports::{Report, Reports};
use crate::engine::cache::{Chances, Choice, EventId, Roll, Salvo, Scope, assigned, scope_in, settled};
use crate::engine::look::{Draw, Look};
use crate::engine::outcomes::{Dice, Outcomes};
use crate::engine::state::{Play, StateId};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{CANNONS, COMBAT, EFFECT, Fire, MISSILES, Turn};

pub async fn fire<P: Player>(
    walk: &mut Walk<'_, '_, P>,
    fire: Fire<'_>,
    mut next: StateId,
) -> Result<StateId> {
    let (play, before, mut rolls) = (walk.strategy.play, next.armies, Pair::<Roll>::default());
    let mut shooters = Pair::<Vec<Vec<usize>>>::default();
    walk.armies = before;
    let salvos = match fire {
        Fire::Comparison(comparison) => {
            let groups = |side: Role| {
                walk.engine.army(before, side).roster.stacks.iter().map(|stack| stack.group.into()).collect()
            };
            walk.firing = Firing { roll: COMBAT, groups: Pair::from_fn(groups), ..Firing::default() };
            let reports = Reports::of_comparison(walk.engine, comparison, before)?;
            return roll_together(walk, next, &reports, None).await;
        }
        Fire::Turn(turn) => {
            let (roll, groups) = (
                if next.round == 0 { MISSILES } else { CANNONS },
                Pair::default().with(turn.role, turn.groups.clone()),
            );
            walk.firing = Firing { roll, groups, ..Firing::default() };
            let reports = Reports::of_turn(walk.engine, turn, before)?;
            return roll_together(walk, next, &reports, Some(turn)).await;
        }
        Fire::Strike(strike) => {
            walk.firing = Firing { roll: EFFECT, effect: Some(strike.source), ..Firing::default() };
            walk.engine.strike(strike, before)
        }
        Fire::Exchange(exchange) => {
            let (armies, salvos) = walk.engine.exchange(exchange, before)?;
            let of_side = |side| {
                super::reports::shooters(walk.engine, exchange, before, side, salvos[side].cast.is_some())
            };
            (shooters, next.armies) = (Pair::from_fn(of_side), armies);
            walk.firing = Firing::of(exchange, &shooters);
            salvos
        }
    };
    Role::BOTH.into_iter().for_each(|side| walk.befall(side, next.armies[side], Cause::Effect));
    let mut chances =
        Pair::from_fn(|side| salvos[side].cast.as_ref().map(|it| it.chances.clone()).unwrap_or_default());
    let (taken, mut picks_first) =
        (Pair::from_fn(|side| salvos[side.enemy()].clone()), walk.engine.plan.attacker_rolls_first);
    match walk.engine.outcomes(&Dice::Salvos(taken), next, play)? {
        Outcomes::Look(draw, look) => {
            chances = second_look(walk, next, &look, draw, &salvos, &shooters).await?;
            (next.armies, picks_first) = (walk.armies, false);
        }
        Outcomes::Apart(apart) => rolls = apart,
        Outcomes::Together(_) => unreachable!("each side takes its own salvo"),
    }
    let mut choices = settled(next.armies);
    for side in Role::BOTH {
        let (victim, reports) =
            (side.enemy(), reports_of(walk, side, &salvos[side], &chances[side], &shooters[side])?);
        choices[victim] = roll(walk, next, &reports, &mut rolls, victim).await?;
        if picks_first {
            choices[victim] =
                Choice::of(walk.choose(next, &mut rolls, victim, choices[victim], Cause::Hits, None).await?);
        }
    }
    for side in Role::BOTH {
        next.armies[side] = walk.choose(next, &mut rolls, side, choices[side], Cause::Hits, None).await?;
    }
    Ok(next)
}

/// `chances` are those of its tallies, if its dice are left on the table.
fn reports_of<P: Player>(
    walk: &Walk<'_, '_, P>,
    side: Role,
    salvo: &Salvo,
    chances: &Chances,
    shooters: &[Vec<usize>],
) -> Result<Reports> {
    match &salvo.cast {
        Some(cast) => Reports::of_cast(side, (salvo, cast), chances, shooters),
        None => Reports::of_salvo(walk.engine, side, salvo, shooters),
    }
}

/// Asks what the dice show and what the players do about that, until they stand. Returns their tallies.
async fn second_look<P: Player>(
    walk: &mut Walk<'_, '_, P>,
    next: StateId,
    look: &Rc<Look>,
    mut draw: Draw,
    salvos: &Pair<Rc<Salvo>>,
    shooters: &Pair<Vec<Vec<usize>>>,
) -> Result<Pair<Chances>> {
    let left = |side| look.left().flat_map(|left| &left[side]).map(|&it| (it, 1.0)).collect();
    walk.valuer(next).cover(&Pair::from_fn(left))?;
    loop {
        for side in Role::BOTH {
            let reports = reports_of(walk, side, &salvos[side], &draw.chances[side], &shooters[side])?;
            let showing = |report: &Report| Draw {
                chances: draw.chances.clone().with(side, Rc::new([(report.tally, 1.0)])),
                ..draw
            };
            let after =
                |_: &mut Walk<'_, '_, P>, report: &Report| Ok(Outcomes::Look(showing(report), look.clone()));
            draw = showing(ask_for_report(walk, next, &reports, after).await?);
        }
        let Some(offer) = &look.stages[draw.stage].offer else { return Ok(draw.chances) };
        let (side, chooser, mut picked) = (offer.side, offer.chooser, 0);
        let answers = offer.answers(Pair::from_fn(|side| draw.chances[side][0].0));
        let army = |place: usize| look.stages[answers[place].stage].armies[side];
        if answers.len() > 1 {
            let moves: Vec<_> = answers.iter().map(|it| Outcomes::Look(it.clone(), look.clone())).collect();
            let ranked = walk.valuer(next).appraise(chooser, true, &moves)?;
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
            let (place, appraisal) = ranked[walk.ask(question).await];
            (picked, walk.worth) = (place, appraisal.worth);
        } else {
            let (armies, rerolls) = ([walk.armies[side], army(0)], answers[0].rerolls);
            walk.happened.push(Happening { round: walk.round, side, armies, cause: Cause::Effect, rerolls });
        }
        (walk.armies[side], draw) = (army(picked), answers[picked].clone());
    }
}

/// What these events leave to choose of an army.
fn choice_after<P: Player>(
    walk: &mut Walk<'_, '_, P>,
    side: Role,
    events: &[(EventId, usize)],
    scope: Scope,
    turn: Option<&Turn>,
) -> Result<Choice> {
    let (armies, choices) = (&mut walk.engine.armies[side], &mut walk.engine.choices[side]);
    let turn = turn.filter(|turn| turn.role != side);
    let scope = turn.map_or(scope, |turn| scope_in(turn, armies, scope));
    let mut choice = Choice::of(walk.armies[side]);
    for event in events.iter().flat_map(|&(event, times)| std::iter::repeat_n(event, times)) {
        choice = choices.after(armies, choice, event, scope)?;
        choice = within_limit(armies, choices, choice);
    }
    let choice = choices.narrowed(armies, choice, scope);
    Ok(turn.map_or(choice, |turn| assigned(turn, armies, choices, choice)))
}

/// Asks which report is true, unless there is only one. `outcomes` gives what follows from each.
async fn ask_for_report<'r, P: Player>(
    walk: &mut Walk<'_, '_, P>,
    next: StateId,
    reports: &'r Reports,
    mut outcomes: impl FnMut(&mut Walk<'_, '_, P>, &Report) -> Result<Outcomes>,
) -> Result<&'r Report> {
    if let [only] = &reports.all[..] {
        return Ok(only);
    }
    let mut worths = Vec::new();
    for report in &reports.all {
        let outcomes = outcomes(walk, report)?;
        if let Outcomes::Apart(rolls) = &outcomes {
            walk.valuer(next).cover(rolls)?;
        }
        worths.push(walk.valuer(next).worth(&outcomes)?);
    }
    let index = walk.ask(Question::Roll(reports, &worths, walk.firing.clone())).await;
    walk.worth = worths[index];
    Ok(&reports.all[index])
}

/// Dice that hit one side. Returns every option that they leave.
async fn roll<P: Player>(
    walk: &mut Walk<'_, '_, P>,
    next: StateId,
    reports: &Reports,
    rolls: &mut Pair<Roll>,
    side: Role,
) -> Result<Choice> {
    let scope = walk.strategy.play.scope(side, next.round);
    let left = |walk: &mut Walk<'_, '_, P>, report: &Report, scope| {
        choice_after(walk, side, &report.events[side], scope, None)
    };
    let after = |walk: &mut Walk<'_, '_, P>, report: &Report| {
        Ok(Outcomes::Apart(rolls.clone().with(side, certain(left(walk, report, scope)?))))
    };
    let report = ask_for_report(walk, next, reports, after).await?;
    rolls[side] = certain(left(walk, report, scope)?);
    left(walk, report, Scope::EVERY)
}

/// Dice that can hit both sides.
async fn roll_together<P: Player>(
    walk: &mut Walk<'_, '_, P>,
    next: StateId,
    reports: &Reports,
    turn: Option<&Turn>,
) -> Result<StateId> {
    let left = |walk: &mut Walk<'_, '_, P>, report: &Report, play: Play| {
        let mut after =
            |side: Role| choice_after(walk, side, &report.events[side], play.scope(side, next.round), turn);
        Ok::<_, crate::Error>(Pair([after(Attacker)?, after(Defender)?]))
    };
    let play = walk.strategy.play;
    let report = ask_for_report(walk, next, reports, |walk, report| {
        Ok(Outcomes::Apart(Pair(left(walk, report, play)?.0.map(certain))))
    })
    .await?;
    let choices = left(walk, report, Play::EVERY)?;
    walk.choose_both(next, choices, Pair([Cause::Hits; 2]), None).await
}
