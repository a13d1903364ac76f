//! What a campaign comes to.

use std::ops::Range;

use serde::Serialize;

use crate::ask::{Assignment, Outcomes, SideResult};
use crate::dice::Band;
use crate::engine::{Endings, Engine, Proof};
use crate::input::Pair;
use crate::input::Role::{self, Attacker, Defender};
use crate::scenario::{Party, US};

/// The odds of a campaign, for the attacker of its first battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CampaignResult {
    /// The chance that we hold the last territory at the end.
    pub held: f64,
    /// The mean of their cost lost, less ours.
    pub expected_swing: f64,
    /// The first battle, and then each step.
    pub steps: Vec<StepResult>,
    /// The probability that pruning dropped, in all the steps.
    pub error_bound: f64,
    /// Where a side plays its best: the least and the most that `held` can be under perfect play, if that has been proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play_range: Option<[f64; 2]>,
    #[serde(skip)]
    pub(crate) proof: Proof,
    /// Not worked out from `held`, so that it tells a certainty from what rounds to one.
    #[serde(skip)]
    pub(crate) not_held: f64,
}

/// How a campaign stands after a step, and the step's battle, given that it is fought. If it never is, that is all 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct StepResult {
    /// The chance that it is fought.
    pub fought: f64,
    /// The chance that we hold the territory after it.
    pub held: f64,
    /// The mean of their cost lost, less ours, in the campaign so far.
    pub expected_swing: f64,
    /// How its battle ends.
    #[serde(flatten)]
    pub outcomes: Outcomes,
    /// The mean number of its rounds.
    pub expected_rounds: f64,
    /// What becomes of its attacker. Survivors of earlier steps have an entry for each group that their side has listed.
    pub attacker: SideResult,
    /// Likewise, of its defender.
    pub defender: SideResult,
    /// The probability that pruning dropped from its battle.
    pub error_bound: f64,
    /// Where a side plays its best: whether that was solved exactly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targeting: Option<Assignment>,
    /// For its attacker, in the whole campaign.
    #[serde(skip)]
    pub(crate) proof: Proof,
}

impl CampaignResult {
    pub(super) fn push(&mut self, step: StepResult, attacker: Party, held: f64) {
        let swing = step.fought * (step.defender.expected_cost_lost - step.attacker.expected_cost_lost);
        self.expected_swing += if attacker == US { swing } else { -swing };
        self.error_bound += step.fought * step.error_bound;
        self.proof = self.proof.plus(if attacker == US { 1.0 } else { -1.0 }, step.proof);
        self.held = held.min(1.0);
        let (fought, held, expected_swing) = (step.fought.min(1.0), self.held, self.expected_swing);
        self.steps.push(StepResult { fought, held, expected_swing, ..step });
    }
}

impl StepResult {
    /// Mixes in a battle that is fought with this chance, and whose mean losses the engine has overstated by `excess`.
    pub(super) fn add(
        &mut self,
        engine: &Engine,
        endings: &Endings,
        chance: f64,
        excess: Pair<f64>,
        shown: &Pair<Range<usize>>,
    ) {
        self.fought += chance;
        let share = chance / self.fought;
        let mix = |mean: &mut f64, value: f64| *mean += share * (value - *mean);
        let mix_lists = |means: &mut Vec<f64>, values: &[f64]| {
            means.resize(means.len().max(values.len()), 0.0);
            (0..).zip(means).for_each(|(at, mean)| mix(mean, values.get(at).copied().unwrap_or(0.0)));
        };
        let (own, new) = (&mut self.outcomes, Outcomes::new(engine, endings));
        mix(&mut own.attacker_wins, new.attacker_wins);
        mix(&mut own.defender_wins, new.defender_wins);
        mix(&mut own.both_destroyed, new.both_destroyed);
        mix(&mut own.attacker_retreats, new.attacker_retreats);
        mix(&mut own.defender_retreats, new.defender_retreats);
        mix(&mut own.stalemate, new.stalemate);
        mix(&mut own.success, new.success);
        new.captures.into_iter().for_each(|captures| mix(own.captures.get_or_insert(0.0), captures));
        mix(&mut self.expected_rounds, endings.rounds);
        mix(&mut self.error_bound, engine.pruner.dropped());
        self.proof = self.proof.plus(chance, engine.proof);
        self.targeting = self.targeting.filter(|&old| old == Assignment::Rule).or(Assignment::of(engine));

        let mut armies = Pair::<Band>::default();
        endings.for_each(&mut |_, left, mass| {
            Role::BOTH.into_iter().for_each(|role| armies[role].add(left[role], mass))
        });
        for (role, own) in [(Attacker, &mut self.attacker), (Defender, &mut self.defender)] {
            let new = SideResult::new(engine, role, &armies[role]).showing(shown[role].clone());
            mix_lists(&mut own.survivors, &new.survivors);
            mix_lists(&mut own.expected_survivors, &new.expected_survivors);
            own.survivors_by_group.resize(new.survivors_by_group.len(), Vec::new());
            own.survivors_by_group
                .iter_mut()
                .zip(&new.survivors_by_group)
                .for_each(|(own, new)| mix_lists(own, new));
            mix(&mut own.expected_cost_lost, (new.expected_cost_lost - excess[role]).max(0.0));
        }
    }
}
