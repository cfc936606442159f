//! Reads a row that holds one frame or one ball of each game. The binder gathers the rows into games.

use super::TableReader;
use super::games::{GameColumns, Holds};
use super::groups::Group;
use crate::sheet::keywords::Label;
use crate::sheet::part::item::RowKind;
use crate::sheet::row_item::{RowContext, RowItem, RowItems, Turn, TurnContents};
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{figure, number};

/// Sheets number the fill balls as frames 11 and 12. A higher number is something else.
const LAST_FRAME: u32 = 12;

impl TableReader {
    pub(super) fn read_down(&self, row: CutRow<'_>, context: &mut RowContext) -> RowItems {
        let first = &self.groups[0];
        let (numbered, name) =
            (row.text_if(first.column(ColumnRole::FrameNumber)), row.text_if(first.names.first().copied()));
        let frame = self.frame_of(first, row);
        let is_total = |label| matches!(Label::of(label), Label::Sums | Label::Totals);
        let has_marks = self.games().any(|(_, game)| game.placed(row).any(|cell| !cell.span().is_empty()));
        match frame {
            None if is_total(numbered) || is_total(name) => self.read_totals_of_turns(row),
            None if !numbered.is_empty() || self.is_too_wide(row) => RowItems::new(),
            None if !has_marks => RowItem::Text("a row of the table with no balls").alone(),
            Some(frame) if frame > LAST_FRAME && Label::of(name) == Label::Sums => {
                self.entry(first, &first.games[0], row, context).labelled((RowKind::Sum, name)).alone()
            }
            _ => self.games().map(|(group, game)| self.read_turn(group, game, row, context)).collect(),
        }
    }

    fn frame_of(&self, group: &Group, row: CutRow<'_>) -> Option<u32> {
        let column = group.column(ColumnRole::FrameNumber)?;
        let first = self.table.columns[column].first.unwrap_or(1);
        Some(number(row.text(column))?.saturating_add(1).saturating_sub(first.into()))
    }

    /// Whether a game is known by its place across the row. Otherwise it is known by its bowler.
    fn is_by_place(group: &Group) -> bool {
        group.name.is_some() || group.games.len() > 1
    }

    fn read_totals_of_turns(&self, row: CutRow<'_>) -> RowItems {
        let total_in = |column: usize| figure(row.row.text, row.span(column));
        if !Self::is_by_place(&self.groups[0]) && self.groups.len() == 1 {
            let total = (0..row.cells.len()).rev().find_map(total_in);
            return total.map(|total| RowItem::TurnTotal(total, None)).into_iter().collect();
        }
        let of_game = |(_, game): (&Group, &GameColumns)| {
            let total = game.cells.iter().chain(&game.running).find_map(|cell| total_in(cell.column))?;
            Some(RowItem::TurnTotal(total, Some(game.place)))
        };
        self.games().filter_map(of_game).collect()
    }

    fn read_turn(
        &self,
        group: &Group,
        game: &GameColumns,
        row: CutRow<'_>,
        context: &mut RowContext,
    ) -> RowItem {
        let is_by_place = Self::is_by_place(group);
        let ball = group.column(ColumnRole::BallNumber);
        let contents = match game.holds {
            Holds::Balls if game.cells.len() == 1 => TurnContents::Ball,
            Holds::Balls => TurnContents::Balls,
            _ => TurnContents::Frame,
        };
        let thrower = (is_by_place && !group.names.is_empty()).then(|| {
            let mut name = String::new();
            group.write_name(row, &mut name);
            name
        });
        let has_counter = group.column(ColumnRole::FrameNumber).or(ball).is_some();
        let turn = Turn {
            cells: game.placed(row).collect(),
            contents,
            is_by_place,
            is_numbered: has_counter || (is_by_place && contents != TurnContents::Ball),
            frame: self.frame_of(group, row),
            ball: number(row.text_if(ball)),
            running: game.running.first().map(|cell| row.span(cell.column)),
            total: game.total.map(|column| row.span(column)),
            leaves: game.leaves_in(row),
            thrower,
        };
        RowItem::Turn(self.entry(group, game, row, context), Box::new(turn))
    }
}
