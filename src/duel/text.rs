//! Many duels as text, in the format of the judge's problem HDU 1204.

use std::fmt::Write;

use super::rows::{Separator, is_number, lines};
use super::{Duel, odds::odds};
use crate::error::{At, Error, Result, quoted};
use crate::{Chance, limits, typed};

const COLUMNS: [&str; 4] = ["n", "m", "p", "q"];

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
    /// For each cell of a row, its place in [`COLUMNS`].
    header: Option<[usize; 4]>,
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
        let separator = Separator::of(line);
        let cells = || separator.cells(line).filter(|cell| !cell.is_empty());
        if cells().next().is_none() {
            return Ok(());
        }
        if self.last_line == 0 && is_heading(separator, line) {
            return self.read_heading(separator, &cells().take(64).collect::<Vec<_>>());
        }
        self.last_line = number;
        if separator != Separator::Space || self.header.is_some() {
            self.check_table_row(separator, line)?;
        }
        cells().try_for_each(|cell| self.push(cell))
    }

    /// Takes the columns' order from a header, passes over a title, and refuses what is partly a header.
    fn read_heading(&mut self, separator: Separator, cells: &[&str]) -> Result<()> {
        let column = |cell: &str| COLUMNS.iter().position(|name| name.eq_ignore_ascii_case(cell));
        let order: Vec<usize> = cells.iter().filter_map(|cell| column(cell)).collect();
        let mostly_names = order.len() >= 2 && 2 * order.len() >= cells.len();
        let table_wide = separator != Separator::Space && cells.len() >= 4;
        if !(mostly_names || (table_wide && self.header.is_none())) {
            return Ok(());
        }
        if let Some(unknown) = cells.iter().find(|cell| column(cell).is_none()) {
            return Err(Error::is_not(
                quoted(unknown),
                "a column: a header names n, m, p and q, in any order",
            ));
        }
        match <[usize; 4]>::try_from(order) {
            Ok(order) if self.header.is_some_and(|first| first != order) => {
                Err(Error::invalid("this header gives another order than the one above it"))
            }
            Ok(order) if (0..4).all(|column| order.contains(&column)) => {
                self.header = Some(order);
                Ok(())
            }
            _ => Err(Error::invalid("a header names each of n, m, p and q once")),
        }
    }

    /// A row of a table holds exactly one duel, so that a missing cell cannot shift the rest.
    fn check_table_row(&self, separator: Separator, line: &str) -> Result<()> {
        let from_first = || separator.cells(line).skip_while(|cell| cell.is_empty());
        let count = from_first().filter(|cell| !cell.is_empty()).count();
        let problem = if self.group.filled > 0 {
            format!("the duel above this row has only {} of its 4 numbers", self.group.filled)
        } else if count > 4 && separator == Separator::Comma {
            format!(
                "{} has {count} cells, not 4. If some commas are decimal marks, quote those cells or separate with semicolons",
                quoted(line)
            )
        } else if from_first().take(count).any(str::is_empty) {
            format!("{} has an empty cell", quoted(line))
        } else if count != 4 {
            format!("{} has {count} cells, not the 4 of n m p q", quoted(line))
        } else {
            return Ok(());
        };
        Err(Error::invalid(problem))
    }

    fn push(&mut self, cell: &str) -> Result<()> {
        let group = &mut self.group;
        let column = self.header.map_or(group.filled, |order| order[group.filled]);
        group.values[column] = if column < 2 { stake(cell)? } else { cell.parse::<Chance>()?.get() };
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

/// A title or a header has words, and fewer than two numbers.
fn is_heading(separator: Separator, line: &str) -> bool {
    let cells = || separator.cells(line).filter(|cell| !cell.is_empty());
    // Numbers count however they are divided, or "10 10 0.5 0,5x" would pass for a title.
    let pieces = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let numbers = cells().filter(|cell| is_number(cell)).count().max(pieces.filter(|p| is_number(p)).count());
    let has_words = cells().any(|cell| !is_number(cell) && !cell.starts_with(|c: char| c.is_ascii_digit()))
        || (cells().count() == 1 && line.trim().contains(' '));
    numbers < 2 && has_words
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
