//! The figures of a row that are no game's running totals: scores with no marks, and sums.

use super::Binder;
use crate::notation::grammar::whole_figure;
use crate::notation::word::{Class, words};
use crate::sheet::account::Role;
use crate::sheet::cells::Cell;
use crate::sheet::layout::name_alone;
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, terms};
use crate::{Card, Error, ErrorKind};

/// What a figure is, by its column. Games are counted from 0 across the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Game(usize),
    GameHandicap(usize),
    /// One game with its handicap.
    GameSum(usize),
    Series,
    Handicap,
    /// The series with its handicap.
    Total,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// The word that labels a sum, or `None` for a bowler's own scores.
    pub(super) sum: Option<Term>,
    pub(super) name: String,
    pub(super) cells: Vec<(Slot, Cell)>,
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
    pub(crate) fn of_bowler(card: &Card) -> Self {
        Self { name: card.name.clone(), ..Self::default() }
    }

    /// A row that is nobody's score and no sum, such as one of averages.
    pub(crate) fn aside() -> Self {
        Self { sum: Some(Term::Aside), ..Self::default() }
    }

    /// The tally of a row that `label` says is a sum.
    pub(crate) fn of_label(label: &str) -> Option<Self> {
        let all = || terms(label).filter(|term| term.is_sum());
        // `Total with handicap` is a total, and `Scratch total` is scratch.
        let is_with = label.contains('+') || label.to_lowercase().contains(" w");
        let sum = Term::of(label)
            .filter(|term| term.is_sum())
            .or_else(|| all().find(|&term| term == Term::Scratch))
            .or_else(|| {
                all()
                    .find(|&term| term == Term::Total && (is_with || !all().any(|term| term == Term::Series)))
            })
            .or(all().next());
        let sum = sum.or((Term::of(label) == Some(Term::Team)).then_some(Term::Total))?;
        Some(Self { sum: Some(sum), name: label.to_owned(), ..Self::default() })
    }

    /// The tally of a table's row that has a total but no marks.
    pub(crate) fn of_card(card: &Card, game: usize) -> Option<Self> {
        let total = card.totals.game.or_else(|| card.totals.at(10))?;
        let others = [(Slot::GameHandicap(game), card.handicap), (Slot::GameSum(game), card.sum)];
        let others = others.into_iter().filter_map(|(slot, figure)| Some((slot, figure?.span())));
        Some(Self::of_bowler(card).with([(Slot::Game(game), total.span())]).with(others))
    }

    /// The tally of a line such as `Series: 480`, `Ann: 150` or `Ann 150 161 142 = 453`.
    pub(crate) fn of_line(card: &Card) -> Option<Self> {
        let text = card.text.split(" #").next()?;
        let mut figures: Vec<_> = words(text, 0..text.len())
            .take(40)
            .filter(|word| !["=", "+", "-"].contains(&word.text))
            .collect();
        let first = figures
            .iter()
            .rposition(|word| {
                !is_score(word.text.trim_matches(['(', ')']))
                    || word.class() == Class::Name && !word.text.contains(char::is_numeric)
            })
            .map_or(0, |last| last + 1);
        let is_counted = first > 0
            && first + 1 < figures.len()
            && figures[first].text.len() < 3
            && crate::notation::word::is_counting(figures[first - 1].text, true);
        let figures = figures.split_off(first + usize::from(is_counted));
        let before = text[..figures.first()?.span.start].trim_end_matches([' ', '=']);
        let label = crate::notation::label::name(before);
        let value = |word: &crate::notation::word::Word<'_>| whole_figure(word.text).flatten().map(u32::from);
        let mut cells: Vec<(Slot, Cell)> =
            figures.iter().enumerate().map(|(game, word)| (Slot::Game(game), word.span.clone())).collect();
        if let Some(tally) = Self::of_label(label).filter(|_| label.split(' ').count() < 5) {
            return Some(if figures.len() == 1 {
                tally.with([(Slot::Series, figures[0].span.clone())])
            } else {
                tally.with(cells)
            });
        }
        let is_named = name_alone(label.split(" (").next()?).is_some();
        let is_marked =
            figures.len() > 1 || before != label || &text[before.len()..figures[0].span.start] != " ";
        if !is_named
            || !is_marked
            || figures.len() > 8
            || !figures.iter().any(|word| value(word).is_none_or(|value| value > 99))
            || figures.iter().any(|word| value(word) > Some(300 * figures.len() as u32 + 699))
        {
            return None;
        }
        // The last of several is their series, if a sign or its size says so.
        let (last, others) = figures.split_last()?;
        let sum: u32 = others.iter().filter_map(value).sum();
        if others.len() > 1
            && (text[..last.span.start].trim_end().ends_with(['=', '('])
                || value(last) > Some(300)
                || value(last) == Some(sum))
        {
            cells[others.len()].0 = Slot::Series;
        } else if text.contains('+') || (others.len() == 1 && text.contains('=')) {
            return None;
        }
        Some(Self { name: label.to_owned(), cells, ..Self::default() })
    }

    pub(crate) fn with(mut self, cells: impl IntoIterator<Item = (Slot, Cell)>) -> Self {
        self.cells.extend(cells.into_iter().filter(|(_, cell)| !cell.is_empty()));
        self
    }
}

impl Binder {
    pub(crate) fn tally(&mut self, row: Row<'_>, tally: Tally) -> bool {
        self.settle_early();
        if self.held_line != Some(row.number) {
            self.release();
        }
        self.score_rows += usize::from(tally.sum.is_none());
        match tally.sum {
            Some(Term::Aside) => self.account(row, Role::Text, "figures that are nobody's score"),
            Some(_) => {
                self.is_in_series = false;
                self.record(row, Role::Sum, "its label says that it adds up others", Vec::new())
            }
            None => {
                let span = tally
                    .cells
                    .iter()
                    .find(|(slot, _)| matches!(slot, Slot::Game(_)))
                    .map_or(0..row.text.len(), |(_, cell)| cell.clone());
                self.lanes[0].name.clone_from(&tally.name);
                self.note_at(row, span, Error::from(ErrorKind::NoBalls).because("there is nothing to score"));
                self.record(row, Role::Scores, "scores with no marks", Vec::new())
            }
        }
    }

    /// One more figure of a row whose games have been told.
    pub(crate) fn add_to_row(&mut self, _row: Row<'_>, _slot: Slot, _cell: Cell) {}
}
