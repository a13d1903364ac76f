//! A battle as the caller describes it, and the checks that hold in every game.

use serde::{Deserialize, Serialize};

use super::setup::RetreatRule;
use crate::Game;
use crate::error::limits;
use crate::error::{At, Error, Result, shown};
use crate::input::Chance;

/// Two sides that fire at each other, round after round.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Battle {
    /// A built-in game's id, or a rule set. Without it, each unit brings its own hit chance.
    #[serde(default)]
    pub game: Option<Game>,
    /// Where in the game the battle is fought. Inferred from the units where that is unambiguous.
    #[serde(default)]
    pub theatre: Option<String>,
    /// The side that may retreat.
    pub attacker: Side,
    /// The side that stays.
    pub defender: Side,
    /// Variants of the rules.
    #[serde(default)]
    pub options: Options,
}

/// One side of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Role {
    /// The side that may retreat.
    #[default]
    Attacker,
    /// The side that stays.
    Defender,
}

/// A side's units and orders.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Side {
    /// Groups of like units. Without a game, this is the order of loss.
    pub units: Vec<Unit>,
    /// In a game, `listed` replaces the usual order of loss with that of `units`.
    #[serde(default)]
    pub order: LossOrder,
    /// When the attacker retreats; never, if absent.
    #[serde(default)]
    pub retreat: Option<Retreat>,
    /// In a game with submarines: they leave the battle once the enemy cannot detect them.
    #[serde(default)]
    pub submerge: bool,
}

/// The order in which a side loses its units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub enum LossOrder {
    /// The game's usual order.
    #[default]
    Usual,
    /// The order of the side's list.
    Listed,
}

/// The attacker retreats as soon as either condition holds, but never before round one.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Retreat {
    /// After fighting this many rounds.
    pub after_round: Option<u64>,
    /// With this many units in the battle, or fewer.
    pub at_units_left: Option<u64>,
}

/// A group of like units: a `count`, and either a `hit` chance or, in a game, a `type`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Unit {
    /// How many there are. Required, except of the further unit in a question of how many are needed.
    pub count: Option<u64>,
    /// A label, which plays no part in the odds.
    pub name: Option<String>,
    /// In a game: the unit's type, such as `infantry`.
    pub r#type: Option<String>,
    /// Without a game: the chance that each die hits.
    pub hit: Option<Chance>,
    /// Without a game: whether it fires at the start of each round, so that its victims do not fire back.
    pub first_strike: Option<bool>,
    /// In a game: replaces the value that the game prints.
    pub hits_on: Option<u64>,
    /// In a game: added to each roll's chances, in pips. Positive is better.
    pub modifier: Option<i64>,
    /// In a game: hit points that each unit has already lost.
    pub damage: Option<u64>,
    /// Dice for each unit: 1, or the game's figure.
    pub dice: Option<u64>,
    /// Hit points for each unit: 1, or the game's figure.
    pub hp: Option<u64>,
    /// The cost of each unit: 0, or the game's figure.
    pub cost: Option<f64>,
}

/// Variants of the rules. One that the game does not have is an error.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Options {
    /// Each volley adds up its chances, scores the whole part, and rolls once for the rest.
    pub low_luck: bool,
    /// The battle has begun, so the opening volleys are over.
    pub under_way: bool,
    /// The attacker loses one unit that can capture last of all.
    pub keep_land_unit: bool,
    /// Where dice are compared: the most that the defender rolls.
    pub defender_dice: Option<u64>,
    /// Where dice are compared: added to the attacker's highest die.
    pub attacker_bonus: Option<i64>,
    /// Where dice are compared: added to the defender's highest die.
    pub defender_bonus: Option<i64>,
}

impl Role {
    pub(crate) const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    pub(crate) fn enemy(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }

    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Attacker => "attacker",
            Self::Defender => "defender",
        }
    }
}

impl Battle {
    pub(crate) fn side(&self, role: Role) -> &Side {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }

    pub(super) fn side_mut(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Attacker => &mut self.attacker,
            Role::Defender => &mut self.defender,
        }
    }

    pub(super) fn check_shape(&self) -> Result<()> {
        for role in Role::BOTH {
            limits::GROUPS.check_length(&self.side(role).units).at("units").at(role.key())?;
        }
        refuse(self.defender.retreat.is_some(), "defender.retreat", "only the attacker can retreat")
    }

    pub(crate) fn retreat_rule(&self) -> Result<RetreatRule> {
        let Retreat { after_round, at_units_left } = self.attacker.retreat.unwrap_or_default();
        let after_round = after_round.map(|round| limits::ROUNDS.check_positive(round)).transpose();
        Ok(RetreatRule { after_round: after_round.at("attacker.retreat.afterRound")?, at_units_left })
    }
}

impl Options {
    /// Refuses the options of compared dice, in a battle that has none.
    pub(crate) fn refuse_comparison(&self) -> Result<()> {
        let why = "this is only for games that compare sorted dice, such as risk";
        refuse(self.defender_dice.is_some(), "options.defenderDice", why)?;
        refuse(self.attacker_bonus.is_some(), "options.attackerBonus", why)?;
        refuse(self.defender_bonus.is_some(), "options.defenderBonus", why)
    }
}

/// The figures that a unit has with or without a game.
#[derive(Clone, Copy)]
pub(crate) struct Stats {
    pub dice: u32,
    pub hit_points: u32,
    pub cost: f64,
}

impl Stats {
    pub const BASIC: Self = Self { dice: 1, hit_points: 1, cost: 0.0 };

    pub fn with(self, dice: Option<u64>, hit_points: Option<u64>, cost: Option<f64>) -> Result<Self> {
        let cost = cost.unwrap_or(self.cost);
        if cost > limits::MONEY.most as f64 {
            return Err(Error::too_large(shown(cost), limits::MONEY).at("cost"));
        }
        if cost < 0.0 || cost.is_nan() {
            return Err(Error::is_not(shown(cost), "a cost of 0 or more").at("cost"));
        }
        Ok(Self {
            dice: limits::UNIT_DICE.check_positive(dice.unwrap_or(self.dice.into())).at("dice")? as u32,
            hit_points: limits::HIT_POINTS
                .check_positive(hit_points.unwrap_or(self.hit_points.into()))
                .at("hp")? as u32,
            cost,
        })
    }
}

impl Unit {
    /// `count` units that each roll one die, which hits with the chance `hit`.
    pub fn plain(hit: Chance, count: u64) -> Self {
        Self { hit: Some(hit), count: Some(count), ..Self::default() }
    }

    /// `count` units of a game's type.
    pub fn typed(r#type: &str, count: u64) -> Self {
        Self { r#type: Some(r#type.into()), count: Some(count), ..Self::default() }
    }

    pub(crate) fn checked_count(&self) -> Result<u32> {
        let count = self.count.ok_or_else(|| Error::invalid("this is required, but missing"));
        Ok(count.and_then(|count| limits::HIT_POINTS.check(count)).at("count")? as u32)
    }
}

/// Refuses a field that is given where it has no meaning, since ignoring it would mislead.
pub(crate) fn refuse(given: bool, field: &str, why: &str) -> Result<()> {
    if given { Err(Error::invalid(why).at(field)) } else { Ok(()) }
}
