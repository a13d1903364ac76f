//! Figures as cards print them: `3+`, `−1`, `D6+1`.

use crate::dice::Band;

/// Dice, and what is added to their sum.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printed {
    /// How many of each, and their sides.
    dice: Vec<(u16, u16)>,
    plus: i64,
}

/// Whether a card would mean "none" by this.
pub fn is_dash(text: &str) -> bool {
    ["", "-", "n/a"].contains(&&*plain(text))
}

fn plain(text: &str) -> String {
    let signs = text.chars().filter(|sign| !sign.is_whitespace());
    signs.map(|sign| if "−–—‑".contains(sign) { '-' } else { sign.to_ascii_lowercase() }).collect()
}

impl Printed {
    pub fn number(plus: i64) -> Self {
        Self { dice: Vec::new(), plus }
    }

    /// German cards print a die as `W6`.
    pub fn read(text: &str) -> Option<Self> {
        let (text, mut printed) = (plain(text).replace('-', "+-"), Self::default());
        for term in text.strip_prefix('+').unwrap_or(&text).split('+') {
            match term.split_once(['d', 'w']) {
                Some((count, sides)) => printed.dice.push((
                    if count.is_empty() { 1 } else { count.parse().ok()? },
                    sides.parse().ok().filter(|&sides| sides > 0)?,
                )),
                None => printed.plus += i64::from(term.parse::<i32>().ok()?),
            }
        }
        Some(printed)
    }

    /// Its lowest and its highest value.
    pub fn range(&self) -> (i64, i64) {
        self.dice.iter().fold((self.plus, self.plus), |(least, most), &(count, sides)| {
            (least + i64::from(count), most + i64::from(count) * i64::from(sides))
        })
    }

    /// Each value, and its chance.
    pub fn spread(&self) -> Vec<(i64, f64)> {
        let mut sum = Band::point(0, 1.0);
        for &(count, sides) in &self.dice {
            let die = Band::new(1, vec![1.0 / f64::from(sides); sides.into()]);
            (0..count).for_each(|_| sum = sum.convolve(&die, usize::MAX / 2));
        }
        sum.iter().map(|(pips, chance)| (pips as i64 + self.plus, chance)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Printed;

    #[test]
    fn dice_add_up() {
        let range = |text| Printed::read(text).map(|printed| printed.range());
        assert_eq!(range(" 2d6 + 1"), Some((3, 13)));
        assert_eq!(range("W3–1"), Some((0, 2)));
        assert_eq!(range("+1"), Some((1, 1)));
        for text in ["D6+", "D", "D0", "-D6", "1.5", "2DD6", "--1"] {
            assert_eq!(range(text), None, "{text}");
        }
        assert_eq!(Printed::read("2D2").unwrap().spread(), [(2, 0.25), (3, 0.5), (4, 0.25)]);
    }
}
