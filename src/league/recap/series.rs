//! Checks a `Series` column in a log that has one game on each row. The series may be beside its last game, its
//! first, or all of them.

use std::ops::RangeInclusive;

use super::reading::{SumReading, figures_by_slot};
use super::rows::RecapRow;
use super::scope::{LONGEST_SERIES, SumLayout};
use super::sums::NodeId;
use crate::sheet::part::slot::Extent;

impl SumLayout {
    /// Adds the sums in the `Series` column. `groups` are one bowler's games on one date.
    pub(super) fn add_series_column(&mut self, rows: &[RecapRow], groups: &[usize]) {
        let places: Vec<usize> = groups.iter().map(|&group| self.groups[group].first).collect();
        let series = |row: &RecapRow| {
            let pins = row.figures.iter().find(|figure| figure.slot.0 == Extent::Series)?.value?;
            row.could_be_series(pins).then_some(pins)
        };
        let all: Vec<Option<i32>> = places.iter().map(|&place| series(&rows[place])).collect();
        let mut last: Option<(Vec<usize>, NodeId)> = None;
        for (nth, &place) in places.iter().enumerate().filter(|&(nth, _)| all[nth].is_some()) {
            let mut scopes: Vec<Vec<usize>> =
                possible_games(&all, nth).map(|span| groups[span].to_vec()).into();
            scopes.sort_by_key(|members| members.len() == 1);
            let mut written = figures_by_slot(place, &rows[place], |slot| slot);
            written.retain(|slot, _| slot.0 == Extent::Series);
            let readings = [SumReading { written, has_separate_handicap: false }];
            let best = self.best(rows, &scopes, &readings);
            let Some((scope, ..)) = best.filter(|&(scope, _, fit)| fit.right > 0 || scopes[scope].len() > 1)
            else {
                continue;
            };
            let members = scopes.swap_remove(scope);
            let group = self.build(rows, &members, &readings[0]);
            let Some(&(_, id)) = group.placed.first() else { continue };
            // A series that is repeated on each row is one mistake, however often it is copied.
            if let Some((last_members, last_id)) = last
                && last_members == members
            {
                self.sums.nodes[id].ways.push(vec![last_id]);
            }
            self.keep(group);
            self.note_series(rows, &members);
            last = Some((members, id));
        }
    }
}

/// The games that the nth figure may add up: those that repeat it, those before, those after, those so far, and all.
fn possible_games(all: &[Option<i32>], nth: usize) -> [RangeInclusive<usize>; 5] {
    let back = |continues: &dyn Fn(usize) -> bool| {
        (0..nth).rev().take(LONGEST_SERIES).take_while(|&at| continues(at)).last().unwrap_or(nth)
    };
    let forward = |continues: &dyn Fn(usize) -> bool| {
        (nth + 1..all.len()).take(LONGEST_SERIES).take_while(|&at| continues(at)).last().unwrap_or(nth)
    };
    let is_blank = |at: usize| all[at].is_none();
    let is_same = |at: usize| all[at] == all[nth];
    [
        back(&is_same)..=forward(&is_same),
        back(&is_blank)..=nth,
        nth..=forward(&is_blank),
        back(&|at| all[at].is_some() && all[at] < all[at + 1])..=nth,
        back(&|_| true)..=forward(&|_| true),
    ]
}
