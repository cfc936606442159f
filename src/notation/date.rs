//! Dates and times, which are made of the same characters as marks and must not pass for them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::combinator::{all_consuming, opt, rest, value, verify};

use super::lexer::{Parsed, digits, one_of};

fn day(input: &str) -> Parsed<'_, u32> {
    verify(digits(1, 2), |day| (1..=31).contains(day)).parse(input)
}

fn year(input: &str) -> Parsed<'_, u32> {
    verify(digits(4, 4), |year| (1899..2100).contains(year)).parse(input)
}

/// A month as spreadsheets abbreviate it in the larger European languages, or its English name.
fn month(input: &str) -> Parsed<'_, ()> {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july \
        august september october november december mär mrz mai okt dez janv févr mars avr juin juil août déc \
        ene abr ago dic gen mag giu lug set ott fev out mrt mei maj";
    let is_month = |name: &str| MONTHS.split(' ').any(|month| month == name.to_lowercase());
    value((), (verify(take_while1(char::is_alphabetic), is_month), opt(one_of(".")))).parse(input)
}

/// `time = digits, ":", digits, [ ":", digits ], [ "am" | "pm" ] | digits, ("am" | "pm")`
fn time(input: &str) -> Parsed<'_, ()> {
    let half = || alt((tag_no_case("am"), tag_no_case("pm")));
    let sixtieths = || (one_of(":"), verify(digits(2, 2), |n| *n < 60));
    let hour = || verify(digits(1, 2), |hour| *hour < 24);
    alt((value((), (hour(), sixtieths(), opt(sixtieths()), opt(half()))), value((), (hour(), half()))))
        .parse(input)
}

/// `date = year, stroke, day, stroke, day | day, stroke, day, stroke, (year | digit, digit)`
fn date(input: &str) -> Parsed<'_, ()> {
    let stroke = || one_of("-/.");
    let year_first = (year, stroke(), day, stroke(), day, opt((one_of("T"), rest)));
    let year_last =
        verify((day, stroke(), day, stroke(), alt((year, digits(2, 2)))), |(a, first, b, second, _)| {
            first == second && *a.min(b) <= 12
        });
    alt((value((), year_first), value((), year_last))).parse(input)
}

/// Whether `word` is a date or a time of day.
pub(crate) fn is_date(word: &str) -> bool {
    alt((all_consuming(date), all_consuming(time))).parse(word).is_ok()
}

/// Whether `word` may be part of a date: `2024`, `2024-25`, `20240115`, `3/14`.
pub(crate) fn is_short_date(word: &str) -> bool {
    let season = value((), (year, opt((one_of("-/"), digits(2, 4)))));
    let packed =
        value((), verify(digits(8, 8), |n| (1900..2100).contains(&(n / 10_000)) && n / 100 % 100 <= 12));
    let no_year = value((), verify((day, one_of("/"), day), |(a, _, b)| word.len() > 3 && *a.min(b) <= 12));
    alt((all_consuming(season), all_consuming(packed), all_consuming(no_year))).parse(word).is_ok()
}

/// Whether `text` is what a spreadsheet makes of a frame such as `7-2`: `2-Jul`, `7/2/2026` or `46205`.
pub(crate) fn is_retyped_frame(text: &str) -> bool {
    let stroke = || (one_of("-/. "), opt(one_of(" ")));
    let word = text.split(' ').next().unwrap_or(text);
    let serial = verify(digits(5, 5), |days| (36_000..60_000).contains(days));
    is_date(word)
        || alt((
            value((), (day, stroke(), month)),
            value((), (month, stroke(), digits(1, 2))),
            value((), (digits(1, 2), one_of("月"))),
            value((), all_consuming(serial)),
        ))
        .parse(text)
        .is_ok()
}
