//! The one error type: where the input is wrong, and why.

use std::fmt;

use crate::limits::Limit;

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
    code: ErrorCode,
    field: String,
    problem: String,
}

impl Error {
    /// The kind of refusal.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The path of the field at fault, such as `defender.units[1].hit`.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    fn new(code: ErrorCode, problem: String) -> Self {
        Self(Box::new(Details { code, field: String::new(), problem }))
    }

    pub(crate) fn invalid(problem: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, problem.into())
    }

    pub(crate) fn is_not(value: impl fmt::Display, allowed: impl fmt::Display) -> Self {
        Self::invalid(format!("{value} is not {allowed}"))
    }

    pub(crate) fn too_large(what: impl fmt::Display, limit: Limit) -> Self {
        Self::new(ErrorCode::TooLarge, format!("{what} is past the limit of {} {}", limit.most, limit.of))
    }

    /// Prefixes the path, as the error passes out of the field `key`.
    pub(crate) fn at(mut self, key: &str) -> Self {
        let field = &mut self.0.field;
        if !field.is_empty() && !field.starts_with('[') {
            field.insert(0, '.');
        }
        field.insert_str(0, key);
        self
    }

    pub(crate) fn at_index(self, index: usize) -> Self {
        self.at(&format!("[{index}]"))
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

/// A number as JavaScript would print it.
pub(crate) fn shown(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => format!("{}Infinity", if number < 0.0 { "-" } else { "" }),
        size if size >= 1e21 || (size > 0.0 && size < 1e-6) => format!("{number:e}"),
        _ => number.to_string(),
    }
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
