//! The armies that one side can be reduced to, found as they are needed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::setup::{Dice, Force, Group, Types};
use crate::error::budget::{Budget, cost};

/// Up to the force's hit points, id k is the army that has taken k hits straight down its order of loss.
pub type ArmyId = usize;

/// What the rules ask about an army.
#[derive(Clone, Copy, Default)]
pub struct Army {
    pub hit_points: usize,
    /// The hit points of the units that do not strike first. Armies that lose only first strikers stay in their
    /// tier, and fire alike in the rest of the round.
    pub tier: usize,
    pub units: usize,
    /// How many of `units` would submerge.
    pub submerging_units: usize,
    pub present: Types,
    /// The types that have a die that can hit.
    pub armed: Types,
    pub cost_lost: f64,
    /// There are two armies with nothing left. This marks the one whose enemy had submerged by then, and
    /// stays so. Against the other, the enemy's submarines fought to the end.
    pub fell_unseeing: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Aim {
    types: Types,
    /// Whether the firing side has units submerged.
    unseen: bool,
}

/// An [`Aim`], as its place in [`Armies::after_hit`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Targets(usize);

const UNKNOWN: u32 = u32::MAX;

pub struct Armies<'a> {
    force: &'a Force,
    types: Types,
    first_strikers: Types,
    pub budget: &'a Budget,
    summaries: Vec<Army>,
    /// The hit points left in each group. Spare ones go first, so this also fixes the units left.
    health: Vec<Rc<[u16]>>,
    ids: FxHashMap<Rc<[u16]>, ArmyId>,
    /// For each set of targets, the army that each army becomes by one hit on them.
    after_hit: Vec<(Aim, Vec<u32>)>,
    by_hit_points: Vec<Vec<ArmyId>>,
}

impl<'a> Armies<'a> {
    pub fn new(force: &'a Force, first_strikers: Types, budget: &'a Budget) -> Self {
        let hit_points = force.hit_points() as usize;
        let mut armies = Self {
            force,
            types: force.types(),
            first_strikers,
            budget,
            summaries: Vec::new(),
            health: Vec::new(),
            ids: FxHashMap::default(),
            after_hit: Vec::new(),
            by_hit_points: vec![Vec::new(); hit_points + 1],
        };
        let full =
            armies.intern(force.groups.iter().map(|group| (group.count * group.hit_points) as u16).collect());
        armies.without(full, Types::MAX);
        armies
    }

    pub fn get(&self, id: ArmyId) -> &Army {
        &self.summaries[id]
    }

    pub fn count(&self) -> usize {
        self.summaries.len()
    }

    pub fn full(&self) -> &Army {
        self.get(0)
    }

    /// The armies found so far that have so many hit points.
    pub fn with_hit_points(&self, hit_points: usize) -> &[ArmyId] {
        &self.by_hit_points[hit_points]
    }

    /// Each group, and the units left in it.
    pub fn groups(&self, id: ArmyId) -> impl DoubleEndedIterator<Item = (&'a Group, u32)> {
        let groups = self.force.groups.iter().zip(self.health[id].iter());
        groups.map(|(group, &health)| (group, group.count.min(health.into())))
    }

