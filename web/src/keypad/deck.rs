//! A ball that is entered as the pins which it left standing.

use tenpin::{Game, Leave};

use super::{Cursor, Keypad, Pad, Refusal};
use crate::text::Edit;

impl Keypad<'_> {
    /// How many pins stand before the ball of a box, and which of them they may be.
    pub(super) fn rack(&self, at: Cursor) -> (u8, Vec<u8>) {
        let card = self.rules(at.card).play(at.frame, self.before(at));
        let count = card.game().map_or(10, Game::standing);
        let is_last =
            |frame: u8, ball: u8| (usize::from(frame), usize::from(ball)) == (at.frame + 1, at.ball);
        let last = card.leaves().find(|left| count < 10 && is_last(left.frame, left.ball));
        (count, (1..=10).filter(|&pin| last.is_none_or(|left| left.leave.has(pin))).collect())
    }

    pub(super) fn leave(&self, pad: &mut Pad, pins: &[u8]) -> Result<Vec<Edit>, Refusal> {
        let Some(at) = self.cursor(pad) else { return self.key(pad, "-") };
        let (rules, before, (standing, _)) = (self.rules(at.card), self.before(at), self.rack(at));
        let count = usize::from(standing).checked_sub(pins.len()).filter(|_| !at.is_total);
        let mark =
            match (count.ok_or("That many pins cannot be standing here.")?, Leave::new(pins.iter().copied()))
            {
                (count @ 1.., Some(leave)) if rules.fits(at.frame, before, "X") => {
                    format!("{count}[{leave}]")
                }
                (10, _) if !rules.fits(at.frame, before, "X") => "/".into(),
                (10, _) => "X".into(),
                (count, _) => count.to_string(),
            };
        pad.is_ringed = false;
        self.key(pad, &rules.bowled(at.frame, before, &mark).ok_or("That ball cannot be bowled here.")?)
    }
}
