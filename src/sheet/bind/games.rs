//! Takes the rows that have marks, and holds their games back until it is known what totals follow.

use super::{Binder, totals};
use crate::Role;
use crate::notation::totals::Total;
use crate::sheet::row_item::{Entry, Turn};
use crate::sheet::source::Row;

impl Binder {
    /// Takes a game that is all on one row.
    #[inline(always)]
    pub(super) fn game(&mut self, row: Row<'_>, Entry { mut draft, naming }: Entry, reason: &str) {
        let pending = if self.pending.is_some() { self.totals_above(&draft) } else { None };
        let place = draft.place;
        if self.held_line != Some(draft.number) || self.held.get(place).is_some_and(Option::is_some) {
            self.release_held();
        }
        self.account(row, Role::Marks, reason);
        self.give(&mut draft, naming);
        while place >= self.held.len() {
            self.held.push(None);
        }
        self.held_line = Some(draft.number);
        self.has_text_between = false;
        self.held[place] = Some(draft);
        if let Some(pending) = pending {
            self.attach(Row::plain(&pending.text, pending.number), &pending.numbers);
        }
    }

    /// Takes a line as the rest of the unfinished game above it, if the two together make a game.
    #[inline(always)]
    pub(in crate::sheet) fn join(&mut self, row: Row<'_>) -> bool {
        let [Some(above)] = &mut self.held[..] else { return false };
        let is_joined =
            above.choice.best.score.is_none() && above.number + 1 == row.number && totals::join(above, row);
        if is_joined {
            self.account(row, Role::Marks, "the rest of the game above");
        }
        is_joined
    }

    pub(super) fn turn(&mut self, row: Row<'_>, Entry { mut draft, naming }: Entry, turn: &Turn) {
        self.flush_pending_totals();
        self.release_held();
        self.account(row, Role::Marks, "one frame or ball of a game that takes several rows");
        self.give(&mut draft, naming);
        if !self.next_game.is_empty() {
            draft.facts.game = std::mem::take(&mut self.next_game);
        }
        self.turns.add(draft, turn, &mut self.context);
        self.deliver_turns();
    }

    pub(super) fn total_of_turns(&mut self, row: Row<'_>, place: Option<usize>, total: Total) -> bool {
        let is_taken = self.turns.add_total(row, place, total);
        if is_taken {
            self.account(row, Role::Totals, "the total of the game above");
        }
        is_taken
    }

    /// Outputs the cards that were waiting for totals, and then the reports of unread text.
    pub(super) fn release_held(&mut self) {
        if self.held_line.take().is_some() {
            for mut draft in self.held.iter_mut().filter_map(Option::take) {
                self.names.overrule(&mut draft);
                self.is_in_series = draft.further_rows.is_empty();
                self.out.card(draft, &mut self.context);
            }
            self.held.clear();
        }
        if !self.left_over.is_empty() {
            for (text, number, (span, why)) in self.left_over.drain(..) {
                self.out.skipped(Row::plain(&text, number), span, why, &mut self.context);
            }
        }
    }

    pub(super) fn deliver_turns(&mut self) {
        while let Some(mut draft) = self.turns.pop() {
            self.names.overrule(&mut draft);
            self.is_in_series = draft.further_rows.is_empty();
            self.out.card(draft, &mut self.context);
        }
    }

    pub(super) fn end_turns(&mut self) {
        self.turns.close_all();
        self.deliver_turns();
    }
}
