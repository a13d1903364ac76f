//! Resolves a battle without a game, in which each unit brings its own hit chance.

use super::setup::{Force, Group, HitKind, Pair, Rules, Setup, Types};
use super::{Battle, Side, Stats, Unit, refuse};
use crate::error::limits;
use crate::error::{At, Error, Result, shown};

const ORDINARY: Types = 1;
const FIRST_STRIKER: Types = 2;
const NEEDS_GAME: &str = "this is only for a battle that names its game";

pub fn resolve(battle: &Battle) -> Result<Setup> {
    refuse(battle.theatre.is_some(), "theatre", NEEDS_GAME)?;
    refuse(battle.options.keep_land_unit, "options.keepLandUnit", NEEDS_GAME)?;
    battle.options.refuse_comparison()?;
    Setup {
        forces: Pair::try_from_fn(|role| force(battle.side(role)))?,
        rules: Rules {
            hit_kinds: vec![HitKind::unrestricted(ORDINARY | FIRST_STRIKER)],
            first_strikers: FIRST_STRIKER,
            ..Rules::default()
        },
        volleys: Vec::new(),
        bombardment: Vec::new(),
        retreat: battle.retreat_rule()?,
        low_luck: battle.options.low_luck,
        comparison: None,
    }
    .checked()
}

fn force(side: &Side) -> Result<Force> {
    refuse(side.submerge, "submerge", NEEDS_GAME)?;
    let groups =
        side.units.iter().enumerate().map(|(index, unit)| group(index, unit).at_entry("units", index));
    let mut groups = groups.collect::<Result<Vec<_>>>()?;
    groups.retain(|group| group.count > 0);
    Ok(Force { groups, listed: side.units.len(), ..Force::default() })
}

fn group(listed: usize, unit: &Unit) -> Result<Group> {
    refuse(
        unit.r#type.is_some(),
        "type",
        "a unit has a type only in a battle that names its game; add game, or give hit",
    )?;
    refuse(unit.hits_on.is_some(), "hitsOn", "this is only for a typed unit; give the chance as hit")?;
    refuse(unit.modifier.is_some(), "modifier", "this is only for a typed unit; change hit instead")?;
    refuse(unit.damage.is_some(), "damage", "this is only for a typed unit; lower hp instead")?;
    let chance = unit
        .hit
        .ok_or_else(|| Error::invalid("this is required, but missing: a chance from 0 to 1").at("hit"))?
        .get();
    // Any rarer, and the expected number of rounds could overflow.
    if chance > 0.0 && chance < 0.1f64.powi(limits::RAREST_HIT_DIGITS.most as i32 + 1) {
        return Err(Error::too_large(shown(chance), limits::RAREST_HIT_DIGITS).at("hit"));
    }
    let Stats { dice, hit_points, cost } = Stats::BASIC.with(unit.dice, unit.hp, unit.cost)?;
    let r#type = if unit.first_strike == Some(true) { FIRST_STRIKER } else { ORDINARY };
    Ok(Group {
        listed,
        r#type,
        count: unit.checked_count()?,
        hit_points,
        cost,
        dice,
        chance,
        supported_chance: None,
    })
}
