//! Initiative: groups fire in turn, each hit does its damage to one unit, and the shooter says to which.

mod assignment;

use assignment::Wound;
pub use assignment::{Aiming, take_backlash};

use super::table::{NOT_WITH_COMPARE, Table, UnitType, check_each};
use super::{Draft, effects, format_types};
use crate::error::{At, Message, Result, limits, refuse};
use crate::input::names::{self, Named};
use crate::input::{Counts, Role, Unit};
use crate::plan::force::{CANNONS, MISSILES};
use crate::plan::{Field, Position, Rolls, Step};

pub const ONLY_IN_TURN: Message =
    ("only-with-initiative", "this is only for a theatre in which groups fire in turn");
pub const NOT_IN_TURN: Message = ("not-with-initiative", "this has no meaning where groups fire in turn");

format_types! {
    /// Groups fire in descending initiative: missiles once, and then cannons in every round.
    pub struct Initiative {
        /// What a face, plus the computer, less the shield, must reach. The highest face always hits, and 1 never.
        pub hits_on: u64,
    }

    /// A kind of cannon or missile.
    pub struct Weapon {
        /// The name by which units list it.
        pub name: String,
        /// The hit points that a hit takes, all from one unit: 1, if absent.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub damage: Option<u64>,
        /// What each face does, for a die that ignores computers and shields.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub faces: Vec<Face>,
    }

    /// One face of a weapon's die.
    pub struct Face {
        /// The hit points that it takes from one enemy.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub damage: Option<u64>,
        /// The hit points that it takes from its own side's units with such a weapon.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub backlash: Option<u64>,
    }
}

/// A group's figures where groups fire in turn.
#[derive(Clone, Default)]
pub struct Blueprint {
    initiative: u64,
    computer: u64,
    shield: u64,
    /// Its type's place in the theatre's list, which runs from the smallest.
    size: usize,
    neutral: bool,
    /// Whether it has a weapon that can hurt its own side.
    unstable: bool,
    /// The mean damage of its cannons against no shield, roughly.
    firepower: f64,
    /// Cannon or missile, which weapon, and how many dice.
    guns: Vec<(Rolls, usize, u32)>,
}

/// One group's turn to fire.
#[derive(Clone)]
pub struct Turn {
    pub role: Role,
    group: usize,
    kind: Rolls,
    /// The strongest first.
    guns: Vec<Gun>,
}

#[derive(Clone)]
struct Gun {
    dice: u32,
    faces: Vec<(Outcome, f64)>,
}

/// What one die does: so many wounds, and so much damage to its own side.
#[derive(Clone, Copy, Default, PartialEq)]
struct Outcome {
    wound: Wound,
    times: u16,
    backlash: u16,
}

impl Weapon {
    pub fn check(&self, table: Table) -> Result<()> {
        limits::FIGURE.check_positive(self.damage.unwrap_or(1)).at("damage")?;
        let is_whole =
            self.faces.is_empty() || (self.faces.len() as u64 == table.dice.sides && self.damage.is_none());
        refuse(
            !is_whole,
            "faces",
            ("not-every-face", "give one for each side of the die, in place of damage"),
        )?;
        check_each("faces", &self.faces, |face| {
            limits::FIGURE.check(face.damage.unwrap_or(0)).at("damage")?;
            limits::FIGURE.check(face.backlash.unwrap_or(0)).at("backlash").map(drop)
        })
    }

    fn most_damage(&self) -> u64 {
        self.faces.iter().filter_map(|face| face.damage).max().or(self.damage).unwrap_or(1)
    }
}

pub fn check(rule: &Initiative, table: Table) -> Result<()> {
    refuse(table.dice.compares(), "hitsOn", NOT_WITH_COMPARE)?;
    limits::FIGURE.check_positive(rule.hits_on).at("hitsOn").map(drop)
}

pub fn find_weapon(weapons: &[Weapon], name: &str) -> Result<usize> {
    let known: Vec<_> = weapons.iter().map(|weapon| Named::new(&weapon.name, None, &[])).collect();
    names::find(
        &known,
        name,
        ("unknown-weapon", "{value} is not a weapon of this game; the known ones are: {known}"),
    )
}

/// The first key of a blueprint that a unit gives.
pub fn key_given(unit: &Unit) -> Option<&'static str> {
    let figures = [
        (unit.initiative, "initiative"),
        (unit.hull, "hull"),
        (unit.computer, "computer"),
        (unit.shield, "shield"),
    ];
    let guns = [(unit.cannons.is_some(), "cannons"), (unit.missiles.is_some(), "missiles")];
    figures
        .map(|(figure, key)| (figure.is_some(), key))
        .into_iter()
        .chain(guns)
        .find(|given| given.0)
        .map(|given| given.1)
}

