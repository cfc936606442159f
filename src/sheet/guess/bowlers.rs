//! `bowlers`: the frames run down the page, and each bowler has a column, or one for each ball.

use super::block::Block;
use super::labels::is_a_name;
use super::sketch::Sketch;
use crate::notation::lexer::whole_figure;
use crate::sheet::read::Support;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{is_frame, number};
use crate::sheet::text::column_heading::Heading;

/// The first rows must be numbered in order. With no header that says `Frame`, it takes this many.
const FRAMES_IN_ORDER: usize = 3;

/// With this many columns, a row of frames could be a game itself.
const COLUMNS_OF_A_GAME: usize = 9;

pub(super) fn sketch<'a>(block: &'a Block<'a>) -> Option<Sketch<'a>> {
    let header = block.header;
    // Beside a bowler for each frame, the columns are games.
    if header.has(Heading::Name) && !header.has(Heading::Game(Some(1))) {
        return None;
    }
    let numbers = frame_numbers(block);
    let is_ten_rows = block.rows().len() == 10 && header.width() < COLUMNS_OF_A_GAME;
    let is_headed = numbers.is_some_and(|column| block.heading(column) == Heading::FrameNumber);
    let mut sketch = Sketch::new(block, if is_headed { Support::HINT } else { Support::CONTENT });
    match numbers {
        Some(column) => sketch.set(column, ColumnRole::FrameNumber),
        None if is_ten_rows => &mut Default::default(),
        None => return None,
    };
    for column in 0..header.width() {
        // The cells below are frames, so any header can be a name, unless it is a word for frames.
        let may_be_name = match block.heading(column) {
            Heading::Other | Heading::Numbered { .. } | Heading::Game(Some(_)) => true,
            _ => is_a_name(block, column) && header.width() > 2,
        };
        if may_be_name && sketch.role(column).is_none() && block.is_mostly(column, is_frame) {
            sketch.add_bowler(column);
        }
    }
    // One bowler's totals may stand anywhere.
    let totals = sketch.find(0..header.width(), Heading::Total);
    if let Some(column) = totals.filter(|_| header.width() == 3) {
        sketch.set(column, ColumnRole::Running);
    }
    sketch.has_named_columns().then_some(sketch)
}

/// The column that numbers the frames: one that is headed so, or else the first.
fn frame_numbers(block: &Block<'_>) -> Option<usize> {
    let first = (0..block.width()).find(|&column| block.filled(column).next().is_some())?;
    let column = block.header.columns(Heading::FrameNumber).next().unwrap_or(first);
    let numbers: Vec<u32> = block.column(column).filter_map(number).take(FRAMES_IN_ORDER).collect();
    let is_enough = match block.heading(column) {
        Heading::FrameNumber => !numbers.is_empty(),
        heading => heading.is_unknown() && numbers.len() == FRAMES_IN_ORDER,
    };
    (is_enough && numbers.iter().copied().eq(1..=numbers.len() as u32)).then_some(column)
}

fn holds_running_totals(block: &Block<'_>, column: usize) -> bool {
    let totals: Vec<Option<u16>> =
        block.filled(column).take(10).map(|text| whole_figure(text).flatten()).collect();
    let rises = totals.len() >= FRAMES_IN_ORDER && totals[0].is_some() && totals.is_sorted();
    matches!(block.heading(column), Heading::Total | Heading::Running)
        || (rises && totals[totals.len() - 1] > Some(10))
}

impl Sketch<'_> {
    /// Takes a bowler's column, any blank ones after it for the other balls, and then a leave and a running total.
    fn add_bowler(&mut self, column: usize) {
        let block = self.block;
        let is_ball = |&next: &usize| {
            block.heading(next) == Heading::Blank
                && next < block.width()
                && !holds_running_totals(block, next)
        };
        let end = (column + 1..column + 3).find(|next| !is_ball(next)).unwrap_or(column + 3);
        let role = if end > column + 1 { ColumnRole::Ball } else { ColumnRole::Frame };
        self.set(column, role).name = Some(block.header.text(column).to_owned());
        for ball in column + 1..end {
            self.set(ball, role);
        }
        let mut has_running = false;
        for next in end..end + 2 {
            match block.heading(next) {
                Heading::Left(asked) => self.set(next, asked.role()),
                _ if !has_running && holds_running_totals(block, next) => self.set(next, ColumnRole::Running),
                _ => break,
            };
            has_running |= self.role(next) == Some(ColumnRole::Running);
        }
    }
}
