//! Holds the cards that have been found until nothing more can be added to them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Entry;
use super::cells::Cell;
use super::decode::Row;
use super::turns::Turns;
use crate::{Card, Error, Options};

#[derive(Debug)]
pub(super) struct Outbox {
    pub(super) options: Options,
    pub(super) worksheet: Option<Arc<str>>,
    /// The last card, which may yet get totals from the row beneath it.
    pub(super) pending: Option<Box<Card>>,
    pub(super) turns: Turns,
    pub(super) ready: VecDeque<Entry>,
    pub(super) found: u64,
    /// Whether other games precede the pending one with no title or row of totals between them.
    pub(super) is_in_series: bool,
    #[expect(clippy::vec_box, reason = "a card moves in and out in its box")]
    spare: Vec<Box<Card>>,
}

impl Outbox {
    pub(super) fn new(options: Options) -> Self {
        Self {
            options,
            worksheet: None,
            pending: None,
            turns: Turns::default(),
            ready: VecDeque::new(),
            found: 0,
            is_in_series: false,
            spare: Vec::new(),
        }
    }

    /// A card that holds only the text of `row`.
    pub(super) fn card(&mut self, row: Row<'_>) -> Box<Card> {
        let mut card = self.spare.pop().unwrap_or_else(|| Box::new(Card::blank(self.options)));
        card.reset(row.text, row.number);
        card.worksheet.clone_from(&self.worksheet);
        card
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        if self.spare.len() < 4 {
            self.spare.push(card);
        }
    }

    pub(super) fn push(&mut self, card: Box<Card>) {
        self.flush();
        if !self.turns.is_empty() && !self.turns.is_sure() {
            self.end_turns();
        }
        self.pending = Some(card);
    }

    /// A card for a row that cannot be read at all.
    pub(super) fn refuse(&mut self, row: Row<'_>, error: impl FnOnce(&Card) -> Error) {
        let mut card = self.card(row);
        card.refuse(error(&card));
        self.push(card);
    }

    pub(super) fn note(&mut self, note: Error) {
        self.flush();
        self.ready.push_back(Entry::Note(note));
    }

    pub(super) fn flush(&mut self) {
        if let Some(card) = self.pending.take() {
            self.deliver(card);
        }
    }

    /// Ends a run of games, as a title or a header does.
    pub(super) fn end_series(&mut self) {
        self.flush();
        self.is_in_series = false;
    }

    pub(super) fn add_turn(&mut self, name: &str, row: Row<'_>, cell: Cell) {
        self.flush();
        let card = self.card(row);
        if let Some(unused) = self.turns.add(name, row, cell, card) {
            self.recycle(unused);
        }
        self.deliver_turns();
    }

    pub(super) fn end_turns(&mut self) {
        self.turns.close_all();
        self.deliver_turns();
    }

    fn deliver_turns(&mut self) {
        while let Some(card) = self.turns.pop() {
            self.deliver(card);
        }
    }

    fn deliver(&mut self, mut card: Box<Card>) {
        card.finish();
        self.found += 1;
        self.is_in_series = !card.has_further_rows();
        self.ready.push_back(Entry::Card(card));
    }
}
