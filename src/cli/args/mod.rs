//! The command line, and its help.

mod inputs;
mod season;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use tenpin::StreakNames;

pub(crate) use self::inputs::{Common, Inputs};
pub(crate) use self::season::{Aliases, Games, GamesFormat, Handicap, Season, Stats, StatsFormat};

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
With no INPUT, it reads the `inputs` of tenpin.toml.

Examples:
  tenpin check monday.txt
  tenpin check 'X 7/ ?- X -8 8/ -6 X X X81 = 167'")]
    Check(Check),

    /// List every game, with marks or without, and whether it counts
    #[command(after_help = "\
With no INPUT, it reads the `inputs` of tenpin.toml.

Examples:
  tenpin games week1.csv week2.csv --format csv > season.csv
  tenpin games practice.txt --frames --format csv > frames.csv")]
    Games(Games),

    /// Give each bowler's average, handicap, strikes and spares
    #[command(after_help = "\
With no INPUT, it reads the `inputs` of tenpin.toml, which `tenpin init` writes.

Examples:
  tenpin stats --format html > handout.html
  tenpin stats --last 9 --sort average
  tenpin stats season.xlsx --basis 220 --percent 90
  tenpin stats week1.csv week2.csv --by date --basis 220 --percent 90")]
    Stats(Stats),

    /// Show how each line of a sheet is read, and why
    #[command(after_help = "\
Examples:
  tenpin read season.xlsx
  tenpin read season.csv --column name=Driver --column ignore=Notes")]
    Read(Read),

    /// Write tenpin.toml: a league's files, handicap rule and bowlers, and what each column holds
    #[command(after_help = "\
It lists the inputs and their bowlers, and describes each table as tenpin would read it.
Open the file and check it. `tenpin check` and `tenpin stats` then need no INPUT and no flag.

Examples:
  tenpin init week1.csv
  tenpin init recaps/week1.csv --date-order mdy --basis 210 --percent 90 --entering-games 9")]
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
    pub(crate) fn inputs(&mut self) -> Option<&mut Inputs> {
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

    pub(crate) fn handicap(&self) -> Option<Handicap> {
        match self {
            Self::Check(Check { handicap, .. })
            | Self::Stats(Stats { handicap, .. })
            | Self::Init(Init { handicap, .. }) => Some(*handicap),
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
            Self::Score(Score { format: ScoreFormat::Json, .. })
                | Self::Check(Check { format: CheckFormat::Json, .. })
                | Self::Games(Games { format: GamesFormat::Json, .. })
                | Self::Stats(Stats { format: StatsFormat::Json, .. })
                | Self::Read(Read { format: PlainFormat::Json, .. })
        )
    }
}

#[derive(Debug, Args)]
pub(crate) struct Score {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: ScoreFormat,

    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(crate) bom: bool,

    /// Show each frame's sum, and how many times each ball counts
    #[arg(long)]
    pub(crate) explain: bool,

    #[command(flatten)]
    pub(crate) streaks: Streaks,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Notation {
    /// Print the pins left standing too, as in 9[10]/
    #[arg(long)]
    pub(crate) leaves: bool,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Check {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: CheckFormat,

    /// Compare each score of this recap with its card in INPUT
    #[arg(long, value_name = "RECAP")]
    pub(crate) against: Option<OsString>,

    /// Write a copy of the input, or of the recap, with the figures put right that are wrong beyond doubt
    #[arg(long, value_name = "FILE")]
    pub(crate) corrected: Option<PathBuf>,

    /// Let the copy replace a file that exists
    #[arg(long, requires = "corrected")]
    pub(crate) force: bool,

    /// Take the marks and bare scores to be right, and blame only the totals and sums
    #[arg(long)]
    pub(crate) recompute: bool,

    #[command(flatten)]
    pub(crate) aliases: Aliases,

    #[command(flatten)]
    pub(crate) handicap: Handicap,

    /// Begin CSV with a byte-order mark, which Excel needs to show accents
    #[arg(long)]
    pub(crate) bom: bool,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Read {
    /// What to print
    #[arg(long, default_value = "sheet")]
    pub(crate) format: PlainFormat,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Init {
    /// Replace the file if it exists
    #[arg(long)]
    pub(crate) force: bool,

    #[command(flatten)]
    pub(crate) handicap: Handicap,

    #[command(flatten)]
    pub(crate) inputs: Inputs,
}

#[derive(Debug, Args)]
pub(crate) struct Play {
    /// The bowlers, in the order in which they bowl
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,

    /// Keep the games in this file after every ball, and resume from it
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,

    /// What to print: the board after every ball, or only the final records
    #[arg(long, default_value = "sheet")]
    pub(crate) format: PlainFormat,

    #[command(flatten)]
    pub(crate) streaks: Streaks,

    #[command(flatten)]
    pub(crate) common: Common,
}

#[derive(Debug, Args)]
pub(crate) struct Streaks {
    /// What to call a run of strikes
    #[arg(long, value_name = "NAMES", default_value = "classic")]
    streak_names: StreakNamesArg,
}

impl Streaks {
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
