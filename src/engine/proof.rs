//! How near to perfect play the sides that play their best are known to be.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Proof {
    #[default]
    Exact,
    /// The payoff of perfect play, less that of this play, lies between these.
    Within([f64; 2]),
    None,
}

impl Proof {
    /// Where perfect play lies, if the payoff is a chance and this play has that one.
    pub fn range(self, chance: f64) -> Option<[f64; 2]> {
        Some(self.offsets()?.map(|offset| (chance + offset).clamp(0.0, 1.0)))
    }

    /// For a payoff that is this one's plus so many times another's.
    pub fn plus(self, weight: f64, other: Self) -> Self {
        match (self.offsets(), other.offsets()) {
            _ if other == Self::Exact => self,
            (Some([least, most]), Some(others)) => {
                let [one, other] = others.map(|offset| weight * offset);
                Self::Within([least + one.min(other), most + one.max(other)])
            }
            _ => Self::None,
        }
    }

    fn offsets(self) -> Option<[f64; 2]> {
        match self {
            Self::Exact => Some([0.0; 2]),
            Self::Within(offsets) => Some(offsets),
            Self::None => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Proof;

    #[test]
    fn the_enemys_gain_is_our_loss() {
        let proof = Proof::Exact.plus(-0.5, Proof::Within([-0.25, 0.5]));
        assert_eq!(proof.range(0.5), Some([0.25, 0.625]));
        assert_eq!(proof.plus(0.1, Proof::None).range(0.5), None);
    }
}
