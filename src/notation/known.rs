//! The one cache. It remembers what the plain reader made of short texts, of which a season has only a few hundred.
//!
//! No rule is written here, and no rule knows of it. A frame's text is tried once, among nine others, and is kept only
//! if it had one reading and no warning. Ten such frames have one reading too: a longer label would leave nine, and
//! any other style needs a mark that these lack. A label is tried once too, before the frames that it would soonest
//! swallow. Debug builds read every such card the plain way as well, and compare.

use std::cell::RefCell;
use std::ops::Range;

use super::bits;
use super::boxes::Placed;
use super::choose::{Choice, Judge};
use super::label::{Last, labels};
use super::lexer::{figure_alone, is_separator_byte};
use super::played::{Played, Rank};
use super::readings::has_ten;
use super::styles::{Dialect, Style, ball_alone};
use super::syntax::{Mark, Opening, ParsedFrame, Tail};
use super::tail::tail;
use crate::game::{WholeFrame, WholeGame};
use crate::notation::few::Few;
use crate::notation::totals::Totals;
use crate::{Options, Reading};

/// A frame as if it began at byte 0, and the balls that it was.
type Known = (ParsedFrame, WholeFrame);

// Each thread has its own, so that reading takes no lock and no allocation.
thread_local! {
    static FRAMES: RefCell<Memo<Key, Known>> = const { Memo::new(Key::MAX) };
    static LABELS: RefCell<Memo<LongKey, ()>> = const { Memo::new(LongKey::MAX) };
    static TAILS: RefCell<Memo<Key, Tail>> = const { Memo::new(Key::MAX) };
    static FIGURES: RefCell<Memo<Key, Option<u16>>> = const { Memo::new(Key::MAX) };
    static BALLS: RefCell<Memo<Key, Mark>> = const { Memo::new(Key::MAX) };
}

/// `text` as a written total and nothing else. The inner `None` is a `?`.
pub(crate) fn whole_figure(text: &str) -> Option<Option<u16>> {
    FIGURES.with_borrow_mut(|memo| memo.recall_text(text, 0..text.len(), figure_alone))
}

