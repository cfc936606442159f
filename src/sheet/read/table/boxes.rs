//! Reads a row that has a column for each frame or ball. It may also be the totals, leaves or bowlers of the game beside it.

use super::TableReader;
use super::games::{GameColumns, Holds, MOST_MARK_COLUMNS};
use super::groups::Group;
use crate::Options;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::choose::Tie;
use crate::notation::few::Few;
use crate::notation::lexer::whole_figure;
use crate::notation::styles::Style;
use crate::notation::totals::Totals;
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::{Term, is_all_terms, is_missing};
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, pins};
use crate::sheet::read::lineup;
use crate::sheet::row_item::{Entry, Naming, NumberRow, RowContext, RowItem, RowItems, Turn, TurnContents};
use crate::sheet::source::cells::{CutRow, Delimiter, width};
use crate::sheet::table::ColumnRole;
use crate::sheet::text::cells::{figure, number};
use crate::sheet::text::leaves::{LeaveCell, LeaveHeading};
use crate::sheet::text::verdict::{LineVerdict, judge_line};

/// Unheaded cells after the tenth may be its second and third balls, one too many, and the total.
const MOST_CELLS_AFTER_THE_TENTH: usize = 4;
/// Some sheets give the two fill balls columns as frames 11 and 12.
const FRAMES_WITH_FILL_BALLS: usize = 12;

impl TableReader {
    #[inline]
    pub(super) fn read_boxes(&self, row: CutRow<'_>, context: &mut RowContext) -> RowItems {
        if let Some(turn) = self.read_part_of_a_game(row, context) {
            return turn.alone();
        }
        let mut items = RowItems::new();
        for (group, game) in self.games().filter(|(_, game)| game.has_boxes()) {
            let numbers = game.running_totals(row);
            let entry = numbers.is_none().then(|| self.boxed_game(group, game, row, context));
            let is_finished = entry.as_ref().is_some_and(|entry| entry.draft.choice.is_finished());
            if !is_finished && items.is_empty() {
                if let Some(about) = self.read_about_games(row, context.options) {
                    return about;
                } else if self.reads_better_as_a_line(row) {
                    return items;
                }
            }
            if let Some(totals) = numbers {
                let label = self.label_of_numbers(group, row);
                let numbers = NumberRow { label, totals, place: game.place, is_placed: true, instead: None };
                items.push(RowItem::Numbers(Box::new(numbers)));
            } else if let Some(item) = entry.and_then(|entry| self.game_or_figures(group, entry, row)) {
                items.push(item);
            }
        }
        for group in self.groups.iter().filter(|group| group.games.iter().any(|game| !game.has_boxes())) {
            self.read_group(group, row, context, &mut items);
        }
        if items.is_empty() {
            items.push(RowItem::Text("a row of the table with no frames and no total"));
        }
        items
    }

    #[inline]
    pub(super) fn boxed_game(
        &self,
        group: &Group,
        game: &GameColumns,
        row: CutRow<'_>,
        context: &mut RowContext,
    ) -> Entry {
        let mut entry = self.entry(group, game, row, context);
        game.read_totals(row, &mut entry.draft);
        game.read_marks(row, self.table.columns.len(), &mut entry.draft);
        game.read_leaves(row, &mut entry.draft);
        entry
    }

    /// Decides whether an entry is a game, a sum, or a score without marks.
    #[inline]
    pub(super) fn game_or_figures(&self, group: &Group, entry: Entry, row: CutRow<'_>) -> Option<RowItem> {
        let draft = &entry.draft;
        let is_blank = draft.frames().is_empty() && draft.fault.is_none();
        let may_be_sums =
            is_blank || (draft.choice.is_refused() && !row.filled().any(|text| text.ends_with(['X', '/'])));
        match may_be_sums.then(|| self.label_of_sums(group, row)).flatten() {
            Some(label) => Some(entry.labelled(label)),
            None if is_blank => entry.total_alone(),
            None => Some(RowItem::Game(entry, "a game in columns of frames or balls")),
        }
    }

