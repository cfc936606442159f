//! Takes the rows that have scores or sums, and no marks.

use std::ops::Range;

use super::{Binder, bare};
use crate::card::draft::Draft;
use crate::sheet::part::item::{Item, RowKind, RowOwner, ScoreRow};
use crate::sheet::part::slot::Extent;
use crate::sheet::row_item::{Entry, Figures, Naming};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::Row;
use crate::{Error, ErrorKind, GameKind, Part, Role};

impl Binder {
    /// Takes a row that has scores or sums, and no marks.
    pub(super) fn figures(&mut self, row: Row<'_>, Entry { mut draft, naming }: Entry, figures: Figures) {
        self.flush_pending_totals();
        // A game beside it on the row stays held, for its totals.
        if self.held_line != Some(row.number) {
            self.release_held();
        }
        let mut kind = figures.kind;
        let is_one_named_score =
            kind == RowKind::Bowler && naming == Naming::OnRow && figures.slots.len() == 1;
        if is_one_named_score && self.names.is_diary() {
            let reason = SkipReason::NAMED_SCORE_IN_DIARY;
            self.account(row, Role::Doubtful, reason.why);
            self.skip(row, (figures.first, reason));
            return self.context.recycle(draft);
        }
        match kind {
            RowKind::Aside => self.text(row, "numbers that are not game scores"),
            RowKind::Sum | RowKind::SumAcross => {
                self.is_in_series = false;
                self.account(row, Role::Sum, "a total of other rows, going by its label");
            }
            RowKind::Bowler => {
                self.give(&mut draft, naming);
                self.names.overrule(&mut draft);
                self.record_scores(row, &mut draft, figures.first.clone());
            }
        }
        if self.out.wants_figures() {
            // Games that run down the page are still open, and must be output before their sum.
            if kind == RowKind::Sum && self.turns.are_all_at_their_ends() {
                self.end_turns();
            } else if kind == RowKind::Sum {
                kind = RowKind::Aside;
            }
            self.out.emit(Item::RowOwner(Box::new(RowOwner::of(kind, &draft))));
            if !figures.slots.is_empty() {
                let games = figures
                    .slots
                    .iter()
                    .map(|((extent, _), _)| if let Extent::Game(game) = extent { game + 1 } else { 1 });
                let score_row =
                    ScoreRow::of_line(&draft, 0..games.max().unwrap_or(1), figures.slots, figures.others);
                self.out.emit(Item::ScoreRow(Box::new(score_row)));
            }
        }
        self.context.recycle(draft);
    }

    /// Counts a row of a bowler's scores, and gives it its kind, notes and account. `first` is where its first
    /// score is.
    fn record_scores(&mut self, row: Row<'_>, draft: &mut Draft, first: Range<usize>) {
        draft.facts.kind = draft.facts.kind.max(GameKind::under(draft.options));
        self.out.seen.scores += 1;
        let no_balls =
            || draft.locate(Error::from(ErrorKind::NoBalls).because("there are no frames to score"), first);
        for note in if self.out.wants_figures() { draft.doubts.clone() } else { vec![no_balls()] } {
            self.out.note(note);
        }
        self.account(row, Role::Scores, "scores without frames");
    }

    /// Takes a row that has only scores, and outputs its tally at once.
    pub(super) fn bare(
        &mut self,
        row: Row<'_>,
        Entry { mut draft, naming }: Entry,
        scores: Vec<(Option<i32>, Range<usize>)>,
    ) {
        self.flush_pending_totals();
        self.release_held();
        self.give(&mut draft, naming);
        self.names.overrule(&mut draft);
        self.record_scores(row, &mut draft, scores.first().map_or(0..0, |(_, span)| span.clone()));
        if self.out.wants_figures() {
            self.out.emit(Item::Part(Part::Tally(Box::new(bare::tally(&draft, scores)))));
        }
        self.context.recycle(draft);
    }
}
