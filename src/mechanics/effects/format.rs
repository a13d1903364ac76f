//! Factions and effects as a rule set writes them: a moment, a condition, an action and a number of uses.

use std::sync::OnceLock;

use serde::{Deserialize, Deserializer};

use crate::error::Error;
use crate::input::names::{Named, same};
use crate::input::{Keys, Role, Tagged, Value, format_types, tagged};
use crate::mechanics::table::{Table, UnitType};
use crate::plan::{Types, effect};

format_types! {
    /// A side's own versions of the units, and its standing abilities.
    pub struct Faction {
        /// The name by which a side chooses it.
        pub id: String,
        /// The name to show.
        pub name: String,
        /// Other names by which a side may choose it.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// What it does, in a line.
        #[serde(default)]
        pub about: Option<String>,
        /// Whether it may use other factions' effects.
        #[serde(default)]
        pub borrows: bool,
        /// The keys that these give replace those of the game's row of that type. Abilities replace by name.
        #[serde(default)]
        pub units: Vec<UnitType>,
        /// What always holds for it.
        #[serde(default)]
        pub rules: Vec<Rule>,
        /// The game's whole table with its versions in it, once that is needed.
        #[serde(skip)]
        pub rows: OnceLock<Vec<UnitType>>,
    }

    /// A technology, a card, or anything else that a side may bring.
    pub struct Effect {
        /// The name by which a side lists it.
        pub id: String,
        /// The name to show.
        pub name: String,
        /// Other names by which a side may list it.
        #[serde(default)]
        pub aliases: Vec<String>,
        /// A word by which to group it with others.
        #[serde(default)]
        pub kind: Option<String>,
        /// What it does, in a line.
        #[serde(default)]
        pub about: Option<String>,
        /// The only faction that can have it.
        #[serde(default)]
        pub faction: Option<String>,
        /// What it does.
        pub rules: Vec<Rule>,
    }

    /// Where a rule holds, and for whom. Here a type also stands for its upgrades.
    pub struct Scope {
        /// The only theatre in which it holds.
        #[serde(default)]
        pub theatre: Option<String>,
        /// The only role in which its owner has it.
        #[serde(default)]
        pub side: Option<Role>,
        /// The only faction against which it holds.
        #[serde(default)]
        pub against: Option<String>,
        /// It holds only while its owner has one of these units, in the battle or outside it.
        #[serde(default)]
        pub r#while: Vec<String>,
        /// How many of those it takes: 1, if absent.
        #[serde(default)]
        pub at_least: Option<u64>,
        /// The side that it applies to: its owner, if absent.
        #[serde(default)]
        pub whose: Option<Whose>,
        /// That side's units that it applies to: all, if absent.
        #[serde(default)]
        pub units: Vec<String>,
        /// Those that it does not apply to.
        #[serde(default)]
        pub except: Vec<String>,
    }

    /// Which side a rule applies to.
    #[derive(Copy, PartialEq)]
    pub enum Whose {
        /// Its owner.
        Own,
        /// Its owner's enemy.
        Enemy,
        /// Both sides.
        Both,
    }

    /// The keys of a rule that something sets off.
    pub struct Trigger {
        /// The rolls or hits that it applies to: abilities, `combat`, `effect`, `cannons` or `missiles`. All, if absent.
        #[serde(default)]
        pub of: Vec<String>,
        /// How often each copy can be used: without end, if absent.
        #[serde(default)]
        pub uses: Option<u64>,
    }

    /// The keys of a rule that is played at a start or an end.
    pub struct Timed {
        /// How often each copy can be used: without end, if absent.
        #[serde(default)]
        pub uses: Option<u64>,
    }

    /// The key of an action that takes only a number.
    pub struct Amount {
        /// How many: 1, if absent.
        #[serde(default)]
        pub amount: Option<u64>,
    }

    /// The keys of an action that harms the enemy.
    pub struct Harm {
        /// How many hits or units: 1, if absent.
        #[serde(default)]
        pub amount: Option<u64>,
        /// The enemies that it is aimed at: all, if absent.
        #[serde(default)]
        pub targets: Vec<String>,
        /// Whether the side that scores the hits assigns them.
        #[serde(default)]
        pub chosen: bool,
        /// At a start or an end: it costs one unit, of the first of these names that the side has.
        #[serde(default)]
        pub sacrifice: Vec<String>,
        /// On a `loss`: `amount` is a number of dice, which hit on the lost unit's value.
        #[serde(default)]
        pub rolled: bool,
    }
}

/// One thing that a faction or an effect does.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "Moment & Action & Scope"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct Rule {
    #[cfg_attr(test, schemars(flatten))]
    pub when: Moment,
    #[cfg_attr(test, schemars(flatten))]
    pub action: Action,
    #[cfg_attr(test, schemars(flatten))]
    pub scope: Scope,
}

tagged! {
    #[tag = "when"]
    /// When a rule applies.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Moment {
        /// For the whole battle.
        Always,
        /// When the side rolls.
        Roll(Trigger),
        /// When a hit is scored on it.
        Hit(Trigger),
        /// When one of its units spends a spare hit point.
        Sustain(Trigger),
        /// When one of its units is destroyed.
        Loss(Trigger),
        /// At the start of the battle, after the volleys that are not `inCombat`.
        Start(Timed),
        /// Before each round's dice.
        RoundStart(Timed),
        /// After each round's hits.
        RoundEnd(Timed),
    }
}

