//! What the attacker plays for.

use super::format::AttackRules;
use super::outcomes::Pool;
use crate::error::{At, Error, Result, refuse};
use crate::input::{ByName, Role, format_types, unknown_key};

format_types! {
    /// What a total must come to. Both ends are included.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Bounds {
        /// The lowest that will do.
        pub at_least: Option<u64>,
        /// The highest that will do.
        pub at_most: Option<u64>,
    }
}

/// Something that a result counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Total {
    Damage,
    Slain,
    Symbol(usize),
}

/// A game's totals, with their ids. The first is the one whose mean the attacker plays for.
pub fn totals_of(rules: &AttackRules) -> Vec<(&str, Total)> {
    let losses = [("damage", Total::Damage), ("slain", Total::Slain)]
        .into_iter()
        .filter(|_| !rules.allocate.is_empty());
    let symbol = |id: &String| rules.symbols.iter().position(|symbol| symbol == id).map(Total::Symbol);
    losses.chain(rules.totals.iter().filter_map(|total| Some((&*total.id, symbol(&total.id)?)))).collect()
}

impl Total {
    /// Where each model has so many `wounds`.
    pub fn of(self, symbols: &Pool, damage: usize, wounds: usize) -> usize {
        match self {
            Self::Damage => damage,
            Self::Slain => damage / wounds,
            Self::Symbol(symbol) => symbols.0[symbol].into(),
        }
    }
}

pub struct Goal {
    pub bounds: Vec<(Total, Bounds)>,
    /// Of two ways that are as likely to meet the bounds, the better has the higher mean of this.
    pub measure: Total,
}

/// What a state is worth to the attacker.
#[derive(Clone, Copy, Default)]
pub struct Value {
    pub chance: f64,
    pub mean: f64,
}

impl Goal {
    pub fn new(rules: &AttackRules, given: Option<&ByName<Bounds>>) -> Result<Self> {
        let totals = totals_of(rules);
        let bound = |&(ref id, bounds): &(String, Bounds)| {
            let unknown = || unknown_key(id, &totals.iter().map(|total| total.0).collect::<Vec<_>>());
            let total = totals.iter().find(|total| total.0 == id).ok_or_else(unknown)?.1;
            let is_empty = bounds.at_least.zip(bounds.at_most).is_some_and(|(least, most)| least > most);
            refuse(is_empty, "atMost", ("empty-bounds", "this is less than the lowest that will do"))
                .at(id)?;
            Ok::<_, Error>((total, bounds))
        };
        let bounds = given.iter().flat_map(|goal| &goal.0).map(bound).collect::<Result<_>>();
        Ok(Self { bounds: bounds.at("goal")?, measure: totals[0].1 })
    }

    pub fn value(&self, symbols: &Pool, damage: usize, wounds: usize) -> Value {
        let holds = |(total, Bounds { at_least, at_most }): &(Total, Bounds)| {
            (at_least.unwrap_or(0)..=at_most.unwrap_or(u64::MAX))
                .contains(&(total.of(symbols, damage, wounds) as u64))
        };
        Value {
            chance: self.bounds.iter().all(holds).into(),
            mean: self.measure.of(symbols, damage, wounds) as f64,
        }
    }
}

impl Value {
    pub fn add(&mut self, other: Self, weight: f64) {
        self.chance += weight * other.chance;
        self.mean += weight * other.mean;
    }

    /// Whether a side would rather have this, by more than rounding.
    pub fn beats(self, other: Self, side: Role) -> bool {
        const TIE: f64 = 1.0 + 1e-12;
        let (higher, lower) = if side == Role::Attacker { (self, other) } else { (other, self) };
        higher.chance > TIE * lower.chance
            || (TIE * higher.chance >= lower.chance && higher.mean > TIE * lower.mean)
    }
}
