//! Retreat where groups fire in turn: a type gives up its shot to declare it, and leaves at its next turn.

use crate::input::{Pair, Role};
use crate::plan::{Change, Cues, Ending, Node, Offer, Plan, State, Step, Types};

/// It comes just before the type's turn to fire its cannons.
pub struct GroupRetreat {
    pub role: Role,
    pub r#type: Types,
}

impl Step for GroupRetreat {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let (own, enemy) = (state.armies[self.role], state.armies[self.role.enemy()]);
        if own.engaged & self.r#type == 0 || enemy.engaged == 0 {
            Node::PASS
        } else if own.roster.leaving & self.r#type == 0 {
            Node::Decision(Pair::only(self.role, Offer::Leave(self.r#type)))
        } else if own.engaged != self.r#type {
            Node::change(self.role, Change::Depart(self.r#type))
        } else {
            Node::Terminal(Pair([Ending::AttackerRetreats, Ending::DefenderRetreats])[self.role])
        }
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        let army = state.armies[role];
        cues.note(army.engaged == 0);
        cues.note(role == self.role && army.engaged == self.r#type && army.roster.leaving & self.r#type != 0);
    }
}
