//! `down`: a table with a row for each frame, or for each ball. Columns that count are no pins.

use super::common::{Layout, Proposals};
use super::weights::{IN_PLACE, Support, UNDER_A_HINT, UNDER_MARKS};
use crate::Error;
use crate::notation::boxes::Placed;
use crate::notation::known::whole_figure;
use crate::sheet::found::{Desk, Found, Founds, Holding, Turn};
use crate::sheet::guess::block::Block;
use crate::sheet::guess::columns::{Columns, figure};
use crate::sheet::guess::header::{Header, is_header, number};
use crate::sheet::guess::heading::Heading;
use crate::sheet::guess::profile::{ColumnRole, is_ball, is_frame};
use crate::sheet::keywords::{Label, is_missing};
use crate::sheet::part::item::Kind;
use crate::sheet::read::leaves::Asked;
use crate::sheet::source::Row;
use crate::sheet::source::cells::{Cell, cell};

#[derive(Clone)]
struct Down {
    header: Header,
    around: Columns,
    frame: Option<usize>,
    ball: Option<usize>,
    /// What to add to each frame's number: 1 where a program has counted them from 0.
    frame_offset: u32,
    marks: Vec<usize>,
    holding: Holding,
    running: Option<usize>,
    total: Option<usize>,
    leaves: Vec<(usize, Asked)>,
}

pub(super) fn propose(block: &Block<'_>) -> Proposals {
    let Some(header) =
        block.header.filter(|header| !header.headings.contains(&Heading::Frame(3)) && header.width <= 64)
    else {
        return Vec::new();
    };
    // `Ann⇥n/a` above more of Ann's rows is one of them, and no header.
    if header.known() == 0
        && header.texts.first().is_some_and(|first| block.column(0).any(|text| text == first))
    {
        return Vec::new();
    }
    let (frame, ball) = counters(block, header);
    let is_game_long =
        |column| header.heading(column) == Heading::BallNumber && counts(block, column, 4..=21, false);
    let is_free = |column: usize| ![frame, ball].contains(&Some(column)) && !is_game_long(column);
    let ways = ways(block, header, (frame, ball), &is_free).into_iter();
    let all = ways.flat_map(|way| with_totals(block, header, (frame, ball), &is_free, way));
    all.map(|down| Box::new(down) as Box<dyn Layout>).collect()
}

/// The columns that number the frames and the balls.
type Counters = (Option<usize>, Option<usize>);

fn counters(block: &Block<'_>, header: &Header) -> Counters {
    let columns =
        |test: &dyn Fn(usize) -> bool| (0..header.width).filter(|&column| test(column)).collect::<Vec<_>>();
    let is_open = |column: usize| header.heading(column).is_unknown();
    let is_headed = |column: usize| {
        header.heading(column) == Heading::FrameNumber
            && block.is_mostly(column, |text| {
                number(text).is_some() || matches!(Label::of(text), Label::Sums | Label::Totals)
            })
    };
    let frame = columns(&is_headed).first().copied().or_else(|| {
        columns(&|column| is_open(column) && counts(block, column, 9..=12, true)).first().copied()
    });
    let is_ball_number = |column| {
        Some(column) != frame
            && (is_open(column) || header.heading(column) == Heading::BallNumber)
            && counts(block, column, 2..=3, false)
    };
    let has_pins = header.headings.contains(&Heading::Pins) || header.headings.contains(&Heading::Total);
    let is_all_ones = |column| {
        header.heading(column) == Heading::BallNumber
            && has_pins
            && block.column(column).all(|text| text == "1")
    };
    let ball = columns(&|column| is_ball_number(column) || is_all_ones(column)).first().copied();
    (frame, ball)
}

