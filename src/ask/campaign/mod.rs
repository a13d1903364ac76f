//! Campaigns: battles in a row, each solved once, from the distribution of armies that the last one left.

mod garrison;
mod march;
mod result;
mod stage;

pub use result::{CampaignResult, StepResult};

use super::lineup::line_up;
use crate::dice::Grid;
use crate::engine::{Fight, fastest};
use crate::error::budget::Budget;
use crate::error::{At, Result};
use crate::input::Role::{self, Attacker, Defender};
use crate::input::{Pair, Side};
use crate::plan::Troop;
use crate::rules::Battle;
use garrison::{Aftermath, Garrison, Holders};
use stage::Itinerary;

/// A party goes by its role in the first battle.
type Party = Role;
const US: Party = Attacker;
const THEM: Party = Defender;

/// The odds of a battle and the steps that follow it.
///
/// ```
/// let chain = oddsmith::from_json(
///     r#"{"game": "risk",
///         "attacker": {"units": [{"type": "army", "count": 3}]},
///         "defender": {"units": [{"type": "army", "count": 1}]},
///         "then": [{"kind": "advance", "defender": {"units": [{"type": "army", "count": 1}]}}]}"#,
/// )?;
/// assert_eq!(format!("{:.2}", oddsmith::ask::campaign(&chain)?.held), "0.58");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`battle`](super::battle), in any step, fought or not. The work of all the steps counts together.
pub fn campaign(battle: &Battle) -> Result<CampaignResult> {
    campaign_within(battle, &Budget::full())
}

pub(crate) fn campaign_within(battle: &Battle, budget: &Budget) -> Result<CampaignResult> {
    let Itinerary { stages, units, repairs } = Itinerary::new(battle)?;
    let mut fought = Battle { game: battle.game.clone(), ..Battle::default() };
    let (mut result, mut holders) = (CampaignResult::default(), Holders::default());
    holders.add(Garrison::nobody());
    for (index, stage) in stages.iter().enumerate() {
        let (mut step, mut next) = (StepResult::default(), Holders::default());
        let (holder, role) = stage.standing;
        for garrison in holders.0 {
            if garrison.holder != holder {
                if role == Attacker {
                    result.not_held += garrison.chance()
                } else {
                    next.add(garrison)
                }
                continue;
            }
            let mut play = || {
                stage.set(&mut fought, &garrison, &units[holder]);
                let (armies, halted) = march::armies(&fought, stage, &garrison)?;
                result.not_held += halted;
                let troops: Vec<&[Troop]> = armies.iter().map(|army| &*army.troops).collect();
                let orders = Pair::from_fn(|role| Side { units: Vec::new(), ..fought.sides()[role].clone() });
                line_up(&mut fought, role, &troops, budget, &mut |field, starts| {
                    let chance: f64 = starts.iter().map(|&(place, _)| armies[place].chance).sum();
                    // The field counts losses from its largest army, and knows nothing of cargo that was lost.
                    let (mut grid, mut miscounted) = (Grid::default(), 0.0);
                    for &(place, start) in starts {
                        let (army, share) = (&armies[place], armies[place].chance / chance);
                        grid.add(start[Attacker], start[Defender], share);
                        miscounted += share * (field.army(start, role).cost_lost - army.cost_lost);
                    }
                    let endings = Fight::open(field, grid, fastest)?.finish()?;
                    step.add(field, &endings, chance, Pair([0.0; 2]).with(role, miscounted));
                    let origins = Pair([index; 2]).with(role, garrison.origin);
                    Aftermath { field, endings: &endings, stage, chance, orders: &orders, origins, repairs }
                        .add_to(&mut next);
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
