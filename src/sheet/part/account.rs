//! How each line was read, and why.

use std::sync::Arc;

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
    pub(crate) columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) header: String,
    pub(crate) role: &'static str,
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

    /// Why it was taken so.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// For a table's header, each column's header and role, such as `name`, `marks`, `total` or `ignore`.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.columns.iter().map(|column| (column.header.as_str(), column.role))
    }
}
