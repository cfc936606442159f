//! The finder's handling of tables whose headers show no frames: the games, if any, are found by content.

use super::cells::{cell, filled, width};
use super::decode::Row;
use super::finder::Finder;
use super::header::{Layout, Table};
use super::judge::{Verdict, judge};
use super::role::Role;
use super::rows::Left;
use crate::notation::word::{Class, classify};

impl Finder {
    /// Takes a row of a table whose games, if it has any, are each in one cell.
    pub(super) fn games_row(&mut self, table: &mut Table, row: Row<'_>) -> Left {
        self.find_games(table, row);
        let Layout::Games { known, .. } = &table.layout else { return Left::FreeLine };
        match known[..] {
            [] => self.unplaced_row(table, row),
            [only] => self.card_row(table, row, Some(only)),
            _ if width(&self.cells) > table.width || filled(&self.cells) == 1 => Left::FreeLine,
            _ if self.is_header(row) => Left::MaybeHeader(None),
            _ => {
                for &column in known.iter().filter(|&&column| !cell(&self.cells, column).is_empty()) {
                    let mut card = self.out.card(row);
                    table.fill(&mut card, &self.cells, Some(column), self.out.options);
                    self.out.push(card);
                }
                Left::Nothing
            }
        }
    }

    fn is_header(&self, row: Row<'_>) -> bool {
        Table::find(row.text, self.out.worksheet.is_some(), &mut Vec::new())
            .is_some_and(|table| table.known_roles() > 1)
    }

    /// Notes each further column in which this row has a game.
    fn find_games(&mut self, table: &mut Table, row: Row<'_>) {
        let Layout::Games { known, possible } = &mut table.layout else { return };
        if width(&self.cells) > table.width {
            return;
        }
        possible.retain(|&column| {
            let text = &row.text[cell(&self.cells, column)];
            let is_game =
                self.is_game(Row { text, ..row }, table.roles[column] == Role::Game, known.is_empty());
            if is_game {
                known.insert(known.partition_point(|&other| other < column), column);
                table.total.take_if(|total| *total == column);
            }
            !is_game
        });
    }

    /// Whether a cell shows its column to hold games. That takes several frames, unless it is the first
    /// such column and is headed `Game`: then anything but a game's number or label will do.
    fn is_game(&mut self, cell: Row<'_>, is_headed: bool, is_first: bool) -> bool {
        let could_be_long = cell.text.len() >= 12 && (is_first || cell.text.contains(['X', '/']));
        if cell.text.is_empty() || !(is_headed || could_be_long) {
            return false;
        }
        let mut card = self.out.card(cell);
        card.read_line(0..card.text.len(), self.out.options);
        let (marks, label) = (card.tokens(), &card.written().label);
        let is_long = card.choice.is_finished() || marks.item_count() > 4;
        let is_marks = label.end == 0 && !matches!(classify(cell.text), Class::Number | Class::Doubtful);
        let is_short = is_headed && is_marks && (is_first || marks.item_count() > 1);
        let is_game = (is_long || is_short) && judge(&card) == Verdict::Game;
        self.out.recycle(card);
        is_game
    }

    /// Takes a row of a table that has shown no column of marks.
    pub(super) fn unplaced_row(&mut self, table: &Table, row: Row<'_>) -> Left {
        let (options, used) = (self.out.options, width(&self.cells));
        let mut card = self.out.card(row);
        table.fill(&mut card, &self.cells, None, options);
        let is_broken = matches!(table.layout, Layout::Broken(_));
        if !is_broken {
            let lacks_game = (0..table.roles.len())
                .any(|column| table.roles[column] == Role::Game && cell(&self.cells, column).is_empty());
            if used > table.width || (table.known_roles() == 0 && used != table.width) {
                return Left::FreeLine;
            } else if table
                .pins()
                .is_some_and(|pins| self.take_ball(&card.name, row, cell(&self.cells, pins)))
            {
                return Left::Nothing;
            } else if card.totals().count() > 0 && lacks_game {
                self.note_no_balls(&card);
                return Left::Nothing;
            }
        }

        // Frames that make a whole game need no headers. Anything less might be any columns of figures.
        card.read_line(0..card.text.len(), options);
        let is_whole = !is_broken && card.choice.is_finished() && !card.tokens().are_balls;
        if is_whole || (filled(&self.cells) == 1 && card.tokens().len() != 1) {
            return Left::FreeLine;
        }
        let error = card.locate(table.unplaced(), 0..row.text.len());
        if (is_broken || card.tokens().item_count() > 6) && judge(&card) == Verdict::Game {
            table.read_name(row.text, &self.cells, &mut card.name);
            card.refuse(error);
            return Left::MaybeHeader(Some(card));
        }
        let has_figures = row.text.contains(|c: char| c.is_ascii_digit() || c == 'X');
        if has_figures && !self.is_header(row) {
            self.unplaced.get_or_insert(error);
        }
        Left::MaybeHeader(None)
    }
}