/// `text` as one ball and nothing else.
pub(crate) fn whole_ball(text: &str) -> Option<Mark> {
    BALLS.with_borrow_mut(|memo| memo.recall_text(text, 0..text.len(), ball_alone))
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
        let start = self.label_end(line.clone());
        let mut at = past(bytes, start, true);
        self.take_frames(Style::Frames, played, |place| {
            // Each word but the tenth takes the separators after it along, so that they are tried out too.
            let word = at..if place == 9 { past(bytes, at, false) } else { next_word(bytes, at) };
            at = word.end;
            Some((key(bytes, word.clone(), TENTH * u8::from(place == 9))?, word.start))
        })?;
        played.line.label = line.start..start;
        if at < line.end {
            played.line.tail =
                TAILS.with_borrow_mut(|memo| memo.recall_text(self.text, at..line.end, try_tail))?.moved(at);
        }
        played.settle(self.options.scoring, self.totals);
        let is_confirmed =
            || played.rank == Rank::AllTotalsFit && self.totals.is_empty() && played.is_credible(self.text);
        (played.line.tail.opening == Opening::Sign || is_confirmed()).then_some(())
    }

    /// Where the shortest label of `line` ends, if ten known frames follow it.
    fn label_end(self, line: Range<usize>) -> usize {
        let bytes = &self.text.as_bytes()[line.clone()];
        let begins_marks = |byte: u8| byte <= b'9' || byte == b'X';
        if bytes.first().is_none_or(|&first| begins_marks(first)) {
            return line.start;
        }
        let is_sure = |&length: &usize| {
            let key = LongKey::from_le_bytes(bits::window(&bytes[..length], 0xff));
            LABELS.with_borrow_mut(|memo| memo.recall(key, try_label).is_some())
        };
        let length = bytes.windows(2).take(16).position(|pair| pair[0] == b' ' && begins_marks(pair[1]));
        length.filter(is_sure).map_or_else(
            || labels(self.text, line.clone(), self.options)[0].end,
            |length| line.start + length,
        )
    }

    /// The one reading of ten known boxes, each of cells that stand side by side.
    fn known_cells(self, mut cells: &[Placed], are_balls: bool, played: &mut Played) -> Option<()> {
        self.take_frames(if are_balls { Style::Balls } else { Style::Frames }, played, |place| {
            let is_own = |cell: &&Placed| cell.frame == place + 1;
            let (mut span, mut edges) = (cells.split_off_first().filter(is_own)?.span(), 0);
            while let Some(next) = cells.first().filter(is_own) {
                let at = span.len();
                (next.span().start == span.end + 1 && at < 7).then_some(())?;
                (edges, span.end, cells) =
                    (edges | Key::from(EDGE) << (8 * at), next.span().end, &cells[1..]);
            }
            let question = BOXED | (TENTH * u8::from(place == 9)) | (OF_BALLS * u8::from(are_balls));
            Some((key(self.text.as_bytes(), span.clone(), question)? | edges, span.start))
        })?;
        played.line.frames.are_boxed = true;
        played.settle(self.options.scoring, self.totals);
        cells.is_empty().then_some(())
    }

    /// Makes `played` the ten frames whose keys and first bytes `next` gives, if all are known, and the options read
    /// frames as they were learnt.
    #[inline(always)]
    fn take_frames(
        self,
        style: Style,
        played: &mut Played,
        mut next: impl FnMut(u8) -> Option<(Key, usize)>,
    ) -> Option<()> {
        (matches!(self.options.reading, Reading::Auto | Reading::Marks) && self.options.no_tap.is_none())
            .then_some(())?;
        let (frames, mut game) = (&mut played.line.frames, WholeGame::new());
        FRAMES.with_borrow_mut(|memo| {
            for (place, frame) in (0..10).zip(frames.all.refill::<10>()) {
                let (key, start) = next(place)?;
                let (known, balls) = memo.recall(key, try_frame)?;
                *frame = *known;
                frame.move_by(start as isize);
                game.add(balls);
            }
            Some(())
        })?;
        (frames.are_balls, frames.are_boxed, frames.no_tap) = (style.is_of_balls(), false, None);
        (played.line.label, played.line.tail) = (0..0, Tail::default());
        (played.replay.game, played.replay.refusal, played.replay.has_warnings) =
            (game.finish(), None, false);
        (played.dialect, played.last) = (Dialect::new(style, false), Last::Sure);
        Some(())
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
    let four = bytes[at..].first_chunk().map_or(0, |&four| u32::from_le_bytes(four));
    let is_space = |place: u32| (four >> (8 * place)) as u8 == b' ';
    let length = 3 - u32::from(is_space(1));
    match four != 0 && is_space(length - 1) && !is_space(length) {
        true => at + length as usize,
        false => past(bytes, past(bytes, at, false), true),
    }
}

