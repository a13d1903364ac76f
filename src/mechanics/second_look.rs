//! A second look at the dice: where an effect depends on what was rolled, the dice are left on the table first, and
//! their hits follow once the players are done with them.

use std::rc::Rc;

use crate::input::{Pair, Role};
use crate::plan::effect::{InPlay, Modifier, Moment, Operation, among, set_of};
use crate::plan::{
    Again, Change, Changes, Cues, Exchange, Fire, Node, Offer, Plan, Redo, State, Step, Tally, Then, Volley,
};

/// The effects that need a volley's dice on the table: those that look at them, and those whose hits depend on others.
pub fn watchers(effects: &[InPlay], volley: &Volley, role: Role) -> u64 {
    let own = |is: fn(Modifier) -> bool| {
        set_of(effects, |effect| {
            effect.subject == role && matches!(effect.operation, Operation::Modify(modifier) if is(modifier))
        }) & volley.effects
    };
    let overflowing = if own(|it| matches!(it, Modifier::AnyTarget)) == 0 {
        0
    } else {
        own(|it| matches!(it, Modifier::Overflow))
    };
    let looking = set_of(effects, |effect| effect.when == Moment::Rolled) & volley.effects;
    looking | overflowing | own(|it| matches!(it, Modifier::Kill { .. }))
}

/// The steps that come before an exchange's hits. With `due`, the exchange is fired only when that effect is.
pub fn table_steps(effects: &[InPlay], exchange: &Exchange, due: Option<u8>) -> Vec<Rc<dyn Step>> {
    if exchange.watchers == 0 {
        return Vec::new();
    }
    let exchange = Rc::new(exchange.clone());
    let mut steps: Vec<Rc<dyn Step>> = vec![Rc::new(Roll { exchange: exchange.clone(), due })];
    let mut lifts: Vec<Rc<dyn Step>> = Vec::new();
    for effect in among(effects, exchange.watchers) {
        match effect.operation {
            Operation::RollAgain(own) => {
                let again = Again { effect: effect.place, own, enemy: Redo::All };
                steps.push(Rc::new(Call(again)));
                if own == Redo::Misses {
                    steps.push(Rc::new(Call(Again { enemy: Redo::Nothing, ..again })));
                }
                steps.push(Rc::new(Answer(exchange.clone())));
            }
            Operation::Lift => lifts.push(Rc::new(Lift(effect.place))),
            _ => {}
        }
    }
    [steps, lifts].concat()
}

fn has_hits(tally: &Tally) -> bool {
    tally.marks.iter().any(|marks| marks.hits + marks.kills > 0)
}

struct Roll {
    exchange: Rc<Exchange>,
    due: Option<u8>,
}

impl Step for Roll {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let is_due = |place| {
            state.armies.0.iter().any(|army| army.roster.due.first().is_some_and(|due| due.0 == place))
        };
        if self.exchange.watchers & state.playable() == 0 || !self.due.is_none_or(is_due) {
            return Node::PASS;
        }
        Node::Chance(
            Changes::default(),
            Fire::Table(&self.exchange, Pair([Redo::All; 2]), None),
            Then::NextStep,
        )
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        let army = state.armies[role];
        cues.note(self.exchange.watchers & army.view.grants);
        cues.note(self.exchange.watchers & army.ready);
        cues.note(self.due.is_some() && army.roster.due.first().map(|due| due.0) == self.due);
    }
}

/// Offers to have dice rolled again, if that could help.
struct Call(Again);

impl Step for Call {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.0.effect)];
        let (role, army) = (effect.subject, state.armies[effect.subject]);
        let (Some(own), Some(enemy)) = (&army.roster.tally, &state.armies[role.enemy()].roster.tally) else {
            return Node::PASS;
        };
        let could_help = (self.0.own != Redo::Nothing && own.marks.iter().any(|marks| marks.has_miss))
            || (self.0.enemy != Redo::Nothing && has_hits(enemy));
        if could_help
            && own.again.is_none()
            && state.playable() & effect.bit() != 0
            && effect.has_units(&army.roster, &plan.forces[role])
        {
            Node::Decision(Pair::only(role, Offer::RollAgain(self.0)))
        } else {
            Node::PASS
        }
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        let army = state.armies[role];
        cues.note(army.view.grants & 1 << self.0.effect);
        if let Some(tally) = &army.roster.tally {
            cues.note(tally.is_lucky);
            cues.note(has_hits(tally));
        }
    }
}

/// Rolls the dice that were called for.
struct Answer(Rc<Exchange>);

impl Step for Answer {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        let call = |role: Role| Some((role, state.armies[role].roster.tally.as_ref()?.again?));
        let Some((role, Again { effect, own, enemy })) = Role::BOTH.into_iter().find_map(call) else {
            return Node::PASS;
        };
        Node::Chance(
            Pair::only(role, Change::Answer),
            Fire::Table(&self.0, Pair([enemy; 2]).with(role, own), Some(effect)),
            Then::NextStep,
        )
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        if let Some(again) = state.armies[role].roster.tally.as_ref().and_then(|tally| tally.again) {
            cues.note(again.effect);
            cues.note(again.enemy as u8);
        }
    }
}

struct Lift(u8);

impl Step for Lift {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.0)];
        let tally = &state.armies[effect.subject].roster.tally;
        if state.playable() & effect.bit() != 0 && tally.as_ref().is_some_and(|tally| tally.is_close()) {
            Node::change(effect.subject, Change::Play { effect: self.0, reactions: 0 })
        } else {
            Node::PASS
        }
    }

    fn cues(&self, _: &Plan, state: State, role: Role, cues: &mut Cues) {
        cues.note(state.armies[role].view.grants & 1 << self.0);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds, with_rule};

    #[test]
    fn a_hit_is_rolled_again() {
        let rule = json!({"when": "rolled", "do": "rollAgain", "uses": 1});
        assert_near(
            odds(&with_rule(rule, json!(["ace"]), json!(["coin"]))).outcomes.attacker_wins,
            3.0 / 4.0,
        );
    }

    #[test]
    fn a_die_that_misses_by_one_is_lifted() {
        let rule = json!({"when": "rolled", "do": "lift", "uses": 1});
        assert_near(
            odds(&with_rule(rule, json!(["coin"]), json!(["ace"]))).outcomes.both_destroyed,
            4.0 / 6.0,
        );
    }
}