    /// Whether to read the row as a plain line. Rows do not match their header in a browser's copy of merged cells,
    /// or in a grid with bars between its balls.
    fn reads_better_as_a_line(&self, row: CutRow<'_>) -> bool {
        let columns = self.table.columns.len();
        let (is_wider, is_narrower) = (width(row.cells) > columns, row.cells.len() < columns);
        if !is_wider && !is_narrower {
            return false;
        }
        let text = row.row.text;
        let line = Draft::of_line(text, Options::new());
        let lacks_label = self.groups[0].first_game_column() > 0 && row.cells.len() <= 10;
        let are_totals = || {
            row.filled().count() == row.cells.len()
                && NumberRow::of_line(text, 0..text.len()).is_some_and(|numbers| {
                    numbers.values().count() == row.cells.len() && numbers.look_like_totals()
                })
        };
        let is_in_a_grid = is_wider && row.delimiter == Delimiter::Bar;
        let is_game_in_a_grid = || is_in_a_grid && judge_line(&line, false) == LineVerdict::Game;
        let are_unlabelled_totals = || lacks_label && are_totals();
        line.choice.is_finished() || are_unlabelled_totals() || is_game_in_a_grid()
    }

    /// Reads a row that describes the games beside it: their leaves, or who bowled each frame.
    fn read_about_games(&self, row: CutRow<'_>, options: Options) -> Option<RowItems> {
        let group = &self.groups[0];
        let frames: Vec<&str> = group.games[0].frames().map(|cells| row.text(cells[0].column)).collect();
        let mut labels = (0..group.first_game_column()).map(|column| row.text(column));
        if lineup::are_words(&frames) {
            let is_labelled =
                labels.any(|label| Term::of(label) == Some(Term::Name) || lineup::is_word_for(label));
            return Some(match options.baker || is_labelled || lineup::take_turns(&frames) {
                true => RowItem::Lineup(frames.iter().map(|name| row.delimiter.text(name)).collect()).alone(),
                false => RowItem::Text("words about each frame").alone(),
            });
        }
        let asked = labels.find_map(|label| {
            LeaveHeading::of(label).or_else(|| LeaveHeading::of(label.rsplit(' ').next()?))
        })?;
        Some(
            self.games()
                .map(|(_, game)| RowItem::Leaves(game.place, game.row_of_leaves(asked, row)))
                .collect(),
        )
    }

    /// Reads a row that has one ball of every frame, or one bowler's frames of a Baker game.
    #[inline]
    fn read_part_of_a_game(&self, row: CutRow<'_>, context: &mut RowContext) -> Option<RowItem> {
        let group = &self.groups[0];
        let game = &group.games[0];
        if let Some(ball) = group.column(ColumnRole::BallNumber).and_then(|column| number(row.text(column))) {
            let turn = Turn {
                cells: game.placed(row).collect(),
                contents: TurnContents::BallOfEachFrame,
                ball: Some(ball),
                total: game.total.map(|column| row.span(column)),
                ..Turn::default()
            };
            return Some(RowItem::Turn(self.entry(group, game, row, context), Box::new(turn)));
        }
        let cells = self.table.staggered.then(|| game.frames_apart(row))??;
        let mut entry = self.entry(group, game, row, context);
        let thrower = Some(std::mem::take(&mut entry.draft.name))
            .filter(|name| !name.is_empty() && !is_all_terms(name))?;
        let contents = TurnContents::OneBowlersFrames { are_balls: game.holds == Holds::Balls };
        let turn = Turn { cells, contents, is_by_place: true, thrower: Some(thrower), ..Turn::default() };
        Some(RowItem::Turn(Entry { naming: Naming::Unstated, ..entry }, Box::new(turn)))
    }
}

impl GameColumns {
    #[inline]
    pub(super) fn placed(&self, row: CutRow<'_>) -> impl Iterator<Item = Placed> {
        self.cells.iter().map(move |cell| Placed::new(row.span(cell.column), cell.frame))
    }

    fn frames(&self) -> impl Iterator<Item = &[super::games::InFrame]> {
        self.cells.chunk_by(|a, b| a.frame == b.frame)
    }

    /// The cells of a row's frames, if it has some and no two of them are neighbours.
    pub(crate) fn frames_apart(&self, row: CutRow<'_>) -> Option<Few<Placed, MOST_MARK_COLUMNS>> {
        let filled: Few<Placed, MOST_MARK_COLUMNS> =
            self.placed(row).filter(|cell| !cell.span().is_empty()).collect();
        let are_apart = filled.windows(2).all(|pair| pair[0].frame + 1 != pair[1].frame);
        let is_total = |cell: &Placed| {
            whole_figure(&row.row.text[cell.span()]).flatten().map(i32::from) >= Some(LEAST_HIGH_SCORE)
        };
        (are_apart && filled.first()?.frame > 0 && !filled.iter().any(is_total)).then_some(filled)
    }

