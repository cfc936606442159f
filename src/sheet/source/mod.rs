//! Turns an input into rows of text that know where they came from, and holds only a window of them.

#[cfg(feature = "xlsx")]
mod bounds;
mod records;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;

use self::text::Text;
pub(super) use self::text::{encoding_of_line, unmarked_utf16};
use crate::notation::LONGEST_LINE;
use crate::notation::lexer::{is_plain_byte, is_separator};
use crate::{Error, ErrorKind};

/// Stands in a workbook's row for a formula that has no saved result.
pub(super) const UNSAVED: &str = "#UNSAVED!";

/// The sign of a negative number in a workbook's row, which sets it apart from text such as `-9`.
pub(super) const NEGATIVE: &str = "−";

/// The bytes that show what sort of input it is.
pub(super) const OPENING: usize = 4096;

/// The most rows that a layout is tried on, and the bytes past which no more are added.
const BLOCK_ROWS: usize = 200;
const BLOCK_BYTES: usize = 128 * 1024;

/// A line that is not blank, a record of several lines, or a workbook's row with tabs between its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    pub(super) number: u64,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Plain,
    /// One whole JSON value.
    Json,
    /// A quote at this byte would open a CSV cell, and nothing closes it.
    Unclosed(u32),
    TooLong,
}

#[derive(Debug, Default)]
struct Rows {
    text: String,
    places: Vec<(Range<usize>, u64, Form)>,
}

impl Rows {
    fn get(&self, index: usize) -> Option<Row<'_>> {
        let (span, number, form) = self.places.get(index)?;
        let form = if span.len() > LONGEST_LINE && *form != Form::Json { Form::TooLong } else { *form };
        Some(Row { text: &self.text[span.clone()], number: *number, form })
    }

    fn add(&mut self, span: Range<usize>, number: u64, form: Form) {
        let text = &self.text[span.clone()];
        if text.bytes().next().is_some_and(is_plain_byte)
            || text.len() > LONGEST_LINE
            || !text.chars().all(is_separator)
        {
            self.places.push((span, number, form));
        }
    }

    /// Adds a workbook's cell after `tabs` tabs. Its own tabs and line ends become spaces.
    #[cfg(feature = "xlsx")]
    fn add_cell(&mut self, number: u64, tabs: usize, cell: &str) {
        if cell.trim().is_empty() && tabs == 0 {
            return;
        } else if self.places.last().is_none_or(|(_, last, _)| *last != number) {
            self.places.push((self.text.len()..0, number, Form::Plain));
        }
        self.text.extend(std::iter::repeat_n('\t', tabs));
        let mut parts = cell.split(['\t', '\n', '\r']);
        self.text.extend(parts.next().into_iter().chain(parts.flat_map(|part| [" ", part])));
        self.places.last_mut().into_iter().for_each(|(span, ..)| span.end = self.text.len());
    }

    #[cfg(feature = "xlsx")]
    fn respell(&mut self, from: &str, to: &str) {
        let old = std::mem::take(self);
        for (span, number, form) in old.places {
            let start = self.text.len();
            self.text.push_str(&old.text[span].replace(from, to));
            self.places.push((start..self.text.len(), number, form));
        }
    }
}

pub(super) enum Next {
    Row,
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code, reason = "only a workbook has worksheets"))]
    Worksheet {
        name: Arc<str>,
        is_hidden: bool,
    },
    End,
}

enum Input<R> {
    Unopened(R, Option<&'static Encoding>),
    Text(Box<Text<R>>),
    #[cfg(feature = "xlsx")]
    Workbook(std::vec::IntoIter<workbook::Worksheet>),
    Ended,
}

pub(super) struct Source<R> {
    input: Input<R>,
    rows: Rows,
    /// The place in `rows` of the row after the current one.
    next: usize,
}

impl<R: Read> Source<R> {
    pub(super) fn new(reader: R, encoding: Option<&'static Encoding>) -> Self {
        Self { input: Input::Unopened(reader, encoding), rows: Rows::default(), next: 0 }
    }

    pub(super) fn advance(&mut self) -> Result<Next, Error> {
        while self.next == self.rows.places.len() {
            if self.read_more()? {
                continue;
            }
            match std::mem::replace(&mut self.input, Input::Ended) {
                Input::Unopened(reader, encoding) => self.input = open(reader, encoding)?,
                #[cfg(feature = "xlsx")]
                Input::Workbook(mut worksheets) => {
                    let Some(sheet) = worksheets.find(|sheet| !sheet.rows.places.is_empty()) else {
                        continue;
                    };
                    (self.rows, self.next, self.input) = (sheet.rows, 0, Input::Workbook(worksheets));
                    self.rows
                        .places
                        .retain(|(span, ..)| !self.rows.text[span.clone()].chars().all(is_separator));
                    return Ok(Next::Worksheet { name: sheet.name, is_hidden: sheet.is_hidden });
                }
                _ => return Ok(Next::End),
            }
        }
        self.next += 1;
        Ok(Next::Row)
    }

    /// The row that [`advance`](Self::advance) came to.
    pub(super) fn row(&self) -> Row<'_> {
        self.rows.get(self.next - 1).unwrap_or(Row { text: "", number: 0, form: Form::Plain })
    }

    /// The current row and a bounded number after it. It is always the same rows, however the input arrives.
    pub(super) fn block(&mut self) -> Result<impl Iterator<Item = Row<'_>>, Error> {
        let bytes = |source: &Self| {
            source.rows.places[source.next - 1..].iter().map(|(span, ..)| span.len()).sum::<usize>()
        };
        while self.rows.places.len() - self.next < BLOCK_ROWS
            && bytes(self) < BLOCK_BYTES
            && self.read_more()?
        {}
        let (rows, mut bytes) = ((self.next - 1..).map_while(|index| self.rows.get(index)), 0);
        Ok(rows.take(BLOCK_ROWS).take_while(move |row| {
            let has_room = bytes < BLOCK_BYTES;
            bytes += row.text.len();
            has_room
        }))
    }

    /// Drops the rows before the current one and reads on, if this is text and there is more.
    fn read_more(&mut self) -> Result<bool, Error> {
        let Input::Text(text) = &mut self.input else { return Ok(false) };
        let done = self.next.saturating_sub(1);
        self.next -= done;
        text.read(&mut self.rows, done)
    }
}

fn io_error(error: io::Error) -> Error {
    Error::from(ErrorKind::Io).because(error.to_string())
}

/// Whether an input begins as a zip file or a compound file does.
pub(super) fn is_workbook(opening: &[u8]) -> bool {
    opening.starts_with(b"PK\x03\x04") || opening.starts_with(b"\xd0\xcf\x11\xe0")
}

fn open<R: Read>(mut reader: R, encoding: Option<&'static Encoding>) -> Result<Input<R>, Error> {
    let mut opening = Vec::with_capacity(OPENING);
    reader.by_ref().take(OPENING as u64).read_to_end(&mut opening).map_err(io_error)?;
    if !is_workbook(&opening) {
        return Text::open(opening, reader, encoding).map(|text| Input::Text(Box::new(text)));
    }
    #[cfg(feature = "xlsx")]
    return workbook::open(opening, reader).map(|worksheets| Input::Workbook(worksheets.into_iter()));
    #[cfg(not(feature = "xlsx"))]
    Err(Error::from(ErrorKind::NotText)
        .because("this build lacks the `xlsx` feature")
        .with_help("save the workbook as CSV"))
}
