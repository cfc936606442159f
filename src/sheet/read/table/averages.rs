//! Recognises a row that is the averages of the rows above it.

use super::TableReader;
use super::games::Holds;
use crate::sheet::part::figure::{decimal, pins};
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
use crate::{Error, ErrorKind};

/// A bowler's scores seldom match so many averages by chance: about one row in 2,000 does. One average is matched
/// too often for a note.
const LEAST_LABELLED: usize = 2;

/// The scores so far in one column.
#[derive(Clone, Copy, Debug, Default)]
struct ColumnScores {
    pins: f64,
    games: u32,
    /// Whether they are not all the same. Otherwise one more of the same would be their average.
    vary: bool,
}

impl ColumnScores {
    fn add(&mut self, pins: i32) {
        self.vary |= self.pins != f64::from(pins) * f64::from(self.games);
        (self.pins, self.games) = (self.pins + f64::from(pins), self.games + 1);
    }

    /// An average may be rounded, or have its fraction dropped.
    fn have_average(self, figure: f64) -> bool {
        self.vary && (-0.5..1.0).contains(&(self.pins / f64::from(self.games) - figure))
    }
}

/// Running figures for a table's columns, used to recognise a row of averages.
#[derive(Debug, Default)]
pub(crate) struct Averages {
    /// For each column of games, its scores in the whole table, and since the last row of sums or averages.
    columns: Vec<[ColumnScores; 2]>,
    /// Whether the table has rows of games with no label, as it does under merged cells.
    has_unlabelled_games: bool,
}

/// The two sorts of row that match the averages of the rows above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Averaged {
    /// It has no label, so it is not a game.
    Unlabelled,
    /// It may be a bowler's, or its label may be a word of another language.
    Labelled,
}

impl Averaged {
    pub(crate) fn note(self) -> Error {
        let (why, help) = match self {
            Self::Unlabelled => (
                "this row has no label and matches the averages of the rows above, so it was not counted as games",
                "if these are games, add the bowler's name or the date",
            ),
            Self::Labelled => (
                "this row was counted as games, but matches the averages of the rows above",
                "if these are not games, label the row `Average`, or add its label to `skip-rows` under its `[[table]]`",
            ),
        };
        Error::from(ErrorKind::UncheckedSum).because(why).with_help(help)
    }
}

impl Averages {
    /// Whether a row of figures has the averages. If it may be games, its scores are added to the columns.
    pub(crate) fn find_in(
        &mut self,
        table: &TableReader,
        row: CutRow<'_>,
        has_scores: bool,
    ) -> Option<Averaged> {
        let games = || table.games().filter(|(_, game)| game.holds != Holds::TeamTotal);
        let cells = || games().map(|(_, game)| row.text_if(game.score_column(row)));
        self.columns.resize(games().count(), Default::default());
        if !has_scores {
            self.end_block();
            return None;
        }
        let filled = || cells().zip(&self.columns).filter(|(text, _)| !text.is_empty());
        let fits = |span: usize| {
            filled()
                .all(|(text, scores)| decimal(text).is_some_and(|figure| scores[span].have_average(figure)))
        };
        let figures = if fits(0) || fits(1) { filled().count() } else { 0 };
        let is_labelled = table.is_labelled(row);
        // Among games with no label, one figure could fit by chance.
        if !is_labelled && figures > usize::from(self.has_unlabelled_games) {
            self.end_block();
            return Some(Averaged::Unlabelled);
        }
        self.has_unlabelled_games |= !is_labelled;
        for (pins, scores) in cells().map(pins).zip(&mut self.columns) {
            pins.into_iter().for_each(|pins| scores.iter_mut().for_each(|scores| scores.add(pins)));
        }
        (figures >= LEAST_LABELLED).then_some(Averaged::Labelled)
    }

    fn end_block(&mut self) {
        self.columns.iter_mut().for_each(|[_, block]| *block = ColumnScores::default());
    }
}

impl TableReader {
    /// Whether the row gives a bowler, a date or a game number. It is always true if the table has no such column.
    fn is_labelled(&self, row: CutRow<'_>) -> bool {
        let is_label =
            |role| matches!(role, ColumnRole::Name | ColumnRole::Label | ColumnRole::Date | ColumnRole::Game);
        let mut labels =
            (0..self.table.columns.len()).filter(|&column| is_label(self.table.role(column))).peekable();
        labels.peek().is_none() || labels.any(|column| !row.text(column).is_empty())
    }
}
