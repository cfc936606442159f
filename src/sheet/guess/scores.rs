//! `scores`: a recap or a log, which has each game's score and no marks.
//!
//! Scores cannot check themselves as marks do. So under an unknown header, numbers are scores only with evidence.

use super::block::{Block, is_half};
use super::labels::is_a_name;
use super::sketch::Sketch;
use crate::sheet::keywords::Term;
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, PERFECT, is_score, pins, value};
use crate::sheet::read::Support;
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::column_heading::{Heading, occasion};

/// The most columns whose sum is tried. No league bowls more games in a night.
const MOST_GAMES_ADDED: usize = 12;

pub(super) fn sketch<'a>(block: &'a Block<'a>) -> Option<Sketch<'a>> {
    let mut sketch = Sketch::new(block, Support::NONE);
    // `R1` is a round where it is over scores, and frames that hold only their pins have no balls to read.
    let has_marks = |column: usize| match block.heading(column) {
        Heading::Roll(_) => !block.could_be_scores(column),
        Heading::Frame(_) => !block.column(column).all(|text| matches!(value(text), Some(..=10))),
        heading => matches!(heading, Heading::Ball { .. } | Heading::FrameNumber),
    };
    if (0..block.width()).any(has_marks) {
        return None;
    }
    // Each way of finding the games is tried only if those before it found none.
    let _ = sketch.add_numbered_games()
        || sketch.add_bowlers()
        || sketch.add_games_of_a_sum()
        || sketch.add_one_score();
    sketch.add_other_kinds();
    sketch.has(ColumnRole::Score).then_some(sketch)
}

/// Whether a column has at least one game's score. Only small numbers means pins or points, and only large ones
/// means sums.
fn has_a_score(block: &Block<'_>, column: usize) -> bool {
    block.column(column).any(|text| {
        matches!(value(text), Some(11..=PERFECT)) || matches!(pins(text), Some(LEAST_HIGH_SCORE..=PERFECT))
    })
}

impl Sketch<'_> {
    /// Columns such as `Game 1`, `R1`, `Spiel 1` or a date, or `Score` several times running.
    fn add_numbered_games(&mut self) -> bool {
        let block = self.block;
        let games = numbered_games(block, &self.all_free());
        // Under weeks, small numbers are points.
        let holds_scores = |&(column, _): &(usize, u32)| match occasion(block.header.text(column)) {
            Some(_) => block.could_be_scores(column),
            None => has_a_score(block, column),
        };
        if !games.iter().any(holds_scores) {
            return false;
        }
        let is_backwards = games.is_sorted_by(|a, b| a.1 > b.1) && games.len() > 1;
        let mut before: &[(usize, u32)] = &[];
        for run in games.chunk_by(|a, b| is_backwards || a.1 < b.1) {
            if repeats_with_handicap(block, before, run) {
                continue;
            }
            for &(column, number) in run {
                let described = self.set_game(column, ColumnRole::Score);
                described.game = described.game.or(is_backwards.then_some(number));
            }
            before = run;
        }
        true
    }

    /// A column for each bowler, headed by the name, beside the number or the date of each game.
    fn add_bowlers(&mut self) -> bool {
        let block = self.block;
        let is_bowler = |column: &usize| is_a_name(block, *column) && block.could_be_scores(*column);
        let bowlers: Vec<usize> = self.all_free().into_iter().filter(is_bowler).collect();
        let has_games = block.header.has(Heading::Game(None)) || self.date_column().is_some();
        if bowlers.len() < 2 || !has_games || self.could_have_names() {
            return false;
        }
        for &column in &bowlers {
            self.set(column, ColumnRole::Score).name = Some(block.header.text(column).to_owned());
        }
        let is_team = |column: &usize| {
            matches!(block.heading(*column), Heading::Team | Heading::Total | Heading::Scratch)
                && block.is_mostly(*column, is_score)
        };
        if let Some(column) = self.free(bowlers[bowlers.len() - 1]..block.width()).into_iter().find(is_team) {
            self.set(column, ColumnRole::TeamTotal);
        }
        true
    }

    /// Neighbouring columns under unknown headers, if in most rows the next column is their sum.
    fn add_games_of_a_sum(&mut self) -> bool {
        let block = self.block;
        // A handicap and a score add up too, but few handicaps pass 100.
        let could_be_game = |column: &usize| {
            block.heading(*column).is_unknown()
                && block.could_be_scores(*column)
                && block.column(*column).any(|text| pins(text) > Some(LEAST_HIGH_SCORE))
        };
        let free: Vec<usize> = self.all_free().into_iter().filter(could_be_game).collect();
        for &first in &free {
            let ends = (first + 2..=first + MOST_GAMES_ADDED).take_while(|end| free.contains(&(end - 1)));
            let adds_up = |&end: &usize| {
                let sum =
                    |row: CutRow<'_>| (first..end).filter_map(|column| pins(row.text(column))).sum::<i32>();
                is_half(block.rows().filter_map(|row| Some(value(row.text(end))? == sum(row))))
            };
            if let Some(end) = ends.into_iter().find(adds_up).filter(|_| self.role(first).is_none()) {
                for column in first..end {
                    self.set(column, ColumnRole::Score);
                }
            }
        }
        self.has(ColumnRole::Score)
    }

    /// One column such as `Score`, and the same header again after each other column of names.
    fn add_one_score(&mut self) -> bool {
        let (block, header) = (self.block, self.block.header);
        let headings = [Heading::Scratch, Heading::Total, Heading::Pins, Heading::Game(None)];
        let Some(first) = headings.into_iter().find_map(|heading| self.find(0..block.width(), heading))
        else {
            return false;
        };
        // A column that is mostly past 300 is the pinfall of standings.
        let are_games = is_half(
            block.column(first).filter_map(value).filter(|&pins| pins > 0).map(|pins| pins <= PERFECT),
        );
        if !(are_games || block.could_be_scores(first)) || !has_a_score(block, first) {
            return false;
        }
        let is_other_side = |column: &usize| {
            header.text(*column) == header.text(first) && block.is_mostly(column - 1, is_wordy)
        };
        for column in [first].into_iter().chain((first + 1..block.width()).filter(is_other_side)) {
            self.set(column, ColumnRole::Score);
        }
        true
    }
}

