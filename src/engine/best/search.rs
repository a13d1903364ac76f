//! The double oracle method. One side is held to the armies that it has kept, and the other makes its best reply from many more.
//! What the reply gains by is kept in turn. A reply that may use every army bounds the true value from one side, so two such
//! replies prove a range.
//!
//! The figure comes before its proof. So the first replies also leave out the armies that are only likely to be worse, and the
//! proof has the work that is left.

use super::attempt::{Attempts, Solved};
use super::playouts::Playouts;
use super::sizing::Sizing;
use super::widening::widest_reply;
use crate::engine::backward::Strategy;
use crate::engine::cache::{Breadth, Soundness};
use crate::engine::payoff::Goal;
use crate::engine::proof::Proof;
use crate::engine::state::Play;
use crate::error::Result;
use crate::error::budget::{search, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker};

pub struct Search<'s, 'a> {
    attempts: Attempts<'s, 'a>,
    sizing: Sizing<'a>,
    /// How the sides play while neither replies.
    held: Play,
    /// That of the last solve.
    value: f64,
    /// By player: the most that the attacker can get, and the least that the defender can hold it to, once those are proved.
    bounds: Pair<Option<f64>>,
}

impl<'s, 'a> Search<'s, 'a> {
    /// Each side is held at first to the armies that its script leads to.
    pub fn new(attempts: Attempts<'s, 'a>) -> Self {
        Role::BOTH.into_iter().for_each(|role| attempts.engine.revise(role, |set, _| set.set_limited(true)));
        let held = attempts.play(Breadth::Kept, Soundness::Likely);
        let sizing = Sizing::new(attempts.engine, held);
        Self { attempts, sizing, held, value: 0.0, bounds: Pair::default() }
    }

    /// The solve of the armies that both sides have kept in the end. There is none if even the scripts' are too many for a table.
    pub fn run(mut self) -> Result<Option<(Strategy, Proof)>> {
        let budget = self.attempts.engine.budget;
        let (mut most, mut agreed) = (budget.share(share::FIRST_SOLVE), None);
        if self.attempts.engine.plan.has_second_look() {
            // That makes a solve several times as dear, but hardly changes which armies matter.
            self.held.skips_looks = true;
            let Some(solved) = self.attempts.solve_kept(self.held, most)? else { return Ok(None) };
            budget.within(self.sizing.for_rehearsal(), || self.exchange_replies(solved))?;
            (self.held.skips_looks, most) = (false, self.sizing.for_last_solve());
        }
        let mut may_go_on = true;
        while let Some(solved) = self.attempts.solve_kept(self.held, most)? {
            let is_settled = agreed.is_some_and(|agreed| !self.differs(solved.value, agreed));
            if is_settled || !may_go_on || self.sizing.is_last(&solved) {
                return Ok(Some((solved.strategy, self.proof(solved.value))));
            }
            self.estimate(solved.value);
            // Running out of work or memory ends the replies with what they have found.
            agreed = budget.within(self.sizing.for_replies(), || self.settle(solved))?.flatten();
            (may_go_on, most) = (agreed.is_some(), self.sizing.for_last_solve());
        }
        Ok(None)
    }

    /// The value that the replies to a solve agree on, if they do, and as far as it can be proved.
    fn settle(&mut self, solved: Solved) -> Result<Option<f64>> {
        let Some(agreed) = self.exchange_replies(solved)? else { return Ok(None) };
        Ok(self.prove()?.or(Some(agreed)))
    }

    /// Goes on from a solve, and grows the working sets until the replies agree on a value, unless no more can be afforded.
    fn exchange_replies(&mut self, solved: Solved) -> Result<Option<f64>> {
        self.learn(solved, None)?;
        // By the side whose armies they are: the value of its last reply, and whether that was whole.
        let (mut values, mut are_whole) = (Pair([None; 2]), Pair([false; 2]));
        let (mut calm_replies, mut has_no_more) = (0, false);
        let first = self.sizing.first_to_reply();
        for role in [first, first.enemy()].into_iter().cycle() {
            if self.limit_reached(role).is_some() {
                (values[role], are_whole[role]) = (Some(self.value), true);
            } else if let Some(reply) = self.reply(role)? {
                // Unless the enemy replies in between, a whole reply would find nothing new.
                has_no_more = reply.strategy.play.breadths[role] == Breadth::Whole;
                (values[role], are_whole[role]) = (Some(reply.value), has_no_more);
                self.learn(reply, Some(role))?;
            } else if std::mem::replace(&mut has_no_more, true) {
                break;
            } else {
                continue;
            }
            let Pair([Some(one), Some(other)]) = values else { continue };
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

    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        if self.sizing.may_afford_all(role) {
            let finding = self.attempts.engine.budget.share(share::FINDING);
            if let Some(reply) = self.whole_reply(role, self.held, finding, self.sizing.for_reply())? {
                return Ok(Some(reply));
            }
            self.sizing.cannot_afford_all(self.attempts.engine, role);
        }
        let (replies, aim) = (self.sizing.replies(role), self.sizing.for_reply());
        // One choice in the opening can decide the battle, so a side gets to see them all if there is any way.
        let most = if replies == 0 { self.sizing.for_proof() } else { aim };
        let play = Play { opens_freely: replies < search::FREE_OPENINGS, ..self.held };
        widest_reply(&mut self.attempts, role, play, aim, most)
    }

    /// Narrows the proved range with the work that is left, and gives its middle if that gets narrow enough.
    fn prove(&mut self) -> Result<Option<f64>> {
        let sure = self.attempts.play(Breadth::Kept, Soundness::Sure);
        for role in Role::BOTH {
            let player = self.player(role);
            self.bounds[player] = self.bounds[player].or(self.limit_reached(role));
        }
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
            let Some(reply) = self.whole_reply(role, sure, most / 2, most)? else { break };
            self.held = sure;
            self.learn(reply, Some(role))?;
        }
        Ok(None)
    }

