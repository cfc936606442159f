//! Canonical notation: `X X X 72 (8)/ F9 X 7/ 9- XX8`.

use std::fmt::{self, Display, Formatter};

use super::syntax::Mark;
use crate::notation::few::Few;
use crate::{Ball, Frame, Game, Sum};

impl Mark {
    /// The canonical mark for a ball that knocks down `pins` of those on `lane`.
    pub(crate) fn for_ball(pins: u8, lane: crate::game::Lane) -> Self {
        match (pins == lane.standing, lane.full_rack) {
            (true, true) => Self::Strike,
            (true, false) => Self::Spare,
            (false, _) => Self::count(pins.into()),
        }
    }

    /// The mark in its canonical spelling, without the ring of a split. One that has none is `?`.
    pub fn symbol(self) -> char {
        match self {
            Self::Strike | Self::Pins(10) | Self::Split(10) | Self::Given(_) => 'X',
            Self::Spare => '/',
            Self::Miss | Self::Pins(0) | Self::Split(0) => '-',
            Self::Foul => 'F',
            Self::Empty => '_',
            Self::Pins(pins @ 1..=9) | Self::Split(pins @ 1..=9) => char::from(b'0' + pins),
            _ => '?',
        }
    }
}

impl Ball {
    /// The ball's mark, without the ring of a split.
    pub(crate) fn symbol(self) -> char {
        match (self.is_foul(), self.is_spare()) {
            (true, _) => 'F',
            (_, true) => '/',
            _ => Mark::Pins(self.pins()).symbol(),
        }
    }
}

/// Writes `balls` in one piece, so that they can be padded. Each of the first `frames` racks begins a frame.
fn write(f: &mut Formatter<'_>, balls: impl IntoIterator<Item = Ball>, frames: usize) -> fmt::Result {
    // The longest game, with eleven splits, is 52 bytes.
    let (mut text, mut racks) = (Few::<u8, 52>::default(), 0);
    for ball in balls {
        if ball.is_at_full_rack() && (1..frames).contains(&racks) {
            text.push(b' ');
        }
        racks += usize::from(ball.is_at_full_rack());
        match ball.is_split() {
            true => [b'(', ball.symbol() as u8, b')'].into_iter().for_each(|byte| text.push(byte)),
            false => text.push(ball.symbol() as u8),
        }
    }
    f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
}

impl Display for Ball {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(f, [*self], 1)
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(f, self.balls(), 1)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(f, self.balls().iter().copied(), 10)
    }
}

impl Display for Sum<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}:", self.frame())?;
        for (place, pins) in self.pins().enumerate() {
            f.write_str(if place == 0 { " " } else { " + " })?;
            match pins {
                Some(pins) => write!(f, "{pins}")?,
                None => f.write_str("?")?,
            }
        }
        self.score().map_or(Ok(()), |score| write!(f, " = {score}"))
    }
}
