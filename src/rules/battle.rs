//! A battle as the caller describes it.

use serde::Deserialize;

use super::format::{RuleSet, Theatre};
use super::muster::Muster;
use super::{Game, lower, plain, theatre};
use crate::error::{At, Result, limits, refuse};
use crate::input::{CampaignStep, Options, Pair, Role, Side};
use crate::plan::Plan;

/// Two sides that fire at each other, round after round.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Battle {
    /// A built-in game's id, or a rule set. Without it, each unit brings its own hit chance.
    #[serde(default)]
    pub game: Option<Game>,
    /// Where in the game the battle is fought. Inferred from the units where that is unambiguous.
    #[serde(default)]
    pub theatre: Option<String>,
    /// The side that moves in.
    pub attacker: Side,
    /// The side that is there.
    pub defender: Side,
    /// Variants of the rules.
    #[serde(default)]
    pub options: Options,
    /// The steps that follow, which make it a campaign.
    #[serde(default)]
    pub then: Vec<CampaignStep>,
}

/// A battle's game, once its names have been looked up.
pub(crate) struct Setting<'a> {
    pub game: &'a RuleSet,
    pub theatre: &'a Theatre,
    pub musters: Pair<Muster<'a>>,
}

impl Battle {
    pub(crate) fn sides(&self) -> Pair<&Side> {
        Pair([&self.attacker, &self.defender])
    }

    pub(crate) fn side_mut(&mut self, role: Role) -> &mut Side {
        match role {
            Role::Attacker => &mut self.attacker,
            Role::Defender => &mut self.defender,
        }
    }

    /// Absent without a game.
    pub(crate) fn setting(&self) -> Result<Option<Setting<'_>>> {
        Pair::try_from_fn(|role| limits::GROUPS.check_length(&self.sides()[role].units).at("units"))?;
        let Some(game) = self.game.as_ref().map(Game::rule_set).transpose()? else { return Ok(None) };
        let musters = Pair::try_from_fn(|role| Muster::new(game, self.sides()[role]))?;
        let theatre = theatre::choose(game, &musters, self.theatre.as_deref())?;
        Ok(Some(Setting { game, theatre, musters }))
    }

    /// The theatre that the battle names or implies, if it has a game.
    pub(crate) fn theatre_id(&self) -> Result<Option<String>> {
        Ok(self.setting()?.map(|setting| setting.theatre.id.clone()))
    }

    /// A campaign's first battle.
    pub(crate) fn first(&self) -> Self {
        Self { then: Vec::new(), ..self.clone() }
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        let why = ("one-battle", "this question is about one battle; ask campaign for the steps that follow");
        refuse(!self.then.is_empty(), "then", why)?;
        match self.setting()? {
            Some(setting) => lower::plan(self, &setting),
            None => plain::plan(self),
        }
    }
}
