//! Binary search over whole numbers.

use crate::error::Result;

/// The smallest number in `low..=high` that passes, given that `high` does and that none fails above
/// one that passes.
pub fn smallest(mut low: u64, mut high: u64, mut passes: impl FnMut(u64) -> Result<bool>) -> Result<u64> {
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(high)
}
