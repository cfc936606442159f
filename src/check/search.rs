//! Counts the games that a card could be, without listing them: with its `?` marks filled, or other marks changed.
//!
//! The rest of a card depends on its beginning only through the next ball, the frames that still wait for a bonus,
//! the total so far, and the changes that are still allowed. Games that agree on those have the same endings, so the
//! endings are counted once.

use std::collections::HashMap;

use crate::game::Lane;
use crate::notation::few::Few;
use crate::notation::replay::play;
use crate::notation::syntax::{Frames, Mark, WrittenMark};
use crate::notation::totals::Totals;
use crate::{Game, Scoring};

const MAX_BALLS_IN_A_FRAME: usize = 3;

/// A list with more items than this must have single balls among them, and not only whole frames.
const BALLS_IN_A_PERFECT_GAME: usize = 12;

/// How much a game may differ from the card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    /// Exactly this many of the marks that can be read are changed.
    pub(super) changes: usize,
    /// The most times that the written totals may jump away from the game's, or back to them.
    pub(super) jumps: usize,
    /// Whether the game may stop where the card does, before it is over.
    pub(super) may_stop: bool,
    pub(super) rewrite: Option<Rewrite>,
}

/// A copying mistake that is larger than one ball, with the index of its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rewrite {
    /// The frame could have been anything.
    Frame(usize),
    /// It and the next were bowled the other way round.
    Swap(usize),
}

/// A ball that is not as it was written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    /// Its place in the game.
    pub(super) ball: usize,
    pub(super) was: char,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) game: Game,
    pub(super) changes: Few<Change, 2>,
    pub(super) rewrite: Option<Rewrite>,
}

/// One written ball. Changing a ball can move the ends of frames that are not separated, so all the balls are
/// searched as one list.
#[derive(Clone, Copy)]
struct WrittenBall {
    written: WrittenMark,
    /// Its position in its frame, if the frames are written separately.
    place: Option<usize>,
    /// Set on the dash of `X-` or `7-2`, to whether a mark of its frame follows it.
    padding: Option<bool>,
    /// Whether it stands for all of a frame, which may have been anything.
    is_wild: bool,
}

fn slots(frames: &Frames, rewrite: Option<Rewrite>) -> Vec<WrittenBall> {
    let (mut slots, mut frames) = (Vec::new(), *frames);
    if let Some(Rewrite::Swap(first)) = rewrite {
        frames.swap(first, first + 1);
    }
    for (index, frame) in frames.iter().enumerate() {
        if rewrite == Some(Rewrite::Frame(index)) {
            let wild = |written| WrittenBall { written, place: Some(0), padding: None, is_wild: true };
            slots.extend(frame.marks().next().map(wild));
            continue;
        }
        let before =
            |padding: WrittenMark| frame.marks().position(|mark| mark.span().start > padding.span().start);
        let mut marks: Vec<_> = frame.marks().map(|mark| (mark, None)).collect();
        if let Some(padding) = frame.padding() {
            marks.insert(before(padding).unwrap_or(marks.len()), (padding, Some(before(padding).is_some())));
        }
        let slot = |(place, (written, padding))| WrittenBall {
            written,
            place: frame.is_apart.then_some(place),
            padding,
            is_wild: false,
        };
        slots.extend(marks.into_iter().enumerate().map(slot));
    }
    slots
}

#[derive(Clone, Copy, Default)]
struct SearchState {
    /// It always has traditional scoring, as a replay does.
    game: Game,
    /// The next mark.
    index: usize,
    /// A frame that was written as nothing but `?`, and so takes as many balls as it needs.
    wild_frame: Option<u8>,
    follows_guess: bool,
    changes: Few<Change, 2>,
}

/// How the frames that have their final scores compare with the written totals.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct TotalsMatch {
    total: u16,
    /// What the last written total was out by.
    error: i16,
    jumps: u8,
}

/// All that the endings of a [`SearchState`] depend on.
#[derive(PartialEq, Eq, Hash)]
struct StateKey {
    place: [u8; 4],
    lane: Lane,
    standing: TotalsMatch,
    /// The pins of the balls since the last settled frame, four bits each, after a leading 1.
    unsettled: u32,
}

/// How many games can follow from a state, and the range of their scores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Endings {
    pub(super) count: u64,
    lowest: u16,
    highest: u16,
}

impl Endings {
    const NONE: Self = Self { count: 0, lowest: u16::MAX, highest: 0 };

