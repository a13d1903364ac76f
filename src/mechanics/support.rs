//! Support: each unit of one kind raises the value of one unit of another.

use super::draft::{Draft, Grant, Mechanic};
use super::table::Table;
use crate::error::{At, Result};
use crate::input::{Role, format_types};
use crate::plan::{self, Group};

format_types! {
    /// Each unit of one kind raises the value of one unit of another, counted anew every round.
    pub struct Support {
        /// The side that has it. If absent, both do.
        #[serde(default)]
        pub side: Option<Role>,
        /// The units that give support.
        pub from: Vec<String>,
        /// The units that take it.
        pub to: Vec<String>,
        /// Their value while supported, unless their own is better.
        pub hits_on: u64,
    }
}

impl Mechanic for Support {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("from", &self.from)?;
        table.check_names("to", &self.to)?;
        table.dice.check_value(self.hits_on).at("hitsOn")
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let (from, to) = (draft.table.select(&self.from), draft.table.select(&self.to));
        for role in Role::BOTH.into_iter().filter(|&role| self.side.is_none_or(|side| side == role)) {
            lend(draft, Grant { role, from, to, hits_on: self.hits_on });
        }
        Ok(())
    }
}

/// The support that effects give, which comes before the theatre's own.
pub struct Granted;

impl Mechanic for Granted {
    fn check(&self, _: Table) -> Result<()> {
        Ok(())
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        std::mem::take(&mut draft.grants).into_iter().for_each(|grant| lend(draft, grant));
        Ok(())
    }
}

fn lend(Draft { table, plan, combat, .. }: &mut Draft, Grant { role, from, to, hits_on }: Grant) {
    let faces = |group: &Group| {
        let unit =
            table.units.get(group.r#type.trailing_zeros() as usize).filter(|_| group.r#type & to != 0)?;
        Some(table.dice.of(unit).faces(hits_on) + group.modifier)
    };
    let force = &plan.forces[role];
    if force.types() & from != 0 {
        combat[role][0]
            .supports
            .push(plan::Support { from, faces: force.groups.iter().map(faces).collect() });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn each_supporter_raises_one_unit() {
        let theatre = json!({"supports": [{"from": ["ox"], "to": ["dud"], "hitsOn": 6}]});
        let result = odds(&battle(theatre, json!(["dud", "dud", "ox"]), json!(["ox"])));
        assert_near(result.expected_rounds, 2.0);
    }
}
