//! The grammar, in nom. It knows syntax only: it accepts `78`, and the replay refuses it.
//!
//! A function whose comment opens with a rule is the rule of that name in `grammar.md`.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, satisfy};
use nom::combinator::{all_consuming, eof, iterator, map_opt, not, opt, peek, rest, value, verify};
use nom::multi::{fold_many_m_n, many1_count};
use nom::number::complete::u8;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::alphabet::{fold, is_divider, is_separator, is_wrapper, mark_of, plain_byte};
use super::marks::{Gap, Kind, Mark, Marks, Plain, Token};
use crate::totals::Total;

/// A rule that does not match needs no error of its own: the replay knows the frame, and names the cause.
pub(super) type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// One of these ASCII characters, or a twin of one.
#[inline]
pub(super) fn one_of<'a>(characters: &'static str) -> impl Parser<&'a str, Output = char, Error = ()> {
    satisfy(move |c| characters.chars().any(|wanted| wanted == fold(c)))
}

/// `digit = "0" | … | "9"`
#[inline]
fn digit(input: &str) -> Parsed<'_, i8> {
    map_opt(anychar, |c| fold(c).to_digit(10).map(|digit| digit as i8)).parse(input)
}

/// `digits = digit, { digit }`, here of a bounded length.
#[inline]
pub(super) fn digits<'a>(least: usize, most: usize) -> impl Parser<&'a str, Output = u32, Error = ()> {
    terminated(
        fold_many_m_n(least, most, digit, || 0, |number, digit| number * 10 + digit as u32),
        not(digit),
    )
}

/// `point_zero = ".0", { "0" }`, which spreadsheets add to whole numbers.
fn point_zero(input: &str) -> Parsed<'_, ()> {
    let ends = alt((value((), eof), value((), satisfy(|c| is_separator(c) || is_wrapper(c)))));
    value((), (one_of("."), take_while1(|c| c == '0'), peek(ends))).parse(input)
}

/// `split = "(", digit, ")" | letter, digit`
fn split(input: &str) -> Parsed<'_, Mark> {
    alt((
        delimited(one_of("("), digit, one_of(")")).map(|pins| Mark::new(Kind::Split, pins)),
        preceded(one_of("Ss"), digit).map(|pins| Mark::new(Kind::Lettered, pins)),
    ))
    .parse(input)
}

/// `suffix = "*" | letter | "_" | point_zero`, each after the marks that can take it.
#[cold]
fn suffix(mark: Mark, input: &str) -> Parsed<'_, Mark> {
    let with = |kind| Mark::new(kind, mark.pins);
    match mark.kind {
        Kind::Digit | Kind::Zero => alt((
            value(with(Kind::Split), one_of("*")),
            value(with(Kind::Lettered), one_of("Ss")),
            value(mark, point_zero),
        ))
        .parse(input),
        Kind::Strike => value(mark, one_of("_")).parse(input),
        _ => Err(nom::Err::Error(())),
    }
}

/// `mark = (symbol | split), [ suffix ]`
#[inline]
fn mark(input: &str) -> Parsed<'_, Mark> {
    let (rest, mark) = alt((map_opt(anychar, mark_of), split)).parse(input)?;
    Ok(suffix(mark, rest).unwrap_or((rest, mark)))
}

/// `gap = { separator | wrapper }`
#[inline]
fn gap(input: &str) -> Parsed<'_, &str> {
    take_while(|c| is_separator(c) || is_wrapper(c)).parse(input)
}

/// `plain = " " | symbol`, in ASCII: what nearly all of a line is. It works on bytes for speed.
#[inline]
fn plain(input: &[u8]) -> IResult<&[u8], &'static Plain, ()> {
    map_opt(u8, plain_byte).parse(input)
}

/// `marks = { plain | other }`
///
/// Adds the marks in `text[span]` to `out`, the first of them after a gap of `first` unless a space leads.
/// Returns where they stop, which is the end of the span unless something else follows them.
#[inline(always)]
pub(crate) fn marks(text: &str, span: Range<usize>, first: Gap, out: &mut Marks) -> usize {
    let (mut at, before) = (span.start, out.len());
    loop {
        let (is_first, end) = (out.len() == before, span.end.min(at + out.room()));
        out.extend_plain(
            at,
            if is_first { first } else { Gap::None },
            iterator(&text.as_bytes()[at..end], plain),
        );
        // Spaces after the last mark are part of the next gap.
        at = out[before..].last().map_or(at, |last| last.span().end.max(at));
        if at == span.end {
            return at;
        }
        match other(text, at..span.end, (out.len() == before).then_some(first), out) {
            Ok(next) => at = next,
            Err(stop) => return stop,
        }
    }
}

