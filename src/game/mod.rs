//! The rules of the game. This is their only copy: `lane` says what can be bowled, and `score` what it is worth.

mod ball;
mod frame;
mod lane;
mod leave;
mod no_tap;
mod score;

pub use ball::Ball;
pub use frame::Frame;
pub(crate) use frame::{WholeFrame, WholeFrames};
pub(crate) use lane::Lane;
use lane::{State, Step};
pub use leave::Leave;
#[cfg(feature = "render")]
pub(crate) use leave::spot;
pub use no_tap::NoTap;
pub use score::{Scoring, Sum};

use crate::{Error, ErrorKind};

/// A game has at most 21 balls. The places past them let a frame look two balls ahead.
const PLACES: usize = 24;

/// Whether these pins, from a frame's two balls, make a spare.
pub(crate) fn is_spare(first: u8, second: u8) -> bool {
    State::START
        .bowl(first.into())
        .and_then(|step| step.next.bowl(second.into()))
        .is_some_and(|step| step.ball.is_spare())
}

/// One bowler's game, finished or not. It cannot hold an illegal state.
///
/// ```
/// use tenpin::Game;
///
/// let mut game = Game::new();
/// game.roll(10)?;
/// game.roll(7)?;
/// assert_eq!(game.roll(4).unwrap_err().to_string(), "Pin count exceeds pins on the lane");
/// game.roll(3)?;
/// assert_eq!(game.to_string(), "X 7/");
/// assert_eq!(game, "x | 7/".parse()?);
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Game {
    balls: [Ball; PLACES],
    thrown: u8,
    state: State,
    scoring: Scoring,
    no_tap: Option<NoTap>,
}

impl Game {
    /// A game with no balls, under traditional scoring.
    pub const fn new() -> Self {
        Self::with_scoring(Scoring::Traditional)
    }

    /// A game with no balls.
    pub const fn with_scoring(scoring: Scoring) -> Self {
        Self::with_rules(scoring, None)
    }

    /// A game with no balls, which may be no-tap.
    pub const fn with_rules(scoring: Scoring, no_tap: Option<NoTap>) -> Self {
        Self { balls: [Ball::NONE; PLACES], thrown: 0, state: State::START, scoring, no_tap }
    }

    /// A game that is at the start of a later frame. No frame makes another legal or illegal, so they are strikes.
    pub(crate) fn after_frames(count: usize, scoring: Scoring, no_tap: Option<NoTap>) -> Self {
        let mut game = Self::with_rules(scoring, no_tap);
        while usize::from(game.lane().frame) <= count && game.bowl(10).is_ok() {}
        game
    }

    /// A traditional game of these rolls.
    ///
    /// # Errors
    ///
    /// Those of [`roll`](Self::roll), for the first ball that it refuses.
    pub fn from_rolls(rolls: impl IntoIterator<Item = impl Into<i32>>) -> Result<Self, Error> {
        let mut game = Self::new();
        rolls.into_iter().try_for_each(|pins| game.roll(pins.into()))?;
        Ok(game)
    }

    /// Bowls one ball.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NegativeRoll`], [`ErrorKind::GameOver`] or [`ErrorKind::TooManyPins`].
    /// A refused roll leaves the game unchanged.
    pub fn roll(&mut self, pins: i32) -> Result<(), Error> {
        self.bowl(pins).map_err(|kind| self.refusal(kind))
    }

    /// Bowls a foul, which counts as a ball and scores 0.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::GameOver`].
    pub fn foul(&mut self) -> Result<(), Error> {
        self.roll(0)?;
        let last = &mut self.balls[usize::from(self.thrown) - 1];
        *last = last.fouled();
        Ok(())
    }

    /// Marks the last ball as leaving a split. That never changes a score.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::ImpossibleSplit`] unless the ball knocked down 1 to 8 pins of a full rack.
    pub fn mark_split(&mut self) -> Result<(), Error> {
        let split = self.balls().last().and_then(|last| last.split()).ok_or(ErrorKind::ImpossibleSplit)?;
        self.balls[usize::from(self.thrown) - 1] = split;
        Ok(())
    }

