//! What both sides fire in each half of a round.

use std::rc::Rc;

use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Salvo;

pub type Fire = Pair<Rc<Salvo>>;

/// Something for the first strikes, and for the rest of the round.
#[derive(Clone, Default)]
pub struct Halves<T> {
    pub first: T,
    pub main: T,
}

pub fn silence() -> Fire {
    Pair::from_fn(|_| Rc::new(Salvo { miss: 1.0, ..Salvo::default() }))
}

impl Fire {
    #[inline(always)]
    pub fn miss(&self) -> f64 {
        self[Attacker].miss * self[Defender].miss
    }

    #[inline(always)]
    pub fn any(&self) -> f64 {
        self[Attacker].any + self[Attacker].miss * self[Defender].any
    }
}

impl Halves<Fire> {
    /// The chance that a round changes the state.
    #[inline(always)]
    pub fn change(&self) -> f64 {
        self.first.any() + self.first.miss() * self.main.any()
    }
}
