//! Turns an input into rows of text that know where they came from, and holds only a window of them.

pub(crate) mod aligned;
#[cfg(feature = "xlsx")]
mod bounds;
pub(crate) mod cells;
pub(crate) mod formats;
#[cfg(feature = "xlsx")]
mod html;
mod records;
mod rows;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::Read;
use std::sync::Arc;

use encoding_rs::Encoding;

pub(crate) use self::records::{LONGEST_JSON, quoted};
pub(crate) use self::rows::{Form, NEGATIVE, Row};
use self::rows::{OPENING, Rows, io_error};
use self::text::TextInput;
pub(crate) use self::text::encoding_of;
#[cfg(feature = "xlsx")]
use crate::notation::characters::is_separator;
use crate::{Error, ErrorKind};

/// The most rows that a layout is tried on, and the bytes past which no more are added.
const BLOCK_ROWS: usize = 200;
const BLOCK_BYTES: usize = 128 * 1024;

pub(crate) enum Next {
    Row,
    #[cfg_attr(not(feature = "xlsx"), expect(dead_code, reason = "only a workbook has worksheets"))]
    Worksheet {
        name: Arc<str>,
        is_hidden: bool,
        /// How many of the workbook's worksheets have anything in them, and how many of those are shown.
        filled: usize,
        shown: usize,
    },
    End,
}

enum Input<R> {
    Unopened(R, Option<&'static Encoding>),
    Text(Box<TextInput<R>>),
    #[cfg(feature = "xlsx")]
    Workbook {
        rest: std::vec::IntoIter<workbook::Worksheet>,
        filled: usize,
        shown: usize,
    },
    Ended,
}

pub(crate) struct Source<R> {
    input: Input<R>,
    rows: Rows,
    /// The place in `rows` of the row after the current one.
    next: usize,
    /// The first line that was not UTF-8.
    guessed: Option<u64>,
}

impl<R: Read> Source<R> {
    pub(crate) fn new(reader: R, encoding: Option<&'static Encoding>) -> Self {
        Self { input: Input::Unopened(reader, encoding), rows: Rows::default(), next: 0, guessed: None }
    }

    pub(crate) fn advance(&mut self) -> Result<Next, Error> {
        while self.next == self.rows.places.len() {
            if self.read_more()? {
                continue;
            }
            match std::mem::replace(&mut self.input, Input::Ended) {
                Input::Unopened(reader, encoding) => self.input = self.open(reader, encoding)?,
                #[cfg(feature = "xlsx")]
                Input::Workbook { mut rest, filled, shown } => {
                    let Some(sheet) = rest.next() else { continue };
                    (self.rows, self.next, self.input) =
                        (sheet.rows, 0, Input::Workbook { rest, filled, shown });
                    self.rows
                        .places
                        .retain(|(span, ..)| !self.rows.text[span.clone()].chars().all(is_separator));
                    return Ok(Next::Worksheet {
                        name: sheet.name,
                        is_hidden: sheet.is_hidden,
                        filled,
                        shown,
                    });
                }
                _ => return Ok(Next::End),
            }
        }
        self.next += 1;
        Ok(Next::Row)
    }

    /// The row that [`advance`](Self::advance) came to.
    pub(crate) fn row(&self) -> Row<'_> {
        self.rows.get(self.next - 1).unwrap_or(Row { text: "", number: 0, form: Form::Plain })
    }

    /// Leaves the rest of this worksheet unread.
    pub(crate) fn skip_worksheet(&mut self) {
        self.next = self.rows.places.len();
    }

    /// The current row and a bounded number after it. It is always the same rows, however the input arrives.
    pub(crate) fn block(&mut self) -> Result<impl Iterator<Item = Row<'_>>, Error> {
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
        let has_more = text.read(&mut self.rows, done);
        self.guessed = text.guessed;
        has_more
    }

    /// The note that some line was not UTF-8.
    pub(crate) fn assumed_encoding(&self) -> Option<Error> {
        let note = Error::from(ErrorKind::AssumedEncoding)
            .because(format!("from line {} it was read as Windows-1252", self.guessed?));
        Some(note.with_help("if names look wrong, save it as UTF-8"))
    }
}

impl<R: Read> Source<R> {
    fn open(&mut self, mut reader: R, encoding: Option<&'static Encoding>) -> Result<Input<R>, Error> {
        let mut opening = Vec::with_capacity(OPENING);
        reader.by_ref().take(OPENING as u64).read_to_end(&mut opening).map_err(io_error)?;
        if formats::is_workbook(&opening) {
            return Self::open_workbook(opening, reader);
        }
        let text = TextInput::open(opening, reader, encoding)?;
        if text.is_html() { self.open_html(text) } else { Ok(Input::Text(Box::new(text))) }
    }

    #[cfg(feature = "xlsx")]
    fn open_workbook(opening: Vec<u8>, rest: R) -> Result<Input<R>, Error> {
        workbook::open(opening, rest).map(Input::of_worksheets)
    }

    #[cfg(feature = "xlsx")]
    fn open_html(&mut self, text: TextInput<R>) -> Result<Input<R>, Error> {
        let bytes = text.into_bytes(bounds::MOST_BYTES + 1)?;
        if bytes.len() as u64 > bounds::MOST_BYTES {
            return Err(bounds::too_large("the limit is 32 MiB"));
        }
        self.guessed = str::from_utf8(&bytes).is_err().then_some(1);
        html::open(&encoding_of(&bytes).decode_without_bom_handling(&bytes).0).map(Input::of_worksheets)
    }

    #[cfg(not(feature = "xlsx"))]
    fn open_workbook(_: Vec<u8>, _: R) -> Result<Input<R>, Error> {
        Err(lacks_feature())
    }

    #[cfg(not(feature = "xlsx"))]
    fn open_html(&mut self, _: TextInput<R>) -> Result<Input<R>, Error> {
        Err(lacks_feature())
    }
}

#[cfg(feature = "xlsx")]
impl<R> Input<R> {
    fn of_worksheets(all: Vec<workbook::Worksheet>) -> Self {
        let (filled, shown) = (all.len(), all.iter().filter(|sheet| !sheet.is_hidden).count());
        Self::Workbook { rest: all.into_iter(), filled, shown }
    }
}

#[cfg(not(feature = "xlsx"))]
fn lacks_feature() -> Error {
    Error::from(ErrorKind::NotText)
        .because("this copy of tenpin was built without the `xlsx` feature, which reads workbooks and HTML")
        .with_help("save it as CSV")
}
