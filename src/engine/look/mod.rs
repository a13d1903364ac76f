//! A second look at the dice: both sides have rolled, and the players may have dice rolled again or lifted before any hit is
//! assigned. That is a small game of its own, whose states are pairs of tallies. They are far too many to table for every
//! pair of armies, so it is solved each time that it comes up.

mod matrix;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::cache::{Cast, Chances, Choice, Position, Recast, Salvo};
use super::context::Engine;
use super::cycles::{Equations, is_better};
use super::state::{Play, StateId};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::effect::{InPlay, Moment, among};
use crate::plan::{Change, Redo, offers};
pub use matrix::Matrix;

pub struct Look {
    /// By the side that has rolled them.
    casts: Pair<Rc<Cast>>,
    /// Each comes after those that it leads to.
    pub stages: Vec<Stage>,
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

pub struct Offer {
    pub side: Role,
    pub chooser: Role,
    /// Whether the chooser answers at its best, and not by its script.
    is_open: bool,
    /// The last declines.
    calls: Vec<Call>,
}

struct Call {
    recasts: Pair<Rc<Recast>>,
    next: usize,
}

/// Both sides' dice on their way to a stage.
#[derive(Clone)]
pub struct Draw {
    pub stage: usize,
    pub chances: Pair<Chances>,
    /// The sides that roll again for it.
    pub rerolls: Pair<bool>,
}

/// By stage: its own, and those of the results of each call but the last.
#[derive(Default)]
pub struct Values(Vec<(Matrix, Vec<Matrix>)>);

/// Picks one of a player's answers, given with their worths.
pub type Decide<'d> = dyn FnMut(Role, &[(Draw, f64)]) -> usize + 'd;

/// The first of the answers that are worth most.
pub fn best_answer(chooser: Role, answers: &[(Draw, f64)]) -> usize {
    let better = |best: usize, own: usize| {
        if is_better(chooser, answers[own].1, answers[best].1) { own } else { best }
    };
    (1..answers.len()).fold(0, better)
}

impl Call {
    #[inline]
    fn is_allowed(&self, is_open: bool, Pair([row, column]): Pair<usize>) -> bool {
        let Pair([rows, columns]) = &self.recasts;
        (rows.is_open[row] || columns.is_open[column])
            && (is_open || !(rows.is_spared[row] || columns.is_spared[column]))
    }

    /// That of its results from these tallies, in a matrix.
    #[inline]
    fn place(&self, Pair([row, column]): Pair<usize>) -> usize {
        let Pair([rows, columns]) = &self.recasts;
        rows.places[row] * columns.results.len() + columns.places[column]
    }

    fn draw(&self, place: usize) -> Draw {
        let Pair([rows, columns]) = &self.recasts;
        let (row, column) = (place / columns.results.len(), place % columns.results.len());
        Draw {
            stage: self.next,
            chances: Pair([rows.results[row].clone(), columns.results[column].clone()]),
            rerolls: Pair::from_fn(|role| self.recasts[role].redo.rolls()),
        }
    }

    fn size(&self) -> usize {
        self.recasts.0.iter().map(|it| it.results.len()).product()
    }

    /// The worth of its results, given that of the next stage. The side with fewer results is rolled first.
    fn values(&self, next: &Matrix, equations: &mut Equations) -> Matrix {
        let Pair([rows, columns]) = &self.recasts;
        let first = if rows.results.len() <= columns.results.len() { Attacker } else { Defender };
        let rolling =
            [first, first.enemy()].into_iter().filter(|&role| self.recasts[role].redo != Redo::Nothing);
        let roll = |so_far: Option<Matrix>, role: Role| {
            Some(so_far.as_ref().unwrap_or(next).means(role, &self.recasts[role].results, equations))
        };
        rolling.fold(None, roll).expect("a call changes some dice")
    }
}

impl Look {
    /// That which follows the salvos that each side is to take, if a player has anything to be offered. What its hits leave is
    /// still to be [assigned](Self::assign).
    pub fn new(
        engine: &mut Engine,
        taken: &Pair<Rc<Salvo>>,
        armies: Position,
        play: Play,
    ) -> Result<Option<Self>> {
        let (Some(attack), Some(defence)) = (&taken[Defender].cast, &taken[Attacker].cast) else {
            return Ok(None);
        };
        let (plan, state) = (engine.plan, engine.state(0, armies));
        let is_offered = |it: &&InPlay| {
            it.when == Moment::Rolled
                && it.has_units(&state.armies[it.subject].roster, &plan.forces[it.subject])
        };
        let playable = || among(&plan.effects, attack.watchers & state.playable()).filter(is_offered);
        let effects: Vec<_> = playable()
            .filter(|it| it.rolls_again())
            .chain(playable().filter(|it| !it.rolls_again()))
            .collect();
        if effects.is_empty() || play.skips_looks {
            return Ok(None);
        }
        let mut look = Self { casts: Pair([attack.clone(), defence.clone()]), stages: Vec::new() };
        look.add_stage(engine, &effects, armies, play)?;
        Ok(Some(look))
    }

