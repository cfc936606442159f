//! The command line, and its help.

mod inputs;
mod season;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use tenpin::StreakNames;

pub(crate) use self::inputs::{CommonArgs, InputArgs};
pub(crate) use self::season::{
    AliasArgs, GamesArgs, GamesFormat, HandicapArgs, SeasonArgs, StatsArgs, StatsFormat,
};

#[derive(Debug, Parser)]
#[command(name = "tenpin", version, max_term_width = 100)]
#[command(about = "Score, convert and check ten-pin bowling scoresheets")]
#[command(after_help = "\
Examples:
  tenpin score 'X 5/ 9- X X 81 7/ X X X1/'
  tenpin check monday.xlsx
  tenpin play Ann Bo --save tonight.txt

Notation: X strike, / spare, - miss, F foul, (8) split, 9[10] a leave.

Exit status: 0 no problems; 1 a game could not be scored, or `check` found a mistake;
2 a mistake in the command, or an input that could not be opened.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Score games and draw their cards
    #[command(after_help = "\
Examples:
  tenpin score 'X 5/ 9- X X 81 7/ X X X1/'
  tenpin score --explain 'Ann: X 7/ 9-'
  tenpin score season.csv --format total
  tenpin score monday.txt --format html > monday.html")]
    Score(ScoreArgs),

    /// Convert frames such as X 5/ to the pins of each ball, one game a line
    #[command(after_help = "Example:\n  tenpin rolls 'X 5/ 9-'      prints 10 5 5 9 0")]
    Rolls(InputArgs),

    /// Convert pins, or untidy frames, to standard notation
    #[command(after_help = "\
Examples:
  tenpin notation '10 5 5 9 0'      prints X 5/ 9-
  tenpin notation 'x,S8/,f9'        prints X (8)/ F9")]
    Notation(NotationArgs),

    /// Find the mistakes on hand-kept cards and league recaps, and suggest fixes
    #[command(after_help = "\
Write the running totals beneath the frames, or the game's total after them.
Write ? for a ball or a total that cannot be read.
With no INPUT, it reads the `inputs` of tenpin.toml.

Examples:
  tenpin check monday.txt
  tenpin check 'X 7/ ?- X -8 8/ -6 X X X81 = 167'")]
    Check(CheckArgs),

    /// List every game and score, and whether it counts
    #[command(after_help = "\
With no INPUT, it reads the `inputs` of tenpin.toml.

Examples:
  tenpin games week1.csv week2.csv --format csv > season.csv
  tenpin games practice.txt --frames --format csv > frames.csv")]
    Games(GamesArgs),

    /// Give each bowler's average, handicap, strikes and spares
    #[command(after_help = "\
With no INPUT, it reads the `inputs` of tenpin.toml, which `tenpin init` writes.

Examples:
  tenpin stats --format html > handout.html
  tenpin stats --last 9 --sort average
  tenpin stats season.xlsx --basis 220 --percent 90
  tenpin stats week1.csv week2.csv --by date --basis 220 --percent 90")]
    Stats(StatsArgs),

    /// Show how each line of a sheet is read, and why
    #[command(after_help = "\
Examples:
  tenpin read season.xlsx
  tenpin read season.csv --column name=Driver --column ignore=Notes")]
    Read(ReadArgs),

    /// Write tenpin.toml: a league's files, handicap rule and bowlers, and what each column holds
    #[command(after_help = "\
It lists the inputs and their bowlers, and describes each table as tenpin would read it.
Open the file and check it. `tenpin check` and `tenpin stats` then need no arguments.

Examples:
  tenpin init week1.csv
  tenpin init recaps/week1.csv --date-order mdy --basis 210 --percent 90 --entering-games 9")]
    Init(InitArgs),

    /// Keep score at the lane, ball by ball
    #[command(after_help = "\
Enter one ball a line: the pins that fell (0 to 10), or X, /, -, F or a split such as (8).
`undo` takes a ball back, and `quit` stops.

