//! What was written, before it is checked against the rules.

use std::ops::{Deref, DerefMut, Range};

use crate::notation::few::Few;
use crate::notation::totals::Total;
use crate::{Leave, NoTap};

/// One mark as it was written. [`Game::roll_mark`](crate::Game::roll_mark) says whether it is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `X`.
    Strike,
    /// `/`.
    Spare,
    /// `-`, `0` or `G`.
    Miss,
    /// `F`.
    Foul,
    /// A count of pins from 1, even one above 10.
    Pins(u8),
    /// A count with a ring: `(8)`.
    Split(u8),
    /// A count below 10 that no-tap makes a strike.
    Given(u8),
    /// A count below 0.
    Negative,
    /// `?`.
    Unreadable,
    /// An empty cell, or an empty place between commas or bars.
    #[default]
    Empty,
    /// A character that is no mark.
    Unknown,
}

impl Mark {
    pub(crate) fn count(pins: u32) -> Self {
        if pins == 0 { Self::Miss } else { Self::Pins(pins.min(255) as u8) }
    }

    /// The pins that it gives as a number.
    pub(super) fn pins(self) -> Option<u8> {
        match self {
            Self::Miss | Self::Foul => Some(0),
            Self::Pins(pins) | Self::Split(pins) => Some(pins),
            _ => None,
        }
    }

    /// A number of pins, possible or not, that is no strike.
    pub(super) fn is_count(self) -> bool {
        self == Self::Negative || (self.pins().is_some() && !self.is_ten())
    }

    /// `X`, the number 10, or a count that is as good.
    pub(crate) fn is_ten(self) -> bool {
        matches!(self, Self::Strike | Self::Pins(10) | Self::Given(_))
    }
}

/// A mark and its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub struct WrittenMark {
    pub(crate) mark: Mark,
    /// Whether it is written the way that some cards fill a box that had no ball: `0`, `-`, or an empty place.
    pub(crate) may_pad: bool,
    length: u8,
    start: u32,
}

impl WrittenMark {
    pub(crate) fn new(mark: Mark, span: Range<usize>) -> Self {
        // No mark is long. A span that is gets cut to its start, never to the middle of a character.
        Self { mark, may_pad: false, length: span.len().try_into().unwrap_or(0), start: span.start as u32 }
    }

    /// The mark.
    pub fn mark(self) -> Mark {
        self.mark
    }

    /// Its bytes of [`Card::text`](crate::Card::text).
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    fn moved(self, by: u32) -> Self {
        Self { start: self.start.wrapping_add(by), ..self }
    }
}

/// The shape of a frame as it was written, whatever the style. It may not be legal.
///
/// ```
/// use tenpin::{Card, Mark, Options, Shape};
///
/// let card = Card::parse("X- 7-/ 78 /5", Options::new());
/// let shapes: Vec<Shape> = card.written().frames().map(|frame| frame.shape()).collect();
/// assert!(matches!(shapes[..], [Shape::Strike(_), Shape::Spare(..), Shape::Open(..), Shape::Odd(_)]));
/// let Shape::Open(_, second) = shapes[2] else { unreachable!() };
/// assert_eq!((second.mark(), second.span()), (Mark::Pins(8), 8..9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// `X` or `10`.
    Strike(WrittenMark),
    /// `7/`, or two counts that clear the rack.
    Spare(WrittenMark, WrittenMark),
    /// Any other two counts: `9-`, or even `78`.
    Open(WrittenMark, WrittenMark),
    /// One count, and no second ball.
    Begun(WrittenMark),
    /// A tenth that goes on after a strike or a spare: `X81`, `7/X` or `X8`.
    Tenth(WrittenMark, WrittenMark, Option<WrittenMark>),
    /// Marks among which is a `?`.
    Unreadable([Option<WrittenMark>; 4]),
    /// Marks in no frame's shape, such as `/5` or `X5`. Four are kept, which is one too many for any frame.
    Odd([Option<WrittenMark>; 4]),
}

impl Shape {
    pub(super) fn marks(self) -> [Option<WrittenMark>; 4] {
        match self {
            Self::Strike(only) | Self::Begun(only) => [Some(only), None, None, None],
            Self::Spare(first, second) | Self::Open(first, second) => [Some(first), Some(second), None, None],
            Self::Tenth(first, second, third) => [Some(first), Some(second), third, None],
            Self::Unreadable(marks) | Self::Odd(marks) => marks,
        }
    }

