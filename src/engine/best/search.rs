//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best reply from many
//! more. What the reply gains by is kept in turn. A reply that may use every army bounds the true value from one side, so
//! two such replies prove a range.

use super::playouts::Playouts;
use super::sizing::Sizing;
use crate::dice::IdList;
use crate::engine::backward::{Bounds, Layout, Strategy, lay_out};
use crate::engine::cache::{Breadth, Dominance};
use crate::engine::context::Engine;
use crate::engine::payoff::{Goal, Payoff};
use crate::engine::proof::Proof;
use crate::engine::state::{Play, Start, StateId, roots};
use crate::error::Result;
use crate::error::budget::{cost, search, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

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

pub struct Search<'s, 'a> {
    engine: &'s mut Engine<'a>,
    payoff: &'s mut dyn Payoff,
    starts: &'s mut [Start],
    coverage: Coverage<'s>,
    drops_dominated: bool,
    /// By the side whose armies they are.
    sides: Pair<Sizing>,
    /// The work of filling the last tables, over what their layout foresaw.
    overrun: f64,
    /// The most that the attacker can get, and the least that the defender can hold it to, as far as those are proved.
    bounds: Pair<Option<f64>>,
}

/// A strategy, its value from the starts, and the work that it took.
struct Solved {
    strategy: Strategy,
    value: f64,
    work: u64,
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

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        engine: &'s mut Engine<'a>,
        starts: &'s mut [Start],
        coverage: Coverage<'s>,
        payoff: &'s mut dyn Payoff,
    ) -> Self {
        let drops_dominated = payoff.goal() != Goal::Other && Dominance::is_sound(engine.plan);
        let sides = Pair::from_fn(|role| Sizing::new(engine, role, drops_dominated));
        let overrun = if engine.plan.can_shrug_off_hits() { 1.4 } else { 1.1 };
        Self { engine, payoff, starts, coverage, drops_dominated, sides, overrun, bounds: Pair::default() }
    }

    /// Exact play, unless that would take more than so much work.
    pub fn solve_whole(&mut self, most: u64) -> Result<Option<Strategy>> {
        if self.sides[Attacker].size * self.sides[Defender].size * cost::PAIR as f64 > most as f64 {
            return Ok(None);
        }
        Ok(self
            .solve(Play { breadths: Pair([Breadth::Whole; 2]), ..self.held() }, most)?
            .map(|solved| solved.strategy))
    }

    /// There is no strategy if even the scripts' armies are too many for a table.
    pub fn run(&mut self) -> Result<Option<(Strategy, Proof)>> {
        // One solve serves every start. Against a side that has few armies, it is also no more than one reply.
        let is_worth_more = self.starts.len() > 1 || self.sides.0.iter().any(Sizing::has_few);
        let most = self.engine.budget.share(if is_worth_more { share::SEARCH / 2.0 } else { share::EXACT });
        if let Some(strategy) = self.solve_whole(most)? {
            return Ok(Some((strategy, Proof::Exact)));
        }
        if self.coverage.is_all_or_nothing {
            return Ok(None);
        }
        let Some(Solved { strategy, value, .. }) = self.refine()? else { return Ok(None) };
        let proof = match self.bounds {
            Pair([Some(most), Some(least)]) => {
                Proof::Within([(least - value).min(0.0), (most - value).max(0.0)])
            }
            _ => Proof::None,
        };
        Ok(Some((strategy, proof)))
    }

    /// Solves the battle with the armies that both sides have kept in the end.
    fn refine(&mut self) -> Result<Option<Solved>> {
        for role in Role::BOTH.into_iter().filter(|&role| !self.sides[role].has_few()) {
            self.engine.revise(role, |set, side| set.nominate(side, 0));
        }
        let budget = self.engine.budget;
        let Some(first) = self.solve(self.held(), budget.share(share::FIRST_SOLVE))? else { return Ok(None) };
        self.payoff.estimate(first.value);
        // Running out of work or memory ends the replies with what they have found.
        let reserve = first.work.max(budget.left() / search::PARTS_TO_RESERVE);
        let settled = budget.within(budget.left().saturating_sub(reserve), || self.settle(first))?.flatten();
        if let Some(solved) = settled.filter(|_| !self.has_many_numbers()) {
            return Ok(Some(solved));
        }
        loop {
            if self.has_many_numbers() {
                self.renumber()?;
            }
            let solved = self.solve(self.held(), budget.left())?;
            if solved.is_some() || !self.thin() {
                return Ok(solved);
            }
        }
    }

    /// Goes on until the armies that are kept give the value that the replies agree on, unless the work runs out.
    fn settle(&mut self, mut held: Solved) -> Result<Option<Solved>> {
        loop {
            self.learn(held, None)?;
            let Some(value) = self.exchange_replies()? else { return Ok(None) };
            match self.solve(self.held(), self.engine.budget.left() / 2)? {
                Some(next) if (next.value - value).abs() > self.tolerance() / 2.0 => held = next,
                next => return Ok(next),
            }
        }
    }

    /// Grows the working sets until the replies agree on a value, unless no more can be afforded.
    fn exchange_replies(&mut self) -> Result<Option<f64>> {
        let (mut replies, mut calm_replies) = (Pair([f64::NAN; 2]), 0);
        let (mut has_no_more, mut may_thin) = (false, true);
        let (budget, seen) = (self.engine.budget, Pair(self.sides.0.map(|side| side.candidates / side.size)));
        let first = if 2.0 * seen[Attacker] < seen[Defender] { Attacker } else { Defender };
        for role in [first, first.enemy()].into_iter().cycle() {
            let Some(reply) = self.reply(role)? else {
                // With much work left, it is the sets that are too large.
                let has_room = budget.left() > budget.share(share::REPLY);
                if has_no_more && !(has_room && std::mem::take(&mut may_thin) && self.thin()) {
                    break;
                }
                has_no_more = !has_no_more;
                continue;
            };
            let (player, is_whole) =
                (self.engine.armies[role].picker(), reply.strategy.play.breadths[role] == Breadth::Whole);
            replies[player] = reply.value;
            self.bounds[player] = is_whole.then_some(reply.value).or(self.bounds[player]);
            self.learn(reply, Some(role))?;
            // Unless the enemy replies in between, a whole reply would find nothing new.
            has_no_more = is_whole;
            let Pair([most, least]) = replies;
            if most.is_nan() || least.is_nan() {
                continue;
            }
            self.payoff.estimate(most.midpoint(least));
            calm_replies = if (most - least).abs() <= self.tolerance() / 2.0 { calm_replies + 1 } else { 0 };
            let is_proved =
                matches!(self.bounds, Pair([Some(most), Some(least)]) if most - least <= self.tolerance());
            if is_proved || calm_replies == search::CALM_REPLIES {
                return Ok(Some(most.midpoint(least)));
            }
        }
        Ok(None)
    }

    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        let (budget, held) = (self.engine.budget, self.held());
        let most = || budget.share(share::REPLY).min(budget.left() / 2);
        let free = |breadth| Play { breadths: held.breadths.with(role, breadth), ..held };
        if self.sides[role].may_afford_all(most()) {
            self.engine.revise(role, |set, _| set.make_whole());
            if let Some(solved) = self.solve(free(Breadth::Whole), most())? {
                self.sides[role].candidates = self.sides[role].size / search::CLOSURE;
                return Ok(Some(solved));
            }
            self.sides[role].cannot_afford_all(self.engine, role);
        }
        for count in self.sides[role].counts(most()) {
            self.engine.revise(role, |set, side| set.nominate(side, count as usize));
            let play = Play { opens_freely: count >= search::MANY, ..free(Breadth::Candidates) };
            if let Some(solved) = self.solve(play, most())? {
                self.sides[role].candidates = count;
                return Ok(Some(solved));
            }
        }
        Ok(None)
    }

    /// Sees where play goes, and keeps the armies by which it has gained. `free` is the side that has replied, if any.
    fn learn(&mut self, Solved { strategy, work, .. }: Solved, free: Option<Role>) -> Result<()> {
        let (engine, scale) = (&mut *self.engine, self.payoff.scale());
        let findings = Playouts::run(engine, &strategy, self.starts, work, scale)?;
        let is_late = engine.budget.left() < 4 * work;
        for role in Role::BOTH {
            let (side, breadth, mut present) =
                (&mut self.sides[role], strategy.play.breadths[role], IdList::default());
            for army in strategy.armies(role) {
                present.place(engine.choices[role].composition(&engine.armies[role], army));
            }
            let (count, cells) = (present.ids().len() as f64, strategy.cells() as f64);
            if free == Some(role) {
                (side.work, side.cells) = (work as f64, cells);
            } else if side.work == 0.0 {
                let dearer = if breadth == Breadth::Kept { search::CHOICES } else { 1.0 };
                (side.candidates, side.work, side.cells) = (count, dearer * work as f64, dearer * cells);
            }
            if breadth == Breadth::Whole {
                side.size = count;
            }
            engine.revise(role, |set, _| {
                findings[role].teach(set, scale * search::LEAST_GAIN);
                // An army that a held side has anyway becomes an option of all its choices. That makes the enemy's replies
                // dearer, so the first is spared it, unless it may be the last.
                if free.map_or(is_late, |free| free != role) {
                    set.keep_most_visited(present.ids().to_vec(), search::KEPT_AT_ONCE);
                }
            });
        }
        Ok(())
    }

    /// Makes room where the working sets have grown too large for a table, and says whether it could.
    fn thin(&mut self) -> bool {
        let mut is_thinned = false;
        for role in Role::BOTH {
            self.engine.revise(role, |set, _| is_thinned |= set.thin());
        }
        is_thinned
    }

    fn has_many_numbers(&self) -> bool {
        self.engine.armies[Defender].count() > search::MOST_NUMBERS
    }

    /// Starts the engine afresh, and numbers first the armies that are kept. Results are tables by those numbers.
    fn renumber(&mut self) -> Result<()> {
        let Some(layout) = self.lay_out(self.held(), self.engine.budget.left())? else { return Ok(()) };
        let old = start_afresh(self.engine, self.starts, false, self.payoff);
        for role in Role::BOTH {
            for army in layout.armies(role) {
                self.engine.armies[role].intern(old.armies[role].roster(army).clone());
            }
            self.engine.revise(role, |set, _| set.take_over(old.choices[role].working_set()));
        }
        Ok(())
    }

    fn lay_out(&mut self, play: Play, most: u64) -> Result<Option<Layout<'static>>> {
        let Self { engine, payoff, starts, coverage, overrun, .. } = self;
        let (roots, foreseeable) = (roots(starts, coverage.states), (most as f64 / *overrun) as u64);
        let layout = engine
            .budget
            .within(most / 3 * 2, || lay_out(engine, &roots, Bounds::of(play), &mut **payoff, foreseeable));
        Ok(layout?.flatten())
    }

    fn solve(&mut self, play: Play, most: u64) -> Result<Option<Solved>> {
        let (budget, before) = (self.engine.budget, self.engine.budget.spent());
        let Some(layout) = self.lay_out(play, most)? else { return Ok(None) };
        let (foreseen, laid_out) = (layout.work, budget.spent());
        let Some(strategy) =
            budget.within(most.saturating_mul(2), || layout.solve(self.engine, self.payoff))?
        else {
            return Ok(None);
        };
        let value = self
            .starts
            .iter()
            .map(|&(armies, chance)| chance * strategy.value(StateId::opening(armies)))
            .sum();
        self.overrun = ((budget.spent() - laid_out) as f64 / foreseen as f64).clamp(1.0, 4.0);
        Ok(Some(Solved { strategy, value, work: budget.spent() - before }))
    }

    /// How the sides play while neither replies.
    fn held(&self) -> Play {
        let breadth = |side: Sizing| if side.has_few() { Breadth::Whole } else { Breadth::Kept };
        Play {
            breadths: Pair(self.sides.0.map(breadth)),
            drops_dominated: self.drops_dominated,
            retreater: self.engine.retreater,
            tables_retreats: self.coverage.retreats,
            opens_freely: false,
        }
    }

    fn tolerance(&self) -> f64 {
        search::SETTLED * self.payoff.scale()
    }
}
