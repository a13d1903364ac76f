//! The effects that take a step of their own: hits, destruction, repairs and further fire.

use std::rc::Rc;

use super::{Action, InPlay, Moment, bearing_on, on_victim};
use crate::dice::Hits;
use crate::error::Result;
use crate::input::{Pair, Role};
use crate::plan::armies::Change;
use crate::plan::casualties::{Aim, Otherwise};
use crate::plan::force::EFFECT;
use crate::plan::roster::Stack;
use crate::plan::{
    COMBAT, Field, Force, Group, Node, Position, Roster, Salvo, State, Types, Volley, dice_pool,
};

fn granted(field: &Field, armies: Position) -> u64 {
    field.army(armies, Role::Attacker).look.grants | field.army(armies, Role::Defender).look.grants
}

/// Plays an effect at its moment, if it can do something.
pub fn act(field: &mut Field, state: State, place: usize) -> Result<Node> {
    let (effect, mut armies) = (&field.plan.effects[place], state.armies);
    let (role, own) = (effect.subject, armies[effect.subject]);
    if granted(field, armies) & field.army(armies, role).ready & effect.bit() == 0 {
        return Ok(state.pass());
    }
    if effect.action == Action::Repair {
        return Ok(Node::Go(
            state.then(armies.with(role, field.armies[role].change(own, Change::Repair(place)))),
        ));
    }
    let targets = if effect.action == Action::Destroy { effect.targets } else { Types::MAX };
    let offering = effect.sacrifice.iter().find(|&&types| types & field.army(armies, role).engaged != 0);
    // A side with nobody in the battle has no start of it to play anything at.
    if (field.army(armies, role).engaged == 0 && effect.when != Moment::RoundEnd)
        || field.army(armies, role.enemy()).engaged & targets == 0
        || (offering.is_none() && !effect.sacrifice.is_empty())
    {
        return Ok(state.pass());
    }
    if let Some(&types) = offering {
        let aim = Aim { destroys: true, ..aim_at(field, armies, role, types) };
        let offered = field.armies[role].change(own, Change::Hit(aim));
        armies[role] = field.armies[role].change(offered, Change::Settle);
    }
    armies[role] = field.armies[role].change(armies[role], Change::Spend(effect.bit()));
    effect.perform(field, state, armies, 0)
}

/// Plays the first reaction that is due, the attacker's before the defender's.
pub fn react(field: &mut Field, state: State) -> Result<Node> {
    for role in Role::BOTH {
        let side = &mut field.armies[role];
        if let Some(&(place, cause)) = side.roster(state.armies[role]).due.first() {
            let army = side.change(state.armies[role], Change::React);
            return field.plan.effects[usize::from(place)].perform(
                field,
                state,
                state.armies.with(role, army),
                cause.into(),
            );
        }
    }
    Ok(state.pass())
}

pub fn join(field: &mut Field, state: State, place: usize) -> Node {
    let effect = &field.plan.effects[place];
    if granted(field, state.armies) & effect.bit() != 0 {
        return state.pass();
    }
    let army = field.armies[effect.subject]
        .edited(state.armies[effect.subject], |roster, _| roster.away |= effect.units);
    Node::Go(state.then(state.armies.with(effect.subject, army)))
}

#[inline(never)]
pub fn rest(roster: &mut Roster) {
    for stack in std::mem::take(&mut roster.stacks) {
        roster.insert(Stack { rested: true, ..stack });
    }
}

/// A hit by an effect on `victim`.
fn aim_at(field: &Field, armies: Position, victim: Role, types: Types) -> Aim {
    let effects = &field.plan.effects;
    Aim {
        effects: on_victim(effects, bearing_on(effects, EFFECT) & granted(field, armies), victim),
        ..Aim::at(types)
    }
}

impl InPlay {
    /// `cause` is the group whose loss set it off.
    fn perform(&self, field: &mut Field, state: State, armies: Position, cause: usize) -> Result<Node> {
        let role = self.subject;
        if let Some(exchange) = &self.exchange {
            return exchange.play(field, State { armies, ..state });
        }
        if self.action == Action::DestroyAll {
            let destroy = |roster: &mut Roster, force: &Force| roster.destroy(force, Types::MAX);
            let armies = Pair::from_fn(|role| field.armies[role].edited(armies[role], destroy));
            return Ok(Node::Go(field.plan.after(state, armies)));
        }
        let aim = aim_at(field, armies, role.enemy(), self.targets);
        let shooter = if self.action == Action::Fire { armies[role] } else { cause };
        let key = [self.place.into(), shooter as u64, aim.effects];
        let salvo = match field.salvos[role].by_effect.get(&key[..]) {
            Some(known) => known.clone(),
            None => {
                let salvo = Rc::new(self.salvo(field, shooter, aim));
                field.budget.keep(300);
                field.salvos[role].by_effect.insert(key.into(), salvo.clone());
                salvo
            }
        };
        field.take_fire(state, armies, Pair([&*salvo; 2]).with(role.enemy(), &Salvo::default()))
    }

    /// `shooter` is the army that fires, or else the group whose loss set it off.
    fn salvo(&self, field: &mut Field, shooter: usize, aim: Aim) -> Salvo {
        let role = self.subject;
        let (side, dice, amount) =
            (&field.armies[role], Volley::new(COMBAT, Types::MAX, false), self.amount as u32);
        let mut hits = field.no_hits(role);
        if self.action == Action::Fire {
            let mut throws = dice.throws(side.roster(shooter), side.force, self.units);
            throws.iter_mut().for_each(|throw| throw.dice = 1);
            dice_pool::keep_best_units(&mut throws, amount);
            dice.roll(&throws, &mut hits);
        } else if self.rolled {
            let mut lost = Roster::default();
            lost.add(shooter, 1, amount);
            let mut throws = dice.throws(&lost, side.force, Types::MAX);
            throws.iter_mut().for_each(|throw| throw.dice = 1);
            dice.roll(&throws, &mut hits);
        } else {
            hits = Hits::certain(amount as usize);
        }
        let destroys = self.action == Action::Destroy;
        let otherwise = if destroys { Otherwise::Nothing } else { Otherwise::HitsAnyone };
        Salvo::new(
            field,
            role,
            vec![(Aim { destroys, chosen: self.chosen, otherwise, ..aim }, Rc::new(hits))],
        )
    }

    #[inline(never)]
    pub fn repair(&self, roster: &mut Roster, force: &Force) {
        for repaired in 0..self.amount {
            let is_eligible = |(stack, group): (Stack, &Group)| {
                u32::from(stack.hit_points) < group.hit_points
                    && group.is(self.units)
                    && (stack.rested || !self.rested)
                    && roster.engages(group)
            };
            let Some(from_end) = roster.units(force).rev().position(is_eligible) else { return };
            let unit = roster.take(roster.stacks.len() - 1 - from_end);
            roster.add(unit.group.into(), force.groups[usize::from(unit.group)].hit_points, 1);
            if repaired == 0 {
                self.spend(roster);
            }
        }
    }
}