tagged! {
    #[tag = "do"]
    /// What a rule does.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Action {
        /// Always: the units that lack an ability gain it. Without `units`, the side itself does.
        Gain {
            /// The ability.
            ability: String,
            /// Its value.
            hits_on: u64,
            /// Its dice: 1, if absent.
            #[serde(default)]
            amount: Option<u64>,
        },
        /// Always: the units lose their abilities, and the faction's rules that hold `while` it has them.
        Mute,
        /// Always: the units fight in this theatre.
        Join {
            /// The units that are lost before these. If absent, none is.
            #[serde(default)]
            after: Vec<String>,
        },
        /// On a roll: pips are added.
        Bonus {
            /// How many: 1, if absent.
            #[serde(default)]
            amount: Option<i64>,
        },
        /// On a roll: each unit rolls more dice.
        DiceEach(Amount),
        /// On a roll: the unit with the best value rolls more dice.
        ExtraDice(Amount),
        /// On a roll: each unit rolls one die for each of some enemies.
        DicePerTarget {
            /// Which enemies: all, if absent.
            #[serde(default)]
            targets: Vec<String>,
        },
        /// On a roll: the misses are rolled again.
        Reroll,
        /// On a roll: each hit counts `amount` times.
        Multiply(Amount),
        /// On a roll: a good face scores more hits, whatever is added to it.
        Critical {
            /// The least face that does.
            hits_on: u64,
            /// How many more: 1, if absent.
            #[serde(default)]
            amount: Option<u64>,
        },
        /// On a roll: the hits fall on some enemies while there are any.
        Aim {
            /// Which enemies.
            targets: Vec<String>,
        },
        /// On a roll: the hits can fall on anyone.
        AnyTarget,
        /// On a roll: hits that find no target take spare hit points.
        Overflow,
        /// On a roll: the units do not roll.
        Silence,
        /// On a roll: the volley is blocked.
        Block,
        /// On a roll: the volley is never blocked.
        Unblock,
        /// On a roll: a weapon's damage can be split among units.
        Split {
            /// Which weapon.
            weapon: String,
        },
        /// On a hit: up to `amount` hits are cancelled.
        Cancel(Amount),
        /// On a hit: each spare hit point takes `amount` hits.
        Absorb(Amount),
        /// On a hit: the units cannot spend spare hit points.
        NoSustain,
        /// On a hit: the units can spend spare hit points from outside the battle.
        Cover,
        /// On a sustain: that unit is destroyed.
        DestroyIt,
        /// The enemy takes hits, on `targets` while there are any.
        Hit(Harm),
        /// The enemy loses some of `targets`.
        Destroy(Harm),
        /// Every unit in the battle is destroyed.
        DestroyAll,
        /// At a start or an end: some of the units are repaired.
        Repair {
            /// How many: 1, if absent.
            #[serde(default)]
            amount: Option<u64>,
            /// Only units that have not sustained damage in this round.
            #[serde(default)]
            rested: bool,
        },
        /// At a start or an end: a volley is fired again, or else the best units roll one plain die each.
        Fire {
            /// The volley's ability.
            #[serde(default)]
            ability: Option<String>,
            /// Without `ability`, how many units: 1, if absent.
            #[serde(default)]
            amount: Option<u64>,
            /// Without `ability`, the enemies that the hits fall on while there are any.
            #[serde(default)]
            targets: Vec<String>,
        },
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let take = |keys: &mut Keys| {
            Ok(Self { when: Moment::take(keys)?, action: Action::take(keys)?, scope: keys.take()? })
        };
        Keys::read(&Value::deserialize(deserializer)?, take).map_err(Error::for_serde)
    }
}

impl Faction {
    pub fn named(&self) -> Named<'_> {
        Named::new(&self.id, Some(&self.name), &self.aliases)
    }
}

impl Effect {
    pub fn is_open_to(&self, faction: Option<&Faction>) -> bool {
        self.faction
            .as_ref()
            .is_none_or(|owner| faction.is_some_and(|own| own.borrows || same(&own.id, owner)))
    }

    pub fn named(&self) -> Named<'_> {
        Named::new(&self.id, Some(&self.name), &self.aliases)
    }
}

impl Moment {
    pub fn uses(&self) -> Option<u64> {
        match self {
            Self::Always => None,
            Self::Roll(it) | Self::Hit(it) | Self::Sustain(it) | Self::Loss(it) => it.uses,
            Self::Start(it) | Self::RoundStart(it) | Self::RoundEnd(it) => it.uses,
        }
    }

    pub fn of(&self) -> &[String] {
        match self {
            Self::Roll(it) | Self::Hit(it) | Self::Sustain(it) | Self::Loss(it) => &it.of,
            _ => &[],
        }
    }

    pub fn lower(&self) -> effect::Moment {
        match self {
            Self::Always => effect::Moment::Always,
            Self::Roll(_) => effect::Moment::Roll,
            Self::Hit(_) => effect::Moment::Hit,
            Self::Sustain(_) => effect::Moment::Sustain,
            Self::Loss(_) => effect::Moment::Loss,
            Self::Start(_) => effect::Moment::Start,
            Self::RoundStart(_) => effect::Moment::RoundStart,
            Self::RoundEnd(_) => effect::Moment::RoundEnd,
        }
    }
}

impl Scope {
    /// The units that it applies to.
    pub fn types(&self, table: Table) -> Types {
        select(table, &self.units)
            & if self.except.is_empty() { Types::MAX } else { !select(table, &self.except) }
    }

    /// How many units its owner needs, and of which types.
    pub fn needs(&self, table: Table) -> (u32, Types) {
        (self.at_least.unwrap_or((!self.r#while.is_empty()).into()) as u32, select(table, &self.r#while))
    }
}

/// The types with one of these names, and their upgrades. No names are all types.
pub fn select(table: Table, names: &[String]) -> Types {
    let upgrades = |base: &String| names.iter().any(|name| same(name, base));
    if names.is_empty() {
        Types::MAX
    } else {
        table.select(names) | table.types(|unit| unit.upgrade_of.as_ref().is_some_and(upgrades))
    }
}
