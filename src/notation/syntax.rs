//! What was written, before the rules have had their say.

use std::ops::{Deref, DerefMut, Range};

use crate::few::Few;
use crate::totals::Total;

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

    /// `X`, or the number 10.
    pub(crate) fn is_ten(self) -> bool {
        matches!(self, Self::Strike | Self::Pins(10))
    }
}

/// What the way that a mark is written says of its place in a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bond {
    /// Nothing, so the rules alone say where frames end.
    #[default]
    Loose,
    /// It begins a box or a word of marks, so it meets a full rack.
    Opens,
    /// It shares a box or a word with the mark before, so it cannot begin a frame.
    Follows,
    /// The dash of `X-`: a miss only if the frame needs another ball.
    Pad,
    /// The dash of `7-2`: a miss only if a repair makes a strike of the 7.
    Joint,
}

/// A mark and its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) mark: Mark,
    pub(crate) bond: Bond,
    length: u8,
    start: u32,
}

impl Token {
    pub(crate) fn new(mark: Mark, span: Range<usize>) -> Self {
        // No mark is long. A span that is gets cut to its start, never to the middle of a character.
        Self { mark, bond: Bond::Loose, length: span.len().try_into().unwrap_or(0), start: span.start as u32 }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    pub(crate) fn bound(self, bond: Bond) -> Self {
        Self { bond, ..self }
    }

    pub(super) fn shift(&mut self, by: i32) {
        self.start = self.start.wrapping_add_signed(by);
    }
}

/// The marks of one frame or less, with room for one too many.
pub(crate) type Item = Few<Token, 4>;

/// The marks of a game, frame after frame. Ten frames of three boxes need 30 places.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    tokens: Few<Token, 36>,
    /// A bit for each mark that begins a frame.
    pub(super) frame_starts: u64,
    /// Whether each ball stands alone, so that a count is a usual way to write a spare.
    pub(crate) are_balls: bool,
}

impl Marks {
    /// Keeps the first `kept` marks and adds those of `item`, which are placed from byte `origin`.
    pub(super) fn put_frame(&mut self, kept: usize, item: &Item, origin: usize) -> Option<()> {
        self.tokens.put(kept, item, |placed, token| placed.start = token.start.wrapping_add(origin as u32))
    }

    pub(crate) fn add_frame(&mut self, item: &Item) {
        self.frame_starts |= 1 << self.len();
        self.extend_frame(item);
    }

    /// With no room left the game ends in an unknown mark, so it is never scored cut short.
    pub(crate) fn extend_frame(&mut self, item: &Item) {
        if self.put_frame(self.len(), item, 0).is_none() {
            self.tokens.last_mut().into_iter().for_each(|last| last.mark = Mark::Unknown);
        }
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.frame_starts.count_ones() as usize
    }

    /// The places of each frame's marks.
    pub(crate) fn frame_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let starts = (0..self.len()).filter(|start| self.frame_starts >> start & 1 == 1);
        starts.clone().zip(starts.skip(1).chain([self.len()])).map(|(start, end)| start..end)
    }

    pub(crate) fn frames(&self) -> impl Iterator<Item = WrittenFrame<'_>> {
        (1..).zip(self.frame_ranges()).map(|(number, range)| WrittenFrame { tokens: &self[range], number })
    }

    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.iter().any(|token| token.mark == mark)
    }
}

impl Deref for Marks {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.tokens
    }
}

impl DerefMut for Marks {
    fn deref_mut(&mut self) -> &mut [Token] {
        &mut self.tokens
    }
}

/// The bytes from the first of these marks to the last.
pub(crate) fn span_of(tokens: &[Token]) -> Range<usize> {
    let start = tokens.iter().map(|token| token.span().start).min().unwrap_or(0);
    start..tokens.iter().map(|token| token.span().end).max().unwrap_or(0)
}

/// One frame as it was written, legal or not.
#[derive(Clone, Copy, Debug)]
pub struct WrittenFrame<'a> {
    tokens: &'a [Token],
    number: u8,
}

impl<'a> WrittenFrame<'a> {
    /// Its marks and their spans, without padding such as the dash of `X-` or `7-2`.
    pub fn marks(&self) -> impl Iterator<Item = (Mark, Range<usize>)> + use<'a> {
        let is_tenth = self.number == 10;
        let is_ball =
            move |token: &&Token| token.bond != Bond::Joint && (token.bond != Bond::Pad || is_tenth);
        self.tokens.iter().filter(is_ball).map(|token| (token.mark, token.span()))
    }

    /// The bytes from its first mark to its last.
    pub fn span(&self) -> Range<usize> {
        span_of(self.tokens)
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
    pub(crate) marks: Marks,
    pub(crate) tail: Tail,
}

impl WrittenLine {
    /// The label before the marks, with its punctuation. A name from another cell or line is not one.
    pub fn label(&self) -> Option<Range<usize>> {
        Some(self.label.clone()).filter(|label| !label.is_empty())
    }

    /// The frames in order. There are more than ten if marks follow the tenth.
    pub fn frames(&self) -> impl Iterator<Item = WrittenFrame<'_>> {
        self.marks.frames()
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

impl Tail {
    pub(super) fn moved(self, by: usize) -> Self {
        let [total, handicap, sum] =
            [self.total, self.handicap, self.sum].map(|figure| figure.map(|figure| figure.moved(by)));
        Self { total, handicap, sum, ..self }
    }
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
