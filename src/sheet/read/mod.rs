//! Turns each row into the items that it holds. A reader keeps nothing from one row to the next.

pub(super) mod baker;
mod causes;
pub(super) mod json;
pub(super) mod keypad;
pub(super) mod lines;
pub(super) mod lineup;
pub(super) mod own_output;
pub(crate) mod table;
pub(super) mod turns;
pub(super) mod unplaced;

use super::row_item::{RowContext, RowItem, RowItems};
use super::source::Row;
use crate::sheet::skip_reason::SkipReason;

/// A way of reading lines that have no header.
pub(crate) trait LineReader: Send + Sync {
    /// What a row holds. It is empty if the row is not of this kind.
    fn read(&self, row: Row<'_>, context: &mut RowContext) -> RowItems;

    /// Reads a row of [`RowItem::Numbers`] again, once it is known not to be a game's totals.
    fn instead(&self, _row: Row<'_>, _desk: &mut RowContext) -> RowItems {
        RowItem::Skipped(SkipReason::TOTALS_WITHOUT_GAME).alone()
    }

    fn support(&self) -> Support {
        Support::NONE
    }
}

/// Evidence for a layout, apart from the games that it produces. It adds to the points for each row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    pub(crate) points: usize,
    /// Whether the evidence is so weak that only finished games earn points.
    pub(crate) must_finish: bool,
    /// The points of a row of scores. That is more than an unfinished game gets, and less than a finished one.
    pub(crate) for_scores: usize,
}

impl Support {
    pub(crate) const NONE: Self = Self { points: 0, must_finish: false, for_scores: 3 };
    /// There is no evidence but the cells themselves.
    pub(crate) const CONTENT: Self = Self { must_finish: true, ..Self::NONE };
    /// The marks stand where they would in such a layout, as beside the number of their frame.
    pub(crate) const IN_PLACE: Self = Self { points: 1, ..Self::NONE };
    /// A word that often goes with marks, such as `Frame` or `Score`.
    pub(crate) const HINT: Self = Self { points: 2, ..Self::NONE };
    /// A word for marks, such as `Notation` or `Pins`.
    pub(crate) const MARKS_HEADER: Self = Self { points: 3, ..Self::NONE };
    /// Headers that number the frames. They outweigh any game that the row might be without them.
    pub(crate) const FRAME_HEADERS: Self = Self { points: 8, ..Self::NONE };
    /// Marks in aligned text also read as a line, which does not depend on their lining up.
    pub(crate) const ALIGNED_MARKS: Self = Self { points: 1, ..Self::CONTENT };
    /// The user's description, or tenpin's own output.
    pub(crate) const CERTAIN: Self = Self { points: 12, must_finish: false, for_scores: 12 };
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::Options;

    /// What the first of the proposed readers finds in the rows of `text`, in short.
    pub(crate) fn found(propose: fn(&[Row<'_>]) -> Vec<Box<dyn LineReader>>, text: &str) -> Vec<String> {
        let rows: Vec<Row<'_>> =
            text.lines().zip(1..).map(|(text, number)| Row::plain(text, number)).collect();
        let (reader, mut context) = (propose(&rows).remove(0), RowContext::new(Options::new(), None));
        rows.iter().flat_map(|&row| reader.read(row, &mut context)).map(|item| in_short(&item)).collect()
    }

    pub(crate) fn in_short(item: &RowItem) -> String {
        match item {
            RowItem::Game(entry, _) => format!("game {}: {}", entry.draft.name, entry.draft.game()),
            RowItem::Turn(entry, turn) => {
                let cells: Vec<&str> = turn.cells.iter().map(|cell| &entry.draft.text[cell.span()]).collect();
                format!("turn {} {:?}: {}", entry.draft.name, turn.frame, cells.join(" ").trim())
            }
            RowItem::Numbers(numbers) => format!("numbers {:?}", numbers.values().collect::<Vec<_>>()),
            RowItem::Figures(entry, figures) => format!("{:?} {}", figures.kind, entry.draft.name),
            RowItem::Name(name) => format!("name {}", name.text),
            other => format!("{other:?}").split(['(', ' ']).next().unwrap_or_default().to_lowercase(),
        }
    }
}
