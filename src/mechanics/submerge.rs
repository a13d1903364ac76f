//! Submerging: some units leave the battle once the enemy cannot detect them, and survive it.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::{Change, Cues, Node, Plan, State, Step, Then, Types};

pub struct Submerge<'a> {
    pub units: &'a [String],
    pub detectors: &'a [String],
}

impl Mechanic for Submerge<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("", self.units)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let divers = draft.single_out(self.units);
        let listed = |role: Role| divers & draft.plan.forces[role].types();
        let units = Pair::from_fn(|role| if draft.submerges[role] { listed(role) } else { 0 });
        if units.0 != [0, 0] {
            // What was judged before anyone submerged is judged again once they have.
            let again = draft.judgement.clone();
            draft.judgement.push(Rc::new(Dive { units, detectors: draft.table.select(self.detectors) }));
            draft.judgement.extend(again);
        }
        Ok(())
    }
}

struct Dive {
    units: Pair<Types>,
    detectors: Types,
}

impl Step for Dive {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let changes = Pair::from_fn(|role: Role| {
            let (own, enemies) = (state.armies[role].engaged, state.armies[role.enemy()].engaged);
            let dives = own & self.units[role] != 0 && enemies != 0 && enemies & self.detectors == 0;
            dives.then_some(Change::Withdraw(self.units[role]))
        });
        // A detector that has left may let the other side leave too.
        if changes.0 == [None, None] { Node::PASS } else { Node::Forced(changes, Then::SameStep) }
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        [Types::MAX, self.detectors, self.units[role]]
            .into_iter()
            .for_each(|types| cues.note(state.armies[role].engaged & types != 0));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn they_leave_once_the_detector_is_gone() {
        let theatre = json!({"submerge": ["ace"], "detectors": ["dud"]});
        let result = odds(&battle(
            theatre,
            json!({"units": ["ace"], "submerge": true}),
            json!({"units": ["dud", "ox"], "holdSustain": true}),
        ));
        assert_near(result.expected_rounds, 1.0);
        assert_near(result.outcomes.defender_wins, 1.0);
        assert_near(result.attacker.survivors[1], 1.0);
    }
}
