//! The grammar of dates. A date is a whole match of one of these rules; whether that day exists is left to the calendar.

mod find;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::{all_consuming, eof, map_opt, not, opt, peek, value, verify};
use nom::sequence::{delimited, preceded, terminated};

pub(crate) use self::find::*;
use super::lexer::{Parsed, Rule, digit, digits, one_of, word_end};
pub(crate) use super::time::find_time;
use super::time::time;
use super::vocabulary::Dictionary;

/// Each month's names in English, and then in German, French, Spanish, Italian, Portuguese, Dutch and Swedish.
const MONTHS: [(&str, &str); 12] = [
    ("jan january", "januar jänner janv janvier ene enero gen gennaio janeiro januari"),
    ("feb february", "februar févr février febrero febbraio fev fevereiro februari"),
    ("mar march", "mär mrz märz mars marzo março mrt maart"),
    ("apr april", "avr avril abr abril aprile"),
    ("may", "mai mayo mag maggio maio mei maj"),
    ("jun june", "juni juin junio giu giugno junho"),
    ("jul july", "juli juil juillet julio lug luglio julho"),
    ("aug august", "août ago agosto augustus augusti"),
    ("sep sept september", "septembre septiembre set settembre setembro"),
    ("oct october", "okt oktober octobre octubre ott ottobre out outubro"),
    ("nov november", "novembre noviembre novembro"),
    ("dec december", "dez dezember déc décembre dic diciembre dicembre dezembro"),
];

const WEEKDAYS: &str = "mon tue tues wed weds thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday";

/// A year of two digits is in the 1900s from this one on.
const FIRST_SHORT_YEAR_OF_1900S: u32 = 70;

/// After a space, two digits from this number on are a score and not a year: `6 Jan 95`.
const FIRST_SCORE_AFTER_A_DATE: u32 = 50;

/// What a date says, which may be less than which day it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenDate {
    pub(crate) year: Option<u16>,
    /// The month and the day if it `is_ordered`, and otherwise the two numbers as they stand.
    pub(crate) numbers: [u8; 2],
    pub(crate) is_ordered: bool,
}

impl WrittenDate {
    fn ordered(year: Option<u32>, month: u32, day: u32) -> Self {
        Self { is_ordered: true, ..Self::unordered(year, month, day) }
    }

    fn unordered(year: Option<u32>, first: u32, second: u32) -> Self {
        let year = year.map(|year| u16::try_from(year).unwrap_or(u16::MAX));
        Self { year, numbers: [first as u8, second as u8], is_ordered: false }
    }

    /// Reads text that is meant as a date, such as a cell under `Date`. It may have other words, but only one date.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let whole = (opt((weekday, spaces)), alt((loose, date)), opt((spaces, time)), eof);
        if let Ok((_, (_, date, ..))) = { whole }.parse(text.trim()) {
            return Some(date);
        }
        // In `3/17/2026, lanes 7/8` the short one is no date.
        let all: Vec<Mention> = dates(text).collect();
        let has_long = all.iter().any(|mention| !mention.is_short);
        let mut meant = all.iter().filter(|mention| mention.is_short != has_long).map(|mention| mention.date);
        let first = meant.next()?;
        meant.all(|other| other == first).then_some(first)
    }

    /// Whether one of its numbers can be a month, and the other a day.
    fn is_plausible(&self) -> bool {
        let [first, second] = self.numbers;
        (1..=12).contains(&first.min(second)) && first.max(second) <= 31
    }
}

/// `date = year_first | numeric | month_day | day_month | east_asian`
pub(crate) fn date(input: &str) -> Parsed<'_, WrittenDate> {
    alt((in_digits, month_day(english_month), day_month, east_asian)).parse(input)
}

fn in_digits(input: &str) -> Parsed<'_, WrittenDate> {
    let numeric = verify(numeric(alt((year, short_year))), WrittenDate::is_plausible);
    alt((year_first, numeric)).parse(input)
}

/// `year_first = year, stroke, ( number | month ), stroke, number, [ "T", clock and zone ]`
fn year_first(input: &str) -> Parsed<'_, WrittenDate> {
    let clock = (one_of("T"), take_while1(|c: char| c.is_ascii_digit() || ":.+-Z".contains(c)));
    let month = alt((terminated(number, stroke), terminated(english_month, opt(one_of("-/ ")))));
    (year, alt((stroke, value(' ', (one_of(" "), peek(english_month))))), month, number, opt(clock))
        .map(|(year, _, month, day, _)| WrittenDate::ordered(Some(year), month, day))
        .parse(input)
}

