//! Works backwards, to say what every position is worth and what to do in it.

use super::fight::Fight;
use super::graph::{Goal, Worths};
use super::solver::{Calm, Choice};
use crate::dice::Grid;
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Deliberation, Ending, Field, Force, Position, State, Verdict};

/// Past this much work, players aim by a fixed rule.
const BEST_AIM_WORK: u64 = 1_200_000_000;
/// With more pairs of possible armies than this, best play is not even tried.
const HOPELESS: f64 = 1e10;

#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    /// There is none to make.
    Over,
    FightOn,
    Retreat,
}

/// Is shown a position between rounds, its worth, and the attacker's decision there.
pub type Appraisal<'r> = dyn FnMut(&Field, Position, f64, Decision) + 'r;

/// Appraises the positions that can be reached from `starts`, and every pair of armies straight down the orders of
/// loss. The attacker's own orders must have been set aside. Where it is `Free` to retreat, the field is left so
/// that a fight with the returned worths follows its best policy.
pub fn appraise(
    field: &mut Field,
    starts: &Grid,
    choose: Choice,
    deliberation: Deliberation,
    mut goal: Goal,
    each: &mut Appraisal,
) -> Result<Worths> {
    // What is pruned here is no part of the battle's error bound.
    let pruner = field.pruner.clone();
    if by_solver(field, starts, choose, deliberation, &mut goal, each)? {
        field.pruner = pruner;
        return Ok(Worths::default());
    }
    let (is_free, is_announced) = (deliberation == Deliberation::Free, field.plan.announces_retreats());
    field.deliberation = deliberation;
    let round = u32::from(is_free && !is_announced);
    let Pair([rows, columns]) = Pair::from_fn(|role| field.armies[role].full().hit_points + 1);
    let cell = |place: usize| Pair([place / columns, place % columns]);
    let plan = field.plan;
    let mut roots: Vec<_> =
        starts.iter().map(|(attacker, defender, _)| State::opening(Pair([attacker, defender]))).collect();
    field.budget.keep(size_of::<State>() * rows * columns);
    field.budget.check()?;
    roots.extend((0..rows * columns).rev().map(|place| plan.judging(round, cell(place))));
    let mut worths = Worths::near(field, &roots, goal.tie)?;
    for &root in &roots {
        worths.of(field, &mut goal, root)?;
    }
    worths.each_decision(field, each)?;
    // A cell may change before the decision, as when its submarines submerge.
    for place in 0..rows * columns {
        let state = plan.judging(round, cell(place));
        let (worth, decision) = (worths.of(field, &mut goal, state)?, worths.decision(field, state)?);
        each(field, state.armies, worth, decision);
    }
    field.pruner = pruner;
    field.deliberation = if is_free { deliberation } else { Deliberation::None };
    Ok(worths)
}

/// What the whole battle is worth from each of many starts, with both sides following their orders.
pub fn worths_of_starts(
    field: &mut Field,
    starts: &[Position],
    choose: Choice,
    mut goal: Goal,
) -> Result<Vec<f64>> {
    let mut grid = Grid::default();
    starts.iter().for_each(|start| grid.add(start[Attacker], start[Defender], 1.0));
    spell_out_orders(field, &grid, choose)?;
    let roots: Vec<_> = starts.iter().map(|&start| State::opening(start)).collect();
    // A solver fills in the rounds, which leaves only the openings to the graph.
    let (mut worths, round) = (Worths::default(), field.repeating_round());
    let mut learn = |_: &Field, armies, worth, decision| {
        if decision == Decision::FightOn {
            worths.learn(State { round, step: 0, armies }, worth);
        }
    };
    if !by_solver(field, &grid, choose, Deliberation::None, &mut goal, &mut learn)? {
        worths = Worths::near(field, &roots, goal.tie)?;
    }
    roots.into_iter().map(|root| worths.of(field, &mut goal, root)).collect()
}

