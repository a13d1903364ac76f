//! A JSON object whose keys are names, in the order in which they were given.

use std::ops::Index;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;
use super::reader::is_not;
use crate::error::{At, Error, excerpt};

/// One value for each name. Indexing it with a name that it lacks panics.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "{ [name: string]: T }"))]
#[cfg_attr(
    test,
    derive(schemars::JsonSchema),
    schemars(with = "std::collections::BTreeMap<String, T>", inline)
)]
pub struct ByName<T>(pub Vec<(String, T)>);

impl<T> Index<&str> for ByName<T> {
    type Output = T;

    fn index(&self, name: &str) -> &T {
        &self.0.iter().find(|entry| entry.0 == name).unwrap_or_else(|| panic!("there is no {name}")).1
    }
}

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry =
            |(name, value): &(String, Value)| Ok((name.clone(), T::deserialize(value).at(&excerpt(name))?));
        let read = match &Value::deserialize(deserializer)? {
            Value::Object(entries) => entries.iter().map(entry).collect(),
            other => Err(is_not(other, "an object")),
        };
        read.map(Self).map_err(Error::for_serde)
    }
}
