//! A list of small numbers, such as the ids of armies, that knows where each stands in it.

/// It is reused, so that the inner loops neither hash nor allocate.
#[derive(Default)]
pub struct IdList {
    ids: Vec<usize>,
    places: Vec<usize>,
}

const NOWHERE: usize = usize::MAX;

impl IdList {
    pub fn ids(&self) -> &[usize] {
        &self.ids
    }

    /// By id. That of an id that is not in the list is past any list's end.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    pub fn find(&self, id: usize) -> Option<usize> {
        self.places.get(id).copied().filter(|&place| place != NOWHERE)
    }

    /// An id that is not in the list yet joins its end.
    pub fn place(&mut self, id: usize) -> usize {
        match self.find(id) {
            Some(place) => place,
            None => self.admit(id),
        }
    }

    fn admit(&mut self, id: usize) -> usize {
        if id >= self.places.len() {
            self.places.resize(id + 1, NOWHERE);
        }
        let place = self.ids.len();
        self.places[id] = place;
        self.ids.push(id);
        place
    }

    /// Returns an id's place, which stays taken, though no longer by it.
    pub fn vacate(&mut self, id: usize) -> Option<usize> {
        self.find(id).inspect(|_| self.places[id] = NOWHERE)
    }

    pub fn clear(&mut self) {
        self.ids.iter().for_each(|&id| self.places[id] = NOWHERE);
        self.ids.clear();
    }
}

/// The item for an id, in a list that grows to hold it.
pub fn slot<T: Default>(items: &mut Vec<T>, id: usize) -> &mut T {
    if id >= items.len() {
        items.resize_with(id + 1, T::default);
    }
    &mut items[id]
}
