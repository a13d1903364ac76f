//! Splits duel text into lines and cells, whichever program wrote it.

use crate::input::typed;

/// Lines that end in LF, CRLF or CR, numbered from 1.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_end_matches('\u{1a}');
    let lines =
        text.split_terminator('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    // Files that were joined end to end have a byte order mark at each seam.
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Space,
    Tab,
    Comma,
    Semicolon,
}

impl Separator {
    /// What divides this line. A comma is a decimal mark where the line reads as numbers that way.
    pub fn of(line: &str) -> Self {
        let unquoted =
            |mark: char| line.contains(mark) && line.split('"').step_by(2).any(|part| part.contains(mark));
        let only_numbers = || Self::Space.cells(line).all(is_number);
        if unquoted(';') {
            Self::Semicolon
        } else if unquoted('\t') && (!only_numbers() || Self::Tab.filled_cells(line).count() == 4) {
            let is_several_duels = only_numbers() && Self::Space.cells(line).count().is_multiple_of(4);
            if is_several_duels { Self::Space } else { Self::Tab }
        } else if unquoted(',') && !only_numbers() {
            Self::Comma
        } else {
            Self::Space
        }
    }

    /// The line's cells, without their quotes and padding.
    pub fn cells(self, line: &str) -> impl Iterator<Item = &str> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let line = if self == Self::Space {
                Some(rest?.trim_start()).filter(|line| !line.is_empty())
            } else {
                rest
            }?;
            let (cell, after) = self.split_first(line);
            rest = after;
            let cell = cell.trim();
            Some(cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim))
        })
    }

    pub fn filled_cells(self, line: &str) -> impl Iterator<Item = &str> {
        self.cells(line).filter(|cell| !cell.is_empty())
    }

    fn split_first(self, line: &str) -> (&str, Option<&str>) {
        let mut quoted = false;
        let end = line.char_indices().find(|&(at, c)| {
            quoted ^= c == '"';
            !quoted
                && match self {
                    // "50 %" is one cell.
                    Self::Space => c.is_whitespace() && !line[at + c.len_utf8()..].starts_with('%'),
                    Self::Tab => c == '\t',
                    Self::Comma => c == ',',
                    Self::Semicolon => c == ';',
                }
        });
        end.map_or((line, None), |(at, c)| (&line[..at], Some(&line[at + c.len_utf8()..])))
    }
}

/// Whether a cell is written as a number, a percentage or a fraction, in range or not.
pub fn is_number(cell: &str) -> bool {
    let plain = |text: &str| typed::decimal(text.trim()).is_some();
    match cell.split_once('/') {
        Some((above, below)) => plain(above) && plain(below),
        None => plain(cell.strip_suffix('%').unwrap_or(cell)),
    }
}
