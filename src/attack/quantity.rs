//! How a rule set writes a number that depends on the weapon, the target or the dice, and a condition on those.

use crate::input::{ByName, Value, format_types, is_not, read_by_shape};

/// A whole number; a name, such as `weapon.attacks`, `-target.armor` or a symbol; a list that adds up; or a term.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "number | string | Quantity[] | Term"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
pub enum Quantity {
    Number(i64),
    Name(String),
    Sum(Vec<Quantity>),
    Term(Box<Term>),
}

/// A name that must be on, or not 0; or names, each with a test that it must pass.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "string | ByName<Test>"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
pub enum Condition {
    Name(String),
    All(ByName<Test>),
}

/// Whether it is on; the number that it is; the id of the option that is chosen; or the range that it is in.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "boolean | number | string | Range"))]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
pub enum Test {
    On(bool),
    Is(i64),
    Chosen(String),
    Within(Range),
}

format_types! {
    /// A quantity that is changed, in the order of these keys.
    pub struct Term {
        /// What it starts from.
        pub of: Quantity,
        /// It is multiplied by this.
        #[serde(default)]
        pub times: Option<Quantity>,
        /// It is doubled so many times.
        #[serde(default)]
        pub doubled: Option<Quantity>,
        /// It is divided by this, and rounded down.
        #[serde(default)]
        pub per: Option<u64>,
        /// It is raised to this.
        #[serde(default)]
        pub at_least: Option<Quantity>,
        /// It is lowered to this.
        #[serde(default)]
        pub at_most: Option<Quantity>,
        /// It is 0 where this does not hold.
        #[serde(default)]
        pub r#if: Option<Condition>,
        /// It is 0 where this holds.
        #[serde(default)]
        pub unless: Option<Condition>,
    }

    /// Both ends are included.
    pub struct Range {
        /// The lowest that passes.
        #[serde(default)]
        pub at_least: Option<Quantity>,
        /// The highest that passes.
        #[serde(default)]
        pub at_most: Option<Quantity>,
    }
}

read_by_shape!(Quantity, |value| match value {
    Value::Number(_) => i64::deserialize(value).map(Self::Number),
    Value::Text(name) => Ok(Self::Name(name.clone())),
    Value::List(_) => Vec::deserialize(value).map(Self::Sum),
    Value::Object(_) => Box::deserialize(value).map(Self::Term),
    _ => Err(is_not(value, "a number, a name, a list or an object")),
});

read_by_shape!(Condition, |value| match value {
    Value::Text(name) => Ok(Self::Name(name.clone())),
    Value::Object(_) => ByName::deserialize(value).map(Self::All),
    _ => Err(is_not(value, "a name or an object")),
});

read_by_shape!(Test, |value| match value {
    Value::Bool(is_on) => Ok(Self::On(*is_on)),
    Value::Text(option) => Ok(Self::Chosen(option.clone())),
    Value::Number(_) => i64::deserialize(value).map(Self::Is),
    _ => Range::deserialize(value).map(Self::Within),
});
