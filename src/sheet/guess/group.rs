//! The columns of one game in a row: which they are, and how its marks are read from them.

use std::cell::LazyCell;
use std::ops::Range;

use super::block::{Block, MOST_GAMES_A_ROW};
use super::columns::{Columns, figure};
use super::header::Header;
use super::heading::Heading;
use super::plan::GameColumns;
use crate::card::draft::Draft;
use crate::notation::boxes::Placed;
use crate::notation::choose::Tie;
use crate::notation::few::Few;
use crate::notation::known::whole_figure;
use crate::notation::styles::Style;
use crate::notation::totals::Totals;
use crate::notation::word::{Class, classify};
use crate::sheet::keywords::is_missing;
use crate::sheet::read::leaves::{Asked, Standing};
use crate::sheet::source::cells::{Cell, cell};

/// The columns of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// Each column of marks, and its frame. In a plain list of balls that is 0.
    pub(crate) marks: Vec<(usize, u8)>,
    pub(crate) are_balls: bool,
    pub(crate) running: Option<[Option<usize>; 10]>,
    /// Each column of leaves or splits, and its frame.
    pub(crate) leaves: Vec<(usize, Asked, u8)>,
    pub(crate) around: Columns,
}

/// The games that the headers make. A new one begins where the frames start again.
pub(crate) fn groups(block: &Block<'_>, header: &Header) -> Result<Vec<Group>, Option<String>> {
    let count = |test: fn(&Heading) -> bool| header.headings.iter().filter(|heading| test(heading)).count();
    let (frames, balls) = (
        count(|heading| matches!(heading, Heading::Frame(..=10))),
        count(|heading| matches!(heading, Heading::Ball { .. })),
    );
    let place = |column: usize| match header.heading(column) {
        Heading::Ball { frame, ball } if balls > frames.max(3) => Some((frame, ball)),
        Heading::Frame(frame @ 11..=12) if balls > 3 || frames > 2 => Some((frame, 0)),
        Heading::Frame(frame @ 1..=10) if frames > 2 && balls <= frames => Some((frame, 0)),
        Heading::Roll(ball)
            if frames <= 2 && balls <= 3 && count(|heading| *heading == Heading::Roll(4)) > 0 =>
        {
            Some((0, ball))
        }
        _ => None,
    };
    let has_rolls = header.headings.contains(&Heading::Roll(4));
    let placed = (0..header.width)
        .filter(|&column| has_rolls || !matches!(header.heading(column), Heading::Roll(_)))
        .take(40 * MOST_GAMES_A_ROW);
    let mut runs: Vec<Vec<(usize, (u32, u32))>> = Vec::new();
    for (column, place) in placed.filter_map(|column| Some((column, place(column)?))) {
        match runs.last_mut() {
            Some(run) if run.len() > 40 => return Err(Some("a game has too many columns".into())),
            Some(run) if run[0].1 != place || run.iter().all(|(_, other)| *other == place) => {
                run.push((column, place))
            }
            _ => runs.push(vec![(column, place)]),
        }
    }
    if runs.len() > MOST_GAMES_A_ROW {
        return Err(Some(format!("a row may hold {MOST_GAMES_A_ROW} games at most")));
    }
    let mut groups: Vec<Group> = Vec::new();
    for run in runs {
        let group = Group::of(header, run).map_err(Some)?;
        // The numbers 1 to 10 a second time may head the running totals.
        match groups.last_mut().filter(|last| last.running.is_none() && group.holds_totals(block)) {
            Some(last) => last.running = Some(std::array::from_fn(|frame| Some(group.marks[frame].0))),
            None => groups.push(group),
        }
    }
    let ends: Vec<usize> =
        groups.iter().skip(1).map(|next| next.span().start).chain([header.width]).collect();
    for (place, (group, end)) in groups.iter_mut().zip(ends).enumerate() {
        let own = if place == 0 { 0 } else { group.span().start }..end;
        group.running = group.running.or_else(|| group.running_columns(block, header, own.clone()));
        group.leaves = group.leave_columns(block, header, own);
    }
    if groups.is_empty() { Err(None) } else { Ok(groups) }
}

