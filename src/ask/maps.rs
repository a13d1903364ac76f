//! Answers for every state at once: the chance to win from each, and whether to fight on in each.

use serde::{Deserialize, Serialize};

use super::odds::as_listed;
use super::result::BattleResult;
use crate::engine::{self, Advice, Fight, Goal, Payoff, RetreatPolicy, Select, fastest, grid, success};
use crate::engine::{Engine, Position, RetreatSearch};
use crate::error::budget::Budget;
use crate::error::{At, Error, NOT_FINITE, Result, limits, refuse, shown};
use crate::input::Pair;
use crate::input::Role::{Attacker, Defender};
use crate::plan::{Ending, Plan};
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

/// What the battle is fought for.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RetreatQuestion {
    /// What success is worth, in the units' currency.
    pub prize: f64,
}

/// The most profitable policy of retreat, and the battle's result under it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BestRetreat {
    /// The mean of the defender's cost lost, less the attacker's, plus the prize on success.
    pub expected_profit: f64,
    /// The attacker's hit points, plus 1.
    pub rows: usize,
    /// The defender's hit points, plus 1.
    pub columns: usize,
    /// Laid out as a win map: 1 where the attacker fights on.
    #[cfg_attr(
        feature = "wasm",
        serde(serialize_with = "super::typed_arrays::uint8_array"),
        tsify(type = "Uint8Array")
    )]
    pub fight_on: Vec<u8>,
    /// Likewise, 1 where the attacker retreats. Both are 0 where the battle is over, as against a lone transport.
    #[cfg_attr(
        feature = "wasm",
        serde(serialize_with = "super::typed_arrays::uint8_array"),
        tsify(type = "Uint8Array")
    )]
    pub retreats: Vec<u8>,
    /// The battle under this policy.
    #[serde(flatten)]
    pub result: BattleResult,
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
    let (capturers, mut starts) = (plan.capturers, as_listed());
    engine::prepare(&mut engine, &mut starts, select, &mut Payoff::chance(&mut success))?;
    engine::cover_map(&mut engine, RetreatSearch::Evaluate, &mut Payoff::chance(&mut success))?;
    let mut map = |of_success: bool| {
        let mut chances = layout.blank();
        let mut wins = |engine: &mut Engine, ending, armies| {
            if of_success {
                engine.succeeds(Attacker, ending, armies)
            } else {
                ending == Ending::AttackerWins
            }
            .into()
        };
        let mut draw = |_: &Engine, armies, chance: f64, _| layout.set(&mut chances, armies, chance.min(1.0));
        engine::evaluate(
            &mut engine,
            &grid(&starts),
            select,
            RetreatSearch::Evaluate,
            &mut Payoff::chance(&mut wins),
            &mut draw,
        )?;
        Ok::<_, Error>(chances)
    };
    let attacker_wins = map(false)?;
    let captures = match plan.forces[Attacker].types() & !capturers {
        _ if capturers == 0 => None,
        0 => Some(attacker_wins.clone()),
        // The wins are promised whatever is left of the budget.
        _ => {
            budget.renew();
            Some(map(true)?)
        }
    };
    Ok(WinMap { rows: layout.rows, columns: layout.columns, attacker_wins, captures })
}

/// The policy with the highest expected profit, in place of the attacker's own retreat rule. Round one is
/// always fought, and where both choices are equally good the attacker fights on.
///
/// # Errors
/// As for [`battle`](crate::battle), with a lower limit on hit points. Also if the prize is not a finite amount, or
/// where the shooter chooses who is hit.
pub fn best_retreat(battle: &Battle, question: &RetreatQuestion) -> Result<BestRetreat> {
    best_retreat_by(battle, question, fastest)
}

pub(super) fn best_retreat_by(
    battle: &Battle,
    question: &RetreatQuestion,
    select: Select,
) -> Result<BestRetreat> {
    let (plan, budget, prize) =
        (Scenario::new(battle)?.only_plan()?, Budget::full(), checked_money(question.prize).at("prize")?);
    let why = "there is no best retreat where the shooter chooses who is hit";
    refuse(plan.has_turns(), "battle", ("no-best-retreat", why))?;
    let (layout, mut engine) = (Layout::of(&plan)?, Engine::new(&plan, &budget));
    engine.set_retreats(engine.retreats().clone().with(Attacker, RetreatPolicy::default()));

    let mut starts = as_listed();
    let (mut fight_on, mut retreats) = (layout.blank(), layout.blank());
    let mut draw = |_: &Engine, armies, _, advice| {
        layout.set(&mut fight_on, armies, (advice == Advice::FightOn).into());
        layout.set(&mut retreats, armies, (advice == Advice::Retreat).into());
    };
    let values = with_profit(&plan, prize, |profit| {
        engine.retreat_search = RetreatSearch::Optimise;
        engine::prepare(&mut engine, &mut starts, select, profit)?;
        engine::cover_map(&mut engine, RetreatSearch::Optimise, profit)?;
        engine.retreat_search = RetreatSearch::None;
        engine::evaluate(&mut engine, &grid(&starts), select, RetreatSearch::Optimise, profit, &mut draw)
    })?;
    let endings = Fight::open(&mut engine, grid(&starts), select, values)?.finish()?;
    let (result, Layout { rows, columns }) = (BattleResult::new(&engine, &endings)?, layout);
    Ok(BestRetreat { expected_profit: result.profit(prize), rows, columns, fight_on, retreats, result })
}

/// Lends `task` the attacker's profit as a payoff.
pub(super) fn with_profit<T>(plan: &Plan, prize: f64, task: impl FnOnce(&mut Payoff) -> T) -> T {
    let mut profit =
        |engine: &mut Engine, ending, armies| engine.swing(armies) + prize * success(engine, ending, armies);
    let goal = if prize < 0.0 { Goal::Other } else { Goal::Profit };
    task(&mut Payoff { value: &mut profit, tie: 1e-13 * (plan.cost() + prize.abs()), goal })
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

struct Layout {
    rows: usize,
    columns: usize,
}

impl Layout {
    fn of(plan: &Plan) -> Result<Self> {
        plan.check_hit_points(limits::MAP_HIT_POINTS)?;
        let Pair([rows, columns]) = Pair::from_fn(|role| plan.forces[role].hit_points() as usize + 1);
        Ok(Self { rows, columns })
    }

    fn blank<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.rows * self.columns]
    }

    /// Sets the state's cell, if it has one: both armies must lie straight down their orders of loss.
    #[inline(always)]
    fn set<T>(&self, map: &mut [T], state: Position, value: T) {
        if state[Attacker] < self.rows && state[Defender] < self.columns {
            map[(self.rows - 1 - state[Attacker]) * self.columns + (self.columns - 1 - state[Defender])] =
                value;
        }
    }
}
