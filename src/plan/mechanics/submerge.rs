//! Submerging: some units leave the battle once the enemy cannot detect them, and survive it.

use super::Draft;
use crate::input::{Pair, Role};
use crate::plan::{Armies, ArmyId, Field, Node, State, Step, Types};

pub fn lower(Draft { sides, plan, .. }: &Draft, units: Types, detectors: Types) -> Option<Step> {
    let units =
        Pair::from_fn(|role| if sides[role].submerge { units & plan.forces[role].types() } else { 0 });
    (units.0 != [0, 0]).then_some(Step::Submerge { units, detectors })
}

pub fn play(field: &mut Field, state: State, units: Pair<Types>, detectors: Types) -> Node {
    let engaged = Pair::from_fn(|role| field.army(state.armies, role).engaged);
    let armies = Pair::from_fn(|role: Role| {
        let (army, enemies) = (state.armies[role], engaged[role.enemy()]);
        if engaged[role] & units[role] == 0 || enemies == 0 || enemies & detectors != 0 {
            return army;
        }
        field.armies[role].edited(army, |roster, _| roster.away |= units[role])
    });
    // A detector that has left may let the other side leave too.
    if armies == state.armies { state.pass() } else { Node::Go(State { armies, ..state }) }
}

pub fn has_hidden(side: &Armies, army: ArmyId) -> bool {
    let roster = side.roster(army);
    roster.count(side.force, &|group| group.r#type & roster.away != 0) > 0
}
