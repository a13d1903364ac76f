//! Both sides' armies under the rules: who can fire at whom, and when the battle is over.

use super::Role::{self, Attacker, Defender};
use super::armies::{Armies, Army, ArmyId, Targets};
use super::setup::{Dice, HitKind, Pair, Setup, Types};
use crate::dice::{Hits, Pruner};
use crate::error::budget::Budget;

/// With this many units in all and hits of several kinds, a battle may drop 1e-9 rather than 1e-12.
const LARGE_FLEETS: usize = 50;

pub type State = Pair<ArmyId>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    AttackerWins,
    /// The defender has nothing left that can fight, and loses the rest at once.
    Overrun,
    DefenderWins,
    BothDestroyed,
    AttackerRetreats,
    Stalemate,
}

impl Ending {
    pub fn is_win(self) -> bool {
        matches!(self, Self::AttackerWins | Self::Overrun)
    }
}

pub struct Field<'a> {
    pub setup: &'a Setup,
    pub armies: Pair<Armies<'a>>,
    pub budget: &'a Budget,
    pub pruner: Pruner,
    restricted_hits: bool,
}

impl<'a> Field<'a> {
    pub fn new(setup: &'a Setup, budget: &'a Budget) -> Self {
        budget.start_battle();
        let armies =
            Pair::from_fn(|role| Armies::new(&setup.forces[role], setup.rules.first_strikers, budget));
        let units: usize = armies.0.iter().map(|armies| armies.full().units).sum();
        let states = armies.0.iter().map(|armies| armies.count()).product();
        let restricted_hits = setup.has_restricted_hits();
        let pruner =
            if units >= LARGE_FLEETS && restricted_hits { Pruner::coarse() } else { Pruner::fine(states) };
        Self { setup, armies, budget, pruner, restricted_hits }
    }

    #[inline(always)]
    pub fn army(&self, state: State, role: Role) -> &Army {
        self.armies[role].get(state[role])
    }

    #[inline(always)]
    pub fn detects(&self, state: State, role: Role) -> bool {
        self.army(state, role).present & self.setup.rules.detectors != 0
    }

    /// A lost detector never returns, so the state alone tells what is submerged.
    #[inline(always)]
    pub fn submerged(&self, state: State, role: Role) -> Types {
        let enemy = self.army(state, role.enemy());
        let hides = enemy.fell_unseeing || (enemy.hit_points > 0 && !self.detects(state, role.enemy()));
        if hides { self.setup.forces[role].submerging } else { 0 }
    }

    /// Aims `role`'s hits at these types, but for any that are submerged.
    pub fn aim(&mut self, state: State, role: Role, types: Types) -> Targets {
        let types = types & !self.submerged(state, role.enemy());
        let unseen = self.army(state, role).present & self.submerged(state, role) != 0;
        self.armies[role.enemy()].targets(types, unseen)
    }

    /// The types that are still in the battle.
    #[inline(always)]
    pub fn engaged(&self, state: State, role: Role) -> Types {
        self.army(state, role).present & !self.submerged(state, role)
    }

    pub fn engaged_units(&self, state: State, role: Role) -> usize {
        let army = self.army(state, role);
        army.units - if self.submerged(state, role) == 0 { 0 } else { army.submerging_units }
    }

    /// The types that can fire.
    #[inline(always)]
    pub fn shooters(&self, state: State, role: Role) -> Types {
        self.army(state, role).armed & !self.submerged(state, role)
    }

    /// The enemy types that a kind of hit can fall on, whether or not any are left.
    #[inline(always)]
    pub fn reach(&self, state: State, role: Role, kind: &HitKind) -> Types {
        let targets = if self.detects(state, role) { kind.detected_targets } else { kind.targets };
        targets & !self.submerged(state, role.enemy())
    }

    fn can_hit(&self, state: State, role: Role) -> bool {
        let (shooters, enemies) = (self.shooters(state, role), self.army(state, role.enemy()).present);
        let mut kinds = self.setup.rules.hit_kinds.iter();
        kinds.any(|kind| kind.shooters & shooters != 0 && self.reach(state, role, kind) & enemies != 0)
    }

    /// How the battle ends in this state, unless it can go on. Retreat is not the rules' to decide.
    #[inline(always)]
    pub fn ending(&self, state: State) -> Option<Ending> {
        // Nearly every state that a solver asks about passes this one test.
        let both_armed = self.army(state, Attacker).armed != 0 && self.army(state, Defender).armed != 0;
        if both_armed && !self.restricted_hits { None } else { self.judge(state) }
    }

    fn judge(&self, state: State) -> Option<Ending> {
        let engaged = Pair::from_fn(|role| self.engaged(state, role));
        match engaged.0 {
            [0, 0] => return Some(Ending::BothDestroyed),
            [_, 0] => return Some(Ending::AttackerWins),
            [0, _] => return Some(Ending::DefenderWins),
            _ => {}
        }
        let rules = &self.setup.rules;
        let attacker_can_hit = self.can_hit(state, Attacker);
        let defenceless = engaged[Defender] & !rules.defenceless == 0 && self.shooters(state, Defender) == 0;
        if defenceless && (attacker_can_hit || !rules.defenceless_needs_fire) {
            Some(Ending::Overrun)
        } else if attacker_can_hit || self.can_hit(state, Defender) {
            None
        } else {
            Some(Ending::Stalemate)
        }
    }

    /// The armies that are left once the battle has ended so.
    pub fn aftermath(&mut self, mut state: State, ending: Ending) -> State {
        if ending == Ending::Overrun {
            let lost = !self.submerged(state, Defender);
            state[Defender] = self.armies[Defender].without(state[Defender], lost);
        }
        state
    }

    /// Whether the attacker has what the battle is for: the capture where there is one, or else the win.
    pub fn takes_prize(&self, state: State, ending: Ending) -> bool {
        let capturers = self.setup.rules.capturers;
        ending.is_win() && (capturers == 0 || self.engaged(state, Attacker) & capturers != 0)
    }

    /// The defender's cost lost, less the attacker's.
    pub fn swing(&self, state: State) -> f64 {
        self.army(state, Defender).cost_lost - self.army(state, Attacker).cost_lost
    }

    /// No hits yet, by `role`.
    pub fn no_hits(&self, role: Role) -> Hits {
        Hits::none(self.armies[role.enemy()].full().hit_points)
    }

    /// Adds one kind of dice to `hits`: under low luck, each kind adds up its own chances.
    pub fn roll(&self, hits: &mut Hits, dice: impl Iterator<Item = Dice>) {
        self.budget.spend(if self.setup.low_luck {
            hits.pool(dice)
        } else {
            dice.map(|dice| hits.roll(dice)).sum()
        });
    }
}
