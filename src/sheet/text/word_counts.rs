//! Sorts and counts the words of a line, before it is read as notation. That is enough to tell prose or a divider.

use crate::notation::characters::{fold, is_separator, mark_of};
use crate::notation::date::dates;
use crate::notation::lexer::is_signed_total;
use crate::notation::styles::is_marks;
use crate::notation::vocabulary::is_english;
use crate::notation::word::{Class, classify, words};
use crate::sheet::keywords::{Term, terms};

/// This many frames are most of a game, whatever is around them.
pub(super) const MOST_OF_A_GAME: usize = 9;

/// This many are enough if several of them are clearly marks.
const HALF_A_GAME: usize = 6;

/// This many clear marks do not occur together by chance.
pub(super) const SEVERAL_MARKS: usize = 3;

/// This many small numbers in a row are frames. Fewer may be lanes, points or a page number.
pub(super) const RUN_OF_NUMBERS: usize = 4;

/// The most words in a label and a remark together, beside a short game.
pub(super) const MOST_OTHER_WORDS: usize = 8;

/// The fewest characters of a finished game: twelve strikes.
pub(super) const SHORTEST_GAME: usize = 12;

/// Only the start of a long line is judged. Marks further on are reported as unread.
const MOST_WORDS: usize = 200;

/// What one word of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WordKind {
    /// Marks that only bowlers write: `X`, `7/`, `9-`, `08`.
    Sure,
    /// A small number, or marks that could be something else, such as `10-7`.
    Possible,
    Typo,
    Dash,
    Plus,
    /// `__`, for a frame that is still to be played.
    Unplayed,
    /// Most of a game with no separators.
    Run,
    Other,
}

impl WordKind {
    pub(super) fn of(word: &str) -> Self {
        /// The most characters in one frame, and in one that has its leave.
        const FRAME: usize = 3;
        const FRAME_WITH_LEAVE: usize = 9;
        let length = word.chars().count();
        match (classify(word), length) {
            _ if is_english(word) => Self::Other,
            _ if word == "__" => Self::Unplayed,
            _ if word == "+" => Self::Plus,
            (Class::Date, _) => Self::Other,
            (_, FRAME_WITH_LEAVE..) if is_run(word, length) => Self::Run,
            (Class::Number, 2) if word.starts_with('0') => Self::Sure,
            (Class::Number, 1 | 2) => Self::Possible,
            (Class::Number, _) if word.ends_with(".0") => Self::Possible,
            (Class::Frame, ..=FRAME) => Self::Sure,
            (Class::Frame, _) if word.contains(['X', '(']) => Self::Sure,
            (Class::Frame, _) if length <= FRAME_WITH_LEAVE || word.contains('x') => Self::Possible,
            (Class::Doubtful, 2..=FRAME) if is_marks(word) => Self::Sure,
            (Class::Typo, _) | (Class::Doubtful, 1 | 2) => Self::Typo,
            (Class::Dash, _) => Self::Dash,
            _ => Self::Other,
        }
    }
}

/// Whether a word is long enough, and has marks enough, to be most of a game with no separators.
fn is_run(word: &str, length: usize) -> bool {
    /// A game with a strike takes fewer characters than one with none.
    const LEAST_WITH_STRIKE: usize = 10;
    const LEAST_WITHOUT_STRIKE: usize = 17;
    const MOST_TYPOS: usize = 2;
    let typos = word.chars().filter(|&c| mark_of(c).is_none()).count();
    let is_ordinary_word = word.chars().all(|c| c.is_alphabetic() && !matches!(c, 'X' | 'x' | 'G'));
    let least = if word.contains(['X', 'x']) { LEAST_WITH_STRIKE } else { LEAST_WITHOUT_STRIKE };
    length >= least && typos <= MOST_TYPOS && !is_ordinary_word
}

/// How many words of each sort a stretch of a line has.
#[derive(Debug, Default)]
pub(super) struct WordCounts {
    pub(super) sure: usize,
    /// Sure marks and possible ones.
    pub(super) marks: usize,
    pub(super) typos: usize,
    pub(super) dashes: usize,
    pluses: usize,
    runs: usize,
    pub(super) others: usize,
}

