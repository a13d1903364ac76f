//! Checks a rule set, so that a mistake in one is an error and never a quietly different game.

use super::format::{RuleSet, Theatre};
use super::muster::as_faction;
use crate::error::{At, Error, Message, Result, limits, quoted, refuse};
use crate::input::names::same;
use crate::input::{Role, Stats, Unit};
use crate::plan::mechanics::effects::{Rule, Vocabulary, check_among};
use crate::plan::mechanics::initiative::{self, Blueprint, NOT_IN_TURN};
use crate::plan::mechanics::table::{NOT_WITH_COMPARE, UnitType, check_distinct, check_each};
use crate::plan::mechanics::{comparison, targeting};

const LATEST_FORMAT: u64 = 2;
const NEEDS_FORMAT_2: Message = ("needs-format-2", "this key needs formatVersion 2");

impl RuleSet {
    pub(super) fn check(&self) -> Result<()> {
        if !(1..=LATEST_FORMAT).contains(&self.format_version) {
            let message = ("unknown-format", "{value} is not a format that this release reads: 1 or 2");
            return Err(Error::new(message, &[&self.format_version]).at("formatVersion"));
        }
        self.check_newer_keys(&[
            ("aliases", !self.aliases.is_empty()),
            ("currency", self.currency.is_some()),
            ("weapons", !self.weapons.is_empty()),
            ("factions", !self.factions.is_empty()),
            ("effects", !self.effects.is_empty()),
            ("raid", self.raid.is_some()),
            ("leave", self.leave.is_some()),
            ("repairs", self.repairs),
        ])?;
        comparison::check(&self.dice).at("dice")?;
        limits::RULE_SET_NAMES.check(self.size_of_names())?;
        limits::UNIT_TYPES.check_length(&self.units).at("units")?;
        limits::RULES.check_length(&self.theatres).at("theatres")?;
        limits::RULES.check_length(&self.weapons).at("weapons")?;
        limits::UNITS.check(self.leave.unwrap_or(0)).at("leave")?;
        refuse(self.theatres.is_empty(), "theatres", ("no-theatres", "a game needs at least one theatre"))?;
        check_each("weapons", &self.weapons, |weapon| weapon.check(self.table()))?;
        check_distinct("weapons", &self.weapons, |weapon| &weapon.name)?;
        check_each("units", &self.units, |unit| self.check_unit(unit))?;
        check_distinct("units", &self.units, |unit| &unit.r#type)?;
        check_each("theatres", &self.theatres, |theatre| self.check_theatre(theatre))?;
        check_distinct("theatres", &self.theatres, |theatre| &theatre.id)?;
        self.raid.as_ref().map_or(Ok(()), |raid| raid.check(self.table())).at("raid")?;
        self.check_effects()
    }

    /// Format 1 is frozen, so that a rule set that claims it opens in every release.
    fn check_newer_keys(&self, keys: &[(&str, bool)]) -> Result<()> {
        keys.iter()
            .try_for_each(|&(key, given)| refuse(given && self.format_version == 1, key, NEEDS_FORMAT_2))
    }

    /// Names are matched one against another, so the time that takes grows with the square of this.
    fn size_of_names(&self) -> u64 {
        let mut names: Vec<&String> = Vec::new();
        for unit in &self.units {
            names.extend(unit.names().chain(unit.abilities.iter().map(|ability| &ability.name)));
        }
        for theatre in self.theatres.iter() {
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

    /// The place of a type that a rule set names exactly.
    fn row(&self, name: &str) -> Result<usize> {
        let types: Vec<&str> = self.units.iter().map(|unit| &*unit.r#type).collect();
        let unknown =
            ("unknown-type", "{value} is not a unit type of this game; the known ones are: {known}");
        let place = types.iter().position(|known| same(known, name));
        place.ok_or_else(|| Error::new(unknown, &[&quoted(name), &crate::error::listed(types)]))
    }

    fn check_unit(&self, unit: &UnitType) -> Result<()> {
        self.check_newer_keys(&[
            ("aliases", !unit.aliases.is_empty()),
            ("upgradeOf", unit.upgrade_of.is_some()),
            ("sides", unit.sides.is_some()),
            ("holds", !unit.holds.is_empty()),
            ("initiative", unit.initiative.is_some()),
            ("computer", unit.computer.is_some()),
            ("shield", unit.shield.is_some()),
            ("cannons", unit.cannons.is_some()),
            ("missiles", unit.missiles.is_some()),
            ("neutral", unit.neutral),
        ])?;
        Stats::BASIC.with(unit.dice, unit.hp, unit.cost)?;
        limits::DIE_SIDES.check_positive(unit.sides.unwrap_or(1)).at("sides")?;
        let die = self.dice.of(unit);
        for (key, value) in [("attack", unit.attack), ("defence", unit.defence)] {
            value.map_or(Ok(()), |value| die.check_value(value)).at(key)?;
        }
        refuse(unit.needs_hits_on && die.compares(), "needsHitsOn", NOT_WITH_COMPARE)?;
        refuse(unit.sides.is_some() && die.compares(), "sides", NOT_WITH_COMPARE)?;
        unit.upgrade_of.as_ref().map_or(Ok(0), |name| self.row(name)).at("upgradeOf")?;
        Blueprint::new(&self.weapons, unit, &Unit::default(), 0)?;
        limits::RULES.check_length(&unit.holds).at("holds")?;
        check_each("holds", &unit.holds, |capacity| capacity.check(self.table()))?;
        check_distinct("abilities", &unit.abilities, |ability| &ability.name)?;
        check_each("abilities", &unit.abilities, |ability| {
            die.check_value(ability.hits_on).at("hitsOn")?;
            let mut volleys = self.theatres.iter().flat_map(|theatre| &theatre.volleys);
            if !volleys.any(|volley| same(&volley.ability, &ability.name)) {
                let message = ("unfired-ability", "{value} is not the ability of any theatre's volley");
                return Err(Error::new(message, &[&quoted(&ability.name)]).at("name"));
            }
            Stats::BASIC.with(ability.dice, None, None).map(drop)
        })
    }

    fn check_theatre(&self, theatre: &Theatre) -> Result<()> {
        let table = self.table();
        self.check_newer_keys(&[
            ("bystanders", !theatre.bystanders.is_empty()),
            ("supports", !theatre.supports.is_empty()),
            ("retreat", theatre.retreat.is_some()),
            ("seaborne", !theatre.seaborne.is_empty()),
            ("stranded", theatre.stranded.is_some()),
            ("mostDice", theatre.most_dice.is_some()),
            ("mostRounds", theatre.most_rounds.is_some()),
            ("initiative", theatre.initiative.is_some()),
        ])?;
        for role in Role::BOTH {
            check_each(role.key(), theatre.order(role), |name| self.row(name).map(drop))?;
            check_distinct(role.key(), theatre.order(role), |name| name)?;
        }
        limits::RULES.check_length(&theatre.volleys).at("volleys")?;
        limits::RULES.check_length(&theatre.targeting).at("targeting")?;
        limits::RULES.check_length(&theatre.supports).at("supports")?;
        limits::SIDE_DICE.check_positive(theatre.most_dice.unwrap_or(1)).at("mostDice")?;
        limits::ROUNDS.check_positive(theatre.most_rounds.unwrap_or(1)).at("mostRounds")?;
        let attackers = table.types(&|unit| theatre.rank(Role::Attacker, unit).is_some());
        check_each("volleys", &theatre.volleys, |volley| {
            let newer = [
                ("atEveryTarget", volley.at_every_target),
                ("onePer", !volley.one_per.is_empty()),
                ("inCombat", volley.in_combat),
                ("onlyFresh", volley.only_fresh),
            ];
            self.check_newer_keys(&newer)?;
            volley.check(table, attackers)
        })?;
        targeting::check(&theatre.targeting, table)?;
        theatre.support.as_ref().map_or(Ok(()), |support| support.check(table)).at("support")?;
        check_each("supports", &theatre.supports, |support| support.check(table))?;
        theatre.initiative.as_ref().map_or(Ok(()), |rule| initiative::check(rule, table)).at("initiative")?;

        let lists: [(&str, &[String]); 9] = [
            ("firstStrike", &theatre.first_strike),
            ("submerge", &theatre.submerge),
            ("detectors", &theatre.detectors),
            ("lostLast", &theatre.lost_last),
            ("captures", &theatre.captures),
            ("bystanders", &theatre.bystanders),
            ("seaborne", &theatre.seaborne),
            ("defenceless.units", theatre.defenceless.as_ref().map_or(&[], |rule| &rule.units)),
            ("stranded.units", theatre.stranded.as_ref().map_or(&[], |rule| &rule.units)),
        ];
        lists.into_iter().try_for_each(|(key, names)| table.check_names(key, names))?;
        // These are about both sides rolling to hit at once.
        for (key, given) in [
            ("targeting", !theatre.targeting.is_empty()),
            ("defenceless", theatre.defenceless.is_some()),
            ("firstStrike", !theatre.first_strike.is_empty()),
            ("submerge", !theatre.submerge.is_empty()),
            ("detectors", !theatre.detectors.is_empty()),
            ("support", theatre.support.is_some() || !theatre.supports.is_empty()),
            ("mostDice", theatre.most_dice.is_some()),
        ] {
            refuse(given && self.dice.compares(), key, NOT_WITH_COMPARE)?;
            refuse(given && theatre.initiative.is_some(), key, NOT_IN_TURN)?;
        }
        Ok(())
    }

    fn check_effects(&self) -> Result<()> {
        limits::EFFECTS.check_length(&self.factions).at("factions")?;
        limits::EFFECTS.check_length(&self.effects).at("effects")?;
        let vocabulary = Vocabulary {
            table: self.table(),
            theatres: self.theatres.iter().map(|theatre| &*theatre.id).collect(),
            abilities: self
                .theatres
                .iter()
                .flat_map(|theatre| &theatre.volleys)
                .map(|volley| &*volley.ability)
                .collect(),
            factions: self.factions.iter().map(|faction| &*faction.id).collect(),
            weapons: &self.weapons,
        };
        let check_rules = |rules: &[Rule]| {
            limits::RULES.check_length(rules).at("rules")?;
            check_each("rules", rules, |rule| rule.check(&vocabulary))
        };
        check_distinct("factions", &self.factions, |faction| &faction.id)?;
        check_each("factions", &self.factions, |faction| {
            check_each("units", &faction.units, |unit| {
                let row = &self.units[self.row(&unit.r#type).at("type")?];
                for (key, given) in [
                    ("classes", !unit.classes.is_empty()),
                    ("upgradeOf", unit.upgrade_of.is_some()),
                    ("neutral", unit.neutral),
                ] {
                    refuse(given, key, ("not-for-faction", "a faction cannot change this"))?;
                }
                self.check_unit(&as_faction(row, unit))
            })?;
            check_distinct("units", &faction.units, |unit| &unit.r#type)?;
            check_rules(&faction.rules)
        })?;
        check_distinct("effects", &self.effects, |effect| &effect.id)?;
        check_each("effects", &self.effects, |effect| {
            check_among("faction", effect.faction.as_ref(), &vocabulary.factions)?;
            check_rules(&effect.rules)
        })
    }
}
