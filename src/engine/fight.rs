//! Plays a battle from its opening to its endings, whichever engine moves the probability.

use super::appraisal;
use super::endings::Endings;
use super::graph::{Flow, Worths};
use super::rare_hits::RareHits;
use super::solver::{Calm, Choice, Solver};
use crate::dice::Grid;
use crate::error::budget::cost;
use crate::error::{Error, Result, limits};
use crate::input::{Pair, Role};
use crate::plan::{Field, Position, Step, Verdict};

pub struct Fight<'f, 'a> {
    pub field: &'f mut Field<'a>,
    pub endings: Endings,
    /// The rounds played so far.
    pub round: u32,
    /// The battles that go on into the next round.
    pub ongoing: Grid,
    pub(super) solver: Option<Box<dyn Solver + 'a>>,
    /// What the choices are made by.
    worths: Worths,
}

impl<'f, 'a> Fight<'f, 'a> {
    /// Plays the opening from a distribution of armies, with both sides following their orders and aiming well.
    pub fn open(field: &'f mut Field<'a>, starts: Grid, choose: Choice) -> Result<Self> {
        appraisal::spell_out_orders(field, &starts, choose)?;
        let worths = appraisal::aim_well(field, &starts)?;
        Self::open_with(field, starts, choose, worths)
    }

    /// As [`open`](Self::open), with the choices made by these worths.
    pub fn open_with(field: &'f mut Field<'a>, starts: Grid, choose: Choice, worths: Worths) -> Result<Self> {
        let mut endings = Endings::default();
        let ongoing = Flow::following(&worths, &mut endings).play_round(field, 0, starts)?;
        let solver = choose(field, &ongoing).filter(|_| worths.is_empty());
        // Under low luck a state has only a few successors, so size is no trouble.
        let is_intricate = |step: &Step| match step {
            Step::Fire(exchange) => exchange.volleys.0.iter().flatten().all(|volley| !volley.low_luck),
            step => matches!(step, Step::Aim(_)),
        };
        let plan = field.plan;
        let dice = &plan.round.steps[..plan.round.judgement];
        if (dice.len() > 1 || plan.has_restricted_hits() || !plan.effects.is_empty())
            && dice.iter().any(is_intricate)
        {
            plan.check_hit_points(limits::INTRICATE_HIT_POINTS)?;
        }
        Ok(Self { field, endings, round: 0, ongoing, solver, worths })
    }

    pub fn play_round(&mut self) -> Result<()> {
        if u64::from(self.round) == limits::ROUNDS.most {
            return Err(Error::too_large("a battle this long", limits::ROUNDS).at("battle"));
        }
        let (before, round) = (std::mem::take(&mut self.ongoing), self.field.round_after(self.round));
        self.ongoing = self.play(round, before)?;
        self.round += 1;
        Ok(())
    }

    /// Plays the rest of the battle.
    pub fn finish(mut self) -> Result<Endings> {
        let repeating = self.field.repeating_round();
        while self.round + 1 < repeating && !self.ongoing.is_empty() {
            self.play_round()?;
            if self.round == 1
                && self.solver.is_some()
                && let Some(rare_hits) = RareHits::new(self.field)
            {
                rare_hits.play(&mut self)?;
            }
        }
        if self.solver.is_none() {
            Flow::following(&self.worths, &mut self.endings).play_out(self.field, self.ongoing)?;
            return Ok(self.endings);
        }
        // A solver sums the rounds that change nothing, so it takes only positions that a round without hits leaves
        // alone. The others play one round first: it is fought even from where a side would then retreat.
        let calm = Calm::new(self.field);
        while !self.ongoing.is_empty() {
            let (mut ongoing, mut restless) = (std::mem::take(&mut self.ongoing), Grid::default());
            ongoing.sift(|attacker, defender, mass| {
                let armies = Pair([attacker, defender]);
                let stays = calm.holds(self.field, armies) || matches!(self.field.judge(repeating, armies), Verdict::FightOn(same) if same == armies);
                if !stays {
                    restless.add(attacker, defender, mass);
                }
                !stays
            });
            if !restless.is_empty() {
                ongoing.add_grid(&self.play(repeating, restless)?);
                self.ongoing = ongoing;
            } else if let Self { solver: Some(solver), field, endings, ongoing: changed, .. } = &mut self {
                let rounds = solver.play_out(field, ongoing, &mut |field, armies, mass| {
                    !calm.holds(field, armies) && judge(field, repeating, armies, mass, 1.0, endings, changed)
                })?;
                endings.rounds += rounds;
            }
        }
        self.field.budget.check()?;
        Ok(self.endings)
    }

    fn play(&mut self, round: u32, before: Grid) -> Result<Grid> {
        self.endings.rounds += before.sum();
        self.field.budget.spend(10 * cost::LOOKUP);
        let is_usual = round > 1 || self.field.plan.first_round.is_none();
        match self.solver.as_mut().filter(|_| is_usual) {
            Some(solver) => {
                let after = solver.play_round(self.field, before)?;
                self.settle(round, after, 1.0)
            }
            None => Flow::following(&self.worths, &mut self.endings).play_round(self.field, round, before),
        }
    }

    /// Judges the battles after the dice of `round`. Those that are over join the endings, times `weight`.
    pub(super) fn settle(&mut self, round: u32, mut after: Grid, weight: f64) -> Result<Grid> {
        let Self { field, endings, .. } = self;
        let (calm, mut changed) = (Calm::new(field), Grid::default());
        let is_usual = field.last_rounds().all(|last| last != round);
        after.sift(|attacker, defender, mass| {
            let armies = Pair([attacker, defender]);
            field.budget.spend(cost::STATE);
            let is_calm = is_usual && calm.holds(field, armies);
            (!is_calm && judge(field, round, armies, mass, weight, endings, &mut changed))
                || field.pruner.prunes(mass)
        });
        after.add_grid(&changed);
        field.budget.check().map(|()| after)
    }
}

/// Says whether the mass has left its position: for the endings, times `weight`, or for another position in `changed`.
fn judge(
    field: &mut Field,
    round: u32,
    armies: Position,
    mass: f64,
    weight: f64,
    endings: &mut Endings,
    changed: &mut Grid,
) -> bool {
    match field.judge(round, armies) {
        Verdict::FightOn(same) if same == armies => return false,
        Verdict::FightOn(other) => changed.add(other[Role::Attacker], other[Role::Defender], mass),
        Verdict::Over(ending, left) => endings.record(field, ending, left, mass * weight),
    }
    true
}
