//! How many of a great many rounds have something happen in them.

#[derive(Clone, Copy)]
pub struct Binomial {
    pub trials: f64,
    /// The chances of a success and of a failure. Either may be too small to work out from the other.
    pub success: f64,
    pub failure: f64,
}

impl Binomial {
    fn reach(&self) -> f64 {
        9.0 * (self.trials * self.success * self.failure).sqrt() + 30.0
    }

    /// Fewer successes than this are too unlikely to matter.
    pub fn fewest(&self) -> f64 {
        self.trials * self.success - self.reach()
    }

    /// So are more than this.
    pub fn most(&self) -> f64 {
        (self.trials * self.success + self.reach()).min(self.trials)
    }

    /// Shows `each` the numbers of successes that matter, with their weights. The likeliest weighs 1.
    pub fn weigh(&self, mut each: impl FnMut(f64, f64)) {
        let (Self { trials, success, failure }, reach) = (*self, self.reach());
        let likeliest = ((trials + 1.0) * success).floor().min(trials);
        each(likeliest, 1.0);
        let (mut count, mut weight) = (likeliest, 1.0);
        while count < trials.min(likeliest + reach) {
            weight *= (trials - count) * success / ((count + 1.0) * failure);
            count += 1.0;
            each(count, weight);
        }
        (count, weight) = (likeliest, 1.0);
        while count > (likeliest - reach).max(0.0) {
            weight *= count * failure / ((trials - count + 1.0) * success);
            count -= 1.0;
            each(count, weight);
        }
    }
}
