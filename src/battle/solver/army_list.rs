//! A list of armies that knows where each stands in it.

use crate::battle::armies::ArmyId;

/// It is reused, so that the inner loops neither hash nor allocate.
#[derive(Default)]
pub struct ArmyList {
    armies: Vec<ArmyId>,
    places: Vec<usize>,
}

const NOWHERE: usize = usize::MAX;

impl ArmyList {
    #[inline(always)]
    pub fn armies(&self) -> &[ArmyId] {
        &self.armies
    }

    #[inline(always)]
    pub fn find(&self, army: ArmyId) -> Option<usize> {
        self.places.get(army).copied().filter(|&place| place != NOWHERE)
    }

    /// An army that is not in the list yet joins its end.
    #[inline(always)]
    pub fn place(&mut self, army: ArmyId) -> usize {
        match self.find(army) {
            Some(place) => place,
            None => self.admit(army),
        }
    }

    #[inline(always)]
    fn admit(&mut self, army: ArmyId) -> usize {
        if army >= self.places.len() {
            self.places.resize(army + 1, NOWHERE);
        }
        let place = self.armies.len();
        self.places[army] = place;
        self.armies.push(army);
        place
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        size_of::<usize>() * (self.armies.capacity() + self.places.capacity())
    }

    pub fn clear(&mut self) {
        self.armies.iter().for_each(|&army| self.places[army] = NOWHERE);
        self.armies.clear();
    }
}
