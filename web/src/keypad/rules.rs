//! The rules of the game, as they are asked about one frame at a time, so that a fault in another does not matter.

use tenpin::{Card, Error, ErrorKind, Game, Options, Reading};

use super::Cursor;
use crate::draft::{Draft, FILLER, parted};

pub(super) const SMUDGE: &str = "?";

pub(super) struct Rules(Options);

impl Rules {
    pub(super) fn of(draft: &Draft) -> Self {
        Self(draft.options.reading(Reading::Marks))
    }

    pub(super) fn play(&self, frame: usize, marks: &[String]) -> Card {
        Card::parse(&(FILLER.repeat(frame) + &marks.concat()), self.0)
    }

    /// Whether `mark` can follow these marks of a frame, just as it is written.
    pub(super) fn fits(&self, frame: usize, before: &[String], mark: &str) -> bool {
        let card = self.play(frame, &[before, &[mark.into()]].concat());
        let is_smudged = |error: &Error| error.kind() == ErrorKind::Unreadable;
        card.warnings().is_empty()
            && card.written().frames().count() == frame + 1
            && card.game().err().is_none_or(is_smudged)
    }

    /// The usual mark for that ball, if it can be bowled: `/` for a 3 after a 7, and `X` for a 9 in no-tap.
    pub(super) fn bowled(&self, frame: usize, before: &[String], mark: &str) -> Option<String> {
        let card = self.play(frame, &[before, &[mark.into()]].concat());
        let ball = card.game().ok()?.balls().last()?;
        let usual = if mark.contains('[') && !ball.is_strike() { mark.into() } else { ball.to_string() };
        self.fits(frame, before, &usual).then_some(usual)
    }

    /// A frame that cannot be played is complete once it has filled its boxes.
    pub(super) fn is_complete(&self, frame: usize, marks: &[String]) -> bool {
        let may_fill = frame == 9 && marks.iter().any(|mark| ["X", "/", SMUDGE].contains(&parted(mark).0));
        match self.play(frame, marks).game() {
            Ok(game) => game.next_ball().is_none_or(|(next, _)| usize::from(next) > frame + 1),
            Err(_) => marks.len() >= 2 + usize::from(may_fill),
        }
    }

    /// The frame and ball of a card's first empty box, unless it is full.
    pub(super) fn next_box(&self, draft: &Draft) -> Option<(usize, usize)> {
        let count = draft.frames.len();
        let open = draft.frames.last().filter(|marks| count <= 10 && !self.is_complete(count - 1, marks));
        open.map(|marks| (count - 1, marks.len())).or((count < 10).then_some((count, 0)))
    }

    /// The nearest box that can be filled. A paper's tenth may have a third mark.
    pub(super) fn nearest(&self, draft: &Draft, cursor: Cursor) -> Cursor {
        let cursor = Cursor { frame: cursor.frame.min(9), ..cursor };

        let (frame, ball) = match self.next_box(draft) {
            _ if cursor.is_total => return cursor,

            Some(next) if next <= (cursor.frame, cursor.ball) => next,
            _ => {
                let marks = draft.frames.get(cursor.frame).map_or(&[][..], Vec::as_slice);
                let has_room =
                    !self.is_complete(cursor.frame, marks) || (cursor.frame == 9 && marks.len() == 2);
                (cursor.frame, cursor.ball.min(marks.len().saturating_sub(usize::from(!has_room))))
            }
        };
        Cursor { frame, ball, ..cursor }
    }

    pub(super) fn put(&self, draft: &mut Draft, Cursor { frame, ball, .. }: Cursor, mark: String) {
        draft.frames.resize(draft.frames.len().max(frame + 1), Vec::new());
        let (is_last, marks) = (frame + 1 == draft.frames.len(), &mut draft.frames[frame]);
        // A leave that was written at this box stays, if it still can.
        let kept = format!("{mark}{}", marks.get(ball).map_or("", |old| parted(old).1));
        let is_kept = !mark.contains(['[', '(']) && self.fits(frame, &marks[..ball.min(marks.len())], &kept);
        marks.splice(ball..marks.len().min(ball + 1), [if is_kept { kept } else { mark }]);
        match (ball + 1..=marks.len()).find(|&count| self.is_complete(frame, &marks[..count])) {
            Some(count) => marks.truncate(count),
            // A box cannot stay empty with frames after it.
            None => marks.extend((!is_last).then(|| SMUDGE.into())),
        }
    }

    /// The card's game, up to its first fault.
    pub(super) fn game(&self, draft: &Draft) -> Game {
        let mut spelt = String::new();
        let starts = draft.frames.iter().flat_map(|marks| marks.iter().enumerate());
        let games = starts.map_while(|(ball, mark)| {
            spelt.extend([if ball == 0 { " " } else { "" }, mark]);
            Card::parse(&spelt, self.0).game().ok().copied()
        });
        draft
            .card
            .as_ref()
            .and_then(|card| card.game().ok().copied())
            .or_else(|| games.last())
            .unwrap_or_default()
    }
}
