//! Counts the games that fit a card with `?` marks, without listing them.
//!
//! All that the rest of a card can know of its beginning is the next mark, the frames not yet settled,
//! and the total so far. Games that agree in those have the same number of endings, so that is counted once.

use std::collections::HashMap;

use super::MOST_REPAIRS;
use super::repair::makes_spare_of_a_count;
use crate::game::Lane;
use crate::notation::replay::Replay;
use crate::notation::syntax::{Bond, Mark, Marks};
use crate::totals::Totals;
use crate::{Game, Scoring};

#[derive(Debug)]
pub(super) struct Fills {
    pub(super) count: u64,
    /// The first of them, with more pins before fewer, since bowlers hit more than they miss.
    pub(super) games: Vec<Game>,
    /// The final score, if all share it.
    pub(super) score: Option<u16>,
    /// False if the card stops too soon for any of its games to be over.
    pub(super) are_finished: bool,
}

pub(super) fn fill(marks: &Marks, totals: &Totals, scoring: Scoring) -> Fills {
    let start = State { replay: Replay::default(), index: 0, wild_frame: None };
    let search = |totals, must_finish| Search::new(marks, totals, scoring, must_finish);
    let mut found = search(totals, true);
    if found.endings(start).count == 0 && search(&Totals::NONE, true).endings(start).count == 0 {
        found = search(totals, false);
    }
    let (endings, mut games) = (found.endings(start), Vec::new());
    found.list(start, &mut games);
    let score = (found.must_finish && endings.lowest == endings.highest).then_some(endings.lowest);
    Fills { count: endings.count, games, score, are_finished: found.must_finish }
}

#[derive(Clone, Copy)]
struct State {
    replay: Replay,
    /// The next mark.
    index: usize,
    /// A frame that was written as nothing but `?`, and so takes as many balls as it needs.
    wild_frame: Option<u8>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    index: usize,
    is_wild: bool,
    lane: Lane,
    settled_total: Option<u16>,
    /// The pins of the balls since the last settled frame, four bits each, after a leading 1.
    unsettled: u32,
}

#[derive(Clone, Copy)]
struct Endings {
    count: u64,
    lowest: u16,
    highest: u16,
}

impl Endings {
    const NONE: Self = Self { count: 0, lowest: u16::MAX, highest: 0 };

    /// The same endings after a settled total of `to` in place of `from`.
    fn moved(self, from: u16, to: u16) -> Self {
        if self.count == 0 {
            self
        } else {
            Self { lowest: self.lowest - from + to, highest: self.highest - from + to, ..self }
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            lowest: self.lowest.min(other.lowest),
            highest: self.highest.max(other.highest),
        }
    }
}

struct Search<'a> {
    written: &'a Marks,
    /// The marks with a guess in place of each `?`.
    guessed: Marks,
    totals: &'a Totals,
    scoring: Scoring,
    must_finish: bool,
    /// With the settled total from which they were found.
    known: HashMap<Key, (Endings, u16)>,
}

impl<'a> Search<'a> {
    fn new(written: &'a Marks, totals: &'a Totals, scoring: Scoring, must_finish: bool) -> Self {
        Self { written, guessed: *written, totals, scoring, must_finish, known: HashMap::new() }
    }

    fn game(&self, state: &State) -> Game {
        state.replay.game.rescored(self.scoring)
    }

    fn is_end(&self, state: &State) -> bool {
        state.index == self.written.len() && state.wild_frame.is_none()
    }

