//! What a battle is played for.

use super::cache::Position;
use super::context::Engine;
use crate::error::Result;
use crate::input::Role;
use crate::plan::Ending;

/// Of chances, a difference that is only rounding.
const TIE_OF_CHANCES: f64 = 1e-13;

/// What the attacker wants high, and the defender low.
pub trait Payoff {
    fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64;

    fn goal(&self) -> Goal;

    /// About how far apart its values can lie.
    fn scale(&self) -> f64 {
        1.0
    }

    /// Values that differ by no more are equally good.
    fn tie(&self) -> f64 {
        TIE_OF_CHANCES * self.scale()
    }

    /// A payoff of [`Goal::Other`] may put off values that are cheaper to work out together, and give 0 meanwhile.
    /// This works them out, and says whether there were any.
    fn catch_up(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Is told that the armies get new numbers.
    fn forget_armies(&mut self) {}

    /// Whether its values are those of exact play in what follows the battle.
    fn is_exact(&self) -> bool {
        true
    }

    /// Is told what the battle seems to be worth, each time that the search for best play knows better.
    fn estimate(&mut self, _value: f64) {}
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

/// What can be asked of a battle that is played for success.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Success(Role),
    AttackerWins,
    /// The defender's cost lost, less the attacker's.
    Swing,
}

impl Measure {
    /// What the attacker fights for.
    pub fn success() -> Self {
        Self::Success(Role::Attacker)
    }
}

impl Payoff for Measure {
    fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        match *self {
            Self::Success(role) => engine.succeeds(role, ending, armies).into(),
            Self::AttackerWins => (ending == Ending::AttackerWins).into(),
            Self::Swing => engine.swing(armies),
        }
    }

    fn goal(&self) -> Goal {
        Goal::Success
    }
}
