//! Holds the working sets against exact play, by giving a battle less and less work.

use serde_json::{Value, json};

use super::read;
use crate::ask::Assignment;
use crate::ask::odds::battle_within;
use crate::error::budget::Budget;
use crate::testing::odds;

fn assert_truth_is_in_each_range(written: &Value) {
    let (battle, mut proofs) = (read(written), 0);
    let exact = battle_within(&battle, &Budget::full(), &|_| {}).unwrap();
    assert_eq!(exact.targeting, Some(Assignment::Best));
    for work in (24..31).flat_map(|power| [2 << power, 3 << power]).map(|work| work / 2) {
        let result = battle_within(&battle, &Budget::new(work), &|_| {}).unwrap();
        let Some([least, most]) = result.play_range else { continue };
        for chance in [exact.outcomes.success, result.outcomes.success] {
            assert!(
                least - 1e-9 <= chance && chance <= most + 1e-9,
                "{chance} is outside {least} to {most} at {work}"
            );
        }
        proofs += usize::from(result.targeting == Some(Assignment::Rule));
    }
    assert!(proofs > 0, "no range was proved by replies");
}

#[test]
fn at_sea() {
    assert_truth_is_in_each_range(&json!({
        "game": "axis-allies-1942",
        "theatre": "sea",
        "attacker": {"units": {"submarine": 2, "destroyer": 1, "cruiser": 1, "fighter": 2, "battleship": 1}},
        "defender": {"units": {"submarine": 2, "destroyer": 2, "carrier": 1, "fighter": 2, "cruiser": 1}},
    }));
}

#[test]
fn with_cards() {
    assert_truth_is_in_each_range(&json!({
        "game": "twilight-imperium-4",
        "theatre": "space",
        "attacker": {"units": {"fighter": 4, "destroyer": 1, "cruiser": 2, "dreadnought": 2}, "effects": ["direct-hit"]},
        "defender": {"units": {"fighter": 2, "destroyer": 2, "dreadnought": 1, "war-sun": 1}, "effects": ["direct-hit"]},
    }));
}

#[test]
fn where_the_shooter_assigns_hits() {
    let fleet = |computer| {
        json!({"units": [
            {"type": "interceptor", "count": 2, "hull": 1, "computer": computer},
            {"type": "cruiser", "count": 2, "hull": 2, "shield": 1},
            {"type": "dreadnought", "count": 1, "hull": 3, "computer": 2},
        ]})
    };
    assert_truth_is_in_each_range(&json!({"game": "eclipse-2", "attacker": fleet(2), "defender": fleet(1)}));
}

#[test]
fn a_decided_battle_is_proved_by_the_losers_reply_alone() {
    let battle = read(&json!({
        "game": "twilight-imperium-4",
        "attacker": {
            "units": {"fighter": 8, "destroyer": 2, "cruiser-2": 1, "carrier": 2, "dreadnought-2": 1, "dreadnought": 2},
            "effects": ["fighter-prototype", "courageous-to-the-end", "shields-holding"],
        },
        "defender": {"units": {"fighter-2": 1, "cruiser": 3, "dreadnought": 1}, "effects": ["assault-cannon", "duranium-armor"]},
    }));
    // That is far too little for a reply with all the attacker's armies.
    let result = battle_within(&battle, &Budget::new(1_000_000_000), &|_| {}).unwrap();
    let [least, most] = result.play_range.unwrap();
    assert_eq!(result.targeting, Some(Assignment::Rule));
    assert!(least > 0.999 && most > 1.0 - 1e-9, "{least} to {most}");
}

/// Repairs make the last solve take twice what is foreseen. If it is cut off, the scripts give 78%. The truth is 27.9%.
#[test]
fn the_last_solve_has_work_to_spare_whatever_the_budget() {
    let battle = read(&json!({
        "game": "twilight-imperium-4",
        "attacker": {
            "faction": "muaat",
            "units": {"fighter": 3, "cruiser": 2, "dreadnought": 2, "flagship": 1},
            "effects": ["duranium-armor", "antimass-deflectors", "morale-boost", "direct-hit", "fighter-prototype", "strike-wing-ambuscade"],
        },
        "defender": {
            "faction": "titans",
            "units": {"fighter-2": 2, "dreadnought": 4, "flagship": 1},
            "effects": ["plasma-scoring", "duranium-armor", "emergency-repairs", "courageous-to-the-end", "fighter-prototype", "scramble-frequency"],
        },
    }));
    for work in (12..22).step_by(2).map(|tenths| tenths * 100_000_000) {
        let success = battle_within(&battle, &Budget::new(work), &|_| {}).unwrap().outcomes.success;
        assert!((success - 0.279).abs() < 0.01, "{success} at {work}");
    }
}

