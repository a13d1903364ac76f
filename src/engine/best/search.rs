//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best
//! [reply](super::replies) from many more. What the reply gains by is kept in turn. A reply that may use every army bounds the
//! true value from one side, so two such replies prove a range.
//!
//! The figure comes before its proof. So the first replies also leave out the armies that are only likely to be worse, and the
//! proof has the work that is left.

use super::attempt::{Attempts, Solved};
use super::sizing::Sizing;
use crate::engine::backward::Strategy;
use crate::engine::cache::{Breadth, Outlook, Soundness};
use crate::engine::context::Engine;
use crate::engine::payoff::{Goal, Payoff};
use crate::engine::proof::Proof;
use crate::engine::state::{Play, Start, StateId};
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
    pub(super) attempts: Attempts<'s, 'a>,
    pub(super) budget: &'a Budget,
    coverage: Coverage<'s>,
    /// How the sides play while neither replies.
    pub(super) held: Play,
    pub(super) sizing: Sizing<'a>,
    /// That of the last solve.
    pub(super) value: f64,
    /// By player: the most that the attacker can get, and the least that the defender can hold it to, once those are proved.
    pub(super) bounds: Pair<Option<f64>>,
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
        let (budget, mut most) = (self.budget, self.budget.share(share::FIRST_SOLVE));
        self.held = self.trusting(Soundness::Likely);
        self.sizing = Sizing::new(self.attempts.engine, self.held);
        for role in Role::BOTH.into_iter().filter(|&role| !self.sizing.has_few(role)) {
            self.held.breadths[role] = Breadth::Kept;
            self.attempts.engine.revise(role, |set, _| set.set_whole(false));
        }
        if self.attempts.engine.plan.effects.iter().any(|effect| effect.when == Moment::Rolled) {
            if !self.rehearse()? {
                return Ok(None);
            }
            most = budget.left();
        }
        // No value yet differs from every other.
        let mut agreed = Some(f64::INFINITY);
        while let Some(held) = self.solve_held(most)? {
            let is_settled = agreed.is_none_or(|value| !self.differs(held.value, value));
            if is_settled || self.sizing.is_last(&held) {
                return Ok(Some(held));
            }
            self.estimate(held.value);
            // Running out of work or memory ends the replies with what they have found.
            agreed = budget.within(self.sizing.set_aside(held.work), || self.settle(held))?.flatten();
            most = budget.left();
        }
        Ok(None)
    }

    /// A second look at the dice makes a solve several times as dear, but hardly changes which armies matter. So those are first
    /// found without it. Says whether even that could be solved.
    fn rehearse(&mut self) -> Result<bool> {
        self.held.skips_looks = true;
        let Some(held) = self.solve_held(self.budget.share(share::FIRST_SOLVE))? else { return Ok(false) };
        self.budget.within(self.sizing.for_rehearsal(), || self.exchange_replies(held))?;
        self.held.skips_looks = false;
        Ok(true)
    }

    /// Solves the armies that are kept, or as many of them as so much work allows.
    fn solve_held(&mut self, most: u64) -> Result<Option<Solved>> {
        loop {
            let solved = self.attempts.solve_compactly(self.held, most.min(self.budget.left()))?;
            let engine = &mut *self.attempts.engine;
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
        Ok(self.prove()?.or(Some(agreed)))
    }

    /// Goes on from a solve, and grows the working sets until the replies agree on a value, unless no more can be afforded.
    fn exchange_replies(&mut self, held: Solved) -> Result<Option<f64>> {
        self.learn(held, None)?;
        // By the side whose armies they are: the value of its last reply, and whether that was whole.
        let (mut values, mut are_whole) = (Pair([f64::NAN; 2]), Pair([false; 2]));
        let (mut calm_replies, mut has_no_more) = (0, false);
        // A whole reply is cheapest while the enemy has kept little, and the smaller side is likelier to afford one.
        for role in [self.sizing.larger().enemy(), self.sizing.larger()].into_iter().cycle() {
            let Some(reply) = self.reply(role)? else {
                if std::mem::replace(&mut has_no_more, true) {
                    break;
                }
                continue;
            };
            // Unless the enemy replies in between, a whole reply would find nothing new.
            has_no_more = reply.strategy.play.breadths[role] == Breadth::Whole;
            (values[role], are_whole[role]) = (reply.value, has_no_more);
            self.learn(reply, Some(role))?;
            let Pair([one, other]) = values;
            if one.is_nan() || other.is_nan() {
                continue;
            }
            self.estimate(one.midpoint(other));
            calm_replies = if self.differs(one, other) { 0 } else { calm_replies + 1 };
            if calm_replies >= search::CALM_REPLIES
                || (are_whole.0 == [true; 2] && (one - other).abs() <= self.tolerance())
            {
                return Ok(Some(one.midpoint(other)));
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
            let (larger, most) = (self.sizing.larger(), self.sizing.for_proof());
            let role = if doubt(larger) >= doubt(larger.enemy()) { larger } else { larger.enemy() };
            if !may_prove(role) || (doubt(role.enemy()).is_infinite() && !may_prove(role.enemy())) {
                break;
            }
            let Some(reply) = self.reply_whole(role, sure, most / 2, most)? else { break };
            self.held = sure;
            self.learn(reply, Some(role))?;
        }
        Ok(None)
    }

    /// A value is no estimate of the battle's while the players skip their looks.
    fn estimate(&mut self, value: f64) {
        if !self.held.skips_looks {
            self.attempts.payoff.estimate(value);
        }
    }

    /// How the sides play while neither replies, if dominance is used wherever it is so sound. Ties are then no concern.
    pub(super) fn trusting(&self, least: Soundness) -> Play {
        let dominance = dominance(self.attempts.engine, self.attempts.payoff.goal(), least, false);
        Play { dominance, skips_looks: false, ..self.held }
    }

    /// Who chooses among a side's armies.
    pub(super) fn player(&self, role: Role) -> Role {
        self.attempts.engine.armies[role].picker()
    }

    fn differs(&self, one: f64, other: f64) -> bool {
        (one - other).abs() > self.tolerance() / 2.0
    }

    pub(super) fn tolerance(&self) -> f64 {
        self.attempts.payoff.scale() * if self.held.skips_looks { search::REHEARSED } else { search::SETTLED }
    }
}

/// In the opening and in the rounds, wherever it is at least so sound.
fn dominance(engine: &Engine, goal: Goal, least: Soundness, breaks_ties: bool) -> [Option<Outlook>; 2] {
    [true, false].map(|is_opening| {
        let outlook = Outlook { is_opening, minds_cost: breaks_ties || goal == Goal::Profit };
        (goal != Goal::Other && Soundness::of(engine.plan, is_opening) >= least).then_some(outlook)
    })
}
