//! Most steps look at little of a side when they decide what befalls its enemy. Armies that give the same cues are one to
//! that enemy, so an engine plays a step against one of them, and not against each.

use super::Army;

/// A running hash of facts about an army. It has 64 bits on every machine, as a chess engine's keys do.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cues(u64);

impl Cues {
    #[inline]
    pub fn note(&mut self, fact: impl Into<u64>) {
        let mixed = (self.0 ^ fact.into()).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29);
    }

    /// Tells an army from every other.
    pub fn note_all(&mut self, army: &Army) {
        self.note(std::rc::Rc::as_ptr(&army.roster).addr() as u64);
    }
}
