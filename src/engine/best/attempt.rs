//! Solves one battle again and again, each time with other options open and within so much work.

use crate::engine::backward::{Bounds, Layout, Strategy, lay_out};
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::state::{Play, Start, StateId, roots};
use crate::error::Result;
use crate::error::budget::{cost, search};
use crate::input::Role;

pub struct Attempts<'s, 'a> {
    pub engine: &'s mut Engine<'a>,
    pub payoff: &'s mut dyn Payoff,
    pub starts: &'s mut [Start],
    /// Further states that need a value.
    states: &'s [StateId],
    /// The work of filling the last tables, over what their layout foresaw.
    overrun: f64,
}

/// A strategy, its value from the starts, and the work that it took.
pub struct Solved {
    pub strategy: Strategy,
    pub value: f64,
    pub work: u64,
}

/// Forgets the armies that a search has numbered, which would make tables by those numbers wide. Returns the old engine.
pub fn start_afresh<'a>(
    engine: &mut Engine<'a>,
    starts: &mut [Start],
    is_thrifty: bool,
    payoff: &mut dyn Payoff,
) -> Engine<'a> {
    let old = std::mem::replace(engine, Engine::with_scripts(engine.plan, is_thrifty, engine.budget));
    engine.adopt(&old, starts);
    payoff.forget_armies();
    old
}

impl<'s, 'a> Attempts<'s, 'a> {
    pub fn new(
        engine: &'s mut Engine<'a>,
        starts: &'s mut [Start],
        states: &'s [StateId],
        payoff: &'s mut dyn Payoff,
    ) -> Self {
        let overrun =
            if engine.plan.can_shrug_off_hits() { cost::OVERRUN_WITH_REPAIRS } else { cost::OVERRUN };
        Self { engine, payoff, starts, states, overrun }
    }

    /// Gives up if that would take more than `most` steps.
    pub fn solve(&mut self, play: Play, most: u64) -> Result<Option<Solved>> {
        self.solve_or_give_up(play, most / 3 * 2, most)
    }

    /// Likewise, and also if finding the armies takes more than `finding`. That work cannot be foreseen, and is lost.
    pub fn solve_or_give_up(&mut self, play: Play, finding: u64, most: u64) -> Result<Option<Solved>> {
        let (budget, before) = (self.engine.budget, self.engine.budget.spent());
        let layout = self.lay_out(play, finding, most)?;
        let Some(layout) = layout else { return Ok(None) };
        let (foreseen, laid_out) = (layout.work, budget.spent());
        let fill = || layout.solve(self.engine, self.payoff);
        let Some(strategy) = budget.within(most.saturating_mul(2), fill)? else { return Ok(None) };
        let worth = |&(armies, chance): &Start| chance * strategy.value_from(armies);
        let value = self.starts.iter().map(worth).sum();
        self.overrun = ((budget.spent() - laid_out) as f64 / foreseen as f64).clamp(1.0, cost::MOST_OVERRUN);
        Ok(Some(Solved { strategy, value, work: budget.spent() - before }))
    }

    /// As [`solve`](Self::solve), for a result. Those are tables by the armies' numbers, of which replies give out far more.
    pub fn solve_compactly(&mut self, play: Play, most: u64) -> Result<Option<Solved>> {
        if self.engine.armies[Role::Defender].count() > search::MOST_NUMBERS {
            let Some(layout) = self.lay_out(play, most, most)? else { return Ok(None) };
            self.renumber(&layout);
        }
        self.solve(play, most.min(self.engine.budget.left()))
    }

    /// Starts the engine afresh, and numbers first the armies of this layout.
    fn renumber(&mut self, layout: &Layout) {
        let old = start_afresh(self.engine, self.starts, false, self.payoff);
        for role in Role::BOTH {
            for army in layout.armies(role) {
                self.engine.armies[role].intern(old.armies[role].roster(army).clone());
            }
            self.engine.revise(role, |set, _| set.take_over(old.choices[role].working_set()));
        }
    }

    /// Gives up if finding the armies takes more than `finding`, or filling their tables would take more than `most`.
    fn lay_out(&mut self, play: Play, finding: u64, most: u64) -> Result<Option<Layout<'static>>> {
        let Self { engine, payoff, starts, states, overrun } = self;
        let (roots, foreseeable) = (roots(starts, states), (most as f64 / *overrun) as u64);
        let (budget, bounds) = (engine.budget, Bounds::of(play));
        Ok(budget.within(finding, || lay_out(engine, &roots, bounds, &mut **payoff, foreseeable))?.flatten())
    }
}
