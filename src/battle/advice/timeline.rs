//! What has happened by each round.

use serde::Serialize;

use crate::battle::field::Field;
use crate::battle::fight::Fight;
use crate::battle::setup::Pair;
use crate::battle::{Battle, Outcomes};
use crate::error::budget::Budget;
use crate::error::limits;
use crate::error::{At, Result};

const DEFAULT_ROWS: usize = 100;
const DEFAULT_ONGOING: f64 = 1e-3;

/// What has happened in a battle by the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BattleRound {
    /// The number of rounds fought. Round 0 is after the opening volleys.
    pub round: u64,
    /// The chances that it has ended in each way by now.
    #[serde(flatten)]
    pub outcomes: Outcomes,
    /// The chance that it goes on.
    pub ongoing: f64,
    /// The attacker by now.
    pub attacker: SideRound,
    /// The defender by now.
    pub defender: SideRound,
}

/// One side at the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SideRound {
    /// The mean units left, whether or not the battle has ended.
    pub expected_units: f64,
}

/// One row for each of `rounds`. Without them, at most about 100 rows from round 0 until 99.9% of battles have ended.
///
/// # Errors
/// As for [`battle`](crate::battle), or if there are too many rows, or the battle lasts too long.
pub fn battle_timeline(battle: &Battle, rounds: Option<&[u64]>) -> Result<Vec<BattleRound>> {
    let (setup, budget) = (battle.setup()?, Budget::full());
    limits::TIMELINE_ROWS.check_length(rounds.unwrap_or_default()).at("rounds")?;
    let mut fight = Fight::open(Field::new(&setup, &budget), setup.retreat)?;
    match rounds {
        Some(rounds) => chosen_rows(&mut fight, rounds),
        None => likely_rows(&mut fight),
    }
}

fn chosen_rows(fight: &mut Fight, rounds: &[u64]) -> Result<Vec<BattleRound>> {
    let mut ascending = rounds.to_vec();
    ascending.sort_unstable();
    let mut rows = Vec::new();
    for round in ascending {
        while fight.round < round && fight.ongoing > 0.0 {
            fight.play_round(&|_| false)?;
        }
        rows.push(BattleRound { round, ..row(fight) });
    }
    Ok(rounds.iter().map(|&round| rows[rows.partition_point(|row| row.round < round)]).collect())
}

fn likely_rows(fight: &mut Fight) -> Result<Vec<BattleRound>> {
    let (mut rows, mut stride) = (vec![row(fight)], 1);
    while fight.ongoing > DEFAULT_ONGOING {
        fight.play_round(&|_| false)?;
        if rows.len() == DEFAULT_ROWS {
            stride *= 2;
            rows.retain(|row| row.round.is_multiple_of(stride));
        }
        if fight.round.is_multiple_of(stride) || fight.ongoing <= DEFAULT_ONGOING {
            rows.push(row(fight));
        }
    }
    Ok(rows)
}

fn row(fight: &Fight) -> BattleRound {
    let Pair([attacker, defender]) = Pair::from_fn(|role| SideRound {
        expected_units: fight.tally.units[role] + fight.ongoing_units[role],
    });
    let outcomes = fight.tally.outcomes(&fight.field);
    BattleRound { round: fight.round, outcomes, ongoing: fight.ongoing.min(1.0), attacker, defender }
}