impl WordCounts {
    /// Counts up to any total or note. A date in words counts as words.
    pub(super) fn of(text: &str) -> Self {
        let date = dates(text).find(|mention| !mention.is_short).map_or(0..0, |mention| mention.span);
        let mut counts = Self::default();
        for word in words(text, 0..text.len())
            .take(MOST_WORDS)
            .take_while(|word| word.text != "#" && !is_signed_total(&text[word.span.start..]))
        {
            let kind =
                if date.contains(&word.span.start) { WordKind::Other } else { WordKind::of(word.text) };
            counts.sure += usize::from(kind == WordKind::Sure);
            match kind {
                WordKind::Sure | WordKind::Possible => counts.marks += 1,
                WordKind::Typo => counts.typos += 1,
                WordKind::Dash => counts.dashes += 1,
                WordKind::Plus => counts.pluses += 1,
                WordKind::Run => counts.runs += 1,
                WordKind::Other => counts.others += 1,
                WordKind::Unplayed => {}
            }
        }
        counts
    }

    pub(super) fn frames(&self) -> usize {
        self.marks + self.typos
    }

    pub(super) fn is_most_of_a_game(&self) -> bool {
        let least = if self.sure >= SEVERAL_MARKS { HALF_A_GAME } else { MOST_OF_A_GAME };
        self.runs > 0 || (self.marks >= least && self.others <= self.marks)
    }

    /// `20 + 19 + 9`
    pub(super) fn is_arithmetic(&self) -> bool {
        self.sure == 0 && self.pluses > 0 && 2 * self.pluses + 1 >= self.marks
    }
}

/// Whether a line is many words, with no score and no two marks together, so that no rule for games need be tried.
pub(crate) fn is_prose(text: &str) -> bool {
    let (mut count, mut follows_mark) = (0, false);
    let words = text.as_bytes().split(|byte| matches!(byte, b' ' | b',' | b':' | b'\t'));
    for word in words.filter(|word| !word.is_empty()) {
        let is_vowel = |byte: &u8| matches!(byte, b'a' | b'e' | b'i' | b'o' | b'u' | b'y' | b'A' | b'I');
        let is_mark = match word {
            [b'$', ..] => false,
            [b'(' | b'"', first, ..] | [first, ..] if first.is_ascii_alphabetic() || !first.is_ascii() => {
                !word.iter().any(is_vowel)
            }
            _ => true,
        };
        let has_score = matches!(word, [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..]);
        if has_score || (is_mark && (follows_mark || word.len() >= SHORTEST_GAME)) {
            return false;
        }
        follows_mark = is_mark;
        count += 1;
    }
    count > MOST_OTHER_WORDS
}

/// Whether a line has so little that could be marks, or so many words, that there is no need to try it as notation.
pub(crate) fn is_plainly_text(text: &str) -> bool {
    let counts = WordCounts::of(text);
    match counts.frames() + counts.dashes {
        _ if counts.runs > 0 => false,
        0 => counts.others > 1,
        HALF_A_GAME.. => false,
        _ => counts.others > MOST_OTHER_WORDS,
    }
}

/// Whether a line gives several balls in words: `strike, 7 spare, 9 miss`.
pub(crate) fn has_balls_in_words(text: &str) -> bool {
    /// With their counts they make at least this many words.
    const LEAST_WORDS: usize = 5;
    let spoken = terms(text).filter(|term| *term == Term::Spoken).count();
    spoken >= SEVERAL_MARKS
        && spoken + WordCounts::of(text).marks >= LEAST_WORDS
        && !text.contains(['+', '='])
}

/// Whether the line is only a divider, such as a table's border or a heading's underline.
pub(crate) fn is_rule(text: &str) -> bool {
    const GUTTER_GAME: usize = 20;
    let is_divider_sign =
        |c| matches!(fold(c), '-' | '=' | '+' | ':' | '_' | '*' | '~' | '`' | '.' | '\u{2500}'..='\u{257f}');
    if !text.chars().all(|c| is_divider_sign(c) || is_separator(c)) {
        return false;
    }
    // Misses are dashes too, but come in ones and twos.
    let mut parts = text.split(is_separator).filter(|part| !part.is_empty());
    let lone_dashes = parts.clone().filter(|part| classify(part) == Class::Dash).count();
    let are_misses = parts.all(|part| part.chars().count() <= 2 && part.chars().all(|c| fold(c) == '-'));
    match lone_dashes {
        _ if !are_misses => true,
        ..RUN_OF_NUMBERS | GUTTER_GAME => false,
        _ => !text.contains('│'),
    }
}
