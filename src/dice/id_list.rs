//! A list of small numbers, such as the ids of armies, that knows where each stands in it.

/// It is reused, so that the inner loops neither hash nor allocate.
#[derive(Default)]
pub struct IdList {
    ids: Vec<usize>,
    places: Vec<usize>,
}

const NOWHERE: usize = usize::MAX;

impl IdList {
    #[inline(always)]
    pub fn ids(&self) -> &[usize] {
        &self.ids
    }

    #[inline(always)]
    pub fn find(&self, id: usize) -> Option<usize> {
        self.places.get(id).copied().filter(|&place| place != NOWHERE)
    }

    /// An id that is not in the list yet joins its end.
    #[inline(always)]
    pub fn place(&mut self, id: usize) -> usize {
        match self.find(id) {
            Some(place) => place,
            None => self.admit(id),
        }
    }

    #[inline(always)]
    fn admit(&mut self, id: usize) -> usize {
        if id >= self.places.len() {
            self.places.resize(id + 1, NOWHERE);
        }
        let place = self.ids.len();
        self.places[id] = place;
        self.ids.push(id);
        place
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        size_of::<usize>() * (self.ids.capacity() + self.places.capacity())
    }

    pub fn clear(&mut self) {
        self.ids.iter().for_each(|&id| self.places[id] = NOWHERE);
        self.ids.clear();
    }
}
