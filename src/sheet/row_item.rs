//! The items that a layout finds in a row. They are plain values: only `bind` joins them, names them and makes
//! cards.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::source::Row;
use super::text::leaves::LeaveCell;
use crate::card::draft::Draft;
use crate::error::Place;
use crate::notation::boxes::Placed;
use crate::notation::few::Few;
use crate::notation::totals::{Total, Totals};
use crate::sheet::keywords::{Label, Likelihood, Term, is_surname};
use crate::sheet::part::item::{RowKind, ScoreRow};
use crate::sheet::part::slot::Slot;
use crate::sheet::skip_reason::SkipReason;
use crate::{Error, Options};

/// Fewer rising numbers than this often occur by chance.
pub(crate) const LEAST_RISING_NUMBERS: usize = 5;
const MOST_BALLS_IN_A_GAME: u16 = 21;
/// A cell of this many bytes is too long for one turn, so it is searched for a whole game.
const LONG_CELL: usize = 32;

/// This many spare drafts or cards are always kept, which is enough for reading a row at a time.
pub(crate) const FEW_SPARES: usize = 4;
/// More are needed while rows wait for their sums. Only short ones are kept then, to limit memory.
const MOST_SPARES: usize = 1024;
const LONG_SPARE: usize = 256;

/// Everything in one row. It is empty if the row does not belong to the layout.
pub(crate) type RowItems = SmallVec<[RowItem; 2]>;

/// The same, for the rows that are read most. They hold only a game, and making a list of it would slow them down.
pub(crate) enum Found {
    Game(Entry, &'static str),
    Items(RowItems),
}

impl Found {
    pub(crate) fn nothing() -> Self {
        Self::Items(RowItems::new())
    }

