//! The games that come with the crate.

use std::sync::{LazyLock, OnceLock};

use super::RuleSet;
use crate::error::Result;
use crate::input::Value;
use crate::input::names::{self, same};

macro_rules! texts {
    ($($id:literal),*) => { [$(($id, include_str!(concat!("games/", $id, ".json")))),*] };
}

/// Each game's id and its JSON.
pub const TEXTS: [(&str, &str); 6] = texts![
    "risk",
    "axis-allies-1942",
    "twilight-imperium-4",
    "axis-allies-1940",
    "axis-allies-anniversary",
    "eclipse-2"
];

/// A game is read when it is first played, so that the first battle does not wait for the others.
fn game(place: usize) -> &'static RuleSet {
    static GAMES: [OnceLock<RuleSet>; TEXTS.len()] = [const { OnceLock::new() }; TEXTS.len()];
    GAMES[place].get_or_init(|| {
        Value::from_json(TEXTS[place].1)
            .and_then(|value| value.read())
            .expect("the built-in rule sets are tested")
    })
}

/// The built-in rule sets.
///
/// ```
/// let ids: Vec<_> = oddsmith::games().iter().map(|game| game.id()).collect();
/// assert_eq!(ids[..3], ["risk", "axis-allies-1942", "twilight-imperium-4"]);
/// ```
pub fn games() -> &'static [RuleSet] {
    static ALL: LazyLock<Vec<RuleSet>> =
        LazyLock::new(|| (0..TEXTS.len()).map(|place| game(place).clone()).collect());
    &ALL
}

pub fn find(name: &str) -> Result<&'static RuleSet> {
    let as_typed = || {
        let known: Vec<_> = (0..TEXTS.len()).map(|place| game(place).named()).collect();
        names::find(
            &known,
            name,
            ("unknown-game", "{value} is not a built-in game; the known ones are: {known}"),
        )
    };
    TEXTS.iter().position(|(id, _)| same(id, name)).map_or_else(as_typed, Ok).map(game)
}
