//! Bounds a call's time and memory by counting, never by the clock, so that an input is refused on every
//! machine or on none. For the same reason, no count takes the size of a type that holds a pointer.

use std::cell::Cell;

use crate::error::limits::{self, Limit};
use crate::error::{Error, Result};

/// What other work costs, in steps. A step is one multiply-add in a vectorised loop.
pub mod cost {
    /// Reading or adding to one scattered number.
    pub const SCATTER: usize = 4;
    /// Looking at one state, and judging whether the battle ends there.
    pub const STATE: usize = 60;
    /// Allocating, or looking up in a hash table.
    pub const LOOKUP: usize = 150;
    /// Finding one pool of an attack's symbols among others.
    pub const POOL: usize = 60;
    /// Finding where the rules lead one army against one class of enemies.
    pub const LEG: usize = 200;
    /// One cell of a table, and the further work of one that rolls salvos.
    pub const CELL: usize = 35;
    pub const ROLL: usize = 80;
    /// The least that a pair of compositions takes, with all its cells.
    pub const PAIR: usize = 480;
    /// Finding what each roll can make of one composition.
    pub const COMPOSITION: usize = 50_000;
    /// One outcome of a roll, and one option of a choice, in the backward pass.
    pub const OUTCOME: usize = 8;
    pub const OPTION: usize = 3;
    /// One pair of tallies at one stage of a second look.
    pub const TALLIES: usize = 6;
    /// Filling the tables takes so many times what was foreseen, since their cycles are not. Each solve corrects that.
    pub const OVERRUN: f64 = 1.1;
    pub const OVERRUN_WITH_REPAIRS: f64 = 1.4;
    pub const MOST_OVERRUN: f64 = 4.0;
    /// The work of a table is foreseen from at most so many of its pairs.
    pub const SAMPLES: usize = 61;
    /// Scripts reach nearly every cell, so the options' tie-breaks take about so many times the work of the tables.
    pub const SCRIPTED_TIES: u64 = 3;
}

/// How a call's work is shared out, in hundredths of it.
pub mod share {
    /// The search for best play is not charged to a call, so it never causes a refusal. But none goes on once the call has
    /// done this much in all.
    pub const ALL_SEARCHES: f64 = 61.0;
    /// The search for one battle's best play, with all that it needs to know of later battles.
    pub const SEARCH: f64 = 58.0;
    /// A battle is solved with all its armies if that takes no more. Working sets are quicker for any other.
    pub const EXACT: f64 = 6.0;
    /// Where that one solve serves many starts, or is no more than one reply.
    pub const EXACT_FOR_MANY: f64 = 26.0;
    /// If the scripts' armies alone take more, the scripts are played as they are.
    pub const FIRST_SOLVE: f64 = 8.0;
    /// The most that any reply may take.
    pub const WHOLE_REPLY: f64 = 30.0;
    /// The most that is set aside for the last solve.
    pub const RESERVE: f64 = 22.0;
    /// Finding all of a side's armies, before the replies agree. The work is lost if there are more.
    pub const FINDING: f64 = 4.5;
    /// Telling apart the moves of one battle that have the same payoff.
    pub const TIES: f64 = 5.0;
    /// These have steps that are slower than most: all the battles of `units_needed`, a battle that is played out, and a huge
    /// one that no kernel takes.
    pub const UNITS_NEEDED: f64 = 35.0;
    pub const PLAY_OUT: f64 = 40.0;
    pub const HUGE_BATTLE: f64 = 15.0;
}