    pub(crate) fn into_items(self) -> RowItems {
        match self {
            Self::Game(entry, reason) => RowItem::Game(entry, reason).alone(),
            Self::Items(items) => items,
        }
    }
}

/// One thing that a row holds.
#[derive(Debug)]
pub(crate) enum RowItem {
    /// A whole game on this row, and the reason for reading it as one.
    Game(Entry, &'static str),
    /// Part of a game that runs down the page.
    Turn(Entry, Box<Turn>),
    /// The total of a game that runs down the page: the game in this position across the row, or else the last
    /// game.
    TurnTotal(Total, Option<usize>),
    /// The leaves or splits of the game above, in this place across the row.
    Leaves(usize, Vec<LeaveCell>),
    /// The bowler of each frame, for the Baker games beside this row.
    Lineup(Vec<String>),
    /// A heading that ends any game which runs down the page, and the number of the next.
    NextGame(String),
    /// Numbers that may be a game's totals.
    Numbers(Box<NumberRow>),
    /// Scores that have no marks, or sums.
    Figures(Entry, Box<Figures>),
    /// Scores without frames that need no check against sums. A score is `None` if it is not a number.
    ScoresOnly(Entry, Vec<(Option<i32>, Range<usize>)>),
    /// A table's figures, column by column, for the recap.
    ScoreRow(Box<ScoreRow>),
    /// A line that is, or may be, the name for the games below.
    Name(Box<Name>),
    /// The date or the team of the games below. `None` leaves it as it is.
    Facts { date: Option<String>, team: Option<String> },
    /// A heading with a week or a weekday, which ends the date of the games above it. `Some` has the week's number.
    Period(Option<u32>),
    /// A line that may hold a new date, which cannot be read.
    UnreadDate,
    /// A number in a remark that could be a score. It `is_sure` to be one if a bowler's name comes with it.
    Unread { span: Range<usize>, is_sure: bool },
    /// The first and last year of the dates below that have none.
    Years([u16; 2]),
    /// The start of a chat message.
    ChatStamp(Message),
    /// A heading or a border. The name above it does not apply to the games below.
    Boundary,
    /// A heading such as `High game`. The scores under it are repeats, and are not counted.
    Leaderboard,
    /// A divider line of a table or a grid.
    Rule,
    /// A line that begins with `#`.
    Comment,
    /// Numbers that are known not to be scores, or a line that sets how to score.
    NotBowling(&'static str),
    /// Text with nothing recognised in it. The binder checks whether it could be bowling.
    Text(&'static str),
    /// Something that could be bowling, and was not read.
    Skipped(SkipReason),
    /// A row that is left out whatever it holds, with its role and the reason.
    LeftOut(crate::Role, &'static str),
}

impl RowItem {
    #[inline(always)]
    pub(crate) fn alone(self) -> RowItems {
        let mut all = RowItems::new();
        all.push(self);
        all
    }

    /// The date of the games below.
    pub(crate) fn date(date: &str) -> Self {
        Self::Facts { date: Some(date.to_owned()), team: None }
    }

    /// Whether it is scores, sums or more of the game above, or was skipped as possibly being one of those.
    pub(crate) fn is_bowling(&self) -> bool {
        matches!(self, Self::Leaves(..) | Self::TurnTotal(..) | Self::Skipped(_))
            || matches!(self, Self::Figures(_, figures) if figures.kind != RowKind::Aside)
    }

    /// Whether it could be a line of a list such as `High game`, which has a name and one figure.
    pub(crate) fn has_one_figure_at_most(&self) -> bool {
        matches!(self, Self::Figures(_, figures) if figures.slots.len() <= 1)
    }

    /// The game or the scores that it holds, if it is a whole row of one bowler's.
    pub(crate) fn bowler(&self) -> Option<&Entry> {
        match self {
            Self::Figures(entry, figures) if figures.kind == RowKind::Bowler => Some(entry),
            Self::Game(entry, _) => Some(entry),
            _ => None,
        }
    }

    /// Adds the bytes of the row that it took as marks or figures. A name or a remark is never among them.
    #[inline(always)]
    pub(crate) fn add_spans(&self, spans: &mut Vec<Range<usize>>) {
        match self {
            Self::Game(Entry { draft, .. }, _) => {
                let (line, total) = (draft.written(), draft.totals.game);
                if let Some(last) = line.frames.last() {
                    let figure = line.tail.sum.or(line.tail.handicap).or(line.tail.total);
                    let end = figure.map_or_else(|| last.span().end, |figure| figure.span().end);
                    spans.push(if line.frames.are_boxed { last.span() } else { line.label.end..end });
                }
                spans.extend(total.map(Total::span));
                let date = &draft.facts.date;
                if !date.is_empty() && draft.text[line.label.clone()].starts_with(date) {
                    spans.push(line.label.start..line.label.start + date.len());
                }
            }
            Self::Turn(_, turn) => {
                spans.extend(turn.cells.iter().map(|cell| cell.span()).filter(|cell| cell.len() < LONG_CELL))
            }
            Self::ScoresOnly(_, scores) => spans.extend(scores.iter().map(|(_, span)| span.clone())),
            Self::Leaves(_, all) => spans.extend(all.iter().map(|leave| leave.cell.clone())),
            Self::ChatStamp(message) => spans.push(0..message.stamp_end()),
            Self::TurnTotal(total, _) => spans.push(total.span()),
            Self::Numbers(numbers) => spans.extend(numbers.all().map(Total::span)),
            Self::Figures(_, figures) => spans.extend(figures.slots.iter().map(|(_, span)| span.clone())),
            _ => {}
        }
    }
}

/// A draft of one row's game or scores, and what the row says about the bowler.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) draft: Box<Draft>,
    pub(crate) naming: Naming,
}

/// What a row says about its bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    /// The row gives the name, or shows that there is none.
    OnRow,
    /// The row says nothing, so a name on a line above applies.
    Unstated,
    /// The row's name cell is empty, so the previous name applies.
    Blank,
    /// The row is labelled with a word such as `Pinfalls`.
    Marks,
    /// The row only says which game it is, as in `Game 2`. That stays as its name if no other is found.
    Game,
    /// Words follow the marks. They are the name, unless a line above has given one.
    After,
    /// Conversation comes before the marks, as in `Ann: I got` or `I got`. The name is the speaker's, if there is
    /// one.
    AfterTalk,
}

impl Naming {
    /// Works out what a draft's label says about its bowler.
    pub(crate) fn of(draft: &Draft) -> Self {
        if draft.name.is_empty() {
            return Self::Unstated;
        } else if draft.is_only_labelled {
            return Self::Game;
        }
        match Term::of(&draft.name) {
            Some(Term::Marks | Term::Pins) if !is_surname(&draft.name) && draft.name != "mark" => Self::Marks,
            Some(Term::Game) if draft.name.eq_ignore_ascii_case("game") => Self::Game,
            _ => Self::OnRow,
        }
    }
}

/// A name that has a line to itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) likelihood: Likelihood,
    pub(crate) source: NameSource,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NameSource {
    /// A line by itself, in a sheet that does not usually put names on such lines.
    #[default]
    Stray,
    /// A line where this sheet usually puts names, but not written like the other names.
    Rival,
    /// A line where this sheet usually puts names.
    Usual,
    /// A box of a printed grid. A long name may take several rows of it.
    Boxed,
    /// A labelled name, as in `Bowler: Ann`, or one in the first cell of a header.
    Declared,
    /// The sender of a chat message.
    Sender,
}

/// A message of a chat export: `[21:41] Ann: X 7/`.
#[derive(Clone, Debug)]
pub(crate) struct Message {
    /// The bytes of its date and of its sender. Either may be empty.
    pub(crate) date: Range<usize>,
    pub(crate) sender: Range<usize>,
    /// The byte at which what was said begins.
    pub(crate) start: usize,
}

impl Message {
    pub(crate) fn has_sender(&self) -> bool {
        !self.sender.is_empty()
    }

    /// The byte after its time stamp.
    pub(crate) fn stamp_end(&self) -> usize {
        if self.has_sender() { self.sender.start } else { self.start }
    }
}

/// What the cells of a turn hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TurnContents {
    #[default]
    Ball,
    /// The balls of one frame, a cell each.
    Balls,
    Frame,
    /// The first ball of every frame, or the second.
    BallOfEachFrame,
    /// The frames that one bowler of a Baker team bowled.
    OneBowlersFrames {
        are_balls: bool,
    },
}

/// One row's part of a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    pub(crate) cells: Few<Placed, 40>,
    pub(crate) contents: TurnContents,
    /// Whether the game is identified by its position across the row, rather than by a name.
    pub(crate) is_by_place: bool,
    /// Whether the sheet numbers its frames or balls, and those numbers if this row has them.
    pub(crate) is_numbered: bool,
    pub(crate) frame: Option<u32>,
    pub(crate) ball: Option<u32>,
    pub(crate) running: Option<Range<usize>>,
    pub(crate) total: Option<Range<usize>>,
    pub(crate) leaves: Vec<LeaveCell>,
    /// Who bowled it, where the name of the game does not say.
    pub(crate) thrower: Option<String>,
}

impl Turn {
    /// Whether the sheet has a row for each ball of a frame, rather than one for the whole frame.
    pub(crate) fn is_by_ball(&self) -> bool {
        matches!(self.contents, TurnContents::Ball | TurnContents::BallOfEachFrame)
    }