/// For battles that are too large to prove. Each truth is from replies with several times the work and the memory.
fn success(attacker: Value, defender: Value) -> f64 {
    odds(&json!({"game": "twilight-imperium-4", "attacker": attacker, "defender": defender})).outcomes.success
}

/// The truth is 51.0%. A side that never gives up a ship wins 26.6%.
#[test]
fn a_large_fleet_still_makes_its_sacrifices() {
    let success = success(
        json!({
            "faction": "yin",
            "units": {"fighter": 2, "destroyer-2": 2, "cruiser-2": 2, "dreadnought": 1, "flagship": 1},
            "effects": ["shields-holding", "emergency-repairs", "courageous-to-the-end", "devotion"],
        }),
        json!({
            "faction": "nomad",
            "units": {"fighter": 7, "destroyer": 1, "cruiser": 2, "carrier": 2, "dreadnought": 2},
            "effects": ["duranium-armor", "fighter-prototype"],
        }),
    );
    assert!((0.5..0.518).contains(&success), "{success}");
}

/// A search that misses this choice gives 14%.
#[test]
fn and_finds_the_best_loss_to_an_assault_cannon() {
    let success = success(
        json!({
            "faction": "sol",
            "units": {"fighter": 4, "destroyer-2": 3, "cruiser": 2, "dreadnought-2": 1, "war-sun": 1},
            "effects": ["plasma-scoring", "courageous-to-the-end", "morale-boost", "direct-hit"],
        }),
        json!({
            "faction": "hacan",
            "units": {"fighter": 10, "destroyer": 1, "carrier-2": 3, "flagship": 1, "war-sun": 1},
            "effects": ["assault-cannon", "direct-hit", "emergency-repairs", "fighter-prototype"],
        }),
    );
    assert!((success - 0.3087).abs() < 0.0025, "{success}");
}

/// Direct Hit leaves the enemy with armies that it would never choose.
#[test]
fn and_plays_its_cards_on_the_enemy_at_any_moment() {
    let success = success(
        json!({
            "faction": "naaz-rokha",
            "units": {"fighter-2": 3, "destroyer-2": 2, "cruiser": 2, "dreadnought-2": 1, "war-sun": 1},
            "effects": ["direct-hit", "courageous-to-the-end"],
        }),
        json!({
            "faction": "naaz-rokha",
            "units": {"fighter": 7, "cruiser-2": 2, "carrier": 2, "dreadnought": 1, "flagship": 1},
            "effects": ["duranium-armor", "shields-holding", "direct-hit", "morale-boost", "supercharge"],
        }),
    );
    assert!((success - 0.3922).abs() < 0.0025, "{success}");
}

/// The script, which spares all its ships while the enemy has the card, gives 43%.
#[test]
fn and_keeps_its_best_ships_out_of_the_way_of_a_direct_hit() {
    let success = success(
        json!({
            "faction": "l1z1x",
            "units": {"fighter-2": 9, "cruiser": 1, "carrier": 1, "dreadnought": 2, "flagship": 1, "war-sun": 1},
            "effects": ["duranium-armor", "assault-cannon"],
        }),
        json!({
            "faction": "mentak",
            "units": {"fighter": 9, "destroyer": 2, "cruiser-2": 1, "carrier-2": 2, "dreadnought-2": 1, "war-sun": 1},
            "effects": ["antimass-deflectors", "duranium-armor", "direct-hit", "shields-holding"],
        }),
    );
    assert!((success - 0.583).abs() < 0.0025, "{success}");
}

