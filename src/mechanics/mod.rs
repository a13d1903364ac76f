//! The mechanics that a theatre can have. Each has a file with its part of the rule-set format, its check, and the
//! steps that it adds to a plan. This file is the one list of them: their keys, and their order of play.

pub mod capacity;
pub mod combat;
pub mod comparison;
pub mod defenceless;
pub mod draft;
pub mod effects;
pub mod ending;
pub mod first_strike;
mod group_retreat;
pub mod initiative;
mod leaders;
pub mod parts;
pub mod raid;
pub mod retreat;
mod roll_cards;
pub mod submerge;
pub mod support;
pub mod table;
pub mod targeting;
mod toll;
pub mod volleys;

use draft::Mechanic;
use table::{DiceRule, Table, UnitType};

use crate::error::Result;
use crate::input::names::same;
use crate::input::{Keys, Role, Value, format_types};
use crate::plan::Types;

format_types! {
    /// The keys that any theatre can have.
    #[derive(Default)]
    #[cfg_attr(feature = "wasm", tsify(rename = "TheatreBasics"))]
    pub struct Theatre {
        /// The name by which battles choose it.
        pub id: String,
        /// The name to show, if not the id.
        #[serde(default)]
        pub name: Option<String>,
        /// The types that can attack, in their usual order of loss.
        pub attacker: Vec<String>,
        /// The types that can defend, in their usual order of loss.
        pub defender: Vec<String>,
        /// Units that may be listed, though they neither fight nor fire here.
        #[serde(default)]
        pub bystanders: Vec<String>,
        /// Units that are lost last, whatever order a side lists.
        #[serde(default)]
        pub lost_last: Vec<String>,
        /// Attacking units that can land from the sea.
        #[serde(default)]
        pub seaborne: Vec<String>,
        /// Whether all such units count as seaborne once one lands or a ship bombards. Ships then fire only beside a unit that captures.
        #[serde(default)]
        pub all_seaborne: bool,
        /// Fired in this order before round one. A type with the ability may be listed just to fire it.
        #[serde(default)]
        pub volleys: Vec<volleys::OpeningVolley>,
        /// Units that can capture the ground. With any, results report `captures`.
        #[serde(default)]
        pub captures: Vec<String>,
        /// Who may retreat, and when. If absent, the attacker may, after any round.
        #[serde(default)]
        pub retreat: Option<retreat::RetreatRule>,
        /// Units that need to be carried.
        #[serde(default)]
        pub stranded: Option<capacity::Stranded>,
        /// Units that stay for the next battle of a campaign only if the survivors have room for them.
        #[serde(default)]
        pub carried: Vec<String>,
        /// The defender's units outside the battle that go to an attacker who succeeds.
        #[serde(default)]
        pub spoils: Vec<String>,
        /// A battle that is still going after so many rounds is a stalemate.
        #[serde(default)]
        pub most_rounds: Option<u64>,
        #[serde(skip)]
        pub combat: Combat,
    }

    /// The further keys of a theatre in which both sides roll to hit at once.
    #[derive(Default)]
    #[serde(default)]
    pub struct Simultaneous {
        /// Units that raise the value of others, applied in this order. A unit takes only one.
        pub supports: Vec<support::Support>,
        /// Units that cannot hit everything.
        pub targeting: Vec<targeting::Targeting>,
        /// Units that fire first, in each round that the enemy starts without a detector.
        pub first_strike: Vec<String>,
        /// The only side whose units do. If absent, both.
        pub first_strike_side: Option<Role>,
        /// Whether they fire first against a detector too, which then only lets its side's other units fire back though they are sunk.
        pub detected_fire_first: bool,
        /// Units that leave the battle if their side says `submerge`, once the enemy has no detector.
        pub submerge: Vec<String>,
        /// Units that deny the enemy first strikes and submerging.
        pub detectors: Vec<String>,
        /// Units that a defender loses at once when it has nothing else.
        pub defenceless: Option<defenceless::Defenceless>,
        /// The most dice that a side rolls at once in a round, its best first.
        pub most_dice: Option<u64>,
        /// Whether the defender picks its casualties before it rolls back. If not, both roll, and the attacker picks first.
        pub attacker_rolls_first: bool,
        /// Units that each have one miss rolled again. Outside the battle, they fall with their army. It needs `mostDice`.
        pub leaders: Vec<String>,
        /// After each round the attacker must retreat, unless one of these units spends a spare hit point.
        pub toll: Vec<String>,
        /// What the ground does to the dice: rules at `roll`, which each side has.
        pub rules: Vec<effects::Rule>,
    }
}

