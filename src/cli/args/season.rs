//! The flags of `games` and `stats`, and those on names and handicaps that `check` shares.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};
use tenpin::{By, Day, HandicapSettings, Hints, Logbook, Sort};

use super::Inputs;

#[derive(Debug, Args)]
pub(crate) struct Stats {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: StatsFormat,

    /// Give a row for each of a bowler's groups. By date or month, each has the average and handicap to date
    #[arg(long, value_name = "GROUP")]
    by: Option<ByArg>,

    /// Give a row for each bowler and leave, with how often it was made, and the whole squad's commonest misses
    #[arg(long, conflicts_with_all = ["by", "frames"])]
    pub(crate) leaves: bool,

    /// Give each bowler's own frames, with those in Baker games
    #[arg(long, conflicts_with = "by")]
    pub(crate) frames: bool,

    /// Put the bowlers in order, with the highest first [default: as they first appear; by team on the HTML page]
    #[arg(long, value_name = "ORDER", conflicts_with_all = ["leaves", "frames"])]
    sort: Option<SortArg>,

    /// Count only each bowler's last games, this many
    #[arg(long, value_name = "GAMES", value_parser = count_of_games)]
    pub(crate) last: Option<NonZeroUsize>,

    /// The heading of the HTML page [default: the title in tenpin.toml, or Bowling statistics]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    pub(crate) handicap: Handicap,

    #[command(flatten)]
    pub(crate) season: Season,
}

impl Stats {
    pub(crate) fn title(&self) -> &str {
        let set = self.season.inputs.settings().title.as_deref();
        self.title.as_deref().or(set).unwrap_or("Bowling statistics")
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
pub(crate) struct Games {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: GamesFormat,

    /// Give a row for each frame of the games that have marks
    #[arg(long)]
    pub(crate) frames: bool,

    #[command(flatten)]
    pub(crate) season: Season,
}

#[derive(Debug, Args)]
pub(crate) struct Season {
    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(crate) bom: bool,

    /// Only the games of this day or later, such as 2026-03-10
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(crate) since: Option<Day>,

    /// Only the games of this day or earlier
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(crate) until: Option<Day>,

    #[command(flatten)]
    pub(crate) aliases: Aliases,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Aliases {
    /// Take one name for another bowler's, as in 'Lee, Ann=Ann Lee'. It may be repeated
    #[arg(long, value_name = "NAME=BOWLER", value_parser = alias)]
    pub(crate) alias: Vec<(String, String)>,
}

impl Aliases {
    pub(crate) fn add_to(&self, hints: Hints) -> Hints {
        self.alias.iter().fold(hints, |hints, (name, bowler)| hints.alias(name, bowler))
    }

    /// An empty logbook that has these aliases, and all that the settings say.
    pub(crate) fn logbook(&self, inputs: &Inputs) -> Logbook {
        let mut logbook = inputs.settings().logbook();
        self.alias.iter().for_each(|(name, bowler)| logbook.alias(name, bowler));
        logbook
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct Handicap {
    /// The score that handicaps make up to, such as 220
    #[arg(long, value_name = "SCORE")]
    basis: Option<u16>,

    /// The part of the shortfall that a handicap gives, such as 90 or 66.67
    #[arg(long, value_parser = percent)]
    percent: Option<f64>,

    /// The most that a handicap may be, for each game
    #[arg(long, value_name = "PINS")]
    max_handicap: Option<u16>,

    /// Let an average above the basis give a handicap below 0
    #[arg(long)]
    negative_handicap: bool,

    /// Use the entering averages of tenpin.toml until a bowler has bowled this many games
    #[arg(long, value_name = "GAMES")]
    entering_games: Option<u16>,
}

impl Handicap {
    /// Puts the flags in the place of the settings. Fails, with advice, if together they are only part of a rule.
    pub(crate) fn overrule(self, settings: &mut HandicapSettings) -> Result<(), &'static str> {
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
    text.parse().map_err(|_| "write a day of the calendar, such as 2026-03-10")
}

fn alias(text: &str) -> Result<(String, String), &'static str> {
    let names = text.split_once('=').map(|(name, bowler)| (name.trim().to_owned(), bowler.trim().to_owned()));
    names
        .filter(|(_, bowler)| !bowler.is_empty())
        .ok_or("write the name, `=`, and the bowler that it stands for")
}
