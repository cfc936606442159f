//! What each listed bowler had bowled before each line of a season, which says what the line's handicap should be.

use std::collections::HashMap;

/// Where a listed bowler's games are, in one input.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct BowlersLine {
    pub(crate) worksheet: Option<String>,
    pub(crate) line: u64,
    /// The bowler's place among the members.
    pub(crate) member: usize,
}

/// A bowler's games before one night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GamesBefore {
    pub(crate) games: u64,
    pub(crate) average: Option<u16>,
}

/// The earlier games for each line of one input. A line that has the games of several nights has `None`.
pub(crate) type EarlierGames = HashMap<BowlersLine, Option<GamesBefore>>;
