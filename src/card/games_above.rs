//! The games just above a card. A total that seems too high for the card may add these up too.

/// How many games are remembered. More would not fit in a total of 300.
const REMEMBERED: usize = 8;

/// Fewer pins than this are seldom a whole game.
pub(crate) const LOWEST_LIKELY_SCORE: i32 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GamesAbove {
    /// The nearest first, with 0 where there is no game or no score.
    scores: [u16; REMEMBERED],
    /// Their totals as the sheet has them, which may include a handicap or the games before.
    totals: [u16; REMEMBERED],
    /// Whether the nearest still lacks a line with its total, or has no score. A later total may then be for both.
    is_last_open: bool,
}

impl GamesAbove {
    /// Adds a game's score, or 0 if it has none, and its total as the sheet has it.
    pub(crate) fn add(&mut self, score: u16, total: u16, has_total_line: bool) {
        self.scores.copy_within(..REMEMBERED - 1, 1);
        self.totals.copy_within(..REMEMBERED - 1, 1);
        self.scores[0] = score;
        self.totals[0] = total;
        self.is_last_open = score == 0 || !has_total_line;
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

    /// Whether a total on a line of its own, which is `excess` pins too high for its card, may include the games
    /// above.
    pub(crate) fn may_be_in_total_line(&self, excess: i32) -> bool {
        self.add_up_to(excess) || (self.is_last_open && excess >= LOWEST_LIKELY_SCORE)
    }
}
