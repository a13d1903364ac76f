//! What each share of the pool is worth to one front, against the scramble that hurts it most.

use rustc_hash::FxHashMap;

use super::front::{Attack, Division};
use super::question::SplitGoal;
use super::sharing::{MOST_PARTS, Parts, TIE};
use crate::ask::outlook::{Need, Outlook, setting_up, within_limits};
use crate::dice::sort_by_number;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Role::Attacker;
use crate::scenario::Scenario;

/// The logarithm that stands for a chance of 0, so that one hopeless front does not hide the others.
const HOPELESS: f64 = -1000.0;
/// The score of a share that a front cannot have.
const IMPOSSIBLE: f64 = -1e300;

/// A score is the profit, or else the logarithm of the chance, so that those of the fronts add up.
pub struct Appraiser<'a> {
    attack: &'a Attack,
    goal: SplitGoal,
    budget: &'a Budget,
    first_alike: Vec<usize>,
    /// Every way to scramble, from the fewest units up.
    scrambles: Vec<Vec<u64>>,
    /// The one that hurt most last time, which is tried first.
    likeliest: usize,
    /// By division, with like groups as one: its score against each scramble, where that is known.
    known: FxHashMap<Vec<u64>, Vec<Option<f64>>>,
}

/// For each part of the pool: a front's best score, and how it divides the part for that.
pub struct Table {
    pub scores: Vec<f64>,
    pub divisions: Vec<Division>,
}

impl<'a> Appraiser<'a> {
    pub fn new(attack: &'a Attack, goal: SplitGoal, budget: &'a Budget) -> Self {
        let most: Vec<u64> = attack.scramblers.iter().map(|(_, unit)| unit.count.unwrap_or(0)).collect();
        let mut scrambles: Vec<_> =
            (0..Parts(&most).count()).map(|number| Parts(&most).counts(number)).collect();
        sort_by_number(&mut scrambles, |counts| counts.iter().sum::<u64>() as f64);
        let likeliest = scrambles.len() - 1;
        Self {
            attack,
            goal,
            budget,
            first_alike: attack.first_alike(),
            scrambles,
            likeliest,
            known: FxHashMap::default(),
        }
    }

    /// The defender's answer. Of equally good ones, it is the one with the fewest units.
    pub fn scramble(&mut self, division: &Division) -> Result<Vec<u64>> {
        let mut worst = 0;
        for other in 1..self.scrambles.len() {
            if self.against(division, other)? < self.against(division, worst)? - TIE {
                worst = other;
            }
        }
        Ok(self.scrambles[worst].clone())
    }

    /// Against the best answer. Any score up to `floor` is as good as another, so the search stops at the first.
    pub fn score(&mut self, division: &Division, floor: f64) -> Result<f64> {
        let mut least = self.against(division, self.likeliest)?;
        for other in 0..self.scrambles.len() {
            if least <= floor {
                break;
            }
            let score = self.against(division, other)?;
            if score < least {
                (least, self.likeliest) = (score, other);
            }
        }
        Ok(least)
    }

    /// There is none if the divisions are too many.
    pub fn table(&mut self, parts: &Parts) -> Result<Option<Table>> {
        let Some(all) = self.divisions(parts.0) else { return Ok(None) };
        if within_limits(self.solve_together(&all))?.is_none() {
            return Ok(None);
        }
        let mut table = Table {
            scores: vec![f64::NEG_INFINITY; parts.count()],
            divisions: vec![Division::new(); parts.count()],
        };
        for division in all {
            let part = division.iter().map(|counts| parts.number(counts)).sum::<usize>();
            let score = self.score(&division, table.scores[part] + TIE)?;
            if score > table.scores[part] + TIE && score != IMPOSSIBLE {
                (table.scores[part], table.divisions[part]) = (score, division);
            }
        }
        Ok(Some(table))
    }

