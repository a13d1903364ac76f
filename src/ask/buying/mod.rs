//! What to buy. Every purchase that could be the answer is solved, as a rule in one backward pass that they all share.
//! Where they are too many, a local search takes over.

mod climb;
mod ranking;
mod shop;

use serde::{Deserialize, Serialize};

use super::maps::checked_money;
use crate::error::budget::Budget;
use crate::error::{At, Error, NOT_A_COST, Result, limits, refuse, shown};
use crate::input::{Chance, Role, Unit};
use crate::rules::Battle;
use ranking::Wish;
use shop::Shop;

/// For solving every purchase, and for the local search if that fails.
const PROOF_WORK: u64 = 3_000_000_000;
const SEARCH_WORK: u64 = 2_000_000_000;

/// What can be bought, and either a `budget` or a `target`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ArmyQuestion {
    /// Who buys: the attacker, if absent.
    #[serde(default)]
    pub side: Role,
    /// Units without their count, each with an optional `most`. They are listed after the side's own.
    #[cfg_attr(feature = "wasm", tsify(type = "Omit<Unit, \"count\">[]"))]
    pub from: Vec<Unit>,
    /// The most that may be spent.
    #[serde(default)]
    pub budget: Option<f64>,
    /// The chance that the cheapest purchase must reach.
    #[serde(default)]
    pub target: Option<Chance>,
    /// With a budget: what to make as high as can be.
    #[serde(default)]
    pub goal: ArmyGoal,
    /// For a profit: what success is worth, in the units' currency.
    #[serde(default)]
    pub prize: Option<f64>,
}

/// What a budget is spent for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum ArmyGoal {
    /// The highest chance.
    #[default]
    Chance,
    /// The highest expected profit.
    Profit,
}

/// Units that could be bought, and what they would do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Purchase {
    /// In the order of `from`.
    pub counts: Vec<u64>,
    /// What they cost.
    pub cost: f64,
    /// The side's chance with them: to capture or hold where there is ground, and otherwise to win.
    pub chance: f64,
    /// If that is the goal: the enemy's mean cost lost, less the side's own, plus the prize on success.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_profit: Option<f64>,
}

/// The best purchase, and how others compare.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BestArmy {
    /// Of equally good ones, that with the fewest units, and then with the fewest of those listed first.
    #[serde(flatten)]
    pub best: Purchase,
    /// Whether every purchase that could be better was solved. If not, this is the best that was found.
    pub proven: bool,
    /// The next best few, in order.
    pub runners_up: Vec<Purchase>,
    /// The purchases that beat every cheaper one that was solved, from the cheapest up.
    pub frontier: Vec<Purchase>,
}

/// The best purchase for a budget, or the cheapest for a target, in a battle or a campaign's first. It is `None` if no
/// purchase reaches the target, or, where there are too many to try, if even the largest do not.
///
/// ```
/// let battle = oddsmith::from_json(
///     r#"{"game": "axis-allies-1942", "attacker": {"units": []},
///         "defender": {"units": [{"type": "infantry", "count": 12}, {"type": "tank", "count": 1}]}}"#,
/// )?;
/// let question = oddsmith::from_json(r#"{"from": [{"type": "infantry"}, {"type": "artillery"}], "budget": 60}"#)?;
/// let answer = oddsmith::ask::best_army(&battle, &question)?.expect("a budget always has an answer");
/// assert_eq!((answer.best.counts, answer.proven), (vec![12, 6], true));
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// As for [`campaign`](super::campaign()), or if the question has both a budget and a target, or neither.
pub fn best_army(battle: &Battle, question: &ArmyQuestion) -> Result<Option<BestArmy>> {
    let (wish, budget) = (question.wish()?, Budget::full());
    let mut shop = Shop::new(battle, question, wish, &budget)?;
    let ceiling = match wish {
        Wish::Budget { most, .. } => most,
        Wish::Target(_) => climb::first_ceiling(&mut shop)?,
    };
    budget.renew();
    let proven = budget.within(PROOF_WORK, || shop.solve_all(ceiling))? == Some(true);
    if !proven {
        budget.within(SEARCH_WORK, || climb::search(&mut shop))?;
    }
    Ok(wish.answer(shop.solved, proven))
}

impl ArmyQuestion {
    fn wish(&self) -> Result<Wish> {
        let for_profit = self.goal == ArmyGoal::Profit;
        refuse(
            self.prize.is_some() && !for_profit,
            "prize",
            ("prize-without-profit", "this needs the goal profit"),
        )?;
        refuse(
            self.from.is_empty(),
            "from",
            ("nothing-to-buy", "list at least one unit that can be bought"),
        )?;
        limits::OFFERS.check_length(&self.from).at("from")?;
        match (self.budget, self.target) {
            (Some(most), None) if most < 0.0 => Err(Error::about(shown(most), NOT_A_COST).at("budget")),
            (Some(most), None) => {
                let prize = checked_money(self.prize.unwrap_or(0.0)).at("prize")?;
                Ok(Wish::Budget {
                    most: checked_money(most).at("budget")?,
                    prize: for_profit.then_some(prize),
                })
            }
            (None, Some(target)) => {
                refuse(
                    for_profit,
                    "goal",
                    ("profit-without-budget", "a profit needs a budget, and not a target"),
                )?;
                Ok(Wish::Target(target.get()))
            }
            _ => Err(Error::new(("budget-or-target", "give either a budget or a target"), &[]).at("budget")),
        }
    }
}
