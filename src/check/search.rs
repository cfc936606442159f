//! Counts the games that a card could be, without listing them: with its `?` marks filled, or other marks changed.
//!
//! All that the rest of a card can know of its beginning is the next mark, the frames not yet settled, the total so
//! far, and the leeway that is left. Games that agree in those have the same endings, so these are counted once.

use std::collections::HashMap;

use crate::game::Lane;
use crate::notation::few::Few;
use crate::notation::replay::play;
use crate::notation::syntax::{Frames, Mark, WrittenMark};
use crate::notation::totals::Totals;
use crate::{Game, Scoring};

/// How far a game may be from the card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leeway {
    /// Exactly this many of the marks that can be read are changed.
    pub(super) changes: usize,
    /// The most times that the written totals may jump away from the game's, or back to them.
    pub(super) jumps: usize,
    /// Whether the game may stop where the card does, before it is over.
    pub(super) may_stop: bool,
    pub(super) rewrite: Option<Rewrite>,
}

/// A miscopy of more than a mark, with the index of its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rewrite {
    /// The frame was any other.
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
pub(super) struct Found {
    pub(super) game: Game,
    pub(super) changes: Few<Change, 2>,
    pub(super) rewrite: Option<Rewrite>,
}

/// A mark of the card. A change to one mark can move where loose frames end, so they are searched as one run.
#[derive(Clone, Copy)]
struct Slot {
    written: WrittenMark,
    /// Where it stands in a frame that was set apart.
    place: Option<usize>,
    /// Set on the dash of `X-` or `7-2`, to whether a mark of its frame follows it.
    padding: Option<bool>,
    /// Whether it stands for all of a frame, which may have been anything.
    is_wild: bool,
}