impl Group {
    fn of(header: &Header, mut run: Vec<(usize, (u32, u32))>) -> Result<Self, String> {
        run.sort_by_key(|&(column, place)| (place, column));
        let has = |place| run.iter().any(|(_, own)| *own == place);
        let (are_balls, last) = (run[0].1.1 > 0, run[run.len() - 1].1);
        // A table may stop short of the tenth, as one of games in progress does, unless it has a total.
        let frames = if are_balls || header.headings.contains(&Heading::Total) { 10 } else { last.0.min(10) };
        let needed: Vec<(u32, u32)> = match last.0 {
            0 => (1..=last.1.min(99)).map(|ball| (0, ball)).collect(),
            _ if are_balls => (1..=frames).flat_map(|frame| [(frame, 1), (frame, 2)]).collect(),
            _ => (1..=frames).map(|frame| (frame, 0)).collect(),
        };
        let named = |(frame, ball): (u32, u32)| match (frame, ball) {
            (0, _) => format!("ball {ball}"),
            (_, 0) => format!("frame {frame}"),
            _ => format!("frame {frame}, ball {ball}"),
        };
        if let Some(&missing) = needed.iter().find(|&&place| !has(place)) {
            return Err(format!("there is no column for {}", named(missing)));
        } else if let Some(pair) = run.windows(2).find(|pair| {
            pair[0].1 == pair[1].1 && pair[0].1.0 <= 10 && (are_balls || pair[0].0 + 1 < pair[1].0)
        }) {
            return Err(format!("there are two columns for {}", named(pair[0].1)));
        }
        let mut marks: Vec<(usize, u8)> =
            run.iter().map(|&(column, (frame, _))| (column, frame.min(10) as u8)).collect();
        // A frame's number may head the blank columns beside it too.
        let is_blank = |column: usize| header.heading(column) == Heading::Blank;
        if !are_balls
            && marks.len() > 1
            && marks.is_sorted()
            && marks[..marks.len() - 1].iter().all(|&(column, _)| is_blank(column + 1))
        {
            let spread = |&(column, frame): &(usize, u8)| {
                (column..=column + 1 + usize::from(frame == 10))
                    .take_while(move |&own| own == column || is_blank(own))
                    .map(move |own| (own, frame))
            };
            marks = marks.iter().flat_map(spread).collect();
        }
        Ok(Self { marks, are_balls, ..Self::default() })
    }

    pub(crate) fn span(&self) -> Range<usize> {
        let columns = || self.marks.iter().map(|&(column, _)| column);
        columns().min().unwrap_or(0)..columns().max().unwrap_or(0) + 1
    }

    pub(crate) fn score(&self, block: &Block<'_>, row: usize) -> Option<u16> {
        self.draft(block, row).choice.best.score
    }

    fn draft(&self, block: &Block<'_>, row: usize) -> Draft {
        let mut draft = Draft::new(block.options);
        draft.reset(block.rows[row].text, 1);
        self.read_marks(&mut draft, &block.cells[row], None);
        draft
    }

    /// The game among a night's figures. With no column for its total, a sum may stand under its tenth frame.
    pub(crate) fn game(&self) -> GameColumns {
        let tenth = self.marks.last().map(|&(column, _)| column).filter(|_| self.around.total.is_none());
        let scores = [self.around.total, self.running.and_then(|running| running[9]), tenth];
        let ends = self.running.into_iter().flatten().flatten().map(|column| column + 1);
        let span = self.span().start..ends.fold(self.span().end, usize::max);
        GameColumns { span, scores: scores.into_iter().flatten().collect(), around: self.around.clone() }
    }

