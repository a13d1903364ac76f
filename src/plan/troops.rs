//! An army in terms of the caller's list, so that it can pass from one plan to another.

use super::{Force, Group, Roster};

/// Units of one listed group that have the same damage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Troop {
    pub listed: usize,
    pub damage: u32,
    pub count: u32,
}

impl Troop {
    /// The force must have room for them all, and their damage comes on top of its own.
    pub fn roster(troops: &[Self], force: &Force) -> Roster {
        let (mut roster, mut troops) = (Roster::default(), troops.to_vec());
        // A listed group may be in two parts, of which the last is the one to keep.
        for (place, group) in force.groups.iter().enumerate().rev() {
            let (hit_points, mut room) = (group.hit_points - group.damage, group.count);
            if group.listed >= force.listed {
                roster.add(place, hit_points, room);
            }
            for troop in troops.iter_mut().rev().filter(|troop| troop.listed == group.listed) {
                let count = troop.count.min(room);
                (room, troop.count) = (room - count, troop.count - count);
                roster.add(place, hit_points.saturating_sub(troop.damage).max(1), count);
            }
        }
        roster
    }

    /// The units that `stays` gives a place in a list, with all their damage.
    pub fn all_of(
        roster: &Roster,
        force: &Force,
        mut stays: impl FnMut(&Group) -> Option<usize>,
    ) -> Vec<Self> {
        let troops = roster.units(force).filter_map(|(stack, group)| {
            Some(Self {
                listed: stays(group)?,
                damage: group.hit_points - u32::from(stack.hit_points),
                count: stack.count.into(),
            })
        });
        troops.collect()
    }
}
