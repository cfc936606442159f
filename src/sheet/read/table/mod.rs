//! The one reader of tables. It follows a description, whether given or guessed, and never looks at a header's
//! words.
//!
//! `groups` and `games` sort the description's columns. A row is then read by `across` if it holds whole games or
//! scores, and by `down` if it holds one frame or ball. `bowler` reads whose they are, and `figures` the row's sums.

mod across;
pub(crate) mod averages;
mod between;
mod bowler;
mod boxes;
mod cells;
mod down;
mod figures;
pub(crate) mod games;
pub(crate) mod groups;
mod refusal;
mod unaligned;
mod unused;

use self::games::{GameColumns, Holds};
use self::groups::{Group, groups};
use crate::sheet::part::figure::is_score;
use crate::sheet::row_item::{RowContext, RowItem, RowItems};
use crate::sheet::source::cells::{Cell, CutRow, Delimiter, Fit, RowCutter, width};
use crate::sheet::source::{Form, Row};
use crate::sheet::table::Table;
use crate::sheet::text::column_heading::may_begin_a_table;
use crate::{Error, ErrorKind, Role};

/// A row may have a remark or two past the table's end. With more than this, it may be a row of something else.
const MOST_EXTRA_CELLS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct TableReader {
    pub(crate) table: Table,
    pub(crate) cutter: RowCutter,
    pub(crate) groups: Vec<Group>,
    /// Whether the description was guessed. A guessed `ignore` column is still searched for games, but the user's
    /// is not.
    pub(crate) is_guessed: bool,
}

impl TableReader {
    pub(crate) fn new(table: Table, cutter: RowCutter, is_guessed: bool) -> Result<Self, Error> {
        Ok(Self { groups: groups(&table.columns)?, table, cutter, is_guessed })
    }

    /// The name of its layout, as `--layout` has it.
    pub(crate) fn layout(&self) -> &'static str {
        let Some(group) = self.groups.first() else { return "unplaced" };
        let game = &group.games[0];
        match game.holds {
            _ if game.runs_down && group.name.is_some() => "bowlers",
            _ if game.runs_down => "down",
            Holds::Frames | Holds::Balls => "across",
            Holds::WholeGame { .. } => "whole",
            Holds::Score | Holds::TeamTotal => "scores",
        }
    }

    pub(crate) fn cut_row<'a>(&self, row: Row<'a>, cells: &'a [Cell]) -> CutRow<'a> {
        CutRow { row, cells, delimiter: self.cutter.delimiter }
    }

    fn games(&self) -> impl Iterator<Item = (&Group, &GameColumns)> {
        self.groups.iter().flat_map(|group| group.games.iter().map(move |game| (group, game)))
    }

    /// Cuts a row into `cells` and reads it. The result is empty if the row does not belong to the table.
    #[inline]
    pub(crate) fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, context: &mut RowContext) -> RowItems {
        let fit = self.cutter.cut(row.text, cells);
        if cells.len() > self.table.columns.len() {
            self.join_thousands(row.text, cells);
        } else if self.cutter.delimiter == Delimiter::Csv(b'\t') {
            self.restore_merged_cells(row, cells);
        }
        if !self.table.skip_rows.is_empty() && !self.drop_skipped_sides(row, cells) {
            return RowItem::LeftOut(Role::Text, "`skip-rows` leaves it out").alone();
        }
        let cut = self.cut_row(row, cells);
        if let (Form::Unclosed { quote, is_too_long }, Delimiter::Csv(_)) = (row.form, cut.delimiter) {
            return context
                .refusal(row, quote as usize..quote as usize + 1, unclosed_quote(is_too_long))
                .alone();
        } else if let Some(items) = self.read_between_rows(cut) {
            return items;
        } else if fit != Fit::Exact
            && let Some(items) = self.refuse_unaligned(cut, fit)
        {
            return items;
        }
        let items = match self.groups.first() {
            None if may_begin_a_table(cut) => return RowItems::new(),
            None => return RowItem::LeftOut(Role::Text, "every column of its table is ignored").alone(),
            Some(group) if group.games[0].runs_down => self.read_down(cut, context),
            Some(_) => self.read_across(cut, context),
        };
        let is_plainly_a_row = !self.is_too_wide(cut) && items.iter().any(|item| self.shows_a_row(item));
        if is_plainly_a_row || !may_begin_a_table(cut) { items } else { RowItems::new() }
    }

    /// Whether this item proves that the row is data, and not the header of another table.
    #[inline]
    fn shows_a_row(&self, item: &RowItem) -> bool {
        match item {
            RowItem::Game(entry, _) => entry.draft.choice.is_finished(),
            RowItem::Figures(entry, figures) => {
                figures.first.len() > 1 && is_score(&entry.draft.text[figures.first.clone()])
            }
            RowItem::Turn(_, turn) => turn.frame.is_some(),
            RowItem::ScoresOnly(..) | RowItem::Lineup(_) | RowItem::Leaves(..) => true,
            _ => false,
        }
    }

    fn is_too_wide(&self, row: CutRow<'_>) -> bool {
        let widest = self.table.columns.len() + MOST_EXTRA_CELLS;
        row.cells.len() > widest && width(row.cells) > widest
    }
}

/// Whether two texts differ only in case and spacing.
pub(crate) fn is_same_text(one: &str, other: &str) -> bool {
    plain_chars(one).eq(plain_chars(other))
}

pub(crate) fn plain_chars(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase)
}

fn unclosed_quote(is_too_long: bool) -> Error {
    match is_too_long {
        true => Error::from(ErrorKind::TooLong)
            .because("this quote opens a cell that does not end within 64 KiB")
            .with_help("close the quote, or shorten the cell"),
        false => Error::from(ErrorKind::UnclosedQuote)
            .because("this quote opens a cell that does not end")
            .with_help("close the quote, or delete it"),
    }
}
