//! Makes a strategy's choices. The tables settle nearly all of them. Where options have the same payoff, their
//! [`TieBreak`]s are worked out on demand, so only for the states that play reaches through such a tie.

use super::landing::route;
use super::strategy::Strategy;
use super::table::best;
use super::tie_break::TieBreak;
use crate::dice::slot;
use crate::engine::cache::{Choice, Fork, Position, Roll, position_of, settled, undecided};
use crate::engine::context::Engine;
use crate::engine::cycles::{Equations, Term};
use crate::engine::look::{Draw, Look};
use crate::engine::outcomes::{Move, Outcomes};
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::{cost, share};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::plan::Ending;

/// The choices on a cycle are made anew by its values at most so often.
const MOST_REVISIONS: usize = 20;

/// The slot of a state in the layer in hand has this bit, and its index there.
const IN_LAYER: u32 = 1 << 31;
/// The slot of a state that waits its turn.
const WANTED: u32 = u32::MAX;

pub struct Referee<'r, 'a> {
    pub engine: &'r mut Engine<'a>,
    pub strategy: &'r mut Strategy,
    /// States of one round and one pair of ranks, which may lead to each other, with their tie-breaks so far.
    layer: Vec<(StateId, TieBreak)>,
    /// The states whose tie-breaks were needed, but are not known yet.
    wanted: Vec<StateId>,
    /// How often a choice has been made by one that is not final.
    guesses: usize,
    equations: Equations,
}

/// A tie-break, and the state's index in the layer in hand if it is only a guess.
type Found = (TieBreak, Option<usize>);

/// Gives the armies that the option with some index brings to the next step, with their chances.
type Follow<'f, R> = &'f dyn Fn(&mut R, usize) -> Vec<(Position, f64)>;

impl<'r, 'a> Referee<'r, 'a> {
    pub fn new(engine: &'r mut Engine<'a>, strategy: &'r mut Strategy) -> Self {
        Self {
            engine,
            strategy,
            layer: Vec::new(),
            wanted: Vec::new(),
            guesses: 0,
            equations: Equations::default(),
        }
    }

    /// The armies that dice lead to at the step of `next`, with every choice made.
    pub fn choose(&mut self, next: StateId, outcomes: &Outcomes) -> Result<Vec<(Position, f64)>> {
        self.once_known(true, |referee| referee.choose_by_guess(next, outcomes))
    }

    /// The mean tie-break of the same.
    pub fn tie_break(&mut self, next: StateId, outcomes: &Outcomes) -> Result<TieBreak> {
        self.once_known(false, |referee| {
            let chosen = referee.choose_by_guess(next, outcomes);
            referee.mean(next, &chosen)
        })
    }

    /// Does a task again until it has lacked no tie-break. Those that it lacks are worked out in between, with a stack in
    /// place of recursion, since a battle may have thousands of rounds. A task that `only_chooses` needs none once the
    /// limit on work is past.
    fn once_known<T>(&mut self, only_chooses: bool, task: impl Fn(&mut Self) -> T) -> Result<T> {
        loop {
            let result = task(self);
            if self.wanted.is_empty() {
                return Ok(result);
            }
            let mut stack = Vec::new();
            loop {
                for state in std::mem::take(&mut self.wanted) {
                    *self.slot(state) = 0;
                    stack.push(state);
                }
                let Some(&state) = stack.last().filter(|_| !(only_chooses && self.is_past_limit())) else {
                    break;
                };
                if *self.slot(state) != 0 || self.solve_layer(state)? {
                    stack.pop();
                }
            }
        }
    }

    fn is_past_limit(&self) -> bool {
        self.strategy.ties.work > self.engine.budget.share(share::TIES)
    }

    fn slot(&mut self, state: StateId) -> &mut u32 {
        self.slot_of(state, settled(state.armies)).expect("the state has been solved")
    }

    #[inline]
    fn slot_of(&mut self, at: StateId, choices: Pair<Choice>) -> Option<&mut u32> {
        let Strategy { tables, ties, .. } = &mut *self.strategy;
        let (table, slots) = (&tables.all[tables.index(at)], slot(&mut ties.slots, tables.index(at)));
        let cell = table.cell(choices)?;
        if slots.is_empty() {
            *slots = vec![0; table.cells.len()];
        }
        Some(&mut slots[cell])
    }

