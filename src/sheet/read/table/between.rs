//! Reads what may stand between the rows of any table: a comment, a rule, a heading or a name alone.

use super::TableReader;
use crate::notation::date::is_whole_date;
use crate::sheet::keywords::{Likelihood, is_error_value, is_leaderboard_heading, is_missing};
use crate::sheet::part::figure::pins;
use crate::sheet::row_item::{Name, NameSource, RowItem, RowItems};
use crate::sheet::source::cells::{CutRow, Delimiter};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::is_wordy;
use crate::sheet::text::names::{boxed_name, declared_name, is_numbered, name_on};
use crate::sheet::text::word_counts::is_rule;

impl TableReader {
    /// Reads a row that is not one of the table's data rows, or returns `None` if it is one. An empty result leaves
    /// it to the `lines` layout.
    #[inline]
    pub(super) fn read_between_rows(&self, row: CutRow<'_>) -> Option<RowItems> {
        let (text, first) = (row.row.text, row.text(0));
        if text.starts_with("## ") || text.starts_with("###") {
            return Some(RowItems::new());
        } else if text.starts_with('#') && self.is_comment(row) {
            return Some(RowItem::Comment.alone());
        }
        let is_divider_line = !text.ends_with(|c: char| c.is_ascii_alphanumeric()) && is_rule(text);
        let is_declared = first.ends_with(':') && declared_name(text).is_some();
        let is_boxed = row.delimiter == Delimiter::Bar && boxed_name(text).is_some();
        if is_divider_line || is_declared || is_boxed {
            return Some(RowItems::new());
        } else if first.is_empty() && self.table.role(0) == ColumnRole::Name && row.filled().all(is_missing) {
            return Some(RowItem::Rule.alone());
        } else if row.filled().nth(1).is_some() {
            return None;
        }
        let column = row.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let is_cut = row.cells.len() > 1 && row.delimiter != Delimiter::Spaces;
        if is_leaderboard_heading(text) {
            Some(RowItem::Leaderboard.alone())
        } else if let Some(name) = name_alone(&row.typed(column), is_cut) {
            Some(RowItem::Name(Box::new(name)).alone())
        } else if self.may_be_a_game_alone(row, column) && is_cut {
            None
        } else {
            Some(RowItems::new())
        }
    }

    /// `# 1` may be a row's number, `#1 fan` its name, and `#REF!` a formula that failed.
    fn is_comment(&self, row: CutRow<'_>) -> bool {
        let is_full_row = row.cells.len() >= self.table.columns.len();
        let is_numbered_row = is_full_row && is_numbered(row.text(0));
        !is_error_value(row.text(0)) && !is_numbered_row
    }

    /// Whether the only cell of a row stands where figures or marks do, and is not a title that was typed there.
    fn may_be_a_game_alone(&self, row: CutRow<'_>, column: usize) -> bool {
        let (role, text) = (self.table.role(column), row.text(column));
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(is_wordy) && pins(text).is_none();
        let is_title = column == 0 && (has_word || is_whole_date(text));
        (role.holds_a_game() || role == ColumnRole::Total) && !is_title
    }
}

/// The name in a cell that is alone in its row, if it is a name. A row that `is_cut` into cells like the others is
/// less likely to be a title.
fn name_alone(cell: &str, is_cut: bool) -> Option<Name> {
    let name = name_on(cell);
    let is_sure = name.likelihood == Likelihood::Sure;
    let may_be = name.likelihood > Likelihood::No && (is_sure || is_cut);
    let is_usual = name.source == NameSource::Stray && (is_sure || !name.text.contains(' '));
    let source = if is_usual { NameSource::Usual } else { name.source };
    (may_be && is_wordy(&name.text)).then_some(Name { source, ..name })
}
