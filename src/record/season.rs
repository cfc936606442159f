//! The records of a season: each game as it is listed, and each bowler's figures.

use serde::Serialize;

#[cfg(feature = "sheet")]
use super::{AsText, GameDetails};
use crate::league::handicap::BaseAverage;
use crate::{Bowler, By, FrameFigures, HandicapRule, LeaveFigures, Rate};

/// The record of one game in the list of all.
#[cfg(feature = "sheet")]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedRecord<'a> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    worksheet: Option<&'a str>,
    line: u64,
    name: Option<&'a str>,
    team: Option<&'a str>,
    game: Option<&'a str>,
    date: Option<&'a str>,
    day: Option<AsText<crate::Day>>,
    score: Option<u16>,
    handicap: Option<i32>,
    notation: Option<AsText<&'a crate::Game>>,
    #[cfg_attr(feature = "typescript", ts(as = "crate::GameKind"))]
    kind: &'static str,
    #[cfg_attr(
        feature = "typescript",
        ts(type = r#""bowled" | "blind" | "marked" | "unfinished" | "refused" | "copy""#)
    )]
    status: &'static str,
    #[serde(flatten)]
    details: GameDetails<'a>,
}

#[cfg(feature = "sheet")]
impl<'a> From<crate::Listed<'a>> for ListedRecord<'a> {
    fn from(game: crate::Listed<'a>) -> Self {
        Self {
            source: game.source(),
            worksheet: game.worksheet(),
            line: game.line(),
            name: game.name(),
            team: game.team(),
            game: game.game_number(),
            date: game.date(),
            day: game.day().map(AsText),
            score: game.score(),
            handicap: game.handicap(),
            notation: game.marks().map(AsText),
            kind: game.kind().code(),
            status: game.status().code(),
            details: GameDetails::of_listed(&game),
        }
    }
}

/// The record of one frame in the list of all: that of its game, and its own keys.
#[cfg(feature = "sheet")]
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedFrameRecord<'a> {
    #[serde(flatten)]
    game: ListedRecord<'a>,
    frame: u8,
    marks: AsText<crate::Frame>,
    ball1: Option<u8>,
    ball2: Option<u8>,
    ball3: Option<u8>,
    running: Option<u16>,
    leave: Option<AsText<crate::Leave>>,
    split: bool,
}

#[cfg(feature = "sheet")]
impl<'a> From<crate::ListedFrame<'a>> for ListedFrameRecord<'a> {
    fn from(frame: crate::ListedFrame<'a>) -> Self {
        let [ball1, ball2, ball3] = frame.balls();
        Self {
            game: ListedRecord { name: frame.bowler, team: frame.team(), ..frame.game.into() },
            frame: frame.number,
            marks: AsText(frame.frame),
            ball1,
            ball2,
            ball3,
            running: frame.running,
            leave: frame.leave.map(AsText),
            split: frame.is_split,
        }
    }
}

/// The record of one bowler's statistics.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "BowlerFigures"))]
pub struct BowlerRecord<'a> {
    pub(super) name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = r#""no-tap" | "baker""#))]
    pub(super) kind: Option<&'static str>,
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub(super) group: Option<GroupRecord<'a>>,
    pub(super) games: u64,
    pub(super) pinfall: u64,
    pub(super) average: Option<u16>,
    pub(super) high: Option<u16>,
    pub(super) handicap: Option<i32>,
    pub(super) first_ball_average: Option<f64>,
    pub(super) clean_games: u64,
    pub(super) strikes: [u64; 2],
    pub(super) spares: [u64; 2],
    pub(super) single_pin_spares: [u64; 2],
    pub(super) splits: [u64; 2],
    pub(super) unfinished: u64,
    pub(super) high_series: Option<u32>,
    pub(super) games_with_marks: u64,
    pub(super) entering_average: Option<u16>,
    pub(super) handicap_from: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(super) to_date: Option<ToDate>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum GroupRecord<'a> {
    Date { day: Option<&'a str>, date: Option<&'a str> },
    Month { month: Option<&'a str> },
    Team { team: Option<&'a str> },
    Source { source: Option<&'a str> },
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct ToDate {
    pub(super) games: u64,
    pub(super) pinfall: u64,
    pub(super) average: Option<u16>,
    pub(super) handicap: Option<i32>,
    pub(super) handicap_from: Option<&'static str>,
}

impl<'a> BowlerRecord<'a> {
    /// With the handicap that this rule gives.
    pub fn new(bowler: &'a Bowler, rule: HandicapRule) -> Self {
        let stats = bowler.stats();
        let pair = |rate: Rate| [rate.made, rate.chances];
        Self {
            name: bowler.name(),
            kind: bowler.kind().unusual(),
            group: bowler.group.as_ref().map(|group| match (group.by, bowler.group()) {
                (By::Date, day) => {
                    GroupRecord::Date { day, date: bowler.games().next().map(|(date, _)| date) }
                }
                (By::Month, month) => GroupRecord::Month { month },
                (By::Team, team) => GroupRecord::Team { team },
                (By::Source, source) => GroupRecord::Source { source },
            }),
            games: stats.games(),
            pinfall: stats.pinfall(),
            average: stats.average(),
            high: stats.high(),
            handicap: bowler.handicap(rule, stats),
            first_ball_average: stats.first_ball_average().map(|average| (average * 100.0).round() / 100.0),
            clean_games: stats.clean_games(),
            strikes: pair(stats.strikes()),
            spares: pair(stats.spares()),
            single_pin_spares: pair(stats.single_pin_spares()),
            splits: pair(stats.splits()),
            unfinished: bowler.unfinished(),
            high_series: stats.high_series(),
            games_with_marks: stats.games_with_marks(),
            entering_average: bowler.entering_average(),
            handicap_from: bowler.base_average(rule, stats).map(BaseAverage::key),
            to_date: bowler.to_date().map(|all| ToDate {
                games: all.games(),
                pinfall: all.pinfall(),
                average: all.average(),
                handicap: bowler.handicap(rule, all),
                handicap_from: bowler.base_average(rule, all).map(BaseAverage::key),
            }),
        }
    }
}

/// The record of one bowler and one leave.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LeaveRecord<'a> {
    name: Option<&'a str>,
    pins: Vec<u8>,
    split: bool,
    made: u64,
    chances: u64,
}

impl<'a> From<&LeaveFigures<'a>> for LeaveRecord<'a> {
    fn from(&LeaveFigures { name, leave, spares: Rate { made, chances } }: &LeaveFigures<'a>) -> Self {
        Self { name, pins: leave.pins().collect(), split: leave.is_split(), made, chances }
    }
}

/// The record of one bowler's own frames.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FramesRecord<'a> {
    name: Option<&'a str>,
    frames: u64,
    strikes: [u64; 2],
    spares: [u64; 2],
}

impl<'a> From<&FrameFigures<'a>> for FramesRecord<'a> {
    fn from(figures: &FrameFigures<'a>) -> Self {
        let [strikes, spares] = [figures.strikes, figures.spares].map(|rate| [rate.made, rate.chances]);
        Self { name: figures.name, frames: figures.frames, strikes, spares }
    }
}
