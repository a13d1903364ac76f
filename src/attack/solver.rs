//! Moves probability through the volleys. Where a player rerolls, it first finds what each result would be worth.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::allocation::{Carried, Standings, Target};
use super::goal::{Goal, Value};
use super::outcomes::{Outcomes, Pool};
use super::rerolls;
use super::volley::Volley;
use crate::dice::Band;
use crate::error::Result;
use crate::error::budget::{Budget, cost};

/// How the attack stands before a stage, apart from the pool.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    volley: usize,
    stage: usize,
    carried: Carried,
    damage: usize,
}

pub struct Solver<'a> {
    volleys: &'a [Volley],
    target: &'a Target<'a>,
    goal: &'a Goal,
    budget: &'a Budget,
    /// By volley, stage and the number of each die: what those dice come to.
    sums: FxHashMap<(usize, usize, Vec<u16>), Rc<Outcomes>>,
    values: FxHashMap<(State, Pool), Value>,
}

impl<'a> Solver<'a> {
    pub fn new(volleys: &'a [Volley], target: &'a Target, goal: &'a Goal, budget: &'a Budget) -> Self {
        budget.start_battle();
        Self { volleys, target, goal, budget, sums: FxHashMap::default(), values: FxHashMap::default() }
    }

    /// How the whole attack ends.
    pub fn solve(mut self) -> Result<Standings> {
        let mut standings = Standings::from_iter([(Carried::default(), Band::point(0, 1.0))]);
        for (index, volley) in self.volleys.iter().enumerate() {
            let (start, mut after) = (State { volley: index, ..State::default() }, Standings::default());
            if !volley.has_choices() {
                let outcomes = self.fire(start)?;
                for (carried, damage) in &standings {
                    self.target.land((index, volley), &outcomes, (*carried, damage), &mut after)?;
                }
            } else {
                // What is worth rerolling depends on what the weapons before have done.
                for (&carried, damages) in &standings {
                    for (damage, chance) in damages.iter().filter(|damage| damage.1 > 0.0) {
                        let outcomes = self.fire(State { carried, damage, ..start })?;
                        self.target.land(
                            (index, volley),
                            &outcomes,
                            (carried, &Band::point(damage, chance)),
                            &mut after,
                        )?;
                    }
                }
            }
            self.budget.release(standings.values().map(|damage| 200 + 8 * damage.len()).sum());
            standings = after;
        }
        self.target.finish(standings)
    }

    /// The pools after a volley's last stage.
    fn fire(&mut self, start: State) -> Result<Outcomes> {
        (0..self.volleys[start.volley].stages.len()).try_fold(Outcomes::nothing(), |before, stage| {
            let mut after = Outcomes::default();
            for (pool, chance) in before.iter() {
                let (base, drawn) = self.play(State { stage, ..start }, pool)?;
                after.add_all(base, &drawn, chance, self.budget)?;
            }
            Ok(after.pruned())
        })
    }

    /// What one stage makes of a pool: the symbols that are certain, and what is added to those.
    fn play(&mut self, state: State, pool: Pool) -> Result<(Pool, Rc<Outcomes>)> {
        let (stage, budget) = (&self.volleys[state.volley].stages[state.stage], self.budget);
        let (mut draws, mut base) = (stage.draws(pool), Pool::default());
        budget.spend(8 * cost::LOOKUP);
        for (die, count) in draws.iter_mut().filter(|draw| draw.1 > 0) {
            if let Some(face) = die.only() {
                base = base.plus(&face, std::mem::take(count));
            }
        }
        base.check()?;
        if stage.rerolls.is_empty() {
            return Ok((base, self.sum(state, &draws)?));
        }
        draws.retain(|draw| draw.1 > 0);
        let (next, mut known) = (State { stage: state.stage + 1, ..state }, FxHashMap::default());
        let mut value_of = |rolled: Pool| match known.get(&rolled) {
            Some(&value) => Ok(value),
            None => self
                .value(next, base.plus(&rolled, 1).check()?)
                .inspect(|&value| _ = known.insert(rolled, value)),
        };
        Ok((base, Rc::new(rerolls::roll(&draws, &stage.rerolls, &pool, &mut value_of, budget)?)))
    }

    /// Starts from the sum of fewer dice of the last kind, if that is known.
    fn sum(&mut self, state: State, draws: &[(&Outcomes, u16)]) -> Result<Rc<Outcomes>> {
        let mut key = (state.volley, state.stage, draws.iter().map(|draw| draw.1).collect::<Vec<_>>());
        if let Some(known) = self.sums.get(&key) {
            return Ok(known.clone());
        }
        let whole = key.clone();
        while let Some(last) =
            key.2.iter().rposition(|&count| count > 0).filter(|_| !self.sums.contains_key(&key))
        {
            key.2[last] -= 1;
        }
        let mut sum = self.sums.get(&key).map_or_else(Outcomes::nothing, |known| (**known).clone());
        for (&(die, count), known) in draws.iter().zip(key.2).filter(|(draw, known)| draw.1 > *known) {
            sum = sum.and(die, count - known, self.budget)?;
        }
        self.budget.keep(200 + 80 * sum.len());
        Ok(self.sums.entry(whole).or_insert(Rc::new(sum)).clone())
    }

    fn value(&mut self, state: State, pool: Pool) -> Result<Value> {
        self.budget.spend(2 * cost::LOOKUP);
        if let Some(&known) = self.values.get(&(state, pool)) {
            return Ok(known);
        }
        let (mut value, damage, mut after) =
            (Value::default(), Band::point(state.damage, 1.0), Standings::default());
        match self.volleys.get(state.volley) {
            Some(volley) if state.stage < volley.stages.len() => {
                let (base, drawn) = self.play(state, pool)?;
                for (more, chance) in drawn.iter() {
                    value.add(
                        self.value(State { stage: state.stage + 1, ..state }, base.plus(&more, 1))?,
                        chance,
                    );
                }
            }
            Some(volley) => {
                self.target.land(
                    (state.volley, volley),
                    &Outcomes::certain(pool),
                    (state.carried, &damage),
                    &mut after,
                )?;
                for (carried, damages) in after {
                    for (damage, chance) in damages.iter().filter(|damage| damage.1 > 0.0) {
                        let next = State { volley: state.volley + 1, stage: 0, carried, damage };
                        value.add(self.value(next, Pool::default())?, chance);
                    }
                }
            }
            None => {
                for (carried, damages) in
                    self.target.finish(Standings::from_iter([(state.carried, damage)]))?
                {
                    for (damage, chance) in damages.iter() {
                        value.add(self.goal.value(&carried.totals, damage, self.target.wounds), chance);
                    }
                }
            }
        }
        self.budget.keep(300);
        self.budget.check()?;
        self.values.insert((state, pool), value);
        Ok(value)
    }
}
