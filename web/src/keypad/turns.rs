//! A live night: which cards are one game, and whose turn it is.

use std::ops::Range;

use tenpin::Board;

use super::{Cursor, Keypad, Pad};
use crate::draft::Draft;

/// The cards of bowlers who take turns with each other.
#[derive(Clone)]
pub(super) struct Round {
    pub(super) cards: Range<usize>,
    pub(super) number: u32,
}

impl Keypad<'_> {
    /// A game begins at its heading, and wherever the date changes or a name comes round again.
    pub(super) fn rounds(&self) -> Vec<Round> {
        let mut rounds: Vec<Round> = Vec::new();
        for (card, draft) in self.all.iter().enumerate() {
            let is_new = |round: &Round| {
                let is_apart = |other: &Draft| other.name == draft.name || other.date != draft.date;
                draft.begins_game.is_some() || self.all[round.cards.clone()].iter().any(is_apart)
            };
            match rounds.last_mut() {
                Some(round) if !is_new(round) => round.cards.end += 1,
                last => {
                    let same_night = last.filter(|last| self.all[last.cards.start].date == draft.date);
                    let number = draft
                        .begins_game
                        .unwrap_or(same_night.map_or(1, |last| last.number.saturating_add(1)));
                    rounds.push(Round { cards: card..card + 1, number });
                }
            }
        }
        rounds
    }

    pub(super) fn is_begun(&self, round: &Round) -> bool {
        self.all[round.cards.clone()].iter().any(|draft| !draft.frames.is_empty())
    }

    /// The next box of a bowler who has one and is not away.
    fn waiting(&self, card: usize) -> Option<Cursor> {
        self.next_box(card).filter(|_| !self.all[card].notes.is_away)
    }

    pub(super) fn is_over(&self, round: &Round) -> bool {
        self.is_begun(round) && round.cards.clone().all(|card| self.waiting(card).is_none())
    }

    /// The games that have the last date.
    fn last_night(&self) -> Vec<Round> {
        let mut rounds = self.rounds();
        let date = self.all.last().and_then(|card| card.date.as_ref());
        let earlier = rounds.iter().rposition(|round| self.all[round.cards.start].date.as_ref() != date);
        rounds.split_off(earlier.map_or(0, |last| last + 1))
    }

    /// The game that was chosen. Otherwise it is the last night's last that has begun or, if that is over, the next.
    pub(super) fn round(&self, pad: &Pad) -> Option<Round> {
        if let Some(chosen) = pad.round.and_then(|nth| self.rounds().into_iter().nth(nth)) {
            return Some(chosen);
        }
        let rounds = self.last_night();
        let begun = rounds.iter().rposition(|round| self.is_begun(round)).unwrap_or(0);
        rounds[begun..].iter().find(|round| !self.is_over(round)).or(rounds.last()).cloned()
    }

    /// The next box of the bowler who is up. Whoever has begun a frame ends it first.
    pub(super) fn up(&self, pad: &Pad) -> Option<Cursor> {
        let boxes: Vec<Option<Cursor>> = self.round(pad)?.cards.map(|card| self.waiting(card)).collect();
        let begun = boxes.iter().flatten().filter(|next| next.ball > 0);
        let in_turn =
            || boxes[Board::turn_among(boxes.iter().map(|next| next.map(|next| next.frame as u8)))?];
        begun.min_by_key(|next| pad.order.last() != Some(&next.card)).copied().or_else(in_turn)
    }

    /// The card that got the last ball. Where that is not known, it is the last that the turns would give.
    pub(super) fn last_up(&self, pad: &Pad) -> Option<usize> {
        let has_balls = |card: &usize| self.all.get(*card).is_some_and(|draft| !draft.frames.is_empty());
        pad.order.last().copied().filter(has_balls).or_else(|| {
            let round = self.last_night().into_iter().rfind(|round| self.is_begun(round))?;
            let is_in_frame = |card| self.waiting(card).is_some_and(|next| next.ball > 0);
            round.cards.max_by_key(|&card| (is_in_frame(card), self.all[card].frames.len()))
        })
    }
}
