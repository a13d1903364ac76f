//! Finds the choices that each step can see, and so the size of every table and the work of filling them.
//!
//! A table has every pair of its rows and columns, though play may reach only some. That costs a little work, and it
//! lets each side be followed by itself. Only strikes are counted, or one card could seem to hit an army again and again.

use rustc_hash::FxHashMap;

use super::landing::Bounds;
use super::pass;
use super::routes::Routes;
use super::strategy::Strategy;
use super::table::{Axis, ByStep, Table};
use crate::dice::{IdList, slot};
use crate::engine::cache::{ArmyId, Choice, Choices, settled};
use crate::engine::context::Engine;
use crate::engine::look::Look;
use crate::engine::outcomes::{Dice, Move, Outcomes};
use crate::engine::payoff::{Goal, Payoff};
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Cues;

/// What one side can be at one step.
#[derive(Default)]
struct Arrivals {
    armies: IdList,
    /// The forks that get a row or a column, and how many options they have in all.
    forks: IdList,
    options: usize,
    /// The forks that few cells read, and that are worked out each time.
    passing: IdList,
    /// By the id of a choice: the enemy's [threats](crate::plan::Army::threats) that it may still face.
    exposures: Vec<u64>,
    /// The armies whose exposure has grown since they arrived.
    exposed: Vec<ArmyId>,
    /// By an army, the support of a salvo and whether its forks are stored: the exposure with which its outcomes are here.
    rolls: FxHashMap<(ArmyId, usize, bool), u64>,
}

/// The tables of a battle, before they are filled.
pub struct Layout<'s> {
    bounds: Bounds<'s>,
    arrivals: ByStep<Pair<Arrivals>>,
    routes: ByStep<Routes>,
    /// Of the tables and the routes so far.
    pub cells: u64,
    /// What filling them will take.
    pub work: u64,
}

/// The tables for all that can follow `roots`, unless filling them would take more than `most` steps or too much memory.
pub fn lay_out<'s>(
    engine: &mut Engine,
    roots: &[StateId],
    bounds: Bounds<'s>,
    payoff: &mut dyn Payoff,
    most: u64,
) -> Result<Option<Layout<'s>>> {
    let mut layout = Layout {
        bounds,
        arrivals: ByStep::new(engine.plan),
        routes: ByStep::new(engine.plan),
        cells: 0,
        work: 0,
    };
    for role in Role::BOTH {
        let threats = roots.iter().fold(0, |all, root| all | engine.army(root.armies, role.enemy()).threats);
        for &root in roots {
            layout.arrivals.get_mut(root)[role].add(
                &engine.choices[role],
                Choice::of(root.armies[role]),
                threats,
                false,
            );
        }
    }
    let mut round = 0;
    while round < layout.arrivals.rounds() {
        // Once the first rounds are past, the rest are taken to be alike.
        let alike = u64::from(if round < 3 { 1 } else { 1 + (engine.repeating_round() - round) / 2 });
        let (room, before) = ((most - layout.work) / alike, layout.work);
        if !layout.close_round(engine, round, room)? {
            return Ok(None);
        }
        for index in layout.arrivals.of_round(round) {
            layout.work += layout.work_of(engine, index, payoff)?;
            layout.cells += cells(&layout.arrivals.all[index]) + layout.routes.all[index].cells();
        }
        if layout.work - before > room || layout.cells > engine.budget.most_cells {
            return Ok(None);
        }
        round += 1;
    }
    Ok(Some(layout))
}

impl Arrivals {
    #[inline]
    fn add(&mut self, choices: &Choices, choice: Choice, threats: u64, is_stored: bool) {
        let list = match choice.is_fork() {
            false => &mut self.armies,
            true if is_stored => &mut self.forks,
            true => &mut self.passing,
        };
        let (is_new, exposure) =
            (list.find(choice.index()).is_none(), slot(&mut self.exposures, choice.id()));
        if !is_new && threats & !*exposure == 0 {
            return;
        }
        *exposure |= threats;
        list.place(choice.index());
        if choice.is_fork() {
            let (options, threats) = (&choices.fork(choice).options, *exposure);
            self.options += if is_stored && is_new { options.len() } else { 0 };
            options.iter().for_each(|&option| self.add(choices, option, threats, is_stored));
        } else if !is_new {
            self.exposed.push(choice.index());
        }
    }

