//! The dice battle.
//!
//! A [`Battle`] is checked once and becomes a [`setup::Setup`], which knows no names. A [`fight::Fight`]
//! plays it: the opening volleys, round one, and then the rest through one of the [`solver`]s.

mod advice;
mod armies;
mod field;
mod fight;
mod input;
mod lull;
mod opening;
mod plain;
mod result;
pub(crate) mod setup;
mod solver;
mod tally;

pub use advice::{
    BattleRound, BestRetreat, Reinforcement, RetreatQuestion, SideRound, UnitsQuestion, WinMap,
    battle_timeline, best_retreat, units_needed, win_map,
};
pub use input::{Battle, LossOrder, Options, Retreat, Role, Side, Unit};
pub(crate) use input::{Stats, refuse};
pub use result::{BattleResult, CostSwing, Outcomes, SideResult};

use crate::error::Result;
use crate::error::budget::Budget;
use crate::error::limits;
use field::Field;
use fight::Fight;
use setup::Setup;

/// The exact odds of a battle, fought until it ends or the attacker's retreat rule applies.
///
/// ```
/// use oddsmith::{Battle, Side, Unit, battle};
///
/// let armies = |count| Side { units: vec![Unit::typed("army", count)], ..Side::default() };
/// let risk = Battle { game: Some("risk".into()), attacker: armies(3), defender: armies(2), ..Battle::default() };
/// assert_eq!(format!("{:.3}", battle(&risk)?.outcomes.attacker_wins), "0.656");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If the battle breaks a rule of its game, or is past a limit.
pub fn battle(battle: &Battle) -> Result<BattleResult> {
    battle_within(battle, limits::WORK.most)
}

/// As [`battle`], but gives up as too large after `work` steps.
pub(crate) fn battle_within(battle: &Battle, work: u64) -> Result<BattleResult> {
    solve(&battle.setup()?, &Budget::new(work))
}

fn solve(setup: &Setup, budget: &Budget) -> Result<BattleResult> {
    Fight::open(Field::new(setup, budget), setup.retreat)?.finish(|_| false)
}

impl Battle {
    /// The theatre that the battle names or implies, if it has a game.
    pub(crate) fn theatre_id(&self) -> Result<Option<String>> {
        self.check_shape()?;
        self.game.as_ref().map(|game| game.theatre_id(self)).transpose()
    }

    fn setup(&self) -> Result<Setup> {
        self.check_shape()?;
        match &self.game {
            Some(game) => game.resolve(self),
            None => plain::resolve(self),
        }
    }
}
