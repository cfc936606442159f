//! Canonical notation: `X X X 72 (8)/ F9 X 7/ 9- XX8`.

use std::fmt::{self, Display, Formatter};

use super::marks::{Kind, Mark};
use crate::{Ball, Frame, Game, Sum};

/// The mark for a plain count of pins.
pub(crate) const fn symbol(pins: u8) -> char {
    match pins {
        0 => '-',
        1..=9 => (b'0' + pins) as char,
        _ => 'X',
    }
}

impl Ball {
    /// The ball's mark, without the ring of a split.
    #[inline]
    pub(crate) fn symbol(self) -> char {
        // As hard to predict as the marks that are read, so this too is a table.
        static TABLE: [u8; 256] = {
            let (mut table, mut bits) = ([0; 256], 0);
            while bits < 256 {
                let ball = Ball::from_bits(bits as u8);
                table[bits] = match (ball.is_foul(), ball.is_spare()) {
                    (true, _) => b'F',
                    (_, true) => b'/',
                    _ => symbol(ball.pins()) as u8,
                };
                bits += 1;
            }
            table
        };
        char::from(TABLE[usize::from(self.bits())])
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
#[repr(C)]
struct Notation {
    bytes: [u8; 64],
    length: usize,
}

impl Notation {
    /// Each of the first `frames` racks begins a frame, and gets a space unless it is the first.
    #[inline]
    fn of(balls: impl IntoIterator<Item = Ball>, frames: usize) -> Self {
        let (mut bytes, mut length, mut racks) = ([b' '; 64], 0, 0);
        for ball in balls {
            length += usize::from(ball.is_at_full_rack() & (1..frames).contains(&racks));
            racks += usize::from(ball.is_at_full_rack());
            if ball.is_split() {
                bytes[length..][..3].copy_from_slice(&[b'(', ball.symbol() as u8, b')']);
                length += 3;
            } else {
                bytes[length % 64] = ball.symbol() as u8;
                length += 1;
            }
        }
        Self { bytes, length }
    }

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Checking all of the buffer is quicker than checking a length that varies.
        f.pad(&str::from_utf8(&self.bytes).map_err(|_| fmt::Error)?[..self.length])
    }
}

impl Display for Ball {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::of([*self], 1).write(f)
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::of(self.balls(), 1).write(f)
    }
}

impl Display for Game {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Notation::of(self.balls().iter().copied(), 10).write(f)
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
