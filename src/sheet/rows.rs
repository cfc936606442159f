//! The finder's handling of the rows under a header.

use super::beneath::{Labelled, Numbers};
use super::cells::{Cell, Delimiter, OpenQuote, cell, width};
use super::decode::Row;
use super::finder::Finder;
use super::header::{Layout, Table};
use super::judge::{Verdict, boxed_name, is_rule, judge};
use super::role::Role;
use crate::Card;
use crate::notation::marks::Kind;
use crate::notation::word::{Class, classify};

/// What is left to do with a row once its table has seen it.
enum Left {
    Nothing,
    /// It may be a new header. If not, it has been dealt with.
    MaybeHeader(Option<Box<Card>>),
    /// It is no row of this table.
    FreeLine,
}

impl Finder {
    /// Takes a row of the current table. Returns false if it is not one.
    #[inline(never)]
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

    #[inline]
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
        let filled = || self.cells.iter().map(|cell| &row.text[cell.clone()]).filter(|cell| !cell.is_empty());
        if table.delimiter == Delimiter::Bar
            && filled().all(|cell| cell.chars().all(|c| c == '-' || c == ':'))
            && !row.text.contains('│')
        {
            return true;
        }
        if let Some(joined) = table.with_second_header(row.text, &self.cells) {
            *table = Table { width: joined.width.max(width(&self.cells)), ..joined };
            return true;
        }
        let is_units = filled().count() > 9 && filled().all(|cell| classify(cell) == Class::Name);
        table.is_placed()
            && is_units
            && Table::find(row.text, self.out.worksheet.is_some(), &mut Vec::new())
                .is_none_or(|table| !table.is_placed())
    }

    /// Takes a row, or the `game` column of one, that should hold a card.
    #[inline]
    fn card_row(&mut self, table: &Table, row: Row<'_>, game: Option<usize>) -> Left {
        let options = self.out.options;
        let mut card = self.out.card(row);
        table.fill(&mut card, &self.cells, game, options);
        let is_finished = card.line.outcome.is_finished(options);
        // A finished game of more balls than there are frames is no row of totals.
        if card.line.marks.are_numbers()
            && (!is_finished || card.line.marks.item_count() <= 11)
            && self.take_totals(table, row, game, &card)
        {
            self.out.recycle(card);
            return Left::Nothing;
        }
        self.name_from_caption(&mut card);
        if is_finished {
            self.out.push(card);
            return Left::Nothing;
        }
        self.odd_row(table, row, card)
    }

    /// Takes a row that did not make a finished game.
    fn odd_row(&mut self, table: &Table, row: Row<'_>, card: Box<Card>) -> Left {
        let filled = self.cells.iter().filter(|cell| !cell.is_empty()).count();
        if is_rule(row.text)
            && (card.line.outcome.fault.is_some() || card.line.marks.is_empty() || row.text.contains("---"))
        {
            return Left::Nothing;
        }
        let is_sum = |cell: &Cell| is_summary(&row.text[cell.clone()]);
        if card.line.outcome.fault.is_some()
            && card.line.marks.are_numbers()
            && self.cells.iter().any(is_sum)
            && !card.line.marks.has(Kind::Unreadable)
        {
            self.out.flush();
            return Left::Nothing;
        }
        // A row of another shape, such as one with bars between its balls, is read as a line of notation.
        let is_wider = width(&self.cells) > table.width
            || (table.delimiter == Delimiter::Bar && self.cells.len() > table.headers.len());
        if is_wider || self.cells.len() < table.width || filled == 1 {
            let mut line = self.out.card(row);
            line.read_line(self.out.options);
            let is_spread = is_wider
                && (table.delimiter == Delimiter::Bar || matches!(table.layout, Layout::Games { .. }));
            let is_whole = line.line.outcome.is_finished(self.out.options);
            let is_in_name = card.line.marks.is_empty() && filled == 1 && line.line.marks.item_count() > 2;
            let is_game = is_whole || ((is_spread || is_in_name) && judge(&line) == Verdict::Game);
            self.out.recycle(line);
            let is_title = filled == 1
                && card.line.outcome.fault.is_some()
                && card.line.marks.iter().filter(|token| token.mark.is_unknown()).count() > 2;
            if is_game || is_title {
                return Left::FreeLine;
            }
        }
        if !card.line.marks.is_empty() {
            return Left::MaybeHeader(Some(card));
        } else if card.line.totals.count() > 0 {
            self.note_no_balls(&card);
        } else if filled == 1 && !card.name.is_empty() {
            self.set_caption(&card.name, true);
        }
        Left::MaybeHeader(None)
    }

    /// Takes a row of numbers as the totals of the card above, unless they are a game.
    fn take_totals(&mut self, table: &Table, row: Row<'_>, game: Option<usize>, card: &Card) -> bool {
        let may_hold_totals =
            table.running.is_none() && game.is_none_or(|column| table.roles[column] != Role::Notation);
        let Some(above) =
            self.out.pending.as_ref().filter(|_| may_hold_totals && !card.line.marks.is_empty())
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
        self.take_fitting_totals(row, numbers) || self.take_other_totals(row, numbers, card)
    }

    /// Takes a row of a table whose games, if it has any, are each in one cell.
    #[inline]
    fn games_row(&mut self, table: &mut Table, row: Row<'_>) -> Left {
        self.find_games(table, row);
        let Layout::Games { known, .. } = &table.layout else { return Left::FreeLine };
        match known[..] {
            [] => self.unplaced_row(table, row),
            [only] => self.card_row(table, row, Some(only)),
            _ => {
                for &column in known {
                    if cell(&self.cells, column).is_empty() {
                        continue;
                    }
                    match self.card_row(table, row, Some(column)) {
                        Left::MaybeHeader(Some(card))
                            if !card.line.marks.iter().any(|token| token.mark.is_unknown())
                                || judge(&card) == Verdict::Game =>
                        {
                            self.out.push(card)
                        }
                        Left::Nothing => {}
                        left => return left,
                    }
                }
                Left::Nothing
            }
        }
    }

    /// Notes each further column in which this row has a game.
    #[inline]
    fn find_games(&mut self, table: &mut Table, row: Row<'_>) {
        let is_wider = width(&self.cells) > table.width;
        let Layout::Games { known, possible } = &mut table.layout else { return };
        possible.retain(|&column| {
            let (text, is_headed) = (&row.text[cell(&self.cells, column)], table.roles[column] == Role::Game);
            // Under `Game`, anything but a game's number or label is marks. Elsewhere it takes several frames.
            if (text.len() < 12 && !is_headed)
                || text.is_empty()
                || is_wider
                || (!known.is_empty()
                    && !is_headed
                    && table.roles[column] != Role::Total
                    && !text.contains(['X', '/']))
            {
                return true;
            }
            let mut card = self.out.card(Row { text, ..row });
            card.read_line(self.out.options);
            let (marks, is_bare) = (&card.line.marks, card.line.label.end == 0);
            let is_long = card.line.outcome.is_finished(self.out.options) || marks.item_count() > 4;
            let is_short = is_headed
                && is_bare
                && !matches!(classify(text), Class::Number | Class::Doubtful)
                && (known.is_empty() || marks.item_count() > 1);
            let is_game = (is_long || is_short) && judge(&card) == Verdict::Game;
            self.out.recycle(card);
            if is_game {
                known.insert(known.partition_point(|&other| other < column), column);
                table.total.take_if(|total| *total == column);
            }
            !is_game
        });
    }

    /// Takes a row of a table that has shown no column of marks.
    fn unplaced_row(&mut self, table: &Table, row: Row<'_>) -> Left {
        let (options, is_broken) = (self.out.options, matches!(table.layout, Layout::Broken(_)));
        let used = width(&self.cells);
        if !is_broken && (used > table.width || (table.known_roles() == 0 && used != table.width)) {
            return Left::FreeLine;
        }
        let mut card = self.out.card(row);
        table.fill(&mut card, &self.cells, None, options);
        let is_pins = |column: &usize| table.roles[*column] == Role::Pins;
        let columns = || (0..table.roles.len()).filter(is_pins);
        let pins = columns()
            .find(|&column| table.headers[column].to_lowercase().starts_with("pin"))
            .or(columns().next_back());
        let pins = pins.or((table.width == 2 && table.names == [0]).then_some(1));
        if !is_broken && pins.is_some_and(|pins| self.take_ball(&card.name, row, cell(&self.cells, pins))) {
            return Left::Nothing;
        }
        let awaits_games = (0..table.roles.len())
            .any(|column| table.roles[column] == Role::Game && cell(&self.cells, column).is_empty());
        if awaits_games && card.line.totals.count() > 0 {
            self.note_no_balls(&card);
            return Left::Nothing;
        }

        // Frames that make a whole game need no headers. Anything less might be any columns of figures.
        card.warnings.clear();
        card.read_line(options);
        if !is_broken && card.line.outcome.is_finished(options) && !card.line.marks.are_balls() {
            return Left::FreeLine;
        }
        let error = card.locate(table.unplaced(), 0..row.text.len());
        let filled = self.cells.iter().filter(|cell| !cell.is_empty()).count();
        if (filled > 2 || is_broken)
            && judge(&card) == Verdict::Game
            && (is_broken || card.line.marks.item_count() > 6)
        {
            card.line = crate::notation::line::Line::new();
            table.read_name(row.text, &self.cells, &mut card.name);
            card.error = Some(error);
            return Left::MaybeHeader(Some(card));
        } else if filled == 1 && card.line.marks.len() != 1 {
            return Left::FreeLine;
        } else if Table::find(row.text, self.out.worksheet.is_some(), &mut self.cells).is_some() {
            return Left::MaybeHeader(None);
        } else if row.text.contains(|c: char| c.is_ascii_digit() || c == 'X') {
            self.unplaced.get_or_insert(error);
        }
        Left::Nothing
    }
}

/// Whether a label is that of a row which sums up the columns above it.
fn is_summary(label: &str) -> bool {
    ["total", "totals", "sum", "average", "avg"].iter().any(|word| word.eq_ignore_ascii_case(label))
}
