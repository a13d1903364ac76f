//! First strikes: some units fire before the rest, so that their victims do not fire back.

use std::rc::Rc;

use super::draft::{Draft, Mechanic, force};
use super::table::Table;
use crate::error::Result;
use crate::input::Pair;
use crate::input::Role::{self, Attacker};
use crate::plan::{Change, Cues, Force, Node, Plan, State, Step, Then, Timing, Types};

/// It splits the combat volleys in two, so it comes after all that changes them.
pub struct FirstStrike<'a> {
    pub units: &'a [String],
    pub side: Option<Role>,
    /// Whether a detector only lets the victims fire back.
    pub is_always: bool,
}

impl Mechanic for FirstStrike<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("", self.units)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let (types, is_always) = (draft.table.select(self.units), self.is_always);
        let strikers =
            Pair::from_fn(|role| if self.side.is_none_or(|side| side == role) { types } else { 0 });
        if Role::BOTH.into_iter().all(|role| draft.plan.forces[role].types() & strikers[role] == 0) {
            return Ok(());
        }
        let detectors = draft.combat[Attacker][0].detectors;
        // A first strike can then turn one type into another, or set off an effect that takes or brings a detector.
        let is_marked = draft.plan.forces.0.iter().any(Force::reduces) || draft.reaction.is_some();
        if is_marked {
            draft
                .round
                .push(Rc::new(MarkStrikers { strikers, detectors: if is_always { 0 } else { detectors } }));
            draft.round_end.insert(0, force(Pair([Some(Change::Strike(0)); 2])));
        }
        let detects = |role: Role| {
            draft.plan.forces[role].types() & detectors != 0
                && draft.plan.forces[role.enemy()].types() & strikers[role.enemy()] != 0
        };
        if is_always && Role::BOTH.into_iter().any(detects) {
            draft.round.push(Rc::new(Warn { strikers, detectors }));
            draft.round_end.insert(0, force(Pair([Some(Change::Owe(None)); 2])));
        }
        let time = |draft: &mut Draft, is_first| {
            for role in Role::BOTH {
                let timing = Timing { strikers: strikers[role], is_first, is_marked, is_always };
                draft.combat[role].iter_mut().for_each(|volley| volley.timing = Some(timing));
            }
        };
        time(draft, true);
        let strikes = draft.fire(draft.combat.clone());
        draft.round.extend(strikes);
        time(draft, false);
        Ok(())
    }
}

/// A detector warns its side, so that the victims of the enemy's first strikes still fire.
struct Warn {
    strikers: Pair<Types>,
    detectors: Types,
}

impl Step for Warn {
    fn play(&self, _: &Plan, State { armies, .. }: State) -> Node<'_> {
        let is_warned = |role: Role| {
            armies[role].engaged & self.detectors != 0
                && armies[role.enemy()].engaged & self.strikers[role.enemy()] != 0
        };
        Node::Forced(
            Pair::from_fn(|role| is_warned(role).then_some(Change::Owe(Some(self.strikers[role])))),
            Then::NextStep,
        )
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].engaged & self.strikers[role] != 0);
    }
}

struct MarkStrikers {
    strikers: Pair<Types>,
    detectors: Types,
}

impl Step for MarkStrikers {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let is_hidden = |role: Role| state.armies[role.enemy()].engaged & self.detectors == 0;
        Node::Forced(
            Pair::from_fn(|role| is_hidden(role).then_some(Change::Strike(self.strikers[role]))),
            Then::NextStep,
        )
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].engaged & self.detectors != 0);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn the_victim_does_not_fire_back_unless_it_detects() {
        let wins = |theatre| odds(&battle(theatre, json!(["coin"]), json!(["flip"]))).outcomes.attacker_wins;
        // W = 1/2 + W/4 when it strikes first, and W = 1/4 + W/4 when it does not.
        assert_near(wins(json!({"firstStrike": ["coin"]})), 2.0 / 3.0);
        assert_near(wins(json!({"firstStrike": ["coin"], "detectors": ["flip"]})), 1.0 / 3.0);
        assert_near(wins(json!({"firstStrike": ["coin", "flip"], "firstStrikeSide": "attacker"})), 2.0 / 3.0);
        assert_near(
            wins(json!({"firstStrike": ["coin"], "detectors": ["flip"], "detectedFireFirst": true})),
            1.0 / 3.0,
        );
    }
}
