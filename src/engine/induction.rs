//! Settles how a battle is played, and reads values from it: those of its starts, of a map, and of each offer to retreat.
//! Where the sides follow scripts, a kernel works the values out if one can, and otherwise the backward pass does.

use super::backward::{self, Bounds, Referee, Strategy};
use super::best::{self, Coverage};
use super::cache::{Position, settled};
use super::context::Engine;
use super::fight::Fight;
use super::forward::{Transition, transition};
use super::moves::{Judgement, judge};
use super::outcomes::Outcomes;
use super::payoff::{Goal, Measure, Payoff};
use super::proof::Proof;
use super::solver::{IdleTest, Select};
use super::state::{Play, Start, StateId, grid, roots};
use crate::dice::Grid;
use crate::error::Result;
use crate::error::budget::share;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Idle, Stance};

#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    /// There is nothing to decide.
    Over,
    FightOn,
    Retreat,
}

/// Is shown a position between rounds, its value, and what to do there.
pub type Observer<'r> = dyn FnMut(Position, f64, Advice) + 'r;

/// The attacker's success, searched for as cautiously as another payoff is.
struct SuccessLike(Goal);

impl Payoff for SuccessLike {
    fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        engine.succeeds(Attacker, ending, armies).into()
    }

    fn goal(&self) -> Goal {
        self.0
    }
}

/// Opens a fight from a distribution of armies, with both sides following their orders and playing for a payoff. Where the
/// engine seeks a side's best retreat, `map` is shown that.
pub fn fight<'f, 'a>(
    engine: &'f mut Engine<'a>,
    starts: &mut [Start],
    select: Select,
    payoff: &mut dyn Payoff,
    map: Option<&mut Observer>,
) -> Result<Fight<'f, 'a>> {
    let cells = if map.is_some() && engine.retreater.is_some() { map_cells(engine)? } else { Vec::new() };
    prepare(engine, starts, Coverage { states: &cells, ..Coverage::default() }, select, payoff)?;
    if engine.retreater.is_some() {
        let each = if let Some(map) = map { map } else { &mut |_, _, _| {} };
        if engine.strategy.is_some() || !by_kernel(engine, starts, select, !cells.is_empty(), payoff, each)? {
            tabulate(engine, starts, &cells, payoff)?;
            for &cell in &cells {
                let value = engine.strategy.as_ref().map_or(0.0, |strategy| strategy.value(cell));
                each(cell.armies, value, advice(engine, cell)?);
            }
        }
    }
    Fight::open(engine, grid(starts), select)
}

/// Settles how both sides play for a payoff, and turns orders to retreat below a chance into the positions in which
/// that is so. It may renumber the armies of `starts`.
pub fn prepare(
    engine: &mut Engine,
    starts: &mut [Start],
    coverage: Coverage,
    select: Select,
    payoff: &mut dyn Payoff,
) -> Result<()> {
    if engine.retreats().0.iter().all(|policy| policy.orders.below_chance.is_none()) {
        return best::settle(engine, starts, coverage, select, payoff);
    }
    // The chance in such an order is that of fighting to the end.
    let (mut orders, retreater) = (engine.set_retreats(Pair::default()), engine.retreater.take());
    let (to_the_end, coverage) = (&mut SuccessLike(payoff.goal()), Coverage { retreats: true, ..coverage });
    best::settle(engine, starts, coverage, select, to_the_end)?;
    let thresholds = Pair::from_fn(|role| orders[role].orders.below_chance.take().unwrap_or(0.0));
    let mut mark = |armies: Position, success: f64, advice| {
        // Rounding must not decide a tie, such as a chance of exactly 1/4.
        for (role, chance) in [(Attacker, success), (Defender, (1.0 - success).max(0.0))] {
            if advice != Advice::Over && chance < thresholds[role] * (1.0 - 1e-12) {
                orders[role].positions.add(armies[Attacker], armies[Defender], 1.0);
            }
        }
    };
    let mut searched = engine.strategy.take();
    let play = searched.as_ref().map(|strategy| strategy.play);
    if coverage.every_move {
        let (bounds, budget) = (Bounds::of(Play { tables_retreats: true, ..Play::EVERY }), engine.budget);
        let solve = || backward::solve(engine, &roots(starts, coverage.states), bounds, to_the_end);
        searched = budget.search(budget.share(share::FIRST_SOLVE), solve)?.map(Box::new).or(searched);
    }
    if searched.is_some() || !by_kernel(engine, starts, select, true, to_the_end, &mut mark)? {
        let bounds = Bounds::of(Play { tables_retreats: true, ..Play::SCRIPTS });
        let strategy = match searched {
            Some(searched) => *searched,
            None => backward::solve(engine, &roots(starts, coverage.states), bounds, to_the_end)?,
        };
        let offers = strategy
            .states()
            .filter(|&(state, _)| engine.node(state).is_some_and(|node| node.offers_retreat()));
        offers.for_each(|(state, success)| mark(state.armies, success, Advice::FightOn));
    }
    engine.set_retreats(orders);
    engine.retreater = retreater;
    // With the same armies to choose from, play reaches no position that has not been judged.
    if let Some(play) = play {
        let (bounds, budget) =
            (Bounds::of(Play { retreater, tables_retreats: false, ..play }), engine.budget);
        let solve = || backward::solve(engine, &roots(starts, coverage.states), bounds, payoff);
        engine.strategy = budget.search(budget.share(share::SEARCH), solve)?.map(Box::new);
        if engine.strategy.is_none() || engine.proof != Proof::Exact {
            engine.proof = Proof::None;
        }
    }
    Ok(())
}

