//! Values the moves that a player is offered. Those that the solve has left out take a further solve, from here on.

use crate::engine::backward::{Bounds, Referee, Strategy, TieBreak, lay_out};
use crate::engine::cache::{Armies, ArmyId, Choice, Choices, Roll, Scope};
use crate::engine::context::Engine;
use crate::engine::cycles::is_better;
use crate::engine::outcomes::Outcomes;
use crate::engine::payoff::Payoff;
use crate::engine::state::StateId;
use crate::error::Result;
use crate::error::budget::{OPTIONS_WORK, PARTS_FOR_OPTIONS, cost, size};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

/// What the battle is worth from some point on.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub payoff: f64,
    /// The payoff where that is a chance, and otherwise the attacker's chance of success.
    pub chance: f64,
}

#[derive(Clone, Copy)]
pub struct Appraisal {
    pub worth: Worth,
    pub tie_break: TieBreak,
}

pub struct Valuer<'v, 'a> {
    pub engine: &'v mut Engine<'a>,
    pub strategy: &'v mut Strategy,
    pub payoff: &'v mut dyn Payoff,
    /// The step at which the armies arrive.
    pub next: StateId,
}

/// A choice with no more options than a player is shown. The first are the nearest to the script's.
pub fn within_limit(side: &Armies, choices: &mut Choices, choice: Choice) -> Choice {
    if !choice.is_fork() || choices.fork(choice).options.len() <= size::MOST_OPTIONS {
        return choice;
    }
    let fork = choices.fork(choice).clone();
    choices.among(side, fork.chooser, fork.from, &fork.options[..size::MOST_OPTIONS], Scope::EVERY)
}

impl Appraisal {
    fn beats(&self, other: &Self, chooser: Role, breaks_ties: bool, tie: f64) -> bool {
        match self.worth.payoff - other.worth.payoff {
            gain if gain.abs() > tie => is_better(chooser, gain, 0.0),
            _ => breaks_ties && self.tie_break.beats(&other.tie_break, chooser),
        }
    }
}

impl Valuer<'_, '_> {
    /// Of dice whose outcomes the strategy must [cover](Self::cover).
    pub fn worth(&mut self, outcomes: &Outcomes) -> Result<Worth> {
        let payoff = self.strategy.mean(&self.engine.choices, self.next, outcomes);
        // Only a battle that is played for profit has a side that seeks its best retreat.
        let chance =
            if self.engine.retreater.is_some() { self.tie_break(outcomes)?.success() } else { payoff };
        Ok(Worth { payoff, chance })
    }

    fn tie_break(&mut self, outcomes: &Outcomes) -> Result<TieBreak> {
        Referee::new(self.engine, self.strategy).tie_break(self.next, outcomes)
    }

    /// The places of a player's moves, from the best down. The strategy must cover them.
    pub fn appraise(
        &mut self,
        chooser: Role,
        breaks_ties: bool,
        moves: &[Outcomes],
    ) -> Result<Vec<(usize, Appraisal)>> {
        let (mut ranked, tie) = (Vec::<(usize, Appraisal)>::new(), self.strategy.tie);
        for (place, outcomes) in moves.iter().enumerate() {
            let own = Appraisal { worth: self.worth(outcomes)?, tie_break: self.tie_break(outcomes)? };
            ranked.insert(
                ranked.partition_point(|it| !own.beats(&it.1, chooser, breaks_ties, tie)),
                (place, own),
            );
        }
        Ok(ranked)
    }

