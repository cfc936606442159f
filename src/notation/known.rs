//! The one cache. It remembers what the grammar made of each frame and name, of which a season has a few hundred.
//!
//! No rule is written here, and no rule knows of it. A frame is kept only if it is whole and legal, with no warning.
//! A game of such frames is taken only where it can have no other reading. Debug builds read every such game without
//! the cache as well, and compare.

mod memo;

use std::hint::select_unpredictable;
use std::ops::Range;

use self::memo::{FrameKey, FramePlace, Memo, with_memo};
use super::boxes::Placed;
use super::characters::is_separator_byte;
use super::choose::{Choice, Judge};
use super::label::{Last, labels};
use super::played::{Played, Rank};
use super::readings::{FEWEST_PADDED, StyleClues};
use super::replay::Replay;
use super::styles::{Dialect, Style};
use super::syntax::{Opening, Tail};
use super::tail::tail;
use crate::Reading;
use crate::game::WholeFrames;
use crate::notation::few::Few;

/// No finished game has fewer marks than nine strikes and an open tenth.
const SHORTEST_RUN: usize = 11;

// A reading is large, so these fill in one that the caller has. It must not be used if they give `None`.
impl Judge<'_> {
    /// Makes `choice` what [`line`](Self::line) gives.
    pub(crate) fn recall_line(self, line: Range<usize>, choice: &mut Choice) {
        let likely_start =
            with_memo(|memo| memo.plain_label(&self.text[line.clone()])).map(|length| line.start + length);
        if likely_start.is_some_and(|start| self.known_line(line.clone(), start, &mut choice.best).is_some())
        {
            return keep(choice, |plain| self.line(line, plain));
        }
        // Any longer label is believed only before ten frames, and would leave too few.
        let labels = labels(self.text, line.clone(), self.options);
        let is_worth_trying = labels[0].last == Last::Sure && likely_start != Some(labels[0].end);
        if is_worth_trying && self.known_line(line.clone(), labels[0].end, &mut choice.best).is_some() {
            return keep(choice, |plain| self.line(line, plain));
        }
        self.after_any(&labels, line, choice);
    }

    /// Makes `choice` what [`cells`](Self::cells) gives.
    pub(crate) fn recall_cells(self, cells: &[Placed], by_ball: bool, choice: &mut Choice) {
        match self.known_cells(cells, by_ball, &mut choice.best) {
            Some(()) => keep(choice, |plain| self.cells(cells, by_ball, plain)),
            None => self.cells(cells, by_ball, choice),
        }
    }

    /// The one reading of a line whose label ends at `start`, if it is known frames and a tail that cannot be more.
    fn known_line(self, line: Range<usize>, start: usize, played: &mut Played) -> Option<()> {
        let bytes = &self.text.as_bytes()[..line.end];
        let first = past(bytes, start, true);
        let end = with_memo(|memo| {
            if let Some(end) = self.known_frames(memo, Style::Frames, bytes, first, played) {
                return Some(end);
            }
            let is_long_word = past(bytes, first, false) - first >= SHORTEST_RUN;
            self.known_frames(
                memo,
                if is_long_word { Style::Run } else { Style::Balls },
                bytes,
                first,
                played,
            )
        })?;
        played.line.label = line.start..start;
        if end < line.end {
            // With no sign, anything but numbers is left to the grammar: the remark `Fox` could be marks.
            let is_sure = |tail: &Tail| tail.opening == Opening::Sign || are_numbers(&bytes[end..]);
            played.line.tail = tail(self.text, end..line.end).filter(is_sure)?;
        }
        played.settle(self.options.scoring, self.totals);
        let is_confirmed =
            || played.rank == Rank::AllTotalsFit && self.totals.is_empty() && played.is_credible(self.text);
        (played.line.tail.opening == Opening::Sign || is_confirmed()).then_some(())
    }

    /// Takes known frames in one style from byte `start`, up to the tenth or the end, and gives the byte after them.
    #[inline(always)]
    fn known_frames(
        self,
        memo: &mut Memo,
        style: Style,
        bytes: &[u8],
        start: usize,
        played: &mut Played,
    ) -> Option<usize> {
        let mut game = self.begin(style, played)?;
        let place = FramePlace { style, is_tenth: false, is_boxed: false };
        let mut end = start;
        // This takes the same frames as the next loop would, but only the usual ones, and so is quicker.
        while style == Style::Frames
            && played.line.frames.len() < 9
            && let Some((key, length)) = short_frame(bytes, end, place)
        {
            memo.recall(key)?.add_to(&mut played.line.frames, &mut game, end);
            end += length;
        }
        while end < bytes.len() && played.line.frames.len() < 9 {
            end = take_frame(memo, bytes, end, place, played, &mut game)?;
        }
        if end < bytes.len() {
            end = take_frame(memo, bytes, end, FramePlace { is_tenth: true, ..place }, played, &mut game)?;
        }
        played.replay =
            Replay { game: game.finish(played.line.frames.len()), refusal: None, has_warnings: false };
        self.is_only_style(start..end, played).then_some(end)
    }

    /// Whether the frames that were found in these bytes could not be read in another style.
    #[inline(always)]
    fn is_only_style(self, span: Range<usize>, played: &Played) -> bool {
        let (text, game) = (&self.text[span.clone()], &played.replay.game);
        let may_be_rolls = matches!(self.options.reading, Reading::Rolls | Reading::PreferRolls);
        match played.dialect.style {
            Style::Balls => {
                self.options.reading != Reading::Marks && (1..FEWEST_PADDED).contains(&game.balls().len())
            }
            // Without a strike or a spare, every word may be a number, as `-8` is.
            _ if may_be_rolls && !text.contains(['X', '/']) => false,
            Style::Run => {
                let is_whole_word =
                    self.text.as_bytes().get(span.end).is_none_or(|&next| is_separator_byte(next));
                game.is_over()
                    && is_whole_word
                    && StyleClues::of_words(text, &[text], self.options).styles().len() == 1
            }
            // One word is a run, and strikes alone are a list of balls.
            _ => game.is_over() || (played.line.frames.len() > 1 && game.rolls().any(|pins| pins < 10)),
        }
    }

    /// The one reading of ten known boxes, each of cells that stand side by side.
    fn known_cells(self, cells: &[Placed], by_ball: bool, played: &mut Played) -> Option<()> {
        matches!(self.options.reading, Reading::Auto | Reading::Marks).then_some(())?;
        let style = if by_ball { Style::Balls } else { Style::Frames };
        let mut game = self.begin(style, played)?;
        match cells.len() {
            10 => self.take_boxes(cells.chunks_exact(1), style, played, &mut game),
            _ => self.take_boxes(cells.chunk_by(|a, b| a.frame == b.frame), style, played, &mut game),
        }?;
        played.line.frames.are_boxed = true;
        played.replay =
            Replay { game: game.finish(played.line.frames.len()), refusal: None, has_warnings: false };
        played.settle(self.options.scoring, self.totals);
        Some(())
    }

    /// Adds the frame in each of ten boxes, which must be all that there are.
    #[inline(always)]
    fn take_boxes<'a>(
        self,
        mut boxes: impl Iterator<Item = &'a [Placed]>,
        style: Style,
        played: &mut Played,
        game: &mut WholeFrames,
    ) -> Option<()> {
        with_memo(|memo| {
            for number in 1..11 {
                let cells = boxes.next().filter(|cells| cells[0].frame == number)?;
                let place = FramePlace { style, is_tenth: number == 10, is_boxed: true };
                let known = memo.recall(FrameKey::of_cells(self.text.as_bytes(), cells, place)?)?;
                known.add_to(&mut played.line.frames, game, cells[0].span().start);
            }
            boxes.next().is_none().then_some(())
        })
    }

    /// Empties a reading, unless it is no-tap, under which frames end elsewhere.
    #[inline(always)]
    fn begin(self, style: Style, played: &mut Played) -> Option<WholeFrames> {
        played.line.frames.restart(style.is_of_balls(), None);
        (played.line.label, played.line.tail) = (0..0, Tail::default());
        (played.dialect, played.last) = (Dialect::new(style, false), Last::Sure);
        self.options.no_tap.is_none().then(WholeFrames::new)
    }
}

