//! Finds where a line's label ends and its marks begin.

use std::ops::Range;

use super::alphabet::{fold, is_separator, is_wrapper};
use super::date::is_short_date;
use super::grammar::tail;
use super::word::{Class, Word, classify, is_counted, words};

/// How well the rest of a line reads as a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Refused,
    /// Refused, but with items enough for ten frames.
    TenFramesRefused,
    Unfinished,
    FinishedWithWarnings,
    Finished,
    /// Finished, and the written total is right.
    Confirmed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) fit: Fit,
    pub(super) is_list: bool,
    /// Whether the tenth could be fill balls set apart, as in `X 81`, which would leave room for a frame before.
    pub(super) has_room: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    /// Where the marks begin.
    pub(crate) end: usize,
    /// Whether a `:` or a ` - ` ends it.
    pub(crate) is_punctuated: bool,
    /// A last word that could also be the first frame of a finished game.
    pub(crate) doubt: Option<Range<usize>>,
}

/// No label has this many words, and a long line of chat need not be tried at each of them.
const MOST_WORDS: usize = 16;

/// `label = { word }, [ ":" | " - " ]`, at the start of `text[span]`.
///
/// `trial` reads the rest of the line from a given byte.
pub(super) fn label(text: &str, span: Range<usize>, mut trial: impl FnMut(usize) -> Trial) -> Label {
    let colon = after_colon(text, span.clone());
    let mut label = Label { end: colon.unwrap_or(span.start), is_punctuated: colon.is_some(), doubt: None };
    let mut rest = words(text, label.end..span.end).take(MOST_WORDS);
    let mut seen = Seen::default();
    let (mut is_plain, mut as_marks, mut best) = (colon.is_none(), None, Fit::Refused);

    while let Some(candidate) = rest.next().and_then(|word| seen.candidate(word, colon.is_some())) {
        // Plain words, and dates before them, are the label whatever follows.
        is_plain &= candidate.is_plain
            && (label.end == span.start || tail(text, candidate.word.span.start..span.end).is_none());
        if is_plain {
            label.end = candidate.word.span.end;
        } else if candidate.may_be_last {
            // Any other word belongs to the label only if the game reads better without it.
            let as_marks = *as_marks.get_or_insert_with(|| trial(label.end).fit);
            let without = trial(candidate.word.span.end);
            // Of two labels that do as well, take the longer, unless its last word could be a ball.
            let is_best =
                without.fit > best || (without.fit == best && !(without.is_list && best > Fit::Unfinished));
            if is_best && candidate.beats(as_marks, without) {
                best = without.fit;
                label = Label {
                    end: candidate.word.span.end,
                    is_punctuated: colon.is_some() || candidate.is_closing_dash,
                    doubt: candidate.leaves_doubt(as_marks, without).then_some(candidate.word.span),
                };
            }
        }
    }
    label
}

/// What the words so far tell of the next one.
#[derive(Default)]
struct Seen<'a> {
    last: Option<(Class, &'a str)>,
    has_word: bool,
    /// The numbers since the last word, and whether that word is one such as `Lane`.
    numbers: usize,
    is_counted: bool,
    /// `Lanes` takes two numbers.
    is_plural: bool,
}

/// A word with which the label might end.
struct Candidate<'a> {
    word: Word<'a>,
    class: Class,
    is_plain: bool,
    may_be_last: bool,
    is_counted: bool,
    /// A dash that ends a label. One after a digit, or first on the line, is sooner a miss.
    is_closing_dash: bool,
}

