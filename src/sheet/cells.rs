//! Splits a row into cells.
//!
//! The csv crate is not used for this because an error must point into its cell, and the crate gives
//! neither a field's place nor any sign of a quote that is never closed.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::char;
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::notation::lexer::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    /// A comma, semicolon or tab, with the quoting of CSV.
    Csv(u8),
    /// The tab that stands between a workbook's cells, where a quote is only a quote.
    Worksheet,
    /// The bars of a printed grid.
    Bar,
}

/// A quote at this byte that the row does not close.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenQuote(pub(super) usize);

/// A cell's content, without its quotes and padding.
pub(super) type Cell = Range<usize>;

impl Delimiter {
    /// Those that may part the cells of a row, likeliest first.
    pub(super) fn candidates(in_workbook: bool) -> &'static [Self] {
        if in_workbook {
            &[Self::Worksheet]
        } else {
            &[Self::Csv(b'\t'), Self::Bar, Self::Csv(b';'), Self::Csv(b',')]
        }
    }

    /// Replaces `cells` with those of `text`.
    pub(super) fn split(self, text: &str, cells: &mut Vec<Cell>) -> Result<(), OpenQuote> {
        cells.clear();
        let delimiter = match self {
            Self::Csv(delimiter) if memchr::memchr(b'"', text.as_bytes()).is_some() => {
                return split_quoted(text, char::from(delimiter), cells);
            }
            Self::Csv(delimiter) => delimiter,
            Self::Worksheet => b'\t',
            Self::Bar => {
                let mut start = 0;
                for (at, bar) in text.match_indices(|c| fold(c) == '|').chain([(text.len(), "")]) {
                    cells.push(trimmed(text, start..at));
                    start = at + bar.len();
                }
                return Ok(());
            }
        };
        split_plain(text, delimiter, cells);
        Ok(())
    }

    /// A cell's content as the user typed it.
    pub(super) fn unescape(self, cell: &str, out: &mut String) {
        // The apostrophe that stops a spreadsheet from running a cell is not part of it.
        let is_guarded = |rest: &&str| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']);
        let cell = cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell);
        match self {
            Self::Csv(_) if cell.bytes().any(|byte| byte == b'"') => {
                out.push_str(&cell.replace("\"\"", "\""))
            }
            _ => out.push_str(cell),
        }
    }
}

/// Splits a row that has no quotes. Cells are short and uneven, so it avoids branching on each byte.
fn split_plain(text: &str, delimiter: u8, cells: &mut Vec<Cell>) {
    const CHUNK: usize = 128;
    let (mut start, mut padded) = (0, 0);
    for (chunk, offset) in text.as_bytes().chunks(CHUNK).zip((0..).step_by(CHUNK)) {
        let (mut ends, mut count) = ([0; CHUNK], 0);
        for (at, &byte) in chunk.iter().enumerate() {
            ends[count % CHUNK] = at as u8;
            count += usize::from(byte == delimiter);
        }
        cells.extend(ends[..count].iter().map(|&end| {
            let end = offset + usize::from(end);
            std::mem::replace(&mut start, end + 1)..end
        }));
    }
    cells.push(start..text.len());
    // Only cells up to the last space, star or wide character can need trimming, and that is often in a name.
    let may_pad = |found, &byte: &u8| found | (!(b'+'..=b'z').contains(&byte) & (byte != delimiter));
    let (whole, _) = text.as_bytes().as_chunks::<16>();
    for (chunk, end) in whole.iter().zip((16..).step_by(16)) {
        padded = if chunk.iter().fold(false, may_pad) { end } else { padded };
    }
    if text.as_bytes().last_chunk::<16>().is_none_or(|last| last.iter().fold(false, may_pad)) {
        padded = text.len();
    }
    for cell in cells.iter_mut().take_while(|cell| cell.start < padded) {
        let bytes = &text.as_bytes()[cell.clone()];
        if bytes.first().into_iter().chain(bytes.last()).fold(false, may_pad) {
            *cell = trimmed(text, cell.clone());
        }
    }
}

fn split_quoted(text: &str, delimiter: char, cells: &mut Vec<Cell>) -> Result<(), OpenQuote> {
    let mut start = 0;
    while start <= text.len() {
        let field = text[start..].trim_start_matches(' ');
        let opening = text.len() - field.len();
        let mut end = text[start..].find(delimiter).map_or(text.len(), |length| start + length);
        let mut cell = start..end;
        if field.starts_with('"') {
            let (rest, _) = quoted(field).map_err(|_| OpenQuote(opening))?;
            let (closing, rest) = (text.len() - rest.len() - 1, rest.trim_start_matches(' '));
            if rest.is_empty() || rest.starts_with(delimiter) {
                (cell, end) = (opening + 1..closing, text.len() - rest.len());
            } else if text[opening..closing].contains('\n') {
                // This quote opens a cell on a later line. On one line, `"Big" Al` is plain text.
                return Err(OpenQuote(opening));
            }
        }
        cells.push(trimmed(text, cell));
        start = end + 1;
    }
    Ok(())
}

fn quoted(input: &str) -> IResult<&str, usize, ()> {
    delimited(char('"'), many0_count(alt((is_not("\""), tag("\"\"")))), char('"')).parse(input)
}

/// The cell without white space or the `**` of Markdown around it.
fn trimmed(text: &str, cell: Cell) -> Cell {
    let rest = text[cell.clone()].trim_start();
    let (start, content) = (cell.end - rest.len(), rest.trim_end());
    match content.strip_prefix("**").and_then(|inner| inner.strip_suffix("**")) {
        Some(inner) => start + 2..start + 2 + inner.len(),
        None => start..start + content.len(),
    }
}

/// The number of cells up to the last that holds anything.
pub(super) fn width(cells: &[Cell]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}

/// The number of cells that hold anything.
pub(super) fn filled(cells: &[Cell]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The cell in `column`. A short row has empty cells at its end.
pub(super) fn cell(cells: &[Cell], column: usize) -> Cell {
    cells.get(column).cloned().unwrap_or_else(|| cells.last().map_or(0..0, |last| last.end..last.end))
}
