//! The one cache. It remembers what the plain reader made of short texts, of which a season has only a few hundred.
//!
//! No rule is written here, and no rule knows of it. A frame's text is tried once, among nine others, and is kept only
//! if it had one reading and no warning. Ten such frames have one reading too: a longer label would leave nine, and
//! any other style needs a mark that these lack. Debug builds read every such card the plain way as well, and compare.

use std::cell::RefCell;
use std::ops::Range;

use super::boxes::Placed;
use super::choose::{Choice, Judge};
use super::label::{Last, labels};
use super::lexer::{figure_alone, is_separator_byte};
use super::played::{Played, Rank};
use super::readings::has_ten;
use super::styles::{Dialect, Style, ball_alone};
use super::syntax::{Mark, Opening, ParsedFrame, Tail};
use super::tail::tail;
use crate::few::Few;
use crate::game::{WholeFrame, WholeGame};
use crate::totals::Totals;
use crate::{Options, Reading};

/// A frame as if it began at byte 0, and the balls that it was.
type Known = (ParsedFrame, WholeFrame);

// Each thread has its own, so that reading takes no lock and no allocation.
thread_local! {
    static FRAMES: RefCell<Memo<Known>> = const { Memo::new() };
    static TAILS: RefCell<Memo<Tail>> = const { Memo::new() };
    static FIGURES: RefCell<Memo<Option<u16>>> = const { Memo::new() };
    static BALLS: RefCell<Memo<Mark>> = const { Memo::new() };
}

/// `text` as a written total and nothing else. The inner `None` is a `?`.
pub(crate) fn whole_figure(text: &str) -> Option<Option<u16>> {
    FIGURES.with_borrow_mut(|memo| memo.recall_text(text, figure_alone))
}

/// `text` as one ball and nothing else.
pub(crate) fn whole_ball(text: &str) -> Option<Mark> {
    BALLS.with_borrow_mut(|memo| memo.recall_text(text, ball_alone))
}

// A reading is large, so these fill in one that the caller has. It is spoilt if they give `None`.
impl Judge<'_> {
    /// Makes `choice` what [`line`](Self::line) gives.
    pub(crate) fn recall_line(self, line: Range<usize>, choice: &mut Choice) {
        let known = self.known_line(line.clone(), &mut choice.best);
        unless_known(known, choice, || self.line(line));
    }

    /// Makes `choice` what [`cells`](Self::cells) gives.
    pub(crate) fn recall_cells(self, cells: &[Placed], are_balls: bool, choice: &mut Choice) {
        let known = self.known_cells(cells, are_balls, &mut choice.best);
        unless_known(known, choice, || self.cells(cells, are_balls));
    }

    /// The line's one reading, if it is a label, ten known frames, and a tail that cannot be an eleventh.
    fn known_line(self, line: Range<usize>, played: &mut Played) -> Option<()> {
        let bytes = &self.text.as_bytes()[..line.end];
        let is_named = bytes.get(line.start).is_some_and(|&byte| byte > b'9' && byte != b'X');
        let start = if is_named { labels(self.text, line.clone(), self.options)[0].end } else { line.start };
        let mut at = start + bytes[start..].iter().position(|&byte| !is_separator_byte(byte))?;
        let mut game = self.begin(Style::Frames, played)?;
        FRAMES.with_borrow_mut(|memo| {
            for is_tenth in (1..11).map(|frame| frame == 10) {
                // Each word but the tenth takes the separators after it along, so that they are tried out too.
                let word = at..if is_tenth { past(bytes, at, false) } else { next_word(bytes, at) };
                let key = Key::new(u8::from(is_tenth), self.text, word.clone())?;
                let (frame, balls) = memo.recall(key, || try_word(&self.text[word.clone()], is_tenth))?;
                played.line.frames.all.push(frame.moved(0, at));
                game.add(balls);
                at = word.end;
            }
            Some(())
        })?;
        played.replay.game = game.finish();
        played.line.label = line.start..start;
        if at < line.end {
            played.line.tail =
                TAILS.with_borrow_mut(|memo| memo.recall_text(&self.text[at..line.end], try_tail))?.moved(at);
        }
        played.settle(self.options.scoring, self.totals);
        let is_confirmed =
            || played.rank == Rank::AllTotalsFit && self.totals.is_empty() && played.is_credible(self.text);
        (played.line.tail.opening == Opening::Sign || is_confirmed()).then_some(())
    }

    /// The one reading of ten known boxes, each of cells that stand side by side.
    fn known_cells(self, cells: &[Placed], are_balls: bool, played: &mut Played) -> Option<()> {
        let mut boxes = cells.chunk_by(|a, b| a.frame == b.frame);
        let mut game = self.begin(if are_balls { Style::Balls } else { Style::Frames }, played)?;
        FRAMES.with_borrow_mut(|memo| {
            for number in 1..11 {
                let own = boxes.next().filter(|own| own[0].frame == number)?;
                let (start, question) =
                    (own[0].span().start, 2 + u8::from(number == 10) + 2 * u8::from(are_balls));
                let mut key = Key::new(question, self.text, start..own[own.len() - 1].span().end)?;
                for pair in own.windows(2) {
                    let end = pair[0].span().end;
                    key =
                        key.parted_at(end.checked_sub(start).filter(|_| pair[1].span().start == end + 1)?)?;
                }
                let (frame, balls) = memo.recall(key, || try_box(self.text, own, are_balls))?;
                played.line.frames.all.push(frame.moved(0, start));
                game.add(balls);
            }
            Some(())
        })?;
        (played.replay.game, played.line.frames.are_boxed) = (game.finish(), true);
        played.settle(self.options.scoring, self.totals);
        boxes.next().is_none().then_some(())
    }

    /// Empties `played` for ten known frames, unless the options read frames otherwise than they were learnt.
    fn begin(self, style: Style, played: &mut Played) -> Option<WholeGame> {
        let frames = &mut played.line.frames;
        frames.all.clear();
        (frames.are_balls, frames.are_boxed) = (style.is_of_balls(), false);
        (played.line.label, played.line.tail) = (0..0, Tail::default());
        (played.replay.refusal, played.replay.has_warnings) = (None, false);
        (played.dialect, played.last) = (Dialect::new(style, false), Last::Sure);
        matches!(self.options.reading, Reading::Auto | Reading::Marks).then(WholeGame::new)
    }
}

