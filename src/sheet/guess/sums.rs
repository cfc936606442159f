//! Finds the columns of totals, handicaps and series: by arithmetic first, and by their headers if that fails.

use std::cmp::Reverse;

use super::block::{Block, is_half};
use super::sketch::Sketch;
use crate::Error;
use crate::sheet::part::figure::{PERFECT, handicap, value};
use crate::sheet::read::table::games::{GameColumns, Holds};
use crate::sheet::read::table::groups::Group;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::column_heading::Heading;
use crate::sheet::text::kinds::kind_mentioned_in;

/// The most columns beside one bowler's games that are tried. Each try adds up the whole block.
const MOST_TRIED: usize = 64;

/// One game's score in each row of the block.
type GameScores = Vec<Option<i32>>;

/// What a column of sums may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SumKind {
    Series,
    /// The series, and the handicap for each game.
    WithHandicaps,
    /// The series, and a handicap that is for all of it.
    WithOneHandicap,
    Handicaps,
}

/// What one row would put in a column of sums.
#[derive(Clone, Copy)]
struct RowSample {
    pins: i32,
    games: i32,
    handicap: Option<i32>,
}

impl SumKind {
    const ALL: [Self; 4] = [Self::Series, Self::WithHandicaps, Self::WithOneHandicap, Self::Handicaps];

    fn of(self, RowSample { pins, games, handicap }: RowSample) -> Option<i32> {
        Some(match self {
            Self::Series => pins,
            Self::WithHandicaps => pins + games * handicap?,
            Self::WithOneHandicap => pins + handicap?,
            Self::Handicaps => games * handicap?,
        })
    }

    fn role(self) -> ColumnRole {
        match self {
            Self::Series => ColumnRole::Series,
            Self::WithHandicaps | Self::WithOneHandicap => ColumnRole::HandicapTotal,
            Self::Handicaps => ColumnRole::SeriesHandicap,
        }
    }
}

/// How far a column is from the expected value, in each row that has both.
fn misses(block: &Block<'_>, column: usize, expected: impl Iterator<Item = Option<i32>>) -> Vec<i32> {
    block
        .column(column)
        .zip(expected)
        .filter_map(|(text, expected)| Some((value(text)? - expected?).abs()))
        .collect()
}

fn mostly_hits(misses: &[i32]) -> bool {
    is_half(misses.iter().map(|&miss| miss == 0))
}

/// Each score with the handicap in this column added.
fn plus_handicap(block: &Block<'_>, scores: &GameScores, column: usize) -> GameScores {
    scores.iter().zip(block.column(column)).map(|(score, text)| Some((*score)? + handicap(text)?)).collect()
}

