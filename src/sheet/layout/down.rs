//! `down`: a table with a row for each frame, or for each ball. Columns that count are no pins.

use super::across::is_header;
use super::{Block, Layout, Proposals, open};
use crate::notation::boxes::Placed;
use crate::notation::known::{whole_ball, whole_figure};
use crate::notation::syntax::Mark;
use crate::sheet::bind::{Binder, Holding, Label, Turn, Unmarked, is_error_value};
use crate::sheet::cells::{Cell, cell};
use crate::sheet::columns::{Columns, is_missing};
use crate::sheet::header::{Header, is_marks};
use crate::sheet::heading::Heading;
use crate::sheet::source::Row;
use crate::{Error, Role};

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
    let is_game_long =
        |column| header.heading(column) == Heading::BallNumber && counts(block, column, 4..=21, false);
    let has_pins = header.headings.contains(&Heading::Pins) || header.headings.contains(&Heading::Total);
    let is_all_ones = |column| {
        header.heading(column) == Heading::BallNumber
            && has_pins
            && block.column(column).all(|text| text == "1")
    };
    let ball = columns(&|column| is_ball_number(column) || is_all_ones(column)).first().copied();

    let is_free = |column: usize| ![frame, ball].contains(&Some(column)) && !is_game_long(column);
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

    let mut proposals: Proposals = Vec::new();
    for (marks, holding) in ways {
        let own: Vec<usize> =
            (0..header.width).filter(|column| is_free(*column) && !marks.contains(column)).collect();
        let around = Columns::by_words(header, &own).with_names_by_content(block, header, 0..marks[0], 0..0);
        let is_figures = |&column: &usize| {
            (is_open(column)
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
        };
        let as_totals = figures.flat_map(|column| {
            [Down { running: Some(column), ..plain.clone() }, Down { total: Some(column), ..plain.clone() }]
        });
        proposals.extend(
            [plain.clone()].into_iter().chain(as_totals).map(|down| Box::new(down) as Box<dyn Layout>),
        );
    }
    proposals
}

/// The number of a frame or a ball: `3`, `3rd` or `Frame 3`.
pub(super) fn number(text: &str) -> Option<u32> {
    match whole_figure(text) {
        Some(number) => number.map(u32::from),
        None => match Heading::of(text) {
            Heading::Frame(number)
            | Heading::Roll(number)
            | Heading::Numbered { number, second: None, is_bare: true } => Some(number),
            _ => None,
        },
    }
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

pub(super) fn is_ball(text: &str) -> bool {
    whole_ball(text).is_some_and(|mark| !matches!(mark, Mark::Pins(11..) | Mark::Negative))
}

pub(super) fn is_frame(text: &str) -> bool {
    let is_short = text.chars().filter(|c| !" ()-/".contains(*c)).count() <= 6;
    is_error_value(text)
        || (is_short
            && text.split_whitespace().all(|word| is_marks(word) || crate::notation::styles::is_marks(word)))
}

impl Layout for Down {
    fn read(&self, row: Row<'_>, cells: &mut Vec<Cell>, out: &mut Binder) -> bool {
        open!(&self.header, row, cells, out);
        let text = |column: Option<usize>| column.map_or("", |column| &row.text[cell(cells, column)]);
        let frame = number(text(self.frame)).map(|frame| frame.saturating_add(self.frame_offset));
        let ball = number(text(self.ball));
        let is_total = |column| matches!(Label::of(text(column)), Label::Sums | Label::Totals);
        if frame.is_none() && (is_total(self.frame) || is_total(self.around.names.first().copied())) {
            let total =
                cells.iter().rev().find_map(|cell| crate::sheet::columns::figure(row.text, cell.clone()));
            return total.is_some_and(|total| out.total_of_turns(row, None, total));
        } else if frame > Some(12) && Label::of(text(self.around.names.first().copied())) == Label::Sums {
            let card = out.card(row);
            return out.unmarked(card, 0, Unmarked::sum(text(self.around.names.first().copied())));
        } else if frame.is_none()
            && (!text(self.frame).is_empty() || is_header(row, cells) || cells.len() > self.header.width + 4)
        {
            return false;
        } else if frame.is_none() && self.marks.iter().all(|&column| text(Some(column)).is_empty()) {
            return out.account(row, Role::Text, "a row of the table with no marks");
        }
        let mut card = out.card(row);
        let naming = self.around.label(&self.header, &mut card, cells);
        let placed: Vec<Placed> =
            self.marks.iter().map(|&column| Placed::new(cell(cells, column), 0)).collect();
        let [running, total] =
            [self.running, self.total].map(|column| column.map(|column| cell(cells, column)));
        let is_numbered = self.frame.is_some() || self.ball.is_some();
        out.turn(
            card,
            naming,
            &Turn {
                cells: &placed,
                holding: self.holding,
                lane: None,
                frame,
                ball,
                is_numbered,
                running,
                total,
            },
        )
    }

    fn header(&self) -> Option<&Header> {
        Some(&self.header)
    }

    fn role(&self, column: usize) -> &'static str {
        let own =
            [(self.frame, "frame"), (self.ball, "ball"), (self.running, "running"), (self.total, "total")];
        let own = own.into_iter().find_map(|(own, role)| (own == Some(column)).then_some(role));
        own.or(self.marks.contains(&column).then_some("marks"))
            .or(self.around.role(column))
            .unwrap_or("ignore")
    }

    fn doubt(&self) -> Option<Error> {
        self.around.doubt(&self.header)
    }

    fn worth_of_header(&self) -> usize {
        let worth = |&column: &usize| match self.header.heading(column) {
            Heading::Roll(_) | Heading::Pins | Heading::Marks => 3,
            Heading::BallNumber | Heading::Total => 2,
            _ => usize::from(self.frame.is_some() || self.ball.is_some() || self.header.width == 2),
        };
        self.marks.iter().map(worth).min().unwrap_or(0) + usize::from(self.frame.is_some())
    }

    /// A column that nothing but its content speaks for must make finished games.
    fn worth_of_unfinished(&self) -> usize {
        2 * self.worth_of_header().min(1)
    }
}
