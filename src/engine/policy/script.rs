//! A way to play that looks only at the army in hand. The usual script loses units in their order, spends spare hit
//! points first, and plays each card at once. [`Tactics`] vary that.

use super::tactics::{Tactics, lone_unit};
use crate::input::{Pair, Role};
use crate::plan::{Again, COMBAT, Casualty, Group, InPlay, Plan, Policy, Redo, Roster, Types};

pub struct Script<'a> {
    plan: &'a Plan,
    role: Role,
    tactics: Tactics,
    /// The effects that their owners never play.
    declined: u64,
    /// By group: the mean hits of one unit by itself. Only for a side that loses its weakest first.
    firepower: Vec<f64>,
    /// Whether some units raise the value of others.
    has_support: bool,
}

impl<'a> Script<'a> {
    pub fn new(plan: &'a Plan, role: Role, tactics: Pair<Tactics>) -> Self {
        let groups = if tactics[role].weakest_first { plan.forces[role].groups.len() } else { 0 };
        Self {
            plan,
            role,
            tactics: tactics[role],
            declined: tactics[role].declined | tactics[role.enemy()].declined,
            firepower: (0..groups).map(|group| plan.firepower(role, &lone_unit(group))).collect(),
            has_support: plan.supports(role).next().is_some(),
        }
    }

    /// How much the side would mind this loss. The lowest is taken.
    fn reluctance(
        &self,
        roster: &Roster,
        &Casualty { place, stack, group, sustains }: &Casualty,
    ) -> [f64; 5] {
        let Tactics { holds_sustain, weakest_first, kept, first, last, .. } = self.tactics;
        if sustains && !holds_sustain {
            return [f64::MIN; 5];
        }
        let is_last_of = |types: Types| {
            !sustains
                && group.r#type & types != 0
                && roster.count_engaged(&self.plan.forces[self.role], types) == 1
        };
        let keeping = 2.0 * f64::from(is_last_of(kept[0])) + f64::from(is_last_of(kept[1]));
        let turn = f64::from(group.r#type & last != 0) - f64::from(group.r#type & first != 0);
        if !weakest_first {
            return [keeping, turn, 0.0, 0.0, group.cost];
        }
        let alone = self.firepower[usize::from(stack.group)];
        let loss = if self.has_support {
            let mut left = roster.clone();
            left.take(place);
            -self.plan.firepower(self.role, &left)
        } else {
            alone
        };
        // Rounding must not decide between equals.
        [keeping, turn, (loss * 1e9).round(), (alone * 1e9).round(), group.cost]
    }

    /// The enemy rolls again when it has scored above its mean. Its own misses are worth it at once.
    pub fn rolls_again(&self, again: Again, enemy: &Roster) -> bool {
        self.declined & 1 << again.effect == 0
            && (again.enemy == Redo::Nothing || enemy.tally.as_ref().is_some_and(|tally| tally.is_lucky))
    }
}

impl Policy for Script<'_> {
    fn casualty(&self, roster: &Roster, legal: &[Casualty], enemy_chooses: bool) -> usize {
        let mut in_battle = legal.iter().filter(|casualty| casualty.group.fights);
        let preferred = match (enemy_chooses, self.tactics.holds_sustain) {
            (true, _) => in_battle.clone().rfind(|casualty| !casualty.sustains).or(in_battle.next_back()),
            _ if !self.tactics.is_usual && legal.len() > 1 => {
                let ranked = legal.iter().map(|casualty| (self.reluctance(roster, casualty), casualty));
                ranked.reduce(|least, next| if next.0 < least.0 { next } else { least }).map(|least| least.1)
            }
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

    /// The most damaged unit of the group that comes first.
    fn target(&self, legal: &[Casualty]) -> usize {
        let first = legal
            .iter()
            .min_by(|one, other| target_priority(one.group).total_cmp(&target_priority(other.group)));
        first.map_or(0, |casualty| casualty.place)
    }

    fn sustains(&self) -> bool {
        true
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

    fn plays(&self, effect: &InPlay) -> bool {
        self.declined & effect.bit() == 0
    }
}

/// The lowest is shot at first.
///
/// The fewer ways that damage can go, the fewer armies there are to follow. So hits go where backlash does, and then to
/// the lowest shield, which any hit gets through. Among equal shields, the most firepower for each hit point is first.
fn target_priority(Group { blueprint, hit_points, .. }: &Group) -> f64 {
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
