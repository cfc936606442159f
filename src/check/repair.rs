//! Finds the games that are a mark or two away from a card and agree with all its totals.

use std::collections::HashSet;
use std::fmt;

use super::MOST_REPAIRS;
use super::search::{Change, Found, Leeway, Search};
use crate::notation::syntax::Frames;
use crate::totals::Totals;
use crate::{Game, Scoring};

/// The most games that are ranked. One mark away there are never so many.
const MOST_RANKED: usize = 1000;

/// One of the marks that a repair changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct NewMark<'a> {
    game: &'a Game,
    change: Change,
}

impl Found {
    pub(super) fn new_marks(&self) -> impl Iterator<Item = NewMark<'_>> {
        self.changes.iter().map(|&change| NewMark { game: &self.game, change })
    }
}

impl NewMark<'_> {
    pub(super) fn frame(&self) -> u8 {
        self.game.frame_of(self.change.ball)
    }

    /// Lower is likelier: marks that look alike in handwriting, then counts that are close.
    fn unlikeliness(&self) -> (usize, u32) {
        const LOOK_ALIKES: [&str; 12] =
            ["/17", "38", "56", "49", "68", "89", "27", "35", "X/", "-1", "-6", "-9"];
        let (was, now) = (self.change.was, self.game.balls()[self.change.ball]);
        let likeness =
            LOOK_ALIKES.iter().position(|group| group.contains(was) && group.contains(now.symbol()));
        let was = was.to_digit(10).unwrap_or(if matches!(was, '-' | 'F') { 0 } else { 10 });
        (likeness.unwrap_or(LOOK_ALIKES.len()), was.abs_diff(now.pins().into()))
    }
}

impl fmt::Display for NewMark<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self.game.balls()[self.change.ball].symbol();
        write!(f, "`{now}` in place of `{}` in frame {}", self.change.was, self.frame())
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.new_marks().map(|mark| mark.to_string()).collect::<Vec<_>>().join(" and "))
    }
}

/// The repairs that change the fewest marks, up to `leeway.changes`, likeliest first.
pub(super) fn repairs(frames: &Frames, totals: &Totals, scoring: Scoring, leeway: Leeway) -> Vec<Found> {
    let away =
        |changes| Search::new(frames, totals, scoring, Leeway { changes, ..leeway }).first(MOST_RANKED);
    let mut found = (1..=leeway.changes).map(away).find(|found| !found.is_empty()).unwrap_or_default();
    // On a card of ten frames, a repair that leaves the tenth short is no repair.
    if found.iter().any(|repair| repair.game.is_over()) {
        found.retain(|repair| repair.game.is_over());
    }
    found.sort_by_cached_key(|repair| {
        let each = repair.new_marks().map(|mark| mark.unlikeliness());
        (each.fold((0, 0), |sum, mark| (sum.0 + mark.0, sum.1 + mark.1)), repair.changes[0].ball)
    });
    let mut seen = HashSet::new();
    found.retain(|repair| seen.insert(repair.game));
    found.truncate(MOST_REPAIRS);
    found
}
