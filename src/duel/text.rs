//! Many duels as text, in the format of the judge's problem HDU 1204.

use std::fmt::Write;

use super::rows::{Separator, lines};
use super::table::{Header, four_cells, is_heading};
use super::{Duel, odds::odds};
use crate::error::limits;
use crate::error::{At, Error, Result, quoted};
use crate::input::Chance;
use crate::input::typed;

/// Reads groups of `n m p q` and writes each one's chance to win on a line, to two decimals.
/// The text may be a spreadsheet's export, with a title and a header.
///
/// ```
/// assert_eq!(oddsmith::duel_text("m;n;p;q\n7;1;50%;0,5\n")?, "0.12\n");
/// # Ok::<(), oddsmith::Error>(())
/// ```
///
/// # Errors
/// At the first line that is wrong or ambiguous. The error's field is that line, as `line 2`.
pub fn duel_text(text: &str) -> Result<String> {
    limits::TEXT.check(text.chars().count() as u64).at("text")?;
    let mut reader = Reader::default();
    for (number, line) in lines(text) {
        reader.read(number, line).map_err(|error| error.at(&format!("line {number}")))?;
    }
    match (reader.group.filled, reader.title.filter(|_| reader.duels == 0)) {
        (0, None) => Ok(reader.output),
        (0, Some((number, title))) => {
            let message = ("no-duel", "{value} is not a duel, n m p q, and no duel follows it");
            Err(Error::about(title, message).at(&format!("line {number}")))
        }
        (filled, _) => {
            let message = ("short-duel", "the last duel has only {count} of its 4 numbers, n m p q");
            Err(Error::about(filled, message).at(&format!("line {}", reader.last_line)))
        }
    }
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    /// The first line that was taken for a title, and its number.
    title: Option<(usize, String)>,
    group: Group,
    /// The last line that held data, or 0.
    last_line: usize,
    duels: u64,
    output: String,
}

/// One duel's numbers, which in the judge's format may span lines.
#[derive(Default)]
struct Group {
    values: [f64; 4],
    filled: usize,
}

impl Reader {
    fn read(&mut self, number: usize, line: &str) -> Result<()> {
        limits::TEXT_ROWS.check(number as u64)?;
        let separator =
            self.header.as_ref().and_then(Header::separator).unwrap_or_else(|| Separator::of(line));
        if separator.filled_cells(line).next().is_none() {
            return Ok(());
        }
        if self.last_line == 0 && is_heading(separator, line) {
            match Header::read(self.header.as_ref(), separator, line)? {
                Some(header) => self.header = Some(header),
                None => _ = self.title.get_or_insert_with(|| (number, quoted(line))),
            }
            return Ok(());
        }
        self.last_line = number;
        let row = match &self.header {
            Some(header) => header.pick(separator, line)?,
            None if separator == Separator::Space => {
                return separator.filled_cells(line).try_for_each(|cell| self.push(cell));
            }
            None => four_cells(separator, line)?,
        };
        if self.group.filled > 0 {
            return Err(Error::about(
                self.group.filled,
                ("short-duel", "the duel above this row has only {count} of its 4 numbers"),
            ));
        }
        row.into_iter().try_for_each(|cell| self.push(cell))
    }

    fn push(&mut self, cell: &str) -> Result<()> {
        let group = &mut self.group;
        group.values[group.filled] =
            if group.filled < 2 { stake(cell)? } else { cell.parse::<Chance>()?.get() };
        group.filled = (group.filled + 1) % 4;
        if group.filled == 0 {
            self.duels = limits::TEXT_ROWS.check(self.duels + 1)?;
            let [n, m, p, q] = group.values;
            let duel = Duel { n: n as u64, m: m as u64, p: Chance::new(p)?, q: Chance::new(q)? };
            // Writing to a string cannot fail.
            let hundredths = hundredths(onto_tie(odds(&duel).win));
            let _ = writeln!(self.output, "{}.{:02}", hundredths / 100, hundredths % 100);
        }
        Ok(())
    }
}

fn stake(cell: &str) -> Result<f64> {
    let value = typed::number(cell)?;
    if value < 0.0 || value.fract() != 0.0 {
        Err(Error::about(
            quoted(cell),
            ("not-candies", "{value} is not a whole number of candies, 0 or more"),
        ))
    } else if value > limits::STAKE.most as f64 {
        Err(limits::STAKE.passed_by(quoted(cell)))
    } else {
        Ok(value)
    }
}

/// Where the true chance lies halfway between two outputs, such as 5/8, the last bit of a logarithm must
/// not decide the rounding.
fn onto_tie(win: f64) -> f64 {
    let nearest = (win * 200.0).round() / 200.0;
    if (win - nearest).abs() < 1e-15 { nearest } else { win }
}

/// Rounds as `printf` does: by the float's exact value, and a tie to the even digit.
fn hundredths(chance: f64) -> u32 {
    let below = (chance * 100.0) as u32;
    let past_half = chance.mul_add(100.0, -0.5 - f64::from(below));
    below + u32::from(past_half > 0.0 || (past_half == 0.0 && below % 2 == 1))
}
