//! Plays a strategy many times with a fixed run of dice, to see which armies matter. That only steers the working sets: no
//! figure of a result comes from here.

use super::attempt::Solved;
use crate::dice::slot;
use crate::engine::backward::{Strategy, route};
use crate::engine::cache::{ArmyId, Choice, Fork, Position, Standing, WorkingSet, position_of};
use crate::engine::context::Engine;
use crate::engine::cycles::is_better;
use crate::engine::outcomes::{Dice, Move, Outcomes};
use crate::engine::state::{Start, StateId};
use crate::error::Result;
use crate::error::budget::{cost, search};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

/// In every other playout, one player makes so many of its moves otherwise, though it has better. The answers to those moves
/// are then kept too.
const STRAYING: f64 = 0.4;
/// A visit counts by what is at stake, and at least this much.
const LEAST_STAKE: f64 = 1e-3;

/// For one side, by the index of a composition, and on average for each playout.
#[derive(Default)]
pub struct Findings {
    visits: Vec<f64>,
    /// By how much it was better than the best that is kept.
    gains: Vec<f64>,
}

pub struct Playouts<'p, 'a> {
    engine: &'p mut Engine<'a>,
    strategy: &'p Strategy,
    /// In the playout in hand.
    strayer: Option<Role>,
    findings: Pair<Findings>,
    /// That of the payoff.
    scale: f64,
    seed: u64,
}

impl Findings {
    /// Keeps the compositions that gained more than `least`.
    pub fn teach(&self, set: &mut WorkingSet, least: f64) {
        set.visit(&self.visits);
        let gainful = self.gains.iter().enumerate().filter(|gain| *gain.1 > least);
        gainful.for_each(|(index, &gain)| set.keep(index, gain));
    }
}

impl<'p, 'a> Playouts<'p, 'a> {
    pub fn run(
        engine: &'p mut Engine<'a>,
        &Solved { ref strategy, work, .. }: &'p Solved,
        starts: &[Start],
        scale: f64,
    ) -> Result<Pair<Findings>> {
        let (budget, mut count) = (engine.budget, 0);
        let (end, mut playouts) = (
            budget.spent() + work / search::PARTS_FOR_PLAYOUTS,
            Self { engine, strategy, strayer: None, findings: Pair::default(), scale, seed: work },
        );
        while count < search::FEWEST_PLAYOUTS || (count < search::MOST_PLAYOUTS && budget.spent() < end) {
            playouts.strayer = [None, Some(Attacker), None, Some(Defender)][count % 4];
            let start = playouts.draw(starts);
            playouts.play(StateId::opening(start))?;
            count += 1;
        }
        for Findings { visits, gains } in &mut playouts.findings.0 {
            visits.iter_mut().chain(gains).for_each(|sum| *sum /= count as f64);
        }
        Ok(playouts.findings)
    }

