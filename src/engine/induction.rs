//! Backward induction: the value of every position, and what to do in it.

use super::fight::Fight;
use super::graph::{Advice, Observer, Values, values_near};
use super::payoff::{Payoff, TIE_OF_CHANCES, success};
use super::play;
use super::solver::{Quiescence, Select};
use crate::dice::Grid;
use crate::engine::cache::Position;
use crate::engine::context::{Engine, Verdict};
use crate::engine::policy::RetreatSearch;
use crate::engine::transition::{Start, StateId, grid};
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Idle};

/// Opens a fight from a distribution of armies, with both sides following their orders and playing for success.
pub fn fight<'f, 'a>(
    engine: &'f mut Engine<'a>,
    mut starts: Vec<Start>,
    select: Select,
) -> Result<Fight<'f, 'a>> {
    fight_for(engine, &mut starts, select, &mut Payoff::chance(&mut success), &mut |_, _, _, _| {})
}

/// Settles how both sides play for a payoff, and turns orders to retreat below a chance into the positions in which
/// that is so. It may renumber the armies of `starts`.
pub fn prepare(engine: &mut Engine, starts: &mut [Start], select: Select, payoff: &mut Payoff) -> Result<()> {
    if engine.retreats().0.iter().all(|policy| policy.orders.below_chance.is_none()) {
        return play::settle(engine, starts, select, payoff);
    }
    let mut orders = engine.set_retreats(Pair::default());
    let (search, retreater) =
        (std::mem::replace(&mut engine.retreat_search, RetreatSearch::None), engine.retreater);
    let to_the_end = &mut Payoff { value: &mut success, tie: TIE_OF_CHANCES, goal: payoff.goal };
    play::settle(engine, starts, select, to_the_end)?;
    cover_map(engine, RetreatSearch::Evaluate, to_the_end)?;
    engine.retreater = Attacker;
    for role in Role::BOTH {
        let Some(least) = orders[role].orders.below_chance.take() else { continue };
        let positions = &mut orders[role].positions;
        // Rounding must not decide a tie, such as a chance of exactly 1/4.
        let mut mark = |_: &Engine, armies: Position, chance: f64, advice| {
            if advice != Advice::Over && chance < least * (1.0 - 1e-12) {
                positions.add(armies[Attacker], armies[Defender], 1.0);
            }
        };
        let mut own = |engine: &mut Engine, ending, armies| engine.succeeds(role, ending, armies).into();
        evaluate(
            engine,
            &grid(starts),
            select,
            RetreatSearch::Evaluate,
            &mut Payoff::chance(&mut own),
            &mut mark,
        )?;
    }
    engine.set_retreats(orders);
    (engine.retreat_search, engine.retreater) = (search, retreater);
    match engine.strategy.take() {
        Some(_) => play::cover(engine, payoff, &mut starts.iter().map(|start| StateId::opening(start.0))),
        None => Ok(()),
    }
}

/// Every pair of armies straight down the orders of loss, between rounds, from the weakest up.
fn map_cells(engine: &Engine, search: RetreatSearch) -> Result<Vec<StateId>> {
    let plan = engine.plan;
    // A volley that joins round one is over.
    let round = u32::from(
        plan.first_round.is_some() || (search == RetreatSearch::Optimise && !plan.announces_retreats),
    );
    let Pair([rows, columns]) = Pair::from_fn(|role| engine.armies[role].full().hit_points + 1);
    engine.budget.keep(size_of::<StateId>() * rows * columns);
    engine.budget.check()?;
    Ok((0..rows * columns)
        .rev()
        .map(|place| StateId::judging(plan, round, Pair([place / columns, place % columns])))
        .collect())
}

/// Has a strategy take in the cells of a map, as [`evaluate`] needs. The payoff is the one that it was prepared for.
pub fn cover_map(engine: &mut Engine, search: RetreatSearch, payoff: &mut Payoff) -> Result<()> {
    if engine.strategy.is_none() {
        return Ok(());
    }
    let cells = map_cells(engine, search)?;
    play::cover(engine, payoff, &mut cells.into_iter())
}

/// Evaluates the positions that can be reached from `starts`, and every pair of armies straight down the orders of
/// loss. The orders of the side whose retreat is searched must have been set aside. Where its best is sought, the engine is left so
/// that a fight with the returned values follows its best policy.
pub fn evaluate(
    engine: &mut Engine,
    starts: &Grid,
    select: Select,
    search: RetreatSearch,
    payoff: &mut Payoff,
    each: &mut Observer,
) -> Result<Values> {
    // What is pruned here is no part of the battle's error bound.
    let pruner = engine.pruner.clone();
    engine.retreat_search = RetreatSearch::None;
    if by_solver(engine, starts, select, (search, search != RetreatSearch::None), payoff, each)? {
        engine.pruner = pruner;
        return Ok(Values::default());
    }
    engine.retreat_search = search;
    let cells = map_cells(engine, search)?;
    let openings = starts.iter().map(|(attacker, defender, _)| StateId::opening(Pair([attacker, defender])));
    let roots: Vec<_> = openings.chain(cells.iter().copied()).collect();
    let mut values = values_near(engine, &roots, payoff.tie)?;
    for &root in &roots {
        values.of(engine, payoff, root)?;
    }
    values.each_advice(engine, each)?;
    // A cell may change before the decision, as when its submarines submerge.
    for &state in &cells {
        let (value, advice) = (values.of(engine, payoff, state)?, values.advice(engine, state)?);
        each(engine, state.armies, value, advice);
    }
    engine.pruner = pruner;
    engine.retreat_search = if search == RetreatSearch::Optimise { search } else { RetreatSearch::None };
    Ok(values)
}

