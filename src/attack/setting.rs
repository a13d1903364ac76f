//! An attack with its figures read, from which both questions start.

use super::allocation::{Standings, Target};
use super::figures::{Figures, Profile};
use super::format::AttackRules;
use super::goal::{Bounds, Goal, Total};
use super::lower;
use super::scope::{Scope, Sees};
use super::solver::Solver;
use super::volley::{Volley, check_size, fused};
use crate::error::budget::Budget;
use crate::error::{At, Result, limits, refuse};
use crate::input::ByName;

pub struct Setting<'a> {
    pub rules: &'a AttackRules,
    /// Where they are pooled, there is one.
    pub weapons: Vec<Figures>,
    target: Figures,
    /// The target's models, and the wounds of each.
    pub health: (usize, usize),
    pub goal: Goal,
}

impl<'a> Setting<'a> {
    pub fn new(
        rules: &'a AttackRules,
        profiles: &[Profile],
        target: &Profile,
        goal: Option<&ByName<Bounds>>,
    ) -> Result<Self> {
        let mut weapons = Vec::new();
        limits::WEAPONS.check_length(profiles).at("weapons")?;
        for (index, profile) in profiles.iter().enumerate() {
            match weapons.first_mut().filter(|_| rules.pooled) {
                Some(pool) => profile.add_to(pool, &rules.weapon).at_entry("weapons", index)?,
                None => weapons.push(profile.read(&rules.weapon).at_entry("weapons", index)?),
            }
        }
        let target = target.read(&rules.target).at("target")?;
        let [models, wounds] = lower::health(rules, &target)?;
        refuse(models < 1 || wounds < 1, "target", ("no-health", "this has no models, or no wounds"))?;
        limits::TARGET_WOUNDS.check((models * wounds) as u64).at("target")?;
        Ok(Self {
            rules,
            weapons,
            target,
            health: (models as usize, wounds as usize),
            goal: Goal::new(rules, goal)?,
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
