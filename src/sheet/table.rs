//! Fills a card from one row of a table.

use super::boxes;
use super::cells::{Cell, Delimiter, cell};
use super::header::{Layout, Spread, Table};
use crate::notation::choose::{Choice, Tie};
use crate::notation::diagnose::lone_ball;
use crate::notation::grammar::Style;
use crate::notation::syntax::{Bond, Mark};
use crate::notation::word::{Class, classify};
use crate::notation::{grammar, label, replay};
use crate::totals::{Total, Totals};
use crate::{Card, Error, ErrorKind, Options};

impl Table {
    /// Reads the row in `card.text`. `game` is the column to read, in a table of whole games.
    pub(super) fn fill(&self, card: &mut Card, cells: &[Cell], game: Option<usize>, options: Options) {
        self.read_name(&card.text, cells, &mut card.name);
        (card.choice, card.totals) = (Choice::default(), Totals::NONE);
        // One total cannot be that of each game in a row of several.
        if !matches!(&self.layout, Layout::Games { known, .. } if known.len() > 1) {
            self.read_totals(card, cells);
        }
        match (&self.layout, game) {
            (Layout::Frames { columns, spread }, _) => self.read_frames(card, cells, columns, *spread),
            (Layout::Rolls(columns), _) => read_rolls(card, cells, columns),
            (_, Some(column)) => read_game(card, cell(cells, column)),
            (_, None) => {}
        }
        if let Some(column) = self.handicap {
            take_off_handicap(card, cell(cells, column), options);
        }
    }

    pub(super) fn read_name(&self, text: &str, cells: &[Cell], name: &mut String) {
        name.clear();
        for part in
            self.names.iter().map(|&column| &text[cell(cells, column)]).filter(|part| !part.is_empty())
        {
            if !name.is_empty() {
                name.push(' ');
            }
            self.delimiter.unescape(part, name);
        }
    }

    fn read_totals(&self, card: &mut Card, cells: &[Cell]) {
        if let Some(columns) = &self.running {
            card.totals.running = Some(columns.map(|column| read_total(card, cell(cells, column?))));
        }
        card.totals.game = self.total.and_then(|column| read_total(card, cell(cells, column)));
    }

    fn read_frames(&self, card: &mut Card, cells: &[Cell], columns: &[Vec<usize>; 10], spread: Spread) {
        let read = |card: &mut Card, shift: usize| {
            let placed = (1..).zip(columns).flat_map(|(frame, own)| {
                own.iter().map(move |column| boxes::Cell { span: cell(cells, column - shift), frame })
            });
            let mut placed: Vec<_> = placed.collect();
            if cells.len() > self.width && columns[9].last() == Some(&(self.width - 1)) {
                gather_overflow(card, &cells[self.width..], &mut placed);
            }
            card.read_boxes(&placed, spread == Spread::Ball);
            card.choice
                .best
                .replay
                .refusal
                .map_or(usize::MAX, |fault| card.tokens()[fault.index].span().start)
        };
        let reached = read(card, 0);
        if spread == Spread::Spanned {
            // Each number may stand over its frame's second ball. Keep the reading that gets further.
            let left = columns[0][0]
                .checked_sub(1)
                .filter(|&left| self.headers[left].is_empty() && self.names != [left]);
            let is_used = left.is_some_and(|left| !cell(cells, left).is_empty());
            if is_used {
                read(card, 1);
            } else if left.is_some() && reached < usize::MAX && read(card, 1) <= reached {
                read(card, 0);
            }
        } else if spread == Spread::Frame && self.delimiter != Delimiter::Bar && !card.choice.is_finished() {
            card.fault = lost_zero(card);
        }
    }

    /// The row as running totals: the one number, if any, under each frame.
    pub(super) fn numbers(&self, text: &str, cells: &[Cell]) -> Option<Totals> {
        let Layout::Frames { columns, .. } = &self.layout else { return None };

        let mut running = [None; 10];
        for (total, columns) in running.iter_mut().zip(columns) {
            let mut filled = columns
                .iter()
                .map(|&column| cell(cells, column))
                .filter(|cell| !is_missing(&text[cell.clone()]));
            if let Some(cell) = filled.next() {
                *total = grammar::whole_figure(&text[cell.clone()])?.map(|value| Total::new(value, cell));
            }
            if filled.next().is_some() {
                return None;
            }
        }
        let game = self.total.map(|column| cell(cells, column));
        let game = game.and_then(|cell| Some(Total::new(grammar::whole_figure(&text[cell.clone()])??, cell)));
        Some(Totals { running: Some(running), game })
    }
}

