//! Reads a row's scores, handicaps and sums, for the check of a recap.

use std::sync::Arc;

use super::TableReader;
use super::games::GameColumns;
use super::groups::Group;
use crate::notation::facts::Status;
use crate::sheet::absence::{Question, clearest, is_absent};
use crate::sheet::keywords::{Term, terms};
use crate::sheet::part::figure::{Figure, decimal, handicap};
use crate::sheet::part::item::ScoreRow;
use crate::sheet::part::slot::{Extent, Pins, Slot};
use crate::sheet::row_item::{RowItem, RowItems};
use crate::sheet::source::cells::CutRow;
use crate::sheet::table::ColumnRole;

impl TableReader {
    /// Adds a row's figures to its `items`, unless it has only one game's marks and totals.
    pub(crate) fn add_figures(&self, row: CutRow<'_>, items: &mut RowItems) {
        let first = &self.groups[0];
        let has_scores = items.iter().any(|item| matches!(item, RowItem::Figures(..)));
        if first.games[0].runs_down || !(has_scores || self.groups.iter().any(Group::has_sums)) {
            return;
        }
        let text = Arc::from(row.row.text);
        for (side, group) in self.groups.iter().enumerate() {
            let read =
                |slot: Slot, column: usize| Figure::read(slot, row.row.number, &text, row.span(column));
            let absence = self.absence(group, row);
            let mut figures = Vec::new();
            for (nth, game) in group.games.iter().enumerate() {
                figures.extend(game.score(nth, row, &text, absence));
            }
            for (nth, game) in group.games.iter().enumerate().filter(|(_, game)| game.has_handicap_columns())
            {
                let total = game.handicap_total.filter(|_| !game.total_includes_handicap());
                figures.extend(
                    game.handicap.and_then(|column| read((Extent::Game(nth), Pins::Handicap), column)),
                );
                figures.extend(total.and_then(|column| read((Extent::Game(nth), Pins::Total), column)));
            }
            figures.extend(group.sums.iter().filter_map(|&(slot, column)| read(slot, column)));
            let averages =
                group.span.clone().filter(|&column| self.table.role(column) == ColumnRole::Average);
            items.push(RowItem::ScoreRow(Box::new(ScoreRow {
                line: row.row.number,
                side,
                places: group.places(),
                figures,
                others: averages.filter(|&column| row.text(column).contains(char::is_numeric)).count() as u64,
                // Leagues drop an average's fraction.
                average: decimal(row.text_if(group.column(ColumnRole::Average)))
                    .map(|average| average as u16),
            })));
        }
    }

    /// What the row says about the bowler being absent, if anything.
    fn absence(&self, group: &Group, row: CutRow<'_>) -> Option<Status> {
        let answer = |column: usize| {
            let question = match self.table.role(column) {
                ColumnRole::Name | ColumnRole::Label => {
                    return is_absent(row.text(column)).then_some(Status::Blind);
                }
                ColumnRole::Blind => Question::Absent,
                ColumnRole::Present => Question::Present,
                ColumnRole::Sub => Question::Substitute,
                ColumnRole::Status => Question::Status,
                ColumnRole::Team | ColumnRole::Score | ColumnRole::Ignore => return None,
                _ => Question::Other,
            };
            question.answered(row.text(column))
        };
        clearest(group.span.clone().filter_map(answer))
    }
}

impl Group {
    fn has_sums(&self) -> bool {
        let has_others = !self.sums.is_empty() || self.column(ColumnRole::Average).is_some();
        has_others || self.games.len() > 1 || self.games[0].has_handicap_columns()
    }
}

impl GameColumns {
    fn has_handicap_columns(&self) -> bool {
        self.handicap.or(self.handicap_total).is_some()
    }

    /// The figure of the nth game of its bowler, if the row has its score.
    fn score(&self, nth: usize, row: CutRow<'_>, text: &Arc<str>, absence: Option<Status>) -> Option<Figure> {
        let column = self.score_column(row)?;
        let mut figure =
            Figure::read((Extent::Game(nth), Pins::Scratch), row.row.number, text, row.span(column))?;
        if Some(column) == self.handicap_total {
            figure = figure.less(handicap(row.text_if(self.handicap)).unwrap_or(0));
        }
        figure.heading = (!self.facts.date.is_empty()).then(|| self.facts.clone());
        let says_blind = terms(row.text(self.cells[0].column)).any(|term| term == Term::Blind);
        Some(figure.marked(absence.is_some()).blinded(absence == Some(Status::Blind) || says_blind))
    }
}
