//! The iterator over a scoresheet's parts.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::Hints;
use crate::league::recap::SumChecker;
use crate::sheet::Items;
use crate::sheet::part::item::Item;
use crate::{Card, Error, Options, Part};

/// An iterator over the parts of a scoresheet, in any of the layouts of `docs/sheets.md`.
///
/// A game that cannot be scored is still a card, and so is what could be one and was `skipped`.
/// An `Err` is an error in the whole input, such as a damaged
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
    pub(super) items: Items<R>,
    /// Present if the hints ask for recaps.
    sums: Option<SumChecker>,
}

impl<R: Read> Sheet<R> {
    /// A sheet that will read from `reader`. The layout and the encoding are found from the content.
    pub fn new(reader: R, options: Options) -> Self {
        Self::with_hints(reader, options, Hints::new())
    }

    /// A sheet that follows `hints` instead of guessing.
    pub fn with_hints(reader: R, options: Options, mut hints: Hints) -> Self {
        let request = hints.take_request();
        let earlier_games = hints.earlier_games();
        let sums = request.figures.then(|| {
            SumChecker::new(options.recompute, hints.handicaps, hints.against, hints.aliases, earlier_games)
        });
        Self { items: Items::new(reader, options, request), sums }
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
        self.items.recycle(card);
    }
}

impl<R: Read> Iterator for Sheet<R> {
    type Item = Result<Part, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.sums {
            Some(sums) => sums.next(&mut self.items),
            None => self.items.find_map(|item| item.map(Item::into_part).transpose()),
        }
    }
}

impl<R: Read> FusedIterator for Sheet<R> {}

impl<R> fmt::Debug for Sheet<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet").finish_non_exhaustive()
    }
}
