//! Reads a row that holds whole games: as scores, as a game to a cell, or as a column for each frame or ball.

use super::TableReader;
use super::games::{GameColumns, Holds};
use super::groups::Group;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::choose::Choice;
use crate::notation::label::{self, LabelEnd, Last};
use crate::notation::totals::Total;
use crate::sheet::keywords::is_error_value;
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, PERFECT, handicap, is_score, pins, value};
use crate::sheet::part::item::RowKind;
use crate::sheet::row_item::{Entry, Naming, NumberRow, RowContext, RowItem, RowItems};
use crate::sheet::source::cells::CutRow;
use crate::sheet::text::cells::read_total;
use crate::sheet::text::verdict::is_long_game;

/// Fewer numbers than this in a cell of marks are the first frames of a game, and not totals.
const LEAST_RUNNING_TOTALS: usize = 4;

/// The most that a team wins for one game, in any league's points.
const MOST_POINTS: f32 = 5.0;

impl TableReader {
    #[inline]
    pub(super) fn read_across(&self, row: CutRow<'_>, context: &mut RowContext) -> RowItems {
        if self.groups[0].games[0].has_boxes() {
            return self.read_boxes(row, context);
        }
        let has_game_among_scores = self.games().any(|(_, game)| {
            game.holds == Holds::Score && is_long_game(row.text(game.cells[0].column), context.options)
        });
        if has_game_among_scores || self.is_too_wide(row) {
            return RowItems::new();
        }
        let mut items = RowItems::new();
        for group in &self.groups {
            self.read_group(group, row, context, &mut items);
        }
        if items.is_empty() {
            items.push(RowItem::Text("a row of the table with no frames and no score"));
        }
        items
    }

    /// Reads one bowler's cells, where each holds a whole game or a score.
    pub(super) fn read_group(
        &self,
        group: &Group,
        row: CutRow<'_>,
        context: &mut RowContext,
        items: &mut RowItems,
    ) {
        let has_marks = group.games.iter().any(|game| game.has_marks_in_its_cell(row));
        if !has_marks && !group.has_figures(row) {
            return;
        }
        if !has_marks && let Some(label) = self.label_of_figures(group, row) {
            return items.push(self.entry(group, &group.games[0], row, context).labelled(label));
        }
        for game in &group.games {
            if game.has_marks_in_its_cell(row) {
                items.push(self.read_cell_of_marks(group, game, row, context));
            }
        }
        // One item stands for all of the bowler's scores. Their figures are read with the row's sums.
        let scored = group.games.iter().find_map(|game| Some((game, game.score_column(row)?)));
        let has_only_sums = !has_marks && group.games[0].holds == Holds::Score;
        let first = (&group.games[0], group.first_game_column());
        if let Some((game, column)) = scored.or(has_only_sums.then_some(first)) {
            items.push(self.entry(group, game, row, context).scores(row.span(column)));
        }
    }

    /// The kind and label of a row of figures, or `None` if it is a bowler's scores.
    fn label_of_figures<'a>(&self, group: &Group, row: CutRow<'a>) -> Option<(RowKind, &'a str)> {
        let label = self.label_of_sums(group, row);
        if group.games[0].holds == Holds::TeamTotal && !matches!(label, Some((RowKind::Aside, _))) {
            return Some((RowKind::SumAcross, "Team"));
        }
        let cells = group.games.iter().map(|game| row.text(game.cells[0].column));
        let scores: Vec<&str> = cells.filter(|text| !text.is_empty()).collect();
        let is_nameless =
            group.name.is_none() && group.names.iter().all(|&column| row.text(column).is_empty());
        let are_points = || {
            let is_few =
                |text: &&str| text.replace(',', ".").parse().is_ok_and(|points: f32| points <= MOST_POINTS);
            scores.iter().all(is_few) && scores.iter().any(|text| *text != "0")
        };
        match label {
            None if scores.len() < 2 => None,
            None if is_nameless && scores.iter().all(|text| value(text) > Some(PERFECT)) => {
                Some((RowKind::Sum, ""))
            }
            None if are_points() => Some((RowKind::Aside, "")),
            label => label,
        }
    }

    /// Reads a cell as a game, or else as the running totals of the game above.
    fn read_cell_of_marks(
        &self,
        group: &Group,
        game: &GameColumns,
        row: CutRow<'_>,
        context: &mut RowContext,
    ) -> RowItem {
        match NumberRow::of_line(row.row.text, row.span(game.cells[0].column))
            .filter(|numbers| numbers.values().count() >= LEAST_RUNNING_TOTALS)
        {
            Some(numbers) => {
                let label = self.label_of_numbers(group, row);
                RowItem::Numbers(Box::new(NumberRow { label, place: game.place, is_placed: true, ..numbers }))
            }
            None => RowItem::Game(self.whole_game(group, game, row, context), "a game in a column of games"),
        }
    }

    /// Reads a row of numbers again, once it is known not to be a game's totals.
    pub(crate) fn instead(&self, row: CutRow<'_>, place: usize, context: &mut RowContext) -> RowItems {
        match self.games().nth(place) {
            Some((group, game)) if game.has_boxes() => {
                let entry = self.boxed_game(group, game, row, context);
                self.game_or_figures(group, entry, row).into_iter().collect()
            }
            Some((group, game)) => {
                RowItem::Game(self.whole_game(group, game, row, context), "the frames of a game").alone()
            }
            None => RowItems::new(),
        }
    }

    fn whole_game(
        &self,
        group: &Group,
        game: &GameColumns,
        row: CutRow<'_>,
        context: &mut RowContext,
    ) -> Entry {
        let Entry { mut draft, mut naming } = self.entry(group, game, row, context);
        let marks = row.span(game.cells[0].column);
        game.read_totals(row, &mut draft);
        let (name, is_only_labelled) = (std::mem::take(&mut draft.name), draft.is_only_labelled);
        draft.read_line(marks.clone(), draft.options);
        if let Some(span) = draft.written().label() {
            let is_label = name.is_empty() || label::is_punctuated(&draft.text[span]);
            if draft.frames().is_empty() || !is_label {
                // The name has a separate column, so a word in this one is a mistake.
                let unlabelled = LabelEnd { end: marks.start, last: Last::Sure };
                let mut choice = Choice::default();
                draft.choice = draft
                    .judge()
                    .after(unlabelled, marks.clone(), &mut choice)
                    .map(|()| choice)
                    .unwrap_or_default();
                draft.name.clear();
            } else if name.is_empty() {
                naming = Naming::of(&draft);
            }
        }
        if !name.is_empty() || draft.name.is_empty() {
            (draft.name, draft.is_only_labelled) = (name, is_only_labelled);
        }
        draft.explain_cell_damage(&[Placed::new(marks, 0)], false);
        game.read_leaves(row, &mut draft);
        Entry { draft, naming }
    }
}

