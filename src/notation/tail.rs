//! What may follow the marks: a total, a handicap, a remark and a note.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::combinator::{eof, not, opt, rest, value, verify};
use nom::sequence::{delimited, preceded, terminated};

use super::lexer::{self, Rule, digit, gap, is_signed_total, one_of, sign, word};
use super::syntax::{Opening, Tail};
use super::word::{Class, is_counting, is_english, words};
use crate::notation::totals::Total;

/// `tail = [ "-" ], [ total ], [ "." ], [ remark ], [ "#", note ]`, which must be all of `text[span]`.
pub(super) fn tail(text: &str, span: Range<usize>) -> Option<Tail> {
    let dashed = preceded((one_of("-"), not(word), gap), total(span.end))
        .map(|tail| Tail { opening: Opening::Dash, ..tail });
    let ending = || (gap, opt((one_of("."), gap)), opt((one_of("#"), rest)), eof);
    let remark = || verify(rest, is_remark);
    let after_total = alt((value((), ending()), value((), (not(digit), remark()))));
    let tail = alt((
        terminated(alt((total(span.end), dashed)), after_total),
        value(Tail::default(), ending()),
        value(Tail { opening: Opening::Remark, ..Tail::default() }, remark()),
    ));
    let (_, tail) = alt((value(Tail::default(), eof), preceded(gap, tail))).parse(&text[span]).ok()?;
    Some(tail)
}

/// `total = ( [ sign ], figure | "(", figure, ")" ), [ "pins" ], [ handicap ]`
fn total<'a>(end: usize) -> impl Rule<'a, Tail> {
    let bare = verify(figure(end), Option::is_some).map(|total| (total, Opening::Number));
    let signed = preceded((sign, gap), figure(end)).map(|total| (total, Opening::Sign));
    // One digit in parentheses is also a split.
    let bracketed = delimited(one_of("("), figure(end), one_of(")")).map(|total| {
        (total, if total.is_some_and(|total| total.value < 10) { Opening::Number } else { Opening::Sign })
    });
    let added = alt((value(None, eof), preceded(opt((gap, tag_no_case("pins"))), opt(handicap(end)))));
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

/// `remark`: words and emoji, none of which could be a ball, a frame or a total.
fn is_remark(text: &str) -> bool {
    let all = || words(text, 0..text.len()).take(64).take_while(|word| !word.text.starts_with('#'));
    let before = [None].into_iter().chain(all().map(Some));
    all().zip(before).all(|(word, before)| match word.class() {
        Class::Name | Class::Date | Class::Tag => !is_signed_total(&text[word.span.start..]),
        Class::Number => before.is_some_and(|before| word.text.len() > 2 || is_counting(before.text, false)),
        Class::Dash => {
            words(text, word.span.end..text.len()).next().is_some_and(|next| next.class() == Class::Name)
        }
        _ => is_english(word.text),
    })
}