    /// The score, if all share it.
    pub(super) fn score(self) -> Option<u16> {
        (self.lowest == self.highest).then_some(self.lowest)
    }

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

pub(super) struct Search<'a> {
    slots: Vec<WrittenBall>,
    are_balls: bool,
    start: SearchState,
    totals: &'a Totals,
    scoring: Scoring,
    allowance: Allowance,
    /// The endings that are known already, each with the total that it was counted from.
    known: HashMap<StateKey, (Endings, u16)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(frames: &Frames, totals: &'a Totals, scoring: Scoring, allowance: Allowance) -> Self {
        Self {
            slots: slots(frames, allowance.rewrite),
            are_balls: frames.are_balls,
            start: SearchState { game: frames.no_balls(), ..SearchState::default() },
            totals,
            scoring,
            allowance,
            known: HashMap::new(),
        }
    }

    pub(super) fn all(&mut self) -> Endings {
        self.endings(self.start)
    }

    /// The first of the games, with more pins before fewer, since bowlers hit more than they miss.
    pub(super) fn first(&mut self, most: usize) -> Vec<Candidate> {
        let (mut found, mut open) = (Vec::new(), vec![self.start]);
        while let Some(state) = open.pop().filter(|_| found.len() < most) {
            if self.endings(state).count == 0 {
                continue;
            } else if self.is_end(&state) {
                found.push(Candidate {
                    game: self.game(&state),
                    changes: state.changes,
                    rewrite: self.allowance.rewrite,
                });
            } else {
                open.extend(self.successors(state));
            }
        }
        found
    }

    fn game(&self, state: &SearchState) -> Game {
        state.game.rescored(self.scoring)
    }

    fn is_end(&self, state: &SearchState) -> bool {
        state.index == self.slots.len() && state.wild_frame.is_none()
    }

    fn endings(&mut self, state: SearchState) -> Endings {
        let game = self.game(&state);
        let Some((standing, unsettled_from)) = self.standing(&game) else { return Endings::NONE };
        if self.is_end(&state) {
            let (fits, score) = (self.may_end(&state, &game, standing), game.min_score());
            return if fits { Endings { count: 1, lowest: score, highest: score } } else { Endings::NONE };
        }
        // Once no written total is left to meet, the endings are the same whatever the total so far.
        let later = (game.frame_scores().count() as u8 + 1..=10).find_map(|frame| self.totals.at(frame));
        let next_total = later.or(self.totals.game);
        if self.allowance.jumps == 0 && next_total.is_some_and(|next| next.value < standing.total) {
            return Endings::NONE;
        }
        let key = StateKey {
            place: [
                state.index,
                state.changes.len(),
                state.wild_frame.is_some().into(),
                state.follows_guess.into(),
            ]
            .map(|count| count as u8),
            lane: state.game.lane(),
            standing: next_total.map_or(TotalsMatch::default(), |_| standing),
            unsettled: game
                .rolls()
                .skip(unsettled_from)
                .fold(1, |packed, pins| packed << 4 | u32::from(pins)),
        };
        if let Some(&(known, from)) = self.known.get(&key) {
            return known.moved(from, standing.total);
        }
        let endings =
            self.successors(state).into_iter().fold(Endings::NONE, |sum, next| sum.and(self.endings(next)));
        self.known.insert(key, (endings, standing.total));
        endings
    }

    /// How a game compares with the totals, and the index of its first ball that still waits for a bonus. It is
    /// `None` if the game is already too far from the totals.
    fn standing(&self, game: &Game) -> Option<(TotalsMatch, usize)> {
        let (mut standing, mut unsettled_from) = (TotalsMatch::default(), 0);
        for (sum, score) in game.sums().map_while(|sum| Some((sum, sum.score()?))) {
            standing.total += score;
            unsettled_from = sum.own().end;
            if let Some(written) = self.totals.at(sum.frame()) {
                let error = written.value.wrapping_sub(standing.total).cast_signed();
                standing.jumps += u8::from(std::mem::replace(&mut standing.error, error) != error);
            }
        }
        (usize::from(standing.jumps) <= self.allowance.jumps).then_some((standing, unsettled_from))
    }

    fn may_end(&self, state: &SearchState, game: &Game, standing: TotalsMatch) -> bool {
        let carried = game.min_score().wrapping_add_signed(standing.error);
        let jumps_at_end = self.totals.wrong_game_total(game).is_some_and(|total| total.value != carried);
        let may_stop_here = game.is_over() || self.allowance.may_stop;
        let has_few_enough_jumps =
            usize::from(standing.jumps) + usize::from(jumps_at_end) <= self.allowance.jumps;
        let are_changes_confirmed = || {
            state.changes.len() == self.allowance.changes
                && (state.changes.is_empty() || self.totals.are_all_confirmed_by(game))
        };
        may_stop_here && has_few_enough_jumps && are_changes_confirmed()
    }

