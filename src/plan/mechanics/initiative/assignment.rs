//! The ways in which a group's roll can be assigned. Each die turns a set of possible armies into another, so
//! rolls that leave the shooter the same choice become one branch.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Gun, Turn};
use crate::dice::{IdList, Places, slot};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::plan::armies::Change;
use crate::plan::{Armies, ArmyId, Branch, Choice, Field, Force, Group, Node, Roster, State};

/// Past this much memory, the rolls are forgotten, and worked out again as they are needed.
const MOST_ROLL_BYTES: usize = 80_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wound {
    pub damage: u16,
    /// The highest shield that it gets through.
    pub pierces: u16,
}

#[derive(Default)]
pub struct Aiming {
    by_rule: bool,
    choices: Pair<Choices>,
    /// The branches of a roll, and the most backlash that any has.
    rolls: Vec<(Rc<[Branch]>, usize)>,
    roll_bytes: usize,
    /// Of `rolls`: by the turn, its number of units, and the target.
    places: Places,
    /// By the shooter's army: what it is after no backlash, after one point, and so on.
    backlashes: Pair<Vec<Option<Rc<[ArmyId]>>>>,
}

/// The sets of one side's armies that a shooter can choose among.
#[derive(Default)]
struct Choices {
    sets: Vec<Rc<[ArmyId]>>,
    ids: FxHashMap<Rc<[ArmyId]>, usize>,
    /// By set, wound, and whether the fixed rule assigns it.
    after: Places,
    /// Empty, and kept for its memory.
    reached: IdList,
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
        let place = match field.aiming.places.get(key) {
            Some(place) => place,
            None => self.learn(field, state, units, key)?,
        };
        let (own, (branches, most)) = (state.armies[self.role], &field.aiming.rolls[place]);
        let others = match slot(&mut field.aiming.backlashes[self.role], own) {
            Some(known) if known.len() > *most => known,
            unknown => unknown.insert(backlashes(&mut field.armies[self.role], own, *most)),
        };
        Ok(Node::Choice(Choice {
            chooser: self.role,
            side,
            branches: branches.clone(),
            others: others.clone(),
        }))
    }

    /// Works out the branches of a roll, and returns their place.
    #[cold]
    fn learn(&self, field: &mut Field, state: State, units: u32, key: [usize; 4]) -> Result<usize> {
        let (role, side) = (self.role, self.role.enemy());
        let is_neutral = field.plan.forces[role].groups[self.group].blueprint.neutral;
        let Field { armies, aiming: Aiming { by_rule, choices, .. }, budget, .. } = field;
        let mut reached = std::mem::take(&mut choices[side].reached);
        let dice = || self.guns.iter().flat_map(|gun| std::iter::repeat_n(gun, (gun.dice * units) as usize));
        let worst = |gun: &Gun| gun.faces.iter().fold(0, |most, face| most.max(face.0.backlash.into()));
        let most = dice().map(worst).sum::<usize>().min(armies[role].full().hit_points);
        // Each of `sets` has a row of `chances`, by the backlash so far.
        let (mut sets, mut chances) = (vec![choices[side].id(vec![state.armies[side]])], vec![1.0]);
        let mut width = 1;
        for gun in dice() {
            let (before, before_width) = (std::mem::take(&mut chances), width);
            width = (width + worst(gun)).min(most + 1);
            for (&set, row) in sets.iter().zip(before.chunks_exact(before_width)) {
                for (outcome, share) in &gun.faces {
                    let mut after = set;
                    for _ in 0..outcome.times {
                        after = choices[side].wound(
                            &mut armies[side],
                            after,
                            outcome.wound,
                            *by_rule && !is_neutral,
                        )?;
                    }
                    let first = reached.place(after) * width;
                    chances.resize(chances.len().max(first + width), 0.0);
                    for (backlash, chance) in row.iter().enumerate() {
                        chances[first + (backlash + usize::from(outcome.backlash)).min(most)] +=
                            chance * share;
                    }
                }
                budget.spend((cost::LOOKUP + cost::SCATTER * width) * gun.faces.len());
            }
            reached.ids().clone_into(&mut sets);
            reached.clear();
            budget.check_holding(chances.len())?;
        }
        choices[side].reached = reached;
        let mut branches = Vec::new();
        for (&set, row) in sets.iter().zip(chances.chunks_exact(width)) {
            let options = &choices[side].sets[set];
            let options =
                if is_neutral { [neutral_choice(&armies[side], options)].into() } else { options.clone() };
            for (backlash, &chance) in row.iter().enumerate() {
                branches.push(Branch::new(chance, options.clone(), backlash));
            }
        }
        let branches = Branch::arrange(branches, &armies[side], state.armies[side]);
        let Aiming { rolls, roll_bytes, places, .. } = &mut field.aiming;
        if *roll_bytes > MOST_ROLL_BYTES {
            budget.release(std::mem::take(roll_bytes));
            rolls.clear();
            places.clear();
        }
        let bytes = 100 + size_of_val(&*branches);
        budget.keep(bytes);
        *roll_bytes += bytes;
        rolls.push((branches, most));
        Ok(places.get_or(key, rolls.len() - 1))
    }
}

#[cold]
fn backlashes(own: &mut Armies, army: ArmyId, most: usize) -> Rc<[ArmyId]> {
    own.budget.keep(40 + 4 * most);
    let mut hurt = vec![army];
    hurt.extend((1..=most).map(|points| own.change(army, Change::Backlash(points as u16))));
    hurt.into()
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
        let key = [set, wound.damage.into(), wound.pierces.into(), by_rule.into()];
        if let Some(after) = self.after.get(key) {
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
        Ok(self.after.get_or(key, after))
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

/// The fewer ways that damage can go, the fewer armies there are to follow. So hits go where backlash does, and then to
/// the lowest shield, which any hit gets through. Among equal shields, the most firepower for each hit point is first.
fn priority(Group { blueprint, hit_points, .. }: &Group) -> f64 {
    match blueprint.unstable {
        true => -(blueprint.size as f64),
        false => blueprint.shield as f64 + 1.0 / (2.0 + blueprint.firepower / f64::from(*hit_points)),
    }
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