/// How a theatre's rounds are fought. Each kind has keys of its own, which are unknown keys in the others.
#[derive(Clone, Debug, Default)]
pub enum Combat {
    Simultaneous(Box<Simultaneous>),
    InTurn(initiative::Initiative),
    #[default]
    Compared,
}

impl Theatre {
    /// Shows `visit` each mechanic, in the order of play, with the key that its faults are reported under.
    pub fn each_mechanic(&self, mut visit: impl FnMut(&str, &dyn Mechanic) -> Result<()>) -> Result<()> {
        let beside = if self.all_seaborne { &self.captures[..] } else { &[] };
        let volleys =
            |in_combat| volleys::Volleys { all: &self.volleys, in_combat, attackers: &self.attacker, beside };
        visit("stranded", &capacity::Carrying(self.stranded.as_ref()))?;
        visit("", &effects::Effects::BeforeVolleys)?;
        visit("volleys", &volleys(false))?;
        visit("", &effects::Effects::AtStartAndInRounds)?;
        visit("volleys", &volleys(true))?;
        match &self.combat {
            Combat::Compared => visit("", &comparison::Compared)?,
            Combat::InTurn(initiative) => visit("initiative", initiative)?,
            Combat::Simultaneous(keys) => {
                let detectors = &keys.detectors;
                visit(
                    "",
                    &combat::CombatVolleys {
                        most_dice: keys.most_dice,
                        detectors,
                        attacker_rolls_first: keys.attacker_rolls_first,
                    },
                )?;
                visit("targeting", &targeting::Targets(&keys.targeting))?;
                visit("", &support::Granted)?;
                visit("supports", &keys.supports)?;
                let splits = [("targeting", keys.targeting.len()), ("firstStrike", keys.first_strike.len())];
                let split_by = splits.into_iter().find(|split| split.1 > 0).map(|split| split.0);
                visit("", &leaders::Leaders { units: &keys.leaders, most_dice: keys.most_dice, split_by })?;
                visit(
                    "firstStrike",
                    &first_strike::FirstStrike {
                        units: &keys.first_strike,
                        side: keys.first_strike_side,
                        is_always: keys.detected_fire_first,
                    },
                )?;
                visit("defenceless", &keys.defenceless)?;
                visit("submerge", &submerge::Submerge { units: &keys.submerge, detectors })?;
            }
        }
        visit("", &ending::End { captures: &self.captures, most_rounds: self.most_rounds })?;
        visit("retreat", &retreat::Retreats(self.retreat.as_ref()))?;
        visit("toll", &toll::Toll(self.simultaneous().map_or(&[], |keys| &keys.toll)))
    }

    /// Its kind follows from the game's dice, and from whether it has the key `initiative`.
    pub fn read(theatre: &Value, dice: &DiceRule) -> Result<Self> {
        Keys::read(theatre, |keys| {
            let basics: Self = keys.take()?;
            let combat = match if dice.compares() { None } else { keys.take_optional("initiative")? } {
                Some(initiative) => Combat::InTurn(initiative),
                None if dice.compares() => Combat::Compared,
                None => Combat::Simultaneous(keys.take()?),
            };
            Ok(Self { combat, ..basics })
        })
    }

    pub fn simultaneous(&self) -> Option<&Simultaneous> {
        if let Combat::Simultaneous(keys) = &self.combat { Some(keys) } else { None }
    }

    pub fn leaders(&self, table: Table) -> Types {
        self.simultaneous().map_or(0, |keys| table.select(&keys.leaders))
    }

    pub fn rules(&self) -> &[effects::Rule] {
        self.simultaneous().map_or(&[], |keys| &keys.rules)
    }

    pub fn is_in_turn(&self) -> bool {
        matches!(self.combat, Combat::InTurn(_))
    }

    pub fn order(&self, role: Role) -> &[String] {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }

    /// A type's place in the usual order of loss, if it fights here.
    pub fn rank(&self, role: Role, unit: &UnitType) -> Option<usize> {
        self.order(role).iter().position(|name| same(name, &unit.r#type))
    }
}
