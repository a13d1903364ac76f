//! The terms that both wager calls share, and how a finished game is settled under them.

use super::money::Money;
use super::penalty::Schedule;
use crate::error::{Error, Result, shown};

pub const USUAL_DECLARED_ROUNDS: u64 = 100;

/// Declares an input type that has the shared terms and one field of its own, with a method that checks
/// the terms. `#[serde(flatten)]` would do, if it did not ignore unknown keys.
macro_rules! with_terms {
    ($(#[$doc:meta])* $name:ident { $(#[$field_doc:meta])* $field:ident: Vec<$item:ident> }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        pub struct $name {
            /// What the guesser starts with.
            pub guesser_funds: f64,
            /// What the setter starts with.
            pub setter_funds: f64,
            /// The guesser wins the stake if the game ends within this many rounds. 100 if absent.
            #[serde(default)]
            pub declared_rounds: Option<u64>,
            /// At least 1% of the setter's funds, which is also the default.
            #[serde(default)]
            pub declaration_stake: Option<f64>,
            /// Replaces the usual penalties.
            #[serde(default)]
            pub penalty_schedule: Option<Vec<PenaltyStage>>,
            $(#[$field_doc])*
            pub $field: Vec<$item>,
        }

        impl $name {
            pub(super) fn terms(&self) -> Result<Terms> {
                use $crate::wager::{penalty::Schedule, terms};
                let setter_funds = terms::funds(self.setter_funds).at("setterFunds")?;
                let declared_rounds = self.declared_rounds.unwrap_or(terms::USUAL_DECLARED_ROUNDS);
                Ok(Terms {
                    guesser_funds: terms::funds(self.guesser_funds).at("guesserFunds")?,
                    setter_funds,
                    declared_rounds: $crate::error::limits::WHOLE_NUMBER.check_positive(declared_rounds).at("declaredRounds")?,
                    stake: terms::stake(self.declaration_stake, setter_funds).at("declarationStake")?,
                    schedule: Schedule::new(self.penalty_schedule.as_deref()).at("penaltySchedule")?,
                })
            }
        }
    };
}
pub(super) use with_terms;

pub struct Terms {
    pub guesser_funds: Money,
    pub setter_funds: Money,
    pub declared_rounds: u64,
    pub stake: Money,
    pub schedule: Schedule,
}

/// The end of a game, from the setter's side.
pub struct Settlement {
    /// What is paid of the bet or penalty that was due.
    pub paid: Money,
    pub net: Money,
}

impl Terms {
    pub fn minimum_bet(&self) -> Money {
        self.guesser_funds.times(Money::HUNDREDTH)
    }

    /// What the declaration brings the setter if the game ends in `round`.
    pub fn declaration(&self, round: u64) -> Money {
        if round <= self.declared_rounds { -self.stake } else { self.stake }
    }

    /// Ends the game in `round` with the setter owing `due`. Nobody pays more than they hold.
    pub fn settle(&self, round: u64, collected: Money, due: Money) -> Settlement {
        let stake = self.declaration(round);
        let paid = due.min(self.setter_funds + collected + stake);
        Settlement { paid, net: (collected - paid + stake).min(self.guesser_funds) }
    }

    pub fn surrender(&self, round: u64, collected: Money, bet: Money) -> Settlement {
        self.settle(round, collected, self.schedule.penalty(round, self.guesser_funds, bet))
    }
}

pub fn funds(value: f64) -> Result<Money> {
    match Money::new(value)? {
        funds if funds < Money::HUNDREDTH => {
            Err(Error::about(shown(value), ("no-funds", "{value} is not an amount of 0.01 or more")))
        }
        funds => Ok(funds),
    }
}

pub fn stake(value: Option<f64>, setter_funds: Money) -> Result<Money> {
    let least = setter_funds.times(Money::HUNDREDTH);
    match value.map_or(Ok(least), Money::new)? {
        stake if (least..=setter_funds).contains(&stake) => Ok(stake),
        stake => Err(Error::new(
            ("not-a-stake", "{value} is not a stake from {least} (1%) to the setter's {most}"),
            &[&stake, &least, &setter_funds],
        )),
    }
}
