//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best reply from many
//! more. What the reply gains by is kept in turn. A reply that may use every army bounds the true value from one side, so
//! two such replies prove a range.
//!
//! The figure comes before its proof. So the first replies also leave out the armies that are only likely to be worse, and
//! those are looked at with the work that is left.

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
use crate::error::budget::{Budget, cost, search, share};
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
    /// By the side whose armies they are.
    sides: Pair<Sizing>,
    /// So many of the compositions that a held side has anyway are kept after a solve.
    kept_at_once: usize,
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
            ..Play::SCRIPTS
        };
        Self {
            budget: engine.budget,
            sides: Pair::from_fn(|role| Sizing::new(engine, role, held)),
            attempts: Attempts::new(engine, starts, coverage.states, payoff),
            coverage,
            held,
            kept_at_once: search::KEPT_AT_ONCE,
            value: 0.0,
            bounds: Pair::default(),
        }
    }

    /// Exact play, unless that would take more than so much work.
    pub fn solve_whole(&mut self, most: u64) -> Result<Option<Strategy>> {
        if self.sides[Attacker].size * self.sides[Defender].size * cost::PAIR as f64 > most as f64 {
            return Ok(None);
        }
        Ok(self.attempts.solve(self.held, most)?.map(|solved| solved.strategy))
    }

    /// There is no strategy if even the scripts' armies are too many for a table.
    pub fn run(&mut self) -> Result<Option<(Strategy, Proof)>> {
        // One solve serves every start. Against a side that has few armies, it is also no more than one reply.
        let is_worth_more = self.attempts.starts.len() > 1 || self.sides.0.iter().any(Sizing::has_few);
        let most = self.budget.share(if is_worth_more { share::SEARCH / 2.0 } else { share::EXACT });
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
        self.held = self.trusting(Soundness::Likely);
        for role in Role::BOTH {
            self.sides[role] = Sizing::new(self.attempts.engine, role, self.held);
            if !self.sides[role].has_few() {
                self.held.breadths[role] = Breadth::Kept;
                self.attempts.engine.revise(role, |set, _| set.set_whole(false));
            }
        }
        let budget = self.budget;
        let Some(first) = self.attempts.solve(self.held, budget.share(share::FIRST_SOLVE))? else {
            return Ok(None);
        };
        self.attempts.payoff.estimate(first.value);
        // Running out of work or memory ends the replies with what they have found.
        let reserve = first.work.max(budget.left() / search::PARTS_TO_RESERVE);
        let settled = budget.within(budget.left().saturating_sub(reserve), || self.settle(first))?.flatten();
        if let Some(solved) = settled.filter(|_| !self.has_many_numbers()) {
            return Ok(Some(solved));
        }
        loop {
            if self.has_many_numbers() {
                self.attempts.renumber(self.held)?;
            }
            let solved = self.attempts.solve(self.held, budget.left())?;
            if solved.is_some() || !self.thin() {
                return Ok(solved);
            }
        }
    }

    /// Goes on until the armies that are kept give the value that the replies agree on, unless the work runs out.
    fn settle(&mut self, mut held: Solved) -> Result<Option<Solved>> {
        loop {
            self.learn(held, None)?;
            let Some(agreed) = self.exchange_replies()? else { return Ok(None) };
            let value = self.prove()?.unwrap_or(agreed);
            match self.attempts.solve(self.held, self.budget.left() / 2)? {
                Some(next) if (next.value - value).abs() > self.tolerance() / 2.0 => held = next,
                next => return Ok(next),
            }
        }
    }

    /// Grows the working sets until the replies agree on a value, unless no more can be afforded.
    fn exchange_replies(&mut self) -> Result<Option<f64>> {
        // By the side whose armies they are: the value of its last reply, whether that was whole, and what it gained.
        let (mut values, mut are_whole, mut gains) =
            (Pair([f64::NAN; 2]), Pair([false; 2]), Pair([f64::NAN; 2]));
        let (mut calm_replies, mut has_no_more, mut may_thin) = (0, false, true);
        // A whole reply is cheapest while the enemy has kept little, and the smaller side is likelier to afford one.
        for role in [self.larger().enemy(), self.larger()].into_iter().cycle() {
            // A side that has gained nothing lets the enemy go on with what that has found.
            let is_idle = gains[role] < self.tolerance()
                && gains[role.enemy()] > search::GAINFUL * self.attempts.payoff.scale();
            if is_idle && !has_no_more {
                gains[role] = f64::NAN;
                continue;
            }
            let Some(reply) = self.reply(role)? else {
                // With much work left, it is the sets that are too large.
                let has_room = self.budget.left() > self.budget.share(share::REPLY);
                if has_no_more && !(has_room && std::mem::take(&mut may_thin) && self.thin()) {
                    break;
                }
                has_no_more = !has_no_more;
                continue;
            };
            // Unless the enemy replies in between, a whole reply would find nothing new.
            has_no_more = reply.strategy.play.breadths[role] == Breadth::Whole;
            let gain = (reply.value - self.value) * if self.player(role) == Attacker { 1.0 } else { -1.0 };
            // To gain the same again shows that the playouts miss the enemy's answer.
            if gain > self.tolerance() && (reply.value - values[role]).abs() < self.tolerance() / 2.0 {
                self.kept_at_once = self.kept_at_once.saturating_mul(search::STALLED);
            }
            (values[role], are_whole[role], gains[role]) = (reply.value, has_no_more, gain);
            self.learn(reply, Some(role))?;
            let (value, gap) =
                (values[Attacker].midpoint(values[Defender]), (values[Attacker] - values[Defender]).abs());
            if value.is_nan() {
                continue;
            }
            self.attempts.payoff.estimate(value);
            calm_replies = if gap <= self.tolerance() / 2.0 { calm_replies + 1 } else { 0 };
            if calm_replies == search::CALM_REPLIES || (are_whole.0 == [true; 2] && gap <= self.tolerance()) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// Narrows the proved range with the work that is left, and gives its middle if that gets narrow enough.
    fn prove(&mut self) -> Result<Option<f64>> {
        let (sure, budget) = (self.trusting(Soundness::Sure), self.budget);
        let most = || budget.share(share::WHOLE_REPLY).min(budget.left());
        for _ in 0..search::PROVING_REPLIES {
            if let Pair([Some(most), Some(least)]) = self.bounds
                && most - least <= self.tolerance()
            {
                return Ok(Some(most.midpoint(least)));
            }
            let doubt = |role| {
                self.bounds[self.player(role)].map_or(f64::INFINITY, |bound| (bound - self.value).abs())
            };
            let is_hopeless = |role: Role| {
                let size = Sizing::new(self.attempts.engine, role, sure).size.max(self.sides[role].size);
                Sizing::least_work(size, self.sides[role.enemy()].held) > most()
            };
            // One bound proves nothing, so the side that is likelier to fail is first.
            let larger = self.larger();
            let role = if doubt(larger) >= doubt(larger.enemy()) { larger } else { larger.enemy() };
            if is_hopeless(role) || (doubt(role.enemy()).is_infinite() && is_hopeless(role.enemy())) {
                break;
            }
            let Some(reply) = self.reply_whole(role, sure, most() / 2, most())? else { break };
            self.held = sure;
            self.learn(reply, Some(role))?;
        }
        Ok(None)
    }

    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        let (budget, held) = (self.budget, self.held);
        let most = || budget.share(share::WHOLE_REPLY).min(budget.left() / 10 * 9);
        let finding = budget.share(share::FINDING);
        if self.sides[role].may_afford_all(self.sides[role.enemy()].held, finding, most()) {
            if let Some(solved) = self.reply_whole(role, held, finding, most())? {
                return Ok(Some(solved));
            }
            self.sides[role].cannot_afford_all(self.attempts.engine, role);
        }
        for count in self.sides[role].counts(budget.share(share::REPLY).min(budget.left() / 2)) {
            self.attempts.engine.revise(role, |set, side| set.nominate(side, count as usize));
            let breadths = held.breadths.with(role, Breadth::Candidates);
            let play = Play { breadths, opens_freely: count >= search::MANY, is_rough: true, ..held };
            if let Some(solved) = self.attempts.solve(play, most())? {
                self.sides[role].candidates = count;
                return Ok(Some(solved));
            }
        }
        Ok(None)
    }

    /// A reply with all of one side's armies. It is a bound, unless `held` trusts dominance where that is not sure.
    fn reply_whole(&mut self, role: Role, held: Play, finding: u64, most: u64) -> Result<Option<Solved>> {
        let is_bound = held == self.trusting(Soundness::Sure);
        let play = Play { breadths: held.breadths.with(role, Breadth::Whole), is_rough: !is_bound, ..held };
        let was_whole = self.attempts.engine.choices[role].working_set().is_whole();
        self.attempts.engine.revise(role, |set, _| set.set_whole(true));
        let reply = self.attempts.solve_or_give_up(play, finding, most);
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
    fn learn(&mut self, Solved { strategy, value, work }: Solved, free: Option<Role>) -> Result<()> {
        let (engine, scale) = (&mut *self.attempts.engine, self.attempts.payoff.scale());
        let findings = Playouts::run(engine, &strategy, self.attempts.starts, work, scale)?;
        let is_late = engine.budget.left() < 4 * work;
        for role in Role::BOTH {
            let mut present = IdList::default();
            for army in strategy.armies(role) {
                present.place(engine.choices[role].composition(&engine.armies[role], army));
            }
            let figures = [present.ids().len() as f64, work as f64, strategy.cells() as f64];
            self.sides[role].measure(strategy.play.breadths[role], free == Some(role), figures);
            engine.revise(role, |set, _| {
                findings[role].teach(set, scale * search::LEAST_GAIN);
                // An army that a held side has anyway becomes an option of all its choices. That makes the enemy's replies
                // dearer, so the first is spared it, unless it may be the last.
                if free.map_or(is_late, |free| free != role) {
                    set.keep_most_visited(present.ids().to_vec(), self.kept_at_once);
                }
            });
        }
        self.value = value;
        Ok(())
    }

    /// Makes room where the working sets have grown too large for a table, and says whether it could.
    fn thin(&mut self) -> bool {
        let mut is_thinned = false;
        for role in Role::BOTH {
            self.attempts.engine.revise(role, |set, _| is_thinned |= set.thin());
        }
        is_thinned
    }

    /// How the sides play while neither replies, if dominance is used wherever it is so sound. Ties are then no concern.
    fn trusting(&self, least: Soundness) -> Play {
        Play {
            dominance: dominance(self.attempts.engine, self.attempts.payoff.goal(), least, false),
            ..self.held
        }
    }

    /// Who chooses among a side's armies.
    fn player(&self, role: Role) -> Role {
        self.attempts.engine.armies[role].picker()
    }

    fn larger(&self) -> Role {
        if self.sides[Attacker].size > self.sides[Defender].size { Attacker } else { Defender }
    }

    fn has_many_numbers(&self) -> bool {
        self.attempts.engine.armies[Defender].count() > search::MOST_NUMBERS
    }

    fn tolerance(&self) -> f64 {
        search::SETTLED * self.attempts.payoff.scale()
    }
}

/// In the opening and in the rounds, wherever it is at least so sound.
fn dominance(engine: &Engine, goal: Goal, least: Soundness, breaks_ties: bool) -> [Option<Outlook>; 2] {
    [true, false].map(|is_opening| {
        let outlook = Outlook { is_opening, minds_cost: breaks_ties || goal == Goal::Profit };
        (goal != Goal::Other && Soundness::of(engine.plan, is_opening) >= least).then_some(outlook)
    })
}
