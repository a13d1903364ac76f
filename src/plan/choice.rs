//! A step at which chance picks a branch, and then a player picks one of its options.

use std::rc::Rc;

use super::{Armies, ArmyId, Field, Position};
use crate::input::{Pair, Role};

pub struct Choice {
    pub chooser: Role,
    /// Whose army is chosen.
    pub side: Role,
    /// As [`Branch::arrange`] leaves them.
    pub branches: Rc<[Branch]>,
    /// What can become of the other side. It is apart from the branches, so that many of its armies can share those.
    pub others: Rc<[ArmyId]>,
}

pub struct Branch {
    pub chance: f64,
    /// The chance of this branch and all after it.
    pub rest: f64,
    /// Of equally good ones, the first is taken.
    pub options: Rc<[ArmyId]>,
    /// The first of them again, which saves fetching the list where it is the only one.
    pub first: ArmyId,
    /// A place among the choice's `others`.
    pub other: usize,
    /// Whether any option has the rank that the side had.
    pub keeps_rank: bool,
}

impl Choice {
    #[inline(always)]
    pub fn position(&self, branch: &Branch, option: ArmyId) -> Position {
        Pair([self.others[branch.other]; 2]).with(self.side, option)
    }

    /// Whether a branch can leave both sides with the `ranks` that they had.
    #[inline(always)]
    pub fn can_stay(&self, field: &Field, branch: &Branch, ranks: Pair<usize>) -> bool {
        let other = self.side.enemy();
        branch.keeps_rank && field.armies[other].get(self.others[branch.other]).rank == ranks[other]
    }
}

impl Branch {
    pub fn new(chance: f64, options: Rc<[ArmyId]>, other: usize) -> Self {
        Self { chance, rest: 0.0, first: options[0], options, other, keeps_rank: false }
    }

    /// Puts those that keep the rank of `army` first, and then the likeliest, so that an engine can stop early.
    pub fn arrange(branches: Vec<Self>, side: &Armies, army: ArmyId) -> Rc<[Self]> {
        let (mut arranged, mut rest) = (Vec::<Self>::with_capacity(branches.len()), 0.0);
        for mut branch in branches.into_iter().filter(|branch| branch.chance > 0.0) {
            branch.keeps_rank =
                branch.options.iter().any(|&option| side.get(option).rank == side.get(army).rank);
            let place = arranged.partition_point(|other| {
                (other.keeps_rank, other.chance) >= (branch.keeps_rank, branch.chance)
            });
            side.budget.spend(arranged.len() - place);
            arranged.insert(place, branch);
        }
        for branch in arranged.iter_mut().rev() {
            rest += branch.chance;
            branch.rest = rest;
        }
        arranged.into()
    }
}
