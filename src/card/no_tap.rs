//! Detects a no-tap card that is being scored as a standard game.

use super::draft::Draft;
use crate::error::Diagnosis;
use crate::notation::boxes::as_no_tap;
use crate::notation::replay::Replay;
use crate::notation::syntax::Mark;
use crate::{Error, ErrorKind, GameKind, NoTap};

pub(crate) const HINT: &str = "it looks like no-tap, where a first ball of 9 counts as a strike; \
    to score it that way, write `# no-tap: 9` on the line above it";

impl Draft {
    /// The warning for a card that is labelled no-tap with no rule given, and has a first ball of 9.
    pub(super) fn nine_not_scored_as_strike(&self) -> Option<Diagnosis> {
        let is_only_labelled_no_tap = self.facts.kind == GameKind::NoTap && self.options.no_tap.is_none();
        let nine = self
            .frames()
            .iter()
            .filter(|_| is_only_labelled_no_tap)
            .find(|frame| frame.first_balls().iter().any(|&(_, count)| count == 9))?;
        Some((
            in_doubt("the sheet calls this game no-tap, but a first ball of 9 was not scored as a strike"),
            nine.span(),
        ))
    }
    /// Whether the card is legal and matches its totals once each first ball of 9 is a strike.
    pub(crate) fn looks_like_no_tap(&self) -> bool {
        self.options.no_tap.is_none() && self.frames().has(Mark::Pins(9)) && {
            let (frames, totals) = (as_no_tap(self.frames(), NoTap::Nine), self.totals());
            let Replay { game, refusal, .. } = Replay::of(&frames);
            frames.has(Mark::Given(9))
                && refusal.is_none()
                && totals.are_all_confirmed_by(&game)
                && (game.is_over() || totals.running.is_some())
        }
    }
}

/// A warning that some games may be no-tap, with advice on how to say which.
pub(crate) fn in_doubt(why: impl Into<String>) -> Error {
    let help = "write `# no-tap: 9` above the no-tap games, and `# no-tap: off` after them";
    Error::from(ErrorKind::OtherKind).because(why).with_help(help)
}
