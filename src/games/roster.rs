//! One side's listed units, with their overrides applied and in their order of loss.

use super::rule_set::{DiceRule, HitRule, OpeningVolley, RuleSet, Theatre, UnitType};
use super::theatre::type_of;
use crate::battle::setup::{Crew, Dice, Force, Group, Gun, Types};
use crate::battle::{LossOrder, Role, Side, Stats, Unit, refuse};
use crate::error::{At, Error, Result};

pub struct Roster<'a> {
    dice: &'a DiceRule,
    /// Those that fight, in their order of loss.
    fighting: Vec<Entry<'a>>,
    /// Those that only fire opening volleys.
    outside: Vec<Entry<'a>>,
    force: Force,
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    unit: &'a Unit,
    row: &'a UnitType,
    group: Group,
    /// A unit with no roll in the rounds takes its overrides in its volleys instead.
    overrides_volleys: bool,
}

impl<'a> Roster<'a> {
    pub fn new(game: &'a RuleSet, theatre: &Theatre, role: Role, side: &'a Side) -> Result<Self> {
        let mut entries = Vec::new();
        for (index, unit) in side.units.iter().enumerate() {
            entries.push(Entry::new(game, theatre, role, index, unit).at_entry("units", index)?);
        }
        entries.retain(|entry| entry.group.count > 0);
        let (unordered, outside): (Vec<_>, _) =
            entries.into_iter().partition(|entry| theatre.rank(role, entry.row).is_some());
        let lost_last = game.select(&theatre.lost_last);
        let place = |entry: &Entry| {
            (
                entry.group.r#type & lost_last != 0,
                theatre.rank(role, entry.row).filter(|_| side.order == LossOrder::Usual),
            )
        };
        let mut fighting: Vec<Entry> = Vec::new();
        for entry in unordered {
            fighting.insert(fighting.partition_point(|earlier| place(earlier) <= place(&entry)), entry);
        }
        let force = Force {
            groups: Vec::new(),
            listed: side.units.len(),
            supporters: theatre.support.as_ref().map_or(0, |support| game.select(&support.from)),
            submerging: if side.submerge { game.select(&theatre.submerge) } else { 0 },
        };
        Ok(Self { dice: &game.dice, fighting, outside, force })
    }

    /// Moves one unit of the last group of these types to the very end of the order of loss.
    pub fn keep_one(&mut self, types: Types) {
        if let Some(place) = self.fighting.iter().rposition(|entry| entry.group.r#type & types != 0) {
            let mut kept = self.fighting[place];
            kept.group.count = 1;
            self.fighting[place].group.count -= 1;
            self.fighting.push(kept);
            self.fighting.retain(|entry| entry.group.count > 0);
        }
    }

    pub fn lists(&self, types: Types) -> bool {
        self.fighting.iter().chain(&self.outside).any(|entry| entry.group.r#type & types != 0)
    }

    /// The best guns come first, since a volley may roll only some of its dice.
    pub fn guns(&self, volley: &OpeningVolley) -> Vec<Gun> {
        let inside = self.fighting.iter().enumerate().map(|(place, entry)| (entry, Crew::Group(place)));
        let outside = self.outside.iter().map(|entry| (entry, Crew::Outside(entry.group.count)));
        let mut guns: Vec<Gun> = Vec::new();
        for (entry, crew) in inside.chain(outside) {
            let Some(ability) = entry.row.ability(volley) else { continue };
            let overrides = if entry.overrides_volleys { entry.unit } else { &Unit::default() };
            let dice = Dice {
                chance: self.dice.chance(overrides.hits_on.unwrap_or(ability.hits_on), overrides.modifier),
                count: overrides.dice.or(ability.dice).unwrap_or(1) as u32,
            };
            guns.insert(guns.partition_point(|gun| gun.dice.chance >= dice.chance), Gun { crew, dice });
        }
        guns
    }

    pub fn into_force(self) -> Force {
        Force { groups: self.fighting.iter().map(|entry| entry.group).collect(), ..self.force }
    }
}

impl<'a> Entry<'a> {
    fn new(game: &'a RuleSet, theatre: &Theatre, role: Role, listed: usize, unit: &'a Unit) -> Result<Self> {
        let index = type_of(game, unit)?;
        let (row, r#type, count) = (&game.units[index], 1 << index, unit.checked_count()?);
        if count > 0 {
            theatre.check_belongs(game, role, row).at("type")?;
        }
        check_overrides(&game.dice, unit)?;
        let why = "this unit's value varies, so it is required: give the value that the game prints";
        refuse(row.needs_hits_on && unit.hits_on.is_none() && count > 0, "hitsOn", why)?;
        let Stats { dice, hit_points, cost } =
            Stats::BASIC.with(row.dice, row.hp, row.cost)?.with(unit.dice, unit.hp, unit.cost)?;
        let damage = unit.damage.unwrap_or(0);
        if damage >= hit_points.into() {
            return Err(Error::is_not(damage, format_args!("less than the unit's {hit_points} hit points"))
                .at("damage"));
        }

        let printed = if role == Role::Attacker { row.attack } else { row.defence };
        let fights = theatre.rank(role, row).is_some();
        let overrides_volleys =
            !fights || (printed.is_none() && !row.needs_hits_on && !row.abilities.is_empty());
        let value = if overrides_volleys { None } else { unit.hits_on.or(printed) };
        let chance = match game.dice.hit {
            // A compared die has no chance of its own, but every one can score.
            HitRule::Compare => 1.0,
            _ => value.map_or(0.0, |value| game.dice.chance(value, unit.modifier)),
        };
        let support = theatre.support.as_ref();
        let support = support.filter(|support| {
            support.side.is_none_or(|side| side == role) && game.select(&support.to) & r#type != 0
        });
        let supported_chance = support
            .map(|support| game.dice.chance(support.hits_on, unit.modifier))
            .filter(|&raised| raised > chance);

        let hit_points = hit_points - damage as u32;
        let group = Group { listed, r#type, count, hit_points, cost, dice, chance, supported_chance };
        Ok(Self { unit, row, group, overrides_volleys })
    }
}

fn check_overrides(dice: &DiceRule, unit: &Unit) -> Result<()> {
    refuse(
        unit.hit.is_some(),
        "hit",
        "a typed unit takes hitsOn, the value as the game prints it, and not a chance",
    )?;
    refuse(unit.first_strike.is_some(), "firstStrike", "the game decides which types strike first")?;
    let why = "dice are compared in this game; use options.attackerBonus or options.defenderBonus";
    refuse(unit.modifier.is_some() && dice.hit == HitRule::Compare, "modifier", why)?;
    unit.hits_on.map_or(Ok(()), |value| dice.check_value(value)).at("hitsOn")
}

impl DiceRule {
    fn chance(&self, value: u64, modifier: Option<i64>) -> f64 {
        let (sides, value) = (self.sides as i64, value as i64);
        let faces = if self.hit == HitRule::AtLeast { sides + 1 - value } else { value };
        faces.saturating_add(modifier.unwrap_or(0)).clamp(0, sides) as f64 / sides as f64
    }
}
