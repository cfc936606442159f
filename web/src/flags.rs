//! The program's flags as an object.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;
use tenpin::{
    By, DateOrder, Error, HandicapRule, Hints, NoTap, Options, Reading, Scoring, Settings, Sort, StreakNames,
    Table,
};

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum ScoringName {
    Traditional,
    CurrentFrame,
    World,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Numbers {
    #[default]
    Auto,
    Marks,
    Rolls,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Streaks {
    #[default]
    Classic,
    Birds,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Group {
    Date,
    Month,
    Team,
    Source,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u8")]
struct NoTapPins(NoTap);

impl TryFrom<u8> for NoTapPins {
    type Error = &'static str;

    fn try_from(pins: u8) -> Result<Self, Self::Error> {
        NoTap::new(pins).map(Self).ok_or("`noTap` must be 9, 8 or 7")
    }
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Flags {
    /// A league's settings, with the keys of `tenpin.toml`. The other options overrule them.
    settings: Option<Settings>,
    /// The same, as the text of a `tenpin.toml`.
    config: Option<String>,
    scoring: Option<ScoringName>,
    /// This many pins or more with the first ball is a strike.
    #[cfg_attr(test, ts(optional, type = "7 | 8 | 9"))]
    no_tap: Option<NoTapPins>,
    /// Each game is a team's, whose bowlers take a frame each.
    baker: bool,
    /// What `10` and bare numbers are.
    from: Numbers,
    /// Refuse a game that would get a warning.
    strict: bool,
    /// The role of the column under each header, or of the third as `#3`.
    #[cfg_attr(test, ts(as = "BTreeMap<String, tenpin::ColumnRole>"))]
    columns: BTreeMap<String, String>,
    /// Descriptions of tables, besides those of the settings. One with no headers needs no `file`.
    pub(crate) tables: Vec<Table>,
    layout: Option<String>,
    /// A WHATWG label such as `shift_jis`, for bytes.
    pub(crate) encoding: Option<String>,
    /// The bowler of every game that has none.
    name: String,
    /// The bowler of every game, whatever the sheet seems to say. It takes the place of `name`.
    all_by: String,
    /// Read a workbook's hidden worksheets too.
    pub(crate) hidden: bool,
    /// `score`: add `weights`.
    pub(crate) explain: bool,
    streak_names: Streaks,
    /// `stats` and `check`: a handicap needs both a basis and a percentage.
    basis: Option<u16>,
    percent: Option<f64>,
    max_handicap: Option<u16>,
    negative_handicap: bool,
    /// `check`: take the marks and bare scores to be right.
    recompute: bool,
    /// `check` and `stats`: the input's own bare scores are a recap of its cards, however few of them agree.
    pub(crate) is_own_recap: bool,
    /// `check`, `games` and `stats`: the bowler whom each name stands for.
    pub(crate) aliases: BTreeMap<String, String>,
    /// `stats`: give a record for each of a bowler's groups.
    by: Option<Group>,
    /// `stats`: the order of the bowlers.
    pub(crate) sort: Option<Sort>,
    /// `stats`: count only each bowler's last games.
    pub(crate) last: Option<NonZeroUsize>,
    /// `games` and `stats`: the first and last day, as `2026-03-10`.
    pub(crate) since: Option<String>,
    pub(crate) until: Option<String>,
    /// Which way round a date such as `3/10` is.
    pub(crate) date_order: Option<DateOrder>,
    /// The year of the first date that has none.
    pub(crate) year: Option<u16>,
}

impl Flags {
    pub(crate) fn settings(&self) -> Result<Settings, Error> {
        match (&self.settings, &self.config) {
            (Some(_), Some(_)) => Err(Error::from(tenpin::ErrorKind::BadHint)
                .with_help("give either `settings` or `config`, and not both")),
            (Some(settings), None) => Ok(settings.clone()),
            (None, config) => Settings::parse(config.as_deref().unwrap_or_default()),
        }
    }

    /// The options of the settings, with these flags on top.
    pub(crate) fn options(&self, settings: &Settings) -> Options {
        let reading = match self.from {
            Numbers::Auto => Reading::Auto,
            Numbers::Marks => Reading::Marks,
            Numbers::Rolls => Reading::Rolls,
        };
        let options = settings.options().reading(reading).strict(self.strict).recompute(self.recompute);
        let options = options.no_tap(self.no_tap.map(|NoTapPins(rule)| rule)).baker(self.baker);
        match self.scoring {
            None => options,
            Some(ScoringName::Traditional) => options.scoring(Scoring::Traditional),
            Some(ScoringName::CurrentFrame | ScoringName::World) => options.scoring(Scoring::CurrentFrame),
        }
    }

    /// Adds the flags that say how one input is laid out.
    pub(crate) fn add_to(&self, mut hints: Hints) -> Result<Hints, Error> {
        if !self.all_by.trim().is_empty() {
            hints = hints.all_by(&self.all_by);
        } else if !self.name.trim().is_empty() {
            hints = hints.name(&self.name);
        }
        for table in &self.tables {
            hints = hints.table(table.clone())?;
        }
        for (header, role) in &self.columns {
            hints = hints.column(role, header)?;
        }
        if let Some(layout) = &self.layout {
            hints = hints.layout(layout)?;
        }
        Ok(hints.hidden(self.hidden))
    }

    pub(crate) fn handicap(&self, settings: &Settings) -> HandicapRule {
        let mut handicap = settings.handicap;
        handicap.basis = self.basis.or(handicap.basis);
        handicap.percent = self.percent.or(handicap.percent);
        handicap.max = self.max_handicap.or(handicap.max);
        handicap.negative |= self.negative_handicap;
        handicap.rule()
    }

    pub(crate) fn by(&self) -> Option<By> {
        self.by.map(|by| match by {
            Group::Date => By::Date,
            Group::Month => By::Month,
            Group::Team => By::Team,
            Group::Source => By::Source,
        })
    }

    pub(crate) fn streak_names(&self) -> StreakNames {
        match self.streak_names {
            Streaks::Classic => StreakNames::Classic,
            Streaks::Birds => StreakNames::Birds,
        }
    }
}