/// `other = suffix | gap, mark`: whatever stands where `plain` stops. `first` is the gap of a first mark.
///
/// Returns the byte after it or, as an error, the byte at which the marks stop.
#[inline(never)]
fn other(text: &str, span: Range<usize>, first: Option<Gap>, out: &mut Marks) -> Result<usize, usize> {
    // Offsets come from lengths, because nom's `Offset` goes wrong at the end of a `&str`.
    let (input, offset) = (&text[span.clone()], |rest: &str| span.end - rest.len());
    if let Some(&last) = out.last().filter(|last| first.is_none() && last.span().len() == 1)
        && let Ok((rest, mark)) = suffix(last.mark, input)
    {
        out.replace_last(Token::new(mark, last.gap, last.span().start..offset(rest)));
        return Ok(offset(rest));
    }
    let (start, skipped) = gap(input).unwrap_or((input, ""));
    let (rest, mark) = mark(start).map_err(|_| offset(start))?;
    if skipped.len() > 1 && first.is_none() {
        for (at, divider) in skipped.match_indices(is_divider).skip(1) {
            let at = span.start + at;
            out.push(Token::new(Mark::of(Kind::Blank), Gap::Apart, at..at + divider.len()));
        }
    }
    let gap = first.unwrap_or(if skipped.is_empty() { Gap::None } else { Gap::Apart });
    out.push(Token::new(mark, gap, offset(start)..offset(rest)));
    Ok(offset(rest))
}

/// A whole number that a spreadsheet has dressed up: `9,0` or `1.67E+02`.
fn dressed_number(text: &str) -> Option<u16> {
    let fraction = (one_of(".,"), digits(1, 9));
    let exponent = (one_of("eE"), opt(one_of("+")), digits(1, 2));
    all_consuming((digits(1, 4), opt(fraction), opt(exponent))).parse(text).ok()?;
    let number: f64 = text.replace(',', ".").parse().ok()?;
    (number.fract() == 0.0 && number < 10_000.0).then_some(number as u16)
}

/// `ball = mark | [ "-" ], digits, [ point_zero ]`: all of `text[span]`, where only one ball may stand.
#[inline(always)]
pub(crate) fn ball(text: &str, span: Range<usize>) -> Option<Mark> {
    let bytes = &text.as_bytes()[span.clone()];
    match plain(bytes) {
        Ok(([], plain)) => plain.as_mark(),
        _ if bytes == b"10" => Some(Mark::number(10)),
        _ => longer_ball(&text[span]),
    }
}

/// The rest of `ball`, kept out of line because few cells need it.
fn longer_ball(text: &str) -> Option<Mark> {
    let pins = digits(1, 3).map(|pins| Mark::number(pins as i32));
    let negative =
        (one_of("-"), digits(1, 3), opt(point_zero)).map(|(_, pins, _)| Mark::number(-(pins as i32)));
    let found = alt((all_consuming(pins), all_consuming(mark), all_consuming(negative))).parse(text);
    found.ok().map(|(_, mark)| mark).or_else(|| dressed_number(text).map(|pins| Mark::number(pins.into())))
}

/// `number = digits, [ point_zero ] | smudge`: a written total, or `None` if it cannot be read.
fn number(input: &str) -> Parsed<'_, Option<u16>> {
    let smudged = verify(take_while_m_n(1, 3, |c| matches!(fold(c), '?' | '0'..='9')), |text: &str| {
        text.chars().any(|c| fold(c) == '?')
    });
    alt((
        terminated(digits(1, 4), alt((value((), eof), point_zero, not(one_of("?"))))).map(|n| Some(n as u16)),
        value(None, smudged),
    ))
    .parse(input)
}

/// `text` as a written total and nothing else. The inner `None` is a `?`.
pub(crate) fn whole_number(text: &str) -> Option<Option<u16>> {
    all_consuming(number)
        .parse(text)
        .ok()
        .map(|(_, number)| number)
        .or_else(|| dressed_number(text).map(Some))
}

/// `total_word = "total" | "score" | "final" | "ttl"`
fn total_word(input: &str) -> Parsed<'_, &str> {
    alt((tag_no_case("total"), tag_no_case("score"), tag_no_case("final"), tag_no_case("ttl"))).parse(input)
}

/// `total = ("=" | "=>" | "->" | total_word, [ ":" | "=" ]), number, [ "pins" ] | "(", number, ")"`,
/// in text that ends at byte `end`.
fn total(end: usize, input: &str) -> Parsed<'_, Option<Total>> {
    let located = |input| {
        let (rest, number) = number(input)?;
        Ok((rest, number.map(|value| Total::new(value, end - input.len()..end - rest.len()))))
    };
    let equals = alt((value((), (one_of("=-"), one_of(">"))), value((), one_of("=→"))));
    let worded = value((), (total_word, gap, opt(total_word), opt(one_of(":="))));
    alt((
        delimited((alt((equals, worded)), gap), located, opt((gap, tag_no_case("pins")))),
        delimited(one_of("("), located, one_of(")")),
    ))
    .parse(input)
}

/// `tail = [ total ], [ "." ], [ "#", note ]`, which must reach the end of `text[span]`.
pub(super) fn tail(text: &str, span: Range<usize>) -> Option<Option<Total>> {
    let end = span.end;
    let note = (one_of("#"), rest);
    let ending = (gap, opt(one_of(".")), gap, opt(note));
    let (_, total) =
        all_consuming(terminated(opt(|input| total(end, input)), ending)).parse(&text[span]).ok()?;
    Some(total.flatten())
}

/// Whether all of `word` is marks.
pub(super) fn is_marks(word: &str) -> bool {
    let plain_mark = map_opt(plain, Plain::as_mark);
    all_consuming(many1_count(plain_mark)).parse(word.as_bytes()).is_ok()
        || all_consuming(many1_count(mark)).parse(word).is_ok()
}