/// The columns that could hold the marks, and what their cells would be.
fn ways(
    block: &Block<'_>,
    header: &Header,
    (frame, ball): Counters,
    is_free: &dyn Fn(usize) -> bool,
) -> Vec<(Vec<usize>, Holding)> {
    let columns =
        |test: &dyn Fn(usize) -> bool| (0..header.width).filter(|&column| test(column)).collect::<Vec<_>>();
    let is_open = |column: usize| header.heading(column).is_unknown();
    let may_hold = |column: usize| {
        is_free(column)
            && (is_open(column)
                || matches!(
                    header.heading(column),
                    Heading::Pins
                        | Heading::BallNumber
                        | Heading::Total
                        | Heading::Marks
                        | Heading::Game(None)
                ))
    };
    let holds_balls = |column: usize| {
        may_hold(column) && header.heading(column) != Heading::Game(None) && block.is_mostly(column, is_ball)
    };
    let mut ways: Vec<(Vec<usize>, Holding)> = Vec::new();
    if let (Some(_), Some(_), None) = (
        header.columns(Heading::Roll(1)).next(),
        header.columns(Heading::Roll(2)).next(),
        header.columns(Heading::Roll(4)).next(),
    ) {
        let balls = [Heading::Roll(1), Heading::Roll(2), Heading::Roll(3), Heading::Frame(11)]
            .into_iter()
            .filter_map(|heading| header.columns(heading).next());
        ways.push((balls.collect(), Holding::Balls));
    } else {
        let pairs = columns(&|column| {
            frame.is_some()
                && ball.is_none()
                && is_open(column)
                && holds_balls(column)
                && holds_balls(column + 1)
        });
        let has_third = |first: usize| {
            first + 2 < header.width
                && is_open(first + 2)
                && block.column(first + 2).all(|text| is_missing(text) || is_ball(text))
        };
        ways.extend(pairs.into_iter().take(3).flat_map(|first| {
            [2, 3]
                .into_iter()
                .filter(move |&count| count == 2 || has_third(first))
                .map(move |count| ((first..first + count).collect(), Holding::Balls))
        }));
        let is_explained = |column: usize| {
            frame.is_some() || ball.is_some() || header.width <= 3 || header.heading(column) == Heading::Pins
        };
        ways.extend(
            columns(&|column| holds_balls(column) && is_explained(column))
                .into_iter()
                .take(4)
                .map(|column| (vec![column], Holding::Ball)),
        );
        let holds_frames = |column| {
            frame.is_some() && ball.is_none() && may_hold(column) && block.is_mostly(column, is_frame)
        };
        ways.extend(columns(&holds_frames).into_iter().take(4).map(|column| (vec![column], Holding::Frame)));
    }
    ways
}

/// A way with no totals, and with each column of figures as the running totals or as the total.
fn with_totals(
    block: &Block<'_>,
    header: &Header,
    (frame, ball): Counters,
    is_free: &dyn Fn(usize) -> bool,
    (marks, holding): (Vec<usize>, Holding),
) -> Vec<Down> {
    let own: Vec<usize> =
        (0..header.width).filter(|column| is_free(*column) && !marks.contains(column)).collect();
    let around = Columns::by_words(header, &own).with_names_by_content(block, header, 0..marks[0], 0..0);
    let is_figures = |&column: &usize| {
        (header.heading(column).is_unknown()
            || matches!(header.heading(column), Heading::Total | Heading::Running | Heading::Scratch))
            && block.is_mostly(column, |text| whole_figure(text).is_some())
    };
    let figures = own
        .iter()
        .copied()
        .filter(is_figures)
        .filter(|&column| block.column(column).any(|text| whole_figure(text).flatten() > Some(10)))
        .take(4);
    let plain = Down {
        header: header.clone(),
        around: Columns { total: None, handicap: None, sum: None, ..around },
        frame,
        ball,
        frame_offset: frame.map_or(0, |frame| (block.column(frame).next() == Some("0")).into()),
        marks,
        holding,
        running: None,
        total: None,
        leaves: own
            .iter()
            .filter_map(|&column| match header.heading(column) {
                Heading::Left(asked) => Some((column, Asked { ball: asked.ball.or(asked.frame), ..asked })),
                _ => None,
            })
            .collect(),
    };
    let as_totals = figures.flat_map(|column| {
        [Down { running: Some(column), ..plain.clone() }, Down { total: Some(column), ..plain.clone() }]
    });
    [plain.clone()].into_iter().chain(as_totals).collect()
}