    #[inline]
    fn find(&mut self, state: StateId) -> Found {
        let slot = *self.slot(state);
        let index = match slot {
            WANTED => return (TieBreak::default(), None),
            0 if self.is_in_layer(state) => {
                *self.slot(state) = IN_LAYER | self.layer.len() as u32;
                self.layer.push((state, TieBreak::default()));
                self.layer.len() - 1
            }
            0 => {
                *self.slot(state) = WANTED;
                self.wanted.push(state);
                return (TieBreak::default(), None);
            }
            slot if slot & IN_LAYER != 0 => (slot & !IN_LAYER) as usize,
            slot => return (self.strategy.ties.known[slot as usize - 1], None),
        };
        (self.layer[index].1, Some(index))
    }

    fn is_in_layer(&self, state: StateId) -> bool {
        let of = |state: StateId| (state.round, self.engine.ranks(state.armies));
        self.layer.first().is_some_and(|first| of(first.0) == of(state))
    }

    fn mean(&mut self, next: StateId, chosen: &[(Position, f64)]) -> TieBreak {
        let mut mean = TieBreak::default();
        for &(armies, chance) in chosen {
            let (found, guess) = self.find(StateId { armies, ..next });
            self.guesses += usize::from(guess.is_some() || !self.wanted.is_empty());
            mean.add(chance, &found);
        }
        mean
    }

    /// Works out the tie-breaks of a state and of those in its layer that it leads to, unless they need others first.
    fn solve_layer(&mut self, first: StateId) -> Result<bool> {
        *self.slot(first) = IN_LAYER;
        self.layer.push((first, TieBreak::default()));
        let (mut sums, mut links) = (Vec::new(), Vec::new());
        for _ in 0..MOST_REVISIONS {
            let guesses = self.guesses;
            sums.clear();
            links.clear();
            while let Some(&(state, _)) = self.layer.get(sums.len()) {
                let (sum, leak) = self.weigh(state, &mut links)?;
                sums.push((sum, leak, links.len()));
            }
            if !self.wanted.is_empty() {
                break;
            }
            let has_changed = self.solve_equations(&sums, &links)?;
            if self.guesses == guesses || !has_changed {
                break;
            }
        }
        let is_solved = self.wanted.is_empty();
        for (state, found) in std::mem::take(&mut self.layer) {
            self.strategy.ties.known.extend(is_solved.then_some(found));
            *self.slot(state) = if is_solved { self.strategy.ties.known.len() as u32 } else { 0 };
            self.engine.budget.keep(if is_solved { size_of::<TieBreak>() } else { 0 });
        }
        Ok(is_solved)
    }

    /// The sum of chance times tie-break over a state's outcomes outside the layer, and their chance. The rest are links.
    fn weigh(&mut self, state: StateId, links: &mut Vec<(usize, f64)>) -> Result<(TieBreak, f64)> {
        let (play, before) = (self.strategy.play, self.engine.budget.spent());
        let (mut sum, mut leak) = (TieBreak::default(), 0.0);
        let (next, chosen) = match route(self.engine, self.strategy, state)? {
            Move::End(ending, left) => return Ok((at_ending(self.engine, ending, left), 1.0)),
            Move::Go(next) => (next, vec![(next.armies, 1.0)]),
            Move::Branch(next, dice) => match self.engine.outcomes(&dice, next, play)? {
                Outcomes::Apart(rolls) if play.is_scripted() => {
                    (next, self.add_known(next, &rolls, &mut sum, &mut leak))
                }
                outcomes => (next, self.choose_by_guess(next, &outcomes)),
            },
        };
        for &(armies, chance) in &chosen {
            match self.find(StateId { armies, ..next }) {
                (_, Some(index)) => links.push((index, chance)),
                (found, None) => {
                    sum.add(chance, &found);
                    leak += chance;
                }
            }
        }
        self.engine.budget.spend(2 * cost::LOOKUP + cost::OUTCOME * chosen.len());
        self.strategy.ties.work += self.engine.budget.spent() - before;
        self.engine.budget.check().map(|()| (sum, leak))
    }

