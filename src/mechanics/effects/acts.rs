//! The steps in which effects are played, and those in which what they set off is resolved.

use std::rc::Rc;

use crate::error::Result;
use crate::input::{Pair, Role};
use crate::mechanics::draft::{Draft, Mechanic, Steps, force};
use crate::mechanics::table::Table;
use crate::plan::effect::{Attack, InPlay, Moment, Operation, Score, bearing_on, on_victim, set_of};
use crate::plan::{Army, Change, Cues, EFFECT, Fire, Node, Offer, Plan, State, Step, Strike, Then, Types};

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
        let at = |when| acts(effects, |effect| effect.when == when);
        if let Self::BeforeVolleys = self {
            let reacts = effects.iter().any(|effect| effect.when.is_under_fire() && effect.takes_a_step());
            draft.reaction = reacts.then(|| Rc::new(Resolve) as _);
            let joins = effects.iter().filter(|effect| matches!(effect.operation, Operation::Join));
            draft
                .opening
                .extend(joins.map(|effect| force(Pair::only(effect.subject, Change::Wait(effect.units)))));
            draft.opening.extend(at(Moment::Opening));
            return Ok(());
        }
        let rests = Pair::from_fn(|role| {
            effects.iter().any(|effect| effect.needs_rest() && effect.subject == role).then_some(Change::Rest)
        });
        let rest = (rests.0 != [None; 2]).then(|| force(rests));
        let start = rest
            .iter()
            .filter(|_| !draft.options.is_past_opening())
            .cloned()
            .chain(at(Moment::Start))
            .collect();
        draft.round.extend(at(Moment::RoundStart));
        for needs_rest in [true, false] {
            let is_due =
                |effect: &InPlay| effect.when == Moment::RoundEnd && effect.needs_rest() == needs_rest;
            draft.round_end.extend(acts(effects, is_due));
        }
        draft.round_end.extend(rest);
        let lapsing = set_of(effects, |effect| effect.first_round);
        draft.round_end.extend((lapsing != 0).then(|| Rc::new(Lapse(lapsing)) as _));
        draft.in_combat(start);
        Ok(())
    }
}

fn acts(effects: &[InPlay], is_due: impl Fn(&InPlay) -> bool) -> Steps {
    let (mut steps, mut due) = (Steps::new(), Vec::<&InPlay>::new());
    for effect in effects.iter().filter(|effect| is_due(effect)) {
        due.insert(due.partition_point(|other| other.turn < effect.turn), effect);
    }
    let are_declared_together = |one: &&InPlay, next: &&InPlay| {
        one.is_declared() && (one.origin, one.owner, one.subject) == (next.origin, next.owner, next.subject)
    };
    for copies in due.chunk_by(are_declared_together) {
        for (index, effect) in copies.iter().enumerate() {
            // It makes no difference which of them are played, so a side plays the first so many.
            let after =
                copies[..index].last().filter(|_| effect.uses == Some(1)).map_or(0, |other| other.bit());
            steps.push(Rc::new(Act { place: effect.place, after }));
            if effect.takes_a_step() {
                steps.push(Rc::new(Resolve));
            }
        }
        if copies[0].is_declared() {
            steps.extend([Rc::new(RollDeclared(copies[0].place)) as _, Rc::new(Resolve) as _]);
        }
    }
    steps
}

/// The effects that bear on `victim` when an effect hits it.
fn reactions(plan: &Plan, state: State, victim: Role) -> u64 {
    bearing_on(&plan.effects, EFFECT) & on_victim(&plan.effects, victim) & state.granted()
}

/// Plays an effect at its moment, if it can do something.
struct Act {
    place: u8,
    /// The effects that must be used up first.
    after: u64,
}

impl Step for Act {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.place)];
        let (role, sacrifice) = (effect.subject, effect.sacrifice());
        let own = state.armies[role];
        if state.granted() & own.ready & effect.bit() == 0
            || own.ready & self.after != 0
            || !effect.has_units(&own.roster, &plan.forces[role])
            || !can_pay(own, effect)
            || !is_open_to(state.armies[role.enemy()], effect)
        {
            return Node::PASS;
        }
        let reactions = if sacrifice.is_empty() { 0 } else { reactions(plan, state, role) };
        let change = Change::Play { effect: self.place, reactions };
        if effect.is_optional() {
            Node::Decision(Pair::only(role, Offer::Effect { place: self.place, change }))
        } else {
            Node::change(role, change)
        }
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        let (effect, army) = (&plan.effects[usize::from(self.place)], state.armies[role]);
        if role != effect.subject {
            cues.note(army.view.grants & on_victim(&plan.effects, effect.subject));
            cues.note(is_open_to(army, effect));
        }
    }
}

