//! Best play: how the sides that play their best do so, and how sure that is.
//!
//! A battle whose best play is known to be a script needs no search. Any other is solved with as many of its armies as the
//! work allows: all of them if it can be, and otherwise those of two working sets, which [`search`] grows by [`replies`].

mod attempt;
mod playouts;
mod replies;
mod search;
mod sizing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod weakest_first;

use attempt::start_afresh;
pub use search::Coverage;
use search::Search;
use weakest_first::Optimality;

use super::context::Engine;
use super::fight::Fight;
use super::payoff::{Goal, Payoff};
use super::proof::Proof;
use super::solver::Select;
use super::state::{Start, grid};
use crate::error::Result;
use crate::error::budget::{TIE_BREAK_WORK, share};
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
    let mut search = Search::new(engine, starts, coverage, payoff);
    let found = budget.search(budget.share(share::SEARCH), || match optimality {
        Optimality::BestButForTies => Ok(search.solve_whole(TIE_BREAK_WORK)?.map(|all| (all, Proof::Exact))),
        _ => search.run(),
    })?;
    match found {
        Some(Some((strategy, proof))) => (engine.strategy, engine.proof) = (Some(Box::new(strategy)), proof),
        Some(None) if optimality == Optimality::BestButForTies => save_cost(engine, starts, select, payoff)?,
        _ => {
            start_afresh(engine, starts, false, payoff);
            engine.proof = Proof::None;
        }
    }
    Ok(())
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
