//! Plays a strategy many times with a fixed run of dice, to see which armies matter. That only steers the working sets: no
//! figure of a result comes from here.

use crate::dice::slot;
use crate::engine::backward::{Bounds, Landing, Strategy};
use crate::engine::cache::{ArmyId, Choice, Position, Standing, WorkingSet, position_of};
use crate::engine::context::Engine;
use crate::engine::cycles::is_better;
use crate::engine::moves::Outcomes;
use crate::engine::state::{Start, StateId};
use crate::error::Result;
use crate::error::budget::cost;
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};

const FEWEST: usize = 300;
const MOST: usize = 5000;
/// A playout that is this long has no end, or has seen all that it will.
const MOST_STEPS: usize = 300;
/// The side that is held makes another of its moves so often, as its own reply may. The answers to those are then kept too.
const STRAYING: f64 = 0.3;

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
    /// The side whose armies may be more than those that are kept.
    free: Option<Role>,
    findings: Pair<Findings>,
    seed: u64,
}

impl Findings {
    /// Keeps the compositions that gained more than `least`.
    pub fn teach(&self, set: &mut WorkingSet, least: f64) {
        self.visits.iter().enumerate().for_each(|(index, &visits)| set.visit(index, visits));
        let gainful = self.gains.iter().enumerate().filter(|gain| *gain.1 > least);
        gainful.for_each(|(index, _)| set.raise(index, Standing::Kept));
    }
}

impl<'p, 'a> Playouts<'p, 'a> {
    /// `work` is what the strategy took, of which they take about a quarter.
    pub fn run(
        engine: &'p mut Engine<'a>,
        strategy: &'p Strategy,
        starts: &[Start],
        free: Option<Role>,
        work: u64,
    ) -> Result<Pair<Findings>> {
        let (budget, mut count) = (engine.budget, 0);
        let (end, mut playouts) = (
            budget.spent() + work / 4,
            Self { engine, strategy, free, findings: Pair::default(), seed: work },
        );
        while count < FEWEST || (count < MOST && budget.spent() < end) {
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

    fn draw<T: Copy>(&mut self, weighted: &[(T, f64)]) -> T {
        let mut left = self.random() * weighted.iter().map(|item| item.1).sum::<f64>();
        let is_drawn = |item: &&(T, f64)| {
            left -= item.1;
            left < 0.0
        };
        weighted.iter().find(is_drawn).unwrap_or(&weighted[0]).0
    }

    fn play(&mut self, mut state: StateId) -> Result<()> {
        let play = self.strategy.play;
        for _ in 0..MOST_STEPS {
            self.engine.budget.spend(4 * cost::CELL);
            state = match Bounds::of(play).land(self.engine, state)? {
                Landing::At(next) => next,
                Landing::Branch(next, dice) => {
                    let outcomes = dice.outcomes(self.engine, next, play)?;
                    StateId { armies: self.choose_both(next, &outcomes), ..next }
                }
                Landing::End(..) | Landing::Known(_) => break,
            };
        }
        Ok(())
    }

    fn choose_both(&mut self, next: StateId, outcomes: &Outcomes) -> Position {
        let strategy = self.strategy;
        let mut choices = match outcomes {
            Outcomes::Together(all) => self.draw(all),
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
            if army != next.armies[role] {
                let index = self.index(role, army);
                *slot(&mut self.findings[role].visits, index) += 1.0;
            }
        }
        position_of(choices)
    }

    fn index(&mut self, role: Role, army: ArmyId) -> usize {
        self.engine.choices[role].composition(&self.engine.armies[role], army)
    }

    /// Makes the choices on the way to one side's army.
    fn choose(&mut self, role: Role, mut choice: Choice, worth: &dyn Fn(&Engine, Choice) -> f64) -> ArmyId {
        let (mut gain, replier) = (0.0_f64, self.free.map(|free| self.engine.armies[free].picker()));
        while choice.is_fork() {
            let fork = self.engine.choices[role].fork(choice).clone();
            self.engine.budget.spend(cost::LOOKUP + 2 * cost::OUTCOME * fork.options.len());
            if replier == Some(fork.chooser.enemy()) && self.random() < STRAYING {
                let (choices, set) = (&self.engine.choices[role], self.engine.choices[role].working_set());
                let weight = |option: Choice| 0.3 + set.visits(choices.first_army(option));
                let weighted: Vec<_> = fork.options.iter().map(|&option| (option, weight(option))).collect();
                choice = self.draw(&weighted);
                continue;
            }
            let first = worth(self.engine, fork.options[0]);
            let (mut best, mut best_kept) = ((fork.options[0], first), first);
            for &option in &fork.options[1..] {
                let value = worth(self.engine, option);
                if is_better(fork.chooser, value, best.1) {
                    best = (option, value);
                }
                if is_better(fork.chooser, value, best_kept)
                    && self.engine.choices[role].standing(&self.engine.armies[role], option) == Standing::Kept
                {
                    best_kept = value;
                }
            }
            if self.free == Some(role) && replier == Some(fork.chooser) {
                gain = gain.max((best.1 - best_kept).abs());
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
