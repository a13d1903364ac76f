//! The odds of one attack.

use super::figures::Profile;
use super::goal::{Bounds, Total, totals_of};
use super::rule_set::AttackGame;
use super::setting::Setting;
use crate::dice::slot;
use crate::error::budget::Budget;
use crate::error::{Error, MISSING, Result};
use crate::input::{ByName, result_types};

/// One side's weapons against one target.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Attack {
    /// A built-in game's id, or a rule set.
    pub game: AttackGame,
    /// In the order in which they fire. Only `bestDice` can do without.
    #[serde(default)]
    pub weapons: Option<Vec<Profile>>,
    /// What they fire at.
    #[serde(default)]
    pub target: Profile,
    /// Bounds on any of the game's totals, all of which must hold.
    #[serde(default)]
    pub goal: Option<ByName<Bounds>>,
}

result_types! {
    /// What an attack comes to, with every reroll chosen as well as it can be.
    pub struct AttackResult {
        /// For each of the game's totals, entry k is the chance of exactly k.
        pub totals: ByName<Vec<f64>>,
        /// The mean of each.
        pub expected: ByName<f64>,
        /// In a game with damage: the chance that every model is lost.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub destroyed: Option<f64>,
        /// With a goal: the chance that all of it holds.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub chance: Option<f64>,
    }
}

/// The exact distribution of an attack's damage, and of its game's other totals.
///
/// ```
/// let attack = oddsmith::from_json(
///     r#"{"game": "memoir-44", "weapons": [{"dice": 2}], "target": {"type": "infantry", "models": 2}}"#,
/// )?;
/// // Each die hits infantry on three faces of six.
/// assert_eq!(oddsmith::attack(&attack)?.totals["slain"], [0.25, 0.5, 0.25]);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If a key is unknown or missing, a figure is out of range, or the attack is past a limit.
pub fn attack(attack: &Attack) -> Result<AttackResult> {
    attack_within(attack, &Budget::full())
}

pub(crate) fn attack_within(attack: &Attack, budget: &Budget) -> Result<AttackResult> {
    let weapons = attack.weapons.as_ref().ok_or_else(|| Error::new(MISSING, &[]).at("weapons"))?;
    let setting = Setting::new(attack.game.rules()?, weapons, &attack.target, attack.goal.as_ref())?;
    let (all, (models, wounds)) = (totals_of(setting.rules), setting.health);
    let standings = setting.solve(all.iter().map(|total| total.1), budget)?;
    let distribution = |total: Total| {
        let mut chances = Vec::<f64>::new();
        for (carried, damages) in &standings {
            for (damage, chance) in damages.iter().filter(|damage| damage.1 > 0.0) {
                *slot(&mut chances, total.of(&carried.totals, damage, wounds)) += chance;
            }
        }
        chances.into_iter().map(|chance| chance.min(1.0)).collect::<Vec<_>>()
    };
    let totals = ByName(all.iter().map(|&(id, total)| (id.to_string(), distribution(total))).collect());
    let mean =
        |chances: &[f64]| chances.iter().enumerate().map(|(count, chance)| count as f64 * chance).sum();
    Ok(AttackResult {
        expected: ByName(totals.0.iter().map(|(id, chances)| (id.clone(), mean(chances))).collect()),
        destroyed: (all[0].1 == Total::Damage).then(|| totals["slain"].get(models).copied().unwrap_or(0.0)),
        chance: attack.goal.as_ref().map(|_| setting.chance(&standings)),
        totals,
    })
}
