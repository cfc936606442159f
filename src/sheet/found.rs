//! What a layout finds in a row. These are values: only `bind` joins them, names them and makes cards of them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::source::Row;
use super::text::leaves::Standing;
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

/// All that one row holds. It is empty if the row is none of the layout's.
pub(crate) type Founds = SmallVec<[Found; 2]>;

#[derive(Debug)]
pub(crate) enum Found {
    /// A game that is all on this row, and why it was taken for one.
    Game(Entry, &'static str),
    /// Part of a game that runs down the page.
    Turn(Entry, Box<Turn>),
    /// The total of such a game: of the one in this place across the row, or else of the last.
    TurnTotal(Total, Option<usize>),
    /// The leaves or splits of the game above, in this place across the row.
    Leaves(usize, Vec<Standing>),
    /// The bowler of each frame, for the Baker games beside this row.
    Lineup(Vec<String>),
    /// A heading that ends any game which runs down the page, and the number of the next.
    NextGame(String),
    /// Numbers that may be a game's totals.
    Numbers(Box<Numbers>),
    /// Scores that have no marks, or sums.
    Figures(Entry, Box<Figures>),
    /// Scores that have no marks and need no sums to be told apart. Each is `None` if it is no number.
    Bare(Entry, Vec<(Option<i32>, Range<usize>)>),
    /// A table's figures, column by column, for the recap.
    ScoreRow(Box<ScoreRow>),
    /// A line that is, or may be, the name for the games beneath.
    Name(Box<Name>),
    /// The date or the team of the games beneath. `None` leaves it as it is.
    Facts { date: Option<String>, team: Option<String> },
    /// A heading with a week or a weekday, which ends the date of the games above it. `Some` has the week's number.
    Period(Option<u32>),
    /// A line that could have another date than the last, which cannot be read.
    UnreadDate,
    /// A number in a remark that could be a score. It `is_sure` to be one if it has a bowler of its own.
    Unread { span: Range<usize>, is_sure: bool },
    /// The first and last year of the dates beneath that have none.
    Years([u16; 2]),
    /// What stands before a chat message: where its time stamp ends, and the bytes of its date and its sender, if any.
    Stamp { end: usize, date: Range<usize>, sender: Range<usize> },
    /// A heading or a border past which no name is carried.
    Boundary,
    /// A heading such as `High game`, under which scores are only mentioned again.
    Honours,
    /// The ruling of a table or a grid.
    Rule,
    /// A line that its writer has put out of play with a `#`.
    Comment,
    /// Figures that are understood to be no scores, or a line that says how to score.
    Passed(&'static str),
    /// Text that gave nothing. The books decide whether it could be bowling.
    Text(&'static str),
    /// It stands where the sheet keeps its games, and was not read for this reason.
    Skipped(SkipReason),
    /// A row that is left out whatever it holds, with its role and the reason.
    LeftOut(crate::Role, &'static str),
}

impl Found {
    pub(crate) fn alone(self) -> Founds {
        let mut all = Founds::new();
        all.push(self);
        all
    }

    /// The date of the games beneath.
    pub(crate) fn date(date: &str) -> Self {
        Self::Facts { date: Some(date.to_owned()), team: None }
    }

    /// Whether it is scores, sums or more of the game above, or was refused as such.
    pub(crate) fn is_bowling(&self) -> bool {
        matches!(self, Self::Leaves(..) | Self::TurnTotal(..) | Self::Skipped(_))
            || matches!(self, Self::Figures(_, figures) if figures.kind != RowKind::Aside)
    }

    /// Whether it could be a line of a list such as `High game`, which has a name and one figure.
    pub(crate) fn has_one_figure_at_most(&self) -> bool {
        matches!(self, Self::Figures(_, figures) if figures.own.len() <= 1)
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
    #[inline]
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
            }
            Self::Turn(_, turn) => {
                spans.extend(turn.cells.iter().map(|cell| cell.span()).filter(|cell| cell.len() < 32))
            }
            Self::Bare(_, scores) => spans.extend(scores.iter().map(|(_, span)| span.clone())),
            Self::Leaves(_, all) => spans.extend(all.iter().map(|own| own.cell.clone())),
            Self::Stamp { end, .. } => spans.push(0..*end),
            Self::TurnTotal(total, _) => spans.push(total.span()),
            Self::Numbers(numbers) => spans.extend(numbers.all().map(Total::span)),
            Self::Figures(_, figures) => spans.extend(figures.own.iter().map(|(_, span)| span.clone())),
            _ => {}
        }
    }
}

/// A row's own draft of a game or of scores, and what it says of their bowler.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) draft: Box<Draft>,
    pub(crate) naming: Naming,
}

/// What a row says of its bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    /// Its name, or that it has none.
    Own,
    /// Nothing. A name on a line above is its bowler's.
    Bare,
    /// An empty place for a name, so the name above carries on.
    Blank,
    /// A word for marks, such as `Pinfalls`.
    Marks,
    /// Only which game it is, such as `Game 2`. That stays its name if there is no other.
    Game,
    /// Words beside the marks, which are its name unless a line above has given one.
    After,
    /// Talk stands before its marks. Its name is the speaker's, or else it has none: `Ann: I got`, or `I got`.
    Spoken,
}

