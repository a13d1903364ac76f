//! The expected length of a game in which a round can repeat.

use crate::error::{Error, Result, shown};
use crate::input::Chance;

/// The expected rounds from a state that repeats with chance `x`: (r + x) / (1 − x), and infinite at x = 1.
///
/// `r` is the sum, over the outcomes that leave the state, of chance × (1 + rounds left after it).
/// That sum is *not* normalised by 1 − x.
///
/// ```
/// // One die each, hitting on 1/6 and 2/6: both miss 5 times in 9, and any hit ends the battle.
/// let rounds = oddsmith::rounds_left(4.0 / 9.0, "5/9".parse()?)?;
/// assert!((rounds - 2.25).abs() < 1e-12);
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// If `r` is negative or not finite.
pub fn rounds_left(r: f64, x: Chance) -> Result<f64> {
    if !(r.is_finite() && r >= 0.0) {
        return Err(
            Error::about(shown(r), ("not-an-amount", "{value} is not a finite number, 0 or more")).at("r")
        );
    }
    Ok((r + x.get()) / (1.0 - x.get()))
}
