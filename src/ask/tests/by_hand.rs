//! Cycles and choices, against values that are derived in the comments.

use serde_json::{Value, json};

use super::read;
use crate::ask::{RetreatQuestion, battle, best_retreat};
use crate::testing::assert_near;

/// A golem has two hit points, and is made whole at the end of each round in which it was not hit.
fn golem_against_guard(guard_hits_on: u64, golem_hits_on: u64) -> Value {
    json!({
        "game": {
            "formatVersion": 2, "id": "x", "name": "x", "dice": {"sides": 6, "hit": "atMost"},
            "units": [{"type": "golem", "attack": golem_hits_on, "hp": 2, "cost": 10}, {"type": "guard", "defence": guard_hits_on, "cost": 4}],
            "theatres": [{"id": "t", "attacker": ["golem"], "defender": ["guard"]}],
            "effects": [
                {"id": "mend", "name": "Mend", "rules": [{"when": "roundEnd", "do": "repair", "rested": true}]},
                {"id": "renew", "name": "Renew", "rules": [{"when": "roundStart", "do": "repair"}]},
            ],
        },
        "attacker": {"units": [{"type": "golem", "count": 1}], "effects": ["mend"]},
        "defender": {"units": [{"type": "guard", "count": 1}]},
    })
}

#[test]
fn a_cycle_of_repairs() {
    // Both hit half the time. Whole, it wins W = 1/2 + W/4 + D/4; damaged, D = 1/4 + W/4. So W = 9/11.
    // The rounds likewise: R = 1 + R/4 + S/4 and S = 1 + R/4, so R = 20/11.
    let result = battle(&read(&golem_against_guard(3, 3))).unwrap();
    assert_near(result.outcomes.attacker_wins, 9.0 / 11.0);
    assert_near(result.expected_rounds, 20.0 / 11.0);
}

#[test]
fn a_cycle_with_no_way_out_is_a_stalemate() {
    let mut endless = golem_against_guard(6, 0);
    endless["attacker"]["effects"] = json!(["renew"]);
    assert_near(battle(&read(&endless)).unwrap().outcomes.stalemate, 1.0);
}

#[test]
fn a_choice_within_a_cycle() {
    // With a prize of z, a win makes 4 + z, a loss -10, and both dying -6. Whole, W = (4 + z)/2 + W/4 + max(D, 0)/4;
    // damaged and fighting on, D = (4 + z - 16)/4 + W/4. At z = 0 it retreats when damaged, and W = 8/3.
    // At z = 10 it fights on: W = 7 + W/4 + D/4 and D = -1/2 + W/4, so W = 10.
    for (prize, profit, retreats) in [(0.0, 8.0 / 3.0, 1.0 / 3.0), (10.0, 10.0, 0.0)] {
        let best =
            best_retreat(&read(&golem_against_guard(3, 3)), &RetreatQuestion { prize, ..Default::default() })
                .unwrap();
        assert_near(best.expected_profit, profit);
        assert_near(best.result.outcomes.attacker_retreats, retreats);
    }
}

#[test]
fn both_sides_choose_their_targets() {
    // Every gun hits 1 time in 6. Each side lists a hulk with no gun first, but the other shoots the gun, and
    // then wins for certain. The defender fires first, so the attacker wins (5/36) / (1 - 25/36) = 5/11.
    let side = json!({"units": [{"type": "cruiser", "count": 1, "hull": 0, "cannons": {}}, {"type": "interceptor", "count": 1}]});
    let result = battle(&read(&json!({"game": "eclipse-2", "attacker": side, "defender": side}))).unwrap();
    assert_near(result.outcomes.attacker_wins, 5.0 / 11.0);
}
