//! The choices that a reader of notation can make.

use crate::{Game, NoTap, Scoring};

/// A comment with no colon, such as `# no-tap 9`, is tried as a setting only if it is this short. Longer ones are prose.
const MAX_SETTING_LENGTH: usize = 31;

/// How to take numbers that could be frames or pin counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// Decide from the rest of the card, and refuse a `10` if nothing shows what it means.
    #[default]
    Auto,
    /// Each digit is a ball, so `10` is a 1 and a miss.
    Marks,
    /// `10` is ten pins, and in a line of bare numbers each number is one ball.
    Rolls,
    /// As `Auto`, but bare numbers are rolls unless there are several, all of two characters, not all `10`.
    PreferRolls,
}

/// How cards are read and scored.
///
/// ```
/// use tenpin::{Card, Options, Reading};
///
/// let card = Card::parse("10 7/ 9-", Options::new().reading(Reading::Rolls));
/// assert_eq!(card.game().unwrap().to_string(), "X 7/ 9-");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Options {
    pub(crate) scoring: Scoring,
    /// Whether the caller chose the scoring. If so, a sheet's `# scoring:` line is ignored.
    pub(crate) is_scoring_chosen: bool,
    pub(crate) no_tap: Option<NoTap>,
    pub(crate) baker: bool,
    pub(crate) reading: Reading,
    pub(crate) strict: bool,
    pub(crate) compare_totals: bool,
    pub(crate) recompute: bool,
    /// Set by a sheet whose games go by names, so that `Lou Lane 81` is not on lane 81.
    pub(crate) has_names: bool,
}

impl Options {
    /// Traditional scoring, [`Reading::Auto`], and warnings that do not refuse a game.
    pub const fn new() -> Self {
        Self {
            scoring: Scoring::Traditional,
            is_scoring_chosen: false,
            no_tap: None,
            baker: false,
            reading: Reading::Auto,
            strict: false,
            compare_totals: true,
            recompute: false,
            has_names: false,
        }
    }

    /// Sets the way of scoring. A sheet's line `# scoring: current-frame` is then only a comment.
    pub const fn scoring(self, scoring: Scoring) -> Self {
        Self { scoring, is_scoring_chosen: true, ..self }
    }

    /// Scores games as no-tap, until a sheet's line such as `# no-tap: off` says otherwise.
    pub const fn no_tap(self, no_tap: Option<NoTap>) -> Self {
        Self { no_tap, ..self }
    }

    /// Says that every game is a team's, whose bowlers take a frame each.
    pub const fn baker(self, baker: bool) -> Self {
        Self { baker, ..self }
    }

    /// The options that hold beneath this line of a sheet. Only one such as `# no-tap: 9` changes them.
    pub fn beneath(self, line: &str) -> Self {
        self.after(line).and_then(Result::ok).unwrap_or(self)
    }

    /// A game with no balls, under these rules.
    pub(crate) fn game(self) -> Game {
        Game::with_rules(self.scoring, self.no_tap)
    }

    /// Reads a line such as `# scoring: current-frame` or `# no-tap: 9`. Gives `None` for any other line, and
    /// otherwise the options that apply after it. If its value is unknown, the error is that value and advice on
    /// what to write.
    pub(crate) fn after(self, line: &str) -> Option<Result<Self, (&str, &'static str)>> {
        let Some((key, value)) = line.split_once(':') else {
            let (key, value) = line
                .trim_end()
                .rsplit_once(' ')
                .filter(|_| line.starts_with('#') && line.len() <= MAX_SETTING_LENGTH)?;
            return self.after(&format!("{key}: {value}"))?.ok().map(Ok);
        };
        let key = Some(key.trim_matches(['#', ' '])).filter(|key| key.len() <= "scoring".len())?;
        let letters =
            || key.bytes().filter(|byte| !b"- _".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        let key = ["scoring", "notap"].into_iter().find(|known| letters().eq(known.bytes()))?;
        let word =
            value.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty())?.to_ascii_lowercase();
        let (scoring, no_tap) = match (key, word.as_str()) {
            ("scoring", _) if self.is_scoring_chosen => (self.scoring, self.no_tap),
            ("scoring", "current" | "world") => (Scoring::CurrentFrame, self.no_tap),
            ("scoring", "traditional") => (Scoring::Traditional, self.no_tap),
            ("scoring", _) if word.starts_with(char::is_alphabetic) => {
                return Some(Err((value.trim(), "write `current-frame` or `traditional`")));
            }
            // With no `#`, it may be the label of a game.
            ("notap", _) if !line.starts_with('#') && value.trim().len() > word.len() => return None,
            ("notap", "off") => (self.scoring, None),
            ("notap", "7" | "8" | "9") => (self.scoring, word.parse().ok().and_then(NoTap::new)),
            ("notap", _) if line.starts_with('#') => {
                return Some(Err((value.trim(), "write `9`, `8`, `7` or `off`")));
            }
            _ => return None,
        };
        Some(Ok(Self { scoring, no_tap, ..self }))
    }

    /// Sets how numbers are taken.
    pub const fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// Turns a card's first warning into an error.
    pub const fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Says that the marks and bare scores are right, so that checking blames only the totals and sums.
    pub const fn recompute(self, recompute: bool) -> Self {
        Self { recompute, ..self }
    }

    /// Whether written totals that differ from the marks earn a warning, as they do by default.
    /// Turn it off if [`Card::check`](crate::Card::check) will report them instead.
    pub const fn compare_totals(self, compare_totals: bool) -> Self {
        Self { compare_totals, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
