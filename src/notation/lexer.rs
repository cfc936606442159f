//! How characters make marks, numbers, words and gaps.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n, take_while1};
use nom::character::complete::{anychar, satisfy};
use nom::combinator::{all_consuming, eof, fail, not, opt, rest_len, value, verify};
use nom::multi::{fold_many_m_n, many0_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Mode, OutputMode, PResult, Parser};

use super::characters::{fold, is_divider, is_invisible, is_plain_byte, is_separator, is_wrapper, mark_of};
use super::syntax::Mark;
use crate::notation::few::Few;

/// A rule that does not match needs no error of its own: the replay knows the frame, and names the cause.
pub(crate) type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// A rule that is made from others.
pub(crate) trait Rule<'a, T>: Parser<&'a str, Output = T, Error = ()> {}

impl<'a, T, P: Parser<&'a str, Output = T, Error = ()>> Rule<'a, T> for P {}

/// `mark = longer_mark | symbol`, or else any one character, as an unknown mark.
#[inline(always)]
pub(super) fn mark(input: &str) -> Parsed<'_, Mark> {
    if edge(input).is_ok() {
        return fail().parse(input);
    }
    let (rest, first) = glyph(input)?;
    let symbol = mark_of(first);
    match symbol {
        Some(symbol) if first != '\\' && one_of("_*.").parse(rest).is_err() => Ok((rest, symbol)),
        _ => longer_mark(first, rest).or(Ok((rest, symbol.unwrap_or(Mark::Unknown)))),
    }
}

/// `longer_mark = "(", digit, ")" | letter, digit | "X", "_" | "\/" | digit, ( "*" | point_zero )`, after its `first` character.
fn longer_mark(first: char, rest: &str) -> Parsed<'_, Mark> {
    match first {
        '(' => terminated(digit, one_of(")")).map(Mark::Split).parse(rest),
        'S' | 's' => digit.map(Mark::Split).parse(rest),
        'X' | 'x' => value(Mark::Strike, one_of("_")).parse(rest),
        // JSON may put a backslash before any slash.
        '\\' => value(Mark::Spare, one_of("/")).parse(rest),
        '0'..='9' => {
            let pins = first as u8 - b'0';
            let starred = value(Mark::Split(pins), (not(edge), one_of("*")));
            alt((starred, value(Mark::count(pins.into()), point_zero))).parse(rest)
        }
        _ => fail().parse(rest),
    }
}

/// The numbers of a leave as they are written, with room for one too many.
pub(crate) type PinList = Few<u8, 11>;

/// `leave = "[", pin_list, "]"`. A lone number past 20 is a total in brackets.
#[inline(always)]
pub(super) fn leave(input: &str) -> Parsed<'_, PinList> {
    let (rest, _) = one_of("[").parse(input)?;
    rest_of_leave(rest)
}

fn rest_of_leave(input: &str) -> Parsed<'_, PinList> {
    verify(terminated(pin_list, one_of("]")), |pins: &PinList| !matches!(**pins, [21..=u8::MAX])).parse(input)
}

/// `pin_list = digits, { ( "-" | "," | " " ), [ " " ], digits }`
pub(crate) fn pin_list(input: &str) -> Parsed<'_, PinList> {
    let (rest, first) = digits(1, 2).parse(input)?;
    let next = preceded((one_of("-, "), opt(one_of(" "))), digits(1, 2));
    let add = |mut all: PinList, pin: u32| {
        all.push(pin as u8);
        all
    };
    fold_many_m_n(0, 10, next, move || PinList::of(first as u8), add).parse(rest)
}

pub(super) fn ten(input: &str) -> Parsed<'_, Mark> {
    value(Mark::Pins(10), (one_of("1"), one_of("0"), opt(point_zero))).parse(input)
}

/// `count = "10" | mark`
pub(super) fn count(input: &str) -> Parsed<'_, Mark> {
    alt((ten, mark)).parse(input)
}

