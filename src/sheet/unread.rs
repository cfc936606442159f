//! Keeps books on every row: what a layout did not use is looked at here, and told if it could be bowling.
//!
//! It knows no layout, so a wrong guess or a new layout cannot lose a game in silence.

use std::ops::Range;

use crate::Options;
use crate::card::draft::Draft;
use crate::notation::lexer::{fold, is_divider, is_separator};
use crate::notation::styles::is_marks;
use crate::notation::word::{Class, Word, words};

/// Some bytes of a row that could be bowling and were not used, and why they could.
pub(super) type LeftOver = (Range<usize>, &'static str);

/// The first stretch of `text` outside `used` that plays as three frames or more.
#[inline]
pub(super) fn unused_marks(text: &str, used: &mut [Range<usize>]) -> Option<LeftOver> {
    used.sort_unstable_by_key(|span| span.start);
    let mut start = 0;
    used.iter().chain([&(text.len()..text.len())]).find_map(|span| {
        let gap = start..span.start;
        start = start.max(span.end);
        // Three frames take five bytes, and names are the usual gaps.
        let may_be_mark = |byte: &&u8| matches!(byte, b'-'..=b'9' | b'X' | b'x' | b'\\' | 0xd0..);
        (gap.len() > 4 && text.as_bytes()[gap.clone()].iter().filter(may_be_mark).count() > 2)
            .then(|| marks_in(text, gap))?
    })
}

fn marks_in(text: &str, gap: Range<usize>) -> Option<LeftOver> {
    let is_mark = |word: &Word<'_>| match word.class() {
        Class::Frame | Class::Dash => true,
        Class::Number => !(3..18).contains(&word.text.trim_end_matches(".0").chars().count()),
        Class::Doubtful => is_marks(word.text),
        _ => false,
    };
    let mut run: Vec<Word<'_>> = Vec::new();
    // A game may touch what stands around it, as in `got:X 7/ … 9-!`.
    let parts = words(text, gap).flat_map(|word| parted(text, &word)).map(Some).chain([None]);
    for word in parts {
        match word.filter(is_mark) {
            Some(word) => run.push(word),
            None if plays(text, &run) => {
                return Some((
                    run[0].span.start..run[run.len() - 1].span.end,
                    "these marks are no part of any game that was read",
                ));
            }
            None => run.clear(),
        }
    }
    None
}

/// The parts of a word between signs that no mark has.
fn parted<'a>(text: &'a str, word: &Word<'a>) -> impl Iterator<Item = Word<'a>> + use<'a> {
    let is_time = word.class() == Class::Date;
    let parts = word
        .text
        .split(move |c| !is_time && ":=!".contains(fold(c)))
        .map(|part| part.trim_end_matches('.'))
        .filter(|part| !part.is_empty());
    parts.map(move |part| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Word { text: part, span: start..start + part.len() }
    })
}

/// Whether words of marks are three frames or more. Small numbers are everywhere, so those must show more.
fn plays(text: &str, run: &[Word<'_>]) -> bool {
    if run.len() < 3 && run.iter().all(|word| word.text.chars().count() < 6) {
        return false;
    }
    let is_telling = |word: &&Word<'_>| {
        let ends = word.text.chars().next().into_iter().chain(word.text.chars().next_back()).map(fold);
        word.class() == Class::Frame
            && (word.text.contains(['X', 'x']) || ends.clone().any(|c| matches!(c, 'X' | '/' | '-')))
    };
    let numbers = || run.iter().filter_map(|word| word.text.parse::<u8>().ok());
    let draft = Draft::of_line(&text[run[0].span.start..run[run.len() - 1].span.end], Options::new());
    let (frames, is_legal) = (draft.frames(), draft.choice.best.is_legal());
    let is_dashes = run.iter().all(|word| word.text.chars().all(|c| fold(c) == '-'));
    match run.iter().filter(is_telling).count() {
        _ if frames.len() < 3 || (is_dashes && draft.choice.best.score.is_none()) => false,
        0 => {
            draft.choice.best.score.is_some()
                || (is_legal && frames.len() > 4 && !frames.are_balls)
                || (numbers().count() > 9 && !numbers().is_sorted())
        }
        1 => is_legal || frames.len() > 8,
        _ => true,
    }
}

/// The same in a header, where `F1 F2` and `1 2 3` are no marks.
pub(super) fn marks_in_header(text: &str) -> Option<LeftOver> {
    marks_in(text, 0..text.len()).filter(|(span, _)| text[span.clone()].contains(['X', '/']))
}

/// A cell next to a game's frames that is a whole frame too, as when one too many has pushed the tenth out.
pub(super) fn frame_beside(text: &str, cell: Range<usize>, is_after: bool) -> Option<LeftOver> {
    let content = &text[cell.clone()];
    let may_be = content.len() < 9
        && content.contains(|c| matches!(fold(c), 'X' | '/' | '-') || (is_after && c.is_ascii_digit()));
    let is_frame = || {
        let is_whole = |before: &str, after: &str| {
            Draft::of_line(&format!("{before}{content}{after}"), Options::new()).choice.is_finished()
        };
        is_marks(content)
            && (is_whole("9- 9- 9- 9- 9- 9- 9- 9- 9- ", "") || is_whole("", " 9- 9- 9- 9- 9- 9- 9- 9- 9-"))
    };
    (may_be && is_frame())
        .then_some((cell, "it is a frame next to a game's frames, and no part of that game"))
}

/// All of a row that gave nothing, if two of its numbers could be scores.
pub(super) fn unused_scores(text: &str) -> Option<LeftOver> {
    let is_edge = |c: char| is_separator(c) || is_divider(c) || "()[]{}=+:!?*\"".contains(fold(c));
    let pins = |number: &str| {
        number
            .trim_end_matches(".0")
            .trim_end_matches('.')
            .parse::<u16>()
            .ok()
            .filter(|_| !number.starts_with('0'))
    };
    // `150-161` is two scores, but `555-0134` and `2026-01-19` are none. A series counts for half of one.
    let weight = |number: &str| match pins(number)? {
        50..=300 => Some(2),
        301..=900 => Some(1),
        _ => None,
    };
    let scores = |word: &str| word.split(['-', '/']).map(weight).sum::<Option<usize>>().unwrap_or(0);
    let start = text.len() - text.trim_start().len();
    (text.split(is_edge).map(scores).sum::<usize>() > 3)
        .then(|| (start..text.trim_end().len(), "it has numbers that could be scores"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_found_wherever_nothing_used_them() {
        let left = |text: &'static str, used: Range<usize>| {
            unused_marks(text, &mut [used]).map(|(span, _)| &text[span])
        };
        assert_eq!(left("X 7/ 9- then Bo had:X 9- 8/!", 0..7), Some("X 9- 8/"));
        assert_eq!(left("notes 81 72 63 54 45", 0..0), Some("81 72 63 54 45"));
        for text in
            ["X 7/ 9-", "X 7/ 9- left the 2-7, 3-10 and 4-5", "X 7/ 9- lanes 7 8 9, 2026-01-19 19:42 xxx"]
        {
            assert_eq!(left(text, 0..7), None, "{text}");
        }
    }

    #[test]
    fn two_numbers_must_be_in_the_range_of_scores() {
        let told = ["Ann got 177, 60 above", "150-161", "paid 15 on lane 120", "555-0134 2026-01-19"]
            .map(|text| unused_scores(text).is_some());
        assert_eq!(told, [true, true, false, false]);
    }
}
