//! The chances that some fire hits nobody, and somebody. Neither is worked out from the other.

use crate::engine::cache::Salvo;

#[derive(Clone, Copy)]
pub struct Odds {
    pub miss: f64,
    pub any: f64,
}

impl Odds {
    pub const SILENCE: Self = Self { miss: 1.0, any: 0.0 };

    pub fn of(salvo: &Salvo) -> Self {
        Self { miss: salvo.miss, any: salvo.any }
    }

    pub fn and(self, other: Self) -> Self {
        Self { miss: self.miss * other.miss, any: self.any + self.miss * other.any }
    }
}
