//! One side's listed units as a force: with their overrides applied, and in their order of loss.

use super::battle::Setting;
use crate::error::{At, Error, Result, refuse};
use crate::input::{LossOrder, Role, Stats, Unit};
use crate::plan::mechanics::Draft;
use crate::plan::mechanics::effects::{self, Action, Held};
use crate::plan::mechanics::initiative::{self, Blueprint, NOT_IN_TURN, ONLY_IN_TURN};
use crate::plan::mechanics::table::{Table, UnitType};
use crate::plan::{COMBAT, Force, Group, Roll, Types};

pub fn force(draft: &Draft, setting: &Setting, role: Role, held: &[Held], muted: Types) -> Result<Force> {
    let Setting { theatre, musters, .. } = setting;
    let (muster, side) = (&musters[role], draft.sides[role]);
    let table = Table { units: &muster.rows, ..draft.table };
    let (admitted, lost_last) = (theatre.admitted(table, role, held).all, table.select(&theatre.lost_last));
    let standing = |action| {
        let applies = move |held: &&Held| held.subject == role && held.rule.r#do == action;
        held.iter()
            .filter(applies)
            .filter(|held| musters[held.owner].meets(held.rule, table))
            .map(|held| held.rule)
    };
    // The usual places are doubled, which leaves room between them for units that an effect lets in.
    let place = |row: usize| {
        let joined = || {
            let rule = standing(Action::Join).find(|rule| rule.types(table) & 1 << row != 0)?;
            let after = if rule.after.is_empty() { 0 } else { effects::select(table, &rule.after) };
            let before = (0..table.units.len()).filter(|row| after & 1 << row != 0);
            Some(
                before
                    .filter_map(|row| theatre.rank(role, &table.units[row]))
                    .max()
                    .map_or(0, |rank| 2 * rank + 2),
            )
        };
        theatre.rank(role, &table.units[row]).map(|rank| 2 * rank + 1).or_else(joined)
    };

    let (mut groups, mut keys) = (Vec::new(), Vec::new());
    for (listed, (unit, &row)) in side.units.iter().zip(&muster.types).enumerate() {
        let place = place(row);
        let checked = || {
            if unit.checked_count()? > 0 && admitted & 1 << row == 0 {
                return Err(theatre.does_not_take(table, role, row, admitted).at("type"));
            }
            group(draft, setting, role, unit, row, place)
        };
        let group = Group { listed, ..checked().at_entry("units", listed)? };
        if group.count > 0 {
            let key = (
                !group.fights,
                group.r#type & lost_last != 0,
                place.filter(|_| side.order == LossOrder::Usual),
            );
            let place = keys.partition_point(|earlier| *earlier <= key);
            keys.insert(place, key);
            groups.insert(place, group);
        }
    }

    for rule in standing(Action::Gain) {
        let (kind, types) = (draft.ability(rule.ability.as_deref().unwrap_or_default()), rule.types(table));
        let roll = Roll {
            kind,
            faces: table.dice.faces(rule.hits_on.unwrap_or(1)),
            dice: rule.amount.unwrap_or(1) as u32,
        };
        if rule.units.is_empty() {
            let (listed, sides) = (usize::MAX, table.dice.sides as f64);
            groups.push(Group {
                listed,
                count: 1,
                hit_points: 1,
                sides,
                rolls: vec![roll],
                ..Group::default()
            });
        } else {
            let lacking = groups.iter_mut().filter(|group| group.is(types) && group.roll(kind).is_none());
            lacking.for_each(|group| group.rolls.push(roll));
        }
    }
    for group in groups.iter_mut().filter(|group| group.r#type & muted != 0) {
        group.rolls.retain(|roll| roll.kind == COMBAT);
    }
    if draft.options.keep_land_unit && role == Role::Attacker {
        keep_one(&mut groups, table.select(&theatre.captures));
    }
    Ok(Force { groups, listed: side.units.len(), holds_sustain: side.hold_sustain })
}

/// Moves one unit of the last group of these types to the very end of the order of loss.
fn keep_one(groups: &mut Vec<Group>, types: Types) {
    if let Some(place) = groups.iter().rposition(|group| group.fights && group.r#type & types != 0) {
        groups[place].count -= 1;
        groups.insert(
            groups.partition_point(|group| group.fights),
            Group { count: 1, ..groups[place].clone() },
        );
        groups.retain(|group| group.count > 0);
    }
}

