//! First strikes: some units fire before the rest, so that their victims do not fire back.

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::Result;
use crate::plan::Timing;

/// It splits the combat volleys in two, so it comes after all that changes them.
pub struct FirstStrike<'a>(pub &'a [String]);

impl Mechanic for FirstStrike<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("", self.0)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let strikers = draft.table.select(self.0);
        if draft.plan.forces.0.iter().any(|force| force.types() & strikers != 0) {
            draft
                .combat_volleys()
                .for_each(|volley| volley.timing = Some(Timing { strikers, is_first: true }));
            let strikes = draft.fire(draft.combat.clone());
            draft.round.extend(strikes);
            draft
                .combat_volleys()
                .for_each(|volley| volley.timing = Some(Timing { strikers, is_first: false }));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn the_victim_does_not_fire_back_unless_it_detects() {
        let wins = |theatre| odds(&battle(theatre, json!(["coin"]), json!(["flip"]))).outcomes.attacker_wins;
        // W = 1/2 + W/4 when it strikes first, and W = 1/4 + W/4 when it does not.
        assert_near(wins(json!({"firstStrike": ["coin"]})), 2.0 / 3.0);
        assert_near(wins(json!({"firstStrike": ["coin"], "detectors": ["flip"]})), 1.0 / 3.0);
    }
}
