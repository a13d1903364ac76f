//! What a battle is played for.

use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::plan::Ending;

/// Of chances, a difference that is only rounding.
const TIE_OF_CHANCES: f64 = 1e-13;

/// What the attacker wants, and the defender does not.
pub struct Payoff<'g> {
    pub value: &'g mut dyn FnMut(&mut Engine, Ending, Position) -> f64,
    /// Values that differ by no more are equally good.
    pub tie: f64,
}

impl<'g> Payoff<'g> {
    pub fn chance(value: &'g mut dyn FnMut(&mut Engine, Ending, Position) -> f64) -> Self {
        Self { value, tie: TIE_OF_CHANCES }
    }

    #[inline(always)]
    pub fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        (self.value)(engine, ending, armies)
    }
}