impl Group {
    /// Whether any score or sum is filled in. A heading such as `Lane 2` may stand among scores, but is not one.
    fn has_figures(&self, row: CutRow<'_>) -> bool {
        let scores = self.games.iter().filter_map(|game| game.score_column(row));
        scores.chain(self.sums.iter().map(|&(_, column)| column)).any(|column| is_figure(row.text(column)))
    }
}

/// Whether a cell is a score, or was meant for one.
fn is_figure(text: &str) -> bool {
    /// A slip of the finger, or a mark such as `bk`, adds no more letters than this to a score.
    const MOST_LETTERS: usize = 2;
    let is_mistyped =
        text.contains(char::is_numeric) && text.matches(char::is_alphabetic).count() <= MOST_LETTERS;
    is_score(text) || is_error_value(text) || is_mistyped
}

impl GameColumns {
    /// Whether its one cell holds marks, and not only the game's score.
    fn has_marks_in_its_cell(&self, row: CutRow<'_>) -> bool {
        let Holds::WholeGame { may_be_low_score } = self.holds else { return false };
        let text = row.text(self.cells[0].column);
        let is_marked_score = pins(text) >= Some(LEAST_HIGH_SCORE) && !text.contains(['X', '/', '-']);
        let is_a_score = (is_score(text) || is_marked_score) && (may_be_low_score || text.len() > 2);
        !text.is_empty() && !is_a_score
    }

    /// The column that has the game's score in this row, if the row has no marks for it.
    pub(super) fn score_column(&self, row: CutRow<'_>) -> Option<usize> {
        if self.has_marks_in_its_cell(row) {
            return None;
        }
        let cell = self.cells.last().map(|cell| cell.column);
        let tenth = self.running.iter().find(|cell| cell.frame == 10).map(|cell| cell.column);
        let total = self.total.or(self.handicap_total.filter(|_| self.total_includes_handicap()));
        // Under frames, a sum stands in the column of totals, or else under the tenth.
        let columns = if self.has_boxes() {
            [total, tenth, cell.filter(|_| total.is_none())]
        } else {
            [cell, total, None]
        };
        let filled = || columns.into_iter().flatten().filter(|&column| !row.text(column).is_empty());
        // Beside a total, a small number under `Game` is only the game's number.
        filled()
            .find(|&column| value(row.text(column)) > Some(MOST_GAMES_A_NIGHT))
            .or_else(|| filled().next())
    }

    /// Whether the game's only total includes the handicap.
    pub(super) fn total_includes_handicap(&self) -> bool {
        self.holds != Holds::Score && self.total.is_none() && self.handicap.and(self.handicap_total).is_some()
    }

    /// Gives a draft the totals of its row. They come before the marks, so that they can settle how those are read.
    #[inline]
    pub(super) fn read_totals(&self, row: CutRow<'_>, draft: &mut Draft) {
        for cell in &self.running {
            let total = read_total(draft, row.span(cell.column));
            draft.totals.running.get_or_insert_default()[usize::from(cell.frame) - 1] = total;
        }
        if let Some(column) = self.total {
            draft.totals.game = read_total(draft, row.span(column));
        } else if let Some(column) = self.handicap_total.filter(|_| self.total_includes_handicap()) {
            let pins = handicap(row.text_if(self.handicap)).unwrap_or(0);
            draft.handicap_in_total = pins;
            let scratch = |total: Total| {
                Some(Total::new(u16::try_from(i32::from(total.value) - pins).ok()?, total.span()))
            };
            draft.totals.game = read_total(draft, row.span(column)).and_then(scratch);
        }
    }

    #[inline]
    pub(super) fn read_leaves(&self, row: CutRow<'_>, draft: &mut Draft) {
        if !self.leaves.is_empty() {
            draft.add_leaves(&self.leaves_in(row));
        }
    }
}

/// No league bowls more games in a night, so a number up to this may be a game's number.
const MOST_GAMES_A_NIGHT: i32 = 12;
