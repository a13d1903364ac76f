//! The search itself.

use super::layer::{Entry, Layers};
use super::moves::{Dice, Moves, breadth_in, moves};
use crate::dice::slot;
use crate::engine::cache::{Choice, Position, Roll};
use crate::engine::context::Engine;
use crate::engine::payoff::Payoff;
use crate::engine::strategy::{Slot, Strategy};
use crate::engine::transition::StateId;
use crate::engine::value::Value;
use crate::error::budget::cost;
use crate::error::{Result, limits};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::{Ending, Node};

/// A state with so many layers waiting for it is solved first, by itself, so that the call stack stays small.
const DEEPEST: usize = 150;
/// Both sides revise their choices at once, which could go round in circles. After so many revisions they move only
/// halfway each time, and after ten times as many they stop.
const BOLD_REVISIONS: usize = 8;

pub struct Search<'s, 'a, 'g> {
    pub engine: &'s mut Engine<'a>,
    strategy: &'s mut Strategy,
    payoff: &'s mut Payoff<'g>,
    layers: Layers,
    /// For each layer that waits: its ranks, if it can have cycles.
    waiting: Vec<Option<Pair<usize>>>,
    /// The states whose slots are open.
    opened: Vec<(StateId, Slot)>,
    /// A stack of the outcomes of dice, each with the choices that are left once the outer ones are made.
    outcomes: Vec<(f64, Slot, Pair<Choice>)>,
    /// The number of rolls so far, and by the defender's army, its mean value in the last that it was an option in.
    rolls: usize,
    means: Vec<(usize, Value)>,
    /// How often a value has been read that is still a guess.
    guesses: usize,
    too_deep: Option<StateId>,
}

fn settled(state: StateId) -> Pair<Choice> {
    Pair::from_fn(|role| Choice::of(state.armies[role]))
}

/// The attacker chooses first.
fn undecided(choices: Pair<Choice>) -> Option<Role> {
    if choices[Attacker].is_fork() { Some(Attacker) } else { choices[Defender].is_fork().then_some(Defender) }
}

pub fn value_of_ending(engine: &mut Engine, payoff: &mut Payoff, ending: Ending, armies: Position) -> Value {
    let wins = Pair([Ending::AttackerWins, Ending::DefenderWins].map(|win| f64::from(ending == win)));
    Value { payoff: payoff.value(engine, ending, armies), wins, swing: engine.swing(armies) }
}

