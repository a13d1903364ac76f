//! Input before it has a type. JSON and JavaScript values both become a [`Value`] first, so that one
//! reader gives every refusal its path, and no unknown key or NaN slips through.

use serde::Deserialize;

use crate::error::limits;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
    /// Something that no field takes, such as `null`, described for the message.
    Other(&'static str),
}

impl Value {
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        T::deserialize(self)
    }
}

/// Counts values as they are copied in, so that cyclic or enormous input is refused early.
#[derive(Default)]
pub struct Meter {
    values: u64,
    characters: u64,
}

impl Meter {
    pub fn admit_text(&mut self, characters: usize) -> Result<()> {
        self.characters += characters as u64;
        limits::ARGUMENT_TEXT.check(self.characters).map(drop)
    }

    pub fn admit(&mut self, depth: u64) -> Result<()> {
        self.values += 1;
        if depth > limits::DEPTH.most {
            return Err(Error::too_large("a value this deep, or one that contains itself,", limits::DEPTH));
        }
        limits::VALUES.check(self.values).map(drop)
    }
}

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
pub fn from_json<T: for<'a> Deserialize<'a>>(text: &str) -> Result<T> {
    Value::from_json(text)?.read()
}
