//! A guess at how good an army is for its owner, by which a narrow search picks the armies to look at.

use super::Tactics;
use crate::input::Role;
use crate::plan::turn::Turn;
use crate::plan::{Fire, Group, Plan, Roster};

/// How much more a unit counts that the enemy likes to shoot at first.
const BIAS: f64 = 1.7;

pub struct Merit<'a> {
    plan: &'a Plan,
    role: Role,
    /// Where groups fire in turn, by group.
    ships: Vec<Ship>,
}

/// How one unit fares against the enemy's whole fleet.
struct Ship {
    /// Its mean damage in a round.
    damage: f64,
    /// By the hit points that it has left: the mean time that the enemy's cannons need for them.
    lifetimes: Vec<f64>,
}

impl<'a> Merit<'a> {
    /// `shooter` is how the enemy picks its targets.
    pub fn new(plan: &'a Plan, role: Role, shooter: Tactics) -> Self {
        let turns = || {
            plan.round.fire().filter_map(|fire| if let Fire::Turn(turn) = fire { Some(turn) } else { None })
        };
        let enemies = &plan.forces[role.enemy()];
        let ship = |(place, group): (usize, &Group)| {
            let mut damage = 0.0;
            for enemy in enemies.fighting() {
                let share = f64::from(enemy.count * enemy.hit_points) / enemies.hit_points().max(1) as f64;
                for turn in turns().filter(|turn| (turn.role, turn.group) == (role, place)) {
                    each_wound(turn, enemy, |points, rate| {
                        damage += share * rate * points.min(enemy.hit_points as usize) as f64
                    });
                }
            }
            let mut lifetimes = vec![0.0];
            for left in 1..=group.hit_points as usize {
                // Wounds come at a steady rate, and what one does beyond the last hit point is lost.
                let (mut time, mut rates) = (1.0, 1e-9);
                for turn in turns().filter(|turn| turn.role != role) {
                    each_wound(turn, group, |points, rate| {
                        let rate = rate * f64::from(enemies.groups[turn.group].count);
                        (time, rates) = (time + rate * lifetimes[left.saturating_sub(points)], rates + rate);
                    });
                }
                lifetimes.push(time / rates);
            }
            let weight = if group.r#type & shooter.first != 0 {
                BIAS
            } else if group.r#type & shooter.last != 0 {
                1.0 / BIAS
            } else {
                1.0
            };
            Ship { damage: weight * damage, lifetimes }
        };
        let groups = plan.forces[role].groups.iter().enumerate().filter(|_| plan.in_turn);
        Self { plan, role, ships: groups.map(ship).collect() }
    }

    /// Its mean hits in a round. Where the shooter assigns hits, it is the damage that the army does before it dies, if
    /// the enemy first destroys the units that do the most for the time that they take.
    pub fn of(&self, roster: &Roster) -> f64 {
        if self.ships.is_empty() {
            return self.plan.firepower(self.role, roster);
        }
        let stacks = || {
            roster.stacks.iter().map(|stack| {
                let ship = &self.ships[usize::from(stack.group)];
                (f64::from(stack.count), ship.damage + 1e-6, ship.lifetimes[usize::from(stack.hit_points)])
            })
        };
        // Of each two units, one fires on while the other is being destroyed.
        let pairs = stacks().flat_map(|one| {
            stacks().map(move |other| one.0 * other.0 * (one.1 * other.2).min(other.1 * one.2))
        });
        (pairs.sum::<f64>() + stacks().map(|(count, damage, time)| count * damage * time).sum::<f64>()) / 2.0
    }
}

/// Shows `each` the damage of every wound that one unit can give the target, and how often it does in a round.
fn each_wound(turn: &Turn, target: &Group, mut each: impl FnMut(usize, f64)) {
    for gun in &turn.guns {
        for (outcome, chance) in &gun.faces {
            if outcome.times > 0 && u64::from(outcome.wound.pierces) >= target.blueprint.shield {
                each(outcome.wound.damage.into(), f64::from(gun.dice * u32::from(outcome.times)) * chance);
            }
        }
    }
}