/// Has a fast solver appraise the positions, and says whether one could. If anyone deliberates, it covers the map too.
fn by_solver(
    field: &mut Field,
    starts: &Grid,
    choose: Choice,
    deliberation: Deliberation,
    goal: &mut Goal,
    each: &mut Appraisal,
) -> Result<bool> {
    // A solver knows only decisions that end the battle there and then, whatever the round.
    let is_free = deliberation == Deliberation::Free;
    let may_leave = is_free || field.orders()[Attacker].are_conditional();
    let submerges = field.plan.has_submerging();
    let lingers = (may_leave && field.plan.has_seaborne_units())
        || (field.plan.announces_retreats() && (may_leave || field.orders()[Defender].are_conditional()));
    if submerges || lingers || field.last_rounds().next().is_some() || field.plan.has_aiming() {
        return Ok(false);
    }
    let mut fight = Fight::open_with(field, starts.clone(), choose, Worths::default())?;
    let Some(mut solver) = fight.solver.take() else { return Ok(false) };
    let mut reached = fight.ongoing.clone();
    if fight.field.plan.first_round.is_some() {
        fight.play_round()?;
        reached.add_grid(&fight.ongoing);
    }
    let (calm, round, mut retreats) = (Calm::new(field), field.repeating_round(), Grid::default());
    solver.appraise(
        field,
        reached,
        deliberation != Deliberation::None,
        &mut |field, armies, fighting_on| {
            let (mut worth, mut decision) = (fighting_on, Decision::FightOn);
            if !calm.holds(field, armies)
                && let Verdict::Over(ending, left) = field.judge(round, armies)
            {
                (worth, decision) = (goal.worth(field, ending, left), Decision::Over);
            }
            if is_free && decision == Decision::FightOn {
                let left = field.aftermath(armies);
                let leaving = goal.worth(field, Ending::AttackerRetreats, left);
                if leaving > worth + goal.tie {
                    (worth, decision) = (leaving, Decision::Retreat);
                    retreats.add(armies[Attacker], armies[Defender], 1.0);
                }
            }
            each(field, armies, worth, decision);
            worth
        },
    )?;
    if is_free {
        let mut orders = field.orders().clone();
        orders[Attacker].positions = retreats;
        field.give_orders(orders);
    }
    Ok(true)
}

/// Turns orders to retreat below a chance into the positions in which that is so.
pub fn spell_out_orders(field: &mut Field, starts: &Grid, choose: Choice) -> Result<()> {
    if field.orders().0.iter().all(|orders| orders.below_chance.is_none()) {
        return Ok(());
    }
    let mut orders = field.give_orders(Pair::default());
    aim_well(field, starts)?;
    for role in Role::BOTH {
        let Some(least) = orders[role].below_chance.take() else { continue };
        let positions = &mut orders[role].positions;
        // Rounding must not decide a tie, such as a chance of exactly 1/4.
        let mut mark = |_: &Field, armies: Position, chance: f64, decision| {
            if decision != Decision::Over && chance < least * (1.0 - 1e-12) {
                positions.add(armies[Attacker], armies[Defender], 1.0);
            }
        };
        let mut success = |field: &mut Field, ending, armies| field.succeeds(role, ending, armies).into();
        appraise(field, starts, choose, Deliberation::FightOn, Goal::chance(&mut success), &mut mark)?;
    }
    field.give_orders(orders);
    Ok(())
}

/// The worths by which both sides assign their hits. If best play takes too long, they follow a rule.
pub fn aim_well(field: &mut Field, starts: &Grid) -> Result<Worths> {
    if !field.plan.has_aiming() || field.aiming.is_by_rule() {
        return Ok(Worths::default());
    }
    let (mut worths, known) = (Worths::default(), Pair::from_fn(|role| field.armies[role].count()));
    let mut success = |field: &mut Field, ending, armies| field.succeeds(Attacker, ending, armies).into();
    let (budget, mut goal) = (field.budget, Goal::chance(&mut success));
    let work = if field.plan.forces.0.iter().map(Force::possible_armies).product::<f64>() > HOPELESS {
        0
    } else {
        BEST_AIM_WORK
    };
    let solved = budget.within(work, || {
        let mut roots =
            starts.iter().map(|(attacker, defender, _)| State::opening(Pair([attacker, defender])));
        roots.try_for_each(|root| worths.of(field, &mut goal, root).map(drop))
    })?;
    if solved.is_none() {
        field.aim_by_rule(known);
        return Ok(Worths::default());
    }
    Ok(worths)
}