/// `place` is its type's in the usual order of loss, if it fights.
fn group(
    draft: &Draft,
    setting: &Setting,
    role: Role,
    unit: &Unit,
    index: usize,
    place: Option<usize>,
) -> Result<Group> {
    let Setting { game, theatre, musters } = setting;
    let (row, r#type, count, fights) =
        (&musters[role].rows[index], 1 << index, unit.checked_count()?, place.is_some());
    check_overrides(setting, row, unit)?;
    let why =
        ("needs-hits-on", "this unit's value varies, so it is required: give the value that the game prints");
    refuse(row.needs_hits_on && unit.hits_on.is_none() && count > 0 && fights, "hitsOn", why)?;
    let seaborne = unit.seaborne == Some(true) && count > 0;
    refuse(
        seaborne && role == Role::Defender,
        "seaborne",
        ("defender-lands", "only the attacker's units land"),
    )?;
    let cannot_land = seaborne && draft.table.select(&theatre.seaborne) & r#type == 0;
    refuse(cannot_land, "seaborne", ("cannot-land", "this type cannot land from the sea in this theatre"))?;

    let blueprint = match theatre.initiative {
        Some(_) => Blueprint::new(&game.weapons, row, unit, place.unwrap_or(0))?,
        None => Blueprint::default(),
    };
    let stats = Stats::BASIC.with(row.dice, row.hp, row.cost)?;
    let Stats { dice, hit_points, cost } =
        stats.with(unit.dice, unit.hp.or(unit.hull.map(|hull| hull + 1)), unit.cost)?;
    let damage = unit.damage.unwrap_or(0);
    if damage >= hit_points.into() {
        let message = ("too-damaged", "{value} is not less than the unit's {most} hit points");
        return Err(Error::new(message, &[&damage, &hit_points]).at("damage"));
    }

    let (die, printed, modifier) = (game.dice.of(row), row.value(role), unit.modifier.unwrap_or(0) as f64);
    // A unit with no roll in the rounds takes its overrides in its volleys instead.
    let overrides_volleys = !fights || (printed.is_none() && !row.needs_hits_on && !row.abilities.is_empty());
    let faces = match unit.hits_on.or(printed).filter(|_| !overrides_volleys) {
        // A compared die has no chance of its own, but every one can score.
        _ if die.compares() => 1.0,
        Some(value) => die.faces(value) + modifier,
        None => f64::NEG_INFINITY,
    };
    let mut rolls = Vec::from_iter(fights.then_some(Roll { kind: COMBAT, faces, dice }));
    for ability in &row.abilities {
        let (overrides, modifier) =
            if overrides_volleys { (unit, modifier) } else { (&Unit::default(), 0.0) };
        rolls.push(Roll {
            kind: draft.ability(&ability.name),
            faces: die.faces(overrides.hits_on.unwrap_or(ability.hits_on)) + modifier,
            dice: overrides.dice.or(ability.dice).unwrap_or(1) as u32,
        });
    }
    Ok(Group {
        listed: 0,
        r#type,
        count,
        hit_points,
        damage: damage as u32,
        cost,
        fights,
        seaborne,
        landed: seaborne || draft.sides[role].units.iter().all(|unit| unit.seaborne.is_none()),
        sides: die.sides as f64,
        modifier,
        rolls,
        holds: row.holds.iter().map(|capacity| capacity.lower(draft.table)).collect(),
        blueprint,
    })
}

fn check_overrides(Setting { game, theatre, .. }: &Setting, row: &UnitType, unit: &Unit) -> Result<()> {
    let why = ("typed-hit", "a typed unit takes hitsOn, the value as the game prints it, and not a chance");
    refuse(unit.hit.is_some(), "hit", why)?;
    refuse(
        unit.first_strike.is_some(),
        "firstStrike",
        ("typed-first-strike", "the game decides which types strike first"),
    )?;
    let why = (
        "compared-modifier",
        "dice are compared in this game; use options.attackerBonus or options.defenderBonus",
    );
    refuse(unit.modifier.is_some() && game.dice.compares(), "modifier", why)?;
    if theatre.initiative.is_some() {
        refuse(unit.hits_on.is_some(), "hitsOn", NOT_IN_TURN)?;
        refuse(unit.modifier.is_some(), "modifier", NOT_IN_TURN)?;
        refuse(unit.dice.is_some(), "dice", NOT_IN_TURN)?;
        refuse(
            unit.hp.is_some() && unit.hull.is_some(),
            "hull",
            ("hull-and-hp", "give hull or hp, but not both"),
        )?;
    } else if let Some(key) = initiative::key_given(unit) {
        return Err(Error::new(ONLY_IN_TURN, &[]).at(key));
    }
    unit.hits_on.map_or(Ok(()), |value| game.dice.of(row).check_value(value)).at("hitsOn")
}
