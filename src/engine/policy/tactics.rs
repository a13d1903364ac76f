//! The few ways in which scripts differ, for a side that plays its best where that cannot be searched for.

use crate::input::Role;
use crate::plan::effect::set_of;
use crate::plan::{Plan, Roster, Types};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tactics {
    /// It loses units in the order of its force, and the keys about that order do not apply.
    pub is_usual: bool,
    /// A unit spends its spare hit points only when it is next to be lost.
    pub holds_sustain: bool,
    /// It loses the unit that takes the fewest hits away. If not, it loses the cheapest.
    pub weakest_first: bool,
    /// It keeps one unit of each of these to the end, and of the first above all.
    pub kept: [Types; 2],
    /// The types that it loses before all others, and after them. Where it assigns hits, the enemy's that it leans to, and from.
    pub first: Types,
    pub last: Types,
    /// Its effects that it never plays.
    pub declined: u64,
}

/// An army of one unit of the group with this place.
pub fn lone_unit(group: usize) -> Roster {
    let mut roster = Roster::default();
    roster.add(group, 1, 1);
    roster
}

impl Tactics {
    /// What a side has ordered. At its best it starts out by losing the weakest first, keeping one unit that can capture
    /// and one that can detect, and sacrificing nothing.
    pub fn new(plan: &Plan, role: Role) -> Self {
        let orders = plan.orders[role];
        if !orders.plays_best {
            return Self { is_usual: true, holds_sustain: orders.holds_sustain, ..Self::default() };
        }
        let volleys = plan.round.exchanges().flat_map(|exchange| &exchange.volleys[role]);
        let (detectors, hidden) = volleys.fold((0, 0), |(_, hidden), volley| {
            let reached = volley
                .reaches
                .iter()
                .fold(0, |types, reach| types | (reach.detected_targets & !reach.targets));
            (volley.detectors, hidden | reached | volley.timing.map_or(0, |timing| timing.strikers))
        });
        Self {
            weakest_first: true,
            kept: [
                if role == Role::Attacker { plan.capturers } else { 0 },
                if plan.forces[role.enemy()].types() & hidden != 0 { detectors } else { 0 },
            ],
            declined: set_of(&plan.effects, |effect| effect.owner == role && !effect.sacrifice().is_empty()),
            ..Self::default()
        }
    }

    /// For a battle too large to try any: the usual order, which leaves the fewest armies, unless it risks the capture.
    pub fn simplest(self) -> Self {
        Self { is_usual: self.is_usual || self.kept[0] == 0, ..self }
    }

    /// Those that save cost rather than strength.
    pub fn thrifty(self, plan: &Plan, role: Role) -> Vec<Self> {
        let cheapest = Self { weakest_first: false, ..self };
        if plan.orders[role].plays_best {
            vec![cheapest, Self { kept: [0; 2], ..cheapest }]
        } else {
            Vec::new()
        }
    }

    /// Those that differ from these in one way, the most promising first. There are as many whatever these are.
    pub fn variations(self, plan: &Plan, role: Role) -> Vec<Self> {
        let force = &plan.forces[role];
        let reordered = |types: Types| {
            [
                Self { first: self.first ^ types, last: self.last & !types, ..self },
                Self { last: self.last ^ types, first: self.first & !types, ..self },
            ]
        };
        if plan.in_turn {
            let targets = plan.forces[role.enemy()].fighting().map(|group| group.r#type);
            return targets
                .filter(|&types| types != plan.forces[role.enemy()].types())
                .flat_map(reordered)
                .collect();
        } else if !plan.orders[role].plays_best {
            return Vec::new();
        }
        let cards = || plan.effects.iter().filter(|effect| effect.owner == role && effect.is_optional());
        let toggled = |bit: u64| Self { declined: self.declined ^ bit, ..self };
        let mut all: Vec<Self> =
            cards().filter(|it| !it.sacrifice().is_empty()).map(|it| toggled(it.bit())).collect();
        if !plan.effects.is_empty() && force.fighting().any(|group| group.hit_points > 1) {
            all.push(Self { holds_sustain: !self.holds_sustain, ..self });
        }
        let own_sets = plan.effects.iter().filter(|effect| effect.owner == role).map(|effect| effect.needs.1);
        let is_part = |types: &Types| types & force.types() != 0 && force.types() & !types != 0;
        let kinds: Vec<Types> =
            plan.lookalikes.iter().copied().chain([plan.capturers]).chain(own_sets).filter(is_part).collect();
        all.extend(kinds.iter().copied().flat_map(reordered));
        all.push(Self { is_usual: !self.is_usual, ..self });
        all.push(Self { kept: [self.kept[0], 0], ..self });
        all.extend(kinds.iter().map(|&types| Self { kept: [self.kept[0], types], ..self }));
        all.extend(self.thrifty(plan, role));
        all.extend(cards().filter(|it| it.sacrifice().is_empty()).map(|it| toggled(it.bit())));
        all
    }
}
