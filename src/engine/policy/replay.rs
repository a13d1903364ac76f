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

    fn ask_if_best(&self, chooser: Role, count: usize) -> Option<usize> {
        self.plays_best[chooser].then(|| self.ask(chooser, count))
    }
}

impl Policy for Replay<'_> {
    fn casualty(&self, roster: &Roster, legal: &[Casualty], enemy_chooses: bool) -> usize {
        match self.ask_if_best(if enemy_chooses { self.side.enemy() } else { self.side }, legal.len()) {
            Some(answer) => legal[answer].place,
            None => self.script.casualty(roster, legal, enemy_chooses),
        }
    }

    fn target(&self, legal: &[Casualty]) -> usize {
        legal[self.ask(self.side.enemy(), legal.len())].place
    }

    fn sustains(&self) -> bool {
        self.ask_if_best(self.side, 2).map_or_else(|| self.script.sustains(), |answer| answer == 0)
    }

    fn repairs(&self, legal: &[usize]) -> usize {
        self.ask_if_best(self.side, legal.len())
            .map_or_else(|| self.script.repairs(legal), |answer| legal[answer])
    }

    fn borrower(&self, legal: &[[&Group; 2]]) -> usize {
        self.ask_if_best(self.side, legal.len()).unwrap_or_else(|| self.script.borrower(legal))
    }

    fn plays(&self, effect: &InPlay) -> bool {
        self.ask_if_best(effect.owner, 2).map_or_else(|| self.script.plays(effect), |answer| answer == 0)
    }
}
