//! Lists the ways to read rows of sums, from their labels. `Total` alone does not say whether it includes the
//! handicap.

use super::group::{Origin, WrittenFigures};
use super::rows::RecapRow;
use crate::sheet::keywords::{Term, terms};

use crate::sheet::part::slot::Pins::{Handicap, Scratch, Total};
use crate::sheet::part::slot::{Extent, Pins, Slot};

/// The orders in which up to three rows of sums may give scratch, handicap and total. The longest come first.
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

/// One way to read some rows of sums: which slot each figure belongs in.
#[derive(Debug, Default)]
pub(super) struct SumReading<'a> {
    pub(super) written: WrittenFigures<'a>,
    /// Whether the team's handicap is worked out separately, and is not its bowlers' handicaps added up.
    pub(super) has_separate_handicap: bool,
}

/// The figures of the row at `place`. `slot` gives the slot for a figure from the one that its column has.
pub(super) fn figures_by_slot(
    place: usize,
    row: &RecapRow,
    slot: impl Fn(Slot) -> Slot,
) -> WrittenFigures<'_> {
    let figures = row.figures.iter().enumerate();
    figures.map(|(nth, figure)| (slot(figure.slot), (Origin::Figure(place, nth), figure))).collect()
}

/// What a row of sums may count according to its label, with the most likely first.
pub(super) fn pins_by_label(row: &RecapRow) -> &'static [Pins] {
    let label = &row.owner.name;
    let has = |wanted| terms(label).any(|term| term == wanted);
    let says_with = label.contains(['+', '/']) || label.to_lowercase().contains("with");
    match (has(Term::Handicap), has(Term::Scratch)) {
        (true, _) if says_with => &[Total],
        (true, _) if has(Term::Total) || has(Term::Series) => &[Total, Handicap],
        (true, _) => &[Handicap],
        (false, true) => &[Scratch],
        (false, false) => &[Scratch, Total],
    }
}

/// How many rows of sums from `first` on go together, as scratch, handicap and total do, and the ways to read them.
pub(super) fn readings(rows: &[RecapRow], first: usize) -> (usize, Vec<SumReading<'_>>) {
    let orders = || ORDERS.into_iter().filter(|order| labels_allow(order, &rows[first..]));
    let count = orders().next().map_or(1, <[Pins]>::len);
    let mut readings = Vec::new();
    for order in orders().filter(|order| order.len() == count) {
        for has_separate_handicap in [false, true] {
            readings.push(SumReading {
                written: figures_in_order(rows, first, order, false),
                has_separate_handicap,
            });
        }
        if order.contains(&Handicap) && order.contains(&Total) {
            let written = figures_in_order(rows, first, order, true);
            readings.push(SumReading { written, has_separate_handicap: false });
        }
    }
    (count, readings)
}

/// Whether `rows` begin with rows of sums whose labels fit this order.
fn labels_allow(order: &[Pins], rows: &[RecapRow]) -> bool {
    let all_fit = order.iter().enumerate().all(|(nth, pins)| {
        rows.get(nth)
            .is_some_and(|row| row.is_sum() && row.side == rows[0].side && pins_by_label(row).contains(pins))
    });
    // Without a word for handicap, two totals are more likely to be a bowler's and then the team's.
    all_fit && (order != [Scratch, Total] || pins_by_label(&rows[1])[0] == Total)
}

/// The figures of the rows from `first` on, supposing that the rows are in this order.
///
/// If `is_handicap_per_game`, a single handicap on a row is for each game and not for the whole series.
fn figures_in_order<'a>(
    rows: &'a [RecapRow],
    first: usize,
    order: &[Pins],
    is_handicap_per_game: bool,
) -> WrittenFigures<'a> {
    let mut figures = WrittenFigures::new();
    // Under both `Series` and `Total`, two rows may fill the same slot. Going backwards lets the first row win.
    for (nth, &pins) in order.iter().enumerate().rev() {
        let row = &rows[first + nth];
        figures.extend(figures_by_slot(first + nth, row, |(extent, column)| {
            let extent = if row.width > 1 { extent } else { Extent::Series };
            match (column, pins) {
                (_, Handicap) if is_handicap_per_game && row.figures.len() == 1 => (Extent::Each, Handicap),
                (Scratch, _) | (_, Handicap) => (extent, pins),
                _ => (extent, column),
            }
        }));
    }
    figures
}

/// Whether a row's text has `name` as whole words.
pub(super) fn mentions(text: &str, name: &str) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    name.contains(char::is_alphabetic) && text.match_indices(name).any(is_whole)
}