    /// A reply with all of one side's armies. It is a bound, if `held` leaves out nothing that could matter.
    fn whole_reply(&mut self, role: Role, held: Play, finding: u64, most: u64) -> Result<Option<Solved>> {
        let is_bound = held == self.attempts.play(Breadth::Kept, Soundness::Sure);
        let play = Play { breadths: held.breadths.with(role, Breadth::Whole), is_rough: !is_bound, ..held };
        let was_limited = self.attempts.engine.choices[role].working_set().is_limited();
        self.attempts.engine.revise(role, |set, _| set.set_limited(false));
        let reply = self.attempts.solve(play, finding, most);
        let value = reply.as_ref().ok().and_then(|reply| Some(reply.as_ref()?.value));
        // Once its choices are all known, it keeps them, and so loses no way to an army that it has kept.
        self.attempts.engine.revise(role, |set, _| set.set_limited(was_limited && value.is_none()));
        let player = self.player(role);
        let tighter = if player == Attacker { f64::min } else { f64::max };
        self.bounds[player] =
            self.bounds[player].into_iter().chain(value.filter(|_| is_bound)).reduce(tighter);
        reply
    }

    /// Sees where play goes, and keeps the armies by which it has gained. `free` is the side that has replied, if any.
    fn learn(&mut self, solved: Solved, free: Option<Role>) -> Result<()> {
        let least_gain = search::LEAST_GAIN * self.tolerance();
        let Attempts { engine, payoff, starts, .. } = &mut self.attempts;
        let findings = Playouts::run(engine, &solved, starts, payoff.scale())?;
        let (is_late, present) =
            (self.sizing.is_late(&solved), Pair::from_fn(|role| solved.compositions(engine, role)));
        for role in Role::BOTH {
            engine.revise(role, |set, _| {
                findings[role].teach(set, least_gain);
                // An army that a held side has anyway becomes an option of all its choices. That makes the enemy's replies
                // dearer, so the first is spared it, unless it may be the last.
                if free.map_or(is_late, |free| free != role) {
                    set.keep_most_visited(&present[role], search::KEPT_AT_ONCE);
                }
            });
        }
        self.sizing.measure(&solved, free, Pair(present.0.map(|indices| indices.len())));
        self.value = solved.value;
        Ok(())
    }

    /// The most that a chance can be for whoever chooses among a side's armies, if it is nearly that. No reply could then add
    /// anything, and none is needed to prove it.
    fn limit_reached(&self, role: Role) -> Option<f64> {
        let mass: f64 = self.attempts.starts.iter().map(|start| start.1).sum();
        let limit = if self.player(role) == Attacker { mass } else { 0.0 };
        let is_near = (self.value - limit).abs() <= search::NEAR_LIMIT * mass;
        (is_near && self.attempts.payoff.goal() == Goal::Success).then_some(limit)
    }

    /// For play that has this value.
    fn proof(&self, value: f64) -> Proof {
        match self.bounds {
            Pair([Some(most), Some(least)]) => {
                Proof::Within([(least - value).min(0.0), (most - value).max(0.0)])
            }
            _ => Proof::None,
        }
    }

    /// A value is no estimate of the battle's while the players skip their looks.
    fn estimate(&mut self, value: f64) {
        if !self.held.skips_looks {
            self.attempts.payoff.estimate(value);
        }
    }

    /// Who chooses among a side's armies.
    fn player(&self, role: Role) -> Role {
        self.attempts.engine.armies[role].picker()
    }

    fn tolerance(&self) -> f64 {
        self.attempts.payoff.scale() * if self.held.skips_looks { search::REHEARSED } else { search::SETTLED }
    }

    fn differs(&self, one: f64, other: f64) -> bool {
        (one - other).abs() > self.tolerance() / 2.0
    }
}