impl<'s, 'a, 'g> Search<'s, 'a, 'g> {
    /// Lends `task` a search that adds to the engine's strategy. The payoff must be the same every time.
    pub fn run<T>(
        engine: &mut Engine<'a>,
        payoff: &mut Payoff<'g>,
        task: impl FnOnce(&mut Search<'_, 'a, 'g>) -> T,
    ) -> T {
        let mut strategy =
            engine.strategy.take().unwrap_or_else(|| Box::new(Strategy::new(engine.plan, payoff.tie)));
        let result = task(&mut Search {
            engine,
            strategy: &mut strategy,
            payoff,
            layers: Layers::default(),
            waiting: Vec::new(),
            opened: Vec::new(),
            outcomes: Vec::new(),
            rolls: 0,
            means: Vec::new(),
            guesses: 0,
            too_deep: None,
        });
        engine.strategy = Some(strategy);
        result
    }

    pub fn tie(&self) -> f64 {
        self.strategy.tie
    }

    pub fn value_of(&mut self, state: StateId) -> Result<Value> {
        self.mean(state, &Dice::None(settled(state)))
    }

    /// The value of dice that lead to the round and step of `next`.
    pub fn mean(&mut self, next: StateId, dice: &Dice) -> Result<Value> {
        let mut tasks = vec![(next, dice.clone())];
        loop {
            let (next, dice) = tasks[tasks.len() - 1].clone();
            let (weighed, mut mean) = (self.list_outcomes(next, &dice), Value::default());
            if let Some(state) = self.too_deep.take() {
                for (state, _) in self.opened.drain(..) {
                    self.strategy.set(state, settled(state), Slot::UNKNOWN, self.engine.budget);
                }
                (self.layers, self.waiting, self.outcomes) = Default::default();
                tasks.push((state, Dice::None(settled(state))));
                continue;
            }
            weighed?;
            self.outcomes
                .drain(..)
                .for_each(|(chance, slot, _)| mean.add(chance, &self.strategy.values[slot.place()]));
            tasks.pop();
            if tasks.is_empty() {
                return Ok(mean);
            }
        }
    }

    /// What comes of dice whose every outcome has been searched, with all the choices made.
    pub(super) fn resolve(&mut self, next: StateId, dice: &Dice) -> Result<Vec<(Position, f64)>> {
        self.list_outcomes(next, dice)?;
        let mut resolved = Vec::with_capacity(self.outcomes.len());
        for (chance, _, mut choices) in std::mem::take(&mut self.outcomes) {
            while let Some(role) = undecided(choices) {
                choices[role] = self.pick(next, choices, role)?.1;
            }
            resolved.push((Pair::from_fn(|role| choices[role].place()), chance));
        }
        Ok(resolved)
    }

    /// Pushes them on to the stack.
    fn list_outcomes(&mut self, next: StateId, dice: &Dice) -> Result<()> {
        let before = self.outcomes.len();
        match dice {
            Dice::None(choices) => self.push_outcome(next, 1.0, *choices)?,
            Dice::Joint(joint) => {
                joint.outcomes().try_for_each(|(chance, choices)| self.push_outcome(next, chance, choices))?
            }
            Dice::Apart(Pair([on_attacker, on_defender])) => {
                self.rolls += 1;
                let roll = self.rolls;
                // The most hits first, which keeps the layers that wait few.
                for &(chance, mut defender) in on_defender.outcomes.iter().rev() {
                    if self.engine.plan.attacker_rolls_first && defender.is_fork() {
                        defender = self.pick_before_rolling(next, on_attacker, defender, roll)?.1;
                    }
                    for &(other, attacker) in on_attacker.outcomes.iter().rev() {
                        let choices = Pair([attacker, defender]);
                        let slot = self.slot(next, choices)?;
                        self.outcomes.push((chance * other, slot, choices));
                    }
                }
            }
        }
        self.engine.budget.spend(cost::STATE + 4 * cost::SCATTER * (self.outcomes.len() - before));
        Ok(())
    }

    /// For choices that few other states share, so that they are not worth keeping.
    fn push_outcome(&mut self, next: StateId, chance: f64, mut choices: Pair<Choice>) -> Result<()> {
        let slot = match undecided(choices) {
            None => self.slot(next, choices)?,
            Some(role) => {
                let (slot, option) = self.pick(next, choices, role)?;
                choices[role] = option;
                slot
            }
        };
        self.outcomes.push((chance, slot, choices));
        Ok(())
    }

    /// The defender's army, and its value, where it is chosen before the roll that hits the attacker.
    fn pick_before_rolling(
        &mut self,
        next: StateId,
        on_attacker: &Roll,
        defender: Choice,
        roll: usize,
    ) -> Result<(Value, Choice)> {
        let fork = self.engine.choices[Defender].fork(defender).clone();
        let mut best = (Value::default(), defender);
        for (place, &option) in fork.options.iter().enumerate() {
            let found = match self.means.get(option.place()) {
                _ if option.is_fork() => self.pick_before_rolling(next, on_attacker, option, roll)?,
                Some(&(known, mean)) if known == roll => (mean, option),
                _ => {
                    let mean = self.mean_for(next, on_attacker, option)?;
                    *slot(&mut self.means, option.place()) = (roll, mean);
                    (mean, option)
                }
            };
            if place == 0 || found.0.beats(&best.0, fork.chooser, self.strategy.tie) {
                best = found;
            }
        }
        self.engine.budget.spend(3 * cost::SCATTER * fork.options.len());
        Ok(best)
    }

    fn mean_for(&mut self, next: StateId, on_attacker: &Roll, defender: Choice) -> Result<Value> {
        let mut mean = Value::default();
        for &(chance, attacker) in on_attacker.outcomes.iter().rev() {
            let slot = self.slot(next, Pair([attacker, defender]))?;
            mean.add(chance, self.value(slot));
        }
        self.engine.budget.spend(4 * cost::SCATTER * (1 + on_attacker.outcomes.len()));
        Ok(mean)
    }

    /// The best option of the fork that `role`'s army is at.
    fn pick(&mut self, next: StateId, choices: Pair<Choice>, role: Role) -> Result<(Slot, Choice)> {
        let fork = self.engine.choices[role].fork(choices[role]);
        self.engine.budget.spend(4 * cost::SCATTER * (1 + fork.options.len()));
        let known = match role {
            Attacker => self.strategy.best_known(next, choices, Attacker, fork),
            Defender => self.strategy.best_known(next, choices, Defender, fork),
        };
        known.map_or_else(|| self.pick_by_search(next, choices, role), Ok)
    }

    #[cold]
    fn pick_by_search(&mut self, next: StateId, choices: Pair<Choice>, role: Role) -> Result<(Slot, Choice)> {
        let fork = self.engine.choices[role].fork(choices[role]).clone();
        let (mut best, mut best_value) = ((Slot::UNKNOWN, choices[role]), Value::default());
        for &option in &*fork.options {
            let (slot, tie) = (self.slot(next, choices.with(role, option))?, self.strategy.tie);
            let value = self.value(slot);
            if best.0 == Slot::UNKNOWN || value.beats(&best_value, fork.chooser, tie) {
                (best, best_value) = ((slot, option), *value);
            }
        }
        Ok(best)
    }

    fn value(&mut self, slot: Slot) -> &Value {
        if slot.is_open() {
            self.guesses += 1;
            &self.layers.entries[slot.place()].value
        } else {
            &self.strategy.values[slot.place()]
        }
    }

    fn slot(&mut self, next: StateId, choices: Pair<Choice>) -> Result<Slot> {
        match self.strategy.get(next, choices) {
            Some(slot) => Ok(slot),
            None => self.work_out(next, choices),
        }
    }

    fn work_out(&mut self, next: StateId, choices: Pair<Choice>) -> Result<Slot> {
        let Some(role) = undecided(choices) else {
            return self.visit(StateId { armies: Pair::from_fn(|role| choices[role].place()), ..next });
        };
        let guesses = self.guesses;
        let (slot, _) = self.pick(next, choices, role)?;
        if self.guesses == guesses && !choices[role.enemy()].is_fork() {
            self.strategy.set(next, choices, slot, self.engine.budget);
        }
        Ok(slot)
    }

    /// Follows the steps that leave nothing open, up to an ending or an entry.
    fn visit(&mut self, first: StateId) -> Result<Slot> {
        let mut state = first;
        let slot = loop {
            self.engine.budget.spend(cost::STATE);
            let Some(node) = self.engine.node(state) else {
                self.engine.budget.check()?;
                state = self.engine.next_round(state);
                continue;
            };
            if !matches!(node, Node::Forced(Pair([None, None]), _))
                && let Some(slot) = self.strategy.get(state, settled(state))
            {
                break slot;
            }
            match moves(self.engine, state, node, breadth_in(self.engine, state.round))? {
                Moves::Go(next) => state = next,
                Moves::Open(next, dice) => break self.enter(state, next, dice)?,
                Moves::End(ending, left) => {
                    let value = value_of_ending(self.engine, self.payoff, ending, left);
                    break self.strategy.keep(value, self.engine.budget);
                }
            }
        };
        self.record(first, slot);
        Ok(slot)
    }

    fn record(&mut self, state: StateId, slot: Slot) {
        self.strategy.set(state, settled(state), slot, self.engine.budget);
        if slot.is_open() {
            self.opened.push((state, slot));
        }
    }

    /// Adds a state to the layer in hand, or else solves a new layer for it.
    fn enter(&mut self, state: StateId, next: StateId, dice: Dice) -> Result<Slot> {
        let budget = self.engine.budget;
        let ranks = (state.round == self.engine.repeating_round()).then(|| self.engine.ranks(state.armies));
        let (first, links, opened, guesses) =
            (self.layers.entries.len(), self.layers.links.len(), self.opened.len(), self.guesses);
        let (value, gain) = Default::default();
        self.layers.entries.push(Entry {
            next,
            dice,
            value,
            gain,
            leak: 0.0,
            links: 0..0,
            has_guessed: true,
        });
        self.record(state, Slot::open(first));
        budget.spend(3 * cost::LOOKUP);
        budget.check_holding(40 * first + 2 * links)?;
        if ranks.is_some() && self.waiting.last() == Some(&ranks) {
            return Ok(Slot::open(first));
        }
        if self.waiting.len() == DEEPEST {
            self.too_deep = Some(state);
            return Err(limits::WORK.exhausted());
        }
        self.waiting.push(ranks);
        self.solve_layer(first)?;
        self.waiting.pop();

        let known = self.strategy.values.len();
        for entry in self.layers.entries.drain(first..) {
            self.strategy.keep(entry.value, budget);
        }
        for (state, slot) in self.opened.drain(opened..) {
            self.strategy.set(state, settled(state), Slot::known(known + slot.place() - first), budget);
        }
        self.layers.links.truncate(links);
        self.guesses = guesses;
        Ok(Slot::known(known))
    }

    /// Policy iteration: the choices are made by the values so far, and valued exactly, until nothing changes.
    fn solve_layer(&mut self, first: usize) -> Result<()> {
        for revision in 0..10 * BOLD_REVISIONS {
            let (mut place, mut guessed) = (first, Vec::new());
            while place < self.layers.entries.len() {
                if self.layers.entries[place].has_guessed {
                    self.weigh(place)?;
                }
                place += 1;
            }
            let Self { engine, payoff, layers, strategy, .. } = self;
            if layers.entries[first..].iter().any(|entry| entry.has_guessed) {
                guessed.extend(layers.entries[first..].iter().map(|entry| entry.value));
            }
            layers.solve(first, engine.budget, &mut |armies| {
                let left = engine.aftermath(armies);
                value_of_ending(engine, payoff, Ending::Stalemate, left)
            })?;
            let entries = layers.entries[first..].iter_mut().zip(&guessed);
            if layers_agree(entries, strategy.tie, revision >= BOLD_REVISIONS) {
                break;
            }
        }
        Ok(())
    }

    /// Makes an entry's choices, and sorts its outcomes into its links and its leak.
    fn weigh(&mut self, place: usize) -> Result<()> {
        let (Entry { next, dice, .. }, before, guesses) =
            (&self.layers.entries[place], self.outcomes.len(), self.guesses);
        self.list_outcomes(*next, &dice.clone())?;
        let (Layers { entries, links, .. }, mut gain, mut leak) = (&mut self.layers, Value::default(), 0.0);
        let first_link = links.len();
        for &(chance, slot, _) in &self.outcomes[before..] {
            if slot.is_open() {
                links.push((slot.place(), chance));
            } else {
                gain.add(chance, &self.strategy.values[slot.place()]);
                leak += chance;
            }
        }
        self.outcomes.truncate(before);
        let entry = &mut entries[place];
        (entry.gain, entry.leak, entry.links) = (gain, leak, first_link..links.len());
        entry.has_guessed = self.guesses != guesses;
        self.engine.budget.check()
    }
}

/// Whether the entries' values are what was guessed. If not, and they are `cautious`, they go back halfway to that.
fn layers_agree<'e>(
    entries: impl Iterator<Item = (&'e mut Entry, &'e Value)>,
    tie: f64,
    cautious: bool,
) -> bool {
    entries.fold(true, |agree, (entry, guess)| {
        let value = entry.value;
        if cautious {
            entry.value.add(-0.5, &value);
            entry.value.add(0.5, guess);
        }
        agree && value.is_as_good_as(guess, tie)
    })
}
