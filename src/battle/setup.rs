//! A battle once it is checked and its game resolved: numbers and sets, with no names left.

use std::ops::{Index, IndexMut};

use super::Role;
use crate::error::limits::{self, Limit};
use crate::error::{At, Result};

/// A set of unit types, one bit each.
pub type Types = u64;

/// Something that both sides have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pair<T>(pub [T; 2]);

impl<T> Pair<T> {
    pub fn from_fn(each: impl FnMut(Role) -> T) -> Self {
        Self(Role::BOTH.map(each))
    }

    /// Builds both halves, and puts any error under the side that it is about.
    pub fn try_from_fn(mut each: impl FnMut(Role) -> Result<T>) -> Result<Self> {
        let mut half = |role: Role| each(role).at(role.key());
        Ok(Self([half(Role::Attacker)?, half(Role::Defender)?]))
    }
}

impl<T> Index<Role> for Pair<T> {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for Pair<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role as usize]
    }
}

pub struct Setup {
    pub forces: Pair<Force>,
    pub rules: Rules,
    /// Fired in turn before round one.
    pub volleys: Vec<Volley>,
    /// The attacker's dice that join round one alone.
    pub bombardment: Vec<Dice>,
    pub retreat: RetreatRule,
    pub low_luck: bool,
    /// Set where sorted dice are compared, in place of rolling to hit.
    pub comparison: Option<Comparison>,
}

pub use crate::dice::Dice;

#[derive(Default)]
pub struct Force {
    /// In their order of loss.
    pub groups: Vec<Group>,
    /// The length of the caller's list, which also has the units that stay outside the battle.
    pub listed: usize,
    /// Each unit of these types lends one other its `supported_chance`.
    pub supporters: Types,
    /// These leave the battle once the enemy has no detector.
    pub submerging: Types,
}

#[derive(Clone, Copy)]
pub struct Group {
    /// Its place in the caller's list.
    pub listed: usize,
    /// The set that holds just its type.
    pub r#type: Types,
    pub count: u32,
    /// For each unit, as are `cost` and `dice`.
    pub hit_points: u32,
    pub cost: f64,
    pub dice: u32,
    pub chance: f64,
    pub supported_chance: Option<f64>,
}

#[derive(Default)]
pub struct Rules {
    /// Every type is in exactly one. Their hits are assigned in this order.
    pub hit_kinds: Vec<HitKind>,
    /// These fire before the rest, unless the enemy has a detector.
    pub first_strikers: Types,
    pub detectors: Types,
    /// A defender left with nothing but these, unarmed, loses them at once.
    pub defenceless: Types,
    /// Whether that takes an attacker who can hit them.
    pub defenceless_needs_fire: bool,
    /// The attacker captures by winning with one of these left. Empty where there is nothing to capture.
    pub capturers: Types,
}

/// Units whose hits can fall on the same targets.
#[derive(Clone, Copy)]
pub struct HitKind {
    pub shooters: Types,
    pub targets: Types,
    /// The targets while the shooters' own side has a detector.
    pub detected_targets: Types,
}

impl HitKind {
    pub fn unrestricted(shooters: Types) -> Self {
        Self { shooters, targets: Types::MAX, detected_targets: Types::MAX }
    }
}

/// An opening volley, which both sides fire at once.
pub struct Volley {
    pub guns: Pair<Vec<Gun>>,
    pub targets: Types,
    pub one_die_per_target: bool,
}

pub struct Gun {
    pub crew: Crew,
    /// For each unit of the crew.
    pub dice: Dice,
}

pub enum Crew {
    /// Those that are left of this group of the force.
    Group(usize),
    /// So many units that stay outside the battle.
    Outside(u32),
}

#[derive(Clone, Copy, Default)]
pub struct RetreatRule {
    pub after_round: Option<u64>,
    pub at_units_left: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Comparison {
    pub sides: u32,
    pub most_dice: Pair<u32>,
    pub bonus: Pair<i64>,
}

impl Force {
    pub fn types(&self) -> Types {
        self.groups.iter().fold(0, |types, group| types | group.r#type)
    }

    pub fn total(&self, each: impl Fn(&Group) -> u32) -> u64 {
        self.groups.iter().map(|group| u64::from(group.count) * u64::from(each(group))).sum()
    }

    pub fn hit_points(&self) -> u64 {
        self.total(|group| group.hit_points)
    }
}

impl Setup {
    pub fn cost(&self) -> f64 {
        self.forces
            .0
            .iter()
            .flat_map(|force| &force.groups)
            .map(|group| f64::from(group.count) * group.cost)
            .sum()
    }

    /// Checks the limits that hold whichever solver runs.
    pub fn checked(self) -> Result<Self> {
        self.check_hit_points(limits::HIT_POINTS)?;
        Pair::try_from_fn(|role| limits::SIDE_DICE.check(self.dice(role)).at("units"))?;
        Ok(self)
    }

    pub fn check_hit_points(&self, limit: Limit) -> Result<()> {
        Pair::try_from_fn(|role| limit.check(self.forces[role].hit_points()).at("units")).map(drop)
    }

    /// All the dice that a side has, in the rounds and in the volleys.
    pub fn dice(&self, role: Role) -> u64 {
        let force = &self.forces[role];
        let crew = |gun: &Gun| match gun.crew {
            Crew::Group(group) => force.groups[group].count,
            Crew::Outside(count) => count,
        };
        let guns =
            self.volleys.iter().flat_map(|volley| &volley.guns[role]).map(|gun| crew(gun) * gun.dice.count);
        let bombardment = self.bombardment.iter().map(|dice| dice.count).filter(|_| role == Role::Attacker);
        force.total(|group| group.dice) + guns.chain(bombardment).map(u64::from).sum::<u64>()
    }

    pub fn has_first_strikes(&self) -> bool {
        self.forces.0.iter().any(|force| force.types() & self.rules.first_strikers != 0)
    }

    /// Whether some hits can pass over units, so that losses need not follow the order of loss.
    pub fn has_restricted_hits(&self) -> bool {
        Role::BOTH.into_iter().any(|role| {
            let (own, enemy) = (&self.forces[role], self.forces[role.enemy()].types());
            let restricted = |kind: &HitKind| kind.shooters & own.types() != 0 && enemy & !kind.targets != 0;
            own.submerging & own.types() != 0 || self.rules.hit_kinds.iter().any(restricted)
        })
    }
}
