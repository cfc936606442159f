//! Small tables from the text of a frame, or of a name, to what the grammar and the rules made of it.

use std::cell::RefCell;
use std::ops::Range;

use crate::game::{WholeFrame, WholeFrames};
use crate::notation::bits;
use crate::notation::boxes::{Placed, cut_box};
use crate::notation::characters::{PLAIN_MARKS, is_separator};
use crate::notation::few::Few;
use crate::notation::grammar::{boxed, one_frame};
use crate::notation::label::{Last, labels};
use crate::notation::lexer::{sign, space};
use crate::notation::readings::{GameWords, StyleClues, has_ten};
use crate::notation::replay::play;
use crate::notation::styles::{Dialect, Pieces, Style};
use crate::notation::syntax::{Frames, ParsedFrame};
use crate::notation::vocabulary::is_counting;
use crate::notation::word::{Word, words};
use crate::{Frame, Game, Options, Scoring};

/// Room for every frame in a few spellings.
const SLOTS: usize = 1024;

/// How many slots a key is looked for in, before it takes that of another.
const NEIGHBOURS: usize = 5;

/// A key is one number: this many bytes of text, and one for their length and their place.
const LONGEST_TEXT: usize = 7;

/// Stands in a key for the edge of a cell. No text has this byte.
const EDGE: u8 = 0xff;

/// Where a frame stands, which decides how its text is read.
#[derive(Clone, Copy)]
pub(super) struct FramePlace {
    pub(super) style: Style,
    pub(super) is_tenth: bool,
    pub(super) is_boxed: bool,
}

impl FramePlace {
    const STYLES: [Style; 3] = [Style::Frames, Style::Balls, Style::Run];

    /// It takes four bits.
    #[inline(always)]
    fn packed(self) -> u8 {
        let style = Self::STYLES.iter().position(|&style| style == self.style).unwrap_or(0) as u8;
        style << 2 | u8::from(self.is_tenth) << 1 | u8::from(self.is_boxed)
    }

    fn unpacked(bits: u8) -> Self {
        Self { style: Self::STYLES[usize::from(bits >> 2)], is_tenth: bits & 2 > 0, is_boxed: bits & 1 > 0 }
    }
}

/// A frame's text, the first byte lowest. The last byte has its place, and then three bits of length.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FrameKey(u64);

impl FrameKey {
    /// The key of a slot that holds nothing yet. No text has these bytes.
    const FREE: Self = Self(u64::MAX);

    /// The key of `text[span]`, unless that is too long.
    #[inline(always)]
    pub(super) fn of(text: &[u8], span: Range<usize>, place: FramePlace) -> Option<Self> {
        let length = span.end.wrapping_sub(span.start);
        (length <= LONGEST_TEXT && span.end <= text.len())
            .then(|| Self::of_first(length, bits::eight(text, span.start), place))
    }

    /// The key of the first `length` of some `bytes`, the first lowest.
    #[inline(always)]
    pub(super) fn of_first(length: usize, bytes: u64, place: FramePlace) -> Self {
        let last = u64::from(place.packed()) << 3 | length as u64;
        Self(bytes & !(u64::MAX << (8 * length)) | last << 56)
    }

    /// The key of a frame's cells, if only one byte parts each from the next.
    #[inline(always)]
    pub(super) fn of_cells(text: &[u8], cells: &[Placed], place: FramePlace) -> Option<Self> {
        let start = cells.first()?.span().start;
        let mut key = Self::of(text, start..cells.last()?.span().end, place)?;
        for pair in cells.windows(2) {
            let at = pair[0].span().end.checked_sub(start).filter(|&at| at < LONGEST_TEXT)?;
            (pair[1].span().start == start + at + 1).then_some(())?;
            key.0 |= u64::from(EDGE) << (8 * at);
        }
        Some(key)
    }

    fn bytes(self) -> Few<u8, LONGEST_TEXT> {
        let [bytes @ .., last] = self.0.to_le_bytes();
        bytes.into_iter().take(usize::from(last % 8)).collect()
    }

    fn place(self) -> FramePlace {
        FramePlace::unpacked(self.0.to_le_bytes()[LONGEST_TEXT] >> 3)
    }
}

/// A frame as if it began at byte 0, and the balls that it was.
#[derive(Clone, Copy)]
pub(super) struct Known {
    written: ParsedFrame,
    balls: WholeFrame,
}

impl Known {
    /// Adds it to a reading in which it begins at byte `start`.
    #[inline(always)]
    pub(super) fn add_to(&self, frames: &mut Frames, game: &mut WholeFrames, start: usize) {
        frames.all.push_mut(self.written).move_to(start);
        game.add(&self.balls);
    }
}

pub(super) struct Memo {
    frames: [(FrameKey, Option<Known>); SLOTS],
    /// Short texts, filled out with `EDGE`, and whether each is a label whatever frames follow it.
    labels: [(u128, bool); SLOTS],
}

/// Each thread has its own, so that reading takes no lock and no allocation.
#[inline(always)]
pub(super) fn with_memo<T>(work: impl FnOnce(&mut Memo) -> T) -> T {
    thread_local! {
        static MEMO: RefCell<Memo> = const { RefCell::new(Memo { frames: [(FrameKey::FREE, None); SLOTS], labels: [(0, false); SLOTS] }) };
    }
    MEMO.with_borrow_mut(work)
}