/// `numeric = number, stroke, number, stroke, year`, with the same stroke twice.
fn numeric<'a>(year: impl Rule<'a, u32>) -> impl Rule<'a, WrittenDate> {
    map_opt((number, stroke, number, stroke, year), |(first, one, second, other, year)| {
        (one == other).then(|| WrittenDate::unordered(Some(year), first, second))
    })
}

/// `short = number, "/", number | number, ".", number, "."`
pub(crate) fn short(input: &str) -> Parsed<'_, WrittenDate> {
    let slashed = terminated(preceded(one_of("/"), number), not(one_of("/")));
    let dotted = terminated(preceded(one_of("."), number), one_of("."));
    let numbers = (number, alt((slashed, dotted)), word_end);
    verify(numbers.map(|(first, second, ())| WrittenDate::unordered(None, first, second)), |date| {
        date.is_plausible()
    })
    .parse(input)
}

/// `month_day = month, [ link ], day, [ and_year ]`
fn month_day<'a>(month: impl Rule<'a, u32>) -> impl Rule<'a, WrittenDate> {
    // After a space, the number of `Jo March 3/17`, `March 17-19` and `Jo March 17 May` is not simply the day.
    let goes_on = alt((value((), (one_of("/:.-"), digits(1, 2))), value((), (link, english_month))));
    let spaced_day = delimited((one_of(" "), spaces), day, not(goes_on));
    let joined_day = preceded(opt(one_of("-/")), day);
    (month, alt((spaced_day, joined_day)), opt(and_year))
        .map(|(month, day, year)| WrittenDate::ordered(year, month, day))
}

/// `day_month = day, [ link ], english_month, [ and_year ] | day, [ "." ], [ link ], month, and_year`
///
/// Without a year, `1. May` is a line of a list, and `3 set` or `2 out` are plain words.
fn day_month(input: &str) -> Parsed<'_, WrittenDate> {
    let english = (day, opt(link), english_month, opt(and_year));
    let foreign = (terminated(day, opt(one_of("."))), opt(link), any_month, and_year.map(Some));
    alt((english, foreign)).map(|(day, _, month, year)| WrittenDate::ordered(year, month, day)).parse(input)
}

/// `east_asian = [ year, "年" ], number, "月", number, "日"`, or the same in Korean.
fn east_asian(input: &str) -> Parsed<'_, WrittenDate> {
    let year = opt(terminated(year, (one_of("年년"), spaces)));
    (year, number, one_of("月월"), spaces, number, one_of("日일"))
        .map(|(year, month, _, _, day, _)| WrittenDate::ordered(year, month, day))
        .parse(input)
}

/// The forms that are dates only where a date is expected, and those that are dates with a slip in them.
fn loose(input: &str) -> Parsed<'_, WrittenDate> {
    // Dates with full stops have the day first, so `7.30` is a time.
    let month = verify(number, |month| *month <= 12);
    let numbers = alt((
        packed,
        numeric(alt((short_year, digits(1, 5)))),
        (number, one_of(" "), number, one_of(" "), year)
            .map(|(first, _, second, _, year)| WrittenDate::unordered(Some(year), first, second)),
        terminated(
            alt(((number, one_of("/"), number), (number, one_of("."), month))),
            (opt(one_of(".")), eof),
        )
        .map(|(first, _, second)| WrittenDate::unordered(None, first, second)),
    ));
    let day_first = (number, opt(one_of(".")), opt(link), any_month, opt(and_year), eof)
        .map(|(day, _, _, month, year, _)| WrittenDate::ordered(year, month, day));
    alt((numbers, day_first, month_day(any_month))).parse(input)
}

/// `20260310`
fn packed(input: &str) -> Parsed<'_, WrittenDate> {
    let date = digits(8, 8).map(|all| WrittenDate::ordered(Some(all / 10_000), all / 100 % 100, all % 100));
    verify(date, |date| date.is_plausible() && matches!(date.year, Some(1900..2100))).parse(input)
}

