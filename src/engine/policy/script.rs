//! A way to play that looks only at the army in hand. It spends spare hit points first, and as a rule plays each card at
//! once. For a side at its best it is the option that every working set has, and it stands in where the battle is too large
//! for any.

use crate::error::budget::size;
use crate::input::Role;
use crate::plan::effect::Operation;
use crate::plan::{COMBAT, Casualty, Group, InPlay, Plan, Policy, Roster, Stack, Types};

/// Which unit a side loses.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// The first in its force.
    Given,
    /// The one that takes the fewest hits away.
    Weakest,
    Cheapest,
}

pub struct Script<'a> {
    plan: &'a Plan,
    role: Role,
    order: Order,
    /// A unit spends its spare hit points only when it is next to be lost.
    holds_sustain: bool,
    /// It keeps one unit of each of these to the end, and of the first above all.
    kept: [Types; 2],
    /// By group: the mean hits of one unit by itself. Only for a side that loses its weakest first.
    firepower: Vec<f64>,
    /// Whether some units raise the value of others.
    has_support: bool,
}

/// An army of one unit of the group with this index.
pub fn lone_unit(group: usize) -> Roster {
    let mut roster = Roster::default();
    roster.add(group, 1, 1);
    roster
}

/// The types that let a side hit some of its enemy's units, or deny them a first strike.
fn useful_detectors(plan: &Plan, role: Role) -> Types {
    let volleys = plan.round.exchanges().flat_map(|exchange| &exchange.volleys[role]);
    let (detectors, hidden) = volleys.fold((0, 0), |(_, hidden), volley| {
        let reached =
            volley.reaches.iter().fold(0, |types, reach| types | (reach.detected_targets & !reach.targets));
        (volley.detectors, hidden | reached | volley.timing.map_or(0, |timing| timing.strikers))
    });
    if plan.forces[role.enemy()].types() & hidden != 0 { detectors } else { 0 }
}

impl<'a> Script<'a> {
    /// A side at its best loses its weakest unit first, or if it `is_thrifty` its cheapest. It keeps one unit that can
    /// capture and one that can detect.
    pub fn new(plan: &'a Plan, role: Role, is_thrifty: bool) -> Self {
        let (orders, force) = (plan.orders[role], &plan.forces[role]);
        let kept = [if role == Role::Attacker { plan.capturers } else { 0 }, useful_detectors(plan, role)];
        let is_intricate = plan.has_restricted_hits() || !plan.effects.iter().all(InPlay::is_steady);
        let order = match orders.plays_best {
            false => Order::Given,
            true if is_intricate && force.hit_points() > size::USUAL_ORDER && kept[0] == 0 => Order::Given,
            true if is_thrifty => Order::Cheapest,
            true => Order::Weakest,
        };
        let groups = if order == Order::Weakest { force.groups.len() } else { 0 };
        Self {
            plan,
            role,
            order,
            holds_sustain: orders.holds_sustain && !orders.plays_best,
            kept,
            firepower: (0..groups).map(|group| plan.firepower(role, &lone_unit(group))).collect(),
            has_support: plan.supports(role).next().is_some(),
        }
    }

    /// How much the side would mind this loss. The lowest is taken.
    fn reluctance(
        &self,
        roster: &Roster,
        &Casualty { place, stack, group, sustains }: &Casualty,
    ) -> [f64; 4] {
        let destroys = |effect: &InPlay| {
            matches!(effect.operation, Operation::DestroyIt)
                && effect.subject == self.role
                && group.is(effect.units)
                && effect.is_ready(roster)
                && self.plays(effect, roster, Some(group))
        };
        if sustains && !self.plan.effects.iter().any(destroys) {
            return [f64::MIN; 4];
        }
        let is_last_of = |types: Types| {
            group.r#type & types != 0 && roster.count_engaged(&self.plan.forces[self.role], types) == 1
        };
        let keeping = 2.0 * f64::from(is_last_of(self.kept[0])) + f64::from(is_last_of(self.kept[1]));
        if self.order == Order::Cheapest {
            return [keeping, 0.0, 0.0, group.cost];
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
        [keeping, (loss * 1e9).round(), (alone * 1e9).round(), group.cost]
    }
}

impl Policy for Script<'_> {
    fn casualty(&self, roster: &Roster, legal: &[Casualty], enemy_chooses: bool) -> usize {
        // Dice that are declared together are spread as evenly as they can be.
        let declared = |casualty: &Casualty| casualty.stack.mark.declared_dice();
        let fewest = legal.iter().map(declared).min().unwrap_or(0);
        let mut in_battle =
            legal.iter().filter(|casualty| casualty.group.fights && declared(casualty) == fewest);
        let preferred = match (enemy_chooses, self.holds_sustain) {
            (true, _) => in_battle.clone().rfind(|casualty| !casualty.sustains).or(in_battle.next_back()),
            _ if self.order != Order::Given && legal.len() > 1 => {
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
                && (other.group.r#type, other.group.hit_points, other.stack.hit_points, other.stack.mark)
                    == (group.r#type, group.hit_points, stack.hit_points, stack.mark)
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
                .map_or(0.0, |roll| f64::from(roll.dice) * group.hitting(roll.faces) / group.sides)
        };
        let gain = |place: usize| hits(legal[place][1]) - hits(legal[place][0]);
        (0..legal.len()).fold(0, |best, place| if gain(place) > gain(best) - 1e-9 { place } else { best })
    }

    /// At its best, a side saves a card that destroys a unit for the best that it can, and one that rolls a lost unit's dice for
    /// one that is at least half as good as its best.
    fn plays(&self, effect: &InPlay, roster: &Roster, lost: Option<&Group>) -> bool {
        let Some(lost) = lost.filter(|_| self.plan.orders[effect.owner].plays_best && effect.uses.is_some())
        else {
            return true;
        };
        let destroys = matches!(effect.operation, Operation::DestroyIt);
        let worth = |group: &Group| {
            group.roll(COMBAT).map_or(0.0, |roll| {
                group.hitting(roll.faces) / group.sides * if destroys { roll.dice.into() } else { 1.0 }
            })
        };
        let is_later = |&(stack, group): &(Stack, &Group)| {
            roster.engages(group) && group.is(effect.units) && (!destroys || stack.hit_points > 1)
        };
        let enough = if destroys { 1.0 } else { 0.5 };
        roster
            .units(&self.plan.forces[self.role])
            .filter(is_later)
            .all(|(_, group)| worth(lost) >= enough * worth(group))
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
