//! `scores`: a recap or a log, which has each game's score and no marks.

use super::across::is_header;
use super::whole::{is_long_game, may_hold_games};
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, open};
use crate::notation::grammar::whole_figure;
use crate::sheet::bind::{Binder, Tally, is_score};
use crate::sheet::cells::{Cell, Delimiter, cell, filled};
use crate::sheet::columns::Columns;
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::source::Row;
use crate::sheet::vocabulary::{Term, terms};
use crate::{Error, Role};

/// What a column of figures holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Score,
    Series,
    Handicap,
    /// A score or a series with its handicap.
    Sum,
}

struct Scores {
    header: Header,
    around: Columns,
    slots: Vec<(Slot, usize)>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let has_marks = |heading: &Heading| {
        matches!(heading, Heading::Frame(_) | Heading::Ball { .. } | Heading::Roll(_) | Heading::FrameNumber)
    };
    let Some(header) = block.header.filter(|header| !header.headings.iter().any(has_marks)) else {
        return Vec::new();
    };
    // A column of only small numbers is pins, and one of only large numbers is sums.
    let holds_scores =
        |&column: &usize| block.column(column).any(|text| matches!(whole_figure(text), Some(Some(11..=300))));
    let numbered =
        |column: &usize| matches!(header.heading(*column), Heading::Game(Some(_)) | Heading::ScoreAt(_));
    let mut games: Vec<usize> = (0..header.width).filter(numbered).collect();
    if games.is_empty() {
        games = games_by_content(block, header);
    }
    let around = Columns::by_words(header, &(0..header.width).collect::<Vec<_>>());
    let slots: Vec<(Slot, Option<usize>)> = match games.last() {
        Some(&last) => {
            let after = |wanted| header.columns(wanted).find(|&column| column > last);
            let series = header
                .columns(Heading::Series)
                .next()
                .or(after(Heading::Scratch))
                .or(games_sum(block, header, &games));
            let mut totals =
                header.columns(Heading::Total).filter(|&column| column > last && Some(column) != series);
            let (series, total) = match (series, totals.next(), totals.next_back()) {
                (None, Some(first), Some(second)) => (Some(first), Some(second)),
                (None, total, _) if around.handicap.is_none() => (total, None),
                (series, total, _) => (series, total),
            };
            let games = games.iter().map(|&column| (Slot::Score, Some(column)));
            games
                .chain([(Slot::Series, series), (Slot::Handicap, around.handicap), (Slot::Sum, total)])
                .collect()
        }
        None => {
            let score =
                around.total.or(header.columns(Heading::Pins).next()).or(around.game).filter(holds_scores);
            games.extend(score);
            vec![
                (Slot::Score, score),
                (Slot::Handicap, around.handicap),
                (Slot::Sum, around.sum),
                (Slot::Series, header.columns(Heading::Series).next()),
            ]
        }
    };
    if !games.iter().any(holds_scores) || games.len() > MOST_GAMES_A_ROW {
        return Vec::new();
    }
    let around = Columns { game: around.game.filter(|column| !games.contains(column)), ..around }
        .with_names_by_content(block, header, 0..games[0]);
    let slots = slots.into_iter().filter_map(|(slot, column)| Some((slot, column?))).collect();
    vec![Box::new(Scores { header: header.clone(), around, slots })]
}

/// Columns of unknown words that are numbered from 1 and hold scores, as `Spiel 1` to `Spiel 3` do.
fn games_by_content(block: &Block<'_>, header: &Header) -> Vec<usize> {
    let number = |column: usize| match header.heading(column) {
        Heading::Numbered { number, second: None, .. } if block.is_mostly(column, is_score) => {
            Some((column, number))
        }
        _ => None,
    };
    let games: Vec<usize> = (0..header.width)
        .filter_map(number)
        .zip(1..)
        .map_while(|((column, number), place)| (number == place).then_some(column))
        .collect();
    if games.len() > 1 { games } else { Vec::new() }
}

