//! Joins what the rows hold into cards: a name from above, totals from beneath, and turns into games.
//!
//! A layout only tells the binder things. Each method returns true, for a layout's `read` to return.

mod causes;
mod names;
mod numbers;
mod turns;
mod unmarked;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

pub(super) use self::causes::is_error_value;
use self::names::Caption;
pub(super) use self::names::Naming;
pub(super) use self::numbers::{Label, Numbers};
use self::turns::Turns;
pub(super) use self::turns::{Holding, Turn};
pub(super) use self::unmarked::Unmarked;
use super::account::{Account, Role};
use super::layout::may_be_name;
use super::recap::{Item, Window};
use super::source::{Form, Row};
use super::{Hints, Part};
use crate::{Card, Error, ErrorKind, Options};

/// What a row is, if it is nobody's running totals.
#[derive(Debug)]
pub(super) enum Otherwise {
    Game(Naming),
    Unmarked(Unmarked),
    /// One of a card's facts, for the games beneath, and its bytes.
    Fact(usize, Range<usize>),
    Doubtful(&'static str),
    Text(&'static str),
}

/// One of the places across a row where a game can stand.
#[derive(Debug, Default)]
struct Lane {
    /// The last card, which may yet get totals from beneath.
    card: Option<Box<Card>>,
    /// Whether its name came from above, so that one on its totals wins.
    is_borrowed: bool,
    name: String,
    facts: [String; 3],
}

#[derive(Debug)]
pub(super) struct Binder {
    pub(super) options: Options,
    wants_accounts: bool,
    worksheet: Option<Arc<str>>,
    lanes: Vec<Lane>,
    /// The line of the cards in `lanes`, and whether text has come since.
    held_line: Option<u64>,
    is_parted: bool,
    /// Whether other games precede those with no totals or header between them.
    is_in_series: bool,
    /// Numbers that may be the totals of the game on the next line.
    early: Option<Box<(Numbers, Box<Card>, Otherwise)>>,
    turns: Turns,
    caption: Caption,
    /// Whether a game has had no name at all. After that, a word on a line is no name either.
    has_nameless: bool,
    /// The date and team that lines above have given.
    facts: [String; 3],
    parts: VecDeque<Part>,
    /// Where parts wait for their sums, if those are checked, and the last line of scores or sums.
    window: Option<Window>,
    tallied: u64,
    #[expect(clippy::vec_box, reason = "a card moves in and out in its box")]
    pool: Vec<Box<Card>>,
    accounted: u64,
    cards: u64,
    score_rows: usize,
    /// The first table that had figures but no marks.
    unplaced: Option<Error>,
    fault: Option<Error>,
}

impl Binder {
    pub(super) fn new(options: Options, hints: &Hints) -> Self {
        Self {
            options,
            wants_accounts: hints.accounts,
            worksheet: None,
            lanes: vec![Lane::default()],
            held_line: None,
            is_parted: false,
            is_in_series: false,
            early: None,
            turns: Turns::default(),
            caption: Caption::default(),
            has_nameless: false,
            facts: Default::default(),
            parts: VecDeque::new(),
            window: hints.recaps.then(Window::default),
            tallied: 0,
            pool: Vec::new(),
            accounted: 0,
            cards: 0,
            score_rows: 0,
            unplaced: None,
            fault: None,
        }
    }

    /// An empty binder, on which a layout can be tried.
    pub(super) fn for_trial(&self) -> Self {
        Self {
            worksheet: self.worksheet.clone(),
            ..Self::new(self.options.strict(false).compare_totals(false), &Hints::new())
        }
    }

    pub(super) fn is_in_workbook(&self) -> bool {
        self.worksheet.is_some()
    }

    pub(super) fn score_rows(&self) -> usize {
        self.score_rows
    }

    pub(super) fn take_part(&mut self) -> Option<Part> {
        self.parts.pop_front()
    }

    #[inline(always)]
    fn emit(&mut self, item: Item) {
        match (&mut self.window, item) {
            (Some(window), item) => window.add(item, self.worksheet.as_ref(), &mut self.parts),
            (None, Item::Part(part)) => self.parts.push_back(part),
            (None, _) => {}
        }
    }

    fn end_worksheet(&mut self) {
        self.end_run();
        self.window.iter_mut().for_each(|window| window.end(self.worksheet.as_ref(), &mut self.parts));
        self.tallied = 0;
    }

    /// A fault that ends the input.
    pub(super) fn fault(&mut self) -> Result<(), Error> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// A card that holds only the text of `row`.
    #[inline(always)]
    pub(super) fn card(&mut self, row: Row<'_>) -> Box<Card> {
        let mut card = self.pool.pop().unwrap_or_else(|| Box::new(Card::blank(self.options)));
        card.reset(row.text, row.number);
        card.options = self.options;
        card.worksheet.clone_from(&self.worksheet);
        card
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        if self.pool.len() < 4 || (self.window.is_some() && self.pool.len() < 1024 && card.text.len() < 256) {
            self.pool.push(card);
        }
    }

    /// A game that is all on one row, in the `lane`th place across it.
    #[inline(always)]
    pub(super) fn game(&mut self, mut card: Box<Card>, lane: usize, naming: Naming, reason: &str) -> bool {
        let early = if self.early.is_some() { self.totals_above(&card) } else { None };
        if self.held_line != Some(card.number) || self.lanes.get(lane).is_some_and(|lane| lane.card.is_some())
        {
            self.release();
        }
        self.record(card.first_row(), Role::Marks, reason, Vec::new());
        self.give_name(&mut card, lane, naming);
        (self.held_line, self.is_parted, self.lanes[lane].card) = (Some(card.number), false, Some(card));
        if let Some((numbers, row)) = early {
            self.attach(row.first_row(), &numbers);
        }
        true
    }

    /// Takes a row as what its layout found it to be.
    pub(super) fn settle(&mut self, card: Box<Card>, lane: usize, otherwise: Otherwise) -> bool {
        match otherwise {
            Otherwise::Game(naming) => return self.game(card, lane, naming, "marks"),
            Otherwise::Unmarked(unmarked) => return self.unmarked(card, lane, unmarked),
            Otherwise::Fact(place, span) => {
                card.text[span].clone_into(&mut self.facts[place]);
                self.lanes.iter_mut().for_each(|lane| lane.facts[place].clear());
                self.account(card.first_row(), Role::Text, "the date or team of the games beneath")
            }
            Otherwise::Doubtful(why) => self.account(card.first_row(), Role::Doubtful, why),
            Otherwise::Text(why) => {
                self.caption.rival = may_be_name(&card.text).then_some(card.number);
                self.account(card.first_row(), Role::Text, why)
            }
        };
        self.recycle(card);
        true
    }

    /// A row that adds nothing to a card. A doubtful one gets a note.
    pub(super) fn account(&mut self, row: Row<'_>, role: Role, reason: &str) -> bool {
        if role == Role::Doubtful {
            let start = row.text.len() - row.text.trim_start().len();
            self.note_at(
                row,
                start..row.text.trim_end().len(),
                Error::from(ErrorKind::Skipped).because(reason),
            );
        } else if row.text.contains(char::is_alphanumeric) {
            self.settle_early();
            self.is_parted = true;
        }
        self.record(row, role, reason, Vec::new())
    }

    #[inline(always)]
    fn record(
        &mut self,
        row: Row<'_>,
        role: Role,
        reason: &str,
        columns: Vec<(String, &'static str)>,
    ) -> bool {
        if self.wants_accounts {
            self.push_account(row, role, reason, columns);
        }
        true
    }

    #[cold]
    fn push_account(&mut self, row: Row<'_>, role: Role, reason: &str, columns: Vec<(String, &'static str)>) {
        self.settle_early();
        if self.accounted < row.number {
            let (worksheet, text, reason) =
                (self.worksheet.clone(), format!("{:.1000}", row.text), reason.to_owned());
            let account = Account { worksheet, line: row.number, text, role, reason, columns };
            self.emit(Item::Part(Part::Account(Box::new(account))));
        }
        self.accounted = self.accounted.max(row.number);
    }

    /// A header ends all that came before it. The name above it is its bowler's only if it `is_named`.
    pub(super) fn header(
        &mut self,
        row: Row<'_>,
        reason: &str,
        columns: Vec<(String, &'static str)>,
        is_named: bool,
    ) -> bool {
        self.end_run();
        self.lanes.iter_mut().for_each(|lane| *lane = Lane::default());
        self.caption.is_above_header = self.caption.boxed.is_none() && !is_named;
        self.has_nameless = false;
        self.record(row, Role::Header, reason, columns)
    }

    /// A card for a row that cannot be read at all.
    pub(super) fn refuse(&mut self, row: Row<'_>, span: Range<usize>, error: Error) -> bool {
        let mut card = self.card(row);
        card.refuse(card.locate(error, span));
        self.game(card, 0, Naming::Own, "it cannot be read, and is refused as a game")
    }

    pub(super) fn too_long(&mut self, row: Row<'_>) -> bool {
        let start: String = row.text.chars().take_while(|&c| c != '\n').take(40).chain(['…']).collect();
        self.refuse(Row { text: &start, form: Form::Plain, ..row }, 0..0, ErrorKind::TooLong.into())
    }

    pub(super) fn note_at(&mut self, row: Row<'_>, span: Range<usize>, note: Error) {
        self.settle_early();
        self.release();
        let card = self.card(row);
        self.emit(Item::Part(Part::Note(card.locate(note, span))));
        self.recycle(card);
    }

    /// A row of figures in a table whose columns cannot be placed. The first is told at the end.
    pub(super) fn unplaced(&mut self, error: Error) {
        self.unplaced.get_or_insert(error);
    }

    /// Hands out the cards that were waiting for totals.
    fn release(&mut self) {
        if self.held_line.take().is_some() {
            for place in 0..self.lanes.len() {
                self.lanes[place].card.take().into_iter().for_each(|card| self.deliver(card));
            }
        }
    }

    #[inline(always)]
    fn deliver(&mut self, mut card: Box<Card>) {
        if card.worksheet.is_some() {
            card.settle_negative_cells();
        }
        card.finish();
        self.cards += 1;
        self.is_in_series = card.row_count() == 1;
        self.emit(Item::Part(Part::Card(card)));
    }

    /// Ends a run of games, as a header or a name does.
    fn end_run(&mut self) {
        self.settle_early();
        self.release();
        self.end_turns();
        self.is_in_series = false;
    }

    pub(super) fn begin_worksheet(&mut self, name: Arc<str>, is_hidden: bool) {
        self.end_worksheet();
        if is_hidden {
            let note = Error::from(ErrorKind::HiddenSheet)
                .because(format!("`{name:.60}` is hidden, and was read like the rest"));
            self.parts.push_back(Part::Note(note.with_help("delete it if its games should not count")));
        }
        self.lanes.iter_mut().for_each(|lane| *lane = Lane::default());
        (self.worksheet, self.caption, self.facts, self.accounted, self.has_nameless) =
            (Some(name), Caption::default(), Default::default(), 0, false);
    }

    /// Ends the input, with any last note. It is an error for it to have held no game.
    pub(super) fn end(&mut self, note: Option<Error>) -> Result<(), Error> {
        self.end_worksheet();
        self.parts.extend(note.map(Part::Note));
        let scores = if self.window.is_some() { self.score_rows as u64 } else { 0 };
        match (self.unplaced.take(), self.cards + scores) {
            (Some(error), 0) => return Err(error),
            (None, 0) => {
                return Err(
                    Error::from(ErrorKind::Empty).with_help("a game looks like `X 7/ 9- X -8 8/ -6 X X X81`")
                );
            }
            (unplaced, _) => self.parts.extend(unplaced.map(Part::Note)),
        }
        Ok(())
    }
}

impl Card {
    fn first_row(&self) -> Row<'_> {
        Row {
            text: &self.text[..self.further_rows.first().map_or(self.text.len(), |(start, _)| start - 1)],
            number: self.number,
            form: Form::Plain,
        }
    }

    pub(super) fn row_count(&self) -> usize {
        1 + self.further_rows.len()
    }

    /// Adds a row that belongs to the card, and returns where it begins in the card's text.
    fn add_row(&mut self, row: Row<'_>) -> usize {
        self.text.push('\n');
        self.further_rows.push((self.text.len(), row.number));
        self.text.push_str(row.text);
        self.text.len() - row.text.len()
    }
}
