//! Capacity: what units can carry, and the loss of those that are stranded without it.

use super::table::Table;
use super::{Draft, format_types, is_false};
use crate::error::{At, Result, limits};
use crate::input::{Pair, Role};
use crate::plan::{Armies, ArmyId, Types};

format_types! {
    /// Room that a unit has for others.
    pub struct Capacity {
        /// The units that fit in it.
        pub units: Vec<String>,
        /// How many of them.
        pub count: u64,
        /// Whether damage takes it away.
        #[serde(default, skip_serializing_if = "is_false")]
        pub undamaged: bool,
    }

    /// Units that are lost after a battle with `options.stranded`, unless the survivors have room for them.
    pub struct Stranded {
        /// The side that loses them. If absent, both do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Role>,
        /// Which they are.
        pub units: Vec<String>,
    }
}

#[derive(Clone, Copy)]
pub struct Hold {
    units: Types,
    count: u32,
    undamaged: bool,
}

impl Capacity {
    pub fn check(&self, table: Table) -> Result<()> {
        table.check_names("units", &self.units)?;
        limits::FIGURE.check(self.count).at("count").map(drop)
    }

    pub fn lower(&self, table: Table) -> Hold {
        Hold { units: table.select(&self.units), count: self.count as u32, undamaged: self.undamaged }
    }
}

impl Stranded {
    pub fn lower(&self, Draft { table, options, .. }: &Draft) -> Pair<Types> {
        let applies = |role| options.stranded && self.side.is_none_or(|side| side == role);
        Pair::from_fn(|role| if applies(role) { table.select(&self.units) } else { 0 })
    }
}

/// The room that an army has left.
#[derive(Default)]
pub struct Room(Vec<Hold>);

impl Room {
    /// Adds that of so many units with these holds.
    pub fn add(&mut self, holds: &[Hold], units: u32, is_whole: bool) {
        for hold in holds.iter().filter(|hold| is_whole || !hold.undamaged) {
            // The choosiest holds fill first, which leaves the others for what fits nowhere else.
            let place = self.0.partition_point(|other| other.units.count_ones() <= hold.units.count_ones());
            self.0.insert(place, Hold { count: hold.count * units, ..*hold });
        }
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

/// The army without those of these types that it has no room for, which are the first in its order of loss.
pub fn strand(side: &mut Armies, army: ArmyId, types: Types) -> ArmyId {
    if types == 0 {
        return army;
    }
    side.edited(army, |roster, force| {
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
    })
}