fn unless_known(known: Option<()>, choice: &mut Choice, plain: impl FnOnce() -> Choice) {
    let gist = |Choice { best, rival }: &Choice| {
        let shapes: Few<_, 13> = best
            .line
            .frames
            .iter()
            .map(|frame| Some((frame.shape(), frame.padding(), frame.leaves())))
            .collect();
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

/// Whether all of the text is a label, even before frames that look like its numbers.
fn try_label(key: LongKey) -> Option<()> {
    let label: Few<u8, 32> = key.to_le_bytes().into_iter().take_while(|&byte| byte != 0xff).collect();
    let line: Few<u8, 32> = label.iter().chain(b" 81 81 81").copied().collect();
    let text = str::from_utf8(&line).ok()?;
    let ends = |has_names| labels(text, 0..text.len(), Options { has_names, ..Options::new() })[0].end;
    (ends(true) == label.len() && ends(false) == label.len()).then_some(())
}

/// Reads the key's frame as the first of a game or its tenth. It is known if the game has one reading and no warning.
fn try_frame(key: Key) -> Option<Known> {
    const OTHERS: &str = " 9- 9- 9- 9- 9- 9- 9- 9- 9- ";
    let [bytes @ .., last] = key.to_le_bytes();
    let (own, is) = (&bytes[..usize::from(last % 8)], |question: u8| last & question != 0);
    let (before, after, place) = if is(TENTH) { (OTHERS, "", 9) } else { ("", OTHERS, 0) };
    let spelt = own.iter().map(|&byte| if byte == EDGE { b',' } else { byte });
    let row: Few<u8, 40> = before.bytes().chain(spelt).chain(after.bytes()).collect();
    let text = str::from_utf8(&row).ok().filter(|row| is(OF_BALLS) || !has_ten(row))?;
    let judge = Judge { text, options: Options::new(), totals: &Totals::NONE };
    let Choice { best, rival } = if is(BOXED) {
        let mut at = before.len();
        let cells = own.split(|&byte| byte == EDGE).map(|cell| {
            at += cell.len() + 1;
            Placed::new(at - cell.len() - 1..at - 1, place + 1)
        });
        let (first, number) = if is(TENTH) { (1, 1) } else { (own.len() + 1, 2) };
        let others = (first..).step_by(3).zip(number..).map(|(at, frame)| Placed::new(at..at + 2, frame));
        let mut all: Few<Placed, 32> = cells.chain(others.take(9)).collect();
        all.sort_unstable_by_key(|cell| cell.span().start);
        judge.cells(&all, is(OF_BALLS))
    } else {
        judge.line(0..text.len())
    };
    let mut frame = *best.line.frames.get(usize::from(place))?;
    frame.move_by(-(before.len() as isize));
    let length = own.iter().rposition(|&byte| !is_separator_byte(byte))? + 1;
    let style = if is(OF_BALLS) { Style::Balls } else { Style::Frames };
    let is_plain = best.dialect == Dialect::new(style, false)
        && best.rank == Rank::Finished
        && rival.is_none()
        && (is(BOXED) || (frame.span() == (0..length) && best.line.label.is_empty()));
    is_plain.then_some((frame, best.replay.game.frames().nth(place.into())?.into()))
}

/// A text of up to seven bytes, and in the eighth its length and these bits, which say how it is to be read.
type Key = u64;
const TENTH: u8 = 8;
const BOXED: u8 = 16;
const OF_BALLS: u8 = 32;

/// Stands in a key for the edge of a cell. No text has this byte.
const EDGE: u8 = 0xff;

/// A text of up to 15 bytes, filled out with bytes that no text has.
type LongKey = u128;

#[inline(always)]
fn key(text: &[u8], span: Range<usize>, question: u8) -> Option<Key> {
    let length = Some(span.end.wrapping_sub(span.start)).filter(|&length| length < 8)?;
    let rest = &text[span.start..];
    let bytes = match (rest.first_chunk(), text.last_chunk()) {
        (Some(&eight), _) => Key::from_le_bytes(eight),
        (_, Some(&eight)) => Key::from_le_bytes(eight).unbounded_shr(64 - 8 * rest.len() as u32),
        _ => rest.iter().rfold(0, |bytes, &byte| bytes << 8 | Key::from(byte)),
    };
    Some(bytes & !(Key::MAX << (8 * length)) | Key::from(question | length as u8) << 56)
}

const PLACES: usize = 1024;

struct Memo<K, T> {
    places: [(K, Option<T>); PLACES],
    /// The key of a place that holds nothing yet.
    free: K,
}

impl<T: Copy> Memo<Key, T> {
    /// The same as `rule(&text[span])`.
    fn recall_text(&mut self, text: &str, span: Range<usize>, rule: fn(&str) -> Option<T>) -> Option<T> {
        match key(text.as_bytes(), span.clone(), 0) {
            Some(key) => self.recall(key, move |_| rule(&text[span])).copied(),
            None => rule(&text[span]),
        }
    }
}

impl<K: Copy + Eq + Into<u128>, T: Copy> Memo<K, T> {
    const fn new(free: K) -> RefCell<Self> {
        RefCell::new(Self { places: [(free, None); PLACES], free })
    }

    /// The same as `rule(key)`.
    #[inline(always)]
    fn recall(&mut self, key: K, rule: impl FnOnce(K) -> Option<T>) -> Option<&T> {
        let mixed = (key.into() as u64 ^ (key.into() >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (mixed >> (64 - PLACES.ilog2())) as usize;
        if self.places[place].0 == key { self.places[place].1.as_ref() } else { self.learn(place, key, rule) }
    }

    /// Takes the first of a few places that has `key` or is free, or else overwrites `place`.
    #[cold]
    fn learn(&mut self, place: usize, key: K, rule: impl FnOnce(K) -> Option<T>) -> Option<&T> {
        let is_apt = |&other: &usize| [key, self.free].contains(&self.places[other].0);
        let place = (place..place + 5).map(|other| other % PLACES).find(is_apt).unwrap_or(place);
        if self.places[place].0 != key {
            self.places[place] = (key, rule(key));
        }
        self.places[place].1.as_ref()
    }
}