impl Sketch<'_> {
    pub(super) fn add_sums(&mut self) -> Result<(), Error> {
        let mut groups = self.groups()?;
        // Scores of another kind share their bowler's columns, and are in no sum.
        groups.dedup_by_key(|group| group.span.clone());
        for group in groups.iter().filter(|group| !group.games[0].runs_down) {
            let block = self.block;
            let scores: Vec<GameScores> = group
                .games
                .iter()
                .map(|game| block.rows().map(|row| game.score_in(row, block.options)).collect())
                .collect();
            if let [game] = &group.games[..] {
                self.add_sums_of_a_game(game, self.free(group.span.clone()), &scores[0]);
                if let Some(column) =
                    self.find(group.span.clone(), Heading::Series).filter(|_| !self.has_other_kinds(group))
                {
                    self.set(column, ColumnRole::Series);
                }
            } else {
                self.add_sums_of_each_game(group, &scores);
                self.add_sums_of_a_series(group, &scores);
            }
        }
        Ok(())
    }

    /// Whether the bowler has scores of another kind too, which a sum may or may not take in.
    fn has_other_kinds(&self, group: &Group) -> bool {
        let is_in_group = |column: usize| group.games.iter().any(|game| game.span().contains(&column));
        group.span.clone().any(|column| {
            !is_in_group(column)
                && kind_mentioned_in(self.block.header.text(column)).is_some()
                && self.block.could_be_scores(column)
        })
    }

    /// Finds one game's total, its handicap, and the two together, among some columns.
    fn add_sums_of_a_game(&mut self, game: &GameColumns, among: Vec<usize>, scores: &GameScores) {
        let block = self.block;
        let find = |heading| self.find(among.iter().copied(), heading);
        let may_be_total = |column: &usize| {
            block.heading(*column).is_unknown()
                || matches!(block.heading(*column), Heading::Pins | Heading::Running)
        };
        let is_total = |column: &usize| mostly_hits(&misses(block, *column, scores.iter().copied()));
        let by_content = || among.iter().copied().filter(may_be_total).take(MOST_TRIED).find(is_total);
        let total =
            find(Heading::Scratch).or(find(Heading::Total)).or_else(by_content).or(find(Heading::Pins));
        let total = total.filter(|_| !matches!(game.holds, Holds::Score | Holds::TeamTotal));
        let given = (0..block.width()).find(|&column| self.role(column) == Some(ColumnRole::Handicap));
        let handicap = find(Heading::Handicap).or(given);
        let mut sum = among
            .iter()
            .copied()
            .rfind(|&column| block.heading(column) == Heading::Total && Some(column) != total);
        if let (Some(total), Some(handicap), None) = (total, handicap, sum) {
            // The only total has the handicap in it, if that brings it nearer the marks.
            let distance = |expected: &GameScores| {
                misses(block, total, expected.iter().copied()).into_iter().sum::<i32>()
            };
            let includes_handicap = distance(&plus_handicap(block, scores, handicap)) < distance(scores);
            sum = (includes_handicap && block.heading(total) != Heading::Scratch).then_some(total);
        }
        let roles = [
            (sum.filter(|_| handicap.is_some()), ColumnRole::HandicapTotal),
            (total, ColumnRole::Total),
            (handicap, ColumnRole::Handicap),
        ];
        for (column, role) in roles {
            if let Some(column) = column {
                self.set(column, role);
            }
        }
    }

    /// Finds each game's own sums. If the first game is followed by such columns, every game is.
    fn add_sums_of_each_game(&mut self, group: &Group, scores: &[GameScores]) {
        for (nth, game) in group.games.iter().enumerate() {
            let numbered = self.find(group.span.clone(), Heading::ScoreAt(nth as u32 + 1));
            if let Some(column) = numbered.filter(|_| matches!(game.holds, Holds::WholeGame { .. })) {
                self.set(column, ColumnRole::Total);
                continue;
            }
            let end = group.games.get(nth + 1).map_or(group.span.end, |next| next.span().start);
            let mut after = self.free(game.span().end..end);
            let first_gap = group.games[0].span().end..group.games[1].span().start;
            after
                .truncate(first_gap.filter(|&column| self.role(column) != Some(ColumnRole::Running)).count());
            self.add_sums_of_a_game(game, after, &scores[nth]);
        }
    }

    fn add_sums_of_a_series(&mut self, group: &Group, scores: &[GameScores]) {
        let block = self.block;
        let has = |sketch: &Self, role| group.span.clone().find(|&column| sketch.role(column) == Some(role));
        let game_totals =
            group.span.clone().filter(|&column| self.role(column) == Some(ColumnRole::HandicapTotal)).count();
        let handicap = has(self, ColumnRole::Handicap).or(self.find(group.span.clone(), Heading::Handicap));
        let samples = samples(block, scores, handicap);
        let last_game = group.games.iter().map(|game| game.span().end).max().unwrap_or(0);
        let mut open: Vec<SumKind> = SumKind::ALL.to_vec();
        open.retain(|sum| {
            has(self, sum.role()).is_none() || (sum.role() == ColumnRole::HandicapTotal && game_totals > 1)
        });
        let mut handicap_role = ColumnRole::Handicap;
        for column in self
            .free(group.span.clone())
            .into_iter()
            .filter(|&column| Some(column) != handicap)
            .take(MOST_TRIED)
        {
            let heading = block.heading(column);
            let is_worded = heading.is_sum() || heading == Heading::Handicap;
            let may_be_sum = is_worded || (column >= last_game && heading.is_unknown());
            let by_words =
                || by_words(block, column, &samples, &open).filter(|_| !self.has_other_kinds(group));
            if let Some(sum) =
                may_be_sum.then(|| by_arithmetic(block, column, &samples, &open).or_else(by_words)).flatten()
            {
                self.set(column, sum.role());
                open.retain(|other| other.role() != sum.role());
                if sum == SumKind::WithOneHandicap {
                    handicap_role = ColumnRole::SeriesHandicap;
                    open.retain(|other| *other != SumKind::Handicaps);
                }
            }
        }
        if let Some(column) = handicap {
            self.set(column, handicap_role);
            self.add_games_with_handicap(group, scores, column);
        }
    }

    /// A column for each game that is its score and the handicap.
    fn add_games_with_handicap(&mut self, group: &Group, scores: &[GameScores], handicap: usize) {
        let (block, mut free) = (self.block, self.free(group.span.clone()).into_iter().take(MOST_TRIED));
        let with_handicap = |scores: &GameScores| {
            let expected = plus_handicap(block, scores, handicap);
            free.find(|&column| mostly_hits(&misses(block, column, expected.iter().copied())))
        };
        for column in scores.iter().map(with_handicap).collect::<Option<Vec<usize>>>().unwrap_or_default() {
            self.set(column, ColumnRole::HandicapTotal);
        }
    }
}

