//! Answers for every state at once: the chance to win from each, and whether to fight on in each.

use serde::{Deserialize, Serialize};

use crate::battle::Role::{Attacker, Defender};
use crate::battle::field::{Field, State};
use crate::battle::fight::Fight;
use crate::battle::setup::{Pair, RetreatRule, Setup};
use crate::battle::solver::Prospect;
use crate::battle::{Battle, BattleResult};
use crate::error::budget::Budget;
use crate::error::limits;
use crate::error::{Error, Result, shown};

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
        serde(serialize_with = "crate::wasm::float64_array"),
        tsify(type = "Float64Array")
    )]
    pub attacker_wins: Vec<f64>,
}

/// What the battle is fought for.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct RetreatQuestion {
    /// What a win is worth, in the units' currency; where ground can be captured, what the capture is.
    pub prize: f64,
}

/// The most profitable policy of retreat, and the battle's result under it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BestRetreat {
    /// The mean of the defender's cost lost, less the attacker's, plus the prize on a win.
    pub expected_profit: f64,
    /// The attacker's hit points, plus 1.
    pub rows: usize,
    /// The defender's hit points, plus 1.
    pub columns: usize,
    /// Laid out as a win map: 1 where the attacker fights on.
    #[cfg_attr(
        feature = "wasm",
        serde(serialize_with = "crate::wasm::uint8_array"),
        tsify(type = "Uint8Array")
    )]
    pub fight_on: Vec<u8>,
    /// Likewise, 1 where the attacker retreats. Both are 0 where the battle is over, as against a lone transport.
    #[cfg_attr(
        feature = "wasm",
        serde(serialize_with = "crate::wasm::uint8_array"),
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
/// As for [`battle`](crate::battle), with a lower limit on hit points.
pub fn win_map(battle: &Battle) -> Result<WinMap> {
    let (setup, budget) = (Setup { volleys: Vec::new(), ..battle.setup()? }, Budget::full());
    let layout = Layout::of(&setup)?;
    let Fight { mut field, mut solver, .. } =
        Fight::open(Field::new(&setup, &budget), RetreatRule::default())?;
    let mut attacker_wins = layout.blank();
    solver.appraise(&mut field, &mut |_, state, prospect| {
        let chance = match prospect {
            Prospect::Over(ending) => ending.is_win().into(),
            Prospect::FightOn(chance) => chance.min(1.0),
        };
        layout.set(&mut attacker_wins, state, chance);
        chance
    })?;
    Ok(WinMap { rows: layout.rows, columns: layout.columns, attacker_wins })
}

/// The policy with the highest expected profit, in place of the battle's own retreat rule. Round one is
/// always fought, and where both choices are equally good the attacker fights on.
///
/// # Errors
/// As for [`win_map`], or if the prize is not a finite amount.
pub fn best_retreat(battle: &Battle, question: &RetreatQuestion) -> Result<BestRetreat> {
    let (setup, budget, prize) = (battle.setup()?, Budget::full(), question.checked_prize()?);
    let layout = Layout::of(&setup)?;
    let mut fight = Fight::open(Field::new(&setup, &budget), RetreatRule::default())?;
    let rounding = 1e-13 * (setup.cost() + prize.abs());
    let (mut fight_on, mut retreats, mut policy) = (layout.blank(), layout.blank(), StateSet::default());
    fight.solver.appraise(&mut fight.field, &mut |field, state, prospect| match prospect {
        Prospect::Over(ending) => {
            let left = field.aftermath(state, ending);
            field.swing(left) + if field.takes_prize(state, ending) { prize } else { 0.0 }
        }
        Prospect::FightOn(profit) if profit < field.swing(state) - rounding => {
            field.budget.keep(policy.insert(state));
            layout.set(&mut retreats, state, 1);
            field.swing(state)
        }
        Prospect::FightOn(profit) => {
            layout.set(&mut fight_on, state, 1);
            profit
        }
    })?;
    let result = fight.finish(|state| policy.contains(state))?;
    let wins = result.outcomes.captures.unwrap_or(result.outcomes.attacker_wins);
    let expected_profit =
        result.defender.expected_cost_lost - result.attacker.expected_cost_lost + prize * wins;
    Ok(BestRetreat {
        expected_profit,
        rows: layout.rows,
        columns: layout.columns,
        fight_on,
        retreats,
        result,
    })
}

impl RetreatQuestion {
    fn checked_prize(self) -> Result<f64> {
        if !self.prize.is_finite() {
            Err(Error::is_not(shown(self.prize), "a finite number").at("prize"))
        } else if self.prize.abs() > limits::MONEY.most as f64 {
            Err(Error::too_large(shown(self.prize), limits::MONEY).at("prize"))
        } else {
            Ok(self.prize)
        }
    }
}

struct Layout {
    rows: usize,
    columns: usize,
}

impl Layout {
    fn of(setup: &Setup) -> Result<Self> {
        setup.check_hit_points(limits::MAP_HIT_POINTS)?;
        let Pair([rows, columns]) = Pair::from_fn(|role| setup.forces[role].hit_points() as usize + 1);
        Ok(Self { rows, columns })
    }

    fn blank<T: Clone + Default>(&self) -> Vec<T> {
        vec![T::default(); self.rows * self.columns]
    }

    /// Sets the state's cell, if it has one: both armies must lie straight down their orders of loss.
    #[inline(always)]
    fn set<T>(&self, map: &mut [T], state: State, value: T) {
        if state[Attacker] < self.rows && state[Defender] < self.columns {
            map[(self.rows - 1 - state[Attacker]) * self.columns + (self.columns - 1 - state[Defender])] =
                value;
        }
    }
}

#[derive(Default)]
struct StateSet(Vec<Vec<bool>>);

impl StateSet {
    /// Returns the bytes that it took.
    fn insert(&mut self, Pair([row, column]): State) -> usize {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let row = &mut self.0[row];
        let before = row.capacity();
        row.resize(row.len().max(column + 1), false);
        row[column] = true;
        row.capacity() - before
    }

    fn contains(&self, Pair([row, column]): State) -> bool {
        self.0.get(row).and_then(|row| row.get(column)) == Some(&true)
    }
}
