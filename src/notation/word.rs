//! Sorts the words of a line by what they could be: a name, a frame, or either.

use std::ops::Range;

use super::alphabet::{fold, is_separator, is_wrapper, mark_of};
use super::date::is_date;
use super::grammar::is_marks;
use super::marks::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Cannot be taken for a frame: `Ann`.
    Name,
    /// A name or a frame: `Fox`, `G1`, `B`.
    Doubtful,
    /// A bullet or an ordinal: `*`, `1.`, `#3`, `2nd`.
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
    /// Without the brackets and quotes around it.
    pub(crate) text: &'a str,
    pub(crate) span: Range<usize>,
}

/// The words of `text[span]`.
pub(crate) fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Word<'_>> + Clone {
    let (mut at, end) = (span.start, span.end);
    std::iter::from_fn(move || {
        let start = at + text[at..end].find(|c| !is_separator(c))?;
        at = text[start..end].find(is_separator).map_or(end, |length| start + length);
        Some(Word { text: text[start..at].trim_matches(is_wrapper), span: start..at })
    })
    .filter(|word| !word.text.is_empty())
}

impl Word<'_> {
    pub(crate) fn class(&self) -> Class {
        classify(self.text)
    }
}

pub(crate) fn classify(word: &str) -> Class {
    let mut chars = word.chars().map(fold);
    let (Some(first), second) = (chars.next(), chars.next()) else { return Class::Tag };
    // Most names are settled here: letters only, and the first of them no mark.
    if second.is_some()
        && first.is_alphabetic()
        && mark_of(first).is_none()
        && word.chars().all(char::is_alphabetic)
    {
        return Class::Name;
    }
    if first.is_ascii_digit() && word.len() > 2 && is_date(word) {
        return Class::Date;
    }
    if !is_marks(word) {
        return classify_text(word, first);
    }
    let all = |test: fn(char) -> bool| word.chars().map(fold).all(test);
    let is_spelt_with_letters =
        || word.chars().any(|c| mark_of(c).is_some_and(|mark| mark.kind == Kind::Gutter));
    if first.is_ascii_digit() && all(|c| c.is_ascii_digit() || c == '.') {
        Class::Number
    } else if first == '-' && second.is_none() {
        Class::Dash
    } else if first == 'F' && second.is_none() {
        Class::Doubtful
    } else if !first.is_alphabetic()
        || !is_spelt_with_letters()
        || !all(|c| c.is_ascii_alphanumeric())
        || word.chars().count() > 8
    {
        // Canonical marks such as `F9` and `XX` are never a name, or a doubled frame could pass unseen.
        Class::Frame
    } else if first.is_uppercase() || (word.len() > 2 && all(|c| c.is_ascii_alphabetic())) {
        Class::Doubtful
    } else {
        Class::Frame
    }
}

/// Sorts a word that is not all marks.
fn classify_text(word: &str, first: char) -> Class {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let length = count(|_| true);
    let marks = count(|c| mark_of(c).is_some());
    let letters = count(|c| c.is_alphabetic() && mark_of(c).is_none());
    let figures = count(|c| mark_of(c).is_some() && !c.is_alphabetic() && fold(c) != '?');
    let has_stroke = word.contains(|c| matches!(fold(c), '/' | '-' | '\\'));
    let ending = word.trim_start_matches('#').trim_start_matches(|c: char| c.is_ascii_digit());
    let is_ordinal = ending.len() < word.len() && ["", ".", ")", "st", "nd", "rd", "th"].contains(&ending);
    // In Chinese, Japanese and Korean one character can be a whole name.
    let is_ideographic = first.is_alphabetic() && first >= '\u{2e80}';

    // A lone symbol is a mistyped mark unless it is a bullet or an emoji.
    let is_decoration =
        marks + letters == 0 && (length > 1 || "*•·>+=&@#".contains(first) || first > '\u{ffff}');

    if is_ordinal || is_decoration {
        Class::Tag
    } else if is_ideographic {
        Class::Name
    } else if length == 1
        || (length <= 3 && figures > 0)
        || (length == 2 && matches!(first, 'X' | 'x'))
        || letters == 0
    {
        if first.is_uppercase() && !has_stroke && length <= 5 { Class::Doubtful } else { Class::Typo }
    } else if (figures > 0 && letters == 1 && !first.is_alphabetic())
        || (figures > 1 && 4 * marks >= 3 * length)
    {
        Class::Typo
    } else {
        Class::Name
    }
}

/// Words that a number follows in a label, as in `Lane 12`.
pub(super) fn is_counted(word: &str) -> bool {
    const WORDS: [&str; 14] = [
        "bowler", "card", "day", "game", "lane", "lanes", "match", "no", "player", "round", "series",
        "squad", "team", "week",
    ];
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word.trim_end_matches('.')))
}
