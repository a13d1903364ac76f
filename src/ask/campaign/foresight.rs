//! Backward induction over the steps: what the rest of a campaign is worth from each garrison that a battle can leave.
//!
//! Which garrisons those are shows only as a battle's tables are laid out. Their values are then worked out together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::aftermath::{Aftermath, Holding};
use super::aim::Aim;
use super::garrison::{Garrison, Holders};
use super::in_stage;
use super::march::{self, Army};
use super::muster::Muster;
use crate::ask::lineup::line_up;
use crate::ask::odds::Listener;
use crate::dice::Band;
use crate::engine::{self, Coverage, Engine, Goal, Measure, Payoff, Position, Proof, Start, fastest};
use crate::error::Result;
use crate::error::budget::{Budget, cost};
use crate::input::Role::{Attacker, Defender};
use crate::plan::{Ending, Troop};
use crate::scenario::{Combatant, Engagement, Party, Scenario, US};

pub struct Foresight<'s, 'g> {
    pub scenario: &'s Scenario<'g>,
    pub budget: &'s Budget,
    pub aim: Aim,
    pub muster: Muster,
    listener: Listener<'s>,
    /// By stage: the garrisons that stand in it, with a value and without one yet.
    known: Vec<FxHashMap<Key, Prospect>>,
    wanted: Vec<(Holders<'g>, FxHashSet<Key>)>,
    /// Whether every value so far is that of exact best play.
    pub is_exact: bool,
}

/// What a stage's attacker plays for: the value of what each ending leaves to the later stages.
pub struct StagePayoff<'p, 's, 'g> {
    foresight: &'p mut Foresight<'s, 'g>,
    aftermath: &'p Aftermath<'p, 'g>,
    goal: Goal,
    scale: f64,
    /// By the holder's army. It is `None` until it has been worked out.
    seen: FxHashMap<(Holding, usize), Option<f64>>,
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
    pub fn new(scenario: &'s Scenario<'g>, aim: Aim, budget: &'s Budget, listener: Listener<'s>) -> Self {
        let (known, wanted) = scenario.stages.iter().map(|_| Default::default()).unzip();
        Self { scenario, budget, aim, muster: Muster::new(scenario), listener, known, wanted, is_exact: true }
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
        let aftermath = Aftermath::new(stage, index, &battle, garrison.origin);
        line_up(&mut battle, role, &troops, budget, &mut |engine, starts| {
            let starts: Vec<_> = starts.iter().map(|&(place, start)| (&armies[place], start)).collect();
            visit(self, engine, &aftermath, &starts)
        })?;
        Ok(halted)
    }

    /// The first battle, with the troops on board for a landing, and how it fits in.
    pub fn first_battle(&self) -> (Engagement<'g>, Aftermath<'s, 'g>) {
        let stage = &self.scenario.stages[0];
        let mut battle = self.muster.battle(0, stage, &Combatant::default());
        let later = &mut battle.sides[Defender].units[stage.battle.sides[Defender].units.len()..];
        later.iter_mut().for_each(|listed| listed.unit.count = Some(0));
        let aftermath = Aftermath::new(stage, 0, &battle, 0);
        (battle, aftermath)
    }

