//! Campaigns: battles in a row. They are played forwards, and those who play their best look ahead to the end.

mod aftermath;
mod aim;
mod foresight;
mod forward;
mod garrison;
mod march;
mod muster;
mod result;

pub(super) use aim::Aim;
pub(super) use foresight::Foresight;
pub(super) use forward::{FirstBattle, play};
pub use result::{CampaignResult, StepResult};

use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::{LossOrder, Role};
use crate::scenario::{Battle, Scenario, Stage};

/// The hundredths of a call's budget for looking ahead. Past that, each battle is played for its own success.
const FORESIGHT: u64 = 25;

/// The odds of a battle and the steps that follow it.
///
/// ```
/// let chain = oddsmith::from_json(
///     r#"{"game": "risk",
///         "attacker": {"units": [{"type": "army", "count": 3}]},
///         "defender": {"units": [{"type": "army", "count": 1}]},
///         "then": [{"kind": "advance", "defender": {"units": [{"type": "army", "count": 1}]}}]}"#,
/// )?;
/// assert_eq!(format!("{:.2}", oddsmith::campaign(&chain)?.held), "0.58");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`battle`](crate::battle), in any step, fought or not. The work of all the steps counts together.
pub fn campaign(battle: &Battle) -> Result<CampaignResult> {
    campaign_within(battle, &Budget::full())
}

pub(crate) fn campaign_within(battle: &Battle, budget: &Budget) -> Result<CampaignResult> {
    let scenario = Scenario::new(battle)?;
    scenario.check()?;
    fight_stages(&scenario, budget)
}

/// The scenario must have been checked.
pub(super) fn fight_stages(scenario: &Scenario, budget: &Budget) -> Result<CampaignResult> {
    let play = |aim| play(&mut Foresight::new(scenario, aim, budget), None);
    // Survivors who say nothing play as they did in an earlier stage.
    let is_best = |index: usize, role: Role| {
        let Stage { battle, standing, .. } = &scenario.stages[index];
        let is_inherited = index > 0 && standing.1 == role && battle.sides[role].order.is_none();
        battle.theatre.is_in_turn() || (!is_inherited && battle.order(role) == LossOrder::Best)
    };
    let may_choose =
        (0..scenario.stages.len() - 1).any(|index| Role::BOTH.into_iter().any(|role| is_best(index, role)));
    let foreseen =
        if may_choose { budget.search(budget.share(FORESIGHT), || play(Aim::Hold))? } else { None };
    foreseen.map_or_else(|| play(Aim::EachBattle), Ok)
}
