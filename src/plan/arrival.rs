//! Units that an effect adds to an army, or turns into something else.

use super::effect::{Arrival, InPlay};
use super::{Casualty, Force, Group, Policy, Roster, Types};

/// The group that new units of these types join.
pub fn group_for(force: &Force, types: Types) -> Option<usize> {
    force
        .groups
        .iter()
        .position(|group| group.listed >= force.listed && group.loans == 0 && group.r#type & types != 0)
}

pub fn arrive(arrival: &Arrival, roster: &mut Roster, force: &Force, policy: &dyn Policy) {
    if let Some(types) = arrival.replaces {
        remove(roster, force, types, false, policy);
    }
    for &(types, count) in &arrival.units {
        if let Some(place) = group_for(force, types) {
            roster.add(place, force.groups[place].hit_points, count);
        }
    }
}

/// Takes a unit off the board. It is not destroyed, so it sets nothing off.
pub fn remove(roster: &mut Roster, force: &Force, types: Types, enemy_chooses: bool, policy: &dyn Policy) {
    let units =
        roster.units(force).enumerate().filter(|(_, (_, group))| roster.engages(group) && group.is(types));
    let legal: Vec<_> =
        units.map(|(place, (stack, group))| Casualty { place, stack, group, sustains: false }).collect();
    if !legal.is_empty() {
        roster.take(policy.casualty(roster, &legal, enemy_chooses));
    }
}

/// For each use, moves a unit to the twin of its group that has the effect's figures. It keeps its damage.
pub fn lend(effect: &InPlay, roster: &mut Roster, force: &Force, policy: &dyn Policy) {
    let twin = |own: usize| {
        let Group { loans, listed, r#type, .. } = force.groups[own];
        let is_twin = |other: &Group| {
            (other.loans, other.listed, other.r#type) == (loans | effect.bit(), listed, r#type)
        };
        force.groups[own..]
            .iter()
            .position(is_twin)
            .filter(|&further| further > 0)
            .map(|further| own + further)
    };
    while effect.is_ready(roster) {
        let stacks =
            roster.units(force).enumerate().filter(|(_, (_, group))| group.r#type & roster.waiting == 0);
        let moves = stacks.filter_map(|(place, (stack, _))| {
            Some((place, usize::from(stack.group), twin(stack.group.into())?))
        });
        let moves: Vec<_> = moves.collect();
        let legal: Vec<_> =
            moves.iter().map(|&(_, from, to)| [&force.groups[from], &force.groups[to]]).collect();
        if legal.is_empty() {
            return;
        }
        let (place, from, to) = moves[policy.borrower(&legal)];
        let damage = force.groups[from].hit_points - u32::from(roster.take(place).hit_points);
        roster.add(to, force.groups[to].hit_points - damage, 1);
        effect.spend(roster);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds, with_rule};

    #[test]
    fn the_last_loss_can_bring_new_units() {
        let rule = json!({"when": "loss", "do": "add", "arrive": {"ace": 2}, "uses": 1});
        let result = odds(&with_rule(rule, json!(["dud"]), json!(["ace"])));
        assert_eq!(
            (result.attacker.survivors, result.attacker.expected_cost_lost),
            (vec![0.0, 1.0, 0.0, 0.0], 1.0)
        );
    }

    #[test]
    fn the_unit_that_gains_most_borrows() {
        let rule = json!({"when": "start", "do": "lend", "hitsOn": 6});
        assert_near(
            odds(&with_rule(rule, json!({"units": ["ace", "dud"], "order": "usual"}), json!(["ox"])))
                .expected_rounds,
            1.0,
        );
    }
}