/// How far the search for best play goes.
pub mod search {
    /// It has settled once the two replies are this close, as a share of the payoff's scale.
    pub const SETTLED: f64 = 2e-3;
    /// Likewise for a rehearsal, which has at most this much of the work.
    pub const REHEARSED: f64 = 5e-3;
    pub const REHEARSAL: f64 = 0.6;
    /// A side whose chance is this close to 1 makes no reply.
    pub const NEAR_LIMIT: f64 = 2e-4;
    /// Without a proof, it takes so many replies in a row that are half as far apart.
    pub const CALM_REPLIES: usize = 2;
    /// A proof that takes more replies is not getting narrower.
    pub const PROVING_REPLIES: usize = 6;
    /// A composition is kept if a reply gains this much by it, as a share of how close the replies are to come.
    pub const LEAST_GAIN: f64 = 0.015;
    /// A playout takes a kept option half the time if the best gains less, so that what follows either is seen.
    pub const SMALL_GAIN: f64 = 1e-2;
    /// Cards can leave a side with so many times the compositions that were foreseen: before its first reply, and after.
    pub const UNDERCOUNTS: [f64; 2] = [10.0, 3.0];
    /// So many of the compositions that a held side has anyway are kept after a solve.
    pub const KEPT_AT_ONCE: usize = 15;
    /// With less work left than so many of the solve in hand, the next may be the last.
    pub const FEW_SOLVES: u64 = 4;
    /// A side with no more compositions than this has few.
    pub const FEW: f64 = 40.0;
    /// In so many of its first replies, a side has every option in the opening.
    pub const FREE_OPENINGS: usize = 2;
    /// So much of the work is kept in case the last solve takes more than was foreseen.
    pub const SLACK: f64 = 0.14;
    /// As a rule, a reply has so much of the work that is left.
    pub const REPLY: f64 = 0.5;
    /// The last solve, and the least reply that is worth making, take about so many times the work of the armies that are held.
    pub const LAST_SOLVE: f64 = 1.6;
    pub const LEAST_REPLY: f64 = 2.5;
    /// A reply is first laid out with the fewest candidates. Each further layout has so many times more.
    pub const FEWEST_CANDIDATES: f64 = 100.0;
    pub const MOST_CANDIDATES: f64 = 20_000.0;
    pub const LEAST_WIDENING: f64 = 1.5;
    pub const MOST_WIDENING: f64 = 10.0;
    /// Unless that gives it so many times the cells, the side has little more to show.
    pub const SATURATED: f64 = 1.01;
    /// Candidates have so much of the cells that a solve may have, since their many armies take memory too.
    pub const CANDIDATE_CELLS: f64 = 0.85;
    /// A reply that is no bound has its cycles solved no more precisely than this.
    pub const PRECISION: f64 = 1e-4;
    /// The playouts after a solve take about one part in so many of its work.
    pub const PARTS_FOR_PLAYOUTS: u64 = 8;
    pub const FEWEST_PLAYOUTS: usize = 300;
    pub const MOST_PLAYOUTS: usize = 10_000;
    /// A playout of so many steps has no end, or has seen all that it will.
    pub const LONGEST_PLAYOUT: usize = 300;
    /// If the replies have numbered more of the defender's armies, the last solve numbers them anew.
    pub const MOST_NUMBERS: usize = 8000;

    /// What finding the armies may take as a rule, if their tables may take so many steps.
    pub fn finding(most: u64) -> u64 {
        most / 3 * 2
    }
}

/// How much the solvers keep.
pub mod memory {
    /// Past these, a cache is forgotten, and worked out again as it is needed. A battle never comes back to most of it.
    pub const DISTRIBUTED_ARMIES: usize = 500_000;
    pub const ASSIGNMENT_BYTES: usize = 20_000_000;
    pub const ROLL_WORDS: usize = 4_000_000;
    /// Where a step tells all armies apart, legs would take more memory than the table. Those against further classes are not kept.
    pub const CLASSES: usize = 400;
    /// Past this, the fleet kernel's mass stops waiting. Past as much again, its blocks of salvos are loaded afresh.
    pub const FLEET_BYTES: usize = 20_000_000;
    /// Each time that the forward pass's tables have grown by so many cells, the rows that are done with are released.
    pub const ROOMY_CELLS: usize = 1_000_000;
}

