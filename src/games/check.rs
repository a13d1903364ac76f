//! Checks a rule set, so that a mistake in one is an error and never a quietly different game.

use super::rule_set::{DiceRule, HitRule, OpeningVolley, RuleSet, Theatre, UnitType};
use crate::battle::setup::Types;
use crate::battle::{Role, Stats, refuse};
use crate::error::limits;
use crate::error::{At, Error, Result, listed, quoted};
use crate::input::names::{find, same};

const FORMAT_VERSION: u64 = 1;
const NOT_WITH_COMPARE: &str = "this has no meaning in a game that compares dice";

impl RuleSet {
    pub(super) fn check(&self) -> Result<()> {
        if self.format_version != FORMAT_VERSION {
            let known = format_args!("a format that this release reads: {FORMAT_VERSION}");
            return Err(Error::is_not(self.format_version, known).at("formatVersion"));
        }
        self.dice.check().at("dice")?;
        limits::RULE_SET_NAMES.check(self.size_of_names())?;
        limits::UNIT_TYPES.check_length(&self.units).at("units")?;
        limits::RULES.check_length(&self.theatres).at("theatres")?;
        refuse(self.theatres.is_empty(), "theatres", "a game needs at least one theatre")?;
        check_each("units", &self.units, |unit| self.check_unit(unit))?;
        check_distinct("units", &self.units, |unit| &unit.r#type)?;
        check_each("theatres", &self.theatres, |theatre| self.check_theatre(theatre))?;
        check_distinct("theatres", &self.theatres, |theatre| &theatre.id)
    }

    /// Names are matched one against another, so the time that takes grows with the square of this.
    fn size_of_names(&self) -> u64 {
        let mut names: Vec<&String> = Vec::new();
        for unit in &self.units {
            names.extend(unit.names().chain(unit.abilities.iter().map(|ability| &ability.name)));
        }
        for theatre in &self.theatres {
            let Theatre {
                attacker, defender, first_strike, submerge, detectors, lost_last, captures, ..
            } = theatre;
            let mut lists = vec![attacker, defender, first_strike, submerge, detectors, lost_last, captures];
            lists.extend(theatre.defenceless.iter().map(|rule| &rule.units));
            lists.extend(theatre.support.iter().flat_map(|rule| [&rule.from, &rule.to]));
            for rule in &theatre.targeting {
                lists.extend([&rule.units, &rule.cannot_hit, &rule.needs_detector_to_hit]);
            }
            for volley in &theatre.volleys {
                names.push(&volley.ability);
                lists.extend([&volley.blocked_by, &volley.unblocked_by].into_iter().chain(&volley.targets));
            }
            names.extend(lists.into_iter().flatten());
        }
        names.iter().map(|name| name.len() as u64 + 8).sum()
    }

    pub(super) fn type_index(&self, name: &str) -> Result<usize> {
        find(&self.units, |unit| &unit.r#type, name, "a unit type of this game")
    }

    /// The types that have one of these names, as their own or as a class.
    pub(super) fn select(&self, names: &[String]) -> Types {
        let named = |unit: &UnitType| unit.names().any(|own| names.iter().any(|name| same(own, name)));
        self.units
            .iter()
            .enumerate()
            .filter(|(_, unit)| named(unit))
            .fold(0, |types, (index, _)| types | 1 << index)
    }

    fn check_names(&self, key: &str, names: &[String]) -> Result<()> {
        check_each(key, names, |name| match self.select(std::slice::from_ref(name)) {
            0 => {
                let types = listed(self.units.iter().map(|unit| &*unit.r#type));
                Err(Error::is_not(
                    quoted(name),
                    format_args!("a class of any unit, or one of the types: {types}"),
                ))
            }
            _ => Ok(()),
        })
    }

    fn check_unit(&self, unit: &UnitType) -> Result<()> {
        Stats::BASIC.with(unit.dice, unit.hp, unit.cost)?;
        for (key, value) in [("attack", unit.attack), ("defence", unit.defence)] {
            value.map_or(Ok(()), |value| self.dice.check_value(value)).at(key)?;
        }
        refuse(unit.needs_hits_on && self.dice.hit == HitRule::Compare, "needsHitsOn", NOT_WITH_COMPARE)?;
        check_distinct("abilities", &unit.abilities, |ability| &ability.name)?;
        check_each("abilities", &unit.abilities, |ability| {
            self.dice.check_value(ability.hits_on).at("hitsOn")?;
            let mut volleys = self.theatres.iter().flat_map(|theatre| &theatre.volleys);
            if !volleys.any(|volley| same(&volley.ability, &ability.name)) {
                return Err(
                    Error::is_not(quoted(&ability.name), "the ability of any theatre's volley").at("name")
                );
            }
            Stats::BASIC.with(ability.dice, None, None).map(drop)
        })
    }

    fn check_theatre(&self, theatre: &Theatre) -> Result<()> {
        for role in Role::BOTH {
            check_each(role.key(), theatre.order(role), |name| self.type_index(name).map(drop))?;
            check_distinct(role.key(), theatre.order(role), |name| name)?;
        }
        limits::RULES.check_length(&theatre.volleys).at("volleys")?;
        limits::RULES.check_length(&theatre.targeting).at("targeting")?;
        check_each("volleys", &theatre.volleys, |volley| self.check_volley(theatre, volley))?;
        let mut claimed = 0;
        check_each("targeting", &theatre.targeting, |rule| {
            self.check_names("units", &rule.units)?;
            refuse(
                claimed & self.select(&rule.units) != 0,
                "units",
                "some of these are in an earlier targeting rule",
            )?;
            claimed |= self.select(&rule.units);
            self.check_names("cannotHit", &rule.cannot_hit)?;
            self.check_names("needsDetectorToHit", &rule.needs_detector_to_hit)
        })?;
        if let Some(support) = &theatre.support {
            self.check_names("support.from", &support.from)?;
            self.check_names("support.to", &support.to)?;
            self.dice.check_value(support.hits_on).at("support.hitsOn")?;
        }
        if let Some(defenceless) = &theatre.defenceless {
            self.check_names("defenceless.units", &defenceless.units)?;
        }
        let compares = self.dice.hit == HitRule::Compare;
        refuse(compares && !theatre.targeting.is_empty(), "targeting", NOT_WITH_COMPARE)?;
        refuse(compares && theatre.defenceless.is_some(), "defenceless", NOT_WITH_COMPARE)?;
        for (key, names) in [
            ("firstStrike", &theatre.first_strike),
            ("submerge", &theatre.submerge),
            ("detectors", &theatre.detectors),
        ] {
            refuse(compares && !names.is_empty(), key, NOT_WITH_COMPARE)?;
            self.check_names(key, names)?;
        }
        self.check_names("lostLast", &theatre.lost_last)?;
        self.check_names("captures", &theatre.captures)
    }

    fn check_volley(&self, theatre: &Theatre, volley: &OpeningVolley) -> Result<()> {
        let mut crews = self.units.iter().filter(|unit| unit.ability(volley).is_some()).peekable();
        if crews.peek().is_none() {
            return Err(
                Error::is_not(quoted(&volley.ability), "the name of any unit's ability").at("ability")
            );
        }
        self.check_names("targets", volley.targets.as_deref().unwrap_or_default())?;
        self.check_names("blockedBy", &volley.blocked_by)?;
        self.check_names("unblockedBy", &volley.unblocked_by)?;
        let from_outside = volley.side == Some(Role::Attacker)
            && crews.all(|unit| theatre.rank(Role::Attacker, unit).is_none());
        let at_anyone = volley.targets.is_none() && !volley.one_die_per_target;
        let why = "this is only for a volley at any target, by attacking units that stay outside the battle";
        refuse(volley.joins_round_one && !(from_outside && at_anyone), "joinsRoundOne", why)
    }
}

impl DiceRule {
    fn check(&self) -> Result<()> {
        let compares = self.hit == HitRule::Compare;
        if compares { limits::COMPARED_DIE_SIDES } else { limits::DIE_SIDES }
            .check_positive(self.sides)
            .at("sides")?;
        for (key, most) in [("attackerDice", self.attacker_dice), ("defenderDice", self.defender_dice)] {
            refuse(
                most.is_some() != compares,
                key,
                "this is needed where dice are compared, and only there",
            )?;
            limits::COMPARED_DICE.check_positive(most.unwrap_or(1)).at(key)?;
        }
        Ok(())
    }

    /// Checks a value as the game prints it.
    pub(super) fn check_value(&self, value: u64) -> Result<()> {
        let least = match self.hit {
            HitRule::AtMost => 0,
            HitRule::AtLeast => 1,
            HitRule::Compare => return Err(Error::invalid(NOT_WITH_COMPARE)),
        };
        match (least..=self.sides).contains(&value) {
            true => Ok(()),
            false => Err(Error::is_not(value, format_args!("a value from {least} to {}", self.sides))),
        }
    }
}

fn check_each<T>(key: &str, items: &[T], mut check: impl FnMut(&T) -> Result<()>) -> Result<()> {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).at_entry(key, index))
}

fn check_distinct<T>(key: &str, items: &[T], name_of: fn(&T) -> &str) -> Result<()> {
    for (index, item) in items.iter().enumerate() {
        if items[..index].iter().any(|earlier| same(name_of(earlier), name_of(item))) {
            return Err(Error::invalid(format!("{} is listed twice", quoted(name_of(item)))))
                .at_entry(key, index);
        }
    }
    Ok(())
}
