//! `down`: a table with a row for each frame, or for each ball.

use std::ops::RangeInclusive;

use super::block::Block;
use super::sketch::Sketch;
use crate::notation::lexer::whole_figure;
use crate::sheet::keywords::Label;
use crate::sheet::read::Support;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{is_ball, is_frame, number};
use crate::sheet::text::column_heading::Heading;

/// The most columns that are tried for the marks, and for the totals. Each try reads the whole block.
const MOST_TRIED: usize = 4;

/// A table with more columns than this has its frames across the page.
const WIDEST: usize = 64;

/// In a table this narrow, such as a name, a game and a ball, small numbers could be little else than balls.
const NARROW: usize = 3;

/// The highest number in a column that counts a game's frames, a frame's balls, or a game's balls.
const FRAMES: RangeInclusive<u32> = 9..=12;
const BALLS_OF_A_FRAME: RangeInclusive<u32> = 2..=3;
const BALLS_OF_A_GAME: RangeInclusive<u32> = 4..=21;

pub(super) fn sketches<'a>(block: &'a Block<'a>) -> Vec<Sketch<'a>> {
    let header = block.header;
    // `Ann⇥n/a` above more of Ann's rows is one of them, and no header.
    let is_a_row = header.known() == 0 && block.column(0).any(|text| text == header.text(0));
    if is_a_row || header.has(Heading::Frame(3)) || header.width() > WIDEST {
        return Vec::new();
    }
    let mut counted = Sketch::new(block, Support::CONTENT);
    counted.add_counters();
    let mut all = Vec::new();
    for (columns, role) in counted.columns_of_marks() {
        let mut sketch = counted.clone();
        sketch.support = counted.support_for(&columns);
        let is_in_order = columns.is_sorted();
        for (column, ball) in columns.into_iter().zip(1..) {
            sketch.set(column, role).ball = (!is_in_order).then_some(ball);
        }
        all.extend(sketch.with_totals());
    }
    all
}

/// Whether a column counts up from 1 and starts again, reaching a number in `highest`. One row in ten may be astray.
fn counts(block: &Block<'_>, column: usize, highest: RangeInclusive<u32>, may_repeat: bool) -> bool {
    let numbers: Vec<u32> = block.column(column).filter_map(number).collect();
    let is_step = |pair: &&[u32]| {
        pair[1] == 1 || pair[1].checked_sub(1) == Some(pair[0]) || (may_repeat && pair[1] == pair[0])
    };
    let is_regular = 10 * (numbers.windows(2).filter(is_step).count() + 1) >= 9 * numbers.len();
    let starts_at_one = numbers.first() == Some(&1) && !numbers.contains(&0);
    starts_at_one && is_regular && numbers.iter().max().is_some_and(|most| highest.contains(most))
}

impl<'a> Sketch<'a> {
    /// Finds the columns that number the frames and the balls.
    pub(super) fn add_counters(&mut self) {
        let (block, header) = (self.block, self.block.header);
        let is_frame_number =
            |text: &str| number(text).is_some() || matches!(Label::of(text), Label::Sums | Label::Totals);
        let headed =
            header.columns(Heading::FrameNumber).find(|&column| block.is_mostly(column, is_frame_number));
        let counting = || {
            self.all_free()
                .into_iter()
                .find(|&column| block.heading(column).is_unknown() && counts(block, column, FRAMES, true))
        };
        if let Some(column) = headed.or_else(counting).filter(|_| !self.has(ColumnRole::FrameNumber)) {
            // A program may count from 0.
            self.set(column, ColumnRole::FrameNumber).first =
                (block.column(column).next() == Some("0")).then_some(0);
        }
        let has_pins = header.has(Heading::Pins) || header.has(Heading::Total);
        for column in self.all_free() {
            let is_headed = block.heading(column) == Heading::BallNumber;
            let counts_balls = (is_headed || block.heading(column).is_unknown())
                && counts(block, column, BALLS_OF_A_FRAME, false);
            let has_only_strikes = is_headed && has_pins && block.column(column).all(|text| text == "1");
            if (counts_balls || has_only_strikes) && !self.has(ColumnRole::BallNumber) {
                self.set(column, ColumnRole::BallNumber);
            } else if is_headed && counts(block, column, BALLS_OF_A_GAME, false) {
                self.set(column, ColumnRole::Ignore);
            }
        }
    }

