//! Searches the unread parts of a row for frames, and for numbers that could be scores.
//!
//! It does not depend on the layout, so neither a wrong guess nor a new layout can lose a game without a report.

use std::ops::{Range, RangeInclusive};

use crate::card::draft::Draft;
use crate::notation::bits::ByteSet;
use crate::notation::characters::fold;
use crate::notation::lexer::whole_figure;
use crate::notation::styles::is_marks;
use crate::notation::word::{Class, Word, words};
use crate::sheet::keywords::{alphabetic_words, labels_average};
use crate::sheet::part::figure::{LEAST_HIGH_SCORE, PERFECT};
use crate::sheet::skip_reason::SkipReason;
use crate::{Frame, Options, Reading};

/// A lower number is far likelier to be a lane, a week or an age.
const BARE_SCORES: RangeInclusive<u16> = 50..=300;

/// Scores that are joined by dashes may end in their series.
const JOINED_FIGURES: RangeInclusive<u16> = 50..=900;

/// Fewer frames than this occur by chance. This many take five bytes with spaces, or six without.
const LEAST_FRAMES: usize = 3;
const SHORTEST_SPACED: usize = 5;
const SHORTEST_RUN: usize = 6;

/// With no strike, spare or dash, numbers must make this many legal frames, or else be as many as a game has frames.
const LEAST_PLAIN_FRAMES: usize = 5;
const FRAMES_IN_A_GAME: usize = 10;

/// A number with this many digits is neither a frame nor a whole game. It is a score, a year or a telephone number.
const OTHER_NUMBER_LENGTHS: Range<usize> = 3..18;

const UNITS: [char; 5] = ['$', '£', '€', '¥', '%'];

/// Bytes of a row that could be bowling but were not read, and the reason to report.
pub(super) type LeftOver = (Range<usize>, SkipReason);

/// The first stretch of `text` outside `used` that makes three frames or more.
#[inline(always)]
pub(super) fn unused_marks(text: &str, used: &mut [Range<usize>]) -> Option<LeftOver> {
    if matches!(used, [only] if only.len() + SHORTEST_SPACED > text.len()) {
        return None;
    }
    unused_marks_between(text, used)
}

fn unused_marks_between(text: &str, used: &mut [Range<usize>]) -> Option<LeftOver> {
    used.sort_unstable_by_key(|span| span.start);
    let mut start = 0;
    used.iter().chain([&(text.len()..text.len())]).find_map(|span| {
        let gap = start..span.start;
        start = start.max(span.end);
        (gap.len() >= SHORTEST_SPACED && may_have_frames(&text.as_bytes()[gap.clone()]))
            .then(|| marks_in(text, gap))?
    })
}

/// Names are the usual gaps, and need not be parsed.
fn may_have_frames(bytes: &[u8]) -> bool {
    /// No mark is among the accented Latin letters, whose first bytes are lower than this.
    const FIRST_BYTE_OF_WIDE_MARKS: u8 = 0xd0;
    static MAY_BE_MARKS: ByteSet = ByteSet::of(b"Xx/\\-.0123456789").and_from(FIRST_BYTE_OF_WIDE_MARKS);
    bytes.iter().filter(|&&byte| MAY_BE_MARKS.has(byte)).nth(LEAST_FRAMES - 1).is_some()
}

fn marks_in(text: &str, gap: Range<usize>) -> Option<LeftOver> {
    let is_mark = |word: &Word<'_>| match word.class() {
        Class::Frame | Class::Dash => true,
        Class::Number => !OTHER_NUMBER_LENGTHS.contains(&word.text.trim_end_matches(".0").chars().count()),
        Class::Doubtful => is_marks(word.text),
        _ => false,
    };
    let mut run: Vec<Word<'_>> = Vec::new();
    // A game may touch what stands around it, as in `got:X 7/ … 9-!`.
    let parts = words(text, gap).flat_map(|word| split_at_signs(text, &word)).map(Some).chain([None]);
    for word in parts {
        match word.filter(is_mark) {
            Some(word) => run.push(word),
            None if make_frames(text, &run) => {
                return Some((run[0].span.start..run[run.len() - 1].span.end, SkipReason::UNUSED_FRAMES));
            }
            None => run.clear(),
        }
    }
    None
}

/// The parts of a word between signs that no mark has.
fn split_at_signs<'a>(text: &'a str, word: &Word<'a>) -> impl Iterator<Item = Word<'a>> + use<'a> {
    let is_time = word.text.contains([':', '：']) && word.class() == Class::Date;
    let parts = word
        .text
        .split(move |c| !is_time && matches!(fold(c), ':' | '=' | '!'))
        .map(|part| part.trim_end_matches('.'))
        .filter(|part| !part.is_empty());
    parts.map(move |part| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        Word { text: part, span: start..start + part.len() }
    })
}

/// Whether these words make three frames or more. Small numbers are common, so plain numbers need more evidence.
fn make_frames(text: &str, run: &[Word<'_>]) -> bool {
    if run.len() < LEAST_FRAMES && run.iter().all(|word| word.text.chars().count() < SHORTEST_RUN) {
        return false;
    }
    let is_clearly_a_frame = |word: &&Word<'_>| {
        let ends = word.text.chars().next().into_iter().chain(word.text.chars().next_back()).map(fold);
        word.class() == Class::Frame
            && (word.text.contains(['X', 'x']) || ends.clone().any(|c| matches!(c, 'X' | '/' | '-')))
    };
    let numbers = || run.iter().filter_map(|word| word.text.parse::<u8>().ok());
    let draft = Draft::of_line(&text[run[0].span.start..run[run.len() - 1].span.end], Options::new());
    let (frames, is_legal) = (draft.frames(), draft.choice.best.is_legal());
    let is_dashes = run.iter().all(|word| word.text.chars().all(|c| fold(c) == '-'));
    match run.iter().filter(is_clearly_a_frame).count() {
        _ if frames.len() < LEAST_FRAMES || (is_dashes && draft.choice.best.score.is_none()) => false,
        0 => {
            let are_legal_frames = is_legal && frames.len() >= LEAST_PLAIN_FRAMES && !frames.are_balls;
            let could_be_whole_game = numbers().count() >= FRAMES_IN_A_GAME && !numbers().is_sorted();
            draft.choice.best.score.is_some() || are_legal_frames || could_be_whole_game
        }
        1 => is_legal || frames.len() >= FRAMES_IN_A_GAME - 1,
        _ => true,
    }
}