/// The sizes from which a battle is treated more thriftily.
pub mod size {
    /// With this many units in all and hits of several kinds, a battle may drop 1e-9 rather than 1e-12.
    pub const LARGE_FLEETS: usize = 50;
    /// Likewise with effects or assigned hits, which multiply the armies.
    pub const LARGE_WITH_EFFECTS: usize = 24;
    /// With more hit points, a script keeps to the usual order unless all hits are alike, as that leaves the fewest armies.
    pub const USUAL_ORDER: u64 = 60;
    /// With so many hit points a side and no kernel, a battle is either easy or hopeless, so it gets little time.
    pub const HUGE: u64 = 250;
    /// Many hits on a large army leave thousands of ways to take them, nearly all absurd.
    pub const MOST_OPTIONS: usize = 500;
}

/// Where a script is known to give the best payoff, a battle is solved only to break ties, if that takes no more steps.
pub const TIE_BREAK_WORK: u64 = 20_000_000;
/// Valuing the moves that a player is offered, where the battle's tables lack some.
pub const OPTIONS_WORK: u64 = 250_000_000;
/// That takes no more than one part in so many of what is left, since its tie-breaks and all the later moves draw on the same.
pub const PARTS_FOR_OPTIONS: u64 = 12;
/// A search among purchases, splits or orders of loss first tries to solve them all. Failing that, it improves on a guess.
pub const PROOF_WORK: u64 = 3_000_000_000;
pub const LOCAL_SEARCH_WORK: u64 = 2_000_000_000;
/// Finding the one change to the usual script that best explains what best play gains.
#[cfg(feature = "wasm")]
pub const EXPLANATION_WORK: u64 = 500_000_000;
/// An attack's choices are made exactly if that takes no more. So is each trial of a fixed way to make one.
pub const ATTACK_CHOICE_WORK: u64 = 1_500_000_000;
/// The cells of one solve's tables, which take eight bytes each, and four more once ties are broken.
const MOST_CELLS: u64 = 24_000_000;

pub struct Budget {
    /// What it allowed at first.
    size: u64,
    allowed: Cell<u64>,
    spent: Cell<u64>,
    /// The work on best play, which does not count against what is allowed.
    searched: Cell<u64>,
    /// Whether the work in hand is an attempt that the caller can do without.
    is_attempt: Cell<bool>,
    table_bytes: Cell<u64>,
    most_bytes: u64,
    pub most_cells: u64,
}

impl Budget {
    /// One that is larger than a call's, as the benchmark's can be, has more memory too.
    pub fn new(size: u64) -> Self {
        let times = (size / limits::WORK.most).max(1);
        Self {
            size,
            allowed: Cell::new(size),
            spent: Cell::new(0),
            searched: Cell::new(0),
            is_attempt: Cell::new(false),
            table_bytes: Cell::new(0),
            most_bytes: limits::TABLE_BYTES.most * times,
            most_cells: MOST_CELLS * times,
        }
    }

    pub fn full() -> Self {
        Self::new(limits::WORK.most)
    }

    /// So many hundredths of a full one, for a call whose steps are slower than most. Its shares are those of a full one.
    pub fn part(percent: f64) -> Self {
        let budget = Self::full();
        budget.tighten(percent);
        budget
    }

    /// Likewise, but with nothing for the search for best play, so that the sides follow their scripts.
    pub fn without_search(size: u64) -> Self {
        let budget = Self::new(size);
        budget.searched.set(size);
        budget
    }

    /// Allows no more than so many hundredths of what it did at first.
    pub fn tighten(&self, percent: f64) {
        self.allowed.set(self.allowed.get().min(self.share(percent)));
    }

    /// Gives `attempt` at most so many more steps, and returns `None` if it runs out of those or of memory.
    pub fn within<T>(&self, steps: u64, attempt: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let (allowed, bytes) = (self.allowed.get(), self.table_bytes.get());
        self.allowed.set(allowed.min(self.spent().saturating_add(steps)));
        let was_attempt = self.is_attempt.replace(true);
        let result = attempt();
        self.is_attempt.set(was_attempt);
        self.allowed.set(allowed);
        match result {
            Err(error) if error.is_out_of_work() => {
                self.table_bytes.set(bytes);
                self.check().map(|()| None)
            }
            result => result.map(Some),
        }
    }

