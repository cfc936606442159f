//! Decides from its figures whether a row is a bowler's or a sum, where its label is not enough.
//!
//! A sum may be labelled with a team's name or a word of another language, and a bowler may be called `Kim Sum`.

use std::collections::HashMap;

use super::reading::pins_by_label;
use super::rows::RecapRow;
use crate::sheet::keywords::{Term, is_all_terms, terms};
use crate::sheet::part::figure::{PERFECT, USUAL_SCORES};
use crate::sheet::part::item::RowKind;
use crate::sheet::part::slot::{Extent, Pins};

/// A row that is not labelled as a sum is compared with at most this many bowlers above it. Few teams have more.
const MAX_TEAM_SIZE: usize = 8;

/// One game may equal the games above it by chance, so a bowler's row needs this many signs of being a sum.
const MIN_SIGNS_OF_A_SUM: usize = 2;

const EQUALS_ROWS_ABOVE: &str = "this row was read as a total, because it equals the rows above it added up";
const LABELLED_AS_SUM: &str =
    "this row was read as a total because of its label, but it could be a bowler's scores";
const LABELLED_AS_NO_SCORES: &str =
    "this row was not counted because of its label, but it could be a bowler's scores";
const EQUALS_GAMES_ABOVE: &str =
    "this was not counted as a game, because it equals the bowler's games above it added up";

/// Corrects the kind of each row, and gives a reason to each row whose kind is uncertain.
pub(super) fn classify(rows: &mut [RecapRow]) {
    set_aside_bowlers_totals(rows);
    drop_repeated_scratch_series(rows);
    for place in 0..rows.len() {
        if let Some((kind, doubt)) = RowInContext::new(rows, place).new_kind() {
            rows[place].owner.kind = kind;
            rows[place].doubt = doubt;
        }
    }
}

/// A row, and what the rows around it show.
struct RowInContext<'a> {
    row: &'a RecapRow,
    label: &'a str,
    /// The index and the pins of each of its games.
    scores: Vec<(usize, i32)>,
    /// The bowlers directly above it, nearest first.
    above: Vec<&'a RecapRow>,
    /// Whether the very next line is a bowler of the same team. A total is seldom in the middle of its team.
    has_teammate_below: bool,
}

impl<'a> RowInContext<'a> {
    fn new(rows: &'a [RecapRow], place: usize) -> Self {
        let row = &rows[place];
        let is_bowler = |other: &&RecapRow| other.owner.kind == RowKind::Bowler && other.side == row.side;
        let has_teammate_below = rows.get(place + 1).filter(is_bowler).is_some_and(|next| {
            next.owner.line == row.last_line + 1 && next.owner.facts.team == row.owner.facts.team
        });
        Self {
            row,
            label: &row.owner.name,
            scores: (0..row.width).filter_map(|game| Some((game, row.score(game)?))).collect(),
            above: rows[..place].iter().rev().take(MAX_TEAM_SIZE).take_while(is_bowler).collect(),
            has_teammate_below,
        }
    }

    /// The row's kind and the reason to doubt it, or `None` if the row is plainly what it was read as.
    fn new_kind(&self) -> Option<(RowKind, Option<&'static str>)> {
        match self.row.owner.kind {
            RowKind::Bowler if !self.looks_like_a_sum() => None,
            RowKind::Bowler if !self.could_be_bowled() || !self.has_bowlers_name() => {
                Some((RowKind::Sum, None))
            }
            RowKind::Bowler if self.has_teammate_below => None,
            RowKind::Bowler => Some((RowKind::Sum, Some(EQUALS_ROWS_ABOVE))),
            RowKind::Sum if !self.could_be_bowled() || self.games_that_add_up() > 0 => None,
            RowKind::Sum if self.is_a_name_among_bowlers() => Some((RowKind::Bowler, None)),
            RowKind::Sum if self.is_unexplained_by_rows_above() && self.label_could_be_a_name() => {
                Some((RowKind::Sum, Some(LABELLED_AS_SUM)))
            }
            RowKind::Aside
                if self.could_be_bowled() && !self.label.contains(' ') && !self.summarises_rows_above() =>
            {
                Some((RowKind::Aside, Some(LABELLED_AS_NO_SCORES)))
            }
            _ => None,
        }
    }

    /// The scores in one game of the nearest `count` bowlers above.
    fn scores_above(&self, count: usize, game: usize) -> impl Iterator<Item = i32> {
        self.above[..count].iter().filter_map(move |above| above.score(game))
    }

    fn sum_above(&self, count: usize, game: usize) -> i32 {
        self.scores_above(count, game).sum()
    }

