//! One frame by itself, as a keypad has it.

use super::grammar::boxed;
use super::readings::has_ten;
use super::replay::play;
use super::styles::{Dialect, Pieces, Style, give_strikes};
use super::syntax::Mark;
use crate::error::Place;
use crate::{Error, ErrorKind, Frame, Game, Options, Reading};

impl Frame {
    /// Reads the marks of one frame, which comes after `frames_before` others. With nine before it, it is the tenth.
    ///
    /// What is legal in a frame does not depend on what the earlier ones were, so only their number is needed.
    /// A frame with a ball still to come is [`InProgress`](Self::InProgress).
    ///
    /// It reads each spelling of a frame, so `X-` is a strike and `7-2` is nine pins. To check keys as they are
    /// pressed, use [`from_marks`](Self::from_marks). What is only a warning on a [`Card`](crate::Card) is an error
    /// here, apart from a spare that is written as its count.
    ///
    /// ```
    /// use tenpin::{ErrorKind, Frame, Options};
    ///
    /// assert_eq!(Frame::parse("73", 0, Options::new())?.to_string(), "7/");
    /// assert!(matches!(Frame::parse("X8", 9, Options::new())?, Frame::InProgress(..)));
    /// assert_eq!(Frame::parse("X8", 8, Options::new()).unwrap_err().kind(), ErrorKind::ExtraBall);
    /// # Ok::<(), tenpin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`from_marks`](Self::from_marks), with their place in `text`; [`ErrorKind::WrongLeave`] for a leave that
    /// does not fit its count; and [`ErrorKind::Ambiguous`] for `10`, unless the reading is [`Reading::Marks`].
    pub fn parse(text: &str, frames_before: usize, options: Options) -> Result<Self, Error> {
        let located = |(error, span): (Error, _)| error.at(Place::within(text, 1, None, span));
        if options.reading != Reading::Marks && has_ten(text) {
            let help = "write `X` for a strike, or `1-` for a 1 and a miss";
            return Err(located((Error::from(ErrorKind::Ambiguous).with_help(help), 0..text.len())));
        }
        let dialect = Dialect { style: Style::Frames, tens: false, no_tap: options.no_tap };
        let mut pieces = Pieces::default();
        if dialect.cut(text, 0..text.len(), &mut pieces).is_none() || pieces.is_empty() {
            return Err(Error::from(ErrorKind::Empty).because("the frame has no marks"));
        }
        give_strikes(&mut pieces, options.no_tap);
        let mut frame = boxed(&pieces, frames_before == 9, false);
        let mut wrong_leaves = Vec::new();
        frame.attach_leaves(text, frame_number(frames_before), false, &mut wrong_leaves);

        let mut game = Game::after_frames(frames_before, options.scoring, options.no_tap);
        for (ball, mark) in frame.marks().enumerate() {
            bowl(&mut game, mark.mark, frames_before, ball).map_err(|error| located((error, mark.span())))?;
        }
        match wrong_leaves.into_iter().next() {
            Some(diagnosis) => Err(located(diagnosis)),
            None => last_frame(&game, frames_before),
        }
    }

    /// Bowls the marks of one frame, which comes after `frames_before` others.
    ///
    /// ```
    /// use tenpin::{Frame, Mark, Options};
    ///
    /// let tenth = Frame::from_marks([Mark::Pins(7), Mark::Spare, Mark::Strike], 9, Options::new())?;
    /// assert_eq!(tenth.to_string(), "7/X");
    /// # Ok::<(), tenpin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Game::roll_mark`]; [`ErrorKind::ExtraBall`] for a mark after the frame's last ball, or
    /// [`ErrorKind::GameOver`] if that was the game's last; and [`ErrorKind::Empty`] if there are no marks.
    pub fn from_marks(
        marks: impl IntoIterator<Item = Mark>,
        frames_before: usize,
        options: Options,
    ) -> Result<Self, Error> {
        let mut game = Game::after_frames(frames_before, options.scoring, options.no_tap);
        for (ball, mark) in marks.into_iter().enumerate() {
            bowl(&mut game, mark, frames_before, ball)?;
        }
        last_frame(&game, frames_before)
    }
}

/// There is nowhere to put a warning, so a split that cannot be is refused. A spare may be written as its count.
fn bowl(game: &mut Game, mark: Mark, frames_before: usize, ball: usize) -> Result<(), Error> {
    let mark = match mark {
        Mark::Split(pins) if game.is_given(pins.into()) => Mark::Given(pins),
        mark => mark,
    };
    match play(game, mark, Some(ball), true) {
        Ok(None) => Ok(()),
        Ok(Some(kind)) | Err(kind) => {
            Err(Error::from(kind).in_frame(frame_number(frames_before), Some(ball as u8 + 1)))
        }
    }
}

fn last_frame(game: &Game, frames_before: usize) -> Result<Frame, Error> {
    game.frames()
        .nth(frames_before)
        .ok_or_else(|| Error::from(ErrorKind::Empty).because("the frame has no marks"))
}

fn frame_number(frames_before: usize) -> u8 {
    frames_before.min(9) as u8 + 1
}
