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
use crate::game::WholeFrame;
use crate::totals::Totals;
use crate::{Game, Options, Reading};

/// A frame's marks, placed from its first byte, and the balls that they were.
type Known = (Item, WholeFrame);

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
        let known = self.known_frames(cells, &mut choice.best);
        unless_known(known.map(|()| choice.best.settle(self.options.scoring, self.totals)), choice, plain);
    }

    /// The line's one reading, if it is a label, ten known frames, and a tail that cannot be an eleventh.
    fn known_line(self, line: Range<usize>, played: &mut Played) -> Option<()> {
        let is_named = self.text.as_bytes().get(line.start).is_some_and(|&byte| byte > b'9' && byte != b'X');
        let start = if is_named { labels(self.text, line.clone(), self.options)[0].end } else { line.start };
        let frames = ten_words(self.text, start..line.end)?;
        self.known_frames(&frames, played)?;
        let game = start..frames[9].end;
        played.line.label = line.start..game.start;
        if game.end < line.end {
            played.line.tail =
                Grammar::default().ending_at(line.end).tail(&self.text[game.end..line.end]).ok()?.1;
        }
        played.settle(self.options.scoring, self.totals);
        let is_confirmed =
            || played.rank == Rank::AllTotalsFit && self.totals.is_empty() && played.is_credible(self.text);
        (played.line.tail.opening == Opening::Sign || is_confirmed()).then_some(())
    }

    fn known_frames(self, spans: &[Range<usize>; 10], played: &mut Played) -> Option<()> {
        thread_local!(static MEMO: Memo<Option<Known>> = const { memo::new() });
        if !matches!(self.options.reading, Reading::Auto | Reading::Marks) {
            return None;
        }
        let (line, mut frames) = (&mut played.line, [WholeFrame::NONE; 10]);
        line.marks.clear();
        MEMO.with_borrow_mut(|memo| {
            for (place, span) in spans.iter().enumerate() {
                let text = self.text.as_bytes().get(span.clone()).filter(|text| text.len() <= LONGEST)?;
                let (item, frame) = memo.recall(text, place == 9, || try_out(text, place == 9)).as_ref()?;
                line.marks.add_frame(item, span.start);
                frames[place] = *frame;
            }
            Some(())
        })?;
        (line.label, line.tail) = (0..0, Tail::default());
        (played.replay, played.grammar, played.last) =
            (Game::of_frames(&frames).into(), Grammar::default(), Last::Sure);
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

/// The first ten words of `text[span]`, each but the last with the separators that follow it.
fn ten_words(text: &str, span: Range<usize>) -> Option<[Range<usize>; 10]> {
    // A bit for each byte, so that the uneven lengths of words cost no branches.
    let bytes = &text.as_bytes()[span.start..span.end.min(span.start + 63)];
    let inside =
        bytes.iter().rev().fold(0_u64, |bits, &byte| bits << 1 | u64::from(!is_separator_byte(byte)));
    let mut starts = inside & !(inside << 1);
    let mut words: [Range<usize>; 10] = std::array::from_fn(|_| {
        let start = starts.trailing_zeros() as usize;
        starts &= starts.wrapping_sub(1);
        span.start + start..span.start + starts.trailing_zeros() as usize
    });
    words[9].end =
        words[9].start + inside.checked_shr((words[9].start - span.start) as u32)?.trailing_ones() as usize;
    (words[9].end < span.start + 63).then_some(words)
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
