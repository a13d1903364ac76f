//! Targeting: hits that not every unit can take.

use super::draft::{Draft, Mechanic};
use super::table::{Table, check_each};
use crate::error::{Result, limits, refuse};
use crate::input::format_types;
use crate::plan::{Reach, Types};

format_types! {
    /// A kind of hit that not every unit can take.
    pub struct Targeting {
        /// The units that score it.
        pub units: Vec<String>,
        /// The units that never take it.
        #[serde(default)]
        pub cannot_hit: Vec<String>,
        /// The units that take it only while the firing side has a detector.
        #[serde(default)]
        pub needs_detector_to_hit: Vec<String>,
    }
}

pub struct Targets<'a>(pub &'a [Targeting]);

impl Mechanic for Targets<'_> {
    fn check(&self, table: Table) -> Result<()> {
        limits::RULES.check_length(self.0)?;
        let mut claimed = 0;
        check_each("", self.0, |rule| {
            table.check_names("units", &rule.units)?;
            let why = ("targeted-twice", "some of these are in an earlier targeting rule");
            refuse(claimed & table.select(&rule.units) != 0, "units", why)?;
            claimed |= table.select(&rule.units);
            table.check_names("cannotHit", &rule.cannot_hit)?;
            table.check_names("needsDetectorToHit", &rule.needs_detector_to_hit)
        })
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let (table, mut reaches, mut rest) = (draft.table, Vec::new(), Types::MAX);
        for rule in self.0 {
            let (shooters, detected_targets) = (table.select(&rule.units), !table.select(&rule.cannot_hit));
            let targets = detected_targets & !table.select(&rule.needs_detector_to_hit);
            reaches.push(Reach { shooters, targets, detected_targets });
            rest &= !shooters;
        }
        reaches.push(Reach::fixed(rest, Types::MAX));
        draft.combat_volleys().for_each(|volley| volley.reaches.clone_from(&reaches));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn a_hit_passes_over_what_it_cannot_fall_on() {
        let theatre = json!({"targeting": [{"units": ["ace"], "cannotHit": ["dud"]}]});
        let result = odds(&battle(theatre, json!(["ace"]), json!(["dud", "ox"])));
        assert_near(result.outcomes.stalemate, 1.0);
        assert_eq!(result.defender.expected_survivors, [1.0, 0.0]);
    }
}
