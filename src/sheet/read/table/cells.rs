//! Puts a row's cells under their columns where saving or copying has moved them, and drops those that are skipped.

use super::groups::Group;
use super::{TableReader, is_same_text};
use crate::card::finding::grouped;
use crate::sheet::part::figure::{USUAL_SCORES, pins};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, width};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;

impl TableReader {
    /// Rejoins a sum such as `1,789` that was saved without quotes, and so was split into two cells.
    pub(super) fn join_thousands(&self, text: &str, cells: &mut Vec<Cell>) {
        for (column, described) in self.table.columns.iter().enumerate() {
            let is_sum =
                matches!(described.role, ColumnRole::Total | ColumnRole::Series | ColumnRole::HandicapTotal);
            let is_too_long = is_sum && width(cells) > self.table.columns.len();
            if is_too_long && grouped(&text[cells[column].start..cells[column + 1].end]).is_some() {
                cells[column].end = cells.remove(column + 1).end;
            }
        }
    }

    /// A browser's copy leaves out the cells that a name or a date above spans, so the figures move under the names.
    pub(super) fn restore_merged_cells(&self, row: Row<'_>, cells: &mut Vec<Cell>) {
        let missing = self.table.columns.len() - cells.len();
        let [group] = &self.groups[..] else { return };
        let Some(&name) = group.names.first().filter(|_| (1..=group.first_game_column()).contains(&missing))
        else {
            return;
        };
        let cut = self.cut_row(row, cells);
        let has_figure_for_name = cut.text(name).contains(char::is_numeric) && !is_wordy(cut.text(name));
        let would_be_score =
            |column: usize| pins(cut.text(column - missing)).is_some_and(|pins| USUAL_SCORES.contains(&pins));
        if has_figure_for_name
            && group.games.iter().all(|game| !game.has_boxes() && would_be_score(game.cells[0].column))
        {
            cells.splice(0..0, vec![0..0; missing]);
        }
    }

    /// Applies `skip-rows`. The cells of another named bowler in the same row are kept. Returns false if nothing is
    /// left.
    pub(super) fn drop_skipped_sides(&self, row: Row<'_>, cells: &mut [Cell]) -> bool {
        let cut = self.cut_row(row, cells);
        let is_skipped =
            |column: usize| self.table.skip_rows.iter().any(|text| is_same_text(cut.text(column), text));
        if !(0..cells.len()).any(|column| !cut.text(column).is_empty() && is_skipped(column)) {
            return true;
        }
        let stays = |group: &&Group| {
            let has_name =
                group.names.iter().any(|&column| group.span.contains(&column) && is_wordy(cut.text(column)));
            has_name && !group.span.clone().any(is_skipped)
        };
        let (staying, dropped): (Vec<&Group>, Vec<&Group>) = self.groups.iter().partition(stays);
        for (column, cell) in cells.iter_mut().enumerate() {
            if dropped.iter().any(|group| group.span.contains(&column)) {
                cell.end = cell.start;
            }
        }
        !staying.is_empty() && !dropped.is_empty()
    }
}
