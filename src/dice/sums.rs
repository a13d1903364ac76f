//! Adds up the chances of equal outcomes.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::id_list::slot;

/// Each outcome once, in the order in which they first come. That of a hash table would differ between machines.
pub fn summed<T: Copy + Default + Eq + Hash>(outcomes: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let (mut sums, mut places) = (Vec::new(), FxHashMap::default());
    for (outcome, chance) in outcomes {
        let place = *places.entry(outcome).or_insert(sums.len());
        let sum: &mut (T, f64) = slot(&mut sums, place);
        *sum = (outcome, sum.1 + chance);
    }
    sums
}

#[cfg(test)]
mod tests {
    #[test]
    fn equal_outcomes_become_one_where_the_first_stood() {
        let outcomes = [(9, 0.5), (2, 0.125), (9, 0.25), (5, 0.125)];
        assert_eq!(super::summed(outcomes.into_iter()), [(9, 0.75), (2, 0.125), (5, 0.125)]);
    }
}
