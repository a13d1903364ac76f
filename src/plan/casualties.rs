//! Which unit takes a hit.

use super::mechanics::effects::{InPlay, Reactions};
use super::mechanics::targeting;
use super::roster::Stack;
use super::{Force, Group, Roster, Types};

/// What a hit can fall on, and how.
#[derive(Clone, Default, PartialEq)]
pub struct Aim {
    pub types: Types,
    pub otherwise: Otherwise,
    /// Spare hit points are no help.
    pub destroys: bool,
    /// The shooter assigns it.
    pub chosen: bool,
    /// The effects on the victim that bear on it.
    pub effects: u64,
    /// Where it must be shared out with other kinds of hit: the targets of each kind, and which kind this is.
    pub rivals: Option<(Vec<Types>, usize)>,
}

/// What a hit does when none of its types is left.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Otherwise {
    #[default]
    Nothing,
    HitsAnyone,
    /// It takes anyone's spare hit point.
    Damages,
}

impl Aim {
    pub fn at(types: Types) -> Self {
        Self { types, ..Self::default() }
    }

    pub fn strike(&self, roster: &mut Roster, force: &Force, effects: &[InPlay]) {
        let reactions = Reactions::new(effects, self.effects);
        let victim = |roster: &Roster, types| self.victim(roster, force, types, &reactions);
        let found = match &self.rivals {
            Some((rivals, own)) => targeting::share_out(roster, force, rivals, *own, &victim),
            None => {
                roster.under_fire.iter_mut().for_each(|fire| fire.slack.clear());
                victim(roster, self.types)
            }
        };
        let anyone = || victim(roster, Types::MAX).filter(|_| self.otherwise == Otherwise::HitsAnyone);
        let Some(place) = found.or_else(anyone) else {
            if self.otherwise == Otherwise::Damages {
                let sustains =
                    |(stack, group): (Stack, &Group)| roster.engages(group) && stack.hit_points > 1;
                let place = roster.units(force).position(sustains);
                place.into_iter().for_each(|place| roster.wound(place, 1));
            }
            return;
        };
        if !self.destroys && reactions.cancel(roster) {
            return;
        }
        let unit = roster.take(place);
        let group = &force.groups[usize::from(unit.group)];
        if self.destroys || !reactions.can_sustain(unit, group) || !reactions.sustain(roster, unit, group) {
            reactions.lose(roster, unit, group);
        }
    }

    /// Spare hit points go first, and then units, both in the order of loss.
    fn victim(&self, roster: &Roster, force: &Force, types: Types, reactions: &Reactions) -> Option<usize> {
        let (mut first, mut spare, mut last_frail, mut last) = (None, None, None, None);
        for (place, (stack, group)) in roster.units(force).enumerate() {
            let sustains = !self.destroys && reactions.can_sustain(stack, group);
            if roster.engages(group) && group.is(types) {
                (first, last) = (first.or(Some(place)), Some(place));
                if sustains { spare = spare.or(Some(place)) } else { last_frail = Some(place) }
            } else if sustains && first.is_some() && reactions.covers(group) {
                spare = spare.or(Some(place));
            }
        }
        let place = match (self.chosen, force.holds_sustain) {
            (true, _) => last_frail.or(last),
            (false, true) => first,
            (false, false) => spare.or(first),
        }?;
        // Of two damaged units of a type, its owner keeps the one that can be repaired, and the enemy takes it.
        let (unit, own) = (roster.stacks[place], &force.groups[usize::from(roster.stacks[place].group)]);
        let is_twin = |(stack, group): (Stack, &Group)| {
            stack.rested == self.chosen
                && (group.r#type, group.hit_points, stack.hit_points)
                    == (own.r#type, own.hit_points, unit.hit_points)
                && roster.engages(group)
        };
        let may_differ = unit.rested != self.chosen && u32::from(unit.hit_points) < own.hit_points;
        may_differ.then(|| roster.units(force).position(is_twin)).flatten().or(Some(place))
    }
}
