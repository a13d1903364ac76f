//! The steps that follow a campaign's first battle. "We" are that battle's attacker.

use serde::Deserialize;

use super::{Options, Retreat, Side};
use crate::error::{Error, MISSING, Result, refuse};

/// A further battle of a campaign.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CampaignStep {
    /// Who attacks, and where.
    pub kind: StepKind,
    /// In a wave or a counter-attack: who moves in.
    #[serde(default)]
    pub attacker: Option<Side>,
    /// In an advance: who holds the next territory.
    #[serde(default)]
    pub defender: Option<Side>,
    /// They join the survivors, if the step is fought.
    #[serde(default)]
    pub reinforcements: Option<Side>,
    /// In an advance: so many stay behind, from the front of the order of loss. If absent, the game's number.
    #[serde(default)]
    pub leave: Option<u64>,
    /// In an advance: another theatre, which makes it an invasion.
    #[serde(default)]
    pub theatre: Option<String>,
    /// In an invasion: the units on board. As many land as the survivors can carry.
    #[serde(default)]
    pub cargo: Option<Side>,
    /// When this step's attacker retreats.
    #[serde(default)]
    pub retreat: Option<Retreat>,
    /// If absent, the first battle's low luck and stranding still hold.
    #[serde(default)]
    pub options: Option<Options>,
}

/// Who attacks in a step, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum StepKind {
    /// We attack again, if they still hold the territory.
    Wave,
    /// They attack, if we hold it.
    Counter,
    /// Our survivors attack the next territory, if we hold this one.
    Advance,
}

impl CampaignStep {
    /// A step without any of its sides.
    pub fn new(kind: StepKind) -> Self {
        Self {
            kind,
            attacker: None,
            defender: None,
            reinforcements: None,
            leave: None,
            theatre: None,
            cargo: None,
            retreat: None,
            options: None,
        }
    }

    /// The side that comes as it is listed, once the keys have been checked against the kind.
    pub(crate) fn newcomers(&self) -> Result<&Side> {
        let advances = self.kind == StepKind::Advance;
        for (key, given) in [
            ("defender", self.defender.is_some()),
            ("leave", self.leave.is_some()),
            ("theatre", self.theatre.is_some()),
            ("cargo", self.cargo.is_some()),
        ] {
            refuse(given && !advances, key, ("only-in-advance", "this is only for an advance"))?;
        }
        let why =
            ("survivors-advance", "in an advance the survivors attack; add to them with reinforcements");
        refuse(advances && self.attacker.is_some(), "attacker", why)?;
        let (key, side) = if advances { ("defender", &self.defender) } else { ("attacker", &self.attacker) };
        side.as_ref().ok_or_else(|| Error::new(MISSING, &[]).at(key))
    }
}
