//! Splits a row into cells.
//!
//! The csv crate is not used for this because an error must point into its cell, and the crate gives
//! neither a field's place nor any sign of a quote that is never closed.

use std::ops::Range;

pub(crate) use super::aligned::Fit;
use super::{Row, aligned, quoted};
use crate::notation::bits;
use crate::notation::characters::{fold, is_plain_byte};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delimiter {
    /// A comma, semicolon or tab, with the quoting of CSV.
    Csv(u8),
    /// The tab that stands between a workbook's cells, where a quote is only a quote.
    Worksheet,
    /// The bars of a printed grid.
    Bar,
    /// Any run of spaces.
    Spaces,
}

/// A cell's content, without its quotes and padding.
pub(crate) type Cell = Range<usize>;

impl Delimiter {
    /// The delimiters that a row could have, most likely first.
    pub(crate) fn candidates(in_workbook: bool) -> &'static [Self] {
        match in_workbook {
            true => &[Self::Worksheet, Self::Spaces],
            false => &[Self::Csv(b'\t'), Self::Bar, Self::Csv(b';'), Self::Csv(b','), Self::Spaces],
        }
    }

    /// Whether `text` could have more than one cell.
    pub(crate) fn may_cut(self, text: &str) -> bool {
        match self {
            Self::Csv(delimiter) => text.contains(char::from(delimiter)),
            Self::Worksheet => text.contains('\t'),
            Self::Bar => text.contains('|') || !text.is_ascii(),
            Self::Spaces => true,
        }
    }

    /// Replaces `cells` with those of `text`.
    pub(crate) fn split(self, text: &str, cells: &mut Vec<Cell>) {
        cells.clear();
        match self {
            Self::Csv(delimiter) if memchr::memchr(b'"', text.as_bytes()).is_some() => {
                split_quoted(text, delimiter.into(), cells)
            }
            Self::Csv(delimiter) => split_plain(text, delimiter, cells),
            Self::Worksheet => split_plain(text, b'\t', cells),
            Self::Bar => split_at(
                text,
                text.match_indices(|c| fold(c) == '|').filter(|&(at, _)| !text[..at].ends_with(" \\")),
                cells,
            ),
            Self::Spaces => cells.extend(aligned::stretches(text, 1)),
        }
    }

    /// A cell's content as the user typed it.
    pub(crate) fn text(self, cell: &str) -> String {
        let mut text = String::new();
        self.unescape(cell, &mut text);
        text
    }

    /// Appends a cell's content, as the user typed it, to `out`.
    pub(crate) fn unescape(self, cell: &str, out: &mut String) {
        // The apostrophe that stops a spreadsheet from running a cell is not part of it.
        let is_guarded =
            |rest: &&str| rest.trim_start_matches('\'').starts_with(|c| "=+-@".contains(fold(c)));
        let cell = cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell);
        match self {
            Self::Csv(_) if cell.bytes().any(|byte| byte == b'"') => {
                out.push_str(&cell.replace("\"\"", "\""))
            }
            _ => out.push_str(cell),
        }
    }
}

/// Cuts the rows of one table so that each cell stands under its header.
#[derive(Clone, Debug)]
pub(crate) struct RowCutter {
    pub(crate) delimiter: Delimiter,
    /// Where each header stands in its line, in characters.
    headers: Vec<Range<usize>>,
    has_letters: bool,
}

impl RowCutter {
    /// For the rows under a line of `text` that has its headers in these cells.
    pub(crate) fn under(delimiter: Delimiter, text: &str, headers: &[Cell]) -> Self {
        let has_letters = headers.iter().any(|header| aligned::lists_letters(&text[header.clone()]));
        let mut headers = aligned::positions(text, headers);
        // A first column with no header has all the room before the second.
        if let ([first, second, ..], Delimiter::Spaces) = (&mut headers[..], delimiter)
            && first.start == first.end
        {
            *first = 0..second.start.saturating_sub(1);
        }
        Self { delimiter, headers, has_letters }
    }

    /// Replaces `cells` with those of a row.
    pub(crate) fn cut(&self, text: &str, cells: &mut Vec<Cell>) -> Fit {
        if self.delimiter == Delimiter::Spaces {
            let fit;
            (*cells, fit) = aligned::cut(text, &self.headers, self.has_letters);
            return fit;
        }
        self.delimiter.split(text, cells);
        if self.delimiter == Delimiter::Bar && self.lacks_first_bar(cells) {
            cells.insert(0, 0..0);
        }
        Fit::Exact
    }

    /// Markdown lets a row leave out the bar that its header begins with.
    fn lacks_first_bar(&self, cells: &[Cell]) -> bool {
        self.headers[0].is_empty() && !cells[0].is_empty() && (2..self.headers.len()).contains(&cells.len())
    }
}

