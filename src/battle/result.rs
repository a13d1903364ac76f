//! What a battle comes to.

use serde::Serialize;

/// The chances of the five ways in which a battle ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Outcomes {
    /// The defender is gone, and the attacker is not.
    pub attacker_wins: f64,
    /// The attacker is gone, and the defender is not.
    pub defender_wins: f64,
    /// Both are gone.
    pub both_destroyed: f64,
    /// The attacker leaves while both could fight on.
    pub attacker_retreats: f64,
    /// Nobody who is left can hit.
    pub stalemate: f64,
    /// Where there is ground to capture: the part of the attacker's wins that leaves a unit to take it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub captures: Option<f64>,
}

/// The odds of a battle. The five outcomes sum to 1, within the error bound and rounding.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BattleResult {
    /// How it ends.
    #[serde(flatten)]
    pub outcomes: Outcomes,
    /// The mean number of rounds, those in which both sides miss included.
    pub expected_rounds: f64,
    /// What becomes of the attacker.
    pub attacker: SideResult,
    /// What becomes of the defender.
    pub defender: SideResult,
    /// The distribution of the defender's cost lost less the attacker's, from the lowest swing up.
    pub cost_swing: Vec<CostSwing>,
    /// The probability that pruning dropped. No chance here is short by more.
    pub error_bound: f64,
}

/// What becomes of one side, however the battle ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SideResult {
    /// Entry k is the chance that exactly k units are left.
    pub survivors: Vec<f64>,
    /// The mean units left of each listed group. 0 for those that only fire an opening volley.
    pub expected_survivors: Vec<f64>,
    /// The mean cost of the units lost.
    pub expected_cost_lost: f64,
}

/// One value of the cost swing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CostSwing {
    /// The defender's cost lost, less the attacker's.
    pub swing: f64,
    /// The chance of exactly that.
    pub chance: f64,
}
