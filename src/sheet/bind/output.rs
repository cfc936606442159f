//! The binder's output queue: cards, notes, accounts, and figures that wait for their sums.

use std::collections::VecDeque;
use std::ops::Range;

use crate::card::draft::Draft;
use crate::card::games_above::GamesAbove;
use crate::sheet::part::account::HeaderAccount;
use crate::sheet::part::item::Item;
use crate::sheet::row_item::{FEW_SPARES, RowContext, is_worth_keeping};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::{Account, Card, Error, ErrorKind, Part, Role};

#[derive(Debug, Default)]
pub(super) struct Output {
    pub(super) items: VecDeque<Item>,
    wants_figures: bool,
    wants_accounts: bool,
    /// The last line that has an account.
    accounted: u64,
    #[expect(clippy::vec_box, reason = "a card moves in and out in its box")]
    spare: Vec<Box<Card>>,
    pub(super) seen: SeenCounts,
    /// The games that have gone out last.
    pub(super) earlier: GamesAbove,
    /// Whether a cell such as `9-` has been seen as text, which shows that no spreadsheet turned the frames into
    /// numbers.
    keeps_trailing_minus: bool,
}

/// Counts of what an input held, for the error if it had no game.
#[derive(Debug, Default)]
pub(super) struct SeenCounts {
    pub(super) cards: u64,
    pub(super) skipped: u64,
    pub(super) scores: u64,
    pub(super) names: u64,
    pub(super) headers: u64,
    pub(super) texts: u64,
}

impl Output {
    pub(super) fn new(wants_accounts: bool, wants_figures: bool) -> Self {
        Self { wants_figures, wants_accounts, ..Self::default() }
    }

    pub(super) fn wants_figures(&self) -> bool {
        self.wants_figures
    }

    pub(super) fn wants_accounts(&self) -> bool {
        self.wants_accounts
    }

    /// Whether there has been a card, or scores that are wanted.
    pub(super) fn has_had_games(&self) -> bool {
        self.seen.cards > 0 || (self.wants_figures && self.seen.scores > 0)
    }

    pub(super) fn emit(&mut self, item: Item) {
        self.items.push_back(item);
    }

    /// Makes the card of a draft.
    #[inline(always)]
    pub(super) fn card(&mut self, mut draft: Box<Draft>, context: &mut RowContext) {
        if draft.worksheet.is_some() {
            draft.settle_negative_cells();
        } else if draft.frames().are_boxed && !self.keeps_trailing_minus {
            self.keeps_trailing_minus = draft.has_trailing_minus();
            if !self.keeps_trailing_minus {
                draft.settle_negative_cells();
            }
        }
        draft.earlier = self.earlier;
        let score = draft.choice.best.score.unwrap_or(0);
        let total = draft.totals.game.or(draft.written().tail.total).map_or(score, |total| total.value);
        self.earlier.add(score, draft.as_on_sheet(total), draft.has_total_line());
        let card = match self.spare.pop() {
            Some(mut card) => {
                context.recycle(card.remake(draft));
                card
            }
            None => Box::new(Card::new(draft)),
        };
        self.seen.cards += 1;
        self.emit(Item::Part(Part::Card(card)));
    }

    /// Makes a refused card of what could be bowling.
    pub(super) fn skipped(
        &mut self,
        row: Row<'_>,
        span: Range<usize>,
        reason: SkipReason,
        context: &mut RowContext,
    ) {
        let mut draft = context.draft(row);
        draft.refuse(
            draft.locate(Error::from(ErrorKind::Skipped).because(reason.why).with_help(reason.help), span),
        );
        self.card(draft, context);
        // It was counted as a card, but is not a game.
        self.seen.cards -= 1;
        self.seen.skipped += 1;
    }

    pub(super) fn recycle(&mut self, card: Box<Card>) {
        if self.spare.len() < FEW_SPARES
            || (self.wants_figures && is_worth_keeping(self.spare.len(), card.text().len()))
        {
            self.spare.push(card);
        }
    }

    pub(super) fn note(&mut self, note: Error) {
        self.emit(Item::Part(Part::Note(note)));
    }

    /// Gives a line its account, unless it has one.
    #[cold]
    pub(super) fn account(
        &mut self,
        row: Row<'_>,
        role: Role,
        reason: &str,
        header: Option<HeaderAccount>,
        context: &RowContext,
    ) {
        if self.accounted < row.number {
            let (worksheet, text) = (context.worksheet.clone(), format!("{:.1000}", row.text));
            let account =
                Account { worksheet, line: row.number, text, role, reason: reason.to_owned(), header };
            self.emit(Item::Part(Part::Account(Box::new(account))));
            self.accounted = row.number;
        }
    }

    pub(super) fn end_worksheet(&mut self) {
        self.emit(Item::End);
        self.accounted = 0;
        self.earlier = GamesAbove::default();
    }
}

impl SeenCounts {
    /// The error for an input that held no game.
    pub(super) fn nothing(&self) -> Error {
        let counts = [
            (self.scores, "row", " of scores without frames"),
            (self.headers, "header", ""),
            (self.names, "name", ""),
            (self.texts, "line", " of text"),
        ];
        let counted = |(count, what, more): (u64, &str, &str)| {
            format!("{count} {what}{}{more}", if count == 1 { "" } else { "s" })
        };
        let seen: Vec<String> = counts.into_iter().filter(|(count, ..)| *count > 0).map(counted).collect();
        let error = Error::from(ErrorKind::Empty).with_help(match () {
            () if self.scores > 0 => "such scores can be checked and averaged, but only frames can be scored",
            () if self.headers > 0 => "put the games under the header, one in each row",
            () => "write a game as `Ann: X 7/ 9- X -8 8/ -6 X X X81`, or scores as `Ann: 150 161 142`",
        });
        if seen.is_empty() { error } else { error.because(format!("it has only {}", seen.join(", "))) }
    }
}