/// Adds the frame at byte `start`, and gives its end: with the first word, or in a run the first byte, that makes it whole.
#[inline(always)]
fn take_frame(
    memo: &mut Memo,
    bytes: &[u8],
    start: usize,
    place: FramePlace,
    played: &mut Played,
    game: &mut WholeFrames,
) -> Option<usize> {
    let most_parts = if place.style == Style::Frames { 1 } else { 3 };
    let mut end = start;
    for _ in 0..most_parts {
        end = match place.style {
            Style::Run => end + 1,
            Style::Frames if place.is_tenth => end_of_tenth(bytes, end),
            _ if place.is_tenth => past(bytes, past(bytes, end, true), false),
            // The separators after a word go with it, since two of them may be an empty place.
            _ => next_word(bytes, end),
        };
        if let Some(known) = memo.recall(FrameKey::of(bytes, start..end, place)?) {
            known.add_to(&mut played.line.frames, game, start);
            return Some(end);
        }
    }
    None
}

fn are_numbers(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte.is_ascii_digit() || is_separator_byte(byte))
}

/// The first byte from `at` that is a separator, or that is none.
fn past(bytes: &[u8], at: usize, are_separators: bool) -> usize {
    at + bytes[at..].iter().take_while(|&&byte| is_separator_byte(byte) == are_separators).count()
}