/// The attacker has two equal answers to an ambush. If playouts follow only the one that is not kept, they never see what the
/// other needs next, and the replies stall at 93.0% and 94.7%.
#[test]
fn and_follows_each_of_two_equal_moves() {
    let success = success(
        json!({
            "faction": "mentak",
            "units": {"fighter-2": 4, "destroyer-2": 1, "cruiser-2": 2, "dreadnought": 3, "flagship": 1},
            "effects": ["plasma-scoring", "duranium-armor", "direct-hit", "shields-holding", "fighter-prototype"],
        }),
        json!({
            "faction": "mentak",
            "units": {"fighter-2": 4, "cruiser-2": 2, "dreadnought": 2, "war-sun": 1},
            "effects": ["assault-cannon", "antimass-deflectors", "morale-boost", "courageous-to-the-end", "emergency-repairs"],
        }),
    );
    assert!((success - 0.947).abs() < 0.0025, "{success}");
}

/// A search that cannot hold a card through a long barrage gives 77.8%.
#[test]
fn and_saves_a_card_for_a_later_round() {
    let success = success(
        json!({
            "faction": "naaz-rokha",
            "units": {"fighter-2": 7, "destroyer-2": 3, "cruiser": 1, "carrier-2": 1, "dreadnought": 1, "war-sun": 1},
            "effects": ["antimass-deflectors", "fighter-prototype", "jol-nar-commander"],
        }),
        json!({
            "faction": "saar",
            "units": {"fighter-2": 6, "destroyer": 2, "carrier-2": 1, "dreadnought": 2, "flagship": 1},
            "effects": ["assault-cannon", "antimass-deflectors", "morale-boost", "courageous-to-the-end", "yin-agent"],
        }),
    );
    assert!((success - 0.7589).abs() < 0.0025, "{success}");
}

/// A search that misses the best ship to lend the Cavalry's figures to gives 19.9%.
#[test]
fn and_lends_to_the_best_ship() {
    let success = success(
        json!({
            "faction": "naaz-rokha",
            "units": {"fighter-2": 4, "destroyer-2": 1, "cruiser-2": 1, "carrier-2": 1, "dreadnought": 3},
            "effects": ["antimass-deflectors", "courageous-to-the-end", "morale-boost", "emergency-repairs", "supercharge", "nebula"],
        }),
        json!({
            "faction": "xxcha",
            "units": {"fighter": 2, "destroyer-2": 1, "cruiser-2": 3, "dreadnought": 2, "flagship": 1},
            "effects": ["assault-cannon", "duranium-armor", "emergency-repairs", "cavalry"],
        }),
    );
    assert!((success - 0.0749).abs() < 0.0025, "{success}");
}

/// The scripts give 6.7%. Looking at every number of hits leaves no work for replies.
#[test]
fn and_rolls_again_at_the_right_moment() {
    let success = success(
        json!({
            "faction": "argent",
            "units": {"fighter-2": 6, "destroyer": 2, "cruiser-2": 1, "carrier-2": 1, "dreadnought": 1, "war-sun": 1},
            "effects": ["plasma-scoring", "morale-boost", "fighter-prototype", "scramble-frequency"],
        }),
        json!({
            "faction": "hacan",
            "units": {"fighter": 8, "destroyer": 2, "carrier": 1, "dreadnought": 1, "flagship": 1, "war-sun": 1},
            "effects": ["plasma-scoring", "antimass-deflectors", "morale-boost", "emergency-repairs", "thundarian"],
        }),
    );
    assert!((success - 0.0143).abs() < 0.0025, "{success}");
}

/// The truth is proved to be 59.54%. A search that looks at dominated armies, since a card can add units, gives 67.6%.
#[test]
fn and_leaves_out_weaker_armies_though_units_can_join() {
    let success = success(
        json!({
            "faction": "saar",
            "units": {"fighter-2": 5, "destroyer-2": 2, "carrier-2": 1, "dreadnought": 1, "flagship": 1},
            "effects": ["plasma-scoring", "assault-cannon", "fighter-prototype", "morale-boost", "yin-agent"],
        }),
        json!({
            "faction": "nomad",
            "units": {"fighter": 4, "destroyer": 2, "cruiser": 1, "carrier": 2, "dreadnought": 1, "flagship": 1},
            "effects": ["antimass-deflectors", "assault-cannon", "shields-holding", "morale-boost", "direct-hit", "reflective-shielding"],
        }),
    );
    assert!((success - 0.5954).abs() < 0.0025, "{success}");
}
