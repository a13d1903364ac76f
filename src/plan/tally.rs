//! Dice that lie on the table: they have been rolled, and their hits are not assigned yet.

/// One side's roll.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    /// For each batch of its dice.
    pub marks: Vec<Marks>,
    /// Where the players do not look at the exact number of hits of the last batch: entry k holds the bits of the chance
    /// that it has k more than its marks say.
    pub spread: Vec<u64>,
    /// Whether it has more hits than its mean.
    pub is_lucky: bool,
    /// What its owner has just called for.
    pub again: Option<Again>,
}

/// What some dice show. Whatever no effect looks at is left at 0, so that like rolls are one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub hits: u16,
    /// The faces that destroy a unit besides.
    pub kills: u16,
    /// The dice that missed by one, and what such a die scores if it is lifted.
    pub close: u16,
    pub worth: u16,
    pub has_miss: bool,
}

/// The dice that an effect has rolled again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Again {
    pub effect: u8,
    pub own: Redo,
    pub enemy: Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Redo {
    Nothing,
    Misses,
    All,
}

impl Marks {
    /// Those of both. More dice than can be lifted are not counted as close.
    pub fn and(self, other: Self, lifts: u16) -> Self {
        Self {
            hits: self.hits + other.hits,
            kills: self.kills + other.kills,
            close: lifts.min(self.close + other.close),
            worth: self.worth.max(other.worth),
            has_miss: self.has_miss || other.has_miss,
        }
    }
}

impl Tally {
    /// Turns a die that missed by one into a hit. There must be one.
    pub fn lift(&mut self) {
        if let Some(marks) = self.marks.iter_mut().rfind(|marks| marks.close > 0) {
            (marks.hits, marks.close) = (marks.hits + marks.worth, marks.close - 1);
        }
    }

    /// Each number of hits that a batch can have, and its chance.
    pub fn hits(&self, batch: usize) -> Vec<(u16, f64)> {
        let least = self.marks.get(batch).map_or(0, |marks| marks.hits);
        let spread = (least..).zip(&self.spread).map(|(hits, &bits)| (hits, f64::from_bits(bits)));
        if self.spread.is_empty() || batch + 1 < self.marks.len() {
            vec![(least, 1.0)]
        } else {
            spread.filter(|hits| hits.1 > 0.0).collect()
        }
    }

    pub fn is_close(&self) -> bool {
        self.marks.iter().any(|marks| marks.close > 0)
    }
}
