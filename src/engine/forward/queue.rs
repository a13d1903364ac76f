//! The states of the repeating round that have mass, in an order in which none can lead to an earlier one's layer.

use crate::dice::{Grid, slot};
use crate::engine::context::Engine;
use crate::engine::state::StateId;
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};

/// The limit on tables leaves room for far fewer armies.
const ARMY_BITS: u32 = 24;
const STEP_BITS: u32 = 16;

/// A state is packed so that sorting brings together those that write to the same rows.
#[derive(Default)]
pub struct Queue {
    by_sum_of_ranks: Vec<Vec<u64>>,
    /// Those of the highest sum, by the attacker's rank. States that split a sum differently never meet.
    highest: Vec<Vec<u64>>,
}

fn unpacked(packed: u64, round: u32) -> StateId {
    let part = |shift: u32, bits: u32| (packed >> shift & ((1 << bits) - 1)) as usize;
    let armies = Pair([part(ARMY_BITS + STEP_BITS, ARMY_BITS), part(STEP_BITS, ARMY_BITS)]);
    StateId { round, step: part(0, STEP_BITS), armies }
}

impl Queue {
    /// Adds mass to a state in its table, and has it wait if it had none.
    pub fn add(&mut self, engine: &Engine, table: &mut Grid, state: StateId, mass: f64) {
        let cell = table.cell(state.armies[Attacker], state.armies[Defender]);
        if std::mem::replace(cell, *cell + mass) == 0.0 {
            self.push(engine, state);
        }
    }

    pub fn push(&mut self, engine: &Engine, state: StateId) {
        if state.round == engine.repeating_round() {
            let ranks = engine.ranks(state.armies);
            let armies = (state.armies[Attacker] as u64) << ARMY_BITS | state.armies[Defender] as u64;
            slot(&mut self.by_sum_of_ranks, ranks[Attacker] + ranks[Defender])
                .push(armies << STEP_BITS | state.step as u64);
        }
    }

    /// Takes the states of the next pair of ranks.
    pub fn pop(&mut self, engine: &Engine) -> Option<Vec<StateId>> {
        let round = engine.repeating_round();
        loop {
            match self.highest.pop() {
                Some(layer) if layer.is_empty() => {}
                Some(mut layer) => {
                    layer.sort_unstable();
                    return Some(layer.into_iter().map(|packed| unpacked(packed, round)).collect());
                }
                None => {
                    for packed in self.by_sum_of_ranks.pop()? {
                        let rank = engine.army(unpacked(packed, round).armies, Attacker).rank;
                        slot(&mut self.highest, rank).push(packed);
                    }
                }
            }
        }
    }
}