    /// Scripts leave nothing to choose, so most of a roll's outcomes can be added up row by row. Returns the others.
    fn add_known(
        &self,
        next: StateId,
        rolls: &Pair<Roll>,
        sum: &mut TieBreak,
        leak: &mut f64,
    ) -> Vec<(Position, f64)> {
        let (Strategy { tables, ties, .. }, mut others) = (&*self.strategy, Vec::new());
        let (table, slots) = (
            &tables.all[tables.index(next)],
            ties.slots.get(tables.index(next)).map_or(&[][..], Vec::as_slice),
        );
        for &(attacker, chance) in rolls[Attacker].iter().filter(|outcome| outcome.1 > 0.0) {
            let row = table.axes[Attacker].index_of(attacker) * table.width();
            for &(defender, other) in rolls[Defender].iter().filter(|outcome| outcome.1 > 0.0) {
                match slots.get(row + table.axes[Defender].index_of(defender)) {
                    Some(&slot) if slot != 0 && slot & IN_LAYER == 0 => {
                        sum.add(chance * other, &ties.known[slot as usize - 1]);
                        *leak += chance * other;
                    }
                    _ => others.push((Pair([attacker.index(), defender.index()]), chance * other)),
                }
            }
        }
        self.engine.budget.spend(cost::SCATTER * rolls[Attacker].len() * rolls[Defender].len());
        others
    }

    /// Gives the layer the tie-breaks of the choices as they stand, and says whether that changed any.
    fn solve_equations(&mut self, sums: &[(TieBreak, f64, usize)], links: &[(usize, f64)]) -> Result<bool> {
        let Self { engine, layer, equations, .. } = self;
        let (mut first, mut solved, budget) = (0, vec![TieBreak::default(); layer.len()], engine.budget);
        equations.reset(layer.len());
        for (unknown, &(_, leak, end)) in sums.iter().enumerate() {
            let mut terms = equations.begin(None);
            terms.add_known(0.0, leak);
            links[first..end]
                .iter()
                .for_each(|&(other, chance)| equations.add(&mut terms, chance, Term::Unknown(other)));
            equations.define(unknown, terms);
            first = end;
        }
        for part in 0..TieBreak::default().0.len() {
            sums.iter().enumerate().for_each(|(unknown, sum)| equations.set_known(unknown, sum.0.0[part]));
            equations.solve(0.0, budget, &mut |unknown| {
                let left = engine.aftermath(layer[unknown].0.armies);
                at_ending(engine, Ending::Stalemate, left).0[part]
            })?;
            solved.iter_mut().zip(&equations.values).for_each(|(own, &value)| own.0[part] = value);
        }
        let has_changed = layer.iter().zip(&solved).any(|(old, new)| !old.1.is_as_good_as(new));
        layer.iter_mut().zip(solved).for_each(|(old, new)| old.1 = new);
        Ok(has_changed)
    }

    fn choose_by_guess(&mut self, next: StateId, outcomes: &Outcomes) -> Vec<(Position, f64)> {
        let mut chosen = Vec::new();
        match outcomes {
            Outcomes::Together(all) => {
                chosen.extend(all.iter().map(|&(choices, chance)| (self.pick(next, choices), chance)));
            }
            Outcomes::Look(draw, look) => {
                self.engine.budget.spend(look.work());
                chosen = self.look(next, look, draw);
            }
            Outcomes::Apart(Pair([on_attacker, on_defender])) => {
                chosen.reserve(on_attacker.len() * on_defender.len());
                for &(mut defender, chance) in on_defender.iter().filter(|outcome| outcome.1 > 0.0) {
                    if self.engine.plan.attacker_rolls_first {
                        defender = self.pick_before_roll(next, on_attacker, defender);
                    }
                    for &(attacker, other) in on_attacker.iter().filter(|outcome| outcome.1 > 0.0) {
                        chosen.push((self.pick(next, Pair([attacker, defender])), chance * other));
                    }
                }
            }
        }
        self.engine.budget.spend(cost::OUTCOME * chosen.len());
        chosen
    }

    /// The armies that dice on the table come to at the step of `at`.
    fn look(&mut self, at: StateId, look: &Look, draw: &Draw) -> Vec<(Position, f64)> {
        let left = look.spread(draw, self.strategy.values(at, look), &mut |chooser, tied| {
            let follow = |referee: &mut Self, index: usize| {
                referee.engine.budget.spend(look.cells());
                referee.strategy.ties.work += look.cells() as u64;
                referee.look(at, look, &tied[index])
            };
            self.break_tie(chooser, 0..tied.len(), &follow, at)
        });
        left.into_iter().map(|(choices, chance)| (self.pick(at, choices), chance)).collect()
    }