/// The first byte from `at` that is a separator, or that is none.
fn past(bytes: &[u8], at: usize, are_separators: bool) -> usize {
    at + bytes[at..].iter().take_while(|&&byte| is_separator_byte(byte) == are_separators).count()
}

/// Where the word after the one at `at` begins. Which of `X ` and `7/ ` comes next cannot be predicted, so those
/// two take no branch.
#[inline(always)]
fn next_word(bytes: &[u8], at: usize) -> usize {
    // By which of the next three bytes are spaces.
    const LENGTHS: [usize; 8] = [0, 2, 3, 0, 0, 2, 0, 0];
    let spaces = |[_, a, b, c]: [u8; 4]| {
        usize::from(a == b' ') | usize::from(b == b' ') << 1 | usize::from(c == b' ') << 2
    };
    match bytes[at..].first_chunk().map_or(0, |&four| LENGTHS[spaces(four)]) {
        0 => past(bytes, past(bytes, at, false), true),
        length => at + length,
    }
}

fn unless_known(known: Option<()>, choice: &mut Choice, plain: impl FnOnce() -> Choice) {
    let gist = |Choice { best, rival }: &Choice| {
        let shapes: Few<_, 13> =
            best.line.frames.iter().map(|frame| Some((frame.shape(), frame.padding()))).collect();
        (best.line.label(), shapes, best.line.tail, best.replay.game, best.rank, rival.is_some())
    };
    match known {
        Some(()) => {
            choice.rival = None;
            debug_assert_eq!(gist(choice), gist(&plain()));
        }
        None => *choice = plain(),
    }
}

/// With no sign, anything but numbers is left to the plain reader: the remark `Fox` could be marks.
fn try_tail(text: &str) -> Option<Tail> {
    let are_numbers = text.bytes().all(|byte| byte.is_ascii_digit() || is_separator_byte(byte));
    tail(text, 0..text.len()).filter(|tail| tail.opening == Opening::Sign || are_numbers)
}

/// Nine frames to try a tenth after, or a first frame before.
const OTHERS: &str = " 9- 9- 9- 9- 9- 9- 9- 9- 9- ";

/// The text of a game in which `frame` is the first or the tenth, and the byte at which that begins.
fn among_others(frame: &str, is_tenth: bool) -> (Few<u8, 40>, usize) {
    let (before, after) = if is_tenth { (OTHERS, "") } else { ("", OTHERS) };
    ([before, frame, after].into_iter().flat_map(str::bytes).collect(), before.len())
}

