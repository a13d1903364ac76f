//! One side as it stands: its roster, and what follows from that.

use std::rc::Rc;

use super::{COMBAT, Force, InPlay, Roster, Stance, Types};
use crate::input::Role;

/// A [`Roster`], with the answers to all that the rules and the engines keep asking of it.
#[derive(Clone, Default)]
pub struct Army {
    pub roster: Rc<Roster>,
    /// Of the units in the battle.
    pub hit_points: usize,
    pub engaged_units: usize,
    pub engaged: Types,
    /// The types in the battle that have a die of their own that can hit.
    pub armed: Types,
    /// The enemy types that it can hit in a round, whatever the enemy has. There may be more.
    pub sure_targets: Types,
    /// Those in the battle, and those that have left it.
    pub survivors: usize,
    pub cost_lost: f64,
    pub stance: Stance,
    /// No step raises it, so a battle can come back to a state only through others of the same rank.
    pub rank: usize,
    pub view: View,
    /// The effects on this side that have a use left.
    pub ready: u64,
    /// The strikes that its effects can still make, where those are limited. Each effect has a run of bits, of which the
    /// lowest so many are set. No step sets one again.
    pub threats: u64,
}

/// All that the enemy's dice may depend on, unless they count their targets.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    pub engaged: Types,
    /// With those outside the battle.
    pub present: Types,
    /// The effects of its own whose conditions it meets.
    pub grants: u64,
}

impl Army {
    /// All but what depends on the plan's steps, which [`Plan::army`](super::Plan::army) adds.
    pub(super) fn new(roster: Roster, role: Role, force: &Force, effects: &[InPlay]) -> Self {
        let mut army = Self { stance: roster.stance, ..Self::default() };
        let mut stacks = roster.stacks.iter().peekable();
        for (place, group) in force.groups.iter().enumerate() {
            let (mut units, mut hit_points) = (0, 0);
            while let Some(stack) = stacks.next_if(|stack| usize::from(stack.group) == place) {
                units += usize::from(stack.count);
                hit_points += usize::from(stack.count) * usize::from(stack.hit_points);
            }
            army.survivors += if group.fights { units } else { 0 };
            if group.is_at_stake() {
                // A unit that has borrowed figures is missing from one group, and one too many in its twin.
                army.cost_lost += (f64::from(group.count) - units as f64) * group.cost;
            }
            army.view.present |= if units > 0 { group.r#type } else { 0 };
            if units > 0 && roster.engages(group) {
                army.hit_points += hit_points;
                army.engaged_units += units;
                army.engaged |= group.r#type;
                if group.roll(COMBAT).is_some_and(|roll| group.hitting(roll.faces) > 0.0) {
                    army.armed |= group.r#type;
                }
            }
        }
        let (mut potential, mut repairs, mut first_threat) = (0, force.repairs(), 0);
        for effect in effects {
            if effect.owner == role && effect.is_granted_by(&roster, force) {
                army.view.grants |= effect.bit();
            }
            if effect.subject == role {
                army.ready |= if effect.is_ready(&roster) { effect.bit() } else { 0 };
                potential += effect.potential(&roster);
                repairs |= effect.repairs();
                if let Some([left, most]) =
                    effect.strikes(&roster, force).filter(|it| first_threat + it[1] < 64)
                {
                    army.threats |= ((1 << left) - 1) << first_threat;
                    first_threat += most;
                }
            }
        }
        let strength = if repairs { army.engaged_units } else { army.hit_points };
        army.rank = strength + potential + Stance::Withdrawn as usize - roster.stance as usize;
        army.rank += (force.leavers & !roster.leaving).count_ones() as usize;
        army.view.engaged = army.engaged;
        Self { roster: Rc::new(roster), ..army }
    }
}
