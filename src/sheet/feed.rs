//! Takes one row through a layout to the binder.

use std::collections::HashMap;
use std::ops::Range;

use super::bind::Binder;
use super::excerpt::Excerpt;
use super::found::{Desk, Found, Founds};
use super::part::account::HeaderAccount;
use super::read::LineReader;
use super::read::json::{Contents, Json};
use super::read::lines::Lines;
use super::read::own_output::{Field, OwnTable, is_explanation};
use super::read::table::TableReader;
use super::read::table::averages::{Averaged, Averages};
use super::read::unplaced::UnplacedRows;
use super::source::cells::{Cell, CutRow, Cutter, filled, width};
use super::source::{Form, Row};
use super::table::{ColumnRole, Table};
use super::text::kinds::may_speak;
use super::text::sorting::is_rule;
use super::{kinds, unread};
use crate::Role;
use crate::notation::lexer::is_separator;
use crate::sheet::skip_reason::SkipReason;

/// A way of reading rows.
pub(crate) enum Layout {
    Table(Box<TableReader>),
    Own(Box<OwnTable>),
    Unplaced(Box<UnplacedRows>),
    Lines(Box<dyn LineReader>),
}

impl Layout {
    fn table(&self) -> Option<(&Table, &Cutter)> {
        match self {
            Self::Table(reader) => Some((&reader.table, &reader.cutter)),
            Self::Own(table) => Some((&table.shown, &table.cutter)),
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

    /// The description in use, with a sample of each column from the rows `beneath` its header.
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
            is_own_output: matches!(self, Self::Own(_)),
        })
    }
}

/// Buffers for one row.
pub(super) struct Feed {
    cells: Vec<Cell>,
    /// The bytes of the row that were used. It is `None` on a trial, where what is left over does not matter.
    used: Option<Vec<Range<usize>>>,
    averages: Averages,
    /// The bowling of all rows so far by their lines, if they are wanted.
    pub(super) excerpts: Option<HashMap<u64, Excerpt>>,
}

impl Feed {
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

    /// Reads a row under a layout. Returns false if it is not that layout's.
    pub(super) fn read(&mut self, layout: &Layout, row: Row<'_>, binder: &mut Binder) -> bool {
        match layout {
            _ if is_explanation(row.text) => false,
            Layout::Table(reader) => self.read_table(reader, row, binder),
            Layout::Own(table) => self.read_own(table, row, binder),
            Layout::Lines(reader) => self.read_line(&**reader, row, binder),
            Layout::Unplaced(rows) => {
                let found = rows.read(row, &mut self.cells);
                self.used.iter_mut().for_each(Vec::clear);
                !found.is_empty() && binder.take_row(row, found, self.used.as_mut())
            }
        }
    }

    pub(super) fn read_line(&mut self, reader: &dyn LineReader, row: Row<'_>, binder: &mut Binder) -> bool {
        let found = match is_explanation(row.text) {
            true => Found::Skipped(SkipReason::READ_REPORT).alone(),
            false => reader.read(row, &mut binder.desk),
        };
        self.bind_line(reader, row, found, binder)
    }

    /// Reads a row that is plainly a line of notation, or else returns false.
    #[inline(always)]
    pub(super) fn read_plain(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) -> bool {
        binder.join(row) || {
            let found = lines.read_plain(row, &mut binder.desk);
            self.bind_line(lines, row, found, binder)
        }
    }

