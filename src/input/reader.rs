//! Reads typed input out of a [`Value`], and words serde's refusals for people.

use std::{fmt, iter, slice};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::Value;
use super::json::parse_json;
use super::typed::decimal;
use crate::error::limits;
use crate::error::{At, Error, MISSING, Result, excerpt, listed, quoted, shown};

const SWITCH: &str = "true or false";

/// Reads any of this crate's input types from JSON, with errors that name the line or the field.
///
/// ```
/// let duel: oddsmith::Duel = oddsmith::from_json(r#"{"n": 3, "m": 4, "p": "1/2", "q": "40%"}"#)?;
/// assert_eq!(duel.q.get(), 0.4);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If the text is not JSON, repeats a key, or does not describe a `T`.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    T::deserialize(&parse_json(text)?)
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::from_serde(problem)
    }

    fn invalid_type(value: Unexpected, allowed: &dyn Expected) -> Self {
        let value = match value {
            Unexpected::Bool(value) => value.to_string(),
            Unexpected::Float(value) => shown(value),
            Unexpected::Str(text) => quoted(text),
            Unexpected::Seq => "a list".into(),
            Unexpected::Unit => "null".into(),
            Unexpected::Other(description) => description.into(),
            _ => "an object".into(),
        };
        Self::new(("wrong-kind", "{value} is not {allowed}"), &[&value, &allowed])
    }

    fn invalid_value(value: Unexpected, allowed: &dyn Expected) -> Self {
        Self::invalid_type(value, allowed)
    }

    #[cold]
    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(
            ("not-one-of", "{value} is not one of: {known}"),
            &[&quoted(name), &listed(known.iter().copied())],
        )
    }

    #[cold]
    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        unknown_key(key, known)
    }

    #[cold]
    fn duplicate_field(key: &'static str) -> Self {
        Self::new(("listed-twice", "{value} is listed twice"), &[&quoted(key)]).at(key)
    }

    #[cold]
    fn missing_field(key: &'static str) -> Self {
        Self::new(MISSING, &[]).at(key)
    }
}

pub fn unknown_key(key: &str, known: &[&str]) -> Error {
    let message = ("unknown-key", "{value} is not a known key; the keys here are: {known}");
    Error::new(message, &[&quoted(key), &listed(known.iter().copied())]).at(&excerpt(key))
}

/// As [`is_not`], where what is allowed ends in a list.
#[cold]
pub fn is_not_among(value: &Value, allowed: &str, names: &[&str]) -> Error {
    is_not(value, &format!("{allowed}: {}", listed(names.iter().copied())))
}

#[cold]
pub fn is_not(value: &Value, allowed: &str) -> Error {
    if let Value::Text(text) = value
        && if allowed.contains("number") {
            decimal(text.trim()).is_some()
        } else {
            allowed == SWITCH && text.parse::<bool>().is_ok()
        }
    {
        return Error::new(
            ("quoted", "{value} is not {allowed}: drop the quotes"),
            &[&quoted(text), &allowed],
        );
    }
    let value = match value {
        Value::Bool(value) => Unexpected::Bool(*value),
        Value::Number(value) => Unexpected::Float(*value),
        Value::Text(text) => Unexpected::Str(text),
        Value::List(_) => Unexpected::Seq,
        Value::Object(_) => Unexpected::Map,
        Value::Other(description) => Unexpected::Other(description),
    };
    de::Error::invalid_type(value, &allowed)
}

fn whole(value: &Value, least: f64, allowed: &str) -> Result<i64> {
    match *value {
        Value::Number(number) if number.fract() != 0.0 || number < least => Err(is_not(value, allowed)),
        Value::Number(number) if number.abs() <= limits::WHOLE_NUMBER.most as f64 => Ok(number as i64),
        Value::Number(number) => Err(limits::WHOLE_NUMBER.passed_by(shown(number))),
        _ => Err(is_not(value, allowed)),
    }
}

/// A method that hands one kind of value to the visitor and refuses every other kind.
macro_rules! only {
    ($method:ident, $allowed:expr, $visitor:ident, $kind:pat $(if $guard:expr)? => $visit:expr) => {
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value> {
            match self {
                $kind $(if $guard)? => $visit,
                _ => Err(is_not(self, $allowed)),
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
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Object(entries) => visitor.visit_map(Entries::new(entries)),
            Value::Other("null") => visitor.visit_unit(),
            Value::Other(description) => {
                Err(de::Error::invalid_type(Unexpected::Other(description), &visitor))
            }
        }
    }

    only!(deserialize_bool, SWITCH, visitor, Value::Bool(value) => visitor.visit_bool(*value));
    only!(deserialize_f64, "a finite number", visitor, Value::Number(x) if x.is_finite() => visitor.visit_f64(*x));
    only!(deserialize_string, "text", visitor, Value::Text(text) => visitor.visit_str(text));
    only!(deserialize_seq, "a list", visitor, Value::List(all) => visitor.visit_seq(Items(all.iter().enumerate())));

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(whole(self, 0.0, "a whole number, 0 or more")? as u64)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(whole(self, f64::MIN, "a whole number")?)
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
            Value::Object(entries) => visitor.visit_map(Entries::new(entries)),
            _ => Err(is_not_among(self, "an object with the keys", keys)),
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
            _ => Err(is_not_among(self, "one of", names)),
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
pub struct Entries<I: Iterator>(iter::Peekable<I>);

impl<I: Iterator> Entries<I> {
    pub fn new(entries: impl IntoIterator<IntoIter = I>) -> Self {
        Self(entries.into_iter().peekable())
    }
}

impl<'de, I: Iterator<Item = &'de (String, Value)>> MapAccess<'de> for Entries<I> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.0.peek().map(|(key, _)| seed.deserialize(BorrowedStrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (key, value) = self.0.next().expect("serde asks for a key first");
        seed.deserialize(value).at(key)
    }
}
