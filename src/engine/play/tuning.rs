//! Finds good scripts for both sides, by trying them against each other.

use crate::dice::Pruner;
use crate::engine::cache::Breadth;
use crate::engine::context::Engine;
use crate::engine::fight::Fight;
use crate::engine::graph::Values;
use crate::engine::payoff::{Payoff, TIE_OF_CHANCES};
use crate::engine::policy::{RetreatSearch, Tactics};
use crate::engine::search::value_of_ending;
use crate::engine::solver::Select;
use crate::engine::transition::{Start, grid};
use crate::engine::value::Value;
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::Plan;

/// Of the values from a rough trial, as a share of the payoff's range: a difference that may be only what it has dropped.
const ROUGH_TIE: f64 = 2e-4;
/// With a chance this close to 0 or 1, the battle may be decided however a side plays.
const DECIDED: f64 = 1e-9;

/// A variation may take so many times the work of the first script.
const MOST_WORK: u64 = 3;

pub struct Tuning<'t, 'a, 'g> {
    pub engine: &'t mut Engine<'a>,
    pub starts: &'t mut [Start],
    pub select: Select,
    pub payoff: &'t mut Payoff<'g>,
}

impl Tuning<'_, '_, '_> {
    /// The sides take turns to try a variation, and keep each that helps, until none does or the work is used up. Says
    /// whether the battle could be played at all with this breadth, which must leave one option.
    pub fn improve(&mut self, work: u64, breadth: Breadth) -> Result<bool> {
        self.climb(work, breadth, true, Tactics::variations)
    }

    /// Saves what cost it can without changing the payoff.
    pub fn break_ties(&mut self, work: u64) -> Result<()> {
        self.climb(work, Breadth::Script, false, Tactics::thrifty).map(drop)
    }

    fn climb(
        &mut self,
        work: u64,
        breadth: Breadth,
        is_rough: bool,
        variations: fn(Tactics, &Plan, Role) -> Vec<Tactics>,
    ) -> Result<bool> {
        let (plan, mut best, mut tried) = (self.engine.plan, self.engine.tactics, Vec::new());
        let search = std::mem::replace(&mut self.engine.retreat_search, RetreatSearch::None);
        let tie = self.payoff.tie * if is_rough { ROUGH_TIE / TIE_OF_CHANCES } else { 1.0 };
        let budget = self.engine.budget;
        budget.search(work, || {
            let before = budget.spent();
            let mut value = self.trial(best, breadth, is_rough)?;
            // A script that leaves far more armies could make the battle itself too large.
            let most = MOST_WORK * (budget.spent() - before).max(work / 20);
            tried.push(best);
            if !is_rough && (DECIDED..1.0 - DECIDED).contains(&value.payoff) {
                return Ok(());
            }
            let count = Role::BOTH
                .into_iter()
                .map(|role| variations(best[role], plan, role).len())
                .fold(0, usize::max);
            for (place, role) in (0..2 * count).flat_map(|place| Role::BOTH.map(|role| (place % count, role)))
            {
                let Some(&own) = variations(best[role], plan, role).get(place) else { continue };
                let next = best.with(role, own);
                if !tried.contains(&next) {
                    tried.push(next);
                    let found = budget.within(most, || self.trial(next, breadth, is_rough))?;
                    if let Some(found) = found.filter(|found| found.beats(&value, role, tie)) {
                        (best, value) = (next, found);
                    }
                }
            }
            Ok(())
        })?;
        self.engine.retreat_search = search;
        if tried.is_empty() && is_rough {
            best = Pair(best.0.map(Tactics::simplest));
        }
        self.engine.restart(best, Breadth::Script, self.starts);
        Ok(!tried.is_empty())
    }

    /// What the battle is worth if it is played so.
    fn trial(&mut self, tactics: Pair<Tactics>, breadth: Breadth, is_rough: bool) -> Result<Value> {
        let Self { engine, starts, select, payoff } = self;
        engine.restart(tactics, breadth, starts);
        if is_rough {
            engine.pruner = Pruner::rough();
        }
        let endings = Fight::open(engine, grid(starts), *select, Values::default())?.finish()?;
        let (mut mean, total) = (Value::default(), endings.chances.iter().sum::<f64>());
        endings.for_each(&mut |ending, armies, mass| {
            mean.add(mass / total, &value_of_ending(engine, payoff, ending, armies))
        });
        Ok(mean)
    }
}
