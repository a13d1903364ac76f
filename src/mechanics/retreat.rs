//! Retreat: who may, when they make up their mind, and the seaborne units that cannot.

use std::rc::Rc;

use super::draft::{Draft, Mechanic, Steps};
use super::table::Table;
use crate::error::{At, Message, Result, limits, refuse};
use crate::input::Role::{self, Attacker, Defender};
use crate::input::{Chance, Pair, Retreat, format_types};
use crate::plan::{
    Change, Cues, Ending, Force, Idle, Node, Offer, Plan, RetreatOrders, Roster, Stance, State, Step, Then,
};

pub const DEFENDER_STAYS: Message = ("defender-stays", "only the attacker can retreat here");

format_types! {
    /// Who may retreat, and when.
    pub struct RetreatRule {
        /// The sides that may. An attacker that may not still follows a rule that the battle gives it.
        pub sides: Vec<Role>,
        /// Whether a retreat is announced before a round's dice, and happens after them.
        #[serde(default)]
        pub announced: bool,
    }
}

/// Without a rule, the attacker may retreat after any round.
pub struct Retreats<'a>(pub Option<&'a RetreatRule>);

impl Mechanic for Retreats<'_> {
    fn check(&self, _: Table) -> Result<()> {
        Ok(())
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        draft.plan.may_retreat = Pair::from_fn(|role| self.is_in_rules(role));
        let announced = self.0.is_some_and(|rule| rule.announced);
        let decide = Rc::new(Decide { may: Pair::from_fn(|role| self.allow(role)), announced });
        let (after_opening, after_round): (Steps, Steps) = match announced {
            true => (vec![decide.clone()], vec![Rc::new(Leave), decide]),
            false => (vec![], vec![decide, Rc::new(Leave)]),
        };
        (draft.after_opening, draft.after_round, draft.plan.announces_retreats) =
            (after_opening, after_round, announced);
        Ok(())
    }
}

impl Retreats<'_> {
    /// Whether the game itself lets a side retreat.
    pub fn is_in_rules(&self, role: Role) -> bool {
        self.0.map_or(role == Attacker, |rule| rule.sides.contains(&role))
    }

    fn allow(&self, role: Role) -> bool {
        role == Attacker || self.is_in_rules(role)
    }

    /// Checks what a side says of its retreat.
    pub fn orders(&self, table: Table, role: Role, retreat: &Retreat) -> Result<RetreatOrders> {
        refuse(!self.allow(role), "", DEFENDER_STAYS)?;
        let Retreat { after_round, at_units_left, below_chance, when_only } = retreat;
        let after_round = after_round.map(|round| limits::ROUNDS.check_positive(round)).transpose();
        Ok(RetreatOrders {
            after_round: after_round.at("afterRound")?.map(|round| round as u32),
            at_units_left: at_units_left.map_or(0, |units| units.min(limits::HIT_POINTS.most) as usize),
            when_only: table.find_all("whenOnly", when_only.as_deref().unwrap_or_default())?,
            below_chance: below_chance.map(Chance::get),
        })
    }
}

struct Decide {
    may: Pair<bool>,
    announced: bool,
}

impl Step for Decide {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let offer = Offer::Retreat { after_round: state.round + u32::from(self.announced) };
        let is_free = |role| self.may[role] && state.armies[role].stance == Stance::Fighting;
        Node::Decision(Pair::from_fn(|role| is_free(role).then_some(offer)))
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].stance == Stance::Fighting);
    }

    fn idle(&self) -> Idle {
        Idle::WhileAnyoneHits
    }
}

struct Leave;

fn is_landing(roster: &Roster, force: &Force) -> bool {
    roster.count(force, |group| group.seaborne && roster.engages(group)) > 0
}

impl Step for Leave {
    /// If both would retreat, the defender does. Seaborne units stay, and the battle is judged again without the rest.
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let (goes, roster) =
            (|role| state.armies[role].stance == Stance::Leaving, &state.armies[Attacker].roster);
        if goes(Defender) {
            Node::Terminal(Ending::DefenderRetreats)
        } else if !goes(Attacker) {
            Node::PASS
        } else if !is_landing(roster, &plan.forces[Attacker]) {
            Node::Terminal(Ending::AttackerRetreats)
        } else {
            Node::Forced(Pair::only(Attacker, Change::Take(Stance::Withdrawn)), Then::Judgement)
        }
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        let army = state.armies[role];
        if army.stance == Stance::Leaving {
            cues.note(is_landing(&army.roster, &plan.forces[role]));
        }
    }

    fn idle(&self) -> Idle {
        Idle::WhileAnyoneHits
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn an_announced_retreat_waits_for_the_next_round() {
        let retreats = |announced| {
            let rule = json!({"retreat": {"sides": ["attacker"], "announced": announced}});
            let attacker = json!({"units": ["dud", "dud"], "retreat": {"atUnitsLeft": 1}});
            odds(&battle(rule, attacker, json!(["coin"]))).outcomes.attacker_retreats
        };
        assert_near(retreats(false), 1.0);
        assert_near(retreats(true), 1.0 / 2.0);
    }
}
