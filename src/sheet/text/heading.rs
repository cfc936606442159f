//! Reads the date or the week from a heading above some games.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::combinator::{peek, verify};
use nom::sequence::preceded;

use super::kinds::find_no_tap;
use super::names::{is_talk, likelihood};
use super::word_counts::MOST_OTHER_WORDS;
use crate::notation::date::{
    Mention, dates, find_years, has_date_like, is_misspelt_date, is_vague_date, relative_day,
};
use crate::notation::lexer::{any_case, digits};
use crate::notation::starts::starts_near_numbers;
use crate::sheet::keywords::{
    BEFORE_A_DATE, DENIALS, Likelihood, OTHER_TIMES, PRINTING, Term, WEEKS, alphabetic_words, is_all_terms,
    is_keyword, is_other_figure,
};
use crate::sheet::row_item::{RowItem, RowItems};
use crate::sheet::unread::bare_score;

/// After more words than this, a date or a week may be that of anything.
const MOST_WORDS: usize = 12;

/// `1/2` to `4/4` alone on a line may be the number of a page.
const MOST_PAGES: u8 = 4;

/// What a line says about the date.
#[derive(Clone, Debug)]
pub(crate) enum HeadingDate {
    Nothing,
    Date(Mention),
    /// It has something that could be another date, so the last one no longer holds.
    Unreadable,
}

impl HeadingDate {
    /// `has_dates` is whether the sheet has other dates, so that a bare `3/3` is one too.
    pub(crate) fn of(text: &str, has_dates: bool) -> Self {
        if !text.contains(char::is_numeric) {
            return Self::Nothing;
        }
        let mut all: Vec<Mention> = dates(text).collect();
        if all.is_empty() {
            return if (has_date_like(text) || is_misspelt_date(text)) && !PRINTING.are_in(text) {
                Self::Unreadable
            } else {
                Self::Nothing
            };
        }
        all.retain(|mention| !is_of_pins(text, mention) && !PRINTING.are_in(before(text, mention)));
        if all.iter().any(|mention| !mention.is_short) {
            all.retain(|mention| !mention.is_short);
        }
        match all.first() {
            None => Self::Nothing,
            Some(first) if all.iter().any(|other| other.date != first.date) => Self::Unreadable,
            Some(first) if first.is_short => Self::of_short(text, first, has_dates),
            Some(first) if may_head_date(before(text, first)) => Self::Date(first.clone()),
            Some(_) => Self::Unreadable,
        }
    }

    /// Two numbers such as `3/10` are a date only where they stand apart from any other words.
    fn of_short(text: &str, mention: &Mention, has_dates: bool) -> Self {
        let (before, after) = (before(text, mention), text[mention.span.end..].trim_start());
        let [first, second] = mention.date.numbers;
        let is_date = if mention.span.len() == text.len() {
            // Of three characters, it may also be a frame or a page's number.
            match (text.len() > "7/3".len(), has_dates) {
                (false, false) => return Self::Nothing,
                (false, true) => first > second || second > MOST_PAGES,
                (true, _) => true,
            }
        } else if opens(text, mention) {
            // `1/2 price`
            mention.with_weekday.len() > "1/2".len() || !after.starts_with(char::is_lowercase)
        } else {
            let is_set_off = before.trim_end().ends_with(['-', '–', '—', ',', '(', '|']);
            let has_weekday = mention.with_weekday != mention.span;
            !OTHER_TIMES.are_in(before) && (is_set_off || has_weekday || is_all_terms(before))
        };
        if is_date { Self::Date(mention.clone()) } else { Self::Unreadable }
    }

    /// The items for a heading's year, date and week.
    pub(crate) fn found(&self, text: &str) -> RowItems {
        let mut items = RowItems::new();
        let has_year = matches!(self, Self::Date(mention) if mention.date.year.is_some());
        if let Some(years) = find_years(text).filter(|_| !has_year && is_about_these_games(text)) {
            items.push(RowItem::Years(years));
        }
        match self {
            Self::Date(mention) => items.push(RowItem::date(&text[mention.span.clone()])),
            Self::Unreadable => items.push(RowItem::UnreadDate),
            Self::Nothing => {}
        }
        items.extend(period(text));
        items
    }

