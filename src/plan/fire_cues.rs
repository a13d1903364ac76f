//! The [`Cues`] that an army gives to dice.

use super::{Army, Cues, Fire, Plan};
use crate::input::Role;

/// Notes all about `role`'s army that bears on its enemy's dice, or on its enemy's losses beyond the hits of a salvo.
pub fn note_fire(plan: &Plan, fire: Fire, role: Role, army: &Army, cues: &mut Cues) {
    let (roster, force) = (&army.roster, &plan.forces[role]);
    match fire {
        Fire::Exchange(exchange) => {
            note_target(plan, role, army, cues);
            cues.note(exchange.watchers & army.ready);
        }
        Fire::Comparison(comparison) => cues.note(comparison.dice(role, roster, force) as u64),
        Fire::Turn(turn) if turn.role == role => cues.note(turn.units(roster, force)),
        Fire::Turn(_) => cues.note(army.engaged_units == 0),
        Fire::Strike(strike) => cues.note(if strike.by == role { army.threats } else { 0 }),
    }
}

/// All that the enemy's dice can depend on.
pub fn note_target(plan: &Plan, role: Role, Army { view, roster, .. }: &Army, cues: &mut Cues) {
    [view.engaged, view.present, view.grants].into_iter().for_each(|fact| cues.note(fact));
    if plan.counts_targets {
        let engaged = roster.units(&plan.forces[role]).filter(|(_, group)| roster.engages(group));
        engaged.for_each(|(stack, _)| cues.note(u32::from(stack.group) << 16 | u32::from(stack.count)));
    }
}
