//! What rows of sums may mean, by their labels. `Total` alone does not say whether it has the handicap in it.

use super::figure::{Over, PERFECT, Pins, Slot};
use super::rows::{Kind, Row};
use super::unit::{Origin, Written};
use crate::sheet::vocabulary::{Term, terms};

/// Some sum rows, with each figure in a slot.
#[derive(Debug, Default)]
pub(super) struct Reading<'a> {
    pub(super) written: Written<'a>,
    pub(super) has_own_handicap: bool,
}

pub(super) fn written(place: usize, row: &Row, slot: impl Fn(Slot) -> Slot) -> Written<'_> {
    let figures = row.figures.iter().enumerate();
    figures.map(|(nth, figure)| (slot(figure.slot), (Origin::Figure(place, nth), figure))).collect()
}

/// The pins that a row's label allows, likeliest first.
pub(super) fn labelled(row: &Row) -> &'static [Pins] {
    let label = &row.head.name;
    let has = |wanted| terms(label).any(|term| term == wanted);
    let is_with = label.contains(['+', '/']) || label.to_lowercase().contains("with");
    match (has(Term::Handicap), has(Term::Scratch)) {
        (true, _) if is_with => &[Pins::Total],
        (true, _) if has(Term::Total) || has(Term::Series) => &[Pins::Total, Pins::Handicap],
        (true, _) => &[Pins::Handicap],
        (false, true) => &[Pins::Scratch],
        (false, false) => &[Pins::Scratch, Pins::Total],
    }
}

/// How many sum rows from `first` go together, as scratch, handicap and total do, and the ways to read them.
pub(super) fn readings(rows: &[Row], first: usize) -> (usize, Vec<Reading<'_>>) {
    use Pins::{Handicap, Scratch, Total};
    const ORDERS: [&[Pins]; 9] = [
        &[Scratch, Handicap, Total],
        &[Handicap, Scratch, Total],
        &[Scratch, Handicap],
        &[Scratch, Total],
        &[Handicap, Total],
        &[Handicap, Scratch],
        &[Scratch],
        &[Total],
        &[Handicap],
    ];
    let is_allowed = |order: &&[Pins]| {
        let is_own = |(nth, pins): (usize, &Pins)| {
            let row = rows.get(first + nth).filter(|row| row.is_sum() && row.side == rows[first].side);
            row.is_some_and(|row| labelled(row).contains(pins))
        };
        // Without a word for handicap, two totals are likelier to be a bowler's and then the team's.
        order.iter().enumerate().all(is_own)
            && (*order != [Scratch, Total] || labelled(&rows[first + 1])[0] == Total)
    };
    let orders = || ORDERS.into_iter().filter(is_allowed);
    let count = orders().next().map_or(1, <[Pins]>::len);
    let read = |order: &[Pins], is_each: bool, has_own_handicap: bool| {
        let of_row = |(nth, &pins): (usize, &Pins)| {
            let row = &rows[first + nth];
            written(first + nth, row, move |(over, column)| {
                let over = if row.width > 1 { over } else { Over::Series };
                match (column, pins) {
                    (_, Handicap) if is_each && row.figures.len() == 1 => (Over::Each, Handicap),
                    (Scratch, _) | (_, Handicap) => (over, pins),
                    _ => (over, column),
                }
            })
        };
        // Under both `Series` and `Total`, two rows may give one figure. The first is taken.
        Reading { written: order.iter().enumerate().rev().flat_map(of_row).collect(), has_own_handicap }
    };
    let mut readings = Vec::new();
    for order in orders().filter(|order| order.len() == count) {
        readings.extend([read(order, false, false), read(order, false, true)]);
        readings
            .extend((order.contains(&Handicap) && order.contains(&Total)).then(|| read(order, true, false)));
    }
    (count, readings)
}

/// Whether a row's text has `name` as whole words.
pub(super) fn mentions(text: &str, name: &str) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    name.contains(char::is_alphabetic) && text.match_indices(name).any(is_whole)
}

/// A row labelled with a team's name, or in another language, is known by adding up the rows just above it.
pub(super) fn mark_unlabelled_sums(rows: &mut [Row]) {
    for place in 0..rows.len() {
        let row = &rows[place];
        let scores = || (0..row.width).filter_map(|game| Some((game, row.score(game)?)));
        if row.is_sum() || !row.cards.is_empty() {
            continue;
        }
        let are_high = scores().all(|(_, pins)| pins > PERFECT);
        let above = rows[..place].iter().rev().take_while(|above| !above.is_sum() && above.side == row.side);
        let mut totals = vec![0; row.width];
        let is_sum = above.take(8).enumerate().any(|(before, above)| {
            (0..row.width).for_each(|game| totals[game] += above.score(game).unwrap_or(0));
            let matches = scores().filter(|&(game, pins)| pins > 0 && pins == totals[game]).count();
            before > 0 && matches + usize::from(are_high) > 1
        });
        if is_sum {
            rows[place].head.kind = Kind::Sum;
        }
    }
}
