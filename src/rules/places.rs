//! What part each listed group would play in a theatre. Campaigns ask this before they have a plan.

use super::battle::{Battle, Setting};
use super::muster::rules_held;
use crate::error::Result;
use crate::input::Role;
use crate::plan::Types;
use crate::plan::mechanics::capacity::Hold;
use crate::plan::mechanics::effects::Moment;
use crate::plan::mechanics::table::Table;

#[derive(Default)]
pub struct Place {
    /// The rule set's own name for its type.
    pub name: Option<String>,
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

impl Battle {
    pub(crate) fn places(&self, role: Role) -> Result<Vec<Place>> {
        let Some(Setting { game, theatre, musters }) = self.setting()? else {
            let as_listed = |rank| Place { belongs: true, rank: Some(rank), ..Place::default() };
            return Ok((0..self.sides()[role].units.len()).map(as_listed).collect());
        };
        let table = Table { units: &musters[role].rows, ..game.table() };
        let admitted = theatre.admitted(table, role, &rules_held(game, theatre, &musters).0).all;
        let (capturers, seaborne) = (table.select(&theatre.captures), table.select(&theatre.seaborne));
        let place = |&row: &usize| {
            let (unit, r#type) = (&table.units[row], 1 << row);
            let mut volleys = theatre.volleys.iter().filter(|volley| unit.ability(&volley.ability).is_some());
            Place {
                name: Some(unit.r#type.clone()),
                r#type,
                belongs: admitted & r#type != 0,
                rank: theatre.rank(role, unit),
                captures: capturers & r#type != 0,
                lands: seaborne & r#type != 0,
                must_be_fresh: volleys.any(|volley| volley.only_fresh),
                holds: unit.holds.iter().map(|capacity| capacity.lower(table)).collect(),
            }
        };
        Ok(musters[role].types.iter().map(place).collect())
    }

    /// A few rules look at what is listed, and not at what is left. Counts beyond this one make no difference to them.
    pub(crate) fn telling_count(&self) -> Result<u32> {
        let Some(Setting { game, theatre, musters }) = self.setting()? else { return Ok(0) };
        let blocks = theatre.volleys.iter().any(|volley| !volley.blocked_by.is_empty());
        let (held, _) = rules_held(game, theatre, &musters);
        let standing = held.iter().filter(|held| held.rule.when == Moment::Always);
        let needs = standing.map(|held| held.rule.needs(game.table()).0);
        Ok(needs.fold((blocks || self.options.keep_land_unit).into(), u32::max))
    }
}