/// A row that has been cut into cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CutRow<'a> {
    pub(crate) row: Row<'a>,
    pub(crate) cells: &'a [Cell],
    pub(crate) delimiter: Delimiter,
}

impl<'a> CutRow<'a> {
    /// The bytes of a column's cell.
    #[inline]
    pub(crate) fn span(&self, column: usize) -> Cell {
        cell(self.cells, column)
    }

    /// A column's cell as it stands in the row.
    #[inline]
    pub(crate) fn text(&self, column: usize) -> &'a str {
        &self.row.text[self.span(column)]
    }

    /// The same for a column that the table may lack.
    pub(crate) fn text_if(&self, column: Option<usize>) -> &'a str {
        column.map_or("", |column| self.text(column))
    }

    /// A column's cell as the user typed it, without the escapes of CSV.
    pub(crate) fn typed(&self, column: usize) -> String {
        self.delimiter.text(self.text(column))
    }

    /// The cells that hold anything.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let text = self.row.text;
        self.cells.iter().filter(|cell| !cell.is_empty()).map(move |cell| &text[cell.clone()])
    }
}

fn split_at<'a>(text: &str, edges: impl Iterator<Item = (usize, &'a str)>, cells: &mut Vec<Cell>) {
    let mut start = 0;
    let edges = edges.chain([(text.len(), "")]);
    cells.extend(edges.map(|(at, edge)| trimmed(text, std::mem::replace(&mut start, at + edge.len())..at)));
}

/// Splits a row that has no quotes. Only the cells up to its last space or sign can need trimming.
fn split_plain(text: &str, delimiter: u8, cells: &mut Vec<Cell>) {
    let (mut start, mut trim_until) = (0, 0);
    for (chunk, offset) in text.as_bytes().chunks(64).zip((0..).step_by(64)) {
        let window = bits::window::<64>(chunk, b'0');
        let mut ends = bits::of(&window, |byte| byte == delimiter);
        let special_bytes = bits::of(&window, |byte| !is_plain_byte(byte)) & !ends;
        trim_until =
            if special_bytes == 0 { trim_until } else { offset + 1 + special_bytes.ilog2() as usize };
        cells.extend((0..ends.count_ones()).map(|_| {
            let end = offset + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            std::mem::replace(&mut start, end + 1)..end
        }));
    }
    cells.push(start..text.len());
    for cell in cells.iter_mut().take_while(|cell| cell.start < trim_until) {
        *cell = trimmed(text, cell.clone());
    }
}

fn split_quoted(text: &str, delimiter: char, cells: &mut Vec<Cell>) {
    let mut start = 0;
    while start <= text.len() {
        let field = text[start..].trim_start_matches(' ');
        // On one line, `"Big" Al` is plain text.
        let closed =
            quoted(field).ok().map(|(rest, _)| (text.len() - rest.len() - 1, rest.trim_start_matches(' ')));
        let (cell, end) = match closed.filter(|(_, rest)| rest.is_empty() || rest.starts_with(delimiter)) {
            Some((closing, rest)) => (text.len() - field.len() + 1..closing, text.len() - rest.len()),
            None => {
                let end = text[start..].find(delimiter).map_or(text.len(), |length| start + length);
                (start..end, end)
            }
        };
        cells.push(trimmed(text, cell));
        start = end + 1;
    }
}

/// The cell without white space, Markdown emphasis, or the `="…"` that keeps a leading zero.
fn trimmed(text: &str, cell: Cell) -> Cell {
    let bytes = &text.as_bytes()[cell.clone()];
    let is_plain = bytes
        .first()
        .zip(bytes.last())
        .is_none_or(|(&first, &last)| is_plain_byte(first) & is_plain_byte(last));
    if is_plain { cell } else { unwrapped(text, cell) }
}

fn unwrapped(text: &str, cell: Cell) -> Cell {
    let rest = text[cell.clone()].trim_start();
    let (start, content) = (cell.end - rest.len(), rest.trim_end());
    let wrappers = [("**", "**"), ("__", "__"), ("*", "*"), ("`", "`"), ("=\"\"", "\"\""), ("=\"", "\"")];
    let inside = wrappers
        .iter()
        .find_map(|(open, close)| Some((open.len(), content.strip_prefix(open)?.strip_suffix(close)?)));
    let (skipped, content) = inside.unwrap_or((0, content));
    start + skipped..start + skipped + content.len()
}

/// The number of cells up to the last that holds anything.
pub(crate) fn width(cells: &[Cell]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// The number of cells that hold anything.
pub(crate) fn filled(cells: &[Cell]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The cell in `column`. A short row has empty cells at its end.
pub(crate) fn cell(cells: &[Cell], column: usize) -> Cell {
    cells.get(column).cloned().unwrap_or_else(|| cells.last().map_or(0..0, |last| last.end..last.end))
}
