//! Real games as data: the rule sets, and the code that turns one into a battle's setup.

mod check;
mod resolve;
mod roster;
mod rule_set;
#[cfg(test)]
mod schema;
mod theatre;

use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};

pub use rule_set::RuleSet;

use crate::battle::{Battle, setup::Setup};
use crate::error::{At, Result};
use crate::input::names;

static BUILT_IN: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
    [
        include_str!("risk.json"),
        include_str!("axis-allies-1942.json"),
        include_str!("twilight-imperium-4.json"),
    ]
    .into_iter()
    .map(|json| crate::from_json(json).expect("the built-in rule sets are tested"))
    .collect()
});

/// The built-in rule sets.
///
/// ```
/// let ids: Vec<_> = oddsmith::games().iter().map(|game| game.id()).collect();
/// assert_eq!(ids, ["risk", "axis-allies-1942", "twilight-imperium-4"]);
/// ```
pub fn games() -> &'static [RuleSet] {
    &BUILT_IN
}

/// A built-in game's id, or a rule set.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "string | RuleSet"))]
pub enum Game {
    /// The id of one of [`games`]. Case and stray spaces do not matter.
    BuiltIn(String),
    /// Any other game, or house rules.
    Custom(Box<RuleSet>),
}

impl Game {
    fn rule_set(&self) -> Result<&RuleSet> {
        match self {
            Self::BuiltIn(id) => {
                names::find(games(), RuleSet::id, id, "a built-in game").map(|index| &games()[index])
            }
            Self::Custom(rule_set) => rule_set.check().map(|()| &**rule_set),
        }
        .at("game")
    }

    pub(crate) fn resolve(&self, battle: &Battle) -> Result<Setup> {
        resolve::resolve(self.rule_set()?, battle)
    }

    /// The theatre that a battle names or implies.
    pub(crate) fn theatre_id(&self, battle: &Battle) -> Result<String> {
        Ok(theatre::choose(self.rule_set()?, battle)?.id.clone())
    }
}

impl From<&str> for Game {
    fn from(id: &str) -> Self {
        Self::BuiltIn(id.into())
    }
}

impl From<RuleSet> for Game {
    fn from(rule_set: RuleSet) -> Self {
        Self::Custom(Box::new(rule_set))
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(IdOrRuleSet)
    }
}

struct IdOrRuleSet;

impl<'de> Visitor<'de> for IdOrRuleSet {
    type Value = Game;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a game's id, or a rule set")
    }

    fn visit_str<E: de::Error>(self, id: &str) -> std::result::Result<Game, E> {
        Ok(id.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, rule_set: A) -> std::result::Result<Game, A::Error> {
        RuleSet::deserialize(MapAccessDeserializer::new(rule_set)).map(Game::from)
    }
}
