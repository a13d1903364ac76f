//! Dice that can cost both sides something, so that what becomes of one is tied to what becomes of the other.

use std::rc::Rc;

use super::Choice;
use crate::input::{Pair, Role};

#[derive(Clone)]
pub struct Joint {
    pub side: Role,
    pub branches: Rc<[Branch]>,
    /// What can become of the other side. It is apart from the branches, so that many of its armies can share those.
    pub others: Rc<[Choice]>,
}

pub struct Branch {
    pub chance: f64,
    pub choice: Choice,
    /// A place among the `others`.
    pub other: u32,
}

impl Joint {
    pub fn outcomes(&self) -> impl Iterator<Item = (Pair<Choice>, f64)> {
        let choices =
            |branch: &Branch| Pair([self.others[branch.other as usize]; 2]).with(self.side, branch.choice);
        self.branches.iter().map(move |branch| (choices(branch), branch.chance))
    }
}
