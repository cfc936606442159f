//! The pins that a card's balls left standing.

use std::fmt::Write;

use super::Card;
use super::draft::Draft;
use crate::notation::leaves;
use crate::{Error, ErrorKind, Leave};

/// A leave, and the ball that left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Left {
    /// From 1.
    pub frame: u8,
    /// From 1, within the frame.
    pub ball: u8,
    /// The pins that stood.
    pub leave: Leave,
}

impl Card {
    /// Each leave that is written for a ball of the game, and fits its count.
    ///
    /// ```
    /// use tenpin::{Card, Options};
    ///
    /// let card = Card::parse("X 81[10-7]", Options::new());
    /// assert!(card.leaves().map(|left| (left.frame, left.leave.is_split())).eq([(2, true)]));
    /// assert_eq!(card.notation_with_leaves().unwrap(), "X 8[7-10]1");
    /// ```
    pub fn leaves(&self) -> impl Iterator<Item = Left> {
        let frames = (1..=10).zip(self.frames().iter()).filter(|_| self.game().is_ok());
        let all = frames.flat_map(|(frame, written)| {
            (1..)
                .zip(written.leaves())
                .filter_map(move |(ball, leave)| Some(Left { frame, ball, leave: leave? }))
        });
        // Current-frame scoring drops the fill balls.
        all.filter(|left| left.ball == 1 || self.game.scoring() == crate::Scoring::Traditional)
    }

    /// The game in canonical notation, with each leave after its count, unless it was refused.
    pub fn notation_with_leaves(&self) -> Option<String> {
        let mut text = String::new();
        for (frame_number, frame) in (1..).zip(self.game().ok()?.frames()) {
            if frame_number > 1 {
                text.push(' ');
            }
            for (ball_number, ball) in (1..).zip(frame.balls()) {
                // Writing to a `String` cannot fail.
                let _ =
                    match self.leaves().find(|left| (left.frame, left.ball) == (frame_number, ball_number)) {
                        Some(Left { leave, .. }) if leave.is_split() || ball.is_strike() => {
                            write!(text, "{}[{leave}]", leave.count())
                        }
                        Some(Left { leave, .. }) => write!(text, "{ball}[{leave}]"),
                        None => write!(text, "{ball}"),
                    };
            }
        }
        Some(text)
    }
}

impl Draft {
    /// The warnings for impossible leaves, whether they are written in the frames or apart from them.
    pub(crate) fn wrong_leaves(&self) -> Vec<Error> {
        let mut frames = *self.frames();
        let in_frames = self.choice.best.replay.has_warnings.then(|| leaves::attach(&self.text, &mut frames));
        let in_frames = in_frames.into_iter().flatten().map(|(warning, span)| self.locate(warning, span));
        in_frames
            .chain(self.doubts.iter().filter(|warning| warning.kind() == ErrorKind::WrongLeave).cloned())
            .collect()
    }
}
