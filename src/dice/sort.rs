//! Sorting by a number. The standard sorts are large, and each type that is sorted would have a copy of its own.

/// Stable. Each key is worked out once.
pub fn sort_by_number<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    if items.len() > 1 {
        let mut order: Vec<(u64, usize)> = items.iter().map(key).zip(0..).collect();
        order.sort_unstable();
        let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
        items.extend(order.into_iter().filter_map(|(_, place)| unsorted[place].take()));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn equals_keep_their_order() {
        let mut words = vec!["ox", "a", "of", "I"];
        super::sort_by_number(&mut words, |word| word.len() as u64);
        assert_eq!(words, ["a", "I", "ox", "of"]);
    }
}
