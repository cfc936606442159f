//! Works out which cells of a row were read, so that the rest can be searched for games.

use std::ops::Range;

use super::TableReader;
use crate::notation::leaves::bare_length;
use crate::sheet::part::figure::{USUAL_SCORES, pins};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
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
        let is_box = |column: usize| matches!(self.table.role(column), ColumnRole::Frame | ColumnRole::Ball);
        let (mut beside, mut start) = (None, None);
        for (column, cell) in row.cells.iter().enumerate() {
            let text = || &row.row.text[cell.clone()];
            let is_used = match self.table.role(column) {
                ColumnRole::Frame | ColumnRole::Ball => {
                    has_marks && (cell.len() <= MOST_MARKS_A_FRAME || is_one_frame(text()))
                }
                ColumnRole::Marks | ColumnRole::MarksOrScore => false,
                ColumnRole::Leave | ColumnRole::Split => !text().contains(['X', 'x']),
                ColumnRole::Ignore if !self.is_guessed => true,
                role @ (ColumnRole::Name | ColumnRole::Label | ColumnRole::Note) => {
                    let is_after = role == ColumnRole::Note && column.checked_sub(1).is_some_and(is_box);
                    if has_marks && (is_after || is_box(column + 1)) {
                        beside = beside.or_else(|| frame_beside(row.row.text, cell.clone(), is_after));
                    }
                    false
                }
                _ => cell.len() < SHORTEST_GAME || !text().contains(['X', 'x', '/', ' ', '-']),
            };
            if is_used {
                start.get_or_insert(cell.start);
            } else if let Some(start) = start.take() {
                used.push(start..row.cells[column - 1].end);
            }
        }
        used.extend(start.zip(row.cells.last()).map(|(start, last)| start..last.end));
        beside.or_else(|| self.score_past_the_end(row))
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

fn is_one_frame(text: &str) -> bool {
    let marks =
        text.split_whitespace().filter(|word| !word.starts_with('&')).map(|word| bare_length(word, |_| true));
    marks.sum::<usize>() <= MOST_MARKS_A_FRAME
}