/// Where the word at `at` ends. Whether a tenth has two marks or three cannot be predicted, so those take no branch.
#[inline(always)]
fn end_of_tenth(bytes: &[u8], at: usize) -> usize {
    let Some(four) = bytes[at..].first_chunk::<4>() else { return bytes.len() };
    let length = 3 - usize::from(four[2] == b' ');
    if four[length] == b' ' { at + length } else { past(bytes, at, false) }
}

/// Where the word after the one at `at` begins.
#[inline(always)]
fn next_word(bytes: &[u8], at: usize) -> usize {
    short_word(bytes, at).map_or_else(|| past(bytes, past(bytes, at, false), true), |length| at + length)
}

/// The length of a word such as `X ` or `7/ ` at byte `at`, with its one space. Which of those two comes next cannot
/// be predicted, so that takes no branch.
#[inline(always)]
fn short_word(bytes: &[u8], at: usize) -> Option<usize> {
    let four = bytes.get(at..at + 4)?;
    let length = 3 - usize::from(four[1] == b' ');
    (four[length - 1] == b' ' && four[length] != b' ').then_some(length)
}

/// The key and the length of such a word.
#[inline(always)]
fn short_frame(bytes: &[u8], at: usize, place: FramePlace) -> Option<(FrameKey, usize)> {
    let length = short_word(bytes, at)?;
    let four = u32::from_le_bytes(*bytes[at..at + 4].first_chunk()?).into();
    let [one_mark, two_marks] = [2, 3].map(|length| FrameKey::of_first(length, four, place));
    Some((select_unpredictable(length == 2, one_mark, two_marks), length))
}

/// Keeps the reading that came from the cache. A debug build compares it with the plain one.
fn keep(choice: &mut Choice, read_plainly: impl FnOnce(&mut Choice)) {
    let essentials = |Choice { best, rival }: &Choice| {
        let frames =
            best.line.frames.iter().map(|frame| Some((frame.shape(), frame.padding(), frame.leaves())));
        let frames: Few<_, 13> = frames.collect();
        (best.line.label(), frames, best.line.tail, best.replay.game, best.rank, rival.is_some())
    };
    choice.rival = None;
    if cfg!(debug_assertions) {
        let mut plain = Choice::default();
        read_plainly(&mut plain);
        assert_eq!(essentials(choice), essentials(&plain));
    }
}
