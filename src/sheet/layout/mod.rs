//! The ways that a sheet can set out its games. To add one, write its file and list it in [`KINDS`].

mod across;
mod bowlers;
mod chat;
mod down;
mod figures;
pub(super) mod json;
mod lines;
mod scores;
mod turns;
mod unplaced;
mod whole;

pub(super) use self::chat::{boxed_name, may_be_name, name_alone};
pub(super) use self::lines::Lines;
use super::account::Role;
use super::bind::Binder;
use super::cells::{Cell, Delimiter, cell, filled};
use super::header::Header;
use super::plan::Plan;
use super::source::{Form, Row};
use crate::{Card, Error, ErrorKind, Options};

/// A way of reading rows, with its columns placed.
pub(super) trait Layout: Send + Sync {
    /// Tells `out` what the row holds, or returns false and tells it nothing. `cells` is room to split the row in.
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool;

    fn header(&self) -> Option<&Header> {
        None
    }

    /// Where its rows have a night's figures.
    fn plan(&self) -> Option<&Plan> {
        None
    }

    /// What a column holds, as `tenpin read` names it.
    fn role(&self, _column: usize) -> &'static str {
        "ignore"
    }

    /// Anything about its columns that the evidence left open.
    fn doubt(&self) -> Option<Error> {
        None
    }

    /// The points that each row earns for standing where header words say. A finished game earns 6.
    fn worth_of_header(&self) -> usize {
        0
    }

    fn worth_of_unfinished(&self) -> usize {
        2
    }
}

pub(super) type Proposals = Vec<Box<dyn Layout>>;

pub(super) struct Kind {
    pub(super) name: &'static str,
    /// Each way in which the block could be laid out so. The games that they give decide among them.
    pub(super) propose: fn(&Block<'_>) -> Proposals,
}

/// Of two that have the same evidence, the earlier is taken. `lines` is always tried, and needs no proposing.
pub(super) const KINDS: [Kind; 8] = [
    Kind { name: "across", propose: across::propose },
    Kind { name: "whole", propose: whole::propose },
    Kind { name: "bowlers", propose: bowlers::propose },
    Kind { name: "down", propose: down::propose },
    Kind { name: "turns", propose: turns::propose },
    Kind { name: "scores", propose: scores::propose },
    Kind { name: "unplaced", propose: unplaced::propose },
    Kind { name: "lines", propose: |_| Vec::new() },
];

/// The most games in one row. Each one's card keeps the whole row, to show its faults in.
const MOST_GAMES_A_ROW: usize = 256;

/// The rows that layouts are tried on, and the header above them.
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row<'a>],
    pub(super) header: Option<&'a Header>,
    pub(super) options: Options,
    in_workbook: bool,
    /// The cells of each row, if there is a header. A row that is not one of the table's has none.
    cells: Vec<Vec<Cell>>,
}

impl<'a> Block<'a> {
    pub(super) fn new(
        rows: &'a [Row<'a>],
        header: Option<&'a Header>,
        options: Options,
        in_workbook: bool,
    ) -> Self {
        let split = |header: &Header, row: &Row<'_>| {
            let mut cells = Vec::new();
            if row.form == Form::Plain && !chat::is_rule(row.text) {
                header.split(row.text, &mut cells);
            }
            if cells.len() > 1 { cells } else { Vec::new() }
        };
        let cells =
            header.map(|header| rows.iter().map(|row| split(header, row)).collect()).unwrap_or_default();
        Self { rows, header, options, in_workbook, cells }
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &'a str {
        &self.rows[row].text[cell(&self.cells[row], column)]
    }

    /// The cells of a column, in the rows that are the table's.
    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.table_rows().map(move |row| self.cell(row, column))
    }

    pub(super) fn table_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&row| !self.cells[row].is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.cells.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Whether at least three in four of a column's filled cells pass `test`, and there are some.
    pub(super) fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let filled = self.column(column).filter(|text| !text.is_empty());
        let passed = filled.clone().filter(|text| test(text)).count();
        passed > 0 && 4 * passed >= 3 * filled.count()
    }

    /// A card that holds only `text`, to try a reading on.
    fn card(&self, text: &str) -> Card {
        let mut card = Card::blank(self.options);
        card.reset(text, 1);
        card
    }
}

/// What every table makes of a row before it looks for marks.
enum Opened {
    /// It has been accounted for.
    Done,
    /// It is no row of this table.
    Foreign,
    Cells,
}

/// Splits a table's row, and deals with those that hold no figures: rules, comments, names alone, and broken CSV.
fn open_row(header: &Header, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> Opened {
    header.split(row.text, cells);
    let first = cells.first().map_or("", |first| &row.text[first.clone()]);
    // `# 1` may be a row's number, and `#1 fan` its name.
    let is_comment = row.text.starts_with('#') && (cells.len() < header.width || !chat::is_numbered(first));
    if let (Form::Unclosed(quote), Delimiter::Csv(_)) = (row.form, header.delimiter) {
        let error =
            Error::from(ErrorKind::UnclosedQuote).because("this quote opens a cell that does not end");
        out.refuse(row, quote as usize..quote as usize + 1, error.with_help("close the quote, or delete it"));
    } else if row.text.starts_with("## ") || row.text.starts_with("###") {
        return Opened::Foreign;
    } else if is_comment && first != super::source::UNSAVED && !super::bind::is_error_value(first) {
        out.account(row, Role::Text, "a comment");
    } else if !row.text.ends_with(|c: char| c.is_ascii_alphanumeric()) && chat::is_rule(row.text) {
        return Opened::Foreign;
    } else if filled(cells) > 1
        && (header.delimiter != Delimiter::Bar || header.width < 4 || chat::boxed_name(row.text).is_none())
    {
        return Opened::Cells;
    } else if let Some(name) = cells
        .iter()
        .find(|cell| !cell.is_empty())
        .and_then(|only| chat::name_in_table(&row.text[only.clone()]))
        .filter(|_| chat::boxed_name(row.text).is_none())
    {
        let mut unescaped = String::new();
        header.delimiter.unescape(name, &mut unescaped);
        out.name(row, &unescaped, false);
    } else {
        return if cells.len() > 1 && chat::boxed_name(row.text).is_none() {
            Opened::Cells
        } else {
            Opened::Foreign
        };
    }
    Opened::Done
}

/// Returns from a layout's `read` unless the row has cells for it to read.
macro_rules! open {
    ($header:expr, $row:expr, $cells:expr, $out:expr) => {
        match super::open_row($header, $row, $cells, $out) {
            super::Opened::Done => return true,
            super::Opened::Foreign => return false,
            super::Opened::Cells => {}
        }
    };
}
use open;