/// Gives the engine a strategy for its scripts, unless it has one. Only a retreat is then left to choose.
pub fn tabulate(
    engine: &mut Engine,
    starts: &[Start],
    states: &[StateId],
    payoff: &mut dyn Payoff,
) -> Result<()> {
    if engine.strategy.is_none() {
        let bounds = Bounds::of(Play { retreater: engine.retreater, ..Play::SCRIPTS });
        engine.strategy = Some(Box::new(backward::solve(engine, &roots(starts, states), bounds, payoff)?));
    }
    Ok(())
}

/// Every pair of armies straight down the orders of loss, between rounds.
pub fn map_cells(engine: &Engine) -> Result<Vec<StateId>> {
    let plan = engine.plan;
    // A volley that joins round one is over.
    let round =
        u32::from(plan.first_round.is_some() || (engine.retreater.is_some() && !plan.announces_retreats));
    let Pair([rows, columns]) = Pair::from_fn(|role| engine.armies[role].full().hit_points + 1);
    engine.budget.keep(16 * rows * columns);
    engine.budget.check()?;
    Ok((0..rows * columns)
        .map(|cell| StateId::judging(plan, round, Pair([cell / columns, cell % columns])))
        .collect())
}

/// What the engine's strategy has the retreater do, from a state between rounds.
fn advice(engine: &mut Engine, mut state: StateId) -> Result<Advice> {
    while !state.ends_round(engine.plan) {
        let Transition::Go(next) = transition(engine, state)? else { return Ok(Advice::Over) };
        if engine.retreater.is_some_and(|role| engine.army(next.armies, role).stance == Stance::Leaving) {
            return Ok(Advice::Retreat);
        }
        state = next;
    }
    Ok(Advice::FightOn)
}

/// Shows `each` a measure of the [cells of a map](map_cells), for which the engine has been prepared.
pub fn measure_map(
    engine: &mut Engine,
    starts: &[Start],
    cells: &[StateId],
    select: Select,
    mut measure: Measure,
    each: &mut dyn FnMut(Position, f64),
) -> Result<()> {
    let draw = &mut |armies, value, _| each(armies, value);
    if engine.strategy.is_some() || !by_kernel(engine, starts, select, true, &mut measure, draw)? {
        let values = measure_states(engine, cells, measure)?;
        cells.iter().zip(values).for_each(|(cell, value)| each(cell.armies, value));
    }
    Ok(())
}

/// A measure of the whole battle from each of many starts, for which the engine has been prepared.
pub fn measure_starts(
    engine: &mut Engine,
    starts: &[Start],
    select: Select,
    mut measure: Measure,
) -> Result<Vec<f64>> {
    match engine.strategy {
        Some(_) => measure_states(engine, &roots(starts, &[]), measure),
        None => values_of_starts(engine, starts, select, &mut measure),
    }
}

fn measure_states(engine: &mut Engine, states: &[StateId], mut measure: Measure) -> Result<Vec<f64>> {
    let scripts = Bounds::of(Play::SCRIPTS);
    let Some(mut strategy) = engine.strategy.take() else {
        let strategy = backward::solve(engine, states, scripts, &mut measure)?;
        return Ok(states.iter().map(|&state| strategy.value(state)).collect());
    };
    let mut referee = Referee::new(engine, &mut strategy);
    let mut read = |&state: &StateId| {
        let mut tie_break =
            || referee.tie_break(state, &Outcomes::Together(vec![(settled(state.armies), 1.0)]));
        Ok(match measure {
            Measure::AttackerWins => tie_break()?.wins(Attacker),
            Measure::Swing => tie_break()?.swing(),
            Measure::Success(Attacker) => referee.strategy.value(state),
            Measure::Success(Defender) => (1.0 - referee.strategy.value(state)).max(0.0),
        })
    };
    let values = states.iter().map(&mut read).collect();
    engine.strategy = Some(strategy);
    values
}

