//! Marks in the cells of a table, which may say which frame is which. They go through the same rules as a line's.

use std::ops::Range;

use super::grammar::{boxed, game};
use super::lexer::unplayed;
use super::styles::{Dialect, Piece, Pieces, Style, ball_alone, give_strikes, spelt};
use super::syntax::{Frames, Mark, WrittenMark};
use crate::NoTap;

/// The bytes of one cell, and its frame from 1. In a plain list of balls the frame is not known, and is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placed {
    start: u32,
    end: u32,
    pub(crate) frame: u8,
}

impl Placed {
    pub(crate) fn new(span: Range<usize>, frame: u8) -> Self {
        Self { start: span.start as u32, end: span.end as u32, frame }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The frames in `cells`, unless they are not written in this dialect.
pub(super) fn frames(text: &str, cells: &[Placed], dialect: Dialect) -> Option<Frames> {
    let (is_list, cells) = (cells.iter().all(|cell| cell.frame == 0), used(text, cells));
    let dialect = match dialect.style {
        Style::Dashed | Style::FixedWidth => return None,
        Style::Padded if !is_list => return None,
        Style::Run => Dialect { style: Style::Frames, ..dialect },
        _ => dialect,
    };
    let frames = if dialect.style == Style::Padded {
        let (nine, tenth) = cells.split_at(cells.len().min(18));
        of_boxes(text, nine.chunks(2).chain(Some(tenth).filter(|tenth| !tenth.is_empty())), dialect)?
    } else if is_list {
        game(&pieces(text, cells, dialect, false)?)
    } else {
        of_boxes(text, cells.chunk_by(|a, b| a.frame == b.frame), dialect)?
    };
    Some(Frames { are_balls: dialect.style.is_of_balls(), no_tap: dialect.no_tap, ..frames })
}

/// A frame for each box of cells. A table with boxes for frames 11 and 12 keeps the tenth's fill balls there.
fn of_boxes<'a>(text: &str, boxes: impl Iterator<Item = &'a [Placed]>, dialect: Dialect) -> Option<Frames> {
    let (mut frames, mut boxes) = (Frames { are_boxed: true, ..Frames::default() }, boxes.peekable());
    let (has_zeros, mut earlier) = (dialect.style.is_of_balls(), Pieces::default());
    while let Some(cells) = boxes.next() {
        // A strike in the tenth needs all three of its cells, so a blank among them is a ball left out.
        let filled = used(text, cells);
        let own = pieces(text, filled, dialect, cells[0].frame != 10 || filled.len() != 3)?;
        let own = if own.is_empty() { Pieces::of(empty(cells[0], false)) } else { own };
        if frames.len() < 9 {
            frames.all.push(boxed(&own, false, has_zeros));
        } else if boxes.peek().is_some() {
            earlier.extend(boxed(&own, false, false).marks().map(Piece::of));
        } else {
            earlier.extend(own.iter().copied());
            frames.all.push(boxed(&earlier, true, has_zeros || cells[0].frame > 10));
        }
    }
    Some(frames)
}

/// The pieces in some cells. Where they `may_pad`, empty cells side by side are one empty place.
fn pieces(text: &str, cells: &[Placed], dialect: Dialect, may_pad: bool) -> Option<Pieces> {
    let mut pieces = Pieces::default();
    for &cell in cells {
        let (content, is_after_empty) =
            (&text[cell.span()], pieces.last().is_some_and(|last| last.marks[0].mark == Mark::Empty));
        let is_by_ball = matches!(dialect.style, Style::Balls | Style::Padded);
        match is_by_ball.then(|| ball_alone(content)).flatten() {
            Some(mark) => pieces.push(Piece::of(spelt(mark, content, cell.span()))),
            None if unplayed(content).is_ok() => {
                pieces.extend((!may_pad || !is_after_empty).then(|| empty(cell, may_pad)))
            }
            None if is_by_ball => {
                Dialect::new(Style::Balls, false).add_pieces(text, cell.span(), &mut pieces)?
            }
            None => dialect.add_pieces(text, cell.span(), &mut pieces)?,
        }
    }
    give_strikes(&mut pieces, dialect.no_tap);
    Some(pieces)
}

fn empty(cell: Placed, may_pad: bool) -> Piece {
    let mut empty = WrittenMark::new(Mark::Empty, cell.span());
    empty.may_pad = may_pad;
    Piece::of(empty)
}

/// The same marks cut again as no-tap. The box of such a strike may still show what became of the last pin.
pub(crate) fn as_no_tap(frames: &Frames, no_tap: NoTap) -> Frames {
    let mut pieces = Pieces::default();
    for (place, frame) in frames.iter().enumerate() {
        let is_given = frame
            .marks()
            .next()
            .and_then(|first| first.mark.pins())
            .is_some_and(|pins| no_tap.gives(pins.into()));
        let is_thrown = |(ball, own): &(usize, WrittenMark)| {
            !(is_given
                && frame.is_apart
                && *ball == 1
                && (own.mark == Mark::Spare || (own.mark == Mark::Miss && place < 9)))
        };
        let marks = frame.marks().enumerate().filter(is_thrown).map(|(_, own)| own);
        match frame.is_apart {
            true => pieces.push(Piece::together(marks.collect())),
            false => pieces.extend(marks.map(Piece::of)),
        }
    }
    give_strikes(&mut pieces, Some(no_tap));
    Frames { are_balls: frames.are_balls, no_tap: Some(no_tap), ..game(&pieces) }
}

/// The cells up to the last that holds anything.
fn used<'a>(text: &str, cells: &'a [Placed]) -> &'a [Placed] {
    &cells[..cells.iter().rposition(|cell| unplayed(&text[cell.span()]).is_err()).map_or(0, |last| last + 1)]
}
