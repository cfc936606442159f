//! `bowlers`: the frames run down the page, and each bowler has a column, or one for each ball.

use super::down::{is_frame, number};
use super::{Block, Layout, MOST_GAMES_A_ROW, Proposals, open};
use crate::notation::boxes::Placed;
use crate::notation::styles::is_marks;
use crate::sheet::bind::{Binder, Holding, Label, Naming, Turn};
use crate::sheet::cells::{Cell, Delimiter, cell};
use crate::sheet::columns::{Columns, figure, is_missing};
use crate::sheet::header::Header;
use crate::sheet::heading::Heading;
use crate::sheet::source::Row;

struct Bowler {
    /// The header's column, and how many columns the marks take from there.
    column: usize,
    width: usize,
    running: Option<usize>,
}

struct Bowlers {
    header: Header,
    around: Columns,
    frame: Option<usize>,
    bowlers: Vec<Bowler>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) = block.header else { return Vec::new() };
    let frame = usize::from(header.delimiter == Delimiter::Bar && header.heading(0) == Heading::Blank);
    let frame = if block.in_workbook {
        (0..block.width()).find(|&column| block.column(column).any(|text| !text.is_empty())).unwrap_or(0)
    } else {
        frame
    };
    // Known columns, such as `Date` and `Game`, may stand before the frames' numbers, and so may the bowlers.
    let holds_frames = |column: usize| block.is_mostly(column, |text| is_frame(text) || is_missing(text));
    let is_placed = |column: usize| !header.heading(column).is_unknown() || holds_frames(column);
    let (first, headed) = (frame, header.columns(Heading::FrameNumber).next());
    let frame = headed.filter(|&headed| (first..headed).all(is_placed)).unwrap_or(first);
    let numbers: Vec<u32> = block.column(frame).filter_map(number).take(3).collect();
    let is_frames = header.heading(frame) == Heading::FrameNumber
        || (header.heading(frame).is_unknown() && numbers.len() > 2);
    let is_numbered =
        is_frames && !numbers.is_empty() && numbers.iter().copied().eq(1..=numbers.len() as u32);
    // With no numbers, it takes ten rows of frames, too short to be games themselves.
    let is_ten_rows = header.width < first + 9
        && block.column(first).count() == 10
        && (first..header.width).all(holds_frames);
    if !is_numbered && !is_ten_rows {
        return Vec::new();
    }
    let frame = is_numbered.then_some(frame);
    // Any header will do for a name, since the cells beneath it are frames, unless it is a word for those.
    let may_name = |column: usize| match header.heading(column) {
        Heading::Other | Heading::Numbered { .. } | Heading::Game(Some(_)) => true,
        _ => {
            crate::sheet::vocabulary::is_surname(&header.texts[column])
                && header.width > first + 1 + usize::from(is_numbered)
        }
    };
    let mut bowlers = Vec::new();
    for column in (first..header.width)
        .filter(|&column| Some(column) != frame && may_name(column) && holds_frames(column))
        .take(MOST_GAMES_A_ROW + 1)
    {
        let is_totals = |column: usize| {
            let totals: Vec<_> = block
                .column(column)
                .take(10)
                .filter(|text| !is_missing(text))
                .map(|text| figure(text, 0..text.len()).map(|total| total.value))
                .collect();
            matches!(header.heading(column), Heading::Total | Heading::Running)
                || (totals.len() > 2
                    && totals[0].is_some()
                    && totals.is_sorted()
                    && totals[totals.len() - 1] > Some(10))
        };
        let is_own = |column: &usize| {
            header.heading(*column) == Heading::Blank && *column < block.width() && !is_totals(*column)
        };
        let width = 1 + (column + 1..column + 3).take_while(is_own).count();
        let before = column.checked_sub(1).filter(|&before| {
            bowlers.is_empty() && matches!(header.heading(before), Heading::Total | Heading::Running)
        });
        if bowlers.last().is_none_or(|last: &Bowler| last.running != Some(column)) {
            bowlers.push(Bowler {
                column,
                width,
                running: Some(column + width)
                    .filter(|&next| Some(next) != frame && is_totals(next))
                    .or(before),
            });
        }
    }
    let has_name_column = header.headings.contains(&Heading::Name);
    match bowlers.len() {
        1..=MOST_GAMES_A_ROW if !has_name_column => {
            let around = Columns::by_words(header, &(first..frame.unwrap_or(0)).collect::<Vec<_>>());
            let around =
                Columns { date: around.date, team: around.team, game: around.game, ..Columns::default() };
            vec![Box::new(Bowlers { header: header.clone(), around, frame, bowlers })]
        }
        _ => Vec::new(),
    }
}

impl Layout for Bowlers {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let first = self.frame.map_or("", |frame| &row.text[cell(cells, frame)]);
        let (frame, is_total) = (number(first), matches!(Label::of(first), Label::Sums | Label::Totals));
        let is_frames = || self.bowlers.iter().any(|bowler| is_marks(&row.text[cell(cells, bowler.column)]));
        let is_own = frame.is_some()
            || is_total
            || (self.frame.is_none() && cells.len() <= self.header.width && is_frames());
        let mut is_read = false;
        for (lane, bowler) in self.bowlers.iter().enumerate().filter(|_| is_own) {
            let own = bowler.column..bowler.column + bowler.width;
            if is_total {
                let total =
                    own.chain(bowler.running).find_map(|column| figure(row.text, cell(cells, column)));
                is_read |= total.is_some_and(|total| out.total_of_turns(row, Some(lane), total));
                continue;
            }
            let mut card = out.card(row);
            self.around.label(&self.header, &mut card, cells);
            self.header.delimiter.unescape(&self.header.texts[bowler.column], &mut card.name);
            let placed: Vec<Placed> = own.map(|column| Placed::new(cell(cells, column), 0)).collect();
            let running = bowler.running.map(|column| cell(cells, column));
            let turn = Turn {
                cells: &placed,
                holding: Holding::Frame,
                lane: Some(lane),
                frame,
                is_numbered: true,
                running,
                ..Turn::default()
            };
            let naming = Naming::of_label(&card.name);
            is_read = out.turn(card, naming, &turn);
        }
        is_read
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        match () {
            () if Some(column) == self.frame => "frame",
            () if self
                .bowlers
                .iter()
                .any(|bowler| (bowler.column..bowler.column + bowler.width).contains(&column)) =>
            {
                "marks"
            }
            () if self.bowlers.iter().any(|bowler| bowler.running == Some(column)) => "running",
            () => self.around.role(column).unwrap_or("ignore"),
        }
    }

    fn worth_of_header(&self) -> usize {
        self.frame.map_or(0, |frame| 1 + usize::from(self.header.heading(frame) == Heading::FrameNumber))
    }

    fn worth_of_unfinished(&self) -> usize {
        if self.frame.is_some() { 2 } else { 0 }
    }
}
