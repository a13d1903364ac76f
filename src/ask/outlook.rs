//! The two numbers by which searches compare battles and campaigns.

use super::campaign::campaign_within;
use super::odds::as_listed;
use crate::engine::{Fight, fastest};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Role;
use crate::plan::Field;
use crate::rules::Battle;

/// The work of checking a battle and making its plan.
const SETTING_UP: usize = 120_000;
/// Chances that differ by no more are equally good.
pub const TIE: f64 = 1e-12;
pub const NEARLY_CERTAIN: f64 = 1.0 - f64::EPSILON;

/// How things stand for one side.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// To capture or hold where there is ground, and otherwise to win. It is 1 only for a certainty.
    pub chance: f64,
    /// The enemy's mean cost lost, less its own.
    pub swing: f64,
}

impl Outlook {
    pub fn of(battle: &Battle, side: Role, budget: &Budget) -> Result<Self> {
        budget.spend(setting_up(battle));
        // The chances of failure and success, and the attacker's swing.
        let (mut chances, mut swing) = ([0.0; 2], 0.0);
        if battle.then.is_empty() {
            let plan = battle.plan()?;
            budget.start_battle();
            let mut field = Field::new(&plan, budget);
            Fight::open(&mut field, as_listed(), fastest)?.finish()?.for_each(&mut |ending, armies, mass| {
                chances[usize::from(field.succeeds(side, ending, armies))] += mass;
                swing += mass * field.swing(armies);
            });
            chances[0] += field.pruner.dropped();
        } else {
            let result = campaign_within(battle, budget)?;
            (chances, swing) = ([result.not_held, result.held], result.expected_swing);
            if side == Role::Defender {
                chances.reverse();
            }
            chances[0] += result.error_bound;
        }
        let chance = if chances[0] == 0.0 { 1.0 } else { chances[1].min(NEARLY_CERTAIN) };
        Ok(Self { chance, swing: if side == Role::Attacker { swing } else { -swing } })
    }
}

/// Rounding must not decide a tie, such as a chance of exactly 1/4, nor pass for a certainty.
pub fn reaches(chance: f64, target: f64) -> bool {
    chance >= if target == 1.0 { 1.0 } else { target * (1.0 - 1e-14) }
}

/// The steps that an [`Outlook`] of this battle or campaign takes, apart from solving it.
pub fn setting_up(battle: &Battle) -> usize {
    SETTING_UP * (1 + 4 * battle.then.len())
}
