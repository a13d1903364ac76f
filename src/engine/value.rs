//! What a state is worth, with all that breaks a tie.

use crate::input::{Pair, Role};

/// Of a chance to win and of a cost swing, a difference that is only rounding.
const TIE_OF_WINS: f64 = 1e-12;
const TIE_OF_SWINGS: f64 = 1e-9;

#[derive(Clone, Copy, Default)]
pub struct Value {
    /// The payoff, which the attacker wants high and the defender low.
    pub payoff: f64,
    /// Each side's chance to win.
    pub wins: Pair<f64>,
    /// The defender's mean cost lost, less the attacker's.
    pub swing: f64,
}

impl Value {
    pub fn parts(&mut self) -> [&mut f64; 4] {
        let Self { payoff, wins: Pair([attacker, defender]), swing } = self;
        [payoff, attacker, defender, swing]
    }

    pub fn add(&mut self, chance: f64, other: &Self) {
        self.payoff += chance * other.payoff;
        self.wins.0[0] += chance * other.wins.0[0];
        self.wins.0[1] += chance * other.wins.0[1];
        self.swing += chance * other.swing;
    }

    /// Of equal payoffs a side prefers its own win, and then the better cost swing.
    pub fn beats(&self, other: &Self, chooser: Role, tie: f64) -> bool {
        let sign = if chooser == Role::Attacker { 1.0 } else { -1.0 };
        let (payoff, wins) = (self.payoff - other.payoff, self.wins[chooser] - other.wins[chooser]);
        if payoff.abs() > tie {
            sign * payoff > 0.0
        } else if wins.abs() > TIE_OF_WINS.max(tie.min(1e-3)) {
            wins > 0.0
        } else {
            sign * (self.swing - other.swing) > TIE_OF_SWINGS * self.swing.abs().max(1.0)
        }
    }

    pub fn is_as_good_as(&self, other: &Self, tie: f64) -> bool {
        Role::BOTH.into_iter().all(|role| !self.beats(other, role, tie) && !other.beats(self, role, tie))
    }
}
