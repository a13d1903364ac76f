//! The steps in which effects are played, and those in which what they set off is resolved.

use std::rc::Rc;

use crate::error::Result;
use crate::input::{Pair, Role};
use crate::mechanics::draft::{Draft, Mechanic, Steps};
use crate::mechanics::table::Table;
use crate::plan::effect::{Attack, InPlay, Moment, Operation, bearing_on, on_victim};
use crate::plan::{Change, EFFECT, Fire, Node, Offer, Plan, State, Step, Strike, Then, Types};

/// The steps of the effects in play, at one of the two places where they come in a plan.
pub enum Effects {
    BeforeVolleys,
    AtStartAndInRounds,
}

impl Mechanic for Effects {
    fn check(&self, _: Table) -> Result<()> {
        Ok(())
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let effects = &draft.plan.effects;
        if let Self::BeforeVolleys = self {
            let reacts = effects.iter().any(|effect| effect.when.is_under_fire() && effect.attacks());
            draft.reaction = reacts.then(|| Rc::new(Resolve) as _);
            let joins = effects.iter().filter(|effect| matches!(effect.operation, Operation::Join));
            draft.opening.extend(joins.map(|effect| Rc::new(Join(effect.place)) as _));
            return Ok(());
        }
        let rests =
            Pair::from_fn(|role| effects.iter().any(|effect| effect.needs_rest() && effect.subject == role));
        let rest = rests.0.contains(&true).then(|| Rc::new(Rest(rests)) as Rc<dyn Step>);
        if !draft.options.under_way {
            draft.opening.extend(rest.clone());
            draft.opening.extend(acts(effects, |effect| effect.when == Moment::Start));
        }
        draft.round.extend(acts(effects, |effect| effect.when == Moment::RoundStart));
        for needs_rest in [true, false] {
            draft.round_end.extend(acts(effects, |effect| {
                effect.when == Moment::RoundEnd && effect.needs_rest() == needs_rest
            }));
        }
        draft.round_end.extend(rest);
        Ok(())
    }
}

fn acts(effects: &[InPlay], is_due: impl Fn(&InPlay) -> bool) -> Steps {
    let mut steps = Steps::new();
    for effect in effects.iter().filter(|effect| is_due(effect)) {
        steps.push(Rc::new(Act(effect.place)));
        if effect.attacks() {
            steps.push(Rc::new(Resolve));
        }
    }
    steps
}

/// The effects that bear on `victim` when an effect hits it.
fn reactions(plan: &Plan, state: State, victim: Role) -> u64 {
    bearing_on(&plan.effects, EFFECT) & on_victim(&plan.effects, victim) & state.granted()
}

/// Plays an effect at its moment, if it can do something.
struct Act(u8);

impl Step for Act {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.0)];
        let (role, sacrifice) = (effect.subject, effect.sacrifice());
        let (own, enemies) = (state.armies[role], state.armies[role.enemy()].engaged);
        let targets = match effect.operation {
            Operation::Attack(Attack { destroys: true, targets, .. }) => targets,
            _ => Types::MAX,
        };
        // A side with nobody in the battle has no start of it to play anything at.
        let can_attack = (own.engaged != 0 || effect.when == Moment::RoundEnd)
            && enemies & targets != 0
            && (sacrifice.is_empty() || sacrifice.iter().any(|types| types & own.engaged != 0));
        if state.granted() & own.ready & effect.bit() == 0 || (effect.attacks() && !can_attack) {
            return Node::PASS;
        }
        let reactions = if sacrifice.is_empty() { 0 } else { reactions(plan, state, role) };
        let change = Change::Play { effect: self.0, reactions };
        if effect.is_optional() {
            Node::Decision(Pair::only(role, Offer::Effect { place: self.0, change }))
        } else {
            Node::change(role, change)
        }
    }
}

/// Resolves the effects that are due, the attacker's first, until none is left. One may set off another.
struct Resolve;

impl Step for Resolve {
    fn play<'p>(&'p self, plan: &'p Plan, state: State) -> Node<'p> {
        let first_due = |role: Role| Some((role, *state.armies[role].roster.due.first()?));
        let Some((role, (place, cause))) = Role::BOTH.into_iter().find_map(first_due) else {
            return Node::PASS;
        };
        let resolved = Pair::only(role, Change::Resolve);
        match plan.effects[usize::from(place)].operation {
            Operation::Attack(Attack { score, targets, destroys, chosen, .. }) => {
                let effects = reactions(plan, state, role.enemy());
                let strike = Strike { by: role, score, cause, targets, destroys, chosen, effects };
                Node::Chance(resolved, Fire::Strike(strike), Then::SameStep)
            }
            Operation::Refire(ref exchange) => {
                Node::Chance(resolved, Fire::Exchange(exchange), Then::SameStep)
            }
            Operation::DestroyAll if state.armies.0.iter().any(|army| army.engaged != 0) => {
                Node::Forced(Pair([Some(Change::Destroy(Types::MAX)); 2]), Then::SameStep)
            }
            _ => Node::Forced(resolved, Then::SameStep),
        }
    }
}

/// Some units stay out of the battle, unless this effect lets them in.
struct Join(u8);

impl Step for Join {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.0)];
        if state.granted() & effect.bit() != 0 {
            Node::PASS
        } else {
            Node::change(effect.subject, Change::Withdraw(effect.units))
        }
    }
}

/// These sides' units no longer count as just damaged.
struct Rest(Pair<bool>);

impl Step for Rest {
    fn play(&self, _: &Plan, _: State) -> Node<'_> {
        Node::Forced(Pair(self.0.0.map(|rests| rests.then_some(Change::Rest))), Then::NextStep)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds, with_rule};

    #[test]
    fn a_hit_at_the_start_comes_before_the_dice() {
        let result = odds(&with_rule(json!({"when": "start", "do": "hit"}), json!(["dud"]), json!(["ace"])));
        assert_near(result.outcomes.attacker_wins, 1.0);
    }

    #[test]
    fn a_loss_sets_off_its_reaction() {
        let result =
            odds(&with_rule(json!({"when": "loss", "do": "destroy"}), json!(["dud"]), json!(["ace"])));
        assert_near(result.outcomes.both_destroyed, 1.0);
    }
}
