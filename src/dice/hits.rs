//! The distribution of the number of hits in a volley.

use std::ops::Range;

use super::Band;

/// Tails are cut relative to the chance of any hit, since rare hits are waited for through many rounds.
const WORKING_TAIL: f64 = 1e-32;
const FINAL_TAIL: f64 = 1e-19;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dice {
    pub chance: f64,
    pub count: u32,
}

#[derive(Clone, Debug)]
pub struct Hits {
    /// Entry k is the chance of k hits.
    pub chances: Band,
    /// The chance of a hit, kept apart because 1 − `chances[0]` cancels when hits are rare.
    pub any: f64,
    /// The chance in the tails that were cut.
    pub cut: f64,
    /// The hits that destroy the enemy. More than that count as that many.
    most: usize,
    /// The tails are cut at this multiple of the usual chance.
    tails: f64,
}

impl Hits {
    pub fn none(most: usize) -> Self {
        Self { chances: Band::point(0, 1.0), any: 0.0, cut: 0.0, most, tails: 1.0 }
    }

    /// It keeps all of its tails that a number can hold well.
    pub fn with_tails(self) -> Self {
        Self { tails: 1e-250, ..self }
    }

    pub fn certain(hits: usize) -> Self {
        Self { chances: Band::point(hits, 1.0), any: f64::from(hits > 0), cut: 0.0, most: hits, tails: 1.0 }
    }

    pub fn miss(&self) -> f64 {
        self.chances.get(0)
    }

    /// The numbers of hits that move at least `least` of this mass, and the mass that is left out.
    pub fn likely(&self, mass: f64, least: f64) -> (Range<usize>, f64) {
        // Following a few tails costs less than a loop whose length the processor cannot foresee.
        let is_short = self.chances.len() <= 12 && mass > 8.0 * least;
        let (likely, unlikely) =
            if is_short { (self.chances.range(), 0.0) } else { self.chances.core(least / mass) };
        (likely, mass * (unlikely + self.cut))
    }

    /// Adds dice that are rolled one by one. Returns the steps that it took.
    pub fn roll(&mut self, dice: Dice) -> usize {
        let (mut next, mut steps) = (Band::EMPTY, 0);
        for _ in 0..dice.count {
            let (core, cut) = self.chances.core(WORKING_TAIL * self.tails * self.any);
            steps += core.len() + 60;
            self.chances.roll_die_into(core, dice.chance, &mut next);
            next.fold_onto(self.most);
            std::mem::swap(&mut self.chances, &mut next);
            self.any += (1.0 - self.any) * dice.chance;
            self.cut += cut;
        }
        steps
    }

    /// Adds a die that can score several hits: entry k of `scores` is the chance of k. Returns the steps that it took.
    pub fn add(&mut self, scores: &Band) -> usize {
        self.chances = self.chances.convolve(scores, self.most);
        self.any += (1.0 - self.any) * (1.0 - scores.get(0));
        self.chances.len() * scores.len() + 300
    }

    /// The hits of both.
    pub fn and(&self, other: &Self) -> Self {
        let (any, cut) = (self.any + (1.0 - self.any) * other.any, self.cut + other.cut);
        Self { chances: self.chances.convolve(&other.chances, self.most), any, cut, ..*self }
    }

    /// Adds dice under low luck: the whole part of their total, and one roll for the rest.
    pub fn pool(&mut self, dice: impl Iterator<Item = Dice>) -> usize {
        let total: f64 = dice.map(|dice| dice.chance * f64::from(dice.count)).sum();
        // Six times 1/6 is one hit, whichever way the floats round.
        let total = if (total - total.round()).abs() <= 1e-13 * total { total.round() } else { total };
        if total >= 1.0 {
            self.chances = self.chances.convolve(&Band::point(total as usize, 1.0), self.most);
            self.any = 1.0;
        }
        self.roll(Dice { chance: total.fract(), count: 1 })
    }

    /// A copy for the solvers' inner loops. Its tails are short, and it is scaled to sum to 1, so that the
    /// rounding of thousands of dice does not add up over thousands of states.
    pub fn trimmed(&self) -> Self {
        let (core, tails) = self.chances.core((FINAL_TAIL * self.tails * self.any).max(f64::MIN_POSITIVE));
        let (values, cut) = (self.chances.slice(core.clone()), self.cut + tails);
        let scoring = values[usize::from(core.start == 0)..].iter().rev().sum::<f64>() + cut;
        let total = scoring + if core.start == 0 { values[0] } else { 0.0 };
        let mut chances = Band::EMPTY;
        chances.add_scaled(core.start, values, 1.0 / total);
        Self { chances, any: scoring / total, cut, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::{Dice, Hits};

    #[test]
    fn dice_are_binomial_up_to_the_most_that_count() {
        let mut hits = Hits::none(2);
        hits.roll(Dice { chance: 0.5, count: 3 });
        assert_eq!((hits.chances.values(), hits.any), (&[0.125, 0.375, 0.5][..], 0.875));
    }

    #[test]
    fn low_luck_rolls_only_for_the_remainder() {
        let mut hits = Hits::none(9);
        hits.pool([Dice { chance: 0.25, count: 5 }].into_iter());
        assert_eq!(hits.chances.iter().collect::<Vec<_>>(), [(1, 0.75), (2, 0.25)]);
    }
}