    fn holds_totals(&self, block: &Block<'_>) -> bool {
        self.marks.len() == 10
            && rises(block, &self.marks.iter().map(|&(column, _)| column).collect::<Vec<_>>())
    }

    /// `Score 1` to `Score 10`, a `Score` after each frame, or any ten numbered columns that rise.
    fn running_columns(
        &self,
        block: &Block<'_>,
        header: &Header,
        among: Range<usize>,
    ) -> Option<[Option<usize>; 10]> {
        let named = |heading: fn(u32) -> Heading| -> [_; 10] {
            std::array::from_fn(|frame| {
                among.clone().find(|&column| header.heading(column) == heading(frame as u32 + 1))
            })
        };
        let after = std::array::from_fn(|frame| {
            let (last, _) = self.marks.iter().rfind(|&&(_, own)| usize::from(own) == frame + 1)?;
            Some(last + 1).filter(|&next| {
                matches!(header.heading(next), Heading::Total | Heading::Running | Heading::Other)
            })
        });
        let is_whole = |columns: &[Option<usize>; 10]| columns.iter().flatten().count() > 5;
        let rise = |columns: &[Option<usize>; 10]| {
            is_whole(columns) && rises(block, &columns.iter().flatten().copied().collect::<Vec<_>>())
        };
        let is_worded = |columns: &[Option<usize>; 10]| {
            is_whole(columns)
                && columns.iter().flatten().all(|&column| header.heading(column) != Heading::Other)
        };
        let unworded = [after, named(Heading::Roll), named(Heading::Frame)]
            .into_iter()
            .filter(|columns| !columns.contains(&Some(self.marks[0].0)));
        [named(Heading::ScoreAt), after]
            .into_iter()
            .find(is_worded)
            .or_else(|| unworded.into_iter().find(rise))
    }

    /// A header with no number is about the frame before it, if it comes again and again.
    fn leave_columns(
        &self,
        block: &Block<'_>,
        header: &Header,
        among: Range<usize>,
    ) -> Vec<(usize, Asked, u8)> {
        let own = |column: usize| {
            let Heading::Left(asked) = header.heading(column) else { return None };
            let is_repeated =
                among.clone().filter(|&other| header.heading(other) == Heading::Left(asked)).nth(2).is_some();
            let before =
                || self.marks.iter().rfind(|&&(own, _)| own < column && is_repeated).map(|&(_, frame)| frame);
            Some((column, asked, asked.frame.or_else(before)?))
        };
        let drafts = LazyCell::new(|| {
            block.table_rows().take(32).map(|row| (row, self.draft(block, row))).collect::<Vec<_>>()
        });
        // A column that seldom fits its counts is something else, whatever its header says.
        let fits = |&(column, asked, frame): &(usize, Asked, u8)| {
            let is_wrong = |(row, draft): &&(usize, Draft)| {
                let mut draft = draft.clone();
                draft.add_leaves(&[asked.at(cell(&block.cells[*row], column), frame)]);
                !draft.doubts.is_empty()
            };
            let filled = || drafts.iter().filter(|(row, _)| !block.cell(*row, column).is_empty());
            filled().filter(is_wrong).count() <= 3.max(3 * filled().count() / 4)
        };
        among.clone().take(256).filter_map(own).filter(fits).collect()
    }

