//! The odds of one battle.

use super::result::BattleResult;
use crate::engine::{self, Engine, Fight, Goal, Measure, Payoff, Position, Select, Start, fastest};
use crate::error::Result;
use crate::error::budget::Budget;
use crate::input::Pair;
use crate::plan::Ending;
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
    battle_within(battle, &Budget::full(), &|_| {})
}

/// Is told what the attacker's chance seems to be, each time that the search for best play knows better.
pub(crate) type Listener<'l> = &'l dyn Fn(f64);

pub(crate) fn battle_within(battle: &Battle, budget: &Budget, listener: Listener) -> Result<BattleResult> {
    solve(&mut Engine::new(&Scenario::new(battle)?.only_plan()?, budget), fastest, listener)
}

/// Both full armies, for certain.
pub(super) fn as_listed() -> Vec<Start> {
    vec![(Pair([0; 2]), 1.0)]
}

/// Opens the battle as it is listed, played for success.
pub(super) fn fight<'f, 'a>(engine: &'f mut Engine<'a>, select: Select) -> Result<Fight<'f, 'a>> {
    engine::fight(engine, &mut as_listed(), select, &mut Measure::success(), None)
}

pub(super) fn solve(engine: &mut Engine, select: Select, listener: Listener) -> Result<BattleResult> {
    let endings = engine::fight(engine, &mut as_listed(), select, &mut Success(listener), None)?.finish()?;
    let result = BattleResult::new(engine, &endings)?;
    let play_range = result.targeting.and(engine.proof.range(result.outcomes.success));
    Ok(BattleResult { play_range, ..result })
}

struct Success<'l>(Listener<'l>);

impl Payoff for Success<'_> {
    fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        Measure::success().value(engine, ending, armies)
    }

    fn goal(&self) -> Goal {
        Goal::Success
    }

    fn estimate(&mut self, value: f64) {
        self.0(value);
    }
}
