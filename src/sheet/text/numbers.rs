//! A line of numbers, which may be a game's totals.

use std::ops::Range;

use crate::notation::bits;
use crate::notation::characters::fold;
use crate::notation::lexer::whole_figure;
use crate::notation::totals::{Total, Totals};
use crate::notation::word::{Class, words};
use crate::sheet::keywords::Label;
use crate::sheet::row_item::NumberRow;

/// A running total for each frame, and the game's total.
const MOST_NUMBERS: usize = 11;

/// With more words before its first number, a line is a sentence.
const MOST_LABEL_WORDS: usize = 7;

impl NumberRow {
    /// Reads `text[span]` as a label, if any, and at most eleven numbers.
    #[inline(always)]
    pub(crate) fn of_line(text: &str, span: Range<usize>) -> Option<Self> {
        if has_marks(&text[span.clone()]) { None } else { Self::of_line_without_marks(text, span) }
    }

    fn of_line_without_marks(text: &str, span: Range<usize>) -> Option<Self> {
        let line = &text[span.clone()];
        let has_figure = line.contains(|c: char| matches!(fold(c), '0'..='9' | '?'));
        if !has_figure || is_list_of_balls(line) || line.trim_start().starts_with('#') {
            return None;
        }
        let note = line.match_indices('#').find(|&(at, _)| line[..at].ends_with(' '));
        let end = note.map_or(span.end, |(at, _)| span.start + at);
        let first = words(text, span.start..end)
            .take(MOST_LABEL_WORDS + 1)
            .find(|word| figure(word.text.trim_start_matches('=')).is_some())?;
        let start = first.span.start + usize::from(first.text.starts_with('='));
        let label = label(text, span.start..first.span.start, text[span.start..start].contains('='))?;
        let totals = totals(text, start..end)?;
        Some(Self { label, totals, place: 0, is_placed: false, instead: None })
    }
}

/// Whether a line has a spare or a miss after a count, or a strike or a spare near its end, as most games do.
#[inline(always)]
fn has_marks(line: &str) -> bool {
    // With a fixed length and no early exit, this is a few vector instructions.
    let has_mark =
        |end: &[u8; 16]| end.iter().fold(false, |found, &byte| found | (byte == b'X') | (byte == b'/'));
    line.as_bytes().last_chunk().is_some_and(has_mark)
        || bits::has_pair(line.as_bytes(), |a, b| a.is_ascii_digit() & ((b == b'/') | (b == b'-')))
}

/// Whether a line ends in more bare numbers than a game has totals.
fn is_list_of_balls(line: &str) -> bool {
    let numbers = line.bytes().rev().take_while(|&byte| byte.is_ascii_digit() || byte == b' ');
    let (mut count, mut after) = (0, b' ');
    for byte in numbers {
        count += usize::from(byte == b' ' && after != b' ');
        after = byte;
    }
    count > MOST_NUMBERS && !line.contains('#')
}

/// A total, which may be in brackets or starred. The inner `None` is a `?`.
fn figure(word: &str) -> Option<Option<u16>> {
    whole_figure(word.trim_matches(['(', ')', '*']))
}

/// What the words before the numbers say, unless they could be marks or a date.
fn label(text: &str, span: Range<usize>, has_equals_sign: bool) -> Option<Label> {
    if !words(text, span.clone())
        .all(|word| matches!(word.class(), Class::Name | Class::Tag | Class::Doubtful))
    {
        return None;
    }
    let label = text[span].trim_matches(|c: char| !c.is_alphanumeric());
    Some(if label.is_empty() && has_equals_sign { Label::Totals } else { Label::of(label) })
}

/// The numbers as totals. One alone is the game's, and so is an eleventh, or one after `=` or `Total`.
fn totals(text: &str, span: Range<usize>) -> Option<Totals> {
    let mut found = [None; MOST_NUMBERS];
    let (mut count, mut is_game_total, mut game) = (0, false, None);
    for word in words(text, span) {
        match figure(word.text).map(|value| value.map(|value| Total::new(value, word.span.clone()))) {
            Some(total) if is_game_total => game = total,
            None if word.text == "=" || matches!(Label::of(word.text), Label::Totals | Label::Sums) => {
                is_game_total = true
            }
            None if word.class() != Class::Dash && !word.text.starts_with('_') => return None,
            total => {
                *found.get_mut(count)? = total.flatten();
                count += 1;
            }
        }
    }
    if count == 1 || count == MOST_NUMBERS {
        count -= 1;
        game = game.or(found[count]);
    }
    let running = (count > 0).then(|| std::array::from_fn(|frame| *found[..count].get(frame)?));
    Some(Totals { running, game })
}