    /// The armies that these choices come to at the step of `at`.
    #[inline]
    fn pick(&mut self, at: StateId, choices: Pair<Choice>) -> Position {
        let Some(role) = undecided(choices) else { return position_of(choices) };
        let step = self.strategy.tables.index(at);
        if let Some(&mut cell) = self.slot_of(at, choices).filter(|cell| **cell != 0) {
            return position_of(self.strategy.tables.all[step].choices(cell as usize - 1));
        }
        let (guesses, fork) = (self.guesses, self.engine.choices[role].fork(choices[role]).clone());
        let worths = fork
            .options
            .iter()
            .map(|&option| self.strategy.worth(&self.engine.choices, at, choices.with(role, option)));
        let worths: Vec<f64> = worths.collect();
        let pick =
            |referee: &mut Self, index: usize| referee.pick(at, choices.with(role, fork.options[index]));
        let follow = |referee: &mut Self, index| vec![(pick(referee, index), 1.0)];
        let best = self.best_option(&fork, &worths, &follow, at);
        let armies = pick(self, best);
        if self.guesses == guesses {
            let cell = self.strategy.tables.all[step].cell(settled(armies)).map_or(0, |cell| cell as u32 + 1);
            self.slot_of(at, choices).into_iter().for_each(|slot| *slot = cell);
        }
        armies
    }

    /// The defender's army, where it is chosen before the dice that hit the attacker's.
    fn pick_before_roll(&mut self, at: StateId, on_attacker: &Roll, defender: Choice) -> Choice {
        if !defender.is_fork() {
            return defender;
        }
        let fork = self.engine.choices[Defender].fork(defender).clone();
        let worths = fork
            .options
            .iter()
            .map(|&it| self.strategy.worth_before_roll(&self.engine.choices, at, on_attacker, it));
        let worths: Vec<f64> = worths.collect();
        self.engine.budget.spend(cost::OUTCOME * worths.len() * on_attacker.len());
        let follow = |referee: &mut Self, index: usize| {
            let army = referee.pick_before_roll(at, on_attacker, fork.options[index]);
            let each = on_attacker.iter().filter(|it| it.1 > 0.0);
            each.map(|&(attacker, chance)| (referee.pick(at, Pair([attacker, army])), chance)).collect()
        };
        let best = self.best_option(&fork, &worths, &follow, at);
        self.pick_before_roll(at, on_attacker, fork.options[best])
    }

    /// The index of a fork's best option. A side retreats only for a better payoff, and staying is first.
    fn best_option(&mut self, fork: &Fork, worths: &[f64], follow: Follow<Self>, at: StateId) -> usize {
        self.engine.budget.spend(cost::LOOKUP + cost::OUTCOME * worths.len());
        let (most, tie) = (best(fork.chooser, worths.iter().copied()), self.strategy.tie);
        let tied = (0..worths.len()).filter(|&index| (worths[index] - most).abs() <= tie);
        self.break_tie(fork.chooser, tied.take(if fork.is_retreat { 1 } else { usize::MAX }), follow, at)
    }

    /// The best of the options that have the same payoff. Past the limit on work, it is the first.
    fn break_tie(
        &mut self,
        chooser: Role,
        tied: impl Iterator<Item = usize>,
        follow: Follow<Self>,
        at: StateId,
    ) -> usize {
        let mut tied = tied.peekable();
        let mut chosen = tied.next().expect("one option is the best");
        if tied.peek().is_none() || self.is_past_limit() {
            return chosen;
        }
        let mut tie_break = |index| {
            self.strategy.ties.work += cost::LOOKUP as u64;
            let arrivals = follow(self, index);
            self.mean(at, &arrivals)
        };
        let mut so_far = tie_break(chosen);
        for index in tied {
            let found = tie_break(index);
            if found.beats(&so_far, chooser) {
                (chosen, so_far) = (index, found);
            }
        }
        chosen
    }
}

fn at_ending(engine: &Engine, ending: Ending, armies: Position) -> TieBreak {
    let spent = Role::BOTH.into_iter().flat_map(|role| &engine.army(armies, role).roster.spent);
    let owners = spent.map(|&card| engine.plan.effects[usize::from(card)].owner);
    let cards = owners.fold(0.0, |sum, owner| if owner == Attacker { sum - 1.0 } else { sum + 1.0 });
    let [attacker, defender] = [Ending::AttackerWins, Ending::DefenderWins].map(|win| (ending == win).into());
    TieBreak([
        attacker,
        defender,
        engine.swing(armies),
        cards,
        engine.succeeds(Attacker, ending, armies).into(),
    ])
}