fn slots(frames: &Frames, rewrite: Option<Rewrite>) -> Vec<Slot> {
    let (mut slots, mut frames) = (Vec::new(), *frames);
    if let Some(Rewrite::Swap(first)) = rewrite {
        frames.swap(first, first + 1);
    }
    for (index, frame) in frames.iter().enumerate() {
        if rewrite == Some(Rewrite::Frame(index)) {
            let wild = |written| Slot { written, place: Some(0), padding: None, is_wild: true };
            slots.extend(frame.marks().next().map(wild));
            continue;
        }
        let before =
            |padding: WrittenMark| frame.marks().position(|mark| mark.span().start > padding.span().start);
        let mut marks: Vec<_> = frame.marks().map(|mark| (mark, None)).collect();
        if let Some(padding) = frame.padding() {
            marks.insert(before(padding).unwrap_or(marks.len()), (padding, Some(before(padding).is_some())));
        }
        let slot = |(place, (written, padding))| Slot {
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
struct State {
    /// Traditional, whatever the scoring, as a replay's is.
    game: Game,
    /// The next mark.
    index: usize,
    /// A frame that was written as nothing but `?`, and so takes as many balls as it needs.
    wild_frame: Option<u8>,
    follows_guess: bool,
    changes: Few<Change, 2>,
}

/// How a game's settled frames stand against the written totals.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Standing {
    total: u16,
    /// What the last written total was out by.
    error: i16,
    jumps: u8,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    place: [u8; 4],
    lane: Lane,
    standing: Standing,
    /// The pins of the balls since the last settled frame, four bits each, after a leading 1.
    unsettled: u32,
}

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
    slots: Vec<Slot>,
    are_balls: bool,
    start: State,
    totals: &'a Totals,
    scoring: Scoring,
    leeway: Leeway,
    /// With the settled total from which they were found.
    known: HashMap<Key, (Endings, u16)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(frames: &Frames, totals: &'a Totals, scoring: Scoring, leeway: Leeway) -> Self {
        Self {
            slots: slots(frames, leeway.rewrite),
            are_balls: frames.are_balls,
            start: State { game: frames.no_balls(), ..State::default() },
            totals,
            scoring,
            leeway,
            known: HashMap::new(),
        }
    }

    pub(super) fn all(&mut self) -> Endings {
        self.endings(self.start)
    }

    /// The first of the games, with more pins before fewer, since bowlers hit more than they miss.
    pub(super) fn first(&mut self, most: usize) -> Vec<Found> {
        let (mut found, mut open) = (Vec::new(), vec![self.start]);
        while let Some(state) = open.pop().filter(|_| found.len() < most) {
            if self.endings(state).count == 0 {
                continue;
            } else if self.is_end(&state) {
                found.push(Found {
                    game: self.game(&state),
                    changes: state.changes,
                    rewrite: self.leeway.rewrite,
                });
            } else {
                open.extend(self.successors(state));
            }
        }
        found
    }

    fn game(&self, state: &State) -> Game {
        state.game.rescored(self.scoring)
    }

    fn is_end(&self, state: &State) -> bool {
        state.index == self.slots.len() && state.wild_frame.is_none()
    }

    fn endings(&mut self, state: State) -> Endings {
        let game = self.game(&state);
        let Some((standing, unsettled_from)) = self.standing(&game) else { return Endings::NONE };
        if self.is_end(&state) {
            let (fits, score) = (self.may_end(&state, &game, standing), game.min_score());
            return if fits { Endings { count: 1, lowest: score, highest: score } } else { Endings::NONE };
        }
        // Once no written total is left to meet, the endings are the same whatever the total so far.
        let later = (game.frame_scores().count() as u8 + 1..=10).find_map(|frame| self.totals.at(frame));
        let next_total = later.or(self.totals.game);
        if self.leeway.jumps == 0 && next_total.is_some_and(|next| next.value < standing.total) {
            return Endings::NONE;
        }
        let key = Key {
            place: [
                state.index,
                state.changes.len(),
                state.wild_frame.is_some().into(),
                state.follows_guess.into(),
            ]
            .map(|count| count as u8),
            lane: state.game.lane(),
            standing: next_total.map_or(Standing::default(), |_| standing),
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

    /// The standing of a game and its first unsettled ball, unless it is already too far from the totals.
    fn standing(&self, game: &Game) -> Option<(Standing, usize)> {
        let (mut standing, mut unsettled_from) = (Standing::default(), 0);
        for (sum, score) in game.sums().map_while(|sum| Some((sum, sum.score()?))) {
            (standing.total, unsettled_from) = (standing.total + score, sum.own().end);
            if let Some(written) = self.totals.at(sum.frame()) {
                let error = written.value.wrapping_sub(standing.total).cast_signed();
                standing.jumps += u8::from(std::mem::replace(&mut standing.error, error) != error);
            }
        }
        (usize::from(standing.jumps) <= self.leeway.jumps).then_some((standing, unsettled_from))
    }

    fn may_end(&self, state: &State, game: &Game, standing: Standing) -> bool {
        let carried = game.min_score().wrapping_add_signed(standing.error);
        let jumps_at_end = self.totals.wrong_game_total(game).is_some_and(|total| total.value != carried);
        (game.is_over() || self.leeway.may_stop)
            && usize::from(standing.jumps) + usize::from(jumps_at_end) <= self.leeway.jumps
            && state.changes.len() == self.leeway.changes
            && (state.changes.is_empty() || self.totals.are_all_confirmed_by(game))
    }

    /// The states one ball on from `state`, with the fewest pins first.
    fn successors(&self, mut state: State) -> Vec<State> {
        let lane = state.game.lane();
        if state.wild_frame.is_none()
            && let Some(end) = self.wild_frame_at(state.index, lane)
        {
            (state.index, state.wild_frame) = (end, Some(lane.frame));
        }
        let is_open = state.wild_frame.is_some() || self.slots[state.index].written.mark == Mark::Unreadable;
        // Fill balls count for nothing under current-frame scoring, so all their fills are the same game.
        let most = if self.game(&state).is_over() { 0 } else { lane.standing };
        let may_guess = is_open || state.changes.len() < self.leeway.changes;
        let guesses = (0..=most).filter(|&pins| may_guess && !state.game.is_given(pins.into())).map(Some);
        (!is_open)
            .then_some(None)
            .into_iter()
            .chain(guesses)
            .filter_map(|guess| self.after(state, guess))
            .collect()
    }

    fn after(&self, mut state: State, guess: Option<u8>) -> Option<State> {
        if let (Some(frame), Some(pins)) = (state.wild_frame, guess) {
            state.game.bowl(pins.into()).ok()?;
            state.wild_frame = Some(frame).filter(|&frame| self.game(&state).lane().frame == frame);
            return Some(state);
        }
        let (slot, ball, lane) = (self.slots[state.index], state.game.balls().len(), state.game.lane());
        let (written, follows_guess) = (slot.written.mark, state.follows_guess);
        (state.index, state.follows_guess) = (state.index + 1, guess.is_some());
        // Padding is a miss only where a change before it has left a place for one.
        if guess.is_none()
            && slot.padding.is_some_and(|is_within| if is_within { !lane.full_rack } else { lane.ball == 1 })
        {
            return Some(state);
        }
        let mark = match (written, guess.map(|pins| Mark::for_ball(pins, lane))) {
            // The ring stays if the new count can have one.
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
        let is_smudged = marks[index..end].iter().all(|slot| slot.written.mark == Mark::Unreadable);
        if lane.ball != 1 || lane.is_over() || is_joined(index) || !is_smudged || end - index > 3 {
            return None;
        } else if lane.frame == 10 {
            return (end == marks.len()).then_some(end);
        }
        // Among single marks, `?` is one ball like the rest.
        let is_lone_ball = |index: usize| {
            let mark = marks[index].written.mark;
            !is_joined(index) && !is_joined(index + 1) && !mark.is_ten() && mark != Mark::Unreadable
        };
        let pairs_up = match self.are_balls {
            true => (0..marks.len()).any(is_lone_ball) || marks.len() > 12,
            false => end < marks.len() && is_lone_ball(end),
        };
        (marks[index].place == Some(0) || !pairs_up).then_some(end)
    }
}
