//! `unplaced`: a table that no other layout explains. Its rows are not read as lines, since any columns of
//! figures could pass for a short game.

use super::across::is_header;
use super::chat::{Sort, sort};
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, across, open, whole};
use crate::Role;
use crate::sheet::bind::{Binder, Naming};
use crate::sheet::cells::{Cell, Delimiter, filled, width};
use crate::sheet::columns::Columns;
use crate::sheet::header::Header;
use crate::sheet::source::Row;

struct Unplaced {
    header: Header,
    around: Columns,
    /// What is wrong with headers that are meant for marks.
    fault: Option<String>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) =
        block.header.filter(|header| header.delimiter != Delimiter::Spaces && header.known() > 0)
    else {
        return Vec::new();
    };
    let too_many = || {
        (header.width > MOST_GAMES_A_ROW && whole::game_columns(block, header).len() > MOST_GAMES_A_ROW)
            .then(|| format!("a row may hold {MOST_GAMES_A_ROW} games at most"))
    };
    let around = Columns::by_words(header, &(0..header.width).collect::<Vec<_>>());
    vec![Box::new(Unplaced {
        header: header.clone(),
        around,
        fault: across::fault(block, header).or_else(too_many),
    })]
}

impl Layout for Unplaced {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let mut card = out.card(row);
        card.read_line(0..row.text.len(), out.options);
        // Frames that make a whole game need no headers.
        let is_whole = card.choice.is_finished() && !card.frames().are_balls;
        let is_game = matches!(sort(&card, false), Sort::Game);
        if is_header(row, cells)
            || filled(cells) == 1
            || (self.fault.is_none() && (is_whole || width(cells) > self.header.width))
        {
            return false;
        }
        let error = card.locate(
            self.header.unplaced(self.fault.as_deref().unwrap_or("no column holds marks")),
            0..row.text.len(),
        );
        let is_long = card.frames().len() > 4 && !row.text.contains('.');
        if is_game && (self.fault.is_some() || (is_long && row.text.contains(['X', '/']))) {
            card.name.clear();
            self.around.label(&self.header, &mut card, cells);
            card.refuse(error);
            return out.game(card, 0, Naming::Own, "a game in columns that cannot be placed");
        } else if row.text.contains(|c: char| c.is_ascii_digit() || c == 'X') {
            out.unplaced(error);
        }
        match is_game && is_long {
            true => {
                out.account(row, Role::Doubtful, "many small figures, in a table with no column of marks")
            }
            false => out.account(row, Role::Text, "a row of a table with no column of marks or scores"),
        }
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        self.around.role(column).filter(|role| *role == "name").unwrap_or("ignore")
    }

    fn worth_of_header(&self) -> usize {
        if self.fault.is_some() { 8 } else { 0 }
    }
}