Examples:
  tenpin play Ann Bo --save tonight.txt
  tenpin play --save tonight.txt            resumes that game
  tenpin play --baker Ann Bo Cy Di Ed       one game, a frame each")]
    Play(PlayArgs),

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
    pub(crate) fn inputs(&mut self) -> Option<&mut InputArgs> {
        match self {
            Self::Score(ScoreArgs { inputs, .. })
            | Self::Check(CheckArgs { inputs, .. })
            | Self::Games(GamesArgs { season: SeasonArgs { inputs, .. }, .. })
            | Self::Stats(StatsArgs { season: SeasonArgs { inputs, .. }, .. })
            | Self::Read(ReadArgs { inputs, .. })
            | Self::Init(InitArgs { inputs, .. })
            | Self::Notation(NotationArgs { inputs, .. })
            | Self::Rolls(inputs) => Some(inputs),
            Self::Play(_) | Self::Completions { .. } => None,
        }
    }

    pub(crate) fn handicap(&self) -> Option<HandicapArgs> {
        match self {
            Self::Check(CheckArgs { handicap, .. })
            | Self::Stats(StatsArgs { handicap, .. })
            | Self::Init(InitArgs { handicap, .. }) => Some(*handicap),
            _ => None,
        }
    }

    /// Whether it reads the `inputs` of the settings when it is given no INPUT.
    pub(crate) fn reads_the_season(&self) -> bool {
        matches!(self, Self::Check(_) | Self::Games(_) | Self::Stats(_))
    }

    pub(crate) fn color(&mut self) -> ColorChoice {
        match self {
            Self::Play(play) => play.common.color,
            _ => self.inputs().map_or(ColorChoice::Never, |inputs| inputs.common.color),
        }
    }

    /// Whether its output is for a program, which should get every diagnostic.
    pub(crate) fn writes_json(&self) -> bool {
        matches!(
            self,
            Self::Score(ScoreArgs { format: ScoreFormat::Json, .. })
                | Self::Check(CheckArgs { format: CheckFormat::Json, .. })
                | Self::Games(GamesArgs { format: GamesFormat::Json, .. })
                | Self::Stats(StatsArgs { format: StatsFormat::Json, .. })
                | Self::Read(ReadArgs { format: PlainFormat::Json, .. })
        )
    }
}

#[derive(Debug, Args)]
pub(crate) struct ScoreArgs {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: ScoreFormat,

    /// Start CSV with a byte-order mark, so that Excel shows accents correctly
    #[arg(long)]
    pub(crate) bom: bool,

    /// Show each frame's sum, and how many times each ball counts
    #[arg(long)]
    pub(crate) explain: bool,

    #[command(flatten)]
    pub(crate) streaks: StreakArgs,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct NotationArgs {
    /// Print the pins left standing too, as in 9[10]/
    #[arg(long)]
    pub(crate) leaves: bool,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct CheckArgs {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: CheckFormat,

    /// Compare each score on this recap with its card in INPUT
    #[arg(long, value_name = "RECAP")]
    pub(crate) against: Option<OsString>,

    /// Write a copy of the input (or of the --against recap) that fixes the figures that are certainly wrong. For a
    /// workbook or an HTML page, it only lists the fixes
    #[arg(long, value_name = "FILE")]
    pub(crate) corrected: Option<PathBuf>,

    /// Overwrite the --corrected file if it exists
    #[arg(long, requires = "corrected")]
    pub(crate) force: bool,

    /// Trust the frames and the game scores, and correct only the totals and sums
    #[arg(long)]
    pub(crate) recompute: bool,

    #[command(flatten)]
    pub(crate) aliases: AliasArgs,

    #[command(flatten)]
    pub(crate) handicap: HandicapArgs,

    /// Start CSV with a byte-order mark, so that Excel shows accents correctly
    #[arg(long)]
    pub(crate) bom: bool,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct ReadArgs {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: PlainFormat,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct InitArgs {
    /// Overwrite the settings file if it exists
    #[arg(long)]
    pub(crate) force: bool,

    #[command(flatten)]
    pub(crate) handicap: HandicapArgs,

    #[command(flatten)]
    pub(crate) inputs: InputArgs,
}

#[derive(Debug, Args)]
pub(crate) struct PlayArgs {
    /// The bowlers, in the order in which they bowl
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,

    /// Save the games to this file after every ball, and resume them from it
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,

    /// What to print: the scoreboard after every ball (sheet), or only the final games (json)
    #[arg(long, default_value = "sheet")]
    pub(crate) format: PlainFormat,

    #[command(flatten)]
    pub(crate) streaks: StreakArgs,

    #[command(flatten)]
    pub(crate) common: CommonArgs,
}

#[derive(Debug, Args)]
pub(crate) struct StreakArgs {
    /// What to call a run of strikes
    #[arg(long, value_name = "NAMES", default_value = "classic")]
    streak_names: StreakNamesArg,
}

impl StreakArgs {
    pub(crate) fn names(&self) -> StreakNames {
        match self.streak_names {
            StreakNamesArg::Classic => StreakNames::Classic,
            StreakNamesArg::Birds => StreakNames::Birds,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum StreakNamesArg {
    Classic,
    Birds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum ScoreFormat {
    Sheet,
    Total,
    Json,
    Csv,
    Svg,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum CheckFormat {
    Sheet,
    Json,
    Csv,
    Html,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlainFormat {
    Sheet,
    Json,
}