    pub fn payoff<'p>(
        &'p mut self,
        aftermath: &'p Aftermath<'p, 'g>,
        engine: &Engine,
    ) -> StagePayoff<'p, 's, 'g> {
        let (goal, scale) =
            self.aim.goal(aftermath.index + 1 == self.scenario.stages.len(), engine.plan.cost());
        StagePayoff { foresight: self, aftermath, goal, scale, seen: FxHashMap::default() }
    }

    /// What it is worth to us that a garrison of one army comes to a stage. If that is not known yet, it is now wanted.
    fn value(&mut self, first: usize, mut garrison: Garrison<'g>) -> Option<f64> {
        self.budget.spend(20 * cost::LOOKUP);
        for (index, stage) in self.scenario.stages.iter().enumerate().skip(first) {
            if stage.repairs {
                garrison.repair();
            }
            if garrison.holder == stage.standing.0 {
                let (key, (garrisons, keys)) = (Key::of(&garrison, 0), &mut self.wanted[index]);
                let known = self.known[index].get(&key).map(|prospect| prospect.value);
                if known.is_none() && keys.insert(key) {
                    garrisons.add(garrison);
                }
                return known;
            } else if stage.standing.1 == Attacker {
                return Some(self.aim.at_end(false));
            }
        }
        Some(self.aim.at_end(garrison.holder == US))
    }

    /// Whether a stage's attacker fights it against one of a garrison's armies, or with it.
    pub fn is_fought(&self, index: usize, garrison: &Garrison, army: usize) -> bool {
        self.known[index].get(&Key::of(garrison, army)).is_none_or(|prospect| prospect.is_fought)
    }

    /// Works out the values that are wanted, from a stage on.
    fn catch_up(&mut self, first: usize) -> Result<()> {
        for index in first..self.wanted.len() {
            for garrison in std::mem::take(&mut self.wanted[index]).0.0 {
                let prospects = in_stage(self.prospects(index, &garrison), index)?;
                let keys = (0..garrison.armies.len()).map(|army| Key::of(&garrison, army));
                self.known[index].extend(keys.zip(prospects));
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
            let payoff = &mut foresight.payoff(aftermath, engine);
            engine::prepare(engine, &mut starts, Coverage::default(), fastest, payoff)?;
            let values = engine::values_of_starts(engine, &starts, fastest, payoff)?;
            for (((army, _), (start, _)), value) in armies.iter().zip(starts).zip(values) {
                // The engine counts losses from its largest army, and knows nothing of cargo that was lost.
                let value = aim.seen_from(attacker, value - aim.swing() * engine.swing(start));
                prospects[army.place].value = value - aim.swing() * army.cost_lost;
            }
            foresight.is_exact &= engine.proof == Proof::Exact;
            Ok(())
        })?;
        if aim.may_skip() {
            self.skip_where_better(index, garrison, &mut prospects)?;
        }
        Ok(prospects)
    }

    fn skip_where_better(
        &mut self,
        index: usize,
        garrison: &Garrison<'g>,
        prospects: &mut [Prospect],
    ) -> Result<()> {
        let (aim, stage) = (self.aim, &self.scenario.stages[index]);
        let unfought = |foresight: &mut Self, army: &(Vec<Troop>, f64)| match stage.standing.1 {
            Attacker => Some(aim.at_end(false)),
            _ => foresight.value(index + 1, garrison.with(army.clone())),
        };
        garrison.armies.iter().for_each(|army| _ = unfought(self, army));
        self.catch_up(index + 1)?;
        for (army, prospect) in garrison.armies.iter().zip(prospects) {
            let (value, attacker) =
                (unfought(self, army).expect("it has been worked out"), stage.party(Attacker));
            if aim.seen_from(attacker, value) > aim.seen_from(attacker, prospect.value) + 1e-9 {
                *prospect = Prospect { value, is_fought: false };
            }
        }
        Ok(())
    }
}

impl Payoff for StagePayoff<'_, '_, '_> {
    fn value(&mut self, engine: &mut Engine, ending: Ending, armies: Position) -> f64 {
        if self.goal == Goal::Success {
            return Measure::success().value(engine, ending, armies);
        }
        let Self { foresight, aftermath, seen, .. } = self;
        let holding = aftermath.holding(engine, ending, armies);
        let army = armies[holding.role];
        let ours = *seen.entry((holding, army)).or_insert_with_key(|(holding, _)| {
            let garrison =
                aftermath.garrison(engine, holding, &Band::point(army, 1.0), &mut foresight.muster);
            foresight.value(aftermath.index + 1, garrison)
        });
        engine.budget.spend(cost::LOOKUP);
        let aim = foresight.aim;
        aim.swing() * engine.swing(armies)
            + aim.seen_from(aftermath.stage.party(Attacker), ours.unwrap_or(0.0))
    }

    fn goal(&self) -> Goal {
        self.goal
    }

    fn scale(&self) -> f64 {
        self.scale
    }

    fn catch_up(&mut self) -> Result<bool> {
        let count = self.seen.len();
        self.seen.retain(|_, value| value.is_some());
        self.foresight.catch_up(self.aftermath.index + 1)?;
        Ok(self.seen.len() < count)
    }

    fn forget_armies(&mut self) {
        self.seen.clear();
    }

    fn is_exact(&self) -> bool {
        self.foresight.is_exact
    }

    fn estimate(&mut self, value: f64) {
        if self.aftermath.index == 0 {
            (self.foresight.listener)(value);
        }
    }
}