/// Opens a fight that is played for a payoff. Where the engine searches a retreat, `each` is shown what it finds.
pub fn fight_for<'f, 'a>(
    engine: &'f mut Engine<'a>,
    starts: &mut [Start],
    select: Select,
    payoff: &mut Payoff,
    each: &mut Observer,
) -> Result<Fight<'f, 'a>> {
    prepare(engine, starts, select, payoff)?;
    let mut values = Values::default();
    if engine.retreat_search == RetreatSearch::Optimise {
        cover_map(engine, RetreatSearch::Optimise, payoff)?;
        values = evaluate(engine, &grid(starts), select, RetreatSearch::Optimise, payoff, each)?;
    }
    Fight::open(engine, grid(starts), select, values)
}

/// What the whole battle is worth from each of many starts, for which the engine has been prepared.
pub fn values_of_starts(
    engine: &mut Engine,
    starts: &[Start],
    select: Select,
    payoff: &mut Payoff,
) -> Result<Vec<f64>> {
    let (grid, roots) =
        (grid(starts), starts.iter().map(|start| StateId::opening(start.0)).collect::<Vec<_>>());
    // A solver fills in the rounds, which leaves only the openings to the graph.
    let (mut values, round) = (Values::default(), engine.repeating_round());
    let mut learn = |_: &Engine, armies, value, advice| {
        if advice == Advice::FightOn {
            values.learn(StateId { round, step: 0, armies }, value);
        }
    };
    let search = std::mem::replace(&mut engine.retreat_search, RetreatSearch::None);
    if !by_solver(engine, &grid, select, (search, false), payoff, &mut learn)? {
        engine.retreat_search = search;
        values = values_near(engine, &roots, payoff.tie)?;
    }
    roots.into_iter().map(|root| values.of(engine, payoff, root)).collect()
}

/// Has a fast solver evaluate the positions, and says whether one could.
fn by_solver(
    engine: &mut Engine,
    starts: &Grid,
    select: Select,
    (search, with_map): (RetreatSearch, bool),
    payoff: &mut Payoff,
    each: &mut Observer,
) -> Result<bool> {
    // A solver knows only decisions that end the battle there and then, whatever the round.
    let is_optimal = search == RetreatSearch::Optimise;
    let may_leave = is_optimal || engine.retreats()[Attacker].is_conditional();
    let is_restless = engine.plan.round.idle() == Idle::Never;
    let lingers = (may_leave && engine.plan.has_seaborne_units())
        || (engine.plan.announces_retreats
            && (may_leave
                || engine.plan.first_round.is_some()
                || engine.retreats()[Defender].is_conditional()));
    if is_restless
        || lingers
        || engine.last_rounds().next().is_some()
        || engine.plan.has_turns()
        || engine.strategy.is_some()
        || (is_optimal && engine.retreater == Defender)
    {
        return Ok(false);
    }
    let mut fight = Fight::open(engine, starts.clone(), select, Values::default())?;
    let Some(mut solver) = fight.solver.take() else { return Ok(false) };
    let mut reached = fight.ongoing.clone();
    // Round one is fought even from where the defender would then leave, which the solver takes for the end.
    if fight.engine.plan.first_round.is_some() || fight.engine.retreats()[Defender].is_conditional() {
        fight.play_round()?;
        reached.add_grid(&fight.ongoing);
    }
    let (quiet, round, mut retreats) = (Quiescence::new(engine), engine.repeating_round(), Grid::default());
    solver.evaluate(engine, reached, with_map, &mut |engine, armies, fighting_on| {
        let (mut value, mut advice) = (fighting_on, Advice::FightOn);
        if !quiet.holds(engine, armies)
            && let Verdict::Over(ending, left) = engine.judge(round, armies)
        {
            (value, advice) = (payoff.value(engine, ending, left), Advice::Over);
        }
        if is_optimal && advice == Advice::FightOn {
            let left = engine.aftermath(armies);
            let leaving = payoff.value(engine, Ending::AttackerRetreats, left);
            if leaving > value + payoff.tie {
                (value, advice) = (leaving, Advice::Retreat);
                retreats.add(armies[Attacker], armies[Defender], 1.0);
            }
        }
        each(engine, armies, value, advice);
        value
    })?;
    if is_optimal {
        let mut orders = engine.retreats().clone();
        orders[Attacker].positions = retreats;
        engine.set_retreats(orders);
    }
    Ok(true)
}
