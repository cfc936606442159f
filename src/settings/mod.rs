//! `tenpin.toml`: what a user has said about their league and its sheets, once.

mod draft;
mod mistakes;
mod rules;
mod scoring;
mod writing;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::draft::SettingsDraft;
use crate::league::members::Members;
use crate::{DateOrder, Error, HandicapRule, Hints, Logbook, Member, Options, RollCall, Scoring, Table};

/// The content of a `tenpin.toml`. It is a plain value, and opens no file. Its [`Display`](std::fmt::Display) is TOML
/// that [`parse`](Self::parse) reads back, and serde gives it the same keys in JSON.
///
/// ```
/// use tenpin::record::BowlerRecord;
/// use tenpin::{Options, Settings, Sheet};
///
/// let settings = Settings::parse(
///     r#"
///     handicap = { basis = 210, percent = 90, entering-games = 9 }
///     bowler = [{ name = "Ann Quist", aliases = ["Ann"], entering-average = 120 }]
///     "#,
/// )?;
/// let (hints, mut logbook) = (settings.hints()?.recaps(true), settings.logbook());
/// for (file, text) in [("week1.txt", "Ann Quist: 132 145 145"), ("week2.txt", "Ann: 193 198 192")] {
///     logbook.begin(file);
///     for part in Sheet::with_hints(text.as_bytes(), settings.options(), hints.clone().file(file)) {
///         logbook.add(&part?);
///     }
/// }
/// let bowlers = logbook.finish(None, None).bowlers(None);
/// let ann = serde_json::to_value(BowlerRecord::new(&bowlers[0], settings.handicap.rule()))?;
/// assert_eq!((&ann["games"], &ann["handicap"]), (&6.into(), &81.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Settings {
    /// The heading of a report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Patterns such as `recaps/*.csv` for the files of the season, from the folder of the settings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<String>,
    /// Which way round a date such as `3/10` is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date_order: Option<DateOrder>,
    /// The year of an input's first date that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<u16>,
    /// How games are scored, whatever a sheet says.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""traditional" | "current-frame""#))]
    pub scoring: Option<Scoring>,
    /// The encoding of text, as [`Hints::encoding`] takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// The bowler of every game, whatever a sheet seems to say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_by: Option<String>,
    /// Patterns such as `Standings*` for the worksheets that are not to be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skip_worksheets: Vec<String>,
    /// How an average becomes a handicap.
    #[serde(skip_serializing_if = "HandicapSettings::is_empty")]
    pub handicap: HandicapSettings,
    /// The league's bowlers. If there are any, every other name gets a warning.
    #[serde(rename = "bowler", skip_serializing_if = "Vec::is_empty")]
    pub bowlers: Vec<Member>,
    /// The descriptions of tables. Where several fit a table, the first is used.
    #[serde(rename = "table", skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Table>,
}

/// The `[handicap]` of a `tenpin.toml`. With no basis and percent, the league has no handicaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct HandicapSettings {
    /// The handicap basis: the 210 in "90% of 210".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub basis: Option<u16>,
    /// The handicap percentage: the 90 in "90% of 210".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<f64>,
    /// The most that a handicap may be, for each game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<u16>,
    /// Whether an average above the basis gives a handicap below 0.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub negative: bool,
    /// How many games a bowler must bowl before their own average takes the place of the entering one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entering_games: Option<u16>,
}

impl HandicapSettings {
    /// The rule that they make.
    pub fn rule(&self) -> HandicapRule {
        let formula = self.basis.zip(self.percent).map(|(basis, percent)| HandicapRule::new(basis, percent));
        let rule = formula.unwrap_or_default().at_most(self.max).negative(self.negative);
        rule.entering_games(self.entering_games.unwrap_or(0))
    }

    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Settings {
    /// The most bytes that [`parse`](Self::parse) takes. That is room for tens of thousands of lines.
    pub const LONGEST: usize = 4 * 1024 * 1024;

    /// Reads the text of a `tenpin.toml`.
    ///
    /// # Errors
    ///
    /// [`BadConfig`](crate::ErrorKind::BadConfig), with its line, for the first mistake.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > Self::LONGEST {
            return Err(mistakes::too_long());
        }
        let settings: Self = toml::from_str(text).map_err(|error| mistakes::of_toml(&error, text))?;
        settings.check_all().map_err(|mistake| mistake.placed_in(text))?;
        Ok(settings)
    }

    /// Checks settings that were built or changed in a program, as [`parse`](Self::parse) checks those that it reads.
    ///
    /// # Errors
    ///
    /// [`BadConfig`](crate::ErrorKind::BadConfig) for the first mistake, such as one alias for two bowlers.
    pub fn check(&self) -> Result<(), Error> {
        self.check_all().map_err(|mistake| mistake.error)
    }

    fn check_all(&self) -> Result<(), mistakes::Mistake> {
        rules::check(self)?;
        rules::check_handicap_is_likely(&self.handicap)
    }

    /// The options that score games as these settings say.
    pub fn options(&self) -> Options {
        self.scoring.map_or(Options::new(), |scoring| Options::new().scoring(scoring))
    }

    /// The hints that read a sheet as these settings say. For several inputs, make them once: a clone is cheap.
    ///
    /// To check handicaps, add [`Hints::handicaps`] and [`Hints::season`].
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check), except that an unusual basis or percent is allowed, since a caller may have
    /// set it on purpose.
    pub fn hints(&self) -> Result<Hints, Error> {
        rules::check(self).map_err(|mistake| mistake.error)?;
        let mut hints = Hints::with_members(self.members());
        for table in &self.tables {
            hints = hints.table(table.clone())?;
        }
        for pattern in &self.skip_worksheets {
            hints = hints.skip_worksheets(pattern);
        }
        if let Some(label) = &self.encoding {
            hints = hints.encoding(label)?;
        }
        if let Some(name) = &self.all_by {
            hints = hints.all_by(name);
        }
        Ok(hints)
    }

    /// An empty logbook that knows the listed bowlers, the order of dates and the year.
    pub fn logbook(&self) -> Logbook {
        let mut logbook = Logbook::with_members(self.members());
        logbook.dates(self.date_order, self.year);
        logbook
    }

    /// Applies the list of bowlers to cards and scores that do not go into a logbook.
    pub fn roll_call(&self) -> RollCall {
        RollCall::new(self.members())
    }

    fn members(&self) -> Arc<Members> {
        Arc::new(Members::new(self.bowlers.clone()))
    }
}
