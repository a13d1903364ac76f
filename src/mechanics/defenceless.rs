//! Defenceless units: a defender loses them at once when nothing else is left to fight.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::input::Role::{self, Attacker, Defender};
use crate::input::format_types;
use crate::plan::{Change, Cues, Idle, Node, Plan, State, Step, Types, note_target};

format_types! {
    /// Units that cannot hold out alone.
    pub struct Defenceless {
        /// Which they are.
        pub units: Vec<String>,
        /// Whether they are lost only to an attacker that can hit them.
        #[serde(default)]
        pub only_under_fire: bool,
    }
}

impl Mechanic for Defenceless {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("units", &self.units)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let units = draft.single_out(&self.units) & draft.plan.forces[Defender].types();
        if units != 0 {
            draft.judgement.push(Rc::new(LoseDefenceless { units, only_under_fire: self.only_under_fire }));
        }
        Ok(())
    }
}

struct LoseDefenceless {
    units: Types,
    only_under_fire: bool,
}

impl Step for LoseDefenceless {
    /// They are alone also when their escorts and the attacker cannot hit each other.
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let defender = state.armies[Defender];
        let doomed = defender.engaged & self.units & !defender.armed;
        if doomed == 0 || state.armies[Attacker].engaged == 0 || plan.can_hit(state, Defender) {
            return Node::PASS;
        }
        let (escorts, reach) = (defender.engaged & !doomed, plan.reach(state, Attacker));
        let are_lost =
            reach & escorts == 0 && (reach & doomed != 0 || (escorts == 0 && !self.only_under_fire));
        if are_lost { Node::change(Defender, Change::Destroy(doomed)) } else { Node::PASS }
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        let has_any = state.armies[Defender].engaged & self.units != 0;
        cues.note(has_any);
        if has_any {
            note_target(plan, role, state.armies[role], cues);
            cues.note(if plan.can_hit(state, Defender) { 0 } else { plan.reach(state, Attacker) });
        }
    }

    fn idle(&self) -> Idle {
        Idle::WhileDefenderHits
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn they_are_lost_without_a_round_once_they_are_alone() {
        let rounds = |defender| {
            odds(&battle(
                json!({"defenceless": {"units": ["ox"]}}),
                json!(["ace"]),
                json!({"units": defender, "order": "usual"}),
            ))
            .expected_rounds
        };
        assert_near(rounds(json!(["ox"])), 0.0);
        // The ox takes the first hit on its spare hit point, and the escort the second.
        assert_near(rounds(json!(["dud", "ox"])), 2.0);
    }
}
