//! The usual script: lose units in their order, spend spare hit points first, and play each card at once.

use crate::plan::{Again, COMBAT, Casualty, Group, InPlay, Orders, Policy, Redo, Roster};

#[derive(Clone, Copy)]
pub struct Script {
    holds_sustain: bool,
}

impl Script {
    pub fn new(orders: &Orders) -> Self {
        Self { holds_sustain: orders.holds_sustain }
    }

    /// The enemy rolls again when it has scored above its mean. Its own misses are worth it at once.
    pub fn rolls_again(self, again: Again, enemy: &Roster) -> bool {
        again.enemy == Redo::Nothing || enemy.tally.as_ref().is_some_and(|tally| tally.is_lucky)
    }
}

impl Policy for Script {
    fn casualty(&self, legal: &[Casualty], enemy_chooses: bool) -> usize {
        let mut in_battle = legal.iter().filter(|casualty| casualty.group.fights);
        let preferred = match (enemy_chooses, self.holds_sustain) {
            (true, _) => in_battle.clone().rfind(|casualty| !casualty.sustains).or(in_battle.next_back()),
            (false, true) => {
                legal.iter().find(|casualty| casualty.sustains && casualty.group.kind == legal[0].group.kind)
            }
            (false, false) => legal.iter().find(|casualty| casualty.sustains),
        };
        let Casualty { place, stack, group, .. } = *preferred.unwrap_or(&legal[0]);
        // Of two damaged units of a type, its owner keeps the one that can be repaired, and the enemy takes it.
        let is_twin = |other: &&Casualty| {
            other.stack.rested == enemy_chooses
                && (other.group.r#type, other.group.hit_points, other.stack.hit_points)
                    == (group.r#type, group.hit_points, stack.hit_points)
        };
        let may_differ =
            stack.rested != enemy_chooses && u32::from(stack.hit_points) < group.hit_points && group.fights;
        legal.iter().find(is_twin).filter(|_| may_differ).map_or(place, |twin| twin.place)
    }

    fn repairs(&self, legal: &[usize]) -> usize {
        legal[legal.len() - 1]
    }

    /// The unit whose mean hits in a round rise most, and of equals the one that is lost last.
    fn borrower(&self, legal: &[[&Group; 2]]) -> usize {
        let hits = |group: &Group| {
            group
                .roll(COMBAT)
                .map_or(0.0, |roll| f64::from(roll.dice) * roll.faces.clamp(0.0, group.sides) / group.sides)
        };
        let gain = |place: usize| hits(legal[place][1]) - hits(legal[place][0]);
        (0..legal.len()).fold(0, |best, place| if gain(place) > gain(best) - 1e-9 { place } else { best })
    }

    fn plays(&self, _: &InPlay) -> bool {
        true
    }
}

/// Where the shooter assigns a hit by the fixed rule, it goes to the most damaged unit of the group with the lowest.
///
/// The fewer ways that damage can go, the fewer armies there are to follow. So hits go where backlash does, and then to
/// the lowest shield, which any hit gets through. Among equal shields, the most firepower for each hit point is first.
pub fn target_priority(Group { blueprint, hit_points, .. }: &Group) -> f64 {
    match blueprint.unstable {
        true => -(blueprint.size as f64),
        false => blueprint.shield as f64 + 1.0 / (2.0 + blueprint.firepower / f64::from(*hit_points)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{battle, odds};

    #[test]
    fn spare_hit_points_go_first_unless_they_are_held() {
        let left = |holds| {
            let attacker =
                json!({"units": ["dud", "ox"], "holdSustain": holds, "retreat": {"afterRound": 1}});
            odds(&battle(json!({}), attacker, json!(["ace"]))).attacker.expected_survivors
        };
        assert_eq!(left(false), [1.0, 1.0]);
        assert_eq!(left(true), [0.0, 1.0]);
    }
}
