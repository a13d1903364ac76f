//! Who comes to a stage of a campaign. Each party has one list of all the groups that it has brought so far, and
//! troops refer to them by their place in it.

use super::garrison::Garrison;
use crate::input::Role::Attacker;
use crate::input::{Pair, Unit};
use crate::plan::Troop;
use crate::scenario::{self, Combatant, Engagement, Listed, Stage};

pub struct Arrivals {
    /// The place of the newcomers' first group in their party's list.
    pub first_newcomer: usize,
    /// The reinforcements.
    pub joining: Vec<Troop>,
    /// Each with the cost of one unit.
    pub cargo: Vec<(Troop, f64)>,
    /// The standing party's whole list, as it is in this stage.
    standing: Vec<Listed>,
}

impl Arrivals {
    /// Adds the stage's groups to both parties' lists.
    pub fn new(stage: &Stage, lists: &mut Pair<Vec<Listed>>) -> Self {
        let ((party, role), sides) = (stage.standing, &stage.battle.sides);
        let first_newcomer = lists[party.enemy()].len();
        enlist(&mut lists[party.enemy()], &sides[role.enemy()].units);
        let list = &mut lists[party];
        // Those who landed in an earlier stage are ashore by now.
        list.iter_mut().for_each(|listed| listed.unit.seaborne = None);
        let (joining, mut cargo) = (enlist(list, &sides[role].units), Vec::new());
        if let Some(landing) = stage.landing() {
            let (first, rows) = (list.len(), landing.table(Attacker).units);
            for troop in enlist(list, &landing.sides[Attacker].units) {
                let Listed { row, unit } = &list[troop.listed];
                cargo.push((troop, unit.cost.or(rows[*row].cost).unwrap_or(0.0)));
            }
            for (listed, place) in list[first..].iter_mut().zip(scenario::places(&landing, Attacker)) {
                listed.unit.seaborne = place.lands.then_some(true);
            }
        }
        Self { first_newcomer, joining, cargo, standing: list.clone() }
    }

    /// The stage's battle for one garrison, with every group that its party has listed by now.
    pub fn battle<'g>(&self, stage: &Stage<'g>, Garrison { orders, .. }: &Garrison<'g>) -> Engagement<'g> {
        let (mut battle, role) = (stage.battle.clone(), stage.standing.1);
        let own = &stage.battle.sides[role];
        battle.sides[role] = Combatant {
            units: self.standing.clone(),
            faction: if stage.names_faction { own.faction } else { orders.faction },
            effects: [&own.effects[..], &orders.effects].concat(),
            submerge: own.submerge || orders.submerge,
            hold_sustain: own.hold_sustain || orders.hold_sustain,
            order: own.order,
            retreat: own.retreat.clone(),
        };
        battle
    }
}

/// Adds groups to a list, and returns them as troops. The scenario has checked their figures.
fn enlist(list: &mut Vec<Listed>, groups: &[Listed]) -> Vec<Troop> {
    let mut troops = Vec::new();
    for Listed { row, unit } in groups {
        let (damage, count) = (unit.damage.unwrap_or(0) as u32, unit.count.unwrap_or(0) as u32);
        troops.extend((count > 0).then_some(Troop { listed: list.len(), damage, count }));
        list.push(Listed { row: *row, unit: Unit { damage: None, ..unit.clone() } });
    }
    troops
}
