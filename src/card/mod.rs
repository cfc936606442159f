//! One bowler's line as written: name, marks, written totals, and where each came from.

pub(crate) mod baker;
pub(crate) mod cell_text;
pub(crate) mod draft;
pub(crate) mod finding;
pub(crate) mod games_above;
mod leaves;
#[cfg(feature = "roster")]
pub(crate) mod name;
pub(crate) mod no_tap;
mod report;

use std::ops::Range;
use std::str::FromStr;

use self::draft::Draft;
pub use self::leaves::Left;
use crate::card::finding::SumsResult;
use crate::notation::LONGEST_LINE;
use crate::notation::choose::{Choice, Judge};
use crate::notation::facts::given;
use crate::notation::syntax::{Frames, Mark, WrittenLine};
use crate::notation::totals::{Total, Totals};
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
    pub(crate) draft: Box<Draft>,
    game: Game,
    errors: Vec<Error>,
    warnings: Vec<Error>,
    /// What the sheet's sums say of it, if they were checked.
    pub(crate) sums: Option<Box<SumsResult>>,
}

impl Card {
    /// Reads one line of notation, with its name and written total if it has them.
    ///
    /// This is the fuller form of `str::parse::<Game>`, which has nowhere to put a warning.
    pub fn parse(line: &str, options: Options) -> Self {
        let mut draft = Draft::new(options);
        if line.len() > LONGEST_LINE {
            draft.fault = Some(ErrorKind::TooLong.into());
        } else {
            draft.reset(line, 1);
            draft.read_line(0..line.len(), options);
        }
        Self::new(Box::new(draft))
    }

    /// The card with the running total that was written for each frame, or `None` where there is none.
    /// They are compared with the marks, and may settle what `10` means. An error in one points at its frame.
    ///
    /// ```
    /// use tenpin::{Card, Options};
    ///
    /// let card = Card::parse("10 7/ 9-", Options::new()).with_running_totals([Some(20), None, Some(48)]);
    /// assert_eq!(card.game().unwrap().to_string(), "X 7/ 9-");
    /// ```
    #[must_use]
    pub fn with_running_totals(mut self, totals: impl IntoIterator<Item = Option<u16>>) -> Self {
        let mut totals = totals.into_iter();
        let mut frames = self.written().frames();
        let end = self.draft.text.len();
        let running = std::array::from_fn(|_| {
            let span = frames.next().map_or(end..end, |frame| frame.span());
            Some(Total::new(totals.next()??, span))
        });
        drop(frames);
        self.draft.add_totals(Totals { running: Some(running), game: None });
        Self::new(self.draft)
    }

    /// The card's line or row, and after it any others that belong to it, each after a line feed.
    pub fn text(&self) -> &str {
        &self.draft.text
    }

    /// The label, frames and total as they were written, legal or not.
    pub fn written(&self) -> &WrittenLine {
        &self.draft.choice.best.line
    }

    /// The line of the input that holds `span` of the [`text`](Self::text), and the same bytes within that line.
    pub fn place(&self, span: Range<usize>) -> (u64, Range<usize>) {
        let (start, line) = self.draft.row_at(span.start);
        (line, span.start - start..span.end.saturating_sub(start))
    }

    /// The game that the marks make.
    ///
    /// # Errors
    ///
    /// The reason that the card was refused.
    pub fn game(&self) -> Result<&Game, &Error> {
        self.errors.first().map_or(Ok(&self.game), Err)
    }

    /// Every reason that the card was refused: that of [`game`](Self::game), then each later frame that is impossible too.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// The final score.
    ///
    /// # Errors
    ///
    /// The reason that the card was refused, or [`ErrorKind::Unfinished`] at the place where it stops.
    #[inline]
    pub fn score(&self) -> Result<u16, Error> {
        let game = self.game().map_err(Error::clone)?;
        self.draft.choice.best.score.ok_or_else(|| {
            let error = game.refusal(ErrorKind::Unfinished).because("this ball is still to come");
            let end = self.frames().span().end;
            self.draft.locate(error, end..end)
        })
    }

