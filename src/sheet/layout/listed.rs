//! `listed`: a table that tenpin wrote. Each row says all there is to say of one game, and is taken as it is.

use super::common::{Layout, Proposals};
use super::weights::{Support, UNDER_FRAMES};
use crate::notation::facts::Status;
use crate::sheet::found::{Desk, Founds};
use crate::sheet::guess::block::Block;
use crate::sheet::guess::header::Header;
use crate::sheet::guess::profile::ColumnRole;
use crate::sheet::read::own_output::{Field, OwnTable, Writer};
use crate::sheet::source::Row;
use crate::sheet::source::cells::Cell;

struct Listed {
    header: Header,
    table: OwnTable,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) = block.header else { return Vec::new() };
    let has_statuses = |column| block.is_mostly(column, |text| Status::of(text).is_some());
    match OwnTable::of(&header.texts, header.delimiter) {
        Some(table)
            if table.writer != Writer::Games || table.column(Field::Status).is_some_and(has_statuses) =>
        {
            vec![Box::new(Listed { header: header.clone(), table })]
        }
        _ => Vec::new(),
    }
}

impl Layout for Listed {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        self.table.read(desk.draft(row), cells).into_iter().collect()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        if self.table.writer == Writer::Report {
            return Some(ColumnRole::Passed);
        }
        Some(match self.table.field(column)? {
            Field::Name | Field::Bowlers => ColumnRole::Name,
            Field::Notation => ColumnRole::Game,
            Field::Running(_) => ColumnRole::Running,
            Field::Total => ColumnRole::Total,
            Field::Handicap => ColumnRole::Handicap,
            Field::Date | Field::Day => ColumnRole::Date,
            Field::Team => ColumnRole::Team,
            Field::Game => ColumnRole::GameNumber,
            Field::Scoring | Field::Kind | Field::NoTap => ColumnRole::Kind,
            Field::Leaves => ColumnRole::Leave,
            Field::Status | Field::Verdict => ColumnRole::Status,
            Field::Error | Field::Other => ColumnRole::Passed,
        })
    }

    fn support(&self) -> Support {
        // Its headers outweigh whatever another layout can make of the rows.
        Support { for_scores: UNDER_FRAMES, ..Support::of(4 * UNDER_FRAMES) }
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_row_is_one_game_whatever_its_name() {
        let text =
            "name,score,notation,status\nTotal,150,,copy\nAnn,,'-5 X,unfinished\nBo,150,,won\nCy,,,blind";
        assert_eq!(found(super::propose, true, text), ["bare", "game Ann: -5 X", "game Bo: ", "bare"]);
    }
}
