//! Finds the cards in pasted text, printed grids, CSV, JSON and workbooks.
//!
//! `source` gives rows. `detect` tries each `layout` on a block of them and keeps the one with the best evidence.
//! That layout says what each row holds, and `bind` joins those pieces into cards. Nothing flows back.

mod account;
mod bind;
mod cells;
mod columns;
mod copy;
mod detect;
mod header;
mod heading;
mod hints;
mod layout;
mod plan;
mod recap;
mod source;
mod transcript;
mod vocabulary;

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

pub use self::account::{Account, Role};
use self::bind::Binder;
pub use self::copy::corrected_copy;
use self::detect::Detector;
pub use self::hints::Hints;
#[cfg(feature = "render")]
pub(crate) use self::recap::Shown;
pub use self::recap::{Recap, Tally};
use self::source::{Next, Source};
pub use self::transcript::transcript;
use crate::{Card, Error, Options};

/// One thing found in a [`Sheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Part {
    /// A game, which may have been refused.
    Card(Box<Card>),
    /// Something that the user should know of.
    Note(Error),
    /// How one line was read. These come in the order of the lines, if [`Hints::accounts`] asks for them.
    Account(Box<Account>),
    /// A line of scores that have no marks, or of sums, if [`Hints::recaps`] asks for them.
    Tally(Box<Tally>),
    /// Rows whose figures were checked together, if [`Hints::recaps`] asks for them.
    Recap(Box<Recap>),
}

/// An iterator over the parts of a scoresheet, in any of the layouts of `docs/sheets.md`.
///
/// A game that cannot be scored is still a card. An `Err` is a fault of the whole input, such as a damaged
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
    detector: Detector,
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
    pub fn with_hints(reader: R, options: Options, hints: Hints) -> Self {
        Self {
            source: Source::new(reader, hints.encoding),
            binder: Binder::new(options, &hints),
            detector: Detector::new(hints),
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
        match self.source.advance()? {
            Next::Row => self.detector.read(&mut self.source, &mut self.binder)?,
            Next::Worksheet { name, is_hidden } => {
                self.detector.restart();
                self.binder.begin_worksheet(name, is_hidden);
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
                    let ended = self.binder.end(self.detector.unused_hints());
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
        f.debug_struct("Sheet").field("options", &self.binder.options).finish_non_exhaustive()
    }
}
