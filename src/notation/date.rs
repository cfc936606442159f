//! Dates and times, which are made of the same characters as marks and must not pass for them.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, not, opt, peek, value, verify};

use nom::sequence::{delimited, preceded, terminated};

use super::lexer::{Parsed, Rule, digits, fold, one_of};

fn day(input: &str) -> Parsed<'_, u32> {
    verify(digits(1, 2), |day| (1..=31).contains(day)).parse(input)
}

fn year(input: &str) -> Parsed<'_, u32> {
    verify(digits(4, 4), |year| (1899..2100).contains(year)).parse(input)
}

/// The months in English, which name a date in any text.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july \
    august september october november december";

/// The day, month and year of a date in no order, which are the same however it is spelt.
#[cfg(feature = "sheet")]
pub(crate) fn day_key(date: &str) -> Vec<u16> {
    let month = |word: &str| {
        let names = MONTHS.split(' ').filter(|name| name.len() == 3).take(12);
        (1..)
            .zip(names)
            .find_map(|(number, name)| word.get(..3)?.eq_ignore_ascii_case(name).then_some(number))
    };
    let numbers = date.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse::<u16>().ok());
    let months = date.split(|c: char| !c.is_alphabetic()).filter_map(month);
    let mut key: Vec<u16> = months.chain(numbers.map(|number| number % 100)).take(3).collect();
    key.sort_unstable();
    key
}

/// As spreadsheets abbreviate them in the larger European languages. In a text, several are plain words.
const OTHER_MONTHS: &str = "mär mrz mai okt dez janv févr mars avr juin juil août déc ene abr ago dic gen mag giu lug \
    set ott fev out mrt mei maj";

const WEEKDAYS: &str =
    "mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday";

/// One of these words, perhaps with the stop of an abbreviation.
fn named<'a>(words: &'static str) -> impl Rule<'a, ()> {
    let is_listed = move |name: &str| {
        name.len() < 12
            && words.split(' ').any(|word| {
                word.len() == name.len() && word.chars().eq(name.chars().flat_map(char::to_lowercase))
            })
    };
    value((), (verify(take_while1(char::is_alphabetic), is_listed), opt(one_of("."))))
}

fn month(input: &str) -> Parsed<'_, ()> {
    alt((named(MONTHS), named(OTHER_MONTHS))).parse(input)
}

/// `time = digits, ":", digits, [ ":", digits ], [ "am" | "pm" ] | digits, ("am" | "pm")`
fn time(input: &str) -> Parsed<'_, ()> {
    let half = || {
        (
            opt(one_of(" ")),
            peek(one_of("aApP")),
            alt((tag_no_case("am"), tag_no_case("pm"), tag_no_case("a.m."), tag_no_case("p.m."))),
            end,
        )
    };
    let sixtieths = || (one_of(":"), verify(digits(2, 2), |n| *n < 60));
    let hour = || verify(digits(1, 2), |hour| *hour < 24);
    alt((value((), (hour(), sixtieths(), opt(sixtieths()), opt(half()))), value((), (hour(), half()))))
        .parse(input)
}

/// `date = year, stroke, day, stroke, day | day, stroke, day, stroke, (year | digit, digit)`
fn date(input: &str) -> Parsed<'_, ()> {
    let stroke = || one_of("-/.");
    let year_first = (
        year,
        stroke(),
        day,
        stroke(),
        day,
        opt((one_of("T"), take_while1(|c: char| c.is_ascii_digit() || ":.+-Z".contains(c)))),
    );
    let year_last =
        verify((day, stroke(), day, stroke(), alt((year, digits(2, 2)))), |(a, first, b, second, _)| {
            first == second && *a.min(b) <= 12
        });
    alt((value((), year_first), value((), year_last))).parse(input)
}

/// `worded_date = ( month, day | day, month ), [ year ]`, such as `Jan 26, 2026`, `3rd March` or `19-Jan`.
fn worded_date(input: &str) -> Parsed<'_, ()> {
    let ordinal =
        || (day, opt(alt((tag_no_case("st"), tag_no_case("nd"), tag_no_case("rd"), tag_no_case("th")))));
    let month_first = value((), (named(MONTHS), one_of(" -"), ordinal(), not((one_of("/:"), digits(1, 2)))));
    let day_first = value((), (ordinal(), one_of(" -"), named(MONTHS)));
    let year =
        alt((value((), (opt(one_of(",")), one_of(" -"), year)), value((), (one_of("-"), digits(2, 2)))));
    value((), (alt((month_first, day_first)), opt(year))).parse(input)
}

fn end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(char::is_alphanumeric)).parse(input)
}

/// The first stretch of `text` that `rule` matches, from the start of one word to the end of one.
fn find(text: &str, rule: impl Fn(&str) -> Parsed<'_, ()>) -> Option<Range<usize>> {
    let is_start = |&(at, c): &(usize, char)| {
        c.is_alphanumeric() && !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '/' || c == ':')
    };
    let matched = |(at, _)| Some(at..text.len() - (&rule, end).parse(&text[at..]).ok()?.0.len());
    text.char_indices().filter(is_start).find_map(matched)
}

/// The first date in `text`, and the same with any day of the week before it.
pub(crate) fn find_date(text: &str) -> Option<(Range<usize>, Range<usize>)> {
    let date = find(text, |input| alt((date, worded_date)).parse(input))?;
    let before = text[..date.start].trim_end_matches([' ', ',']);
    let weekday = find(before, |input| value((), all_consuming(named(WEEKDAYS))).parse(input));
    Some((date.clone(), weekday.map_or(date.start, |weekday| weekday.start)..date.end))
}

pub(crate) fn find_time(text: &str) -> Option<Range<usize>> {
    find(text, time)
}

/// `stamp = [ "[" ], [ date, [ "," ] ], time, [ ",", date ], [ "]" ], [ "-" ]`, with which a chat program begins a
/// message. It gives the bytes of the date, and the byte at which the message begins.
pub(crate) fn stamp(text: &str) -> Option<(Option<Range<usize>>, usize)> {
    let spaces = || take_while(|c| fold(c) == ' ');
    let dated = || {
        move |input| {
            let (rest, ()) = alt((date, value((), (day, one_of("/."), day)))).parse(input)?;
            Ok((rest, text.len() - input.len()..text.len() - rest.len()))
        }
    };
    let opening = (spaces(), opt(one_of("[(")));
    let moment = (
        opt(terminated(dated(), (opt(one_of(",")), spaces()))),
        time,
        end,
        opt(preceded((one_of(","), spaces()), dated())),
    );
    let closing = (
        opt(one_of("])")),
        take_while1(|c| fold(c) == ' '),
        opt((one_of("-"), one_of(" "), peek(satisfy(|c| c.is_alphabetic() || c == '+')))),
    );
    let (rest, (before, (), (), after)) = delimited(opening, moment, closing).parse(text).ok()?;
    Some((before.or(after), text.len() - rest.len()))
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
