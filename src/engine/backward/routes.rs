//! Where each pair of armies at one step lands, compiled one side at a time.
//!
//! Armies that give the same [`Cues`] against every enemy are a class. Each army is played against one example of each of
//! the enemy's classes, and its own leg of that move is kept. The move of any pair is then put together from two legs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::dice::{IdList, slot};
use crate::engine::cache::{ArmyId, Branch, Choice, Joint, Position, Salvo, position_of, settled, undecided};
use crate::engine::outcomes::{Dice, Move};
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::memory;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Cues, Ending};

#[derive(Default)]
pub struct Routes {
    pub armies: Pair<IdList>,
    sides: Pair<Classes>,
}

#[derive(Default)]
struct Classes {
    /// By an army's place: its cues against the examples that it has met, and its class.
    cues: Vec<Cues>,
    of_armies: Vec<u32>,
    by_cues: FxHashMap<Cues, u32>,
    /// By class: the place of its first army.
    examples: Vec<usize>,
    /// So many of the enemy's examples have met all the armies that have a class.
    met: usize,
    /// By the enemy's class, and then by an army's place.
    legs: Vec<Vec<Leg>>,
}

#[derive(Clone, Copy)]
pub struct Located {
    place: usize,
    class: usize,
}

/// One side's part of a move.
struct Leg {
    round: u32,
    step: u16,
    ending: Option<Ending>,
    choice: Choice,
    dice: OwnDice,
}

enum OwnDice {
    None,
    Fires(Rc<Salvo>),
    Branches(Rc<[Branch]>),
    Others(Rc<[Choice]>),
}

impl Leg {
    fn new(found: Move, role: Role) -> Self {
        let (next, ending, dice) = match found {
            Move::End(ending, left) => (StateId::opening(left), Some(ending), Dice::None(settled(left))),
            Move::Go(next) => (next, None, Dice::None(settled(next.armies))),
            Move::Branch(next, dice) => (next, None, dice),
        };
        let army = Choice::of(next.armies[role]);
        let (choice, dice) = match dice {
            Dice::None(choices) => (choices[role], OwnDice::None),
            Dice::Salvos(taken) => (army, OwnDice::Fires(taken[role.enemy()].clone())),
            Dice::Joint(joint) if joint.side == role => (army, OwnDice::Branches(joint.branches)),
            Dice::Joint(joint) => (army, OwnDice::Others(joint.others)),
        };
        Self { round: next.round, step: next.step as u16, ending, choice, dice }
    }

    /// The attacker's with the defender's.
    #[inline(always)]
    fn join(&self, other: &Self) -> Move {
        let choices = Pair([self.choice, other.choice]);
        let next = StateId { round: self.round, step: self.step.into(), armies: position_of(choices) };
        let joint = |side, branches: &Rc<[Branch]>, others: &Rc<[Choice]>| {
            Dice::Joint(Joint { side, branches: branches.clone(), others: others.clone() })
        };
        let dice = match (self.ending, &self.dice, &other.dice) {
            (Some(ending), ..) => return Move::End(ending, next.armies),
            (_, OwnDice::None, _) if undecided(choices).is_none() => return Move::Go(next),
            (_, OwnDice::None, _) => Dice::None(choices),
            (_, OwnDice::Fires(attack), OwnDice::Fires(defence)) => {
                Dice::Salvos(Pair([defence.clone(), attack.clone()]))
            }
            (_, OwnDice::Branches(branches), OwnDice::Others(others)) => joint(Attacker, branches, others),
            (_, OwnDice::Others(others), OwnDice::Branches(branches)) => joint(Defender, branches, others),
            _ => unreachable!("armies with the same cues go the same way"),
        };
        Move::Branch(next, dice)
    }
}

impl Routes {
    /// An army of this step, which must have its class.
    #[inline]
    pub fn locate(&self, role: Role, army: ArmyId) -> Located {
        let place = self.armies[role].places()[army];
        Located { place, class: self.sides[role].of_armies[place] as usize }
    }

    /// The move from a pair of armies of this step, if both its legs have been kept.
    #[inline(always)]
    pub fn join(&self, armies: Pair<Located>) -> Option<Move> {
        let leg = |role: Role| self.sides[role].legs.get(armies[role.enemy()].class)?.get(armies[role].place);
        Some(leg(Attacker)?.join(leg(Defender)?))
    }

    /// The memory that the legs take, in cells.
    pub fn cells(&self) -> u64 {
        let legs = |role: Role| self.armies[role].ids().len() * self.sides[role].legs.len();
        3 * (legs(Attacker) + legs(Defender)) as u64
    }

    /// Whether some of a side's armies have yet to meet some class.
    pub fn is_behind(&self, role: Role) -> bool {
        let own = &self.sides[role];
        own.of_armies.len() < self.armies[role].ids().len()
            || own.met < self.sides[role.enemy()].examples.len()
    }

    /// One army of each of a side's classes. The first is an example from the start.
    pub fn examples(&self, role: Role) -> Vec<ArmyId> {
        let (armies, places) = (self.armies[role].ids(), &self.sides[role].examples);
        armies
            .first()
            .into_iter()
            .chain(places.iter().skip(1).map(|&place| &armies[place]))
            .copied()
            .collect()
    }

    /// Plays a side's armies against the examples that they have not met, and sorts them into classes. `land` gives the move of
    /// a pair and notes the army's cues, unless it is time to give up. Says whether all were played.
    pub fn catch_up(
        &mut self,
        role: Role,
        mut land: impl FnMut(Position, &mut Cues) -> Result<Option<Move>>,
    ) -> Result<bool> {
        let enemies = self.examples(role.enemy());
        let (own, armies) = (&mut self.sides[role], self.armies[role].ids());
        let known = own.of_armies.len();
        let first = if own.met < enemies.len() { 0 } else { known };
        for (place, &army) in armies.iter().enumerate().skip(first) {
            let met = if place < known { own.met } else { 0 };
            for (class, &enemy) in enemies.iter().enumerate().skip(met) {
                let Some(found) = land(Pair([enemy; 2]).with(role, army), slot(&mut own.cues, place))? else {
                    return Ok(false);
                };
                if class < memory::CLASSES {
                    slot(&mut own.legs, class).push(Leg::new(found, role));
                }
            }
        }
        own.met = enemies.len();
        own.classify(first);
        Ok(true)
    }
}

impl Classes {
    /// Further cues only split a class, so each example stays that of its own.
    fn classify(&mut self, first: usize) {
        let Self { cues, of_armies, by_cues, examples, .. } = self;
        if first == 0 {
            *by_cues = examples.iter().zip(0..).map(|(&place, class)| (cues[place], class)).collect();
        }
        of_armies.truncate(first);
        for (place, &cues) in cues.iter().enumerate().skip(first) {
            of_armies.push(*by_cues.entry(cues).or_insert_with(|| {
                examples.push(place);
                examples.len() as u32 - 1
            }));
        }
    }
}
