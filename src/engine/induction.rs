//! Backward induction: the value of every position, and what to do in it.

use super::fight::Fight;
use super::graph::{Advice, Observer, Payoff, Values, values_near};
use super::solver::{Quiescence, Select};
use crate::dice::Grid;
use crate::engine::cache::Position;
use crate::engine::context::{Engine, Verdict};
use crate::engine::policy::RetreatSearch;
use crate::engine::transition::StateId;
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Force, Idle};

/// Past this much work, players assign their hits by a fixed rule.
const BEST_AIM_WORK: u64 = 1_200_000_000;
/// With more pairs of possible armies than this, best play is not even tried.
const HOPELESS: f64 = 1e10;

/// Opens a fight from a distribution of armies, with both sides following their orders and assigning their hits well.
pub fn fight<'f, 'a>(engine: &'f mut Engine<'a>, starts: Grid, select: Select) -> Result<Fight<'f, 'a>> {
    spell_out_orders(engine, &starts, select)?;
    let values = best_assignments(engine, &starts)?;
    Fight::open(engine, starts, select, values)
}

/// Evaluates the positions that can be reached from `starts`, and every pair of armies straight down the orders of
/// loss. The attacker's own orders must have been set aside. Where it searches for its best retreat, the engine is left so
/// that a fight with the returned values follows its best policy.
pub fn evaluate(
    engine: &mut Engine,
    starts: &Grid,
    select: Select,
    search: RetreatSearch,
    mut payoff: Payoff,
    each: &mut Observer,
) -> Result<Values> {
    // What is pruned here is no part of the battle's error bound.
    let pruner = engine.pruner.clone();
    if by_solver(engine, starts, select, search, &mut payoff, each)? {
        engine.pruner = pruner;
        return Ok(Values::default());
    }
    let (is_optimal, is_announced) = (search == RetreatSearch::Optimise, engine.plan.announces_retreats);
    engine.retreat_search = search;
    // A cell is a position between rounds, so a volley that joins round one is over.
    let round = u32::from(engine.plan.first_round.is_some() || (is_optimal && !is_announced));
    let Pair([rows, columns]) = Pair::from_fn(|role| engine.armies[role].full().hit_points + 1);
    let cell = |place: usize| Pair([place / columns, place % columns]);
    let plan = engine.plan;
    let mut roots: Vec<_> =
        starts.iter().map(|(attacker, defender, _)| StateId::opening(Pair([attacker, defender]))).collect();
    engine.budget.keep(size_of::<StateId>() * rows * columns);
    engine.budget.check()?;
    roots.extend((0..rows * columns).rev().map(|place| StateId::judging(plan, round, cell(place))));
    let mut values = values_near(engine, &roots, payoff.tie)?;
    for &root in &roots {
        values.of(engine, &mut payoff, root)?;
    }
    values.each_advice(engine, each)?;
    // A cell may change before the decision, as when its submarines submerge.
    for place in 0..rows * columns {
        let state = StateId::judging(plan, round, cell(place));
        let (value, advice) = (values.of(engine, &mut payoff, state)?, values.advice(engine, state)?);
        each(engine, state.armies, value, advice);
    }
    engine.pruner = pruner;
    engine.retreat_search = if is_optimal { search } else { RetreatSearch::None };
    Ok(values)
}

/// What the whole battle is worth from each of many starts, with both sides following their orders.
pub fn values_of_starts(
    engine: &mut Engine,
    starts: &[Position],
    select: Select,
    mut payoff: Payoff,
) -> Result<Vec<f64>> {
    let mut grid = Grid::default();
    starts.iter().for_each(|start| grid.add(start[Attacker], start[Defender], 1.0));
    spell_out_orders(engine, &grid, select)?;
    let roots: Vec<_> = starts.iter().map(|&start| StateId::opening(start)).collect();
    // A solver fills in the rounds, which leaves only the openings to the graph.
    let (mut values, round) = (Values::default(), engine.repeating_round());
    let mut learn = |_: &Engine, armies, value, advice| {
        if advice == Advice::FightOn {
            values.learn(StateId { round, step: 0, armies }, value);
        }
    };
    if !by_solver(engine, &grid, select, RetreatSearch::None, &mut payoff, &mut learn)? {
        values = values_near(engine, &roots, payoff.tie)?;
    }
    roots.into_iter().map(|root| values.of(engine, &mut payoff, root)).collect()
}

/// Has a fast solver evaluate the positions, and says whether one could. Where retreats are searched, it covers the map too.
fn by_solver(
    engine: &mut Engine,
    starts: &Grid,
    select: Select,
    search: RetreatSearch,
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
    if is_restless || lingers || engine.last_rounds().next().is_some() || engine.plan.has_turns() {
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
    solver.evaluate(engine, reached, search != RetreatSearch::None, &mut |engine, armies, fighting_on| {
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

/// Turns orders to retreat below a chance into the positions in which that is so.
pub fn spell_out_orders(engine: &mut Engine, starts: &Grid, select: Select) -> Result<()> {
    if engine.retreats().0.iter().all(|policy| policy.orders.below_chance.is_none()) {
        return Ok(());
    }
    let mut orders = engine.set_retreats(Pair::default());
    best_assignments(engine, starts)?;
    for role in Role::BOTH {
        let Some(least) = orders[role].orders.below_chance.take() else { continue };
        let positions = &mut orders[role].positions;
        // Rounding must not decide a tie, such as a chance of exactly 1/4.
        let mut mark = |_: &Engine, armies: Position, chance: f64, advice| {
            if advice != Advice::Over && chance < least * (1.0 - 1e-12) {
                positions.add(armies[Attacker], armies[Defender], 1.0);
            }
        };
        let mut success = |engine: &mut Engine, ending, armies| engine.succeeds(role, ending, armies).into();
        evaluate(engine, starts, select, RetreatSearch::Evaluate, Payoff::chance(&mut success), &mut mark)?;
    }
    engine.set_retreats(orders);
    Ok(())
}

/// The values by which both sides assign their hits. If best play takes too long, they follow a rule.
fn best_assignments(engine: &mut Engine, starts: &Grid) -> Result<Values> {
    if !engine.plan.has_turns() || engine.assigns_by_rule() {
        return Ok(Values::default());
    }
    let (mut values, known) = (Values::default(), Pair::from_fn(|role| engine.armies[role].count()));
    let mut success = |engine: &mut Engine, ending, armies| engine.succeeds(Attacker, ending, armies).into();
    let (budget, mut payoff) = (engine.budget, Payoff::chance(&mut success));
    let work = if engine.plan.forces.0.iter().map(Force::possible_armies).product::<f64>() > HOPELESS {
        0
    } else {
        BEST_AIM_WORK
    };
    let solved = budget.within(work, || {
        let mut roots =
            starts.iter().map(|(attacker, defender, _)| StateId::opening(Pair([attacker, defender])));
        roots.try_for_each(|root| values.of(engine, &mut payoff, root).map(drop))
    })?;
    if solved.is_none() {
        engine.assign_by_rule(known);
        return Ok(Values::default());
    }
    Ok(values)
}
