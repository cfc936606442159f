//! Finds the games that are one mark away from a card and agree with all its totals.

use std::fmt;

use super::MOST_REPAIRS;
use crate::notation::replay::Replay;
use crate::notation::syntax::{Bond, Mark, Marks};
use crate::totals::Totals;
use crate::{Ball, Game, Scoring};

#[derive(Clone, Copy, Debug)]
pub(super) struct Repair {
    pub(super) game: Game,
    /// The place in the game of the ball that differs.
    ball: usize,
    was: char,
}

impl Repair {
    pub(super) fn frame(&self) -> u8 {
        self.game.frame_of(self.ball)
    }

    fn now(&self) -> Ball {
        self.game.balls()[self.ball]
    }

    /// Lower is likelier: marks that look alike in handwriting, then counts that are close.
    fn unlikeliness(&self) -> (usize, u32) {
        const LOOK_ALIKES: [&str; 12] =
            ["/17", "38", "56", "49", "68", "89", "27", "35", "X/", "-1", "-6", "-9"];
        let now = self.now().symbol();
        let likeness = LOOK_ALIKES.iter().position(|group| group.contains(self.was) && group.contains(now));
        let was = self.was.to_digit(10).unwrap_or(if matches!(self.was, '-' | 'F') { 0 } else { 10 });
        (likeness.unwrap_or(LOOK_ALIKES.len()), was.abs_diff(self.now().pins().into()))
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in place of `{}` in frame {}", self.now().symbol(), self.was, self.frame())
    }
}

/// Tries every count of pins in place of each mark. Unless `must_finish`, a game may stop where the card does.
pub(super) fn repairs(written: &Marks, totals: &Totals, scoring: Scoring, must_finish: bool) -> Vec<Repair> {
    let (mut marks, mut before, mut found) = (*written, Replay::default(), Vec::<Repair>::new());
    for (index, &token) in written.iter().enumerate() {
        let (ball, lane) = (before.game.balls().len(), before.game.lane());
        for pins in 0..=lane.standing {
            marks[index] = token.bound(if matches!(token.bond, Bond::Pad | Bond::Joint) {
                Bond::Follows
            } else {
                token.bond
            });
            marks[index].mark = match (token.mark, Mark::for_ball(pins, lane)) {
                // The ring stays if the new count can have one.
                (Mark::Split(_), Mark::Pins(pins)) => Mark::Split(pins),
                (_, mark) => mark,
            };
            let replay = before.through(&marks, index..marks.len());
            let game = replay.game.rescored(scoring);
            let is_new = game.balls().get(ball).is_some_and(|now| now.symbol() != token.mark.symbol());
            if replay.refusal.is_none()
                && !makes_spare_of_a_count(&marks, index + 1, &replay)
                && (game.is_over() || !must_finish)
                && totals.are_all_confirmed_by(&game)
                && is_new
                && found.iter().all(|other| other.game != game)
            {
                found.push(Repair { game, ball, was: token.mark.symbol() });
            }
        }
        marks[index] = token;
        before = before.through(written, index..index + 1);
        // No later mark can mend a refusal, or a frame that is already settled.
        if before.refusal.is_some() || totals.first_wrong_frame(&before.game.rescored(scoring)).is_some() {
            break;
        }
    }
    // On a card of ten frames, a repair that leaves the tenth short is no repair.
    if found.iter().any(|repair| repair.game.is_over()) {
        found.retain(|repair| repair.game.is_over());
    }
    found.sort_by_cached_key(Repair::unlikeliness);
    found.truncate(MOST_REPAIRS);
    found
}

/// Whether a guess makes a spare of the count at `index`. A card that says `?5` had none, or it would say `?/`.
pub(super) fn makes_spare_of_a_count(marks: &Marks, index: usize, replay: &Replay) -> bool {
    replay.warns_of(index) && matches!(marks[index].mark, Mark::Pins(_))
}
