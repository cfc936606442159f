//! What rows of sums may mean, by their labels. `Total` alone does not say whether it has the handicap in it.

use std::collections::HashMap;

use super::rows::Row;
use super::unit::{Origin, Written};
use crate::sheet::keywords::{Term, is_all_terms, terms};
use crate::sheet::part::figure::PERFECT;
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins, Slot};

/// The most bowlers that a row with no word for a sum is taken to add up.
const MOST_ABOVE: usize = 8;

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
                let over = if row.width > 1 { over } else { Extent::Series };
                match (column, pins) {
                    (_, Handicap) if is_each && row.figures.len() == 1 => (Extent::Each, Handicap),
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

/// Lets the figures say what a row is where its label cannot: a team's name, a word of another language, or `Kim Sum`.
pub(super) fn sort_rows(rows: &mut [Row]) {
    set_own_totals_aside(rows);
    // League programs print a team's scratch series again under the totals with handicap.
    for row in rows.iter_mut().filter(|row| row.is_sum() && labelled(row) == [Pins::Scratch]) {
        let series = row.figures.iter().find(|figure| figure.slot == (Extent::Series, Pins::Scratch));
        let again = ((Extent::Series, Pins::Total), series.and_then(|series| series.value));
        row.figures.retain(|figure| (figure.slot, figure.value) != again);
    }
    for place in 0..rows.len() {
        let (row, label) = (&rows[place], &rows[place].head.name);
        let scores: Vec<(usize, i32)> =
            (0..row.width).filter_map(|game| Some((game, row.score(game)?))).collect();
        let is_bowler = |other: &&Row| other.head.kind == RowKind::Bowler && other.side == row.side;
        let above: Vec<&Row> = rows[..place].iter().rev().take(MOST_ABOVE).take_while(is_bowler).collect();
        let is_followed = rows.get(place + 1).filter(is_bowler).is_some_and(|next| {
            next.head.line == row.last_line + 1 && next.head.facts.team == row.head.facts.team
        });
        let of_above =
            |count: usize, game: usize| above[..count].iter().filter_map(move |above| above.score(game));
        let matches = |count: usize| {
            scores
                .iter()
                .filter(|&&(game, pins)| pins > 0 && pins == of_above(count, game).sum::<i32>())
                .count()
        };
        let (most, are_high) = (
            (2..=above.len()).map(matches).max().unwrap_or(0),
            scores.iter().all(|&(_, pins)| pins > PERFECT),
        );
        let could_be_bowled =
            scores.len() > 1 && scores.iter().all(|(_, pins)| (50..=PERFECT).contains(pins));
        let is_named = label.starts_with(char::is_alphabetic)
            && *label != row.head.facts.team
            && above.first().is_none_or(|above| above.head.facts.team != *label);
        let is_sum_and_handicap = |count: usize| {
            let extra = |&(game, pins): &(usize, i32)| pins - of_above(count, game).sum::<i32>();
            scores.iter().all(|score| extra(score) == extra(&scores[0]))
        };
        let is_average = || {
            let fits = |&(game, pins): &(usize, i32)| {
                let (all, count) =
                    (|| of_above(above.len(), game), of_above(above.len(), game).count() as i32);
                count > 0
                    && ((all().sum::<i32>() - pins * count).abs() <= count
                        || all().any(|other| other == pins))
            };
            scores.iter().all(fits)
        };
        let (kind, doubt) = match row.head.kind {
            RowKind::Bowler if !row.cards.is_empty() || most + usize::from(are_high) < 2 => continue,
            RowKind::Bowler if !could_be_bowled || !is_named => (RowKind::Sum, None),
            RowKind::Bowler if is_followed => continue,
            RowKind::Bowler => (
                RowKind::Sum,
                Some("this row was read as a total, because it equals the rows above it added up"),
            ),
            RowKind::Sum
                if could_be_bowled
                    && most == 0
                    && !is_all_terms(label)
                    && label.split(' ').all(|word| word.starts_with(char::is_uppercase))
                    && (is_followed || above.is_empty()) =>
            {
                (RowKind::Bowler, None)
            }
            RowKind::Sum
                if could_be_bowled
                    && most == 0
                    && above.first().is_some_and(|above| above.width > 1)
                    && !(1..=above.len()).any(is_sum_and_handicap)
                    && (!label.contains(' ') || !is_all_terms(label))
                    && !terms(label).any(|term| term == Term::Handicap) =>
            {
                (
                    RowKind::Sum,
                    Some(
                        "this row was read as a total because of its label, but it could be a bowler's scores",
                    ),
                )
            }
            RowKind::Aside if could_be_bowled && !label.contains(' ') && !is_average() => (
                RowKind::Aside,
                Some("this row was not counted because of its label, but it could be a bowler's scores"),
            ),
            _ => continue,
        };
        (rows[place].head.kind, rows[place].doubt) = (kind, doubt);
    }
}

/// Under a heading, `Ann 291` after `Ann 150` and `Ann 141` is likelier to be her total than a third game.
fn set_own_totals_aside(rows: &mut [Row]) {
    let (mut so_far, mut totals, mut last_line) = (HashMap::<&str, (usize, i32)>::new(), Vec::new(), 0);
    for (place, row) in rows.iter().enumerate() {
        let is_set_off = row.head.line > last_line + 1 || totals.last().is_some_and(|last| last + 1 == place);
        last_line = row.last_line;
        let is_one_score = row.head.kind == RowKind::Bowler && row.width == 1 && row.cards.is_empty();
        let Some(pins) = row.score(0).filter(|_| is_one_score && !row.head.name.is_empty()) else { continue };
        let (games, sum) = so_far.entry(&row.head.name).or_default();
        let is_total = is_set_off && *games > 1 && *sum == pins;
        totals.extend(is_total.then_some(place));
        (*games, *sum) = if is_total { (0, 0) } else { (*games + 1, sum.saturating_add(pins)) };
    }
    for place in totals {
        rows[place].head.kind = RowKind::Aside;
        rows[place].doubt =
            Some("this was not counted as a game, because it equals the bowler's games above it added up");
    }
}
