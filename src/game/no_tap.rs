//! No-tap, in which a first ball that leaves only a pin or so is a strike.

use std::fmt;

/// The fewest pins that make a strike with the first ball at a rack. Its `Display` is `9-pin no-tap`.
///
/// ```
/// use tenpin::{Game, NoTap, Scoring};
///
/// let mut game = Game::with_rules(Scoring::Traditional, Some(NoTap::Nine));
/// [9, 0, 9].into_iter().try_for_each(|pins| game.roll(pins))?;
/// assert_eq!(game.to_string(), "X -9");
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoTap {
    /// Seven or more.
    Seven = 7,
    /// Eight or more.
    Eight,
    /// Nine or more.
    Nine,
}

impl NoTap {
    /// The rule for 7, 8 or 9 pins.
    pub fn new(pins: u8) -> Option<Self> {
        [Self::Seven, Self::Eight, Self::Nine].into_iter().find(|rule| rule.pins() == pins)
    }

    /// 7, 8 or 9.
    pub fn pins(self) -> u8 {
        self as u8
    }

    /// Whether it makes a strike of a ball at a full rack that leaves some standing.
    pub(crate) fn gives(self, pins: i32) -> bool {
        (self.pins().into()..10).contains(&pins)
    }
}

impl fmt::Display for NoTap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-pin no-tap", self.pins())
    }
}
