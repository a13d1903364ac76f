//! Campaigns: battles in a row, each solved once, from the distribution of armies that the last one left.

mod aftermath;
mod garrison;
mod march;
mod muster;
mod result;

use aftermath::Aftermath;
use garrison::{Garrison, Holders};
use muster::Muster;
pub use result::{CampaignResult, StepResult};

use super::lineup::line_up;

use crate::engine::{self, fastest};
use crate::error::budget::Budget;
use crate::error::{At, Result};
use crate::input::Pair;
use crate::input::Role::Attacker;
use crate::plan::Troop;
use crate::scenario::{Battle, Combatant, Scenario, THEM, US};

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
    let mut muster = Muster::new(scenario);
    let (mut result, mut holders) = (CampaignResult::default(), Holders::default());
    holders.add(Garrison::nobody());
    for (index, stage) in scenario.stages.iter().enumerate() {
        let (mut step, mut next) = (StepResult::default(), Holders::default());
        let ((holder, role), shown) = (stage.standing, muster.shown(index, stage));
        for mut garrison in holders.0 {
            if stage.repairs {
                garrison.repair();
            }
            if garrison.holder != holder {
                if role == Attacker {
                    result.not_held += garrison.chance()
                } else {
                    next.add(garrison)
                }
                continue;
            }
            let mut play = || {
                let mut fought = muster.battle(index, stage, &garrison.orders);
                let (armies, halted) = march::armies(&fought, stage, (&muster, index), &garrison);
                result.not_held += halted;
                let troops: Vec<&[Troop]> = armies.iter().map(|army| &*army.troops).collect();
                let orders =
                    Pair::from_fn(|role| Combatant { units: Vec::new(), ..fought.sides[role].clone() });
                line_up(&mut fought, role, &troops, budget, &mut |engine, starts| {
                    let chance: f64 = starts.iter().map(|&(place, _)| armies[place].chance).sum();
                    // The engine counts losses from its largest army, and knows nothing of cargo that was lost.
                    let (mut grid, mut miscounted) = (Vec::new(), 0.0);
                    for &(place, start) in starts {
                        let (army, share) = (&armies[place], armies[place].chance / chance);
                        grid.push((start, share));
                        miscounted += share * (engine.army(start, role).cost_lost - army.cost_lost);
                    }
                    let endings = engine::fight(engine, grid, fastest)?.finish()?;
                    step.add(engine, &endings, chance, Pair([0.0; 2]).with(role, miscounted), &shown);
                    let origins = Pair([index; 2]).with(role, garrison.origin);

                    Aftermath { engine, endings: &endings, stage, index, chance, orders: &orders, origins }
                        .add_to(&mut next, &mut muster);
                    Ok(())
                })
            };
            match index {
                0 => play()?,
                _ => play().at_entry("then", index - 1)?,
            }
        }
        holders = next;
        result.push(step, stage.party(Attacker), holders.chance(US));
    }
    result.not_held += holders.chance(THEM);
    Ok(result)
}