fn can_pay(own: &Army, effect: &InPlay) -> bool {
    if let Operation::Add(arrival) = &effect.operation {
        return arrival.replaces.is_none_or(|types| own.engaged & types != 0);
    }
    // A side that has just lost its last unit starts nothing more.
    (!effect.takes_a_step() || own.engaged != 0 || matches!(effect.when, Moment::Opening | Moment::RoundEnd))
        && (effect.sacrifice().is_empty() || effect.sacrifice().iter().any(|types| own.engaged & types != 0))
}

/// Whether the enemy has what an effect needs of it.
fn is_open_to(enemy: &Army, effect: &InPlay) -> bool {
    match &effect.operation {
        Operation::Add(arrival) => {
            arrival.turns.is_none_or(|types| enemy.engaged & types != 0)
                && enemy.engaged_units >= arrival.least_enemies
        }
        Operation::Attack(Attack { only: true, targets, .. }) => enemy.engaged & targets != 0,
        _ => !effect.takes_a_step() || enemy.engaged != 0,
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
            Operation::Attack(Attack {
                declared: true, score: Score::Dice(dice, ..), targets, only, ..
            }) => {
                let declare = Change::Declare { dice: dice as u8, targets, only };
                Node::Forced(resolved.with(role.enemy(), Some(declare)), Then::SameStep)
            }
            Operation::Attack(ref attack) => Node::Chance(
                resolved,
                Fire::Strike(Strike { cause, ..strike(plan, state, place, attack) }),
                Then::SameStep,
            ),
            Operation::Add(ref arrival) => {
                Node::Forced(resolved.with(role.enemy(), arrival.turns.map(Change::Desert)), Then::SameStep)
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

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        if state.armies.0.iter().any(|army| !army.roster.due.is_empty()) {
            let army = state.armies[role];
            cues.note(army.roster.due.first().map_or(0, |due| 1u64 << due.0));
            cues.note(reactions(plan, state, role));
            cues.note(army.engaged != 0);
        }
    }
}

fn strike(plan: &Plan, state: State, source: u8, attack: &Attack) -> Strike {
    let (by, &Attack { score, targets, only, destroys, chosen, declared, .. }) =
        (plan.effects[usize::from(source)].subject, attack);
    let effects = reactions(plan, state, by.enemy());
    Strike { by, source, score, cause: 0, targets, only, destroys, chosen, declared, effects }
}

/// Rolls the dice that the copies of an effect have declared, at one unit after another.
struct RollDeclared(u8);

impl Step for RollDeclared {
    fn play(&self, plan: &Plan, state: State) -> Node<'_> {
        let effect = &plan.effects[usize::from(self.0)];
        let (victim, roster) = (effect.subject.enemy(), &state.armies[effect.subject.enemy()].roster);
        let (Some(place), Operation::Attack(attack @ Attack { score: Score::Dice(_, faces, sides), .. })) =
            (roster.next_target(), &effect.operation)
        else {
            return Node::PASS;
        };
        let score = Score::Dice(roster.stacks[place].mark.declared_dice(), *faces, *sides);
        let strike = Strike {
            score,
            targets: Types::MAX,
            only: true,
            chosen: false,
            ..strike(plan, state, self.0, attack)
        };
        Node::Chance(Pair::only(victim, Change::Target), Fire::Strike(strike), Then::SameStep)
    }

    fn cues(&self, plan: &Plan, state: State, role: Role, cues: &mut Cues) {
        let roster = &state.armies[role].roster;
        if let Some(place) = roster.next_target() {
            cues.note(roster.stacks[place].mark.declared_dice());
            cues.note(reactions(plan, state, role));
        }
    }
}

/// Ends round one for a side that still has one of these effects.
struct Lapse(u64);

impl Step for Lapse {
    fn play(&self, _: &Plan, state: State) -> Node<'_> {
        Node::Forced(
            Pair(state.armies.0.map(|army| (army.ready & self.0 != 0).then_some(Change::Lapse))),
            Then::NextStep,
        )
    }

    fn cues(&self, _: &Plan, _: State, _: Role, _: &mut Cues) {}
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
