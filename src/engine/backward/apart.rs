//! Most steps between two rolls treat each side on its own. What they make of an army is then worked out once, and not
//! once for each enemy.

use crate::dice::slot;
use crate::engine::cache::Choice;
use crate::engine::state::{Play, StateId};
use crate::input::{Pair, Role};

#[derive(Default)]
pub struct Apart {
    /// The way of playing that it holds for.
    play: Option<Play>,
    /// By phase and step, by side, and by army.
    known: [Vec<Pair<Vec<Choice>>>; 3],
}

impl Apart {
    #[inline]
    pub fn keep_only(&mut self, play: Play) {
        if self.play != Some(play) {
            *self = Self { play: Some(play), ..Self::default() };
        }
    }

    #[inline]
    pub fn get(&self, StateId { round, step, armies }: StateId) -> Option<Pair<Choice>> {
        let known = self.known[round.min(2) as usize].get(step)?;
        let of =
            |role: Role| known[role].get(armies[role]).copied().filter(|&choice| choice != Choice::default());
        Some(Pair([of(Role::Attacker)?, of(Role::Defender)?]))
    }

    pub fn insert(&mut self, StateId { round, step, armies }: StateId, choices: Pair<Choice>) {
        let known = slot(&mut self.known[round.min(2) as usize], step);
        Role::BOTH.into_iter().for_each(|role| *slot(&mut known[role], armies[role]) = choices[role]);
    }
}
