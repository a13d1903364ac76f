//! The rules of a battle, defined once: a [`Plan`] of steps over a [`State`], and [`Field::next`], which plays one.
//! Nothing here knows the name of a game or a unit.

mod armies;
mod casualties;
mod choice;
mod dice_pool;
mod fates;
mod field;
mod force;
pub mod mechanics;
mod mixture;
mod roster;
mod salvo;
mod troops;

use std::rc::Rc;

pub use armies::{Armies, Army, ArmyId, Move, Trail, Trails};
pub use choice::{Branch, Choice};
pub use dice_pool::{Ration, Volley};
pub use fates::Fates;
pub use field::{Deliberation, Field, Verdict};
pub use force::{COMBAT, Force, Group, Roll, Rolls, Types};
pub use mixture::Mixture;
pub use roster::{Roster, Stance};
pub use salvo::{Exchange, Salvo, Shot};
pub use troops::Troop;

use crate::error::limits::{self, Limit};
use crate::error::{At, Result};
use crate::input::{Pair, Role};
use mechanics::{comparison, defenceless, effects, initiative, retreat};

#[derive(Default)]
pub struct Plan {
    pub forces: Pair<Force>,
    pub opening: Phase,
    /// Absent where round one is like the rest.
    pub first_round: Option<Phase>,
    pub round: Phase,
    /// The rules of factions and cards that are in play. Steps and rosters refer to them by their place here.
    pub effects: Vec<effects::InPlay>,
    pub orders: Pair<retreat::Orders>,
    /// The attacker captures by winning with one of these left. Empty where there is nothing to capture.
    pub capturers: Types,
    /// These are lost when the battle ends, unless there is room to carry them.
    pub stranded: Pair<Types>,
    /// Whether groups fire in turn, even if none has a gun.
    pub in_turn: bool,
}

/// The opening, or a round.
#[derive(Clone, Default)]
pub struct Phase {
    pub steps: Vec<Step>,
    /// The steps from here on roll no dice. They judge whether the battle goes on.
    pub judgement: usize,
}

#[derive(Clone)]
pub enum Step {
    /// Both sides roll to hit, at once.
    Fire(Exchange),
    /// Both sides roll, and compare their sorted dice.
    Compare(comparison::Comparison),
    /// One group rolls, and its owner assigns the hits.
    Aim(initiative::Turn),
    /// An effect is played.
    Act(usize),
    /// The effects that the last step set off are played.
    React,
    /// This side's units no longer count as just damaged.
    Rest(Role),
    /// These units stay out of the battle, unless the effect lets them in.
    Join(usize),
    Defenceless(defenceless::Rule),
    /// Each side's units of these types leave, if the enemy has no detector.
    Submerge {
        units: Pair<Types>,
        detectors: Types,
    },
    /// The battle ends if a side has nobody left in it.
    Over,
    /// The battle ends if nobody can hit.
    Stalemate,
    /// The battle ends in a stalemate after so many rounds.
    TimeUp(u32),
    /// Each side makes up its mind whether to retreat.
    Decide,
    /// A side that has made up its mind retreats.
    Leave,
    NextRound,
}

/// Both sides' armies.
pub type Position = Pair<ArmyId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// 0 in the opening. It stops counting once all rounds are alike.
    pub round: u32,
    pub step: usize,
    pub armies: Position,
}

/// What a step makes of a state.
pub enum Node {
    End(Ending, Position),
    Go(State),
    /// Each side meets one of its fates, whatever the other does.
    Chance(Pair<Rc<Fates>>),
    Choice(Choice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    AttackerWins,
    DefenderWins,
    BothDestroyed,
    AttackerRetreats,
    DefenderRetreats,
    Stalemate,
}

impl Ending {
    pub const ALL: [Self; 6] = [
        Self::AttackerWins,
        Self::DefenderWins,
        Self::BothDestroyed,
        Self::AttackerRetreats,
        Self::DefenderRetreats,
        Self::Stalemate,
    ];
}

impl State {
    pub fn opening(armies: Position) -> Self {
        Self { round: 0, step: 0, armies }
    }

    /// The next step, with these armies.
    #[inline(always)]
    pub fn then(self, armies: Position) -> Self {
        Self { step: self.step + 1, armies, ..self }
    }

