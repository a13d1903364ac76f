//! What one side brings to a game: its faction's units, and its effects.

use std::borrow::Cow;

use super::format::{RuleSet, Theatre};
use crate::error::{At, Error, Result, limits, listed, quoted, refuse};
use crate::input::names::{self, same};
use crate::input::{Pair, Role, Side};
use crate::plan::Types;
use crate::plan::mechanics::effects::{Action, Effect, Faction, Held, Rule, Whose};
use crate::plan::mechanics::table::{Table, UnitType};

pub struct Muster<'a> {
    pub side: &'a Side,
    /// The game's table, with the faction's versions in it.
    pub rows: Cow<'a, [UnitType]>,
    pub faction: Option<&'a Faction>,
    /// The row of each listed group.
    pub types: Vec<usize>,
    /// By effect of the game, where the side lists it.
    pub copies: Vec<Vec<usize>>,
}

impl<'a> Muster<'a> {
    pub fn new(game: &'a RuleSet, side: &'a Side) -> Result<Self> {
        let faction = side.faction.as_ref().map(|name| find_faction(game, name)).transpose().at("faction")?;
        let mut rows = Cow::Borrowed(&game.units[..]);
        for own in faction.iter().flat_map(|faction| &faction.units) {
            let row = &mut rows.to_mut()[game.table().find(&own.r#type)?];
            *row = as_faction(row, own);
        }
        limits::EFFECTS.check_length(&side.effects).at("effects")?;
        let mut copies = vec![Vec::new(); game.effects.len()];
        for (index, name) in side.effects.iter().enumerate() {
            copies[find_effect(game, faction, name).at_entry("effects", index)?].push(index);
        }
        let mut types = Vec::new();
        for (index, unit) in side.units.iter().enumerate() {
            let row = match &unit.r#type {
                Some(name) => game
                    .table()
                    .find(name)
                    .or_else(|error| Table { units: &rows, ..game.table() }.find(name).or(Err(error))),
                None => {
                    let missing =
                        ("missing-type", "this is required in a game, but missing; the types are: {known}");
                    Err(Error::new(missing, &[&listed(rows.iter().map(|unit| &*unit.r#type))]))
                }
            };
            types.push(row.at("type").at_entry("units", index)?);
        }
        Ok(Self { side, rows, faction, types, copies })
    }

    /// The rows of the listed groups that have at least one unit.
    pub fn present(&self) -> impl Iterator<Item = usize> {
        self.types.iter().zip(&self.side.units).filter(|(_, unit)| unit.count != Some(0)).map(|(&row, _)| row)
    }

    /// Whether it lists the units that a rule of its own needs.
    pub fn meets(&self, rule: &Rule, table: Table) -> bool {
        let (least, types) = rule.needs(table);
        let listed = self.types.iter().zip(&self.side.units).filter(|&(row, _)| types & 1 << row != 0);
        listed.fold(0, |sum: u64, (_, unit)| sum.saturating_add(unit.count.unwrap_or(0))) >= least.into()
    }
}

fn find_faction<'a>(game: &'a RuleSet, name: &str) -> Result<&'a Faction> {
    refuse(game.factions.is_empty(), "", ("no-factions", "this game has no factions"))?;
    let known: Vec<_> = game.factions.iter().map(Faction::named).collect();
    let unknown = ("unknown-faction", "{value} is not a faction of this game; the nearest are: {known}");
    names::find(&known, name, unknown).map(|place| &game.factions[place])
}

pub fn find_effect(game: &RuleSet, faction: Option<&Faction>, name: &str) -> Result<usize> {
    refuse(game.effects.is_empty(), "", ("no-effects", "this game has no effects"))?;
    let known: Vec<_> = game.effects.iter().map(Effect::named).collect();
    let place = names::find(
        &known,
        name,
        ("unknown-effect", "{value} is not an effect of this game; the nearest are: {known}"),
    )?;
    let effect = &game.effects[place];
    if effect.is_open_to(faction) {
        return Ok(place);
    }
    let owners = game
        .factions
        .iter()
        .filter(|other| other.borrows || effect.faction.iter().any(|id| same(id, &other.id)));
    let open: Vec<_> =
        game.effects.iter().filter(|effect| effect.is_open_to(faction)).map(Effect::named).collect();
    let message = (
        "foreign-effect",
        "{value} needs one of these factions: {factions}; the nearest that this side can have are: {known}",
    );
    Err(Error::new(
        message,
        &[&quoted(&effect.id), &listed(owners.map(|owner| &*owner.id)), &names::nearest(&open, name)],
    ))
}

pub fn as_faction(row: &UnitType, own: &UnitType) -> UnitType {
    let (row, own) = (row.clone(), own.clone());
    let kept = row.abilities.into_iter().filter(|ability| own.ability(&ability.name).is_none()).collect();
    UnitType {
        abilities: [kept, own.abilities].concat(),
        aliases: [row.aliases, own.aliases].concat(),
        needs_hits_on: own.needs_hits_on || (row.needs_hits_on && own.attack.or(own.defence).is_none()),
        holds: if own.holds.is_empty() { row.holds } else { own.holds },
        name: own.name.or(row.name),
        attack: own.attack.or(row.attack),
        defence: own.defence.or(row.defence),
        dice: own.dice.or(row.dice),
        sides: own.sides.or(row.sides),
        hp: own.hp.or(row.hp),
        cost: own.cost.or(row.cost),
        initiative: own.initiative.or(row.initiative),
        computer: own.computer.or(row.computer),
        shield: own.shield.or(row.shield),
        cannons: own.cannons.or(row.cannons),
        missiles: own.missiles.or(row.missiles),
        ..row
    }
}

/// The rules that hold in a theatre, in the order in which they are played, and each side's units that are muted.
pub fn rules_held<'a>(
    game: &'a RuleSet,
    theatre: &Theatre,
    musters: &'a Pair<Muster>,
) -> (Vec<Held<'a>>, Pair<Types>) {
    let (table, mut held) = (game.table(), Vec::new());
    for owner in Role::BOTH {
        let (own, enemy) = (&musters[owner], &musters[owner.enemy()]);
        let mut hold = |rules: &'a [Rule], copies: &'a [usize]| {
            let holds = |rule: &&Rule| {
                rule.theatre.as_ref().is_none_or(|id| same(id, &theatre.id))
                    && rule.side.is_none_or(|side| side == owner)
                    && rule
                        .against
                        .as_ref()
                        .is_none_or(|id| enemy.faction.is_some_and(|faction| same(id, &faction.id)))
            };
            for rule in rules.iter().filter(holds) {
                let whose = rule.whose.unwrap_or(Whose::Own);
                let subjects = [(Whose::Enemy, owner), (Whose::Own, owner.enemy())]
                    .into_iter()
                    .filter(|subject| subject.0 != whose);
                held.extend(subjects.map(|(_, subject)| Held { rule, owner, subject, copies }));
            }
        };
        hold(own.faction.map_or(&[], |faction| &faction.rules), &[]);
        for (effect, copies) in game.effects.iter().zip(&own.copies).filter(|(_, copies)| !copies.is_empty())
        {
            hold(&effect.rules, copies);
        }
    }
    let mut muted = Pair([0; 2]);
    for mute in held
        .iter()
        .filter(|held| held.rule.r#do == Action::Mute && musters[held.owner].meets(held.rule, table))
    {
        muted[mute.subject] |= mute.rule.types(table);
    }
    held.retain(|held| {
        !held.copies.is_empty()
            || held.rule.r#while.is_empty()
            || held.rule.needs(table).1 & !muted[held.owner] != 0
    });
    (held, muted)
}
