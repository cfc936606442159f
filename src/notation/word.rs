//! Sorts the words around a game by what they could be: a name, a frame, or either.

use std::ops::Range;

use super::characters::{fold, is_invisible, mark_of};
use super::date::is_date;
use super::lexer::{gap, word};
use super::styles::is_marks;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Cannot be taken for a frame: `Ann`, `Fox`.
    Name,
    /// A name or a frame: `G1`, `B`.
    Doubtful,
    /// A bullet, an emoji or an ordinal: `*`, `1.`, `#3`, `2nd`.
    Tag,
    Date,
    Number,
    /// A dash on its own.
    Dash,
    /// Marks that nobody would take for a name.
    Frame,
    /// A frame with a slip of the finger: `9k`.
    Typo,
}

#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Range<usize>,
}

impl Word<'_> {
    pub(crate) fn class(&self) -> Class {
        classify(self.text)
    }
}

/// The words of `text[span]`.
pub(crate) fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Word<'_>> + Clone {
    let mut rest = &text[span.clone()];
    std::iter::from_fn(move || {
        let (later, text) = word(gap(rest).ok()?.0).ok()?;
        rest = later;
        Some(Word { text, span: span.end - later.len() - text.len()..span.end - later.len() })
    })
}

/// A longer word with `G` or `O` in it is a run of marks, and no label such as `G12`.
const LONGEST_DOUBTFUL_MARKS: usize = 8;

/// A short word with a capital and digits, such as `R2D2`, may be a name up to this length.
const LONGEST_DOUBTFUL_NAME: usize = 5;

/// Chinese, Japanese and Korean scripts begin here. In them one character can be a whole name.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

pub(crate) fn classify(word: &str) -> Class {
    // Plain numbers and plain words are most words, and need no decoding.
    match *word.as_bytes() {
        [_, ..] if word.bytes().all(|byte| byte.is_ascii_digit()) => return Class::Number,
        [first, _, ..] if mark_of(first.into()).is_none() && is_plain_word(word) => return Class::Name,
        _ => {}
    }
    let chars = || word.chars().filter(|&c| !is_invisible(c)).map(fold);
    let count = |test: fn(char) -> bool| chars().filter(|&c| test(c)).count();
    let Some(first) = chars().next() else { return Class::Tag };
    let length = if word.is_ascii() { word.len() } else { chars().count() };
    let is_all_letters = length > 1 && chars().all(char::is_alphabetic);
    // `Xu`, `Og` and `Fox` look like names. `Xx` and `GG` are not.
    let is_proper = || {
        first.is_uppercase()
            && count(char::is_lowercase) == length - 1
            && count(|c| "aeiouyO".contains(c)) > 0
            && chars().any(|c| !c.eq_ignore_ascii_case(&first))
    };

    if is_all_letters && (mark_of(first).is_none() || is_proper())
        || (first == 'P' && length > 1 && count(|c| c.is_ascii_digit()) == length - 1)
    {
        Class::Name
    } else if first.is_ascii_digit() && length > 2 && is_date(word) {
        Class::Date
    } else if is_marks(word) {
        let has_gutter = || {
            count(|c| "GgOo".contains(c)) > 0
                && length <= LONGEST_DOUBTFUL_MARKS
                && chars().all(|c| c.is_ascii_alphanumeric())
        };
        match first {
            '0'..='9' if chars().all(|c| c.is_ascii_digit() || c == '.') => Class::Number,
            '-' if length == 1 => Class::Dash,
            'F' if length == 1 => Class::Doubtful,
            // Canonical marks such as `F9` and `XX` are never a name, or a doubled frame could pass unseen.
            _ if (first.is_uppercase() || (is_all_letters && length > 2)) && has_gutter() => Class::Doubtful,
            _ => Class::Frame,
        }
    } else {
        classify_other(word, first, length)
    }
}

/// `Ann` or `Ann:`
fn is_plain_word(word: &str) -> bool {
    word.strip_suffix(':').unwrap_or(word).bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// The class of a word that is no name in letters, no date and not all marks. It has `length` characters.
fn classify_other(word: &str, first: char, length: usize) -> Class {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| !is_invisible(c) && test(fold(c))).count();
    let ending = word.trim_start_matches('#').trim_start_matches(|c: char| c.is_ascii_digit());
    let is_ordinal = ending.len() < word.len() && ["", ".", ")", "st", "nd", "rd", "th"].contains(&ending);
    let marks = count(|c| mark_of(c).is_some());
    let letters = count(|c| c.is_alphabetic() && mark_of(c).is_none());
    let figures = count(|c| mark_of(c).is_some() && !c.is_alphabetic() && c != '?');
    // A lone symbol is a mistyped mark unless it is a bullet or an emoji.
    let is_emoji = first > '\u{ffff}' || (('\u{2600}'..'\u{2c00}').contains(&first) && !"✗✘".contains(first));
    let is_short = length == 1 || (length <= 3 && figures > 0) || (length == 2 && "Xx".contains(first));
    if is_ordinal || (marks + letters == 0 && (length > 1 || is_emoji || "*•·>+=&@#".contains(first))) {
        Class::Tag
    } else if first.is_alphabetic() && first >= FIRST_EAST_ASIAN {
        Class::Name
    } else if is_short || letters == 0 {
        if first.is_uppercase() && count(|c| "/-\\".contains(c)) == 0 && length <= LONGEST_DOUBTFUL_NAME {
            Class::Doubtful
        } else {
            Class::Typo
        }
    } else if (figures > 0 && letters == 1 && !first.is_alphabetic())
        || (figures > 1 && 4 * marks >= 3 * length)
    {
        Class::Typo
    } else {
        Class::Name
    }
}
