//! What a sheet says of a game besides its marks.

use std::sync::Arc;

/// Each is as it was written, and empty unless the sheet gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    pub(crate) date: String,
    pub(crate) team: String,
    /// The game's number.
    pub(crate) game: String,
    /// The first and last year of the season, if a heading gives them.
    pub(crate) years: Option<[u16; 2]>,
    pub(crate) handicap: Option<i32>,
    pub(crate) kind: GameKind,
    /// What its record says if the bowler may not have been there.
    pub(crate) absence: Option<Status>,
    /// The heading above it that gives its week or weekday but no date, such as `Week 2`.
    pub(crate) period: Option<Arc<str>>,
    /// Present if tenpin wrote its record. Such a record is whole, so nothing is added to it or guessed about it.
    pub(crate) listed: Option<Box<Listing>>,
}

/// What tenpin had worked out about a game when it wrote its record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    pub(crate) status: Status,
    /// `None` if the record has no place for a day, so that it follows from the date.
    pub(crate) day: Option<String>,
}

impl Facts {
    /// Empties them, and keeps their buffers.
    pub(crate) fn clear(&mut self) {
        self.date.clear();
        self.team.clear();
        self.game.clear();
        self.kind = GameKind::Standard;
        self.period = None;
        (self.years, self.handicap, self.absence, self.listed) = (None, None, None, None);
    }
}

/// A name or a fact, unless the sheet left it out.
pub(crate) fn given(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// The sort of game. Each has its own averages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum GameKind {
    /// One bowler's, under the usual rules.
    #[default]
    Standard,
    /// A team's, whose bowlers take a frame each.
    Baker,
    /// One in which fewer than ten pins can be a strike.
    NoTap,
}

impl GameKind {
    /// The name that scripts can rely on, such as `no-tap`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Baker => "baker",
            Self::NoTap => "no-tap",
        }
    }

    pub(crate) fn of(code: &str) -> Option<Self> {
        [Self::Standard, Self::Baker, Self::NoTap]
            .into_iter()
            .find(|kind| kind.code().eq_ignore_ascii_case(code))
    }

    pub(crate) fn under(options: crate::Options) -> Self {
        match (options.no_tap, options.baker) {
            (Some(_), _) => Self::NoTap,
            (None, true) => Self::Baker,
            (None, false) => Self::Standard,
        }
    }

    /// Its name, unless it is standard.
    pub(crate) fn unusual(self) -> Option<&'static str> {
        (self != Self::Standard).then(|| self.code())
    }
}

/// Whether a game counts in its bowler's figures, or else why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It counts.
    Bowled,
    /// A score for somebody who was absent, or a bare 0.
    Blind,
    /// A score with a letter that leagues differ on.
    Marked,
    /// Its last ball is still to come.
    Unfinished,
    /// It is impossible, or cannot be read.
    Refused,
    /// The same game is listed already.
    Copy,
}

impl Status {
    /// The name that scripts can rely on, such as `bowled`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Bowled => "bowled",
            Self::Blind => "blind",
            Self::Marked => "marked",
            Self::Unfinished => "unfinished",
            Self::Refused => "refused",
            Self::Copy => "copy",
        }
    }

    pub(crate) fn of(code: &str) -> Option<Self> {
        let all = [Self::Bowled, Self::Blind, Self::Marked, Self::Unfinished, Self::Refused, Self::Copy];
        all.into_iter().find(|status| status.code().eq_ignore_ascii_case(code))
    }
}

impl crate::Scoring {
    /// Its name in a record, unless it is traditional.
    pub(crate) fn unusual(self) -> Option<&'static str> {
        (self == Self::CurrentFrame).then_some("current-frame")
    }

    pub(crate) fn of(code: &str) -> Option<Self> {
        let is_called =
            |scoring: &Self| scoring.unusual().unwrap_or("traditional").eq_ignore_ascii_case(code);
        [Self::Traditional, Self::CurrentFrame].into_iter().find(is_called)
    }
}
