//! The ways in which a group's roll can be assigned. Each die turns a set of possible armies into another, so
//! rolls that leave the shooter the same choice become one branch.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Branch, Decision, Position};
use crate::dice::{IdList, slot};
use crate::engine::policy::target_priority;
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::plan::turn::{Gun, Turn, Wound, neutral_key};
use crate::plan::{Change, Roster};

/// Past this much memory, the rolls are forgotten, and worked out again as they are needed.
const MOST_ROLL_BYTES: usize = 80_000_000;

/// The branches of a roll, and the most backlash that any has.
type Roll = (Rc<[Branch]>, usize);

#[derive(Default)]
pub struct Assignments {
    choices: Pair<OptionSets>,
    /// By the turn, its number of units, and the target.
    rolls: FxHashMap<(usize, u32, ArmyId), Roll>,
    roll_bytes: usize,
    /// By the shooter's army: what it is after no backlash, after one point, and so on.
    backlashes: Pair<Vec<Option<Rc<[ArmyId]>>>>,
}

/// The sets of one side's armies that a shooter can choose among.
#[derive(Default)]
struct OptionSets {
    sets: Vec<Rc<[ArmyId]>>,
    ids: FxHashMap<Rc<[ArmyId]>, usize>,
    /// By set, wound, and whether the fixed rule assigns it.
    after: FxHashMap<(usize, Wound, bool), usize>,
    /// Empty, and kept for its memory.
    reached: IdList,
}

impl Assignments {
    /// The shooter's options after each roll, unless it has no dice or no target. `by_rule` must never change.
    pub fn branches(
        &mut self,
        turn: &Turn,
        armies: &mut Pair<Armies>,
        position: Position,
        by_rule: bool,
    ) -> Result<Option<Decision>> {
        let (role, side, own) = (turn.role, turn.role.enemy(), position[turn.role]);
        let units = turn.units(armies[role].roster(own), armies[role].force);
        if units == 0 || armies[side].get(position[side]).engaged_units == 0 {
            return Ok(None);
        }
        let (branches, most) = match self.rolls.get(&(turn.id, units, position[side])) {
            Some(known) => known.clone(),
            None => self.work_out(turn, armies, units, position[side], by_rule)?,
        };
        let others = match slot(&mut self.backlashes[role], own) {
            Some(known) if known.len() > most => known,
            unknown => unknown.insert(backlashes(&mut armies[role], own, most)),
        };
        Ok(Some(Decision { chooser: role, side, branches, others: others.clone() }))
    }

    #[cold]
    fn work_out(
        &mut self,
        turn: &Turn,
        armies: &mut Pair<Armies>,
        units: u32,
        target: ArmyId,
        by_rule: bool,
    ) -> Result<Roll> {
        let (role, side, choices) = (turn.role, turn.role.enemy(), &mut self.choices);
        let (is_neutral, budget) =
            (armies[role].force.groups[turn.group].blueprint.neutral, armies[role].budget);
        let mut reached = std::mem::take(&mut choices[side].reached);
        let dice = || turn.guns.iter().flat_map(|gun| std::iter::repeat_n(gun, (gun.dice * units) as usize));
        let worst = |gun: &Gun| gun.faces.iter().fold(0, |most, face| most.max(face.0.backlash.into()));
        let most = dice().map(worst).sum::<usize>().min(armies[role].full().hit_points);
        // Each of `sets` has a row of `chances`, by the backlash so far.
        let (mut sets, mut chances) = (vec![choices[side].id(vec![target])], vec![1.0]);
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
                            by_rule && !is_neutral,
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
        let branches = Branch::arrange(branches, &armies[side], target);
        if self.roll_bytes > MOST_ROLL_BYTES {
            budget.release(std::mem::take(&mut self.roll_bytes));
            self.rolls.clear();
        }
        let bytes = 100 + size_of_val(&*branches);
        budget.keep(bytes);
        self.roll_bytes += bytes;
        self.rolls.insert((turn.id, units, target), (branches.clone(), most));
        Ok((branches, most))
    }
}

#[cold]
fn backlashes(own: &mut Armies, army: ArmyId, most: usize) -> Rc<[ArmyId]> {
    own.budget.keep(40 + 4 * most);
    let mut hurt = vec![army];
    hurt.extend((1..=most).map(|points| own.change(army, Change::Backlash(points as u16))));
    hurt.into()
}

impl OptionSets {
    fn id(&mut self, armies: Vec<ArmyId>) -> usize {
        *self.ids.entry(armies.into()).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() - 1
        })
    }

    /// All that one more wound can make of a set of armies, but for what is plainly worse for the shooter.
    fn wound(&mut self, side: &mut Armies, set: usize, wound: Wound, by_rule: bool) -> Result<usize> {
        let key = (set, wound, by_rule);
        if let Some(&after) = self.after.get(&key) {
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
        let mut kept = results.clone();
        kept.sort_unstable_by_key(|&army| (side.get(army).hit_points, side.get(army).engaged_units, army));
        kept.dedup();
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
        self.after.insert(key, after);
        Ok(after)
    }
}

fn wounded(side: &mut Armies, army: ArmyId, wound: Wound, by_rule: bool) -> Vec<ArmyId> {
    let roster = side.get(army).roster.clone();
    let mut targets: Vec<_> = wound.targets(&roster, side.force).collect();
    if by_rule {
        let first = targets
            .into_iter()
            .min_by(|one, other| target_priority(one.1).total_cmp(&target_priority(other.1)));
        targets = Vec::from_iter(first);
    }
    if targets.is_empty() {
        return vec![army];
    }
    let after = targets.into_iter().map(|(place, _)| {
        let mut left = Roster::clone(&roster);
        left.wound(place, wound.damage);
        side.intern(left)
    });
    after.collect()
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

fn neutral_choice(side: &Armies, options: &[ArmyId]) -> ArmyId {
    side.budget.spend(4 * cost::LOOKUP * options.len());
    options.iter().copied().min_by_key(|&army| neutral_key(side.roster(army), side.force)).unwrap_or(0)
}
