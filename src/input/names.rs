//! Names as people type them: case, and spaces around or in place of hyphens, do not matter.

use crate::error::{Error, Result, listed, quoted};

pub fn same(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !c.is_whitespace() && c != '-').flat_map(char::to_lowercase)
    }
    one == other || letters(one).eq(letters(other))
}

/// The place of the item with this name, or an error that lists the known ones.
pub fn find<T>(items: &[T], name_of: fn(&T) -> &str, name: &str, what: &str) -> Result<usize> {
    items.iter().position(|item| same(name_of(item), name)).ok_or_else(|| {
        Error::is_not(
            quoted(name),
            format_args!("{what}; the known ones are: {}", listed(items.iter().map(name_of))),
        )
    })
}
