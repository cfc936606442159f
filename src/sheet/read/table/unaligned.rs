//! Decides whether a line that does not line up with the headers is a row of its table.
//!
//! With only spaces between cells, a title such as `Week 12` or a line of marks could pass for one.

use super::TableReader;
use super::games::Holds;
use crate::sheet::keywords::{is_all_terms, is_missing};
use crate::sheet::part::figure::{USUAL_SCORES, pins};
use crate::sheet::part::item::RowKind;
use crate::sheet::row_item::{RowItem, RowItems};
use crate::sheet::skip_reason::SkipReason;
use crate::sheet::source::cells::{CutRow, Fit};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::label::kind_of;

/// A score with a slip of the finger, such as `18O`, is no longer than this.
const LONGEST_TYPO: usize = 4;

impl TableReader {
    /// Returns `None` if the line is a row of the table. Otherwise it returns the line's items, which are empty to
    /// leave it to the `lines` layout.
    pub(super) fn refuse_unaligned(&self, row: CutRow<'_>, fit: Fit) -> Option<RowItems> {
        let label = self.groups.first()?.names.first().map(|&column| row.text(column));
        if matches!(label.and_then(kind_of), Some(RowKind::Sum | RowKind::Aside)) {
            None
        } else if row.text(0).ends_with(':')
            || !label.is_none_or(could_be_name)
            || !self.could_have_scores(row)
        {
            Some(RowItems::new())
        } else if fit == Fit::InOrder {
            None
        } else if self.would_be_misread_as_a_line(row) {
            let why = SkipReason::ROW_NOT_ALIGNED;
            Some(RowItem::Skipped(why).alone())
        } else {
            Some(RowItems::new())
        }
    }

    /// Whether each score's cell could hold one. In `Page 1 of 2`, with a word among small numbers, none does.
    fn could_have_scores(&self, row: CutRow<'_>) -> bool {
        let games = || self.games().filter(|(_, game)| game.holds == Holds::Score);
        let scores = || games().map(|(_, game)| row.text(game.cells[0].column));
        let are_small =
            games().next().is_some() && !scores().filter_map(pins).any(|pins| USUAL_SCORES.contains(&pins));
        let is_phrase = are_small
            && row
                .filled()
                .skip_while(|text| is_wordy(text))
                .any(|text| text.starts_with(char::is_lowercase));
        !is_phrase && scores().all(could_be_score)
    }

    /// Whether the `lines` layout would take an average or a handicap for a game. It would not if the line has `=`
    /// before its sum.
    fn would_be_misread_as_a_line(&self, row: CutRow<'_>) -> bool {
        let is_plain = |role: ColumnRole| {
            role.holds_a_game() || matches!(role, ColumnRole::Name | ColumnRole::Series | ColumnRole::Total)
        };
        let has_other_figures = !self.table.columns.iter().all(|column| is_plain(column.role));
        let has_scores = row.filled().filter_map(pins).count() > 1 && self.layout() == "scores";
        has_other_figures && has_scores && !row.row.text.contains('=')
    }
}

fn could_be_name(label: &str) -> bool {
    is_wordy(label) && !label.contains(':') && !is_all_terms(label)
}

fn could_be_score(text: &str) -> bool {
    let is_typo = text.len() <= LONGEST_TYPO && !is_wordy(text);
    is_missing(text) || pins(text).is_some() || is_typo
}
