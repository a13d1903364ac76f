//! Initiative: groups fire in turn, each hit does its damage to one unit, and the shooter says to which.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::group_retreat::GroupRetreat;
use super::table::{Table, UnitType, Weapon, check_each};
use crate::dice::sort_by_number;
use crate::error::{At, Message, Result, limits, refuse};
use crate::input::{Counts, Pair, Role, Unit, format_types};
use crate::plan::effect::{InPlay, Operation};
use crate::plan::turn::{Gun, Outcome, Turn, Wound};
use crate::plan::{Blueprint, CANNONS, Change, Cues, Force, MISSILES, Node, Plan, Rolls, State, Step, Then};

pub const ONLY_IN_TURN: Message =
    ("only-with-initiative", "this is only for a theatre in which groups fire in turn");
pub const NOT_IN_TURN: Message = ("not-with-initiative", "this has no meaning where groups fire in turn");

format_types! {
    /// Groups fire in descending initiative: missiles once, and then cannons in every round.
    pub struct Initiative {
        /// What a face, plus the computer, less the shield, must reach. The highest face always hits, and 1 never.
        pub hits_on: u64,
        /// Whether a type may give up its cannons to declare a retreat, and leave at its next turn.
        #[serde(default)]
        pub retreats: bool,
    }
}

pub fn check_weapon(weapon: &Weapon, table: Table) -> Result<()> {
    limits::FIGURE.check_positive(weapon.damage.unwrap_or(1)).at("damage")?;
    let is_whole =
        weapon.faces.is_empty() || (weapon.faces.len() as u64 == table.dice.sides && weapon.damage.is_none());
    refuse(!is_whole, "faces", ("not-every-face", "give one for each side of the die, in place of damage"))?;
    check_each("faces", &weapon.faces, |face| {
        limits::FIGURE.check(face.damage.unwrap_or(0)).at("damage")?;
        limits::FIGURE.check(face.backlash.unwrap_or(0)).at("backlash").map(drop)
    })
}

fn most_damage(weapon: &Weapon) -> u64 {
    weapon.faces.iter().filter_map(|face| face.damage).max().or(weapon.damage).unwrap_or(1)
}

/// The first key of a blueprint that a unit gives.
pub fn key_given(unit: &Unit) -> Option<&'static str> {
    figure_given(unit).or(unit.parts.as_ref().map(|_| "parts"))
}

pub fn figure_given(unit: &Unit) -> Option<&'static str> {
    let figures = [
        (unit.initiative, "initiative"),
        (unit.hull, "hull"),
        (unit.computer, "computer"),
        (unit.shield, "shield"),
        (unit.repair, "repair"),
    ];
    let guns = [(unit.cannons.is_some(), "cannons"), (unit.missiles.is_some(), "missiles")];
    figures
        .map(|(figure, key)| (figure.is_some(), key))
        .into_iter()
        .chain(guns)
        .find(|given| given.0)
        .map(|given| given.1)
}

/// Each figure that the unit gives replaces that of its row.
pub fn blueprint(table: Table, row: &UnitType, unit: &Unit, size: usize) -> Result<Blueprint> {
    let figure = |given: Option<u64>, usual: Option<u64>, key| {
        limits::FIGURE.check(given.or(usual).unwrap_or(0)).at(key)
    };
    figure(unit.hull, None, "hull")?;
    let mut blueprint = Blueprint {
        initiative: figure(unit.initiative, row.initiative, "initiative")?,
        computer: figure(unit.computer, row.computer, "computer")?,
        shield: figure(unit.shield, row.shield, "shield")?,
        repair: figure(unit.repair, row.repair, "repair")? as u32,
        size,
        neutral: row.neutral,
        ..Blueprint::default()
    };
    for (kind, key, given, usual) in [
        (CANNONS, "cannons", &unit.cannons, &row.cannons),
        (MISSILES, "missiles", &unit.missiles, &row.missiles),
    ] {
        for (name, dice) in given.as_ref().or(usual.as_ref()).iter().flat_map(|Counts(counts)| counts) {
            let place = table.find_weapon(name).at(key)?;
            let (dice, weapon) = (
                limits::UNIT_DICE.check(*dice).at(&table.weapons[place].name).at(key)?,
                &table.weapons[place],
            );
            if dice > 0 {
                blueprint.guns.push((kind, place, dice as u32));
                blueprint.unstable |= weapon.faces.iter().any(|face| face.backlash > Some(0));
                let damage = dice * most_damage(weapon) * (1 + blueprint.computer.min(4));
                blueprint.firepower += if kind == CANNONS { damage as f64 } else { 0.0 };
            }
        }
    }
    Ok(blueprint)
}

