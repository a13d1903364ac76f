//! Stranding: units that need to be carried are lost when the survivors have no room for them.

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::input::{Role, format_types};
use crate::plan::Change;

format_types! {
    /// Units that are lost after a battle with `options.stranded`, unless the survivors have room for them.
    pub struct Stranded {
        /// The side that loses them. If absent, both do.
        #[serde(default)]
        pub side: Option<Role>,
        /// Which they are.
        pub units: Vec<String>,
        /// Whether they are lost without that option too. Then only room that is lost in the battle strands anything.
        #[serde(default)]
        pub always: bool,
    }
}

/// Cargo needs room in every theatre, and other units where there is a rule.
pub struct Carrying<'a>(pub Option<&'a Stranded>);

impl Mechanic for Carrying<'_> {
    fn check(&self, table: Table) -> Result<()> {
        self.0.map_or(Ok(()), |rule| table.check_names("units", &rule.units))
    }

    fn lower(&self, Draft { table, options, plan, .. }: &mut Draft) -> Result<()> {
        for role in Role::BOTH {
            let applies = |rule: &&Stranded| {
                (options.stranded || rule.always) && rule.side.is_none_or(|side| side == role)
            };
            let force = &mut plan.forces[role];
            let at_stake = force
                .groups
                .iter()
                .filter(|group| group.is_at_stake())
                .fold(0, |types, group| types | group.r#type);
            let types = self.0.filter(applies).map_or(0, |rule| table.select(&rule.units)) & at_stake;
            force.docks = if options.stranded { 0 } else { types };
            plan.aftermath[role] = (types != 0 || force.groups.iter().any(|group| group.cargo.is_some()))
                .then_some(Change::Strand(types));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn what_has_no_room_is_lost_after_the_battle() {
        let mut won =
            battle(json!({"stranded": {"units": ["coin"]}}), json!(["coin", "coin", "ox"]), json!([]));
        won["options"] = json!({"stranded": true});
        assert_near(odds(&won).attacker.survivors[2], 1.0);
    }
}
