//! The command line, and its help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use tenpin::{By, DateOrder, Day, Error, HandicapRule, Hints, NoTap, Options, Reading, Scoring, StreakNames};

use super::config::Config;

#[derive(Debug, Parser)]
#[command(name = "tenpin", version, max_term_width = 100)]
#[command(about = "Score, convert and check ten-pin bowling scoresheets")]
#[command(after_help = "\
Examples:
  tenpin score 'X 5/ 9- X X 81 7/ X X X1/'
  tenpin check monday.xlsx
  tenpin play Ann Bo --save tonight.txt

Marks: X strike, / spare, - miss, F foul, (8) split, 9[10] a leave.

Exit status: 0 all well; 1 a game was refused, or `check` found something;
2 bad usage, or input that could not be opened.")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Score games and draw their cards
    #[command(after_help = "\
Examples:
  tenpin score 'X 5/ 9- X X 81 7/ X X X1/'
  tenpin score --explain 'Ann: X 7/ 9-'
  tenpin score season.csv --format total
  tenpin score monday.txt --format html > monday.html")]
    Score(Score),

    /// Convert notation to pins, one game a line
    #[command(after_help = "Example:\n  tenpin rolls 'X 5/ 9-'      prints 10 5 5 9 0")]
    Rolls(Inputs),

    /// Convert pins, or untidy marks, to canonical notation
    #[command(after_help = "\
Examples:
  tenpin notation '10 5 5 9 0'      prints X 5/ 9-
  tenpin notation 'x,S8/,f9'        prints X (8)/ F9")]
    Notation(Notation),

    /// Find the mistakes on hand-kept cards and in a night's sums, and offer repairs
    #[command(after_help = "\
Write the running totals beneath the marks, or the game's total after them.
Write ? for a mark or total that cannot be read.

Examples:
  tenpin check monday.txt
  tenpin check 'X 7/ ?- X -8 8/ -6 X X X81 = 167'")]
    Check(Check),

    /// List every game, with marks or without, and whether it counts
    #[command(after_help = "Example:\n  tenpin games week1.csv week2.csv --format csv > season.csv")]
    Games(Games),

    /// Give each bowler's average, handicap, strikes and spares
    #[command(after_help = "\
Examples:
  tenpin stats season.xlsx --basis 220 --percent 90
  tenpin stats week1.csv week2.csv --by date --basis 220 --percent 90")]
    Stats(Stats),

    /// Show how each line of a sheet is read, and why
    #[command(after_help = "\
Examples:
  tenpin read season.xlsx
  tenpin read season.csv --column name=Driver --column ignore=Notes")]
    Read(Read),

    /// Write tenpin.toml, in which you can say what each column of your tables holds
    #[command(after_help = "\
It describes each table as tenpin would read it. Open the file, and change any role that is wrong.
Every command then reads those tables as described, in any file that has the same headers.

Example:
  tenpin init week1.csv")]
    Init(Init),

    /// Keep score at the lane, ball by ball
    #[command(after_help = "\
Enter one ball a line: pins (0 to 10), or a mark (X / - F (8)).
`undo` takes a ball back, and `quit` stops.