    /// The cell of each frame, or its first.
    pub(crate) fn frames<'a>(&self, text: &'a str, cells: &[Cell]) -> Vec<&'a str> {
        self.marks.chunk_by(|a, b| a.1 == b.1).map(|own| &text[cell(cells, own[0].0)]).collect()
    }

    /// The row as the leaves or splits of the marks above it.
    pub(crate) fn standing(&self, asked: Asked, cells: &[Cell]) -> Vec<Standing> {
        let of_frame = |own: &[(usize, u8)]| {
            let is_by_ball = own.len() > 1 && own[0].1 == 10;
            let standing = |(&(column, frame), ball)| Standing {
                ball: Some(ball).filter(|_| is_by_ball),
                ..asked.at(cell(cells, column), frame)
            };
            own.iter().zip(1..).take(if is_by_ball { 3 } else { 1 }).map(standing).collect::<Vec<_>>()
        };
        self.marks.chunk_by(|a, b| a.1 == b.1).flat_map(of_frame).collect()
    }

    /// Reads the marks of a row. Unheaded cells from `beyond` on are more of the game, or its total.
    pub(crate) fn read_marks(&self, draft: &mut Draft, cells: &[Cell], beyond: Option<usize>) {
        // The usual table has just ten cells of marks, which need no longer list.
        if let (Ok(ten), true) =
            (<&[_; 10]>::try_from(&self.marks[..]), beyond.is_none_or(|beyond| beyond >= cells.len()))
        {
            return self
                .read_placed(draft, &ten.map(|(column, frame)| Placed::new(cell(cells, column), frame)));
        }
        let mut placed = Few::<Placed, 48>::default();
        self.marks.iter().for_each(|&(column, frame)| placed.push(Placed::new(cell(cells, column), frame)));
        for extra in cells
            .get(beyond.unwrap_or(usize::MAX)..)
            .unwrap_or_default()
            .iter()
            .take_while(|cell| !cell.is_empty())
            .take(4)
        {
            match figure(&draft.text, extra.clone()) {
                Some(total) if total.value > 10 => {
                    draft.totals.game.get_or_insert(total);
                    break;
                }
                _ if matches!(
                    classify(&draft.text[extra.clone()]),
                    Class::Frame | Class::Number | Class::Dash
                ) =>
                {
                    placed.push(Placed::new(extra.clone(), self.marks[self.marks.len() - 1].1))
                }
                _ => break,
            }
        }
        self.read_placed(draft, &placed);
    }

    fn read_placed(&self, draft: &mut Draft, placed: &[Placed]) {
        draft.read_boxes(placed, self.are_balls);
        // In ball columns a 0 beside a strike is usual, and earns a warning only if the game ends either way.
        let is_usual = draft.choice.best.dialect.style == Style::Padded || draft.choice.best.score.is_none();
        draft
            .choice
            .rival
            .take_if(|(tie, rival)| *tie == Tie::Padding && (is_usual || rival.score.is_none()));
        draft.name_cause(placed, self.marks.len() <= 12);
    }

    /// The row as running totals: the one number, if any, under each frame.
    pub(crate) fn numbers(&self, text: &str, cells: &[Cell]) -> Option<Totals> {
        let mut running = [None; 10];
        for &(column, frame) in
            self.marks.iter().filter(|&&(column, _)| !is_missing(&text[cell(cells, column)]))
        {
            whole_figure(&text[cell(cells, column)])?;
            let place = running.get_mut(usize::from(frame).checked_sub(1)?)?;
            if place.replace(figure(text, cell(cells, column))).is_some() {
                return None;
            }
        }
        let game = self.around.total.and_then(|column| figure(text, cell(cells, column)));
        (self.running.is_none() && running.iter().any(Option::is_some))
            .then(|| Totals { running: Some(running.map(Option::flatten)), game })
    }
}

/// Whether, in most rows, these columns hold numbers that never fall and that end too high for pins.
fn rises(block: &Block<'_>, columns: &[usize]) -> bool {
    let values = |row: usize| {
        columns
            .iter()
            .map(|&column| block.cell(row, column))
            .filter(|text| !text.is_empty())
            .map(|text| whole_figure(text).flatten())
            .collect::<Option<Vec<_>>>()
    };
    let rows = || {
        (0..block.rows.len())
            .map(values)
            .filter(|values| values.as_ref().is_none_or(|values| values.len() > 1))
    };
    2 * rows().flatten().filter(|values| values.is_sorted() && values[values.len() - 1] > 10).count()
        > rows().count()
}
