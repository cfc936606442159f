//! The games just above a card. A total that seems too high for the card may add these up too.

use super::draft::Draft;

/// How many games are remembered. More would not fit in a total of 300.
const REMEMBERED: usize = 8;

/// Fewer pins than this are seldom a whole game.
pub(crate) const LEAST_GAME: i32 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EarlierGames {
    /// The nearest first, with 0 where there is no game or no score.
    scores: [u16; REMEMBERED],
    /// Their totals as the sheet has them, which may include a handicap or the games before.
    totals: [u16; REMEMBERED],
    /// Whether the nearest still lacks a line with its total, or has no score. A later total may then be for both.
    is_last_open: bool,
}

impl EarlierGames {
    pub(crate) fn add(&mut self, draft: &Draft) {
        self.scores.copy_within(..REMEMBERED - 1, 1);
        self.scores[0] = draft.choice.best.score.unwrap_or(0);
        self.totals.copy_within(..REMEMBERED - 1, 1);
        let total = draft.totals().game.map_or(self.scores[0], |total| total.value);
        self.totals[0] = draft.as_on_sheet(total);
        self.is_last_open = self.scores[0] == 0 || !draft.has_total_line();
    }

    /// Whether these pins are one of the games, or the nearest few together.
    pub(crate) fn add_up_to(&self, pins: i32) -> bool {
        [self.scores, self.totals].iter().any(|games| {
            let mut sum = 0;
            games.iter().map(|&game| i32::from(game)).filter(|&game| game > 0).any(|game| {
                sum += game;
                pins == game || pins == sum
            })
        })
    }

    /// Whether a total on a line of its own, which is these pins too high for its card, may include the games.
    pub(crate) fn may_be_in_total_line(&self, excess: i32) -> bool {
        self.add_up_to(excess) || (self.is_last_open && excess >= LEAST_GAME)
    }
}

impl Draft {
    /// Whether the game's total stands on another line than its first marks.
    pub(crate) fn has_total_line(&self) -> bool {
        self.totals.game.is_some_and(|total| total.span().start > self.first_row().len())
    }
}
