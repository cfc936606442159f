//! Finds the cards in pasted text, printed grids, CSV and workbooks.
//!
//! `decode` and `workbook` make rows of text, `cells` splits them, `header` and `role` give the columns
//! their roles, and `finder` gives the rows theirs. The marks always go to the one grammar.

mod beneath;
mod boxes;
mod caption;
mod cells;
mod decode;
mod finder;
mod games;
mod header;
mod judge;
mod outbox;
mod role;
mod rows;
mod table;
mod turns;
#[cfg(feature = "xlsx")]
mod workbook;

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use self::cells::OpenQuote;
use self::decode::{Lines, Row};
use self::finder::Finder;
use crate::notation::LONGEST_LINE;
use crate::{Card, Error, ErrorKind, Options};

/// One thing found in a [`Sheet`].
#[derive(Clone, Debug)]
pub enum Entry {
    /// A game, which may have been refused.
    Card(Box<Card>),
    /// Something passed over that the user should know of, such as a row with a total but no balls.
    Note(Error),
}

/// An iterator over the cards of a scoresheet, in any of the layouts of `docs/sheets.md`.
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
    finder: Finder,
    /// Lines that were read in search of a closing quote that never came.
    unread: VecDeque<(String, u64)>,
    failure: Option<Error>,
}

enum Source<R> {
    Unopened(R),
    Text(Lines<R>),
    #[cfg(feature = "xlsx")]
    Workbook(std::vec::IntoIter<workbook::SheetRow>),
    Ended,
}

impl<R: Read> Sheet<R> {
    /// A sheet that will read from `reader`. The layout and the encoding are found from the content.
    pub fn new(reader: R, options: Options) -> Self {
        Self {
            source: Source::Unopened(reader),
            finder: Finder::new(options),
            unread: VecDeque::new(),
            failure: None,
        }
    }

    /// The cards alone, without the notes.
    pub fn cards(self) -> impl Iterator<Item = Result<Card, Error>> {
        self.filter_map(|entry| match entry {
            Ok(Entry::Card(card)) => Some(Ok(*card)),
            Ok(Entry::Note(_)) => None,
            Err(error) => Some(Err(error)),
        })
    }

    /// Hands back a card that is no longer needed, so that reading the next good one allocates nothing.
    pub fn recycle(&mut self, card: Box<Card>) {
        self.finder.out.recycle(card);
    }

    /// Reads one more row. Returns false at the end of the input.
    fn advance(&mut self) -> Result<bool, Error> {
        match &mut self.source {
            Source::Text(lines) => {
                let unread = self.unread.pop_front();
                let row = match &unread {
                    Some((text, number)) => Some(Row { text, number: *number }),
                    None => lines.next()?,
                };
                let Some(row) = row else { return Ok(false) };
                if let Err(quote) = offer(&mut self.finder, row) {
                    let (text, number) = (row.text.to_owned(), row.number);
                    close_quote(
                        &mut self.finder,
                        lines,
                        &mut self.unread,
                        Row { text: &text, number },
                        quote,
                    )?;
                }
            }
            #[cfg(feature = "xlsx")]
            Source::Workbook(rows) => {
                let Some(row) = rows.next() else { return Ok(false) };
                if self.finder.out.worksheet.as_ref() != Some(&row.worksheet) {
                    self.finder.begin(Some(row.worksheet));
                }
                // A worksheet has no quoting, so no quote is left open.
                let _ = offer(&mut self.finder, Row { text: &row.text, number: row.number });
            }
            Source::Unopened(_) => {
                if let Source::Unopened(reader) = std::mem::replace(&mut self.source, Source::Ended) {
                    self.source = open(reader)?;
                }
            }
            Source::Ended => return Ok(false),
        }
        Ok(true)
    }
}

fn open<R: Read>(mut reader: R) -> Result<Source<R>, Error> {
    let (opening, at_end) = decode::opening(&mut reader)?;
    if !opening.starts_with(b"PK\x03\x04") && !opening.starts_with(b"\xd0\xcf\x11\xe0") {
        return Lines::new(reader, opening, at_end).map(Source::Text);
    }
    #[cfg(feature = "xlsx")]
    return workbook::open(opening, reader).map(|rows| Source::Workbook(rows.into_iter()));
    #[cfg(not(feature = "xlsx"))]
    Err(Error::from(ErrorKind::NotText)
        .because("this build lacks the `xlsx` feature")
        .with_help("save the workbook as CSV"))
}

fn offer(finder: &mut Finder, row: Row<'_>) -> Result<(), OpenQuote> {
    if row.text.len() <= LONGEST_LINE {
        return finder.row(row);
    }
    let start: String = row.text.chars().take(40).chain(['…']).collect();
    finder.out.refuse(Row { text: &start, ..row }, |card| card.locate(ErrorKind::TooLong.into(), 0..0));
    Ok(())
}

/// Adds lines to a record until its quote closes. If it never does, only the first line is lost.
fn close_quote<R: Read>(
    finder: &mut Finder,
    lines: &mut Lines<R>,
    unread: &mut VecDeque<(String, u64)>,
    first: Row<'_>,
    OpenQuote(quote): OpenQuote,
) -> Result<(), Error> {
    let (mut record, mut used) = (first.text.to_owned(), 0);
    while record.len() <= LONGEST_LINE {
        if used == unread.len() {
            let Some(row) = lines.next()? else { break };
            unread.push_back((row.text.to_owned(), row.number));
        }
        let line = &unread[used].0;
        record.extend(["\n", line]);
        used += 1;
        if line.matches('"').count() % 2 == 1 {
            if offer(finder, Row { text: &record, ..first }).is_err() {
                break;
            }
            unread.drain(..used);
            return Ok(());
        }
    }
    let error = Error::from(ErrorKind::UnclosedQuote).because("this quote opens a cell that does not end");
    finder.out.refuse(first, |card| {
        card.locate(error.with_help("close the quote, or delete it"), quote..quote + 1)
    });
    Ok(())
}

impl<R: Read> Iterator for Sheet<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.finder.out.ready.pop_front() {
                return Some(Ok(entry));
            } else if matches!(self.source, Source::Ended) {
                return self.failure.take().map(Err);
            }
            match self.advance() {
                Ok(true) => {}
                read => {
                    self.source = Source::Ended;
                    self.failure = read.and(self.finder.end()).err();
                }
            }
        }
    }
}

impl<R: Read> FusedIterator for Sheet<R> {}

impl<R> fmt::Debug for Sheet<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").field("options", &self.finder.out.options).finish_non_exhaustive()
    }
}
