//! What a surrender costs.

use serde::Deserialize;

use super::money::Money;
use crate::error::{At, Error, Result, shown};

/// A row of the penalty schedule. With F the guesser's starting funds and c the rounds completed, a
/// surrender costs `fundsRate × F × max(0, share + shareStep × c) + betRate × bet + basicRate × F`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct PenaltyStage {
    /// The first round that this row covers. It holds until the next row begins.
    pub from_round: u64,
    /// The part of the guesser's starting funds that the share is taken of.
    pub funds_rate: f64,
    /// The share with no round completed.
    pub share: f64,
    /// What each completed round adds to the share; may be negative.
    pub share_step: f64,
    /// The part of this round's bet that is paid.
    pub bet_rate: f64,
    /// The basic penalty, as a part of the guesser's starting funds.
    pub basic_rate: f64,
}

const fn usual(from_round: u64, share_step: f64, basic_rate: f64) -> PenaltyStage {
    PenaltyStage { from_round, funds_rate: 0.1, share: 0.5, share_step, bet_rate: 0.1, basic_rate }
}

const USUAL: [PenaltyStage; 4] =
    [usual(1, 0.01, 0.05), usual(11, 0.01, 0.1), usual(21, -0.01, 0.2), usual(31, -0.01, 0.0)];

pub struct Schedule(Vec<Stage>);

struct Stage {
    from_round: u64,
    funds_rate: Money,
    share: Money,
    share_step: Money,
    bet_rate: Money,
    basic_rate: Money,
}

impl Schedule {
    pub fn new(rows: Option<&[PenaltyStage]>) -> Result<Self> {
        let rows = rows.unwrap_or(&USUAL);
        if rows.is_empty() {
            return Err(Error::new(
                ("no-schedule", "an empty list is not a schedule: it needs a row for round 1"),
                &[],
            ));
        }
        let stage = |(index, row): (usize, &PenaltyStage)| {
            let previous = index.checked_sub(1).map(|index| rows[index].from_round);
            Stage::new(row, previous).map_err(|error| error.at_index(index))
        };
        rows.iter().enumerate().map(stage).collect::<Result<_>>().map(Self)
    }

    /// The share, and the rates of the funds, the bet and the basic penalty.
    pub fn rates(&self, round: u64) -> [Money; 4] {
        let stage = &self.0[self.0.partition_point(|stage| stage.from_round <= round) - 1];
        let share = (stage.share + stage.share_step.repeated(round - 1)).max(Money::ZERO);
        [share, stage.funds_rate, stage.bet_rate, stage.basic_rate]
    }

    pub fn penalty(&self, round: u64, funds: Money, bet: Money) -> Money {
        let [share, funds_rate, bet_rate, basic_rate] = self.rates(round);
        funds.times(funds_rate).times(share) + bet.times(bet_rate) + funds.times(basic_rate)
    }
}

impl Stage {
    fn new(row: &PenaltyStage, previous_round: Option<u64>) -> Result<Self> {
        let from_round = row.from_round;
        match previous_round {
            None if from_round != 1 => {
                Err(Error::about(from_round, ("late-schedule", "{value} is not 1, where a schedule begins")))
            }
            Some(previous) if from_round <= previous => Err(Error::new(
                ("unordered-schedule", "{value} is not after round {round} of the row before"),
                &[&from_round, &previous],
            )),
            _ => Ok(()),
        }
        .at("fromRound")?;
        let rate = |value: f64, least: f64| match (least..=1.0).contains(&value) {
            true => Money::new(value),
            false => Err(Error::new(
                ("not-a-rate", "{value} is not a rate from {least} to 1"),
                &[&shown(value), &shown(least)],
            )),
        };
        Ok(Self {
            from_round,
            funds_rate: rate(row.funds_rate, 0.0).at("fundsRate")?,
            share: rate(row.share, 0.0).at("share")?,
            share_step: rate(row.share_step, -1.0).at("shareStep")?,
            bet_rate: rate(row.bet_rate, 0.0).at("betRate")?,
            basic_rate: rate(row.basic_rate, 0.0).at("basicRate")?,
        })
    }
}
