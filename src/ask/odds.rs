//! The odds of one battle.

use super::result::BattleResult;
use crate::engine::Engine;
use crate::engine::{self, Select, Start, fastest};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::scenario::{Battle, Scenario};

/// The exact odds of a battle, fought until it ends or a side's retreat rule applies.
///
/// ```
/// let battle = oddsmith::from_json(
///     r#"{"game": "Twilight Imperium",
///         "attacker": {"units": [{"type": "dreadnoughts", "count": 2}], "effects": ["duranium-armor"]},
///         "defender": {"units": [{"type": "dreadnoughts", "count": 2}]}}"#,
/// )?;
/// assert_eq!(format!("{:.2}", oddsmith::battle(&battle)?.outcomes.attacker_wins), "0.65");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If the battle breaks a rule of its game, or is past a limit.
pub fn battle(battle: &Battle) -> Result<BattleResult> {
    battle_within(battle, &Budget::full())
}

pub(crate) fn battle_within(battle: &Battle, budget: &Budget) -> Result<BattleResult> {
    solve(&mut Engine::new(&Scenario::new(battle)?.only_plan()?, budget), fastest)
}

/// Both full armies, for certain.
pub(super) fn as_listed() -> Vec<Start> {
    vec![(Pair([0; 2]), 1.0)]
}

pub(super) fn solve(engine: &mut Engine, select: Select) -> Result<BattleResult> {
    let endings = engine::fight(engine, as_listed(), select)?.finish()?;
    BattleResult::new(engine, &endings)
}
