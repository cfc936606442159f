//! The finder's handling of the rows under a header.

use super::beneath::{Labelled, Numbers};
use super::cells::{Cell, Delimiter, OpenQuote, cell, filled, width};
use super::decode::Row;
use super::finder::Finder;
use super::header::{Layout, Table};
use super::judge::{Verdict, boxed_name, is_rule, judge};
use super::role::Role;
use crate::Card;
use crate::notation::syntax::Mark;
use crate::notation::word::{Class, classify};

/// What is left to do with a row once its table has seen it.
pub(super) enum Left {
    Nothing,
    /// It may be a new header. If it is not, this card stands for it.
    MaybeHeader(Option<Box<Card>>),
    /// It is no row of this table.
    FreeLine,
}

impl Finder {
    /// Takes a row of the current table. Returns false if it is not one.
    pub(super) fn table_row(&mut self, row: Row<'_>) -> Result<bool, OpenQuote> {
        let Some(table) = &self.table else { return Ok(false) };
        let is_comment = row.text.starts_with('#');
        if is_comment && row.text[1..].starts_with([' ', '#']) {
            return Ok(false);
        }
        table.delimiter.split(row.text, &mut self.cells)?;
        let spans_grid =
            table.delimiter == Delimiter::Bar && table.headers.len() > 3 && boxed_name(row.text).is_some();
        if self.cells.len() < 2 || spans_grid || (is_comment && self.cells.len() < table.width) {
            return Ok(false);
        }
        let Some(mut table) = self.table.take() else { return Ok(false) };
        self.table_rows += 1;
        let left = self.row_of(&mut table, row);
        self.table = Some(table);
        match left {
            Left::Nothing => {}
            Left::FreeLine => return Ok(false),
            Left::MaybeHeader(_) if self.take_header(row) => {}
            Left::MaybeHeader(card) => card.into_iter().for_each(|card| self.out.push(card)),
        }
        Ok(true)
    }

    fn row_of(&mut self, table: &mut Table, row: Row<'_>) -> Left {
        if self.table_rows == 1 && self.is_second_header(table, row) {
            self.table_rows = 0;
            return Left::Nothing;
        }
        match table.layout {
            Layout::Frames { .. } | Layout::Rolls(_) => self.card_row(table, row, None),
            Layout::Games { .. } => self.games_row(table, row),
            Layout::Broken(_) => self.unplaced_row(table, row),
        }
    }

    /// Whether the row only continues the header: a Markdown rule, `Ball 1` under `Frame 1`, or units.
    fn is_second_header(&self, table: &mut Table, row: Row<'_>) -> bool {
        let texts = || self.cells.iter().map(|cell| &row.text[cell.clone()]).filter(|cell| !cell.is_empty());
        if table.delimiter == Delimiter::Bar
            && texts().all(|cell| cell.chars().all(|c| c == '-' || c == ':'))
            && !row.text.contains('│')
        {
            return true;
        }
        // Dashes with no name beside them stand for "no unit", and not for a game of misses.
        if !table.names.is_empty() && texts().all(|cell| cell == "-") {
            return true;
        }
        if let Some(joined) = table.with_second_header(row.text, &self.cells) {
            *table = Table { width: joined.width.max(width(&self.cells)), ..joined };
            return true;
        }
        let is_units = texts().count() > 9 && texts().all(|cell| classify(cell) == Class::Name);
        table.is_placed()
            && is_units
            && Table::find(row.text, self.out.worksheet.is_some(), &mut Vec::new())
                .is_none_or(|table| !table.is_placed())
    }

    /// Takes a row, or the `game` column of one, that should hold a card.
    pub(super) fn card_row(&mut self, table: &Table, row: Row<'_>, game: Option<usize>) -> Left {
        let options = self.out.options;
        let mut card = self.out.card(row);
        table.fill(&mut card, &self.cells, game, options);
        let is_finished = card.choice.is_finished();
        // A finished game of more balls than there are frames is no row of totals.
        if card.tokens().are_numbers()
            && (!is_finished || card.tokens().item_count() <= 11)
            && self.take_totals(table, row, game, &card)
        {
            self.out.recycle(card);
            return Left::Nothing;
        }
        self.caption.name(&mut card);
        if is_finished {
            self.out.push(card);
            return Left::Nothing;
        }
        self.odd_row(table, row, card)
    }

