//! Takes one row through a layout to the binder, with the bytes of it that a table's columns account for.

use std::collections::HashMap;
use std::ops::Range;

use super::bind::Binder;
use super::excerpt::Excerpt;
use super::found::{Found, Founds};
use super::guess::profile::ColumnRole;
use super::layout::common::{Layout, read_row};
use super::read::json::{Contents, Json};
use super::read::lines::Lines;
use super::source::Row;
use super::{kinds, unread};
use crate::Role;
use crate::notation::leaves::bare_length;
use crate::notation::lexer::is_separator;
use crate::notation::word::words;
use crate::sheet::source::cells::Cell;

/// Buffers for one row.
pub(super) struct Feed {
    cells: Vec<Cell>,
    /// `None` if no books are kept.
    used: Option<Vec<Range<usize>>>,
    /// Those of all rows so far by their lines, if they are wanted.
    pub(super) excerpts: Option<HashMap<u64, Excerpt>>,
}

impl Feed {
    pub(super) fn new(wants_excerpts: bool) -> Self {
        Self { cells: Vec::new(), used: Some(Vec::new()), excerpts: wants_excerpts.then(HashMap::new) }
    }

    pub(super) fn for_trial() -> Self {
        Self { cells: Vec::new(), used: None, excerpts: None }
    }

    /// Reads a row under a layout whose columns have these `roles`. Returns false if it is none of that layout's.
    pub(super) fn read(
        &mut self,
        layout: &dyn Layout,
        roles: &[ColumnRole],
        row: Row<'_>,
        binder: &mut Binder,
    ) -> bool {
        let found = read_row(layout, row, &mut self.cells, &mut binder.desk);
        // A row of a table that has only one cell is a line.
        let is_line = !roles.is_empty() && self.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        if is_line && matches!(found[..], [Found::Text(_)]) {
            return false;
        }
        self.bind(layout, roles, row, found, binder)
    }

    /// Reads a row that is plainly a line of notation, or else returns false.
    #[inline(always)]
    pub(super) fn read_plain(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) -> bool {
        binder.join(row) || {
            let found = lines.read_plain(row, &mut binder.desk);
            self.bind(lines, &[], row, found, binder)
        }
    }

    pub(super) fn read_lines(&mut self, lines: &Lines, row: Row<'_>, binder: &mut Binder) {
        // Several lines only looked like one quoted cell.
        for (text, number) in
            row.text.split('\n').zip(row.number..).filter(|(text, _)| !text.chars().all(is_separator))
        {
            let row = Row::plain(text, number);
            let _ = binder.join(row) || self.read(lines, &[], row, binder);
        }
    }

    #[inline(always)]
    fn bind(
        &mut self,
        layout: &dyn Layout,
        roles: &[ColumnRole],
        row: Row<'_>,
        mut found: Founds,
        binder: &mut Binder,
    ) -> bool {
        if let Some(excerpts) = &mut self.excerpts {
            excerpts.insert(row.number, Excerpt::of(row.text, &found, layout, &self.cells, roles));
        }
        let (mut has_marks, mut has_figures) = (false, false);
        for found in &mut found {
            has_marks |=
                matches!(found, Found::Game(..) | Found::Turn(..) | Found::Numbers(_) | Found::Leaves(..));
            has_figures |= matches!(found, Found::Figures(..) | Found::Bare(..) | Found::Unplaced(_));
            if let Found::Numbers(numbers) = found
                && !binder.are_plainly_totals(row, numbers)
            {
                numbers.instead = Some(layout.instead(row, &self.cells, numbers.place, &mut binder.desk));
            }
        }
        if let Some(plan) = layout.plan().filter(|_| (has_marks || has_figures) && binder.wants_figures()) {
            plan.post(row, &self.cells, &mut found);
        }
        let mut beside = None;
        if let Some(used) = &mut self.used {
            kinds::give(
                row,
                layout.header().map(|header| (header, &self.cells[..], roles)),
                &mut found,
                &mut binder.desk,
            );
            used.clear();
            if !roles.is_empty() && (has_marks || has_figures) {
                beside = use_cells(row.text, &self.cells, roles, has_marks, used);
            }
        }
        let is_taken = !found.is_empty() && binder.take_row(row, found, self.used.as_mut());
        let is_unused = |cell: &Cell| self.used.iter().flatten().all(|used| !used.contains(&cell.start));
        if let Some(left) = beside.filter(|(cell, _)| is_unused(cell)) {
            binder.skip(row, left);
        }
        is_taken
    }
}

/// Adds the cells that their columns account for. Gives any other that is a frame next to a game's frames.
#[inline(never)]
fn use_cells(
    text: &str,
    cells: &[Cell],
    roles: &[ColumnRole],
    has_marks: bool,
    used: &mut Vec<Range<usize>>,
) -> Option<unread::LeftOver> {
    let (role, mut beside, mut run) =
        (|column: usize| roles.get(column).copied().unwrap_or(ColumnRole::Loose), None, None);
    let is_frame = |(cell, role): &(&Cell, &ColumnRole)| matches!(role, ColumnRole::Marks) && cell.len() < 16;
    let mut column = 0;
    while let Some(cell) = cells.get(column) {
        // Frames stand side by side, and are taken together.
        let frames = cells.iter().zip(roles).skip(column).take_while(is_frame).count();
        let is_used = match role(column) {
            _ if frames > 0 => has_marks,
            ColumnRole::Marks => {
                has_marks
                    && words(text, cell.clone()).map(|word| bare_length(word.text, |_| true)).sum::<usize>()
                        < 12
            }
            ColumnRole::Game => false,
            ColumnRole::Leave => !text[cell.clone()].contains(['X', 'x']),
            ColumnRole::Name | ColumnRole::Loose => {
                let is_after =
                    column > 0 && role(column - 1) == ColumnRole::Marks && role(column) == ColumnRole::Loose;
                if has_marks && (is_after || role(column + 1) == ColumnRole::Marks) {
                    beside = beside.or_else(|| unread::frame_beside(text, cell.clone(), is_after));
                }
                false
            }
            // A value is short, and several side by side are no frames. Anything longer could hold a game.
            _ => cell.len() < 5 || !text[cell.clone()].contains(['X', 'x', '/', ' ', '-']),
        };
        if is_used {
            run.get_or_insert(cell.start);
        } else if let Some(start) = run.take() {
            used.push(start..cells[column - 1].end);
        }
        column += frames.max(1);
    }
    used.extend(run.zip(cells.last()).map(|(start, last)| start..last.end));
    beside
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
        Role::Doubtful => "JSON that could be bowling, and was not read",
        _ => "JSON that holds no marks",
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
