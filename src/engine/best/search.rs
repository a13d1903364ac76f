//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best reply from many
//! more. What the reply gains by is kept in turn. A reply that may use every army bounds the true value from one side, so
//! two such replies prove a range.
//!
//! The figure comes before its proof. So the first replies also leave out the armies that are only likely to be worse. The
//! proof has the work that is left.

use super::attempt::{Attempts, Solved};
use super::playouts::Playouts;
use super::sizing::Sizing;
use crate::dice::IdList;
use crate::engine::backward::Strategy;
use crate::engine::cache::{Breadth, Outlook, Soundness};
use crate::engine::context::Engine;
use crate::engine::payoff::{Goal, Payoff};
use crate::engine::proof::Proof;
use crate::engine::state::{Play, Start, StateId};
use crate::error::Result;
use crate::error::budget::{Budget, search, share};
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
    attempts: Attempts<'s, 'a>,
    budget: &'a Budget,
    coverage: Coverage<'s>,
    /// How the sides play while neither replies.
    held: Play,
    sizing: Sizing<'a>,
    /// That of the last solve.
    value: f64,
    /// By player: the most that the attacker can get, and the least that the defender can hold it to, once those are proved.
    bounds: Pair<Option<f64>>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        engine: &'s mut Engine<'a>,
        starts: &'s mut [Start],
        coverage: Coverage<'s>,
        payoff: &'s mut dyn Payoff,
    ) -> Self {
        let held = Play {
            breadths: Pair([Breadth::Whole; 2]),
            dominance: dominance(engine, payoff.goal(), Soundness::Sure, true),
            retreater: engine.retreater,
            tables_retreats: coverage.retreats,
            ..Play::EVERY
        };
        Self {
            budget: engine.budget,
            sizing: Sizing::new(engine, held),
            attempts: Attempts::new(engine, starts, coverage.states, payoff),
            coverage,
            held,
            value: 0.0,
            bounds: Pair::default(),
        }
    }

    /// Exact play, unless that would take more than so much work.
    pub fn solve_whole(&mut self, most: u64) -> Result<Option<Strategy>> {
        if self.sizing.least_for_exact() > most {
            return Ok(None);
        }
        Ok(self.attempts.solve(self.held, most)?.map(|solved| solved.strategy))
    }

    /// There is no strategy if even the scripts' armies are too many for a table.
    pub fn run(&mut self) -> Result<Option<(Strategy, Proof)>> {
        // One solve serves every start. Against a side that has few armies, it is also no more than one reply.
        let is_worth_more =
            self.attempts.starts.len() > 1 || Role::BOTH.into_iter().any(|role| self.sizing.has_few(role));
        let most = self.budget.share(if is_worth_more { share::EXACT_FOR_MANY } else { share::EXACT });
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
        let budget = self.budget;
        self.held = self.trusting(Soundness::Likely);
        self.sizing = Sizing::new(self.attempts.engine, self.held);
        for role in Role::BOTH.into_iter().filter(|&role| !self.sizing.has_few(role)) {
            self.held.breadths[role] = Breadth::Kept;
            self.attempts.engine.revise(role, |set, _| set.set_whole(false));
        }
        let Some(first) = self.attempts.solve(self.held, budget.share(share::FIRST_SOLVE))? else {
            return Ok(None);
        };
        self.attempts.payoff.estimate(first.value);
        // Running out of work or memory ends the replies with what they have found.
        let settled = budget.within(self.sizing.set_aside(first.work), || self.settle(first))?.flatten();
        if let Some(solved) = settled.filter(|_| !self.has_many_numbers()) {
            return Ok(Some(solved));
        }
        loop {
            match self.finish()? {
                None if self.can_thin() => self.thin(),
                solved => return Ok(solved),
            }
        }
    }

    /// Goes on until the armies that are kept give the value that the replies agree on, and returns their solve if that
    /// needs no [finish](Self::finish).
    fn settle(&mut self, mut held: Solved) -> Result<Option<Solved>> {
        loop {
            self.learn(held, None)?;
            let Some(agreed) = self.exchange_replies(false)? else { return Ok(None) };
            let value = match self.prove()? {
                // Few candidates can agree by missing the same move.
                None if self.sizing.can_widen() => self.exchange_replies(true)?,
                proved => proved.or(Some(agreed)),
            };
            let Some(value) = value else { return Ok(None) };
            match self.attempts.solve(self.held, self.budget.left() / 2)? {
                Some(next) if self.differs(next.value, value) => held = next,
                next => return Ok(next),
            }
        }
    }

    /// The last solve.
    fn finish(&mut self) -> Result<Option<Solved>> {
        let (budget, held) = (self.budget, self.held);
        if self.has_many_numbers() {
            let Some(layout) = self.attempts.lay_out(held, budget.left(), budget.left())? else {
                return Ok(None);
            };
            self.attempts.renumber(&layout);
        }
        self.attempts.solve(held, budget.left())
    }

    /// Grows the working sets until the replies agree on a value, unless no more can be afforded. If it `is_thorough`, the
    /// replies must also be as wide as can be afforded.
    fn exchange_replies(&mut self, is_thorough: bool) -> Result<Option<f64>> {
        // By the side whose armies they are: the value of its last reply, whether that was whole, and what it gained.
        let (mut values, mut are_whole, mut gains) =
            (Pair([f64::NAN; 2]), Pair([false; 2]), Pair([f64::NAN; 2]));
        let (mut calm_replies, mut has_no_more, mut may_thin) = (0, false, true);
        // A whole reply is cheapest while the enemy has kept little, and the smaller side is likelier to afford one.
        for role in [self.sizing.larger().enemy(), self.sizing.larger()].into_iter().cycle() {
            // A side that has gained nothing lets the enemy go on with what that has found.
            let is_idle = gains[role] < self.tolerance()
                && gains[role.enemy()] > search::GAINFUL * self.attempts.payoff.scale();
            if is_idle && !has_no_more {
                gains[role] = f64::NAN;
                continue;
            }
            let Some(reply) = self.reply(role)? else {
                if has_no_more {
                    if !(self.sizing.has_room() && std::mem::take(&mut may_thin) && self.can_thin()) {
                        break;
                    }
                    self.thin();
                }
                has_no_more = !has_no_more;
                continue;
            };
            // Unless the enemy replies in between, a whole reply would find nothing new.
            has_no_more = reply.strategy.play.breadths[role] == Breadth::Whole;
            let gain = (reply.value - self.value) * if self.player(role) == Attacker { 1.0 } else { -1.0 };
            (values[role], are_whole[role], gains[role]) = (reply.value, has_no_more, gain);
            self.learn(reply, Some(role))?;
            let (value, gap) =
                (values[Attacker].midpoint(values[Defender]), (values[Attacker] - values[Defender]).abs());
            if value.is_nan() {
                continue;
            }
            self.attempts.payoff.estimate(value);
            calm_replies =
                if self.differs(values[Attacker], values[Defender]) { 0 } else { calm_replies + 1 };
            let is_calm = calm_replies >= search::CALM_REPLIES && !(is_thorough && self.sizing.can_widen());
            if is_calm || (are_whole.0 == [true; 2] && gap <= self.tolerance()) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// Narrows the proved range with the work that is left, and gives its middle if that gets narrow enough.
    fn prove(&mut self) -> Result<Option<f64>> {
        let sure = self.trusting(Soundness::Sure);
        for _ in 0..search::PROVING_REPLIES {
            if let Pair([Some(most), Some(least)]) = self.bounds
                && most - least <= self.tolerance()
            {
                return Ok(Some(most.midpoint(least)));
            }
            let doubt = |role| {
                self.bounds[self.player(role)].map_or(f64::INFINITY, |bound| (bound - self.value).abs())
            };
            let may_prove = |role: Role| self.sizing.may_prove(self.attempts.engine, role, sure);
            // One bound proves nothing, so the side that is likelier to fail is first.
            let (larger, most) = (self.sizing.larger(), self.sizing.for_reply());
            let role = if doubt(larger) >= doubt(larger.enemy()) { larger } else { larger.enemy() };
            if !may_prove(role) || (doubt(role.enemy()).is_infinite() && !may_prove(role.enemy())) {
                break;
            }
            let Some(reply) = self.reply_whole(role, sure, most / 2)? else { break };
            self.held = sure;
            self.learn(reply, Some(role))?;
        }
        Ok(None)
    }

    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        let held = self.held;
        if self.sizing.may_afford_all(role) {
            if let Some(solved) = self.reply_whole(role, held, self.budget.share(share::FINDING))? {
                return Ok(Some(solved));
            }
            self.sizing.cannot_afford_all(self.attempts.engine, role);
        }
        for count in self.sizing.counts(role) {
            let mut were_fewer = false;
            self.attempts.engine.revise(role, |set, side| were_fewer = !set.nominate(side, count as usize));
            let breadths = held.breadths.with(role, Breadth::Candidates);
            let play = Play { breadths, opens_freely: count >= search::MANY, is_rough: true, ..held };
            if let Some(solved) = self.attempts.solve(play, self.sizing.for_reply())? {
                self.sizing.has_nominated(role, count, were_fewer);
                return Ok(Some(solved));
            }
        }
        Ok(None)
    }

    /// A reply with all of one side's armies. It is a bound, if `held` leaves out nothing that could matter.
    fn reply_whole(&mut self, role: Role, held: Play, finding: u64) -> Result<Option<Solved>> {
        let is_bound = held == self.trusting(Soundness::Sure);
        let play = Play { breadths: held.breadths.with(role, Breadth::Whole), is_rough: !is_bound, ..held };
        let was_whole = self.attempts.engine.choices[role].working_set().is_whole();
        self.attempts.engine.revise(role, |set, _| set.set_whole(true));
        let reply = self.attempts.solve_or_give_up(play, finding, self.sizing.for_reply());
        let value = reply.as_ref().ok().and_then(|reply| Some(reply.as_ref()?.value));
        // Once its choices are all known, it keeps them, and so loses no way to an army that it has kept.
        self.attempts.engine.revise(role, |set, _| set.set_whole(was_whole || value.is_some()));
        let player = self.player(role);
        let tighter = if player == Attacker { f64::min } else { f64::max };
        self.bounds[player] =
            self.bounds[player].into_iter().chain(value.filter(|_| is_bound)).reduce(tighter);
        reply
    }

    /// Sees where play goes, and keeps the armies by which it has gained. `free` is the side that has replied, if any.
    fn learn(&mut self, solved: Solved, free: Option<Role>) -> Result<()> {
        let least_gain = search::LEAST_GAIN * self.tolerance();
        let (engine, scale) = (&mut *self.attempts.engine, self.attempts.payoff.scale());
        let findings = Playouts::run(engine, &solved.strategy, self.attempts.starts, solved.work, scale)?;
        let is_late = engine.budget.left() < search::LAST_SOLVES * solved.work;
        let counts = Pair::from_fn(|role| {
            let mut present = IdList::default();
            for army in solved.strategy.armies(role) {
                present.place(engine.choices[role].composition(&engine.armies[role], army));
            }
            engine.revise(role, |set, _| {
                findings[role].teach(set, least_gain);
                // An army that a held side has anyway becomes an option of all its choices. That makes the enemy's replies
                // dearer, so the first is spared it, unless it may be the last.
                if free.map_or(is_late, |free| free != role) {
                    set.keep_most_visited(present.ids().to_vec(), search::KEPT_AT_ONCE);
                }
            });
            present.ids().len()
        });
        self.sizing.measure(&solved, free, counts);
        self.value = solved.value;
        Ok(())
    }

    fn can_thin(&self) -> bool {
        self.attempts.engine.choices.0.iter().any(|choices| choices.working_set().has_kept_any())
    }

    /// Makes room where the working sets have grown too large for a table.
    fn thin(&mut self) {
        Role::BOTH.into_iter().for_each(|role| self.attempts.engine.revise(role, |set, _| set.thin()));
    }

    /// How the sides play while neither replies, if dominance is used wherever it is so sound. Ties are then no concern.
    fn trusting(&self, least: Soundness) -> Play {
        let dominance = dominance(self.attempts.engine, self.attempts.payoff.goal(), least, false);
        Play { dominance, ..self.held }
    }

    /// Who chooses among a side's armies.
    fn player(&self, role: Role) -> Role {
        self.attempts.engine.armies[role].picker()
    }

    fn has_many_numbers(&self) -> bool {
        self.attempts.engine.armies[Defender].count() > search::MOST_NUMBERS
    }

    fn differs(&self, one: f64, other: f64) -> bool {
        (one - other).abs() > self.tolerance() / 2.0
    }

    fn tolerance(&self) -> f64 {
        self.attempts.payoff.scale() * search::SETTLED
    }
}

/// In the opening and in the rounds, wherever it is at least so sound.
fn dominance(engine: &Engine, goal: Goal, least: Soundness, breaks_ties: bool) -> [Option<Outlook>; 2] {
    [true, false].map(|is_opening| {
        let outlook = Outlook { is_opening, minds_cost: breaks_ties || goal == Goal::Profit };
        (goal != Goal::Other && Soundness::of(engine.plan, is_opening) >= least).then_some(outlook)
    })
}