    /// Each set of columns that could hold the marks, and their role.
    fn columns_of_marks(&self) -> Vec<(Vec<usize>, ColumnRole)> {
        let (block, header) = (self.block, self.block.header);
        if header.has(Heading::Roll(1)) && header.has(Heading::Roll(2)) && !header.has(Heading::Roll(4)) {
            let headings = [Heading::Roll(1), Heading::Roll(2), Heading::Roll(3), Heading::Frame(11)];
            return vec![(
                headings.into_iter().filter_map(|heading| header.columns(heading).next()).collect(),
                ColumnRole::Ball,
            )];
        }
        let may_hold_marks = |column: &usize| match block.heading(*column) {
            Heading::Pins | Heading::BallNumber | Heading::Total | Heading::Marks | Heading::Game(None) => {
                true
            }
            heading => heading.is_unknown(),
        };
        let free: Vec<usize> = self.all_free().into_iter().filter(may_hold_marks).collect();
        let holds_balls = |column: &usize| {
            block.heading(*column) != Heading::Game(None) && block.is_mostly(*column, is_ball)
        };
        let balls: Vec<usize> = free.iter().copied().filter(holds_balls).collect();
        let has_counter = self.has(ColumnRole::FrameNumber) || self.has(ColumnRole::BallNumber);
        let is_explained = |column: &&usize| {
            has_counter || header.width() <= NARROW || block.heading(**column) == Heading::Pins
        };
        let mut all: Vec<_> = balls
            .iter()
            .filter(is_explained)
            .take(MOST_TRIED)
            .map(|&column| (vec![column], ColumnRole::Ball))
            .collect();
        if self.has(ColumnRole::FrameNumber) && !self.has(ColumnRole::BallNumber) {
            let is_pair =
                |first: &&usize| block.heading(**first).is_unknown() && balls.contains(&(*first + 1));
            for &first in balls.iter().filter(is_pair).take(MOST_TRIED) {
                let has_third = free.contains(&(first + 2)) && block.filled(first + 2).all(is_ball);
                all.push((vec![first, first + 1], ColumnRole::Ball));
                all.extend(has_third.then(|| (vec![first, first + 1, first + 2], ColumnRole::Ball)));
            }
            let frames = free.iter().filter(|&&column| block.is_mostly(column, is_frame));
            all.extend(frames.take(MOST_TRIED).map(|&column| (vec![column], ColumnRole::Frame)));
        }
        all
    }

    /// How strongly the headers suggest that these columns hold the marks.
    fn support_for(&self, columns: &[usize]) -> Support {
        let is_frame_headed =
            self.block.header.has(Heading::FrameNumber) && self.has(ColumnRole::FrameNumber);
        match self.block.heading(columns[0]) {
            Heading::Roll(_) | Heading::Pins | Heading::Marks => Support::MARKS_HEADER,
            Heading::BallNumber | Heading::Total => Support::HINT,
            _ if is_frame_headed || self.block.header.width() == 2 => Support::IN_PLACE,
            _ => Support::CONTENT,
        }
    }

    /// Adds the leaves. Returns one sketch without totals, and one for each numeric column as the running totals or
    /// as the total.
    pub(super) fn with_totals(mut self) -> Vec<Self> {
        let block = self.block;
        for column in self.all_free() {
            if let Heading::Left(asked) = block.heading(column) {
                self.set(column, asked.role()).ball = asked.ball.or(asked.frame);
            }
        }
        let may_be_totals = |column: &usize| {
            let heading = block.heading(*column);
            let has_fitting_header = heading.is_unknown()
                || matches!(heading, Heading::Total | Heading::Running | Heading::Scratch);
            has_fitting_header
                && block.is_mostly(*column, |text| whole_figure(text).is_some())
                && block.column(*column).any(|text| whole_figure(text).flatten() > Some(10))
        };
        let mut all = vec![self.clone()];
        for column in self.all_free().into_iter().filter(may_be_totals).take(MOST_TRIED) {
            for role in [ColumnRole::Running, ColumnRole::Total] {
                let mut sketch = self.clone();
                sketch.set(column, role);
                all.push(sketch);
            }
        }
        all
    }
}
