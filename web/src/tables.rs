//! A sheet's tables as rows of cells, so that the user can say what each column holds.

use std::collections::HashMap;

use serde::Serialize;
use tenpin::{Account, Column, ColumnRole, Listed, Part, Role, Status, Table};

use crate::input::Input;
use crate::job::Job;
use crate::report::place;
use crate::workbook;

/// More than these would be slow to draw, and a description holds for the rest as well.
const MOST_TABLES: usize = 20;
const MOST_ROWS: usize = 60;
const MOST_COLUMNS: usize = 100;

/// In the order in which the reader tries them.
const SEPARATORS: [u8; 4] = *b"\t|;,";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tables<'a> {
    tables: Vec<ShownTable>,
    worksheets: Vec<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ShownTable {
    place: String,
    /// How it is read now. If it was not read as a table, every column is left out.
    description: Table,
    has_header: bool,
    rows: Vec<ShownRow>,
    row_count: usize,
    #[serde(skip)]
    separator: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownRow {
    cells: Vec<String>,
    /// The games that were read in it, in words.
    games: String,
    #[cfg_attr(test, ts(type = "LineRecord[\"role\"]"))]
    role: &'static str,
}

pub(crate) fn of<'a>(job: &Job<'_>, input: &Input<'a>, is_workbook: bool) -> Tables<'a> {
    let games = job.games_of(input);
    let mut by_line: HashMap<_, Vec<Listed<'_>>> = HashMap::new();
    for game in games.iter() {
        by_line.entry((game.worksheet(), game.line())).or_default().push(game);
    }
    let mut tables: Vec<ShownTable> = Vec::new();
    // The table that the next row is in, and its worksheet.
    let mut current: Option<(usize, Option<String>)> = None;
    for part in input.read().flatten() {
        let Part::Account(account) = part else { continue };
        current = current.filter(|(_, worksheet)| worksheet.as_deref() == account.worksheet());
        let is_in_table = current.as_ref().is_some_and(|(nth, _)| tables[*nth].takes(&account));
        let new = ShownTable::under_header(&account);
        let is_header = new.as_ref().is_some_and(|table| table.has_header);
        if let Some(new) = new.or_else(|| ShownTable::from_row(&account).filter(|_| !is_in_table)) {
            let nth = tables.iter().position(|old| old.is_like(&new)).unwrap_or(tables.len());
            if nth == MOST_TABLES {
                break;
            } else if nth == tables.len() {
                tables.push(new);
            }
            current = Some((nth, account.worksheet().map(Into::into)));
        } else if !is_in_table {
            continue;
        }
        if let Some((nth, _)) = current.as_ref().filter(|_| !is_header) {
            let games = by_line.get(&(account.worksheet(), account.line()));
            tables[*nth].add_row(&account, games.map_or(&[], Vec::as_slice));
        }
    }
    tables.retain(|table| table.row_count > 0);
    let worksheets = if is_workbook { workbook::worksheets(input.text) } else { Vec::new() };
    Tables { tables, worksheets: worksheets.into_iter().map(|(name, _)| name).collect() }
}

impl ShownTable {
    fn new(account: &Account, description: Table, separator: Option<u8>) -> Option<Self> {
        let has_text = |column: &Column| column.header.as_ref().is_some_and(|header| !header.is_empty());
        (2..=MOST_COLUMNS).contains(&description.columns.len()).then(|| Self {
            place: place(account.worksheet(), account.line()),
            has_header: description.columns.iter().any(has_text),
            description,
            rows: Vec::new(),
            row_count: 0,
            separator,
        })
    }

    /// The table that the reader has found at this line, whether or not it could work it out.
    fn under_header(account: &Account) -> Option<Self> {
        let separator = separator_of(account.text());
        if let Some(table) = account.table() {
            return Self::new(account, table.clone(), separator);
        }
        let found: Vec<(&str, &str)> = account.columns().collect();
        let headers = match separator {
            Some(_) if !found.is_empty() => cells(account.text(), separator, 0),
            _ => found.iter().map(|(header, _)| (*header).to_owned()).collect(),
        };
        let column = |header: &String| {
            let role = found.iter().find(|(found, _)| found == header).map(|(_, role)| *role);
            Column::new(header, serde_json::from_value(role.into()).unwrap_or_default())
        };
        Self::new(account, Table::new(headers.iter().map(column)), separator)
    }

    /// A table with no header, if this line has cells and a number.
    fn from_row(account: &Account) -> Option<Self> {
        let (text, separator) = (account.text(), separator_of(account.text()));
        let is_prose = account.role() == Role::Text && (text.contains(", ") || separator.is_none());
        let is_game_line = account.role() != Role::Doubtful && text.contains(": ");
        if is_prose || is_game_line || !text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let columns = vec![Column::unheaded(ColumnRole::Ignore); cells(text, separator, 0).len()];
        Self::new(account, Table::new(columns), separator)
    }

    fn takes(&self, account: &Account) -> bool {
        let count = cells(account.text(), self.separator, self.description.columns.len()).len();
        count > 1 && (self.has_header || count == self.description.columns.len())
    }

    /// Whether one description would cover both.
    fn is_like(&self, other: &Self) -> bool {
        let headers = |table: &Self| -> Vec<String> {
            let columns = table.description.columns.iter();
            columns.map(|column| column.header.clone().unwrap_or_default().to_lowercase()).collect()
        };
        headers(self) == headers(other)
    }

    fn add_row(&mut self, account: &Account, games: &[Listed<'_>]) {
        self.row_count += 1;
        if self.rows.len() < MOST_ROWS {
            let cells = cells(account.text(), self.separator, self.description.columns.len());
            self.rows.push(ShownRow { cells, games: in_words(games), role: account.role().code() });
        }
    }
}

fn separator_of(line: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|separator| line.as_bytes().contains(separator))
}

/// The cells of a line, only to show them. With no separator, they are its words if it has `expected` of those.
fn cells(line: &str, separator: Option<u8>, expected: usize) -> Vec<String> {
    let Some(separator) = separator else {
        let gap = if line.split_whitespace().count() == expected { " " } else { "  " };
        return line.split(gap).map(str::trim).filter(|cell| !cell.is_empty()).map(Into::into).collect();
    };
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).delimiter(separator).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// Such as `Ann: 150, 161, 130 (blind)`.
fn in_words(games: &[Listed<'_>]) -> String {
    let score = |game: &Listed<'_>| match (game.score(), game.status()) {
        (Some(score), Status::Bowled) => score.to_string(),
        (Some(score), status) => format!("{score} ({})", status.code()),
        (None, status) => status.code().to_owned(),
    };
    let of_bowler = |games: &[Listed<'_>]| {
        let scores: Vec<String> = games.iter().map(score).collect();
        format!("{}: {}", games[0].name().unwrap_or("No name"), scores.join(", "))
    };
    games.chunk_by(|a, b| a.name() == b.name()).map(of_bowler).collect::<Vec<_>>().join("; ")
}