    /// Whether it is one ball, which only the rules of the game can place in its frame.
    pub(crate) fn is_unnumbered_ball(&self) -> bool {
        !self.is_numbered && self.contents == TurnContents::Ball
    }
}

/// A row of numbers, as totals. Spans are bytes of the row.
#[derive(Debug)]
pub(crate) struct NumberRow {
    pub(crate) label: Label,
    pub(crate) totals: Totals,
    /// The place across the row of the game that they stand under.
    pub(crate) place: usize,
    /// Whether a table has put each number under its frame.
    pub(crate) is_placed: bool,
    /// What the row is if these are not a game's totals. It is only filled in when that is in doubt.
    pub(crate) instead: Option<RowItems>,
}

impl NumberRow {
    pub(crate) fn all(&self) -> impl Iterator<Item = Total> + Clone {
        self.totals.running.iter().flatten().chain([&self.totals.game]).flatten().copied()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = u16> + Clone {
        self.all().map(|total| total.value)
    }

    pub(crate) fn is_one_with_a_word(&self) -> bool {
        matches!(self.label, Label::Word(_)) && self.totals.running.is_none()
    }

    /// Whether there are enough numbers, they never fall, and they go too high to be numbering frames or balls.
    pub(crate) fn look_like_totals(&self) -> bool {
        self.values().count() >= LEAST_RISING_NUMBERS
            && self.values().is_sorted()
            && self.values().any(|value| value > MOST_BALLS_IN_A_GAME)
    }
}

/// Numbers that are not running totals: scores, sums or averages.
#[derive(Clone, Debug)]
pub(crate) struct Figures {
    pub(crate) kind: RowKind,
    /// Where the first of a bowler's scores stands.
    pub(crate) first: Range<usize>,
    /// For a line outside a table, its figures, and a count of the others that no sum can check.
    pub(crate) slots: Vec<(Slot, Range<usize>)>,
    pub(crate) others: u64,
}

impl Entry {
    /// Makes this a bowler's scores. `first` is where the first score is.
    pub(crate) fn scores(self, first: Range<usize>) -> RowItem {
        RowItem::Figures(
            self,
            Box::new(Figures { kind: RowKind::Bowler, first, slots: Vec::new(), others: 0 }),
        )
    }

