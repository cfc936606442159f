//! Reads the usual game, ten whole frames, from a memo of what the plain reader made of each frame's text.
//!
//! No rule is written here. A frame's text is tried once, among nine others, and is kept only if it had one
//! reading and no warning. Ten such frames have one reading too: a longer label would leave nine, and any other
//! style needs a mark that these lack. Debug builds read every such card the plain way as well, and compare.

use std::ops::Range;

use super::choose::{Choice, Judge};
use super::grammar::Grammar;
use super::label::{Last, labels};
use super::lexer::is_separator_byte;
use super::memo::{self, LONGEST, Memo};
use super::played::{Played, Rank};
use super::readings::has_ten;
use super::syntax::{Bond, Item, Opening, Tail, span_of};
use crate::few::Few;
use crate::game::{WholeFrame, WholeGame};
use crate::totals::Totals;
use crate::{Options, Reading, bits};

/// A frame's marks, placed from its first byte, and the balls that they were.
type Known = (Item, WholeFrame);

thread_local!(static FRAMES: Memo<Known> = const { memo::new() });

/// The most bytes of ten frames that are looked up, in a copy with room to take eight from any of them.
const WINDOW: usize = 48;
type Window = [u8; WINDOW + 8];

// A reading is large, so these fill in one that the caller has. It is spoilt if they give `None`.
impl Judge<'_> {
    /// Makes `choice` what [`line`](Self::line) gives.
    pub(crate) fn recall_line(self, line: Range<usize>, choice: &mut Choice) {
        let known = self.known_line(line.clone(), &mut choice.best);
        unless_known(known, choice, || self.line(line));
    }

    /// Makes `choice` what `plain` gives for ten cells of a frame each.
    pub(crate) fn recall_cells(
        self,
        cells: &[Range<usize>; 10],
        choice: &mut Choice,
        plain: impl FnOnce() -> Choice,
    ) {
        let origin = cells[0].start;
        let span =
            |place: usize| cells[place].start.wrapping_sub(origin)..cells[place].end.wrapping_sub(origin);
        let known = self.known_frames(
            origin,
            &bits::window(&self.text.as_bytes()[origin..], b' '),
            span,
            &mut choice.best,
        );
        unless_known(known.map(|()| choice.best.settle(self.options.scoring, self.totals)), choice, plain);
    }

    /// The line's one reading, if it is a label, ten known frames, and a tail that cannot be an eleventh.
    fn known_line(self, line: Range<usize>, played: &mut Played) -> Option<()> {
        let is_named = self.text.as_bytes().get(line.start).is_some_and(|&byte| byte > b'9' && byte != b'X');
        let start = if is_named { labels(self.text, line.clone(), self.options)[0].end } else { line.start };
        let window: Window = bits::window(&self.text.as_bytes()[start..line.end], b' ');
        let inside = bits::of::<_, WINDOW>(window.first_chunk()?, |byte| !is_separator_byte(byte));
        let (mut starts, mut end) = (inside & !(inside << 1), 0);
        // Each word but the tenth takes the separators after it along, so that they are tried out too.
        let span = |place: usize| {
            let first = starts.trailing_zeros() as usize;
            starts &= starts.wrapping_sub(1);
            end = if place < 9 {
                starts.trailing_zeros() as usize
            } else {
                first + (inside >> (first % 64)).trailing_ones() as usize
            };
            first..end
        };
        self.known_frames(start, &window, span, played)?;
        let game = start..start + end;
        played.line.label = line.start..game.start;
        if game.end < line.end {
            played.line.tail = known_tail(&self.text[game.end..line.end])?.moved(game.end);
        }
        played.settle(self.options.scoring, self.totals);
        let is_confirmed =
            || played.rank == Rank::AllTotalsFit && self.totals.is_empty() && played.is_credible(self.text);
        (played.line.tail.opening == Opening::Sign || is_confirmed()).then_some(())
    }

    /// `span` gives each frame's bytes in the `window`, which begins at byte `origin`.
    #[inline(always)]
    fn known_frames(
        self,
        origin: usize,
        window: &Window,
        mut span: impl FnMut(usize) -> Range<usize>,
        played: &mut Played,
    ) -> Option<()> {
        matches!(self.options.reading, Reading::Auto | Reading::Marks).then_some(())?;
        let (mut game, marks, mut kept, mut starts) = (WholeGame::new(), &mut played.line.marks, 0, 0);
        FRAMES.with_borrow_mut(|memo| {
            for place in 0..10 {
                let span = Some(span(place))
                    .filter(|span| span.end < WINDOW && span.end.wrapping_sub(span.start) <= LONGEST)?;
                let (packed, length) =
                    (u64::from_le_bytes(*window.get(span.start..)?.first_chunk()?), span.end - span.start);
                let (item, frame) = memo.recall_packed(packed, length, place == 9, try_out)?;
                game.add(frame);
                marks.put_frame(kept, item, origin + span.start)?;
                (starts, kept) = (starts | 1 << (kept % 64), kept + item.count());
            }
            Some(())
        })?;
        (marks.frame_starts, marks.are_balls) = (starts, false);
        (played.line.label, played.line.tail) = (0..0, Tail::default());
        (played.replay, played.grammar, played.last) = (game.finish().into(), Grammar::default(), Last::Sure);
        Some(())
    }
}

