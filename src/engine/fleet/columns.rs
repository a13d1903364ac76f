//! The few columns that have mass in eight rows, one row in each lane.

use crate::dice::IdList;
use crate::dice::simd::Lanes;

#[derive(Default)]
pub struct Columns {
    pub list: IdList,
    /// By place in the list.
    pub masses: Vec<Lanes>,
}

impl Columns {
    #[inline(always)]
    pub fn add(&mut self, column: usize, mass: Lanes) {
        match self.masses.get_mut(self.list.place(column)) {
            Some(sum) => *sum += mass,
            None => self.masses.push(mass),
        }
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.masses.clear();
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        size_of::<Lanes>() * self.masses.capacity() + self.list.bytes()
    }
}
