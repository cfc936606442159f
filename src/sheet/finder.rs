//! Gives each row its role: a card, its totals, a header, a name, or nothing.

use std::sync::Arc;

use super::beneath::Numbers;
use super::caption::Caption;
use super::cells::{Cell, Delimiter, OpenQuote};
use super::decode::Row;
use super::header::Table;
use super::judge::{Verdict, boxed_name, is_heading, is_rule, judge};
use super::outbox::Outbox;
use crate::notation::grammar::{whole_ball, whole_figure};
use crate::notation::lexer::is_separator;
use crate::notation::word::{Class, classify};
use crate::{Card, Error, ErrorKind, Options};

#[derive(Debug)]
pub(super) struct Finder {
    pub(super) out: Outbox,
    pub(super) table: Option<Box<Table>>,
    /// The rows read since the table's header.
    pub(super) table_rows: u64,
    /// The first table that had rows of figures but no marks.
    pub(super) unplaced: Option<Error>,
    pub(super) cells: Vec<Cell>,
    pub(super) caption: Caption,
    /// A card that counts only if no other line has anything on it.
    alone: Option<Box<Card>>,
    lines_with_text: u64,
}

impl Finder {
    pub(super) fn new(options: Options) -> Self {
        Self {
            out: Outbox::new(options),
            table: None,
            table_rows: 0,
            unplaced: None,
            cells: Vec::new(),
            caption: Caption::default(),
            alone: None,
            lines_with_text: 0,
        }
    }

    /// Takes the next row. One that leaves a quote open is not taken, and may be offered again with more lines.
    pub(super) fn row(&mut self, row: Row<'_>) -> Result<(), OpenQuote> {
        if row.text.chars().all(is_separator) {
            return Ok(());
        }
        self.lines_with_text += 1;
        if self.table.is_none() || !self.table_row(row)? {
            self.free_line(row);
        }
        Ok(())
    }

    /// Takes a row that no table accounts for.
    pub(super) fn free_line(&mut self, row: Row<'_>) {
        let options = self.out.options;
        let above = self.out.pending.as_ref().filter(|_| Numbers::may_be(row.text));
        let numbers = above.and_then(|above| Numbers::of_line(row.text, above, options));
        if numbers.is_some_and(|numbers| self.out.take_fitting_totals(row, numbers)) {
            return;
        }
        if !self.out.turns.is_empty() && self.take_turn(row) {
            return;
        }
        let mut card = self.out.card(row);
        card.read_line(0..card.text.len(), options);
        if card.choice.is_finished()
            && card.tokens().item_count() > 1
            && card.written().label.end == 0
            && numbers.is_none()
        {
            return self.out.push(card);
        }
        self.doubtful_line(row, card, numbers);
    }

    /// Takes a row that is anything but a bare, finished game.
    fn doubtful_line(&mut self, row: Row<'_>, mut card: Box<Card>, numbers: Option<Numbers>) {
        let is_comment = row.text.trim_start().starts_with('#');
        let verdict = if is_rule(row.text) {
            Verdict::GameIfAlone
        } else if card.choice.is_finished() && !is_comment && numbers.is_none() {
            Verdict::Game
        } else if self.take_header(row)
            || is_comment
            || numbers.is_some_and(|numbers| self.out.take_other_totals(row, numbers, &card))
            || self.take_boxed_name(row)
            || self.take_turn(row)
        {
            return self.out.recycle(card);
        } else {
            judge(&card)
        };
        match verdict {
            Verdict::Game => {
                self.caption.name(&mut card);
                return self.out.push(card);
            }
            Verdict::GameIfAlone if is_rule(row.text) => {}
            _ => self.take_caption(row, &card),
        }
        if verdict == Verdict::GameIfAlone
            && self.lines_with_text == 1
            && !card.choice.is_refused()
            && !card.tokens().is_empty()
        {
            self.alone = Some(card);
        } else {
            self.out.recycle(card);
        }
    }

    /// Starts a new table if the row is a header.
    pub(super) fn take_header(&mut self, row: Row<'_>) -> bool {
        let found = Table::find(row.text, self.out.worksheet.is_some(), &mut self.cells);
        // A row of stray words does not end a table that holds games.
        let found = found.filter(|table| {
            table.known_roles() > 1 || !self.table.as_ref().is_some_and(|table| table.is_placed())
        });
        if found.is_none() && !Table::is_spaced_header(row.text) {
            return false;
        }
        self.out.end_series();
        self.caption.pass_header();
        (self.table, self.table_rows) = (found.map(Box::new), 0);
        true
    }

