//! A round in which both sides roll to hit at once.

use super::draft::{Draft, Mechanic};
use super::table::Table;
use crate::error::{At, Result, limits};
use crate::input::Pair;
use crate::plan::{COMBAT, Ration, Types, Volley};

/// The plain volleys, which the mechanics after it refine.
pub struct CombatVolleys<'a> {
    pub most_dice: Option<u64>,
    pub detectors: &'a [String],
    pub attacker_rolls_first: bool,
}

impl Mechanic for CombatVolleys<'_> {
    fn check(&self, table: Table) -> Result<()> {
        table.check_names("detectors", self.detectors)?;
        limits::SIDE_DICE.check_positive(self.most_dice.unwrap_or(1)).at("mostDice").map(drop)
    }

    fn lower(&self, draft: &mut Draft) -> Result<()> {
        let volley = Volley {
            detectors: draft.table.select(self.detectors),
            rations: Vec::from_iter(self.most_dice.map(|most| Ration::Dice(most as u32))),
            ..Volley::new(COMBAT, Types::MAX, draft.options.low_luck || draft.options.low_luck_rounds)
        };
        draft.plan.attacker_rolls_first = self.attacker_rolls_first;
        draft.combat = Pair([vec![volley.clone()], vec![volley]]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{assert_near, battle, odds};

    #[test]
    fn a_cap_on_dice_keeps_the_best() {
        let result = odds(&battle(json!({"mostDice": 1}), json!(["coin", "ace", "ace"]), json!(["ox"])));
        assert_near(result.expected_rounds, 2.0);
    }
}