    /// The dice that an army rolls, by type. Support is counted anew, and goes to the units lost last.
    pub fn dice(&self, id: ArmyId) -> impl Iterator<Item = (Types, Dice)> {
        let supporters = self.groups(id).filter(|(group, _)| group.r#type & self.force.supporters != 0);
        let mut support: u32 = supporters.map(|(_, units)| units).sum();
        let dice = self.groups(id).rev().flat_map(move |(group, units)| {
            let supported = group.supported_chance.map_or(0, |_| units.min(support));
            support -= supported;
            [(group.supported_chance.unwrap_or(0.0), supported), (group.chance, units - supported)]
                .map(|(chance, units)| (group.r#type, Dice { chance, count: units * group.dice }))
        });
        dice.filter(|(_, dice)| dice.count > 0 && dice.chance > 0.0)
    }

    pub fn targets(&mut self, types: Types, unseen: bool) -> Targets {
        let aim = Aim { types: types & self.types, unseen };
        Targets(self.after_hit.iter().position(|known| known.0 == aim).unwrap_or_else(|| {
            self.after_hit.push((aim, Vec::new()));
            self.after_hit.len() - 1
        }))
    }

    /// An army that has no such target stays as it is.
    #[inline(always)]
    pub fn after_hit(&mut self, id: ArmyId, targets: Targets) -> ArmyId {
        match self.after_hit[targets.0].1.get(id) {
            Some(&next) if next != UNKNOWN => next as ArmyId,
            _ => self.find_hit(id, targets),
        }
    }

    /// Shows `each` the army after `first` hits with the first of `items`, and so on with one more hit for each.
    #[inline(always)]
    pub fn follow<T>(
        &mut self,
        mut id: ArmyId,
        targets: Targets,
        first: usize,
        items: &[T],
        mut each: impl FnMut(ArmyId, &T),
    ) {
        for _ in 0..first {
            id = self.after_hit(id, targets);
        }
        let mut known = &self.after_hit[targets.0].1[..];
        for item in items {
            each(id, item);
            id = match known.get(id) {
                Some(&next) if next != UNKNOWN => next as ArmyId,
                _ => {
                    let next = self.find_hit(id, targets);
                    known = &self.after_hit[targets.0].1;
                    next
                }
            };
        }
    }

    /// The army after it has lost every unit of these types.
    pub fn without(&mut self, id: ArmyId, types: Types) -> ArmyId {
        let (targets, hit_points) = (self.targets(types, false), self.get(id).hit_points);
        self.budget.spend(cost::LOOKUP + cost::SCATTER * hit_points);
        (0..hit_points).fold(id, |id, _| self.after_hit(id, targets))
    }

    #[cold]
    fn find_hit(&mut self, id: ArmyId, targets: Targets) -> ArmyId {
        let (Aim { types, unseen }, mut health) = (self.after_hit[targets.0].0, self.health[id].to_vec());
        let first = |spared: fn(&Group) -> u32| {
            let mut groups = self.force.groups.iter().zip(&health);
            groups.position(|(group, &health)| group.r#type & types != 0 && u32::from(health) > spared(group))
        };
        if let Some(victim) = first(|group| group.count).or_else(|| first(|_| 0)) {
            health[victim] -= 1;
            if unseen && self.get(id).hit_points == 1 {
                // An extra entry tells it from the other army with nothing left.
                health.push(0);
            }
        }
        self.budget.spend(2 * cost::LOOKUP + cost::SCATTER * health.len());
        let next = self.intern(health);
        let known = &mut self.after_hit[targets.0].1;
        known.resize(self.summaries.len(), UNKNOWN);
        known[id] = next as u32;
        next
    }

    fn intern(&mut self, health: Vec<u16>) -> ArmyId {
        if let Some(&id) = self.ids.get(&health[..]) {
            return id;
        }
        let (id, health) = (self.count(), Rc::<[u16]>::from(health));
        self.budget.keep(200 + 2 * health.len());
        self.budget.spend(cost::STATE * health.len());
        let mut army =
            Army { hit_points: health.iter().map(|&left| usize::from(left)).sum(), ..Army::default() };
        army.fell_unseeing = health.len() > self.force.groups.len();
        for (group, &left) in self.force.groups.iter().zip(health.iter()) {
            army.tier += if group.r#type & self.first_strikers == 0 { usize::from(left) } else { 0 };
        }
        self.ids.insert(health.clone(), id);
        self.health.push(health);
        for (group, units) in self.groups(id) {
            army.units += units as usize;
            army.cost_lost += f64::from(group.count - units) * group.cost;
            if units > 0 {
                army.present |= group.r#type;
            }
            if group.r#type & self.force.submerging != 0 {
                army.submerging_units += units as usize;
            }
        }
        army.armed = self.dice(id).fold(0, |armed, (r#type, _)| armed | r#type);
        self.by_hit_points[army.hit_points].push(id);
        self.summaries.push(army);
        id
    }
}
