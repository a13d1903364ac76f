//! The steps that follow a campaign's first battle. "We" are that battle's attacker.

use serde::{Deserialize, Deserializer};

use super::{Keys, Options, Retreat, Side, Tagged, Value, tagged};
use crate::error::{Error, Result};

/// A further battle of a campaign.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CampaignStep {
    /// Who attacks, and where.
    #[cfg_attr(feature = "wasm", serde(flatten), tsify(type = "(StepKind)"))]
    pub kind: StepKind,
    /// They join the survivors, if the step is fought.
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub reinforcements: Option<Side>,
    /// When this step's attacker retreats.
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub retreat: Option<Retreat>,
    /// If absent, the first battle's low luck and stranding still hold.
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub options: Option<Options>,
    /// In a game that repairs between battles: nothing is repaired before this one.
    #[cfg_attr(feature = "wasm", serde(rename = "keepDamage"), tsify(optional))]
    pub keep_damage: bool,
}

tagged! {
    #[tag = "kind"]
    /// Who attacks in a step, and where.
    #[non_exhaustive]
    pub enum StepKind {
        /// We attack again, if they still hold the territory.
        Wave {
            /// Our further units.
            attacker: Side,
        },
        /// They attack, if we hold it.
        Counter {
            /// Their units.
            attacker: Side,
        },
        /// Our survivors attack the next territory, if we hold this one.
        Advance {
            /// Who holds the next territory.
            defender: Side,
            /// So many stay behind, from the front of the order of loss. If absent, the game's number.
            #[serde(default)]
            leave: Option<u64>,
            /// Another theatre, which makes it an invasion.
            #[serde(default)]
            theatre: Option<String>,
            /// In an invasion: the units on board. As many land as the survivors can carry.
            #[serde(default)]
            cargo: Option<Box<Side>>,
        },
    }
}

impl CampaignStep {
    /// A step without reinforcements, or orders of its own.
    pub fn new(kind: StepKind) -> Self {
        Self { kind, reinforcements: None, retreat: None, options: None, keep_damage: false }
    }

    fn take(keys: &mut Keys) -> Result<Self> {
        Ok(Self {
            kind: StepKind::take(keys)?,
            reinforcements: keys.take_optional("reinforcements")?,
            retreat: keys.take_optional("retreat")?,
            options: keys.take_optional("options")?,
            keep_damage: keys.take_optional("keepDamage")?.unwrap_or(false),
        })
    }
}

impl<'de> Deserialize<'de> for CampaignStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Keys::read(&Value::deserialize(deserializer)?, Self::take).map_err(Error::for_serde)
    }
}