/// The sample of each row that has games, and is not itself a team's sum.
fn samples(block: &Block<'_>, scores: &[GameScores], handicaps: Option<usize>) -> Vec<Option<RowSample>> {
    let sample = |(nth, text): (usize, &str)| {
        let games = || scores.iter().filter_map(|game| game[nth]);
        let is_bowler = games().max().is_some_and(|highest| highest <= PERFECT);
        is_bowler.then(|| RowSample {
            pins: games().sum(),
            games: games().count() as i32,
            handicap: handicap(text),
        })
    };
    block.rows().map(|row| row.text_if(handicaps)).enumerate().map(sample).collect()
}

fn misses_as(sum: SumKind, block: &Block<'_>, column: usize, samples: &[Option<RowSample>]) -> Vec<i32> {
    misses(block, column, samples.iter().map(|sample| sum.of((*sample)?)))
}

/// The meaning that most rows confirm.
fn by_arithmetic(
    block: &Block<'_>,
    column: usize,
    samples: &[Option<RowSample>],
    open: &[SumKind],
) -> Option<SumKind> {
    let tried = open.iter().map(|&sum| (sum, misses_as(sum, block, column, samples)));
    let fit = |misses: &[i32]| {
        (Reverse(misses.iter().filter(|&&miss| miss == 0).count()), misses.iter().sum::<i32>())
    };
    tried.filter(|(_, misses)| mostly_hits(misses)).min_by_key(|(_, misses)| fit(misses)).map(|(sum, _)| sum)
}

/// The meaning of a column that is headed as a sum, and is wrong in most rows. Beside a handicap, `Total` is the nearest.
fn by_words(
    block: &Block<'_>,
    column: usize,
    samples: &[Option<RowSample>],
    open: &[SumKind],
) -> Option<SumKind> {
    let has_handicaps = samples.iter().flatten().any(|sample| sample.handicap.is_some());
    let mut open = open.iter().copied();
    match block.heading(column) {
        Heading::Total if has_handicaps => {
            open.min_by_key(|&sum| misses_as(sum, block, column, samples).into_iter().sum::<i32>())
        }
        Heading::Series | Heading::Scratch | Heading::Total => open.find(|sum| *sum != SumKind::Handicaps),
        Heading::Handicap => open.find(|sum| *sum == SumKind::Handicaps),
        _ => None,
    }
}