    /// On to the next step, with nothing changed.
    #[inline(always)]
    pub fn pass(self) -> Node {
        Node::Go(self.then(self.armies))
    }
}

impl Plan {
    #[inline(always)]
    pub fn phase(&self, round: u32) -> &Phase {
        match (round, &self.first_round) {
            (0, _) => &self.opening,
            (1, Some(first)) => first,
            _ => &self.round,
        }
    }

    #[inline(always)]
    pub fn step(&self, state: State) -> &Step {
        &self.phase(state.round).steps[state.step]
    }

    /// Where a chance or a choice in `state` leads, with these armies. One reaction may set off another.
    #[inline(always)]
    pub fn after(&self, state: State, armies: Position) -> State {
        if matches!(self.step(state), Step::React) { State { armies, ..state } } else { state.then(armies) }
    }

    /// The state right after the dice of a round.
    pub fn judging(&self, round: u32, armies: Position) -> State {
        State { round, step: self.phase(round).judgement, armies }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        let first = self.first_round.as_ref().map_or(&[][..], |phase| &phase.steps);
        [&self.opening.steps[..], first, &self.round.steps].into_iter().flatten()
    }

    /// Whether a retreat is decided on before a round's dice.
    pub fn announces_retreats(&self) -> bool {
        self.opening.steps.iter().any(|step| matches!(step, Step::Decide))
    }

    pub fn has_submerging(&self) -> bool {
        self.round.steps.iter().any(|step| matches!(step, Step::Submerge { .. }))
    }

    pub fn has_seaborne_units(&self) -> bool {
        self.forces[Role::Attacker].fighting().any(|group| group.seaborne)
    }

    /// Whether both sides' hit points say how the battle stands between rounds.
    pub fn has_map(&self) -> bool {
        let in_rounds = self.round.steps.iter().fold(0, |set, step| match step {
            Step::Fire(exchange) => {
                exchange.volleys.0.iter().flatten().fold(set, |set, volley| set | volley.effects)
            }
            Step::Act(effect) => set | 1 << effect,
            _ => set,
        });
        let has_memory =
            |effect: &effects::InPlay| effect.uses.is_some() || effect.action == effects::Action::Repair;
        !self.has_aiming() && !effects::among(&self.effects, in_rounds).any(has_memory)
    }

    /// Whether the shooter chooses who is hit.
    pub fn has_aiming(&self) -> bool {
        self.steps().any(|step| matches!(step, Step::Aim(_)))
    }

    /// Whether a round's hits can pass over units, so that losses need not follow the order of loss.
    pub fn has_restricted_hits(&self) -> bool {
        self.round.steps.iter().any(|step| match step {
            Step::Fire(exchange) => Role::BOTH.into_iter().any(|role| {
                let (own, enemy) = (self.forces[role].types(), self.forces[role.enemy()].types());
                let mut reaches = exchange.volleys[role].iter().flat_map(|volley| &volley.reaches);
                reaches.any(|reach| reach.shooters & own != 0 && enemy & !reach.targets != 0)
            }),
            step => matches!(step, Step::Submerge { .. }),
        })
    }

    pub fn cost(&self) -> f64 {
        self.forces.0.iter().flat_map(Force::fighting).map(|group| f64::from(group.count) * group.cost).sum()
    }

    /// Checks the limits that hold whichever engine runs.
    pub fn checked(self) -> Result<Self> {
        self.check_hit_points(limits::HIT_POINTS)?;
        let rolls = |role| {
            let volleys = self.steps().filter_map(|step| match step {
                Step::Fire(exchange) => Some(&exchange.volleys[role]),
                _ => None,
            });
            volleys.flatten().fold(COMBAT, |rolls, volley| rolls | volley.roll)
        };
        Pair::try_from_fn(|role| limits::SIDE_DICE.check(self.forces[role].dice(rolls(role))).at("units"))?;
        Ok(self)
    }

    pub fn check_hit_points(&self, limit: Limit) -> Result<()> {
        Pair::try_from_fn(|role| limit.check(self.forces[role].hit_points()).at("units")).map(drop)
    }
}
