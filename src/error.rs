//! The one error type: what went wrong, where, and how to fix it.

use std::fmt;
use std::ops::Range;

/// An error, and the bytes of the card's text to point at.
pub(crate) type Diagnosis = (Error, Range<usize>);

/// Declares each kind beside its code and its message, so that none can lack either.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $code:literal $message:literal,)*) => {
        /// The cause of an [`Error`]. Its `Display` is the error's headline.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* #[error($message)] $kind,)*
        }

        impl ErrorKind {
            /// The name that scripts can rely on, such as `too-many-pins`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$kind => $code,)*
                }
            }
        }

        #[cfg(test)]
        const ALL: &[ErrorKind] = &[$(ErrorKind::$kind,)*];
    };
}

kinds! {
    /// A roll of fewer than no pins.
    NegativeRoll "negative-roll" "Negative roll is invalid",
    /// More pins than were standing: `78`.
    TooManyPins "too-many-pins" "Pin count exceeds pins on the lane",
    /// A ball after the last one.
    GameOver "game-over" "Cannot roll after game is over",
    /// The game is not over, so it has no final score.
    Unfinished "unfinished" "Score cannot be taken until the end of the game",
    /// A spare mark at a full rack: `/5`.
    MisplacedSpare "misplaced-spare" "A first ball cannot be a spare",
    /// A strike mark on a second ball: `-X`.
    MisplacedStrike "misplaced-strike" "A second ball cannot be a strike",
    /// A frame lacks a ball and the game goes on: `X 7 5-`.
    MissingBall "missing-ball" "A ball is missing",
    /// A frame goes on after its last ball: `X5`.
    ExtraBall "extra-ball" "The frame has too many balls",
    /// A character that is no mark.
    UnknownMark "unknown-mark" "This cannot be read as a ball",
    /// Marks with two readings, such as a `10` that may be a strike or a 1 and a miss.
    Ambiguous "ambiguous" "The frames can be read in two ways",
    /// A `?`, which only [`Card::check`](crate::Card::check) can fill.
    Unreadable "unreadable" "The card has an unreadable ball",
    /// No game anywhere in the input.
    Empty "empty" "No game was found",
    /// A line or CSV record over 64 KiB.
    TooLong "too-long" "The line is longer than 64 KiB",
    /// A spreadsheet turned a frame such as `7-2` into a date.
    DateInFrame "date-in-frame" "There is a date where a frame should be",
    /// A CSV cell opens a quote and never closes it.
    UnclosedQuote "unclosed-quote" "A quote is never closed",
    /// The numbers of a sheet's frames or balls skip or repeat.
    MissingFrame "missing-frame" "A frame or a ball is missing or repeated",
    /// A spreadsheet's error value, or a formula with no saved result, stands where marks should.
    BadCell "bad-cell" "The cell has no value",
    /// Text that begins as JSON and is not.
    BadJson "bad-json" "The JSON is cut short or damaged",
    /// More games going on at once than can be followed.
    TooManyBowlers "too-many-bowlers" "Too many bowlers are taking turns",
    /// An encoding, layout, role or header that was asked for and does not exist.
    BadHint "bad-hint" "An option names something that was not found",
    /// A mistake in `tenpin.toml`, or a description whose roles make no game.
    BadConfig "bad-config" "The settings have a mistake",
    /// A table whose headers do not say where the marks are.
    UnplacedColumns "unplaced-columns" "It is not clear what the table's columns hold",
    /// Binary data that is not a workbook.
    NotText "not-text" "The input is not text or a workbook",
    /// A workbook that cannot be opened.
    DamagedWorkbook "damaged-workbook" "The workbook is damaged or of an unknown kind",
    /// A workbook or a JSON value past its limit.
    TooLarge "too-large" "The input is too large",
    /// The reader failed.
    Io "io" "The input could not be read",
    /// A name that a [`Board`](crate::Board) cannot keep.
    BadName "bad-name" "This cannot be a bowler's name",
    /// Text that a [`Board`](crate::Board) did not write.
    NotASavedGame "not-a-saved-game" "This is not a saved game",
    /// Warning: `55` for `5/`.
    SpareAsDigits "spare-as-digits" "A spare is written as two digits",
    /// Warning: a split mark on a ball that cannot leave one.
    ImpossibleSplit "impossible-split" "This ball cannot have left a split",
    /// A leave does not match its ball's count, or has pins that do not exist. The count is kept and the leave is
    /// dropped.
    WrongLeave "wrong-leave" "This ball cannot have left these pins",
    /// Warning: a list of balls that is, or may be, padded as `10 0`.
    PaddedStrikes "padded-strikes" "Strikes may have been written as `10 0`",
    /// Warning: a traditional tenth under current-frame scoring.
    FillBallsIgnored "fill-balls-ignored" "Current-frame scoring has no fill balls",
    /// Warning: written totals differ from the marks.
    TotalsDisagree "totals-disagree" "The written totals do not match the frames",
    /// Warning: the end of the label could also be the first frame.
    AmbiguousLabel "ambiguous-label" "The end of the name may be the first frame",
    /// Warning: a table's total is not a number.
    BadTotal "bad-total" "The written total is not a number",
    /// Warning: in a list of turns, another bowler steps up in the middle of a frame.
    BrokenTurn "broken-turn" "The bowler changes in the middle of a frame",
    /// Warning: a workbook's frame is a number such as -9, which may have been typed as `9-`.
    NegativeCell "negative-cell" "A frame is stored as a negative number",
    /// Something that may have been meant as a game or as scores, and was not read.
    Skipped "skipped" "This may be a game or a score, but it was not read",
    /// Note: some lines were not read, and have a number that could be a score.
    UnreadLines "unread-lines" "A number that could be a score was not counted",
    /// A record gives one game in two ways, which differ.
    CopiesDiffer "copies-differ" "Two records of the same game disagree",
    /// Warning: two lines were joined into one game.
    WrappedLine "wrapped-line" "The game continues on the next line",
    /// Note: a column or key that is not understood, and could hold marks, scores, totals or names.
    UnreadColumn "unread-column" "A column was not read",
    /// Note: text that is not UTF-8 was read as Windows-1252.
    AssumedEncoding "assumed-encoding" "The text is not UTF-8",
    /// Note: a hidden worksheet was not read.
    HiddenSheet "hidden-sheet" "A worksheet is hidden",
    /// A game has two names: in its rows, other than by the turns of a Baker game, or on the lines above it.
    MixedNames "mixed-names" "It is not clear whose game this is",
    /// Note: two ways of reading a table have the same evidence.
    AmbiguousLayout "ambiguous-layout" "The table can be read in two ways",
    /// A game's score, written with no marks, that is not a whole number from 0 to 300.
    BadScore "bad-score" "This cannot be the score of a game",
    /// Warning: outside `check`, a sum or a score that the rest of the sheet shows to be wrong.
    WrongFigure "wrong-figure" "The sheet's figures do not add up",
    /// Note: a row of sums does not add up anything that the sheet shows.
    UncheckedSum "unchecked-sum" "This sum was not checked",
    /// Note: a card has no score in the recap that it is checked against, or a score has no card.
    Unmatched "unmatched" "A card is not on the recap, or a score has no card",
    /// Note: two bowlers' names are nearly the same.
    SimilarNames "similar-names" "Two names may be the same bowler",
    /// Warning: the settings list the league's bowlers, and a name is not among them.
    UnknownBowler "unknown-bowler" "This bowler is not listed in the settings",
    /// Note: games were grouped by team, and none has one.
    NoTeams "no-teams" "No game has a team",
    /// A date that is no day of the calendar.
    BadDate "bad-date" "There is no such date",
    /// Note: a date could have its day or its month first.
    AmbiguousDate "ambiguous-date" "The date can be read in two ways",
    /// Note: games that have no day were left out where one is needed.
    Undated "undated" "Some games have no full date",
    /// Note: a bare score of 0 was not counted.
    ZeroScore "zero-score" "A score of 0 was treated as a missed game",
    /// Note: a score has a letter or a sign that leagues differ on.
    MarkedScore "marked-score" "A score has a letter or a sign beside it",
    /// Note: the same games are in two inputs or worksheets.
    RepeatedGames "repeated-games" "Some games appear twice",
    /// A sheet mentions no-tap, but does not say which games are no-tap, or under which rule.
    OtherKind "other-kind" "The games may be no-tap",
    /// A corrected copy that cannot be made, as of a workbook.
    NoCopy "no-copy" "A corrected copy cannot be made",
    /// Note: a row with a total but no balls.
    NoBalls "no-balls" "The row has a total but no balls",
}