impl Mechanic for Initiative {
    fn check(&self, _: Table) -> Result<()> {
        limits::FIGURE.check_positive(self.hits_on).at("hitsOn").map(drop)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        refuse(draft.options.low_luck, "options.lowLuck", NOT_IN_TURN)?;
        refuse(draft.options.low_luck_rounds, "options.lowLuckRounds", NOT_IN_TURN)?;
        let mut order = Vec::new();
        let mobile = draft.table.types(|unit| self.retreats && !unit.neutral && unit.immobile != Some(true));
        for role in Role::BOTH {
            // A retreat never raises a side's chance, so only a question of profit has the steps for it.
            let force = &mut draft.plan.forces[role];
            let why = ("cannot-leave", "a type that is listed here cannot retreat");
            refuse(force.resumed.leaving & !mobile != 0, "leaving", why).at("earlier").at(role.key())?;
            force.leavers = force.types()
                & if draft.options.retreater == Some(role) { mobile } else { force.resumed.leaving };
            refuse(draft.plan.orders[role].holds_sustain, "holdSustain", NOT_IN_TURN).at(role.key())?;
            order.extend((0..draft.plan.forces[role].fighting().count()).map(|place| (role, place)));
        }
        // On a tie the defender is first, and within a side the one listed first.
        let group = |&(role, place): &(Role, usize)| &draft.plan.forces[role].groups[place];
        sort_by_number(&mut order, |turn| group(turn).listed as f64);
        sort_by_number(&mut order, |&(role, _)| (role == Role::Attacker).into());
        sort_by_number(&mut order, |turn| -(group(turn).blueprint.initiative as f64));
        let mut together = Vec::<(Role, Vec<usize>)>::new();
        for turn @ &(role, place) in &order {
            let is_alike = |(other, places): &&mut (Role, Vec<usize>)| {
                let [own, first] = [group(turn), group(&(*other, places[0]))];
                *other == role && (own.kind, &own.blueprint) == (first.kind, &first.blueprint)
            };
            match together.iter_mut().find(is_alike) {
                Some((_, places)) => places.push(place),
                None => together.push((role, vec![place])),
            }
        }
        let turns = [MISSILES, CANNONS]
            .into_iter()
            .flat_map(|kind| together.iter().map(move |turn| (kind, turn.clone())));
        let mut unasked = Pair::from_fn(|role| draft.plan.forces[role].leavers);
        for (id, (kind, (role, groups))) in turns.enumerate() {
            let r#type = draft.plan.forces[role].groups[groups[0]].r#type;
            if kind == CANNONS && unasked[role] & r#type != 0 {
                unasked[role] &= !r#type;
                draft.round.push(Rc::new(GroupRetreat { role, r#type }));
            }
            let turn = Turn { id, role, guns: self.guns(draft, role, groups[0], kind), groups };
            if !turn.guns.is_empty() && (kind == CANNONS || !draft.options.is_past_opening()) {
                if kind == CANNONS { &mut draft.round } else { &mut draft.opening }.push(Rc::new(turn));
            }
        }
        if draft.plan.forces.0.iter().any(Force::repairs) {
            draft.round.push(Rc::new(Repair));
        }
        Ok(())
    }
}

/// After a round's cannons, if the battle goes on, each unit regains what its blueprint repairs.
struct Repair;

impl Step for Repair {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let goes_on = state.armies.0.iter().all(|army| army.engaged != 0);
        Node::Forced(Pair([goes_on.then_some(Change::Repair); 2]), Then::NextStep)
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].engaged != 0);
    }
}

impl Initiative {
    /// A group's cannons or missiles that can do anything, the strongest first.
    fn guns(&self, Draft { table, plan, .. }: &Draft, role: Role, group: usize, kind: Rolls) -> Vec<Gun> {
        let (shooter, sides) = (&plan.forces[role].groups[group], table.dice.sides);
        // Dice that get through the same shields are alike.
        let shields = || plan.forces[role.enemy()].fighting().map(|enemy| enemy.blueprint.shield);
        let pierced = |margin: Option<u64>| shields().filter(|&shield| Some(shield) <= margin).max();
        let mut guns: Vec<(u64, Gun)> = Vec::new();
        for &(_, place, dice) in shooter.blueprint.guns.iter().filter(|gun| gun.0 == kind) {
            let (weapon, mut gun) = (&table.weapons[place], Gun { dice, faces: Vec::new() });
            let splits = plan.effects.iter().any(|&InPlay { subject, of, units, ref operation, .. }| {
                let is_for_weapon = matches!(*operation, Operation::Split { weapon } if weapon == place);
                is_for_weapon && subject == role && of & kind != 0 && shooter.is(units)
            });
            for face in 1..=sides {
                let (damage, backlash, margin) = match weapon.faces.get(face as usize - 1) {
                    Some(fixed) => (fixed.damage.unwrap_or(0), fixed.backlash.unwrap_or(0), Some(u64::MAX)),
                    None if face == sides => (most_damage(weapon), 0, Some(u64::MAX)),
                    None if face == 1 => (0, 0, None),
                    None => (
                        most_damage(weapon),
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
                let damage = most_damage(weapon);
                guns.insert(guns.partition_point(|&(other, _)| other >= damage), (damage, gun));
            }
        }
        guns.into_iter().map(|(_, gun)| gun).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds};

    #[test]
    fn the_higher_initiative_fires_first_and_on_a_tie_the_defender() {
        let side =
            |initiative| json!({"units": [{"type": "interceptor", "count": 1, "initiative": initiative}]});
        let wins = |own| {
            odds(&json!({"game": "eclipse-2", "attacker": side(own), "defender": side(1)}))
                .outcomes
                .attacker_wins
        };
        // Each hits on a 6, so whoever is first wins W = 1/6 + 25W/36.
        assert_near(wins(2), 6.0 / 11.0);
        assert_near(wins(1), 5.0 / 11.0);
    }
}
