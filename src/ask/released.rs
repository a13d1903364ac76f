//! The input structs of release 0.1, and the functions that take them. They are exhaustive, so they can never gain a
//! field. Each is converted to its namesake in [`ask`](crate::ask), and no other file knows of them.

use serde::{Deserialize, Deserializer};

use crate::ask::{self, BattleResult, BattleRound, BestRetreat, RetreatQuestion, WinMap};
use crate::error::Result;
use crate::input::{Chance, LossOrder, Role};
use crate::rules::Game;

/// Two sides that fire at each other, round after round.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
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

/// A side's units and orders.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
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

/// The attacker retreats as soon as either condition holds, but never before round one.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Retreat {
    /// After fighting this many rounds.
    pub after_round: Option<u64>,
    /// With this many units in the battle, or fewer.
    pub at_units_left: Option<u64>,
}

/// A group of like units: a `count`, and either a `hit` chance or, in a game, a `type`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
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

/// Which unit to add, and for what chance.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitsQuestion {
    /// The group whose count is sought.
    pub unit: Reinforcement,
    /// The chance to win that is wanted. Where ground can be captured, the chance to capture or to hold it.
    pub target: Chance,
    /// Whose units and chance these are: the attacker's, if absent.
    #[serde(default)]
    pub side: Role,
}

/// An index into a side's units, or a further unit without its count, which is listed after them.
#[derive(Clone, Debug)]
pub enum Reinforcement {
    /// The group at this place in the side's list.
    Listed(usize),
    /// A group that is not in the list.
    Further(Unit),
}

impl<'de> Deserialize<'de> for Reinforcement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        super::units_needed::index_or_unit(deserializer, Self::Listed, Self::Further)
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
}

impl From<Unit> for ask::Unit {
    fn from(unit: Unit) -> Self {
        let Unit { count, name, r#type, hit, first_strike, hits_on, modifier, damage, dice, hp, cost } = unit;
        Self {
            count,
            name,
            r#type,
            hit,
            first_strike,
            hits_on,
            modifier,
            damage,
            dice,
            hp,
            cost,
            ..Self::default()
        }
    }
}

impl From<Side> for ask::Side {
    fn from(Side { units, order, retreat, submerge }: Side) -> Self {
        let retreat = retreat.map(|Retreat { after_round, at_units_left }| ask::Retreat {
            after_round,
            at_units_left,
            ..Default::default()
        });
        Self {
            units: units.into_iter().map(Into::into).collect(),
            order,
            retreat,
            submerge,
            ..Self::default()
        }
    }
}

impl From<&Battle> for ask::Battle {
    fn from(battle: &Battle) -> Self {
        let Battle { game, theatre, attacker, defender, options } = battle.clone();
        let Options { low_luck, under_way, keep_land_unit, defender_dice, attacker_bonus, defender_bonus } =
            options;
        let options = ask::Options {
            low_luck,
            under_way,
            keep_land_unit,
            defender_dice,
            attacker_bonus,
            defender_bonus,
            ..Default::default()
        };
        Self {
            game,
            theatre,
            attacker: attacker.into(),
            defender: defender.into(),
            options,
            then: Vec::new(),
        }
    }
}

/// As [`ask::battle`].
///
/// ```
/// use oddsmith::{Battle, Side, Unit, battle};
///
/// let armies = |count| Side { units: vec![Unit::typed("army", count)], ..Side::default() };
/// let risk = Battle { game: Some("risk".into()), attacker: armies(3), defender: armies(2), ..Battle::default() };
/// assert_eq!(format!("{:.3}", battle(&risk)?.outcomes.attacker_wins), "0.656");
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub fn battle(battle: &Battle) -> Result<BattleResult> {
    ask::battle(&battle.into())
}

/// As [`ask::battle_timeline`].
pub fn battle_timeline(battle: &Battle, rounds: Option<&[u64]>) -> Result<Vec<BattleRound>> {
    ask::battle_timeline(&battle.into(), rounds)
}

/// As [`ask::win_map`].
pub fn win_map(battle: &Battle) -> Result<WinMap> {
    ask::win_map(&battle.into())
}

/// As [`ask::best_retreat`].
pub fn best_retreat(battle: &Battle, question: &RetreatQuestion) -> Result<BestRetreat> {
    ask::best_retreat(&battle.into(), question)
}

/// As [`ask::units_needed`].
pub fn units_needed(battle: &Battle, question: &UnitsQuestion) -> Result<Option<u64>> {
    let unit = match &question.unit {
        Reinforcement::Listed(index) => ask::Reinforcement::Listed(*index),
        Reinforcement::Further(unit) => ask::Reinforcement::Further(Box::new(unit.clone().into())),
    };
    ask::units_needed(&battle.into(), &ask::UnitsQuestion::new(question.side, unit, question.target))
}