/// `pins = [ "-" ], digits, [ point_zero ]`
#[inline(always)]
pub(super) fn pins(input: &str) -> Parsed<'_, Mark> {
    let (rest, minus) = maybe(one_of("-").parse(input), input);
    let (rest, pins) = number(rest, 1, 9)?;
    let (rest, _) = maybe(point_zero(rest), rest);
    Ok((rest, if minus.is_some() && pins > 0 { Mark::Negative } else { Mark::count(pins) }))
}

/// What nom's `opt` does with a rule's result. The rules that run for every mark use this, as it is always inlined.
#[inline(always)]
pub(super) fn maybe<'a, T>(parsed: Parsed<'a, T>, input: &'a str) -> (&'a str, Option<T>) {
    parsed.map_or((input, None), |(rest, value)| (rest, Some(value)))
}

/// `sign = "=" | "=>" | "->" | "→" | total_word, [ total_word ], [ ":" | "=" ]`
pub(super) fn sign(input: &str) -> Parsed<'_, ()> {
    let word = || any_case(&["total", "score", "final", "ttl"]);
    let worded = value((), (word(), gap, opt((word(), gap)), opt(one_of(":="))));
    alt((value((), (one_of("=-"), one_of(">"))), value((), one_of("=→")), worded)).parse(input)
}

/// One of these ASCII texts, in any letter case.
pub(crate) fn any_case<'a>(texts: &'static [&'static str]) -> impl Rule<'a, ()> {
    move |input: &'a str| {
        let is_next =
            |text: &&&str| input.get(..text.len()).is_some_and(|next| next.eq_ignore_ascii_case(text));
        texts.iter().find(is_next).map(|text| (&input[text.len()..], ())).ok_or(nom::Err::Error(()))
    }
}

/// `figure = digits, [ point_zero ] | smudge`: a written total, or `None` if it cannot be read.
pub(super) fn figure(input: &str) -> Parsed<'_, Option<u16>> {
    let number = terminated(digits(1, 4), alt((value((), eof), point_zero, not(one_of("?")))));
    let smudge = verify(take_while_m_n(1, 3, |c| matches!(fold(c), '?' | '0'..='9')), |text: &str| {
        text.contains(['?', '？'])
    });
    alt((number.map(|number| Some(number as u16)), value(None, smudge))).parse(input)
}

/// `text` as a written total and nothing else, even as a spreadsheet dresses it: `9,0` or `1.67E+02`.
/// The inner `None` is a `?`.
pub(crate) fn whole_figure(text: &str) -> Option<Option<u16>> {
    // Most texts that are tried are marks or words, and this spares them both rules.
    glyph_that(text, |c| c.is_ascii_digit() || c == '?').ok()?;
    let dressed = || {
        let exponent = (one_of("eE"), opt(one_of("+")), digits(1, 2));
        all_consuming((digits(1, 4), opt((one_of(".,"), digits(1, 9))), opt(exponent))).parse(text).ok()?;
        let number: f64 = text.replace(',', ".").parse().ok()?;
        (number.fract() == 0.0 && number < 10_000.0).then_some(Some(number as u16))
    };
    all_consuming(figure).parse(text).ok().map(|(_, figure)| figure).or_else(dressed)
}

/// Whether `text` begins with a total and its sign.
pub(crate) fn is_signed_total(text: &str) -> bool {
    (sign, gap, figure).parse(text).is_ok()
}

/// `point_zero = ".0", { "0" }`, which spreadsheets add to whole numbers.
#[inline(always)]
pub(super) fn point_zero(input: &str) -> Parsed<'_, ()> {
    let (rest, _) = one_of(".").parse(input)?;
    value((), (take_while1(|c| c == '0'), at_edge)).parse(rest)
}

/// `digits = digit, { digit }`, here of a bounded length.
pub(crate) fn digits<'a>(least: usize, most: usize) -> impl Rule<'a, u32> {
    move |input| number(input, least, most)
}

