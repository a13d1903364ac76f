//! Adds up the ways in which a battle has ended.

use rustc_hash::FxHashMap;

use super::Role::{self, Attacker, Defender};
use super::field::{Ending, Field, State};
use super::setup::Pair;
use super::{BattleResult, CostSwing, Outcomes, SideResult};
use crate::dice::Band;
use crate::error::budget::cost;

pub struct Tally {
    outcomes: Outcomes,
    prizes: f64,
    /// The chance that a side ends as each of its armies.
    armies: Pair<Band>,
    /// The mean units left, over the battles that have ended.
    pub units: Pair<f64>,
    /// Keyed by the swing times `swing_scale`, rounded, so that 0.1 + 0.2 and 0.3 are one value.
    swings: FxHashMap<i64, f64>,
    swing_scale: f64,
}

impl Tally {
    pub fn new(field: &Field) -> Self {
        Self {
            outcomes: Outcomes::default(),
            prizes: 0.0,
            armies: Pair::default(),
            units: Pair::default(),
            swings: FxHashMap::default(),
            swing_scale: 10f64
                .powi((12.0 - field.setup.cost().abs().log10().floor()).clamp(0.0, 22.0) as i32),
        }
    }

    pub fn record(&mut self, field: &mut Field, state: State, ending: Ending, mass: f64) {
        *match ending {
            Ending::AttackerWins | Ending::Overrun => &mut self.outcomes.attacker_wins,
            Ending::DefenderWins => &mut self.outcomes.defender_wins,
            Ending::BothDestroyed => &mut self.outcomes.both_destroyed,
            Ending::AttackerRetreats => &mut self.outcomes.attacker_retreats,
            Ending::Stalemate => &mut self.outcomes.stalemate,
        } += mass;
        if field.takes_prize(state, ending) {
            self.prizes += mass;
        }
        let state = field.aftermath(state, ending);
        for role in Role::BOTH {
            self.armies[role].add(state[role], mass);
            self.units[role] += mass * field.army(state, role).units as f64;
        }
        field.budget.spend(cost::LOOKUP);
        *self.swings.entry((field.swing(state) * self.swing_scale).round() as i64).or_insert_with(|| {
            // Each becomes an object in the result, which weighs far more than its entry here.
            field.budget.keep(100);
            0.0
        }) += mass;
    }

    pub fn outcomes(&self, field: &Field) -> Outcomes {
        let sums = &self.outcomes;
        Outcomes {
            attacker_wins: at_most_1(sums.attacker_wins),
            defender_wins: at_most_1(sums.defender_wins),
            both_destroyed: at_most_1(sums.both_destroyed),
            attacker_retreats: at_most_1(sums.attacker_retreats),
            stalemate: at_most_1(sums.stalemate),
            captures: (field.setup.rules.capturers != 0).then_some(at_most_1(self.prizes)),
        }
    }

    pub fn result(&self, field: &Field, expected_rounds: f64) -> BattleResult {
        let mut swings: Vec<i64> = self.swings.keys().copied().collect();
        swings.sort_unstable();
        let swing =
            |key| CostSwing { swing: key as f64 / self.swing_scale, chance: at_most_1(self.swings[&key]) };
        BattleResult {
            outcomes: self.outcomes(field),
            expected_rounds,
            attacker: self.side(field, Attacker),
            defender: self.side(field, Defender),
            cost_swing: swings.into_iter().map(swing).collect(),
            error_bound: field.pruner.dropped(),
        }
    }

    fn side(&self, field: &Field, role: Role) -> SideResult {
        let armies = &field.armies[role];
        let mut side = SideResult {
            survivors: vec![0.0; armies.full().units + 1],
            expected_survivors: vec![0.0; field.setup.forces[role].listed],
            expected_cost_lost: 0.0,
        };
        for (id, mass) in self.armies[role].iter() {
            let army = armies.get(id);
            side.survivors[army.units] = at_most_1(side.survivors[army.units] + mass);
            side.expected_cost_lost += mass * army.cost_lost;
            for (group, units) in armies.groups(id) {
                side.expected_survivors[group.listed] += mass * f64::from(units);
            }
        }
        side
    }
}

/// Rounding can carry a sum of chances just past 1.
fn at_most_1(chance: f64) -> f64 {
    chance.min(1.0)
}