fn is_missing(total: &str) -> bool {
    matches!(total, "" | "-" | "–" | "—")
}

fn read_total(card: &mut Card, cell: Cell) -> Option<Total> {
    let written = &card.text[cell.clone()];
    let number = grammar::whole_figure(written);
    if number.is_none() && !is_missing(written) {
        let warning = Error::from(ErrorKind::BadTotal).because("it was not compared with the marks");
        card.doubts.push(card.locate(warning, cell.clone()));
    }
    Some(Total::new(number??, cell))
}

/// With no scratch column the total may include the handicap. It does if that brings it nearer the marks.
fn take_off_handicap(card: &mut Card, handicap: Cell, options: Options) {
    let handicap = grammar::whole_figure(&card.text[handicap]).flatten();
    let score = card.choice.game(options).map(|game| game.min_score());
    if let (Some(total), Some(handicap), Some(score)) = (&mut card.totals.game, handicap, score) {
        let scratch = total.value.saturating_sub(handicap);
        if scratch.abs_diff(score) < total.value.abs_diff(score) {
            total.value = scratch;
        }
        card.add_totals(Totals::NONE);
    }
}

/// Takes unheaded cells after the tenth as more of the game, or as its total. An eleventh frame must not go unseen.
fn gather_overflow(card: &mut Card, cells: &[Cell], placed: &mut Vec<boxes::Cell>) {
    for cell in cells.iter().take_while(|cell| !cell.is_empty()) {
        let text = &card.text[cell.clone()];
        match grammar::whole_figure(text).flatten() {
            Some(total) if total > 10 => {
                card.totals.game.get_or_insert(Total::new(total, cell.clone()));
                return;
            }
            _ if matches!(classify(text), Class::Frame | Class::Number | Class::Dash) => {
                placed.push(boxes::Cell { span: cell.clone(), frame: 10 });
            }
            _ => return,
        }
    }
}

fn read_rolls(card: &mut Card, cells: &[Cell], columns: &[usize]) {
    let placed: Vec<_> =
        columns.iter().map(|&column| boxes::Cell { span: cell(cells, column), frame: 0 }).collect();
    card.read_boxes(&placed, true);
    // In ball columns a 0 beside a strike is usual, and earns no warning where nothing else would do.
    let is_padded = card.choice.best.grammar.style == Style::Padded;
    let is_over = card.choice.is_finished();
    card.choice
        .rival
        .take_if(|(tie, rival)| *tie == Tie::Padding && (is_padded || !is_over || rival.score.is_none()));
}

/// Reads a cell that holds a whole line of notation.
fn read_game(card: &mut Card, cell: Cell) {
    let mut choice = Choice::default();
    card.judge().recall_line(cell.clone(), &mut choice);
    card.choice = choice;
    if let Some(span) = card.written().label() {
        if card.tokens().is_empty() || !(card.name.is_empty() || card.is_punctuated()) {
            // A word in this column is not the name, so it is a fault and not a label.
            card.choice = card
                .judge()
                .after(label::Label { end: cell.start, last: label::Last::Sure }, cell)
                .unwrap_or_default();
        } else if card.name.is_empty() {
            card.name.push_str(label::name(&card.text[span]));
        }
    }
}

/// The refusal for a frame's cell that holds one digit, if that is the card's fault.
fn lost_zero(card: &Card) -> Option<Error> {
    let (marks, replay) = (card.tokens(), &card.choice.best.replay);
    let index = match replay.refusal {
        Some(fault) if fault.kind == ErrorKind::MissingBall => fault.index.checked_sub(1)?,
        // The last cell may be a frame in progress, but hardly in the tenth or beside a total.
        None if replay.game.lane().frame == 10 || card.totals.game.is_some() => marks.len().checked_sub(1)?,
        _ => return None,
    };
    let token = Some(marks[index]).filter(|token| token.bond == Bond::Opens)?;
    let (Mark::Pins(_) | Mark::Miss, Ok(pins @ ..10)) = (token.mark, card.text[token.span()].parse::<u8>())
    else {
        return None;
    };
    let error = lone_ball(&replay::before(marks, index + 1));
    let error =
        error.because(format!("a spreadsheet drops the leading zero of `0{pins}`, or a ball was left out"));
    Some(card.locate(
        error.with_help(format!(
            "format the column as text, then type both balls, such as `0{pins}` or `{pins}-`"
        )),
        token.span(),
    ))
}
