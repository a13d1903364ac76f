//! Backward induction over the steps: what the rest of a campaign is worth from each garrison that a battle can leave.
//!
//! Which garrisons those are shows only as the battle is solved. So a first solve notes the values that it lacks. They
//! are then worked out together, the last step's first, and the battle is solved again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::aftermath::{Aftermath, Tenure};
use super::aim::Aim;
use super::garrison::{Garrison, Holders};
use super::march::{self, Army};
use super::muster::Muster;
use crate::ask::lineup::line_up;
use crate::dice::Band;
use crate::engine::{self, Engine, Payoff, Position, Start, fastest};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Pair;
use crate::input::Role::Attacker;
use crate::plan::{Roster, Troop};
use crate::scenario::{Combatant, Party, Scenario, US};

pub struct Foresight<'s, 'g> {
    pub scenario: &'s Scenario<'g>,
    pub budget: &'s Budget,
    pub aim: Aim,
    pub muster: Muster,
    /// By stage: the garrisons that stand in it. Those without a value yet are also `wanted`.
    known: Vec<FxHashMap<Key, Option<Prospect>>>,
    wanted: Vec<Holders<'g>>,
    /// How often a value has been lacking.
    pub lacking: usize,
    /// Whether every value so far is that of exact best play.
    pub is_exact: bool,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    holder: Party,
    origin: usize,
    has_fought: bool,
    effects: Vec<usize>,
    troops: Vec<Troop>,
}

#[derive(Clone, Copy)]
struct Prospect {
    /// To us.
    value: f64,
    is_fought: bool,
}

/// Is shown each engine of a stage, how its battle fits in, and its armies with the positions that they start from.
pub type Visit<'v, 's, 'g> = dyn FnMut(&mut Foresight<'s, 'g>, &mut Engine, &Aftermath<'_, 'g>, &[(&Army, Position)]) -> Result<()>
    + 'v;

impl Key {
    fn of(Garrison { holder, origin, has_fought, orders, armies }: &Garrison, army: usize) -> Self {
        let (effects, troops) = (orders.effects.clone(), armies[army].0.clone());
        Self { holder: *holder, origin: *origin, has_fought: *has_fought, effects, troops }
    }
}

impl<'s, 'g> Foresight<'s, 'g> {
    pub fn new(scenario: &'s Scenario<'g>, aim: Aim, budget: &'s Budget) -> Self {
        let (known, wanted) = scenario.stages.iter().map(|_| Default::default()).unzip();
        Self {
            scenario,
            budget,
            aim,
            muster: Muster::new(scenario),
            known,
            wanted,
            lacking: 0,
            is_exact: true,
        }
    }

    /// Lines a garrison's armies up for a stage. Returns the chance that none of them is left to march.
    pub fn line_up(
        &mut self,
        index: usize,
        garrison: &Garrison<'g>,
        visit: &mut Visit<'_, 's, 'g>,
    ) -> Result<f64> {
        let (stage, budget) = (&self.scenario.stages[index], self.budget);
        let (role, mut battle) = (stage.standing.1, self.muster.battle(index, stage, &garrison.orders));
        let (armies, halted) = march::armies(&battle, stage, (&self.muster, index), garrison);
        let troops: Vec<&[Troop]> = armies.iter().map(|army| &*army.troops).collect();
        let orders = Pair::from_fn(|role| Combatant { units: Vec::new(), ..battle.sides[role].clone() });
        let aftermath =
            Aftermath { stage, index, orders, origins: Pair([index; 2]).with(role, garrison.origin) };
        line_up(&mut battle, role, &troops, budget, &mut |engine, starts| {
            let starts: Vec<_> = starts.iter().map(|&(place, start)| (&armies[place], start)).collect();
            visit(self, engine, &aftermath, &starts)
        })?;
        Ok(halted)
    }

    /// Lends `task` a stage's payoff, which is its attacker's.
    pub fn with_payoff<T>(
        &mut self,
        aftermath: &Aftermath<'_, 'g>,
        cost: f64,
        task: impl FnOnce(&mut Payoff) -> T,
    ) -> T {
        let (aim, next) = (self.aim, aftermath.index + 1);
        let (goal, tie) = aim.goal(next == self.scenario.stages.len(), cost);
        if goal == engine::Goal::Success {
            return task(&mut Payoff::chance(&mut engine::success));
        }
        let mut seen = FxHashMap::<(Tenure, Rc<Roster>), f64>::default();
        let mut value = |engine: &mut Engine, ending, armies: Position| {
            let tenure = aftermath.tenure(engine, ending, armies);
            let (army, roster) = (armies[tenure.role], engine.army(armies, tenure.role).roster.clone());
            let ours = *seen.entry((tenure, roster)).or_insert_with_key(|(tenure, _)| {
                let garrison = aftermath.garrison(engine, tenure, &Band::point(army, 1.0), &mut self.muster);
                self.value(next, garrison)
            });
            engine.budget.spend(cost::LOOKUP);
            aim.swing() * engine.swing(armies) + seen_from(aftermath.stage.party(Attacker), aim, ours)
        };
        task(&mut Payoff { value: &mut value, tie, goal })
    }

