//! Finds the games that fit a card with `?` balls. If none does, finds those that fit with a mistake in the adding.

use super::repair::MAX_REPAIRS;
use super::search::{Allowance, Search};
use super::slips::{self, Slip};
use crate::notation::syntax::{Frames, Mark};
use crate::notation::totals::Totals;
use crate::{Game, Scoring};

/// The most games that are examined for slips. This bounds the time that one card can take.
const MAX_CANDIDATES: usize = 2000;

/// With more `?` marks than this, too little is known of a card to place a slip.
const MAX_UNREADABLE_BALLS: usize = 8;

#[derive(Debug)]
pub(super) struct Fills {
    pub(super) count: u64,
    /// The first of them.
    pub(super) games: Vec<Game>,
    /// The final score, if all share it.
    pub(super) score: Option<u16>,
    /// False if the card stops too soon for any of its games to be over.
    pub(super) are_finished: bool,
}

pub(super) fn fill(frames: &Frames, totals: &Totals, scoring: Scoring) -> Fills {
    let search = |totals, may_stop| {
        Search::new(frames, totals, scoring, Allowance { may_stop, ..Allowance::default() })
    };
    let mut found = search(totals, false);
    let are_finished = found.all().count > 0 || search(&Totals::NONE, false).all().count > 0;
    if !are_finished {
        found = search(totals, true);
    }
    let endings = found.all();
    let games = found.first(MAX_REPAIRS).iter().map(|found| found.game).collect();
    Fills { count: endings.count, games, score: endings.score().filter(|_| are_finished), are_finished }
}

/// The games that fit if one slip is allowed, or else two, each with its slips. The smallest slips come first.
pub(super) fn with_slips(frames: &Frames, totals: &Totals, scoring: Scoring) -> Vec<(Game, Vec<Slip>)> {
    if frames.marks().filter(|written| written.mark == Mark::Unreadable).count() > MAX_UNREADABLE_BALLS {
        return Vec::new();
    }
    // A slip that is carried is one jump, and one that is not is two.
    let within = |jumps| {
        let found =
            Search::new(frames, totals, scoring, Allowance { jumps, may_stop: true, ..Allowance::default() })
                .first(MAX_CANDIDATES);
        let explained = found.iter().map(|found| (found.game, slips::find(&found.game, totals)));
        explained.filter(|(_, slips)| (1..=jumps / 2).contains(&slips.len())).collect::<Vec<_>>()
    };
    let mut games = [2, 4].into_iter().map(within).find(|games| !games.is_empty()).unwrap_or_default();
    if games.iter().any(|(game, _)| game.is_over()) {
        games.retain(|(game, _)| game.is_over());
    }
    games.sort_by_key(|(_, slips)| slips.iter().map(|slip| slip.error().abs()).sum::<i32>());
    games
}