    fn count(&self) -> u64 {
        self.armies.ids().len() as u64
    }

    fn len(&self) -> u64 {
        self.count() + self.forks.ids().len() as u64
    }
}

/// Each table has lists of its own beside its cells.
fn cells(Pair([rows, columns]): &Pair<Arrivals>) -> u64 {
    rows.len() * columns.len() + 100
}

/// The work of a table, but for that of its dice and its passing forks.
fn least_work(sides @ Pair([rows, columns]): &Pair<Arrivals>) -> u64 {
    let forks =
        rows.count() * (cost::OPTION * columns.options) as u64 + rows.options as u64 * columns.len() / 2;
    cost::CELL as u64 * rows.count() * columns.count() + forks + cost::SCATTER as u64 * cells(sides)
}

/// Those that a cell reads for a choice that has no row or column. There is a limit, so that sums do not overflow.
fn options_in(choices: &Choices, choice: Choice) -> usize {
    if choice.is_fork() { choices.paths(choice).min(1 << 20) as usize } else { 0 }
}

impl Layout<'_> {
    /// One side's, once for each step that can see them.
    pub fn armies(&self, role: Role) -> impl Iterator<Item = ArmyId> {
        self.arrivals.all.iter().flat_map(move |sides| sides[role].armies.ids()).copied()
    }

    /// Follows the armies at each step of a round until no more arrive, and says whether the work stays within `room`.
    fn close_round(&mut self, engine: &mut Engine, round: u32, room: u64) -> Result<bool> {
        let Self { bounds, arrivals, routes, cells: cells_before, .. } = self;
        let (mut is_closed, mut moves, most_cells) = (false, 0, engine.budget.most_cells);
        while !std::mem::replace(&mut is_closed, true) {
            for (index, role) in
                arrivals.of_round(round).flat_map(|index| Role::BOTH.map(|role| (index, role)))
            {
                let at = arrivals.state(index);
                let routes = routes.get_mut(at);
                for (listed, arrived) in routes.armies.0.iter_mut().zip(&arrivals.all[index].0) {
                    arrived.armies.ids()[listed.ids().len()..]
                        .iter()
                        .for_each(|&army| _ = listed.place(army));
                }
                let mut advance = |arrivals: &mut ByStep<_>, armies, cues: &mut Cues| {
                    let state = StateId { armies, ..at };
                    let found = bounds.land(engine, state, role, cues)?;
                    engine.budget.spend(cost::LEG);
                    follow(engine, bounds, arrivals, (state, &found), role)?;
                    engine.budget.check().map(|()| found)
                };
                for army in std::mem::take(&mut arrivals.all[index][role].exposed) {
                    for enemy in routes.examples(role.enemy()) {
                        advance(arrivals, Pair([enemy; 2]).with(role, army), &mut Cues::default())?;
                        is_closed = false;
                    }
                }
                if routes.armies[role.enemy()].ids().is_empty() || !routes.is_behind(role) {
                    continue;
                }
                is_closed = false;
                let has_room = routes.catch_up(role, |armies, cues| {
                    let found = advance(arrivals, armies, cues)?;
                    moves += 1;
                    let tables = || arrivals.all[arrivals.of_round(round)].iter();
                    let has_room = moves % 64 != 0
                        || (tables().map(least_work).sum::<u64>() <= room
                            && *cells_before + tables().map(cells).sum::<u64>() <= most_cells);
                    Ok(has_room.then_some(found))
                })?;
                if !has_room {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The work of filling a table. A payoff that puts off its values is shown all its endings.
    fn work_of(&self, engine: &mut Engine, index: usize, payoff: &mut dyn Payoff) -> Result<u64> {
        let (sides, routes) = (&self.arrivals.all[index], &self.routes.all[index]);
        let Pair([rows, columns]) = Pair(sides.0.each_ref().map(|side| side.armies.ids()));
        let pairs = rows.len() * columns.len();
        let find = |engine: &mut Engine, row: usize, column: usize| {
            let armies = Pair([rows[row % rows.len()], columns[column % columns.len()]]);
            let can_meet = |role: Role| {
                engine.army(armies, role.enemy()).threats
                    & !sides[role].exposures[Choice::of(armies[role]).id()]
                    == 0
            };
            let state = StateId { armies, ..self.arrivals.state(index) };
            Role::BOTH.into_iter().all(can_meet).then(|| self.bounds.route(engine, routes, state)).transpose()
        };
        if payoff.goal() == Goal::Other {
            engine.budget.spend(cost::CELL * pairs / 2);
            for pair in 0..pairs {
                if let Some(Move::End(ending, left)) = find(engine, pair / columns.len(), pair)? {
                    payoff.value(engine, ending, left);
                }
            }
        }
        let (samples, mut sum) = (cost::SAMPLES.min(pairs.div_ceil(8)), 0);
        for sample in 0..samples {
            let found = find(engine, sample * rows.len() / samples, sample * 7919)?;
            sum += self.work_of_move(engine, found)? as u64;
        }
        Ok(least_work(sides) + sum * pairs as u64 / samples.max(1) as u64)
    }

    fn work_of_move(&self, engine: &mut Engine, found: Option<Move>) -> Result<usize> {
        let Some(Move::Branch(next, dice)) = found else { return Ok(0) };
        let weighing =
            if let Dice::Salvos(taken) = &dice { taken.0.iter().map(|it| it.ways()).sum() } else { 0 };
        let outcomes = engine.outcomes(&dice, next, self.bounds.play)?;
        let options = |role: Role, choice: Choice| cost::OPTION * options_in(&engine.choices[role], choice);
        Ok(match outcomes {
            Outcomes::Look(_, look) => look.work(),
            Outcomes::Together(all) => {
                let each = all
                    .iter()
                    .map(|&(Pair([own, other]), _)| options(Attacker, own) + options(Defender, other));
                2 * cost::OUTCOME * all.len() + each.sum::<usize>()
            }
            Outcomes::Apart(Pair([rows, columns])) => {
                let picks: usize = columns.iter().map(|column| options(Defender, column.0)).sum();
                let mean = match engine.plan.attacker_rolls_first && picks > 0 {
                    true => {
                        picks
                            + rows.len()
                                * self.arrivals.all[self.arrivals.index(next)][Defender].len() as usize
                                / 4
                    }
                    false => rows.len() * columns.len(),
                };
                cost::ROLL + weighing + cost::OUTCOME * (rows.len() + columns.len()) + mean
            }
        })
    }

    /// Fills the tables.
    pub fn solve(self, engine: &mut Engine, payoff: &mut dyn Payoff) -> Result<Strategy> {
        let Self { bounds, arrivals: ByStep { all, steps }, routes, work, .. } = self;
        engine.budget.foresee(work)?;
        payoff.catch_up()?;
        let table = |(index, (sides, routes)): (usize, (Pair<Arrivals>, Routes))| {
            let axes = Pair::from_fn(|role| {
                let armies = sides[role].armies.ids().iter().map(|&army| Choice::of(army));
                let forks = sides[role].forks.ids().iter().map(|&fork| Choice::with_id(2 * fork + 1));
                Axis::new(
                    armies.chain(forks).collect(),
                    &sides[role].exposures,
                    &engine.armies[role],
                    &engine.choices[role],
                    (index / steps) as u32,
                )
            });
            Table { cells: vec![0.0; axes[Attacker].len() * axes[Defender].len()], axes, routes }
        };
        let mut tables =
            ByStep { all: all.into_iter().zip(routes.all).enumerate().map(table).collect(), steps };
        loop {
            engine.budget.spend(work as usize);
            pass::fill(engine, &mut tables, bounds, payoff)?;
            // A stalemate that no rule announces shows only now.
            if !payoff.catch_up()? {
                return Ok(Strategy::new(
                    tables,
                    bounds.play,
                    payoff.tie(),
                    work,
                    engine.plan.attacker_rolls_first,
                ));
            }
            tables.all.iter_mut().for_each(|table| table.cells.fill(0.0));
        }
    }
}

/// Adds what a move can make of one side's army to the step that it leads to.
fn follow(
    engine: &mut Engine,
    bounds: &Bounds,
    arrivals: &mut ByStep<Pair<Arrivals>>,
    (state, found): (StateId, &Move),
    role: Role,
) -> Result<()> {
    let mut threats = arrivals.get_mut(state)[role].exposures[Choice::of(state.armies[role]).id()];
    let (next, dice) = match found {
        Move::Go(next) if bounds.known(*next).is_none() => (*next, &Dice::None(settled(next.armies))),
        Move::Go(_) | Move::End(..) => return Ok(()),
        Move::Branch(next, dice) => (*next, dice),
    };
    let (side, choices) = (&mut arrivals.get_mut(next)[role], &engine.choices[role]);
    match dice {
        Dice::None(open) => side.add(choices, open[role], threats, false),
        Dice::Joint(joint) => {
            joint.outcomes().for_each(|(open, _)| side.add(choices, open[role], threats, false));
            engine.budget.spend(cost::SCATTER * joint.branches.len());
        }
        Dice::Salvos(taken) => {
            if taken[role].is_strike {
                if engine.army(state.armies, role.enemy()).threats & !threats != 0 {
                    return Ok(());
                }
                threats = engine.army(next.armies, role.enemy()).threats;
            }
            let look = Look::new(&mut engine.armies, taken, next.armies, bounds.play)?;
            let stages = look.iter().flat_map(|look| &look.stages);
            let is_stored =
                role == Attacker || !engine.plan.attacker_rolls_first || taken[role].cast.is_some();
            for armies in stages.map(|stage| stage.armies).chain([next.armies]) {
                let key = (armies[role], taken[role].support, is_stored);
                if side.rolls.get(&key).is_none_or(|before| threats & !before != 0) {
                    *side.rolls.entry(key).or_default() |= threats;
                    let left = engine.support(&taken[role], StateId { armies, ..next }, role, bounds.play)?;
                    left.iter()
                        .for_each(|&choice| side.add(&engine.choices[role], choice, threats, is_stored));
                    engine.budget.spend(cost::LOOKUP + cost::SCATTER * left.len());
                }
            }
        }
    }
    Ok(())
}

/// Solves all that can follow `roots`, or refuses if the call cannot afford that.
pub fn solve(
    engine: &mut Engine,
    roots: &[StateId],
    bounds: Bounds,
    payoff: &mut dyn Payoff,
) -> Result<Strategy> {
    let layout = lay_out(engine, roots, bounds, payoff, engine.budget.left())?;
    layout.ok_or_else(|| engine.budget.exhausted())?.solve(engine, payoff)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::payoff::Measure;
    use crate::engine::state::Play;
    use crate::error::budget::Budget;
    use crate::testing::{plan, with_rule};

    #[test]
    fn a_card_strikes_no_more_often_than_it_can_be_played() {
        let fewest_left = |uses| {
            let rule = json!({"when": "roundStart", "do": "hit", "uses": uses});
            let (plan, budget) =
                (plan(&with_rule(rule, json!(["dud"]), json!(["coin", "flip", "dud"]))), Budget::full());
            let (engine, root) = (&mut Engine::new(&plan, &budget), StateId::opening(Pair([0; 2])));
            let strategy =
                solve(engine, &[root], Bounds::of(Play::SCRIPTS), &mut Measure::success()).unwrap();
            strategy.armies(Defender).map(|army| engine.armies[Defender].get(army).survivors).min()
        };
        assert_eq!([1, 2].map(fewest_left), [Some(2), Some(1)]);
    }
}
