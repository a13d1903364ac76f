//! Reads one object into several types, such as the keys that every step has and those of its kind.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

use super::Value;
use super::reader::{Entries, is_not, is_not_among, unknown_key};
use crate::error::{At, Error, Result};

/// The keys of an object that nothing has taken yet.
pub struct Keys<'de> {
    left: Vec<&'de (String, Value)>,
    /// All that have been asked for, which an error offers in place of an unknown one.
    known: Vec<&'static str>,
}

/// An enum that [`tagged`](super::tagged) has declared.
pub trait Tagged: Sized {
    /// Takes its tag, and the keys of the variant that this names.
    fn take(keys: &mut Keys) -> Result<Self>;
}

impl<'de> Keys<'de> {
    /// A key that `read` leaves is an error.
    pub fn read<T>(object: &'de Value, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Value::Object(entries) = object else { return Err(is_not(object, "an object")) };
        let mut keys = Self { left: entries.iter().collect(), known: Vec::new() };
        let result = read(&mut keys)?;
        keys.left.first().map_or(Ok(result), |(key, _)| Err(unknown_key(key, &keys.known)))
    }

    /// Takes the fields of a struct.
    pub fn take<T: Deserialize<'de>>(&mut self) -> Result<T> {
        T::deserialize(self)
    }

    fn take_key(&mut self, key: &'static str) -> Result<&'de Value> {
        self.remove(&[key]).pop().map(|entry| &entry.1).ok_or_else(|| de::Error::missing_field(key))
    }

    pub fn take_optional<T: Deserialize<'de>>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.remove(&[key]).pop().map(|entry| T::deserialize(&entry.1).at(key)).transpose()
    }

    fn remove(&mut self, keys: &[&'static str]) -> Vec<&'de (String, Value)> {
        self.known.extend(keys);
        self.left.extract_if(.., |entry| keys.contains(&&*entry.0)).collect()
    }
}

impl<'de> Deserializer<'de> for &mut Keys<'de> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(Entries::new(self.remove(keys)))
    }

    /// The enum goes by the name of its tag.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        tag: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.take_key(tag)? {
            Value::Text(name) => visitor.visit_enum(Variant { keys: self, tag, name }),
            other => Err(is_not_among(other, "one of", names).at(tag)),
        }
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        unreachable!("only a struct or a tagged enum takes keys")
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Variant<'k, 'de> {
    keys: &'k mut Keys<'de>,
    tag: &'static str,
    name: &'de str,
}

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.name)).at(self.tag)?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self.keys)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.keys.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value> {
        self.keys.deserialize_struct("", keys, visitor)
    }
}