    /// Every way to send some of the pool to the stages that it can reach.
    fn divisions(&self, pool: &[u64]) -> Option<Vec<Division>> {
        let mut all = vec![self.attack.nothing()];
        for (stage, usable) in self.attack.usable.iter().enumerate() {
            for &kind in usable {
                let mut place = 0;
                while place < all.len() {
                    if all[place].iter().map(|counts| counts[kind]).sum::<u64>() < pool[kind] {
                        let mut more = all[place].clone();
                        more[stage][kind] += 1;
                        all.push(more);
                    }
                    if all.len() > MOST_PARTS {
                        return None;
                    }
                    place += 1;
                }
            }
        }
        Some(all)
    }

    /// The stages' counts in one list, with each group's among those of the first that is like it.
    fn merged(&self, division: &Division) -> Vec<u64> {
        let kinds = self.first_alike.len();
        let mut merged = vec![0; kinds * division.len()];
        for (stage, counts) in division.iter().enumerate() {
            counts
                .iter()
                .zip(&self.first_alike)
                .for_each(|(count, first)| merged[stage * kinds + first] += count);
        }
        merged
    }

    /// A front of one battle has all its shares solved in one pass for each scramble, where that can be done exactly.
    fn solve_together(&mut self, all: &[Division]) -> Result<()> {
        let mut distinct: Vec<Vec<u64>> = all.iter().map(|division| self.merged(division)).collect();
        for place in 0..distinct.first().map_or(0, Vec::len) {
            sort_by_number(&mut distinct, |counts| counts[place] as f64);
        }
        distinct.dedup();
        let own = || self.attack.battle.attacker.units.iter().map(|unit| unit.count.unwrap_or(0));
        for (index, scramble) in self.scrambles.iter().enumerate() {
            let battle = self.attack.with(&self.attack.nothing(), scramble);
            let (scenario, mut outlooks) = (Scenario::new(&battle)?, None);
            if !scenario.is_campaign() {
                let armies: Vec<Vec<u64>> =
                    distinct.iter().map(|share| own().chain(share.iter().copied()).collect()).collect();
                outlooks = Outlook::of_each(
                    &scenario,
                    Attacker,
                    &armies,
                    self.goal == SplitGoal::Profit,
                    self.budget,
                )?;
            }
            let Some(outlooks) = outlooks else {
                return self.budget.foresee((distinct.len() * setting_up(&scenario)) as u64);
            };
            for (share, outlook) in distinct.iter().zip(outlooks) {
                let score = Some(self.score_of(outlook));
                self.known.entry(share.clone()).or_insert_with(|| vec![None; self.scrambles.len()])[index] =
                    score;
            }
        }
        Ok(())
    }

    fn against(&mut self, division: &Division, scramble: usize) -> Result<f64> {
        self.budget.spend(2 * cost::LOOKUP);
        self.budget.check()?;
        let is_usable = |(counts, usable): (&Vec<u64>, &Vec<usize>)| {
            counts.iter().enumerate().all(|(kind, &count)| count == 0 || usable.contains(&kind))
        };
        if !division.iter().zip(&self.attack.usable).all(is_usable) {
            return Ok(IMPOSSIBLE);
        }
        if !self.attack.is_fought(division) {
            return Ok(self.score_of(Outlook::default()));
        }
        let merged = self.merged(division);
        if let Some(known) = self.known.get(&merged).and_then(|scores| scores[scramble]) {
            return Ok(known);
        }
        let kinds = self.first_alike.len();
        let division = (0..division.len()).map(|stage| merged[stage * kinds..][..kinds].to_vec()).collect();
        let battle = self.attack.with(&division, &self.scrambles[scramble]);
        let need = if matches!(self.goal, SplitGoal::Profit) { Need::All } else { Need::Chance };
        let outlook = within_limits(
            Scenario::new(&battle).and_then(|it| Outlook::of(&it, Attacker, need, self.budget)),
        )?;
        let score = outlook.map_or(IMPOSSIBLE, |outlook| self.score_of(outlook));
        self.known.entry(merged).or_insert_with(|| vec![None; self.scrambles.len()])[scramble] = Some(score);
        Ok(score)
    }

    fn score_of(&self, Outlook { chance, swing, .. }: Outlook) -> f64 {
        match self.goal {
            SplitGoal::Profit => swing + self.attack.prize * chance,
            SplitGoal::All => chance.ln().max(HOPELESS),
        }
    }
}
