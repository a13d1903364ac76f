//! Leaders: each has one miss rolled again. They take no hits, and fall with their army.

use std::rc::Rc;

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::{At, Result, limits, refuse};
use crate::input::{Pair, Role};
use crate::plan::effect::{InPlay, Modifier, Moment, Operation};
use crate::plan::{COMBAT, Change, Cues, Idle, Node, Plan, State, Step, Then, Types};

/// All of a side's dice share its rerolls, so they must be rolled together and score one kind of hit.
pub struct Leaders<'a> {
    pub units: &'a [String],
    pub most_dice: Option<u64>,
    /// The key of another mechanic that has the dice rolled apart, if the theatre has one.
    pub split_by: Option<&'static str>,
}

impl Mechanic for Leaders<'_> {
    fn check(&self, table: Table) -> Result<()> {
        let Self { units: leaders, most_dice, split_by } = self;
        if leaders.is_empty() {
            return Ok(());
        }
        table.check_names("leaders", leaders)?;
        let why = (
            "leaders-split",
            "a theatre with leaders cannot have this, since all its dice share the rerolls",
        );
        refuse(split_by.is_some(), split_by.unwrap_or_default(), why)?;
        refuse(most_dice.is_none(), "mostDice", ("leaders-uncapped", "a theatre with leaders needs this"))?;
        limits::LED_DICE.check(most_dice.unwrap_or(0)).at("mostDice").map(drop)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        if self.units.is_empty() {
            return Ok(());
        }
        let leaders = draft.single_out(self.units);
        let is_led = Pair::from_fn(|role| draft.plan.forces[role].count(leaders) > 0);
        for role in Role::BOTH.into_iter().filter(|&role| is_led[role]) {
            if let Some(effect) = draft.plan.effects.iter().find(|effect| tells_dice_apart(effect, role)) {
                let why = (
                    "effect-with-leaders",
                    "one of its rules looks at single dice, which leaders roll again",
                );
                return refuse(true, "effects", why).at(effect.owner.key());
            }
            draft.combat[role].iter_mut().for_each(|volley| volley.leaders = leaders);
            draft.plan.forces[role].groups.iter_mut().for_each(|group| group.leads = group.is(leaders));
        }
        if is_led.0.contains(&true) {
            draft.judgement.push(Rc::new(Fall(leaders)));
        }
        Ok(())
    }
}

fn tells_dice_apart(effect: &InPlay, role: Role) -> bool {
    let splits = matches!(
        effect.operation,
        Operation::Modify(Modifier::Prefer(_) | Modifier::Kill { .. } | Modifier::Overflow)
    );
    effect.of & COMBAT != 0 && (effect.when == Moment::Rolled || (splits && effect.subject == role))
}

struct Fall(Types);

impl Step for Fall {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let falls = state.armies.0.map(|army| army.survivors == 0 && army.view.present & self.0 != 0);
        Node::Forced(Pair(falls.map(|falls| falls.then_some(Change::Fall))), Then::NextStep)
    }

    fn cues(&self, _: &Plan, _: State, _: Role, _: &mut Cues) {}

    fn idle(&self) -> Idle {
        Idle::WhileAnyoneHits
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn one_leader_rerolls_one_miss() {
        let theatre = json!({"leaders": ["gun"], "mostDice": 5, "mostRounds": 1});
        let result = odds(&battle(theatre, json!(["coin", "flip", "gun"]), json!(["ox"])));
        // Both hit, or one does and the other makes up for its miss.
        assert_near(result.outcomes.attacker_wins, 1.0 / 4.0 + 1.0 / 2.0 / 2.0);
    }

    #[test]
    fn a_leader_falls_only_with_its_army() {
        let theatre = json!({"leaders": ["gun"], "mostDice": 5, "mostRounds": 1});
        let result = odds(&battle(theatre, json!(["dud", "gun"]), json!(["coin"])));
        assert_eq!(result.attacker.expected_survivors, [0.5, 0.5]);
    }
}
