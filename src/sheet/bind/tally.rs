//! Rows of figures that are no game's running totals: scores with no marks, and sums.

use super::Binder;
use crate::notation::grammar::whole_figure;
use crate::notation::label;
use crate::notation::word::{Class, Word, is_counting, words};
use crate::sheet::account::Role;
use crate::sheet::cells::Cell;
use crate::sheet::layout::name_alone;
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, terms};
use crate::{Card, Error, ErrorKind};

#[derive(Clone, Debug)]
pub(crate) enum Tally {
    /// A bowler's scores, and where the first of them stands.
    Scores { name: String, first: Cell },
    /// A row that adds up others.
    Sum,
    /// A row that is nobody's score and no sum, such as one of averages.
    Aside,
}

/// Whether a cell is a score, even one that nobody bowled or that cannot be: `167`, `b130`, `blind`, `-5`.
pub(crate) fn is_score(text: &str) -> bool {
    let number = text.trim_matches(|c: char| !c.is_numeric());
    let rest = text.replacen(number, "", 1);
    let is_blind = terms(&rest).eq([Term::Blind])
        || ["b", "a", "v"].contains(&rest.trim_matches([' ', '(', ')']).to_lowercase().as_str());
    whole_figure(text).is_some_and(|number| number.is_some())
        || (is_blind
            && (rest.len() > 1 && number.is_empty() || number.len() > 1 && whole_figure(number).is_some()))
}

impl Tally {
    pub(crate) fn of_bowler(card: &Card, first: Cell) -> Self {
        Self::Scores { name: card.name.clone(), first }
    }

    /// The tally of a row that `label` says is a sum.
    pub(crate) fn of_label(label: &str) -> Option<Self> {
        let is_whole = Term::of(label).is_some_and(|term| term.is_sum() || term == Term::Team);
        (is_whole || terms(label).any(Term::is_sum)).then_some(Self::Sum)
    }

    /// The tally of a table's row that has a total but no marks.
    pub(crate) fn of_card(card: &Card) -> Option<Self> {
        let total = card.totals.game.or_else(|| card.totals.at(10))?;
        Some(Self::of_bowler(card, total.span()))
    }

    /// The tally of a line such as `Series: 480`, `Ann: 150` or `Ann 150 161 142 = 453`.
    pub(crate) fn of_line(card: &Card) -> Option<Self> {
        let text = card.text.split(" #").next()?;
        let figures = last_figures(text);
        let first = figures.first()?.span.clone();
        let before = text[..first.start].trim_end_matches([' ', '=']);
        let label = label::name(before);
        if let Some(sum) = Self::of_label(label).filter(|_| label.split(' ').count() < 5) {
            return Some(sum);
        }
        let values = || figures.iter().map(|word| whole_figure(word.text).flatten().map(usize::from));
        let is_named = name_alone(label.split(" (").next()?).is_some();
        let is_marked = figures.len() > 1 || before != label || &text[before.len()..first.start] != " ";
        let are_scores = figures.len() <= 8
            && values().any(|value| value.is_none_or(|value| value > 99))
            && values().all(|value| value < Some(300 * figures.len() + 700));
        // `Ann 150 + 30` and `Ann 150 = 180` are sums of something else.
        let is_other_sum = match figures.len() {
            1 => text.contains('+'),
            2 => text.contains(['+', '=']),
            _ => false,
        };
        (is_named && is_marked && are_scores && !is_other_sum)
            .then(|| Self::Scores { name: label.to_owned(), first })
    }
}

/// The scores that end a line, without a number that belongs to its label, as in `Game 2 150`.
fn last_figures(text: &str) -> Vec<Word<'_>> {
    let mut all: Vec<_> =
        words(text, 0..text.len()).take(40).filter(|word| !["=", "+", "-"].contains(&word.text)).collect();
    let is_label = |word: &Word<'_>| {
        !is_score(word.text.trim_matches(['(', ')']))
            || word.class() == Class::Name && !word.text.contains(char::is_numeric)
    };
    let first = all.iter().rposition(is_label).map_or(0, |last| last + 1);
    let is_counted = first > 0
        && first + 1 < all.len()
        && all[first].text.len() < 3
        && is_counting(all[first - 1].text, true);
    all.split_off(first + usize::from(is_counted))
}

impl Binder {
    pub(crate) fn tally(&mut self, row: Row<'_>, tally: Tally) -> bool {
        self.settle_early();
        if self.held_line != Some(row.number) {
            self.release();
        }
        match tally {
            Tally::Aside => self.account(row, Role::Text, "figures that are nobody's score"),
            Tally::Sum => {
                self.is_in_series = false;
                self.record(row, Role::Sum, "its label says that it adds up others", Vec::new())
            }
            Tally::Scores { name, first } => {
                self.score_rows += 1;
                self.lanes[0].name = name;
                self.note_at(
                    row,
                    first,
                    Error::from(ErrorKind::NoBalls).because("there is nothing to score"),
                );
                self.record(row, Role::Scores, "scores with no marks", Vec::new())
            }
        }
    }
}
