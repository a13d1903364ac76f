//! How a battle has ended: the joint chance of each outcome and both sides' survivors.

use crate::dice::Grid;
use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::error::budget::cost;
use crate::input::{Pair, Role};
use crate::plan::Ending;

#[derive(Default)]
pub struct Endings {
    /// By ending, then by the attacker's army and the defender's.
    grids: [Grid; Ending::ALL.len()],
    /// The sum of each grid.
    pub chances: [f64; Ending::ALL.len()],
    /// The chance that the attacker has what it fought for.
    pub successes: f64,
    /// The mean units left, over the battles that have ended.
    pub units: Pair<f64>,
    /// The mean number of rounds so far.
    pub rounds: f64,
}

impl Endings {
    pub fn record(&mut self, engine: &Engine, ending: Ending, armies: Position, mass: f64) {
        let grid = &mut self.grids[ending as usize];
        let cells = grid.cells();
        grid.add(armies[Role::Attacker], armies[Role::Defender], mass);
        engine.budget.keep(8 * (grid.cells() - cells));
        engine.budget.spend(cost::STATE);
        self.chances[ending as usize] += mass;
        if engine.succeeds(Role::Attacker, ending, armies) {
            self.successes += mass;
        }
        for role in Role::BOTH {
            self.units[role] += mass * engine.army(armies, role).survivors as f64;
        }
    }

    pub fn for_each(&self, each: &mut dyn FnMut(Ending, Position, f64)) {
        for (ending, grid) in Ending::ALL.into_iter().zip(&self.grids) {
            grid.iter().for_each(|(attacker, defender, mass)| each(ending, Pair([attacker, defender]), mass));
        }
    }
}