    /// The options of one side's fork, from the best down. `rolls` has what is in store for the other side.
    /// Where they are too many to value, those that are farthest from the script's are left out.
    pub fn rank(&mut self, rolls: &Pair<Roll>, side: Role, fork: Choice) -> Result<Vec<(Choice, Appraisal)>> {
        self.engine
            .budget
            .foresee(u64::from(self.engine.choices[side].paths(fork)) * 4 * cost::LOOKUP as u64)?;
        let fork = self.engine.choices[side].fork(fork).clone();
        let with = |options: &[Choice]| {
            rolls.clone().with(side, options.iter().map(|&option| (option, 1.0)).collect())
        };
        let threats = self.threats(rolls, side.enemy());
        let (mut options, mut further): (Vec<_>, Vec<_>) = fork
            .options
            .iter()
            .partition(|&&option| option == fork.options[0] || self.has(side, option, threats));
        let ties = if self.strategy.play.is_scripted() { cost::SCRIPTED_TIES } else { 1 };
        let most = ((OPTIONS_WORK + 3 * self.strategy.work) / ties)
            .min(self.engine.budget.left() / PARTS_FOR_OPTIONS);
        while !further.is_empty() && !self.cover_within(&with(&[&options[..], &further].concat()), most)? {
            further.truncate(further.len() / 4);
        }
        options.extend(further);
        self.cover(&with(&options))?;
        let moves: Vec<_> = options.iter().map(|&option| Outcomes::Apart(with(&[option]))).collect();
        // A side retreats only for a better payoff.
        let ranked = self.appraise(fork.chooser, !fork.is_retreat, &moves)?;
        Ok(ranked.into_iter().map(|(place, appraisal)| (options[place], appraisal)).collect())
    }

    /// Sees to it that the strategy has all the armies that these lead to.
    pub fn cover(&mut self, rolls: &Pair<Roll>) -> Result<()> {
        let budget = self.engine.budget;
        if self.cover_within(rolls, budget.left())? { Ok(()) } else { Err(budget.exhausted()) }
    }

    /// Likewise, unless that takes more than `most` steps.
    fn cover_within(&mut self, rolls: &Pair<Roll>, most: u64) -> Result<bool> {
        let threats = Pair::from_fn(|role| self.threats(rolls, role.enemy()));
        if Role::BOTH
            .into_iter()
            .all(|role| rolls[role].iter().all(|outcome| self.has(role, outcome.0, threats[role])))
        {
            return Ok(true);
        }
        let Pair([rows, columns]) = Pair::from_fn(|role| {
            let mut armies = Vec::new();
            rolls[role].iter().for_each(|outcome| self.add_armies(role, outcome.0, &mut armies));
            armies
        });
        // A table has every pair of its rows and columns.
        let first = Pair([rows[0], columns[0]]);
        let edges = rows
            .iter()
            .map(|&row| first.with(Attacker, row))
            .chain(columns.iter().map(|&column| first.with(Defender, column)));
        let roots: Vec<_> = edges.map(|armies| StateId { armies, ..self.next }).collect();
        let (bounds, budget, payoff) =
            (Bounds::of(self.strategy.play), self.engine.budget, &mut *self.payoff);
        let layout = budget.within(most, || lay_out(self.engine, &roots, bounds, payoff, most))?.flatten();
        let Some(layout) = layout else { return Ok(false) };
        self.strategy.release(budget);
        *self.strategy = layout.solve(self.engine, payoff)?;
        Ok(true)
    }

    fn threats(&self, rolls: &Pair<Roll>, role: Role) -> u64 {
        let (choices, side) = (&self.engine.choices[role], &self.engine.armies[role]);
        rolls[role].iter().fold(0, |all, outcome| all | choices.threats(side, outcome.0))
    }

    fn has(&self, role: Role, choice: Choice, threats: u64) -> bool {
        self.strategy.has(self.next, role, choice, threats)
            || (choice.is_fork()
                && self.engine.choices[role]
                    .fork(choice)
                    .options
                    .iter()
                    .all(|&option| self.has(role, option, threats)))
    }

    fn add_armies(&self, role: Role, choice: Choice, armies: &mut Vec<ArmyId>) {
        match choice.is_fork() {
            true => self.engine.choices[role]
                .fork(choice)
                .options
                .iter()
                .for_each(|&option| self.add_armies(role, option, armies)),
            false => armies.push(choice.index()),
        }
    }
}
