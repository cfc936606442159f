//! Describes each table of some sheets as it was read, for a first `tenpin.toml`.

use std::fmt::{self, Display};

use crate::settings::mistakes::UNDECIDED_ROLE;
use crate::settings::writing::{column_entry, one_line, table_start};
use crate::sheet::part::account::HeaderAccount;
use crate::sheet::read::table::is_same_text;
use crate::sheet::source::cells::Delimiter;
use crate::{Account, Column, ColumnRole, Part, Role, Table};

/// A user will not go through more descriptions than this. Any further tables are still guessed.
const MAX_TABLES: usize = 100;

/// Fewer cells than this may be only a name and its game.
const MIN_CELLS: usize = 3;

const ABOUT_TABLES: &str = "
# Each [[table]] says what the columns of a table hold, in any file that has these headers.
# Beside each column is a sample from your sheet. Change any role that is wrong.
#
#   name, team, date, game       whose game it is, and when
#   score                        a game's score, without its frames
#   marks, frame, ball           all of a game's frames, one frame, or one ball
#   frame-number, ball-number    which frame or ball a row is
#   running, total               the running total, and the total of the frames
#   leave, split                 the pins left standing
#   series, handicap, handicap-total, average
#   blind, kind                  whether the bowler was absent; no-tap or Baker
#   ignore                       a column that is not read
#
# For a column that is one bowler's, or one night's, add name = \"Ann\" or date = \"2026-03-10\".
# To leave rows out, add a line such as skip-rows = [\"Average\"] under [[table]].
";

/// Its [`Display`] is each `[[table]]`.
#[derive(Clone, Debug, Default)]
pub(super) struct TablesDraft {
    tables: Vec<DraftTable>,
    /// The inputs that have had a table, or a line that could be a row of one.
    described: Vec<String>,
}

#[derive(Clone, Debug)]
struct DraftTable {
    file: String,
    /// Where it was first seen, for a comment.
    place: String,
    header: HeaderAccount,
    /// Why it is only written as a comment, if it is.
    why_commented_out: Option<&'static str>,
}

impl TablesDraft {
    pub(super) fn add(&mut self, part: &Part, file: &str) {
        let Part::Account(account) = part else { return };
        let is_first = self.described.last().is_none_or(|last| last != file);
        let drafted = match &account.header {
            Some(header) if header.is_own_output => {
                return self.described.push(file.to_owned());
            }
            Some(header) => DraftTable::of_header(header, account, file),
            None if is_first && matches!(account.role, Role::Scores | Role::Marks | Role::Doubtful) => {
                let Some(drafted) = DraftTable::of_row(account, file) else { return };
                drafted
            }
            None => return,
        };
        if is_first {
            self.described.push(file.to_owned());
        }
        self.keep(drafted);
    }

    pub(super) fn described(&self) -> usize {
        self.tables.iter().filter(|drafted| drafted.why_commented_out.is_none()).count()
    }

    pub(super) fn open_columns(&self) -> usize {
        let open = self.tables.iter().filter(|drafted| drafted.why_commented_out.is_none());
        open.map(|drafted| self.undecided_columns(drafted).len()).sum()
    }

    fn keep(&mut self, mut new: DraftTable) {
        let is_full = self.tables.len() == MAX_TABLES;
        let mut same = self.tables.iter_mut().filter(|old| old.has_headers_of(&new)).peekable();
        if same.peek().is_some() {
            for old in same {
                if old.merge(&new) {
                    return;
                } else if old.file == new.file {
                    old.why_commented_out = Some(
                        "Tables with these headers were read in different ways, so tenpin will work out each one as it reads it.",
                    );
                    return;
                }
                old.header.table.file = Some(file_pattern(&old.file));
            }
            new.header.table.file = Some(file_pattern(&new.file));
        }
        if !is_full {
            self.tables.push(new);
        }
    }

    /// The columns of a table that the user must give roles.
    fn undecided_columns(&self, drafted: &DraftTable) -> Vec<usize> {
        let has_games_beside =
            || self.tables.iter().any(|other| other.file == drafted.file && other.header.open.is_none());
        let columns = drafted.header.table.columns.iter().zip(&drafted.header.samples).enumerate();
        let Some(open) = drafted.header.open.as_ref().filter(|open| !open.is_empty() || !has_games_beside())
        else {
            return Vec::new();
        };
        let is_open = |(place, (column, sample)): &(usize, (&Column, &String))| {
            open.contains(place) || (!column.role.is_read() && !sample.is_empty())
        };
        columns.filter(is_open).map(|(place, _)| place).collect()
    }
}

impl DraftTable {
    fn of_header(header: &HeaderAccount, account: &Account, file: &str) -> Self {
        let place = match account.worksheet() {
            Some(worksheet) => format!("{file}, {worksheet}, row {}", account.line),
            None => format!("{file}, line {}", account.line),
        };
        let is_dated_from_above = |column: &Column| {
            column
                .date
                .as_ref()
                .zip(column.header.as_ref())
                .is_some_and(|(date, header)| !header.contains(date))
        };
        let why_commented_out = header.table.columns.iter().any(is_dated_from_above).then_some(
            "The dates of this table are in the row above its headers. They may change, so tenpin will work it out each time.",
        );
        Self { file: file.to_owned(), place, header: header.clone(), why_commented_out }
    }

