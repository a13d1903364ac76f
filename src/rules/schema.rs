//! Keeps the published JSON Schemas in step with the types.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

/// An optional key may be missing but not `null`, and Rust's number formats mean nothing to validators.
fn tighten(schema: &mut Schema) {
    schema.remove("format");
    schema.remove("default");
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".into(), types[0].clone());
    }
    if let Some(Value::Array(choices)) =
        schema.get("anyOf").filter(|choices| choices[1]["type"] == "null").cloned()
    {
        schema.remove("anyOf");
        schema.insert("$ref".into(), choices[0]["$ref"].clone());
    }
}

fn assert_current<Format: JsonSchema>(file: &str, versions: &[u64]) {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tighten));
    let mut schema = settings.into_generator().into_root_schema_for::<Format>().to_value();
    schema["properties"]["formatVersion"]["enum"] = json!(versions);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, format!("{schema:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(published == schema, "{file} is out of date: run the tests with UPDATE_SNAPSHOTS=1");
}

#[test]
fn the_published_schemas_are_current() {
    assert_current::<super::Rules>("rule-set.schema.json", &super::migrate::FORMATS);
    assert_current::<crate::attack::AttackRules>("attack-rule-set.schema.json", &[1]);
}

#[test]
fn the_built_in_rule_sets_pass_the_checks_that_any_other_must() {
    for game in super::games() {
        assert_eq!(super::check::check(&game.0), Ok(()), "{}", game.id());
    }
}
