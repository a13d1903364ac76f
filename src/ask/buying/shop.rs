//! The purchases that a question allows, and what each comes to.

use super::question::ArmyQuestion;
use super::ranking::{Purchase, Wish, affords};
use crate::ask::lineup::line_up;
use crate::ask::offers;
use crate::ask::outlook::{NEARLY_CERTAIN, Outlook, setting_up};
use crate::engine::{self, Coverage, Measure, Proof, Start, fastest};
use crate::error::budget::Budget;
use crate::error::{At, ErrorCode, Result, limits, refuse, shown};
use crate::input::{Role, Unit};
use crate::plan::{Force, Roster, Troop, Types, without_room};
use crate::scenario::{Battle, Scenario};

/// With more than these, there is no proof.
const MOST_PURCHASES: usize = 100_000;

pub struct Shop<'a> {
    scenario: Scenario<'a>,
    side: Role,
    /// By offer: the place of its group in the side's list.
    places: Vec<usize>,
    /// By group: the units that the side has already.
    own: Vec<u64>,
    /// If purchases must have room on board: the side's force, and the types that need it.
    carrying: Option<(Force, Types)>,
    /// Whether all purchases can share one backward pass.
    shares_work: bool,
    budget: &'a Budget,
    pub wish: Wish,
    /// By offer.
    pub prices: Vec<f64>,
    pub most: Vec<u64>,
    pub solved: Vec<Purchase>,
}

impl<'a> Shop<'a> {
    /// With `joining`, each offer joins the side's group with that place, and nothing is bought that has no room on board.
    pub fn new(
        battle: &'a Battle,
        question: &ArmyQuestion,
        joining: Option<&[usize]>,
        budget: &'a Budget,
    ) -> Result<Self> {
        let (side, wish) = (question.side, question.wish()?);
        let (mut units, mut places) = (battle.sides()[side].units.clone(), Vec::new());
        let mut own: Vec<u64> = units.iter().map(|unit| unit.count.unwrap_or(0)).collect();
        for (index, offer) in question.from.iter().enumerate() {
            let place = joining.map_or(units.len(), |joining| joining[index]);
            match units.get_mut(place) {
                Some(group) => group.count = group.count.map(|count| count + 1),
                None => units.push(Unit { most: None, ..offers::one_of(offer).at_entry("from", index)? }),
            }
            places.push(place);
        }
        own.resize(units.len(), 0);
        let (scenario, plan) = offers::with_units(battle, side, units, |index| format!("from[{index}]"))?;

        let (mut prices, mut most) = (Vec::new(), Vec::new());
        for (index, offer) in question.from.iter().enumerate() {
            let group = plan.forces[side].groups.iter().find(|group| group.listed == places[index]);
            prices.push(group.map_or(0.0, |group| group.cost));
            most.push(most_of(offer, prices[index], wish).at_entry("from", index)?);
        }
        let shares_work = !scenario.is_campaign() && !matches!(wish, Wish::Target(1.0));
        let carrying = joining.map(|_| (plan.forces[side].clone(), scenario.first().stranded(side)));
        let mut shop = Self {
            scenario,
            side,
            places,
            own,
            carrying,
            shares_work,
            budget,
            wish,
            prices,
            most,
            solved: Vec::new(),
        };
        shop.solve_alone(&vec![0; question.from.len()])?;
        Ok(shop)
    }

    pub fn cost(&self, counts: &[u64]) -> f64 {
        counts.iter().zip(&self.prices).fold(0.0, |cost, (&count, price)| cost + count as f64 * price)
    }

    /// The count of each of the side's groups, after a purchase.
    fn army(&self, counts: &[u64]) -> Vec<u64> {
        let mut army = self.own.clone();
        self.places.iter().zip(counts).for_each(|(&place, count)| army[place] += count);
        army
    }

    fn has_room(&self, counts: &[u64]) -> bool {
        self.carrying.as_ref().is_none_or(|(force, types)| {
            let homeless = |army: &[u64]| {
                let mut roster = Roster::default();
                for (place, group) in force.groups.iter().enumerate().filter(|(_, group)| group.count > 0) {
                    roster.add(
                        place,
                        group.hit_points - group.damage,
                        army.get(group.listed).map_or(0, |&count| count as u32),
                    );
                }
                without_room(&roster, force, *types)
            };
            *types == 0 || homeless(&self.army(counts)) <= homeless(&self.own)
        })
    }

    /// What a purchase comes to, unless it has no room or is past a limit on a side's size.
    pub fn solve(&mut self, counts: &[u64]) -> Result<Option<Purchase>> {
        self.budget.spend(4 * self.solved.len());
        if let Some(known) = self.solved.iter().find(|known| known.counts == counts) {
            return Ok(Some(known.clone()));
        }
        if !self.has_room(counts) {
            return Ok(None);
        }
        Ok(within_limits(self.solve_alone(counts))?.and_then(|()| self.solved.last().cloned()))
    }

    /// Solves every purchase up to a cost, and says whether it could.
    pub fn solve_all(&mut self, ceiling: f64) -> Result<bool> {
        let Some(mut all) = self.list(ceiling) else { return Ok(false) };
        all.retain(|counts| self.has_room(counts));
        let solved = if self.shares_work { self.solve_together(&all) } else { self.solve_in_turn(&all) };
        Ok(within_limits(solved)?.is_some())
    }