fn try_word(word: &str, is_tenth: bool) -> Option<Known> {
    let (line, start) = among_others(word, is_tenth);
    let text = str::from_utf8(&line).ok().filter(|line| !has_ten(line))?;
    let choice = Judge { text, options: Options::new(), totals: &Totals::NONE }.line(0..text.len());
    let length = word.bytes().rposition(|byte| !is_separator_byte(byte))? + 1;
    let known = learnt(&choice, Style::Frames, is_tenth, start)?;
    (known.0.span() == (0..length) && choice.best.line.label.is_empty()).then_some(known)
}

fn try_box(text: &str, cells: &[Placed], are_balls: bool) -> Option<Known> {
    let (span, is_tenth) = (cells[0].span().start..cells[cells.len() - 1].span().end, cells[0].frame == 10);
    let (row, start) = among_others(&text[span.clone()], is_tenth);
    let text = str::from_utf8(&row).ok().filter(|row| are_balls || !has_ten(row))?;
    let moved = |at: usize| at - span.start + start;
    let frame = if is_tenth { 10 } else { 1 };
    let mut all: Few<Placed, 32> = cells
        .iter()
        .map(|cell| Placed::new(moved(cell.span().start)..moved(cell.span().end), frame))
        .collect();
    let others = (0..9)
        .map(|nth| (if is_tenth { 1 } else { span.len() + 1 } + 3 * nth, nth as u8 + 2 - u8::from(is_tenth)));
    all.extend(others.map(|(at, frame)| Placed::new(at..at + 2, frame)));
    all.sort_unstable_by_key(|cell| (cell.frame, cell.span().start));
    let choice = Judge { text, options: Options::new(), totals: &Totals::NONE }.cells(&all, are_balls);
    learnt(&choice, if are_balls { Style::Balls } else { Style::Frames }, is_tenth, start)
}

/// The frame that was tried at byte `start`, if its game had just one reading, in `style`, and no warning.
fn learnt(Choice { best, rival }: &Choice, style: Style, is_tenth: bool, start: usize) -> Option<Known> {
    let place = if is_tenth { 9 } else { 0 };
    let is_plain =
        best.dialect == Dialect::new(style, false) && best.rank == Rank::Finished && rival.is_none();
    let known = (best.line.frames.get(place)?.moved(start, 0), best.replay.game.frames().nth(place)?.into());
    is_plain.then_some(known)
}

/// A text of up to seven bytes, and in the eighth its length and what was asked of it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(u64);

impl Key {
    const FREE: Self = Self(u64::MAX);

    #[inline(always)]
    fn new(question: u8, text: &str, span: Range<usize>) -> Option<Self> {
        let length = span.end.checked_sub(span.start).filter(|&length| length < 8)?;
        let rest = &text.as_bytes()[span.start..];
        let bytes = match rest.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => rest.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)),
        };
        Some(Self(bytes & !(u64::MAX << (8 * length)) | u64::from(question << 3 | length as u8) << 56))
    }

    /// The key with the edge of a cell in place of one byte. No text has the byte that stands for it.
    fn parted_at(self, at: usize) -> Option<Self> {
        (at < 7).then(|| Self(self.0 | 0xff << (8 * at)))
    }
}

const PLACES: usize = 1024;

struct Memo<T>([(Key, Option<T>); PLACES]);

impl<T: Copy> Memo<T> {
    const fn new() -> RefCell<Self> {
        RefCell::new(Self([const { (Key::FREE, None) }; PLACES]))
    }

    /// The same as `rule(text)`.
    fn recall_text(&mut self, text: &str, rule: fn(&str) -> Option<T>) -> Option<T> {
        match Key::new(0, text, 0..text.len()) {
            Some(key) => self.recall(key, || rule(text)).copied(),
            None => rule(text),
        }
    }

    /// The same as `rule()`, which must depend on nothing but the key.
    #[inline(always)]
    fn recall(&mut self, key: Key, rule: impl FnOnce() -> Option<T>) -> Option<&T> {
        let place = (key.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - PLACES.ilog2())) as usize;
        let place = if self.0[place].0 == key { place } else { self.learn(place, key, rule) };
        self.0[place].1.as_ref()
    }

    /// Takes the first of a few places that has `key` or is free, or else overwrites `place`.
    #[cold]
    fn learn(&mut self, place: usize, key: Key, rule: impl FnOnce() -> Option<T>) -> usize {
        let is_apt = |&other: &usize| [key, Key::FREE].contains(&self.0[other].0);
        let place = (place..place + 5).map(|other| other % PLACES).find(is_apt).unwrap_or(place);
        if self.0[place].0 != key {
            self.0[place] = (key, rule());
        }
        place
    }
}
