//! The format of a rule set. These types are the source of its JSON Schema and its TypeScript types.

use serde::{Deserialize, Serialize};

use crate::Role;

/// Applies what every part of the format has in common.
macro_rules! format_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Deserialize, Serialize)]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        $item
    )*};
}

fn is_false(flag: &bool) -> bool {
    !flag
}

format_types! {
    /// A game: a table of units over a closed set of mechanics. A list of names in a theatre's mechanics
    /// may hold both unit types and classes.
    pub struct RuleSet {
        /// Where editors find the JSON Schema.
        #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
        pub(super) schema: Option<String>,
        /// The version of this format: 1.
        pub(super) format_version: u64,
        /// A short name for programs and links.
        pub(super) id: String,
        /// The name to show.
        pub(super) name: String,
        /// Shown beside the attacker's units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(super) attacker_note: Option<String>,
        /// How dice are read.
        pub(super) dice: DiceRule,
        /// Every type of unit.
        pub(super) units: Vec<UnitType>,
        /// The kinds of battle.
        pub(super) theatres: Vec<Theatre>,
    }

    /// How dice are read.
    pub struct DiceRule {
        /// The faces of a die, numbered from 1.
        pub sides: u64,
        /// What makes a hit.
        pub hit: HitRule,
        /// With `compare`: the most dice that the attacker rolls.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub attacker_dice: Option<u64>,
        /// With `compare`: the most dice that the defender rolls.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub defender_dice: Option<u64>,
    }

    /// What makes a hit.
    #[derive(Copy, PartialEq)]
    pub enum HitRule {
        /// A die that shows the unit's value or less.
        AtMost,
        /// A die that shows the unit's value or more.
        AtLeast,
        /// Both sides sort their dice and compare them in pairs. The defender wins ties.
        Compare,
    }

    /// A row of the unit table.
    pub struct UnitType {
        /// The name by which battles list it.
        pub r#type: String,
        /// The name to show, if not the type.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Names by which mechanics can refer to several types at once.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub classes: Vec<String>,
        /// Its value when attacking. Without one, it does not fire.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub attack: Option<u64>,
        /// Its value when defending. Without one, it does not fire.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub defence: Option<u64>,
        /// Whether each battle must give the value, as `hitsOn`.
        #[serde(default, skip_serializing_if = "is_false")]
        pub needs_hits_on: bool,
        /// Dice in each round: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub dice: Option<u64>,
        /// Hit points: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub hp: Option<u64>,
        /// Cost: 0, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cost: Option<f64>,
        /// What it fires in opening volleys.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub abilities: Vec<Ability>,
    }

    /// A unit's part in an opening volley.
    pub struct Ability {
        /// The name by which volleys call on it.
        pub name: String,
        /// Its value.
        pub hits_on: u64,
        /// Its dice: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub dice: Option<u64>,
    }

    /// A kind of battle, and the mechanics that hold in it.
    pub struct Theatre {
        /// The name by which battles choose it.
        pub id: String,
        /// The name to show, if not the id.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// The types that can attack, in their usual order of loss.
        pub attacker: Vec<String>,
        /// The types that can defend, in their usual order of loss.
        pub defender: Vec<String>,
        /// Fired in this order before round one. A type with the ability may be listed just to fire it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub volleys: Vec<OpeningVolley>,
        /// Units that raise the value of others.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub support: Option<Support>,
        /// Units that cannot hit everything. Their hits are assigned in this order, before the rest.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub targeting: Vec<Targeting>,
        /// Units that fire first, in each round that the enemy starts without a detector.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub first_strike: Vec<String>,
        /// Units that leave the battle if their side says `submerge`, once the enemy has no detector.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub submerge: Vec<String>,
        /// Units that deny the enemy first strikes and submerging.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub detectors: Vec<String>,
        /// Units that are lost last, whatever order a side lists.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub lost_last: Vec<String>,
        /// Units that a defender loses at once when it has nothing else.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub defenceless: Option<Defenceless>,
        /// Units that can capture the ground. With any, results report `captures`.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub captures: Vec<String>,
    }

    /// Fire before the rounds.
    pub struct OpeningVolley {
        /// The ability that fires.
        pub ability: String,
        /// The side that fires. If absent, both do at once.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Role>,
        /// The only units that it can hit. If absent, any.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub targets: Option<Vec<String>>,
        /// Whether it rolls at most one die for each target.
        #[serde(default, skip_serializing_if = "is_false")]
        pub one_die_per_target: bool,
        /// It does not fire at a side that lists one of these.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub blocked_by: Vec<String>,
        /// A side that lists one of these is never blocked.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub unblocked_by: Vec<String>,
        /// Whether its dice join round one, so that its victims still fire. Only for the attacker's units
        /// that stay outside the battle, and for any target.
        #[serde(default, skip_serializing_if = "is_false")]
        pub joins_round_one: bool,
    }

    /// Each unit of one kind raises the value of one unit of another, counted anew every round.
    pub struct Support {
        /// The side that has it. If absent, both do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Role>,
        /// The units that give support.
        pub from: Vec<String>,
        /// The units that take it.
        pub to: Vec<String>,
        /// Their value while supported, unless their own is better.
        pub hits_on: u64,
    }

    /// A kind of hit that not every unit can take.
    pub struct Targeting {
        /// The units that score it.
        pub units: Vec<String>,
        /// The units that never take it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub cannot_hit: Vec<String>,
        /// The units that take it only while the firing side has a detector.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub needs_detector_to_hit: Vec<String>,
    }

    /// Units that cannot hold out alone.
    pub struct Defenceless {
        /// Which they are.
        pub units: Vec<String>,
        /// Whether they are lost only to an attacker that can hit them.
        #[serde(default, skip_serializing_if = "is_false")]
        pub only_under_fire: bool,
    }
}

impl RuleSet {
    /// The short name by which a battle chooses a built-in game.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name to show.
    pub fn name(&self) -> &str {
        &self.name
    }
}
