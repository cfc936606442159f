//! Canonical notation: `X X X 72 (8)/ F9 X 7/ 9- XX8`.

use std::fmt::{self, Display, Formatter};

use super::marks::{Kind, Mark};
use crate::{Ball, Frame, Game, Sum};

/// The mark for a plain count of pins.
pub(crate) fn symbol(pins: u8) -> char {
    char::from(b"-123456789X"[usize::from(pins.min(10))])
}

impl Ball {
    /// The ball's mark, without the ring of a split.
    #[inline]
    pub(crate) fn symbol(self) -> char {
        match self {
            _ if self.is_foul() => 'F',
            _ if self.is_spare() => '/',
            _ => symbol(self.pins()),
        }
    }
}

impl Mark {
    /// The mark in its canonical spelling, without the ring of a split. One that has none is `?`.
    pub(crate) fn symbol(self) -> char {
        match self.kind {
            Kind::Spare => '/',
            Kind::Foul => 'F',
            Kind::Blank => '_',
            Kind::Unreadable | Kind::Unknown => '?',
            _ => u8::try_from(self.pins).ok().filter(|&pins| pins <= 10).map_or('?', symbol),
        }
    }
}

/// Text built on the stack, so that it can be padded and written in one piece.
/// The longest game, with eleven splits, is 52 bytes.
struct Notation {
    bytes: [u8; 64],
    length: usize,
}

impl Notation {
    fn new() -> Self {
        Self { bytes: [b' '; 64], length: 0 }
    }

    #[inline]
    fn push(&mut self, ball: Ball) {
        let symbol = ball.symbol() as u8;
        if ball.is_split() {
            self.bytes[self.length..][..3].copy_from_slice(&[b'(', symbol, b')']);
            self.length += 3;
        } else {
            self.bytes[self.length] = symbol;
            self.length += 1;
        }
    }

    fn of(balls: impl IntoIterator<Item = Ball>) -> Self {
        let mut notation = Self::new();
        balls.into_iter().for_each(|ball| notation.push(ball));
        notation
    }

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.bytes[..self.length]).map_err(|_| fmt::Error)?)
    }
}

impl Display for Ball {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::of([*self]).write(f)
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::of(self.balls()).write(f)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut notation, mut racks) = (Notation::new(), 0);
        for &ball in self.balls() {
            // Each of the first ten racks begins a frame, and gets a space unless it is the first.
            notation.length += usize::from(ball.is_at_full_rack() & (1..10).contains(&racks));
            racks += usize::from(ball.is_at_full_rack());
            notation.push(ball);
        }
        notation.write(f)
    }
}

impl Display for Sum<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "frame {}:", self.frame())?;
        for (place, pins) in self.pins().enumerate() {
            f.write_str(if place == 0 { " " } else { " + " })?;
            pins.map_or(Ok(()), |pins| write!(f, "{pins}"))?;
            f.write_str(if pins.is_none() { "?" } else { "" })?;
        }
        self.score().map_or(Ok(()), |score| write!(f, " = {score}"))
    }
}
