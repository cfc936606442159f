//! Finds the games that are a step or two away from a card and agree with all its totals.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use super::search::{Allowance, Candidate, Change, Rewrite, Search};
use super::slips;
use crate::notation::syntax::Frames;
use crate::notation::totals::Totals;
use crate::{Ball, Game, Scoring};

/// The most repairs that an audit lists.
pub(super) const MAX_REPAIRS: usize = 100;

/// The most games that are ranked. No card has this many that are one step away.
const MAX_RANKED: usize = 1000;

/// Searches for the repairs of one card.
#[derive(Clone, Copy)]
pub(super) struct Repairer<'a> {
    pub(super) frames: &'a Frames,
    pub(super) totals: Totals,
    pub(super) scoring: Scoring,
    /// The balls as they were written, up to the first that was refused.
    pub(super) game: Game,
    /// Whether a repair may stop where the card does, before the game is over.
    pub(super) may_stop: bool,
}

/// A game that the card may have been. Its `Display` says how they differ.
#[derive(Clone, Copy)]
pub(super) struct Repair<'a> {
    pub(super) found: Candidate,
    frames: &'a Frames,
}

impl<'a> Repairer<'a> {
    /// The games that fit every total with one ball changed, or with one of `rewrites`. The most likely come first.
    pub(super) fn one_step(&self, rewrites: impl Iterator<Item = Rewrite>) -> Vec<Repair<'a>> {
        let whole = rewrites
            .flat_map(|rewrite| self.search(Allowance { rewrite: Some(rewrite), ..Allowance::default() }));
        let marks = self.search(Allowance { changes: 1, ..Allowance::default() });
        self.ranked(
            marks
                .into_iter()
                .chain(whole.filter(|found| self.totals.are_all_confirmed_by(&found.game)))
                .collect(),
        )
    }

    pub(super) fn two_balls(&self) -> Vec<Repair<'a>> {
        self.ranked(self.search(Allowance { changes: 2, ..Allowance::default() }))
    }

    /// The games one step away that leave fewer slips than the card's `count`.
    pub(super) fn with_fewer_slips(&self, count: usize) -> Vec<Repair<'a>> {
        // A slip that is carried is one jump, and one that is not is two.
        let within = |rewrite| {
            self.search(Allowance { rewrite: Some(rewrite), jumps: 2 * (count - 1), ..Allowance::default() })
        };
        let found = self.rewrites(0..self.frames.len()).flat_map(within);
        self.ranked(found.filter(|found| slips::find(&found.game, &self.totals).len() < count).collect())
    }

    /// The rewrites that touch any of these frames.
    pub(super) fn rewrites(&self, indexes: Range<usize>) -> impl Iterator<Item = Rewrite> + use<> {
        let count = self.frames.len();
        let swaps = indexes.start.saturating_sub(1)..indexes.end.min(count.saturating_sub(1));
        (indexes.start..indexes.end.min(count)).map(Rewrite::Frame).chain(swaps.map(Rewrite::Swap))
    }

    fn search(&self, allowance: Allowance) -> Vec<Candidate> {
        Search::new(
            self.frames,
            &self.totals,
            self.scoring,
            Allowance { may_stop: self.may_stop, ..allowance },
        )
        .first(MAX_RANKED)
    }

    fn ranked(&self, mut found: Vec<Candidate>) -> Vec<Repair<'a>> {
        // If any repair finishes the game, those that leave the tenth unfinished are not worth showing.
        if found.iter().any(|repair| repair.game.is_over()) {
            found.retain(|repair| repair.game.is_over());
        }
        found.sort_by_cached_key(|found| self.rank(found));
        let mut seen = HashSet::new();
        found.retain(|found| seen.insert(found.game.rolls().collect::<Vec<_>>()));
        found.into_iter().take(MAX_REPAIRS).map(|found| Repair { found, frames: self.frames }).collect()
    }

    /// A key that sorts the most likely repair first: the fix that the card's error advises, then balls that look
    /// alike or are close, then the same balls in another order, and then the closest frames.
    fn rank(&self, found: &Candidate) -> (usize, usize, u32, usize) {
        let Some(first) = found.changes.first() else {
            let [mut was, mut now] = [self.game, found.game].map(|game| game.rolls().collect::<Vec<_>>());
            let distance = was.iter().zip(&now).map(|(was, &now)| u32::from(was.abs_diff(now))).sum();
            was.sort_unstable();
            now.sort_unstable();
            return (if was == now { 2 } else { 3 }, was.len().abs_diff(now.len()), distance, 0);
        };
        let is_advised = first.ball == self.game.balls().len()
            && matches!(found.game.balls()[first.ball].symbol(), '/' | 'X');
        let each = found.changes.iter().map(|&change| difference(change, found.game.balls()[change.ball]));
        let (likeness, distance) = each.fold((0, 0), |sum, mark| (sum.0 + mark.0, sum.1 + mark.1));
        (usize::from(!is_advised), likeness, distance, first.ball)
    }
}

/// How unlike two marks are in handwriting, and how far apart in pins.
fn difference(Change { was, .. }: Change, now: Ball) -> (usize, u32) {
    /// Groups of symbols that are mistaken for one another in handwriting, with the most likely first.
    const LOOK_ALIKES: [&str; 12] = ["/17", "38", "56", "49", "68", "89", "27", "35", "X/", "-1", "-6", "-9"];
    let likeness = LOOK_ALIKES.iter().position(|group| group.contains(was) && group.contains(now.symbol()));
    let was = was.to_digit(10).unwrap_or(if matches!(was, '-' | 'F') { 0 } else { 10 });
    (likeness.unwrap_or(LOOK_ALIKES.len()), was.abs_diff(now.pins().into()))
}

impl Repair<'_> {
    /// The frames that it changes.
    pub(super) fn frames(&self) -> impl Iterator<Item = u8> {
        let whole = match self.found.rewrite {
            None => 0..0,
            Some(Rewrite::Frame(index)) => index..index + 1,
            Some(Rewrite::Swap(index)) => index..index + 2,
        };
        let marks = self.found.changes.iter().map(|change| self.found.game.frame_of(change.ball));
        marks.chain(whole.map(|index| index.min(9) as u8 + 1))
    }

    /// The frame of each step, and the step in words.
    pub(super) fn steps(&self) -> Vec<(u8, String)> {
        let game = &self.found.game;
        let replaced = |frame: u8, now: String, was: String| {
            (frame, format!("`{now}` in place of `{was}` in frame {frame}"))
        };
        let of_mark = |&Change { ball, was }: &Change| {
            replaced(game.frame_of(ball), game.balls()[ball].symbol().into(), was.into())
        };
        let of_rewrite = |rewrite| match rewrite {
            Rewrite::Swap(index) => {
                (index as u8 + 1, format!("frames {} and {} the other way round", index + 1, index + 2))
            }
            Rewrite::Frame(index) => replaced(
                index.min(9) as u8 + 1,
                game.frames()
                    .nth(index)
                    .into_iter()
                    .flat_map(|frame| frame.balls())
                    .map(Ball::symbol)
                    .collect(),
                self.frames[index].marks().map(|written| written.mark.symbol()).collect(),
            ),
        };
        self.found.changes.iter().map(of_mark).chain(self.found.rewrite.map(of_rewrite)).collect()
    }
}

impl fmt::Display for Repair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps().into_iter().map(|(_, step)| step).collect::<Vec<_>>().join(" and "))
    }
}
