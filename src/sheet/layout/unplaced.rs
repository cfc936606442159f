//! `unplaced`: a table that no other layout explains. Its rows are not read as lines, since any columns of
//! figures could pass for a short game.

use super::common::{Layout, Proposals};
use super::weights::{Support, UNDER_FRAMES};
use super::{bowlers, whole};
use crate::sheet::found::{Desk, Entry, Found, Founds, Naming};
use crate::sheet::guess::block::{Block, MOST_GAMES_A_ROW};
use crate::sheet::guess::columns::Columns;
use crate::sheet::guess::group::groups;
use crate::sheet::guess::header::{Header, is_header};
use crate::sheet::guess::profile::ColumnRole;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, Delimiter, filled, width};
use crate::sheet::text::chat::{Sort, sort};

struct Unplaced {
    header: Header,
    around: Columns,
    /// What is wrong with headers that are meant for marks.
    fault: Option<String>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let is_table = |header: &Header| {
        header.known() > 0
            || (header.width > 3 && block.cells.iter().all(|cells| cells.len() == header.texts.len()))
    };
    let Some(header) =
        block.header.filter(|header| header.delimiter != Delimiter::Spaces && is_table(header))
    else {
        return Vec::new();
    };
    let too_many = || {
        (header.width > MOST_GAMES_A_ROW
            && whole::game_columns(block, header).len().max(bowlers::count(block)) > MOST_GAMES_A_ROW)
            .then(|| format!("a row may hold {MOST_GAMES_A_ROW} games at most"))
    };
    let around = Columns::by_words(header, &(0..header.width).collect::<Vec<_>>());
    vec![Box::new(Unplaced {
        header: header.clone(),
        around,
        fault: groups(block, header).err().flatten().or_else(too_many),
    })]
}

impl Layout for Unplaced {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let mut line = desk.draft(row);
        line.read_line(0..row.text.len(), desk.options);
        // Frames that make a whole game need no headers.
        let is_whole = line.choice.is_finished() && !line.frames().are_balls;
        if is_header(row.text, cells)
            || filled(cells) == 1
            || (self.fault.is_none() && (is_whole || width(cells) > self.header.width))
        {
            return Founds::new();
        }
        let error = line.locate(
            self.header.unplaced(self.fault.as_deref().unwrap_or("no column holds marks")),
            0..row.text.len(),
        );
        let (is_game, is_long) =
            (sort(&line, false) == Sort::Game, line.frames().len() > 4 && !row.text.contains('.'));
        if is_game && (self.fault.is_some() || (is_long && row.text.contains(['X', '/']))) {
            let Entry { mut draft, .. } = self.around.entry(&self.header, row, cells, 0, desk);
            draft.refuse(error);
            return Found::Game(
                Entry { draft, naming: Naming::Own },
                "a game in columns that cannot be placed",
            )
            .alone();
        }
        let is_understood = |(column, cell): (usize, &Cell)| {
            cell.is_empty() || !self.header.heading(column).is_unknown() || column == 0
        };
        let found = match () {
            () if is_game && is_long => {
                Found::Skipped("many small figures, in a table with no column of marks")
            }
            () if cells.iter().enumerate().all(is_understood) => {
                Found::Passed("a row of a table with no column of marks or scores")
            }
            () => Found::Text("a row of a table with no column of marks or scores"),
        };
        let has_figures = row.text.contains(|c: char| c.is_ascii_digit() || c == 'X');
        has_figures.then_some(Found::Unplaced(error)).into_iter().chain([found]).collect()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        // The table's one error stands for a note on each of its columns.
        self.around.role(column).filter(|role| *role == ColumnRole::Name).or(Some(ColumnRole::Passed))
    }

    fn support(&self) -> Support {
        Support::of(if self.fault.is_some() { UNDER_FRAMES } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn figures_under_unknown_headers_are_never_bowled() {
        assert_eq!(found(super::propose, true, "Name,Alpha,Beta\nAnn,1,2"), ["unplaced", "text"]);
        assert_eq!(found(super::propose, true, "Name,Avg,High\nAnn,150,210"), ["unplaced", "passed"]);
    }
}
