//! Numbers as people type them: with a decimal point or comma, and perhaps grouped by thousands.

use crate::error::{Error, Result, quoted, shown};

/// Reads digits with at most one decimal mark, which may be a comma.
pub fn decimal(text: &str) -> Option<f64> {
    let number = if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() };
    number.ok().filter(|number: &f64| number.is_finite())
}

/// Reads a number that may be large, where a comma or a point might group thousands.
pub fn number(text: &str) -> Result<f64> {
    let text = text.trim();
    match (decimal(text), grouped(text)) {
        (Some(small), Some(large)) => Err(Error::new(
            (
                "ambiguous-number",
                "{value} could mean {small} or {large}: write it without a thousands separator",
            ),
            &[&quoted(text), &shown(small), &shown(large)],
        )),
        (Some(number), None) | (None, Some(number)) => Ok(number),
        (None, None) => Err(Error::about(quoted(text), ("not-a-number", "{value} is not a number"))),
    }
}

/// Reads `1,234,567`, `1.234,5` or `1 234`: one separator between groups of three, then any decimals.
fn grouped(text: &str) -> Option<f64> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let lead = digits(unsigned);
    let mut rest = &unsigned[lead..];
    let separator = rest.chars().next().filter(|c| ",.'’".contains(*c) || c.is_whitespace())?;
    if !(1..=3).contains(&lead) || unsigned.starts_with('0') {
        return None;
    }
    while let Some(group) = rest.strip_prefix(separator) {
        rest = group.get(3..).filter(|_| digits(group) == 3)?;
    }
    let decimals_only = rest.strip_prefix(['.', ',']).is_some_and(|tail| digits(tail) == tail.len());
    if rest.is_empty() || decimals_only { decimal(&text.replace(separator, "")) } else { None }
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn reads_what_has_one_meaning() {
        for (text, value) in [
            (" 12 ", 12.0),
            ("0,500", 0.5),
            ("1,5", 1.5),
            ("1e3", 1000.0),
            ("1,000,000", 1e6),
            ("1.234,5", 1234.5),
            ("-1,234.5", -1234.5),
            ("1\u{a0}000", 1000.0),
            ("1234,567", 1234.567),
        ] {
            assert_eq!(number(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        for text in ["1,000", "12.500"] {
            assert!(number(text).unwrap_err().to_string().contains("could mean"), "{text}");
        }
        for text in ["", "inf", "NaN", "1e999", "1,2,3", "1,00,000", "1 2", "0x10", "1,23é"] {
            assert!(number(text).unwrap_err().to_string().contains("is not a number"), "{text}");
        }
    }
}
