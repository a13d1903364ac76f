//! Plays a battle from its opening volleys to its result, whichever solver moves the probability.

use super::Role::{self, Attacker};
use super::field::{Ending, Field, State};
use super::lull::Lull;
use super::setup::{Pair, RetreatRule};
use super::solver::{self, Solver};
use super::tally::Tally;
use super::{BattleResult, opening};
use crate::dice::Hits;
use crate::error::budget::cost;
use crate::error::limits;
use crate::error::{Error, Result};

pub struct Fight<'a> {
    pub field: Field<'a>,
    pub solver: Box<dyn Solver>,
    pub tally: Tally,
    retreat: RetreatRule,
    /// The rounds played so far.
    pub round: u64,
    /// The chance that the battle goes on, and each side's mean units over those battles.
    pub ongoing: f64,
    pub ongoing_units: Pair<f64>,
    expected_rounds: f64,
}

impl<'a> Fight<'a> {
    /// Fires the opening volleys, and ends the battles that need no round.
    pub fn open(field: Field<'a>, retreat: RetreatRule) -> Result<Self> {
        Self::open_with(field, retreat, solver::choose)
    }

    pub fn open_with(mut field: Field<'a>, retreat: RetreatRule, choose: solver::Choice) -> Result<Self> {
        let starts = opening::starts(&mut field)?;
        let mut fight = Self {
            solver: choose(&mut field, starts)?,
            tally: Tally::new(&field),
            field,
            retreat,
            round: 0,
            ongoing: 0.0,
            ongoing_units: Pair::default(),
            expected_rounds: 0.0,
        };
        // Ships that bombard can hit, even if nobody else can.
        let bombards = fight.bombardment().is_some();
        fight.settle(1.0, |field, state| {
            field.ending(state).filter(|&ending| !(bombards && ending == Ending::Stalemate))
        })?;
        Ok(fight)
    }

    /// Plays one round. The attacker then retreats by its rule, and wherever `leaves` says so.
    pub fn play_round(&mut self, leaves: &impl Fn(State) -> bool) -> Result<()> {
        if self.round == limits::ROUNDS.most {
            return Err(Error::too_large("a battle this long", limits::ROUNDS).at("battle"));
        }
        let bombardment = self.bombardment();
        self.solver.play_round(&mut self.field, bombardment.as_ref())?;
        self.expected_rounds += self.ongoing;
        self.round += 1;
        let (rule, out_of_rounds) = (self.retreat, self.retreat.after_round == Some(self.round));
        self.settle(1.0, |field, state| after_round(field, state, rule, out_of_rounds || leaves(state)))?;
        self.field.budget.spend(10 * cost::LOOKUP);
        self.field.budget.check()
    }

    /// Plays the rest of the battle.
    pub fn finish(mut self, leaves: impl Fn(State) -> bool) -> Result<BattleResult> {
        if self.round == 0 && self.round_one_differs(&leaves)? {
            self.play_round(&leaves)?;
        }
        if let Some(last) = self.retreat.after_round {
            if let Some(lull) = Lull::new(self.field.setup, last - self.round) {
                self.play_lull(&lull, &leaves)?;
            }
            while self.ongoing > 0.0 {
                self.play_round(&leaves)?;
            }
        }
        let Self { field, solver, tally, retreat, expected_rounds, .. } = &mut self;
        let later_rounds = solver.play_out(field, &mut |field, state, mass| {
            let ending = after_round(field, state, *retreat, leaves(state));
            ending.map(|ending| tally.record(field, state, ending, mass)).is_some()
        })?;
        field.budget.check()?;
        Ok(tally.result(field, *expected_rounds + later_rounds))
    }

    /// Plays all the rounds of a lull, after which the attacker retreats.
    fn play_lull(&mut self, lull: &Lull, leaves: &impl Fn(State) -> bool) -> Result<()> {
        let rule = self.retreat;
        for &(no_more, more) in &lull.counts {
            if self.ongoing == 0.0 {
                break;
            }
            if no_more > 0.0 {
                self.solver.sift(&mut self.field, &mut |field, state, mass| {
                    self.tally.record(field, state, Ending::AttackerRetreats, mass * no_more);
                    more == 0.0
                })?;
            }
            self.expected_rounds += self.ongoing * more / lull.chance;
            lull.play_eventful_round(&mut self.field, &mut *self.solver)?;
            self.settle(more, |field, state| after_round(field, state, rule, leaves(state)))?;
        }
        Ok(())
    }

    /// Ships bombard in round one alone, and it is fought even from where the attacker would later retreat.
    fn round_one_differs(&mut self, leaves: &impl Fn(State) -> bool) -> Result<bool> {
        let mut differs = self.bombardment().is_some();
        self.solver.sift(&mut self.field, &mut |field, state, _| {
            differs |= after_round(field, state, self.retreat, leaves(state)).is_some();
            false
        })?;
        Ok(differs)
    }

    fn bombardment(&self) -> Option<Hits> {
        let dice = &self.field.setup.bombardment;
        (self.round == 0 && dice.iter().any(|dice| dice.chance > 0.0)).then(|| {
            let mut hits = self.field.no_hits(Attacker);
            self.field.roll(&mut hits, dice.iter().copied());
            hits.trimmed()
        })
    }

    /// Moves the battles that are over to the tally, times `weight`, and takes stock of the rest.
    fn settle(&mut self, weight: f64, ending: impl Fn(&Field, State) -> Option<Ending>) -> Result<()> {
        let (mut ongoing, mut units) = (0.0, Pair([0.0; 2]));
        self.solver.sift(&mut self.field, &mut |field, state, mass| {
            field.budget.spend(cost::STATE);
            let Some(ending) = ending(field, state) else {
                if field.pruner.prunes(mass) {
                    return true;
                }
                ongoing += mass;
                for role in Role::BOTH {
                    units[role] += mass * field.army(state, role).units as f64;
                }
                return false;
            };
            self.tally.record(field, state, ending, mass * weight);
            true
        })?;
        (self.ongoing, self.ongoing_units) = (ongoing, units);
        Ok(())
    }
}

#[inline(always)]
fn after_round(field: &Field, state: State, rule: RetreatRule, leaves: bool) -> Option<Ending> {
    let too_few = || rule.at_units_left.is_some_and(|few| field.engaged_units(state, Attacker) as u64 <= few);
    field.ending(state).or_else(|| (leaves || too_few()).then_some(Ending::AttackerRetreats))
}
