//! Support: each unit of one kind raises the value of one unit of another.

use super::table::Table;
use super::{Draft, format_types};
use crate::error::{At, Result};
use crate::input::Role;
use crate::plan::dice_pool::Throw;
use crate::plan::{Force, Roster, Types};

format_types! {
    /// Each unit of one kind raises the value of one unit of another, counted anew every round.
    pub struct Support {
        /// The side that has it. If absent, both do.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub side: Option<Role>,
        /// The units that give support.
        pub from: Vec<String>,
        /// The units that take it.
        pub to: Vec<String>,
        /// Their value while supported, unless their own is better.
        pub hits_on: u64,
    }
}

#[derive(Clone)]
pub struct Rule {
    from: Types,
    /// By group: the faces that hit while it is supported.
    faces: Vec<Option<f64>>,
}

impl Support {
    pub fn check(&self, table: Table) -> Result<()> {
        table.check_names("from", &self.from)?;
        table.check_names("to", &self.to)?;
        table.dice.check_value(self.hits_on).at("hitsOn")
    }

    pub fn lower(&self, Draft { table, plan, .. }: &Draft, role: Role) -> Option<Rule> {
        let (from, to, force) = (table.select(&self.from), table.select(&self.to), &plan.forces[role]);
        let faces = force.groups.iter().map(|group| {
            let unit =
                table.units.get(group.r#type.trailing_zeros() as usize).filter(|_| group.r#type & to != 0)?;
            Some(table.dice.of(unit).faces(self.hits_on) + group.modifier)
        });
        let applies = self.side.is_none_or(|side| side == role) && force.types() & from != 0;
        applies.then(|| Rule { from, faces: faces.collect() })
    }
}

impl Rule {
    pub fn best_faces(&self, group: usize) -> f64 {
        self.faces[group].unwrap_or(0.0)
    }
}

/// Support goes to the units that are lost last, of those that it would help.
pub fn lend(rules: &[Rule], roster: &Roster, force: &Force, throws: &mut Vec<Throw>) {
    let unsupported = throws.len();
    for rule in rules {
        let mut support =
            roster.count(force, &|group| group.r#type & rule.from != 0 && roster.engages(group));
        for place in (0..unsupported).rev() {
            let throw = throws[place];
            let helps = |&faces: &f64| faces.min(throw.sides) > throw.faces.max(0.0);
            if let Some(faces) = rule.faces[throw.group].filter(helps).filter(|_| support > 0) {
                let units = throw.units.min(support);
                (support, throws[place].units) = (support - units, throw.units - units);
                throws.push(Throw { units, faces, ..throw });
            }
        }
    }
}
