//! A rough guess at the work of a search, so that one that stands no chance is not begun. The figures are fitted to
//! the battles of `benches/late-battles.mjs`, and err on the low side.

use crate::engine::cache::Breadth;
use crate::engine::policy::Dominance;
use crate::input::Role;
use crate::plan::{COMBAT, Fire, Group, InPlay, Plan};

pub fn likely_work(plan: &Plan, breadth: Breadth) -> f64 {
    let positions: f64 = Role::BOTH.into_iter().map(|role| armies(plan, role, breadth)).product();
    let states = |effect: &InPlay| {
        effect.uses.map_or(1.0, |uses| 1.0 + uses as f64) * if effect.needs_rest() { 3.0 } else { 1.0 }
    };
    let cards: f64 = plan.effects.iter().map(states).product();
    let dice: f64 = plan.forces.0.iter().map(|force| force.dice(COMBAT) as f64).product();
    let for_each = if plan.in_turn { 750.0 } else { 500.0 + 20.0 * dice };
    positions * cards * plan.round.fire().count() as f64 * for_each
}

fn armies(plan: &Plan, role: Role, breadth: Breadth) -> f64 {
    let force = &plan.forces[role];
    let straight = force.hit_points() as f64 + 1.0;
    let undominated = match breadth {
        _ if plan.in_turn => force.fighting().map(|group| wounded_stacks(plan, role, group)).product(),
        _ if !plan.orders[role].plays_best => straight,
        Breadth::Every => force.possible_armies(),
        _ => Dominance::new(plan, role).armies(force),
    };
    let (three_quarters, half) =
        ((undominated.powi(3) * straight).sqrt().sqrt(), (undominated * straight).sqrt());
    match breadth {
        Breadth::Few(1) => half,
        Breadth::Few(2) => three_quarters,
        Breadth::Few(_) => (undominated * three_quarters).sqrt(),
        _ => undominated,
    }
}

/// In how many ways the enemy's wounds can leave a group. Heavy ones skip some levels of damage.
fn wounded_stacks(plan: &Plan, role: Role, group: &Group) -> f64 {
    let turns =
        plan.round.fire().filter_map(|fire| if let Fire::Turn(turn) = fire { Some(turn) } else { None });
    let faces = turns.filter(|turn| turn.role != role).flat_map(|turn| &turn.guns).flat_map(|gun| &gun.faces);
    let lightest = faces.filter(|face| face.0.times > 0).map(|face| face.0.wound.damage).min().unwrap_or(1);
    Group {
        hit_points: (group.hit_points - group.damage).div_ceil(lightest.into()),
        damage: 0,
        ..group.clone()
    }
    .possible_stacks()
}