#[inline(always)]
fn number(mut input: &str, least: usize, most: usize) -> Parsed<'_, u32> {
    let (mut number, mut count) = (0, 0);
    while let Ok((rest, digit)) = digit(input) {
        if count == most {
            return fail().parse(input);
        }
        (input, number, count) = (rest, number * 10 + u32::from(digit), count + 1);
    }
    if count < least { fail().parse(input) } else { Ok((input, number)) }
}

#[inline(always)]
pub(crate) fn digit(input: &str) -> Parsed<'_, u8> {
    let (rest, digit) = glyph_that(input, |c| c.is_ascii_digit())?;
    Ok((rest, digit as u8 - b'0'))
}

/// One of these characters, or a twin of one.
pub(crate) fn one_of(characters: &'static str) -> OneOf {
    OneOf(characters)
}

/// It is a type, and not a closure, because nom does not inline those, and this rule runs several times for each mark.
pub(crate) struct OneOf(&'static str);

impl<'a> Parser<&'a str> for OneOf {
    type Output = char;
    type Error = ();

    #[inline(always)]
    fn process<M: OutputMode>(&mut self, input: &'a str) -> PResult<M, &'a str, char, ()> {
        let is_wanted = |c: char| match c.is_ascii() {
            true => self.0.bytes().any(|wanted| wanted == c as u8),
            false => self.0.contains(c),
        };
        match glyph_that(input, is_wanted) {
            Ok((rest, c)) => Ok((rest, M::Output::bind(|| c))),
            Err(_) => Err(nom::Err::Error(M::Error::bind(|| ()))),
        }
    }
}

/// A glyph that passes `test`. Most tries fail, and an ASCII character needs no decoding to see that.
#[inline(always)]
fn glyph_that(input: &str, test: impl Fn(char) -> bool) -> Parsed<'_, char> {
    match input.bytes().next() {
        Some(byte) if byte.is_ascii() && test(byte.into()) => glyph(input),
        Some(byte) if !byte.is_ascii() => {
            let (rest, c) = wide_glyph(input)?;
            if test(c) { Ok((rest, c)) } else { fail().parse(input) }
        }
        _ => fail().parse(input),
    }
}

/// One character as it is seen: its ASCII twin, without the selectors that make an emoji of it.
#[inline(always)]
pub(super) fn glyph(input: &str) -> Parsed<'_, char> {
    match *input.as_bytes() {
        [] => fail().parse(input),
        [only @ ..128] | [only @ ..128, ..128, ..] => Ok((&input[1..], only.into())),
        _ => wide_glyph(input),
    }
}

#[cold]
fn wide_glyph(input: &str) -> Parsed<'_, char> {
    let (rest, c) = anychar(input)?;
    Ok((rest.trim_start_matches(is_invisible), fold(c)))
}

/// The characters up to the next gap. An apostrophe before a letter is no gap, as in `O'Dea`, nor is a leave after a mark.
#[inline]
pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    let plain = input.bytes().take_while(|&byte| is_plain_byte(byte)).count();
    if input.is_empty() {
        return fail().parse(input);
    } else if plain > 0 && matches!(input.as_bytes().get(plain), None | Some(b' ' | b',')) {
        return Ok((&input[plain..], &input[..plain]));
    }
    rest_of_word(input, plain)
}

/// The same, for a word that goes on past the plain bytes before `end`.
fn rest_of_word(input: &str, mut end: usize) -> Parsed<'_, &str> {
    let is_end = |&(at, c): &(usize, char)| match fold(c) {
        '\'' if at > 0 => !input[at + c.len_utf8()..].starts_with(char::is_alphabetic),
        '&' | '*' => edge(&input[at..]).is_ok(),
        _ => is_separator(c) || is_wrapper(c),
    };
    let is_mark = |c: char| ")*XF".contains(c) || (mark_of(c).is_some() && !c.is_alphabetic());
    loop {
        let mut others = input[end..].char_indices().map(|(at, c)| (end + at, c));
        end = others.find(is_end).map_or(input.len(), |(at, _)| at);
        match input[end..].starts_with(['[', '［']).then(|| leave(&input[end..])) {
            Some(Ok((rest, _))) if input[..end].ends_with(is_mark) => end = input.len() - rest.len(),
            _ if end == 0 => return fail().parse(input),
            _ => return Ok((&input[end..], &input[..end])),
        }
    }
}

