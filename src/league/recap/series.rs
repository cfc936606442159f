//! A `Series` column in a log of one game to a row. It may be filled on a series' last game, its first, or all.

use std::ops::RangeInclusive;

use super::reading::{Reading, written};
use super::rows::Row;
use super::scope::{LONGEST_SERIES, Ledger};
use super::sums::Id;
use crate::sheet::part::slot::Extent;

/// Below this, and less than the game beside it, a figure is only the number of the series.
const LEAST: i32 = 60;

impl Ledger {
    /// `units` are one bowler's games on one date.
    pub(super) fn add_series_column(&mut self, rows: &[Row], units: &[usize]) {
        let places: Vec<usize> = units.iter().map(|&unit| self.units[unit].first).collect();
        let series = |row: &Row| {
            let pins = row.figures.iter().find(|figure| figure.slot.0 == Extent::Series)?.value?;
            (pins >= row.score(0).unwrap_or(0).min(LEAST)).then_some(pins)
        };
        let all: Vec<Option<i32>> = places.iter().map(|&place| series(&rows[place])).collect();
        let mut last: Option<(Vec<usize>, Id)> = None;
        for (nth, &place) in places.iter().enumerate().filter(|&(nth, _)| all[nth].is_some()) {
            let mut scopes: Vec<Vec<usize>> = spans(&all, nth).map(|span| units[span].to_vec()).into();
            scopes.sort_by_key(|members| members.len() == 1);
            let mut written = written(place, &rows[place], |slot| slot);
            written.retain(|slot, _| slot.0 == Extent::Series);
            let readings = [Reading { written, has_own_handicap: false }];
            let best = self.best(rows, &scopes, &readings);
            let Some((scope, ..)) = best.filter(|&(scope, _, fit)| fit.right > 0 || scopes[scope].len() > 1)
            else {
                continue;
            };
            let members = scopes.swap_remove(scope);
            let unit = self.build(rows, &members, &readings[0]);
            let Some(&(_, id)) = unit.placed.first() else { continue };
            // A series that is repeated on each row is one mistake, however often it is copied.
            self.sums.nodes[id]
                .ways
                .extend(last.filter(|(before, _)| *before == members).map(|(_, id)| vec![id]));
            self.keep(unit);
            self.note_series(rows, &members);
            last = Some((members, id));
        }
    }
}

/// The games that the nth figure may add up: those that repeat it, those before, those after, those so far, and all.
fn spans(all: &[Option<i32>], nth: usize) -> [RangeInclusive<usize>; 5] {
    let back = |goes_on: &dyn Fn(usize) -> bool| {
        (0..nth).rev().take(LONGEST_SERIES).take_while(|&at| goes_on(at)).last().unwrap_or(nth)
    };
    let on = |goes_on: &dyn Fn(usize) -> bool| {
        (nth + 1..all.len()).take(LONGEST_SERIES).take_while(|&at| goes_on(at)).last().unwrap_or(nth)
    };
    let (is_blank, is_same) = (|at: usize| all[at].is_none(), |at: usize| all[at] == all[nth]);
    [
        back(&is_same)..=on(&is_same),
        back(&is_blank)..=nth,
        nth..=on(&is_blank),
        back(&|at| all[at].is_some() && all[at] < all[at + 1])..=nth,
        back(&|_| true)..=on(&|_| true),
    ]
}
