//! A ball that is entered as the pins which it left standing.

use tenpin::{Leave, Mark};

use super::keys::IMPOSSIBLE;
use super::{Cursor, Keypad, Pad, Refusal};
use crate::marks::Entry;
use crate::text::Edit;

impl Keypad<'_> {
    /// The pins that may be standing before the ball of a box.
    pub(super) fn rack(&self, at: Cursor) -> Vec<u8> {
        let is_second = !self.rules(at.card).has_full_rack(at.frame, self.before(at));
        let frame = self.all[at.card].card.as_ref().and_then(|card| card.written().frames().nth(at.frame));
        let left =
            frame.filter(|_| is_second).and_then(|frame| *frame.leaves().get(at.ball.checked_sub(1)?)?);
        (1..=10).filter(|&pin| left.is_none_or(|left| left.has(pin))).collect()
    }

    pub(super) fn leave(&self, pad: &mut Pad, pins: &[u8]) -> Result<Vec<Edit>, Refusal> {
        let at = self.box_to_fill(pad)?;
        let (rules, before) = (self.rules(at.card), self.before(at));
        let count = usize::from(rules.standing(at.frame, before)).checked_sub(pins.len());
        let count = count.filter(|_| !at.is_total).ok_or("That many pins cannot be standing here.")?;
        let is_first = rules.has_full_rack(at.frame, before);
        let entry = match Leave::new(pins.iter().copied()) {
            None if is_first => Entry::STRIKE,
            None => Entry::new(Mark::Spare),
            Some(leave) if is_first && count > 0 => Entry::of_leave(leave),
            Some(_) => Entry::written(Mark::Pins(count as u8), ""),
        };
        pad.is_ringed = false;
        self.enter(pad, at, rules.bowled(at.frame, before, &entry).ok_or(IMPOSSIBLE)?)
    }
}
