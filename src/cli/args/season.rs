//! The flags of `games` and `stats`, and those on names and handicaps that `check` shares.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};
use tenpin::{By, Day, HandicapSettings, Hints, Logbook, Sort};

use super::InputArgs;

#[derive(Debug, Args)]
pub(crate) struct StatsArgs {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: StatsFormat,

    /// Give each bowler a row for each date, month, team or file. Dates and months also show the average and
    /// handicap so far
    #[arg(long, value_name = "GROUP")]
    by: Option<ByArg>,

    /// Show how often each bowler made each leave, and the leaves that the whole squad misses most
    #[arg(long, conflicts_with_all = ["by", "frames"])]
    pub(crate) leaves: bool,

    /// Show each bowler's strikes and spares, including the frames that they bowled in Baker games
    #[arg(long, conflicts_with = "by")]
    pub(crate) frames: bool,

    /// Sort the bowlers, with the highest average or game first [default: as they first appear; by team on the HTML
    /// page]
    #[arg(long, value_name = "ORDER", conflicts_with_all = ["leaves", "frames"])]
    sort: Option<SortArg>,

    /// Count only this many of each bowler's latest games
    #[arg(long, value_name = "GAMES", value_parser = count_of_games)]
    pub(crate) last: Option<NonZeroUsize>,

    /// The heading of the HTML page [default: the title in tenpin.toml, or Bowling statistics]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    pub(crate) handicap: HandicapArgs,

    #[command(flatten)]
    pub(crate) season: SeasonArgs,
}

impl StatsArgs {
    pub(crate) fn title(&self) -> &str {
        let from_settings = self.season.inputs.settings().title.as_deref();
        self.title.as_deref().or(from_settings).unwrap_or("Bowling statistics")
    }

    pub(crate) fn sort(&self) -> Option<Sort> {
        self.sort.map(|sort| match sort {
            SortArg::Name => Sort::Name,
            SortArg::Average => Sort::Average,
            SortArg::High => Sort::High,
        })
    }

    pub(crate) fn by(&self) -> Option<By> {
        self.by.map(|by| match by {
            ByArg::Date => By::Date,
            ByArg::Month => By::Month,
            ByArg::Team => By::Team,
            ByArg::Source => By::Source,
        })
    }
}

#[derive(Debug, Args)]
pub(crate) struct GamesArgs {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: GamesFormat,

    /// List each frame. Games that have only a score are left out
    #[arg(long)]
    pub(crate) frames: bool,

    #[command(flatten)]
    pub(crate) season: SeasonArgs,
}

#[derive(Debug, Args)]
pub(crate) struct SeasonArgs {
    /// Start CSV with a byte-order mark, so that Excel shows accents correctly
    #[arg(long)]
    pub(crate) bom: bool,

    /// Use only the games on or after this date, such as 2026-03-10
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(crate) since: Option<Day>,

    /// Use only the games on or before this date
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(crate) until: Option<Day>,

    #[command(flatten)]
    pub(crate) aliases: AliasArgs,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct AliasArgs {
    /// Treat two names as one bowler, as in 'Lee, Ann=Ann Lee'. Repeat it for each name
    #[arg(long, value_name = "NAME=BOWLER", value_parser = alias)]
    pub(crate) alias: Vec<(String, String)>,
}

impl AliasArgs {
    pub(crate) fn add_to(&self, hints: Hints) -> Hints {
        self.alias.iter().fold(hints, |hints, (name, bowler)| hints.alias(name, bowler))
    }

    /// An empty logbook that has these aliases, and all that the settings say.
    pub(crate) fn logbook(&self, inputs: &InputArgs) -> Logbook {
        let mut logbook = inputs.settings().logbook();
        self.alias.iter().for_each(|(name, bowler)| logbook.alias(name, bowler));
        logbook
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct HandicapArgs {
    /// The handicap basis, such as 220 for "90% of 220"
    #[arg(long, value_name = "SCORE")]
    basis: Option<u16>,

    /// The handicap percentage, such as 90 for "90% of 220"
    #[arg(long, value_parser = percent)]
    percent: Option<f64>,

    /// The highest handicap allowed, per game
    #[arg(long, value_name = "PINS")]
    max_handicap: Option<u16>,

    /// Give a negative handicap to a bowler whose average is above the basis
    #[arg(long)]
    negative_handicap: bool,

    /// Use the entering averages of tenpin.toml until a bowler has bowled this many games
    #[arg(long, value_name = "GAMES")]
    entering_games: Option<u16>,
}

impl HandicapArgs {
    /// Overrides the settings with these flags. Fails, with advice, if the result is an incomplete handicap rule.
    pub(crate) fn apply_to(self, settings: &mut HandicapSettings) -> Result<(), &'static str> {
        settings.basis = self.basis.or(settings.basis);
        settings.percent = self.percent.or(settings.percent);
        settings.max = self.max_handicap.or(settings.max);
        settings.negative |= self.negative_handicap;
        settings.entering_games = self.entering_games.or(settings.entering_games);
        let has_limits = settings.max.is_some() || settings.negative;
        match (settings.basis, settings.percent) {
            (Some(_), Some(_)) => Ok(()),
            (None, None) if !has_limits => Ok(()),
            _ => Err("a handicap needs both `--basis` and `--percent`, as in `--basis 210 --percent 90`"),
        }
    }
}

fn count_of_games(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "write a number of games, such as 9")
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|percent| (0.0..=255.0).contains(percent))
        .ok_or("write a number such as 90 or 66.67")
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SortArg {
    Name,
    Average,
    High,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ByArg {
    Date,
    Month,
    Team,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum GamesFormat {
    Sheet,
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum StatsFormat {
    Sheet,
    Json,
    Csv,
    Html,
}

fn day(text: &str) -> Result<Day, &'static str> {
    text.parse().map_err(|_| "write a date such as 2026-03-10")
}

fn alias(text: &str) -> Result<(String, String), &'static str> {
    let names = text.split_once('=').map(|(name, bowler)| (name.trim().to_owned(), bowler.trim().to_owned()));
    names
        .filter(|(_, bowler)| !bowler.is_empty())
        .ok_or("write the name on the sheet, `=`, and the bowler's usual name, as in 'Dave=David Novak'")
}
