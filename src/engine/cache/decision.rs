//! A node at which chance picks a branch, and then a player picks one of its options.

use std::rc::Rc;

use super::{Armies, ArmyId, Position};
use crate::error::budget::cost;
use crate::input::{Pair, Role};

pub struct Decision {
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
    /// A place among the decision's `others`.
    pub other: usize,
    /// Whether any option has the rank that the side had.
    pub keeps_rank: bool,
}

impl Decision {
    #[inline(always)]
    pub fn position(&self, branch: &Branch, option: ArmyId) -> Position {
        Pair([self.others[branch.other]; 2]).with(self.side, option)
    }

    /// Whether a branch can leave both sides with the `ranks` that they had.
    #[inline(always)]
    pub fn can_stay(&self, armies: &Pair<Armies>, branch: &Branch, ranks: Pair<usize>) -> bool {
        let other = self.side.enemy();
        branch.keeps_rank && armies[other].get(self.others[branch.other]).rank == ranks[other]
    }
}

impl Branch {
    pub fn new(chance: f64, options: Rc<[ArmyId]>, other: usize) -> Self {
        Self { chance, rest: 0.0, first: options[0], options, other, keeps_rank: false }
    }

    /// Puts those that keep the rank of `army` first, and then the likeliest, so that an engine can stop early.
    pub fn arrange(mut branches: Vec<Self>, side: &Armies, army: ArmyId) -> Rc<[Self]> {
        branches.retain(|branch| branch.chance > 0.0);
        for branch in &mut branches {
            branch.keeps_rank =
                branch.options.iter().any(|&option| side.get(option).rank == side.get(army).rank);
        }
        branches.sort_by(|one, other| {
            other.keeps_rank.cmp(&one.keeps_rank).then(other.chance.total_cmp(&one.chance))
        });
        side.budget.spend(cost::SCATTER * branches.len() * (1 + branches.len().max(1).ilog2() as usize));
        let mut rest = 0.0;
        for branch in branches.iter_mut().rev() {
            rest += branch.chance;
            branch.rest = rest;
        }
        branches.into()
    }
}
