//! The one error type: where the input is wrong, and why.

pub mod budget;
pub mod limits;

use std::fmt;

use serde::de;

/// The result of every call that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input is not allowed, whatever its size.
    InvalidInput,
    /// The input is past a limit, which the message names.
    TooLarge,
}

/// A refusal. It displays as `field: problem`, such as
/// `defender.units[1].hit: 1.5 is not a chance from 0 to 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: Kind,
    field: String,
    id: String,
    values: Vec<(String, String)>,
    problem: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Invalid,
    TooLarge,
    /// The budget ran out. That says nothing against the input, so a caller may try another way.
    OutOfWork,
}

/// An id, and the English text, with a `{name}` for each value.
pub(crate) type Message = (&'static str, &'static str);

pub(crate) const MISSING: Message = ("missing", "this is required, but missing");
pub(crate) const NOT_FINITE: Message = ("not-finite", "{value} is not a finite number");
pub(crate) const NOT_A_COST: Message = ("not-a-cost", "{value} is not a cost of 0 or more");

impl Error {
    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        if self.0.kind == Kind::Invalid { ErrorCode::InvalidInput } else { ErrorCode::TooLarge }
    }

    /// The path of the field at fault, such as `defender.units[1].hit`.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// Names the message, such as `not-a-chance`, so that a program can put it in its own words.
    pub fn message_id(&self) -> &str {
        &self.0.id
    }

    /// What the message quotes, by name.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.values.iter().map(|(name, value)| (&**name, &**value))
    }

    /// Bad input. `values` fill the message's `{names}` in turn.
    pub(crate) fn new((id, text): Message, values: &[&dyn fmt::Display]) -> Self {
        let (mut problem, mut named, mut rest) = (String::new(), Vec::new(), text);
        for value in values {
            let Some((before, (name, after))) =
                rest.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
            else {
                break;
            };
            let value = value.to_string();
            problem = problem + before + &value;
            named.push((name.into(), value));
            rest = after;
        }
        problem += rest;
        Self(Box::new(Details {
            kind: Kind::Invalid,
            field: String::new(),
            id: id.into(),
            values: named,
            problem,
        }))
    }

    fn of_kind(mut self, kind: Kind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        self.0.kind == Kind::OutOfWork
    }

    /// For a message that quotes one value.
    pub(crate) fn about(value: impl fmt::Display, message: Message) -> Self {
        Self::new(message, &[&value])
    }

    /// This refusal as any deserializer's error. Our own reader gets it back whole, with its path and its id.
    pub(crate) fn for_serde<E: de::Error>(self) -> E {
        E::custom(InTransit(self))
    }

    /// The other half of [`for_serde`](Self::for_serde). Any other message is taken as it is.
    pub(crate) fn from_serde(message: impl fmt::Display) -> Self {
        let text = format!("{message:#}");
        let ["", kind, field, id, problem, values @ ..] = &text.split('\0').collect::<Vec<_>>()[..] else {
            return Self::about(message, ("unreadable", "{problem}"));
        };
        Self(Box::new(Details {
            kind: if *kind == "invalid" { Kind::Invalid } else { Kind::TooLarge },
            field: field.to_string(),
            id: id.to_string(),
            values: values.chunks_exact(2).map(|pair| (pair[0].into(), pair[1].into())).collect(),
            problem: problem.to_string(),
        }))
    }

    /// Prefixes the path, as the error passes out of the field `key`.
    pub(crate) fn at(mut self, key: &str) -> Self {
        let field = &mut self.0.field;
        if !field.is_empty() && !key.is_empty() && !field.starts_with('[') {
            field.insert(0, '.');
        }
        field.insert_str(0, key);
        self
    }

    pub(crate) fn at_index(self, index: usize) -> Self {
        self.at(&format!("[{index}]"))
    }

    /// Replaces the whole path.
    pub(crate) fn moved_to(mut self, field: &str) -> Self {
        self.0.field = field.into();
        self
    }

    /// Replaces the start of the path, for a value that was checked in another place than the caller put it.
    pub(crate) fn renamed(mut self, from: &str, to: &str) -> Self {
        if let Some(rest) = self.0.field.strip_prefix(from) {
            self.0.field = format!("{to}{rest}");
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.0.field.is_empty() {
            write!(f, "{}: ", self.0.field)?;
        }
        f.write_str(&self.0.problem)
    }
}

impl std::error::Error for Error {}

/// Serde carries a custom error only as text. The alternate form of this one's text is all its parts, each after a zero byte.
struct InTransit(Error);

impl fmt::Display for InTransit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !f.alternate() {
            return self.0.fmt(f);
        }
        let Details { kind, field, id, values, problem } = &*self.0.0;
        let kind = if *kind == Kind::Invalid { "invalid" } else { "too-large" };
        let mut write = |part: &str| write!(f, "\0{}", part.replace('\0', "\u{fffd}"));
        [kind, field, id, problem].into_iter().try_for_each(&mut write)?;
        values.iter().try_for_each(|(name, value)| write(name).and(write(value)))
    }
}

/// Builds an error's path on the way out of nested checks.
pub(crate) trait At {
    fn at(self, key: &str) -> Self;
    fn at_entry(self, list: &str, index: usize) -> Self;
}

impl<T> At for Result<T> {
    fn at(self, key: &str) -> Self {
        self.map_err(|error| error.at(key))
    }

    fn at_entry(self, list: &str, index: usize) -> Self {
        self.map_err(|error| error.at_index(index).at(list))
    }
}

/// Refuses a field that is given where it has no meaning, since ignoring it would mislead.
pub(crate) fn refuse(given: bool, field: &str, why: Message) -> Result<()> {
    if given { Err(Error::new(why, &[]).at(field)) } else { Ok(()) }
}

/// A user's text, short enough for a message and without control characters that a terminal would obey.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut chars = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let head: String = chars.by_ref().take(LONGEST).collect();
    if chars.next().is_some() { head + "…" } else { head }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text))
}

pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(excerpt).collect::<Vec<_>>().join(", ")
}

/// A number for a message: with an exponent where its digits would be too many to read.
pub(crate) fn shown(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => format!("{}Infinity", if number < 0.0 { "-" } else { "" }),
        size if size >= 1e21 || (size > 0.0 && size < 1e-6) => format!("{number:e}"),
        _ => number.to_string(),
    }
}
