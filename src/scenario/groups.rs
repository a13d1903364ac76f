//! One side's listed units as a force: with their overrides applied, and in their order of loss.

use super::combatant::Listed;
use super::engagement::Engagement;
use crate::error::{At, Error, Result, excerpt, listed, quoted, refuse};
use crate::input::{LossOrder, Role, Stats, Unit};
use crate::mechanics::draft::Draft;
use crate::mechanics::effects::{self, Action, Held, Rule};
use crate::mechanics::initiative::{self, NOT_IN_TURN, ONLY_IN_TURN};
use crate::mechanics::table::UnitType;
use crate::plan::{Blueprint, COMBAT, Force, Group, Roll, Types};

pub fn force(draft: &Draft, battle: &Engagement, role: Role, held: &[Held]) -> Result<Force> {
    let (theatre, side, table) = (battle.theatre, &battle.sides[role], battle.table(role));
    let (admitted, lost_last) = (battle.admitted(role, held).all, table.select(&theatre.lost_last));
    let applies = |held: &&Held| {
        let is_standing = matches!(held.rule.action, Action::Join { .. } | Action::Gain { .. });
        is_standing && held.subject == role && battle.sides[held.owner].meets(held.rule, table)
    };
    let standing: Vec<&Rule> = held.iter().filter(applies).map(|held| held.rule).collect();

    let mut ranked = Vec::new();
    for (index, listed @ Listed { row, unit }) in side.units.iter().enumerate() {
        let place = place_in_order(battle, role, *row, &standing);
        let checked = || {
            if unit.checked_count()? > 0 && admitted & 1 << row == 0 {
                return Err(foreign(battle, role, *row, admitted).at("type"));
            }
            group(draft, battle, role, listed, place)
        };
        let group = Group { listed: index, ..checked().at_entry("units", index)? };
        let key =
            (!group.fights, group.r#type & lost_last != 0, place.filter(|_| side.order == LossOrder::Usual));
        ranked.extend((group.count > 0).then_some((key, group)));
    }
    ranked.sort_by_key(|(key, _)| *key);
    let mut groups: Vec<Group> = ranked.into_iter().map(|(_, group)| group).collect();

    for Rule { action, scope, .. } in standing {
        let Action::Gain { ability, hits_on, amount } = action else { continue };
        let roll = Roll {
            kind: draft.ability(ability),
            faces: table.dice.faces(*hits_on),
            dice: amount.unwrap_or(1) as u32,
        };
        if scope.units.is_empty() {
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
            let types = scope.types(table);
            let lacking =
                groups.iter_mut().filter(|group| group.is(types) && group.roll(roll.kind).is_none());
            lacking.for_each(|group| group.rolls.push(roll));
        }
    }
    for group in groups.iter_mut().filter(|group| group.r#type & draft.muted[role] != 0) {
        group.rolls.retain(|roll| roll.kind == COMBAT);
    }
    if battle.options.keep_land_unit && role == Role::Attacker {
        keep_one(&mut groups, table.select(&theatre.captures));
    }
    Ok(Force { groups, listed: side.units.len() })
}

/// A type's place in the usual order of loss, if it fights. The theatre's own places are doubled, which leaves room
/// between them for units that an effect lets in.
fn place_in_order(battle: &Engagement, role: Role, row: usize, standing: &[&Rule]) -> Option<usize> {
    let table = battle.table(role);
    let rank = |row: usize| battle.theatre.rank(role, &table.units[row]);
    let joined = |rule: &&Rule| match &rule.action {
        Action::Join { after } if rule.scope.types(table) & 1 << row != 0 => {
            let after = if after.is_empty() { 0 } else { effects::select(table, after) };
            let before = (0..table.units.len()).filter(|row| after & 1 << row != 0);
            Some(before.filter_map(rank).max().map_or(0, |rank| 2 * rank + 2))
        }
        _ => None,
    };
    rank(row).map(|rank| 2 * rank + 1).or_else(|| standing.iter().find_map(joined))
}

fn foreign(battle: &Engagement, role: Role, row: usize, admitted: Types) -> Error {
    let units = battle.table(role).units;
    let known = listed(
        units.iter().enumerate().filter(|(row, _)| admitted & 1 << row != 0).map(|(_, unit)| &*unit.r#type),
    );
    let message = (
        "foreign-type",
        "{value} does not belong with the {side} in the {theatre} theatre, which takes: {known}",
    );
    Error::new(message, &[&quoted(&units[row].r#type), &role.key(), &excerpt(&battle.theatre.id), &known])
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
    battle: &Engagement,
    role: Role,
    listed: &Listed,
    place: Option<usize>,
) -> Result<Group> {
    let (Engagement { game, theatre, sides, .. }, unit) = (battle, &listed.unit);
    let (row, r#type) = (&battle.table(role).units[listed.row], 1 << listed.row);
    let (count, fights) = (unit.checked_count()?, place.is_some());
    check_overrides(battle, row, unit)?;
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

    let blueprint = match theatre.is_in_turn() {
        true => initiative::blueprint(draft.table, row, unit, place.unwrap_or(0))?,
        false => Blueprint::default(),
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
        landed: seaborne || sides[role].units.iter().all(|listed| listed.unit.seaborne.is_none()),
        sides: die.sides as f64,
        modifier,
        rolls,
        holds: row.holds.iter().map(|capacity| capacity.lower(draft.table)).collect(),
        blueprint,
    })
}

fn check_overrides(Engagement { game, theatre, .. }: &Engagement, row: &UnitType, unit: &Unit) -> Result<()> {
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
    if theatre.is_in_turn() {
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