/// An error, a warning or a note. It has a cause, and may have a place in the input and advice on what to do.
///
/// ```
/// let error = "X 7/ 78 X".parse::<tenpin::Game>().unwrap_err();
/// assert_eq!(error.code(), "too-many-pins");
/// assert_eq!((error.frame(), error.ball(), error.span()), (Some(3), Some(2), Some(6..7)));
/// assert_eq!(error.help(), Some("if all 3 fell, write `7/`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error(Box<ErrorFields>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct ErrorFields {
    kind: ErrorKind,
    frame: Option<u8>,
    ball: Option<u8>,
    detail: Option<String>,
    help: Option<String>,
    place: Option<Place>,
}

/// A stretch of one line of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) worksheet: Option<String>,
    pub(crate) line: u64,
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
}

impl Place {
    pub(crate) fn new(line: u64, text: &str, span: Range<usize>) -> Self {
        Self { worksheet: None, line, text: text.to_owned(), span }
    }

    /// `span` of `text`, which begins at `line`. A quoted cell can take a CSV record over several lines.
    pub(crate) fn within(text: &str, line: u64, worksheet: Option<&str>, span: Range<usize>) -> Self {
        let before = text.get(..span.start).unwrap_or_default();
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let text = text[start..].split('\n').next().unwrap_or_default();
        let span = span.start - start..text.len().min(span.end - start);
        let place = Self::new(line + before.matches('\n').count() as u64, text, span);
        Self { worksheet: worksheet.map(str::to_owned), ..place }
    }

