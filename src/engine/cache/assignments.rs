//! The ways in which a group's roll can be assigned. Each die turns a choice of armies into another, so rolls that
//! leave the shooter the same choice become one branch.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Armies, ArmyId, Branch, Choice, Choices, Joint, Outlook, Position, Scope};
use crate::dice::slot;
use crate::error::Result;
use crate::error::budget::{cost, memory};
use crate::input::Pair;
use crate::plan::Change;
use crate::plan::turn::{Gun, Turn, neutral_key};

/// The branches of a roll, and the most backlash that any has.
type Roll = (Rc<[Branch]>, usize);

#[derive(Default)]
pub struct Assignments {
    /// For each side that is hit: by the turn, its number of units, the target, and the scope.
    rolls: Pair<FxHashMap<(usize, u32, ArmyId, Scope), Roll>>,
    roll_bytes: Pair<usize>,
    /// By the shooter's army: what it is after no backlash, after one point, and so on.
    backlashes: Pair<Vec<Option<Rc<[Choice]>>>>,
}

impl Assignments {
    /// The shooter's choice after each roll, unless it has no dice or no target.
    pub fn branches<'a>(
        &mut self,
        turn: &Turn,
        (armies, choices): (&mut Pair<Armies<'a>>, &mut Pair<Choices>),
        position: Position,
        scope: Scope,
    ) -> Result<Option<Joint>> {
        let (role, side, own) = (turn.role, turn.role.enemy(), position[turn.role]);
        let units = turn.units(armies[role].roster(own), armies[role].force);
        if units == 0 || armies[side].get(position[side]).engaged_units == 0 {
            return Ok(None);
        }
        let (branches, most) = match self.rolls[side].get(&(turn.id, units, position[side], scope)) {
            Some(known) => known.clone(),
            None => {
                self.work_out(turn, (&mut armies[side], &mut choices[side]), units, position[side], scope)?
            }
        };
        let others = match slot(&mut self.backlashes[role], own) {
            Some(known) if known.len() > most => known,
            unknown => unknown.insert(backlashes(&mut armies[role], own, most)),
        };
        Ok(Some(Joint { side, branches, others: others.clone() }))
    }

    /// Forgets the rolls against one side.
    pub fn forget(&mut self, side: &Armies) {
        side.budget.release(std::mem::take(&mut self.roll_bytes[side.role]));
        self.rolls[side.role].clear();
    }

    #[cold]
    fn work_out<'a>(
        &mut self,
        turn: &Turn,
        (side, choices): (&mut Armies<'a>, &mut Choices),
        units: u32,
        target: ArmyId,
        scope: Scope,
    ) -> Result<Roll> {
        let (shooters, budget) = (&side.plan.forces[turn.role], side.budget);
        let (key, scope) = ((turn.id, units, target, scope), scope_in(turn, side, scope));
        let mut reached = std::mem::take(&mut choices.reached);
        let dice = || turn.guns.iter().flat_map(|gun| std::iter::repeat_n(gun, (gun.dice * units) as usize));
        let worst = |gun: &Gun| gun.faces.iter().fold(0, |most, face| most.max(face.0.backlash.into()));
        let most = dice().map(worst).sum::<usize>().min(shooters.hit_points() as usize);

        // Each of `left` has a row of `chances`, by the backlash so far.
        let (mut left, mut chances, mut width) = (vec![Choice::of(target).id()], vec![1.0], 1);
        for gun in dice() {
            let (before, before_width) = (std::mem::take(&mut chances), width);
            width = (width + worst(gun)).min(most + 1);
            for (outcome, share) in &gun.faces {
                let wound = side.wound_id(outcome.wound);
                for (&id, row) in left.iter().zip(before.chunks_exact(before_width)) {
                    let mut after = Choice::with_id(id);
                    for _ in 0..outcome.times {
                        after = choices.after(side, after, wound, scope)?;
                    }
                    let first = reached.place(after.id()) * width;
                    chances.resize(chances.len().max(first + width), 0.0);
                    for (backlash, chance) in row.iter().enumerate() {
                        chances[first + (backlash + usize::from(outcome.backlash)).min(most)] +=
                            chance * share;
                    }
                }
                budget.spend((cost::STATE + cost::SCATTER * width) * left.len());
            }
            reached.ids().clone_into(&mut left);
            reached.clear();
            budget.check_holding(chances.len())?;
        }

        // Narrowing makes many of them one.
        let mut merged: Vec<f64> = Vec::new();
        for (&id, row) in left.iter().zip(chances.chunks_exact(width)) {
            let choice = choices.narrowed(side, Choice::with_id(id), scope);
            let first = reached.place(assigned(turn, side, choices, choice).id()) * width;
            merged.resize(merged.len().max(first + width), 0.0);
            merged[first..].iter_mut().zip(row).for_each(|(sum, chance)| *sum += chance);
        }
        let branch = |(place, &chance): (usize, &f64)| Branch {
            chance,
            choice: Choice::with_id(reached.ids()[place / width]),
            other: (place % width) as u32,
        };
        let branches: Rc<[Branch]> =
            merged.iter().enumerate().filter(|cell| *cell.1 > 0.0).map(branch).collect();
        reached.clear();
        choices.reached = reached;

        if self.roll_bytes[side.role] > memory::ASSIGNMENT_BYTES {
            self.forget(side);
        }
        let bytes = 100 + size_of_val(&*branches);
        budget.keep(bytes);
        self.roll_bytes[side.role] += bytes;
        self.rolls[side.role].insert(key, (branches.clone(), most));
        Ok((branches, most))
    }
}

/// A neutral follows its rule whatever the players do, and that rule never takes less damage where it could take more.
pub fn scope_in(turn: &Turn, side: &Armies, scope: Scope) -> Scope {
    let is_neutral = side.plan.forces[turn.role].groups[turn.groups[0]].blueprint.neutral;
    if is_neutral {
        Scope { dominance: Some(Outlook { is_opening: false, minds_cost: false }), ..Scope::EVERY }
    } else {
        scope
    }
}

/// A choice of targets, once a shooter that no player commands has made it.
pub fn assigned(turn: &Turn, side: &Armies, choices: &Choices, choice: Choice) -> Choice {
    if !choice.is_fork() || !side.plan.forces[turn.role].groups[turn.groups[0]].blueprint.neutral {
        return choice;
    }
    let options = &choices.fork(choice).options;
    side.budget.spend(4 * cost::LOOKUP * options.len());
    options
        .iter()
        .copied()
        .min_by_key(|option| neutral_key(side.roster(option.index()), side.force))
        .unwrap_or(choice)
}

#[cold]
fn backlashes(own: &mut Armies, army: ArmyId, most: usize) -> Rc<[Choice]> {
    own.budget.keep(40 + 4 * most);
    let hurt = |points| if points == 0 { army } else { own.change(army, Change::Backlash(points as u16)) };
    (0..=most).map(hurt).map(Choice::of).collect()
}
