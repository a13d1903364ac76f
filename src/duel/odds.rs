//! The closed forms, arranged so that they neither overflow nor cancel. `docs/maths.md` derives them.

use serde::Serialize;

use super::Duel;
use crate::error::Result;

/// How a duel ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct DuelResult {
    /// The chance that you take every candy.
    pub win: f64,
    /// The chance that your opponent does.
    pub lose: f64,
    /// 1 where no candy can ever move, and otherwise 0.
    pub endless: f64,
    /// Ties count as rounds. Infinite for an endless duel.
    pub expected_rounds: f64,
}

/// The odds of a duel. With k = q(1 − p) / p(1 − q), you win with chance (1 − kⁿ) / (1 − kⁿ⁺ᵐ).
///
/// ```
/// use oddsmith::{Chance, Duel, duel};
///
/// let odds = duel(&Duel { n: 10, m: 10, p: "51%".parse()?, q: Chance::new(0.5)? })?;
/// assert_eq!(format!("{:.4} in {:.0} rounds", odds.win, odds.expected_rounds), "0.5987 in 197 rounds");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If a stake is past its limit.
pub fn duel(duel: &Duel) -> Result<DuelResult> {
    duel.check()?;
    Ok(odds(duel))
}

pub(super) fn odds(duel: &Duel) -> DuelResult {
    let decided = |win, lose, expected_rounds| DuelResult { win, lose, endless: 0.0, expected_rounds };
    let (n, m) = (duel.n as f64, duel.m as f64);
    let (up, down) = (duel.up(), duel.down());
    // Equal to up - down, but exact when p is next to q.
    let edge = duel.p.get() - duel.q.get();
    if duel.n == 0 {
        decided(0.0, 1.0, 0.0)
    } else if duel.m == 0 {
        decided(1.0, 0.0, 0.0)
    } else if edge > 0.0 {
        let (win, lose, rounds) = favourite(n, m, edge, down);
        decided(win, lose, rounds)
    } else if edge < 0.0 {
        let (lose, win, rounds) = favourite(m, n, -edge, up);
        decided(win, lose, rounds)
    } else if up > 0.0 {
        decided(n / (n + m), m / (n + m), n * m / (up + down))
    } else {
        DuelResult { win: 0.0, lose: 0.0, endless: 1.0, expected_rounds: f64::INFINITY }
    }
}

/// Win, lose and rounds for the player who loses a candy with chance `slip` and gains one with
/// `slip + edge`. Seen from that side, no exponent is positive.
fn favourite(own: f64, other: f64, edge: f64, slip: f64) -> (f64, f64, f64) {
    let rate = (edge / slip).ln_1p();
    let (near, far) = (rate * own, rate * (own + other));
    let scale = (-far).exp_m1();
    let win = (-near).exp_m1() / scale;
    let lose = (-near).exp() * (-rate * other).exp_m1() / scale;
    let rounds = if far < 1.0 {
        own * other * (rate / edge) * slope(near, far) * (far / -scale)
    } else {
        (other * win - own * lose) / edge
    };
    (win, lose, rounds)
}

/// (g(a) − g(b)) / (b − a) for g(x) = (1 − e⁻ˣ) / x, by its series, for 0 < a < b < 1.
fn slope(a: f64, b: f64) -> f64 {
    let (mut sum, mut coefficient, mut mixed_powers, mut power_of_a) = (0.0, 0.5, 1.0, 1.0);
    for term in 3..24 {
        sum += coefficient * mixed_powers;
        coefficient /= -f64::from(term);
        power_of_a *= a;
        mixed_powers = mixed_powers * b + power_of_a;
    }
    sum
}
