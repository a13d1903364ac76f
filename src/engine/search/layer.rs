//! The states that wait to be solved together, and the links between them.

use std::ops::Range;

use super::moves::Dice;
use crate::engine::cache::Position;
use crate::engine::cycles::{Components, Elimination};
use crate::engine::transition::StateId;
use crate::engine::value::Value;
use crate::error::Result;
use crate::error::budget::Budget;

/// A state at which dice are rolled or a choice is made.
pub struct Entry {
    pub next: StateId,
    pub dice: Dice,
    /// Until the layer is solved, a guess.
    pub value: Value,
    /// The sum of chance times value over the outcomes that leave the layer, and their chance.
    pub gain: Value,
    pub leak: f64,
    pub links: Range<usize>,
    /// Whether a choice in it was made by a guess.
    pub has_guessed: bool,
}

/// A layer that leads to one of a lower rank waits for it, so they form a stack.
#[derive(Default)]
pub struct Layers {
    pub entries: Vec<Entry>,
    /// The entry that each leads to, and its chance.
    pub links: Vec<(usize, f64)>,
    components: Components,
    elimination: Elimination,
    members: Vec<Option<usize>>,
}

impl Layers {
    /// Values the entries from `first` on, with the choices as they stand. `endless` values a cycle with no way out.
    pub fn solve(
        &mut self,
        first: usize,
        budget: &Budget,
        endless: &mut dyn FnMut(Position) -> Value,
    ) -> Result<()> {
        let Self { entries, links, components, elimination, members } = self;
        let entries = &mut entries[first..];
        if let [only] = entries
            && only.leak > 0.0
        {
            only.value = Value::default();
            only.value.add(1.0 / only.leak, &only.gain);
            return Ok(());
        }
        components.find(entries.len(), |entry, number| {
            links[entries[entry].links.clone()].get(number).map(|link| link.0 - first)
        });
        members.clear();
        members.resize(entries.len(), None);
        for component in (0..components.len()).map(|place| components.get(place)) {
            elimination.begin(component.len(), budget)?;
            component.iter().enumerate().for_each(|(place, &entry)| members[entry] = Some(place));
            for (place, &entry) in component.iter().enumerate() {
                let mut gain = entries[entry].gain;
                elimination.add(place, None, entries[entry].leak);
                for &(target, chance) in &links[entries[entry].links.clone()] {
                    elimination.add(place, members[target - first], chance);
                    if members[target - first].is_none() {
                        gain.add(chance, &entries[target - first].value);
                    }
                }
                entries[entry].value = gain;
            }
            component.iter().for_each(|&entry| members[entry] = None);
            if !elimination.factor(budget)? {
                component
                    .iter()
                    .for_each(|&entry| entries[entry].value = endless(entries[entry].next.armies));
                continue;
            }
            for part in 0..4 {
                elimination.amounts.clear();
                elimination
                    .amounts
                    .extend(component.iter().map(|&entry| *entries[entry].value.parts()[part]));
                elimination.solve_backwards();
                for (&entry, &amount) in component.iter().zip(&elimination.amounts) {
                    *entries[entry].value.parts()[part] = amount;
                }
            }
        }
        Ok(())
    }
}
