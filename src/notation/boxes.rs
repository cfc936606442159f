//! Marks in the cells of a table, which may say which frame is which. They go through the same rules as a line's.

use std::ops::Range;

use super::grammar::{boxed, game};
use super::lexer::unplayed;
use super::styles::{Dialect, Piece, Pieces, Style, give_strikes, whole_ball, written_mark};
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

/// Makes `frames` those in `cells`, unless they are not written in this dialect.
pub(super) fn frames(text: &str, cells: &[Placed], dialect: Dialect, frames: &mut Frames) -> Option<()> {
    let (is_list, cells) = (cells.iter().all(|cell| cell.frame == 0), used(text, cells));
    let dialect = match dialect.style {
        Style::Dashed | Style::FixedWidth => return None,
        Style::Padded if !is_list => return None,
        Style::Run => Dialect { style: Style::Frames, ..dialect },
        _ => dialect,
    };
    if dialect.style == Style::Padded {
        let (nine, tenth) = cells.split_at(cells.len().min(18));
        of_boxes(text, nine.chunks(2).chain(Some(tenth).filter(|tenth| !tenth.is_empty())), dialect, frames)
    } else if is_list {
        let mut pieces = Pieces::default();
        cut(text, cells, dialect, false, &mut pieces)?;
        game(&pieces, dialect, frames);
        Some(())
    } else {
        of_boxes(text, cells.chunk_by(|a, b| a.frame == b.frame), dialect, frames)
    }
}

/// A frame for each box of cells. A table with boxes for frames 11 and 12 keeps the tenth's fill balls there.
fn of_boxes<'a>(
    text: &str,
    boxes: impl Iterator<Item = &'a [Placed]>,
    dialect: Dialect,
    frames: &mut Frames,
) -> Option<()> {
    let has_zeros = dialect.style.is_of_balls();
    frames.restart(has_zeros, dialect.no_tap);
    frames.are_boxed = true;
    let (mut pieces, mut tenth) = (Pieces::default(), Pieces::default());
    let mut boxes = boxes.peekable();
    while let Some(cells) = boxes.next() {
        cut_box(text, cells, dialect, &mut pieces)?;
        if frames.len() < 9 {
            frames.all.push(boxed(&pieces, false, has_zeros));
        } else if boxes.peek().is_some() {
            tenth.extend(boxed(&pieces, false, false).marks().map(Piece::of));
        } else {
            tenth.extend(pieces.iter().copied());
            frames.all.push(boxed(&tenth, true, has_zeros || cells[0].frame > 10));
        }
    }
    Some(())
}

/// Replaces `pieces` with those in one frame's cells.
pub(super) fn cut_box(text: &str, cells: &[Placed], dialect: Dialect, pieces: &mut Pieces) -> Option<()> {
    // A strike in the tenth needs all three of its cells, so a blank among them is a ball left out.
    let filled = used(text, cells);
    pieces.clear();
    cut(text, filled, dialect, cells[0].frame != 10 || filled.len() != 3, pieces)?;
    if pieces.is_empty() {
        pieces.push(empty(cells[0], false));
    }
    Some(())
}

/// Adds the pieces in some cells. Where they `may_pad`, empty cells side by side are one empty place.
fn cut(text: &str, cells: &[Placed], dialect: Dialect, may_pad: bool, pieces: &mut Pieces) -> Option<()> {
    let is_by_ball = matches!(dialect.style, Style::Balls | Style::Padded);
    for &cell in cells {
        let content = &text[cell.span()];
        if is_by_ball && let Some(mark) = whole_ball(content) {
            pieces.push(Piece::of(written_mark(mark, content, cell.span())));
        } else if unplayed(content).is_err() {
            let dialect = if is_by_ball { Dialect::new(Style::Balls, false) } else { dialect };
            dialect.cut(text, cell.span(), pieces)?;
        } else if !may_pad || pieces.last().is_none_or(|last| last.marks[0].mark != Mark::Empty) {
            pieces.push(empty(cell, may_pad));
        }
    }
    give_strikes(pieces, dialect.no_tap);
    Some(())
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
        let is_thrown = |(ball, written): &(usize, WrittenMark)| {
            !(is_given
                && frame.is_apart
                && *ball == 1
                && (written.mark == Mark::Spare || (written.mark == Mark::Miss && place < 9)))
        };
        let marks = frame.marks().enumerate().filter(is_thrown).map(|(_, written)| written);
        match frame.is_apart {
            true => pieces.push(Piece::together(marks.collect())),
            false => pieces.extend(marks.map(Piece::of)),
        }
    }
    give_strikes(&mut pieces, Some(no_tap));
    let style = if frames.are_balls { Style::Balls } else { Style::Frames };
    let mut recut = Frames::default();
    game(&pieces, Dialect { style, tens: false, no_tap: Some(no_tap) }, &mut recut);
    recut
}

/// The cells up to the last that holds anything.
fn used<'a>(text: &str, cells: &'a [Placed]) -> &'a [Placed] {
    &cells[..cells.iter().rposition(|cell| unplayed(&text[cell.span()]).is_err()).map_or(0, |last| last + 1)]
}
