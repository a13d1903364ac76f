//! A second look at the dice: both sides have rolled, and the players may have dice rolled again or lifted before any hit is
//! assigned. That is a small game of its own, whose states are pairs of tallies. They are far too many to table for every
//! pair of armies, so it is solved each time that it comes up.

mod matrix;
mod offer;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

pub use matrix::Matrix;
pub use offer::{BreakTie, Draw, Offer, Values};
use offer::{Call, Worths};

use super::cache::{Armies, Cast, Choice, Position, Salvo};
use super::cycles::Equations;
use super::state::Play;
use crate::dice::summed;
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::effect::{InPlay, Moment, among};
use crate::plan::{Change, Redo, State, offers};

pub struct Look {
    /// By the side that has rolled them.
    casts: Pair<Rc<Cast>>,
    /// Each comes after those that it leads to.
    pub stages: Vec<Stage>,
    /// By the strategy that it is played with, once they have been needed.
    pub values: OnceCell<Values>,
}

#[derive(Default)]
pub struct Stage {
    /// They differ only in the cards that have been played.
    pub armies: Position,
    /// So many effects are still to be offered.
    effects: usize,
    /// Without one the dice stand.
    pub offer: Option<Offer>,
    /// Where they do: what each of the enemy's tallies leaves to choose of a side's army.
    pub left: Pair<Vec<Choice>>,
}

impl Look {
    /// That which follows the salvos that each side is to take, if a player has anything to be offered. What its hits leave is
    /// still to be [assigned](Self::assign).
    pub fn new(
        sides: &mut Pair<Armies>,
        taken: &Pair<Rc<Salvo>>,
        armies: Position,
        play: Play,
    ) -> Result<Option<Self>> {
        let (Some(attack), Some(defence), false) =
            (&taken[Defender].cast, &taken[Attacker].cast, play.skips_looks)
        else {
            return Ok(None);
        };
        let (plan, state) = (
            sides[Attacker].plan,
            State { round: 0, armies: Pair::from_fn(|role| sides[role].get(armies[role])) },
        );
        let is_offered = |it: &&InPlay| {
            it.when == Moment::Rolled
                && it.has_units(&state.armies[it.subject].roster, &plan.forces[it.subject])
        };
        let playable = || among(&plan.effects, attack.watchers & state.playable()).filter(is_offered);
        // Lifts come after every reroll.
        let effects: Vec<_> = playable()
            .filter(|it| it.rolls_again())
            .chain(playable().filter(|it| !it.rolls_again()))
            .collect();
        if effects.is_empty() {
            return Ok(None);
        }
        let mut look = Self {
            casts: Pair([attack.clone(), defence.clone()]),
            stages: Vec::new(),
            values: OnceCell::new(),
        };
        look.add_stage(sides, &effects, armies, play)?;
        Ok(Some(look))
    }

    /// The stage at which these effects are still to be offered.
    fn add_stage(
        &mut self,
        sides: &mut Pair<Armies>,
        effects: &[&InPlay],
        armies: Position,
        play: Play,
    ) -> Result<usize> {
        if let Some(known) =
            self.stages.iter().rposition(|it| (it.effects, it.armies) == (effects.len(), armies))
        {
            return Ok(known);
        }
        let Armies { plan, budget, .. } = sides[Attacker];
        budget.spend(cost::SCATTER * self.stages.len());
        budget.check()?;
        let Some((effect, later)) = effects.split_first() else {
            self.stages.push(Stage { armies, ..Stage::default() });
            return Ok(self.stages.len() - 1);
        };
        let (side, chooser) = (effect.subject, effect.owner);
        let uses =
            effect.uses.map_or(usize::MAX, |uses| uses - effect.spent(sides[side].roster(armies[side])));
        let mut declined = self.add_stage(sides, later, armies, play)?;
        for answers in offers(effect, uses.min(self.casts[side].lifts.into()) as u16).into_iter().rev() {
            let mut calls = Vec::new();
            for redos @ [own, _] in answers {
                let spend = |army, _| sides[side].change(army, Change::Spend(effect.bit()));
                let played = armies.with(side, (0..own.uses()).fold(armies[side], spend));
                let next = self.add_stage(sides, later, played, play)?;
                calls.push(self.call(effect, redos, next));
            }
            calls.push(self.call(effect, [Redo::Nothing; 2], declined));
            let is_open = plan.orders[chooser].plays_best && !play.is_scripted();
            let offer = Some(Offer { side, chooser, is_open, calls });
            self.stages.push(Stage { armies, effects: effects.len(), offer, ..Stage::default() });
            declined = self.stages.len() - 1;
        }
        Ok(declined)
    }

