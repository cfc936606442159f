//! Marks as they were written, before the rules have had their say.

use std::ops::{Deref, DerefMut, Range};

/// What sort of mark was written. Spellings are told apart only where it matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// `1` to `9`.
    Digit,
    /// `0`: a miss, or part of a number.
    Zero,
    /// `-`: a miss, a minus sign, a hyphen or padding.
    Dash,
    /// `G` or `o`: a miss and nothing else.
    Gutter,
    Strike,
    Spare,
    /// A whole number taken as one ball's pins.
    Number,
    /// Pins that a search is trying in place of a mark.
    Guess,
    Foul,
    /// `(8)`, `⑧` or `8*`.
    Split,
    /// `S8` or `8s`, where the letter may belong to the neighbouring ball.
    Lettered,
    /// `?`.
    Unreadable,
    /// An empty place between commas or bars, or an empty cell.
    Blank,
    /// The dash of `7-2`.
    Hyphen,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) kind: Kind,
    /// The pins it names, or `ALL_STANDING` for a spare.
    pub(crate) pins: i8,
}

impl Mark {
    pub(crate) const fn new(kind: Kind, pins: i8) -> Self {
        Self { kind, pins }
    }

    pub(crate) const fn of(kind: Kind) -> Self {
        Self::new(kind, 0)
    }

    /// Every count below 0 is as wrong as -1, and every count above 10 as wrong as 11.
    pub(crate) fn number(pins: i32) -> Self {
        Self::new(Kind::Number, pins.clamp(-1, 11) as i8)
    }

    pub(crate) fn is_digit(self) -> bool {
        matches!(self.kind, Kind::Digit | Kind::Zero)
    }

    pub(crate) fn is_number(self) -> bool {
        self.is_digit() || self.kind == Kind::Number
    }

    /// Whether it is written as a count of pins, with or without a ring.
    pub(crate) fn is_count(self) -> bool {
        self.is_number() || self.is_split()
    }

    /// Whether it only takes up room between balls.
    pub(crate) fn is_filler(self) -> bool {
        matches!(self.kind, Kind::Blank | Kind::Hyphen)
    }

    pub(crate) fn is_unknown(self) -> bool {
        self.kind == Kind::Unknown
    }

    pub(crate) fn is_split(self) -> bool {
        matches!(self.kind, Kind::Split | Kind::Lettered)
    }

    /// `X`, or the number 10.
    pub(crate) fn is_ten(self) -> bool {
        self.pins == 10 && matches!(self.kind, Kind::Strike | Kind::Number)
    }

    /// `-` or `0`, with which some cards fill the unused box of a strike.
    pub(crate) fn can_pad(self) -> bool {
        self.pins == 0 && matches!(self.kind, Kind::Dash | Kind::Zero | Kind::Number)
    }
}

/// What stands between a mark and the one before it. The low bit says whether the mark begins an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None = 0,
    /// A separator.
    Apart = 1,
    /// The edge of a table's cell: the mark begins a frame.
    Frame = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) mark: Mark,
    pub(crate) gap: Gap,
    length: u8,
    start: u32,
}

impl Token {
    #[inline]
    pub(crate) fn new(mark: Mark, gap: Gap, span: Range<usize>) -> Self {
        // No mark is long. A span that is gets cut to its start, never to the middle of a character.
        Self { mark, gap, length: u8::try_from(span.len()).unwrap_or(0), start: span.start as u32 }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// A byte that is a mark or a space, in a form that [`Marks`] can add without asking which.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Plain {
    mark: Mark,
    /// The bit of its kind, and 1: or for a space, 0 and 0.
    kinds: u16,
    marks: u8,
    next_gap: Gap,
}

impl Plain {
    pub(super) const SPACE: Self =
        Self { mark: Mark::of(Kind::Blank), kinds: 0, marks: 0, next_gap: Gap::Apart };

    pub(super) const fn mark(mark: Mark) -> Self {
        Self { mark, kinds: 1 << mark.kind as u16, marks: 1, next_gap: Gap::None }
    }

    #[inline]
    pub(super) fn as_mark(&self) -> Option<Mark> {
        (self.marks > 0).then_some(self.mark)
    }
}

/// The longest spelling of a game, `10 0` nine times and `10 10 10`, takes 33 tokens.
const CAPACITY: usize = 64;

/// The marks of one card, in a fixed space so that reading them allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    tokens: [Token; CAPACITY],
    length: usize,
    items: usize,
    kinds: u16,
}

impl Marks {
    pub(crate) fn new() -> Self {
        let filler = Token::new(Mark::of(Kind::Blank), Gap::None, 0..0);
        Self { tokens: [filler; CAPACITY], length: 0, items: 0, kinds: 0 }
    }

    pub(crate) fn clear(&mut self) {
        (self.length, self.items, self.kinds) = (0, 0, 0);
    }

    /// Adds a mark. Past the capacity the card ends in an unknown mark, so it is never scored cut short.
    #[inline]
    pub(crate) fn push(&mut self, token: Token) {
        let Some(place) = self.tokens.get_mut(self.length) else {
            self.tokens[CAPACITY - 1].mark = Mark::of(Kind::Unknown);
            return;
        };
        *place = token;
        self.length += 1;
        self.items += usize::from(token.gap != Gap::None);
        self.kinds |= 1 << token.mark.kind as u16;
    }

    /// How many more bytes are sure to fit.
    #[inline]
    pub(super) fn room(&self) -> usize {
        CAPACITY - self.length
    }

