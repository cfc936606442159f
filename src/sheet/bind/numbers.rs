//! Gives a row of numbers to the game above or beneath it, or else takes it as what else it could be.

use super::totals::{self, Above};
use super::{Binder, Early, Used};
use crate::Role;
use crate::card::draft::Draft;
use crate::notation::totals::{Total, Totals};
use crate::sheet::found::{Found, Numbers};
use crate::sheet::keywords::{Label, terms};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::sheet::unread;

impl Binder {
    /// The game that these numbers stand under, if it has room for them.
    fn above(&self, numbers: &Numbers) -> Option<Above<'_>> {
        let draft =
            self.held.get(numbers.place)?.as_deref().filter(|above| totals::have_room_on(numbers, above))?;
        Some(Above {
            draft,
            is_parted: self.is_parted,
            is_in_series: self.is_in_series,
            earlier: &self.out.earlier,
            is_borrowed: self.names.is_borrowed(draft.side),
        })
    }

    /// Whether these are plainly the totals of the game above, so that there is no need to ask what else they could be.
    pub(in crate::sheet) fn are_plainly_totals(&mut self, row: Row<'_>, numbers: &mut Numbers) -> bool {
        self.settle_early();
        self.hold_staggered();
        self.above(numbers).is_some_and(|above| {
            numbers.totals = totals::by_position(row.text, numbers, above.draft).unwrap_or(numbers.totals);
            above.surely_has(row.text, numbers)
        })
    }

    pub(super) fn numbers(&mut self, row: Row<'_>, numbers: Box<Numbers>, used: &mut Used<'_>) {
        let is_labelled = matches!(numbers.label, Label::Totals | Label::Sums);
        let total = numbers
            .totals
            .game
            .filter(|_| is_labelled && numbers.totals.running.is_none() && self.held_line.is_none());
        if numbers.instead.is_none() {
            self.attach(row, &numbers);
        } else if total
            .is_some_and(|total| self.turns.has_one_to_total() && self.total_of_turns(row, None, total))
        {
        } else if numbers.look_like_totals()
            && !matches!(numbers.label, Label::Word(_))
            && self.held.len() < 2
        {
            let used = used.as_ref().map(|used| used.to_vec());
            self.early = Some(Early { text: row.text.to_owned(), number: row.number, numbers, used });
        } else {
            self.take_unfitting(row, *numbers, used);
        }
    }

    /// The numbers from the line before, if they are the totals of `draft`.
    pub(super) fn totals_above(&mut self, draft: &Draft) -> Option<Early> {
        let early = self.early.take_if(|early| {
            totals::have_room_on(&early.numbers, draft) && totals::fit(&early.numbers, draft)
        });
        match &early {
            Some(early) => self.account(
                Row::plain(&early.text, early.number),
                Role::Totals,
                "the totals of the game below",
            ),
            None => self.settle_early(),
        }
        early
    }

    pub(super) fn settle_early(&mut self) {
        if let Some(Early { text, number, numbers, mut used }) = self.early.take() {
            let row = Row::plain(&text, number);
            self.take_unfitting(row, *numbers, &mut used.as_mut());
            if let Some(left) = used.and_then(|mut used| unread::unused_marks(&text, &mut used)) {
                self.skip(row, left);
            }
        }
    }

    /// Numbers that fit no game are one of their own, a sum, or else the wrong totals of the game above.
    fn take_unfitting(&mut self, row: Row<'_>, mut numbers: Numbers, used: &mut Used<'_>) {
        let instead = numbers.instead.take().unwrap_or_default();
        if self
            .above(&numbers)
            .is_some_and(|above| above.has_after_all(row.text, &numbers, instead.last(), self.desk.options))
        {
            return self.attach(row, &numbers);
        }
        for found in instead {
            let is_labelled = matches!(numbers.label, Label::Totals | Label::Sums);
            match found {
                Found::Game(entry, _) if is_labelled && !entry.draft.choice.is_finished() => {
                    self.take_other(row, Found::Skipped(SkipReason::TOTALS_WITHOUT_GAME), used)
                }
                found => self.take(row, found, used),
            };
        }
    }

    pub(super) fn attach(&mut self, row: Row<'_>, numbers: &Numbers) {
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
