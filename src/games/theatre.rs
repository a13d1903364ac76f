//! Which units belong in a theatre, and which theatre a battle is in.

use super::rule_set::{Ability, OpeningVolley, RuleSet, Theatre, UnitType};
use crate::battle::setup::Pair;
use crate::battle::{Battle, Role, Unit};
use crate::error::{At, Error, Result, excerpt, listed, quoted};
use crate::input::names::{find, same};

impl UnitType {
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        [&self.r#type].into_iter().chain(&self.classes)
    }

    pub(super) fn ability(&self, volley: &OpeningVolley) -> Option<&Ability> {
        self.abilities.iter().find(|ability| same(&ability.name, &volley.ability))
    }
}

impl OpeningVolley {
    pub(super) fn is_fired_by(&self, role: Role) -> bool {
        self.side.is_none_or(|side| side == role)
    }
}

impl Theatre {
    pub(super) fn order(&self, role: Role) -> &[String] {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }

    /// A type's place in the usual order of loss, if it fights here.
    pub(super) fn rank(&self, role: Role, unit: &UnitType) -> Option<usize> {
        self.order(role).iter().position(|name| same(name, &unit.r#type))
    }

    pub(super) fn check_belongs(&self, game: &RuleSet, role: Role, unit: &UnitType) -> Result<()> {
        if self.admits(role, unit) {
            return Ok(());
        }
        let admitted =
            listed(game.units.iter().filter(|unit| self.admits(role, unit)).map(|unit| &*unit.r#type));
        let (unit, side, theatre) = (quoted(&unit.r#type), role.key(), excerpt(&self.id));
        Err(Error::invalid(format!(
            "{unit} does not belong with the {side} in the {theatre} theatre, which takes: {admitted}"
        )))
    }

    fn admits(&self, role: Role, unit: &UnitType) -> bool {
        let fires = |volley: &OpeningVolley| volley.is_fired_by(role) && unit.ability(volley).is_some();
        self.rank(role, unit).is_some() || self.volleys.iter().any(fires)
    }
}

pub fn type_of(game: &RuleSet, unit: &Unit) -> Result<usize> {
    match &unit.r#type {
        Some(name) => game.type_index(name),
        None => {
            let types = listed(game.units.iter().map(|unit| &*unit.r#type));
            Err(Error::invalid(format!("this is required in a game, but missing; the types are: {types}")))
        }
    }
    .at("type")
}

/// A listed group that has at least one unit.
struct Present<'a> {
    role: Role,
    unit: &'a UnitType,
}

/// The theatre that the battle names, or else the only one that suits its units.
pub fn choose<'a>(game: &'a RuleSet, battle: &Battle) -> Result<&'a Theatre> {
    let mut present = Vec::new();
    Pair::try_from_fn(|role| {
        battle.side(role).units.iter().enumerate().try_for_each(|(index, listed)| {
            let unit = &game.units[type_of(game, listed).at_entry("units", index)?];
            present.extend((listed.count != Some(0)).then_some(Present { role, unit }));
            Ok(())
        })
    })?;
    match &battle.theatre {
        Some(id) => {
            let index = find(&game.theatres, |theatre| &theatre.id, id, "a theatre of this game");
            Ok(&game.theatres[index.at("theatre")?])
        }
        None => infer(game, &present),
    }
}

fn infer<'a>(game: &'a RuleSet, present: &[Present]) -> Result<&'a Theatre> {
    // Ships beside aircraft could be bombarding, but the battle meant is the one in which more of them fight.
    let fit = |theatre: &Theatre| {
        let admitted = present.iter().filter(|group| theatre.admits(group.role, group.unit)).count();
        (admitted, present.iter().filter(|group| theatre.rank(group.role, group.unit).is_some()).count())
    };
    let best = game.theatres.iter().map(fit).max().unwrap_or_default();
    let fitting: Vec<&Theatre> = game.theatres.iter().filter(|theatre| fit(theatre) == best).collect();
    if fitting.len() > 1 && best.0 == present.len() {
        let ids = listed(fitting.iter().map(|theatre| &*theatre.id));
        return Err(Error::invalid(format!("these units could fight in more than one; name one of: {ids}"))
            .at("theatre"));
    }
    Ok(fitting[0])
}