/// Finds unread frames in a header, where `F1 F2` and `1 2 3` do not count.
pub(super) fn marks_in_header(text: &str) -> Option<LeftOver> {
    marks_in(text, 0..text.len()).filter(|(span, _)| text[span.clone()].contains(['X', '/']))
}

/// Reports a cell beside a game's frames that is a whole frame too, as when an extra cell has pushed the tenth out.
pub(super) fn frame_beside(text: &str, cell: Range<usize>, is_after: bool) -> Option<LeftOver> {
    let content = &text[cell.clone()];
    let may_be = content.contains(|c| matches!(fold(c), 'X' | '/' | '-') || (is_after && c.is_ascii_digit()));
    let is_whole_after = |frames_before| {
        Frame::parse(content, frames_before, Options::new().reading(Reading::Marks))
            .is_ok_and(|frame| !matches!(frame, Frame::InProgress(..)))
    };
    let is_frame = || is_whole_after(0) || is_whole_after(9);
    (may_be && is_frame()).then_some((cell, SkipReason::FRAME_BESIDE_GAME))
}

/// The bytes of the first bare number in `text` that could be a score. `$240`, `50/50` and `avg 160` have none.
pub(super) fn bare_score(text: &str) -> Option<Range<usize>> {
    let mut start = 0;
    while let Some(length) = text[start..].find(char::is_numeric) {
        let digit = start + length;
        let word_start = text[..digit].trim_end_matches(is_within_word).len();
        let word_end = text.len() - text[digit..].trim_start_matches(is_within_word).len();
        // `Ann:150` and `-150.` have signs that are not part of the number.
        let word = text[word_start..word_end].trim_end_matches(['.', ':', '-']);
        let number = word
            .rsplit_once(':')
            .filter(|(label, _)| !label.ends_with(char::is_numeric))
            .map_or(word, |(_, number)| number);
        let number = number.trim_start_matches(['-', '.']);
        let span = word_start + word.len() - number.len()..word_start + word.len();
        if are_scores(number) && !is_other_number(&text[..span.start], &text[span.end..]) {
            return Some(span);
        }
        start = word_end;
    }
    None
}

/// Whether a line is mostly numbers, as a row of some table is and a sentence is not.
pub(super) fn is_row_of_figures(text: &str) -> bool {
    const LEAST_NUMBERS: usize = 3;
    let numbers =
        words(text, 0..text.len()).filter(|word| matches!(word.class(), Class::Number | Class::Date)).count();
    numbers >= LEAST_NUMBERS && numbers > alphabetic_words(text).count()
}

/// Chinese and Japanese have no spaces, so there a letter ends a number's word.
fn is_within_word(c: char) -> bool {
    const FIRST_CJK_CHARACTER: char = '\u{2e80}';
    let is_spaced_letter = c.is_alphabetic() && c < FIRST_CJK_CHARACTER;
    c.is_numeric() || is_spaced_letter || "-/+.:_#%$£€¥".contains(fold(c))
}

/// `150` is a score and `150-161-311` several, but `50/50`, `555-0134` and `2026-01-19` are not.
fn are_scores(word: &str) -> bool {
    let number = |part: &str| whole_figure(part).flatten().filter(|_| !part.starts_with('0'));
    let parts: Option<Vec<u16>> = word.split(|c| "-/+".contains(fold(c))).map(number).collect();
    match parts.as_deref() {
        None => false,
        Some([only]) => BARE_SCORES.contains(only),
        Some(parts) => {
            parts.iter().all(|part| JOINED_FIGURES.contains(part))
                && parts.iter().any(|part| (LEAST_HIGH_SCORE..=PERFECT).contains(&i32::from(*part)))
        }
    }
}

/// Whether what stands around a number makes it an average, a handicap, money, or the end of `1,250`.
fn is_other_number(before: &str, after: &str) -> bool {
    let is_sign = |c| matches!(fold(c), ' ' | ':' | '=' | '.');
    let previous =
        before.trim_end_matches(is_sign).rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let next = after.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_money = before.trim_end().ends_with(UNITS) || after.trim_start().starts_with(UNITS);
    let is_thousands = matches!(before.as_bytes(), [.., b' ' | b'$', b'1'..=b'9', b',']);
    let is_average = labels_average(previous) || labels_average(next);
    is_average || is_money || is_thousands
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
    fn one_bare_number_in_the_range_of_scores_is_enough() {
        for text in ["Ann got 177.", "Ann:177", "(177!)", "best-ever -177", "スコア177点", "G1,177"] {
            assert_eq!(bare_score(text).map(|span| &text[span]), Some("177"), "{text}");
        }
        assert!(bare_score("150-161-311").is_some());
        let texts = [
            "$240",
            "240 €",
            "50/50",
            "555-0134",
            "2026-01-19",
            "7:55",
            "55+",
            "160.5",
            "avg 160",
            "a 1,250 pot",
        ];
        for text in texts {
            assert_eq!(bare_score(text), None, "{text}");
        }
    }
}
