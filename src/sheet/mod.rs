//! Finds the cards in pasted text, printed grids, CSV, JSON and workbooks.
//!
//! `source` produces rows. When a row begins a table, `described` looks for the user's description of it, and
//! otherwise `guess` makes one. `read` turns each row into the values of `row_item`, `bind` joins those into cards,
//! and `unread` reports what was left over. `reader` takes each row through these stages.

pub(crate) mod absence;
mod bind;
pub(crate) mod described;
pub(crate) mod excerpt;
mod feed;
pub(crate) mod guess;
mod json_feed;
pub(crate) mod keywords;
mod kinds;
pub(crate) mod part;
pub(crate) mod read;
mod reader;
pub(crate) mod request;
mod row_item;
mod skip_reason;
pub(crate) mod source;
pub(crate) mod table;
mod text;
mod unread;

use std::collections::HashMap;
use std::io::Read;

use self::bind::{Binder, NamedBowler};
use self::excerpt::Excerpt;
use self::part::item::Item;
use self::reader::RowReader;
pub(crate) use self::reader::WORKSHEET;
use self::request::Request;
use self::source::{Next, Source};
use crate::{Card, Error, ErrorKind, Options};

/// The items of one input, in order. An `Err` applies to the whole input, and comes last.
pub(crate) struct Items<R> {
    source: Source<R>,
    reader: RowReader,
    binder: Binder,
    /// Set at the end of the input, with any error that has yet to be returned.
    ending: Option<Option<Error>>,
}

impl<R: Read> Items<R> {
    pub(crate) fn new(reader: R, options: Options, request: Request) -> Self {
        let given = match request.name.clone() {
            name if name.is_empty() => NamedBowler::Nobody,
            name if request.is_all_by => NamedBowler::All(name),
            name => NamedBowler::Unnamed(name),
        };
        Self {
            source: Source::new(reader, request.encoding),
            binder: Binder::new(options, given, request.accounts, request.figures),
            reader: RowReader::new(request),
            ending: None,
        }
    }

    pub(crate) fn recycle(&mut self, card: Box<Card>) {
        self.binder.recycle(card);
    }

    /// The excerpt of each row so far, by line number, if excerpts were asked for.
    pub(crate) fn into_excerpts(self) -> HashMap<u64, Excerpt> {
        self.reader.feed.excerpts.unwrap_or_default()
    }

    /// Reads one more row. Returns false at the end of the input.
    fn read_next(&mut self) -> Result<bool, Error> {
        if self.reader.read_next(&self.source, &mut self.binder) {
            return Ok(true);
        }
        match self.source.advance()? {
            Next::Row => self.reader.read(&mut self.source, &mut self.binder)?,
            Next::Worksheet { name, .. } if self.reader.request.skips_worksheet(&name) => {
                self.source.skip_worksheet()
            }
            Next::Worksheet { name, is_hidden: true, .. } if !self.reader.request.hidden => {
                self.source.skip_worksheet();
                let note = Error::from(ErrorKind::HiddenSheet)
                    .because(format!("the games in `{name:.60}` were not read"));
                self.binder.end_worksheet([note.with_help("unhide it if its games should count")]);
            }
            Next::Worksheet { name, filled, shown, .. } => {
                self.reader.restart();
                self.binder
                    .begin_worksheet(name, (if self.reader.request.hidden { filled } else { shown }) > 1);
            }
            Next::End => return Ok(false),
        }
        Ok(true)
    }
}

impl<R: Read> Iterator for Items<R> {
    type Item = Result<Item, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.binder.take_item() {
                return Some(Ok(item));
            } else if let Some(fault) = &mut self.ending {
                return fault.take().map(Err);
            }
            match self.read_next() {
                Ok(true) => {}
                read => {
                    let ended = self
                        .binder
                        .end(self.reader.unused_hints().into_iter().chain(self.source.assumed_encoding()));
                    self.ending = Some(read.and(ended).err().or(self.reader.missing_layout()));
                }
            }
        }
    }
}