/// The bytes of `text` that `rule` takes. Its input must be the end of `text`.
pub(crate) fn spanned<'a, T>(text: &'a str, rule: impl Rule<'a, T>) -> impl Rule<'a, Range<usize>> {
    (rest_len, rule, rest_len).map(move |(before, _, after)| text.len() - before..text.len() - after)
}

/// Matches where no letter or digit comes next.
pub(crate) fn word_end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(char::is_alphanumeric)).parse(input)
}

#[inline(always)]
fn starts_plain(input: &str) -> bool {
    input.bytes().next().is_some_and(is_plain_byte)
}

/// `edge = filler | divider`
#[inline(always)]
pub(super) fn edge(input: &str) -> Parsed<'_, ()> {
    match input.bytes().next() {
        Some(b' ') => Ok((&input[1..], ())),
        Some(byte) if !is_plain_byte(byte) => filler(input).or_else(|_| divider(input)),
        _ => fail().parse(input),
    }
}

/// Matches at the end of a word, and takes nothing.
#[inline(always)]
pub(super) fn at_edge(input: &str) -> Parsed<'_, ()> {
    if input.is_empty() || edge(input).is_ok() { Ok((input, ())) } else { fail().parse(input) }
}

/// `filler = white_space | wrapper | "**" | "&nbsp;"`
fn filler(input: &str) -> Parsed<'_, ()> {
    match anychar(input)? {
        (_, '*') => value((), (tag("**"), opt(tag("*")))).parse(input),
        (_, '&') => value((), tag("&nbsp;")).parse(input),
        (rest, c) if is_wrapper(c) || (is_separator(c) && !is_divider(c)) => Ok((rest, ())),
        _ => fail().parse(input),
    }
}

#[inline]
pub(super) fn divider(input: &str) -> Parsed<'_, ()> {
    input.strip_prefix(is_divider).map_or_else(|| fail().parse(input), |rest| Ok((rest, ())))
}

#[inline(always)]
pub(super) fn fillers(input: &str) -> Parsed<'_, ()> {
    skip(filler, input)
}

/// `{ rule }`, for a rule that takes spaces and no plain byte. Most gaps are one space.
#[inline(always)]
fn skip<'a>(rule: fn(&'a str) -> Parsed<'a, ()>, input: &'a str) -> Parsed<'a, ()> {
    let rest = input.strip_prefix(' ').unwrap_or(input);
    if rest.is_empty() || starts_plain(rest) {
        Ok((rest, ()))
    } else {
        value((), many0_count(rule)).parse(rest)
    }
}

/// `space = { filler }, [ divider, { filler } ]`. A second divider would leave an empty place.
#[inline(always)]
pub(super) fn space(input: &str) -> Parsed<'_, ()> {
    let (rest, ()) = fillers(input)?;
    if starts_plain(rest) {
        return Ok((rest, ()));
    }
    value((), opt((divider, fillers))).parse(rest)
}

/// `gap = { edge }`
#[inline(always)]
pub(crate) fn gap(input: &str) -> Parsed<'_, ()> {
    skip(edge, input)
}

/// `unplayed = { edge | "_" }`, up to the end.
#[inline]
pub(crate) fn unplayed(input: &str) -> Parsed<'_, ()> {
    if starts_plain(input) {
        return fail().parse(input);
    }
    value((), (many0_count(alt((edge, value((), tag("_"))))), eof)).parse(input)
}
