//! A league's way of turning an average into a handicap.

/// A percentage is kept to four decimal places, which is more than any league's rule has.
const PARTS_PER_PERCENT: i32 = 10_000;

/// `(basis − average) × percent`, with the fraction dropped. The default is that of a scratch league, which has none.
///
/// ```
/// use tenpin::HandicapRule;
///
/// let rule = HandicapRule::new(200, 66.67).at_most(50);
/// assert_eq!([170, 101, 215].map(|average| rule.of(average)), [20, 50, 0].map(Some));
/// assert_eq!(rule.negative(true).of(215), Some(-10));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct HandicapRule {
    /// The basis and the percentage.
    formula: Option<(u16, f64)>,
    most: Option<u16>,
    may_be_negative: bool,
    pub(crate) entering_games: u16,
}

/// The average that a handicap is worked out from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BaseAverage {
    /// The one that the bowler came into the season with.
    Entering(u16),
    /// That of the bowler's games.
    Earned(u16),
}

impl BaseAverage {
    pub(crate) fn pins(self) -> u16 {
        let (Self::Entering(pins) | Self::Earned(pins)) = self;
        pins
    }

    /// The key of a `stats` record that holds it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Entering(_) => "entering_average",
            Self::Earned(_) => "average",
        }
    }
}

impl HandicapRule {
    /// A rule with no cap, and no handicap below 0.
    pub fn new(basis: u16, percent: f64) -> Self {
        Self { formula: Some((basis, percent)), ..Self::default() }
    }

    /// Caps the handicap.
    pub fn at_most(self, most: impl Into<Option<u16>>) -> Self {
        Self { most: most.into(), ..self }
    }

    /// Whether an average above the basis gives a negative handicap.
    pub fn negative(self, may_be_negative: bool) -> Self {
        Self { may_be_negative, ..self }
    }

    /// Uses a bowler's entering average until they have bowled this many games. By default one game ends it.
    pub fn entering_games(self, entering_games: u16) -> Self {
        Self { entering_games, ..self }
    }

    /// Which average gives the handicap of a bowler who has bowled this many `games`. A scratch league uses neither.
    pub(crate) fn base(self, entering: Option<u16>, earned: Option<u16>, games: u64) -> Option<BaseAverage> {
        self.formula?;
        match entering {
            Some(pins) if self.is_entering(games) => Some(BaseAverage::Entering(pins)),
            _ => earned.map(BaseAverage::Earned),
        }
    }

    /// Whether the entering average still applies after this many games.
    pub(crate) fn is_entering(self, games: u64) -> bool {
        games == 0 || games < u64::from(self.entering_games)
    }

    /// Says in a sentence how long an entering average is used.
    pub(crate) fn entering_in_words(self) -> String {
        let games = if self.entering_games > 1 {
            format!("{} games", self.entering_games)
        } else {
            "a game".to_owned()
        };
        format!("An entering average is used until the bowler has bowled {games}.")
    }

    /// The handicap for each game of a bowler with this average.
    pub fn of(self, average: u16) -> Option<i32> {
        let (basis, percent) = self.formula?;
        // In whole numbers, so that 70% of 90 is not 62.999.
        let shortfall = i64::from(basis) - i64::from(average);
        let parts = (percent * f64::from(PARTS_PER_PERCENT)).round() as i32;
        let pins = (shortfall * i64::from(parts) / i64::from(100 * PARTS_PER_PERCENT)) as i32;
        Some(
            pins.clamp(
                if self.may_be_negative { i32::MIN } else { 0 },
                self.most.map_or(i32::MAX, i32::from),
            ),
        )
    }

    /// The formula in words, unless it is a scratch league's.
    pub(crate) fn in_words(self) -> Option<String> {
        let (basis, percent) = self.formula?;
        let most = self.most.map(|most| format!(", at most {most}")).unwrap_or_default();
        let least = if self.may_be_negative { "may be" } else { "is never" };
        Some(format!(
            "The handicap is {percent}% of ({basis} − average), with the fraction dropped{most}, and {least} below 0."
        ))
    }
}
