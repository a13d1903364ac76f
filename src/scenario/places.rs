//! What part each listed group would play in a theatre. Campaigns ask this before they have a plan.

use super::combatant::Listed;
use super::engagement::Engagement;
use crate::input::Role;
use crate::mechanics::effects::Moment;
use crate::plan::{Hold, Types};

#[derive(Default)]
pub struct Place {
    pub r#type: Types,
    pub belongs: bool,
    /// In the usual order of loss, if it fights.
    pub rank: Option<usize>,
    pub captures: bool,
    pub lands: bool,
    /// It has a volley that it does not fire after a battle.
    pub must_be_fresh: bool,
    pub holds: Vec<Hold>,
}

pub fn places(battle: &Engagement, role: Role) -> Vec<Place> {
    let (theatre, table, units) = (battle.theatre, battle.table(role), &battle.sides[role].units);
    if battle.is_plain() {
        return (0..units.len())
            .map(|rank| Place { belongs: true, rank: Some(rank), ..Place::default() })
            .collect();
    }
    let admitted = battle.admitted(role, &battle.rules_held().0).all;
    let (capturers, seaborne) = (table.select(&theatre.captures), table.select(&theatre.seaborne));
    let place = |&Listed { row, .. }: &Listed| {
        let (unit, r#type) = (&table.units[row], 1 << row);
        let mut volleys = theatre.volleys.iter().filter(|volley| unit.ability(&volley.ability).is_some());
        Place {
            r#type,
            belongs: admitted & r#type != 0,
            rank: theatre.rank(role, unit),
            captures: capturers & r#type != 0,
            lands: seaborne & r#type != 0,
            must_be_fresh: volleys.any(|volley| volley.only_fresh),
            holds: unit.holds.iter().map(|capacity| capacity.lower(table)).collect(),
        }
    };
    units.iter().map(place).collect()
}

/// A few rules look at what is listed, and not at what is left. Counts beyond this one make no difference to them.
pub fn telling_count(battle: &Engagement) -> u32 {
    let blocks = battle.theatre.volleys.iter().any(|volley| !volley.blocked_by.is_empty());
    let (held, _) = battle.rules_held();
    let standing = held.iter().filter(|held| matches!(held.rule.when, Moment::Always));
    let needs = standing.map(|held| held.rule.scope.needs(battle.game.table()).0);
    needs.fold((blocks || battle.options.keep_land_unit).into(), u32::max)
}
