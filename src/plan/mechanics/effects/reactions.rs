//! The effects that change how a side takes hits, or that its losses set off.

use super::{Action, InPlay, Moment, among};
use crate::plan::roster::Stack;
use crate::plan::{Group, Roster, Types};

pub struct Reactions<'a> {
    effects: &'a [InPlay],
    set: u64,
    cannot_sustain: Types,
    covering: Types,
}

impl<'a> Reactions<'a> {
    pub fn new(effects: &'a [InPlay], set: u64) -> Self {
        let units = |action| {
            among(effects, set)
                .filter(|effect| effect.action == action)
                .fold(0, |types, effect| types | effect.units)
        };
        Self { effects, set, cannot_sustain: units(Action::NoSustain), covering: units(Action::Cover) }
    }

    #[inline(always)]
    pub fn can_sustain(&self, unit: Stack, group: &Group) -> bool {
        unit.hit_points > 1 && !group.is(self.cannot_sustain)
    }

    pub fn covers(&self, group: &Group) -> bool {
        !group.fights && group.is(self.covering)
    }

    /// Meets a hit, and says whether it was cancelled.
    #[inline(never)]
    pub fn cancel(&self, roster: &mut Roster) -> bool {
        for effect in self.at(Moment::Hit) {
            let is_covered = roster.under_fire.as_ref().is_some_and(|fire| fire.cancelled > 0);
            if effect.is_act() && play(effect, roster, true) {
                roster.due.push((effect.place, 0));
            } else if effect.action == Action::Cancel && !is_covered && play(effect, roster, true) {
                roster.under_fire.get_or_insert_default().cancelled = effect.amount as u32;
            }
        }
        let fire = roster.under_fire.as_mut().filter(|fire| fire.cancelled > 0);
        fire.map(|fire| fire.cancelled -= 1).is_some()
    }

    /// Has a unit that is out of its stack spend a spare hit point. Puts it back, and says so, if it survives.
    #[inline(never)]
    pub fn sustain(&self, roster: &mut Roster, unit: Stack, group: &Group) -> bool {
        let (mut survives, mut rested) = (true, unit.rested);
        for effect in among(self.effects, self.set).filter(|effect| group.is(effect.units)) {
            match (effect.when, effect.action) {
                (_, Action::Repair) => rested = false,
                (_, Action::Absorb) => {
                    roster.under_fire.get_or_insert_default().cancelled = effect.amount as u32 - 1
                }
                (_, Action::DestroyIt) => survives = survives && !play(effect, roster, false),
                (Moment::Sustain, _) => set_off(effect, roster, unit),
                _ => {}
            }
        }
        if survives {
            roster.insert(Stack { hit_points: unit.hit_points - 1, rested, ..unit });
        }
        survives
    }

    pub fn lose(&self, roster: &mut Roster, unit: Stack, group: &Group) {
        self.at(Moment::Loss)
            .filter(|effect| group.is(effect.units))
            .for_each(|effect| set_off(effect, roster, unit));
    }

    fn at(&self, when: Moment) -> impl Iterator<Item = &'a InPlay> {
        among(self.effects, self.set).filter(move |effect| effect.when == when)
    }
}

/// Of a card, one copy is played in a step. An ability answers every unit.
fn set_off(effect: &InPlay, roster: &mut Roster, unit: Stack) {
    if play(effect, roster, effect.uses.is_some()) {
        roster.due.push((effect.place, if effect.rolled { unit.group } else { 0 }));
    }
}

/// Uses an effect, and says whether it could.
fn play(effect: &InPlay, roster: &mut Roster, once_in_a_step: bool) -> bool {
    let was_played = roster.under_fire.as_ref().is_some_and(|fire| fire.played & effect.bit() != 0);
    if was_played || !effect.is_ready(roster) {
        return false;
    }
    effect.spend(roster);
    if once_in_a_step && effect.is_ready(roster) {
        roster.under_fire.get_or_insert_default().played |= effect.bit();
    }
    true
}