    /// Takes back the last ball and returns it, unless there is none.
    pub fn undo(&mut self) -> Option<Ball> {
        let (&last, earlier) = self.balls().split_last()?;
        *self = self.of_balls(earlier, self.scoring);
        Some(last)
    }

    /// The balls so far.
    pub fn balls(&self) -> &[Ball] {
        &self.balls[..usize::from(self.thrown)]
    }

    /// The pins of each ball so far.
    pub fn rolls(&self) -> impl Iterator<Item = u8> {
        self.balls().iter().map(|ball| ball.pins())
    }

    /// Whether the last ball has been thrown.
    pub fn is_over(&self) -> bool {
        self.state == State::OVER
    }

    /// The frame of the next ball and its place in that frame, both from 1, until the game is over.
    pub fn next_ball(&self) -> Option<(u8, u8)> {
        (!self.is_over()).then_some((self.lane().frame, self.lane().ball))
    }

    /// The pins that the next ball faces, or 0 once the game is over.
    pub fn standing(&self) -> u8 {
        self.lane().standing
    }

    /// The way the game is scored.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// Its rule, if it is no-tap.
    pub fn no_tap(&self) -> Option<NoTap> {
        self.no_tap
    }

    /// Whether the next ball, if it knocks down `pins`, is a strike by no-tap alone.
    pub(crate) fn is_given(&self, pins: i32) -> bool {
        self.no_tap.is_some_and(|rule| rule.gives(pins) && self.lane().full_rack)
    }

    pub(crate) fn lane(&self) -> Lane {
        self.state.lane()
    }

    /// [`roll`](Self::roll) for searches, which have most of their rolls refused and need no details.
    #[inline]
    pub(crate) fn bowl(&mut self, pins: i32) -> Result<(), ErrorKind> {
        match self.state.bowl(if self.is_given(pins) { 10 } else { pins }) {
            Some(step) => {
                self.push(step);
                Ok(())
            }
            None if pins < 0 => Err(ErrorKind::NegativeRoll),
            None if self.is_over() => Err(ErrorKind::GameOver),
            None => Err(ErrorKind::TooManyPins),
        }
    }

    fn push(&mut self, step: Step) {
        self.balls[usize::from(self.thrown)] = step.ball;
        self.thrown += 1;
        let has_no_fill = self.scoring == Scoring::CurrentFrame && step.next.lane().starts_fill();
        self.state = if has_no_fill { State::OVER } else { step.next };
    }

    /// One bit for each ball, the first lowest, set if it passes `test`, which a miss must not.
    pub(crate) fn balls_that(&self, test: impl Fn(Ball) -> bool) -> u32 {
        crate::notation::bits::of(&self.balls, test) as u32
    }

    /// An error placed at the next ball.
    pub(crate) fn refusal(&self, kind: ErrorKind) -> Error {
        self.next_ball()
            .map_or_else(|| kind.into(), |(frame, ball)| Error::from(kind).in_frame(frame, Some(ball)))
    }

    /// The same balls under `scoring`, less any fill balls that it has no place for.
    pub(crate) fn rescored(&self, scoring: Scoring) -> Self {
        if scoring == self.scoring { *self } else { self.of_balls(self.balls(), scoring) }
    }

    fn of_balls(&self, balls: &[Ball], scoring: Scoring) -> Self {
        let mut game = Self::with_rules(scoring, self.no_tap);
        for &ball in balls {
            if let Some(step) = game.state.bowl(ball.pins().into()) {
                game.push(Step { ball, ..step });
            }
        }
        game
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game")
            .field("notation", &self.to_string())
            .field("scoring", &self.scoring)
            .field("no_tap", &self.no_tap)
            .finish()
    }
}
