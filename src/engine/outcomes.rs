//! What can follow a state: an ending, another state, or dice and the choices that they leave.

use std::rc::Rc;

use super::cache::{Choice, Joint, Position, Roll, Salvo};
use super::look::{Draw, Look};
use super::state::StateId;
use crate::input::Pair;
use crate::plan::Ending;

pub enum Move {
    End(Ending, Position),
    Go(StateId),
    /// What comes of the dice and the choices replaces the armies of this state.
    Branch(StateId, Dice),
}

/// What is left to chance before the players choose.
#[derive(Clone)]
pub enum Dice {
    None(Pair<Choice>),
    /// The salvo that each side takes.
    Salvos(Pair<Rc<Salvo>>),
    Joint(Joint),
}

/// The choices that dice can leave, with their chances.
pub enum Outcomes {
    /// Each side's are independent of the other's.
    Apart(Pair<Roll>),
    Together(Vec<(Pair<Choice>, f64)>),
    /// The players may change the dice first.
    Look(Draw, Rc<Look>),
}

impl Dice {
    /// The chance of the rolls that are too unlikely to list.
    pub fn cut(&self) -> f64 {
        let Self::Salvos(salvos) = self else { return 0.0 };
        salvos.0.iter().flat_map(|salvo| &salvo.shots).map(|shot| shot.hits.cut).sum()
    }
}
