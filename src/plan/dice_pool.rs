//! The dice that an army rolls in one volley.

use super::mechanics::targeting::Reach;
use super::mechanics::{first_strike, support};
use super::salvo::Look;
use super::{Armies, ArmyId, COMBAT, Force, Group, Roll, Rolls, Roster, Types};
use crate::dice::{Band, Dice, Hits};

/// One side's dice of one kind.
#[derive(Clone, Default)]
pub struct Volley {
    pub roll: Rolls,
    pub half: Option<first_strike::Half>,
    /// Every type is among the shooters of exactly one.
    pub reaches: Vec<Reach>,
    pub detectors: Types,
    pub supports: Vec<support::Rule>,
    pub rations: Vec<Ration>,
    /// It is not fired at a side that has one of these, unless its own side has one of `unblocked_by`.
    pub blocked_by: Types,
    pub unblocked_by: Types,
    pub low_luck: bool,
    /// The effects, on either side, that bear on its dice or its hits.
    pub effects: u64,
}

/// A limit on a volley. The best dice are the ones that are rolled.
#[derive(Clone, Copy, PartialEq)]
pub enum Ration {
    Dice(u32),
    DiePerTarget,
    /// One unit fires for each of these that landed.
    UnitPerLanded(Types),
    /// Each target has one die rolled at it, whatever the number of guns.
    EveryTarget,
}

/// Units that roll alike.
#[derive(Clone, Copy)]
pub struct Throw {
    pub group: usize,
    pub units: u32,
    /// For each unit.
    pub dice: u32,
    pub sides: f64,
    pub faces: f64,
    /// So many of the best faces score so many more hits.
    pub critical: (f64, u32),
    pub rerolls: bool,
    /// What each hit counts for.
    pub worth: u32,
}

impl Volley {
    pub fn new(roll: Rolls, targets: Types, low_luck: bool) -> Self {
        Self { roll, reaches: vec![Reach::fixed(Types::MAX, targets)], low_luck, ..Self::default() }
    }

    /// The types that fire it at such an enemy.
    pub fn shooters(&self, enemy: Look) -> Types {
        self.half.map_or(Types::MAX, |half| half.shooters(enemy.engaged & self.detectors != 0))
    }

    /// Adds to `key` who fires, and says whether that is all that the volley takes from their army.
    pub fn list_shooters(&self, side: &Armies, army: ArmyId, enemy: Look, key: &mut Vec<u64>) -> bool {
        let (roster, types) = (side.roster(army), self.shooters(enemy));
        key.push(u64::from(side.get(army).engaged & self.detectors != 0));
        for (stack, group) in roster.units(side.force) {
            if self.roll_of(group, roster, types).is_some_and(|roll| roll.faces > 0.0) {
                key.push(u64::from(stack.count) << 16 | u64::from(stack.group));
            }
        }
        self.supports.is_empty() && self.rations.is_empty() && self.unblocked_by == 0 && self.effects == 0
    }

