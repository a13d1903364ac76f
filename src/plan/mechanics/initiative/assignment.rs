//! The ways in which a group's roll can be assigned. Each die turns a set of possible armies into another, so
//! rolls that leave the shooter the same choice become one branch.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Turn;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::plan::armies::Change;
use crate::plan::{Armies, ArmyId, Branch, Field, Force, Group, Node, Roster, State};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Wound {
    pub damage: u16,
    /// The highest shield that it gets through.
    pub pierces: u16,
}

/// The branches of a roll, and the backlash of each.
type Assignments = (Rc<[Branch]>, Vec<u16>);

#[derive(Default)]
pub struct Aiming {
    by_rule: bool,
    choices: Pair<Choices>,
    /// By the turn, its number of units, and the target. Where the shooter can hurt itself, the backlash is still to come.
    branches: FxHashMap<[usize; 4], Assignments>,
}

/// The sets of one side's armies that a shooter can choose among.
#[derive(Default)]
struct Choices {
    sets: Vec<Rc<[ArmyId]>>,
    ids: FxHashMap<Rc<[ArmyId]>, usize>,
    /// By set, wound, and whether the fixed rule assigns it.
    after: FxHashMap<(usize, Wound, bool), usize>,
}

impl Aiming {
    /// Players follow a fixed rule: each die goes to the most damaged unit of the [first](priority) group.
    pub fn by_rule() -> Self {
        Self { by_rule: true, ..Self::default() }
    }

    pub fn is_by_rule(&self) -> bool {
        self.by_rule
    }
}

impl Turn {
    pub fn play(&self, field: &mut Field, state: State) -> Result<Node> {
        let (units, side) = (self.units(field, state.armies), self.role.enemy());
        if units == 0 || field.army(state.armies, side).engaged_units == 0 {
            return Ok(state.pass());
        }
        let key =
            [self.group << 4 | self.kind as usize, self.role as usize, units as usize, state.armies[side]];
        if !field.aiming.branches.contains_key(&key) {
            let known = self.branches(field, state, units)?;
            field.budget.keep(100 + size_of_val(&*known.0));
            field.aiming.branches.insert(key, known);
        }
        let (branches, backlashes) = &field.aiming.branches[&key];
        let mut branches = branches.clone();
        if !backlashes.is_empty() {
            let (own, mut hurt) = (&mut field.armies[self.role], vec![None]);
            let mut with_backlash = |(branch, &points): (&Branch, &u16)| {
                while hurt.len() <= points.into() {
                    hurt.push(Some(own.change(state.armies[self.role], Change::Backlash(hurt.len() as u16))));
                }
                Branch {
                    chance: branch.chance,
                    options: branch.options.clone(),
                    other: hurt[usize::from(points)],
                }
            };
            field.budget.spend(cost::LOOKUP + 4 * cost::SCATTER * branches.len());
            branches = branches.iter().zip(backlashes).map(&mut with_backlash).collect();
        }
        Ok(Node::Choice { chooser: self.role, side, branches })
    }

    /// With the backlash of each, if there is any.
    fn branches(&self, field: &mut Field, state: State, units: u32) -> Result<Assignments> {
        let (role, side) = (self.role, self.role.enemy());
        let is_neutral = field.plan.forces[role].groups[self.group].blueprint.neutral;
        let Field { armies, aiming: Aiming { by_rule, choices, .. }, budget, .. } = field;
        // Each is a set of armies, the backlash so far, and their chance.
        let mut rolls = vec![(choices[side].id(vec![state.armies[side]]), 0, 1.0)];
        let mut places = FxHashMap::default();
        for gun in self.guns.iter().flat_map(|gun| std::iter::repeat_n(gun, (gun.dice * units) as usize)) {
            places.clear();
            for (before, backlash, chance) in std::mem::take(&mut rolls) {
                for (outcome, share) in &gun.faces {
                    let wound = |set, _| {
                        choices[side].wound(&mut armies[side], set, outcome.wound, *by_rule && !is_neutral)
                    };
                    let set = (0..outcome.times).try_fold(before, wound)?;
                    let backlash =
                        (backlash + usize::from(outcome.backlash)).min(armies[role].full().hit_points);
                    let place = *places.entry([set, backlash, 0, 0]).or_insert(rolls.len());
                    rolls.resize(rolls.len().max(place + 1), (set, backlash, 0.0));
                    rolls[place].2 += chance * share;
                }
                budget.spend(cost::LOOKUP * gun.faces.len());
            }
            budget.check()?;
        }
        let branch = |&(set, _, chance): &(usize, usize, f64)| {
            let options = &choices[side].sets[set];
            let options =
                if is_neutral { [neutral_choice(&armies[side], options)].into() } else { options.clone() };
            Branch { chance, options, other: None }
        };
        let hurts_itself = rolls.iter().any(|roll| roll.1 > 0);
        let backlashes = rolls.iter().filter(|_| hurts_itself).map(|roll| roll.1 as u16);
        Ok((rolls.iter().map(branch).collect(), backlashes.collect()))
    }
}