Examples:
  tenpin play Ann Bo --save tonight.txt
  tenpin play --save tonight.txt            resumes that game
  tenpin play --baker Ann Bo Cy Di Ed       one game, a frame each")]
    Play(Play),

    /// Print a script that completes tenpin's arguments in a shell
    #[command(
        after_help = "Example:\n  tenpin completions bash > ~/.local/share/bash-completion/completions/tenpin"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(super) fn inputs(&mut self) -> Option<&mut Inputs> {
        match self {
            Self::Score(Score { inputs, .. })
            | Self::Check(Check { inputs, .. })
            | Self::Games(Games { season: Season { inputs, .. }, .. })
            | Self::Stats(Stats { season: Season { inputs, .. }, .. })
            | Self::Read(Read { inputs, .. })
            | Self::Init(Init { inputs, .. })
            | Self::Notation(Notation { inputs, .. })
            | Self::Rolls(inputs) => Some(inputs),
            Self::Play(_) | Self::Completions { .. } => None,
        }
    }

    pub(super) fn color(&mut self) -> ColorChoice {
        match self {
            Self::Play(play) => play.common.color,
            _ => self.inputs().map_or(ColorChoice::Never, |inputs| inputs.common.color),
        }
    }

    /// Whether its output is for a program, which should get every diagnostic.
    pub(super) fn writes_json(&self) -> bool {
        matches!(
            self,
            Self::Score(Score { format: ScoreFormat::Json, .. })
                | Self::Check(Check { format: CheckFormat::Json, .. })
                | Self::Games(Games { format: GamesFormat::Json, .. })
                | Self::Stats(Stats { format: StatsFormat::Json, .. })
                | Self::Read(Read { format: PlainFormat::Json, .. })
        )
    }
}

#[derive(Debug, Args)]
pub(super) struct Common {
    /// How games are scored [default: traditional]
    #[arg(long, value_name = "SYSTEM", display_order = 50)]
    scoring: Option<ScoringArg>,

    /// Count this many pins or more with the first ball as a strike: 9, 8 or 7
    #[arg(long, value_name = "PINS", display_order = 50, value_parser = no_tap)]
    pub(super) no_tap: Option<NoTap>,

    /// Each game is a team's, whose bowlers take a frame each
    #[arg(long, display_order = 50)]
    pub(super) baker: bool,

    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", display_order = 53)]
    color: ColorChoice,
}

impl Common {
    pub(super) fn scoring(&self) -> Option<Scoring> {
        self.scoring.map(|scoring| match scoring {
            ScoringArg::Traditional => Scoring::Traditional,
            ScoringArg::CurrentFrame => Scoring::CurrentFrame,
        })
    }
}

#[derive(Debug, Args)]
pub(super) struct Inputs {
    /// A file (text, CSV, JSON, HTML, xlsx, xls, ods), a game in quotes, or - for standard input, the default
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub(super) inputs: Vec<OsString>,

    /// What `10` and bare numbers are: marks (10 is a 1 and a miss) or rolls (10 is a strike)
    #[arg(long, value_name = "KIND", default_value = "auto", display_order = 51)]
    from: FromArg,

    /// Refuse a game that would get a warning
    #[arg(long, display_order = 52)]
    pub(super) strict: bool,

    /// The bowler of every game that has none
    #[arg(long, display_order = 54)]
    name: Option<String>,

    /// The bowler of every game, whatever the sheet seems to say, as for a diary
    #[arg(long, value_name = "NAME", display_order = 54, conflicts_with = "name", value_parser = NonEmptyStringValueParser::new())]
    all_by: Option<String>,

    /// Read a workbook's hidden worksheets too
    #[arg(long, display_order = 58)]
    hidden: bool,

    /// Say what a column holds, as in name=Driver or score=#3. The roles are those of `tenpin init`
    #[arg(long, value_name = "ROLE=HEADER", display_order = 54)]
    column: Vec<String>,

    /// Read the sheet in this layout. A table that does not have it is an error
    #[arg(long, value_name = "NAME", display_order = 55, value_parser = PossibleValuesParser::new(Hints::layouts()))]
    layout: Option<String>,

    /// Read text in this encoding, such as shift_jis or windows-1250
    #[arg(long, value_name = "LABEL", display_order = 56)]
    encoding: Option<String>,

    /// Which way round a date such as 3/10 is, where the sheet does not show it
    #[arg(long, value_name = "ORDER", display_order = 57)]
    date_order: Option<DateOrderArg>,

    /// The year of the first date that has none
    #[arg(long, display_order = 57, value_parser = clap::value_parser!(u16).range(1900..2200))]
    pub(super) year: Option<u16>,

    #[command(flatten)]
    pub(super) config: Config,

    #[command(flatten)]
    pub(super) common: Common,
}

