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

/// Each month in English, which names a date in any text. Then as spreadsheets abbreviate it in the larger European
/// languages, where several are plain words.
const MONTHS: [[&str; 2]; 12] = [
    ["jan january", "janv ene gen"],
    ["feb february", "févr fev"],
    ["mar march", "mär mrz mars mrt"],
    ["apr april", "avr abr"],
    ["may", "mai mag mei maj"],
    ["jun june", "juin giu"],
    ["jul july", "juil lug"],
    ["aug august", "août ago"],
    ["sep sept september", "set"],
    ["oct october", "okt ott out"],
    ["nov november", "nov"],
    ["dec december", "dez déc dic"],
];

/// What a date says, which may be less than which day it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelt {
    pub(crate) year: Option<u16>,
    /// The month and the day if it `is_sure` which is which, and else the two as they stand.
    pub(crate) numbers: [u8; 2],
    pub(crate) is_sure: bool,
}

impl Spelt {
    /// Reads a text that is known to be meant as a date. Any day of the week or time of day is passed over.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let text = text.split_once('T').filter(|(date, _)| is_date(date)).map_or(text, |(date, _)| date);
        let time = find_time(text).unwrap_or(0..0);
        let text = [&text[..time.start], " ", &text[time.end..]].concat().to_lowercase();
        let is_month = |word: &str, month: &[&str; 2]| {
            month.iter().flat_map(|names| names.split(' ')).any(|name| word.starts_with(name))
        };
        // A day of the week comes first, and may begin as a month does: `martes`.
        let month = text
            .rsplit(|c: char| !c.is_alphabetic())
            .find_map(|word| MONTHS.iter().position(|month| is_month(word, month)));
        let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let (year, numbers, is_sure) = match (month, &numbers.take(4).collect::<Vec<u32>>()[..]) {
            (Some(month), &[year @ 100..10_000, day, ..] | &[day, year, ..]) => {
                (Some(year), [month as u32 + 1, day], true)
            }
            (Some(month), &[day @ 0..100]) => (None, [month as u32 + 1, day], true),
            (None, &[year @ 1000..10_000, month, day, ..]) => (Some(year), [month, day], true),
            (None, &[all @ 19_000_000..21_000_000]) => {
                (Some(all / 10_000), [all / 100 % 100, all % 100], true)
            }
            (None, &[first, second, year, ..]) => (Some(year), [first, second], false),
            (None, &[first, second]) if text.contains(['/', '.']) => (None, [first, second], false),
            _ => return None,
        };
        let year = year.map(|year| match year {
            0..70 => year + 2000,
            70..100 => year + 1900,
            // Any other that is not of these centuries is a slip, which no calendar will take.
            _ => {
                if (1900..2200).contains(&year) {
                    year
                } else {
                    u16::MAX.into()
                }
            }
        } as u16);
        Some(Self { year, numbers: [numbers[0].try_into().ok()?, numbers[1].try_into().ok()?], is_sure })
    }
}

/// The day and month of a date in no order, and any year, which are the same however it is spelt.
pub(crate) fn day_key(date: &str) -> Vec<u16> {
    match Spelt::of(date) {
        Some(Spelt { year, numbers: [a, b], .. }) => {
            [a.min(b).into(), a.max(b).into()].into_iter().chain(year).collect()
        }
        None => date.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect(),
    }
}

/// The first and last year that a heading gives, as `Winter 2025-26` does.
pub(crate) fn find_years(text: &str) -> Option<[u16; 2]> {
    let season = |input| {
        (verify(year, |year| (1990..2040).contains(year)), opt((one_of("-/"), digits(2, 4))), end)
            .parse(input)
    };
    let found = find(text, |input| value((), (year, opt((one_of("-/"), digits(2, 4))))).parse(input))?;
    let (_, (first, next, ())) = season(&text[found.start..]).ok()?;
    let is_next = next.map(|(_, next)| next % 100 == (first + 1) % 100);
    (is_next != Some(false)).then_some([first as u16, first as u16 + u16::from(is_next.is_some())])
}

const WEEKDAYS: &str =
    "mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday";