    pub(super) fn read_lines(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) {
        // Several lines only looked like one quoted cell.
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
        mut found: Founds,
        binder: &mut Binder,
    ) -> bool {
        if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &found, None));
        }
        ask_about_numbers(row, &mut found, binder, |_, desk| reader.instead(row, desk));
        if let Some(used) = &mut self.used {
            used.clear();
            if may_speak(row.text) {
                kinds::give(Some(row.text), &mut found);
            }
        }
        !found.is_empty() && binder.take_row(row, found, self.used.as_mut())
    }

    fn read_own(&mut self, table: &OwnTable, row: Row<'_>, binder: &mut Binder) -> bool {
        table.cutter.cut(row.text, &mut self.cells);
        let cut = CutRow { row, cells: &self.cells, delimiter: table.cutter.delimiter };
        let has_content = cut.filled().count() > 1 || !cut.text_if(table.column(Field::Notation)).is_empty();
        let is_row = row.form == Form::Plain && has_content && !is_rule(row.text);
        let Some(found) = is_row.then(|| table.read(binder.desk.draft(row), cut.cells)).flatten() else {
            return false;
        };
        let found = found.alone();
        if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &found, Some((&table.shown, cut))));
        }
        if let Some(used) = &mut self.used {
            let known = (0..cut.cells.len()).filter(|&column| table.shown.role(column) != ColumnRole::Note);
            used.clear();
            used.extend(known.map(|column| cut.span(column)));
        }
        binder.take_row(row, found, self.used.as_mut())
    }

    #[inline]
    fn read_table(&mut self, reader: &TableReader, row: Row<'_>, binder: &mut Binder) -> bool {
        let mut found = reader.read(row, &mut self.cells, &mut binder.desk);
        let cut = reader.cut_row(row, &self.cells);
        if found.is_empty() {
            return false;
        } else if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &found, Some((&reader.table, cut))));
        }
        ask_about_numbers(row, &mut found, binder, |place, desk| reader.instead(cut, place, desk));
        let has_marks = found.iter().any(|found| {
            matches!(found, Found::Game(..) | Found::Turn(..) | Found::Numbers(_) | Found::Leaves(..))
        });
        let has_games =
            has_marks || found.iter().any(|found| matches!(found, Found::Figures(..) | Found::Bare(..)));
        let has_scores = || found.iter().any(|found| found.bowler().is_some());
        if let Some(averaged) =
            (has_games && !has_marks).then(|| self.averages.find_in(reader, cut, has_scores())).flatten()
        {
            binder.note_at(row, 0..row.text.len(), averaged.note());
            if averaged == Averaged::Unlabelled {
                return binder.take_row(
                    row,
                    Found::LeftOut(Role::Sum, "the averages of the rows above").alone(),
                    None,
                );
            }
        }
        if has_games && binder.wants_figures() {
            reader.add_figures(cut, &mut found);
        }
        let Some(used) = &mut self.used else { return binder.take_row(row, found, None) };
        if may_speak(row.text) {
            kinds::give(None, &mut found);
        }
        used.clear();
        let beside = has_games.then(|| reader.add_used(cut, has_marks, used)).flatten();
        let is_taken = binder.take_row(row, found, Some(used));
        if let Some(left) = beside.filter(|(cell, _)| used.iter().all(|used| !used.contains(&cell.start))) {
            binder.skip(row, left);
        }
        is_taken
    }
}

/// Where numbers are not plainly the totals of the game above, asks what they are `instead`, at their place across the row.
#[inline(always)]
fn ask_about_numbers(
    row: Row<'_>,
    found: &mut Founds,
    binder: &mut Binder,
    instead: impl Fn(usize, &mut Desk) -> Founds,
) {
    for found in found {
        if let Found::Numbers(numbers) = found
            && !binder.are_plainly_totals(row, numbers)
        {
            numbers.instead = Some(instead(numbers.place, &mut binder.desk));
        }
    }
}

/// A JSON row that is being read, and the first byte and number of its first line that has no account.
pub(super) struct JsonFeed {
    json: Json,
    line: (usize, u64),
}

impl JsonFeed {
    pub(super) fn new(json: Json, row: Row<'_>) -> Self {
        Self { json, line: (0, row.number) }
    }

    /// Reads the next short value of the row. Returns false once there is none.
    pub(super) fn read_on(&mut self, text: &str, binder: &mut Binder) -> bool {
        let Some((span, Contents { mut found, mut used })) = self.json.next(text, &mut binder.desk) else {
            account_lines(text, &mut self.line, text.len() + 1, Role::Text, binder);
            return false;
        };
        used.iter_mut().for_each(|used| {
            *used = used.start.saturating_sub(span.start)..used.end.saturating_sub(span.start)
        });
        while let Some((left, why)) = unread::unused_marks(&text[span.clone()], &mut used) {
            found.push((span.start + left.start..span.start + left.end, Found::Skipped(why)));
            used.push(0..left.end);
        }
        found.sort_by_key(|(span, _)| span.start);
        for (span, found) in found {
            account_lines(text, &mut self.line, span.start, Role::Text, binder);
            let (row, within) = self.json.row(text, span.clone(), &found);
            if let Found::Skipped(why) = found {
                account_lines(text, &mut self.line, span.start + 1, Role::Doubtful, binder);
                binder.skip(row, (within, why));
            } else {
                let role = if matches!(found, Found::Bare(..)) { Role::Scores } else { Role::Marks };
                account_lines(text, &mut self.line, span.end, role, binder);
                binder.forget_facts();
                binder.take_row(row, found.alone(), None);
            }
        }
        true
    }
}

/// Gives a role to each line of JSON that ends before byte `end`. Any but text also goes to the line that holds it.
pub(super) fn account_lines(
    text: &str,
    line: &mut (usize, u64),
    end: usize,
    role: Role,
    binder: &mut Binder,
) {
    let reason = match role {
        Role::Marks => "a game in JSON",
        Role::Scores => "scores in JSON",
        Role::Doubtful => "JSON that could be a game, but was not read",
        _ => "JSON with no game in it",
    };
    while let Some(rest) = text.get(line.0..).filter(|_| line.0 < end && binder.wants_accounts()) {
        let length = match memchr::memchr(b'\n', &rest.as_bytes()[..rest.len().min(end - line.0)]) {
            Some(length) => length,
            None if role != Role::Text || end > text.len() => rest.find('\n').unwrap_or(rest.len()),
            None => break,
        };
        if !rest[..length].trim().is_empty() {
            binder.account(Row::plain(&rest[..length], line.1), role, reason);
        }
        *line = (line.0 + length + 1, line.1 + 1);
    }
}
