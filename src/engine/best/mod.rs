//! Best play: how the sides that play their best do so, and how sure that is.
//!
//! A battle whose best play is known to be a script needs no search. Any other is solved with as many of its armies as the
//! work allows: all of them if it can be, and otherwise those of two working sets, which the [`search`] grows.

mod attempt;
mod playouts;
mod search;
mod sizing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod weakest_first;
mod widening;

pub use attempt::Coverage;
use attempt::{Attempts, start_afresh};
use search::Search;
use weakest_first::Optimality;

use super::backward::Strategy;
use super::cache::{Breadth, Soundness};
use super::context::Engine;
use super::fight::Fight;
use super::payoff::{Goal, Payoff};
use super::proof::Proof;
use super::solver::Select;
use super::state::{Start, grid};
use crate::error::Result;
use crate::error::budget::search::{FEW, finding};
use crate::error::budget::{TIE_BREAK_WORK, cost, share};
use crate::input::Role;
use crate::plan::Plan;

/// With a chance this close to 0 or 1, the battle may be decided however a side plays.
const DECIDED: f64 = 1e-9;

/// Whether what the battle is played for can make any difference to how it is played.
pub fn has_choices(plan: &Plan) -> bool {
    weakest_first::optimality(plan, Goal::Other) != Optimality::Best
}

/// Leaves the engine with a strategy, unless the scripts are as good or nothing better can be afforded. It may change the
/// scripts, and then renumbers the armies of `starts`.
pub fn settle(
    engine: &mut Engine,
    starts: &mut [Start],
    coverage: Coverage,
    select: Select,
    payoff: &mut dyn Payoff,
) -> Result<()> {
    let (optimality, budget) = (weakest_first::optimality(engine.plan, payoff.goal()), engine.budget);
    if optimality == Optimality::Best {
        return Ok(());
    }
    let is_for_ties = optimality == Optimality::BestButForTies;
    let mut attempts = Attempts::new(engine, starts, coverage, payoff);
    let found =
        budget.search(budget.share(share::SEARCH), || match solve_exactly(&mut attempts, is_for_ties)? {
            Some(strategy) => Ok(Some((strategy, Proof::Exact))),
            None if is_for_ties || coverage.is_all_or_nothing => Ok(None),
            None => Search::new(attempts).run(),
        })?;
    match found {
        Some(Some((strategy, proof))) => (engine.strategy, engine.proof) = (Some(Box::new(strategy)), proof),
        Some(None) if is_for_ties => save_cost(engine, starts, select, payoff)?,
        _ => {
            start_afresh(engine, starts, false, payoff);
            engine.proof = Proof::None;
        }
    }
    Ok(())
}

/// With all the armies, unless that takes more work than it is worth.
fn solve_exactly(attempts: &mut Attempts, is_for_ties: bool) -> Result<Option<Strategy>> {
    let (budget, play) = (attempts.engine.budget, attempts.play(Breadth::Whole, Soundness::Sure));
    let [rows, columns] = Role::BOTH.map(|role| sizing::size(attempts.engine, role, play));
    let most = match is_for_ties {
        true => TIE_BREAK_WORK,
        // One solve serves every start. Against a side that has few armies, it is also no more than one reply.
        false if attempts.starts.len() > 1 || rows.min(columns) <= FEW => budget.share(share::EXACT_FOR_MANY),
        false => budget.share(share::EXACT),
    };
    if rows * columns * cost::PAIR as f64 > most as f64 {
        return Ok(None);
    }
    Ok(attempts.solve(play, finding(most), most)?.map(|solved| solved.strategy))
}

/// Where the battle is decided anyway, the sides lose their cheapest units first, and not their weakest.
fn save_cost(
    engine: &mut Engine,
    starts: &mut [Start],
    select: Select,
    payoff: &mut dyn Payoff,
) -> Result<()> {
    let (budget, tie, mut is_thrifty) = (engine.budget, payoff.tie(), false);
    let mut worth = |engine: &mut Engine, starts: &[Start]| {
        let (pruner, mut sums) = (engine.pruner.clone(), [0.0; 2]);
        Fight::open(engine, grid(starts), select)?.finish()?.for_each(&mut |ending, armies, mass| {
            sums = [sums[0] + mass * payoff.value(engine, ending, armies), sums[1] + mass];
        });
        engine.pruner = pruner;
        Ok(sums[0] / sums[1])
    };
    let is_tried = budget.search(budget.share(share::FIRST_SOLVE), || {
        let weakest_first = worth(engine, starts)?;
        if (DECIDED..1.0 - DECIDED).contains(&weakest_first) {
            return Ok(());
        }
        let (mut thrifty, mut renumbered) =
            (Engine::with_scripts(engine.plan, true, budget), starts.to_vec());
        thrifty.adopt(engine, &mut renumbered);
        is_thrifty = (worth(&mut thrifty, &renumbered)? - weakest_first).abs() <= tie;
        Ok(())
    })?;
    if is_tried.is_some() && is_thrifty {
        start_afresh(engine, starts, true, payoff);
    }
    Ok(())
}
