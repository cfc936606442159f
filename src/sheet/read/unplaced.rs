//! Reads the rows of a table that was not understood. They must not be read as plain lines, where any numbers could
//! pass for scores.

use crate::Role;
use crate::sheet::row_item::{RowItem, RowItems};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, CutRow, Fit, RowCutter, filled};
use crate::sheet::table::Table;
use crate::sheet::text::column_heading::may_begin_a_table;

pub(crate) struct UnplacedRows {
    pub(crate) cutter: RowCutter,
    /// As much of the table's description as could be worked out.
    pub(crate) table: Table,
    /// The columns that could hold games. With none it is something like a roster, and nothing is lost.
    pub(crate) open: Vec<usize>,
}

impl UnplacedRows {
    pub(crate) fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>) -> RowItems {
        let is_row = self.cutter.cut(row.text, cells) != Fit::Short && filled(cells) > 1;
        if !is_row || may_begin_a_table(CutRow { row, cells, delimiter: self.cutter.delimiter }) {
            RowItems::new()
        } else if self.open.is_empty() {
            RowItem::NotBowling("a row of a table that holds no games").alone()
        } else {
            RowItem::LeftOut(Role::Doubtful, "a row of a table whose columns were not understood").alone()
        }
    }
}