    /// The stage at which these effects are still to be offered.
    fn add_stage(
        &mut self,
        engine: &mut Engine,
        effects: &[&InPlay],
        armies: Position,
        play: Play,
    ) -> Result<usize> {
        if let Some(known) =
            self.stages.iter().rposition(|it| (it.effects, it.armies) == (effects.len(), armies))
        {
            return Ok(known);
        }
        engine.budget.spend(cost::SCATTER * self.stages.len());
        engine.budget.check_holding(self.cells().saturating_mul(4 * self.stages.len() + 4))?;
        let Some((effect, later)) = effects.split_first() else {
            self.stages.push(Stage { armies, ..Stage::default() });
            return Ok(self.stages.len() - 1);
        };
        let (side, chooser) = (effect.subject, effect.owner);
        let uses = effect
            .uses
            .map_or(usize::MAX, |uses| uses - effect.spent(engine.armies[side].roster(armies[side])));
        let mut declined = self.add_stage(engine, later, armies, play)?;
        for answers in offers(effect, uses.min(self.casts[side].lifts.into()) as u16).into_iter().rev() {
            let mut calls = Vec::new();
            for redos @ [own, _] in answers {
                let spend = |army, _| engine.armies[side].change(army, Change::Spend(effect.bit()));
                let played = armies.with(side, (0..own.uses()).fold(armies[side], spend));
                let next = self.add_stage(engine, later, played, play)?;
                calls.push(self.call(effect, redos, next));
            }
            calls.push(self.call(effect, [Redo::Nothing; 2], declined));
            let is_open = engine.plan.orders[chooser].plays_best && !play.is_scripted();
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

    /// Finds what the hits leave to choose at the step of `next`, wherever the dice stand.
    pub fn assign(
        mut self,
        engine: &mut Engine,
        taken: &Pair<Rc<Salvo>>,
        next: StateId,
        play: Play,
    ) -> Result<Self> {
        for Stage { armies, left, .. } in self.stages.iter_mut().filter(|stage| stage.offer.is_none()) {
            for role in Role::BOTH {
                left[role] =
                    engine.left_by_tally(&taken[role], StateId { armies: *armies, ..next }, role, play)?;
            }
        }
        Ok(self)
    }

    fn sizes(&self) -> Pair<usize> {
        Pair::from_fn(|role| self.casts[role].tallies.len())
    }

    fn cells(&self) -> usize {
        self.sizes()[Attacker].saturating_mul(self.sizes()[Defender])
    }

    /// The steps that solving it takes.
    pub fn work(&self) -> usize {
        let calls = self.stages.iter().flat_map(|stage| &stage.offer).flat_map(|offer| &offer.calls);
        let sums = |call: &Call| {
            let own = |role: Role| call.recasts[role].results.iter().map(|it| it.len()).sum::<usize>();
            let [fewer, more] = Role::BOTH.map(|role| own(role) * call.recasts[role.enemy()].results.len());
            fewer + more
        };
        (2 * cost::LOOKUP + cost::TALLIES * self.cells()) * self.stages.len()
            + cost::OPTION * calls.map(sums).sum::<usize>()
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
    pub fn solve(&self, left: Vec<Matrix>, equations: &mut Equations) -> Values {
        let (mut values, mut left) = (Values(Vec::with_capacity(self.stages.len())), left.into_iter());
        for stage in &self.stages {
            let own = match &stage.offer {
                None => (left.next().unwrap_or_default(), Vec::new()),
                Some(offer) => offer.solve(&values, equations),
            };
            values.0.push(own);
        }
        values
    }

    /// Likewise, where each pair of choices has a known worth.
    pub fn values(&self, worth: impl Fn(Pair<Choice>) -> f64) -> Values {
        let matrix = |Pair([rows, columns]): &Pair<Vec<Choice>>| {
            let pairs = columns.iter().flat_map(|&column| rows.iter().map(move |&row| Pair([row, column])));
            Matrix::new(rows.len(), pairs.map(&worth).collect())
        };
        self.solve(self.left().map(matrix).collect(), &mut Equations::default())
    }

    /// The choices that a draw leaves in the end, with their chances. Scripts need neither `values` nor `decide`.
    pub fn spread(&self, draw: &Draw, values: &Values, decide: &mut Decide) -> Vec<(Pair<Choice>, f64)> {
        let (width, mut left, mut answers) = (self.sizes()[Defender], Vec::new(), Vec::new());
        let mut masses = vec![vec![0.0; self.cells()]; draw.stage + 1];
        let add = |masses: &mut [Vec<f64>],
                   Draw { stage, chances: Pair([rows, columns]), .. }: &Draw,
                   mass: f64| {
            for &(row, chance) in &**rows {
                let cells = &mut masses[*stage][row * width..];
                columns.iter().for_each(|&(column, other)| cells[column] += mass * chance * other);
            }
        };
        add(&mut masses, draw, 1.0);
        while let Some(own) = masses.pop() {
            let cells = own.into_iter().enumerate().filter(|cell| cell.1 > 0.0);
            let (stage, cells) =
                (masses.len(), cells.map(|(cell, mass)| (Pair([cell / width, cell % width]), mass)));
            let Some(offer) = &self.stages[stage].offer else {
                left.extend(cells.map(|(tallies, mass)| (self.stages[stage].left(tallies), mass)));
                continue;
            };
            let mut called: Vec<_> = offer.calls.iter().map(|call| vec![0.0; call.size()]).collect();
            for (tallies, mass) in cells {
                let mut calls = offer.calls_at(tallies);
                let mut picked = 0;
                if calls.clone().count() > 1 {
                    let matrices = &values.0[stage].1;
                    answers.clear();
                    answers.extend(calls.clone().map(|(index, call)| {
                        let place = call.place(tallies);
                        (
                            call.draw(place),
                            matrices.get(index).unwrap_or(&values.0[call.next].0).values[place],
                        )
                    }));
                    picked = decide(offer.chooser, &answers);
                }
                let (index, call) = calls.nth(picked).expect("an offer can be declined");
                called[index][call.place(tallies)] += mass;
            }
            for (call, called) in offer.calls.iter().zip(called) {
                let reached = called.into_iter().enumerate().filter(|place| place.1 > 0.0);
                reached.for_each(|(place, mass)| add(&mut masses, &call.draw(place), mass));
            }
        }
        left
    }
}

impl Stage {
    #[inline]
    fn left(&self, tallies: Pair<usize>) -> Pair<Choice> {
        Pair([self.left[Attacker][tallies[Defender]], self.left[Defender][tallies[Attacker]]])
    }
}

impl Values {
    /// The mean over a draw, as a matrix of one cell.
    pub fn mean(&self, Draw { stage, chances, .. }: &Draw, equations: &mut Equations) -> Matrix {
        let rows = self.0[*stage].0.means(Attacker, std::slice::from_ref(&chances[Attacker]), equations);
        rows.means(Defender, std::slice::from_ref(&chances[Defender]), equations)
    }
}

impl Offer {
    #[inline(never)]
    fn solve(&self, values: &Values, equations: &mut Equations) -> (Matrix, Vec<Matrix>) {
        let (declining, calls) = self.calls.split_last().expect("an offer can be declined");
        let all: Vec<_> = calls.iter().map(|call| call.values(&values.0[call.next].0, equations)).collect();
        let mut own = values.0[declining.next].0.clone();
        for (call, called) in calls.iter().zip(&all).rev() {
            for row in 0..own.values.len() / own.width {
                for column in 0..own.width {
                    if call.is_allowed(self.is_open, Pair([row, column])) {
                        let (cell, taken) =
                            (row * own.width + column, called.get(call.place(Pair([row, column]))));
                        own.set(
                            cell,
                            if self.is_open {
                                equations.best(self.chooser, [taken, own.get(cell)])
                            } else {
                                taken
                            },
                        );
                    }
                }
            }
        }
        (own, all)
    }

    /// Those that its chooser considers with these dice on the table, and their places. A script has only one.
    fn calls_at(&self, tallies: Pair<usize>) -> impl Iterator<Item = (usize, &Call)> + Clone {
        let is_allowed = move |&(index, call): &(usize, &Call)| {
            index + 1 == self.calls.len() || call.is_allowed(self.is_open, tallies)
        };
        self.calls.iter().enumerate().filter(is_allowed).take(if self.is_open { usize::MAX } else { 1 })
    }

    /// Where each of those leads.
    pub fn answers(&self, tallies: Pair<usize>) -> Vec<Draw> {
        self.calls_at(tallies).map(|(_, call)| call.draw(call.place(tallies))).collect()
    }
}