    /// How many marks it holds.
    pub(super) fn len(self) -> usize {
        match self {
            Self::Strike(_) | Self::Begun(_) => 1,
            Self::Spare(..) | Self::Open(..) => 2,
            _ => self.marks().iter().flatten().count(),
        }
    }

    fn map(self, change: impl Fn(WrittenMark) -> WrittenMark) -> Self {
        match self {
            Self::Strike(only) => Self::Strike(change(only)),
            Self::Spare(first, second) => Self::Spare(change(first), change(second)),
            Self::Open(first, second) => Self::Open(change(first), change(second)),
            Self::Begun(only) => Self::Begun(change(only)),
            Self::Tenth(first, second, third) => {
                Self::Tenth(change(first), change(second), third.map(change))
            }
            Self::Unreadable(marks) => Self::Unreadable(marks.map(|mark| mark.map(&change))),
            Self::Odd(marks) => Self::Odd(marks.map(|mark| mark.map(&change))),
        }
    }
}

/// A frame's shape, and how it stood on the card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParsedFrame {
    shape: Shape,
    padding: Option<WrittenMark>,
    /// Whether it had a word or a box to itself. If not, it was cut from its neighbours only by counting balls.
    pub(crate) is_apart: bool,
    /// The pins that each of its balls left, where those are written and fit.
    leaves: [Option<Leave>; 3],
    /// The first byte of its marks, and the byte after them and their leaves.
    bytes: [u32; 2],
    /// What to add to its places, so that it can be moved at no cost.
    offset: u32,
}

impl ParsedFrame {
    #[inline(always)]
    pub(crate) fn new(shape: Shape, padding: Option<WrittenMark>, is_apart: bool) -> Self {
        let span = match (shape, padding) {
            (Shape::Strike(only), None) => only.span(),
            (Shape::Spare(first, second) | Shape::Open(first, second), None) => {
                span_of([first, second].into_iter())
            }
            _ => span_of(shape.marks().into_iter().flatten().chain(padding)),
        };
        let bytes = [span.start as u32, span.end as u32];
        Self { shape, padding, is_apart, leaves: [None; 3], bytes, offset: 0 }
    }

    /// Moves a frame whose places were counted from 0, so that they are counted from `start`.
    pub(super) fn move_to(&mut self, start: usize) {
        self.offset = start as u32;
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape.map(|mark| mark.moved(self.offset))
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = WrittenMark> + Clone + use<> {
        let offset = self.offset;
        self.shape.marks().into_iter().map_while(move |mark| Some(mark?.moved(offset)))
    }

    /// The dash of `X-` or `7-2`. It is no ball, unless a repair shows that it was one.
    pub(crate) fn padding(&self) -> Option<WrittenMark> {
        self.padding.map(|padding| padding.moved(self.offset))
    }

    pub(crate) fn leaves(&self) -> [Option<Leave>; 3] {
        self.leaves
    }

    /// Gives its nth ball a leave that fits. A split rings its count.
    pub(super) fn set_leave(&mut self, ball: usize, leave: Leave) {
        self.leaves[ball] = Some(leave);
        if leave.is_split() {
            self.ring(ball);
        }
    }

    pub(crate) fn ring(&mut self, ball: usize) {
        let ringed = self.shape.marks()[ball];
        self.shape = self.shape.map(|written| match written.mark {
            Mark::Pins(pins) if Some(written) == ringed => WrittenMark { mark: Mark::Split(pins), ..written },
            _ => written,
        });
    }

    /// Makes it reach at least to this byte.
    pub(super) fn reach(&mut self, end: usize) {
        self.bytes[1] = (self.span().end.max(end) as u32).wrapping_sub(self.offset);
    }

    pub(crate) fn has(&self, wanted: Mark) -> bool {
        self.marks().any(|written| written.mark == wanted)
    }

    pub(crate) fn span(&self) -> Range<usize> {
        let [start, end] = self.bytes.map(|at| at.wrapping_add(self.offset) as usize);
        start..end
    }
}

impl Default for ParsedFrame {
    fn default() -> Self {
        Self {
            shape: Shape::Odd([None; 4]),
            padding: None,
            is_apart: false,
            leaves: [None; 3],
            bytes: [0, 0],
            offset: 0,
        }
    }
}

/// The frames of a game. A few past the tenth are kept, to be refused.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frames {
    pub(super) all: Few<ParsedFrame, 13>,
    /// Whether each ball stands alone, so that a count is a usual way to write a spare.
    pub(crate) are_balls: bool,
    /// Whether the columns or rows of a table say which frame is which.
    pub(crate) are_boxed: bool,
    /// The rule under which they were cut.
    pub(crate) no_tap: Option<NoTap>,
}