    /// Reads the marks into a draft. If they end a table of so many `columns`, the cells after them are read too.
    #[inline]
    fn read_marks(&self, row: CutRow<'_>, columns: usize, draft: &mut Draft) {
        let mut placed: Few<Placed, { MOST_MARK_COLUMNS + MOST_CELLS_AFTER_THE_TENTH }> =
            self.placed(row).collect();
        let last = self.cells[self.cells.len() - 1];
        let beyond =
            if last.column + 1 == columns { row.cells.get(columns..).unwrap_or_default() } else { &[] };
        for cell in beyond.iter().take_while(|cell| !cell.is_empty()).take(MOST_CELLS_AFTER_THE_TENTH) {
            if let Some(total) = figure(row.row.text, cell.clone()).filter(|total| total.value > 10) {
                draft.totals.game.get_or_insert(total);
                break;
            } else if !matches!(
                classify(&row.row.text[cell.clone()]),
                Class::Frame | Class::Number | Class::Dash
            ) {
                break;
            }
            placed.push(Placed::new(cell.clone(), last.frame));
        }
        draft.read_boxes(&placed, self.holds == Holds::Balls);
        // In ball columns a 0 beside a strike is usual, and gets a warning only if the game ends either way.
        let is_usual = draft.choice.best.dialect.style == Style::Padded || draft.choice.best.score.is_none();
        draft
            .choice
            .rival
            .take_if(|(tie, rival)| *tie == Tie::Padding && (is_usual || rival.score.is_none()));
        let has_a_cell_a_frame = self.cells.len() <= FRAMES_WITH_FILL_BALLS;
        draft.explain_cell_damage(&placed, has_a_cell_a_frame);
    }

    /// A draft of only its marks in a row.
    pub(crate) fn draft(&self, row: CutRow<'_>, options: Options) -> Draft {
        let mut draft = Draft::new(options);
        draft.reset(row.row.text, row.row.number);
        self.read_marks(row, usize::MAX, &mut draft);
        draft
    }

    /// Its score in a row, by its marks or as it is written.
    pub(crate) fn score_in(&self, row: CutRow<'_>, options: Options) -> Option<i32> {
        let text = row.text(self.cells[0].column);
        match self.holds {
            Holds::Frames | Holds::Balls => self.draft(row, options).choice.best.score.map(i32::from),
            Holds::WholeGame { .. } if pins(text).is_none() => {
                Draft::of_line(text, options).choice.best.score.map(i32::from)
            }
            _ => pins(text),
        }
    }

    /// The row as running totals: the one number, if any, under each frame.
    #[inline]
    fn running_totals(&self, row: CutRow<'_>) -> Option<Totals> {
        let mut running = [None; 10];
        for cell in self.cells.iter().filter(|cell| !is_missing(row.text(cell.column))) {
            whole_figure(row.text(cell.column))?;
            let place = running.get_mut(usize::from(cell.frame).checked_sub(1)?)?;
            if place.replace(figure(row.row.text, row.span(cell.column))).is_some() {
                return None;
            }
        }
        let game = self.total.and_then(|column| figure(row.row.text, row.span(column)));
        (self.running.is_empty() && running.iter().any(Option::is_some))
            .then(|| Totals { running: Some(running.map(Option::flatten)), game })
    }

    /// The cells of its own columns of leaves and splits.
    pub(super) fn leaves_in(&self, row: CutRow<'_>) -> Vec<LeaveCell> {
        self.leaves.iter().map(|(cell, asked)| asked.at(row.span(cell.column), cell.frame)).collect()
    }

    /// The row as the leaves or splits of the marks above it. Only the tenth can have one for each ball.
    fn row_of_leaves(&self, asked: LeaveHeading, row: CutRow<'_>) -> Vec<LeaveCell> {
        let mut all = Vec::new();
        for cells in self.frames() {
            let is_by_ball = cells.len() > 1 && cells[0].frame == 10;
            for (cell, ball) in cells.iter().zip(1..).take(if is_by_ball { 3 } else { 1 }) {
                all.push(LeaveCell {
                    ball: is_by_ball.then_some(ball),
                    ..asked.at(row.span(cell.column), cell.frame)
                });
            }
        }
        all
    }
}
