//! What both sides fire in one exchange.

use std::rc::Rc;

use crate::battle::Role::{Attacker, Defender};
use crate::battle::armies::Targets;
use crate::battle::setup::Pair;
use crate::dice::Hits;

/// Hits that can all fall on the same targets.
#[derive(Clone)]
pub struct Shot {
    pub hits: Rc<Hits>,
    pub targets: Targets,
}

/// One side's shots, in the order in which their hits are assigned.
pub struct Salvo {
    pub shots: Vec<Shot>,
    /// The chances that nobody is hit and that somebody is. Neither is worked out from the other.
    pub miss: f64,
    pub any: f64,
}

impl Salvo {
    pub fn new(shots: Vec<Shot>) -> Rc<Self> {
        let miss = shots.iter().fold(1.0, |miss, shot| miss * shot.hits.miss());
        let any = shots.iter().fold(0.0, |any, shot| any + (1.0 - any) * shot.hits.any);
        Rc::new(Self { shots, miss, any })
    }
}

pub type Fire = Pair<Rc<Salvo>>;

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
