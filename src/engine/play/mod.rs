//! Settles how the sides that play their best do so: exactly if that can be afforded, and otherwise by a good rule.

mod estimate;
mod tuning;
mod weakest_first;

use estimate::likely_work;
use tuning::Tuning;
use weakest_first::Verdict;

use super::cache::{Breadth, Tallies};
use super::context::Engine;
use super::payoff::{Goal, Payoff};

use super::search::Search;
use super::solver::Select;
use super::transition::{Start, StateId};
use crate::error::Result;
use crate::plan::{InPlay, Plan};

/// The work for which every option is looked at, even where dominance could leave some out.
const THOROUGH_WORK: u64 = 40_000_000;

/// The hundredths of a call's budget for the exact search, for a narrow one, and for trying scripts.
const EXACT: u64 = 13;
const NARROW: u64 = 5;
const SCRIPTS: u64 = 3;

/// Whether what the battle is played for can make any difference to how it is played.
pub fn has_choices(plan: &Plan) -> bool {
    weakest_first::verdict(plan, Goal::Other) != Verdict::Best
}

/// Leaves the engine playing so. It may start afresh, and then renumbers the armies of `starts`.
pub fn settle(engine: &mut Engine, starts: &mut [Start], select: Select, payoff: &mut Payoff) -> Result<()> {
    let (plan, budget) = (engine.plan, engine.budget);
    let verdict = weakest_first::verdict(plan, payoff.goal);
    if verdict == Verdict::Best {
        return Ok(());
    }
    let mut tuning = Tuning { engine, starts, select, payoff };
    if verdict == Verdict::BestButForTies {
        if search(&mut tuning, Breadth::Undominated, THOROUGH_WORK)? {
            return Ok(());
        }
        // A call's whole budget might have found other ties.
        tuning.engine.is_exact = budget.share(EXACT) >= THOROUGH_WORK
            || likely_work(plan, Breadth::Undominated) > THOROUGH_WORK as f64;
        return tuning.break_ties(budget.share(EXACT));
    }
    let is_exact = if tuning.payoff.goal == Goal::Other && !plan.in_turn {
        // What such a payoff depends on is found out first, so the search is made twice.
        search(&mut tuning, Breadth::Every, budget.share(EXACT) / 2)?
    } else {
        (!plan.in_turn && search(&mut tuning, Breadth::Every, THOROUGH_WORK.min(budget.share(EXACT)))?)
            || search(&mut tuning, Breadth::Undominated, budget.share(EXACT))?
    };
    tuning.engine.is_exact = is_exact;
    if is_exact { Ok(()) } else { find_rule(&mut tuning) }
}

/// The widest search that can be afforded, and failing that the best script that can be found.
fn find_rule(tuning: &mut Tuning) -> Result<()> {
    let (plan, budget) = (tuning.engine.plan, tuning.engine.budget);
    let narrow = |tuning: &mut Tuning, widths: &[usize]| {
        let fits = |breadth: &Breadth| likely_work(plan, *breadth) <= budget.share(NARROW) as f64;
        let widest = widths.iter().map(|&width| Breadth::Few(width)).find(fits);
        widest.map_or(Ok(false), |breadth| search(tuning, breadth, budget.share(NARROW)))
    };
    if !plan.in_turn {
        // Merit knows only dice, so where units differ in other ways, a good order does better.
        let is_narrowed = (!plan.effects.iter().all(InPlay::is_steady)
            || (!plan.has_restricted_hits() && tuning.payoff.goal != Goal::Other))
            && narrow(tuning, &[2, 1])?;
        return if is_narrowed {
            Ok(())
        } else {
            tuning.improve(budget.share(SCRIPTS), Breadth::Script).map(drop)
        };
    }
    if tuning.improve(budget.share(SCRIPTS), Breadth::Few(1))? && !narrow(tuning, &[3, 2])? {
        // With one option there is nothing to search.
        tuning.engine.breadth = Breadth::Few(1);
    }
    Ok(())
}

/// Says whether a search of this breadth took no more than so much work.
fn search(Tuning { engine, starts, payoff, .. }: &mut Tuning, breadth: Breadth, work: u64) -> Result<bool> {
    if likely_work(engine.plan, breadth) > work as f64 {
        return Ok(false);
    }
    engine.restart(engine.tactics, breadth, starts);
    engine.tallies = Tallies::exact();
    let roots = starts.iter().map(|start| StateId::opening(start.0));
    let is_done = engine.budget.search(work, || cover(engine, payoff, &mut roots.clone()))?.is_some();
    if !is_done {
        engine.restart(engine.tactics, Breadth::Script, starts);
    }
    Ok(is_done)
}

/// Has the engine's strategy take in these states, and all that can follow them.
pub fn cover(
    engine: &mut Engine,
    payoff: &mut Payoff,
    roots: &mut dyn Iterator<Item = StateId>,
) -> Result<()> {
    Search::run(engine, payoff, |search| {
        for root in roots {
            search.value_of(root)?;
        }
        Ok(())
    })
}
