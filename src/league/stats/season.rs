//! One bowler's figures over many games. `docs/season.md` gives the definitions.

use crate::{Error, Game};

/// How often something was made, out of the chances to make it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rate {
    /// The times it was made.
    pub made: u64,
    /// The times it could have been.
    pub chances: u64,
}

impl Rate {
    pub(crate) fn count(&mut self, made: bool) {
        self.made += u64::from(made);
        self.chances += 1;
    }
}

/// One bowler's figures over finished games.
///
/// ```
/// let mut stats = tenpin::Stats::new();
/// stats.add(&"X 7/ 9- X -8 8/ -6 X X X81".parse()?)?;
/// stats.add(&"X X X 72 (8)/ F9 X 7/ 9- XX8".parse()?)?;
/// assert_eq!((stats.average(), stats.handicap(220, 90)), (Some(173), Some(42)));
/// # Ok::<(), tenpin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    games: u64,
    games_with_marks: u64,
    high_series: Option<u32>,
    pinfall: u64,
    high: Option<u16>,
    clean_games: u64,
    first_ball_pins: u64,
    strikes: Rate,
    spares: Rate,
    single_pin_spares: Rate,
    splits: Rate,
}

impl Stats {
    /// The figures of no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts one more game.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unfinished`](crate::ErrorKind::Unfinished), and nothing is counted, if it is not over.
    pub fn add(&mut self, game: &Game) -> Result<(), Error> {
        self.add_score(game.score()?);
        self.games_with_marks += 1;
        self.clean_games += u64::from(game.is_clean());
        for first in game.balls().iter().filter(|ball| ball.is_at_full_rack()) {
            self.first_ball_pins += u64::from(first.pins());
            self.strikes.count(first.is_strike());
        }
        for pair in game.balls().windows(2).filter(|pair| !pair[1].is_at_full_rack()) {
            let (first, made) = (pair[0], pair[1].is_spare());
            self.spares.count(made);
            if first.pins() == 9 {
                self.single_pin_spares.count(made);
            } else if first.is_split() {
                self.splits.count(made);
            }
        }
        Ok(())
    }

    pub(crate) fn add_score(&mut self, score: u16) {
        self.games += 1;
        self.pinfall += u64::from(score);
        self.high = self.high.max(Some(score));
    }

    pub(crate) fn add_series(&mut self, pins: Option<u32>) {
        self.high_series = self.high_series.max(pins);
    }

    /// How many games have their frames written. Only these count towards the rates, the first-ball average and the
    /// clean games.
    pub fn games_with_marks(&self) -> u64 {
        self.games_with_marks
    }

    /// The best total of the games in one series, if a sheet showed any.
    pub fn high_series(&self) -> Option<u32> {
        self.high_series
    }

    /// The number of games, with marks or without.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The sum of their scores.
    pub fn pinfall(&self) -> u64 {
        self.pinfall
    }

    /// The best score.
    pub fn high(&self) -> Option<u16> {
        self.high
    }

    /// Pinfall over games, with the fraction dropped.
    pub fn average(&self) -> Option<u16> {
        self.pinfall.checked_div(self.games).map(|average| average as u16)
    }

    /// `(basis − average) × percent`, rounded down and never below 0.
    pub fn handicap(&self, basis: u16, percent: u8) -> Option<u32> {
        crate::HandicapRule::new(basis, percent.into()).of(self.average()?)?.try_into().ok()
    }

    /// The mean pins of every ball at a full rack, fill balls included.
    pub fn first_ball_average(&self) -> Option<f64> {
        (self.games_with_marks > 0).then(|| self.first_ball_pins as f64 / self.strikes.chances as f64)
    }

    /// The games with a strike or spare in all ten frames.
    pub fn clean_games(&self) -> u64 {
        self.clean_games
    }

    /// Strikes, out of every ball at a full rack, fill balls included.
    pub fn strikes(&self) -> Rate {
        self.strikes
    }

    /// Spares, out of every leave that got a second ball.
    pub fn spares(&self) -> Rate {
        self.spares
    }

    /// Spares, out of the leaves of one pin that got a second ball.
    pub fn single_pin_spares(&self) -> Rate {
        self.single_pin_spares
    }

    /// Spares, out of the marked splits that got a second ball.
    pub fn splits(&self) -> Rate {
        self.splits
    }
}