    /// Takes a row that did not make a finished game.
    fn odd_row(&mut self, table: &Table, row: Row<'_>, card: Box<Card>) -> Left {
        let has_no_game = card.choice.is_refused() || card.tokens().is_empty();
        if (has_no_game || row.text.contains("---")) && is_rule(row.text) {
            return Left::Nothing;
        } else if self.is_summary(row, &card) {
            self.out.flush();
            return Left::Nothing;
        } else if self.is_a_line(table, row, &card) {
            return Left::FreeLine;
        }
        if !card.tokens().is_empty() {
            return Left::MaybeHeader(Some(card));
        } else if card.totals().count() > 0 {
            self.note_no_balls(&card);
        } else if filled(&self.cells) == 1 && !card.name.is_empty() {
            self.out.end_series();
            self.caption.set(&card.name, true);
        }
        Left::MaybeHeader(None)
    }

    /// Whether the row sums up the columns above it.
    fn is_summary(&self, row: Row<'_>, card: &Card) -> bool {
        const LABELS: [&str; 5] = ["total", "totals", "sum", "average", "avg"];
        let is_label =
            |cell: &Cell| LABELS.iter().any(|label| label.eq_ignore_ascii_case(&row.text[cell.clone()]));
        let (marks, is_refused) = (&card.tokens(), card.choice.is_refused());
        is_refused && marks.are_numbers() && !marks.has(Mark::Unreadable) && self.cells.iter().any(is_label)
    }

    /// Whether a row of another shape than its table is a title, or reads better as a line of notation.
    /// One with bars between its balls does.
    fn is_a_line(&self, table: &Table, row: Row<'_>, card: &Card) -> bool {
        let is_grid = table.delimiter == Delimiter::Bar;
        let is_wider =
            width(&self.cells) > table.width || (is_grid && self.cells.len() > table.headers.len());
        let is_one_cell = filled(&self.cells) == 1;
        if !is_wider && !is_one_cell && self.cells.len() >= table.width {
            return false;
        }
        let mut line = Card::blank(self.out.options);
        line.reset(row.text, row.number);
        line.read_line(0..line.text.len(), self.out.options);
        let has_spilt = is_wider && (is_grid || matches!(table.layout, Layout::Games { .. }));
        let is_in_name_column = is_one_cell && card.tokens().is_empty() && line.tokens().item_count() > 2;
        let is_title =
            is_one_cell && card.tokens().iter().filter(|token| token.mark == Mark::Unknown).count() > 2;
        is_title
            || line.choice.is_finished()
            || ((has_spilt || is_in_name_column) && judge(&line) == Verdict::Game)
    }

    /// Takes a row of numbers as the totals of the card above, unless they are a game.
    fn take_totals(&mut self, table: &Table, row: Row<'_>, game: Option<usize>, card: &Card) -> bool {
        let may_hold_totals =
            table.running.is_none() && game.is_none_or(|column| table.roles[column] != Role::Notation);
        let Some(above) = self.out.pending.as_ref().filter(|_| may_hold_totals && !card.tokens().is_empty())
        else {
            return false;
        };
        let numbers = match game.map(|column| cell(&self.cells, column)) {
            // Blanking the rest of the row keeps each number in its place.
            Some(cell) => Numbers::of_line(
                &format!("{:1$}{2}", "", cell.start, &row.text[cell.clone()]),
                above,
                self.out.options,
            )
            .map(|numbers| numbers.totals),
            None => table.numbers(row.text, &self.cells),
        };
        let Some(totals) = numbers else { return false };
        // The label may have a column of its own beside the name, as in `Ann,Score,20,39`.
        let mut others = self.cells.iter().enumerate().filter(|(column, _)| {
            table.roles.get(*column).is_some_and(|role| matches!(role, Role::Blank | Role::Other))
        });
        let label = Labelled::of(&card.name, above).map(|label| match label {
            Labelled::Not | Labelled::Same
                if others.any(|(_, cell)| Role::of(&row.text[cell.clone()]) == Role::Total) =>
            {
                Labelled::Totals
            }
            label => label,
        });
        let Some(label) = label else { return false };
        let numbers = Numbers { label, totals };
        self.out.take_fitting_totals(row, numbers) || self.out.take_other_totals(row, numbers, card)
    }
}
