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
    match reader.group.filled {
        0 => Ok(reader.output),
        filled => Err(Error::invalid(format!("the last duel has only {filled} of its 4 numbers, n m p q"))
            .at(&format!("line {}", reader.last_line))),
    }
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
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
            self.header = Header::after(self.header.take(), separator, line)?;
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
            return Err(Error::invalid(format!(
                "the duel above this row has only {} of its 4 numbers",
                self.group.filled
            )));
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
            let _ = writeln!(self.output, "{:.2}", onto_tie(odds(&duel).win));
        }
        Ok(())
    }
}

fn stake(cell: &str) -> Result<f64> {
    let value = typed::number(cell)?;
    if value < 0.0 || value.fract() != 0.0 {
        Err(Error::is_not(quoted(cell), "a whole number of candies, 0 or more"))
    } else if value > limits::STAKE.most as f64 {
        Err(Error::too_large(quoted(cell), limits::STAKE))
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