/// A word of one of these lists, perhaps with the stop of an abbreviation.
fn named<'a>(lists: impl Iterator<Item = &'static str> + Clone) -> impl Rule<'a, ()> {
    let is_listed = move |name: &str| {
        name.len() < 12
            && lists.clone().flat_map(|words| words.split(' ')).any(|word| {
                word.len() == name.len() && word.chars().eq(name.chars().flat_map(char::to_lowercase))
            })
    };
    value((), (verify(take_while1(char::is_alphabetic), is_listed), opt(one_of("."))))
}

fn english_month(input: &str) -> Parsed<'_, ()> {
    named(MONTHS.iter().map(|month| month[0])).parse(input)
}

fn month(input: &str) -> Parsed<'_, ()> {
    named(MONTHS.iter().flatten().copied()).parse(input)
}

fn weekday(input: &str) -> Parsed<'_, ()> {
    named([WEEKDAYS].into_iter()).parse(input)
}

/// `short_date = day, "/", day`, which has no year, and may as well be marks or a page's number.
fn short_date(input: &str) -> Parsed<'_, ()> {
    value((), (verify((day, one_of("/"), day), |(a, _, b)| *a.min(b) <= 12), not(one_of("/")), end))
        .parse(input)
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

fn nth(input: &str) -> Parsed<'_, &str> {
    alt((tag_no_case("st"), tag_no_case("nd"), tag_no_case("rd"), tag_no_case("th"))).parse(input)
}

/// Whether `text` is a number such as `13th`.
pub(crate) fn is_ordinal(text: &str) -> bool {
    all_consuming((day, nth)).parse(text).is_ok()
}

/// Whether `text` speaks of a day, and is no date that can be read: `Thursday`, `Tues 20th`, or `Janury 20 2026`.
pub(crate) fn is_vague_date(text: &str) -> bool {
    let gap = || take_while1(|c| " ,".contains(c));
    let misspelt = (take_while1(char::is_alphabetic), gap(), day, opt(nth), gap(), year);
    let of_week = (weekday, opt((gap(), day, opt(nth))));
    is_ordinal(text) || all_consuming(alt((value((), misspelt), value((), of_week)))).parse(text).is_ok()
}

/// The month that is all of `text`, from 1.
pub(crate) fn whole_month(text: &str) -> Option<u8> {
    all_consuming(english_month).parse(text).ok()?;
    Some(Spelt::of(&format!("{text} 1"))?.numbers[0])
}

/// `worded_date = ( month, day | day, month ), [ year ]`, such as `Jan 26, 2026`, `3rd March` or `19-Jan`.
fn worded_date(input: &str) -> Parsed<'_, ()> {
    let ordinal = || (day, opt(nth));
    let month_first = value((), (english_month, one_of(" -"), ordinal(), not((one_of("/:"), digits(1, 2)))));
    let day_first = value((), (ordinal(), one_of(" -"), english_month));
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
    let date = find(text, |input| alt((date, worded_date)).parse(input)).or_else(|| opening_date(text))?;
    let before = text[..date.start].trim_end_matches([' ', ',']);
    let weekday = find(before, |input| value((), all_consuming(weekday)).parse(input));
    Some((date.clone(), weekday.map_or(date.start, |weekday| weekday.start)..date.end))
}

/// A short date that begins a diary's line: after a day of the week, before a colon or a score, or too long for marks.
fn opening_date(text: &str) -> Option<Range<usize>> {
    let gap = || take_while(|c| " ,#*".contains(c));
    let (start, (_, weekday, _)) = (gap(), opt(weekday), gap()).parse(text).ok()?;
    let (rest, ()) = short_date(start).ok()?;
    let is_followed = alt((value((), one_of(":")), value((), (gap(), digits(3, 3))))).parse(rest).is_ok();
    (weekday.is_some() || is_followed || start.len() - rest.len() > 3)
        .then(|| text.len() - start.len()..text.len() - rest.len())
}

/// Whether a date is all of `text`.
pub(crate) fn is_whole_date(text: &str) -> bool {
    all_consuming(short_date).parse(text).is_ok()
        || find_date(text).is_some_and(|(_, all)| all == (0..text.len()))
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
    let no_year = verify(short_date, |()| word.len() > 3);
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
