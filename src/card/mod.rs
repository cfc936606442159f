//! One bowler's line as written: name, marks, written totals, and where each came from.

mod report;

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::Place;
use crate::notation::line::Line;
use crate::notation::marks::span_of;
use crate::notation::{LONGEST_LINE, label};
use crate::{Error, ErrorKind, Game, Options};

/// One game as somebody wrote it down, whether or not it can be scored.
///
/// ```
/// use tenpin::{Card, Options};
///
/// let card = Card::parse("Ann: X 55 9- = 48", Options::new());
/// assert_eq!(card.name(), Some("Ann"));
/// assert_eq!(card.written_total(), Some(48));
/// assert_eq!(card.game().unwrap().to_string(), "X 5/ 9-");
/// assert_eq!(card.warnings()[0].code(), "spare-as-digits");
/// ```
#[derive(Clone, Debug)]
pub struct Card {
    /// The row of marks, then any further rows that belong to the card, with line feeds between them.
    pub(crate) text: String,
    pub(crate) number: u64,
    /// Where each further row begins in `text`, and its line number.
    further_rows: Vec<(usize, u64)>,
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) name: String,
    pub(crate) line: Line,
    game: Game,
    score: Option<u16>,
    pub(crate) error: Option<Error>,
    pub(crate) warnings: Vec<Error>,
}

impl Card {
    /// Reads one line of notation, with its name and written total if it has them.
    ///
    /// This is the fuller form of `str::parse::<Game>`, which drops the warnings.
    pub fn parse(line: &str, options: Options) -> Self {
        let mut card = Self::blank();
        if line.len() > LONGEST_LINE {
            card.error = Some(ErrorKind::TooLong.into());
        } else {
            card.text.push_str(line);
            card.read_line(options);
        }
        card.finish(options);
        card
    }

    /// The game that the marks make.
    ///
    /// # Errors
    ///
    /// The reason that the card was refused.
    #[inline]
    pub fn game(&self) -> Result<&Game, &Error> {
        self.error.as_ref().map_or(Ok(&self.game), Err)
    }

    /// The final score.
    ///
    /// # Errors
    ///
    /// The reason that the card was refused, or [`ErrorKind::Unfinished`] at the place where it stops.
    #[inline(always)]
    pub fn score(&self) -> Result<u16, Error> {
        let game = self.game().map_err(Error::clone)?;
        self.score.ok_or_else(|| {
            let error = game.refusal(ErrorKind::Unfinished).because("this ball is still to come");
            let end = span_of(&self.line.marks).end;
            self.locate(error, end..end)
        })
    }

    /// What was doubtful about a game that was scored all the same.
    #[inline]
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The bowler's name, or whatever label the game has. It is the user's text, control characters and all.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The line or spreadsheet row of the marks, from 1.
    pub fn line(&self) -> u64 {
        self.number
    }

    /// The worksheet, for a card from a workbook.
    pub fn worksheet(&self) -> Option<&str> {
        self.worksheet.as_deref()
    }

    /// Each mark as it was written, legal or not, with its bytes within its line.
    pub fn marks(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.line.marks.iter().filter(|token| !token.mark.is_filler()).map(|token| {
            let (span, (row, _)) = (token.span(), self.row_at(token.span().start));
            (&self.text[span.clone()], span.start - row..span.end - row)
        })
    }

    /// The total written for the whole game.
    pub fn written_total(&self) -> Option<u16> {
        self.line.totals.game.map(|total| total.value)
    }

    /// The running total written for each frame, or `None` where it is missing or `?`.
    pub fn written_running_totals(&self) -> [Option<u16>; 10] {
        self.line.totals.running.unwrap_or_default().map(|total| total.map(|total| total.value))
    }

    pub(crate) fn scoring(&self) -> crate::Scoring {
        self.game.scoring()
    }