impl Blueprint {
    /// Each figure that the unit gives replaces that of its row.
    pub fn new(weapons: &[Weapon], row: &UnitType, unit: &Unit, size: usize) -> Result<Self> {
        let figure = |given: Option<u64>, usual: Option<u64>, key| {
            limits::FIGURE.check(given.or(usual).unwrap_or(0)).at(key)
        };
        figure(unit.hull, None, "hull")?;
        let mut blueprint = Self {
            initiative: figure(unit.initiative, row.initiative, "initiative")?,
            computer: figure(unit.computer, row.computer, "computer")?,
            shield: figure(unit.shield, row.shield, "shield")?,
            size,
            neutral: row.neutral,
            ..Self::default()
        };
        for (kind, key, given, usual) in [
            (CANNONS, "cannons", &unit.cannons, &row.cannons),
            (MISSILES, "missiles", &unit.missiles, &row.missiles),
        ] {
            for (name, dice) in given.as_ref().or(usual.as_ref()).iter().flat_map(|Counts(counts)| counts) {
                let place = find_weapon(weapons, name).at(key)?;
                let (dice, weapon) =
                    (limits::UNIT_DICE.check(*dice).at(&weapons[place].name).at(key)?, &weapons[place]);
                if dice > 0 {
                    blueprint.guns.push((kind, place, dice as u32));
                    blueprint.unstable |= weapon.faces.iter().any(|face| face.backlash > Some(0));
                    let damage = dice * weapon.most_damage() * (1 + blueprint.computer.min(4));
                    blueprint.firepower += if kind == CANNONS { damage as f64 } else { 0.0 };
                }
            }
        }
        Ok(blueprint)
    }
}

impl Initiative {
    /// The turns of the missiles, and those of the cannons.
    pub fn lower(&self, draft: &Draft, weapons: &[Weapon]) -> Result<[Vec<Step>; 2]> {
        refuse(draft.options.low_luck, "options.lowLuck", NOT_IN_TURN)?;
        refuse(draft.options.low_luck_rounds, "options.lowLuckRounds", NOT_IN_TURN)?;
        let mut order: Vec<((u64, Role, usize), usize)> = Vec::new();
        for role in Role::BOTH {
            refuse(draft.sides[role].hold_sustain, "holdSustain", NOT_IN_TURN).at(role.key())?;
            for (place, group) in draft.plan.forces[role].fighting().enumerate() {
                // On a tie the defender is first, and within a side the one listed first.
                let precedes = |&((initiative, side, listed), _): &((u64, Role, usize), usize)| {
                    (initiative, side as usize, group.listed)
                        > (group.blueprint.initiative, role as usize, listed)
                };
                order.insert(
                    order.partition_point(precedes),
                    ((group.blueprint.initiative, role, group.listed), place),
                );
            }
        }
        Ok([MISSILES, CANNONS].map(|kind| {
            let turns =
                order.iter().map(|&((_, role, _), group)| self.turn(draft, weapons, role, group, kind));
            turns.filter(|turn| !turn.guns.is_empty()).map(Step::Aim).collect()
        }))
    }

    fn turn(
        &self,
        Draft { table, plan, .. }: &Draft,
        weapons: &[Weapon],
        role: Role,
        group: usize,
        kind: Rolls,
    ) -> Turn {
        let (shooter, sides) = (&plan.forces[role].groups[group], table.dice.sides);
        // Dice that get through the same shields are alike.
        let shields = || plan.forces[role.enemy()].fighting().map(|enemy| enemy.blueprint.shield);
        let pierced = |margin: Option<u64>| shields().filter(|&shield| Some(shield) <= margin).max();
        let mut guns: Vec<(u64, Gun)> = Vec::new();
        for &(_, place, dice) in shooter.blueprint.guns.iter().filter(|gun| gun.0 == kind) {
            let (weapon, mut gun) = (&weapons[place], Gun { dice, faces: Vec::new() });
            let splits = effects::splits(&plan.effects, role, shooter, kind, place);
            for face in 1..=sides {
                let (damage, backlash, margin) = match weapon.faces.get(face as usize - 1) {
                    Some(fixed) => (fixed.damage.unwrap_or(0), fixed.backlash.unwrap_or(0), Some(u64::MAX)),
                    None if face == sides => (weapon.most_damage(), 0, Some(u64::MAX)),
                    None if face == 1 => (0, 0, None),
                    None => (
                        weapon.most_damage(),
                        0,
                        (face + shooter.blueprint.computer).checked_sub(self.hits_on),
                    ),
                };
                let mut outcome = Outcome { backlash: backlash as u16, ..Outcome::default() };
                if let Some(shield) = pierced(margin).filter(|_| damage > 0) {
                    let (damage, times) = if splits { (1, damage as u16) } else { (damage as u16, 1) };
                    outcome = Outcome { wound: Wound { damage, pierces: shield as u16 }, times, ..outcome };
                }
                match gun.faces.iter_mut().find(|known| known.0 == outcome) {
                    Some((_, chance)) => *chance += 1.0 / sides as f64,
                    None => gun.faces.push((outcome, 1.0 / sides as f64)),
                }
            }
            if gun.faces.iter().any(|face| face.0 != Outcome::default()) {
                guns.insert(
                    guns.partition_point(|gun| gun.0 >= weapon.most_damage()),
                    (weapon.most_damage(), gun),
                );
            }
        }
        Turn { role, group, kind, guns: guns.into_iter().map(|gun| gun.1).collect() }
    }
}

impl Turn {
    /// How many of its group are left to fire.
    #[inline(always)]
    pub fn units(&self, field: &Field, armies: Position) -> u32 {
        let side = &field.armies[self.role];
        let roster = side.roster(armies[self.role]);
        let stacks = roster.stacks.iter().filter(|stack| usize::from(stack.group) == self.group);
        if roster.engages(&side.force.groups[self.group]) {
            stacks.map(|stack| u32::from(stack.count)).sum()
        } else {
            0
        }
    }
}
