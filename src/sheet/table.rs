//! Fills a card from one row of a table.

use super::cells::{Cell, Delimiter, cell};
use super::header::{Layout, Spread, Table};
use crate::notation::diagnose::{diagnose, lone_ball};
use crate::notation::line::push_unknown;
use crate::notation::marks::{Gap, Kind, Mark, Marks, Token};
use crate::notation::reading::{Outcome, Padding};
use crate::notation::word::{Class, classify};
use crate::notation::{grammar, label};
use crate::totals::{Total, Totals};
use crate::{Card, Error, ErrorKind, Options};

impl Table {
    /// Reads the row in `card.text`. `game` is the column to read, in a table of whole games.
    #[inline]
    pub(super) fn fill(&self, card: &mut Card, cells: &[Cell], game: Option<usize>, options: Options) {
        self.read_name(&card.text, cells, &mut card.name);
        card.line.label = Default::default();
        (card.line.totals.running, card.line.totals.game) = (None, None);
        card.line.marks.clear();
        card.line.outcome = Outcome::NONE;
        // One total cannot be that of each game in a row of several.
        if !matches!(&self.layout, Layout::Games { known, .. } if known.len() > 1) {
            self.read_totals(card, cells);
        }
        match (&self.layout, game) {
            (Layout::Frames { columns, spread }, _) => {
                self.read_frames(card, cells, columns, *spread, options)
            }
            (Layout::Rolls(columns), _) => read_rolls(card, cells, columns, options),
            (_, Some(column)) => read_game(card, cell(cells, column), options),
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

    #[inline]
    fn read_totals(&self, card: &mut Card, cells: &[Cell]) {
        if let Some(columns) = &self.running {
            card.line.totals.running = Some(columns.map(|column| read_total(card, cell(cells, column?))));
        }
        card.line.totals.game = self.total.and_then(|column| read_total(card, cell(cells, column)));
    }

    #[inline]
    fn read_frames(
        &self,
        card: &mut Card,
        cells: &[Cell],
        columns: &[Vec<usize>; 10],
        spread: Spread,
        options: Options,
    ) {
        let read = |card: &mut Card, shift| {
            let (text, marks) = (card.text.as_str(), &mut card.line.marks);
            match spread {
                Spread::Ball => gather_frames::<true>(text, cells, columns, 0, marks),
                _ => gather_frames::<false>(text, cells, columns, shift, marks),
            }
            if cells.len() > self.width && columns[9].last() == Some(&(self.width - 1)) {
                gather_overflow(card, &cells[self.width..], spread);
            }
            card.line.outcome.read(&mut card.line.marks, options, &card.line.totals);
            card.line.outcome.fault.map_or(usize::MAX, |fault| card.line.marks[fault.index].span().start)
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
        } else if spread == Spread::Frame
            && self.delimiter != Delimiter::Bar
            && !card.line.outcome.is_finished(options)
        {
            card.error = lost_zero(card);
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
                *total = grammar::whole_number(&text[cell.clone()])?.map(|value| Total::new(value, cell));
            }
            if filled.next().is_some() {
                return None;
            }
        }
        let game = self.total.map(|column| cell(cells, column));
        let game = game.and_then(|cell| Some(Total::new(grammar::whole_number(&text[cell.clone()])??, cell)));
        Some(Totals { running: Some(running), game })
    }
}

fn is_missing(total: &str) -> bool {
    matches!(total, "" | "-" | "–" | "—")
}

#[inline]
fn read_total(card: &mut Card, cell: Cell) -> Option<Total> {
    let written = &card.text[cell.clone()];
    let number = grammar::whole_number(written);
    if number.is_none() && !is_missing(written) {
        let warning = Error::from(ErrorKind::BadTotal).because("it was not compared with the marks");
        card.warnings.push(card.locate(warning, cell.clone()));
    }
    Some(Total::new(number??, cell))
}

/// With no scratch column the total may include the handicap. It does if that brings it nearer the marks.
fn take_off_handicap(card: &mut Card, handicap: Cell, options: Options) {
    let handicap = grammar::whole_number(&card.text[handicap]).flatten();
    let score = card.line.outcome.game(options).map(|game| game.min_score());
    if let (Some(total), Some(handicap), Some(score)) = (&mut card.line.totals.game, handicap, score) {
        let scratch = total.value.saturating_sub(handicap);
        if scratch.abs_diff(score) < total.value.abs_diff(score) {
            total.value = scratch;
        }
    }
}

/// Adds the marks of one cell. In a ball column a number is one ball.
#[inline(always)]
pub(super) fn gather(text: &str, cell: Cell, gap: Gap, is_ball: bool, marks: &mut Marks) {
    let first = marks.len();
    if is_ball {
        match grammar::ball(text, cell.clone()) {
            Some(mark) => marks.push(Token::new(mark, gap, cell)),
            None => gather_anything(text, cell, gap, marks),
        }
    } else if grammar::marks(text, cell.clone(), gap, marks) < cell.end || marks.len() == first {
        marks.truncate(first);
        gather_anything(text, cell, gap, marks);
    }
}

#[cold]
fn gather_anything(text: &str, cell: Cell, mut gap: Gap, marks: &mut Marks) {
    let (first, mut at) = (marks.len(), cell.start);
    while !marks.is_full() {
        let stop = grammar::marks(text, at..cell.end, gap, marks);
        if stop == cell.end && marks.len() > first {
            return;
        }
        // A cell of nothing but punctuation is not an empty cell.
        let is_first = marks.len() == first;
        let opening = gap;
        (at, gap) = push_unknown(text, if stop == cell.end { cell.start } else { stop }, marks);
        if is_first {
            marks[first].gap = opening;
        }
    }
}

#[inline(never)]
fn gather_frames<const BY_BALL: bool>(
    text: &str,
    cells: &[Cell],
    columns: &[Vec<usize>; 10],
    shift: usize,
    marks: &mut Marks,
) {
    marks.clear();
    let at = |column: &usize| cell(cells, column - shift);
    let first_filled = |columns: &[usize]| columns.iter().map(at).find(|cell| !cell.is_empty());
    for (frame, own) in columns.iter().enumerate() {
        let mut gap = Gap::Frame;
        for (place, cell) in own.iter().map(at).enumerate() {
            if !cell.is_empty() {
                gather(text, cell, gap, BY_BALL, marks);
                gap = Gap::Apart;
                continue;
            }
            // An empty cell counts only if marks follow it, but a strike may stand in either of two cells.
            let is_blank = match first_filled(&own[place + 1..]) {
                Some(next) => gap != Gap::Frame || !grammar::ball(text, next).is_some_and(Mark::is_ten),
                None => {
                    gap == Gap::Frame
                        && columns[frame + 1..].iter().any(|later| first_filled(later).is_some())
                }
            };
            if is_blank {
                marks.push(Token::new(Mark::of(Kind::Blank), gap, cell));
                gap = Gap::Apart;
            }
        }
    }
}

/// Takes unheaded cells after the tenth as more of the game, or as its total. An eleventh frame must not go unseen.
fn gather_overflow(card: &mut Card, cells: &[Cell], spread: Spread) {
    for cell in cells.iter().take_while(|cell| !cell.is_empty()) {
        let text = &card.text[cell.clone()];
        match grammar::whole_number(text).flatten() {
            Some(total) if total > 10 => {
                card.line.totals.game.get_or_insert(Total::new(total, cell.clone()));
                return;
            }
            _ if matches!(classify(text), Class::Frame | Class::Number | Class::Dash) => {
                gather(&card.text, cell.clone(), Gap::Apart, spread == Spread::Ball, &mut card.line.marks);
            }
            _ => return,
        }
    }
}

fn read_rolls(card: &mut Card, cells: &[Cell], columns: &[usize], options: Options) {
    let marks = &mut card.line.marks;
    let used = columns.iter().rposition(|&column| !cell(cells, column).is_empty()).map_or(0, |last| last + 1);
    for cell in columns[..used].iter().map(|&column| cell(cells, column)) {
        match cell.is_empty() {
            true => marks.push(Token::new(Mark::of(Kind::Blank), Gap::Apart, cell)),
            false => gather(&card.text, cell, Gap::Apart, true, marks),
        }
    }
    card.line.outcome.read(marks, options, &card.line.totals);
    // In ball columns a 0 beside a strike is usual, and earns no warning where nothing else would do.
    card.line.outcome.padding.take_if(|padding| matches!(padding, Padding::Dropped(_)));
}

/// Reads a cell that holds a whole line of notation.
#[inline]
fn read_game(card: &mut Card, cell: Cell, options: Options) {
    let (totals, line) = (card.line.totals, &mut card.line);
    line.read_line(&card.text, cell.clone(), options);
    line.totals = Totals { game: totals.game.or(line.totals.game), ..totals };
    if line.label.end > cell.start {
        if line.marks.is_empty() || !(card.name.is_empty() || line.label.is_punctuated) {
            // A word in this column is not the name, so it is a fault and not a label.
            line.read_marks(&card.text, cell, options);
            line.totals = totals;
        } else if card.name.is_empty() {
            card.name.push_str(label::name(&card.text[cell.start..line.label.end]));
        }
    }
    line.reread_if_ambiguous(options);
}

/// The refusal for a frame's cell that holds one digit, if that is the card's fault.
fn lost_zero(card: &Card) -> Option<Error> {
    let (marks, outcome) = (&card.line.marks, &card.line.outcome);
    let index = match outcome.fault {
        Some(fault) if fault.kind == ErrorKind::MissingBall => fault.index.checked_sub(1)?,
        // The last cell may be a frame in progress, but hardly in the tenth or beside a total.
        None if outcome.replay.game.lane().frame == 10 || card.line.totals.game.is_some() => {
            marks.len().checked_sub(1)?
        }
        _ => return None,
    };
    let token = Some(marks[index]).filter(|token| token.gap == Gap::Frame && token.mark.is_digit())?;
    let error = outcome
        .fault
        .map_or_else(|| lone_ball(&outcome.replay.game), |fault| diagnose(&card.text, marks, fault).0);
    let pins = token.mark.pins;
    let error =
        error.because(format!("a spreadsheet drops the leading zero of `0{pins}`, or a ball was left out"));
    Some(card.locate(
        error.with_help(format!(
            "format the column as text, then type both balls, such as `0{pins}` or `{pins}-`"
        )),
        token.span(),
    ))
}