/// The columns of games, and their numbers.
fn numbered_games(block: &Block<'_>, free: &[usize]) -> Vec<(usize, u32)> {
    let header = block.header;
    let numbered = |number: &dyn Fn(usize) -> Option<u32>| -> Vec<(usize, u32)> {
        free.iter().filter_map(|&column| Some((column, number(column)?))).collect()
    };
    let by_words = numbered(&|column| match header.heading(column) {
        Heading::Game(Some(number)) | Heading::ScoreAt(number) | Heading::Roll(number) => Some(number),
        _ => None,
    });
    let by_numbers = numbered(&|column| match header.heading(column) {
        Heading::Numbered { number, second: None, .. } if block.is_mostly(column, is_score) => Some(number),
        _ => None,
    });
    let counts_up = |pair: &[(usize, u32)]| pair[1].1 == 1 || pair[1].1.checked_sub(1) == Some(pair[0].1);
    let is_repeated = |column: &usize| {
        let neighbours = [column.wrapping_sub(1), column + 1].map(|other| header.text(other));
        matches!(Term::of(header.text(*column)), Some(Term::Score | Term::Game | Term::Pins))
            && neighbours.contains(&header.text(*column))
    };
    match by_numbers[..] {
        _ if !by_words.is_empty() => by_words,
        [(_, 1), _, ..] if by_numbers.windows(2).all(counts_up) => by_numbers,
        _ => free.iter().copied().filter(is_repeated).zip(1..).collect(),
    }
}

/// Whether, in most rows, these columns are the games before them again, each raised by the same number of pins.
fn repeats_with_handicap(block: &Block<'_>, before: &[(usize, u32)], run: &[(usize, u32)]) -> bool {
    let Some(&(last, _)) = before.last() else { return false };
    let has_names_between = (last + 1..run[0].0).any(|column| block.is_mostly(column, is_wordy));
    let is_even = |row: CutRow<'_>| {
        let rise = |(scratch, raised): (&(usize, u32), &(usize, u32))| {
            Some(value(row.text(raised.0))? - value(row.text(scratch.0))?)
        };
        let rises: Vec<i32> = before.iter().zip(run).filter_map(rise).collect();
        (rises.len() > 1).then(|| rises.iter().all(|&rise| rise == rises[0]))
    };
    !has_names_between && is_half(block.rows().filter_map(is_even))
}
