//! What the binder hands out, in order: cards, notes, accounts, and the figures that wait for their sums.

use std::collections::VecDeque;
use std::ops::Range;

use crate::card::draft::Draft;
use crate::part::account::Column;
use crate::recap::{Item, Window};
use crate::sheet::found::Desk;
use crate::sheet::source::Row;
use crate::{Account, Card, Error, ErrorKind, Part, Role};

#[derive(Debug, Default)]
pub(super) struct Output {
    parts: VecDeque<Part>,
    /// Where parts wait for their sums, if those are checked.
    window: Option<Window>,
    wants_accounts: bool,
    /// The last line that has an account.
    accounted: u64,
    #[expect(clippy::vec_box, reason = "a card moves in and out in its box")]
    spare: Vec<Box<Card>>,
    pub(super) seen: Seen,
}

/// What an input has held, to say so if it had no game.
#[derive(Debug, Default)]
pub(super) struct Seen {
    pub(super) cards: u64,
    pub(super) skipped: u64,
    pub(super) scores: u64,
    pub(super) names: u64,
    pub(super) headers: u64,
    pub(super) texts: u64,
}

impl Output {
    pub(super) fn new(wants_accounts: bool, window: Option<Window>) -> Self {
        Self { window, wants_accounts, ..Self::default() }
    }

    pub(super) fn wants_figures(&self) -> bool {
        self.window.is_some()
    }

    pub(super) fn wants_accounts(&self) -> bool {
        self.wants_accounts
    }

    /// Whether there has been a card, or scores that are wanted. A row that looked like a sum may have proved to be some.
    pub(super) fn has_had_games(&self) -> bool {
        let has_scores = |part: &Part| matches!(part, Part::Tally(tally) if !tally.scores().is_empty());
        self.seen.cards > 0
            || (self.wants_figures() && self.seen.scores > 0)
            || self.parts.iter().any(has_scores)
    }

    pub(super) fn take(&mut self) -> Option<Part> {
        self.parts.pop_front()
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, item: Item, desk: &Desk) {
        match (&mut self.window, item) {
            (Some(window), item) => window.add(item, desk.worksheet.as_ref(), &mut self.parts),
            (None, Item::Part(part)) => self.parts.push_back(part),
            (None, _) => {}
        }
    }

    /// Makes the card of a draft.
    #[inline(always)]
    pub(super) fn card(&mut self, mut draft: Box<Draft>, desk: &mut Desk) {
        if draft.worksheet.is_some() {
            draft.settle_negative_cells();
        }
        let card = match self.spare.pop() {
            Some(mut card) => {
                desk.recycle(card.remake(draft));
                card
            }
            None => Box::new(Card::new(draft)),
        };
        self.seen.cards += 1;
        self.emit(Item::Part(Part::Card(card)), desk);
    }

    /// Makes a refused card of what could be bowling.
    pub(super) fn skipped(&mut self, row: Row<'_>, span: Range<usize>, why: &str, desk: &mut Desk) {
        let mut draft = desk.draft(row);
        draft.refuse(draft.locate(Error::from(ErrorKind::Skipped).because(why), span));
        self.card(draft, desk);
        (self.seen.cards, self.seen.skipped) = (self.seen.cards - 1, self.seen.skipped + 1);
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        if self.spare.len() < 4
            || (self.window.is_some() && self.spare.len() < 1024 && card.text().len() < 256)
        {
            self.spare.push(card);
        }
    }

    pub(super) fn note(&mut self, note: Error, desk: &Desk) {
        self.emit(Item::Part(Part::Note(note)), desk);
    }

    /// Gives a line its account, unless it has one.
    #[cold]
    pub(super) fn account(
        &mut self,
        row: Row<'_>,
        role: Role,
        reason: &str,
        columns: Vec<Column>,
        desk: &Desk,
    ) {
        if self.accounted < row.number {
            let (worksheet, text) = (desk.worksheet.clone(), format!("{:.1000}", row.text));
            let account =
                Account { worksheet, line: row.number, text, role, reason: reason.to_owned(), columns };
            self.emit(Item::Part(Part::Account(Box::new(account))), desk);
            self.accounted = row.number;
        }
    }

    pub(super) fn end_worksheet(&mut self, desk: &Desk) {
        if let Some(window) = &mut self.window {
            window.end(desk.worksheet.as_ref(), &mut self.parts);
        }
        self.accounted = 0;
    }

    pub(super) fn end(&mut self) {
        self.parts.extend(self.window.iter_mut().flat_map(Window::unmatched).map(Part::Note));
    }

    /// Adds a note after all else.
    pub(super) fn last_note(&mut self, note: Error) {
        self.parts.push_back(Part::Note(note));
    }
}

impl Seen {
    /// The fault of an input that held no game.
    pub(super) fn nothing(&self) -> Error {
        let counts = [
            (self.scores, "row", " of scores with no marks"),
            (self.headers, "header", ""),
            (self.names, "name", " alone"),
            (self.texts, "line", " of text"),
        ];
        let counted = |(count, what, more): (u64, &str, &str)| {
            format!("{count} {what}{}{more}", if count == 1 { "" } else { "s" })
        };
        let seen: Vec<String> = counts.into_iter().filter(|(count, ..)| *count > 0).map(counted).collect();
        let error = Error::from(ErrorKind::Empty).with_help(match () {
            () if self.scores > 0 => {
                "scores with no marks can be checked and averaged, but have no frames to score"
            }
            () if self.headers > 0 => "put the games beneath the header, a row each",
            () => "write a game as `Ann: X 7/ 9- X -8 8/ -6 X X X81`, or scores as `Ann: 150 161 142`",
        });
        if seen.is_empty() { error } else { error.because(format!("it has only {}", seen.join(", "))) }
    }
}