    fn endings(&mut self, state: State) -> Endings {
        let game = self.game(&state);
        if self.is_end(&state) {
            let fits = (game.is_over() || !self.must_finish) && self.totals.all_fit(&game);
            let score = game.min_score();
            return if fits { Endings { count: 1, lowest: score, highest: score } } else { Endings::NONE };
        }
        let (mut settled_total, mut unsettled_from) = (0, 0);
        for (sum, score) in game.sums().map_while(|sum| Some((sum, sum.score()?))) {
            (settled_total, unsettled_from) = (settled_total + score, sum.own().end);
            if self.totals.at(sum.frame()).is_some_and(|written| written.value != settled_total) {
                return Endings::NONE;
            }
        }
        // Once no written total is left to meet, the endings are the same whatever the total so far.
        let later = (game.frame_scores().count() as u8 + 1..=10).find_map(|frame| self.totals.at(frame));
        let next_total = later.or(self.totals.game);
        if next_total.is_some_and(|next| next.value < settled_total) {
            return Endings::NONE;
        }
        let key = Key {
            index: state.index,
            is_wild: state.wild_frame.is_some(),
            lane: state.replay.game.lane(),
            settled_total: next_total.map(|_| settled_total),
            unsettled: game
                .rolls()
                .skip(unsettled_from)
                .fold(1, |packed, pins| packed << 4 | u32::from(pins)),
        };
        if let Some(&(known, from)) = self.known.get(&key) {
            return known.moved(from, settled_total);
        }
        let endings =
            self.successors(state).into_iter().fold(Endings::NONE, |sum, next| sum.and(self.endings(next)));
        self.known.insert(key, (endings, settled_total));
        endings
    }

    fn list(&mut self, state: State, games: &mut Vec<Game>) {
        if games.len() == MOST_REPAIRS || self.endings(state).count == 0 {
            return;
        } else if self.is_end(&state) {
            return games.push(self.game(&state));
        }
        self.successors(state).into_iter().for_each(|next| self.list(next, games));
    }

    /// The states one ball on from `state`.
    fn successors(&mut self, mut state: State) -> Vec<State> {
        let lane = state.replay.game.lane();
        if state.wild_frame.is_none()
            && let Some(end) = self.wild_frame_at(state.index, lane)
        {
            (state.index, state.wild_frame) = (end, Some(lane.frame));
        }
        let is_open = state.wild_frame.is_some() || self.written[state.index].mark == Mark::Unreadable;
        // Fill balls count for nothing under current-frame scoring, so all their fills are the same game.
        let most = if is_open && !self.game(&state).is_over() { lane.standing } else { 0 };
        (0..=most).rev().filter_map(|pins| self.after(state, is_open.then_some(pins))).collect()
    }

    fn after(&mut self, mut state: State, guess: Option<u8>) -> Option<State> {
        if let (Some(frame), Some(pins)) = (state.wild_frame, guess) {
            state.replay.game.bowl(pins.into()).ok()?;
            state.wild_frame = Some(frame).filter(|&frame| self.game(&state).lane().frame == frame);
        } else {
            let index = state.index;
            if let Some(pins) = guess {
                self.guessed[index].mark = Mark::for_ball(pins, state.replay.game.lane());
            }
            state.replay = state.replay.through(&self.guessed, index..index + 1);
            let follows_guess = index > 0 && self.written[index - 1].mark == Mark::Unreadable;
            if state.replay.refusal.is_some()
                || (follows_guess && makes_spare_of_a_count(&self.guessed, index, &state.replay))
            {
                return None;
            }
            state.index += 1;
        }
        Some(state)
    }

    /// If a frame of nothing but `?` begins at `index`, the place of the mark after it.
    fn wild_frame_at(&self, index: usize, lane: Lane) -> Option<usize> {
        let marks = self.written;
        let is_joined = |index: usize| {
            (1..marks.len()).contains(&index)
                && (!matches!(marks[index].bond, Bond::Loose | Bond::Opens)
                    || marks[index - 1].span().end == marks[index].span().start)
        };
        let end = (index + 1..).find(|&next| !is_joined(next))?;
        let is_smudged = marks[index..end].iter().all(|token| token.mark == Mark::Unreadable);
        if lane.ball != 1 || lane.is_over() || is_joined(index) || !is_smudged || end - index > 3 {
            return None;
        } else if lane.frame == 10 {
            return (end == marks.len()).then_some(end);
        }
        // Among single marks, `?` is one ball like the rest.
        let is_lone_ball = |index: usize| {
            let mark = marks[index].mark;
            !is_joined(index) && !is_joined(index + 1) && !mark.is_ten() && mark != Mark::Unreadable
        };
        let pairs_up = match marks.are_balls {
            true => (0..marks.len()).any(is_lone_ball) || marks.len() > 12,
            false => end < marks.len() && is_lone_ball(end),
        };
        (marks[index].bond == Bond::Opens || !pairs_up).then_some(end)
    }
}
