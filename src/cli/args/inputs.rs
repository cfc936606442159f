//! The flags that say how inputs are read and scored.

use std::ffi::OsString;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};
use clap::{Args, ColorChoice, ValueEnum};
use tenpin::render::Severity;
use tenpin::{DateOrder, Error, Hints, NoTap, Options, Reading, Scoring, Settings};

use crate::cli::config::Config;

#[derive(Debug, Args)]
pub(crate) struct CommonArgs {
    /// How games are scored [default: traditional]
    #[arg(long, value_name = "SYSTEM", display_order = 50)]
    scoring: Option<ScoringArg>,

    /// Count this many pins or more with the first ball as a strike: 9, 8 or 7
    #[arg(long, value_name = "PINS", display_order = 50, value_parser = no_tap)]
    pub(crate) no_tap: Option<NoTap>,

    /// Treat every game as a Baker game, in which a team's bowlers take a frame each
    #[arg(long, display_order = 50)]
    pub(crate) baker: bool,

    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", display_order = 53)]
    pub(super) color: ColorChoice,
}

impl CommonArgs {
    pub(crate) fn scoring(&self) -> Option<Scoring> {
        self.scoring.map(|scoring| match scoring {
            ScoringArg::Traditional => Scoring::Traditional,
            ScoringArg::CurrentFrame => Scoring::CurrentFrame,
        })
    }
}

#[derive(Debug, Args)]
pub(crate) struct InputArgs {
    /// A file (text, CSV, JSON, HTML, xlsx, xls, ods), a game in quotes, or - for standard input
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub(crate) inputs: Vec<OsString>,

    /// How to read plain numbers: as frames (marks: 10 is a 1 and a miss) or as pins (rolls: 10 is a strike)
    #[arg(long, value_name = "KIND", default_value = "auto", display_order = 51)]
    from: FromArg,

    /// Treat warnings as errors
    #[arg(long, display_order = 52)]
    strict: bool,

    /// The bowler of any game that has no name
    #[arg(long, display_order = 54)]
    name: Option<String>,

    /// The bowler of every game, ignoring any names on the sheet. Use it for a personal diary
    #[arg(long, value_name = "NAME", display_order = 54, conflicts_with = "name", value_parser = NonEmptyStringValueParser::new())]
    all_by: Option<String>,

    /// Read a workbook's hidden worksheets too
    #[arg(long, display_order = 58)]
    hidden: bool,

    /// Say what a column holds, as in name=Driver or score=#3. `tenpin init` lists the roles
    #[arg(long, value_name = "ROLE=HEADER", display_order = 54)]
    column: Vec<String>,

    /// Read the sheet in this layout. A table that does not have it is an error
    #[arg(long, value_name = "NAME", display_order = 55, value_parser = PossibleValuesParser::new(Hints::layouts()))]
    layout: Option<String>,

    /// Read text in this encoding, such as utf-16le, shift_jis or windows-1250
    #[arg(long, value_name = "LABEL", display_order = 56)]
    encoding: Option<String>,

    /// Whether a date such as 3/10 has its day first (dmy) or its month first (mdy)
    #[arg(long, value_name = "ORDER", display_order = 57)]
    date_order: Option<DateOrderArg>,

    /// The year of the first date, for a sheet whose dates have no year
    #[arg(long, display_order = 57, value_parser = clap::value_parser!(u16).range(1900..2200))]
    year: Option<u16>,

    #[command(flatten)]
    pub(crate) config: Config,

    #[command(flatten)]
    pub(crate) common: CommonArgs,
}

impl InputArgs {
    /// The settings, with the flags in them once [`apply_flags_to_settings`](Self::apply_flags_to_settings) has been called.
    pub(crate) fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// Overrides each setting that was also given as a flag.
    pub(crate) fn apply_flags_to_settings(&mut self) {
        let date_order = self.date_order();
        let settings = &mut self.config.settings;
        settings.date_order = date_order.or(settings.date_order);
        settings.year = self.year.or(settings.year);
        settings.scoring = self.common.scoring().or(settings.scoring);
        settings.encoding = self.encoding.take().or(settings.encoding.take());
        if self.all_by.is_some() || self.name.is_some() {
            settings.all_by = self.all_by.take();
        }
    }

    pub(crate) fn hints(&self) -> Result<Hints, Error> {
        let mut hints = self.settings().hints()?;
        if let Some(name) = &self.name {
            hints = hints.name(name);
        }
        let hints = hints.hidden(self.hidden);
        let hints = self.column.iter().try_fold(hints, |hints, column| {
            let (role, header) = column.split_once('=').unwrap_or((column, ""));
            hints.column(role, header)
        })?;
        self.layout.iter().try_fold(hints, |hints, layout| hints.layout(layout))
    }

    /// `--strict` makes an error of a warning.
    pub(crate) fn severity_of_warnings(&self) -> Severity {
        if self.strict { Severity::Error } else { Severity::Warning }
    }

    fn date_order(&self) -> Option<DateOrder> {
        self.date_order.map(|order| match order {
            DateOrderArg::Dmy => DateOrder::DayFirst,
            DateOrderArg::Mdy => DateOrder::MonthFirst,
        })
    }

    /// The options that the flags choose. `auto` is what `--from auto` means to this command.
    pub(crate) fn options(&self, auto: Reading) -> Options {
        let reading = match self.from {
            FromArg::Auto => auto,
            FromArg::Marks => Reading::Marks,
            FromArg::Rolls => Reading::Rolls,
        };
        self.settings()
            .options()
            .reading(reading)
            .strict(self.strict)
            .no_tap(self.common.no_tap)
            .baker(self.common.baker)
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ScoringArg {
    Traditional,
    #[value(alias = "world")]
    CurrentFrame,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DateOrderArg {
    Dmy,
    Mdy,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FromArg {
    Auto,
    Marks,
    Rolls,
}

fn no_tap(text: &str) -> Result<NoTap, &'static str> {
    text.parse().ok().and_then(NoTap::new).ok_or("write 9, 8 or 7")
}