    pub(crate) fn blank() -> Self {
        Self {
            text: String::new(),
            number: 1,
            further_rows: Vec::new(),
            worksheet: None,
            name: String::new(),
            line: Line::new(),
            game: Game::new(),
            score: None,
            error: None,
            warnings: Vec::new(),
        }
    }

    /// Starts the card again on a new row, keeping its buffers.
    #[cfg(feature = "sheet")]
    #[inline(always)]
    pub(crate) fn reset(&mut self, text: &str, number: u64) {
        self.text.clear();
        self.text.push_str(text);
        self.number = number;
        self.further_rows.clear();
        self.name.clear();
        self.error = None;
        self.warnings.clear();
    }

    /// Adds a row that belongs to the card, and returns where it begins in the card's text.
    #[cfg(feature = "sheet")]
    pub(crate) fn add_row(&mut self, text: &str, number: u64) -> usize {
        self.text.push('\n');
        let start = self.text.len();
        self.further_rows.push((start, number));
        self.text.push_str(text);
        start
    }

    #[cfg(feature = "sheet")]
    pub(crate) fn has_further_rows(&self) -> bool {
        !self.further_rows.is_empty()
    }

    /// Makes this the card of a row whose marks cannot be found at all.
    pub(crate) fn refuse(&mut self, error: Error) {
        (self.line, self.error) = (Line::new(), Some(error));
        self.warnings.clear();
    }

    /// Reads the card's text as one line of notation.
    #[inline(always)]
    pub(crate) fn read_line(&mut self, options: Options) {
        self.line.read_line(&self.text, 0..self.text.len(), options);
        self.name.clear();
        if self.line.label.end > 0 {
            self.name.push_str(label::name(&self.text[..self.line.label.end]));
        }
    }

    /// Settles the game, the warnings and the refusal, once nothing more can be added to the card.
    #[inline(always)]
    pub(crate) fn finish(&mut self, options: Options) {
        let Line { outcome, marks, totals, label } = &self.line;
        self.game = outcome.replay.game;
        if options.scoring != self.game.scoring() {
            self.game = self.game.rescored(options.scoring);
        }
        self.score = self.game.final_score();
        let is_plainly_right =
            totals.running.is_none() && totals.game.is_none_or(|total| Some(total.value) == self.score);
        let is_doubtful = outcome.replay.has_warnings()
            || outcome.padding.is_some()
            || label.doubt.is_some()
            || self.game.balls().len() < outcome.replay.game.balls().len()
            || (options.compare_totals && !is_plainly_right && !totals.all_fit(&self.game));
        if outcome.fault.is_some() || marks.is_empty() || is_doubtful || !self.warnings.is_empty() {
            self.report(options);
        }
    }

    /// Where the row that holds byte `at` begins, and its line number.
    fn row_at(&self, at: usize) -> (usize, u64) {
        let known = self.further_rows.iter().rev().find(|(start, _)| *start <= at);
        let (start, number) = known.copied().unwrap_or((0, self.number));
        // A quoted cell can take a CSV record over several lines.
        let before = &self.text[start..at];
        (
            before.rfind('\n').map_or(start, |end| start + end + 1),
            number + before.matches('\n').count() as u64,
        )
    }

    /// Places `error` at `span` of the card's text.
    pub(crate) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        let (start, line) = self.row_at(span.start);
        let text = self.text[start..].split('\n').next().unwrap_or_default();
        let place = Place::new(line, text, span.start - start..text.len().min(span.end - start));
        error.at(Place { worksheet: self.worksheet().map(str::to_owned), ..place })
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads a line of notation under traditional scoring. [`Card::parse`] also gives the warnings.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut line, options) = (Line::new(), Options::new());
        if text.len() <= LONGEST_LINE {
            line.read_line(text, 0..text.len(), options);
        }
        // Only a refusal needs a card, to keep the text that it points into.
        match line.outcome.game(options).filter(|game| !game.balls().is_empty()) {
            Some(game) => Ok(game),
            None => Card::parse(text, options).game().copied().map_err(Error::clone),
        }
    }
}
