//! Dice that are alike, and what they score.

use super::Marks;
use crate::dice::{Band, Dice, Hits};

/// Units that roll alike.
#[derive(Clone, Copy)]
pub struct Throw {
    pub group: usize,
    pub units: u32,
    /// For each unit.
    pub dice: u32,
    pub sides: f64,
    pub faces: f64,
    /// So many of the best faces score so many more hits.
    pub critical: (f64, u32),
    /// So many of the best faces destroy a unit besides.
    pub killing: f64,
    /// Whether an effect could lift a die that misses by one.
    pub is_liftable: bool,
    pub rerolls: bool,
    /// What each hit counts for.
    pub worth: u32,
}

impl Throw {
    pub fn new(group: usize, units: u32, dice: u32, sides: f64, faces: f64) -> Self {
        Self {
            group,
            units,
            dice,
            sides,
            faces,
            critical: (0.0, 0),
            killing: 0.0,
            is_liftable: false,
            rerolls: false,
            worth: 1,
        }
    }

    pub fn count(&self) -> u32 {
        self.units * self.dice
    }

    pub fn value(&self) -> f64 {
        self.faces / self.sides
    }

    fn is_plain(&self) -> bool {
        self.critical.1 == 0 && self.worth == 1
    }

    /// The chances that a die ends as a hit, and as a critical one.
    fn chances(&self) -> (f64, f64) {
        let (hit, critical) = (self.value().clamp(0.0, 1.0), self.critical.0 / self.sides);
        let tries = if self.rerolls { 2.0 - hit.max(critical) } else { 1.0 };
        (hit * tries, critical * tries)
    }

    pub fn plain(&self) -> Dice {
        Dice { chance: self.chances().0, count: self.count() }
    }

    /// The mean hits of one die.
    pub fn mean(&self) -> f64 {
        let (hit, critical) = self.chances();
        (hit + critical * f64::from(self.critical.1)) * f64::from(self.worth)
    }

    /// Entry k is the chance that one die scores k hits.
    fn scores(&self) -> Band {
        let ((hit, critical), extra) = (self.chances(), self.critical.1);
        let (mut scores, both) = (Band::point(0, 1.0 - hit.max(critical)), hit.min(critical));
        for (hits, chance) in [(1, hit - both), (extra, critical - both), (1 + extra, both)] {
            scores.add((hits * self.worth) as usize, chance);
        }
        scores
    }

    /// What one die can show, with the chance of each.
    pub fn marks(&self) -> Vec<(Marks, f64)> {
        let face = |rank: f64| {
            let hits =
                u32::from(rank <= self.faces) + if rank <= self.critical.0 { self.critical.1 } else { 0 };
            let close = u16::from(self.is_liftable && hits == 0 && rank <= self.faces + 1.0);
            let (hits, worth) = ((hits * self.worth) as u16, close * self.worth as u16);
            Marks { hits, kills: (rank <= self.killing).into(), close, worth, has_miss: hits == 0 }
        };
        let faces: Vec<Marks> = (1..=self.sides as u32).map(|rank| face(rank.into())).collect();
        let share = |alike: usize| alike as f64 / self.sides;
        let again =
            if self.rerolls { share(faces.iter().filter(|marks| marks.has_miss).count()) } else { 0.0 };
        let kept = |marks: Marks| f64::from(!(self.rerolls && marks.has_miss));
        faces
            .chunk_by(|one, other| one == other)
            .map(|alike| (alike[0], share(alike.len()) * (kept(alike[0]) + again)))
            .collect()
    }

    /// All that its hits depend on.
    pub fn key(&self) -> [u64; 3] {
        let (hit, critical) = self.chances();
        let counts = u64::from(self.count()) << 32 | u64::from(self.critical.1) << 16 | u64::from(self.worth);
        [hit.to_bits(), critical.to_bits(), counts]
    }
}

/// The place of the best throw that `eligible` allows. Of equals, it is the one lost last.
pub fn best(throws: &[Throw], eligible: impl Fn(&Throw) -> bool) -> Option<usize> {
    let places = (0..throws.len()).filter(|&place| throws[place].count() > 0 && eligible(&throws[place]));
    places.max_by(|&one, &other| throws[one].value().total_cmp(&throws[other].value()))
}

pub fn keep_best_units(throws: &mut Vec<Throw>, mut most: u32) {
    let mut rest = std::mem::take(throws);
    while let Some(place) = best(&rest, |_| most > 0) {
        let throw = rest.remove(place);
        throws.push(Throw { units: throw.units.min(most), ..throw });
        most -= throw.units.min(most);
    }
}

pub fn keep_best_dice(throws: &mut Vec<Throw>, most: u32) {
    throws.iter_mut().for_each(|throw| (throw.units, throw.dice) = (throw.count(), 1));
    keep_best_units(throws, most);
}

/// What these dice can show under low luck, as two dice: one for their hits, and one for their kills.
pub fn pooled(throws: &[Throw]) -> [Vec<(Marks, f64)>; 2] {
    let pool = |chance: fn(&Throw) -> f64, marks: fn(u16) -> Marks| {
        let mut hits = Hits::none(u16::MAX.into());
        hits.pool(throws.iter().map(|throw| Dice { chance: chance(throw), count: throw.count() }));
        hits.chances.iter().map(|(count, chance)| (marks(count as u16), chance)).collect()
    };
    [
        pool(Throw::mean, |hits| Marks { hits, ..Marks::default() }),
        pool(|throw| throw.killing / throw.sides, |kills| Marks { kills, ..Marks::default() }),
    ]
}

/// What these dice score if so many misses are rolled again, those of the best dice first, and the steps that it took.
pub fn with_rerolls(throws: &[Throw], rerolls: u32) -> (Band, usize) {
    let (mut rest, mut steps) = (throws.to_vec(), 0);
    // By the rerolls that are left.
    let mut scored = vec![Band::EMPTY; rerolls.min(throws.iter().map(Throw::count).sum()) as usize];
    scored.push(Band::point(0, 1.0));
    while let Some(throw) = best(&rest, |_| true).map(|place| rest.remove(place)) {
        let (scores, mut hit) = (throw.scores(), throw.scores());
        let miss = hit.take(0);
        for left in (0..scored.len()).cycle().take(throw.count() as usize * scored.len()) {
            let before = std::mem::take(&mut scored[left]);
            let any = before.convolve(&scores, usize::MAX / 2);
            steps += 600 + 2 * any.len() * scores.len();
            // No die is rolled again twice.
            if left == 0 || throw.rerolls {
                scored[left] = any;
            } else {
                scored[left] = before.convolve(&hit, usize::MAX / 2);
                scored[left - 1].add_scaled(any.range().start, any.values(), miss);
            }
        }
    }
    let mut all = Band::EMPTY;
    scored.iter().for_each(|band| all.add_band(band));
    (all, steps)
}

/// Adds these dice to `hits`, and returns the steps that it took. Under low luck, they add up their chances.
pub fn roll(throws: &[Throw], low_luck: bool, hits: &mut Hits) -> usize {
    if low_luck {
        return hits.pool(throws.iter().map(|throw| Dice { chance: throw.mean(), count: throw.count() }));
    }
    let mut roll = |throw: &Throw| match throw.is_plain() {
        true => hits.roll(throw.plain()),
        false => (0..throw.count()).map(|_| hits.add(&throw.scores())).sum(),
    };
    throws.iter().map(&mut roll).sum()
}
