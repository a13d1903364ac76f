//! The format of a rule set. These types are the source of its JSON Schema and its TypeScript types.

use std::sync::{Arc, OnceLock};

use crate::input::Role;
use crate::input::names::Named;
use crate::plan::mechanics::capacity::Stranded;
use crate::plan::mechanics::defenceless::Defenceless;
use crate::plan::mechanics::effects::{Effect, Faction};
use crate::plan::mechanics::initiative::{Initiative, Weapon};
use crate::plan::mechanics::raid::RaidRule;
use crate::plan::mechanics::retreat::RetreatRule;
use crate::plan::mechanics::support::Support;
use crate::plan::mechanics::table::{DiceRule, Table, UnitType};
use crate::plan::mechanics::targeting::Targeting;
use crate::plan::mechanics::volleys::OpeningVolley;
use crate::plan::mechanics::{format_types, is_false};

format_types! {
    /// A game: a table of units over a closed set of mechanics. A list of names in a theatre's mechanics
    /// may hold both unit types and classes.
    pub struct RuleSet {
        /// Where editors find the JSON Schema.
        #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
        pub(crate) schema: Option<String>,
        /// The version of this format: 1 or 2.
        pub(crate) format_version: u64,
        /// A short name for programs and links.
        pub(crate) id: String,
        /// The name to show.
        pub(crate) name: String,
        /// Other names by which a battle may choose it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) aliases: Vec<String>,
        /// What costs are counted in.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) currency: Option<String>,
        /// Shown beside the attacker's units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) attacker_note: Option<String>,
        /// How dice are read.
        pub(crate) dice: DiceRule,
        /// Every type of unit.
        pub(crate) units: Vec<UnitType>,
        /// The kinds of battle.
        pub(crate) theatres: Arc<Vec<Theatre>>,
        /// The kinds of cannon and missile.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) weapons: Vec<Weapon>,
        /// What a side may play as.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) factions: Arc<Vec<Faction>>,
        /// What a side may bring.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) effects: Arc<Vec<Effect>>,
        /// How a factory is bombed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) raid: Option<RaidRule>,
        /// The units that stay behind when an army advances: 0, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub(crate) leave: Option<u64>,
        /// Whether damage is repaired between the battles of a campaign.
        #[serde(default, skip_serializing_if = "is_false")]
        pub(crate) repairs: bool,
        /// Searches play thousands of battles, so the rule set is checked only for the first.
        #[serde(skip)]
        pub(super) verdict: OnceLock<crate::error::Result<()>>,
    }

    /// A kind of battle, and the mechanics that hold in it.
    #[derive(Default)]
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
        /// Units that may be listed, though they neither fight nor fire here.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub bystanders: Vec<String>,
        /// Fired in this order before round one. A type with the ability may be listed just to fire it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub volleys: Vec<OpeningVolley>,
        /// Units that raise the value of others.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub support: Option<Support>,
        /// More of the same, applied after `support`. A unit takes only one.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub supports: Vec<Support>,
        /// Units that cannot hit everything.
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
        /// Who may retreat, and when. If absent, the attacker may, after any round.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub retreat: Option<RetreatRule>,
        /// Attacking units that can land from the sea.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub seaborne: Vec<String>,
        /// Units that need to be carried.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub stranded: Option<Stranded>,
        /// The most dice that a side rolls at once in a round, its best first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub most_dice: Option<u64>,
        /// A battle that is still going after so many rounds is a stalemate.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub most_rounds: Option<u64>,
        /// Groups fire in turn, in place of both sides at once.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub initiative: Option<Initiative>,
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

    pub(crate) fn table(&self) -> Table<'_> {
        Table { dice: &self.dice, units: &self.units }
    }

    pub(super) fn named(&self) -> Named<'_> {
        Named::new(&self.id, Some(&self.name), &self.aliases)
    }
}

impl Theatre {
    pub fn order(&self, role: Role) -> &[String] {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}