/// Whether a column counts up from 1 and starts again, reaching a number in `highest`.
fn counts(
    block: &Block<'_>,
    column: usize,
    highest: std::ops::RangeInclusive<u32>,
    may_repeat: bool,
) -> bool {
    let numbers: Vec<u32> = block.column(column).filter_map(number).collect();
    let steps = numbers
        .windows(2)
        .filter(|pair| {
            pair[1] == 1 || pair[1].checked_sub(1) == Some(pair[0]) || (may_repeat && pair[1] == pair[0])
        })
        .count();
    numbers.first() == Some(&1)
        && numbers.iter().max().is_some_and(|most| highest.contains(most))
        && 10 * (steps + 1) >= 9 * numbers.len()
        && !numbers.contains(&0)
}

impl Layout for Down {
    fn read(&self, row: Row<'_>, cells: &[Cell], desk: &mut Desk) -> Founds {
        let text = |column: Option<usize>| column.map_or("", |column| &row.text[cell(cells, column)]);
        let frame = number(text(self.frame)).map(|frame| frame.saturating_add(self.frame_offset));
        let (name, is_wider) = (text(self.around.names.first().copied()), self.header.is_exceeded_by(cells));
        let is_total = |label| matches!(Label::of(label), Label::Sums | Label::Totals);
        if frame.is_none() && (is_total(text(self.frame)) || is_total(name)) {
            let total = cells.iter().rev().find_map(|cell| figure(row.text, cell.clone()));
            return total.map(|total| Found::TurnTotal(total, None)).into_iter().collect();
        } else if frame > Some(12) && Label::of(name) == Label::Sums {
            return self.around.entry(&self.header, row, cells, 0, desk).labelled((Kind::Sum, name)).alone();
        } else if (frame.is_none() && !text(self.frame).is_empty())
            || ((frame.is_none() || is_wider)
                && (is_header(row.text, cells) || cells.len() > self.header.width + 4))
        {
            return Founds::new();
        } else if frame.is_none() && self.marks.iter().all(|&column| text(Some(column)).is_empty()) {
            return Found::Text("a row of the table with no marks").alone();
        }
        let turn = Turn {
            cells: self.marks.iter().map(|&column| Placed::new(cell(cells, column), 0)).collect(),
            holding: self.holding,
            is_by_place: false,
            is_numbered: self.frame.is_some() || self.ball.is_some(),
            frame,
            ball: number(text(self.ball)),
            running: self.running.map(|column| cell(cells, column)),
            total: self.total.map(|column| cell(cells, column)),
            leaves: self.leaves.iter().map(|&(column, asked)| asked.at(cell(cells, column), 0)).collect(),
            thrower: None,
        };
        Found::Turn(self.around.entry(&self.header, row, cells, 0, desk), Box::new(turn)).alone()
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> Option<ColumnRole> {
        let own = [
            (self.frame, ColumnRole::FrameNumber),
            (self.ball, ColumnRole::BallNumber),
            (self.running, ColumnRole::Running),
            (self.total, ColumnRole::Total),
        ];
        let own = own.into_iter().find_map(|(own, role)| (own == Some(column)).then_some(role));
        let own = own.or(self.leaves.iter().any(|own| own.0 == column).then_some(ColumnRole::Leave));
        own.or(self.marks.contains(&column).then_some(ColumnRole::Marks)).or(self.around.role(column))
    }

    fn doubt(&self) -> Option<Error> {
        self.around.doubt(&self.header)
    }

    fn support(&self) -> Support {
        let is_explained = self.frame.is_some() || self.ball.is_some() || self.header.width == 2;
        let worth = |&column: &usize| match self.header.heading(column) {
            Heading::Roll(_) | Heading::Pins | Heading::Marks => UNDER_MARKS,
            Heading::BallNumber | Heading::Total => UNDER_A_HINT,
            _ => IN_PLACE * usize::from(is_explained),
        };
        Support::or_finished(
            self.marks.iter().map(worth).min().unwrap_or(0) + IN_PLACE * usize::from(self.frame.is_some()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::common::tests::found;

    #[test]
    fn a_row_is_a_numbered_turn() {
        let text = "Name,Frame,Ball 1,Ball 2\nAnn,1,10,\nAnn,2,7,3";
        assert_eq!(found(super::propose, true, text), ["turn Ann Some(1): 10", "turn Ann Some(2): 7 3"]);
    }
}