/// What the whole battle is worth from a start, if preparing the engine has worked that out.
pub fn searched_value(engine: &Engine, start: Position) -> Option<f64> {
    engine.strategy.as_ref().map(|strategy| strategy.value_from(start))
}

/// What the whole battle is worth from each of many starts, by the payoff for which the engine has been prepared.
pub fn values_of_starts(
    engine: &mut Engine,
    starts: &[Start],
    select: Select,
    payoff: &mut dyn Payoff,
) -> Result<Vec<f64>> {
    let read = |strategy: &Strategy| starts.iter().map(|start| strategy.value_from(start.0)).collect();
    if let Some(strategy) = &engine.strategy {
        return Ok(read(strategy));
    }
    // A kernel fills in the rounds, which leaves only the openings to the backward pass.
    let (mut values, mut fights_on) = (Grid::default(), Grid::default());
    let mut learn = |Pair([attacker, defender]): Position, value, advice| {
        *values.cell(attacker, defender) = value;
        *fights_on.cell(attacker, defender) = (advice == Advice::FightOn).into();
    };
    let has_kernel = by_kernel(engine, starts, select, false, payoff, &mut learn)?;
    let (repeating, judgement) = (engine.repeating_round(), engine.plan.round.judgement);
    let shortcut = |StateId { round, step, armies: Pair([attacker, defender]) }: StateId| {
        // A round is fought even from where the side would then retreat.
        let is_known = round == repeating
            && (step == judgement || (step == 0 && fights_on.row(attacker).get(defender) > 0.0));
        is_known.then(|| values.row(attacker).get(defender))
    };
    let play = Play { retreater: engine.retreater, ..Play::SCRIPTS };
    let bounds = Bounds { shortcut: has_kernel.then_some(&shortcut), ..Bounds::of(play) };
    Ok(read(&backward::solve(engine, &roots(starts, &[]), bounds, payoff)?))
}

/// Has a kernel evaluate the positions that can be reached, and `with_map` the cells of a map, and says whether one could.
/// A best retreat that it finds becomes the attacker's orders.
fn by_kernel(
    engine: &mut Engine,
    starts: &[Start],
    select: Select,
    with_map: bool,
    payoff: &mut dyn Payoff,
    each: &mut Observer,
) -> Result<bool> {
    // A kernel knows only decisions that end the battle there and then, whatever the round.
    let (plan, is_optimal) = (engine.plan, engine.retreater.is_some());
    let may_leave = is_optimal || engine.retreats()[Attacker].is_conditional();
    let defender_may_leave = engine.retreats()[Defender].is_conditional();
    let lingers = (may_leave && plan.has_seaborne_units())
        || (plan.announces_retreats && (may_leave || plan.first_round.is_some() || defender_may_leave));
    if plan.round.idle() == Idle::Never
        || lingers
        || engine.last_rounds().next().is_some()
        || plan.has_turns()
        || engine.retreater == Some(Role::Defender)
    {
        return Ok(false);
    }
    // What is pruned here is no part of the battle's error bound.
    let pruner = engine.pruner.clone();
    let retreats = loop {
        let mut fight = Fight::open(engine, grid(starts), select)?;
        let Some(mut solver) = fight.solver.take() else {
            engine.pruner = pruner;
            return Ok(false);
        };
        let mut reached = fight.ongoing.clone();
        // Round one is fought even from where the defender would then leave, which the kernel takes for the end.
        if plan.first_round.is_some() || defender_may_leave {
            fight.play_round()?;
            reached.add_grid(&fight.ongoing);
        }
        let (idle, round, tie, mut retreats) =
            (IdleTest::new(engine), engine.repeating_round(), payoff.tie(), Grid::default());
        solver.evaluate(engine, reached, with_map, &mut |engine, armies, fighting_on| {
            let (mut value, mut advice) = (fighting_on, Advice::FightOn);
            if !idle.holds(engine, armies)
                && let Judgement::Over(ending, left) = judge(engine, round, armies)
            {
                (value, advice) = (payoff.value(engine, ending, left), Advice::Over);
            }
            if is_optimal && plan.may_retreat[Attacker] && advice == Advice::FightOn {
                let left = engine.aftermath(armies);
                let leaving = payoff.value(engine, Ending::AttackerRetreats, left);
                if leaving > value + tie {
                    (value, advice) = (leaving, Advice::Retreat);
                    retreats.add(armies[Attacker], armies[Defender], 1.0);
                }
            }
            each(armies, value, advice);
            value
        })?;
        engine.pruner = pruner.clone();
        if !payoff.catch_up()? {
            break retreats;
        }
    };
    if is_optimal {
        let mut orders = engine.retreats().clone();
        orders[Attacker].positions = retreats;
        engine.set_retreats(orders);
        engine.retreater = None;
    }
    Ok(true)
}
