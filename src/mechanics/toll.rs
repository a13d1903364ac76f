//! A toll on each further round, as in a siege: the attacker must retreat, unless one of its units takes damage.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::input::Role::{self, Attacker};
use crate::plan::{Change, Cues, Ending, Idle, Node, Plan, State, Step, Types, payers};

/// It comes after the retreats, so an attacker that leaves anyway pays nothing.
pub struct Toll<'a>(pub &'a [String]);

impl Mechanic for Toll<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("", self.0)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        if !self.0.is_empty() {
            let types = draft.single_out(self.0);
            draft.after_round.push(Rc::new(Pay(types)));
        }
        Ok(())
    }
}

struct Pay(Types);

impl Step for Pay {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        match payers(&state.armies[Attacker].roster, &plan.forces[Attacker], self.0).is_empty() {
            true => Node::Terminal(Ending::AttackerRetreats),
            false => Node::change(Attacker, Change::Pay(self.0)),
        }
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(
            role == Attacker && payers(&state.armies[role].roster, &plan.forces[role], self.0).is_empty(),
        );
    }

    fn idle(&self) -> Idle {
        Idle::ActsEveryRound
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn a_spare_hit_point_buys_one_more_round() {
        let retreats = |attacker| {
            odds(&battle(json!({"toll": ["ox"]}), attacker, json!(["dud"]))).outcomes.attacker_retreats
        };
        assert_near(retreats(json!(["coin"])), 1.0 / 2.0);
        assert_near(retreats(json!(["coin", "ox"])), 1.0 / 4.0);
    }
}
