//! Finds the tables that the user has described.

use super::read::table::groups::groups;
use super::read::table::{TableReader, is_same_text, plain_chars};
use super::source::aligned::stretches;
use super::source::cells::{Cell, Delimiter, RowCutter, filled};
use super::table::{Column, ColumnRole, Table};
use crate::{Error, ErrorKind};

/// A description whose roles are known to make games.
#[derive(Clone, Debug)]
pub(crate) struct Described {
    pub(crate) table: Table,
    /// The letters and digits of its headers. Comparing these rules out nearly every other row quickly.
    key: String,
}

fn key_of(text: &str) -> impl Iterator<Item = char> {
    plain_chars(text).filter(|c| c.is_alphanumeric())
}

impl Described {
    pub(crate) fn new(table: Table) -> Result<Self, Error> {
        groups(&table.columns)?;
        let is_headed = |column: &Column| column.header.is_some();
        if table.columns.iter().skip_while(|column| !is_headed(column)).any(|column| !is_headed(column)) {
            let error = Error::from(ErrorKind::BadConfig)
                .because("a column has no `header`, but the one before it has");
            return Err(error.with_help(r#"write `header = ""` for a blank one"#));
        }
        let headers = table.columns.iter().filter_map(|column| column.header.as_deref());
        Ok(Self { key: headers.flat_map(key_of).collect(), table })
    }

    /// This description with the roles from `--column` applied. Returns `None` if it then holds no game, so that
    /// the table is guessed instead.
    pub(crate) fn overruled_by(&self, given: &[(ColumnRole, String)]) -> Option<Self> {
        let mut table = self.table.clone();
        let role_of = |(column, number): (&Column, usize)| {
            let is_called = |called: &str| {
                called == format!("#{number}")
                    || column.header.as_ref().is_some_and(|header| is_same_text(header, called))
            };
            given.iter().rfind(|(_, called)| is_called(called)).map(|(role, _)| *role)
        };
        let roles: Vec<Option<ColumnRole>> = table.columns.iter().zip(1..).map(role_of).collect();
        for (column, &role) in table.columns.iter_mut().zip(&roles) {
            // A role that the user gave to one column is taken away from the others.
            let role = role.or(roles.contains(&Some(column.role)).then_some(ColumnRole::Ignore));
            if let Some(role) = role.filter(|&role| role != column.role) {
                *column = Column { header: column.header.take(), ..Column::unheaded(role) };
            }
        }
        Self::new(table).ok()
    }

    /// A reader for the rows below `text`, if `text` has exactly this description's headers.
    pub(super) fn under(&self, text: &str, in_workbook: bool) -> Option<TableReader> {
        if !self.table.has_header() || !key_of(text).eq(self.key.chars()) {
            return None;
        }
        let headers: Vec<&str> =
            self.table.columns.iter().filter_map(|column| column.header.as_deref()).collect();
        Delimiter::candidates(in_workbook).iter().find_map(|&delimiter| {
            let cells = match delimiter {
                Delimiter::Spaces => spaced_cells(text, &headers)?,
                _ => split(delimiter, text),
            };
            // The table may begin further right, as it does after Markdown's first bar.
            let blanks = cells.iter().take_while(|cell| cell.is_empty()).count();
            let indent = blanks.checked_sub(headers.iter().take_while(|header| header.is_empty()).count())?;
            let (texts, mut wanted) =
                (cells[indent..].iter().map(|cell| delimiter.text(&text[cell.clone()])), headers.iter());
            let are_same = texts.into_iter().all(|text| is_same_text(&text, wanted.next().unwrap_or(&"")));
            (are_same && wanted.all(|header| header.is_empty()))
                .then(|| self.reader(indent, RowCutter::under(delimiter, text, &cells)))?
        })
    }

    /// A note for a table that has nearly all of this description's headers, since the user may think that the
    /// description was used.
    pub(super) fn near_miss(&self, headers: &[String]) -> Option<Error> {
        let described = || {
            self.table
                .columns
                .iter()
                .filter_map(|column| column.header.as_deref())
                .filter(|wanted| !wanted.is_empty())
        };
        let is_there = |wanted: &&str| headers.iter().any(|header| is_same_text(header, wanted));
        let (shared, all) = (described().filter(is_there).count(), described().count());
        if all < 2 || all.max(headers.iter().filter(|header| !header.is_empty()).count()) > shared + 1 {
            return None;
        }
        let why = match described().find(|wanted| !is_there(wanted)) {
            Some(lacking) => {
                format!(
                    "a description almost matches this table, but it has the header `{lacking:.40}` and the table does not"
                )
            }
            None => "a description almost matches this table, but their columns differ".to_owned(),
        };
        Some(Error::from(ErrorKind::BadHint).because(why).with_help(
            "the description was not used; make its headers match the table's, or add one for this table",
        ))
    }

    /// The reader of a table that has no header, if `text` could be one of its rows.
    pub(super) fn beginning_with(&self, text: &str, in_workbook: bool) -> Option<TableReader> {
        let columns = self.table.columns.len();
        Delimiter::candidates(in_workbook).iter().filter(|_| !self.table.has_header()).find_map(
            |&delimiter| {
                let cells =
                    if delimiter == Delimiter::Spaces { stretches(text, 2) } else { split(delimiter, text) };
                let indent = usize::from(delimiter == Delimiter::Bar && cells.first()?.is_empty());
                let is_row = match delimiter {
                    Delimiter::Spaces => cells.len() == columns,
                    _ => filled(&cells) > 1 && (cells.len() >= columns || 2 * filled(&cells) > columns),
                };
                is_row.then(|| self.reader(indent, RowCutter::under(delimiter, text, &cells)))?
            },
        )
    }

    fn reader(&self, indent: usize, cutter: RowCutter) -> Option<TableReader> {
        let mut table = self.table.clone();
        table.columns.splice(0..0, vec![Column::new("", ColumnRole::Ignore); indent]);
        TableReader::new(table, cutter, false).ok()
    }
}

fn split(delimiter: Delimiter, text: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    delimiter.split(text, &mut cells);
    cells
}

/// Where each of these headers stands in a line that has only spaces between its words.
fn spaced_cells(text: &str, headers: &[&str]) -> Option<Vec<Cell>> {
    let mut words = stretches(text, 1).into_iter().peekable();
    let mut cells: Vec<Cell> = Vec::new();
    for header in headers {
        let after_last = cells.last().map_or(0, |last| last.end);
        let start = if header.is_empty() { after_last } else { words.peek()?.start };
        let mut cell = start..start;
        while !is_same_text(&text[cell.clone()], header) {
            cell.end = words.next()?.end;
        }
        cells.push(cell);
    }
    words.next().is_none().then_some(cells)
}
