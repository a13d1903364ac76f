//! Brings a stored rule set to the current form. Nothing else knows of versions.

use serde::Deserialize;

use crate::error::{At, Error, Result};
use crate::input::Value;

pub const FORMATS: [u64; 2] = [1, 2];

/// Keys that any rule or theatre could have, as long as they said nothing.
const IDLE_IN_THEATRES: [&str; 5] = ["supports", "targeting", "firstStrike", "submerge", "detectors"];
const IDLE_IN_RULES: [&str; 8] =
    ["of", "amount", "targets", "chosen", "sacrifice", "rolled", "rested", "after"];

/// What is not shaped like a rule set is left as it is, for the reader to refuse.
pub fn migrate(game: &mut Value) -> Result<()> {
    if let Some(version) = game.get_mut("formatVersion") {
        let version = u64::deserialize(&*version).at("formatVersion")?;
        if !FORMATS.contains(&version) {
            let message = ("unknown-format", "{value} is not a format that this release reads: 1 or 2");
            return Err(Error::about(version, message).at("formatVersion"));
        }
    }
    for theatre in items(game, "theatres") {
        drop_idle(theatre, &IDLE_IN_THEATRES);
        move_support(theatre);
    }
    for list in ["factions", "effects"] {
        for rule in items(game, list).flat_map(|owner| items(owner, "rules")) {
            drop_idle(rule, &IDLE_IN_RULES);
        }
    }
    Ok(())
}

fn items<'v>(object: &'v mut Value, key: &str) -> std::slice::IterMut<'v, Value> {
    match object.get_mut(key) {
        Some(Value::List(items)) => items.iter_mut(),
        _ => Default::default(),
    }
}

/// Removes those of these keys that have their default value.
fn drop_idle(object: &mut Value, keys: &[&str]) {
    if let Value::Object(entries) = object {
        let is_default = |key: &str, value: &Value| match key {
            "amount" => *value == Value::Number(1.0),
            "chosen" | "rolled" | "rested" => *value == Value::Bool(false),
            _ => *value == Value::List(Vec::new()),
        };
        entries.retain(|(key, value)| !(keys.contains(&&**key) && is_default(key, value)));
    }
}

/// Format 1 had one `support`, and format 2 could have it before its `supports`.
fn move_support(theatre: &mut Value) {
    let Value::Object(entries) = theatre else { return };
    let Some((_, support)) = entries.extract_if(.., |entry| entry.0 == "support").next() else { return };
    match entries.iter_mut().find(|entry| entry.0 == "supports") {
        Some((_, Value::List(supports))) => supports.insert(0, support),
        Some(_) => {}
        None => entries.push(("supports".into(), Value::List(vec![support]))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::{battle, odds, read};

    #[test]
    fn support_becomes_the_first_of_supports() {
        let support = |value| json!({"from": ["ox"], "to": ["dud"], "hitsOn": value});
        let result = |theatre| odds(&battle(theatre, json!(["dud", "ox"]), json!(["ox"])));
        let current = result(json!({"supports": [support(3), support(6)]}));
        assert_eq!(result(json!({"support": support(3), "supports": [support(6)]})), current);
        assert_eq!(result(json!({"support": support(3)})), current);
        assert_ne!(result(json!({"support": support(6)})), current);
    }

    #[test]
    fn a_key_of_another_kind_of_theatre_is_dropped_only_if_it_says_nothing() {
        let in_turn = |names: &[&str]| {
            read(&battle(json!({"initiative": {"hitsOn": 6}, "detectors": names}), json!([]), json!([])))
        };
        assert!(in_turn(&[]).is_ok());
        assert_eq!(in_turn(&["ace"]).unwrap_err().field(), "game.theatres[0].detectors");
    }
}
