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
    const OVER: Self = Self { frame: 11, ball: 1, standing: 0, full_rack: false };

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

    /// The ball that knocks down `pins` and the lane that it leaves, unless it cannot be bowled.
    const fn bowl(self, pins: u8) -> Option<(Ball, Self)> {
        if self.is_over() || pins > self.standing {
            return None;
        }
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
        Some((Ball::new(pins, self.full_rack, left == 0), next))
    }

    /// Each of frames 1 to 9 and each ball of the tenth has eleven numbers: a full rack, and ten leaves.
    const fn state(self) -> State {
        let turn = match self.frame {
            ..=9 => self.frame - 1,
            10 => 8 + self.ball,
            _ => 12,
        };
        State(11 * turn + if self.full_rack { 0 } else { self.standing })
    }
}

/// A [`Lane`] by its number.
///
/// The rules above branch on every ball in ways that a processor cannot predict, so the compiler
/// plays every ball on every lane once, and a game looks the answer up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State(u8);

/// What comes of bowling a ball.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) ball: Ball,
    pub(super) next: State,
}

struct Steps {
    lanes: [Lane; 256],
    /// By pins and then by state, because the pins are known sooner.
    by_pins: [[Option<Step>; 256]; 11],
}

impl Steps {
    /// Fills in `lane` and every lane that can follow it.
    const fn visit(&mut self, lane: Lane) {
        let state = lane.state().0 as usize;
        if !self.lanes[state].is_over() {
            return;
        }
        self.lanes[state] = lane;
        let mut pins = 0;
        while let Some((ball, next)) = lane.bowl(pins) {
            self.by_pins[pins as usize][state] = Some(Step { ball, next: next.state() });
            self.visit(next);
            pins += 1;
        }
    }
}

static STEPS: Steps = {
    let mut steps = Steps { lanes: [Lane::OVER; 256], by_pins: [[None; 256]; 11] };
    steps.visit(Lane::fresh(1, 1));
    steps
};

impl State {
    pub(super) const START: Self = Lane::fresh(1, 1).state();
    pub(super) const OVER: Self = Lane::OVER.state();

    /// The start of a frame, from 1. The eleventh is the end of the game.
    pub(super) fn at_frame(frame: u8) -> Self {
        if frame > 10 { Self::OVER } else { Lane::fresh(frame, 1).state() }
    }

    pub(super) fn lane(self) -> Lane {
        STEPS.lanes[usize::from(self.0)]
    }

    /// The step that knocks down `pins`, unless that cannot be bowled.
    pub(super) fn bowl(self, pins: i32) -> Option<Step> {
        STEPS.by_pins.get(usize::try_from(pins).ok()?)?[usize::from(self.0)]
    }
}
