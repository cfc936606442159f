//! Gives a row of numbers to the game above or below it as totals, or else reads it another way.

use super::totals::{self, GameAbove};
use super::{Binder, PendingTotals, Used};
use crate::Role;
use crate::card::draft::Draft;
use crate::notation::totals::{Total, Totals};
use crate::sheet::keywords::{Label, terms};
use crate::sheet::row_item::{NumberRow, RowItem};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::unread;

impl Binder {
    /// The game that these numbers stand under, if it has room for them.
    fn above(&self, numbers: &NumberRow) -> Option<GameAbove<'_>> {
        let draft =
            self.held.get(numbers.place)?.as_deref().filter(|above| totals::has_room_for(numbers, above))?;
        Some(GameAbove {
            draft,
            has_text_between: self.has_text_between,
            is_in_series: self.is_in_series,
            earlier: &self.out.earlier,
            is_name_from_above: self.names.is_name_from_above(draft.side),
        })
    }

    /// Whether these are plainly the totals of the game above, so that there is no need to ask what else they could be.
    pub(in crate::sheet) fn are_plainly_totals(&mut self, row: Row<'_>, numbers: &mut NumberRow) -> bool {
        self.flush_pending_totals();
        self.hold_staggered();
        self.above(numbers).is_some_and(|above| {
            numbers.totals = totals::by_position(row.text, numbers, above.draft).unwrap_or(numbers.totals);
            above.surely_has(row.text, numbers)
        })
    }

    pub(super) fn numbers(&mut self, row: Row<'_>, numbers: Box<NumberRow>, used: &mut Used<'_>) {
        let is_labelled = matches!(numbers.label, Label::Totals | Label::Sums);
        let total = numbers
            .totals
            .game
            .filter(|_| is_labelled && numbers.totals.running.is_none() && self.held_line.is_none());
        if numbers.instead.is_none() {
            self.attach(row, &numbers);
            return;
        }
        let is_total_of_turns =
            total.is_some_and(|total| self.turns.has_one_to_total() && self.total_of_turns(row, None, total));
        if is_total_of_turns {
            return;
        }
        if numbers.look_like_totals() && !matches!(numbers.label, Label::Word(_)) && self.held.len() < 2 {
            let used = used.as_ref().map(|used| used.to_vec());
            self.pending =
                Some(PendingTotals { text: row.text.to_owned(), number: row.number, numbers, used });
        } else {
            self.take_unfitting(row, *numbers, used);
        }
    }

    /// The numbers from the line before, if they are the totals of `draft`.
    pub(super) fn totals_above(&mut self, draft: &Draft) -> Option<PendingTotals> {
        let pending = self.pending.take_if(|pending| {
            totals::has_room_for(&pending.numbers, draft) && totals::fit(&pending.numbers, draft)
        });
        match &pending {
            Some(pending) => self.account(
                Row::plain(&pending.text, pending.number),
                Role::Totals,
                "the totals of the game below",
            ),
            None => self.flush_pending_totals(),
        }
        pending
    }

    /// Stops waiting for a game below the pending totals, and reads them another way.
    pub(super) fn flush_pending_totals(&mut self) {
        if let Some(PendingTotals { text, number, numbers, mut used }) = self.pending.take() {
            let row = Row::plain(&text, number);
            self.take_unfitting(row, *numbers, &mut used.as_mut());
            if let Some(left) = used.and_then(|mut used| unread::unused_marks(&text, &mut used)) {
                self.skip(row, left);
            }
        }
    }

    /// Takes numbers that fit no game. They are a game themselves, a sum, or wrong totals for the game above.
    fn take_unfitting(&mut self, row: Row<'_>, mut numbers: NumberRow, used: &mut Used<'_>) {
        let instead = numbers.instead.take().unwrap_or_default();
        if self
            .above(&numbers)
            .is_some_and(|above| above.probably_has(row.text, &numbers, instead.last(), self.context.options))
        {
            return self.attach(row, &numbers);
        }
        for item in instead {
            let is_labelled = matches!(numbers.label, Label::Totals | Label::Sums);
            match item {
                RowItem::Game(entry, _) if is_labelled && !entry.draft.choice.is_finished() => {
                    self.take_other(row, RowItem::Skipped(SkipReason::TOTALS_WITHOUT_GAME), used)
                }
                item => self.take(row, item, used),
            };
        }
    }

    /// Adds the numbers to the game above, as its totals.
    pub(super) fn attach(&mut self, row: Row<'_>, numbers: &NumberRow) {
        let Some(Some(draft)) = self.held.get_mut(numbers.place) else {
            return self.skip(row, (0..row.text.len(), SkipReason::TOTALS_WITHOUT_GAME));
        };
        self.last_bowling = row.number;
        let start = draft.add_row(row.text, row.number);
        let moved = |total: Option<Total>| total.map(|total| total.moved(start));
        draft.add_totals(Totals {
            running: numbers.totals.running.map(|running| running.map(moved)),
            game: moved(numbers.totals.game),
        });
        if let Label::Word(word) = &numbers.label
            && terms(word).next().is_none()
        {
            self.names.give_from_totals(draft, word);
        }
        self.account(row, Role::Totals, "the totals of the game above");
    }
}