    /// The states one ball on from `state`, with the fewest pins first.
    fn successors(&self, mut state: SearchState) -> Vec<SearchState> {
        let lane = state.game.lane();
        if state.wild_frame.is_none()
            && let Some(end) = self.wild_frame_at(state.index, lane)
        {
            state.index = end;
            state.wild_frame = Some(lane.frame);
        }
        let is_open = state.wild_frame.is_some() || self.slots[state.index].written.mark == Mark::Unreadable;
        // Fill balls count for nothing under current-frame scoring, so all their fills are the same game.
        let most = if self.game(&state).is_over() { 0 } else { lane.standing };
        let may_guess = is_open || state.changes.len() < self.allowance.changes;
        let guesses = (0..=most).filter(|&pins| may_guess && !state.game.is_given(pins.into())).map(Some);
        (!is_open)
            .then_some(None)
            .into_iter()
            .chain(guesses)
            .filter_map(|guess| self.after(state, guess))
            .collect()
    }

    fn after(&self, mut state: SearchState, guess: Option<u8>) -> Option<SearchState> {
        if let (Some(frame), Some(pins)) = (state.wild_frame, guess) {
            state.game.bowl(pins.into()).ok()?;
            state.wild_frame = Some(frame).filter(|&frame| self.game(&state).lane().frame == frame);
            return Some(state);
        }
        let (slot, ball, lane) = (self.slots[state.index], state.game.balls().len(), state.game.lane());
        let (written, follows_guess) = (slot.written.mark, state.follows_guess);
        state.index += 1;
        state.follows_guess = guess.is_some();
        // Padding is a miss only where a change before it has left a place for one.
        if guess.is_none()
            && slot.padding.is_some_and(|is_within| if is_within { !lane.full_rack } else { lane.ball == 1 })
        {
            return Some(state);
        }
        let mark = match (written, guess.map(|pins| Mark::for_ball(pins, lane))) {
            // It stays a split if the new count can be one.
            (Mark::Split(_), Some(Mark::Pins(pins))) => Mark::Split(pins),
            (_, guess) => guess.unwrap_or(written),
        };
        let warning = play(&mut state.game, mark, slot.place, self.are_balls).ok()?;
        if guess.is_some() && written != Mark::Unreadable {
            let was = written.symbol();
            self.game(&state).balls().get(ball).filter(|now| now.symbol() != was)?;
            state.changes.push(Change { ball, was });
        }
        // A card that says `?5` had no spare there, or it would say `?/`.
        let makes_spare_of_a_count = follows_guess && warning.is_some() && matches!(mark, Mark::Pins(_));
        (!makes_spare_of_a_count).then_some(state)
    }

    /// If a frame of nothing but `?` begins at `index`, the place of the mark after it.
    fn wild_frame_at(&self, index: usize, lane: Lane) -> Option<usize> {
        let marks = &self.slots;
        if marks[index].is_wild {
            return Some(index + 1);
        } else if marks[index].written.mark != Mark::Unreadable {
            return None;
        }
        let is_joined = |index: usize| {
            (1..marks.len()).contains(&index)
                && (marks[index].place > Some(0)
                    || marks[index - 1].written.span().end == marks[index].written.span().start)
        };
        let end = (index + 1..).find(|&next| !is_joined(next))?;
        let is_all_unreadable = marks[index..end].iter().all(|slot| slot.written.mark == Mark::Unreadable);
        let starts_frame = lane.ball == 1 && !lane.is_over() && !is_joined(index);
        if !starts_frame || !is_all_unreadable || end - index > MAX_BALLS_IN_A_FRAME {
            return None;
        } else if lane.frame == 10 {
            return (end == marks.len()).then_some(end);
        }
        // Among single marks, `?` is one ball like the rest.
        let is_lone_ball = |index: usize| {
            let mark = marks[index].written.mark;
            let is_alone = !is_joined(index) && !is_joined(index + 1);
            is_alone && !mark.is_ten() && mark != Mark::Unreadable
        };
        let pairs_up = match self.are_balls {
            true => (0..marks.len()).any(is_lone_ball) || marks.len() > BALLS_IN_A_PERFECT_GAME,
            false => end < marks.len() && is_lone_ball(end),
        };
        (marks[index].place == Some(0) || !pairs_up).then_some(end)
    }
}
