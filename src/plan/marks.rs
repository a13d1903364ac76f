//! What an effect can see of dice that have been rolled, and what it can do to them.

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

/// What an effect has done to one side's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Redo {
    Nothing,
    /// These are rolled again.
    Misses,
    All,
    /// So many that missed by one become hits.
    Lift(u16),
}

impl Redo {
    pub fn rolls(self) -> bool {
        matches!(self, Self::Misses | Self::All)
    }

    /// Those that it takes of its effect.
    pub fn uses(self) -> u16 {
        if let Self::Lift(dice) = self { dice } else { 1 }
    }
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