    /// The warnings for a game that was still scored.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The bowler's name, or whatever label the game has. It is the user's text, control characters and all.
    pub fn name(&self) -> Option<&str> {
        given(&self.draft.name)
    }

    /// The date that the sheet gives the game, as it is written.
    pub fn date(&self) -> Option<&str> {
        given(&self.draft.facts.date)
    }

    /// The bowler's team, if the sheet gives it.
    pub fn team(&self) -> Option<&str> {
        given(&self.draft.facts.team)
    }

    /// The number that the sheet gives the game, as it is written.
    pub fn game_number(&self) -> Option<&str> {
        given(&self.draft.facts.game)
    }

    /// The line or spreadsheet row of the marks, from 1.
    pub fn line(&self) -> u64 {
        self.draft.number
    }

    /// The worksheet, for a card from a workbook.
    pub fn worksheet(&self) -> Option<&str> {
        self.draft.worksheet.as_deref()
    }

    /// Each mark as it was written, legal or not, with its bytes within its line.
    pub fn marks(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let marks = self.frames().iter().flat_map(|frame| {
            frame.marks().chain(frame.padding().filter(|padding| padding.span().end == frame.span().end))
        });
        marks
            .filter(|written| written.mark != Mark::Empty)
            .map(|written| (&self.draft.text[written.span()], self.place(written.span()).1))
    }

    /// The total written for the whole game.
    pub fn written_total(&self) -> Option<u16> {
        self.totals().game.map(|total| total.value)
    }

    /// The running total written for each frame, or `None` where it is missing or `?`.
    pub fn written_running_totals(&self) -> [Option<u16>; 10] {
        self.draft.totals.running.unwrap_or_default().map(|total| total.map(|total| total.value))
    }

    pub(crate) fn scoring(&self) -> crate::Scoring {
        self.game.scoring()
    }

    pub(crate) fn frames(&self) -> &Frames {
        &self.written().frames
    }

    /// Every total on the card.
    pub(crate) fn totals(&self) -> Totals {
        self.draft.totals()
    }

    /// The card that a draft makes.
    pub(crate) fn new(draft: Box<Draft>) -> Self {
        let mut card =
            Self { draft, game: Game::new(), errors: Vec::new(), warnings: Vec::new(), sums: None };
        card.find_faults();
        card
    }

    /// Like [`new`](Self::new), but reuses this card and returns its old draft. It allocates nothing for a good
    /// game.
    pub(crate) fn remake(&mut self, draft: Box<Draft>) -> Box<Draft> {
        let old = std::mem::replace(&mut self.draft, draft);
        self.find_faults();
        old
    }

    fn find_faults(&mut self) {
        let draft = &self.draft;
        self.game = draft.game();
        self.sums = None;
        self.errors.clear();
        self.warnings.clear();
        if !draft.is_plainly_right(&self.game) {
            (self.errors, self.warnings) = report::faults(draft);
        }
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads a line of notation under traditional scoring.
    ///
    /// It refuses a line whose score is in doubt: one with two readings, or with a total that is not the marks'.
    /// [`Card::parse`] gives the more likely game, with a warning.
    fn from_str(text: &str) -> Result<Self, Error> {
        use ErrorKind::{Ambiguous, AmbiguousLabel, PaddedStrikes, TotalsDisagree};

        let (options, mut choice) = (Options::new(), Choice::default());
        if text.len() <= LONGEST_LINE {
            Judge { text, options, totals: &Totals::NONE }.recall_line(0..text.len(), &mut choice);
        }
        // Only a fault needs a card, to keep the text that it points into.
        if choice.is_beyond_doubt(text) {
            return Ok(choice.best.replay.game);
        }
        let card = Card::parse(text, options);
        let game = *card.game().map_err(Error::clone)?;
        let makes_score_uncertain = |warning: &&Error| {
            matches!(warning.kind(), Ambiguous | AmbiguousLabel | PaddedStrikes | TotalsDisagree)
        };
        card.warnings().iter().find(makes_score_uncertain).cloned().map_or(Ok(game), Err)
    }
}