    pub(crate) fn bare(self, scores: impl IntoIterator<Item = (Option<i32>, Range<usize>)>) -> RowItem {
        RowItem::ScoresOnly(self, scores.into_iter().collect())
    }

    /// A row of a table that has a total but no marks, if this is one.
    pub(crate) fn total_alone(self) -> Option<RowItem> {
        let total = self.draft.totals.game.or_else(|| self.draft.totals.at(10))?;
        Some(self.scores(total.span()))
    }

    /// Makes this a row whose label shows that it is a sum, or is not scores at all.
    pub(crate) fn labelled(mut self, (kind, label): (RowKind, &str)) -> RowItem {
        label.clone_into(&mut self.draft.name);
        self.draft.is_only_labelled = false;
        RowItem::Figures(self, Box::new(Figures { kind, first: 0..0, slots: Vec::new(), others: 0 }))
    }
}

/// What every layout needs to read a row: the current options, and buffers that are reused so that reading
/// allocates nothing.
#[derive(Debug)]
pub(crate) struct RowContext {
    pub(crate) options: Options,
    pub(crate) worksheet: Option<Arc<str>>,
    /// Labels that are already known to be bowlers' names: first those seen without a date, then those seen with
    /// one.
    pub(crate) plain_names: [HashSet<String>; 2],
    #[expect(clippy::vec_box, reason = "a draft moves in and out in its box")]
    spare: Vec<Box<Draft>>,
}

impl RowContext {
    pub(crate) fn new(options: Options, worksheet: Option<Arc<str>>) -> Self {
        Self { options, worksheet, plain_names: Default::default(), spare: Vec::new() }
    }

    /// A draft that holds only the text of `row`.
    #[inline(always)]
    pub(crate) fn draft(&mut self, row: Row<'_>) -> Box<Draft> {
        let mut draft = self.spare.pop().unwrap_or_else(|| Box::new(Draft::new(self.options)));
        draft.reset(row.text, row.number);
        draft.options = self.options;
        draft.worksheet = self.worksheet.clone();
        draft
    }

    /// Places an error at these bytes of a row.
    pub(crate) fn locate(&self, row: Row<'_>, span: Range<usize>, error: Error) -> Error {
        error.at(Place::within(row.text, row.number, self.worksheet.as_deref(), span))
    }

    /// A refused game, for a row that cannot be read at all.
    pub(crate) fn refusal(&mut self, row: Row<'_>, span: Range<usize>, error: Error) -> RowItem {
        let mut draft = self.draft(row);
        draft.refuse(draft.locate(error, span));
        RowItem::Game(
            Entry { draft, naming: Naming::OnRow },
            "a line that cannot be read, reported as a game with an error",
        )
    }

    pub(crate) fn recycle(&mut self, draft: Box<Draft>) {
        if is_worth_keeping(self.spare.len(), draft.text.len()) {
            self.spare.push(draft);
        }
    }
}

/// Whether to keep a draft or a card with this many bytes of text for reuse, when so many are kept already.
#[inline(always)]
pub(crate) fn is_worth_keeping(kept: usize, bytes: usize) -> bool {
    kept < FEW_SPARES || (kept < MOST_SPARES && bytes < LONG_SPARE)
}