/// The column that is mostly the sum of the games is the series, whatever its header says.
fn games_sum(block: &Block<'_>, header: &Header, games: &[usize]) -> Option<usize> {
    let value = |row, column| whole_figure(block.cell(row, column)).flatten().map(u32::from);
    let rows = || {
        (0..block.rows.len())
            .filter_map(|row| Some((row, games.iter().map(|&game| value(row, game)).sum::<Option<u32>>()?)))
    };
    let adds_up = |&column: &usize| {
        2 * rows().filter(|&(row, sum)| value(row, column) == Some(sum)).count() > rows().count()
    };
    (games[games.len() - 1] + 1..header.width)
        .filter(|&column| header.heading(column).is_unknown())
        .take(8)
        .find(adds_up)
}

/// In a table of `count` games with marks, the column after `end` that adds up a row's games.
pub(super) fn series_column(header: &Header, count: usize, end: usize, last: &Columns) -> Option<usize> {
    let is_shared =
        |&column: &usize| column >= end && count > 1 && ![last.total, last.sum].contains(&Some(column));
    let has_handicap = header.headings.contains(&Heading::Handicap);
    header
        .columns(Heading::Series)
        .next()
        .or(header.columns(Heading::Scratch).find(is_shared))
        .or(header.columns(Heading::Total).find(is_shared).filter(|_| !has_handicap))
}

/// The tally of a row that is labelled as a sum, or as something else that is nobody's score.
pub(super) fn sum_row(header: &Header, row: Row<'_>, cells: &[Cell]) -> Option<Tally> {
    let labels = cells
        .iter()
        .enumerate()
        .take(8)
        .filter(|(column, _)| header.heading(*column) != Heading::Aside || *column == 0);
    labels.map(|(_, cell)| &row.text[cell.clone()]).find_map(|text| {
        Tally::of_label(text).or_else(|| {
            (Term::of(text) == Some(Term::Aside) && text.to_lowercase().starts_with("av"))
                .then_some(Tally::Aside)
        })
    })
}

impl Layout for Scores {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let text = |column: usize| &row.text[cell(cells, column)];
        let has_game = (0..cells.len()).any(|column| {
            may_hold_games(self.header.heading(column)) && is_long_game(text(column), out.options)
        });
        let has_figures = self.slots.iter().any(|&(_, column)| is_score(text(column)));
        if has_game || cells.len() > self.header.width + 4 || (!has_figures && is_header(row, cells)) {
            return false;
        } else if !has_figures
            && self.slots.iter().all(|&(_, column)| !text(column).contains(char::is_numeric))
        {
            return self.header.delimiter != Delimiter::Spaces
                && out.account(row, Role::Text, "a row of the table with no scores");
        } else if self.header.delimiter == Delimiter::Spaces && !self.is_spaced_row(row, cells) {
            return false;
        }
        let mut card = out.card(row);
        self.around.label(&self.header, &mut card, cells);
        let scores = self.slots.iter().filter(|(slot, _)| *slot == Slot::Score);
        let first = scores.map(|&(_, column)| cell(cells, column)).find(|cell| !cell.is_empty());
        let tally = sum_row(&self.header, row, cells)
            .unwrap_or_else(|| Tally::of_bowler(&card, first.unwrap_or(0..row.text.len())));
        out.recycle(card);
        out.tally(row, tally)
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        match self.slots.iter().find(|&&(_, own)| own == column) {
            Some((Slot::Score, _)) => "score",
            Some((Slot::Series, _)) => "series",
            Some((Slot::Handicap, _)) => "handicap",
            Some((Slot::Sum, _)) => "sum",
            None => self.around.role(column).filter(|role| *role != "total").unwrap_or("ignore"),
        }
    }

    fn doubt(&self) -> Option<Error> {
        self.around.doubt(&self.header)
    }
}

impl Scores {
    /// With only spaces between cells, a title such as `Week 12` or a line of marks could pass for a row.
    fn is_spaced_row(&self, row: Row<'_>, cells: &[Cell]) -> bool {
        let (label, filled) = (&row.text[cell(cells, 0)], filled(cells));
        let is_title = terms(label)
            .next_back()
            .is_some_and(|term| !term.is_sum() && !matches!(term, Term::Blind | Term::Name));
        !label.contains([':', '/']) && !label.split(' ').any(|word| word == "X") && (filled > 2 || !is_title)
    }
}
