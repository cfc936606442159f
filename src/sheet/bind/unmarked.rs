//! Rows of figures that are no game's running totals: scores with no marks, and sums.

use std::sync::Arc;

use super::{Binder, Naming};
use crate::sheet::account::Role;
use crate::sheet::cells::Cell;
use crate::sheet::recap::{Figure, Head, Item, Kind, Over, Posting, Slot};
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, is_other_figure, terms};
use crate::{Card, Error, ErrorKind, Part};

#[derive(Clone, Debug)]
pub(crate) struct Unmarked {
    kind: Kind,
    naming: Naming,
    /// The label of a sum.
    label: String,
    /// Where the first of a bowler's scores stands.
    first: Cell,
    /// The figures of a line that is in no table, and how many more it has.
    figures: Option<(Vec<(Slot, Cell)>, u64)>,
}

impl Unmarked {
    pub(crate) fn scores(naming: Naming, first: Cell) -> Self {
        Self { kind: Kind::Bowler, naming, label: String::new(), first, figures: None }
    }

    pub(crate) fn sum(label: &str) -> Self {
        Self { kind: Kind::Sum, label: label.to_owned(), ..Self::scores(Naming::Own, 0..0) }
    }

    /// A row that `label` says is a sum, or is nobody's score, as one of averages is.
    pub(crate) fn of_label(label: &str) -> Option<Self> {
        if !label.contains(char::is_alphabetic) {
            return None;
        }
        let is_whole = Term::of(label).is_some_and(|term| term.is_sum() || term == Term::Team);
        let is_sum = is_whole || terms(label).any(Term::is_sum);
        let is_worded = || label.split(' ').all(|word| Term::of(word).is_some());
        match is_other_figure(label) {
            true => (is_sum || is_worded()).then(|| Self { kind: Kind::Aside, ..Self::sum(label) }),
            false => is_sum.then(|| Self::sum(label)),
        }
    }

    /// A table's row that has a total but no marks.
    pub(crate) fn of_card(card: &Card, naming: Naming) -> Option<Self> {
        Some(Self::scores(naming, card.totals.game.or_else(|| card.totals.at(10))?.span()))
    }

    pub(crate) fn with_figures(self, figures: Vec<(Slot, Cell)>, others: u64) -> Self {
        Self { figures: Some((figures, others)), ..self }
    }
}

impl Binder {
    /// Takes a row that has no marks. Its `card` has the name, date and team that the row itself gives.
    pub(crate) fn unmarked(&mut self, mut card: Box<Card>, lane: usize, unmarked: Unmarked) -> bool {
        let Unmarked { kind, naming, label, first, figures } = unmarked;
        self.settle_early();
        if self.held_line != Some(card.number) {
            self.release();
        }
        match kind {
            Kind::Aside => self.account(card.first_row(), Role::Text, "figures that are nobody's score"),
            Kind::Sum => {
                (self.is_in_series, card.name) = (false, label);
                self.record(card.first_row(), Role::Sum, "its label says that it adds up others", Vec::new())
            }
            Kind::Bowler => {
                self.score_rows += 1;
                self.give_name(&mut card, lane, naming);
                if self.window.is_none() {
                    let note = Error::from(ErrorKind::NoBalls).because("there is nothing to score");
                    // A game beside it on the row stays held, for its totals.
                    self.emit(Item::Part(Part::Note(card.locate(note, first))));
                }
                self.record(card.first_row(), Role::Scores, "scores with no marks", Vec::new())
            }
        };
        if self.window.is_some() {
            // Games that are bowled in turns wait to be closed, and a sum needs them before it.
            let kind = if kind == Kind::Sum && !self.end_finished_turns() { Kind::Aside } else { kind };
            let head =
                Head { kind, line: card.number, lane, name: card.name.clone(), facts: card.facts.clone() };
            self.tallied = card.number;
            self.emit(Item::Head(Box::new(head)));
            figures.into_iter().for_each(|(figures, others)| self.post_line(&card, figures, others));
        }
        self.recycle(card);
        true
    }

    fn post_line(&mut self, card: &Card, figures: Vec<(Slot, Cell)>, others: u64) {
        let (text, is_absent) = (Arc::from(card.text()), terms(&card.name).any(|term| term == Term::Blind));
        let games = figures.iter().map(|(slot, _)| if let Over::Game(game) = slot.0 { game + 1 } else { 1 });
        let lanes = 0..games.max().unwrap_or(1);
        let read = |(slot, span)| Some(Figure::read(slot, card.number, &text, span)?.blinded(is_absent));
        let figures = figures.into_iter().filter_map(read).collect();
        self.post(Posting { line: card.number, side: 0, lanes, figures, others });
    }

    pub(crate) fn wants_figures(&self) -> bool {
        self.window.is_some()
    }

    /// Whether this row has been taken as scores or sums.
    pub(crate) fn has_tallied(&self, row: Row<'_>) -> bool {
        self.tallied == row.number
    }

    pub(crate) fn post(&mut self, posting: Posting) {
        self.emit(Item::Posting(Box::new(posting)));
    }
}