    /// A start on the description of a table with no header, if the line has cells.
    fn of_row(account: &Account, file: &str) -> Option<Self> {
        let samples = Delimiter::candidates(account.worksheet.is_some()).iter().find_map(|&delimiter| {
            let mut cells = Vec::new();
            delimiter.split(&account.text, &mut cells);
            let is_cut = delimiter != Delimiter::Spaces && cells.len() >= MIN_CELLS;
            is_cut.then(|| {
                cells.into_iter().map(|cell| delimiter.text(&account.text[cell])).collect::<Vec<_>>()
            })
        })?;
        let table =
            Table { file: Some(file_pattern(file)), ..Table::new(vec![Column::default(); samples.len()]) };
        let header =
            HeaderAccount { table, open: Some((0..samples.len()).collect()), samples, is_own_output: false };
        let why_commented_out =
            Some("This has no header. If it is read wrongly, remove each `#` below and give the roles.");
        Some(Self { why_commented_out, ..Self::of_header(&header, account, file) })
    }

    fn has_headers_of(&self, other: &Self) -> bool {
        let headers = |drafted: &Self| -> Vec<String> {
            let all: Vec<&str> =
                drafted.header.table.columns.iter().filter_map(|column| column.header.as_deref()).collect();
            all.join("\t").trim_matches('\t').split('\t').map(str::to_owned).collect()
        };
        let (these, others) = (headers(self), headers(other));
        let are_same =
            these.len() == others.len() && these.iter().zip(&others).all(|(a, b)| is_same_text(a, b));
        are_same && self.header.table.has_header()
    }

    /// Merges another table that has the same headers. Returns false if a column has different roles in the two. A
    /// column that is empty in one of them never disagrees.
    fn merge(&mut self, other: &Self) -> bool {
        let (header_so_far, other) = (&mut self.header, &other.header);
        let is_empty = |header: &HeaderAccount| header.samples.iter().all(String::is_empty);
        if is_empty(header_so_far) || (header_so_far.open.is_some() && other.open.is_none()) {
            header_so_far.clone_from(other);
        }
        if is_empty(other) || other.open.is_some() {
            return true;
        }
        let mut merged = header_so_far.clone();
        for (place, new) in other.table.columns.iter().enumerate() {
            let Some(old) = merged.table.columns.get_mut(place) else { return false };
            let is_unused = |column: &Column, sample: &str| !column.role.is_read() && sample.is_empty();
            let are_unread = !old.role.is_read() && !new.role.is_read();
            if is_unused(old, &merged.samples[place]) || (are_unread && new.role == ColumnRole::Note) {
                old.clone_from(new);
                merged.samples[place].clone_from(&other.samples[place]);
            } else if !are_unread && !is_unused(new, &other.samples[place]) && !has_same_meaning(old, new) {
                return false;
            }
        }
        *header_so_far = merged;
        true
    }

    fn to_toml(&self, open: &[usize]) -> String {
        let HeaderAccount { table, samples, .. } = &self.header;
        let mut text = table_start(table);
        let is_left_out = self.header.open.is_some() && open.is_empty();
        let role = |place: usize, column: &Column| match column.role {
            _ if open.contains(&place) => UNDECIDED_ROLE,
            _ if is_left_out => ColumnRole::Ignore.code(),
            role => role.code(),
        };
        let is_margin = |(place, column): &(usize, &Column)| {
            column.header.as_deref() == Some("") && !column.role.is_read() && samples[*place].is_empty()
        };
        let columns = table.columns.iter().enumerate().skip_while(is_margin);
        let lines: Vec<(String, &str)> = columns
            .map(|(place, column)| (column_entry(column, role(place, column)), &*samples[place]))
            .collect();
        let width = lines.iter().map(|(entry, _)| entry.chars().count()).max().unwrap_or(0);
        for (entry, sample) in lines {
            text += format!("  {entry:width$}  # {:.40}", one_line(sample))
                .trim_end()
                .trim_end_matches("  #")
                .trim_end();
            text += "\n";
        }
        text + "]\n"
    }
}

impl Display for TablesDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.tables.is_empty() { "" } else { ABOUT_TABLES })?;
        for drafted in &self.tables {
            let open = self.undecided_columns(drafted);
            writeln!(f, "\n# From {}.", one_line(&drafted.place))?;
            let remark = match (drafted.why_commented_out, &drafted.header.open) {
                (Some(why), _) => Some(why),
                (None, Some(_)) if open.is_empty() => Some("It seems to hold no games, so it is left out."),
                (None, Some(_)) => Some(
                    "It is not clear what some columns hold. Replace each ? with a role. If it holds no games, make every role \"ignore\".",
                ),
                (None, None) => None,
            };
            remark.iter().try_for_each(|remark| writeln!(f, "# {remark}"))?;
            let margin = if drafted.why_commented_out.is_some() { "# " } else { "" };
            drafted.to_toml(&open).lines().try_for_each(|line| writeln!(f, "{margin}{line}"))?;
        }
        Ok(())
    }
}

fn has_same_meaning(one: &Column, other: &Column) -> bool {
    *one == Column { header: one.header.clone(), ..other.clone() }
}

fn file_pattern(file: &str) -> String {
    glob::Pattern::escape(file)
}
