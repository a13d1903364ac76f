//! How a battle ends by itself: a side is gone, nobody can hit, or time is up.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::{At, Result, limits, refuse};
use crate::input::Role;
use crate::plan::{Cues, Ending, Idle, Node, Plan, State, Step, note_target};

pub struct End<'a> {
    pub captures: &'a [String],
    pub most_rounds: Option<u64>,
}

impl Mechanic for End<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("captures", self.captures)?;
        limits::ROUNDS.check_positive(self.most_rounds.unwrap_or(1)).at("mostRounds").map(drop)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        draft.plan.capturers = draft.table.select(self.captures);
        let left = self.most_rounds.map(|rounds| rounds.saturating_sub(draft.options.rounds_fought()) as u32);
        refuse(
            left == Some(0),
            "options.round",
            ("past-last-round", "a battle here is over before this round"),
        )?;
        draft.judgement.push(Rc::new(Judge { last_round: left }));
        Ok(())
    }
}

struct Judge {
    last_round: Option<u32>,
}

fn has_hidden(plan: &Plan, state: State, role: Role) -> bool {
    let roster = &state.armies[role].roster;
    roster.count(&plan.forces[role], |group| group.r#type & roster.away != 0) > 0
}

impl Step for Judge {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        Node::Terminal(match state.armies.0.map(|army| army.engaged_units) {
            [0, 0] if Role::BOTH.into_iter().any(|role| has_hidden(plan, state, role)) => Ending::Stalemate,
            [0, 0] => Ending::BothDestroyed,
            [_, 0] => Ending::AttackerWins,
            [0, _] => Ending::DefenderWins,
            _ if self.last_round == Some(state.round) || !plan.anyone_can_hit(state) => Ending::Stalemate,
            _ => return Node::PASS,
        })
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        let army = state.armies[role];
        if army.engaged_units == 0 {
            cues.note(has_hidden(plan, state, role));
        } else if plan.forces[role.enemy()].types() & !army.sure_targets != 0 {
            note_target(plan, role, army, cues);
            cues.note(plan.can_hit(state, role));
        }
    }

    fn idle(&self) -> Idle {
        Idle::WhileAnyoneHits
    }

    fn last_round(&self) -> Option<u32> {
        self.last_round
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn time_runs_out() {
        let result = odds(&battle(json!({"mostRounds": 2}), json!(["coin"]), json!(["dud"])));
        assert_near(result.outcomes.stalemate, 1.0 / 4.0);
    }

    #[test]
    fn a_win_is_a_success_only_with_a_unit_that_captures() {
        // The flip is lost first, in the one round that the defender lives, half the time.
        let result = odds(&battle(
            json!({"captures": ["flip"]}),
            json!({"units": ["flip", "ace"], "order": "usual"}),
            json!(["coin"]),
        ));
        assert_near(result.outcomes.attacker_wins, 1.0);
        assert_near(result.outcomes.success, 1.0 / 2.0);
    }
}
