//! The numbers by which searches compare battles and campaigns.

use super::campaign::fight_stages;
use super::odds::fight;
use crate::engine::{Engine, fastest};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Role;
use crate::scenario::Scenario;

/// The work of checking a battle and making its plan.
const SETTING_UP: usize = 120_000;
/// Chances that differ by no more are equally good.
pub const TIE: f64 = 1e-12;
pub const NEARLY_CERTAIN: f64 = 1.0 - f64::EPSILON;

/// How things stand for one side.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// That of its success. It is 1 only for a certainty.
    pub chance: f64,
    /// The enemy's mean cost lost, less its own.
    pub swing: f64,
    /// The first attacker's chance in the first battle.
    pub first: f64,
}

impl Outlook {
    pub fn of(scenario: &Scenario, side: Role, budget: &Budget) -> Result<Self> {
        budget.spend(setting_up(scenario));
        // The chances of failure and success, and the attacker's swing.
        let (mut chances, mut swing, mut first) = ([0.0; 2], 0.0, 0.0);
        if !scenario.is_campaign() {
            let plan = scenario.only_plan()?;
            let mut engine = Engine::new(&plan, budget);
            fight(&mut engine, fastest)?.finish()?.for_each(&mut |ending, armies, mass| {
                chances[usize::from(engine.succeeds(side, ending, armies))] += mass;
                swing += mass * engine.swing(armies);
                first += mass * f64::from(engine.succeeds(Role::Attacker, ending, armies));
            });
            chances[0] += engine.pruner.dropped();
        } else {
            let result = fight_stages(scenario, budget, &|_| {})?;
            (chances, swing, first) =
                ([result.not_held, result.held], result.expected_swing, result.steps[0].held);
            if side == Role::Defender {
                chances.reverse();
            }
            chances[0] += result.error_bound;
        }
        let chance = if chances[0] == 0.0 { 1.0 } else { chances[1].min(NEARLY_CERTAIN) };
        Ok(Self { chance, first, swing: if side == Role::Attacker { swing } else { -swing } })
    }
}

/// Rounding must not decide a tie, such as a chance of exactly 1/4, nor pass for a certainty.
pub fn reaches(chance: f64, target: f64) -> bool {
    chance >= if target == 1.0 { 1.0 } else { target * (1.0 - 1e-14) }
}

/// The steps that an [`Outlook`] of this battle or campaign takes, apart from solving it.
pub fn setting_up(scenario: &Scenario) -> usize {
    SETTING_UP * (4 * scenario.stages.len() - 3)
}