impl Inputs {
    pub(super) fn hints(&self) -> Result<Hints, Error> {
        let hints = self.config.settings.hints()?;
        let hints = match &self.all_by {
            Some(name) => hints.all_by(name),
            None => hints.name(self.name.as_deref().unwrap_or_default()),
        };
        let hints = hints.hidden(self.hidden);
        let mut hints = self.column.iter().try_fold(hints, |hints, column| {
            let (role, header) = column.split_once('=').unwrap_or((column, ""));
            hints.column(role, header)
        })?;
        hints = self.layout.iter().try_fold(hints, |hints, layout| hints.layout(layout))?;
        self.encoding.iter().try_fold(hints, |hints, label| hints.encoding(label))
    }

    pub(super) fn date_order(&self) -> Option<DateOrder> {
        self.date_order.map(|order| match order {
            DateOrderArg::Dmy => DateOrder::DayFirst,
            DateOrderArg::Mdy => DateOrder::MonthFirst,
        })
    }

    /// The options that the flags choose. `auto` is what `--from auto` means to this command.
    pub(super) fn options(&self, auto: Reading) -> Options {
        let reading = match self.from {
            FromArg::Auto => auto,
            FromArg::Marks => Reading::Marks,
            FromArg::Rolls => Reading::Rolls,
        };
        let options = Options::new()
            .reading(reading)
            .strict(self.strict)
            .no_tap(self.common.no_tap)
            .baker(self.common.baker);
        self.common.scoring().map_or(options, |scoring| options.scoring(scoring))
    }
}

#[derive(Debug, Args)]
pub(super) struct Score {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(super) format: ScoreFormat,

    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(super) bom: bool,

    /// Show each frame's sum, and how many times each ball counts
    #[arg(long)]
    pub(super) explain: bool,

