//! A tiny game for the unit tests, whose odds can be worked out by hand.

use serde_json::{Value, json};

use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::{Battle, BattleResult};

/// A battle in a theatre with these further keys. A side is a list of types, or has one as its `units`.
///
/// A `coin` and a `flip` hit half the time, an `ace` always and a `dud` never. An `ox` is a dud with two hit points, which
/// carries one coin. A `gun` stays outside the battle, and its ability `volley` hits half the time.
pub fn battle(theatre: Value, attacker: Value, defender: Value) -> Value {
    let fighting = ["coin", "flip", "ace", "dud", "ox"];
    let mut whole = json!({"id": "t", "attacker": fighting, "defender": fighting, "bystanders": ["gun"]});
    whole.as_object_mut().unwrap().extend(theatre.as_object().unwrap().clone());
    let unit = |name, value| json!({"type": name, "attack": value, "defence": value, "cost": 1});
    let mut units = [
        unit("coin", 3),
        unit("flip", 3),
        unit("ace", 6),
        unit("dud", 0),
        unit("ox", 0),
        json!({"type": "gun"}),
    ];
    (units[4]["hp"], units[4]["holds"]) = (json!(2), json!([{"units": ["coin"], "count": 1}]));
    if whole.get("volleys").is_some() {
        units[5]["abilities"] = json!([{"name": "volley", "hitsOn": 3}]);
    }
    json!({
        "game": {"formatVersion": 2, "id": "x", "name": "x", "dice": {"sides": 6, "hit": "atMost"}, "units": units, "theatres": [whole]},
        "attacker": side(attacker),
        "defender": side(defender),
    })
}

fn side(given: Value) -> Value {
    let mut side = if given.is_array() { json!({"units": given}) } else { given };
    side["units"] =
        side["units"].as_array().unwrap().iter().map(|name| json!({"type": name, "count": 1})).collect();
    side
}

/// Likewise in a bare theatre, where the attacker has an effect with this one rule.
pub fn with_rule(rule: Value, attacker: Value, defender: Value) -> Value {
    let mut battle = battle(json!({}), attacker, defender);
    battle["game"]["effects"] = json!([{"id": "card", "name": "Card", "rules": [rule]}]);
    battle["attacker"]["effects"] = json!(["card"]);
    battle
}

pub fn read(battle: &Value) -> crate::Result<Battle> {
    crate::from_json(&battle.to_string())
}

pub fn plan(battle: &Value) -> Plan {
    let plan = read(battle).and_then(|battle| Scenario::new(&battle)?.only_plan());
    plan.unwrap_or_else(|error| panic!("{error} in {battle}"))
}

pub fn odds(battle: &Value) -> BattleResult {
    read(battle)
        .and_then(|battle| crate::battle(&battle))
        .unwrap_or_else(|error| panic!("{error} in {battle}"))
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-13, "{actual} is not {expected}");
}
