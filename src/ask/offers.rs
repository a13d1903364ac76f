//! Units whose count a question seeks.

use crate::error::{Error, Result, refuse};
use crate::input::{Role, Side, Unit};
use crate::plan::Plan;
use crate::scenario::{Battle, Scenario};

/// The scenario in which `side` has `units` in place of its own, and its first plan. `path` says where the caller gave
/// each unit that comes after the side's own.
pub fn with_units<'g>(
    battle: &'g Battle,
    side: Role,
    units: Vec<Unit>,
    path: impl Fn(usize) -> String,
) -> Result<(Scenario<'g>, Plan)> {
    let own = battle.sides()[side];
    let further = own.units.len()..units.len();
    let as_asked = |error: Error| {
        further.clone().enumerate().fold(error, |error, (index, place)| {
            error.renamed(&format!("{}.units[{place}]", side.key()), &path(index))
        })
    };
    let scenario = Scenario::with_sides(battle, battle.sides().with(side, &Side { units, ..own.clone() }))
        .map_err(as_asked)?;
    let plan = scenario.check().map_err(as_asked)?;
    Ok((scenario, plan))
}

/// With one of an offer present, its faults show, and it has its say in the theatre.
pub fn one_of(offer: &Unit) -> Result<Unit> {
    refuse(offer.count.is_some(), "count", ("count-is-sought", "the count is what is sought; leave it out"))?;
    Ok(Unit { count: Some(1), ..offer.clone() })
}
