//! The rows of a table that nothing explains. They are kept from being read as lines, where any figures could pass
//! for scores.

use crate::Role;
use crate::sheet::found::{Found, Founds};
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, CutRow, Cutter, Fit, filled};
use crate::sheet::table::Table;
use crate::sheet::text::column_heading::may_begin_a_table;

pub(crate) struct UnplacedRows {
    pub(crate) cutter: Cutter,
    /// As much of the table's description as could be worked out.
    pub(crate) table: Table,
    /// The columns that could hold games. With none it is something like a roster, and nothing is lost.
    pub(crate) open: Vec<usize>,
}

impl UnplacedRows {
    pub(crate) fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>) -> Founds {
        let is_row = self.cutter.cut(row.text, cells) != Fit::Short && filled(cells) > 1;
        if !is_row || may_begin_a_table(CutRow { row, cells, delimiter: self.cutter.delimiter }) {
            Founds::new()
        } else if self.open.is_empty() {
            Found::Passed("a row of a table that holds no games").alone()
        } else {
            Found::LeftOut(Role::Doubtful, "a row of a table whose columns were not understood").alone()
        }
    }
}
