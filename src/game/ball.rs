//! One delivery.

use std::fmt;

/// One ball of a [`Game`](crate::Game). Its `Display` is its canonical mark.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ball(u8);

// A ball is one byte, so that a whole game is cheap to copy: the pins, and these flags above them.
const PINS: u8 = 0x0f;
const FULL_RACK: u8 = 0x10;
const CLEARED: u8 = 0x20;
const FOUL: u8 = 0x40;
const SPLIT: u8 = 0x80;

impl Ball {
    /// Fills the places of the balls that are still to come.
    pub(crate) const NONE: Self = Self(0);

    pub(super) const fn new(pins: u8, full_rack: bool, cleared: bool) -> Self {
        Self(pins | (full_rack as u8 * FULL_RACK) | (cleared as u8 * CLEARED))
    }

    pub(super) fn fouled(self) -> Self {
        Self(self.0 | FOUL)
    }

    /// The ball marked as a split, if it can have left one: the head pin down and two or more standing.
    pub(super) fn split(self) -> Option<Self> {
        (self.is_at_full_rack() && (1..=8).contains(&self.pins())).then_some(Self(self.0 | SPLIT))
    }

    /// The pins it scored, which is 0 for a foul.
    pub const fn pins(self) -> u8 {
        self.0 & PINS
    }

    /// Whether it knocked down all ten as the first ball at a rack.
    pub const fn is_strike(self) -> bool {
        self.0 & (FULL_RACK | CLEARED) == FULL_RACK | CLEARED
    }

    /// Whether it knocked down all that the ball before it left, even if that was ten.
    pub const fn is_spare(self) -> bool {
        self.0 & (FULL_RACK | CLEARED) == CLEARED
    }

    /// Whether it was a foul.
    pub const fn is_foul(self) -> bool {
        self.0 & FOUL != 0
    }

    /// Whether it is marked as leaving a split.
    pub const fn is_split(self) -> bool {
        self.0 & SPLIT != 0
    }

    pub(crate) const fn is_at_full_rack(self) -> bool {
        self.0 & FULL_RACK != 0
    }

    pub(crate) const fn cleared(self) -> bool {
        self.0 & CLEARED != 0
    }
}

impl fmt::Debug for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ball")
            .field("pins", &self.pins())
            .field("foul", &self.is_foul())
            .field("split", &self.is_split())
            .finish()
    }
}
