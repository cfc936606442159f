//! Finds the cards in pasted text, printed grids, CSV, JSON and workbooks.
//!
//! `source` gives rows. `reader` has `detect` try each `layout` on a block of them, and keeps the best. That layout
//! gives the values of `found` for each row, `bind` joins them into cards, and `books` looks at what was left over.

mod bind;
mod books;
mod copy;
mod detect;
mod excerpt;
mod feed;
mod found;
mod hints;
mod kinds;
mod layout;
mod reader;
mod source;
mod table;
mod text;
mod transcript;

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use self::bind::Binder;
pub use self::copy::corrected_copy;
pub use self::hints::Hints;
use self::reader::Reader;
use self::source::{Next, Source};
pub use self::transcript::transcript;
use crate::recap::Window;
use crate::{Card, Error, ErrorKind, Options, Part, Role};

/// An iterator over the parts of a scoresheet, in any of the layouts of `docs/sheets.md`.
///
/// A game that cannot be scored is still a card, and so is what could be one and was `skipped`.
/// An `Err` is a fault of the whole input, such as a damaged
/// workbook or no game at all, and is the last item. Text is read as it is needed, so `reader` needs no buffer.
///
/// ```
/// use tenpin::{Options, Sheet};
///
/// let text = "Week 3\nAnn: X 5/ 9-\n     20 39 48\nBo: X 78\n";
/// let cards = Sheet::new(text.as_bytes(), Options::new()).cards().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(cards[0].name(), Some("Ann"));
/// assert_eq!(cards[0].written_running_totals()[2], Some(48));
/// assert_eq!(cards[1].game().unwrap_err().line(), Some(4));
/// # Ok::<(), tenpin::Error>(())
/// ```
pub struct Sheet<R> {
    source: Source<R>,
    reader: Reader,
    binder: Binder,
    /// Set at the end of the input, with any fault that is still to be told.
    ending: Option<Option<Error>>,
}

impl<R: Read> Sheet<R> {
    /// A sheet that will read from `reader`. The layout and the encoding are found from the content.
    pub fn new(reader: R, options: Options) -> Self {
        Self::with_hints(reader, options, Hints::new())
    }

    /// A sheet that is told what it would otherwise work out.
    pub fn with_hints(reader: R, options: Options, mut hints: Hints) -> Self {
        let window =
            hints.recaps.then(|| Window::new(options.recompute, hints.handicaps, hints.against.take()));
        Self {
            source: Source::new(reader, hints.encoding),
            binder: Binder::new(options, &hints.name, hints.accounts, window),
            reader: Reader::new(hints),
            ending: None,
        }
    }

    /// The cards alone, without the other parts.
    pub fn cards(self) -> impl Iterator<Item = Result<Card, Error>> {
        self.filter_map(|part| match part {
            Ok(Part::Card(card)) => Some(Ok(*card)),
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        })
    }

    /// Hands back a card that is no longer needed, so that reading the next good one allocates nothing.
    pub fn recycle(&mut self, card: Box<Card>) {
        self.binder.recycle(card);
    }

    /// Reads one more row. Returns false at the end of the input.
    fn read_on(&mut self) -> Result<bool, Error> {
        if self.reader.read_on(&self.source, &mut self.binder) {
            return Ok(true);
        }
        match self.source.advance()? {
            Next::Row => self.reader.read(&mut self.source, &mut self.binder)?,
            Next::Worksheet { name, is_hidden: true, .. } if !self.reader.hints.hidden => {
                self.source.skip_worksheet();
                let note = Error::from(ErrorKind::HiddenSheet).because(format!("`{name:.60}` was not read"));
                self.binder.end_worksheet([note.with_help("unhide it if its games should count")]);
            }
            Next::Worksheet { name, filled, shown, .. } => {
                self.reader.restart();
                self.binder
                    .begin_worksheet(name, (if self.reader.hints.hidden { filled } else { shown }) > 1);
            }
            Next::End => return Ok(false),
        }
        Ok(true)
    }

    /// The next part, as the iterator gives it.
    #[inline(always)]
    pub fn next_part(&mut self) -> Option<Result<Part, Error>> {
        loop {
            if let Some(part) = self.binder.take_part() {
                return Some(Ok(part));
            } else if let Some(fault) = &mut self.ending {
                return fault.take().map(Err);
            }
            match self.read_on() {
                Ok(true) => {}
                read => {
                    let ended = self
                        .binder
                        .end(self.reader.unused_hints().into_iter().chain(self.source.assumed_encoding()));
                    self.ending = Some(read.and(ended).err());
                }
            }
        }
    }
}

impl<R: Read> Iterator for Sheet<R> {
    type Item = Result<Part, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_part()
    }
}

impl<R: Read> FusedIterator for Sheet<R> {}

impl<R> fmt::Debug for Sheet<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("options", &self.binder.desk.options).finish_non_exhaustive()
    }
}

/// `text` with nothing but what is read as bowling, to be passed on. Titles, remarks, chat, the cells of columns that
/// are not read, and all of JSON are left out. That can change how the rest reads, so compare the two.
///
/// ```
/// use tenpin::{Hints, Options, excerpt};
///
/// let text = "Door code 4417\nName,Phone,Game\nAnn,555-0134,X 7/ 9-\n";
/// assert_eq!(excerpt(text, Options::new(), &Hints::new()), "Name,Phone,Game\nAnn,,X 7/ 9-\n");
/// ```
pub fn excerpt(text: &str, options: Options, hints: &Hints) -> String {
    let mut sheet = Sheet::with_hints(text.as_bytes(), options, hints.clone().accounts(true).recaps(true));
    sheet.reader.feed.excerpts = Some(Default::default());
    let role =
        |part| if let Ok(Part::Account(account)) = part { Some((account.line, account.role)) } else { None };
    let roles: HashMap<u64, Role> = sheet.by_ref().filter_map(role).collect();
    let (rows, mut kept) = (sheet.reader.feed.excerpts.unwrap_or_default(), String::new());
    // Headers are kept only once a row beneath them is.
    let mut sure = 0;
    for (line, number) in text.lines().zip(1..) {
        if line.starts_with(transcript::WORKSHEET) {
            kept.truncate(sure);
        }
        let line = match (roles.get(&number), rows.get(&number)) {
            (Some(Role::Header), _) => line,
            (Some(Role::Text), None) if matches!(options.after(line), Some(Ok(_))) => line,
            (Some(Role::Text), Some(row)) if row.is_heading => &row.text,
            (Some(Role::Text | Role::Doubtful), _) => continue,
            (Some(_), Some(row)) => &row.text,
            _ if line.trim().is_empty() && !kept.is_empty() => "",
            _ => continue,
        };
        kept.extend([line, "\n"]);
        if !matches!(roles.get(&number), None | Some(Role::Header | Role::Text)) {
            sure = kept.len();
        }
    }
    kept.truncate(sure);
    kept
}
