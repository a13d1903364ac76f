//! Reads typed input out of a [`Value`], and words serde's refusals for people.

use std::{fmt, iter, slice};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor};

use super::Value;
use crate::error::limits;
use crate::error::{At, Error, MISSING, Result, excerpt, listed, quoted, shown};

impl de::Error for Error {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::about(problem, ("unreadable", "{problem}"))
    }

    fn invalid_type(value: Unexpected, allowed: &dyn Expected) -> Self {
        let value = match value {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(value) => shown(value),
            Unexpected::Str(text) => quoted(text),
            Unexpected::Seq => "a list".into(),
            Unexpected::Other(description) => description.into(),
            _ => "an object".into(),
        };
        Self::new(("wrong-kind", "{value} is not {allowed}"), &[&value, &allowed])
    }

    // Serde's own wording would print floats, and so bring their tables into the download.
    fn invalid_value(value: Unexpected, allowed: &dyn Expected) -> Self {
        Self::invalid_type(value, allowed)
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(
            ("not-one-of", "{value} is not one of: {known}"),
            &[&quoted(name), &listed(known.iter().copied())],
        )
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let known = listed(known.iter().copied());
        Self::new(
            ("unknown-key", "{value} is not a known key; the keys here are: {known}"),
            &[&quoted(key), &known],
        )
        .at(&excerpt(key))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(MISSING, &[]).at(key)
    }
}

impl Value {
    fn is_not(&self, allowed: &str) -> Error {
        let value = match self {
            Self::Bool(value) => Unexpected::Bool(*value),
            Self::Number(value) => Unexpected::Float(*value),
            Self::Text(text) => Unexpected::Str(text),
            Self::List(_) => Unexpected::Seq,
            Self::Object(_) => Unexpected::Map,
            Self::Other(description) => Unexpected::Other(description),
        };
        de::Error::invalid_type(value, &allowed)
    }

    fn whole(&self, least: f64, allowed: &str) -> Result<i64> {
        match *self {
            Self::Number(value) if value.fract() != 0.0 || value < least => Err(self.is_not(allowed)),
            Self::Number(value) if value.abs() <= limits::WHOLE_NUMBER.most as f64 => Ok(value as i64),
            Self::Number(value) => Err(Error::too_large(shown(value), limits::WHOLE_NUMBER)),
            _ => Err(self.is_not(allowed)),
        }
    }
}

/// A method that hands one kind of value to the visitor and refuses every other kind.
macro_rules! only {
    ($method:ident, $allowed:literal, $visitor:ident, $kind:pat $(if $guard:expr)? => $visit:expr) => {
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value> {
            match self {
                $kind $(if $guard)? => $visit,
                _ => Err(self.is_not($allowed)),
            }
        }
    };
}

impl<'de> Deserializer<'de> for &'de Value {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Value::Number(value) => visitor.visit_f64(*value),
            Value::Text(text) => visitor.visit_str(text),
            Value::Object(entries) => visitor.visit_map(Entries(entries)),
            _ => Err(self.is_not(&(&visitor as &dyn Expected).to_string())),
        }
    }

    only!(deserialize_bool, "true or false", visitor, Value::Bool(value) => visitor.visit_bool(*value));
    only!(deserialize_f64, "a finite number", visitor, Value::Number(x) if x.is_finite() => visitor.visit_f64(*x));
    only!(deserialize_string, "text", visitor, Value::Text(text) => visitor.visit_str(text));
    only!(deserialize_seq, "a list", visitor, Value::List(all) => visitor.visit_seq(Items(all.iter().enumerate())));

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.whole(0.0, "a whole number, 0 or more")? as u64)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.whole(f64::MIN, "a whole number")?)
    }

    /// Only a missing key is absent. `null` is refused, since it is what JSON makes of NaN.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Value::Object(entries) => visitor.visit_map(Entries(entries)),
            _ => Err(self.is_not(&format!("an object with the keys: {}", listed(keys.iter().copied())))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self {
            Value::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            _ => Err(self.is_not(&format!("one of: {}", listed(names.iter().copied())))),
        }
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 char str bytes byte_buf unit unit_struct newtype_struct
        tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'de>(iter::Enumerate<slice::Iter<'de, Value>>);

impl<'de> SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        self.0
            .next()
            .map(|(index, item)| seed.deserialize(item).map_err(|error| error.at_index(index)))
            .transpose()
    }
}

/// The entries that are still to be read.
struct Entries<'de>(&'de [(String, Value)]);

impl<'de> MapAccess<'de> for Entries<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.0.first().map(|(key, _)| seed.deserialize(BorrowedStrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = &self.0[0];
        self.0 = &self.0[1..];
        seed.deserialize(value).at(key)
    }
}
