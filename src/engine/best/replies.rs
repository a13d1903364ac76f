//! One side's best reply to the armies that its enemy has kept: what it proves, and what the working sets learn from it.

use super::attempt::{Attempts, Solved};
use super::playouts::Playouts;
use super::sizing::Sizing;
use crate::dice::IdList;
use crate::engine::cache::{Breadth, Outlook, Soundness};
use crate::engine::context::Engine;
use crate::engine::payoff::Goal;
use crate::engine::state::Play;
use crate::error::Result;
use crate::error::budget::{search, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker};

pub struct Replies<'s, 'a> {
    pub attempts: Attempts<'s, 'a>,
    pub sizing: Sizing<'a>,
    /// How the sides play while neither replies.
    pub held: Play,
    /// That of the last solve.
    value: f64,
    /// By player: the most that the attacker can get, and the least that the defender can hold it to, once those are proved.
    pub bounds: Pair<Option<f64>>,
}

impl<'s, 'a> Replies<'s, 'a> {
    /// Until they [begin](Self::begin), the sides are held to nothing.
    pub fn new(attempts: Attempts<'s, 'a>, tables_retreats: bool) -> Self {
        let held = Play {
            breadths: Pair([Breadth::Whole; 2]),
            dominance: dominance(attempts.engine, attempts.payoff.goal(), Soundness::Sure, true),
            retreater: attempts.engine.retreater,
            tables_retreats,
            ..Play::EVERY
        };
        Self {
            sizing: Sizing::new(attempts.engine, held),
            attempts,
            held,
            value: 0.0,
            bounds: Pair::default(),
        }
    }

    /// Holds each side that has many armies to its working set.
    pub fn begin(&mut self) {
        self.held = self.trusting(Soundness::Likely);
        self.sizing = Sizing::new(self.attempts.engine, self.held);
        for role in Role::BOTH.into_iter().filter(|&role| !self.sizing.has_few(role)) {
            self.held.breadths[role] = Breadth::Kept;
            self.attempts.engine.revise(role, |set, _| set.set_whole(false));
        }
    }

    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    pub fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        let held = self.held;
        if self.sizing.may_afford_all(role) {
            let (finding, most) =
                (self.attempts.engine.budget.share(share::FINDING), self.sizing.for_reply());
            if let Some(solved) = self.reply_whole(role, held, finding, most)? {
                return Ok(Some(solved));
            }
            self.sizing.cannot_afford_all(self.attempts.engine, role);
        }
        let before = self.attempts.engine.choices[role].working_set().clone();
        for count in self.sizing.counts(role) {
            let mut were_fewer = false;
            self.attempts.engine.revise(role, |set, side| were_fewer = !set.nominate(side, count as usize));
            let breadths = held.breadths.with(role, Breadth::Candidates);
            let play = Play { breadths, opens_freely: count >= search::MANY, is_rough: true, ..held };
            if let Some(solved) = self.attempts.solve(play, self.sizing.for_reply())? {
                self.sizing.note_candidates(role, count, were_fewer);
                return Ok(Some(solved));
            }
            // They would stay passable, and make every later solve dearer.
            self.attempts.engine.revise(role, |set, _| set.take_over(&before));
        }
        Ok(None)
    }

    /// Narrows the proved range with the work that is left, and gives its middle if that gets narrow enough.
    pub fn prove(&mut self) -> Result<Option<f64>> {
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

    /// A reply with all of one side's armies. It is a bound, if `held` leaves out nothing that could matter.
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
    pub fn learn(&mut self, solved: Solved, free: Option<Role>) -> Result<()> {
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

    /// How the sides play while neither replies, if dominance is used wherever it is so sound. Ties are then no concern.
    fn trusting(&self, least: Soundness) -> Play {
        let dominance = dominance(self.attempts.engine, self.attempts.payoff.goal(), least, false);
        Play { dominance, skips_looks: false, ..self.held }
    }

    /// Who chooses among a side's armies.
    fn player(&self, role: Role) -> Role {
        self.attempts.engine.armies[role].picker()
    }

    pub fn tolerance(&self) -> f64 {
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