    #[command(flatten)]
    pub(super) streaks: Streaks,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Notation {
    /// Print the pins left standing too, as in 9[10]/
    #[arg(long)]
    pub(super) leaves: bool,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Check {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(super) format: CheckFormat,

    /// Compare each score of this recap with its card in INPUT
    #[arg(long, value_name = "RECAP")]
    pub(super) against: Option<OsString>,

    /// Write a copy of the input, or of the recap, with the figures put right that are wrong beyond doubt
    #[arg(long, value_name = "FILE")]
    pub(super) corrected: Option<PathBuf>,

    /// Let the copy replace a file that exists
    #[arg(long, requires = "corrected")]
    pub(super) force: bool,

    /// Take the marks and bare scores to be right, and blame only the totals and sums
    #[arg(long)]
    pub(super) recompute: bool,

    #[command(flatten)]
    pub(super) aliases: Aliases,

    #[command(flatten)]
    pub(super) handicap: Handicap,

    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(super) bom: bool,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Handicap {
    /// The score that handicaps make up to, such as 220
    #[arg(long, value_name = "SCORE", requires = "percent")]
    basis: Option<u16>,

    /// The part of the shortfall that a handicap gives, such as 90 or 66.67
    #[arg(long, requires = "basis", value_parser = percent)]
    percent: Option<f64>,

    /// The most that a handicap may be, for each game
    #[arg(long, value_name = "PINS", requires = "basis")]
    max_handicap: Option<u16>,

    /// Let an average above the basis give a handicap below 0
    #[arg(long, requires = "basis")]
    negative_handicap: bool,
}

impl Handicap {
    pub(super) fn rule(&self) -> HandicapRule {
        let rule = self.basis.zip(self.percent).map(|(basis, percent)| HandicapRule::new(basis, percent));
        rule.unwrap_or_default().at_most(self.max_handicap).negative(self.negative_handicap)
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|percent| (0.0..=255.0).contains(percent))
        .ok_or("write a number such as 90 or 66.67")
}

#[derive(Debug, Args)]
pub(super) struct Read {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(super) format: PlainFormat,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Init {
    /// Replace the file if it exists
    #[arg(long)]
    pub(super) force: bool,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Stats {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(super) format: StatsFormat,

    /// Give a row for each of a bowler's groups. By date or month, each has the average and handicap to date
    #[arg(long, value_name = "GROUP")]
    by: Option<ByArg>,

    /// Give a row for each bowler and leave, with how often it was made
    #[arg(long, conflicts_with_all = ["by", "frames"])]
    pub(super) leaves: bool,

    /// Give each bowler's own frames, with those in Baker games
    #[arg(long, conflicts_with = "by")]
    pub(super) frames: bool,

    /// The heading of the HTML page [default: the title in tenpin.toml, or Bowling statistics]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    pub(super) handicap: Handicap,

    #[command(flatten)]
    pub(super) season: Season,
}

impl Stats {
    pub(super) fn title(&self) -> &str {
        let set = self.season.inputs.config.settings.title.as_deref();
        self.title.as_deref().or(set).unwrap_or("Bowling statistics")
    }

    pub(super) fn by(&self) -> Option<By> {
        self.by.map(|by| match by {
            ByArg::Date => By::Date,
            ByArg::Month => By::Month,
            ByArg::Team => By::Team,
            ByArg::Source => By::Source,
        })
    }
}

#[derive(Debug, Args)]
pub(super) struct Games {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(super) format: GamesFormat,

    #[command(flatten)]
    pub(super) season: Season,
}

#[derive(Debug, Args)]
pub(super) struct Season {
    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(super) bom: bool,

    /// Only the games of this day or later, such as 2026-03-10
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(super) since: Option<Day>,

    /// Only the games of this day or earlier
    #[arg(long, value_name = "DAY", value_parser = day)]
    pub(super) until: Option<Day>,

    #[command(flatten)]
    pub(super) aliases: Aliases,

    #[command(flatten)]
    pub(super) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(super) struct Aliases {
    /// Take one name for another bowler's, as in 'Lee, Ann=Ann Lee'. It may be repeated
    #[arg(long, value_name = "NAME=BOWLER", value_parser = alias)]
    pub(super) alias: Vec<(String, String)>,
}

impl Aliases {
    pub(super) fn add_to(&self, hints: Hints) -> Hints {
        self.alias.iter().fold(hints, |hints, (name, bowler)| hints.alias(name, bowler))
    }
}

#[derive(Debug, Args)]
pub(super) struct Play {
    /// The bowlers, in the order in which they bowl
    #[arg(value_name = "NAME")]
    pub(super) names: Vec<String>,

    /// Keep the games in this file after every ball, and resume from it
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    /// What to print: the board after every ball, or only the final records
    #[arg(long, default_value = "sheet")]
    pub(super) format: PlainFormat,

    #[command(flatten)]
    pub(super) streaks: Streaks,

    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Debug, Args)]
pub(super) struct Streaks {
    /// What to call a run of strikes
    #[arg(long, value_name = "NAMES", default_value = "classic")]
    streak_names: StreakNamesArg,
}

impl Streaks {
    pub(super) fn names(&self) -> StreakNames {
        match self.streak_names {
            StreakNamesArg::Classic => StreakNames::Classic,
            StreakNamesArg::Birds => StreakNames::Birds,
        }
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
enum ByArg {
    Date,
    Month,
    Team,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum GamesFormat {
    Sheet,
    Json,
    Csv,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FromArg {
    Auto,
    Marks,
    Rolls,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum StreakNamesArg {
    Classic,
    Birds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum ScoreFormat {
    Sheet,
    Total,
    Json,
    Csv,
    Svg,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum CheckFormat {
    Sheet,
    Json,
    Csv,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum StatsFormat {
    Sheet,
    Json,
    Csv,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum PlainFormat {
    Sheet,
    Json,
}

fn no_tap(text: &str) -> Result<NoTap, &'static str> {
    text.parse().ok().and_then(NoTap::new).ok_or("write 9, 8 or 7")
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