/// `and_year = [ "," ], link, year | ( "-" | "/" | " '" ), short_year | [ "," ], " ", short_year`
fn and_year(input: &str) -> Parsed<'_, u32> {
    let long = preceded((opt(one_of(",")), opt(link)), terminated(year, not((one_of("-/."), digit))));
    let joined = preceded(alt((one_of("-/"), preceded(spaces, one_of("'")))), short_year);
    // The number of `6 Jan 19:30`, of `6 Jan, 12 bowlers` and of `6 Jan 13 Jan` is no year.
    let word = alt((value((), satisfy(char::is_lowercase)), value((), english_month)));
    let goes_on = alt((value((), (one_of(":./-"), digit)), preceded(spaces, word)));
    let is_low = |year: &u32| year % 100 < FIRST_SCORE_AFTER_A_DATE;
    let apart =
        preceded((opt(one_of(",")), one_of(" ")), terminated(verify(short_year, is_low), not(goes_on)));
    terminated(alt((long, joined, apart)), word_end).parse(input)
}

/// `link = " of " | " de " | " " | "-" | "/"`
fn link(input: &str) -> Parsed<'_, ()> {
    let word = alt((tag(" of"), tag(" Of"), tag(" OF"), tag(" de")));
    alt((value((), (opt(word), one_of(" "), spaces)), value((), one_of("-/")))).parse(input)
}

/// `stroke = "-" | "/" | ".", [ " " ]`
fn stroke(input: &str) -> Parsed<'_, char> {
    alt((one_of("-/"), terminated(one_of("."), opt(one_of(" "))))).parse(input)
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(|c| matches!(c, ' ' | '\u{a0}' | '\u{202f}')).parse(input)
}

fn number(input: &str) -> Parsed<'_, u32> {
    digits(1, 2).parse(input)
}

/// `day = number, [ ordinal ]`
fn day(input: &str) -> Parsed<'_, u32> {
    terminated(verify(number, |day| (1..=31).contains(day)), opt(ordinal)).parse(input)
}

pub(crate) fn ordinal(input: &str) -> Parsed<'_, ()> {
    value((), (word_among(&["st", "nd", "rd", "th"]), word_end)).parse(input)
}

/// One of these words, in any letter case.
fn word_among<'a>(words: &'static [&'static str]) -> impl Rule<'a, &'a str> {
    let is_listed = move |word: &str| words.iter().any(|listed| listed.eq_ignore_ascii_case(word));
    verify(take_while1(|c: char| c.is_ascii_alphabetic()), is_listed)
}

/// `relative_day = "today" | "tonight" | "yesterday" | ( "last" | "this" | "next" ), " ", ( part_of_day | weekday )`
pub(crate) fn relative_day(input: &str) -> Parsed<'_, ()> {
    let part_of_day = value((), word_among(&["day", "morning", "afternoon", "evening", "night"]));
    alt((
        value((), word_among(&["today", "tonight", "yesterday"])),
        value((), (word_among(&["last", "this", "next"]), one_of(" "), alt((part_of_day, weekday)))),
    ))
    .parse(input)
}

/// It starts at 1899, since a spreadsheet shows a bare time of day as one of that year.
fn year(input: &str) -> Parsed<'_, u32> {
    verify(digits(4, 4), |year| (1899..2100).contains(year)).parse(input)
}

fn short_year(input: &str) -> Parsed<'_, u32> {
    digits(2, 2).map(|year| year + if year < FIRST_SHORT_YEAR_OF_1900S { 2000 } else { 1900 }).parse(input)
}

#[derive(Clone, Copy)]
enum CalendarWord {
    EnglishMonth(u32),
    OtherMonth(u32),
    Weekday,
}

/// A whole word that names a month or a weekday, with any full stop after it.
fn calendar_word(input: &str) -> Parsed<'_, CalendarWord> {
    static WORDS: LazyLock<Dictionary<CalendarWord>> = LazyLock::new(|| {
        let months = (1..).zip(MONTHS).flat_map(|(month, (english, others))| {
            [(CalendarWord::EnglishMonth(month), english), (CalendarWord::OtherMonth(month), others)]
        });
        Dictionary::new(months.chain([(CalendarWord::Weekday, WEEKDAYS)]))
    });
    let word = map_opt(take_while1(char::is_alphabetic), |word| WORDS.get(word));
    terminated(word, opt(one_of("."))).parse(input)
}

fn english_month(input: &str) -> Parsed<'_, u32> {
    map_opt(calendar_word, |word| match word {
        CalendarWord::EnglishMonth(month) => Some(month),
        _ => None,
    })
    .parse(input)
}

