//! Solves one battle again and again, each time with other options open and within so much work.

use crate::dice::IdList;
use crate::engine::backward::{Bounds, Layout, Strategy, lay_out};
use crate::engine::cache::{Breadth, Outlook, Soundness};
use crate::engine::context::Engine;
use crate::engine::payoff::{Goal, Payoff};
use crate::engine::state::{Play, Start, StateId, roots};
use crate::error::Result;
use crate::error::budget::{cost, search};
use crate::input::{Pair, Role};

/// What a search is to cover, beside the battle from its starts.
#[derive(Clone, Copy, Default)]
pub struct Coverage<'c> {
    /// Further states that need a value.
    pub states: &'c [StateId],
    /// Whether each offer to retreat does.
    pub retreats: bool,
    /// Whether a player may make any move, and not only those that are worth looking at.
    pub every_move: bool,
    /// Whether nothing but exact play is of any use.
    pub is_all_or_nothing: bool,
}

pub struct Attempts<'s, 'a> {
    pub engine: &'s mut Engine<'a>,
    pub payoff: &'s mut dyn Payoff,
    pub starts: &'s mut [Start],
    coverage: Coverage<'s>,
    /// The work of filling the last tables, over what their layout foresaw.
    overrun: f64,
}

/// A strategy, its value from the starts, and the work that it took.
pub struct Solved {
    pub strategy: Strategy,
    pub value: f64,
    pub work: u64,
}

impl Solved {
    /// The indices of those that one side has in its tables.
    pub fn compositions(&self, engine: &mut Engine, role: Role) -> Vec<usize> {
        let mut present = IdList::default();
        for army in self.strategy.armies(role) {
            present.place(engine.choices[role].composition(&engine.armies[role], army));
        }
        present.ids().to_vec()
    }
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
        coverage: Coverage<'s>,
        payoff: &'s mut dyn Payoff,
    ) -> Self {
        let overrun =
            if engine.plan.can_shrug_off_hits() { cost::OVERRUN_WITH_REPAIRS } else { cost::OVERRUN };
        Self { engine, payoff, starts, coverage, overrun }
    }

    /// Both sides have this breadth, and dominance is used wherever it is so sound. Only exact play breaks ties by cost.
    pub fn play(&self, breadth: Breadth, least: Soundness) -> Play {
        let goal = self.payoff.goal();
        let dominance = [true, false].map(|is_opening| {
            let outlook =
                Outlook { is_opening, minds_cost: breadth == Breadth::Whole || goal == Goal::Profit };
            (goal != Goal::Other && Soundness::of(self.engine.plan, is_opening) >= least).then_some(outlook)
        });
        let (retreater, tables_retreats) = (self.engine.retreater, self.coverage.retreats);
        Play { breadths: Pair([breadth; 2]), dominance, retreater, tables_retreats, ..Play::SCRIPTS }
    }

    /// Gives up if finding the armies takes more than `finding` steps, or filling their tables more than `most`. The work of
    /// finding cannot be foreseen, and is lost.
    pub fn solve(&mut self, play: Play, finding: u64, most: u64) -> Result<Option<Solved>> {
        let started = self.engine.budget.spent();
        self.lay_out(play, finding, most)?.map_or(Ok(None), |layout| self.fill(layout, started, most))
    }

    /// Solves the armies that are kept, or as many of them as so much work allows.
    pub fn solve_kept(&mut self, held: Play, most: u64) -> Result<Option<Solved>> {
        loop {
            let most = most.min(self.engine.budget.left());
            // A result is read from tables by the armies' numbers, of which replies give out far more than are kept.
            if self.engine.armies[Role::Defender].count() > search::MOST_NUMBERS
                && let Some(layout) = self.lay_out(held, most, most)?
            {
                self.renumber(&layout);
            }
            if let Some(solved) = self.solve(held, search::finding(most), most)? {
                return Ok(Some(solved));
            }
            let had_any = Role::BOTH.map(|role| self.engine.revise(role, |set, _| set.thin()));
            if had_any == [false; 2] {
                return Ok(None);
            }
        }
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

    /// The first half of a [solve](Self::solve).
    pub fn lay_out(&mut self, play: Play, finding: u64, most: u64) -> Result<Option<Layout<'static>>> {
        let Self { engine, payoff, starts, coverage, overrun } = self;
        let (roots, foreseeable) = (roots(starts, coverage.states), (most as f64 / *overrun) as u64);
        let (budget, bounds) = (engine.budget, Bounds::of(play));
        Ok(budget.within(finding, || lay_out(engine, &roots, bounds, &mut **payoff, foreseeable))?.flatten())
    }

    /// What filling its tables is likely to take.
    pub fn work_of(&self, layout: &Layout) -> u64 {
        (layout.work as f64 * self.overrun) as u64
    }

    /// The second half of a solve that began when so much work was spent.
    pub fn fill(&mut self, layout: Layout, started: u64, most: u64) -> Result<Option<Solved>> {
        let (budget, foreseen, laid_out) = (self.engine.budget, layout.work, self.engine.budget.spent());
        let fill = || layout.solve(self.engine, self.payoff);
        let Some(strategy) = budget.within(most.saturating_mul(2), fill)? else { return Ok(None) };
        let worth = |&(armies, chance): &Start| chance * strategy.value_from(armies);
        let value = self.starts.iter().map(worth).sum();
        self.overrun = ((budget.spent() - laid_out) as f64 / foreseen as f64).clamp(1.0, cost::MOST_OVERRUN);
        Ok(Some(Solved { strategy, value, work: budget.spent() - started }))
    }
}
