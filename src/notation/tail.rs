//! What may follow the marks: a total, a handicap, a remark and a note.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::satisfy;
use nom::combinator::{eof, not, opt, rest, value, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::characters::fold;
use super::lexer::{self, Parsed, Rule, any_case, at_edge, digits, gap, is_signed_total, one_of, sign};
use super::styles::is_marks;
use super::syntax::{Opening, Tail};
use super::vocabulary::is_english;
use super::word::{Class, Word, classify, words};
use crate::notation::totals::Total;

/// Below this, a number that stands before or after a word counts something: `Week 12`, or `12 strikes`.
pub(crate) const LEAST_PLAIN_SCORE: u32 = 50;

/// `tail = [ "-" ], [ total ], [ "." ], [ remark ], [ "#", note ]`, which must be all of `text[span]`.
pub(super) fn tail(text: &str, span: Range<usize>) -> Option<Tail> {
    let dashed = preceded((one_of("-"), at_edge, gap, not(tally)), total(span.end))
        .map(|tail| Tail { opening: Opening::Dash, ..tail });
    let ending = || (gap, opt((one_of("."), gap)), opt((one_of("#"), rest)), eof);
    let remark = |follows_total| verify(rest, move |text: &str| is_remark(text, follows_total));
    let after_total = alt((value((), ending()), value((), remark(true))));
    let tail = alt((
        terminated(alt((total(span.end), dashed)), after_total),
        value(Tail::default(), ending()),
        value(Tail { opening: Opening::Remark, ..Tail::default() }, remark(false)),
    ));
    let (_, tail) = alt((value(Tail::default(), eof), preceded(gap, tail))).parse(&text[span]).ok()?;
    Some(tail)
}

/// `tally = small, " ", word`, as in `3 splits`. It begins a remark, unless the word is `pins`.
fn tally(input: &str) -> Parsed<'_, ()> {
    let small = verify(digits(1, 2), |&number| number < LEAST_PLAIN_SCORE);
    value((), (small, one_of(" "), not(any_case(&["pins"])), satisfy(char::is_alphabetic))).parse(input)
}

/// `total = ( [ sign ], figure | "(", figure, ")" ), [ "pins" ], [ handicap ]`
fn total<'a>(end: usize) -> impl Rule<'a, Tail> {
    let bare = verify(figure(end), Option::is_some).map(|total| (total, Opening::Number));
    let signed = preceded((sign, gap), figure(end)).map(|total| (total, Opening::Sign));
    // One digit in parentheses is also a split.
    let bracketed = delimited(one_of("("), figure(end), one_of(")")).map(|total| {
        (total, if total.is_some_and(|total| total.value < 10) { Opening::Number } else { Opening::Sign })
    });
    let added = alt((value(None, eof), preceded(opt((gap, any_case(&["pins"]))), opt(handicap(end)))));
    (alt((bare, signed, bracketed)), added.map(Option::unwrap_or_default))
        .map(|((total, opening), (handicap, sum))| Tail { total, handicap, sum, opening })
}

/// `handicap = "+", figure, [ word ], [ "=", figure ] | figure, figure`
fn handicap<'a>(end: usize) -> impl Rule<'a, (Option<Total>, Option<Total>)> {
    let figure = move || preceded(gap, figure(end));
    let sum = preceded((gap, take_while(char::is_alphabetic), gap, one_of("=")), figure());
    alt(((preceded((gap, one_of("+")), figure()), opt(sum).map(Option::flatten)), (figure(), figure())))
}

/// A figure with its place, in an input that ends at byte `end`.
fn figure<'a>(end: usize) -> impl Rule<'a, Option<Total>> {
    move |input: &'a str| {
        let (rest, number) = lexer::figure(input)?;
        Ok((rest, number.map(|number| Total::new(number, end - input.len()..end - rest.len()))))
    }
}

/// `remark`: words, emoji and numbers, with no frame and no total among them. One that `follows_total` may have
/// anything but two frames together.
fn is_remark(text: &str, follows_total: bool) -> bool {
    /// A longer remark is judged by its start. A sheet finds any marks further on as left over.
    const MOST_WORDS: usize = 64;
    let mut all = words(text, 0..text.len()).take(MOST_WORDS).take_while(|word| !word.text.starts_with('#'));
    let is_frame = |word: &Word<'_>| {
        word.class() == Class::Frame && !is_english(word.text) && !is_pair_or_leave(word.text)
    };
    let is_total = |word: &Word<'_>| is_signed_total(&text[word.span.start..]);
    if all.clone().next().is_some_and(|first| is_total(&first)) || !opens_remark(text, follows_total) {
        false
    } else if follows_total {
        !all.clone().zip(all.skip(1)).any(|(one, next)| is_frame(&one) && is_frame(&next))
    } else {
        !all.any(|word| is_frame(&word) || is_total(&word))
    }
}

/// Whether `text` begins with what cannot be one more ball. A number will do before a word, if it is set off from the
/// marks: `(3 splits)`, `- 3 splits` or `= 167 3 splits`.
fn opens_remark(text: &str, follows_total: bool) -> bool {
    let is_wordy = |word: &str| {
        let word = word.trim_matches(['(', ')']);
        matches!(classify(word), Class::Name | Class::Date | Class::Tag) || is_english(word)
    };
    let is_set_off = follows_total || text.trim_start().starts_with(|c| matches!(fold(c), '(' | '-'));
    let mut all =
        words(text, 0..text.len()).map(|word| word.text).skip_while(|word| classify(word) == Class::Dash);
    match (all.next(), all.next()) {
        (None, _) => false,
        (Some(first), _) if is_wordy(first) => true,
        (Some(first), None) => follows_total && first.starts_with('(') && !is_marks(first),
        (Some(first), Some(second)) => {
            let is_before_a_word = second.starts_with(char::is_alphabetic) && is_wordy(second);
            let is_frame = classify(first) == Class::Frame && !is_pair_or_leave(first);
            is_set_off && is_before_a_word && !is_frame
        }
    }
}

/// `7/8` or `3-6-10`, which in a remark are lanes or pins.
fn is_pair_or_leave(word: &str) -> bool {
    word.trim_matches(['(', ')'])
        .split(|c| matches!(fold(c), '-' | '/'))
        .all(|part| part.parse::<u16>().is_ok())
}