fn any_month(input: &str) -> Parsed<'_, u32> {
    map_opt(calendar_word, |word| match word {
        CalendarWord::EnglishMonth(month) | CalendarWord::OtherMonth(month) => Some(month),
        CalendarWord::Weekday => None,
    })
    .parse(input)
}

/// `weekday = name, [ "." ], [ "," ]`
pub(crate) fn weekday(input: &str) -> Parsed<'_, ()> {
    value((), (verify(calendar_word, |word| matches!(word, CalendarWord::Weekday)), opt(one_of(","))))
        .parse(input)
}

/// Whether all of `text` is a date, perhaps with its weekday and time.
pub(crate) fn is_whole_date(text: &str) -> bool {
    (opt((weekday, spaces)), alt((date, short)), opt((spaces, time)), eof).parse(text).is_ok()
}

/// Whether `word` is a date in digits, or a time of day.
pub(crate) fn is_date(word: &str) -> bool {
    all_consuming(alt((value((), in_digits), time))).parse(word).is_ok()
}

/// Whether `word` may be part of a date: `2024`, `2024-25`, `20240115` or `3/14`. `7/3` is more likely a tenth frame.
pub(crate) fn is_short_date(word: &str) -> bool {
    let no_year = verify(short, |_| word.len() > "7/3".len());
    all_consuming(alt((value((), season), value((), packed), value((), no_year)))).parse(word).is_ok()
}

/// Whether `text` speaks of a day without being a date: `Thursday`, `Tues 20th`, `the 13th`, `Tonight` or `Janury 20 2026`.
pub(crate) fn is_vague_date(text: &str) -> bool {
    let the = || opt((word_among(&["the"]), spaces));
    let of_week = alt((value((), (weekday, opt((spaces, the(), day)))), relative_day));
    let of_month = value((), (opt((word_among(&["on"]), spaces)), the(), number, ordinal));
    alt((all_consuming(of_week), all_consuming(of_month))).parse(text).is_ok() || is_misspelt_date(text)
}

/// Whether all of `text` has the form of a date, with any word for its month.
pub(crate) fn is_misspelt_date(text: &str) -> bool {
    let word = || (take_while1(char::is_alphabetic), opt(one_of(".")));
    let month_first = value((), (word(), link, day, opt(one_of(",")), spaces, year));
    let day_first = value((), (day, opt(one_of(".")), link, word(), link, year));
    all_consuming(alt((month_first, day_first))).parse(text).is_ok()
}

/// The month that is all of `text`, from 1.
pub(crate) fn whole_month(text: &str) -> Option<u8> {
    all_consuming(english_month).parse(text).ok().map(|(_, month)| month as u8)
}

/// `season = year, [ ( "-" | "/" ), next_year ]`. It gives the first year and the last.
fn season(input: &str) -> Parsed<'_, [u16; 2]> {
    let (rest, first) = year(input)?;
    let next = verify(digits(2, 4), |next| next % 100 == (first + 1) % 100);
    let last = alt((
        value(first + 1, (spaces, one_of("-/"), spaces, next)),
        value(first, not((one_of("-/"), digit))),
    ));
    terminated(last, word_end).map(|last| [first as u16, last as u16]).parse(rest)
}

/// The day and month of a date in no order, and any year, which are the same however it is written.
pub(crate) fn day_key(date: &str) -> Vec<u16> {
    match WrittenDate::of(date) {
        Some(WrittenDate { year, numbers: [a, b], .. }) => {
            [a.min(b).into(), a.max(b).into()].into_iter().chain(year).collect()
        }
        None => date.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect(),
    }
}

/// Whether `text` is what a spreadsheet makes of a frame such as `7-2`: `2-Jul`, `7/2/2026` or `46205`.
pub(crate) fn is_retyped_frame(text: &str) -> bool {
    /// A spreadsheet's counts of days, from 1998 to 2064.
    const SERIALS: Range<u32> = 36_000..60_000;
    let stroke = || (one_of("-/. "), spaces);
    let mut retyped = alt((
        value((), (day, stroke(), any_month)),
        value((), (any_month, opt(stroke()), number)),
        value((), (number, one_of("月"))),
        value((), all_consuming(verify(digits(5, 5), |days| SERIALS.contains(days)))),
    ));
    is_date(text.split(' ').next().unwrap_or(text)) || retyped.parse(text).is_ok()
}
