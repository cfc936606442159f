//! How each line was read, and why.

use std::sync::Arc;

use crate::sheet::table::{ColumnRole, Table};

/// What a line of a sheet holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A game or part of one, refused or not.
    Marks,
    /// The running totals, or the total, of a game.
    Totals,
    /// Scores that have no marks.
    Scores,
    /// A series, team or handicap total.
    Sum,
    /// Column headers.
    Header,
    /// A bowler's name alone.
    Name,
    /// A title, date, rule, comment or chat.
    Text,
    /// Something that may have been meant as a game, and was not read. It is also refused as `skipped`.
    Doubtful,
}

impl Role {
    /// The name that scripts can rely on, such as `marks`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Marks => "marks",
            Self::Totals => "totals",
            Self::Scores => "scores",
            Self::Sum => "sum",
            Self::Header => "header",
            Self::Name => "name",
            Self::Text => "text",
            Self::Doubtful => "doubtful",
        }
    }
}

/// How one line or row that is not blank was read.
///
/// ```
/// use tenpin::{Hints, Options, Part, Role, Sheet};
///
/// let text = "Week 3\nAnn: X 5/ 9-\n     20 39 48\n";
/// let mut sheet = Sheet::with_hints(text.as_bytes(), Options::new(), Hints::new().accounts(true));
/// let mut roles = Vec::new();
/// while let Some(part) = sheet.next() {
///     if let Part::Account(account) = part? {
///         roles.push(account.role());
///     }
/// }
/// assert_eq!(roles, [Role::Text, Role::Marks, Role::Totals]);
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub(crate) worksheet: Option<Arc<str>>,
    pub(crate) line: u64,
    pub(crate) text: String,
    pub(crate) role: Role,
    pub(crate) reason: String,
    pub(crate) header: Option<HeaderAccount>,
}

/// How the table under a header is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeaderAccount {
    pub(crate) table: Table,
    /// The first value in each column.
    pub(crate) samples: Vec<String>,
    /// If the table could not be worked out, the columns that could hold games.
    pub(crate) open: Option<Vec<usize>>,
    /// Whether tenpin wrote the table. If so, fixed rules read it, and `table` is only for display.
    pub(crate) is_own_output: bool,
}

impl Account {
    /// The worksheet, for a row of a workbook.
    pub fn worksheet(&self) -> Option<&str> {
        self.worksheet.as_deref()
    }

    /// The line or spreadsheet row, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line itself. A workbook's row has tabs between its cells.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it holds.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Why it was read that way.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// For a table's header, each column's header and role, such as `name`, `marks`, `total` or `ignore`.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.numbered_columns().map(|(_, header, role)| (header, role))
    }

    /// For a table's header, the description that its rows are read by, whether that was given or guessed.
    pub fn table(&self) -> Option<&Table> {
        self.header
            .as_ref()
            .filter(|header| header.open.is_none() && !header.is_own_output)
            .map(|header| &header.table)
    }

    /// The same as `columns`, each with its number from 1. Those with no header and nothing in them are left out.
    pub(crate) fn numbered_columns(&self) -> impl Iterator<Item = (usize, &str, &'static str)> {
        self.header.iter().flat_map(|HeaderAccount { table, samples, .. }| {
            samples.iter().enumerate().filter_map(move |(column, sample)| {
                let header =
                    table.columns.get(column).and_then(|column| column.header.as_deref()).unwrap_or_default();
                let role = table.role(column);
                let is_shown = role.is_read() || !header.is_empty() || !sample.is_empty();
                is_shown.then(|| (column + 1, header, broad_role(role)))
            })
        })
    }
}

/// A role as `tenpin read` shows it, which does not tell the ways of writing marks apart.
fn broad_role(role: ColumnRole) -> &'static str {
    match role {
        ColumnRole::Frame | ColumnRole::Ball | ColumnRole::MarksOrScore => "marks",
        ColumnRole::FrameNumber => "frame",
        ColumnRole::BallNumber => "ball",
        ColumnRole::HandicapTotal => "sum",
        ColumnRole::Blind | ColumnRole::Present => "status",
        ColumnRole::Note => "ignore",
        role => role.code(),
    }
}