impl Memo {
    /// The length of the label that a line has if known frames follow it. It is 0 for a line that begins with marks.
    #[inline(always)]
    pub(super) fn plain_label(&mut self, line: &str) -> Option<usize> {
        if line.is_empty() || PLAIN_MARKS.begins(line) {
            return Some(0);
        }
        let mut pairs = line.as_bytes().windows(2).take(size_of::<u128>());
        let label = &line[..pairs.position(|pair| pair[0] == b' ' && PLAIN_MARKS.has(pair[1]))?];
        let key = u128::from_le_bytes(bits::window(label.as_bytes(), EDGE));
        let slot = &mut self.labels[slot_of(key as u64 ^ (key >> 64) as u64)];
        if slot.0 != key {
            *slot = (key, is_plain_label(label));
        }
        slot.1.then_some(label.len())
    }

    /// The same as `learn(key)`.
    #[inline(always)]
    pub(super) fn recall(&mut self, key: FrameKey) -> Option<&Known> {
        let slot = slot_of(key.0);
        if self.frames[slot].0 == key { self.frames[slot].1.as_ref() } else { self.find_or_learn(slot, key) }
    }

    #[cold]
    fn find_or_learn(&mut self, first: usize, key: FrameKey) -> Option<&Known> {
        let mut slots = (first..first + NEIGHBOURS).map(|slot| slot % SLOTS);
        let slot = slots.find(|&slot| [key, FrameKey::FREE].contains(&self.frames[slot].0)).unwrap_or(first);
        if self.frames[slot].0 != key {
            self.frames[slot] = (key, learn(key));
        }
        self.frames[slot].1.as_ref()
    }
}

fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize
}

/// Whether all of `text` is surely a label, and takes no number after it as `Lane`, `Total` and `#` do.
#[cold]
fn is_plain_label(text: &str) -> bool {
    let shortest = labels(text, 0..text.len(), Options::new())[0];
    let counts = |Word { text, .. }| is_counting(text, false) || sign(text).is_ok() || text.starts_with('#');
    shortest.end == text.len() && shortest.last == Last::Sure && !words(text, 0..text.len()).any(counts)
}

/// Reads a key's text with the grammar and plays it. It is known if it is one whole frame, with no warning.
fn learn(key: FrameKey) -> Option<Known> {
    let FramePlace { style, is_tenth, is_boxed } = key.place();
    let bytes: Few<u8, LONGEST_TEXT> =
        key.bytes().iter().map(|&byte| if byte == EDGE { b',' } else { byte }).collect();
    let text = str::from_utf8(&bytes).ok().filter(|text| style == Style::Balls || !has_ten(text))?;
    let mut written = if is_boxed { read_box(text, key)? } else { read_words(text, key.place())? };
    let mut wrong_leaves = Vec::new();
    written.attach_leaves(text, 1, false, &mut wrong_leaves);

    let frames_before = if is_tenth { 9 } else { 0 };
    let mut game = Game::after_frames(frames_before, Scoring::Traditional, None);
    for (ball, mark) in written.marks().enumerate() {
        play(&mut game, mark.mark, Some(ball), style == Style::Balls).ok().filter(Option::is_none)?;
    }
    let frame = game.frames().nth(frames_before).filter(|frame| !matches!(frame, Frame::InProgress(..)))?;
    wrong_leaves.is_empty().then(|| Known { written, balls: frame.into() })
}

/// The frame that is all of `text`, if its words are what the style has: one word, or numbers that are one ball each.
fn read_words(text: &str, FramePlace { style, is_tenth, .. }: FramePlace) -> Option<ParsedFrame> {
    let all: GameWords<'_> = words(text, 0..text.len()).map(|word| word.text).collect();
    let has_no_brackets = text.split(is_separator).filter(|word| !word.is_empty()).eq(all.iter().copied());
    let is_in_style = match style {
        Style::Balls => StyleClues::of_words(text, &all, Options::new()).is_list_of_numbers(),
        Style::Run => *all == [text],
        _ => all.len() == 1,
    };
    // The grammar would take any separators at either end for nothing, but in a game two may be an empty place.
    let after = &text[text.trim_end_matches(is_separator).len()..];
    let is_spaced_once = !text.starts_with(is_separator) && matches!(space(after), Ok(("", ())));
    (has_no_brackets && is_in_style && is_spaced_once).then_some(())?;
    let mut pieces = Pieces::default();
    Dialect::new(style, false).cut(text, 0..text.len(), &mut pieces)?;
    let ([], frame) = one_frame(&pieces, is_tenth).ok()? else { return None };
    Some(frame)
}

/// The frame in the cells of one box.
fn read_box(text: &str, key: FrameKey) -> Option<ParsedFrame> {
    let FramePlace { style, is_tenth, .. } = key.place();
    let mut cells = Few::<Placed, { LONGEST_TEXT + 1 }>::default();
    for cell in key.bytes().split(|&byte| byte == EDGE) {
        let start = cells.last().map_or(0, |before| before.span().end + 1);
        cells.push(Placed::new(start..start + cell.len(), if is_tenth { 10 } else { 1 }));
    }
    let mut pieces = Pieces::default();
    cut_box(text, &cells, Dialect::new(style, false), &mut pieces)?;
    Some(boxed(&pieces, is_tenth, style.is_of_balls()))
}
