//! A listed game, frame by frame.

use super::games::Listed;
use crate::notation::facts::given;
use crate::{Frame, GameKind, Leave};

/// One frame of a [`Listed`] game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ListedFrame<'a> {
    /// The game that it is in.
    pub game: Listed<'a>,
    /// From 1.
    pub number: u8,
    /// Who bowled it. In a Baker game that is not the game's name, and the sheet may not say.
    pub bowler: Option<&'a str>,
    /// Its balls.
    pub frame: Frame,
    /// The running total, once that is settled.
    pub running: Option<u16>,
    /// The pins that stood after its first ball that was no strike, if they are written.
    pub leave: Option<Leave>,
    /// Whether that ball left a split.
    pub is_split: bool,
}

impl<'a> Listed<'a> {
    /// The frames that have begun. A game with no marks has none.
    pub fn frames(self) -> Vec<ListedFrame<'a>> {
        let Some(marks) = self.marks() else { return Vec::new() };
        let mut baker_bowlers = self.bowlers().into_iter();
        let mut running = marks.running_totals();
        let mut frames = Vec::new();
        for (number, frame) in (1..).zip(marks.frames()) {
            let first_miss = (1..).zip(frame.balls()).find(|(_, ball)| !ball.is_strike());
            let left = first_miss.and_then(|(ball, _)| {
                self.leaves().iter().find(|left| (left.frame, left.ball) == (number, ball))
            });
            frames.push(ListedFrame {
                game: self,
                number,
                bowler: if self.is_team_game() { baker_bowlers.next().and_then(given) } else { self.name() },
                frame,
                running: running.next(),
                leave: left.map(|left| left.leave),
                is_split: first_miss.is_some_and(|(_, ball)| ball.is_split()),
            });
        }
        frames
    }

    /// Whether it is a Baker game. One that is no-tap too is known only by its bowlers.
    fn is_team_game(&self) -> bool {
        self.kind() == GameKind::Baker
            || self.entry.details.as_ref().is_some_and(|details| !details.bowlers.is_empty())
    }
}

impl<'a> ListedFrame<'a> {
    /// The game's team. A Baker game that has none is named for its team.
    pub fn team(&self) -> Option<&'a str> {
        self.game.team().or(self.game.name().filter(|_| self.game.is_team_game()))
    }

    /// The pins of each ball, and `None` for those that it does not have.
    pub fn balls(&self) -> [Option<u8>; 3] {
        let mut balls = self.frame.balls();
        std::array::from_fn(|_| balls.next().map(|ball| ball.pins()))
    }
}
