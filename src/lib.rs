//! Reads, scores and checks ten-pin bowling scoresheets, and never gives a wrong result in silence.
//!
//! Most programs need only two types: [`Game`] and [`Card`].
//!
//! # [`Game`]: the balls and their score
//!
//! A game is bowled ball by ball, or parsed from notation. Both go through the same rules.
//!
//! ```
//! use tenpin::Game;
//!
//! let game: Game = "X 5/ 9-".parse()?;
//! assert_eq!(game.rolls().collect::<Vec<_>>(), [10, 5, 5, 9, 0]);
//! assert_eq!(game.running_totals().collect::<Vec<_>>(), [20, 39, 48]);
//! assert_eq!(Game::from_rolls([10, 5, 5, 9, 0])?.to_string(), "X 5/ 9-");
//!
//! let error = "X 7/ 78 X".parse::<Game>().unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "Pin count exceeds pins on the lane (frame 3, ball 2: only 3 pins were standing)"
//! );
//! # Ok::<(), tenpin::Error>(())
//! ```
//!
//! # [`Card`]: a game as somebody wrote it down
//!
//! A card has a name, written totals and perhaps mistakes. Checking it says where it went wrong.
//!
//! ```
//! use tenpin::{Card, Options};
//!
//! let card = Card::parse("Ann: X 7/ 9- X -8 8/ -6 X X X81 = 176", Options::new());
//! assert_eq!((card.name(), card.score()?), (Some("Ann"), 167));
//! assert_eq!(card.check().findings()[0].code(), "wrong-game-total");
//! # Ok::<(), tenpin::Error>(())
//! ```
//!
//! # Everything else
//!
//! | To | Use | Feature |
//! |---|---|---|
//! | read and check one frame, as a keypad does | [`Frame::parse`] | |
//! | see the shape of each frame as it was written, with its place | [`Card::written`], [`Shape`] | |
//! | work out averages and handicaps | [`Stats`] | |
//! | group games by bowler | `Roster` | `roster` |
//! | see the pins left standing, or score no-tap | [`Card::leaves`], [`NoTap`] | |
//! | keep score for bowlers taking turns | [`Board`] | |
//! | find the cards in text, grids, CSV and JSON | `Sheet` | `sheet` |
//! | see how each line was read, or overrule it | `Hints` | `sheet` |
//! | check series, team totals and handicaps, and correct them | `Hints::recaps`, `corrections`, `corrected_copy` | `sheet` |
//! | list a season's games once each, and group them by date or team | `Logbook` | `sheet` |
//! | apply a league's `tenpin.toml`: its bowlers, handicaps and tables | `Settings` | `settings` |
//! | read xlsx, xls and ods too | `Sheet` | `xlsx` |
//! | draw cards and errors | `render` | `render` |
//! | write the JSON records of the program | `record` | `serde` |
//! | write its CSV tables | `record::Csv` | `csv` |
//!
//! The default features are all of these and `cli`, the program. With `default-features = false` the crate
//! depends on nom and thiserror alone. The library opens no file and prints nothing.

// Some helpers of the grammar and the game are used only by `sheet`, `render` or `csv`.
#![cfg_attr(not(all(feature = "sheet", feature = "csv")), allow(dead_code))]

mod board;
mod card;
mod check;
mod error;
mod game;
#[cfg(feature = "sheet")]
mod input;
mod league;
mod notation;
mod options;
#[cfg(feature = "serde")]
pub mod record;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "settings")]
mod settings;
#[cfg(feature = "sheet")]
mod sheet;

pub use board::Board;
pub use card::finding::{Correction, Finding, FindingKind};
pub use card::{Card, Left};
pub use check::{Audit, Summary, Verdict};
pub use error::{Error, ErrorKind};
pub use game::{Ball, Frame, Game, Leave, NoTap, Scoring, Sum};
#[cfg(feature = "sheet")]
pub use input::{Hints, Sheet, corrected_copy, corrections, excerpt, transcript};
pub use league::handicap::HandicapRule;
#[cfg(feature = "sheet")]
pub use league::logbook::{DateOrder, Day, Games, Listed, ListedFrame, Logbook};
#[cfg(feature = "roster")]
pub use league::members::Member;
#[cfg(feature = "sheet")]
pub use league::roll_call::RollCall;
#[cfg(feature = "roster")]
pub use league::stats::Roster;
#[cfg(feature = "sheet")]
pub use league::stats::Sort;
pub use league::stats::{Bowler, By, Feat, FrameFigures, LeaveFigures, Rate, Stats, StreakNames};
pub use notation::facts::{GameKind, Status};
pub use notation::syntax::{Mark, Shape, WrittenFrame, WrittenLine, WrittenMark};
pub use options::{Options, Reading};
#[cfg(feature = "settings")]
pub use settings::{HandicapSettings, Settings, SettingsDraft};
#[cfg(feature = "sheet")]
pub use sheet::part::{Account, Part, Recap, Role, Tally};
#[cfg(feature = "sheet")]
pub use sheet::table::{Column, ColumnRole, Table};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