/// A side's own unstable units take so many hit points, as a neutral would assign them.
#[inline(never)]
pub fn take_backlash(roster: &mut Roster, force: &Force, mut points: u16) {
    while points > 0 {
        let units = roster
            .units(force)
            .enumerate()
            .filter(|(_, (_, group))| roster.engages(group) && group.blueprint.unstable);
        let best = units.min_by_key(|(_, (stack, group))| {
            (stack.hit_points > points, usize::MAX - group.blueprint.size, stack.hit_points)
        });
        let Some((place, (stack, _))) = best else { return };
        roster.wound(place, points);
        points = points.saturating_sub(stack.hit_points);
    }
}

impl Choices {
    fn id(&mut self, armies: Vec<ArmyId>) -> usize {
        *self.ids.entry(armies.into()).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        })
    }

    /// All that one more wound can make of a set of armies, but for what is plainly worse for the shooter.
    fn wound(&mut self, side: &mut Armies, set: usize, wound: Wound, by_rule: bool) -> Result<usize> {
        if let Some(&after) = self.after.get(&(set, wound, by_rule)) {
            return Ok(after);
        }
        let mut results = Vec::new();
        match self.sets[set].clone()[..] {
            [army] => results = wounded(side, army, wound, by_rule),
            ref armies => {
                for &army in armies {
                    let alone = self.id(vec![army]);
                    let after = self.wound(side, alone, wound, by_rule)?;
                    results.extend_from_slice(&self.sets[after]);
                }
            }
        }
        // A weaker fleet can do better only if it hurts itself, or assigns its own hits by a rule.
        let weaker_is_worse =
            side.force.fighting().all(|group| !group.blueprint.unstable && !group.blueprint.neutral);
        let order = |army: ArmyId| (side.get(army).hit_points, side.get(army).engaged_units, army);
        let mut kept: Vec<ArmyId> = Vec::new();
        for &army in &results {
            let place = kept.partition_point(|&other| order(other) < order(army));
            if kept.get(place) != Some(&army) {
                kept.insert(place, army);
            }
        }
        let mut place = 0;
        while weaker_is_worse && let Some(&army) = kept.get(place) {
            let mut weaker =
                kept.iter().take_while(|&&other| side.get(other).hit_points < side.get(army).hit_points);
            if weaker.any(|&other| is_within(side.roster(other), side.roster(army))) {
                kept.remove(place);
            } else {
                place += 1;
            }
        }
        side.budget.spend(cost::LOOKUP * results.len() + 3 * cost::SCATTER * results.len() * kept.len());
        side.budget.keep(100 + 4 * kept.len());
        side.budget.check()?;
        let after = self.id(kept);
        self.after.insert((set, wound, by_rule), after);
        Ok(after)
    }
}

fn wounded(side: &mut Armies, army: ArmyId, wound: Wound, by_rule: bool) -> Vec<ArmyId> {
    let roster = side.roster(army);
    let can_hit = |group: &Group| group.blueprint.shield <= wound.pierces.into();
    let targets = roster
        .units(side.force)
        .enumerate()
        .filter(|(_, (_, group))| roster.engages(group) && can_hit(group));
    let places: Vec<usize> = match by_rule {
        true => targets
            .min_by(|one, other| priority(one.1.1).total_cmp(&priority(other.1.1)))
            .map(|target| target.0)
            .into_iter()
            .collect(),
        false => targets.map(|target| target.0).collect(),
    };
    if places.is_empty() {
        return vec![army];
    }
    places.into_iter().map(|place| side.edited(army, |roster, _| roster.wound(place, wound.damage))).collect()
}

/// The lowest shield is first, so that every hit goes the same way; then the most firepower for each hit point.
fn priority(Group { blueprint, hit_points, .. }: &Group) -> f64 {
    blueprint.shield as f64 + 1.0 / (2.0 + blueprint.firepower / f64::from(*hit_points))
}

/// Whether each unit of `weaker` can be paired with one of `stronger` that has at least its hit points.
fn is_within(weaker: &Roster, stronger: &Roster) -> bool {
    let (mut others, mut spare, mut group) = (stronger.stacks.iter().rev().peekable(), 0, u16::MAX);
    weaker.stacks.iter().rev().all(|stack| {
        if stack.group != group {
            (spare, group) = (0, stack.group);
        }
        while let Some(other) =
            others.next_if(|other| (other.group, other.hit_points) >= (group, stack.hit_points))
        {
            spare += if other.group == group { i32::from(other.count) } else { 0 };
        }
        spare -= i32::from(stack.count);
        spare >= 0
    })
}

/// Destroys the largest units that it can, and puts what is left on the largest, most damaged one.
fn neutral_choice(side: &Armies, options: &[ArmyId]) -> ArmyId {
    let left = |roster: &Roster, force: &Force| {
        let largest = force.fighting().map(|group| group.blueprint.size).max().unwrap_or(0);
        let (mut counts, mut health) = (vec![0; largest + 1], Vec::new());
        for (stack, group) in roster.units(force).filter(|(_, group)| group.fights) {
            let unit = (largest - group.blueprint.size, usize::from(stack.hit_points));
            counts[unit.0] += usize::from(stack.count);
            let place = health.partition_point(|&other| other < unit);
            health.splice(place..place, std::iter::repeat_n(unit, stack.count.into()));
        }
        (counts, health)
    };
    side.budget.spend(4 * cost::LOOKUP * options.len());
    options.iter().copied().min_by_key(|&army| left(side.roster(army), side.force)).unwrap_or(0)
}
