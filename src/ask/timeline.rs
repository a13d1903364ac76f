//! What has happened by each round.

use serde::Serialize;

use super::Outcomes;
use super::odds;
use crate::engine::{Engine, Fight, Select, fastest};
use crate::error::budget::Budget;
use crate::error::{At, Result, limits};
use crate::input::{Pair, Role};
use crate::scenario::{Battle, Scenario};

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
    timeline_by(battle, rounds, fastest)
}

pub(super) fn timeline_by(
    battle: &Battle,
    rounds: Option<&[u64]>,
    select: Select,
) -> Result<Vec<BattleRound>> {
    let (plan, budget) = (Scenario::new(battle)?.only_plan()?, Budget::full());
    limits::TIMELINE_ROWS.check_length(rounds.unwrap_or_default()).at("rounds")?;
    let mut engine = Engine::new(&plan, &budget);
    let mut fight = odds::fight(&mut engine, select)?;
    fight.end_the_endless()?;
    match rounds {
        Some(rounds) => chosen_rows(&mut fight, rounds),
        None => likely_rows(&mut fight),
    }
}

fn chosen_rows(fight: &mut Fight, rounds: &[u64]) -> Result<Vec<BattleRound>> {
    let (mut ascending, mut rows) = (rounds.to_vec(), Vec::<BattleRound>::new());
    ascending.sort_unstable();
    for &round in &ascending {
        while u64::from(fight.round) < round && !fight.ongoing.is_empty() {
            fight.play_round()?;
            fight.end_the_endless()?;
        }
        let same = rows.last().copied().filter(|row| row.round == u64::from(fight.round));
        rows.push(same.unwrap_or_else(|| row(fight)));
    }
    Ok(rounds
        .iter()
        .map(|&round| BattleRound { round, ..rows[ascending.partition_point(|&other| other < round)] })
        .collect())
}

fn likely_rows(fight: &mut Fight) -> Result<Vec<BattleRound>> {
    let (mut rows, mut stride) = (vec![row(fight)], 1);
    let mut is_over = rows[0].ongoing <= DEFAULT_ONGOING;
    while !is_over {
        fight.play_round()?;
        fight.end_the_endless()?;
        is_over = fight.ongoing.sum() <= DEFAULT_ONGOING;
        if rows.len() == DEFAULT_ROWS {
            stride *= 2;
            rows.retain(|row| row.round.is_multiple_of(stride));
        }
        if u64::from(fight.round).is_multiple_of(stride) || is_over {
            rows.push(row(fight));
        }
    }
    Ok(rows)
}

fn row(Fight { engine, endings, ongoing, round, .. }: &Fight) -> BattleRound {
    let (mut units, survivors) =
        (endings.units, |role: Role, army| engine.armies[role].get(army).survivors as f64);
    for attacker in ongoing.rows() {
        for (defender, mass) in ongoing.row(attacker).iter() {
            units[Role::Attacker] += mass * survivors(Role::Attacker, attacker);
            units[Role::Defender] += mass * survivors(Role::Defender, defender);
        }
    }
    let Pair([attacker, defender]) = Pair::from_fn(|role| SideRound { expected_units: units[role] });
    let (outcomes, ongoing) = (Outcomes::new(engine, endings), ongoing.sum().clamp(0.0, 1.0) + 0.0);
    BattleRound { round: (*round).into(), outcomes, ongoing, attacker, defender }
}