fn unless_known(known: Option<()>, choice: &mut Choice, plain: impl FnOnce() -> Choice) {
    let gist = |Choice { best, rival }: &Choice| {
        let marks: Few<_, 36> = best.line.marks.iter().map(|token| token.bound(Bond::Loose)).collect();
        (best.line.label(), marks, best.line.tail, best.replay.game, best.rank, rival.is_some())
    };
    match known {
        Some(()) => {
            choice.rival = None;
            debug_assert_eq!(gist(choice), gist(&plain()));
        }
        None => *choice = plain(),
    }
}

fn known_tail(text: &str) -> Option<Tail> {
    thread_local!(static MEMO: Memo<Tail> = const { memo::new() });
    // With no sign, anything but numbers is left to the plain reader: the remark `Fox` could be marks.
    let is_sure = |tail: &Tail| {
        tail.opening == Opening::Sign
            || text.bytes().all(|byte| byte.is_ascii_digit() || is_separator_byte(byte))
    };
    let parse =
        || Grammar::default().ending_at(text.len()).tail(text).ok().map(|(_, tail)| tail).filter(is_sure);
    MEMO.with_borrow_mut(|memo| memo.recall(text, false, parse))
}

/// What the plain reader makes of `text` as the first frame of a game, or as its tenth.
#[cold]
fn try_out(text: &[u8], is_tenth: bool) -> Option<Known> {
    const OTHERS: &[u8] = b" 9- 9- 9- 9- 9- 9- 9- 9- 9- ";
    let (before, after, place) = if is_tenth { (OTHERS, &[][..], 9) } else { (&[][..], OTHERS, 0) };
    let line: Few<u8, 40> = [before, text, after].into_iter().flatten().copied().collect();
    let judge = Judge {
        text: str::from_utf8(&line).ok().filter(|line| !has_ten(line))?,
        options: Options::new(),
        totals: &Totals::NONE,
    };
    let choice = judge.line(0..line.len());
    let Played { line, replay, grammar, rank, .. } = &choice.best;
    let mut item: Item = line.marks[line.marks.frame_ranges().nth(place)?].iter().copied().collect();
    item.iter_mut().for_each(|token| token.shift(-(before.len() as i32)));
    let is_all_of_it = span_of(&item) == (0..text.iter().rposition(|&byte| !is_separator_byte(byte))? + 1);
    let is_plain = *grammar == Grammar::default() && *rank == Rank::Finished && choice.rival.is_none();
    (is_all_of_it && is_plain && line.label.is_empty())
        .then_some((item, replay.game.frames().nth(place)?.into()))
}