    fn call(&self, effect: &InPlay, redos: [Redo; 2], next: usize) -> Call {
        let recast =
            |role| self.casts[role].recast(effect.place, redos[usize::from(role != effect.subject)]).clone();
        Call { recasts: Pair::from_fn(recast), next }
    }

    /// Finds what the hits leave wherever the dice stand. `by_tally` gives that for one of two armies.
    pub fn assign(&mut self, mut by_tally: impl FnMut(Position, Role) -> Result<Vec<Choice>>) -> Result<()> {
        for Stage { armies, left, .. } in self.stages.iter_mut().filter(|stage| stage.offer.is_none()) {
            *left = Pair([by_tally(*armies, Attacker)?, by_tally(*armies, Defender)?]);
        }
        Ok(())
    }

    fn sizes(&self) -> Pair<usize> {
        Pair::from_fn(|role| self.casts[role].tallies.len())
    }

    /// The pairs of tallies.
    pub fn cells(&self) -> usize {
        self.sizes()[Attacker].saturating_mul(self.sizes()[Defender])
    }

    /// About how many are held while it is solved.
    pub fn numbers(&self) -> usize {
        self.cells().saturating_mul(4 * self.stages.len())
    }

    /// The steps that solving it takes.
    pub fn work(&self) -> usize {
        let calls = self.stages.iter().flat_map(|stage| &stage.offer).flat_map(|offer| &offer.calls);
        (2 * cost::LOOKUP + cost::TALLIES * self.cells()) * self.stages.len()
            + cost::OPTION * calls.map(Call::work).sum::<usize>()
    }

    /// The first roll.
    pub fn draw(&self) -> Draw {
        let chances = Pair::from_fn(|role| self.casts[role].chances.clone());
        Draw { stage: self.stages.len() - 1, chances, rerolls: Pair::default() }
    }

    /// Wherever the dice stand, what they leave.
    pub fn left(&self) -> impl Iterator<Item = &Pair<Vec<Choice>>> {
        self.stages.iter().filter(|stage| stage.offer.is_none()).map(|stage| &stage.left)
    }

    /// The worth of every stage, given that of all that is [left](Self::left).
    pub fn solve(&self, left: Vec<Matrix>, equations: &mut Equations, tie: f64) -> Values {
        let (mut stages, mut left) = (Vec::with_capacity(self.stages.len()), left.into_iter());
        for stage in &self.stages {
            stages.push(match &stage.offer {
                None => Worths { own: left.next().unwrap_or_default(), calls: Vec::new() },
                Some(offer) => offer.solve(&stages, equations),
            });
        }
        Values { stages, tie }
    }

    /// The draws with which the dice stand, if both sides follow their scripts. Their chances add up to 1 only together.
    pub fn follow_scripts(&self, budget: &Budget) -> Result<Vec<Draw>> {
        let (mut open, mut standing) = (vec![self.draw()], Vec::new());
        while let Some(draw) = open.pop() {
            budget.spend(4 * cost::LOOKUP + 4 * cost::OUTCOME * self.sizes().0.iter().sum::<usize>());
            budget.check_holding(self.sizes().0.iter().sum::<usize>() * (open.len() + standing.len()))?;
            match &self.stages[draw.stage].offer {
                Some(offer) => open.extend(offer.follow_script(&draw)),
                None => standing.push(draw),
            }
        }
        Ok(standing)
    }

    /// The choices that a draw leaves in the end, with their chances.
    pub fn spread(&self, draw: &Draw, values: &Values, break_tie: &mut BreakTie) -> Vec<(Pair<Choice>, f64)> {
        let (width, mut left) = (self.sizes()[Defender], Vec::new());
        let (mut masses, mut draws) = (vec![Vec::new(); draw.stage + 1], vec![(draw.clone(), 1.0)]);
        for (stage, Stage { offer, left: Pair([attackers, defenders]), .. }) in
            self.stages[..=draw.stage].iter().enumerate().rev()
        {
            for (Draw { stage, chances: Pair([rows, columns]), .. }, mass) in draws.drain(..) {
                masses[stage].resize(self.cells(), 0.0);
                for &(row, chance) in &*rows {
                    let cells = &mut masses[stage][row * width..];
                    columns.iter().for_each(|&(column, other)| cells[column] += mass * chance * other);
                }
            }
            let cells = masses[stage].iter().enumerate().filter(|cell| *cell.1 > 0.0);
            let reached = cells.map(|(cell, &mass)| (Pair([cell / width, cell % width]), mass));
            match offer {
                Some(offer) => draws = offer.spread(&Vec::from_iter(reached), (values, stage), break_tie),
                None => left
                    .extend(reached.map(|(Pair([row, column]), mass)| {
                        (Pair([attackers[column], defenders[row]]), mass)
                    })),
            }
        }
        summed(left.into_iter())
    }
}
