//! Answers for every state at once: the chance to win from each, and the layout of any such map.

use serde::Serialize;

use super::odds::as_listed;
use crate::engine::{self, Coverage, Engine, Measure, Position, Select, fastest};
use crate::error::budget::Budget;
use crate::error::{Error, NOT_FINITE, Result, limits, refuse, shown};
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::Plan;
use crate::scenario::{Battle, Scenario};

/// The attacker's chances with any hit points left, each side having lost them straight down its order of loss.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct WinMap {
    /// The attacker's hit points, plus 1.
    pub rows: usize,
    /// The defender's hit points, plus 1.
    pub columns: usize,
    /// Entry `a * columns + d` is the chance to win with a and d hit points left, fighting to the end.
    #[cfg_attr(
        feature = "wasm",
        serde(serialize_with = "super::typed_arrays::float64_array"),
        tsify(type = "Float64Array")
    )]
    pub attacker_wins: Vec<f64>,
    /// Likewise the chance to capture, where there is ground to capture.
    #[cfg_attr(
        feature = "wasm",
        serde(
            serialize_with = "super::typed_arrays::some_float64_array",
            skip_serializing_if = "Option::is_none"
        ),
        tsify(type = "Float64Array", optional)
    )]
    pub captures: Option<Vec<f64>>,
}

/// The chance to win from every state, with the opening volleys over and any retreat rule set aside.
///
/// # Errors
/// As for [`battle`](crate::battle), with a lower limit on hit points. Also where hit points alone do not describe a
/// position: with repairs, with effects that get used up, or where the shooter chooses who is hit.
pub fn win_map(battle: &Battle) -> Result<WinMap> {
    win_map_by(battle, fastest)
}

pub(super) fn win_map_by(battle: &Battle, select: Select) -> Result<WinMap> {
    let mut scenario = Scenario::new(battle)?;
    scenario.stages[0].battle.options.under_way = true;
    let (plan, budget) = (scenario.only_plan()?, Budget::full());
    let why = "there is no map, since hit points alone do not say how this battle stands";
    refuse(!plan.has_map(), "battle", ("no-map", why))?;
    let (layout, mut engine) = (Layout::of(&plan)?, Engine::new(&plan, &budget));
    engine.set_retreats(Pair::default());
    let (capturers, mut starts, cells) = (plan.capturers, as_listed(), engine::map_cells(&engine)?);
    let coverage = Coverage { states: &cells, ..Coverage::default() };
    engine::prepare(&mut engine, &mut starts, coverage, select, &mut Measure::success())?;
    let mut map = |measure| {
        let mut chances = layout.blank();
        let mut draw = |armies, chance: f64| layout.set(&mut chances, armies, chance.min(1.0));
        engine::measure_map(&mut engine, &starts, &cells, select, measure, &mut draw).map(|()| chances)
    };
    let attacker_wins = map(Measure::AttackerWins)?;
    let captures = match plan.forces[Attacker].types() & !capturers {
        _ if capturers == 0 => None,
        0 => Some(attacker_wins.clone()),
        // The wins are promised whatever is left of the budget.
        _ => {
            budget.renew();
            Some(map(Measure::success())?)
        }
    };
    Ok(WinMap { rows: layout.rows, columns: layout.columns, attacker_wins, captures })
}

pub(super) fn checked_money(amount: f64) -> Result<f64> {
    if !amount.is_finite() {
        Err(Error::about(shown(amount), NOT_FINITE))
    } else if amount.abs() > limits::MONEY.most as f64 {
        Err(limits::MONEY.passed_by(shown(amount)))
    } else {
        Ok(amount)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub rows: usize,
    pub columns: usize,
}

impl Layout {
    pub fn of(plan: &Plan) -> Result<Self> {
        plan.check_hit_points(limits::MAP_HIT_POINTS)?;
        let Pair([rows, columns]) = Pair::from_fn(|role| plan.forces[role].hit_points() as usize + 1);
        Ok(Self { rows, columns })
    }

    pub fn blank<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.rows * self.columns]
    }

    /// Sets the state's cell, if it has one: both armies must lie straight down their orders of loss.
    pub fn set<T>(&self, map: &mut [T], state: Position, value: T) {
        if state[Attacker] < self.rows && state[Defender] < self.columns {
            map[(self.rows - 1 - state[Attacker]) * self.columns + (self.columns - 1 - state[Defender])] =
                value;
        }
    }
}
