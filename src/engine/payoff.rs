//! What a battle is played for.

use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::input::Role;
use crate::plan::Ending;

/// Of chances, a difference that is only rounding.
pub const TIE_OF_CHANCES: f64 = 1e-13;

/// What the attacker wants, and the defender does not.
pub struct Payoff<'g> {
    pub value: &'g mut dyn FnMut(&mut Engine, Ending, Position) -> f64,
    /// Values that differ by no more are equally good.
    pub tie: f64,
    pub goal: Goal,
}

/// What is known of a payoff, which says what a search may leave out.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The attacker's success.
    Success,
    /// The cost swing, and a prize for that success. A stronger and dearer army is still never worse.
    Profit,
    Other,
}

impl<'g> Payoff<'g> {
    pub fn chance(value: &'g mut dyn FnMut(&mut Engine, Ending, Position) -> f64) -> Self {
        Self { value, tie: TIE_OF_CHANCES, goal: Goal::Success }
    }

    pub fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        (self.value)(engine, ending, armies)
    }
}

/// 1 where the attacker has what it fought for.
pub fn success(engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
    engine.succeeds(Role::Attacker, ending, armies).into()
}
