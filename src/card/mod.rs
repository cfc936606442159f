//! One bowler's line as written: name, marks, written totals, and where each came from.

pub(crate) mod no_tap;
mod report;

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use crate::check::Reckoning;
use crate::error::Place;
use crate::notation::boxes::Placed;
use crate::notation::choose::{Choice, Judge};
use crate::notation::played::Rank;
use crate::notation::syntax::{Frames, Mark, WrittenLine};
use crate::notation::{LONGEST_LINE, label};
use crate::totals::{Total, Totals};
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
    pub(crate) further_rows: Vec<(usize, u64)>,
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) name: String,
    /// Its date, its team and its number, each empty unless the sheet gives it.
    pub(crate) facts: [String; 3],
    pub(crate) choice: Choice,
    /// The totals that stand anywhere but in the line's own tail.
    pub(crate) totals: Totals,

    /// What the sheet found against the card: a reason to refuse it, and reasons to doubt it.
    pub(crate) fault: Option<Error>,
    pub(crate) doubts: Vec<Error>,
    /// Its place among the games of its row, from 0.
    pub(crate) lane: usize,
    /// What the sheet's sums say of it, if they were checked.
    pub(crate) reckoning: Option<Box<Reckoning>>,
    pub(crate) options: Options,
    game: Game,
    errors: Vec<Error>,
    warnings: Vec<Error>,
}

impl Card {
    /// Reads one line of notation, with its name and written total if it has them.
    ///
    /// This is the fuller form of `str::parse::<Game>`, which has nowhere to put a warning.
    pub fn parse(line: &str, options: Options) -> Self {
        let mut card = Self::blank(options);
        if line.len() > LONGEST_LINE {
            card.fault = Some(ErrorKind::TooLong.into());
        } else {
            card.text.push_str(line);
            card.read_line(0..line.len(), options);
        }
        card.finish();
        card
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
        let (mut totals, mut frames, end) = (totals.into_iter(), self.written().frames(), self.text.len());
        let running = std::array::from_fn(|_| {
            let span = frames.next().map_or(end..end, |frame| frame.span());
            Some(Total::new(totals.next()??, span))
        });
        drop(frames);
        self.add_totals(Totals { running: Some(running), game: None });
        self.finish();
        self
    }

    /// The card's line or row, and after it any others that belong to it, each after a line feed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The label, frames and total as they were written, legal or not.
    pub fn written(&self) -> &WrittenLine {
        &self.choice.best.line
    }

    /// The line of the input that holds `span` of the [`text`](Self::text), and the same bytes within that line.
    pub fn place(&self, span: Range<usize>) -> (u64, Range<usize>) {
        let (start, line) = self.row_at(span.start);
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
        self.choice.best.score.ok_or_else(|| {
            let error = game.refusal(ErrorKind::Unfinished).because("this ball is still to come");
            let end = self.frames().span().end;
            self.locate(error, end..end)
        })
    }

