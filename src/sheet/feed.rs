//! Reads one row with a layout, and passes its items to the binder.

use std::collections::HashMap;
use std::ops::Range;

use super::bind::Binder;
use super::excerpt::Excerpt;
use super::kinds;
use super::part::account::HeaderAccount;
use super::read::LineReader;
use super::read::lines::Lines;
use super::read::own_output::{Field, OwnOutputTable, is_explanation};
use super::read::table::TableReader;
use super::read::table::averages::{Averaged, Averages};
use super::read::unplaced::UnplacedRows;
use super::row_item::{Found, RowContext, RowItem, RowItems};
use super::source::cells::{Cell, CutRow, RowCutter, filled, width};
use super::source::{Form, Row};
use super::table::{ColumnRole, Table};
use super::text::kinds::may_mention_kind;
use super::text::word_counts::is_rule;
use crate::Role;
use crate::notation::characters::is_separator;
use crate::sheet::skip_reason::SkipReason;

/// A way of reading rows.
pub(crate) enum Layout {
    Table(Box<TableReader>),
    OwnOutput(Box<OwnOutputTable>),
    Unplaced(Box<UnplacedRows>),
    Lines(Box<dyn LineReader>),
}

impl Layout {
    fn table(&self) -> Option<(&Table, &RowCutter)> {
        match self {
            Self::Table(reader) => Some((&reader.table, &reader.cutter)),
            Self::OwnOutput(table) => Some((&table.shown, &table.cutter)),
            Self::Unplaced(rows) => Some((&rows.table, &rows.cutter)),
            Self::Lines(_) => None,
        }
    }

    /// The bytes of a row's cell, if it has anything in it.
    pub(super) fn span_of(&self, row: Row<'_>, column: usize) -> Option<Cell> {
        let mut cells = Vec::new();
        self.table()?.1.cut(row.text, &mut cells);
        cells.get(column).filter(|cell| !cell.is_empty()).cloned()
    }

    /// The description in use, with a sample of each column from the rows `below` its header.
    pub(super) fn account(&self, beneath: &[Row<'_>]) -> Option<HeaderAccount> {
        let (table, cutter) = self.table()?;
        let (mut samples, mut cells) = (vec![String::new(); table.columns.len()], Vec::new());
        for row in beneath.iter().filter(|row| row.text.contains(char::is_alphanumeric)) {
            cutter.cut(row.text, &mut cells);
            let is_row = filled(&cells) > 1;
            // A column past the last header is shown too, so that it can be given a role.
            samples.resize(samples.len().max(width(&cells)), String::new());
            for (sample, cell) in
                samples.iter_mut().zip(&cells).filter(|(sample, _)| is_row && sample.is_empty())
            {
                *sample = cutter.delimiter.text(&row.text[cell.clone()]);
            }
        }
        let open = if let Self::Unplaced(rows) = self { Some(rows.open.clone()) } else { None };
        Some(HeaderAccount {
            table: table.clone(),
            samples,
            open,
            is_own_output: matches!(self, Self::OwnOutput(_)),
        })
    }
}

/// Passes rows to the binder. It keeps its buffers from one row to the next.
pub(super) struct RowFeeder {
    cells: Vec<Cell>,
    /// The bytes of the row that were read. It is `None` while a layout is only being tried, when unread text does
    /// not matter.
    used: Option<Vec<Range<usize>>>,
    averages: Averages,
    /// The excerpt of each row so far, by line number, if excerpts were asked for.
    pub(super) excerpts: Option<HashMap<u64, Excerpt>>,
}

impl RowFeeder {
    pub(super) fn new(wants_excerpts: bool) -> Self {
        Self {
            cells: Vec::new(),
            used: Some(Vec::new()),
            averages: Averages::default(),
            excerpts: wants_excerpts.then(HashMap::new),
        }
    }

    pub(super) fn for_trial() -> Self {
        Self { cells: Vec::new(), used: None, averages: Averages::default(), excerpts: None }
    }

    pub(super) fn begin_table(&mut self) {
        self.averages = Averages::default();
    }

    /// Reads a row with a layout. Returns false if the row does not belong to that layout.
    pub(super) fn read(&mut self, layout: &Layout, row: Row<'_>, binder: &mut Binder) -> bool {
        match layout {
            _ if is_explanation(row.text) => false,
            Layout::Table(reader) => self.read_table(reader, row, binder),
            Layout::OwnOutput(table) => self.read_own_output(table, row, binder),
            Layout::Lines(reader) => self.read_line(&**reader, row, binder),
            Layout::Unplaced(rows) => {
                let items = rows.read(row, &mut self.cells);
                self.used.iter_mut().for_each(Vec::clear);
                !items.is_empty() && binder.take_row(row, items, self.used.as_mut())
            }
        }
    }

    pub(super) fn read_line(&mut self, reader: &dyn LineReader, row: Row<'_>, binder: &mut Binder) -> bool {
        let items = match is_explanation(row.text) {
            true => RowItem::Skipped(SkipReason::READ_REPORT).alone(),
            false => reader.read(row, &mut binder.context),
        };
        self.bind_line(reader, row, items, binder)
    }