    /// So many hundredths of what it allowed at first.
    pub fn share(&self, percent: f64) -> u64 {
        (self.size as f64 / 100.0 * percent) as u64
    }

    /// As [`within`](Self::within), for the search for best play. It draws on a reserve of its own, so that it is
    /// never the reason why a call is refused. Within an attempt it leaves most of the work to what follows.
    pub fn search<T>(&self, steps: u64, attempt: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        if self.is_attempt.get() {
            return self.within(steps.min(self.left() / 3), attempt);
        }
        let (spent, allowed, bytes) = (self.spent(), self.allowed.replace(u64::MAX), self.table_bytes.get());
        let result = self
            .within(steps.min(self.share(share::ALL_SEARCHES).saturating_sub(self.spent_in_all())), attempt);
        self.searched.set(self.searched.get() + self.spent.replace(spent) - spent);
        self.allowed.set(allowed);
        self.table_bytes.set(self.table_bytes.get().min(bytes + self.most_bytes / 4));
        result
    }

    /// With the work on best play.
    pub fn spent_in_all(&self) -> u64 {
        self.spent() + self.searched.get()
    }

    /// Runs out of work at once if so many more steps would.
    pub fn foresee(&self, steps: u64) -> Result<()> {
        if self.spent().saturating_add(steps) > self.allowed.get() { Err(self.exhausted()) } else { Ok(()) }
    }

    /// The refusal for running out of work. It names what this call is allowed, which may be less than the usual limit.
    #[cold]
    pub fn exhausted(&self) -> Error {
        Limit { most: self.allowed.get(), ..limits::WORK }.exhausted()
    }

    /// The steps that are still allowed.
    pub fn left(&self) -> u64 {
        self.allowed.get().saturating_sub(self.spent())
    }

    /// Allows as much work again.
    pub fn renew(&self) {
        self.spent.set(0);
        self.searched.set(0);
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn spend(&self, steps: usize) {
        self.spent.set(self.spent.get() + steps as u64);
    }

    /// Counts memory that stays, as a rule until the battle is solved, and the work of filling it.
    pub fn keep(&self, bytes: usize) {
        self.table_bytes.set(self.table_bytes.get() + bytes as u64);
        self.spend(bytes);
    }

    /// Counts memory that is about to be taken, unless there is not so much.
    pub fn hold(&self, bytes: u64) -> Result<()> {
        self.table_bytes.set(self.table_bytes.get().saturating_add(bytes));
        self.check()
    }

    /// Gives back memory that was kept.
    pub fn release(&self, bytes: usize) {
        self.table_bytes.set(self.table_bytes.get().saturating_sub(bytes as u64));
    }

    /// Work carries over from one battle of a call to the next. Memory does not.
    pub fn start_battle(&self) {
        self.table_bytes.set(0);
    }

    pub fn check(&self) -> Result<()> {
        self.check_holding(0)
    }

    pub fn check_holding(&self, states: usize) -> Result<()> {
        if self.spent.get() > self.allowed.get() {
            Err(self.exhausted())
        } else if self.table_bytes.get() > self.most_bytes {
            past(limits::TABLE_BYTES)
        } else if states as u64 > limits::STATES.most {
            past(limits::STATES)
        } else {
            Ok(())
        }
    }
}

#[cold]
fn past(limit: Limit) -> Result<()> {
    Err(limit.exhausted())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_work_that_the_call_was_allowed() {
        let budget = Budget::part(25.0);
        budget.spend(2_500_000_000);
        assert!(budget.check().is_ok());
        let foreseen = budget.foresee(1);
        budget.spend(1);
        for refusal in [foreseen, budget.check()] {
            assert!(refusal.unwrap_err().to_string().contains("limit of 2500000000 steps"));
        }
    }
}