    pub(crate) fn cell(&self) -> Option<String> {
        let worksheet = self.worksheet.as_ref()?;
        let (mut column, mut letters) = (self.column(self.span.start), String::new());
        while column > 0 {
            letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
            column = (column - 1) / 26;
        }
        Some(format!("{worksheet}!{letters}{}", self.line))
    }

    /// The column of byte `at`, from 1. A workbook's row is kept as its cells with tabs between them.
    fn column(&self, at: usize) -> usize {
        let before = self.text.get(..at).unwrap_or_default();
        1 + if self.worksheet.is_some() { before.matches('\t').count() } else { before.chars().count() }
    }
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Short for `kind().code()`.
    pub fn code(&self) -> &'static str {
        self.0.kind.code()
    }

    /// The frame at fault, from 1.
    pub fn frame(&self) -> Option<u8> {
        self.0.frame
    }

    /// The ball at fault within its frame, from 1.
    pub fn ball(&self) -> Option<u8> {
        self.0.ball
    }

    /// The details, such as "only 3 pins were standing".
    pub fn detail(&self) -> Option<&str> {
        self.0.detail.as_deref()
    }

    /// What to do about it, if that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The same error with different advice, such as advice that names the caller's own flags or buttons.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// The line or spreadsheet row at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.place().map(|place| place.line)
    }

    /// The bytes at fault within that line.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place().map(|place| place.span.clone())
    }

    /// Where the span starts, in characters from 1. In a workbook it is the cell's column.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.column(place.span.start))
    }

    /// The first column past the span.
    pub fn end_column(&self) -> Option<usize> {
        self.place().map(|place| place.column(place.span.end) + usize::from(place.worksheet.is_some()))
    }

    /// The worksheet and cell at fault in a workbook, such as `Week 3!D5`.
    pub fn cell(&self) -> Option<String> {
        self.place()?.cell()
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Frame, ball and detail as one phrase: "frame 3, ball 2: only 3 pins were standing".
    pub(crate) fn label(&self) -> String {
        let position = match (self.frame(), self.ball()) {
            (Some(frame), Some(ball)) => Some(format!("frame {frame}, ball {ball}")),
            (Some(frame), None) => Some(format!("frame {frame}")),
            (None, _) => None,
        };
        let parts: Vec<&str> = position.as_deref().into_iter().chain(self.detail()).collect();
        parts.join(": ")
    }

    pub(crate) fn in_frame(mut self, frame: u8, ball: Option<u8>) -> Self {
        self.0.frame = Some(frame);
        self.0.ball = ball;
        self
    }

    pub(crate) fn because(mut self, detail: impl Into<String>) -> Self {
        self.0.detail = Some(detail.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(ErrorFields { kind, frame: None, ball: None, detail: None, help: None, place: None }))
    }
}

impl fmt::Display for Error {
    /// The headline, then the details in brackets. The errors of `roll` and `score` have no details.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail() {
            Some(_) => write!(f, "{} ({})", self.kind(), self.label()),
            None => self.kind().fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    /// `tests/docs.rs` runs the examples; this makes sure that there is one to run.
    #[test]
    fn every_code_has_an_example_in_the_grammar_document() {
        let document = include_str!("../grammar.md");
        for kind in super::ALL {
            assert!(document.contains(&format!("\n| `{}` | ", kind.code())), "no example of {}", kind.code());
        }
    }
}