impl<'a> Seen<'a> {
    /// `None` if the marks have surely begun.
    fn candidate(&mut self, word: Word<'a>, after_colon: bool) -> Option<Candidate<'a>> {
        let last = self.last.map(|(class, _)| class);
        let class = class_after(self.last.map(|(_, last)| last), word.text);
        match class {
            Class::Frame | Class::Typo => return None,
            Class::Number if self.numbers == 2 => return None,
            Class::Number => {
                self.is_counted &= self.numbers == 0 || self.is_plural;
                self.numbers += 1;
            }
            Class::Dash if last == Some(Class::Dash) => return None,
            Class::Dash => {}
            _ => {
                let (is_counted, is_plural) =
                    (is_counted(word.text), word.text.eq_ignore_ascii_case("lanes"));
                *self = Self { last: None, has_word: true, numbers: 0, is_counted, is_plural };
            }
        }
        self.last = Some((class, word.text));
        let may_be_last = match class {
            Class::Name => !after_colon || word.text.len() > 2,
            Class::Date => true,
            Class::Number if self.is_counted => true,
            _ if after_colon => false,
            Class::Number => self.has_word && self.numbers == 1 && last != Some(Class::Dash),
            Class::Dash => self.has_word || last.is_none(),
            _ => true,
        };
        Some(Candidate {
            is_plain: class == Class::Name || (class == Class::Date && last != Some(Class::Name)),
            may_be_last,
            is_counted: self.is_counted,
            is_closing_dash: class == Class::Dash && last.is_some() && (self.is_counted || self.numbers == 0),
            word,
            class,
        })
    }
}

impl Candidate<'_> {
    /// Whether the line reads better `without` this word than with every doubtful word taken `as_marks`.
    fn beats(&self, as_marks: Fit, without: Trial) -> bool {
        let could_be_a_ball =
            !self.is_counted && (self.word.text.chars().count() == 1 || self.word.text == "10");
        if self.is_closing_dash {
            let is_broken_list = without.is_list && without.fit == Fit::Refused && !self.is_counted;
            without.fit.max(Fit::TenFramesRefused) >= as_marks && !is_broken_list
        } else if could_be_a_ball
            && (as_marks > Fit::Unfinished || (without.is_list && self.class != Class::Doubtful))
        {
            false
        } else if without.fit > Fit::Unfinished {
            without.fit >= as_marks || !self.is_frame_like()
        } else {
            without.fit == Fit::TenFramesRefused && as_marks < Fit::Unfinished
        }
    }

    /// Whether it is as likely a first frame, mistyped or not, as part of a name.
    fn is_frame_like(&self) -> bool {
        let length = self.word.text.chars().count();
        match self.class {
            Class::Number => !self.is_counted && length <= 2,
            Class::Doubtful => length == 1 || (length == 2 && self.word.text.starts_with('X')),
            _ => false,
        }
    }

    /// Whether the word, once taken into the label, could still be the first frame.
    fn leaves_doubt(&self, as_marks: Fit, without: Trial) -> bool {
        let both_finish = as_marks > Fit::Unfinished;
        let is_ball = without.is_list && matches!(self.class, Class::Number | Class::Dash);
        let is_possible =
            (is_ball && both_finish) || (self.is_frame_like() && (without.has_room || both_finish));
        is_possible && without.fit != Fit::Confirmed
    }
}

/// The class of a word in a label. There `Lanes 7-8` and `3/14` are no frames.
fn class_after(last: Option<&str>, word: &str) -> Class {
    let is_pair = || {
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        word.split_once(['-', '/', '&', '–']).is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    match classify(word) {
        Class::Frame | Class::Typo if is_pair() && (last.is_some_and(is_counted) || is_short_date(word)) => {
            Class::Tag
        }
        class => class,
    }
}

/// The byte after the last colon that can end a label. One that follows frames is a typo, or part of a tail.
fn after_colon(text: &str, span: Range<usize>) -> Option<usize> {
    let is_colon = |c| fold(c) == ':';
    let last_colon = span.start + text[span.clone()].rfind(is_colon)?;
    let (mut found, mut last, mut run, mut frames) = (None, None, 0, 0);
    for word in words(text, span.clone()).take_while(|word| word.span.start <= last_colon) {
        let colon =
            text[word.span.clone()].match_indices(is_colon).next().filter(|_| word.class() != Class::Date);
        let head = colon.map_or(word.text, |(at, _)| &text[word.span.start..word.span.start + at]);
        let is_numbered = colon.is_some() && head.starts_with('#');
        if run > 0 && !is_numbered && tail(text, word.span.start..span.end).is_some() {
            break;
        }
        let class = class_after(last.replace(head), head);
        match class {
            Class::Frame => {
                run += 1;
                // `X` may be part of a name, but `7/` and `9-` may not.
                frames +=
                    usize::from(head.chars().count() <= 3 && head.contains(|c: char| !c.is_alphanumeric()));
            }
            Class::Number => run += 1,
            Class::Dash => {}
            _ => (run, frames) = (0, 0),
        }
        let ends_in_frame = colon.is_some() && (frames > 0 || (found.is_some() && class == Class::Frame));
        if run > 2 || (run > 1 && frames > 0) || ends_in_frame {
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
    // A chat program puts the time first, in brackets.
    let stamped = label.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let label = stamped.filter(|(time, _)| time.contains(':')).map_or(label, |(_, name)| name);
    let is_name = |word: &Word<'_>| match word.class() {
        Class::Dash | Class::Date => false,
        Class::Tag => !word.text.chars().all(|c| c.is_ascii_punctuation() || c.is_ascii_digit() || c == '•'),
        _ => true,
    };
    if label.starts_with(char::is_alphabetic) && label.ends_with(char::is_alphanumeric) {
        return label;
    }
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
