//! Works out which cells of a row were read, so that the rest can be searched for games.

use std::ops::Range;

use super::TableReader;
use crate::notation::leaves::bare_length;
use crate::sheet::part::figure::{USUAL_SCORES, pins};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::cells::{Cell, CutRow};
use crate::sheet::table::{Column, ColumnRole};
use crate::sheet::unread::{LeftOver, frame_beside};

/// Three frames take this many bytes at least, so a shorter cell cannot hide a game.
const SHORTEST_GAME: usize = 5;

/// A frame's cell with more marks than this may be a whole game that was pasted there.
const MOST_MARKS_A_FRAME: usize = 11;

impl TableReader {
    /// Adds the bytes that are accounted for. Returns any other cell that is a frame next to a game's frames.
    #[inline(never)]
    pub(crate) fn add_used(
        &self,
        row: CutRow<'_>,
        has_marks: bool,
        used: &mut Vec<Range<usize>>,
    ) -> Option<LeftOver> {
        let (mut beside, mut start) = (None, 0);
        while start < row.cells.len() {
            let end = self.next_unused(row, start, has_marks);
            if start < end {
                used.push(row.cells[start].start..row.cells[end - 1].end);
            }
            if has_marks && beside.is_none() && end < row.cells.len() {
                beside = self.stray_frame(row, end);
            }
            start = end + 1;
        }
        beside.or_else(|| self.score_past_the_end(row))
    }

    /// The first column from `start` whose cell was not read, or else the number of cells.
    fn next_unused(&self, row: CutRow<'_>, mut start: usize, has_marks: bool) -> usize {
        loop {
            let columns = self.table.columns.get(start..).filter(|_| has_marks).unwrap_or_default();
            let is_short_box = |(column, cell): &(&Column, &Cell)| {
                is_box(column.role) && cell.end - cell.start <= MOST_MARKS_A_FRAME
            };
            start += columns.iter().zip(&row.cells[start..]).take_while(is_short_box).count();
            if start == row.cells.len() || !self.is_used(row, start, has_marks) {
                return start;
            }
            start += 1;
        }
    }

    /// Whether a cell was read as what its column holds, or else cannot hide a game.
    fn is_used(&self, row: CutRow<'_>, column: usize, has_marks: bool) -> bool {
        let text = row.text(column);
        match self.table.role(column) {
            ColumnRole::Frame | ColumnRole::Ball => has_marks && is_one_frame(text),
            ColumnRole::Marks | ColumnRole::MarksOrScore => false,
            ColumnRole::Name | ColumnRole::Label | ColumnRole::Note => false,
            ColumnRole::Leave | ColumnRole::Split => !text.contains(['X', 'x']),
            ColumnRole::Ignore if !self.is_guessed => true,
            _ => text.len() < SHORTEST_GAME || !text.contains(['X', 'x', '/', ' ', '-']),
        }
    }

    /// Finds a frame in a column of names or notes that is next to a game's frames.
    fn stray_frame(&self, row: CutRow<'_>, column: usize) -> Option<LeftOver> {
        let role = self.table.role(column);
        let is_after = role == ColumnRole::Note && column > 0 && is_box(self.table.role(column - 1));
        let is_for_words = matches!(role, ColumnRole::Name | ColumnRole::Label | ColumnRole::Note);
        let is_beside = is_for_words && (is_after || is_box(self.table.role(column + 1)));
        is_beside.then(|| frame_beside(row.row.text, row.span(column), is_after))?
    }

    /// Finds a score beyond the last described column. A guessed table gets a note about such a column instead.
    fn score_past_the_end(&self, row: CutRow<'_>) -> Option<LeftOver> {
        let is_score =
            |&column: &usize| pins(row.text(column)).is_some_and(|pins| USUAL_SCORES.contains(&pins));
        let has_scores = || !self.is_guessed && self.layout() == "scores";
        let column = (self.table.columns.len()..row.cells.len()).find(is_score).filter(|_| has_scores())?;
        Some((row.span(column), SkipReason::SCORE_PAST_LAST_COLUMN))
    }
}

fn is_box(role: ColumnRole) -> bool {
    matches!(role, ColumnRole::Frame | ColumnRole::Ball)
}

fn is_one_frame(text: &str) -> bool {
    let marks =
        text.split_whitespace().filter(|word| !word.starts_with('&')).map(|word| bare_length(word, |_| true));
    marks.sum::<usize>() <= MOST_MARKS_A_FRAME
}