impl Naming {
    /// What the label that a draft has for its name says.
    pub(crate) fn of(draft: &Draft) -> Self {
        if draft.name.is_empty() {
            return Self::Bare;
        } else if draft.is_only_labelled {
            return Self::Game;
        }
        match Term::of(&draft.name) {
            Some(Term::Marks | Term::Pins) if !is_surname(&draft.name) && draft.name != "mark" => Self::Marks,
            Some(Term::Game) if draft.name.eq_ignore_ascii_case("game") => Self::Game,
            _ => Self::Own,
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
    /// A line, in a sheet that does not keep its names so.
    #[default]
    Stray,
    /// A line where this sheet keeps its names, that is not written as the others are.
    Rival,
    /// A line where this sheet keeps its names.
    Usual,
    /// A box of a printed grid. A long name may take several rows of it.
    Boxed,
    /// It is called the bowler, as in `Bowler: Ann`, or stands in a header's corner.
    Declared,
    /// The sender of a chat message.
    Sender,
}

/// What the cells of a turn hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Holding {
    #[default]
    Ball,
    /// The balls of one frame, a cell each.
    Balls,
    Frame,
    /// The first ball of every frame, or the second.
    BallOfEachFrame,
    /// The frames that one bowler of a Baker team bowled.
    OwnFrames {
        are_balls: bool,
    },
}

/// One row's part of a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    pub(crate) cells: Few<Placed, 40>,
    pub(crate) holding: Holding,
    /// Whether the game's place across the row, and not a name, says whose it is.
    pub(crate) is_by_place: bool,
    /// Whether the sheet numbers its frames or balls, and those numbers if this row has them.
    pub(crate) is_numbered: bool,
    pub(crate) frame: Option<u32>,
    pub(crate) ball: Option<u32>,
    pub(crate) running: Option<Range<usize>>,
    pub(crate) total: Option<Range<usize>>,
    pub(crate) leaves: Vec<Standing>,
    /// Who bowled it, where the name of the game does not say.
    pub(crate) thrower: Option<String>,
}

/// A row of numbers, as totals. Spans are bytes of the row.
#[derive(Debug)]
pub(crate) struct Numbers {
    pub(crate) label: Label,
    pub(crate) totals: Totals,
    /// The place across the row of the game that they stand under.
    pub(crate) place: usize,
    /// Whether a table has put each number under its frame.
    pub(crate) is_placed: bool,
    /// What the row is if they are no game's totals. The layout is asked only where that is in doubt.
    pub(crate) instead: Option<Founds>,
}

