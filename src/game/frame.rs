//! A game seen frame by frame.

use super::{Ball, Game, State};

/// One frame of a [`Game`]. Its `Display` is its canonical notation.
///
/// ```
/// use tenpin::{Frame, Game};
///
/// let game: Game = "X (8)/ 9".parse()?;
/// let frames: Vec<Frame> = game.frames().collect();
/// assert!(matches!(frames[0], Frame::Strike));
/// assert!(matches!(frames[1], Frame::Spare(first, _) if first.is_split()));
/// assert!(matches!(frames[2], Frame::InProgress(first, None) if first.pins() == 9));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Frame {
    /// Two balls that left pins standing. An open tenth is one too.
    Open(Ball, Ball),
    /// Ten pins in two balls.
    Spare(Ball, Ball),
    /// Ten pins in one ball.
    Strike,
    /// A traditional tenth that began with a strike or spare, with its fill balls.
    Tenth(Ball, Ball, Ball),
    /// A frame with a ball still to come. Only a tenth can have two balls already.
    InProgress(Ball, Option<Ball>),
}

impl Frame {
    /// Its one to three balls.
    pub fn balls(self) -> impl Iterator<Item = Ball> {
        let balls = match self {
            Self::Strike => [Some(Ball::new(10, true, true)), None, None],
            Self::Open(first, second) | Self::Spare(first, second) => [Some(first), Some(second), None],
            Self::Tenth(first, second, third) => [Some(first), Some(second), Some(third)],
            Self::InProgress(first, second) => [Some(first), second, None],
        };
        balls.into_iter().flatten()
    }
}

impl Game {
    /// The frames that have begun, in order.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        self.sums().map(|sum| {
            let end = if sum.frame() == 10 { self.balls().len() } else { sum.own().end };
            let done = sum.frame() < self.lane().frame;
            match self.balls()[sum.own().start..end.min(self.balls().len())] {
                [first, second, third] => Frame::Tenth(first, second, third),
                [first, second] if !done => Frame::InProgress(first, Some(second)),
                [first, second] if second.is_spare() => Frame::Spare(first, second),
                [first, second] => Frame::Open(first, second),
                [first] if !done => Frame::InProgress(first, None),
                _ => Frame::Strike,
            }
        })
    }

    /// The frame, from 1, in which the ball at `index` was thrown.
    pub(crate) fn frame_of(&self, index: usize) -> u8 {
        self.sums().take_while(|sum| sum.own().start <= index).count() as u8
    }
}

/// A finished frame of a traditional game, in a form that is quick to copy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeFrame {
    balls: [Ball; 4],
    count: u8,
}

impl From<Frame> for WholeFrame {
    fn from(frame: Frame) -> Self {
        let mut balls = frame.balls();
        Self {
            balls: [(); 4].map(|()| balls.next().unwrap_or(Ball::NONE)),
            count: frame.balls().count() as u8,
        }
    }
}

/// A game's first frames. Each begins at a full rack, so any whole frames make a legal game, if the tenth is a tenth.
pub(crate) struct WholeFrames {
    balls: [Ball; 36],
    thrown: usize,
}

impl WholeFrames {
    pub(crate) fn new() -> Self {
        Self { balls: [Ball::NONE; 36], thrown: 0 }
    }

    pub(crate) fn add(&mut self, frame: &WholeFrame) {
        self.balls[self.thrown % 32..][..4].copy_from_slice(&frame.balls);
        self.thrown += usize::from(frame.count);
    }

    /// The game, once so many `frames` have been added.
    pub(crate) fn finish(&self, frames: usize) -> Game {
        Game {
            balls: std::array::from_fn(|place| self.balls[place]),
            thrown: self.thrown as u8,
            state: State::at_frame(frames as u8 + 1),
            ..Game::new()
        }
    }
}
