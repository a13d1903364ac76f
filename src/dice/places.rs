//! Where things are in a list, by a key of a few small numbers.

use rustc_hash::FxHashMap;

/// One type for all such maps, since each type of map adds to the download.
#[derive(Default)]
pub struct Places(FxHashMap<(u64, u64), usize>);

#[inline(always)]
fn packed(key: [usize; 4]) -> (u64, u64) {
    ((key[0] as u64) << 32 | key[1] as u64, (key[2] as u64) << 32 | key[3] as u64)
}

impl Places {
    #[inline(always)]
    pub fn get(&self, key: [usize; 4]) -> Option<usize> {
        self.0.get(&packed(key)).copied()
    }

    /// A key that is new gets `place`.
    #[inline(never)]
    pub fn get_or(&mut self, key: [usize; 4], place: usize) -> usize {
        *self.0.entry(packed(key)).or_insert(place)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
