//! Plays a battle from its opening to its endings, whichever solver moves the probability.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::endings::Endings;
use super::forward::Flow;
use super::moves::{self, Judgement};
use super::rare_hits::RareHits;
use super::solver::{IdleTest, Select, Solver};
use crate::dice::Grid;
use crate::engine::cache::Position;
use crate::engine::context::Engine;
use crate::error::budget::{cost, share, size};
use crate::error::{Result, limits};
use crate::input::{Pair, Role};
use crate::plan::{Ending, Fire};

/// Rounding stays far below this, even after a million rounds.
const MOST_ROUNDING: f64 = 1e-8;

pub struct Fight<'f, 'a> {
    pub engine: &'f mut Engine<'a>,
    pub endings: Endings,
    /// The chance of all its starts.
    mass: f64,
    /// The rounds played so far.
    pub round: u32,
    /// The battles that go on into the next round.
    pub ongoing: Grid,
    pub(super) solver: Option<Box<dyn Solver + 'a>>,
    /// For the positions that have been looked at: whether they can never end.
    endless: FxHashMap<Position, bool>,
}

impl<'f, 'a> Fight<'f, 'a> {
    /// Plays the opening from a distribution of armies.
    pub fn open(engine: &'f mut Engine<'a>, starts: Grid, select: Select) -> Result<Self> {
        let (mut endings, mass) = (Endings::default(), starts.sum());
        let ongoing = Flow::new(&mut endings).play_round(engine, 0, starts)?;
        let solver = select(engine, &ongoing).filter(|_| engine.strategy.is_none());
        // Under low luck a state has only a few successors, so size is no trouble.
        let is_intricate = |fire: Fire| match fire {
            Fire::Exchange(exchange) => exchange.volleys.0.iter().flatten().all(|volley| !volley.low_luck),
            fire => matches!(fire, Fire::Turn(_)),
        };
        let plan = engine.plan;
        if (plan.round.judgement > 1 || plan.has_restricted_hits() || !plan.effects.is_empty())
            && plan.round.fire().any(is_intricate)
        {
            plan.check_hit_points(limits::INTRICATE_HIT_POINTS)?;
            if solver.is_none() && plan.forces.0.iter().all(|force| force.hit_points() >= size::HUGE) {
                engine.budget.tighten(share::HUGE_BATTLE);
            }
        }
        Ok(Self { engine, endings, mass, round: 0, ongoing, solver, endless: FxHashMap::default() })
    }

    pub fn play_round(&mut self) -> Result<()> {
        if u64::from(self.round) == limits::ROUNDS.most {
            return Err(limits::ROUNDS.passed_by("a battle this long").at("battle"));
        }
        let (before, round) = (std::mem::take(&mut self.ongoing), self.engine.round_after(self.round));
        self.ongoing = self.play(round, before)?;
        self.round += 1;
        Ok(())
    }

    /// Plays the rest of the battle.
    pub fn finish(mut self) -> Result<Endings> {
        let repeating = self.engine.repeating_round();
        while self.round + 1 < repeating && !self.ongoing.is_empty() {
            self.play_round()?;
            if self.round == 1
                && self.solver.is_some()
                && let Some(rare_hits) = RareHits::new(self.engine)
            {
                self.play_rare_hits(&rare_hits)?;
            }
        }
        if self.solver.is_none() {
            Flow::new(&mut self.endings).play_out(self.engine, std::mem::take(&mut self.ongoing))?;
            return self.checked();
        }
        // A solver sums the rounds that change nothing, so it takes only positions that a round without hits leaves
        // alone. The others play one round first: it is fought even from where a side would then retreat.
        let quiet = IdleTest::new(self.engine);
        while !self.ongoing.is_empty() {
            let (mut ongoing, mut restless) = (std::mem::take(&mut self.ongoing), Grid::default());
            ongoing.sift(|attacker, defender, mass| {
                let armies = Pair([attacker, defender]);
                let stays = quiet.holds(self.engine, armies) || matches!(moves::judge(self.engine, repeating, armies), Judgement::FightOn(same) if same == armies);
                if !stays {
                    restless.add(attacker, defender, mass);
                }
                !stays
            });
            if !restless.is_empty() {
                ongoing.add_grid(&self.play(repeating, restless)?);
                self.ongoing = ongoing;
            } else if let Self { solver: Some(solver), engine, endings, ongoing: changed, .. } = &mut self {
                let rounds = solver.play_out(engine, ongoing, &mut |engine, armies, mass| {
                    !quiet.holds(engine, armies)
                        && judge(engine, repeating, armies, mass, 1.0, endings, changed)
                })?;
                endings.rounds += rounds;
            }
        }
        self.checked()
    }

