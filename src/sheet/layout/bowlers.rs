//! `bowlers`: the frames run down the page, and each bowler has a column, or one for each ball.

use super::common::{Layout, Proposals};
use super::weights::{IN_PLACE, Support};
use crate::notation::boxes::Placed;
use crate::notation::styles::is_marks;
use crate::sheet::found::{Desk, Entry, Found, Founds, Holding, Turn};
use crate::sheet::guess::block::{Block, MOST_GAMES_A_ROW};
use crate::sheet::guess::columns::{Columns, figure, labelled};
use crate::sheet::guess::header::{Header, number};
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::profile::{ColumnRole, is_frame};
use crate::sheet::keywords::{Label, is_missing, is_surname};
use crate::sheet::read::leaves::Asked;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, Delimiter, cell};

struct Bowler {
    /// The header's column, and how many columns the marks take from there.
    column: usize,
    width: usize,
    running: Option<usize>,
    leave: Option<(usize, Asked)>,
}

struct Bowlers {
    header: Header,
    around: Columns,
    frame: Option<usize>,
    thrower: Option<usize>,
    bowlers: Vec<Bowler>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let layout = layout(block).filter(|layout| (1..=MOST_GAMES_A_ROW).contains(&layout.bowlers.len()));
    layout.into_iter().map(|layout| Box::new(layout) as Box<dyn Layout>).collect()
}

/// How many bowlers stand across the block, up to one too many.
pub(super) fn count(block: &Block<'_>) -> usize {
    layout(block).map_or(0, |layout| layout.bowlers.len())
}

fn layout(block: &Block<'_>) -> Option<Bowlers> {
    let header = block.header?;
    let (first, frame) = rows_of_frames(block, header)?;
    // Beside a bowler for each frame, the columns are games.
    let thrower = header.columns(Heading::Name).next();
    (thrower.is_none() || header.headings.contains(&Heading::Game(Some(1)))).then_some(())?;
    let Columns { date, team, game, .. } =
        Columns::by_words(header, &(first..frame.unwrap_or(0)).collect::<Vec<_>>());
    let around = Columns { date, team, game, ..Columns::default() };
    Some(Bowlers {
        header: header.clone(),
        around,
        frame,
        thrower,
        bowlers: bowlers(block, header, first, frame),
    })
}

fn holds_frames(block: &Block<'_>, column: usize) -> bool {
    block.is_mostly(column, |text| is_frame(text) || is_missing(text))
}

/// If the rows are frames, the table's first column and the one that numbers them.
fn rows_of_frames(block: &Block<'_>, header: &Header) -> Option<(usize, Option<usize>)> {
    let frame = usize::from(header.delimiter == Delimiter::Bar && header.heading(0) == Heading::Blank);
    let frame = if block.in_workbook {
        (0..block.width()).find(|&column| block.column(column).any(|text| !text.is_empty())).unwrap_or(0)
    } else {
        frame
    };
    // Known columns, such as `Date` and `Game`, may stand before the frames' numbers, and so may the bowlers.
    let holds_frames = |column: usize| holds_frames(block, column);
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
        && (first..header.width)
            .all(|column| holds_frames(column) || header.heading(column) == Heading::Name);
    (is_numbered || is_ten_rows).then_some((first, is_numbered.then_some(frame)))
}

fn bowlers(block: &Block<'_>, header: &Header, first: usize, frame: Option<usize>) -> Vec<Bowler> {
    // Any header will do for a name, since the cells beneath it are frames, unless it is a word for those.
    let may_name = |column: usize| match header.heading(column) {
        Heading::Other | Heading::Numbered { .. } | Heading::Game(Some(_)) => true,
        _ => is_surname(&header.texts[column]) && header.width > first + 1 + usize::from(frame.is_some()),
    };
    let mut bowlers = Vec::new();
    for column in (first..header.width)
        .filter(|&column| Some(column) != frame && may_name(column) && holds_frames(block, column))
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
            let asked = |next: usize| match header.heading(next) {
                Heading::Left(asked) => Some((next, asked)),
                _ => None,
            };
            let (next, leave) = (column + width, asked(column + width));
            bowlers.push(Bowler {
                column,
                width,
                leave: leave.or(asked(next + 1).filter(|_| is_totals(next))),
                running: Some(next + usize::from(leave.is_some()))
                    .filter(|&next| Some(next) != frame && is_totals(next))
                    .or(before),
            });
        }
    }
    bowlers
}

impl Layout for Bowlers {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let first = self.frame.map_or("", |frame| &row.text[cell(cells, frame)]);
        let (frame, is_total) = (number(first), matches!(Label::of(first), Label::Sums | Label::Totals));
        let is_frames = || self.bowlers.iter().any(|bowler| is_marks(&row.text[cell(cells, bowler.column)]));
        let is_own = frame.is_some()
            || is_total
            || (self.frame.is_none() && cells.len() <= self.header.width && is_frames());
        let found = |(place, bowler): (usize, &Bowler)| {
            let own = bowler.column..bowler.column + bowler.width;
            if is_total {
                let total =
                    own.chain(bowler.running).find_map(|column| figure(row.text, cell(cells, column)));
                return total.map(|total| Found::TurnTotal(total, Some(place)));
            }
            let Entry { mut draft, .. } = self.around.entry(&self.header, row, cells, place, desk);
            self.header.delimiter.unescape(&self.header.texts[bowler.column], &mut draft.name);
            let turn = Turn {
                cells: own.map(|column| Placed::new(cell(cells, column), 0)).collect(),
                holding: Holding::Frame,
                is_by_place: true,
                frame,
                is_numbered: true,
                running: bowler.running.map(|column| cell(cells, column)),
                leaves: bowler
                    .leave
                    .iter()
                    .map(|&(column, asked)| asked.at(cell(cells, column), 0))
                    .collect(),
                thrower: self
                    .thrower
                    .map(|column| self.header.delimiter.text(&row.text[cell(cells, column)])),
                ..Turn::default()
            };
            Some(Found::Turn(Entry { naming: labelled(&mut draft), draft }, Box::new(turn)))
        };
        self.bowlers.iter().enumerate().filter(|_| is_own).filter_map(found).collect()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let of_bowler =
            |bowler: &Bowler| match (bowler.column..bowler.column + bowler.width).contains(&column) {
                true => Some(ColumnRole::Marks),
                false if bowler.leave.is_some_and(|own| own.0 == column) => Some(ColumnRole::Leave),
                false => (bowler.running == Some(column)).then_some(ColumnRole::Running),
            };
        let frame = (Some(column) == self.frame).then_some(ColumnRole::FrameNumber);
        let thrower = (Some(column) == self.thrower).then_some(ColumnRole::Name);
        frame.or(thrower).or_else(|| self.bowlers.iter().find_map(of_bowler)).or(self.around.role(column))
    }

    fn support(&self) -> Support {
        let is_headed = self.frame.is_some_and(|frame| self.header.heading(frame) == Heading::FrameNumber);
        Support::or_finished(IN_PLACE * (usize::from(self.frame.is_some()) + usize::from(is_headed)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_row_is_a_turn_for_each_bowler() {
        let wanted = ["turn Ann Some(1): X", "turn Bo Some(1): 7/", "turntotal", "turntotal"];
        assert_eq!(found(super::propose, true, "Frame,Ann,Bo\n1,X,7/\nTotal,10,10"), wanted);
    }
}
