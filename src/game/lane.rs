//! Whose ball it is and what is standing: the rules of when a frame and a game end.

use super::Ball;

/// What the next ball faces, under traditional rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lane {
    /// From 1; 11 once the game is over.
    pub(crate) frame: u8,
    /// From 1, within the frame.
    pub(crate) ball: u8,
    pub(crate) standing: u8,
    /// No ball has been thrown at these pins. After a miss ten stand, but the rack is not full.
    pub(crate) full_rack: bool,
}

impl Lane {
    pub(super) const START: Self = Self::fresh(1, 1);
    pub(super) const OVER: Self = Self { frame: 11, ball: 1, standing: 0, full_rack: false };

    const fn fresh(frame: u8, ball: u8) -> Self {
        Self { frame, ball, standing: 10, full_rack: true }
    }

    pub(crate) const fn is_over(self) -> bool {
        self.frame > 10
    }

    /// Whether a strike or spare in the tenth has just earned this ball a new rack.
    pub(crate) const fn starts_fill(self) -> bool {
        self.full_rack && self.ball > 1
    }

    /// Bowls `pins`, which the caller has checked against those standing.
    pub(super) const fn bowl(self, pins: u8) -> (Ball, Self) {
        let left = self.standing - pins;
        let rack_is_done = left == 0 || !self.full_rack;
        let next = if self.frame == 10 && (self.ball == 3 || (rack_is_done && left > 0)) {
            Self::OVER
        } else if !rack_is_done {
            Self { frame: self.frame, ball: self.ball + 1, standing: left, full_rack: false }
        } else if self.frame == 10 {
            Self::fresh(10, self.ball + 1)
        } else {
            Self::fresh(self.frame + 1, 1)
        };
        (Ball::new(pins, self.full_rack, left == 0), next)
    }
}