    fn checked(self) -> Result<Endings> {
        self.engine.budget.check()?;
        if !self.engine.pruner.is_within_bound() {
            return Err(limits::RAREST_HIT_DIGITS
                .passed_by("the roll that decides this battle")
                .at("battle"));
        }
        let lost = self.mass - self.endings.chances.iter().sum::<f64>();
        let is_accounted_for = (-MOST_ROUNDING..self.engine.pruner.dropped() + MOST_ROUNDING).contains(&lost);
        assert!(is_accounted_for, "the outcomes are short of the whole by {lost}");
        Ok(self.endings)
    }

    /// Counts as stalemates the battles that go on, but can never end. The end of a fight finds those by itself.
    pub fn end_the_endless(&mut self) -> Result<()> {
        let Self { engine, endings, ongoing, endless, .. } = self;
        if !engine.plan.can_shrug_off_hits()
            || engine.last_rounds().next().is_some()
            || engine.round_after(self.round) < engine.repeating_round()
        {
            return Ok(());
        }
        for (attacker, defender, _) in ongoing.iter() {
            if let Entry::Vacant(unknown) = endless.entry(Pair([attacker, defender])) {
                let is_endless = Flow::finds_no_end(engine, *unknown.key())?;
                unknown.insert(is_endless);
            }
        }
        ongoing.sift(|attacker, defender, mass| {
            let armies = Pair([attacker, defender]);
            let is_endless = endless.get(&armies) == Some(&true);
            if is_endless {
                let left = engine.aftermath(armies);
                endings.record(engine, Ending::Stalemate, left, mass);
            }
            is_endless
        });
        Ok(())
    }

    fn play(&mut self, round: u32, before: Grid) -> Result<Grid> {
        self.endings.rounds += before.sum();
        self.engine.budget.spend(10 * cost::LOOKUP);
        let is_usual = round > 1 || self.engine.plan.first_round.is_none();
        match self.solver.as_mut().filter(|_| is_usual) {
            Some(solver) => {
                let after = solver.play_round(self.engine, before)?;
                self.settle(round, after, 1.0)
            }
            None => Flow::new(&mut self.endings).play_round(self.engine, round, before),
        }
    }

    /// Plays to the end of the battle, by its eventful rounds alone.
    fn play_rare_hits(&mut self, rare: &RareHits) -> Result<()> {
        let mut ongoing = std::mem::take(&mut self.ongoing);
        for &(no_more, more) in &rare.counts {
            let Self { engine, endings, solver: Some(solver), .. } = self else { break };
            for (attacker, defender, mass) in ongoing.iter().filter(|_| no_more > 0.0) {
                if let Judgement::Over(ending, left) =
                    moves::judge(engine, rare.last, Pair([attacker, defender]))
                {
                    endings.record(engine, ending, left, mass * no_more);
                }
            }
            if more == 0.0 || ongoing.is_empty() {
                break;
            }
            endings.rounds += ongoing.sum() * more / rare.chance;
            // An ordinary round, with what it changed magnified. What it prunes is magnified too.
            engine.pruner.scale_by(rare.chance);
            let mut after = solver.play_round(engine, ongoing.clone())?;
            engine.pruner.scale_by(1.0 / rare.chance);
            after.magnify_change(&ongoing, 1.0 / rare.chance);
            engine
                .budget
                .spend(3 * cost::LOOKUP * (1 + after.rows().len()) + 4 * cost::SCATTER * after.cells());
            ongoing = self.settle(1, after, more)?;
        }
        Ok(())
    }

    /// Judges the battles after the dice of `round`. Those that are over join the endings, times `weight`.
    fn settle(&mut self, round: u32, mut after: Grid, weight: f64) -> Result<Grid> {
        let Self { engine, endings, .. } = self;
        let (quiet, mut changed) = (IdleTest::new(engine), Grid::default());
        // A retreat after a given round may be announced in the one before.
        let is_usual = engine.last_rounds().all(|last| last != round && last != round + 1);
        after.sift(|attacker, defender, mass| {
            let armies = Pair([attacker, defender]);
            engine.budget.spend(cost::STATE);
            let is_quiet = is_usual && quiet.holds(engine, armies);
            (!is_quiet && judge(engine, round, armies, mass, weight, endings, &mut changed))
                || engine.pruner.prunes(mass)
        });
        after.add_grid(&changed);
        engine.budget.check().map(|()| after)
    }
}

/// Says whether the mass has left its position: for the endings, times `weight`, or for another position in `changed`.
fn judge(
    engine: &mut Engine,
    round: u32,
    armies: Position,
    mass: f64,
    weight: f64,
    endings: &mut Endings,
    changed: &mut Grid,
) -> bool {
    match moves::judge(engine, round, armies) {
        Judgement::FightOn(same) if same == armies => return false,
        Judgement::FightOn(other) => changed.add(other[Role::Attacker], other[Role::Defender], mass),
        Judgement::Over(ending, left) => endings.record(engine, ending, left, mass * weight),
    }
    true
}
