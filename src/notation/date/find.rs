//! Finds the dates among other words, where a number may belong to what stands before it.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, opt, value, verify};

use super::{
    WrittenDate, date, day, english_month, link, month_day, number, packed, season, short, weekday, year,
};
use crate::notation::lexer::{digit, one_of, word_end};
use crate::notation::starts::starts_near_numbers;
use crate::notation::vocabulary::is_counting;

/// A date among other words.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub(crate) date: WrittenDate,
    pub(crate) span: Range<usize>,
    /// The same with any day of the week before it.
    pub(crate) with_weekday: Range<usize>,
    /// Whether it is only two numbers, such as `3/10`, which may also be a fraction or marks.
    pub(crate) is_short: bool,
}

/// Each date in `text`, from left to right.
pub(crate) fn dates(text: &str) -> impl Iterator<Item = Mention> {
    let mut end = 0;
    starts_near_numbers(text).filter_map(move |start| {
        if start < end {
            return None;
        }
        let (length, mention) = mention_at(text, start)?;
        end = start + length;
        mention
    })
}

/// How many bytes at `start` are written as a date, and that date unless it can be read in two ways.
fn mention_at(text: &str, start: usize) -> Option<(usize, Option<Mention>)> {
    let (before, input) = text.split_at(start);
    let (rest, (date, is_short)) =
        alt((alt((date, packed)).map(|date| (date, false)), short.map(|date| (date, true))))
            .parse(input)
            .ok()?;
    let written = &input[..input.len() - rest.len()];
    let previous =
        before.trim_end_matches([' ', ',', '#']).rsplit([' ', '(', '[']).next().unwrap_or_default();
    let follows_weekday = all_consuming(weekday).parse(previous).is_ok();
    let follows_word = before.ends_with([' ', '#']) && !before.trim_end().ends_with(',');
    // The first number of `Week 3 March 17`, `Lanes 7-8 March 17` and `Page 1/2` belongs to what stands before it.
    let is_taken = (follows_word && is_counting_word(previous)) || ends_in_range(before);
    let begins_apart = (number, one_of(" ")).parse(written).is_ok();
    let is_cut_short = written.ends_with(char::is_numeric) && word_end(rest).is_err();
    if is_cut_short || (is_taken && (begins_apart || is_short)) {
        return None;
    }
    // In `Division 2 March 17, 2026` the date begins at the month.
    let dated = verify(month_day(english_month), |date| date.year.is_some());
    if (number, one_of(" "), dated).parse(input).is_ok() {
        return None;
    }
    // `Division 2 March 17` and `Practice 17 March 26` cannot be told apart.
    let mut two_ways = all_consuming((number, link, english_month, opt(one_of(",")), one_of(" "), day));
    let is_in_phrase = follows_word && is_capitalised_word(previous) && !follows_weekday;
    if is_in_phrase && two_ways.parse(written).is_ok() {
        return Some((written.len(), None));
    }
    let span = start..start + written.len();
    let weekday_start = before.trim_end_matches([' ', ',', '#']).len() - previous.len();
    let with_weekday = if follows_weekday { weekday_start..span.end } else { span.clone() };
    Some((written.len(), Some(Mention { date, span, with_weekday, is_short })))
}

fn is_capitalised_word(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.ends_with(char::is_alphabetic)
}

fn is_counting_word(word: &str) -> bool {
    is_counting(word, false) || word.eq_ignore_ascii_case("page")
}

/// Whether `text` ends in the first half of a range such as `7-8`.
fn ends_in_range(text: &str) -> bool {
    text.strip_suffix(['-', '–', '&']).is_some_and(|text| text.ends_with(char::is_numeric))
}

/// The bytes of the first date in `text`, and the same with any day of the week before it. A short date counts only
/// if there is no other.
pub(crate) fn find_date(text: &str) -> Option<(Range<usize>, Range<usize>)> {
    let mut all = dates(text);
    let first = all.next()?;
    let mention = if first.is_short { all.find(|later| !later.is_short).unwrap_or(first) } else { first };
    Some((mention.span, mention.with_weekday))
}

/// Whether `text` has something with the look of a date, even one that no rule takes: `3/17/226` or `March 2026`.
pub(crate) fn has_date_like(text: &str) -> bool {
    starts_near_numbers(text).any(|start| {
        alt((
            value((), (number, one_of("/."), number, one_of("/."), digit)),
            value((), (year, one_of("-/."), number, one_of("-/."), digit)),
            value((), (english_month, link, alt((day, year)))),
            value((), (day, opt(one_of(".")), link, english_month)),
        ))
        .parse(&text[start..])
        .is_ok()
    })
}

/// The first and last year that a heading gives, as `Winter 2025-26` does.
pub(crate) fn find_years(text: &str) -> Option<[u16; 2]> {
    // Outside these, four digits are likelier to be a team's series or a street number.
    const LIKELY_YEARS: Range<u16> = 1990..2040;
    let is_alone = |&start: &usize| !text[..start].ends_with(['$', '£', '€', '#', '-', '.']);
    let mut seasons =
        starts_near_numbers(text).filter(is_alone).filter_map(|start| season(&text[start..]).ok());
    seasons.find(|(_, [first, _])| LIKELY_YEARS.contains(first)).map(|(_, years)| years)
}
