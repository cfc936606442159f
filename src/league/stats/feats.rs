//! Streaks of strikes, clean games and other achievements.

use std::borrow::Cow;

use crate::{Ball, Game, Scoring};

/// Bowlers speak of a "front four" or a "back five". Three strikes at either end are only a turkey.
const MIN_FRONT_OR_BACK: u8 = 4;

/// An achievement in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feat {
    /// This many strikes in a row, fill balls included.
    Streak(u8),
    /// The game began with this many strikes, from 4 up.
    Front(u8),
    /// The game ended with this many strikes, from 4 up, fill balls included.
    Back(u8),
    /// Three strikes in the tenth.
    StrikingOut,
    /// A strike or spare in all ten frames.
    Clean,
    /// Strikes and spares by turns, for exactly 200.
    Dutch200,
    /// Nothing but strikes.
    Perfect,
}

/// What to call a streak of strikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StreakNames {
    /// Double, turkey, hambone, 5-bagger and so on.
    #[default]
    Classic,
    /// Duck, Duck, Turkey, Goose and so on, up to the Turkey Hawk.
    Birds,
}

const BIRDS: [&str; 12] = [
    "Duck",
    "Duck",
    "Turkey",
    "Goose",
    "Chicken",
    "Turducken",
    "Penguin",
    "Flamingo",
    "Turkey Vulture",
    "Woodpecker",
    "Eagle",
    "Turkey Hawk",
];

impl Feat {
    /// The name that scripts can rely on, such as `turkey` or `front-9`.
    pub fn code(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Streak(1) => "strike",
            Self::Streak(2) => "double",
            Self::Streak(3) => "turkey",
            Self::Streak(4) => "hambone",
            Self::Streak(6) => "six-pack",
            Self::Streak(9) => "golden-turkey",
            Self::Streak(strikes) => return format!("{strikes}-bagger").into(),
            Self::Front(strikes) => return format!("front-{strikes}").into(),
            Self::Back(strikes) => return format!("back-{strikes}").into(),
            Self::StrikingOut => "striking-out",
            Self::Clean => "clean",
            Self::Dutch200 => "dutch-200",
            Self::Perfect => "perfect",
        })
    }

    /// What a bowler calls it.
    pub fn name(self, names: StreakNames) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Streak(strikes @ 1..=12) if names == StreakNames::Birds => BIRDS[usize::from(strikes) - 1],
            Self::Streak(6) => "six-pack (wild turkey)",
            Self::Streak(9) | Self::Front(_) | Self::Back(_) | Self::StrikingOut => {
                return self.code().replace('-', " ").into();
            }
            Self::Streak(_) => return self.code(),
            Self::Clean => "clean game",
            Self::Dutch200 => "Dutch 200",
            Self::Perfect => "perfect game",
        })
    }
}

impl Game {
    /// The feats so far. Each run of two strikes or more is named once, by its full length.
    ///
    /// ```
    /// use tenpin::{Feat, Game};
    ///
    /// let game: Game = "X X X 72 (8)/ F9 X 7/ 9- XX8".parse()?;
    /// assert_eq!(game.feats().collect::<Vec<_>>(), [Feat::Streak(3), Feat::Streak(2)]);
    /// # Ok::<(), tenpin::Error>(())
    /// ```
    pub fn feats(&self) -> impl Iterator<Item = Feat> + use<> {
        let strikes = self.balls_that(Ball::is_strike);
        let balls = self.balls().len() as u32;
        // Under current-frame scoring a single strike can end the game.
        let last_run = if self.is_over() { (strikes << (u32::BITS - balls)).leading_ones() as u8 } else { 0 };
        let first_run = strikes.trailing_ones() as u8;
        let is_perfect = u32::from(last_run) == balls && balls > 0;
        let is_traditional = self.scoring() == Scoring::Traditional;
        let is_clean = self.is_over() && self.is_clean();
        let alternates = || {
            let is_strike = || self.sums().map(|sum| sum.own().len() == 1);
            is_strike().zip(is_strike().skip(1)).all(|(this, next)| this != next)
        };
        let is_clean_200 = is_clean && is_traditional && self.min_score() == 200;
        let others = [
            (first_run >= MIN_FRONT_OR_BACK && !is_perfect).then_some(Feat::Front(first_run)),
            (last_run >= MIN_FRONT_OR_BACK && !is_perfect).then_some(Feat::Back(last_run)),
            (last_run >= 3 && is_traditional).then_some(Feat::StrikingOut),
            is_clean.then_some(Feat::Clean),
            (is_clean_200 && alternates()).then_some(Feat::Dutch200),
            is_perfect.then_some(Feat::Perfect),
        ];
        // Single strikes are dropped first, by keeping only those beside another.
        runs(strikes & (strikes << 1 | strikes >> 1)).map(Feat::Streak).chain(others.into_iter().flatten())
    }

    /// The length of each run of strikes, single ones included.
    pub(crate) fn streaks(&self) -> impl Iterator<Item = u8> + use<> {
        runs(self.balls_that(Ball::is_strike))
    }

    /// Whether all ten frames have a strike or spare.
    pub(crate) fn is_clean(&self) -> bool {
        // Few games have ten of them at all, and counting is quicker than walking the frames.
        self.balls_that(Ball::cleared).count_ones() >= 10 && self.all_sums().all(|sum| sum.earns_bonus())
    }
}

/// The length of each run of set bits, from the lowest.
fn runs(mut bits: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        bits = bits.checked_shr(bits.trailing_zeros())?;
        let length = bits.trailing_ones();
        bits >>= length;
        Some(length as u8)
    })
}
