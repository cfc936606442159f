//! Recognises a card kept under no-tap rules, where nine pins with the first ball count as a strike.

use super::Card;
use crate::Game;
use crate::notation::syntax::{Bond, Mark};

pub(crate) const HINT: &str =
    "it looks like no-tap, where a first ball of 9 counts as a strike; tenpin does not score that";

impl Card {
    /// Whether the card comes right once each first ball of 9 is a strike.
    pub(crate) fn looks_like_no_tap(&self) -> bool {
        let (mut game, mut nines, mut after_nine) = (Game::new(), 0, false);
        for token in self.tokens().iter().filter(|token| token.bond != Bond::Joint) {
            // The box of such a strike may still show what became of the tenth pin.
            let is_padding =
                token.bond == Bond::Pad || (after_nine && matches!(token.mark, Mark::Miss | Mark::Spare));
            let is_unthrown = is_padding
                && token.bond != Bond::Loose
                && (game.lane().ball == 1 || token.mark == Mark::Spare);
            after_nine = token.mark == Mark::Pins(9) && game.lane().full_rack;
            nines += usize::from(after_nine);
            if !is_unthrown && game.roll_mark(if after_nine { Mark::Strike } else { token.mark }).is_err() {
                return false;
            }
        }
        let totals = self.totals();
        nines > 0 && totals.are_all_confirmed_by(&game) && (game.is_over() || totals.running.is_some())
    }
}