    /// What it is worth to us that a garrison of one army comes to a stage.
    fn value(&mut self, first: usize, mut garrison: Garrison<'g>) -> f64 {
        self.budget.spend(20 * cost::LOOKUP);
        for (index, stage) in self.scenario.stages.iter().enumerate().skip(first) {
            if stage.repairs {
                garrison.repair();
            }
            if garrison.holder == stage.standing.0 {
                let known = *self.known[index].entry(Key::of(&garrison, 0)).or_insert_with(|| {
                    self.wanted[index].add(garrison);
                    None
                });
                self.lacking += usize::from(known.is_none());
                return known.map_or(0.0, |prospect| prospect.value);
            } else if stage.standing.1 == Attacker {
                return self.aim.at_end(false);
            }
        }
        self.aim.at_end(garrison.holder == US)
    }

    /// Whether a stage's attacker fights it against one of a garrison's armies, or with it.
    pub fn is_fought(&self, index: usize, garrison: &Garrison, army: usize) -> bool {
        self.known[index]
            .get(&Key::of(garrison, army))
            .copied()
            .flatten()
            .is_none_or(|prospect| prospect.is_fought)
    }

    /// Works out all the values that are wanted.
    pub fn catch_up(&mut self) -> Result<()> {
        while let Some(index) = self.wanted.iter().rposition(|wanted| !wanted.0.is_empty()) {
            for garrison in std::mem::take(&mut self.wanted[index]).0 {
                let lacking = self.lacking;
                let prospects =
                    self.prospects(index, &garrison).map_err(|error| error.at_index(index - 1).at("then"))?;
                if self.lacking > lacking {
                    self.wanted[index].add(garrison);
                    continue;
                }
                for (army, prospect) in prospects.into_iter().enumerate() {
                    self.known[index].insert(Key::of(&garrison, army), Some(prospect));
                }
            }
        }
        Ok(())
    }

    /// One for each of a garrison's armies.
    fn prospects(&mut self, index: usize, garrison: &Garrison<'g>) -> Result<Vec<Prospect>> {
        let (aim, stage) = (self.aim, &self.scenario.stages[index]);
        let attacker = stage.party(Attacker);
        let mut prospects =
            vec![Prospect { value: aim.at_end(false), is_fought: true }; garrison.armies.len()];
        self.line_up(index, garrison, &mut |foresight, engine, aftermath, armies| {
            let mut starts: Vec<Start> =
                armies.iter().map(|army| (army.1, 1.0 / armies.len() as f64)).collect();
            aim.retreater(index, stage).into_iter().for_each(|role| engine.search_retreat(role));
            let values = foresight.with_payoff(aftermath, engine.plan.cost(), |payoff| {
                engine::prepare(engine, &mut starts, fastest, payoff)?;
                engine::values_of_starts(engine, &starts, fastest, payoff)
            })?;
            for (((army, _), (start, _)), value) in armies.iter().zip(starts).zip(values) {
                // The engine counts losses from its largest army, and knows nothing of cargo that was lost.
                let value = seen_from(attacker, aim, value - aim.swing() * engine.swing(start));
                prospects[army.place].value = value - aim.swing() * army.cost_lost;
            }
            foresight.is_exact &= engine.is_exact;
            Ok(())
        })?;
        for (army, prospect) in garrison.armies.iter().zip(&mut prospects).filter(|_| aim.may_skip()) {
            let unfought = match stage.standing.1 {
                Attacker => aim.at_end(false),
                _ => self.value(index + 1, garrison.with(army.clone())),
            };
            if seen_from(attacker, aim, unfought) > seen_from(attacker, aim, prospect.value) + 1e-9 {
                *prospect = Prospect { value: unfought, is_fought: false };
            }
        }
        Ok(prospects)
    }
}

/// Turns our value into a party's, and back.
fn seen_from(party: Party, aim: Aim, value: f64) -> f64 {
    match aim {
        _ if party == US => value,
        Aim::Profit { .. } => -value,
        Aim::EachBattle | Aim::Hold => 1.0 - value,
    }
}
