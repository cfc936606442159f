//! Finds where a line's label ends and its marks begin.

use std::ops::Range;

use super::alphabet::{fold, is_separator, is_wrapper};
use super::grammar::tail;
use super::word::{Class, Word, classify, is_counted, words};

/// How well the rest of a line reads as a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Refused,
    /// Refused, but with items enough for ten frames.
    TenFramesRefused,
    Unfinished,
    Finished,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) fit: Fit,
    pub(super) is_list: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    /// Where the marks begin.
    pub(crate) end: usize,
    /// Whether a `:` or a ` - ` ends it.
    pub(crate) is_punctuated: bool,
    /// A last word that would also make a finished game as the first frame.
    pub(crate) doubt: Option<Range<usize>>,
}

/// No label has this many words, and a long line of chat need not be tried at each of them.
const MOST_WORDS: usize = 16;

/// Finds the label of `text[span]`. `trial` reads the rest of the line from a given byte.
pub(super) fn find(text: &str, span: Range<usize>, mut trial: impl FnMut(usize) -> Trial) -> Label {
    let colon = after_colon(text, span.clone());
    let rest = words(text, colon.unwrap_or(span.start)..span.end).take(MOST_WORDS);
    let mut rest = rest.map(|word| (word.class(), word)).peekable();

    // Plain words, and dates before them, are the label whatever follows.
    let mut label = Label { end: colon.unwrap_or(span.start), is_punctuated: colon.is_some(), doubt: None };
    let mut last: Option<(Class, Word<'_>)> = None;
    while let Some((class, word)) = rest.next_if(|(class, word)| {
        let is_named = last.as_ref().is_some_and(|(class, _)| *class == Class::Name);
        let is_plain = *class == Class::Name || (*class == Class::Date && !is_named);
        is_plain && colon.is_none() && (last.is_none() || tail(text, word.span.start..span.end).is_none())
    }) {
        label.end = word.span.end;
        last = Some((class, word));
    }

    // Any further word belongs to the label only if the game reads better without it.
    let (plain_end, mut plain, mut best) = (label.end, None, Fit::Refused);
    let (mut counted, mut numbers) = (false, 0);
    let mut has_word = last.is_some();
    for (class, word) in rest {
        let previous = last.replace((class, word.clone()));
        let follows = |wanted| previous.as_ref().is_some_and(|(class, _)| *class == wanted);
        numbers =
            if class == Class::Number { numbers + 1 } else { numbers * usize::from(class == Class::Dash) };
        if class != Class::Dash && !follows(Class::Number) {
            counted = previous.as_ref().is_some_and(|(_, word)| is_counted(word.text));
        }
        let may_end_label = match class {
            Class::Frame | Class::Typo => break,
            Class::Number if numbers > 2 => break,
            Class::Name => colon.is_none() || word.text.len() > 2,
            Class::Date => true,
            _ if colon.is_some() => false,
            Class::Doubtful | Class::Tag => true,
            Class::Number => {
                has_word && !follows(Class::Dash) && (numbers == 1 || (counted && word.text.len() == 1))
            }
            Class::Dash => has_word || previous.is_none(),
        };
        has_word |= !matches!(class, Class::Number | Class::Dash);
        if !may_end_label {
            continue;
        }
        let with_word = plain.get_or_insert_with(|| trial(plain_end)).fit;
        let without = trial(word.span.end);
        let is_one_ball = word.text.chars().count() == 1 || word.text == "10";
        // A dash after a digit, or at the start of a line, is a miss sooner than the end of a label.
        let ends_label = class == Class::Dash && previous.is_some() && (counted || numbers == 0);
        let wins = if ends_label {
            without.fit.max(Fit::TenFramesRefused) >= with_word
                && (without.fit > Fit::TenFramesRefused || !without.is_list || counted)
        } else if without.is_list && !counted && matches!(class, Class::Number | Class::Dash) {
            false
        } else if is_one_ball && with_word == Fit::Finished && !counted {
            false
        } else {
            without.fit == Fit::Finished
                || (without.fit == Fit::TenFramesRefused && with_word < Fit::Unfinished)
        };
        if wins && without.fit >= best {
            best = without.fit;
            let is_doubtful =
                with_word == Fit::Finished && (without.is_list || (class == Class::Number && !counted));
            label = Label {
                end: word.span.end,
                is_punctuated: colon.is_some() || ends_label,
                doubt: is_doubtful.then_some(word.span),
            };
        }
    }
    label
}

/// The byte after the last colon that can end a label. One that follows frames is a typo, or part of a tail.
fn after_colon(text: &str, span: Range<usize>) -> Option<usize> {
    let is_colon = |c| fold(c) == ':';
    let last_colon = span.start + text[span.clone()].rfind(is_colon)?;
    let (mut found, mut run, mut frames) = (None, 0, 0);
    for word in words(text, span.clone()).take_while(|word| word.span.start <= last_colon) {
        let colon =
            text[word.span.clone()].match_indices(is_colon).next().filter(|_| word.class() != Class::Date);
        let head = colon.map_or(word.text, |(at, _)| &text[word.span.start..word.span.start + at]);
        let starts_tail =
            || tail(text, word.span.start..span.end).is_some() && !(colon.is_some() && head.starts_with('#'));
        if run > 0 && starts_tail() {
            break;
        }
        match classify(head) {
            Class::Frame => {
                run += 1;
                frames +=
                    usize::from(head.chars().count() <= 3 && head.contains(|c: char| !c.is_alphanumeric()));
            }
            Class::Number => run += 1,
            Class::Dash => {}
            _ => (run, frames) = (0, 0),
        }
        let ends_in_frame = frames > 0 || (found.is_some() && run > 0 && classify(head) == Class::Frame);
        if run > 2 || (run > 1 && frames > 0) || (colon.is_some() && ends_in_frame) {
            break;
        }
        if let Some((at, colon)) = colon {
            (found, run) = (Some(word.span.start + at + colon.len()), 0);
        }
    }
    found
}

/// The name in a label: without its punctuation, its bullet, or a date before it.
pub(crate) fn name(label: &str) -> &str {
    let label = label.trim_end_matches(is_separator);
    let label = label.strip_suffix(|c| fold(c) == ':').unwrap_or(label);
    let is_name = |word: &Word<'_>| match word.class() {
        Class::Dash | Class::Date => false,
        Class::Tag => !word.text.chars().all(|c| c.is_ascii_punctuation() || c.is_ascii_digit() || c == '•'),
        _ => true,
    };
    let mut parts = words(label, 0..label.len());
    let is_dash = |word: &Word<'_>| word.class() == Class::Dash;
    let Some(first) =
        parts.find(is_name).or_else(|| words(label, 0..label.len()).find(|word| word.class() == Class::Date))
    else {
        return "";
    };
    let end = parts.filter(|word| !is_dash(word)).last().map_or(first.span.end, |last| last.span.end);
    let name = label[first.span.start..end].trim_matches('*');
    let unquoted = name.strip_prefix(is_wrapper).and_then(|inner| inner.strip_suffix(is_wrapper));
    unquoted.unwrap_or(name)
}