    /// What was doubtful about a game that was scored all the same.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The bowler's name, or whatever label the game has. It is the user's text, control characters and all.
    pub fn name(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The date that the sheet gives the game, as it is written.
    pub fn date(&self) -> Option<&str> {
        self.fact(0)
    }

    /// The bowler's team, if the sheet gives it.
    pub fn team(&self) -> Option<&str> {
        self.fact(1)
    }

    /// The number that the sheet gives the game, as it is written.
    pub fn game_number(&self) -> Option<&str> {
        self.fact(2)
    }

    fn fact(&self, place: usize) -> Option<&str> {
        Some(self.facts[place].as_str()).filter(|fact| !fact.is_empty())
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
        let marks = self.frames().iter().flat_map(|frame| {
            frame.marks().chain(frame.padding().filter(|padding| padding.span().end == frame.span().end))
        });
        marks
            .filter(|written| written.mark != Mark::Empty)
            .map(|written| (&self.text[written.span()], self.place(written.span()).1))
    }

    /// The total written for the whole game.
    pub fn written_total(&self) -> Option<u16> {
        self.totals().game.map(|total| total.value)
    }

    /// The running total written for each frame, or `None` where it is missing or `?`.
    pub fn written_running_totals(&self) -> [Option<u16>; 10] {
        self.totals.running.unwrap_or_default().map(|total| total.map(|total| total.value))
    }

    pub(crate) fn scoring(&self) -> crate::Scoring {
        self.game.scoring()
    }

    pub(crate) fn frames(&self) -> &Frames {
        &self.written().frames
    }

    /// Every total on the card.
    pub(crate) fn totals(&self) -> Totals {
        self.totals.or(self.written().tail.total)
    }

    pub(crate) fn blank(options: Options) -> Self {
        Self {
            text: String::new(),
            number: 1,
            further_rows: Vec::new(),
            worksheet: None,
            name: String::new(),
            choice: Choice::default(),
            totals: Totals::NONE,
            facts: Default::default(),

            fault: None,
            doubts: Vec::new(),
            lane: 0,
            reckoning: None,
            options,
            game: Game::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Starts the card again on a new row, keeping its buffers.
    pub(crate) fn reset(&mut self, text: &str, number: u64) {
        self.text.clear();
        self.text.push_str(text);
        self.further_rows.clear();
        self.name.clear();
        self.doubts.clear();
        self.reckoning = None;
        self.facts.iter_mut().for_each(String::clear);

        (self.number, self.totals.running, self.totals.game, self.fault) = (number, None, None, None);
    }

    /// Makes this the card of a row whose marks cannot be found at all.
    pub(crate) fn refuse(&mut self, error: Error) {
        (self.choice, self.totals, self.fault) = (Choice::default(), Totals::NONE, Some(error));
    }

    pub(crate) fn judge(&self) -> Judge<'_> {
        Judge { text: &self.text, options: self.options, totals: &self.totals }
    }

    /// Reads `line` of the card's text as notation, and takes the name from its label.
    pub(crate) fn read_line(&mut self, line: Range<usize>, options: Options) {
        Judge { text: &self.text, options, totals: &self.totals }.recall_line(line, &mut self.choice);
        self.name.clear();
        if let Some(label) = self.choice.best.line.label() {
            self.name.push_str(label::name(&self.text[label]));
        }
    }

    /// Reads the game in `cells` of the card's text. If `are_balls`, each holds one ball.
    pub(crate) fn read_boxes(&mut self, cells: &[Placed], are_balls: bool) {
        let judge = Judge { text: &self.text, options: self.options, totals: &self.totals };
        judge.recall_cells(cells, are_balls, &mut self.choice);
    }

    /// Adds totals that were written apart from the marks. They may settle a tie, even over the name.
    pub(crate) fn add_totals(&mut self, totals: Totals) {
        self.totals.running = totals.running.or(self.totals.running);
        self.totals.game = self.totals.game.or(totals.game.filter(|_| self.written().tail.total.is_none()));
        let label = self.written().label.clone();
        Judge { text: &self.text, options: self.options, totals: &self.totals }.again(&mut self.choice);
        if self.written().label != label {
            self.name = label::name(&self.text[self.written().label.clone()]).to_owned();
        }
    }

    /// Works out the game, the warnings and the refusal from all that the card has.
    pub(crate) fn finish(&mut self) {
        self.game = self.choice.best.replay.game.rescored(self.options.scoring);
        let (best, has_totals) = (
            &self.choice.best,
            self.totals.running.is_some()
                || self.totals.game.is_some()
                || self.written().tail.total.is_some(),
        );
        let is_right =
            matches!((has_totals, best.rank), (true, Rank::AllTotalsFit) | (false, Rank::Finished));
        let is_doubted = best.replay.has_warnings
            | self.choice.rival.is_some()
            | self.fault.is_some()
            | !self.doubts.is_empty();
        if is_right && !is_doubted && self.game.balls().len() == best.replay.game.balls().len() {
            self.errors.clear();
            return self.warnings.clear();
        }
        self.report();
    }

    #[cold]
    fn report(&mut self) {
        self.errors = self.refusals();
        self.warnings = if self.errors.is_empty() { self.find_warnings() } else { self.doubts.clone() };
        if self.options.strict && self.errors.is_empty() && !self.warnings.is_empty() {
            self.errors.push(self.warnings.remove(0));
        }
    }

    /// Where the row that holds byte `at` begins, and its line number.
    fn row_at(&self, at: usize) -> (usize, u64) {
        let known = self.further_rows.iter().rev().find(|(start, _)| *start <= at);
        let (start, number) = known.copied().unwrap_or((0, self.number));
        // A quoted cell can take a CSV record over several lines.
        let before = self.text.get(start..at).unwrap_or_default();
        (
            before.rfind('\n').map_or(start, |end| start + end + 1),
            number + before.matches('\n').count() as u64,
        )
    }

    /// Places `error` at `span` of the card's text.
    pub(crate) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        error.at(self.place_of(span))
    }

    pub(crate) fn place_of(&self, span: Range<usize>) -> Place {
        let (start, line) = self.row_at(span.start);
        Place::within(&self.text[start..], line, self.worksheet(), span.start - start..span.end - start)
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads a line of notation under traditional scoring.
    ///
    /// It refuses a line whose score is in doubt: one with two readings, or with a total that is not the marks'.
    /// [`Card::parse`] gives the likelier game, with a warning.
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
        let is_doubt = |warning: &&Error| {
            matches!(warning.kind(), Ambiguous | AmbiguousLabel | PaddedStrikes | TotalsDisagree)
        };
        card.warnings().iter().find(is_doubt).cloned().map_or(Ok(game), Err)
    }
}