    /// The same for a line that has figures too, of which any could pass for a year or a short date.
    pub(crate) fn found_beside_figures(&self, text: &str) -> RowItems {
        match self {
            Self::Date(mention) if !mention.is_short => RowItem::date(&text[mention.span.clone()]).alone(),
            Self::Unreadable if dates(text).any(|mention| !mention.is_short) || has_date_like(text) => {
                RowItem::UnreadDate.alone()
            }
            _ => RowItems::new(),
        }
    }
}

fn before<'a>(text: &'a str, mention: &Mention) -> &'a str {
    &text[..mention.with_weekday.start]
}

/// A diary's entry begins with its date, whatever follows.
pub(crate) fn opens(text: &str, mention: &Mention) -> bool {
    !before(text, mention).contains(char::is_alphanumeric)
}

/// Whether all of `text` is a day in words that is not today: `yesterday`, or `last night`.
pub(crate) fn is_earlier_day(text: &str) -> bool {
    let mut earlier =
        preceded(peek(any_case(&["yesterday", "last"])), alt((relative_day, any_case(&["last week"]))));
    matches!(earlier.parse(text.trim_matches(|c: char| !c.is_alphanumeric())), Ok(("", ())))
}

/// Whether a remark has a date. Two numbers are one only after `on`, since most such are leaves or tallies.
pub(crate) fn mentions_date(remark: &str) -> bool {
    is_earlier_day(remark)
        || dates(remark).filter(|mention| !is_of_pins(remark, mention)).any(|mention| {
            !mention.is_short || alphabetic_words(before(remark, &mention)).next_back() == Some("on")
        })
}

/// Whether the words before a date make a heading of it, unlike `No bowling` and `New ball arrives`.
fn may_head_date(words: &str) -> bool {
    /// Fewer words are a title, whatever they are.
    const SHORTEST_SENTENCE: usize = 3;
    let all: Vec<&str> = alphabetic_words(words).collect();
    let is_plain_word =
        |word: &&str| word.starts_with(char::is_lowercase) && !is_keyword(word) && !BEFORE_A_DATE.has(word);
    let runs_into_date =
        words.trim_end().ends_with(char::is_alphabetic) && all.last().is_some_and(is_plain_word);
    let is_denied = all.len() > 1 && DENIALS.has(all[0]) && find_no_tap(words).is_none();
    let is_sentence = runs_into_date && all.len() >= SHORTEST_SENTENCE;
    is_about_these_games(words) && !is_denied && !is_sentence
}

/// Whether a date, a year or a week that follows these words applies to the games below.
fn is_about_these_games(words: &str) -> bool {
    let is_prose = alphabetic_words(words).nth(MOST_WORDS).is_some() || is_talk(words);
    !is_prose && !PRINTING.are_in(words) && !OTHER_TIMES.are_in(words)
}

/// Whether what looks like a date is a leave or a tally: `the 3-6-10`, `5/7 spares` or `Splits: 2/3`.
fn is_of_pins(text: &str, mention: &Mention) -> bool {
    let counts_pins = |word: &str| Term::of(word) == Some(Term::Spoken) || is_other_figure(word);
    if mention.is_short {
        let next = text[mention.span.end..].split(' ').nth(1);
        return next.is_some_and(counts_pins)
            || alphabetic_words(before(text, mention)).next_back().is_some_and(counts_pins);
    }
    let pins: Option<Vec<u8>> = text[mention.span.clone()].split('-').map(|pin| pin.parse().ok()).collect();
    matches!(pins.as_deref(), Some(&[first, second, 10]) if first < second && second < 10)
}

