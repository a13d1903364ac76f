//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best
//! [reply](Replies) from many more. What the reply gains by is kept in turn. A reply that may use every army bounds the
//! true value from one side, so two such replies prove a range.
//!
//! The figure comes before its proof. So the first replies also leave out the armies that are only likely to be worse, and the
//! proof has the work that is left.

use super::attempt::{Attempts, Solved};
use super::replies::Replies;
use crate::engine::backward::Strategy;
use crate::engine::cache::Breadth;
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::proof::Proof;
use crate::engine::state::{Start, StateId};
use crate::error::Result;
use crate::error::budget::{Budget, search, share};
use crate::input::{Pair, Role};
use crate::plan::effect::Moment;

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
    replies: Replies<'s, 'a>,
    budget: &'a Budget,
    coverage: Coverage<'s>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(
        engine: &'s mut Engine<'a>,
        starts: &'s mut [Start],
        coverage: Coverage<'s>,
        payoff: &'s mut dyn Payoff,
    ) -> Self {
        let (budget, attempts) = (engine.budget, Attempts::new(engine, starts, coverage.states, payoff));
        Self { replies: Replies::new(attempts, coverage.retreats), budget, coverage }
    }

    /// Exact play, unless that would take more than so much work.
    pub fn solve_whole(&mut self, most: u64) -> Result<Option<Strategy>> {
        if self.replies.sizing.least_for_exact() > most {
            return Ok(None);
        }
        Ok(self.replies.attempts.solve(self.replies.held, most)?.map(|solved| solved.strategy))
    }

    /// There is no strategy if even the scripts' armies are too many for a table.
    pub fn run(&mut self) -> Result<Option<(Strategy, Proof)>> {
        // One solve serves every start. Against a side that has few armies, it is also no more than one reply.
        let is_worth_more = self.replies.attempts.starts.len() > 1
            || Role::BOTH.into_iter().any(|role| self.replies.sizing.has_few(role));
        let most = self.budget.share(if is_worth_more { share::EXACT_FOR_MANY } else { share::EXACT });
        if let Some(strategy) = self.solve_whole(most)? {
            return Ok(Some((strategy, Proof::Exact)));
        }
        if self.coverage.is_all_or_nothing {
            return Ok(None);
        }
        let Some(Solved { strategy, value, .. }) = self.refine()? else { return Ok(None) };
        let proof = match self.replies.bounds {
            Pair([Some(most), Some(least)]) => {
                Proof::Within([(least - value).min(0.0), (most - value).max(0.0)])
            }
            _ => Proof::None,
        };
        Ok(Some((strategy, proof)))
    }

    /// Solves the battle with the armies that both sides have kept in the end.
    fn refine(&mut self) -> Result<Option<Solved>> {
        let (budget, mut most) = (self.budget, self.budget.share(share::FIRST_SOLVE));
        self.replies.begin();
        if self.replies.attempts.engine.plan.effects.iter().any(|effect| effect.when == Moment::Rolled) {
            if !self.rehearse()? {
                return Ok(None);
            }
            most = budget.left();
        }
        // No value yet differs from every other.
        let mut agreed = Some(f64::INFINITY);
        while let Some(held) = self.solve_held(most)? {
            let is_settled = agreed.is_none_or(|value| !self.differs(held.value, value));
            if is_settled || self.replies.sizing.is_last(&held) {
                return Ok(Some(held));
            }
            self.estimate(held.value);
            // Running out of work or memory ends the replies with what they have found.
            agreed = budget.within(self.replies.sizing.set_aside(held.work), || self.settle(held))?.flatten();
            most = budget.left();
        }
        Ok(None)
    }

    /// A second look at the dice makes a solve several times as dear, but hardly changes which armies matter. So those are first
    /// found without it. Says whether even that could be solved.
    fn rehearse(&mut self) -> Result<bool> {
        self.replies.held.skips_looks = true;
        let Some(held) = self.solve_held(self.budget.share(share::FIRST_SOLVE))? else { return Ok(false) };
        self.budget.within(self.replies.sizing.for_rehearsal(), || self.exchange_replies(held))?;
        self.replies.held.skips_looks = false;
        Ok(true)
    }

    /// Solves the armies that are kept, or as many of them as so much work allows.
    fn solve_held(&mut self, most: u64) -> Result<Option<Solved>> {
        loop {
            let solved =
                self.replies.attempts.solve_compactly(self.replies.held, most.min(self.budget.left()))?;
            let engine = &mut *self.replies.attempts.engine;
            if solved.is_some()
                || !engine.choices.0.iter().any(|choices| choices.working_set().has_kept_any())
            {
                return Ok(solved);
            }
            Role::BOTH.into_iter().for_each(|role| engine.revise(role, |set, _| set.thin()));
        }
    }

    /// The value that the replies to a solve agree on, if they do, and as far as it can be proved.
    fn settle(&mut self, held: Solved) -> Result<Option<f64>> {
        let Some(agreed) = self.exchange_replies(held)? else { return Ok(None) };
        Ok(self.replies.prove()?.or(Some(agreed)))
    }

    /// Goes on from a solve, and grows the working sets until the replies agree on a value, unless no more can be afforded.
    fn exchange_replies(&mut self, held: Solved) -> Result<Option<f64>> {
        self.replies.learn(held, None)?;
        // By the side whose armies they are: the value of its last reply, and whether that was whole.
        let (mut values, mut are_whole) = (Pair([f64::NAN; 2]), Pair([false; 2]));
        let (mut calm_replies, mut has_no_more) = (0, false);
        // A whole reply is cheapest while the enemy has kept little, and the smaller side is likelier to afford one.
        for role in [self.replies.sizing.larger().enemy(), self.replies.sizing.larger()].into_iter().cycle() {
            let Some(reply) = self.replies.reply(role)? else {
                if std::mem::replace(&mut has_no_more, true) {
                    break;
                }
                continue;
            };
            // Unless the enemy replies in between, a whole reply would find nothing new.
            has_no_more = reply.strategy.play.breadths[role] == Breadth::Whole;
            (values[role], are_whole[role]) = (reply.value, has_no_more);
            self.replies.learn(reply, Some(role))?;
            let Pair([one, other]) = values;
            if one.is_nan() || other.is_nan() {
                continue;
            }
            self.estimate(one.midpoint(other));
            calm_replies = if self.differs(one, other) { 0 } else { calm_replies + 1 };
            if calm_replies >= search::CALM_REPLIES
                || (are_whole.0 == [true; 2] && (one - other).abs() <= self.replies.tolerance())
            {
                return Ok(Some(one.midpoint(other)));
            }
        }
        Ok(None)
    }

    /// A value is no estimate of the battle's while the players skip their looks.
    fn estimate(&mut self, value: f64) {
        if !self.replies.held.skips_looks {
            self.replies.attempts.payoff.estimate(value);
        }
    }

    fn differs(&self, one: f64, other: f64) -> bool {
        (one - other).abs() > self.replies.tolerance() / 2.0
    }
}
