//! The odds of one attack.

use super::allocation::{Standings, Target};
use super::figures::{Figures, Profile};
use super::format::AttackRules;
use super::goal::{Bounds, Goal, Total, totals_of};
use super::lower;
use super::rule_set::AttackGame;
use super::scope::{Scope, Sees};
use super::solver::Solver;
use super::volley::{Volley, check_size, fused};
use crate::dice::slot;
use crate::error::budget::Budget;
use crate::error::{At, Error, MISSING, Result, limits};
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
    let weapons = attack.weapons.as_ref().ok_or_else(|| Error::new(MISSING, &[]).at("weapons"))?;
    let setting = Setting::new(attack, weapons)?;
    let (all, (models, wounds)) = (totals_of(setting.rules), setting.health);
    let standings = setting.solve(all.iter().map(|total| total.1), &Budget::full())?;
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

/// An attack with its figures read.
pub struct Setting<'a> {
    pub rules: &'a AttackRules,
    /// Where they are pooled, there is one.
    pub weapons: Vec<Figures>,
    target: Figures,
    /// The target's models, and the wounds of each.
    health: (usize, usize),
    pub goal: Goal,
}

impl<'a> Setting<'a> {
    pub fn new(attack: &'a Attack, profiles: &[Profile]) -> Result<Self> {
        let (rules, mut weapons) = (attack.game.rules()?, Vec::new());
        limits::WEAPONS.check_length(profiles).at("weapons")?;
        for (index, profile) in profiles.iter().enumerate() {
            match weapons.first_mut().filter(|_| rules.pooled) {
                Some(pool) => profile.add_to(pool, &rules.weapon).at_entry("weapons", index)?,
                None => weapons.push(profile.read(&rules.weapon).at_entry("weapons", index)?),
            }
        }
        let target = attack.target.read(&rules.target).at("target")?;
        let [models, wounds] = ["models", "wounds"].map(|id| {
            let place = rules.target.iter().position(|key| key.basics.id == id && !rules.allocate.is_empty());
            place.and_then(|place| target[place].number()).unwrap_or(1) as usize
        });
        limits::TARGET_WOUNDS.check((models * wounds) as u64).at("target.models")?;
        Ok(Self {
            rules,
            weapons,
            target,
            health: (models, wounds),
            goal: Goal::new(rules, attack.goal.as_ref())?,
        })
    }

    /// How it ends, as far as these totals go.
    pub fn solve(&self, totals: impl Iterator<Item = Total>, budget: &Budget) -> Result<Standings> {
        let symbols =
            totals.filter_map(|total| if let Total::Symbol(symbol) = total { Some(symbol) } else { None });
        let counted: Vec<usize> = symbols.collect();
        let solve = || {
            let volleys = self.volleys(&counted, budget)?;
            Solver::new(&volleys, &Target::new(self.health, &counted, &volleys, budget)?, &self.goal, budget)
                .solve()
        };
        solve().map_err(|error| {
            if error.is_out_of_work() || error.field().is_empty() { error.moved_to("weapons") } else { error }
        })
    }

    fn volleys(&self, counted: &[usize], budget: &Budget) -> Result<Vec<Volley>> {
        let scope = |weapon| Scope { rules: self.rules, weapon, target: &self.target, sees: Sees::Nothing };
        let mut volleys = Vec::new();
        for (index, weapon) in self.weapons.iter().enumerate() {
            let volley = lower::volley(scope(weapon), budget)
                .and_then(|volley| check_size(&volley.stages).map(|()| volley));
            volleys.push(volley.map_err(|error| error.moved_to(&format!("weapons[{index}]")))?);
        }
        for Volley { stages, allocations } in &mut volleys {
            let needed: Vec<usize> = allocations
                .iter()
                .map(|allocation| allocation.symbol)
                .chain(counted.iter().copied())
                .collect();
            *stages = fused(std::mem::take(stages), &needed, budget)?;
        }
        Ok(volleys)
    }

    /// That the goal is met.
    pub fn chance(&self, standings: &Standings) -> f64 {
        let met = standings.iter().flat_map(|(carried, damages)| {
            damages.iter().map(|(damage, chance)| {
                chance * self.goal.value(&carried.totals, damage, self.health.1).chance
            })
        });
        met.fold(0.0, |sum, chance| sum + chance).min(1.0)
    }
}