    /// Takes a name that has a row of a grid to itself. A long one may take several.
    fn take_boxed_name(&mut self, row: Row<'_>) -> bool {
        let Some(name) = boxed_name(row.text) else { return false };
        self.out.flush();
        self.caption.set_boxed(name, row.number);
        true
    }

    /// Takes `name<TAB>pins`. Once a bowler is known, whatever follows the name is that bowler's ball.
    fn take_turn(&mut self, row: Row<'_>) -> bool {
        for &delimiter in Delimiter::candidates(self.out.worksheet.is_some()) {
            if delimiter.split(row.text, &mut self.cells).is_err() {
                continue;
            }
            let mut filled = self.cells.iter().filter(|cell| !cell.is_empty()).cloned();
            if let (Some(name), Some(pins), None) = (filled.next(), filled.next(), filled.next()) {
                let mut bowler = String::new();
                delimiter.unescape(&row.text[name], &mut bowler);
                return self.take_ball(&bowler, row, pins);
            }
        }
        let text = row.text.trim_end();
        let Some((name, pins)) =
            text.rsplit_once(' ').filter(|(name, _)| self.out.turns.is_bowling(name.trim()))
        else {
            return false;
        };
        self.take_ball(name.trim(), row, text.len() - pins.len()..text.len())
    }

    pub(super) fn take_ball(&mut self, name: &str, row: Row<'_>, pins: Cell) -> bool {
        let written = &row.text[pins.clone()];
        let is_one_ball = whole_ball(written).is_some();
        let is_name =
            name.split_whitespace().any(|word| matches!(classify(word), Class::Name | Class::Doubtful));
        let is_ball = if self.out.turns.is_bowling(name) {
            let is_one_word = !written.contains(' ') && written.len() < 12;
            is_one_word && (self.out.turns.is_sure() || is_one_ball || classify(written) == Class::Typo)
        } else {
            // A bowler's first ball may be mistyped too, but `Ann<TAB>167` is a total.
            let most = if self.out.turns.is_sure() { 99 } else { 20 };
            let is_new_bowler =
                is_name && !name.contains([':', '/']) && !name.contains(" X") && !is_heading(name);
            is_new_bowler
                && (is_one_ball || (written.len() <= 2 && classify(written) == Class::Typo))
                && whole_figure(written).flatten().is_none_or(|pins| pins <= most)
        };
        if is_ball {
            self.out.add_turn(name, row, pins);
        }
        is_ball
    }

    /// Takes a line with no game on it.
    fn take_caption(&mut self, row: Row<'_>, card: &Card) {
        let bare = row.text[card.written().label.end..].trim_matches(is_separator);
        let total = card
            .written_total()
            .or(whole_figure(bare).flatten().filter(|&total| total > 99 && card.is_punctuated()));
        if total.is_some_and(|total| total <= 300) && card.name().is_some_and(|name| !is_heading(name)) {
            self.note_no_balls(card);
        }
        let in_grid =
            self.table.as_ref().is_some_and(|table| !matches!(table.delimiter, Delimiter::Csv(b',' | b';')));
        self.out.end_series();
        self.caption.set(row.text.trim_matches(is_separator), in_grid);
    }

    pub(super) fn note_no_balls(&mut self, card: &Card) {
        let span = card.totals().game.map_or(0..card.text.len(), |total| total.span());
        self.out
            .note(card.locate(Error::from(ErrorKind::NoBalls).because("there is nothing to score"), span));
    }

    /// Ends the text or the worksheet so far, and begins `worksheet`.
    pub(super) fn begin(&mut self, worksheet: Option<Arc<str>>) {
        self.out.flush();
        self.out.end_turns();
        self.out.end_series();
        self.out.worksheet = worksheet;
        (self.table, self.caption) = (None, Caption::default());
    }

    /// Ends the input. It is an error for it to have held no game.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        if let Some(card) = self.alone.take().filter(|_| self.lines_with_text == 1) {
            self.out.push(card);
        }
        self.begin(None);
        match (self.unplaced.take(), self.out.found) {
            (Some(error), 0) => return Err(error),
            (None, 0) => {
                return Err(
                    Error::from(ErrorKind::Empty).with_help("a game looks like `X 7/ 9- X -8 8/ -6 X X X81`")
                );
            }
            (Some(error), _) => self.out.note(error),
            (None, _) => {}
        }
        Ok(())
    }
}