    fn list(&self, ceiling: f64) -> Option<Vec<Vec<u64>>> {
        let (mut counts, mut all) = (vec![0; self.most.len()], Vec::new());
        'next: while all.len() < MOST_PURCHASES {
            all.push(counts.clone());
            for offer in 0..counts.len() {
                counts[offer] += 1;
                if counts[offer] <= self.most[offer] && affords(ceiling, self.cost(&counts)) {
                    continue 'next;
                }
                counts[offer] = 0;
            }
            return Some(all);
        }
        None
    }

    fn solve_alone(&mut self, counts: &[u64]) -> Result<()> {
        let army = self.army(counts);
        let groups = self.scenario.side_mut(self.side).units.iter_mut();
        groups.zip(army).for_each(|(listed, count)| listed.unit.count = Some(count));
        let outlook = Outlook::of(&self.scenario, self.side, self.budget)?;
        self.solved.push(self.purchase(counts, outlook));
        Ok(())
    }

    fn solve_in_turn(&mut self, all: &[Vec<u64>]) -> Result<()> {
        self.budget.foresee((all.len() * setting_up(&self.scenario)) as u64)?;
        for counts in all {
            if self.solved.iter().all(|known| known.counts != *counts) {
                self.solve_alone(counts)?;
            }
        }
        Ok(())
    }

    fn solve_together(&mut self, all: &[Vec<u64>]) -> Result<()> {
        let (side, for_profit) = (self.side, matches!(self.wish, Wish::Budget { prize: Some(_), .. }));
        let army = |counts: &Vec<u64>| {
            let present = self.army(counts).into_iter().enumerate().filter(|(_, count)| *count > 0);
            present.map(|(listed, count)| Troop { listed, damage: 0, count: count as u32 }).collect()
        };
        self.budget.spend(all.len() * self.own.len() * 40);
        self.budget.check_holding(2 * all.len() * self.own.len())?;
        let armies: Vec<Vec<Troop>> = all.iter().map(army).collect();
        let armies: Vec<&[Troop]> = armies.iter().map(Vec::as_slice).collect();
        let (mut outlooks, mut is_shared) = (vec![Outlook::default(); all.len()], true);
        line_up(&mut self.scenario.first().clone(), side, &armies, self.budget, &mut |engine, starts| {
            let mut positions: Vec<Start> =
                starts.iter().map(|start| (start.1, 1.0 / starts.len() as f64)).collect();
            // Working sets are fitted to where play goes, so then each purchase needs its own.
            let coverage = Coverage { is_all_or_nothing: true, ..Coverage::default() };
            engine::prepare(engine, &mut positions, coverage, fastest, &mut Measure::success())?;
            is_shared &= engine.proof == Proof::Exact;
            if !is_shared {
                return Ok(());
            }
            let chances = engine::measure_starts(engine, &positions, fastest, Measure::Success(side))?;
            for (&(place, _), chance) in starts.iter().zip(chances) {
                outlooks[place].chance = chance.min(NEARLY_CERTAIN);
            }
            if for_profit {
                let swings = engine::measure_starts(engine, &positions, fastest, Measure::Swing)?;
                for ((&(place, _), &(start, _)), swing) in starts.iter().zip(&positions).zip(swings) {
                    let gain = swing - engine.swing(start);
                    outlooks[place].swing = if side == Role::Attacker { gain } else { -gain };
                }
            }
            Ok(())
        })?;
        if !is_shared {
            return self.solve_in_turn(all);
        }
        self.solved =
            all.iter().zip(outlooks).map(|(counts, outlook)| self.purchase(counts, outlook)).collect();
        Ok(())
    }

    fn purchase(&self, counts: &[u64], Outlook { chance, swing, .. }: Outlook) -> Purchase {
        let prize = if let Wish::Budget { prize, .. } = self.wish { prize } else { None };
        let expected_profit = prize.map(|prize| swing + prize * chance);
        Purchase { counts: counts.to_vec(), cost: self.cost(counts), chance, expected_profit }
    }
}

/// How many of an offer can be bought.
fn most_of(offer: &Unit, price: f64, wish: Wish) -> Result<u64> {
    let why = ("free-unit", "this unit costs nothing, so give it a cost, or say how many there are at most");
    refuse(price == 0.0 && offer.most.is_none(), "most", why)?;
    let affordable = match wish {
        Wish::Budget { most, .. } if price > 0.0 => (most * (1.0 + 1e-12) / price) as u64,
        _ => offer.most.unwrap_or(limits::PURCHASE.most),
    };
    match offer.most.unwrap_or(u64::MAX).min(affordable) {
        most if most > limits::PURCHASE.most => {
            Err(limits::PURCHASE.passed_by(format_args!("buying up to {}", shown(most as f64))).at("most"))
        }
        most => Ok(most),
    }
}

fn within_limits(result: Result<()>) -> Result<Option<()>> {
    match result {
        Err(error) if error.code() == ErrorCode::TooLarge && !error.is_out_of_work() => Ok(None),
        result => result.map(Some),
    }
}