    /// Reads a row that is clearly a line of notation, or else returns false.
    #[inline(always)]
    pub(super) fn read_plain(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) -> bool {
        binder.join(row)
            || match lines.read_plain(row, &mut binder.context) {
                Found::Game(entry, reason) => {
                    self.bind_line(lines, row, [RowItem::Game(entry, reason)], binder)
                }
                Found::Items(items) => self.bind_line(lines, row, items, binder),
            }
    }

    pub(super) fn read_lines(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) {
        // A row may be several lines that were mistaken for one quoted cell.
        for (text, number) in
            row.text.split('\n').zip(row.number..).filter(|(text, _)| !text.chars().all(is_separator))
        {
            let row = Row::plain(text, number);
            let _ = binder.join(row) || self.read_line(lines, row, binder);
        }
    }

    #[inline(always)]
    fn bind_line(
        &mut self,
        reader: &dyn LineReader,
        row: Row<'_>,
        mut all: impl AsMut<[RowItem]> + IntoIterator<Item = RowItem>,
        binder: &mut Binder,
    ) -> bool {
        let items = all.as_mut();
        if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, items, None));
        }
        ask_about_numbers(row, items, binder, |_, context| reader.instead(row, context));
        if let Some(used) = &mut self.used {
            used.clear();
            if may_mention_kind(row.text) {
                kinds::give(Some(row.text), items);
            }
        }
        !items.is_empty() && binder.take_row(row, all, self.used.as_mut())
    }

    fn read_own_output(&mut self, table: &OwnOutputTable, row: Row<'_>, binder: &mut Binder) -> bool {
        table.cutter.cut(row.text, &mut self.cells);
        let cut = CutRow { row, cells: &self.cells, delimiter: table.cutter.delimiter };
        let has_content = cut.filled().count() > 1 || !cut.text_if(table.column(Field::Notation)).is_empty();
        let is_row = row.form == Form::Plain && has_content && !is_rule(row.text);
        let Some(items) = is_row.then(|| table.read(binder.context.draft(row), cut.cells)).flatten() else {
            return false;
        };
        let items = items.alone();
        if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &items, Some((&table.shown, cut))));
        }
        if let Some(used) = &mut self.used {
            let known = (0..cut.cells.len()).filter(|&column| table.shown.role(column) != ColumnRole::Note);
            used.clear();
            used.extend(known.map(|column| cut.span(column)));
        }
        binder.take_row(row, items, self.used.as_mut())
    }

    #[inline]
    fn read_table(&mut self, reader: &TableReader, row: Row<'_>, binder: &mut Binder) -> bool {
        let mut items = reader.read(row, &mut self.cells, &mut binder.context);
        let cut = reader.cut_row(row, &self.cells);
        if items.is_empty() {
            return false;
        } else if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &items, Some((&reader.table, cut))));
        }
        ask_about_numbers(row, &mut items, binder, |place, context| reader.instead(cut, place, context));
        let has_marks = items.iter().any(|item| {
            matches!(item, RowItem::Game(..) | RowItem::Turn(..) | RowItem::Numbers(_) | RowItem::Leaves(..))
        });
        let has_games = has_marks
            || items.iter().any(|item| matches!(item, RowItem::Figures(..) | RowItem::ScoresOnly(..)));
        let has_scores = || items.iter().any(|item| item.bowler().is_some());
        if has_games
            && !has_marks
            && let Some(averaged) = self.averages.find_in(reader, cut, has_scores())
        {
            binder.note_at(row, 0..row.text.len(), averaged.note());
            if averaged == Averaged::Unlabelled {
                return binder.take_row(
                    row,
                    RowItem::LeftOut(Role::Sum, "the averages of the rows above").alone(),
                    None,
                );
            }
        }
        if has_games && binder.wants_figures() {
            reader.add_figures(cut, &mut items);
        }
        let Some(used) = &mut self.used else { return binder.take_row(row, items, None) };
        if may_mention_kind(row.text) {
            kinds::give(None, &mut items);
        }
        used.clear();
        let frame_beside = has_games.then(|| reader.add_used(cut, has_marks, used)).flatten();
        let is_taken = binder.take_row(row, items, Some(used));
        if let Some(left) =
            frame_beside.filter(|(cell, _)| used.iter().all(|used| !used.contains(&cell.start)))
        {
            binder.skip(row, left);
        }
        is_taken
    }
}

/// For each row of numbers that is not clearly the totals of the game above, stores what it would be `instead`.
#[inline(always)]
fn ask_about_numbers(
    row: Row<'_>,
    items: &mut [RowItem],
    binder: &mut Binder,
    instead: impl Fn(usize, &mut RowContext) -> RowItems,
) {
    for item in items {
        if let RowItem::Numbers(numbers) = item
            && !binder.are_plainly_totals(row, numbers)
        {
            numbers.instead = Some(instead(numbers.place, &mut binder.context));
        }
    }
}
