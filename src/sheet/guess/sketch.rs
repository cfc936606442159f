//! A description that is still being worked out.

use super::block::Block;
use crate::Error;
use crate::sheet::read::Support;
use crate::sheet::read::table::TableReader;
use crate::sheet::read::table::groups::{Group, groups};
use crate::sheet::table::{Column, ColumnRole, Table};
use crate::sheet::text::column_heading::{Heading, occasion};
use crate::sheet::text::kinds::kind_mentioned_in;

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    pub(super) block: &'a Block<'a>,
    /// A column is `None` until it has a role.
    columns: Vec<Option<Column>>,
    /// The description's other keys.
    pub(super) table: Table,
    pub(super) support: Support,
    pub(super) notes: Vec<Note>,
}

/// A note about something that the guess could not settle, and the column that it concerns.
pub(crate) type Note = (usize, Error);

/// A finished guess.
pub(super) struct Guess {
    pub(super) reader: TableReader,
    pub(super) support: Support,
    pub(super) notes: Vec<Note>,
}

impl<'a> Sketch<'a> {
    /// A sketch with only the roles from `--column`. A `total` is left for later, because without marks beside it,
    /// it is a score.
    pub(super) fn new(block: &'a Block<'a>, support: Support) -> Self {
        let given = |column: usize| block.header.given.get(column)?.filter(|role| *role != ColumnRole::Total);
        let columns = (0..block.width()).map(|column| given(column).map(Column::unheaded)).collect();
        Self { block, columns, table: Table::default(), support, notes: Vec::new() }
    }

    /// Gives a column its role, unless it has one.
    pub(super) fn set(&mut self, column: usize, role: ColumnRole) -> &mut Column {
        self.columns.resize(self.columns.len().max(column + 1), None);
        self.columns[column].get_or_insert_with(|| Column::unheaded(role))
    }

    /// The same for a column of whole games or scores, whose header may give their date or their kind.
    pub(super) fn set_game(&mut self, column: usize, role: ColumnRole) -> &mut Column {
        let header = self.block.header;
        let dated = occasion(header.text(column))
            .filter(|_| matches!(header.heading(column), Heading::Game(Some(_))));
        let described = self.set(column, role);
        described.kind = kind_mentioned_in(header.text(column));
        if let Some((date, game)) = dated {
            (described.date, described.game) = (Some(date.to_owned()), game);
        }
        described
    }

    pub(super) fn role(&self, column: usize) -> Option<ColumnRole> {
        Some(self.columns.get(column)?.as_ref()?.role)
    }

    pub(super) fn has(&self, role: ColumnRole) -> bool {
        self.columns.iter().flatten().any(|column| column.role == role)
    }

    /// Whether a column says whose its games are.
    pub(super) fn has_named_columns(&self) -> bool {
        self.columns.iter().flatten().any(|column| column.name.is_some())
    }

    /// Those of the given columns that have no role yet.
    pub(super) fn free(&self, among: impl IntoIterator<Item = usize>) -> Vec<usize> {
        among.into_iter().filter(|&column| self.columns.get(column).is_some_and(Option::is_none)).collect()
    }

    pub(super) fn all_free(&self) -> Vec<usize> {
        self.free(0..self.columns.len())
    }

    /// The first of some columns that has this heading and no role yet.
    pub(super) fn find(&self, among: impl IntoIterator<Item = usize>, heading: Heading) -> Option<usize> {
        self.free(among).into_iter().find(|&column| self.block.heading(column) == heading)
    }

    /// The groups that its roles make so far.
    pub(super) fn groups(&self) -> Result<Vec<Group>, Error> {
        // Sums are set apart from other columns, so that they stay with the games before them.
        let stand_in =
            |column| if self.block.heading(column).is_sum() { ColumnRole::Note } else { ColumnRole::Ignore };
        groups(&self.describe(stand_in).columns)
    }

    /// The description, in which each column with no role has `otherwise`.
    pub(super) fn describe(&self, otherwise: impl Fn(usize) -> ColumnRole) -> Table {
        let last_row = &self.block.header.last_row;
        let mut columns: Vec<Column> = Vec::new();
        for (place, column) in self.columns.iter().enumerate() {
            let header = last_row.get(place).cloned().unwrap_or_else(|| Some(String::new()));
            columns.push(Column {
                header,
                ..column.clone().unwrap_or_else(|| Column::unheaded(otherwise(place)))
            });
        }
        while columns.len() > self.block.header.width()
            && columns.pop_if(|last| !last.role.is_read()).is_some()
        {}
        Table { columns, ..self.table.clone() }
    }

    /// Gives every other column its role.
    pub(super) fn finish(mut self) -> Result<Guess, Error> {
        self.add_labels()?;
        self.add_sums()?;
        self.add_the_rest();
        let reader =
            TableReader::new(self.describe(|_| ColumnRole::Ignore), self.block.header.cutter.clone(), true)?;
        Ok(Guess { reader, support: self.support, notes: self.notes })
    }
}