impl Numbers {
    pub(crate) fn all(&self) -> impl Iterator<Item = Total> + Clone {
        self.totals.running.iter().flatten().chain([&self.totals.game]).flatten().copied()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = u16> + Clone {
        self.all().map(|total| total.value)
    }

    pub(crate) fn is_one_with_a_word(&self) -> bool {
        matches!(self.label, Label::Word(_)) && self.totals.running.is_none()
    }

    /// Whether there are several, they never fall, and they pass any frame's number.
    pub(crate) fn look_like_totals(&self) -> bool {
        self.values().count() > 4 && self.values().is_sorted() && self.values().any(|value| value > 21)
    }
}

/// Figures that are no game's running totals.
#[derive(Clone, Debug)]
pub(crate) struct Figures {
    pub(crate) kind: RowKind,
    /// Where the first of a bowler's scores stands.
    pub(crate) first: Range<usize>,
    /// The figures of a line that is in no table, and how many more it has that no sum can check.
    pub(crate) own: Vec<(Slot, Range<usize>)>,
    pub(crate) others: u64,
}

impl Entry {
    /// A bowler's scores, of which this is the first.
    pub(crate) fn scores(self, first: Range<usize>) -> Found {
        Found::Figures(self, Box::new(Figures { kind: RowKind::Bowler, first, own: Vec::new(), others: 0 }))
    }

    pub(crate) fn bare(self, scores: impl IntoIterator<Item = (Option<i32>, Range<usize>)>) -> Found {
        Found::Bare(self, scores.into_iter().collect())
    }

    /// A row of a table that has a total but no marks, if this is one.
    pub(crate) fn total_alone(self) -> Option<Found> {
        let total = self.draft.totals.game.or_else(|| self.draft.totals.at(10))?;
        Some(self.scores(total.span()))
    }

    /// A row that its label says is a sum, or is nobody's score.
    pub(crate) fn labelled(mut self, (kind, label): (RowKind, &str)) -> Found {
        label.clone_into(&mut self.draft.name);
        self.draft.is_only_labelled = false;
        Found::Figures(self, Box::new(Figures { kind, first: 0..0, own: Vec::new(), others: 0 }))
    }
}

/// What a layout reads with: the options in force, and buffers that are used again so that a row allocates nothing.
#[derive(Debug)]
pub(crate) struct Desk {
    pub(crate) options: Options,
    pub(crate) worksheet: Option<Arc<str>>,
    /// The names in labels that have proved to be a bowler's: those with no date beside them, and those with one.
    pub(crate) plain_names: [HashSet<String>; 2],
    #[expect(clippy::vec_box, reason = "a draft moves in and out in its box")]
    spare: Vec<Box<Draft>>,
}

impl Desk {
    pub(crate) fn new(options: Options, worksheet: Option<Arc<str>>) -> Self {
        Self { options, worksheet, plain_names: Default::default(), spare: Vec::new() }
    }

    /// A draft that holds only the text of `row`.
    #[inline(always)]
    pub(crate) fn draft(&mut self, row: Row<'_>) -> Box<Draft> {
        let mut draft = self.spare.pop().unwrap_or_else(|| Box::new(Draft::new(self.options)));
        draft.reset(row.text, row.number);
        draft.options = self.options;
        draft.worksheet.clone_from(&self.worksheet);
        draft
    }

    /// Places an error at these bytes of a row.
    pub(crate) fn locate(&self, row: Row<'_>, span: Range<usize>, error: Error) -> Error {
        error.at(Place::within(row.text, row.number, self.worksheet.as_deref(), span))
    }

    /// The game of a row that cannot be read at all.
    pub(crate) fn refusal(&mut self, row: Row<'_>, span: Range<usize>, error: Error) -> Found {
        let mut draft = self.draft(row);
        draft.refuse(draft.locate(error, span));
        Found::Game(Entry { draft, naming: Naming::Own }, "it cannot be read, and is refused as a game")
    }

    pub(crate) fn recycle(&mut self, draft: Box<Draft>) {
        if self.spare.len() < 4 || (self.spare.len() < 1024 && draft.text.len() < 256) {
            self.spare.push(draft);
        }
    }
}
