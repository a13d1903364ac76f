//! A battle without a game, in which each unit brings its own hit chance.

use super::format::Theatre;
use super::{Battle, lower};
use crate::error::{At, Error, Message, Result, limits, refuse, shown};
use crate::input::{Pair, Side, Stats, Unit};
use crate::plan::mechanics::table::{DiceRule, HitRule, Table};
use crate::plan::mechanics::{Draft, initiative};
use crate::plan::{COMBAT, Force, Group, Plan, Roll, Types};

const ORDINARY: Types = 1;
const FIRST_STRIKER: Types = 2;
const NEEDS_GAME: Message = ("needs-game", "this is only for a battle that names its game");
const NO_DIE: DiceRule =
    DiceRule { sides: 1, hit: HitRule::AtMost, attacker_dice: None, defender_dice: None };
/// Any rarer, and the expected number of rounds could overflow. This is the limit on a chance's decimal places.
const RAREST_HIT: f64 = 1e-101;

pub fn plan(battle: &Battle) -> Result<Plan> {
    refuse(battle.theatre.is_some(), "theatre", NEEDS_GAME)?;
    refuse(battle.options.keep_land_unit, "options.keepLandUnit", NEEDS_GAME)?;
    refuse(battle.options.stranded, "options.stranded", NEEDS_GAME)?;
    let mut draft = Draft::new(Table { dice: &NO_DIE, units: &[] }, battle.sides(), &battle.options, &[]);
    draft.plan.forces = Pair::try_from_fn(|role| force(battle.sides()[role]))?;
    lower::add_steps(draft, &Theatre::default(), &[], FIRST_STRIKER, Pair::default())
}

fn force(side: &Side) -> Result<Force> {
    refuse(side.submerge, "submerge", NEEDS_GAME)?;
    refuse(side.faction.is_some(), "faction", NEEDS_GAME)?;
    refuse(!side.effects.is_empty(), "effects", NEEDS_GAME)?;
    refuse(
        side.retreat.as_ref().is_some_and(|retreat| retreat.when_only.is_some()),
        "retreat.whenOnly",
        NEEDS_GAME,
    )?;
    let mut groups = Vec::new();
    for (index, unit) in side.units.iter().enumerate() {
        groups.push(group(index, unit).at_entry("units", index)?);
    }
    groups.retain(|group| group.count > 0);
    Ok(Force { groups, listed: side.units.len(), holds_sustain: side.hold_sustain })
}

fn group(listed: usize, unit: &Unit) -> Result<Group> {
    let why = ("plain-type", "a unit has a type only in a battle that names its game; add game, or give hit");
    refuse(unit.r#type.is_some(), "type", why)?;
    refuse(
        unit.hits_on.is_some(),
        "hitsOn",
        ("plain-hits-on", "this is only for a typed unit; give the chance as hit"),
    )?;
    refuse(
        unit.modifier.is_some(),
        "modifier",
        ("plain-modifier", "this is only for a typed unit; change hit instead"),
    )?;
    refuse(
        unit.damage.is_some(),
        "damage",
        ("plain-damage", "this is only for a typed unit; lower hp instead"),
    )?;
    if let Some(key) = initiative::key_given(unit).or(unit.seaborne.map(|_| "seaborne")) {
        return Err(Error::new(NEEDS_GAME, &[]).at(key));
    }
    let missing =
        || Error::new(("missing-hit", "this is required, but missing: a chance from 0 to 1"), &[]).at("hit");
    let chance = unit.hit.ok_or_else(missing)?.get();
    if chance > 0.0 && chance < RAREST_HIT {
        return Err(Error::too_large(shown(chance), limits::RAREST_HIT_DIGITS).at("hit"));
    }
    let Stats { dice, hit_points, cost } = Stats::BASIC.with(unit.dice, unit.hp, unit.cost)?;
    Ok(Group {
        listed,
        r#type: if unit.first_strike == Some(true) { FIRST_STRIKER } else { ORDINARY },
        count: unit.checked_count()?,
        hit_points,
        cost,
        fights: true,
        sides: 1.0,
        rolls: vec![Roll { kind: COMBAT, faces: chance, dice }],
        ..Group::default()
    })
}
