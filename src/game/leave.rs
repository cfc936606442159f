//! The pins that a ball leaves standing, and whether they are a split.

use std::fmt;

/// Some of the ten pins, numbered from the head pin, row by row from the left. Its `Display` is `3-6-10`.
///
/// ```
/// use tenpin::Leave;
///
/// let leave = Leave::new([10, 7]).unwrap();
/// assert_eq!((leave.to_string().as_str(), leave.is_split()), ("7-10", true));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Leave(std::num::NonZeroU16);

/// Where a pin stands: its row from the front, and its place from the left in half gaps, 0 to 6.
pub(crate) const fn spot(pin: u8) -> (u8, u8) {
    let (mut row, mut first) = (0, 1);
    while pin > first + row {
        (row, first) = (row + 1, first + row + 1);
    }
    (row, 3 - row + 2 * (pin - first))
}

/// How many rows and half gaps part two pins.
fn distance(one: u8, other: u8) -> (u8, u8) {
    (spot(one).0.abs_diff(spot(other).0), spot(one).1.abs_diff(spot(other).1))
}

impl Leave {
    /// These pins, unless there are none, or one is not from 1 to 10 or comes twice.
    pub fn new(pins: impl IntoIterator<Item = u8>) -> Option<Self> {
        let add =
            |all: u16, pin: u8| ((1..=10).contains(&pin) && all >> pin & 1 == 0).then(|| all | 1 << pin);
        pins.into_iter().try_fold(0, add)?.try_into().ok().map(Self)
    }

    /// Its pins, in rising order.
    pub fn pins(self) -> impl Iterator<Item = u8> + Clone {
        (1..=10).filter(move |&pin| self.has(pin))
    }

    /// Whether this pin stands.
    pub fn has(self, pin: u8) -> bool {
        self.0.get().unbounded_shr(pin.into()) & 1 == 1
    }

    /// The count of the ball at a full rack that leaves it.
    pub fn count(self) -> u8 {
        10 - self.0.get().count_ones() as u8
    }

    /// Whether it is a split by USBC Rule 2h: the head pin is down, and a pin is down between standing pins, or straight
    /// ahead of two that stand side by side.
    pub fn is_split(self) -> bool {
        !self.has(1) && (self.is_in_parts() || self.lacks_pin_ahead())
    }

    /// Pins hold together if they are diagonal neighbours, or one stands straight behind the other.
    fn is_in_parts(self) -> bool {
        let mut joined: crate::notation::few::Few<u8, 10> = self.pins().take(1).collect();
        let touches =
            |joined: &[u8], pin| joined.iter().any(|&other| matches!(distance(other, pin), (1, 1) | (2, 0)));
        while let Some(next) = self.pins().find(|pin| !joined.contains(pin) && touches(&joined, *pin)) {
            joined.push(next);
        }
        joined.len() < self.pins().count()
    }

    fn lacks_pin_ahead(self) -> bool {
        let are_side_by_side = |&pin: &u8| self.has(pin + 1) && distance(pin, pin + 1) == (0, 2);
        // The rows grow by one pin each, so the one ahead of a pair is a row's length before its first.
        self.pins().filter(are_side_by_side).any(|pin| !self.has(pin - spot(pin).0))
    }
}

impl fmt::Display for Leave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pins().map(|pin| pin.to_string()).collect::<Vec<_>>().join("-"))
    }
}

impl fmt::Debug for Leave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_gives_459_splits() {
        let all =
            (1..1024).filter_map(|bits: u16| Leave::new((1..=10).filter(|pin| bits >> (pin - 1) & 1 == 1)));
        let splits: Vec<Leave> = all.filter(|leave| leave.is_split()).collect();
        let in_parts = splits.iter().filter(|leave| leave.is_in_parts()).count();
        assert_eq!((splits.len(), in_parts), (459, 387));
    }
}