/// The week that a heading has, or the day that it is without a date: `Week 2 results`, `Thursday` or `Tues 20th`.
fn period(text: &str) -> Option<RowItem> {
    let week_at = |start: usize| {
        let word = verify(take_while1(char::is_alphabetic), |word: &str| WEEKS.has(word));
        let (_, (_, _, week)) =
            (word, take_while(|c| " .#".contains(c)), digits(1, 2)).parse(&text[start..]).ok()?;
        is_about_these_games(&text[..start]).then_some(week)
    };
    let week = starts_near_numbers(text).find_map(week_at);
    let words = text.trim_matches(|c: char| !c.is_alphanumeric());
    // `Tonight's scores` is a heading, and `Tonight was slow` is a note on the same day.
    let opens_with_day = relative_day(words).is_ok_and(|(rest, ())| !is_talk(rest));
    let opens_with_week = alphabetic_words(text).next().is_some_and(|word| word.len() > 1 && WEEKS.has(word));
    let is_unnumbered = opens_with_week || opens_with_day || is_vague_date(words);
    (week.is_some() || is_unnumbered).then_some(RowItem::Period(week))
}

/// Whether words with single spaces between them are prose, a name, scores or a heading of time, and so no header,
/// whatever keywords they have: `Mark S`, `first game 150`, or `Week 3 March 17`.
pub(crate) fn is_plain_line(text: &str) -> bool {
    // The commas in a remark do not separate columns.
    if text.split([',', ';', '|', '\t']).next().and_then(bare_score).is_some() {
        return true;
    }
    let separates_cells = |pair: &[u8]| match *pair {
        [b',' | b';', next] => next != b' ',
        [b' ', b' '] | [b'|' | b'\t', _] | [_, b'|' | b'\t'] => true,
        _ => false,
    };
    if text.as_bytes().windows(2).any(separates_cells) {
        return false;
    } else if alphabetic_words(text).nth(MOST_OTHER_WORDS).is_some() && is_talk(text) {
        return true;
    } else if text.contains(';') || text.ends_with(',') {
        return false;
    }
    let is_name = || text.split(' ').count() == 2 && likelihood(text) == Likelihood::Sure;
    let heads_names = alphabetic_words(text).any(|word| Term::of(word) == Some(Term::Name));
    let is_of_time = || {
        matches!(period(text), Some(RowItem::Period(Some(_))))
            || dates(text).next().is_some()
            || has_date_like(text)
    };
    is_name() || bare_score(text).is_some() || (!heads_names && is_of_time())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(text: &str) -> &str {
        match HeadingDate::of(text, true) {
            HeadingDate::Nothing => "nothing",
            HeadingDate::Date(mention) => &text[mention.span],
            HeadingDate::Unreadable => "unreadable",
        }
    }

    #[test]
    fn a_heading_gives_its_date_or_ends_the_last() {
        let cases = [
            ("Practice 11/23/2026 (house shot)", "11/23/2026"),
            ("Nov 6 - we were late, and the lanes were dry", "Nov 6"),
            ("Week 2 - 6/30", "6/30"),
            ("League night 3/3", "3/3"),
            ("March 17, 2026 (printed March 18, 2026)", "March 17, 2026"),
            ("Next match: March 24", "unreadable"),
            ("we will make it up on March 24", "unreadable"),
            ("March 17 or March 24", "unreadable"),
            ("3/17/226", "unreadable"),
            ("1/2", "unreadable"),
            ("Printed 3/18/2026", "nothing"),
            ("left the 3-6-10 twice", "nothing"),
            ("5/10 spares", "nothing"),
            ("lanes 7/8 were dry", "nothing"),
        ];
        for (text, wanted) in cases {
            assert_eq!(day(text), wanted, "{text}");
        }
    }

    #[test]
    fn a_week_or_a_weekday_begins_a_period() {
        let begins_period = |text| period(text).is_some();
        assert!(["Week 2", "Results, wk 12", "WEEK TWO", "Thursday:"].into_iter().all(begins_period));
        assert!(
            !["Next week: lanes 11-12", "Dues $15 a week", "Tuesday Mixed"].into_iter().any(begins_period)
        );
    }
}
