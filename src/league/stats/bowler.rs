//! One bowler's games, or those of one date, month, team or source, added up.

use super::Stats;
use crate::league::handicap::BaseAverage;
use crate::notation::facts::given;
use crate::{Game, GameKind, HandicapRule};

/// What each bowler's games are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum By {
    /// Their day.
    Date,
    /// The month of their day.
    Month,
    /// The team that they were bowled for.
    Team,
    /// The input that they are in.
    Source,
}

impl By {
    pub(crate) fn needs_days(self) -> bool {
        matches!(self, Self::Date | Self::Month)
    }
}

/// One bowler's figures, over all games or over a group of them.
#[derive(Clone, Debug, Default)]
pub struct Bowler {
    name: String,
    pub(crate) kind: GameKind,
    pub(crate) stats: Stats,
    pub(crate) unfinished: u64,
    pub(crate) group: Option<Box<Group>>,
    /// The team in the settings, or else the team that the sheets give.
    pub(crate) team: Option<String>,
    pub(crate) entering_average: Option<u16>,
    /// How many games the bowler had bowled in the season by the end of these. It decides whether the entering
    /// average still applies.
    pub(crate) season_games: u64,
    /// The average of all the bowler's games, if these are only the games for one team or in one input.
    pub(crate) overall_average: Option<u16>,
    scores: Vec<u16>,
    /// Each day or date, and where its games begin in `scores`.
    dates: Vec<(String, usize)>,
    /// The number of the last game and the pins so far, while the games of one date are numbered 1, 2, 3 and so on.
    series_so_far: (u32, u32),
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) by: By,
    /// The day, month, team or source.
    pub(crate) label: String,
    pub(crate) to_date: Option<Stats>,
}

impl Bowler {
    pub(crate) fn new(name: &str, kind: GameKind) -> Self {
        Self { name: name.to_owned(), kind, ..Self::default() }
    }

    /// The kind of game. A bowler has separate figures for each kind.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The average that the settings list for the start of the season.
    pub fn entering_average(&self) -> Option<u16> {
        self.entering_average
    }

    /// The average that the handicap comes from: the entering average, the bowler's overall one, or else that of
    /// `stats`. A Baker team has no handicap.
    pub(crate) fn base_average(&self, rule: HandicapRule, stats: &Stats) -> Option<BaseAverage> {
        rule.base(self.entering_average, self.overall_average.or(stats.average()), self.season_games)
            .filter(|_| self.kind != GameKind::Baker)
    }

    pub(crate) fn handicap(&self, rule: HandicapRule, stats: &Stats) -> Option<i32> {
        rule.of(self.base_average(rule, stats)?.pins())
    }

    /// The name as a table shows it, with any kind that is not standard.
    pub(crate) fn title(&self) -> String {
        let kind = self.kind.unusual().map(|kind| format!(" ({kind})")).unwrap_or_default();
        format!("{}{kind}", self.name().unwrap_or("(no name)"))
    }

    /// Counts a game that was bowled. Those that are numbered from 1 on one date are a series.
    pub(crate) fn count(&mut self, score: u16, marks: Option<&Game>, date: &str, number: &str) {
        if marks.is_none_or(|game| self.stats.add(game).is_err()) {
            self.stats.add_score(score);
        }
        if self.dates.last().is_none_or(|(last, _)| last != date) {
            self.dates.push((date.to_owned(), self.scores.len()));
            self.series_so_far = (0, 0);
        }
        self.scores.push(score);
        let number = number.trim_end_matches(".0").parse().ok().filter(|_| !date.is_empty());
        self.series_so_far = match (number, self.series_so_far) {
            (Some(1), _) => (1, score.into()),
            (Some(number), (last @ 1.., pins)) if number == last + 1 => {
                (number, pins.saturating_add(score.into()))
            }
            _ => (0, 0),
        };
        self.stats.add_series((self.series_so_far.0 > 1).then_some(self.series_so_far.1));
    }

    /// Each game's date and score, in the order in which they were counted.
    pub(crate) fn games(&self) -> impl Iterator<Item = (&str, u16)> {
        let ends = self.dates.iter().skip(1).map(|(_, start)| *start).chain([self.scores.len()]);
        self.dates.iter().zip(ends).flat_map(|((date, start), end)| {
            self.scores[*start..end].iter().map(move |&score| (date.as_str(), score))
        })
    }

    /// The name, or `None` for all the games that have none.
    pub fn name(&self) -> Option<&str> {
        given(&self.name)
    }

    /// The day, month, team or source of these games, if they are grouped and have one.
    pub fn group(&self) -> Option<&str> {
        given(&self.group.as_ref()?.label)
    }

    /// The figures of the finished games.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// By date or by month, the games, pinfall and average of this group and all of the bowler's before it.
    pub fn to_date(&self) -> Option<&Stats> {
        self.group.as_ref()?.to_date.as_ref()
    }

    /// How many games were left out for being unfinished.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }
}
