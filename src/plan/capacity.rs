//! What an army can carry.

use super::{Force, Hold, Roster, Types};

/// The room that an army has left.
#[derive(Default)]
pub struct Room(Vec<Hold>);

impl Room {
    /// Adds that of so many units with these holds.
    pub fn add(&mut self, holds: &[Hold], units: u32, is_whole: bool) {
        let usable = holds.iter().filter(|hold| is_whole || !hold.undamaged);
        self.0.extend(usable.map(|hold| Hold { count: hold.count * units, ..*hold }));
        // The choosiest holds fill first, which leaves the others for what fits nowhere else.
        self.0.sort_by_key(|hold| hold.units.count_ones());
    }

    /// Takes up to `count` units of a type on board, and returns how many it took.
    pub fn load(&mut self, r#type: Types, count: u32) -> u32 {
        self.0.iter_mut().filter(|hold| hold.units & r#type != 0).fold(0, |loaded, hold| {
            let taken = hold.count.min(count - loaded);
            hold.count -= taken;
            loaded + taken
        })
    }
}

/// Removes those of these types that there is no room for, which are the first in the order of loss.
pub fn strand(roster: &mut Roster, force: &Force, types: Types) {
    let mut room = Room::default();
    for (stack, group) in roster.units(force).filter(|(_, group)| group.fights) {
        room.add(&group.holds, stack.count.into(), u32::from(stack.hit_points) == group.hit_points);
    }
    for stack in roster.stacks.iter_mut().rev() {
        let group = &force.groups[usize::from(stack.group)];
        if group.fights && group.r#type & types != 0 {
            stack.count = room.load(group.r#type, stack.count.into()) as u16;
        }
    }
    roster.stacks.retain(|stack| stack.count > 0);
}
