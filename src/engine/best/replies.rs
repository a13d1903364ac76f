//! One side's best reply to the armies that its enemy has kept, and what the working sets learn from it.

use super::attempt::Solved;
use super::playouts::Playouts;
use super::search::Search;
use crate::dice::IdList;
use crate::engine::cache::{Breadth, Soundness};
use crate::engine::state::Play;
use crate::error::Result;
use crate::error::budget::{search, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker};

impl Search<'_, '_> {
    /// The best that can be done with all of one side's armies, or else with as many as can be afforded.
    pub(super) fn reply(&mut self, role: Role) -> Result<Option<Solved>> {
        let held = self.held;
        if self.sizing.may_afford_all(role) {
            let (finding, most) = (self.budget.share(share::FINDING), self.sizing.for_reply());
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

    /// A reply with all of one side's armies. It is a bound, if `held` leaves out nothing that could matter.
    pub(super) fn reply_whole(
        &mut self,
        role: Role,
        held: Play,
        finding: u64,
        most: u64,
    ) -> Result<Option<Solved>> {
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
    pub(super) fn learn(&mut self, solved: Solved, free: Option<Role>) -> Result<()> {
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
}
