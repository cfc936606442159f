//! Recognises a card kept under no-tap rules, where nine pins with the first ball count as a strike.

use super::draft::Draft;
use crate::Game;
use crate::notation::replay::Replay;
use crate::notation::syntax::Mark;

pub(crate) const HINT: &str =
    "it looks like no-tap, where a first ball of 9 counts as a strike; tenpin does not score that";

impl Draft {
    /// Whether the card comes right once each first ball of 9 is a strike.
    pub(crate) fn looks_like_no_tap(&self) -> bool {
        let (mut has_nine, mut after_nine) = (false, false);
        let read = |game: &Game, place: Option<usize>, mark: Mark| {
            // The box of such a strike may still show what became of the tenth pin.
            let is_unthrown = after_nine
                && place > Some(0)
                && (mark == Mark::Spare || (mark == Mark::Miss && game.lane().ball == 1));
            after_nine = mark == Mark::Pins(9) && game.lane().full_rack;
            has_nine |= after_nine;
            (!is_unthrown).then_some(if after_nine { Mark::Strike } else { mark })
        };
        let (Replay { game, refusal, .. }, totals) =
            (Replay::from_frame(self.frames(), 0, read, drop), self.totals());
        has_nine
            && refusal.is_none()
            && totals.are_all_confirmed_by(&game)
            && (game.is_over() || totals.running.is_some())
    }
}
