//! Finds every way through a hit or a change, by playing it again with one more answer each time.

use std::cell::Cell;

use super::Script;
use crate::input::{Pair, Role};
use crate::plan::{Casualty, Group, InPlay, Policy, Roster};

pub struct Replay<'r> {
    /// Answers for a side that does not play its best.
    script: &'r Script<'r>,
    plays_best: Pair<bool>,
    /// Whose army it is.
    side: Role,
    answers: &'r [usize],
    asked: Cell<usize>,
    /// The first question beyond the answers: who is asked, and how many answers there are.
    pub open: Cell<Option<(Role, usize)>>,
}

impl<'r> Replay<'r> {
    pub fn new(script: &'r Script, plays_best: Pair<bool>, side: Role, answers: &'r [usize]) -> Self {
        Self { script, plays_best, side, answers, asked: Cell::new(0), open: Cell::new(None) }
    }

    fn ask(&self, chooser: Role, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        let question = self.asked.replace(self.asked.get() + 1);
        if question == self.answers.len() {
            self.open.set(Some((chooser, count)));
        }
        self.answers.get(question).copied().unwrap_or(0)
    }

    /// One of `count` things, as its index. The first answer is the script's, whose index is `usual`.
    fn ask_among(&self, chooser: Role, count: usize, usual: usize) -> usize {
        match self.ask(chooser, count) {
            0 => usual,
            answer => answer - usize::from(answer <= usual),
        }
    }

    /// Likewise, but a side that does not play its best is not asked.
    fn ask_if_best(&self, chooser: Role, count: usize, usual: usize) -> usize {
        if self.plays_best[chooser] { self.ask_among(chooser, count, usual) } else { usual }
    }
}

fn index_in(legal: &[Casualty], place: usize) -> usize {
    legal.iter().take_while(|casualty| casualty.place != place).count()
}

impl Policy for Replay<'_> {
    fn casualty(&self, roster: &Roster, legal: &[Casualty], enemy_chooses: bool) -> usize {
        let chooser = if enemy_chooses { self.side.enemy() } else { self.side };
        let usual = index_in(legal, self.script.casualty(roster, legal, enemy_chooses));
        legal[self.ask_if_best(chooser, legal.len(), usual)].place
    }

    fn target(&self, legal: &[Casualty]) -> usize {
        legal[self.ask_among(self.side.enemy(), legal.len(), index_in(legal, self.script.target(legal)))]
            .place
    }

    fn sustains(&self) -> bool {
        self.ask_if_best(self.side, 2, 1) == 1
    }

    fn repairs(&self, legal: &[usize]) -> usize {
        let usual = self.script.repairs(legal);
        legal[self.ask_if_best(self.side, legal.len(), legal.partition_point(|&place| place < usual))]
    }

    fn borrower(&self, legal: &[[&Group; 2]]) -> usize {
        self.ask_if_best(self.side, legal.len(), self.script.borrower(legal))
    }

    fn plays(&self, effect: &InPlay, roster: &Roster, lost: Option<&Group>) -> bool {
        self.ask_if_best(effect.owner, 2, self.script.plays(effect, roster, lost).into()) == 1
    }
}