    /// From 0 up to 1, by Knuth's linear congruential generator.
    fn random(&mut self) -> f64 {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 11) as f64 / (1u64 << 53) as f64
    }

    /// While a player strays, the unlikely comes up more often too.
    fn draw<T: Copy>(&mut self, weighted: &[(T, f64)]) -> T {
        let weight = if self.strayer.is_some() { f64::sqrt } else { std::convert::identity };
        let mut left = self.random() * weighted.iter().map(|item| weight(item.1)).sum::<f64>();
        let is_drawn = |item: &&(T, f64)| {
            left -= weight(item.1);
            left < 0.0
        };
        weighted.iter().find(is_drawn).unwrap_or(&weighted[0]).0
    }

    fn play(&mut self, mut state: StateId) -> Result<()> {
        let (play, mut stake) = (self.strategy.play, 0.0);
        for _ in 0..search::LONGEST_PLAYOUT {
            self.engine.budget.spend(2 * cost::LOOKUP);
            state = match route(self.engine, self.strategy, state)? {
                Move::Go(next) => next,
                Move::Branch(next, dice) => {
                    let outcomes = self.engine.outcomes(&dice, next, play)?;
                    let next = StateId { armies: self.choose_both(next, &outcomes), ..next };
                    // What is at stake shows in how far the last rolls have moved the value.
                    let swing = (self.strategy.value(next) - self.strategy.value(state)).abs();
                    stake = if matches!(dice, Dice::None(_)) { stake } else { swing.max(stake / 2.0) };
                    for role in Role::BOTH.into_iter().filter(|&role| next.armies[role] != state.armies[role])
                    {
                        let index = self.index(role, next.armies[role]);
                        *slot(&mut self.findings[role].visits, index) += stake / self.scale + LEAST_STAKE;
                    }
                    next
                }
                Move::End(..) => break,
            };
        }
        Ok(())
    }

    fn choose_both(&mut self, next: StateId, outcomes: &Outcomes) -> Position {
        let strategy = self.strategy;
        let mut choices = match outcomes {
            Outcomes::Together(all) => self.draw(all),
            Outcomes::Look(draw, look) => {
                self.engine.budget.spend(2 * look.work());
                self.draw(&look.spread(draw, strategy.values(next, look), &mut |_, _| 0))
            }
            Outcomes::Apart(Pair([on_attacker, on_defender])) => {
                let mut choices = Pair([self.draw(on_attacker), self.draw(on_defender)]);
                if self.engine.plan.attacker_rolls_first {
                    let worth = |engine: &Engine, option| {
                        engine.budget.spend(cost::OUTCOME * on_attacker.len());
                        strategy.worth_before_roll(&engine.choices, next, on_attacker, option)
                    };
                    choices[Defender] = Choice::of(self.choose(Defender, choices[Defender], &worth));
                }
                choices
            }
        };
        for role in [Attacker, Defender] {
            let (before, open) = (choices, choices[role]);
            let army = self.choose(role, open, &|engine, option| {
                strategy.worth(&engine.choices, next, before.with(role, option))
            });
            choices[role] = Choice::of(army);
        }
        position_of(choices)
    }

    fn index(&mut self, role: Role, army: ArmyId) -> usize {
        self.engine.choices[role].composition(&self.engine.armies[role], army)
    }

    /// Any option that a held player has. One that picks the losses favours those that play has reached.
    fn stray(&mut self, role: Role, Fork { chooser, options, .. }: &Fork) -> Choice {
        let (choices, side, mut weighted) =
            (&mut self.engine.choices[role], &self.engine.armies[role], Vec::new());
        for (index, &option) in options.iter().enumerate() {
            if *chooser != side.picker() {
                weighted.push((option, 1.0));
            } else if index == 0 || choices.standing(side, option) == Standing::Kept {
                weighted.push((option, LEAST_STAKE / 10.0 + choices.visits(option)));
            }
        }
        self.draw(&weighted)
    }

    /// Makes the choices on the way to one side's army.
    fn choose(&mut self, role: Role, mut choice: Choice, worth: &dyn Fn(&Engine, Choice) -> f64) -> ArmyId {
        let mut gain = 0.0_f64;
        while choice.is_fork() {
            let fork = self.engine.choices[role].fork(choice).clone();
            self.engine.budget.spend(cost::LOOKUP + 2 * cost::OUTCOME * fork.options.len());
            if self.strayer == Some(fork.chooser) && self.random() < STRAYING {
                choice = self.stray(role, &fork);
                continue;
            }
            let first = (fork.options[0], worth(self.engine, fork.options[0]));
            let (mut best, mut best_kept) = (first, first);
            for &option in &fork.options[1..] {
                let value = worth(self.engine, option);
                if is_better(fork.chooser, value, best.1) {
                    best = (option, value);
                }
                if is_better(fork.chooser, value, best_kept.1)
                    && self.engine.choices[role].standing(&self.engine.armies[role], option) == Standing::Kept
                {
                    best_kept = (option, value);
                }
            }
            // A move that gains little may never be kept.
            if (best.1 - best_kept.1).abs() < search::SMALL_GAIN * self.scale && self.random() < 0.5 {
                best = best_kept;
            }
            if self.strayer != Some(fork.chooser) {
                gain = gain.max((best.1 - best_kept.1).abs());
            }
            choice = best.0;
        }
        if gain > 0.0 {
            let index = self.index(role, choice.index());
            *slot(&mut self.findings[role].gains, index) += gain;
        }
        choice.index()
    }
}