    /// Adds the marks among `bytes`, which fit the [`room`](Self::room) and begin at `start` after `gap`.
    #[inline]
    pub(super) fn extend_plain<'a>(
        &mut self,
        start: usize,
        mut gap: Gap,
        bytes: impl Iterator<Item = &'a Plain>,
    ) {
        // In locals, the counts stay in registers.
        let (mut length, mut items, mut kinds) = (self.length, self.items, self.kinds);
        for (offset, plain) in bytes.enumerate() {
            // A space is written too, and then written over.
            self.tokens[length % CAPACITY] =
                Token { mark: plain.mark, gap, length: 1, start: (start + offset) as u32 };
            length += usize::from(plain.marks);
            items += usize::from(plain.marks) & gap as usize;
            kinds |= plain.kinds;
            gap = plain.next_gap;
        }
        (self.length, self.items, self.kinds) = (length, items, kinds);
    }

    pub(crate) fn replace_last(&mut self, token: Token) {
        self.tokens[self.length - 1] = token;
        self.kinds |= 1 << token.mark.kind as u16;
    }

    pub(crate) fn is_full(&self) -> bool {
        self.length == CAPACITY
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        if length < self.length {
            *self = self[..length].iter().copied().collect();
        }
    }

    #[inline]
    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.kinds & (1 << kind as u16) != 0
    }

    #[inline]
    fn has_only(&self, kinds: &[Kind]) -> bool {
        kinds.iter().fold(self.kinds, |left, &kind| left & !(1 << kind as u16)) == 0
    }

    /// Whether there is nothing but digits and dashes.
    #[inline]
    pub(crate) fn are_numeric(&self) -> bool {
        self.has_only(&[Kind::Digit, Kind::Zero, Kind::Dash, Kind::Blank])
    }

    /// Whether these could be written totals and not marks at all.
    #[inline]
    pub(crate) fn are_numbers(&self) -> bool {
        self.has_only(&[Kind::Digit, Kind::Zero, Kind::Dash, Kind::Blank, Kind::Number, Kind::Unreadable])
    }

    #[inline]
    pub(crate) fn item_count(&self) -> usize {
        self.items
    }

    /// The runs of marks that no separator parts.
    pub(crate) fn items(&self) -> impl DoubleEndedIterator<Item = &[Token]> + Clone {
        self.chunk_by(|_, next| next.gap == Gap::None)
    }

    /// The run around `index` within which every gap is less than `gap`.
    pub(crate) fn group(&self, index: usize, gap: Gap) -> Range<usize> {
        let start = self[..=index].iter().rposition(|token| token.gap >= gap).unwrap_or(0);
        start..index + 1 + self[index + 1..].iter().take_while(|token| token.gap < gap).count()
    }

    /// Whether the marks came from a table, which says where each frame begins.
    #[inline]
    pub(crate) fn are_boxed(&self) -> bool {
        self.first().is_some_and(|first| first.gap == Gap::Frame)
    }

    /// Whether each item is one ball.
    #[inline]
    pub(crate) fn are_balls(&self) -> bool {
        self.items == self.length
    }

    /// The least gap that may part two frames.
    #[inline]
    pub(crate) fn frame_gap(&self) -> Gap {
        match (self.are_boxed(), self.items) {
            (true, _) => Gap::Frame,
            (false, 1) => Gap::None,
            (false, _) => Gap::Apart,
        }
    }

    /// The marks as written, a box for each frame. Where the card is impossible this is a best effort.
    pub(crate) fn boxes(&self) -> [Vec<Token>; 10] {
        let (mut boxes, mut frame): ([Vec<Token>; 10], usize) = Default::default();
        for (index, &token) in self.iter().enumerate() {
            let held = &boxes[frame];
            let is_whole = held.len() > 1 || held.first().is_some_and(|first| first.mark.is_ten());
            let opens_frame = match self.frame_gap() {
                Gap::Frame => token.gap == Gap::Frame,
                _ if token.mark.is_filler() => false,
                Gap::Apart if token.gap == Gap::None => {
                    token.mark.is_ten() && held.first().is_some_and(|first| first.mark.is_ten())
                }
                Gap::Apart if !self.are_balls() => {
                    is_whole || token.mark.is_ten() || self.group(index, Gap::Apart).len() > 1
                }
                _ => is_whole,
            };
            frame = (frame + usize::from(opens_frame && index > 0)).min(9);
            if !token.mark.is_filler() {
                boxes[frame].push(token);
            }
        }
        boxes
    }
}

/// The bytes from the first of these tokens to the last.
pub(crate) fn span_of(tokens: &[Token]) -> Range<usize> {
    let start = tokens.iter().map(|token| token.span().start).min().unwrap_or(0);
    start..tokens.iter().map(|token| token.span().end).max().unwrap_or(0)
}

impl Deref for Marks {
    type Target = [Token];

    #[inline]
    fn deref(&self) -> &[Token] {
        &self.tokens[..self.length]
    }
}

impl DerefMut for Marks {
    fn deref_mut(&mut self) -> &mut [Token] {
        &mut self.tokens[..self.length]
    }
}

impl FromIterator<Token> for Marks {
    fn from_iter<I: IntoIterator<Item = Token>>(tokens: I) -> Self {
        let mut marks = Self::new();
        tokens.into_iter().for_each(|token| marks.push(token));
        marks
    }
}