    /// How many of its games equal the bowlers above added up, for the number of bowlers that fits best.
    fn games_that_add_up(&self) -> usize {
        let matches = |count: usize| {
            self.scores
                .iter()
                .filter(|&&(game, pins)| pins > 0 && pins == self.sum_above(count, game))
                .count()
        };
        (2..=self.above.len()).map(matches).max().unwrap_or(0)
    }

    fn looks_like_a_sum(&self) -> bool {
        let are_all_too_high = self.scores.iter().all(|&(_, pins)| pins > PERFECT);
        self.row.cards.is_empty()
            && self.games_that_add_up() + usize::from(are_all_too_high) >= MIN_SIGNS_OF_A_SUM
    }

    fn could_be_bowled(&self) -> bool {
        self.scores.len() > 1 && self.scores.iter().all(|(_, pins)| USUAL_SCORES.contains(pins))
    }

    /// Whether its label is a word that is not the team's name.
    fn has_bowlers_name(&self) -> bool {
        self.label.starts_with(char::is_alphabetic)
            && self.label != self.row.owner.facts.team
            && self.above.first().is_none_or(|above| above.owner.facts.team != self.label)
    }

    /// Whether it is labelled like `Kim Sum`, and is not where a total would be.
    fn is_a_name_among_bowlers(&self) -> bool {
        let is_capitalised = self.label.split(' ').all(|word| word.starts_with(char::is_uppercase));
        let is_at_end_of_team = !self.has_teammate_below && !self.above.is_empty();
        is_capitalised && !is_all_terms(self.label) && !is_at_end_of_team
    }

    fn label_could_be_a_name(&self) -> bool {
        let is_phrase_of_keywords = self.label.contains(' ') && is_all_terms(self.label);
        !is_phrase_of_keywords && !terms(self.label).any(|term| term == Term::Handicap)
    }

    /// Whether it has bowlers of several games above it, and is not their sum plus a handicap.
    fn is_unexplained_by_rows_above(&self) -> bool {
        self.above.first().is_some_and(|above| above.width > 1)
            && !(1..=self.above.len()).any(|count| self.is_sum_plus_handicap(count))
    }

    /// Whether each game differs from the sum of the nearest `count` bowlers by the same amount.
    fn is_sum_plus_handicap(&self, count: usize) -> bool {
        let extra = |&(game, pins): &(usize, i32)| pins - self.sum_above(count, game);
        self.scores.iter().all(|score| extra(score) == extra(&self.scores[0]))
    }

    /// Whether each game is the average of the bowlers above, or is one of their scores, as a high game is.
    fn summarises_rows_above(&self) -> bool {
        self.scores.iter().all(|&(game, pins)| {
            let scores = || self.scores_above(self.above.len(), game);
            let count = scores().count() as i32;
            let is_average = count > 0 && (scores().sum::<i32>() - pins * count).abs() <= count;
            is_average || scores().any(|other| other == pins)
        })
    }
}

/// League programs print a team's scratch series a second time, in the column of totals with handicap.
fn drop_repeated_scratch_series(rows: &mut [RecapRow]) {
    for row in rows.iter_mut().filter(|row| row.is_sum() && pins_by_label(row) == [Pins::Scratch]) {
        let series = row.figures.iter().find(|figure| figure.slot == (Extent::Series, Pins::Scratch));
        let repeated = ((Extent::Series, Pins::Total), series.and_then(|series| series.value));
        row.figures.retain(|figure| (figure.slot, figure.value) != repeated);
    }
}

/// Under a heading, `Ann 291` after `Ann 150` and `Ann 141` is more likely to be her total than a third game.
fn set_aside_bowlers_totals(rows: &mut [RecapRow]) {
    // The number of games and the pins of each bowler since their last total.
    let mut so_far: HashMap<&str, (usize, i32)> = HashMap::new();
    let mut totals: Vec<usize> = Vec::new();
    let mut last_line = 0;
    for (place, row) in rows.iter().enumerate() {
        let follows_gap = row.owner.line > last_line + 1;
        let follows_total = totals.last().is_some_and(|last| last + 1 == place);
        last_line = row.last_line;
        let is_one_score = row.owner.kind == RowKind::Bowler && row.width == 1 && row.cards.is_empty();
        let Some(pins) = row.score(0).filter(|_| is_one_score && !row.owner.name.is_empty()) else {
            continue;
        };
        let (games, sum) = so_far.entry(&row.owner.name).or_default();
        let equals_games_above = *games > 1 && *sum == pins;
        if equals_games_above && (follows_gap || follows_total) {
            totals.push(place);
            *games = 0;
            *sum = 0;
        } else {
            *games += 1;
            *sum = sum.saturating_add(pins);
        }
    }
    for place in totals {
        rows[place].owner.kind = RowKind::Aside;
        rows[place].doubt = Some(EQUALS_GAMES_ABOVE);
    }
}
