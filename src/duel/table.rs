//! Duel text as a spreadsheet saves it: titles, a header, and one duel to a row, so that a missing cell
//! cannot shift the rest.

use super::rows::{Separator, is_number};
use crate::error::{Error, Result, quoted};

const COLUMNS: [&str; 4] = ["n", "m", "p", "q"];
/// A line of any length is judged by this many cells.
const WIDEST: usize = 256;

/// A title or a header has words and fewer than two numbers, and could not be a duel that is written another way.
pub fn is_heading(separator: Separator, line: &str) -> bool {
    let cells = || separator.filled_cells(line);
    // Numbers count however they are divided, or "10 10 0.5 0,5x" would pass for a title.
    let pieces = line.split(|c: char| c.is_whitespace() || ",;\"".contains(c));
    let is_data =
        cells().filter(|cell| is_number(cell)).nth(1).or(pieces.filter(|piece| is_number(piece)).nth(1));
    let is_word = |piece: &str| piece.starts_with(|c: char| !c.is_ascii_digit()) && !is_number(piece);
    let figures = line.split(|c: char| !(c.is_ascii_digit() || ".:-/".contains(c)));
    let could_be_duel =
        figures.filter(|figure| figure.contains(|c: char| c.is_ascii_digit())).nth(3).is_some();
    is_data.is_none() && !could_be_duel && cells().flat_map(str::split_whitespace).any(is_word)
}

#[derive(PartialEq)]
pub struct Header {
    /// Where n, m, p and q are: among all the cells if there are other columns, or else among the four.
    places: [usize; 4],
    /// Where there are other columns, such as remarks: how cells are divided, and how many there are.
    layout: Option<(Separator, usize)>,
}

impl Header {
    /// The header that this heading is, or none for a title. What is partly a header is refused.
    pub fn read(earlier: Option<&Self>, separator: Separator, line: &str) -> Result<Option<Self>> {
        let filled: Vec<&str> = separator.filled_cells(line).take(WIDEST).collect();
        let is_name = |cell: &str| COLUMNS.iter().any(|name| name.eq_ignore_ascii_case(cell));
        let names = filled.iter().filter(|cell| is_name(cell)).count();
        let is_table_wide = separator != Separator::Space && filled.len() >= 4;
        if !((names >= 2 && 2 * names >= filled.len())
            || (is_table_wide && (names >= 2 || earlier.is_none())))
        {
            return Ok(None);
        }
        let other = filled.iter().find(|cell| !is_name(cell));
        if let Some(other) = other.filter(|_| names < 4 || separator == Separator::Space) {
            return Err(Error::about(
                quoted(other),
                ("not-a-column", "{value} is not a column: a header names n, m, p and q, in any order"),
            ));
        }
        let cells =
            if other.is_some() { separator.cells(line).take(WIDEST).collect() } else { filled.clone() };
        let places = COLUMNS.map(|name| cells.iter().position(|cell| name.eq_ignore_ascii_case(cell)));
        let (4, [Some(n), Some(m), Some(p), Some(q)]) = (names, places) else {
            return Err(Error::new(("bad-header", "a header names each of n, m, p and q once"), &[]));
        };
        let header = Self { places: [n, m, p, q], layout: other.map(|_| (separator, cells.len())) };
        match earlier {
            Some(earlier) if *earlier != header => {
                Err(Error::new(("two-headers", "this header differs from the one above it"), &[]))
            }
            _ => Ok(Some(header)),
        }
    }

    /// Free text in another column must not change how its row is divided.
    pub fn separator(&self) -> Option<Separator> {
        self.layout.map(|(separator, _)| separator)
    }

    /// A row's n, m, p and q.
    pub fn pick<'a>(&self, separator: Separator, line: &'a str) -> Result<[&'a str; 4]> {
        let cells: Vec<&str> = match self.layout {
            None => four_cells(separator, line)?.into(),
            Some((_, width)) => match separator.cells(line).count() {
                // Remarks at the end of a row may be left out.
                count if count <= width && self.places.iter().all(|&place| place < count) => {
                    separator.cells(line).collect()
                }
                count => return Err(wrong_width(separator, line, count, width)),
            },
        };
        Ok(self.places.map(|place| cells[place]))
    }
}

/// The row's cells, which must be four side by side.
pub fn four_cells(separator: Separator, line: &str) -> Result<[&str; 4]> {
    let count = separator.filled_cells(line).count();
    let from_first = || separator.cells(line).skip_while(|cell| cell.is_empty());
    if from_first().take(count).any(str::is_empty) {
        return Err(Error::about(quoted(line), ("empty-cell", "{value} has an empty cell")));
    }
    if count != 4 {
        return Err(wrong_width(separator, line, count, 4));
    }
    let mut cells = from_first();
    Ok(std::array::from_fn(|_| cells.next().unwrap_or_default()))
}

fn wrong_width(separator: Separator, line: &str, count: usize, width: usize) -> Error {
    let hint = match separator {
        Separator::Comma if count > width => {
            ". If some commas are decimal marks, quote those cells or separate with semicolons"
        }
        _ => "",
    };
    let plural = if count == 1 { "" } else { "s" };
    let cells = format!("{count} cell{plural}");
    Error::new(
        ("wrong-width", "{value} has {cells}, not {width}{hint}"),
        &[&quoted(line), &cells, &width, &hint],
    )
}
