//! Stranding: units that need to be carried are lost when the survivors have no room for them.

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::input::{Pair, Role, format_types};
use crate::plan::Change;

format_types! {
    /// Units that are lost after a battle with `options.stranded`, unless the survivors have room for them.
    pub struct Stranded {
        /// The side that loses them. If absent, both do.
        #[serde(default)]
        pub side: Option<Role>,
        /// Which they are.
        pub units: Vec<String>,
    }
}

impl Mechanic for Stranded {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("units", &self.units)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let applies = |role| draft.options.stranded && self.side.is_none_or(|side| side == role);
        draft.plan.aftermath =
            Pair::from_fn(|role| applies(role).then(|| Change::Strand(draft.table.select(&self.units))));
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
