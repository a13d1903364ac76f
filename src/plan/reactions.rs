//! The effects that change how a side takes hits, or that its losses set off.

use super::effect::{Attack, InPlay, Moment, Operation, Score, among};
use super::{Force, Group, Policy, Roster, Stack, Types};

pub struct Reactions<'a> {
    effects: &'a [InPlay],
    set: u64,
    policy: &'a dyn Policy,
    cannot_sustain: Types,
    covering: Types,
}

impl<'a> Reactions<'a> {
    pub fn new(effects: &'a [InPlay], set: u64, policy: &'a dyn Policy) -> Self {
        let mut reactions = Self { effects, set, policy, cannot_sustain: 0, covering: 0 };
        for effect in among(effects, set) {
            match effect.operation {
                Operation::NoSustain => reactions.cannot_sustain |= effect.units,
                Operation::Cover => reactions.covering |= effect.units,
                _ => {}
            }
        }
        reactions
    }

    pub fn can_sustain(&self, unit: Stack, group: &Group) -> bool {
        unit.hit_points > 1 && !group.is(self.cannot_sustain)
    }

    /// Only where its loss would set something off can it pay to let a unit go instead.
    pub fn wants_to_sustain(&self, roster: &Roster, group: &Group) -> bool {
        let sets_off = |effect: &InPlay| group.is(effect.units) && effect.is_ready(roster);
        !group.fights || !self.at(Moment::Loss).any(sets_off) || self.policy.sustains()
    }

    /// Whether a group outside the battle can spend its spare hit points for those in it.
    pub fn covers(&self, group: &Group) -> bool {
        !group.fights && group.is(self.covering)
    }

    /// Meets a hit, and says whether it was cancelled.
    pub fn cancel(&self, roster: &mut Roster, force: &Force) -> bool {
        for effect in self.at(Moment::Hit) {
            let is_covered = roster.under_fire.as_ref().is_some_and(|fire| fire.cancelled > 0);
            match effect.operation {
                _ if !effect.has_units(roster, force) => {}
                Operation::Cancel(hits) if !is_covered && self.play(effect, roster, true, None) => {
                    roster.under_fire.get_or_insert_default().cancelled = hits
                }
                _ if effect.takes_a_step() && self.play(effect, roster, true, None) => {
                    roster.due.push((effect.place, 0))
                }
                _ => {}
            }
        }
        let fire = roster.under_fire.as_mut().filter(|fire| fire.cancelled > 0);
        fire.map(|fire| fire.cancelled -= 1).is_some()
    }

    /// Has a unit that is out of its stack spend a spare hit point. Puts it back, and says so, if it survives.
    pub fn sustain(&self, roster: &mut Roster, unit: Stack, group: &Group) -> bool {
        let (mut survives, mut rested) = (true, unit.rested);
        for effect in among(self.effects, self.set).filter(|effect| group.is(effect.units)) {
            match effect.operation {
                Operation::Repair { .. } => rested = false,
                Operation::Absorb(hits) => roster.under_fire.get_or_insert_default().cancelled = hits - 1,
                Operation::DestroyIt => survives = survives && !self.play(effect, roster, false, Some(group)),
                Operation::RepairIt => {}
                _ if effect.when == Moment::Sustain => self.set_off(effect, roster, unit, group),
                _ => {}
            }
        }
        if survives {
            roster.insert_damaged(Stack { hit_points: unit.hit_points - 1, rested, ..unit }, group);
            let repairs =
                |effect: &&InPlay| matches!(effect.operation, Operation::RepairIt) && group.is(effect.units);
            if self.at(Moment::Sustain).filter(repairs).any(|effect| self.play(effect, roster, false, None)) {
                roster.under_fire.get_or_insert_default().repairs.push((unit.group, unit.hit_points));
            }
        }
        survives
    }

    pub fn lose(&self, roster: &mut Roster, unit: Stack, group: &Group) {
        for effect in self.at(Moment::Loss).filter(|effect| group.is(effect.units)) {
            self.set_off(effect, roster, unit, group);
        }
    }

    fn at(&self, when: Moment) -> impl Iterator<Item = &'a InPlay> {
        among(self.effects, self.set).filter(move |effect| effect.when == when)
    }

    /// Of a card, one copy is played in a step. An ability answers every unit.
    fn set_off(&self, effect: &InPlay, roster: &mut Roster, unit: Stack, group: &Group) {
        // The cause is kept only where it matters, so that like armies are one.
        let matters =
            matches!(effect.operation, Operation::Attack(Attack { score: Score::DiceOfLost(_), .. }));
        if self.play(effect, roster, effect.uses.is_some(), matters.then_some(group)) {
            roster.due.push((effect.place, if matters { unit.group } else { 0 }));
        }
    }

    /// Uses an effect if it can and the policy wants to, and says whether it did.
    fn play(&self, effect: &InPlay, roster: &mut Roster, once_in_a_step: bool, lost: Option<&Group>) -> bool {
        let was_played = roster.under_fire.as_ref().is_some_and(|fire| fire.played & effect.bit() != 0);
        if was_played
            || !effect.is_ready(roster)
            || (effect.is_optional() && !self.policy.plays(effect, roster, lost))
        {
            return false;
        }
        effect.spend(roster);
        if once_in_a_step && effect.is_ready(roster) {
            roster.under_fire.get_or_insert_default().played |= effect.bit();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, odds, with_rule};

    #[test]
    fn a_cancelled_hit_buys_a_round() {
        let result = odds(&with_rule(
            json!({"when": "hit", "do": "cancel", "uses": 1}),
            json!(["coin"]),
            json!(["ace"]),
        ));
        assert_near(result.outcomes.attacker_wins, 1.0 / 2.0);
    }
}