impl Frames {
    /// Empties them, for another reading.
    pub(super) fn restart(&mut self, are_balls: bool, no_tap: Option<NoTap>) {
        self.all.clear();
        (self.are_balls, self.are_boxed, self.no_tap) = (are_balls, false, no_tap);
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = WrittenMark> + Clone {
        self.iter().flat_map(ParsedFrame::marks)
    }

    pub(crate) fn has(&self, wanted: Mark) -> bool {
        self.iter().any(|frame| frame.has(wanted))
    }

    /// The bytes from the first mark to the last.
    pub(crate) fn span(&self) -> Range<usize> {
        cover(self.iter().map(ParsedFrame::span))
    }
}

impl Deref for Frames {
    type Target = [ParsedFrame];

    fn deref(&self) -> &[ParsedFrame] {
        &self.all
    }
}

impl DerefMut for Frames {
    fn deref_mut(&mut self) -> &mut [ParsedFrame] {
        &mut self.all
    }
}

/// The bytes that these marks cover, in whatever order a table has them.
pub(crate) fn span_of(marks: impl Iterator<Item = WrittenMark>) -> Range<usize> {
    cover(marks.map(WrittenMark::span))
}

fn cover(spans: impl Iterator<Item = Range<usize>>) -> Range<usize> {
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

/// One frame as it was written, legal or not.
#[derive(Clone, Copy, Debug)]
pub struct WrittenFrame<'a>(&'a ParsedFrame);

impl<'a> WrittenFrame<'a> {
    /// Its shape, which holds its marks.
    pub fn shape(&self) -> Shape {
        self.0.shape()
    }

    /// Its marks and their spans, without padding such as the dash of `X-` or `7-2`.
    pub fn marks(&self) -> impl Iterator<Item = (Mark, Range<usize>)> + use<'a> {
        self.0.marks().map(|written| (written.mark, written.span()))
    }

    /// The pins that each of its balls left standing, where those are written and fit their count.
    pub fn leaves(&self) -> [Option<Leave>; 3] {
        self.0.leaves
    }

    /// The bytes from its first mark to its last, with any leave after that.
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }
}

/// A card as it was written. Each span is of the bytes of [`Card::text`](crate::Card::text).
///
/// ```
/// use tenpin::{Card, Mark, Options};
///
/// let card = Card::parse("Ann: X (7)8 9- = 48", Options::new());
/// let second = card.written().frames().nth(1).unwrap();
/// assert_eq!(&card.text()[second.span()], "(7)8");
/// assert!(second.marks().eq([(Mark::Split(7), 7..10), (Mark::Pins(8), 10..11)]));
/// assert_eq!((card.written().label(), card.written().total()), (Some(0..4), Some((48, 17..19))));
/// ```
#[derive(Clone, Debug, Default)]
pub struct WrittenLine {
    pub(crate) label: Range<usize>,
    pub(crate) frames: Frames,
    pub(crate) tail: Tail,
}

impl WrittenLine {
    /// The label before the marks, with its punctuation. A name from another cell or line is not one.
    pub fn label(&self) -> Option<Range<usize>> {
        Some(self.label.clone()).filter(|label| !label.is_empty())
    }

    /// The frames in order. There are more than ten if marks follow the tenth.
    pub fn frames(&self) -> impl Iterator<Item = WrittenFrame<'_>> {
        self.frames.iter().map(WrittenFrame)
    }

    /// The total after the marks, and its span.
    pub fn total(&self) -> Option<(u16, Range<usize>)> {
        self.tail.total.map(|total| (total.value, total.span()))
    }
}

/// What follows the marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tail {
    pub(crate) total: Option<Total>,
    pub(crate) handicap: Option<Total>,
    /// The total and the handicap together.
    pub(crate) sum: Option<Total>,
    pub(crate) opening: Opening,
}

/// What a tail begins with. The later ones could be more marks, right or mistyped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Opening {
    /// `=`, `Total` or `#`, or there is no tail.
    #[default]
    Sign,
    Dash,
    Number,
    Remark,
}
