//! The rows that layouts are tried on.

use super::header::Header;
use crate::Options;
use crate::sheet::source::cells::{Cell, cell};
use crate::sheet::source::{Form, Row};
use crate::sheet::text::chat::is_rule;

/// The most games in one row. Each one's card keeps the whole row, to show its faults in.
pub(crate) const MOST_GAMES_A_ROW: usize = 256;

/// The rows that layouts are tried on, and the header above them.
pub(crate) struct Block<'a> {
    pub(crate) rows: &'a [Row<'a>],
    pub(crate) header: Option<&'a Header>,
    pub(crate) options: Options,
    pub(crate) in_workbook: bool,
    /// The cells of each row, if there is a header. A row that is not one of the table's has none.
    pub(crate) cells: Vec<Vec<Cell>>,
}

impl<'a> Block<'a> {
    pub(crate) fn new(
        rows: &'a [Row<'a>],
        header: Option<&'a Header>,
        options: Options,
        in_workbook: bool,
    ) -> Self {
        let split = |header: &Header, row: &Row<'_>| {
            let mut cells = Vec::new();
            if row.form == Form::Plain && !is_rule(row.text) {
                header.split(row.text, &mut cells);
            }
            if cells.len() > 1 { cells } else { Vec::new() }
        };
        let cells =
            header.map(|header| rows.iter().map(|row| split(header, row)).collect()).unwrap_or_default();
        Self { rows, header, options, in_workbook, cells }
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> &'a str {
        &self.rows[row].text[cell(&self.cells[row], column)]
    }

    /// The cells of a column, in the rows that are the table's.
    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.table_rows().map(move |row| self.cell(row, column))
    }

    pub(crate) fn table_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&row| !self.cells[row].is_empty())
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Whether at least three in four of a column's filled cells pass `test`, and there are some.
    pub(crate) fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let filled = self.column(column).filter(|text| !text.is_empty());
        let passed = filled.clone().filter(|text| test(text)).count();
        passed > 0 && 4 * passed >= 3 * filled.count()
    }
}
