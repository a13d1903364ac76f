//! The one place that chooses between the kernels.

use super::compared::Compared;
use super::context::Engine;
use super::fleet::Fleet;
use super::ladder::Ladders;
use super::solver::{Select, Solver};
use crate::dice::Grid;

/// From the fastest down.
pub const SOLVERS: [Select; 3] = [Compared::try_new, Ladders::try_new, Fleet::try_new];

pub fn fastest<'a>(engine: &Engine<'a>, starts: &Grid) -> Option<Box<dyn Solver + 'a>> {
    SOLVERS.iter().find_map(|try_new| try_new(engine, starts))
}
