//! Best mixed play for a player who sets two rates, against an opponent who makes two separate choices.

/// A payoff that depends linearly on the two rates.
#[derive(Clone, Copy)]
pub struct Linear {
    pub base: f64,
    pub slopes: [f64; 2],
}

impl Linear {
    /// The payoff that goes from `at_0` to `at_1` as rate number `rate` goes from 0 to 1.
    pub fn along(rate: usize, at_0: f64, at_1: f64) -> Self {
        let mut slopes = [0.0; 2];
        slopes[rate] = at_1 - at_0;
        Self { base: at_0, slopes }
    }

    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            base: self.base + times * other.base,
            slopes: [0, 1].map(|i| self.slopes[i] + times * other.slopes[i]),
        }
    }

    fn at(self, rates: [f64; 2]) -> f64 {
        self.base + self.slopes[0] * rates[0] + self.slopes[1] * rates[1]
    }

    /// Where both payoffs are 0, moved into the unit square.
    fn crossing(self, other: Self) -> Option<[f64; 2]> {
        let ([a, b], [c, d]) = (self.slopes, other.slopes);
        let determinant = a * d - b * c;
        let rates = [b * other.base - d * self.base, c * self.base - a * other.base];
        // `abs` turns -0 into 0.
        (determinant != 0.0).then(|| rates.map(|rate| (rate / determinant).clamp(0.0, 1.0).abs()))
    }
}

/// The rates that maximise the sum of the smaller payoff of each pair, and that sum.
///
/// The sum is concave, and linear between the lines on which a pair is equal. So the best point is one
/// where two of those lines or of the square's edges cross. Of equally good points, the one nearest to
/// `preferred` is taken.
pub fn maximin(choices: [[Linear; 2]; 2], preferred: [f64; 2], tolerance: f64) -> ([f64; 2], f64) {
    let edges = [0, 1].map(|rate| [Linear::along(rate, 0.0, 1.0), Linear::along(rate, -1.0, 0.0)]);
    let indifferent = choices.map(|[one, other]| one.plus(other, -1.0));
    let lines = [edges[0], edges[1], indifferent].concat();
    let corners: Vec<[f64; 2]> = (0..lines.len())
        .flat_map(|i| (0..i).map(move |j| (i, j)))
        .filter_map(|(i, j)| lines[i].crossing(lines[j]))
        .collect();
    let value = |rates| choices.iter().map(|[one, other]| one.at(rates).min(other.at(rates))).sum::<f64>();
    let distance = |rates: &[f64; 2]| (rates[0] - preferred[0]).abs() + (rates[1] - preferred[1]).abs();
    let best = corners.iter().map(|&rates| value(rates)).fold(f64::MIN, f64::max);
    let good = corners.into_iter().filter(|&rates| value(rates) >= best - tolerance);
    (good.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(preferred), best)
}