    #[inline(always)]
    fn roll_of<'g>(&self, group: &'g Group, roster: &Roster, types: Types) -> Option<&'g Roll> {
        let fires = group.is(types) && (roster.engages(group) || (!group.fights && self.roll != COMBAT));
        group.roll(self.roll).filter(|_| fires)
    }

    /// The dice of these types, with their support, in the order of loss.
    pub fn throws(&self, roster: &Roster, force: &Force, types: Types) -> Vec<Throw> {
        let mut throws: Vec<Throw> = Vec::with_capacity(roster.stacks.len() + 1);
        for (stack, group) in roster.units(force) {
            let (place, units) = (usize::from(stack.group), u32::from(stack.count));
            match (self.roll_of(group, roster, types), throws.last_mut()) {
                (None, _) => {}
                (_, Some(last)) if last.group == place => last.units += units,
                (Some(roll), _) => throws.push(Throw {
                    group: place,
                    units,
                    dice: roll.dice,
                    sides: group.sides,
                    faces: roll.faces,
                    critical: (0.0, 0),
                    rerolls: false,
                    worth: 1,
                }),
            }
        }
        support::lend(&self.supports, roster, force, &mut throws);
        throws
    }

    /// Applies the rations, given the number of targets.
    pub fn ration(&self, throws: &mut Vec<Throw>, roster: &Roster, force: &Force, targets: u32) {
        for &ration in &self.rations {
            match ration {
                Ration::Dice(most) => keep_best_dice(throws, most),
                Ration::DiePerTarget => keep_best_dice(throws, targets),
                Ration::EveryTarget => keep_best_dice(throws, 1),
                Ration::UnitPerLanded(types) => keep_best_units(
                    throws,
                    roster.count(force, &|group| group.is(types) && group.landed && roster.engages(group)),
                ),
            }
        }
    }

    /// Adds these dice to `hits`, and returns the steps that it took. Under low luck, they add up their chances.
    pub fn roll(&self, throws: &[Throw], hits: &mut Hits) -> usize {
        if self.low_luck {
            return hits.pool(throws.iter().map(|throw| Dice { chance: throw.mean(), count: throw.count() }));
        }
        let mut roll = |throw: &Throw| match throw.is_plain() {
            true => hits.roll(throw.plain()),
            false => (0..throw.count()).map(|_| hits.add(&throw.scores())).sum(),
        };
        throws.iter().map(&mut roll).sum()
    }
}

impl Throw {
    pub fn count(&self) -> u32 {
        self.units * self.dice
    }

    pub fn value(&self) -> f64 {
        self.faces / self.sides
    }

    fn is_plain(&self) -> bool {
        self.critical.1 == 0 && self.worth == 1
    }

    /// The chances that a die ends as a hit, and as a critical one.
    fn chances(&self) -> (f64, f64) {
        let (hit, critical) = (self.value().clamp(0.0, 1.0), self.critical.0 / self.sides);
        let tries = if self.rerolls { 2.0 - hit.max(critical) } else { 1.0 };
        (hit * tries, critical * tries)
    }

    pub fn plain(&self) -> Dice {
        Dice { chance: self.chances().0, count: self.count() }
    }

    /// The mean hits of one die.
    pub fn mean(&self) -> f64 {
        let (hit, critical) = self.chances();
        (hit + critical * f64::from(self.critical.1)) * f64::from(self.worth)
    }

    /// Entry k is the chance that one die scores k hits.
    fn scores(&self) -> Band {
        let ((hit, critical), extra) = (self.chances(), self.critical.1);
        let (mut scores, both) = (Band::point(0, 1.0 - hit.max(critical)), hit.min(critical));
        for (hits, chance) in [(1, hit - both), (extra, critical - both), (1 + extra, both)] {
            scores.add((hits * self.worth) as usize, chance);
        }
        scores
    }

    /// All that its hits depend on.
    pub fn key(&self) -> [u64; 3] {
        let (hit, critical) = self.chances();
        let counts = u64::from(self.count()) << 32 | u64::from(self.critical.1) << 16 | u64::from(self.worth);
        [hit.to_bits(), critical.to_bits(), counts]
    }
}

/// The place of the best throw that `eligible` allows. Of equals, it is the one lost last.
pub fn best(throws: &[Throw], eligible: &dyn Fn(&Throw) -> bool) -> Option<usize> {
    let places = (0..throws.len()).filter(|&place| throws[place].count() > 0 && eligible(&throws[place]));
    places.max_by(|&one, &other| throws[one].value().total_cmp(&throws[other].value()))
}

pub fn keep_best_units(throws: &mut Vec<Throw>, mut most: u32) {
    let mut rest = std::mem::take(throws);
    while let Some(place) = best(&rest, &|_| most > 0) {
        let throw = rest.remove(place);
        throws.push(Throw { units: throw.units.min(most), ..throw });
        most -= throw.units.min(most);
    }
}

fn keep_best_dice(throws: &mut Vec<Throw>, most: u32) {
    throws.iter_mut().for_each(|throw| (throw.units, throw.dice) = (throw.count(), 1));
    keep_best_units(throws, most);
}
